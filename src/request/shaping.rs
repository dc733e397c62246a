//! `schedule`, `guard`, `noise` and `stop`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{FormulaText, invalid, positive};
use crate::budget::Limits;
use crate::descent::{Measure, Noise, Schedule, Stop};
use crate::error::{At, Code, Result};
use crate::formula::{Declared, Formula};
use crate::loss::Loss;
use crate::number::{Number, Scalar};

/// What the rate is multiplied by at update t, counted from 0.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Schedule)]
pub enum ScheduleRequest {
    /// factor^t.
    Exponential {
        /// What each update multiplies the rate by.
        /// Example: `0.999`.
        factor: Number,
    },
    /// factor^⌊t / every⌋.
    Step {
        /// Updates between two cuts.
        #[schema(minimum = 1, examples(10))]
        every: usize,
        /// What each cut multiplies the rate by.
        /// Example: `0.5`.
        factor: Number,
    },
    /// (1 + cos(πt / steps)) / 2.
    Cosine {},
    /// A formula in t.
    Formula(FormulaText),
}

fn not_negative(number: &Number, field: &str) -> Result<Number> {
    if number.value() < 0.0 { Err(invalid(field, "This must be 0 or more.")) } else { Ok(number.clone()) }
}

impl ScheduleRequest {
    pub(super) fn resolve(&self, steps: usize, limits: &Limits) -> Result<Schedule> {
        Ok(match self {
            Self::Exponential { factor } => {
                Schedule::Step { every: 1, factor: not_negative(factor, "exponential.factor")? }
            }
            Self::Step { every: 0, .. } => return Err(invalid("step.every", "This must be 1 or more.")),
            Self::Step { every, factor } => {
                Schedule::Step { every: *every, factor: not_negative(factor, "step.factor")? }
            }
            Self::Cosine {} => Schedule::Cosine { steps },
            Self::Formula(text) => Schedule::Formula(Arc::new(
                Formula::parse(&text.0, Declared::All(&["t".into()]), limits).at("formula")?,
            )),
        })
    }
}

/// `halve_on_rise` undoes an update that raises the loss, and makes it again at half the rate, which then stays.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Guard {
    HalveOnRise,
}

/// Noise in the gradient. The loss that is reported stays the true one.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Noise)]
pub enum NoiseRequest {
    /// Normal noise, added to each entry.
    Gaussian {
        /// Its standard deviation.
        /// Example: `0.1`.
        sigma: Number,
    },
    /// The gradient of a few of a table's rows.
    Minibatch {
        /// Rows in a batch.
        #[schema(minimum = 1, examples(4))]
        size: usize,
        /// Whether each epoch takes the rows in a new order. Default: true.
        #[schema(examples(true))]
        #[serde(skip_serializing_if = "Option::is_none")]
        shuffle: Option<bool>,
    },
}

impl NoiseRequest {
    pub(super) fn resolve(&self, loss: &Loss) -> Result<Noise> {
        match self {
            Self::Gaussian { sigma } => Ok(Noise::Gaussian { sigma: not_negative(sigma, "gaussian.sigma")?.value() }),
            Self::Minibatch { size: 0, .. } => Err(invalid("minibatch.size", "This must be 1 or more.")),
            Self::Minibatch { size, shuffle } => match loss.objective().rows() {
                Some(rows) => Ok(Noise::Minibatch { size: rows.min(*size), shuffles: shuffle.unwrap_or(true) }),
                None => Err(Code::Unsupported
                    .because("Minibatches are rows of a table, and this loss has none. Use `gaussian` noise.")
                    .at("minibatch")),
            },
        }
    }
}

/// Ends the run at the first step where a measure is strictly below a value.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[schema(as = Stop)]
pub struct StopRequest {
    /// What is measured.
    /// Example: `"gradient_norm"`.
    pub measure: Measure,
    /// The value to get below.
    /// Example: `1e-6`.
    pub below: Number,
}

impl StopRequest {
    pub fn resolve(&self, loss: &Loss) -> Result<Stop> {
        if self.measure != Measure::Loss {
            positive(&self.below, "below")?;
        }
        if self.measure == Measure::Distance && !loss.quadratic().is_some_and(|quadratic| quadratic.has_minimum()) {
            let detail = "`distance` needs a quadratic with a minimum to measure from. Use `gradient_norm`.";
            return Err(Code::Unsupported.because(detail).at("measure"));
        }
        Ok(Stop { measure: self.measure, below: self.below.value() })
    }
}
