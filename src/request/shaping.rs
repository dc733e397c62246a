//! `line_search`, `clip`, `rate_scale`, `guard`, `noise` and `stop`.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::values::{Shaped, not_negative};
use crate::analysis::{sort_spans, span_of};
use crate::descent::{Clip, Family, LineSearch, Measure, Noise, Problem, Stop};
use crate::error::{Code, Result, invalid};
use crate::loss::Loss;
use crate::number::{Number, Scalar, positive};

/// Chooses each update's rate along its direction. For `gd`, `newton` and `preconditioned`.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = LineSearch)]
pub enum LineSearchRequest {
    /// From `learning_rate` at every update, shrink until f(w + ηd) ≤ f(w) + cη gᵀd.
    Backtracking {
        /// The share of the promised fall that must come about. Default: 0.0001.
        /// Example: `0.0001`.
        c: Option<Number>,
        /// What each try multiplies the rate by. Default: 0.5.
        /// Example: `0.5`.
        shrink: Option<Number>,
    },
    /// On a quadratic, the lowest point along the direction. It needs no `learning_rate`.
    Exact,
}

impl LineSearchRequest {
    /// Fills in its defaults. `problem` has all its other parts.
    pub(super) fn resolve(&mut self, problem: &Problem) -> Result<LineSearch> {
        let refused = |why: &str| Err(Code::Unsupported.because(why));
        if !matches!(problem.optimizer.method.family(), Family::Plain | Family::Rescaled) {
            return refused(
                "A line search needs a direction that leads downhill. Use `gd`, `newton` or `preconditioned`.",
            );
        }
        if problem.noise.is_some() || problem.changes_rate() {
            return refused(
                "A line search sets each rate from the true loss. Leave out `noise`, `schedule`, `warmup` and `guard`.",
            );
        }
        let share = |number: &mut Option<Number>, default: f64, field: &str| {
            let number = number.get_or_insert_with(|| default.into()).clone();
            let is_share = number.value() > 0.0 && number.value() < 1.0;
            if is_share {
                Ok(number)
            } else {
                Err(invalid(field, "This must be above 0 and below 1.").at("backtracking"))
            }
        };
        match self {
            Self::Backtracking { c, shrink } => {
                Ok(LineSearch::Backtracking { c: share(c, 1e-4, "c")?, shrink: share(shrink, 0.5, "shrink")? })
            }
            Self::Exact if problem.goal().quadratic().is_some_and(|quadratic| quadratic.has_minimum()) => {
                Ok(LineSearch::Exact)
            }
            Self::Exact => refused("An exact line search needs a quadratic with a minimum. Use `backtracking`."),
        }
    }
}

pub(super) fn check_clip(clip: &Clip) -> Result<()> {
    match clip {
        Clip::Norm(most) => positive(most, "norm"),
        Clip::Value(most) => positive(most, "value"),
    }
}

/// Factors on the rate, by parameter or by layer.
pub(super) fn rate_scale(given: &Shaped<Number>, loss: &Loss) -> Result<Vec<(Range<usize>, Number)>> {
    let Shaped::ByName(entries) = given else {
        return Err(Code::InvalidValue.because(r#"This must be an object by name, such as {"y": 0.1}."#));
    };
    if entries.len() > 1000 {
        return Err(
            Code::OverLimit.because("There can be at most 1000 factors. Name layers in place of their parameters.")
        );
    }
    let span = |(name, scale): &(String, Number)| Ok((span_of(name, loss)?, not_negative(scale, name)?));
    let mut spans: Vec<_> = entries.iter().map(span).collect::<Result<_>>()?;
    sort_spans(&mut spans).map(|()| spans)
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
        if matches!(self.measure, Measure::Distance | Measure::MaxDistance)
            && !loss.quadratic().is_some_and(|quadratic| quadratic.has_minimum())
        {
            let detail = "A distance needs a quadratic with a minimum to measure from. Use `gradient_norm`.";
            return Err(Code::Unsupported.because(detail).at("measure"));
        }
        Ok(Stop { measure: self.measure, below: self.below.value() })
    }
}
