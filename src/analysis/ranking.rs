//! Which of several runs did best.

use super::behavior::Behavior;
use super::outcome::{ARRIVED, Outcome};
use crate::budget::Budget;
use crate::descent::{Arrival, Knob, Measure, Problem, Stop, Varied, race};
use crate::error::Result;
use crate::number::{Number, Scalar};

/// A loss within this much of another is tied with it, among runs from `first_loss` that ended so.
pub(super) fn tie_margin<'a>(first_loss: f64, runs: impl Iterator<Item = (&'a Outcome, Option<Behavior>)>) -> f64 {
    let bounded = runs.filter(|(_, behavior)| *behavior != Some(Behavior::Unbounded));
    let lowest = bounded.fold(f64::INFINITY, |lowest, (outcome, _)| lowest.min(outcome.goal_loss));
    ARRIVED * (first_loss - lowest).max(0.0)
}

/// Of rates and whether each failed: the lowest that failed above one that did not, or else the lowest of all that failed.
pub(super) fn lowest_failure(runs: impl Iterator<Item = (f64, bool)> + Clone) -> Option<f64> {
    let lowest_sound = runs.clone().filter(|(_, fails)| !fails).map(|(rate, _)| rate).reduce(f64::min);
    let failed = runs.filter(|(rate, fails)| *fails && lowest_sound.is_none_or(|sound| *rate > sound));
    failed.map(|(rate, _)| rate).reduce(f64::min)
}

/// The first of the rates to reach `goal`, if any does.
pub(super) fn soonest(problem: &Problem, rates: &[f64], goal: f64, budget: &Budget) -> Result<Option<Arrival>> {
    let to_goal = Problem { stop: Some(Stop { measure: Measure::Loss, below: goal.next_up() }), ..problem.clone() };
    race(
        &to_goal,
        &Varied { count: rates.len(), rate: Number::one(), knobs: &[(Knob::Rate, &|run| rates[run])] },
        budget,
    )
}
