//! One run: its series, outcome and verdict; or the verdict alone.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

pub use super::series::{Columns, Series};
use super::{Behavior, Fate, Judge, Outcome, Point, Starts, Verdict};
use crate::budget::{self, Budget, Cost};
use crate::descent::{Detail, Problem, Quantity, Run, Snapshot, Varied, Wanted, charge_runs, record};
use crate::error::Result;
use crate::number::Number;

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
    #[serde(skip)]
    pub(crate) snapshot: Option<Snapshot>,
}

/// What [`follow`] costs beside the steps of its run.
pub(super) fn cost_beside_run(problem: &Problem, wanted: Wanted) -> Cost {
    let (loss, has) = (&problem.loss, |quantity| wanted.quantities.contains(&quantity));
    let is_scaled = Point::unscaled(loss, &problem.rounded_start()).is_some();
    let lists =
        usize::from(has(Quantity::Parameters)) * (1 + usize::from(is_scaled)) + usize::from(has(Quantity::Gradient));
    let sharpness = budget::analysis::sharpness(loss.shape()) * f64::from(has(Quantity::Sharpness));
    let accuracy = Cost::time(loss.evaluation_nanoseconds() * f64::from(has(Quantity::Accuracy)));
    let measuring = (sharpness + accuracy) * wanted.most_points.min(problem.steps + 1) as f64;
    problem.shape().recorded(wanted.most_points, lists * loss.size() + wanted.quantities.len())
        + measuring
        + Judge::cost(problem) * 3.0
}

impl Trajectory {
    /// What the rate does, if it was judged.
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
    pub snapshot: Option<Snapshot>,
    pub judged: Option<(Fate, Verdict)>,
}

pub(super) fn follow(
    judge: &Judge,
    rate: &Number,
    wanted: Wanted,
    judging: Judging,
    budget: &Budget,
) -> Result<Followed> {
    let problem = judge.problem;
    let is_evidence = judging == Judging::Wanted && judge.rests_on_own_run();
    let read = is_evidence.then(|| judge.reader(1, budget)).transpose()?;
    let detail = if is_evidence { Detail::Verdict } else { Detail::Outcome };
    let finish =
        |run: &Run| (run.first_loss, judge.outcome(rate, run), read.as_ref().map(|read| read(rate, run, true)));
    let run = || record(problem, rate, detail, wanted, budget, finish);
    let (mut recorded, (first_loss, outcome, own)) =
        if is_evidence { judge.recommend_during(budget, run) } else { run() }?;
    let fate = (judging == Judging::Wanted).then(|| judge.fate(rate, own, budget)).transpose()?;
    let verdict = fate.map(|fate| judge.verdict(rate, &fate, budget)).transpose()?;
    let snapshot = recorded.snapshot.take();
    Ok(Followed {
        series: Series::new(&problem.loss, recorded),
        first_loss,
        outcome,
        snapshot,
        judged: fate.zip(verdict),
    })
}

/// Makes one run.
pub fn trajectory(
    problem: &Problem,
    rate: &Number,
    wanted: Wanted,
    judging: Judging,
    budget: &Budget,
) -> Result<Trajectory> {
    budget.spend(cost_beside_run(problem, wanted))?;
    charge_runs(&[(problem, Varied::one(rate), problem.run_cost())], budget)?;
    let Followed { series, outcome, snapshot, judged, .. } =
        follow(&Judge::new(problem, Starts::Given, budget)?, rate, wanted, judging, budget)?;
    let verdict = judged.map(|(_, verdict)| verdict);
    Ok(Trajectory {
        series,
        outcome,
        verdict,
        notes: problem.loss.notes.clone(),
        source: problem.clone(),
        rate: rate.clone(),
        snapshot,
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
