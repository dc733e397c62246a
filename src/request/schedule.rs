//! `schedule` and `warmup`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::values::{FormulaText, not_negative};
use crate::budget::{Limits, within};
use crate::descent::{Anneal, Schedule};
use crate::error::{At, Result, invalid};
use crate::formula::{Declared, Formula};
use crate::number::{Number, Scalar};

/// A fall from the whole rate.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[schema(as = Anneal)]
pub struct AnnealRequest {
    /// The updates that it takes. Default: those of the run, after any warm-up.
    #[schema(minimum = 1, examples(50))]
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<usize>,
    /// The share of the rate that it ends at, and then keeps. Default: 0.
    /// Example: `0.1`.
    #[serde(skip_serializing_if = "Option::is_none")]
    r#final: Option<Number>,
    /// Whether it begins again every `steps`. Default: false.
    #[schema(examples(false))]
    #[serde(skip_serializing_if = "Option::is_none")]
    restart: Option<bool>,
}

/// What the rate is multiplied by at update t, counted from 0 after any warm-up.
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
    Cosine(AnnealRequest),
    /// 1 − t / steps.
    Linear(AnnealRequest),
    /// These factors, over and over.
    List(Vec<Number>),
    /// A formula in t.
    Formula(FormulaText),
}

impl AnnealRequest {
    fn resolve(&self, steps_left: usize) -> Result<Anneal> {
        let restarts = self.restart == Some(true);
        match self.steps {
            Some(0) => Err(invalid("steps", "This must be 1 or more.")),
            None if restarts => Err(crate::error::missing("steps", "A restart needs the length of one cycle.")),
            steps => Ok(Anneal {
                steps: steps.unwrap_or(steps_left),
                last: self.r#final.as_ref().map_or(Ok(Number::zero()), |last| not_negative(last, "final"))?,
                restarts,
                ends_run: steps.is_none(),
            }),
        }
    }
}

impl ScheduleRequest {
    fn resolve(&self, steps: usize, limits: &Limits) -> Result<Schedule> {
        Ok(match self {
            Self::Exponential { factor } => {
                Schedule::Step { every: 1, factor: not_negative(factor, "exponential.factor")? }
            }
            Self::Step { every: 0, .. } => return Err(invalid("step.every", "This must be 1 or more.")),
            Self::Step { every, factor } => {
                Schedule::Step { every: *every, factor: not_negative(factor, "step.factor")? }
            }
            Self::Cosine(anneal) => Schedule::Cosine(anneal.resolve(steps).at("cosine")?),
            Self::Linear(anneal) => Schedule::Linear(anneal.resolve(steps).at("linear")?),
            Self::List(factors) if factors.is_empty() => {
                return Err(invalid("list", "The list is empty. Give some factors."));
            }
            Self::List(factors) => {
                within(factors.len(), limits.rates, "factors", "max-rates").at("list")?;
                let checked = factors.iter().enumerate().map(|(place, factor)| not_negative(factor, place));
                Schedule::List(checked.collect::<Result<_>>().at("list")?)
            }
            Self::Formula(text) => Schedule::Formula(Arc::new(
                Formula::parse(&text.0, Declared::All(&["t".into()]), limits).at("formula")?,
            )),
        })
    }
}

/// The schedule of a run of `steps`, with its warm-up.
pub(super) fn resolve(
    schedule: Option<&ScheduleRequest>,
    warmup: Option<usize>,
    steps: usize,
    limits: &Limits,
) -> Result<Option<Schedule>> {
    let warmup = warmup.unwrap_or(0);
    within(warmup, limits.steps, "steps", "max-steps").at("warmup")?;
    let main =
        schedule.map(|schedule| schedule.resolve(steps.saturating_sub(warmup), limits)).transpose().at("schedule")?;
    Ok(if warmup == 0 { main } else { Some(Schedule::Warmup { steps: warmup, then: main.map(Box::new) }) })
}
