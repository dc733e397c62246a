//! One run: its series, outcome and verdict; or the verdict alone.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Judge, Judgement, Outcome, Verdict};
use crate::budget::{Budget, Cost};
use crate::descent::{Meanwhile, Problem, Recorded, Wanted, record, run_one};
use crate::error::Result;
use crate::number::Number;
use crate::request::{Named, ProblemRequest, Setup};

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
    /// What the rate does.
    pub verdict: Verdict,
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

pub(super) fn follow(
    problem: &Problem,
    rate: &Number,
    wanted: Wanted,
    budget: &Budget,
) -> Result<(Series, Judgement, Verdict)> {
    let judge = Judge::new(problem, true, budget)?;
    let (recorded, judgement) = record(problem, rate, judge.detail(), wanted, budget, |run| judge.judge(rate, run))?;
    let verdict = judge.verdict(rate, &judgement, budget)?;
    let Recorded { step, parameters, loss, gradient_norm, rate: learning_rate } = recorded;
    let parameters = Named { names: problem.loss.names().clone(), values: parameters };
    Ok((Series { step, parameters, loss, gradient_norm, learning_rate }, judgement, verdict))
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
/// assert_eq!(run.verdict.case, Some(Case::F));
/// # Ok::<(), stepsize::error::Error>(())
/// ```
pub fn trajectory(setup: Setup, budget: &Budget) -> Result<Trajectory> {
    trajectory_while(setup, None, budget)
}

/// The same, with something to do on the other cores while a long run goes on.
pub fn trajectory_while(setup: Setup, meanwhile: Option<Meanwhile>, budget: &Budget) -> Result<Trajectory> {
    let (rate, wanted) = (setup.rate()?, Wanted { meanwhile, ..Wanted::points(setup.max_points) });
    budget.spend(cost(&setup.problem, setup.max_points))?;
    let (series, judgement, verdict) = follow(&setup.problem, rate, wanted, budget)?;
    Ok(Trajectory {
        problem: setup.understood,
        series,
        outcome: judgement.outcome,
        verdict,
        notes: setup.notes,
        source: setup.problem,
    })
}

/// The run behind an observed verdict, for a chart.
pub fn follow_alone(problem: &Problem, rate: &Number, budget: &Budget) -> Result<Trajectory> {
    const POINTS: usize = 2001;
    budget.spend(cost(problem, POINTS))?;
    let (series, Judgement { outcome, .. }, verdict) = follow(problem, rate, Wanted::points(POINTS), budget)?;
    let request = ProblemRequest { learning_rate: Some(rate.clone()), ..ProblemRequest::default() };
    Ok(Trajectory { problem: request, series, outcome, verdict, notes: Vec::new(), source: problem.clone() })
}

/// What a rate does.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Classification {
    #[serde(flatten)]
    pub verdict: Verdict,
    /// What was left out of a table, or assumed about it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// For drawing.
    #[serde(skip)]
    pub source: Problem,
    #[serde(skip)]
    pub rate: Number,
    #[serde(skip)]
    pub has_start: bool,
}

/// The verdict on a rate. A run is made only where no closed form gives it.
pub fn verdict(problem: &Problem, rate: &Number, from_start: bool, budget: &Budget) -> Result<Verdict> {
    let judge = Judge::new(problem, from_start, budget)?;
    budget.spend(Judge::cost(problem))?;
    if let Some(verdict) = judge.verdict_by_closed_form(rate, budget)? {
        return Ok(verdict);
    }
    budget.spend(problem.run_cost(false))?;
    judge.verdict(rate, &run_one(problem, rate, judge.detail(), budget, |run| judge.judge(rate, run))?, budget)
}

pub fn classify(setup: Setup, budget: &Budget) -> Result<Classification> {
    let rate = setup.rate()?.clone();
    Ok(Classification {
        verdict: verdict(&setup.problem, &rate, setup.has_start, budget)?,
        notes: setup.notes,
        source: setup.problem,
        rate,
        has_start: setup.has_start,
    })
}
