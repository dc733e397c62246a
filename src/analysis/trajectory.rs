//! One run: its series, outcome and verdict; or the verdict alone.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Behavior, Fate, Judge, Outcome, Starts, Verdict};
use crate::budget::{Budget, Cost};
use crate::descent::{Detail, Meanwhile, Problem, Recorded, Wanted, record};
use crate::error::Result;
use crate::number::Number;
use crate::request::{Named, ProblemRequest, Setup};

/// The fields of a trajectory, beside the problem's.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct TrajectoryOptions {
    /// Whether to judge the rate. False leaves the verdict out, with its cost. Default: true.
    #[schema(examples(true))]
    pub verdict: Option<bool>,
}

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

/// One run, step by step.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Trajectory {
    /// The request as understood, with its defaults filled in and a table's rows left out.
    pub problem: ProblemRequest,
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
    pub source: Problem,
}

/// What [`follow`] costs.
pub(super) fn cost(problem: &Problem, most_points: usize) -> Cost {
    Recorded::cost(problem, most_points, problem.loss.size() + 3) + Judge::cost(problem) * 3.0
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
///
/// ```
/// use stepsize::analysis::{Case, trajectory::trajectory};
/// use stepsize::{budget::Budget, request::Setup};
///
/// let budget = Budget::default();
/// let setup = Setup::from_json(r#"{"loss": "w^2", "learning_rate": 1.5, "steps": 3}"#, &budget)?;
/// let run = trajectory(setup, &budget)?;
/// assert_eq!(run.series.parameters.values[0], [1.0, -2.0, 4.0, -8.0]);
/// assert_eq!(run.verdict.unwrap().case, Some(Case::F));
/// # Ok::<(), stepsize::error::Error>(())
/// ```
pub fn trajectory(setup: Setup, budget: &Budget) -> Result<Trajectory> {
    trajectory_while(setup, Judging::Wanted, None, budget)
}

/// The same, with something to do on the other cores while a long run goes on.
pub fn trajectory_while(
    setup: Setup,
    judging: Judging,
    meanwhile: Option<Meanwhile>,
    budget: &Budget,
) -> Result<Trajectory> {
    let (rate, wanted) = (setup.rate()?, Wanted { meanwhile, ..Wanted::points(setup.max_points) });
    budget.spend(cost(&setup.problem, setup.max_points))?;
    let Followed { series, outcome, judged, .. } = follow(&setup.problem, rate, wanted, judging, budget)?;
    Ok(Trajectory {
        problem: setup.understood,
        series,
        outcome,
        verdict: judged.map(|(_, verdict)| verdict),
        notes: setup.notes,
        source: setup.problem,
    })
}

/// The run behind an observed verdict, for a chart.
pub fn follow_alone(classified: &Classification, budget: &Budget) -> Result<Trajectory> {
    const POINTS: usize = 2001;
    let Classification { source: problem, rate, .. } = classified;
    budget.spend(cost(problem, POINTS))?;
    let Followed { series, outcome, .. } = follow(problem, rate, Wanted::points(POINTS), Judging::Skipped, budget)?;
    let verdict = Some(classified.verdict.clone());
    let request = ProblemRequest { learning_rate: Some(rate.clone()), ..ProblemRequest::default() };
    Ok(Trajectory { problem: request, series, outcome, verdict, notes: Vec::new(), source: problem.clone() })
}

/// What a rate does.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Classification {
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
    pub source: Problem,
    #[serde(skip)]
    pub rate: Number,
    #[serde(skip)]
    pub starts: Starts,
}

/// The verdict on a rate. A run is made only where no closed form gives it.
pub fn verdict(problem: &Problem, rate: &Number, starts: Starts, budget: &Budget) -> Result<Verdict> {
    let judge = Judge::new(problem, starts, budget)?;
    budget.spend(Judge::cost(problem))?;
    judge.verdict(rate, &judge.fate(rate, None, budget)?, budget)
}

pub fn classify(setup: Setup, budget: &Budget) -> Result<Classification> {
    let rate = setup.rate()?.clone();
    Ok(Classification {
        verdict: verdict(&setup.problem, &rate, setup.starts(), budget)?,
        parameter_names: setup.problem.loss.names().clone(),
        starts: setup.starts(),
        notes: setup.notes,
        source: setup.problem,
        rate,
    })
}
