//! A real training run's log → what its loss says about the learning rate.
//!
//! ```
//! use stepsize::budget::Budget;
//! use stepsize::diagnosis::{Diagnosis, Log, diagnose};
//!
//! let printed = "epoch 1, loss: 2\nepoch 2, loss: 18\nepoch 3, loss: 162\nepoch 4, loss: nan\n";
//! let curve = Log::read(printed, None, &Budget::default())?.into_curve(None)?;
//! let report = diagnose(curve, Some(0.2));
//! assert_eq!(report.diagnosis, Diagnosis::Diverging);
//! assert!((report.estimate.unwrap().critical_rate - 0.1).abs() < 1e-12);
//! # Ok::<(), stepsize::error::Error>(())
//! ```

mod curve;
mod estimate;
mod log;
mod shape;
#[cfg(test)]
mod tests;
mod trend;
mod words;

use std::borrow::Cow;

use serde::Serialize;
use utoipa::ToSchema;

pub use curve::Curve;
pub use estimate::Estimate;
pub use log::Log;
use shape::Shape;
use trend::Trend;

/// What the loss is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Diagnosis {
    /// It fell, and has levelled off.
    Converged,
    /// It is on its way down, noise aside.
    Falling,
    /// It falls steadily, but by little.
    Slow,
    /// It keeps jumping, by much beside its fall or in a regular zig-zag.
    Oscillating,
    /// It grows, also if that ends in NaN.
    Diverging,
    /// It turns into NaN or infinity with no growth before.
    SuddenNan,
    /// It does not move, noise aside.
    Flat,
    /// The log is too short or too noisy to tell.
    Undetermined,
}

/// What to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Keep,
    RaiseRate,
    LowerRate,
    CheckCode,
}

/// Another cause that draws the same curve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub struct Alternative {
    /// What else may be going on.
    pub cause: &'static str,
    /// The experiment that tells.
    pub test: &'static str,
}

/// What a training log shows.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = DiagnosisReport)]
pub struct Report {
    /// What the loss is doing.
    pub diagnosis: Diagnosis,
    /// What to do next.
    pub action: Action,
    /// The diagnosis and the action in plain sentences, with this log's numbers.
    pub summary: String,
    /// The series that was judged; null for numbers with no name.
    pub column: Option<String>,
    /// The log's other losses, any of which `column` can ask for.
    pub other_columns: Vec<String>,
    /// How many losses were read, NaN and infinity included.
    pub points: usize,
    /// The first loss; null if it is not finite.
    pub first: Option<f64>,
    /// The lowest finite loss.
    pub lowest: Option<f64>,
    /// The last loss; null if it is not finite.
    pub last: Option<f64>,
    /// For geometric growth at a known rate, the curvature that would cause it.
    pub estimate: Option<Estimate>,
    /// Other causes that give this curve, the likeliest first.
    pub alternatives: Vec<Alternative>,
    /// What was left out or assumed, in sentences.
    pub notes: Vec<String>,
    /// The curve that was judged, for tables and charts.
    #[serde(skip)]
    pub curve: Curve,
}

/// Judges a curve. The run's `learning_rate`, if known, turns the advice into numbers.
pub fn diagnose(curve: Curve, learning_rate: Option<f64>) -> Report {
    let loss = &curve.loss;
    let finite: Cow<[f64]> = match loss.iter().all(|value| value.is_finite()) {
        true => loss.into(),
        false => loss.iter().copied().filter(|value| value.is_finite()).collect(),
    };
    let trend = Trend::of(&finite);
    let shape = shape::shape_of(loss, &finite, trend.as_ref());
    let (diagnosis, action) = words::verdict(shape);
    let is_growing = matches!(shape, Shape::Growing | Shape::Overflowed(_));
    let growth = is_growing.then(|| estimate::growth_per_step(&curve)).flatten();
    let estimate = growth.zip(learning_rate).map(|(growth, rate)| Estimate::new(growth, rate));

    let mut notes = curve.notes.clone();
    notes.extend(passing_gaps(&curve));
    if growth.is_some() {
        let counted = curve.steps.as_ref().map_or("logged point".into(), |(name, _)| crate::error::quoted(name));
        notes.push(format!("The advice assumes plain gradient descent, with one update for each {counted}."));
    }
    let facts =
        words::Facts { shape, curve: &curve, finite: &finite, trend: trend.as_ref(), growth, estimate, learning_rate };
    Report {
        diagnosis,
        action,
        summary: facts.summary(),
        column: curve.column.clone(),
        other_columns: curve.other_columns.clone(),
        points: loss.len(),
        first: loss.first().copied().filter(|value| value.is_finite()),
        lowest: finite.iter().copied().reduce(f64::min),
        last: loss.last().copied().filter(|value| value.is_finite()),
        estimate,
        alternatives: words::alternatives(shape, trend.as_ref().is_some_and(|trend| !trend.is_smooth)),
        notes,
        curve,
    }
}

/// Losses that are not finite but that the run recovered from, as mixed precision does by skipping the step.
fn passing_gaps(curve: &Curve) -> Option<String> {
    let recovered = &curve.loss[..curve.loss.iter().rposition(|value| value.is_finite())?];
    let first = recovered.iter().position(|value| !value.is_finite())?;
    let count = recovered.iter().filter(|value| !value.is_finite()).count();
    Some(format!(
        "Left out of the trend: {count} of the losses, the first at {}, which are not finite though later ones are.",
        curve.place(first)
    ))
}
