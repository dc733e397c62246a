//! How a run that goes downhill goes about it: timidly, well, or from side to side.
//!
//! The label rests on the first steps and on the minimum, so that it does not change with the length of the run.

use super::basin::{Minimum, Shape};
use crate::analysis::behavior::Behavior;
use crate::descent::{Family, Problem, Recurrence, Run};
use crate::number::{Number, Scalar, is_rise};

/// The label that the rule has on a bowl where rate · curvature is `p`. The run is known not to blow up.
fn on_bowl(recurrence: &Recurrence, p: f64) -> Behavior {
    match recurrence.behavior(&Number::inexact(if (p - 1.0).abs() < 1e-9 { 1.0 } else { p })) {
        Behavior::OneStep => Behavior::SweetSpot,
        Behavior::Edge | Behavior::Divergent => Behavior::Overshoot,
        behavior => behavior,
    }
}

/// The curvature along the first step, from how far the loss fell short of its slope's promise.
fn first_curvature(run: &Run) -> Option<f64> {
    let stride = run.strides(run.head).next()?;
    let shortfall = run.head_losses.get(1)? - run.first_loss + run.first_gradient_norm * stride;
    is_rise(0.0, shortfall, 1e3 * run.first_loss).then_some(2.0 * shortfall / (stride * stride))
}

fn rises(losses: &[f64], run: &Run) -> bool {
    losses.windows(2).any(|pair| is_rise(pair[0], pair[1], run.first_loss))
}

/// By the share of the fall that the first steps take.
fn by_first_losses(problem: &Problem, run: &Run, lowest: f64) -> Behavior {
    let taken = (run.first_loss - run.head_losses.last().unwrap_or(&run.loss)) / (run.first_loss - lowest);
    if problem.noise.is_none() && rises(run.head_losses, run) {
        Behavior::Overshoot
    } else if taken >= if problem.optimizer.method.family() == Family::Adaptive { 0.25 } else { 0.99 } {
        Behavior::SweetSpot
    } else {
        Behavior::Tiny
    }
}

/// `minimum` is the one that the run is headed for, if that is known.
pub fn progress(problem: &Problem, rate: f64, run: &Run, minimum: Option<&Minimum>) -> Behavior {
    let lowest = minimum.map_or(run.loss.min(0.0), |minimum| minimum.loss);
    let by_losses = by_first_losses(problem, run, lowest);
    // A line search that lands on the minimum at once has passed nothing.
    let has_landed = problem.line_search.is_some() && run.head_losses.get(1) == Some(&lowest);
    let Some(recurrence) = problem.optimizer.recurrence().filter(|_| !has_landed) else { return by_losses };
    let rate = if problem.adapts_rate() { run.rate } else { rate };
    let fence = recurrence.critical_rate(&Number::one()).value();
    let at_minimum = match minimum {
        _ if problem.optimizer.method.family() == Family::Rescaled => return on_bowl(&recurrence, rate),
        Some(Minimum { shape: Shape::Kink | Shape::Cusp, .. }) => return Behavior::Overshoot,
        Some(Minimum { limit: Some(limit), .. }) => on_bowl(&recurrence, fence * rate / limit),
        None if problem.noise.is_none() && rises(run.tail_losses, run) => Behavior::Overshoot,
        _ => Behavior::Tiny,
    };
    let at_start = first_curvature(run).filter(|_| problem.noise.is_none());
    match (at_minimum, at_start.map_or(Behavior::Tiny, |curvature| on_bowl(&recurrence, rate * curvature))) {
        // With no minimum there is nothing to pass.
        (Behavior::Tiny, Behavior::Overshoot) if minimum.is_none() && by_losses != Behavior::Overshoot => {
            Behavior::SweetSpot
        }
        (Behavior::Tiny, Behavior::Tiny) => by_losses,
        (Behavior::Tiny, at_start) => at_start,
        (at_minimum, _) => at_minimum,
    }
}
