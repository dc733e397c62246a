//! The choices that shape a run, beside its rule and its schedule.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::number::Number;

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

/// What a run is stopped by. `distance` is to the minimum and `max_distance` its largest component; both need a quadratic.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    GradientNorm,
    Loss,
    LossChange,
    StepLength,
    Distance,
    MaxDistance,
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

/// A limit on the gradient, applied before the rule.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Clip {
    /// The whole gradient is scaled down to at most this length.
    Norm(Number),
    /// Each entry is cut to at most this size.
    Value(Number),
}

/// How each update's rate is chosen along its direction.
#[derive(Clone, Debug)]
pub enum LineSearch {
    /// From the run's rate, shrink until the loss falls by `c` of what its slope promises.
    Backtracking { c: Number, shrink: Number },
    /// On a quadratic, the lowest point along the direction.
    Exact,
}

/// `float32` rounds the start, the gradient, the loss, the rule's memory and the parameters whenever they are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Precision {
    /// Doubles.
    #[default]
    Float64,
    /// What most frameworks train in.
    Float32,
}
