//! The losses that were read from a log.

use crate::budget::Cost;

/// A run's loss, point by point.
#[derive(Clone, Debug, Default)]
pub struct Curve {
    /// What the log calls it.
    pub column: Option<String>,
    /// The log's other losses.
    pub other_columns: Vec<String>,
    /// NaN and infinities are kept.
    pub loss: Vec<f64>,
    /// The name of the log's counter, such as `epoch`, and its value at each point, if it has one that rises.
    pub steps: Option<(String, Vec<f64>)>,
    /// What was left out or assumed, in sentences.
    pub notes: Vec<String>,
}

impl Curve {
    /// The step of the point at `index`: the log's own count, or else the index.
    pub fn step(&self, index: usize) -> f64 {
        self.steps.as_ref().map_or(index as f64, |(_, steps)| steps[index])
    }

    pub fn judging_cost(&self) -> Cost {
        (Cost::time(80.0) + Cost::memory(24.0)) * self.loss.len() as f64
    }

    /// A point's place for a sentence, such as "epoch 14".
    pub(super) fn place(&self, index: usize) -> String {
        match &self.steps {
            Some((name, steps)) if name.to_lowercase().contains("epoch") => format!("epoch {}", steps[index]),
            Some((_, steps)) => format!("step {}", steps[index]),
            None => format!("point {} of {}", index + 1, self.loss.len()),
        }
    }
}

impl From<Vec<f64>> for Curve {
    fn from(loss: Vec<f64>) -> Self {
        Self { loss, ..Self::default() }
    }
}
