//! The problem, the update rules and the only descent loop.
//!
//! [`Stepper`] makes updates, in doubles or in fractions, for one run or a row of them. [`run_one`]
//! and [`run_many`] drive it, and keep what the analysis needs in a [`Run`].

mod many;
mod noise;
mod notebook;
mod optimizer;
mod rules;
mod run;
mod schedule;
mod series;
mod stepper;
mod stop;
mod trail;
mod watch;

use std::sync::Arc;

pub use many::{Arrival, Varied, race, run_many};
pub use noise::Noise;
pub use optimizer::{Convention, Family, Method, Optimizer, Setting};
pub use run::{Band, Detail, End, Overflow, Run, WINDOW};
pub use schedule::Schedule;
pub use series::{Recorded, Wanted, record, run_one};
pub use stepper::{Knob, Stepper};
pub use stop::{Measure, Stop};
pub use trail::{Meanwhile, STRETCH};

use crate::budget::Cost;
use crate::loss::Loss;
use crate::number::Number;

/// Everything about a run but its rate. It has been validated, and nothing checks it again.
#[derive(Clone, Debug)]
pub struct Problem {
    pub loss: Arc<Loss>,
    pub start: Vec<Number>,
    pub steps: usize,
    pub optimizer: Optimizer,
    pub schedule: Option<Schedule>,
    /// Whether an update that raises the loss is made again at half the rate.
    pub is_guarded: bool,
    pub noise: Option<Noise>,
    pub seed: u64,
    pub stop: Option<Stop>,
}

impl Problem {
    /// Whether the rate is constant and the gradient true, as a closed form needs.
    pub fn is_plain(&self) -> bool {
        self.schedule.is_none() && !self.is_guarded && self.noise.is_none()
    }

    /// Noise and adaptive rules never come to rest, so for them jitter is no failure.
    pub fn jitters(&self) -> bool {
        self.noise.is_some() || self.optimizer.method.family() == Family::Adaptive
    }

    /// The rows of a minibatch, where that is less than the whole table.
    pub fn batch_size(&self) -> Option<usize> {
        let Some(Noise::Minibatch { size, .. }) = self.noise else { return None };
        Some(size).filter(|size| self.loss.model().is_some_and(|model| *size < model.rows()))
    }

    pub fn rounded_start(&self) -> Vec<f64> {
        self.start.iter().map(crate::number::Scalar::value).collect()
    }

    /// One run's time, alone or in a lane.
    pub fn run_cost(&self, in_lanes: bool) -> Cost {
        let (loss, size) = (&self.loss, self.loss.size() as f64);
        let by_width = |alone: f64, in_lane: f64| if in_lanes { in_lane } else { alone };
        let evaluations = 1.0 + f64::from(self.is_guarded) + f64::from(self.optimizer.looks_ahead());
        let rule = match self.optimizer.method.family() {
            Family::Adaptive => size * by_width(8.0, 2.0),
            Family::Rescaled if loss.is_quadratic() => 60.0 + size * size,
            Family::Rescaled => 200.0 + loss.hessian_cost().nanoseconds + 0.15 * size * size * size,
            Family::Plain | Family::Momentum => size * by_width(2.0, 0.3),
        };
        let noise = self.noise.as_ref().map_or(0.0, |noise| noise.nanoseconds(loss, in_lanes));
        let schedule = self.schedule.as_ref().map_or(0.0, Schedule::nanoseconds) * by_width(1.0, 0.07);
        let extras = (f64::from(self.is_guarded) + f64::from(self.stop.is_some())) * (2.0 + size) * by_width(4.0, 0.7);
        let step = by_width(20.0, 0.3)
            + evaluations * loss.evaluation_nanoseconds(in_lanes)
            + rule
            + noise
            + schedule
            + extras;
        let setup = by_width(2000.0, 60.0) + 60.0 * size + by_width(12.0, 1.0) * loss.evaluation_nanoseconds(in_lanes);
        Cost::time(setup + (self.steps as f64 + 1.0) * step)
    }
}
