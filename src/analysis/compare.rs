//! Variations of one problem, side by side.

use std::collections::HashSet;

use serde::Serialize;
use utoipa::ToSchema;

use super::ranking::{soonest, tie_margin};
use super::sweep::{self, Trials};
use super::trajectory::{self, Followed, Judging, Series};
use super::{Behavior, ClosedForm, Judge, Outcome, Verdict};
use crate::budget::{Budget, Cost};
use crate::descent::{Family, Problem, Varied, Wanted, charge_runs};
use crate::error::{At, Result};
use crate::number::{Number, Scalar, brief, round_to};

const RUNGS_PER_DECADE: f64 = 4.0;
const COARSE_RATES: usize = 46;
const FINE_RATES: usize = 31;

/// One way to descend, to be compared with others.
pub struct Entrant {
    pub label: Option<String>,
    pub problem: Problem,
    /// With none, it gets its own best rate.
    pub rate: Option<Number>,
}

/// One run of a comparison.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ComparedRun {
    /// Its name.
    pub label: String,
    /// Its rate, as given or as tuned.
    pub learning_rate: f64,
    /// The points that it visited.
    pub series: Series,
    /// What it did.
    pub outcome: Outcome,
    /// What its rate does, unless that was not wanted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// For drawing.
    #[serde(skip)]
    pub(crate) source: Problem,
}

impl ComparedRun {
    pub fn behavior(&self) -> Option<Behavior> {
        self.verdict.as_ref().map(|verdict| verdict.behavior)
    }
}

/// Runs side by side.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Comparison {
    /// The runs, in the order asked.
    pub runs: Vec<ComparedRun>,
    /// Their labels from best to worst: by final loss, tied runs by who got there sooner, and failed runs last.
    pub ranking: Vec<String>,
    /// What was left out of a table, or assumed about it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// For drawing the loss under the paths.
    #[serde(skip)]
    pub(crate) source: Problem,
}

/// The best of a coarse sweep over eleven decades, then of a fine one around it.
fn tune(judge: &Judge, budget: &Budget) -> Result<Number> {
    let problem = judge.problem;
    if problem.refuse_varied_rate().is_err() {
        return Ok(Number::one());
    }
    let is_scale_free = matches!(problem.optimizer.method.family(), Family::Adaptive | Family::Rescaled);
    let limit = sweep::known_limit(judge).map(|limit| limit.value()).filter(|limit| (1e-290..1e290).contains(limit));
    let top = match limit {
        Some(limit) if judge.closed_form.is_some() => limit,
        Some(limit) if !is_scale_free => 1e3 * limit,
        _ => 1e3,
    };
    let top_rung = (RUNGS_PER_DECADE * libm::log10(top)).floor();
    let rung = |place: f64| Number::typed(round_to(libm::pow(10.0, place / RUNGS_PER_DECADE), 3));
    let best_of = |rates: Vec<Number>| -> Result<Option<Number>> {
        let (mut trials, _) = Trials::run(judge, rates, None, budget)?;
        Ok(trials.proven_best(judge, budget)?.map(|place| trials.rates[place].clone()))
    };
    let coarse: Vec<Number> = (0..COARSE_RATES).rev().map(|below| rung(top_rung - below as f64)).collect();
    let Some(roughly) = best_of(coarse.clone())? else { return Ok(coarse[0].clone()) };
    let middle = RUNGS_PER_DECADE * libm::log10(roughly.value());
    let mut fine: Vec<Number> =
        (0..FINE_RATES - 1).map(|place| rung(middle - 1.0 + 2.0 * (place + 1) as f64 / FINE_RATES as f64)).collect();
    // On a quadratic, the best rate for plain descent can lie closer to the limit than any rung.
    fine.extend(judge.closed_form.as_ref().and_then(ClosedForm::fastest_rate).map(|rate| Number::typed(rate.value())));
    fine.retain(|rate| rate.value().is_normal());
    fine.push(roughly.clone());
    let best = best_of(fine)?.unwrap_or(roughly);
    let is_unsound = !judge.rests_on_own_run() && judge.trial(&best, budget)?.fails;
    Ok(is_unsound.then(|| judge.lowered(best.clone(), budget)).transpose()?.flatten().unwrap_or(best))
}

fn labels(entrants: &[Entrant], rates: &[Number]) -> Vec<String> {
    let mut taken: HashSet<String> = entrants.iter().filter_map(|entrant| entrant.label.clone()).collect();
    let label = |(place, entrant): (usize, &Entrant)| {
        entrant.label.clone().unwrap_or_else(|| {
            let mut label = format!("{} at {}", entrant.problem.optimizer.method.name(), brief(rates[place].value()));
            while !taken.insert(label.clone()) {
                label += &format!(" ({})", place + 1);
            }
            label
        })
    };
    entrants.iter().enumerate().map(label).collect()
}

/// The runs' places from best to worst.
fn rank(entrants: &[Entrant], rates: &[Number], runs: &[Followed], budget: &Budget) -> Result<Vec<usize>> {
    let ends = runs.iter().map(|run| (&run.outcome, run.judged.as_ref().map(|(fate, _)| fate.behavior)));
    let margin = tie_margin(runs[0].first_loss, ends);
    let loss =
        |place: usize| Some(runs[place].outcome.goal_loss).filter(|loss| loss.is_finite()).unwrap_or(f64::INFINITY);
    let fails = |place: usize| match &runs[place].judged {
        Some((fate, _)) => fate.fails || loss(place).is_infinite(),
        None => runs[place].outcome.has_blown_up(),
    };
    let mut order: Vec<usize> = (0..runs.len()).collect();
    order.sort_by(|&a, &b| fails(a).cmp(&fails(b)).then(loss(a).total_cmp(&loss(b))));
    let good = order.iter().take_while(|&&place| !fails(place)).count();
    let mut rest = &mut order[..good];
    while let Some(&leader) = rest.first() {
        let goal = loss(leader) + margin;
        let tied = rest.iter().take_while(|&&place| loss(place) <= goal).count().max(1);
        let (group, later) = rest.split_at_mut(tied);
        if tied > 1 {
            let arrival = |&place: &usize| {
                let problem = &entrants[place].problem;
                Ok((soonest(problem, &[rates[place].value()], goal, budget)?.map(|arrival| arrival.step), place))
            };
            let mut timed: Vec<(Option<usize>, usize)> = group.iter().map(arrival).collect::<Result<_>>()?;
            timed.sort_by_key(|(step, _)| step.unwrap_or(usize::MAX));
            group.iter_mut().zip(timed).for_each(|(slot, (_, place))| *slot = place);
        }
        rest = later;
    }
    Ok(order)
}

impl Entrant {
    /// Its run, and the same again to break a tie.
    fn runs_cost(&self) -> Cost {
        self.problem.run_cost() * 2.0
    }

    fn cost_beside_runs(&self, wanted: Wanted) -> Cost {
        let problem = &self.problem;
        let tuning = sweep::cost(problem, COARSE_RATES + FINE_RATES + 3).nanoseconds * f64::from(self.rate.is_none());
        trajectory::cost_beside_run(problem, wanted)
            + Cost::time(tuning)
            + Cost::memory(64.0 * problem.loss.size() as f64)
    }
}

/// Charges for the entrants, and returns their cost if each makes all its steps.
fn charge(entrants: &[Entrant], wanted: Wanted, budget: &Budget) -> Result<Cost> {
    let beside: Cost = entrants.iter().map(|entrant| entrant.cost_beside_runs(wanted)).sum();
    let total = beside + entrants.iter().map(Entrant::runs_cost).sum();
    if entrants.iter().any(|entrant| entrant.rate.is_none()) {
        return budget.spend(total).map(|()| total);
    }
    budget.spend(beside)?;
    let runs = entrants
        .iter()
        .filter_map(|entrant| Some((&entrant.problem, Varied::one(entrant.rate.as_ref()?), entrant.runs_cost())));
    charge_runs(&runs.collect::<Vec<_>>(), budget).map(|()| total)
}

/// The entrants are variations of `shared`, and there is at least one.
pub fn compare(
    shared: &Problem,
    entrants: &[Entrant],
    wanted: Wanted,
    judging: Judging,
    budget: &Budget,
) -> Result<Comparison> {
    let total = charge(entrants, wanted, budget)?;
    let follow = |Entrant { problem, rate, .. }: &Entrant| {
        let judge = Judge::among(entrants.len(), problem, budget)?;
        let rate = rate.clone().map_or_else(|| tune(&judge, budget), Ok)?;
        trajectory::follow(&judge, &rate, wanted, judging, budget).map(|followed| (rate, followed))
    };
    shared.loss.quadratic();
    let followed = budget.map(total, entrants, |entrant| Ok(follow(entrant)))?;
    let followed = followed.into_iter().enumerate().map(|(place, run)| run.at(place).at("runs"));
    let (rates, followed): (Vec<Number>, Vec<_>) = followed.collect::<Result<_>>()?;
    let labels = labels(entrants, &rates);
    let order = rank(entrants, &rates, &followed, budget)?;
    let ranking = order.into_iter().map(|place| labels[place].clone()).collect();
    let run = |(((label, rate), run), entrant): (((String, Number), Followed), &Entrant)| ComparedRun {
        source: entrant.problem.clone(),
        label,
        learning_rate: rate.value(),
        series: run.series,
        outcome: run.outcome,
        verdict: run.judged.map(|(_, verdict)| verdict),
    };
    Ok(Comparison {
        runs: labels.into_iter().zip(rates).zip(followed).zip(entrants).map(run).collect(),
        ranking,
        notes: shared.loss.notes.clone(),
        source: shared.clone(),
    })
}
