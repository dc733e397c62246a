//! What a run did.

use serde::Serialize;
use utoipa::ToSchema;

pub(super) use super::closed_form::ARRIVED;
use super::closed_form::Course;
use super::named::Named;
use crate::budget::{self, Cost};
use crate::descent::{End, Noise, Overflow, Problem, Run};
use crate::loss::{Loss, Role};
use crate::number::{distance, dot, is_rise, norm};

/// A run cycles when it comes back to this share of its stride.
const RETURNED: f64 = 1e-9;

/// How a run ended: the first of these that fits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// A parameter grew past what a double holds.
    Overflowed,
    /// It left the loss's domain.
    Undefined,
    /// It rests on a plateau or above its first loss, or its updates are lost in rounding.
    Stalled,
    /// It is at a minimum, or has met a stop that shows so.
    Converged,
    /// It met a stop on `loss_change` or `step_length`, as a tiny rate does anywhere.
    Stopped,
    /// It is back where it was a few steps before.
    Cycling,
    /// It grows without bound.
    Diverging,
    /// It ran out of steps.
    Unfinished,
}

impl Status {
    /// In the order of their numbers in a map.
    pub const ALL: [Self; 8] = [
        Self::Overflowed,
        Self::Undefined,
        Self::Stalled,
        Self::Converged,
        Self::Stopped,
        Self::Cycling,
        Self::Diverging,
        Self::Unfinished,
    ];
}

/// A point and its loss. A number that is not finite is null.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Point {
    /// The parameters, by name.
    #[schema(value_type = std::collections::HashMap<String, Option<f64>>)]
    pub parameters: Named<f64>,
    /// Where features are scaled, the same model in the table's own units.
    #[schema(value_type = Option<std::collections::HashMap<String, Option<f64>>>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unscaled_parameters: Option<Named<f64>>,
    /// The loss there.
    #[schema(value_type = Option<f64>, required)]
    pub loss: f64,
}

impl Point {
    pub(crate) fn new(loss: &Loss, parameters: Vec<f64>, value: f64) -> Self {
        let unscaled_parameters = Self::unscaled(loss, &parameters);
        Self { parameters: Named { names: loss.names().clone(), values: parameters }, unscaled_parameters, loss: value }
    }

    /// Where a linear model's features are scaled, the same model in the table's own units.
    pub(crate) fn unscaled(loss: &Loss, parameters: &[f64]) -> Option<Named<f64>> {
        let linear_fit = loss.network().filter(|network| network.role == Role::LinearFit).map(|network| &network.table);
        let values = loss.model().or(linear_fit)?.unscaled(parameters)?;
        let names = match values.len() == loss.size() {
            true => loss.names().clone(),
            false => loss.names().iter().cloned().chain(["intercept".into()]).collect(),
        };
        Some(Named { names, values })
    }

    /// Keeping and printing one, with its names however long.
    pub fn cost(loss: &Loss) -> Cost {
        let copies =
            if loss.model().is_some_and(|model| model.settings.scaling != Default::default()) { 2.0 } else { 1.0 };
        budget::analysis::point(loss.names(), copies)
    }
}

/// What a run did.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Outcome {
    /// How it ended.
    pub status: Status,
    /// The step of the last point with finite parameters, which the other fields describe.
    pub steps: usize,
    /// That point.
    #[serde(flatten)]
    pub point: Point,
    /// The length of the gradient there.
    #[schema(value_type = Option<f64>, required)]
    pub gradient_norm: f64,
    /// The steps in its cycle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<usize>,
    /// How often the guard halved the rate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub halvings: Option<usize>,
    /// The operation that was undefined.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
    /// When its numbers grew too large, if they did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overflow: Option<Overflow>,
    /// The loss with the penalty of any weight decay, which runs are ranked by.
    #[serde(skip)]
    pub(crate) goal_loss: f64,
}

impl Outcome {
    /// Whether the steps that were made show a failure, with no verdict.
    pub fn has_blown_up(&self) -> bool {
        matches!(self.status, Status::Overflowed | Status::Undefined | Status::Diverging)
    }

    pub(super) fn new(problem: &Problem, run: &Run, course: Option<Course>) -> Self {
        let (status, period) = status(problem, run, course);
        Self {
            status,
            steps: run.steps,
            point: Point::new(&problem.loss, run.point.to_vec(), run.bare_loss),
            gradient_norm: run.bare_gradient_norm,
            goal_loss: run.loss,
            period,
            halvings: problem.is_guarded.then_some(run.halvings),
            reason: if let End::Undefined(reason) = run.end { Some(reason) } else { None },
            overflow: Some(run.overflow).filter(|overflow| *overflow != Overflow::default()),
        }
    }
}

pub(super) fn has_risen(run: &Run) -> bool {
    is_rise(run.first_loss, run.loss, run.loss.min(f64::MAX))
}

pub(super) fn has_never_moved(run: &Run) -> bool {
    run.first_gradient_norm == 0.0 && run.point == run.start
}

/// Whether the slope turns within rounding of the last point, so that no double is nearer the minimum.
fn is_within_rounding(loss: &Loss, run: &Run, rounding: f64) -> bool {
    let mut probe = loss.probe::<f64>();
    let downhill: Vec<f64> = probe.gradient(run.point).iter().map(|slope| -slope / run.gradient_norm).collect();
    let beyond: Vec<f64> = run.point.iter().zip(&downhill).map(|(w, way)| w + rounding * way).collect();
    dot(&probe.gradient(&beyond), &downhill) >= 0.0
}

fn is_at_minimum(loss: &Loss, run: &Run, rounding: f64, is_at_rest: bool) -> bool {
    match loss.quadratic().filter(|quadratic| quadratic.has_minimum()) {
        Some(quadratic) => quadratic.distance(run.point) <= (ARRIVED * quadratic.distance(run.start)).max(rounding),
        None => {
            run.gradient_norm <= ARRIVED * run.first_gradient_norm.min(1.0)
                || (is_at_rest && is_within_rounding(loss, run, rounding))
        }
    }
}

/// Whether a network's loss is hardly lower than that of ignoring the features.
pub(super) fn is_at_chance(loss: f64, chance: f64) -> bool {
    loss > 0.98 * chance && chance > 0.0
}

/// Whether the run rests on flat ground, having leapt over lower ground on its way there.
fn is_on_plateau(loss: &Loss, run: &Run) -> bool {
    if let Some(chance) = loss.objective().chance() {
        return is_at_chance(run.loss, chance);
    }
    if loss.is_quadratic() || loss.ceiling().is_some() {
        return false;
    }
    let mut probe = loss.probe::<f64>();
    let mut point = run.point.to_vec();
    let mut back = |share: f64| {
        point.iter_mut().zip(run.point).zip(run.start).for_each(|((w, end), start)| *w = end + share * (start - end));
        probe.value(&point) - run.loss
    };
    let small = 1e-3 * ARRIVED * (run.first_loss - run.loss).min(run.loss.abs().max(1.0));
    let mut shares =
        (1..32).map(|part| f64::from(part) / 32.0).chain((6..40).map(|halvings| 1.0 - 0.5_f64.powi(halvings)));
    back(1e-2) <= small && shares.any(|share| back(share) < -1e3 * small)
}

fn period(run: &Run, stride: f64) -> Option<usize> {
    let is_back = |earlier: &[f64]| {
        (earlier[0] - run.point[0]).abs() <= RETURNED * stride && distance(earlier, run.point) <= RETURNED * stride
    };
    run.points(run.tail).rev().enumerate().skip(2).find(|(_, earlier)| is_back(earlier)).map(|(ago, _)| ago)
}

/// Whether the strides grow, and by more each time. They are compared two apart, since a zig-zag's may alternate.
fn is_accelerating(run: &Run) -> bool {
    let strides: Vec<f64> = run.strides(run.tail).collect();
    match strides[..] {
        [] | [_] => false,
        [first, second] => second > first,
        [.., a, _, b, _, c] if c - b < (b - a) * (1.0 - RETURNED) => false,
        _ => strides.windows(3).all(|three| three[2] > three[0] * (1.0 + RETURNED)),
    }
}

/// Growth without bound, as far as a run can show it.
fn is_running_away(problem: &Problem, run: &Run) -> bool {
    let first = run.first_loss;
    if !run.loss.is_finite() {
        return true;
    }
    let has_plunged = run.loss < -10.0 * first.abs();
    if !(has_risen(run) || has_plunged) || run.middle.is_empty() {
        return false;
    }
    let (home, travelled) = (norm(run.start.iter().copied()), distance(run.point, run.start));
    if has_plunged {
        return travelled > 100.0 * home.max(1.0) && is_accelerating(run);
    }
    let (first_stride, stride) =
        (run.strides(run.head).next().unwrap_or(0.0), run.strides(run.tail).next_back().unwrap_or(0.0));
    // Noise may happen to make the first stride far shorter than its kicks are.
    let first_stride = if let Some(Noise::Gaussian { sigma }) = problem.noise {
        first_stride.max(run.rate * sigma)
    } else {
        first_stride
    };
    // Near an unstable minimum, strides also grow on the way to a bounded cycle; a quadratic has no such thing.
    // Noise makes a few of them grow by chance.
    let is_far = ((problem.goal().is_quadratic() && problem.clip.is_none()) || stride > 0.5 * home)
        && (problem.noise.is_none() || (run.steps > 4 && stride > 10.0 * first_stride));
    let has_exploded = run.loss > 1e6 * first.abs()
        && travelled > 100.0 * home.max(first_stride)
        && travelled > 10.0 * distance(run.middle, run.start);
    has_exploded || (is_far && is_accelerating(run))
}

/// A run's status, and its period if it cycles. `course` is what a closed form says, where there is one.
pub(super) fn status(problem: &Problem, run: &Run, course: Option<Course>) -> (Status, Option<usize>) {
    match run.end {
        End::Overflowed => return (Status::Overflowed, None),
        End::Undefined(_) => return (Status::Undefined, None),
        End::AllSteps | End::StopMet => {}
    }
    let (loss, rounding) = (problem.goal(), problem.rounding() * norm(run.point.iter().copied()));
    let mut strides = run.strides(run.tail).rev();
    let stride = strides.next();
    // Momentum may pause for one step at a turning point.
    let longer_stride =
        stride.map(|last| if last <= rounding { last.max(strides.next().unwrap_or(0.0)) } else { last });
    let is_at_rest = longer_stride.is_some_and(|stride| stride <= rounding);
    let is_at_minimum = has_never_moved(run) || is_at_minimum(loss, run, rounding, is_at_rest);
    let rests_above =
        has_risen(run) && if loss.is_quadratic() { is_at_rest && !is_at_minimum } else { is_at_rest || is_at_minimum };
    let is_warming_up = run.steps == 1 && run.rate == 0.0;
    let is_stop_met = run.end == End::StopMet;
    let has_converged = match problem.stop {
        Some(stop) if stop.measure.shows_arrival() => is_stop_met || has_never_moved(run),
        _ => is_at_minimum,
    };
    let status = match course {
        _ if rests_above || (longer_stride == Some(0.0) && !is_at_minimum && !is_warming_up) => Status::Stalled,
        _ if is_at_minimum && !has_never_moved(run) && is_on_plateau(loss, run) => Status::Stalled,
        _ if has_converged => Status::Converged,
        _ if is_stop_met => Status::Stopped,
        Some(Course::Cycles) => return (Status::Cycling, Some(2)),
        Some(Course::Diverges) => Status::Diverging,
        Some(Course::Settles) => Status::Unfinished,
        None => match stride.filter(|_| !is_at_rest).and_then(|stride| period(run, stride)) {
            Some(period) => return (Status::Cycling, Some(period)),
            None if is_running_away(problem, run) => Status::Diverging,
            None => Status::Unfinished,
        },
    };
    (status, None)
}
