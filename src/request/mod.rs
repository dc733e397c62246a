//! A problem as callers write it, and its one passage to a valid [`Problem`].

mod cells;
mod fields;
mod input;
mod json;
mod log;
mod loss;
mod optimizer;
mod query;
mod rates;
mod reader;
pub mod schema;
mod setup;
mod shaping;
mod start;
mod table;
mod values;

pub use fields::suggestion;
pub use input::Input;
pub use log::{LogRequest, Runs};
pub use loss::LossRequest;
pub use optimizer::OptimizerRequest;
pub use query::{read_query, with_table};
pub use rates::{Rates, Scale, Span};
pub use reader::{fields_of, one_of, read, read_both};
pub use setup::{ProblemRequest, Setup, Variation};
pub use shaping::StopRequest;
pub use table::TableRequest;
pub use values::{FormulaText, Named, PerParameter, Shaped, place_of, positive};

use crate::budget::Budget;
use crate::descent::Problem;
use crate::error::{Code, Error, Result};

/// Steps where a series is shown, unless the request says otherwise.
pub const FEW_STEPS: usize = 50;
/// Steps where only the end of a run matters.
pub const MANY_STEPS: usize = 1000;

/// A problem from JSON as the service takes it, under the default limits.
pub fn problem_from_json(json: &str) -> Result<Problem> {
    Ok(Setup::from_json(json, &Budget::default())?.problem)
}

pub fn invalid(field: impl std::fmt::Display, detail: impl Into<String>) -> Error {
    Code::InvalidValue.because(detail).at(field)
}

/// `advice` shows what to send.
pub fn missing(field: &str, advice: &str) -> Error {
    Code::MissingField.because(format!("`{field}` is missing. {advice}")).at(field)
}
