//! One problem at many rates.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::advice::count;
use super::ranking::{Field, soonest};
use super::scaling::{cure, curvatures_of};
use super::{Behavior, Case, Judge, Judgement, Outcome, Recurrence};
use crate::budget::{Budget, Cost};
use crate::descent::{Family, Knob, Problem, Recorded, Varied, Wanted, record, run_many};
use crate::error::{At, Result};
use crate::number::{Number, Scalar, brief, range, round_to};
use crate::request::{Rates, Setup};

/// The fields of a sweep, beside the problem's.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct SweepOptions {
    /// The rates to try. Default: 1, 3, 10, … from three decades below the critical rate to the first above it, or 1e-5 to 10 where none is known.
    /// Example: `[0.01, 0.1, 1]`.
    pub learning_rates: Option<Rates>,
    /// Whether to add each run's loss against its step. Default: false.
    #[schema(examples(false))]
    pub curves: Option<bool>,
}

/// A run's loss against its step.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Curve {
    /// The steps that were kept.
    pub step: Vec<usize>,
    /// The loss at each; null where it is not finite.
    #[schema(value_type = Vec<Option<f64>>)]
    pub loss: Vec<f64>,
}

/// One rate of a sweep.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SweepRun {
    /// The rate.
    pub learning_rate: f64,
    /// What the rate does.
    pub behavior: Behavior,
    /// Its letter.
    pub case: Option<Case>,
    /// Whether the rate is unfit for use, however finite its loss.
    pub failed: bool,
    #[serde(flatten)]
    pub outcome: Outcome,
    /// If `curves` was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub curve: Option<Curve>,
}

/// One problem at many rates.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Sweep {
    /// The runs, in the order asked.
    pub runs: Vec<SweepRun>,
    /// The largest rate below the lowest that failed.
    pub largest_stable_rate: Option<f64>,
    /// The rate with the lowest final loss among those that did not fail. Of tied runs, the one that got there sooner.
    pub best_rate: Option<f64>,
    /// Half the critical rate where a closed form gives one; otherwise the best rate, but at most half the lowest that failed.
    pub recommended_rate: Option<f64>,
    /// Rates strictly below it converge, where a closed form says so.
    pub critical_rate: Option<f64>,
    /// The loss that every run starts from.
    #[schema(value_type = Option<f64>, required)]
    pub first_loss: f64,
    /// The result, in a sentence or two.
    pub summary: String,
    /// What was left out of a table, or assumed about it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// For drawing.
    #[serde(skip)]
    pub source: Problem,
}

/// The critical rate of the problem's rule, were its rate constant and its gradient true.
pub(super) fn known_limit(judge: &Judge) -> Option<Number> {
    let (loss, optimizer) = (&judge.problem.loss, &judge.problem.optimizer);
    if let Some(form) = &judge.closed_form {
        return form.critical_rate();
    }
    let recurrence = Recurrence::of(optimizer).filter(|_| optimizer.method.family() != Family::Rescaled)?;
    let quadratic = curvatures_of(loss).filter(|quadratic| quadratic.has_minimum())?;
    Some(recurrence.critical_rate(quadratic.positive_range()?.1))
}

/// 1, 3, 10, 30, … times a power of ten.
fn ladder(limit: Option<Number>) -> Vec<Number> {
    let rung = |place: i32| {
        Number::typed(round_to(
            libm::pow(10.0, place.div_euclid(2).into()) * [1.0, 3.0][place.rem_euclid(2) as usize],
            1,
        ))
    };
    let Some(limit) = limit.filter(|limit| (1e-304..1e307).contains(&limit.value())) else {
        return (-10..=2).map(rung).collect();
    };
    let from = 2 * libm::log10(limit.value()).floor() as i32 - 1;
    let above = (from..).find(|&place| rung(place).side_of(&limit).is_gt()).unwrap_or(from);
    (above - 7..=above).map(rung).collect()
}

/// What running and ranking `count` rates costs. The race among tied runs is allowed for.
pub(super) fn cost(problem: &Problem, count: usize) -> Cost {
    problem.many_runs_cost(count) * 1.25 + Judge::cost(problem) * count as f64
}

pub(super) fn judge_all(judge: &Judge, rates: &[Number], budget: &Budget) -> Result<Vec<Judgement>> {
    let varied = Varied { count: rates.len(), rate: Number::one(), knobs: &[(Knob::Rate, &|run| rates[run].value())] };
    run_many(judge.problem, &varied, judge.detail(), budget, |place, run| judge.judge(&rates[place], run))
}

/// The place of the best run, if any did not fail.
pub(super) fn best(problem: &Problem, rates: &[Number], runs: &[Judgement], budget: &Budget) -> Result<Option<usize>> {
    let field = Field::of(runs.iter());
    let loss = |place: &usize| runs[*place].outcome.point.loss;
    let mut good: Vec<usize> = (0..runs.len()).filter(|&place| !field.fails(&runs[place])).collect();
    good.sort_by(|a, b| loss(a).total_cmp(&loss(b)));
    let Some(goal) = good.first().map(|lowest| field.tie_with(loss(lowest))) else { return Ok(None) };
    good.retain(|place| loss(place) <= goal);
    let tied: Vec<f64> = good.iter().map(|&place| rates[place].value()).collect();
    let winner = if tied.len() > 1 { soonest(problem, &tied, goal, budget)? } else { None };
    Ok(Some(good[winner.map_or(0, |arrival| arrival.run)]))
}

fn summary(sweep: &Sweep, lowest_failed: Option<f64>) -> String {
    let (lowest, highest) = range(sweep.runs.iter().map(|run| run.learning_rate));
    let all_are = |behavior| sweep.runs.iter().all(|run| run.behavior == behavior);
    let advice = sweep.recommended_rate.map_or(String::new(), |rate| format!("; use {}", brief(rate)));
    match (sweep.best_rate, lowest_failed) {
        _ if all_are(Behavior::Stationary) => {
            "The gradient is zero at the start, so no rate moves it; start somewhere else.".into()
        }
        _ if all_are(Behavior::Unbounded) => {
            "The loss falls for ever at every rate, so no rate can help; check its sign.".into()
        }
        (None, _) => format!("Every rate failed, so look lower than {}{advice}.", brief(lowest)),
        (Some(best), None) if best == highest && sweep.runs.len() > 1 => {
            format!("No rate failed and the highest, {}, did best, so look higher too{advice}.", brief(best))
        }
        (Some(best), None) => format!("No rate failed, and {} did best{advice}.", brief(best)),
        (Some(best), Some(failed)) => {
            let failures = count(sweep.runs.iter().filter(|run| run.failed).count(), "rate");
            format!("{} did best, and {failures} failed, the lowest at {}{advice}.", brief(best), brief(failed))
        }
    }
}

pub fn sweep(setup: Setup, options: SweepOptions, budget: &Budget) -> Result<Sweep> {
    let (problem, has_curves) = (&setup.problem, options.curves == Some(true));
    let charge = |count: usize| {
        let curves =
            if has_curves { Recorded::cost(problem, setup.max_points, 2) * count as f64 } else { Cost::default() };
        budget.spend(cost(problem, count) + curves)
    };
    let asked = options.learning_rates.map(|rates| rates.values(budget.limits)).transpose().at("learning_rates")?;
    charge(asked.as_ref().map_or(13, Vec::len))?;
    let judge = Judge::new(problem, true, budget)?;
    let rates = asked.unwrap_or_else(|| ladder(known_limit(&judge)));
    let (curves, runs): (Vec<Option<Curve>>, Vec<Judgement>) = if has_curves {
        let with_curve = |rate: &Number| {
            let (recorded, run) =
                record(problem, rate, judge.detail(), Wanted::losses(setup.max_points), budget, |run| {
                    judge.judge(rate, run)
                })?;
            Ok((Some(Curve { step: recorded.step, loss: recorded.loss }), run))
        };
        budget.map(problem.run_cost(false) * rates.len() as f64, &rates, with_curve)?.into_iter().unzip()
    } else {
        (vec![None; rates.len()], judge_all(&judge, &rates, budget)?)
    };
    let best_rate = best(problem, &rates, &runs, budget)?.map(|place| rates[place].value());
    let (field, first_loss) = (Field::of(runs.iter()), runs[0].first_loss);
    let run = |((rate, run), curve): ((&Number, Judgement), _)| SweepRun {
        learning_rate: rate.value(),
        behavior: run.behavior,
        case: run.case,
        failed: field.fails(&run),
        outcome: run.outcome,
        curve,
    };
    let runs: Vec<SweepRun> = rates.iter().zip(runs).zip(curves).map(run).collect();
    let lowest_failed = runs.iter().filter(|run| run.failed).map(|run| run.learning_rate).reduce(f64::min);
    let below_failures =
        runs.iter().map(|run| run.learning_rate).filter(|rate| lowest_failed.is_none_or(|failed| *rate < failed));
    let critical_rate = judge
        .closed_form
        .as_ref()
        .and_then(|form| form.critical_rate())
        .map(|rate| rate.value())
        .filter(|rate| rate.is_finite());
    let backed_off = best_rate.map(|best| lowest_failed.map_or(best, |failed| best.min(failed / 2.0)));
    let mut sweep = Sweep {
        largest_stable_rate: below_failures.reduce(f64::max),
        best_rate,
        recommended_rate: critical_rate.map(|rate| rate / 2.0).or(backed_off),
        critical_rate,
        first_loss,
        summary: String::new(),
        notes: Vec::new(),
        source: problem.clone(),
        runs,
    };
    sweep.summary = summary(&sweep, lowest_failed);
    if !sweep.runs.iter().any(|run| run.outcome.status == super::Status::Converged)
        && let Some(cure) = cure(problem, budget)?
    {
        sweep.summary += &format!(" No run converged, and {cure}.");
    }
    Ok(Sweep { notes: setup.notes, ..sweep })
}
