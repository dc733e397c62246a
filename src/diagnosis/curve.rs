//! One run, as it was read from a log.

use crate::budget::Cost;

/// A run's loss, point by point, and what was logged beside it.
#[derive(Clone, Debug, Default)]
pub struct Curve {
    /// What the log calls it.
    pub column: Option<String>,
    /// The log's other losses.
    pub other_columns: Vec<String>,
    /// NaN and infinities are kept.
    pub loss: Vec<f64>,
    /// The log's own count of steps or epochs.
    pub counter: Option<Counter>,
    /// The loss on held-out data.
    pub validation: Option<Track>,
    /// The share of right answers, from 0 to 1.
    pub accuracy: Option<Track>,
    /// The learning rate.
    pub rate: Option<Track>,
    /// The gradient's norm.
    pub gradient_norm: Option<Track>,
    /// Another measure of the error, which should fall when the loss does.
    pub error: Option<Track>,
    /// How many classes the model tells apart, if that is known.
    pub classes: Option<u32>,
    /// How many runs stand before this one in its file.
    pub earlier_runs: usize,
    /// How many stand after it.
    pub later_runs: usize,
    /// The losses of a few of those runs, each with its number from 1.
    pub other_runs: Vec<(usize, Vec<f64>)>,
    /// What was left out or assumed, in sentences.
    pub notes: Vec<String>,
}

/// The step or epoch of each loss.
#[derive(Clone, Debug)]
pub struct Counter {
    name: String,
    steps: Vec<f64>,
    /// An epoch may hold many losses, and a resumed run repeats some steps.
    rises: bool,
}

impl Counter {
    /// A counter such as `epoch`, with its value at each loss.
    pub fn new(name: &str, steps: Vec<f64>) -> Self {
        Self { name: name.into(), rises: steps.is_sorted_by(|a, b| a < b), steps }
    }
}

/// A series that was logged beside the loss, perhaps less often.
#[derive(Clone, Debug, Default)]
pub struct Track {
    /// What the log calls it.
    pub name: String,
    /// Its values, in the order of the run.
    pub readings: Vec<Reading>,
}

/// One value of a [`Track`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// The index of the latest loss at that time.
    pub index: usize,
    /// The step, as [`Curve::step`] counts.
    pub step: f64,
    /// What was logged.
    pub value: f64,
}

impl Track {
    /// A series with one value for each loss of a curve that has no counter.
    pub fn beside(name: &str, values: impl IntoIterator<Item = f64>) -> Self {
        let readings =
            values.into_iter().enumerate().map(|(index, value)| Reading { index, step: index as f64, value });
        Self { name: name.into(), readings: readings.collect() }
    }

    /// The values that are finite.
    pub fn finite(&self) -> impl DoubleEndedIterator<Item = f64> + Clone {
        self.readings.iter().map(|reading| reading.value).filter(|value| value.is_finite())
    }

    /// The value in force at a loss's index.
    pub fn at(&self, index: usize) -> f64 {
        let passed = self.readings.partition_point(|reading| reading.index <= index);
        self.readings.get(passed.saturating_sub(1)).map_or(f64::NAN, |reading| reading.value)
    }

    /// The last value.
    pub fn last(&self) -> f64 {
        self.at(usize::MAX)
    }
}

impl Curve {
    /// The step of the point at `index`: the log's own count, or else the index.
    pub fn step(&self, index: usize) -> f64 {
        self.counter.as_ref().map_or(index as f64, |counter| counter.steps[index])
    }

    /// The name of the counter, if it rises from each point to the next and so can be an axis.
    pub fn axis(&self) -> Option<&str> {
        self.counter.as_ref().filter(|counter| counter.rises).map(|counter| counter.name.as_str())
    }

    /// A point's place on that axis, or else its index.
    pub fn position(&self, index: usize) -> f64 {
        if self.axis().is_some() { self.step(index) } else { index as f64 }
    }

    /// Whether each point is an epoch's.
    pub fn counts_epochs(&self) -> bool {
        self.axis().is_some_and(|name| name.to_lowercase().contains("epoch")) && self.step(0).fract() == 0.0
    }

    /// The highest rate that the run logged.
    pub fn highest_rate(&self) -> Option<f64> {
        self.rate.as_ref()?.finite().reduce(f64::max).filter(|&rate| rate > 0.0)
    }

    /// What it takes to judge this curve.
    pub fn judging_cost(&self) -> Cost {
        (Cost::time(300.0) + Cost::memory(32.0)) * self.loss.len() as f64
    }

    /// A point's place for a sentence, such as "epoch 14".
    pub fn place(&self, index: usize) -> String {
        self.place_of(Reading { index, step: self.step(index), value: self.loss[index] })
    }

    /// A reading's place for a sentence.
    pub fn place_of(&self, Reading { index, step, .. }: Reading) -> String {
        match &self.counter {
            Some(counter) if counter.name.to_lowercase().contains("epoch") => format!("epoch {step}"),
            Some(_) => format!("step {step}"),
            None => format!("point {} of {}", index + 1, self.loss.len()),
        }
    }
}

impl From<Vec<f64>> for Curve {
    fn from(loss: Vec<f64>) -> Self {
        Self { loss, ..Self::default() }
    }
}
