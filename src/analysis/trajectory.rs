//! One run: its series, outcome and verdict; or the verdict alone.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::{Behavior, Fate, Judge, Named, Outcome, Starts, Verdict};
use crate::budget::{Budget, Cost};
use crate::descent::{Detail, Problem, Recorded, Wanted, record};
use crate::error::Result;
use crate::number::Number;

/// A run's points, as columns. A number that is not finite is null.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Series {
    /// The steps that were kept.
    pub step: Vec<usize>,
    /// Each parameter's values, by name.
    #[schema(value_type = std::collections::HashMap<String, Vec<f64>>)]
    pub parameters: Named<Vec<f64>>,
    /// The loss at each point.
    #[schema(value_type = Vec<Option<f64>>)]
    pub loss: Vec<f64>,
    /// The length of the gradient at each point.
    #[schema(value_type = Vec<Option<f64>>)]
    pub gradient_norm: Vec<f64>,
    /// With a schedule or a guard, the rate that led to each point; null for step 0.
    #[schema(value_type = Option<Vec<Option<f64>>>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub learning_rate: Option<Vec<f64>>,
}

/// A series' columns, in the order of its fields.
pub struct Columns {
    pub step: Vec<usize>,
    pub numbers: Vec<Vec<f64>>,
}

impl Series {
    /// One parameter's values.
    pub fn parameter(&self, name: &str) -> Option<&[f64]> {
        self.parameters.iter().find_map(|(known, values)| (known == name).then_some(&values[..]))
    }

    /// Leaves every list empty.
    pub(crate) fn take_columns(&mut self) -> Columns {
        let Self { step, parameters, loss, gradient_norm, learning_rate } = self;
        let numbers = parameters.values.iter_mut().chain([loss, gradient_norm]).chain(learning_rate);
        Columns { step: std::mem::take(step), numbers: numbers.map(std::mem::take).collect() }
    }
}

/// One run, step by step.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Run)]
pub struct Trajectory {
    /// The points that the run visited.
    pub series: Series,
    /// What the run did.
    pub outcome: Outcome,
    /// What the rate does, unless that was not wanted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// What was left out of a table, or assumed about it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// For drawing the loss under the path.
    #[serde(skip)]
    pub(crate) source: Problem,
    #[serde(skip)]
    pub(crate) rate: Number,
}

/// What [`follow`] costs.
pub(super) fn cost(problem: &Problem, most_points: usize) -> Cost {
    problem.shape().recorded(most_points, problem.loss.size() + 3) + Judge::cost(problem) * 3.0
}

impl Trajectory {
    pub fn behavior(&self) -> Option<Behavior> {
        self.verdict.as_ref().map(|verdict| verdict.behavior)
    }
}

/// Whether a run's rate is to be judged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Judging {
    Wanted,
    Skipped,
}

impl From<Option<bool>> for Judging {
    fn from(wanted: Option<bool>) -> Self {
        if wanted == Some(false) { Self::Skipped } else { Self::Wanted }
    }
}

pub(super) struct Followed {
    pub series: Series,
    pub first_loss: f64,
    pub outcome: Outcome,
    pub judged: Option<(Fate, Verdict)>,
}

pub(super) fn follow(
    problem: &Problem,
    rate: &Number,
    wanted: Wanted,
    judging: Judging,
    budget: &Budget,
) -> Result<Followed> {
    let judge = Judge::new(problem, Starts::Given, budget)?;
    let is_evidence = judging == Judging::Wanted && judge.rests_on_own_run();
    let read = is_evidence.then(|| judge.reader(1, budget)).transpose()?;
    let detail = if is_evidence { Detail::Verdict } else { Detail::Outcome };
    let (recorded, (first_loss, outcome, own)) = record(problem, rate, detail, wanted, budget, |run| {
        (run.first_loss, judge.outcome(rate, run), read.as_ref().map(|read| read(rate, run, true)))
    })?;
    let fate = (judging == Judging::Wanted).then(|| judge.fate(rate, own, budget)).transpose()?;
    let verdict = fate.map(|fate| judge.verdict(rate, &fate, budget)).transpose()?;
    let Recorded { step, parameters, loss, gradient_norm, rate: learning_rate } = recorded;
    let parameters = Named { names: problem.loss.names().clone(), values: parameters };
    let series = Series { step, parameters, loss, gradient_norm, learning_rate };
    Ok(Followed { series, first_loss, outcome, judged: fate.zip(verdict) })
}

/// Makes one run.
pub fn trajectory(
    problem: &Problem,
    rate: &Number,
    wanted: Wanted,
    judging: Judging,
    budget: &Budget,
) -> Result<Trajectory> {
    budget.spend(cost(problem, wanted.most_points))?;
    let Followed { series, outcome, judged, .. } = follow(problem, rate, wanted, judging, budget)?;
    let verdict = judged.map(|(_, verdict)| verdict);
    Ok(Trajectory {
        series,
        outcome,
        verdict,
        notes: problem.loss.notes.clone(),
        source: problem.clone(),
        rate: rate.clone(),
    })
}

/// What a rate does.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Classification {
    /// The verdict.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The parameters, as they were understood.
    #[schema(value_type = Vec<String>)]
    pub parameter_names: Arc<[String]>,
    /// What was left out of a table, or assumed about it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// For drawing.
    #[serde(skip)]
    pub(crate) source: Problem,
    #[serde(skip)]
    pub(crate) rate: Number,
    #[serde(skip)]
    pub(crate) starts: Starts,
}

/// The verdict on a rate. A run is made only where no closed form gives it.
pub fn verdict(problem: &Problem, rate: &Number, starts: Starts, budget: &Budget) -> Result<Verdict> {
    let judge = Judge::new(problem, starts, budget)?;
    budget.spend(Judge::cost(problem))?;
    judge.verdict(rate, &judge.fate(rate, None, budget)?, budget)
}

pub fn classify(problem: &Problem, rate: &Number, starts: Starts, budget: &Budget) -> Result<Classification> {
    Ok(Classification {
        verdict: verdict(problem, rate, starts, budget)?,
        parameter_names: problem.loss.names().clone(),
        notes: problem.loss.notes.clone(),
        source: problem.clone(),
        rate: rate.clone(),
        starts,
    })
}
