//! A real training run's log → what it says about the learning rate.
//!
//! `log` reads any format into a [`Curve`], `findings` measures it, `advice` decides, and `words` says it.
//!
//! ```
//! use stepsize::budget::Budget;
//! use stepsize::diagnosis::{Diagnosis, Log, diagnose};
//!
//! let printed = "epoch 1, loss: 2\nepoch 2, loss: 18\nepoch 3, loss: 162\nepoch 4, loss: nan\n";
//! let curve = Log::read(printed, None, &Budget::default())?.into_curve(None, None)?;
//! let report = diagnose(curve, Some(0.2));
//! assert_eq!(report.diagnosis, Diagnosis::Diverging);
//! assert!((report.estimate.unwrap().critical_rate - 0.1).abs() < 1e-12);
//! # Ok::<(), stepsize::Error>(())
//! ```

mod advice;
mod alternatives;
mod compare;
mod curve;
mod findings;
mod log;
#[cfg(test)]
mod tests;
mod words;

use serde::Serialize;
use utoipa::ToSchema;

use advice::{Advice, Schedule};
pub use compare::{Compared, compare};
pub use curve::{Counter, Curve, Reading, Track};
pub use findings::Estimate;
use findings::{Findings, Shape};
pub use log::{Log, MOST_LOGS};
use words::Story;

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
    /// The validation loss has clearly turned up.
    Overfitting,
    /// It jumped and rests at chance or no lower than it began; or it drops to exactly 0 and stays.
    Collapsed,
    /// The logged rate climbs over decades.
    RangeTest,
    /// The log is too short or too noisy to tell.
    Undetermined,
}

/// What to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Leave the rate as it is.
    Keep,
    /// Run again at a higher rate.
    RaiseRate,
    /// Run again at a lower rate.
    LowerRate,
    /// Look for a fault in the code or the data.
    CheckCode,
    /// Use the model from the step with the lowest validation loss.
    StopEarly,
    /// Train at `suggested_rate`.
    SetRate,
}

/// Another cause that draws the same curve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub struct Alternative {
    /// What else may be going on.
    pub cause: &'static str,
    /// The experiment that tells.
    pub test: &'static str,
}

/// The loss on held-out data.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Validation {
    /// What the log calls it.
    pub column: String,
    /// Its lowest value.
    pub best: f64,
    /// The step or epoch of that value, as the log counts them; with no count, the loss's index from 0.
    pub best_step: f64,
    /// Its last value; null if that is not finite.
    pub last: Option<f64>,
    /// The reading that `best` is.
    #[serde(skip)]
    pub reading: Reading,
}

impl Validation {
    fn of(track: &Track) -> Option<Self> {
        let finite = track.readings.iter().filter(|reading| reading.value.is_finite());
        let reading = *finite.min_by(|a, b| a.value.total_cmp(&b.value))?;
        let last = Some(track.last()).filter(|last| last.is_finite());
        Some(Self { column: track.name.clone(), best: reading.value, best_step: reading.step, last, reading })
    }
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
    /// The rate to try next, where the action is about the rate and the request or the log gives one.
    pub suggested_rate: Option<f64>,
    /// Where the log cannot tell a low rate from a high one: a lower and a higher rate, to be compared with `logs`.
    #[schema(value_type = Option<Vec<f64>>, min_items = 2, max_items = 2)]
    pub rates_to_try: Option<[f64; 2]>,
    /// For `logs`, the rate whose run ends lowest; null if none trains. The other fields are then about that run.
    pub best_rate: Option<f64>,
    /// For `logs`, each run's result, in the order of the request.
    pub logs: Vec<Compared>,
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
    /// The loss on held-out data, if the log has one.
    pub validation: Option<Validation>,
    /// The steps of jumps that the run recovered from, up to 100.
    pub spikes: Vec<f64>,
    /// How many runs the file holds.
    pub runs: usize,
    /// Which of them was judged, from 1.
    pub run: usize,
    /// For geometric growth at a known rate, the curvature that would cause it.
    pub estimate: Option<Estimate>,
    /// Other causes that give this curve, the likeliest first.
    pub alternatives: Vec<Alternative>,
    /// What was left out or assumed, in sentences.
    pub notes: Vec<String>,
    /// The curve that was judged, for tables and charts.
    #[serde(skip)]
    pub curve: Curve,
    /// What charts mark on it.
    #[serde(skip)]
    pub marks: Marks,
}

/// The places on a curve that its diagnosis rests on.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// The index of each spike.
    pub spikes: Vec<usize>,
    /// The index of the bottom of a range test.
    pub bottom: Option<usize>,
    /// The index from which the loss is a false 0.
    pub zeros: Option<usize>,
    /// The loss of a guess, where the run ends no better.
    pub chance: Option<f64>,
}

/// Judges a curve. The run's `learning_rate`, or else the highest that it logged, turns the advice into numbers.
pub fn diagnose(curve: Curve, learning_rate: Option<f64>) -> Report {
    let findings = Findings::of(&curve);
    let peak = curve.highest_rate();
    let rate = learning_rate.or(peak);
    let is_scheduled =
        curve.rate.as_ref().zip(peak).is_some_and(|(rates, peak)| rates.finite().any(|rate| rate < 0.99 * peak));
    let advice = Advice::on(&findings, rate, if is_scheduled { Schedule::Varying } else { Schedule::Constant });
    let validation = curve.validation.as_ref().and_then(Validation::of);
    let story = Story { curve: &curve, findings: &findings, advice, validation: validation.as_ref(), is_scheduled };

    let mut notes = curve.notes.clone();
    notes.extend(passing_gaps(&curve));
    notes.extend(story.notes());
    let is_finite = |loss: &f64| loss.is_finite();
    Report {
        diagnosis: advice.diagnosis,
        action: advice.action,
        summary: story.summary(),
        suggested_rate: advice.suggested_rate,
        rates_to_try: advice.rates_to_try,
        best_rate: None,
        logs: Vec::new(),
        column: curve.column.clone(),
        other_columns: curve.other_columns.clone(),
        points: curve.loss.len(),
        first: curve.loss.first().copied().filter(is_finite),
        lowest: curve.loss.iter().copied().filter(is_finite).reduce(f64::min),
        last: curve.loss.last().copied().filter(is_finite),
        validation,
        spikes: findings.spikes.iter().map(|spike| curve.step(spike.index)).collect(),
        runs: curve.earlier_runs + 1 + curve.later_runs,
        run: curve.earlier_runs + 1,
        estimate: advice.estimate,
        alternatives: alternatives::alternatives(findings.shape, !findings.is_smooth),
        notes,
        marks: Marks::of(&findings),
        curve,
    }
}

impl Marks {
    fn of(findings: &Findings) -> Self {
        let mut marks = Self { spikes: findings.spikes.iter().map(|spike| spike.index).collect(), ..Self::default() };
        match findings.shape {
            Shape::RangeTest(test) => marks.bottom = Some(test.index),
            Shape::Zeroed(from) => marks.zeros = Some(from),
            Shape::Collapsed(_) | Shape::Stuck | Shape::Constant => {
                marks.chance = findings.chance.and_then(findings::Chance::loss);
            }
            _ => {}
        }
        marks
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
