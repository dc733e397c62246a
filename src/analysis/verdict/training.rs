//! What a network's run shows. It has no one minimum to look for, so its loss is read against chance and against zero.

use super::basin::limit_at;
use super::fate::Finding;
use super::reading::{LONG_ENOUGH, bands, is_falling, never_rises};
use crate::analysis::behavior::Behavior;
use crate::analysis::outcome::{ARRIVED, Status, is_at_chance};
use crate::descent::{Family, Problem, Run, WINDOW};
use crate::number::norm;

/// A network fits its rows once its loss is below this share of chance.
const FITS: f64 = 1e-3;

/// Whether no gradient reaches the first layer any more, while the loss is no better than chance.
fn has_died(problem: &Problem, run: &Run) -> bool {
    let layers = problem.loss.objective().groups();
    let slope = || norm(problem.loss.probe::<f64>().gradient(run.point)[layers[0].1.clone()].iter().copied());
    layers.len() > 1 && slope() <= 1e-9 * run.first_gradient_norm.min(1.0)
}

/// Whether the sharpness is about the most that the rule can bear at its rate.
fn rides_the_edge(problem: &Problem, run: &Run) -> bool {
    limit_at(problem, run.point).is_some_and(|limit| (0.85..1.5).contains(&(run.rate / limit)))
}

/// `is_over` if the run is to go no further. `looks_closely` if its sharpness can be afforded.
pub fn finding(
    problem: &Problem,
    run: &Run,
    status: Status,
    chance: f64,
    (is_over, looks_closely): (bool, bool),
) -> Finding {
    let ([earlier, later], is_long) = (bands(run), is_over || run.steps >= LONG_ENOUGH);
    let (bar, swing) = (chance.min(run.first_loss), later.high - later.low);
    if status == Status::Diverging {
        return Finding::Grows;
    }
    if run.steps == 0 {
        return Finding::Unclear;
    }
    if !is_at_chance(later.mean(), chance) && later.mean() < run.first_loss {
        let has_no_slope = run.gradient_norm <= ARRIVED * run.first_gradient_norm.min(1.0);
        let gains = later.mean() < earlier.mean() || (later.low < earlier.low && later.mean() < 0.5 * bar);
        return match () {
            () if later.high <= FITS * bar => Finding::Fits,
            () if has_no_slope && never_rises(run, 1) => Finding::Arrives,
            () if gains && looks_closely && problem.noise.is_none() && rides_the_edge(problem, run) => {
                Finding::RidesEdge
            }
            () if gains || swing < 0.25 * (bar - later.mean()) => Finding::Falls,
            () if is_long && run.steps >= 2 * WINDOW => Finding::Wanders,
            () => Finding::Unclear,
        };
    }
    let is_near_chance = later.mean() <= 1.02 * chance;
    if has_died(problem, run) {
        return Finding::Dies;
    }
    let is_level = run.gradient_norm <= 1e-3 * run.first_gradient_norm || status == Status::Stalled;
    let gains =
        is_falling(run, Some(0.0)) || (problem.noise.is_some() && later.mean() < earlier.mean().min(run.first_loss));
    match () {
        () if is_long && is_near_chance && (is_level || (!gains && swing < 0.02 * chance)) => Finding::AtChance,
        () if gains => Finding::Falls,
        () if run.steps < 2 * WINDOW && later.low < 10.0 * run.first_loss => Finding::Unclear,
        // Noise can hide a slow start.
        () if problem.noise.is_some() && !is_over && later.high < 1.1 * chance => Finding::Unclear,
        () if later.low > run.first_loss && !is_near_chance => {
            if is_long {
                Finding::Grows
            } else {
                Finding::Rises
            }
        }
        () if is_long || later.high > 2.0 * chance.max(run.first_loss) => Finding::Wanders,
        () => Finding::Unclear,
    }
}

/// The label of a run that works. `by_start` is what its first steps give.
pub fn progress(problem: &Problem, run: &Run, chance: f64, by_start: Behavior) -> Behavior {
    let is_smooth = problem.noise.is_none() && problem.optimizer.method.family() == Family::Plain;
    // At least one halving of the loss in a thousand steps.
    let halvings = libm::log2(chance.min(run.first_loss) / bands(run)[1].mean());
    let is_brisk = halvings >= (run.steps as f64 / 1000.0).min(4.0) && !is_at_chance(run.loss, chance);
    match by_start {
        _ if is_smooth && !never_rises(run, 1) && !problem.loss.objective().may_have_kinks() => Behavior::Overshoot,
        Behavior::Overshoot if is_smooth => Behavior::Overshoot,
        _ if is_brisk => Behavior::SweetSpot,
        Behavior::Overshoot if problem.optimizer.method.family() == Family::Adaptive => Behavior::SweetSpot,
        by_start => by_start,
    }
}
