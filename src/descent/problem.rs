//! Everything about a run but its rate.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::optimizer::{Family, Optimizer};
use super::schedule::Schedule;
use crate::budget::{Cost, RuleWork, RunShape};
use crate::error::{Result, missing};
use crate::loss::Loss;
use crate::number::{Number, Scalar, positive};

/// Noise in the gradient. It depends only on the seed and the step, so all runs of a problem share it.
#[derive(Clone, Debug)]
pub enum Noise {
    /// Added to each entry of the gradient.
    Gaussian {
        /// Its standard deviation.
        sigma: f64,
    },
    /// The gradient of a few of a table's rows. An epoch's last batch may be smaller.
    Minibatch {
        /// Rows in a batch.
        size: usize,
        /// Whether each epoch takes the rows in a new order.
        shuffles: bool,
    },
}

/// What a run is stopped by. `distance` is to the minimum, and needs a quadratic.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    GradientNorm,
    Loss,
    LossChange,
    StepLength,
    Distance,
}

impl Measure {
    /// Whether meeting it shows that the run has arrived. A tiny rate meets the others anywhere.
    pub fn shows_arrival(self) -> bool {
        !matches!(self, Self::LossChange | Self::StepLength)
    }
}

/// The run ends at the first step where the measure is strictly below.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub measure: Measure,
    pub below: f64,
}

/// A loss, a start, and how to descend: everything about a run but its rate.
///
/// ```
/// use stepsize::{Behavior, Formula, Problem, Rate};
///
/// let problem = Problem::new("24.5w^2".parse::<Formula>()?).start([1.0]);
/// assert_eq!(problem.classify("2/49".parse::<Rate>()?)?.verdict.behavior, Behavior::Edge);
/// # Ok::<(), stepsize::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) loss: Arc<Loss>,
    pub(crate) start: Vec<Number>,
    pub(crate) steps: usize,
    pub(crate) optimizer: Optimizer,
    pub(crate) schedule: Option<Schedule>,
    /// Whether an update that raises the loss is made again at half the rate.
    pub(crate) is_guarded: bool,
    pub(crate) noise: Option<Noise>,
    pub(crate) seed: u64,
    pub(crate) stop: Option<Stop>,
}

impl Problem {
    /// Plain gradient descent on `loss`, for 1000 steps from a start of 1 for each parameter.
    pub fn new(loss: impl Into<Loss>) -> Self {
        let loss = Arc::new(loss.into());
        Self {
            start: vec![Number::one(); loss.size()],
            loss,
            steps: 1000,
            optimizer: Optimizer::default(),
            schedule: None,
            is_guarded: false,
            noise: None,
            seed: 0,
            stop: None,
        }
    }

    /// Where runs begin: an entry for each parameter.
    #[must_use]
    pub fn start(self, start: impl IntoIterator<Item = impl Into<Number>>) -> Self {
        Self { start: start.into_iter().map(Into::into).collect(), ..self }
    }

    /// The updates in each run of a sweep or a map.
    #[must_use]
    pub fn steps(self, steps: usize) -> Self {
        Self { steps, ..self }
    }

    /// The update rule: a [`Method`](super::Method) with its defaults, or an [`Optimizer`] with settings.
    #[must_use]
    pub fn optimizer(self, optimizer: impl Into<Optimizer>) -> Self {
        Self { optimizer: optimizer.into(), ..self }
    }

    /// Changes the rate as a run goes.
    #[must_use]
    pub fn schedule(self, schedule: Schedule) -> Self {
        Self { schedule: Some(schedule), ..self }
    }

    /// Makes the gradient noisy, with the draws that `seed` chooses.
    #[must_use]
    pub fn noise(self, noise: Noise, seed: u64) -> Self {
        Self { noise: Some(noise), seed, ..self }
    }

    /// Whether the rate is constant and the gradient true, as a closed form needs.
    pub(crate) fn is_plain(&self) -> bool {
        self.schedule.is_none() && !self.is_guarded && self.noise.is_none()
    }

    /// Whether updates may differ in their rate.
    pub(crate) fn changes_rate(&self) -> bool {
        self.schedule.is_some() || self.is_guarded
    }

    /// Noise and adaptive rules never come to rest, so for them jitter is no failure.
    pub(crate) fn jitters(&self) -> bool {
        self.noise.is_some() || matches!(self.optimizer.method.family(), Family::Adaptive | Family::Unknown)
    }

    /// The rows of a minibatch, where that is less than the whole table.
    pub(crate) fn batch_size(&self) -> Option<usize> {
        let Some(Noise::Minibatch { size, .. }) = self.noise else { return None };
        Some(size).filter(|size| Some(*size) < self.loss.objective().rows())
    }

    pub(crate) fn rounded_start(&self) -> Vec<f64> {
        self.start.iter().map(Number::value).collect()
    }

    /// All that the cost of a run depends on.
    pub(crate) fn shape(&self) -> RunShape {
        RunShape {
            loss: self.loss.shape(),
            steps: self.steps,
            rule: match self.optimizer.method.family() {
                Family::Plain | Family::Momentum => RuleWork::Products,
                Family::Adaptive | Family::Unknown => RuleWork::Roots,
                Family::Rescaled => RuleWork::Solve,
            },
            evaluations: 1.0 + f64::from(self.is_guarded) + f64::from(self.optimizer.looks_ahead()),
            batch: if let Some(Noise::Minibatch { size, .. }) = self.noise { Some(size) } else { None },
            is_noisy: matches!(self.noise, Some(Noise::Gaussian { .. })),
            schedule: self.schedule.as_ref().map(Schedule::operations),
            passes: f64::from(self.is_guarded) + f64::from(self.stop.is_some()),
        }
    }

    pub(crate) fn run_cost(&self) -> Cost {
        self.shape().one()
    }

    pub(crate) fn many_runs_cost(&self, count: usize) -> Cost {
        self.shape().many(count)
    }
}

/// The learning rate, where one run is to be made.
pub fn needed_rate(rate: Option<&Number>) -> Result<&Number> {
    let rate = rate.ok_or_else(|| {
        missing("learning_rate", "Give one such as 0.1, or ask /stability-bound or /sweep which to use.")
    })?;
    positive(rate, "learning_rate").map(|()| rate)
}
