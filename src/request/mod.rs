//! A problem as callers write it, and its one passage to a valid [`Problem`].

mod cells;
mod checkpoint;
mod fields;
mod input;
mod json;
mod log;
mod loss;
mod model;
mod optimizer;
mod query;
mod rates;
mod reader;
mod record;
mod rows;
mod schedule;
pub mod schema;
mod setup;
mod shaping;
mod start;
mod table;
mod values;

pub use cells::Cells;
pub use checkpoint::Checkpoint;
pub use input::Input;
pub use log::{LogRequest, Runs};
pub use loss::{LossKind, LossRequest};
pub use model::TABLE_KINDS;
pub use optimizer::OptimizerRequest;
pub use query::{read_query, with_table};
pub use rates::Rates;
pub use reader::{fields_of, one_of, read, read_both};
pub use record::quantities;
pub use setup::{ProblemRequest, Setup, Variation};
pub use shaping::StopRequest;
pub use table::TableRequest;
pub use values::{FormulaText, PerParameter, Shaped};

pub use crate::analysis::{Named, Scale, place_of};
pub use crate::error::{invalid, missing, suggestion};
pub use crate::number::positive;

/// Steps where a series is shown, unless the request says otherwise.
pub const FEW_STEPS: usize = 50;
/// Steps where only the end of a run matters.
pub const MANY_STEPS: usize = 1000;
