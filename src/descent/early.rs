//! Lets through runs that could take too long, if they in fact end early.

use super::many::{Varied, run_many};
use super::problem::Problem;
use super::run::{Detail, End, Run};
use super::single::run_one;
use crate::budget::{Budget, Cost};
use crate::error::Result;

/// What a run costs beside its steps, in steps.
const SETUP: usize = 12;

/// The steps that each of the `open` runs of `leg` took, unless it is still going.
fn ends(leg: &Problem, varied: &Varied, open: &[usize], budget: &Budget) -> Result<Vec<Option<usize>>> {
    let first = leg.resume.as_ref().map_or(0, |snapshot| snapshot.step);
    let end = |run: &Run| (run.end != End::AllSteps).then(|| run.steps - first);
    if varied.knobs.is_empty() {
        return Ok(vec![run_one(leg, &varied.rate, Detail::Status, budget, end)?]);
    }
    let values: Vec<_> = varied.knobs.iter().map(|(_, value)| |run: usize| value(open[run])).collect();
    let knobs: Vec<_> = varied.knobs.iter().zip(&values).map(|((knob, _), value)| (*knob, value as _)).collect();
    let varied = Varied { count: open.len(), rate: varied.rate.clone(), knobs: &knobs };
    run_many(leg, &varied, Detail::Status, budget, |_, run| end(run))
}

/// The share of their steps that the runs take, if they all end within `allowance` nanoseconds of estimated work.
fn share_taken(problem: &Problem, varied: &Varied, allowance: &mut f64, budget: &Budget) -> Result<Option<f64>> {
    let (mut open, mut seen, mut taken): (Vec<usize>, _, _) = ((0..varied.count).collect(), 0, 0);
    while !open.is_empty() {
        let cost = |steps: usize| Problem { steps, ..problem.clone() }.many_runs_cost(open.len()).nanoseconds;
        let (setup, each) = (cost(0), cost(1) - cost(0));
        let steps = (((*allowance - setup) / each) as usize).min(problem.steps);
        if steps <= 2 * seen {
            return Ok(None);
        }
        let ends = ends(&Problem { steps, ..problem.clone() }, varied, &open, budget)?;
        let made: usize = ends.iter().map(|end| end.unwrap_or(steps)).sum();
        *allowance -= setup + each * made as f64 / open.len() as f64;
        taken += ends.iter().flatten().map(|steps| steps + SETUP).sum::<usize>();
        open = open.into_iter().zip(ends).filter_map(|(run, end)| end.is_none().then_some(run)).collect();
        seen = steps;
    }
    Ok(Some(taken as f64 / varied.count as f64 / (problem.steps + SETUP) as f64))
}

/// Charges for groups of runs. Each comes with its cost if every run makes all its steps.
///
/// Where the sum is past the limit on work, the runs are tried for a while. If by then all have met their stop or
/// overflowed, only the steps that they take are charged.
pub fn charge_runs(groups: &[(&Problem, Varied, Cost)], budget: &Budget) -> Result<()> {
    let total: Cost = groups.iter().map(|(.., cost)| *cost).sum();
    if budget.has_time_for(total) {
        return budget.spend(total);
    }
    let (mut allowance, mut taken) = (budget.trial_nanoseconds(), 0.0);
    budget.spend(Cost { nanoseconds: allowance, ..total })?;
    for (problem, varied, cost) in groups {
        match share_taken(problem, varied, &mut allowance, budget)? {
            Some(share) => taken += share * cost.nanoseconds,
            None => return budget.spend(Cost::time(total.nanoseconds - budget.trial_nanoseconds())),
        }
    }
    budget.spend(Cost::time(taken))
}
