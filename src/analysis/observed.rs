//! The behaviour of a run that no closed form covers, read from the run itself.

use super::outcome::{Status, has_never_moved, has_risen, is_rise};
use super::verdict::Behavior;
use crate::budget::Cost;
use crate::descent::{Method, Problem, Run, WINDOW};
use crate::loss::Loss;
use crate::number::{ROUNDING, add_scaled, dot, norm, range, symmetric_modes};

/// Up to here the whole Hessian is cheaper than a search for its steepest direction.
const FEW_PARAMETERS: usize = 12;
const SEARCH_STEPS: usize = 30;

pub(super) fn cost(loss: &Loss) -> Cost {
    let size = loss.size() as f64;
    let curvature = match loss.size() {
        _ if loss.is_quadratic() => Cost::default(),
        ..=FEW_PARAMETERS => loss.hessian_cost() + Cost::time(150.0 * size * size),
        _ => Cost::time(SEARCH_STEPS as f64 * (loss.evaluation_nanoseconds(false) + 10.0 * size)),
    };
    curvature + Cost::time(1000.0 + 8.0 * loss.evaluation_nanoseconds(false))
}

/// The largest curvature at a point; among many parameters, by power iteration on differences of the gradient.
pub(super) fn steepest_curvature(loss: &Loss, point: &[f64]) -> f64 {
    if let Some(quadratic) = loss.quadratic() {
        return quadratic.curvatures().last().map_or(0.0, crate::number::Scalar::value);
    }
    if point.len() <= FEW_PARAMETERS {
        return symmetric_modes(&loss.hessian(point)).last().map_or(0.0, |mode| mode.curvature);
    }
    let (mut probe, nudge) = (loss.probe::<f64>(), 1e-7 * norm(point.iter().copied()).max(1.0));
    let gradient = probe.gradient(point);
    let (mut image, mut curvature): (Vec<f64>, _) =
        ((0..point.len()).map(|place| 1.5 + libm::sin(place as f64)).collect(), 0.0);
    for _ in 0..SEARCH_STEPS {
        let length = norm(image.iter().copied());
        if !length.is_normal() {
            break;
        }
        let direction: Vec<f64> = image.iter().map(|entry| entry / length).collect();
        let mut nudged = point.to_vec();
        add_scaled(&mut nudged, nudge, &direction);
        image = probe.gradient(&nudged).iter().zip(&gradient).map(|(there, here)| (there - here) / nudge).collect();
        curvature = dot(&image, &direction);
    }
    curvature
}

fn zone(p: f64) -> Behavior {
    if p > 1.0 + 1e-9 {
        Behavior::Overshoot
    } else if p >= 0.25 {
        Behavior::SweetSpot
    } else {
        Behavior::Tiny
    }
}

/// For gradient descent: by rate · curvature at the last point or, where that is tiny, along the first step.
fn by_curvature(loss: &Loss, run: &Run) -> Behavior {
    match (zone(run.rate * steepest_curvature(loss, run.point)), run.points(run.head).nth(1)) {
        (Behavior::Tiny, Some(second_point)) => {
            let mut probe = loss.probe::<f64>();
            let scaled = |gradient: Vec<f64>| {
                gradient.into_iter().map(|slope| slope / run.notes.first_gradient_norm).collect::<Vec<_>>()
            };
            zone(1.0 - dot(&scaled(probe.gradient(run.start)), &scaled(probe.gradient(second_point))))
        }
        (behavior, _) => behavior,
    }
}

/// For other rules: by how the last steps shrink and turn, or the first ones if the run has come to rest.
fn by_steps(loss: &Loss, run: &Run, status: Status) -> Behavior {
    let is_a_move = |stride: &f64| *stride > 100.0 * ROUNDING * norm(run.point.iter().copied()).max(1e-140);
    let is_moving = run.points(run.tail).len() > 2 && run.strides(run.tail).all(|stride| is_a_move(&stride));
    let window = if is_moving { run.tail } else { run.head };
    let strides: Vec<f64> = run.strides(window).take_while(is_a_move).collect();
    let points: Vec<&[f64]> = run.points(window).take(strides.len() + 1).collect();
    let turns = |three: &[&[f64]]| {
        (0..run.point.len()).map(|i| (three[1][i] - three[0][i]) * (three[2][i] - three[1][i])).sum::<f64>() < 0.0
    };
    let rises = run.tail_losses.windows(2).any(|pair| is_rise(pair[0], pair[1], run.notes.first_loss));
    match strides[..] {
        _ if points.windows(3).any(turns) || (is_moving && rises) => Behavior::Overshoot,
        _ if status == Status::Converged => Behavior::SweetSpot,
        [.., before, last] if last <= 0.75 * before => Behavior::SweetSpot,
        [_] => by_first_step(loss, run),
        _ => Behavior::Tiny,
    }
}

/// One step shows only how much of the slope along it is gone.
fn by_first_step(loss: &Loss, run: &Run) -> Behavior {
    let step: Vec<f64> = run.point.iter().zip(run.start).map(|(end, start)| end - start).collect();
    let mut probe = loss.probe::<f64>();
    zone(1.0 - dot(&probe.gradient(run.point), &step) / dot(&probe.gradient(run.start), &step))
}

enum Trend {
    Falling,
    Unsettled,
    Unclear,
}

fn trend(run: &Run) -> Trend {
    let (first, tail) = (run.notes.first_loss, run.tail_losses);
    let never_rises =
        |lag: usize| tail.iter().zip(tail.iter().skip(lag)).all(|(earlier, later)| !is_rise(*earlier, *later, first));
    if run.steps == 0 {
        return Trend::Unclear;
    }
    if !has_risen(run) && (never_rises(1) || (tail.len() > 4 && never_rises(2))) {
        return Trend::Falling;
    }
    // A short run's tail reaches back into its first half.
    let late = &tail[tail.len().saturating_sub(run.steps.div_ceil(2))..];
    let ((late_low, late_high), (middle_low, middle_high)) =
        (range(late.iter().copied()), range(run.middle_losses.iter().copied()));
    let floor = late_low.min(middle_low);
    let is_climbing = tail.windows(2).all(|pair| pair[1] >= pair[0]) && has_risen(run);
    if late_high < first && late_high - floor < 0.25 * (middle_high - floor) {
        Trend::Falling
    } else if run.steps < 2 * WINDOW || is_climbing {
        Trend::Unclear
    } else if late_high < first && late_high < middle_low {
        Trend::Falling
    } else {
        Trend::Unsettled
    }
}

/// Whether a point with no gradient is a minimum, as far as its curvature tells.
pub(super) fn curves_up(loss: &Loss, point: &[f64]) -> Option<bool> {
    if let Some(quadratic) = loss.quadratic() {
        return Some(quadratic.has_minimum());
    }
    let modes = (point.len() <= FEW_PARAMETERS).then(|| symmetric_modes(&loss.hessian(point)))?;
    // Beside a valley of minima, the flat direction's curvature is a little off zero either way.
    let (lowest, steepest) = (modes[0].curvature, modes[point.len() - 1].curvature);
    (lowest.abs() > 1e-4 * steepest.abs()).then_some(lowest > 0.0)
}

pub(super) fn behavior(problem: &Problem, run: &Run, status: Status) -> Behavior {
    let loss = &*problem.loss;
    let by_progress =
        || if problem.optimizer.method == Method::Gd { by_curvature(loss, run) } else { by_steps(loss, run, status) };
    let has_fallen =
        run.notes.has_plunged || (run.notes.overflow.float32_step.is_none() && run.loss < run.notes.first_loss);
    let falls_for_ever = || loss.quadratic().is_some_and(|quadratic| quadratic.falls_for_ever_from(&problem.start));
    match status {
        _ if has_never_moved(run) && run.gradient_norm == 0.0 && (problem.noise.is_none() || run.steps > 0) => {
            Behavior::Stationary
        }
        Status::Undefined => Behavior::Undefined,
        Status::Overflowed | Status::Diverging if has_fallen && run.steps > 0 => Behavior::Unbounded,
        Status::Overflowed | Status::Diverging => Behavior::Divergent,
        Status::Stalled if has_risen(run) => Behavior::Divergent,
        Status::Cycling => Behavior::Cycle,
        Status::Unfinished if has_fallen && falls_for_ever() => Behavior::Unbounded,
        Status::Stalled => Behavior::Tiny,
        Status::Converged | Status::Stopped => by_progress(),
        Status::Unfinished => match trend(run) {
            Trend::Falling => by_progress(),
            Trend::Unsettled => Behavior::Irregular,
            Trend::Unclear => Behavior::Undetermined,
        },
    }
}
