//! One problem at many rates.

use serde::Serialize;
use utoipa::ToSchema;

use super::ranking::{lowest_failure, soonest, tie_margin};
use super::scaling::{cure, curvatures_of};
use super::verdict::{Recommendation, friendly};
use super::{Behavior, Case, Fate, Judge, Outcome, Response, Starts, Status, Zone};
use crate::budget::{Budget, Cost};
use crate::descent::{Family, Knob, Problem, Run, Varied, Wanted, charge_runs, record, run_many};
use crate::error::{Result, count};
use crate::number::{Number, Scalar, brief, limit, range, round_down, round_to};

/// Best rates that may turn out to fail when they are followed further.
const MOST_PROOFS: usize = 4;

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
    /// Whether it reaches a minimum in the end; null where that is open.
    pub converges: Option<bool>,
    /// Whether the rate is unfit for use, however finite its loss.
    pub failed: bool,
    /// What the run did.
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
    /// The rate with the lowest final loss among those below the lowest that failed. Of tied runs, the one that got there sooner.
    pub best_rate: Option<f64>,
    /// Half the critical rate where a closed form gives one; otherwise the best rate, but at most half the lowest that failed. It was tried.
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
    pub(crate) source: Problem,
    /// Where a closed form gives them.
    #[serde(skip)]
    pub(crate) zones: Vec<Zone>,
}

/// The critical rate of the problem's rule, were its rate constant and its gradient true.
pub(super) fn known_limit(judge: &Judge) -> Option<Number> {
    let (loss, optimizer) = (judge.problem.goal(), &judge.problem.optimizer);
    if let Some(form) = &judge.closed_form {
        return form.critical_rate();
    }
    let recurrence = optimizer.recurrence().filter(|_| optimizer.method.family() != Family::Rescaled)?;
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

/// The race among tied runs is allowed for.
fn runs_cost(problem: &Problem, count: usize) -> Cost {
    problem.many_runs_cost(count) * 1.25
}

/// What running and ranking `count` rates costs.
pub(super) fn cost(problem: &Problem, count: usize) -> Cost {
    runs_cost(problem, count) + Judge::cost(problem) * count as f64
}

/// Runs of one problem at several rates.
pub(super) struct Trials {
    pub rates: Vec<Number>,
    pub outcomes: Vec<Outcome>,
    pub fates: Vec<Fate>,
    first_loss: f64,
}

impl Trials {
    /// Makes the runs, each with a curve of so many points if any are asked for, and judges them.
    pub fn run(
        judge: &Judge,
        rates: Vec<Number>,
        points: Option<usize>,
        budget: &Budget,
    ) -> Result<(Self, Vec<Option<Curve>>)> {
        let (problem, read) = (judge.problem, judge.reader(rates.len(), budget)?);
        let finish = |rate: &Number, run: &Run| (judge.outcome(rate, run), read(rate, run, false));
        let (curves, runs): (Vec<Option<Curve>>, Vec<(Outcome, Fate)>) = if let Some(points) = points {
            let with_curve = |rate: &Number| {
                let wanted = Wanted::losses(points);
                let (recorded, run) = record(problem, rate, judge.detail(), wanted, budget, |run| finish(rate, run))?;
                Ok((Some(Curve { step: recorded.step, loss: recorded.loss.unwrap_or_default() }), run))
            };
            budget.map(problem.run_cost() * rates.len() as f64, &rates, with_curve)?.into_iter().unzip()
        } else {
            let varied =
                Varied { count: rates.len(), rate: Number::one(), knobs: &[(Knob::Rate, &|run| rates[run].value())] };
            let runs = run_many(problem, &varied, judge.detail(), budget, |place, run| finish(&rates[place], run))?;
            (vec![None; rates.len()], runs)
        };
        let (outcomes, mut fates): (Vec<Outcome>, Vec<Fate>) = runs.into_iter().unzip();
        judge.carry_on(&rates, &mut fates, usize::MAX, judge.allowance, budget)?;
        let first_loss = problem.loss.probe().value(&problem.rounded_start());
        Ok((Self { rates, outcomes, fates, first_loss }, curves))
    }

    fn lowest_failure(&self) -> Option<f64> {
        lowest_failure(self.rates.iter().zip(&self.fates).map(|(rate, fate)| (rate.value(), fate.fails)))
    }

    /// The places of the runs that can be trusted: above a failure, a rate works only by luck.
    fn trusted(&self) -> impl Iterator<Item = usize> {
        let failure = self.lowest_failure().unwrap_or(f64::INFINITY);
        (0..self.rates.len()).filter(move |&place| !self.fates[place].fails && self.rates[place].value() < failure)
    }

    /// The place of the best run, if any did not fail.
    pub fn best(&self, problem: &Problem, budget: &Budget) -> Result<Option<usize>> {
        let loss = |place: &usize| self.outcomes[*place].goal_loss;
        let mut good: Vec<usize> = self.trusted().filter(|place| loss(place).is_finite()).collect();
        good.sort_by(|a, b| loss(a).total_cmp(&loss(b)));
        let margin = tie_margin(self.first_loss, good.iter().map(|&place| (&self.outcomes[place], None)));
        let Some(goal) = good.first().map(|lowest| loss(lowest) + margin) else { return Ok(None) };
        good.retain(|place| loss(place) <= goal);
        let tied: Vec<f64> = good.iter().map(|&place| self.rates[place].value()).collect();
        let winner = if tied.len() > 1 { soonest(problem, &tied, goal, budget)? } else { None };
        Ok(Some(good[winner.map_or(0, |arrival| arrival.run)]))
    }

    /// The same, once its fate has been followed as far as a single verdict's would be.
    pub fn proven_best(&mut self, judge: &Judge, budget: &Budget) -> Result<Option<usize>> {
        for _ in 0..MOST_PROOFS {
            let Some(place) = self.best(judge.problem, budget)? else { break };
            judge.carry_on(
                &self.rates[place..=place],
                &mut self.fates[place..=place],
                usize::MAX,
                judge.allowance,
                budget,
            )?;
            if !self.fates[place].fails {
                return Ok(Some(place));
            }
        }
        self.best(judge.problem, budget)
    }

    /// The best rate, backed off to half the lowest failure, and to where the rule stays calm.
    fn recommended(&self, judge: &Judge, best: Option<usize>, budget: &Budget) -> Result<Option<f64>> {
        let is_ever_sound =
            self.fates.iter().any(|fate| fate.converges == Some(true)) || !judge.basin(budget)?.lies_past_saddle;
        let half = self.lowest_failure().map_or(f64::INFINITY, |failed| failed / 2.0);
        let half = half.min(judge.calm_rate(budget)?.unwrap_or(half));
        let swept = self.trusted().map(|place| self.rates[place].value()).filter(|rate| *rate <= half).reduce(f64::max);
        Ok(match best.map(|place| self.rates[place].value()) {
            _ if !is_ever_sound => None,
            Some(best) if best <= half => Some(best),
            Some(_) if judge.rests_on_own_run() && swept.is_some() => swept,
            Some(_) => {
                let half = Some(friendly(half))
                    .filter(|rate| rate.value() <= half)
                    .unwrap_or(Number::typed(round_down(&Number::typed(half), 2)));
                if judge.trial(&half, budget)?.fails { swept } else { Some(half.value()) }
            }
            None if judge.basin(budget)?.has_no_minimum() => None,
            None => match judge.recommendation(budget)? {
                Recommendation::Rate(tried) => Some(tried.rate.value()),
                _ => None,
            },
        })
    }
}

fn summary(sweep: &Sweep, lowest_failed: Option<f64>) -> String {
    let (lowest, highest) = range(sweep.runs.iter().map(|run| run.learning_rate));
    let all_are = |behavior| sweep.runs.iter().all(|run| run.behavior == behavior);
    let advice = sweep.recommended_rate.map_or(String::new(), |rate| format!("; use {}", brief(rate)));
    let (best_rate, lowest_failed) = (sweep.best_rate.map(limit), lowest_failed.map(brief));
    match (best_rate, lowest_failed) {
        _ if all_are(Behavior::Stationary) => {
            "The gradient is zero at the start, so no rate moves it; start somewhere else.".into()
        }
        _ if all_are(Behavior::Unbounded) => {
            "The loss falls for ever at every rate, so no rate can help; check its sign.".into()
        }
        (None, _) if sweep.runs.iter().any(|run| run.behavior == Behavior::Stuck) && advice.is_empty() => {
            "Every rate failed, and the run gets stuck short of a minimum; start somewhere else.".into()
        }
        (None, _) => format!("Every rate failed, so look lower than {}{advice}.", brief(lowest)),
        (Some(best), None) if sweep.best_rate == Some(highest) && sweep.runs.len() > 1 => {
            format!("No rate failed and the highest, {}, did best, so look higher too{advice}.", best)
        }
        (Some(best), None) => format!("No rate failed, and {} did best{advice}.", best),
        (Some(best), Some(failed)) => {
            let failures = count(sweep.runs.iter().filter(|run| run.failed).count(), "rate");
            format!("{} did best, and {failures} failed, the lowest at {}{advice}.", best, failed)
        }
    }
}

/// With no rates it takes a ladder of its own. With `curve_points`, each run gets a curve of at most so many.
pub fn sweep(
    problem: &Problem,
    asked: Option<Vec<Number>>,
    curve_points: Option<usize>,
    budget: &Budget,
) -> Result<Sweep> {
    problem.refuse_varied_rate()?;
    let curve = curve_points.map_or(Cost::default(), |points| problem.shape().recorded(points, 2));
    let count = asked.as_ref().map_or(13, Vec::len);
    let (runs, reading) = (runs_cost(problem, count), (Judge::cost(problem) + curve) * count as f64);
    let curve_runs = problem.run_cost() * curve_points.map_or(0.0, |_| count as f64);
    budget.spend(reading)?;
    let judge = Judge::new(problem, Starts::Given, budget)?;
    let rates = asked.unwrap_or_else(|| ladder(known_limit(&judge)));
    let varied = Varied { count: rates.len(), rate: Number::one(), knobs: &[(Knob::Rate, &|run| rates[run].value())] };
    charge_runs(&[(problem, varied, runs + curve_runs)], budget)?;
    let judge = judge.beside(budget.taken(problem.many_runs_cost(rates.len())));
    let (mut trials, curves) = Trials::run(&judge, rates, curve_points, budget)?;
    let best = trials.proven_best(&judge, budget)?;
    let critical_rate = judge
        .closed_form
        .as_ref()
        .and_then(|form| form.critical_rate())
        .map(|rate| rate.value())
        .filter(|rate| rate.is_finite());
    let recommended_rate = match critical_rate {
        Some(rate) => Some(rate / 2.0),
        None if judge.closed_form.is_some() => best.map(|place| trials.rates[place].value()),
        None => trials.recommended(&judge, best, budget)?,
    };
    let (best_rate, first_loss) = (best.map(|place| trials.rates[place].value()), trials.first_loss);
    let largest_stable_rate = trials.trusted().map(|place| trials.rates[place].value()).reduce(f64::max);
    let run = |(((rate, fate), outcome), curve): (((&Number, Fate), _), _)| SweepRun {
        learning_rate: rate.value(),
        behavior: fate.behavior,
        case: fate.case,
        converges: fate.converges,
        failed: fate.fails,
        outcome,
        curve,
    };
    let runs: Vec<SweepRun> = trials.rates.iter().zip(trials.fates).zip(trials.outcomes).zip(curves).map(run).collect();
    let lowest_failed = runs.iter().filter(|run| run.failed).map(|run| run.learning_rate).reduce(f64::min);
    let mut sweep = Sweep {
        largest_stable_rate,
        best_rate,
        recommended_rate,
        zones: judge.closed_form.as_ref().map(|form| Response::of(form).zones).unwrap_or_default(),
        critical_rate,
        first_loss,
        summary: String::new(),
        notes: problem.loss.notes.clone(),
        source: problem.clone(),
        runs,
    };
    sweep.summary = summary(&sweep, lowest_failed);
    if !sweep.runs.iter().any(|run| run.outcome.status == Status::Converged)
        && let Some(cure) = cure(problem, budget)?
    {
        sweep.summary += &format!(" No run converged, and {cure}.");
    }
    Ok(sweep)
}
