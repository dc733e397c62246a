//! What is known of the ground before any rate is tried: where a careful descent ends, and the bound there.

use std::borrow::Cow;

use crate::analysis::closed_form::ClosedForm;
use crate::analysis::minimum::{self, Downhill};
use crate::budget::Budget;
use crate::descent::{Family, Problem};
use crate::error::Result;
use crate::loss::{Loss, Quadratic, Sharpness};
use crate::number::{Number, Scalar, distance, norm};

/// How the loss rises from a minimum.
#[derive(Clone, Debug)]
pub enum Shape<'a> {
    Curved(Cow<'a, Quadratic>),
    /// With no curvature, as x⁴ does.
    Flat,
    /// With a jump in the slope, as |x| does.
    Kink,
    /// With a slope that is continuous but curves without bound, as |x|^1.5 does.
    Cusp,
}

#[derive(Clone, Debug)]
pub struct Minimum<'a> {
    pub point: Vec<f64>,
    pub loss: f64,
    pub shape: Shape<'a>,
    /// The rule's critical rate there.
    pub limit: Option<f64>,
}

#[derive(Clone, Debug)]
pub enum Floor<'a> {
    Minimum(Minimum<'a>),
    Unbounded,
    /// The loss levels off, or its domain ends, with no lowest point.
    NoMinimum,
    /// The search would cost too much, or came to no end.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Basin<'a> {
    pub floor: Floor<'a>,
    /// Whether the way down leads through a point with no slope, where only luck or noise gets a run further.
    pub lies_past_saddle: bool,
}

fn shape_at(loss: &Loss, minimum: &[f64], start: &[f64]) -> Shape<'static> {
    let size = Some(norm(minimum.iter().chain(start).copied())).filter(|size| *size > 0.0).unwrap_or(1.0);
    let mut probe = loss.probe::<f64>();
    let mut secant = |reach: f64, scales: &[f64]| {
        let way = |place: usize| scales[place] * (1.5 + libm::sin(place as f64));
        let shifted = |by: f64| minimum.iter().enumerate().map(|(place, w)| w + by * way(place)).collect::<Vec<_>>();
        distance(&probe.gradient(&shifted(reach)), &probe.gradient(&shifted(-reach))) / (reach * size)
    };
    // Parameters may differ in their units, and a step that is small for one can be huge for another.
    let own: Vec<f64> = minimum.iter().zip(start).map(|(w, first)| w.abs().max(first.abs())).collect();
    let alike = vec![size; minimum.len()];
    let scales = if loss.fit().is_some() && own.iter().all(|scale| *scale > 0.0) { &own } else { &alike };
    let (near, far) = (secant(1e-8, scales), secant(1e-4, scales));
    let hessian = loss.hessian(minimum);
    let bend = norm(hessian.iter().flatten().copied());
    if near > 1000.0 * far {
        Shape::Kink
    } else if !bend.is_finite() || near > 2.0 * far {
        Shape::Cusp
    } else if bend <= 1e-3 * far || bend == 0.0 {
        Shape::Flat
    } else {
        Shape::Curved(Cow::Owned(Quadratic::at_minimum(&hessian)))
    }
}

/// The rule's critical rate at the largest curvature at `point`, if it has one that depends on the curvature.
pub fn limit_at(problem: &Problem, point: &[f64]) -> Option<f64> {
    let is_rescaled = problem.optimizer.method.family() == Family::Rescaled;
    let recurrence = problem.optimizer.recurrence().filter(|_| !is_rescaled)?;
    Some(recurrence.critical_rate(&Number::inexact(sharpness_at(problem, point)?)).value())
}

/// The largest curvature at `point` as the rule sees it, if that is above zero.
pub fn sharpness_at(problem: &Problem, point: &[f64]) -> Option<f64> {
    let scales = problem.rate_scales().map(|scales| scales.iter().map(Number::value).collect());
    Some(Sharpness::new(problem.goal()).with_rate_scales(scales).at(point)).filter(|curvature| *curvature > 0.0)
}

impl<'a> Minimum<'a> {
    fn new(problem: &'a Problem, point: Vec<f64>) -> Self {
        let loss = problem.goal();
        let shape = match loss.quadratic() {
            Some(quadratic) => Shape::Curved(Cow::Borrowed(quadratic)),
            None => shape_at(loss, &point, &problem.rounded_start()),
        };
        let mut minimum = Self { loss: loss.probe().value(&point), point, shape, limit: None };
        minimum.limit = minimum.closed_form(problem).and_then(|form| form.critical_rate()).map(|rate| rate.value());
        minimum
    }

    /// What the rule does close to it.
    pub fn closed_form(&self, problem: &Problem) -> Option<ClosedForm<'_>> {
        let Shape::Curved(quadratic) = &self.shape else { return None };
        ClosedForm::on(Cow::Borrowed(quadratic), problem, || problem.goal().hessian(&self.point), None)
    }

    /// Whether it curves up in every direction, so that no flatter minimum lies beside it.
    pub fn is_isolated(&self) -> bool {
        let Shape::Curved(quadratic) = &self.shape else { return false };
        quadratic.rank() == self.point.len()
    }
}

impl<'a> Basin<'a> {
    pub const UNKNOWN: Self = Self { floor: Floor::Unknown, lies_past_saddle: false };

    /// The basin that `point` lies in.
    pub fn around(problem: &'a Problem, point: &[f64], budget: &Budget) -> Result<Self> {
        // With a parameter frozen, the minimum of the whole loss is not the one to reach.
        if problem.rate_scale.iter().any(|(_, scale)| scale.is_zero()) {
            return Ok(Self::UNKNOWN);
        }
        if let Some(quadratic) = problem.goal().quadratic() {
            let centre = || quadratic.centre_near(&problem.start).iter().map(Number::value).collect();
            let floor = if quadratic.has_minimum() {
                Floor::Minimum(Minimum::new(problem, centre()))
            } else {
                Floor::Unbounded
            };
            return Ok(Self { floor, lies_past_saddle: false });
        }
        let descent = minimum::descend(problem.goal(), point, budget)?;
        let floor = match descent.end {
            Downhill::Minimum(point) => Floor::Minimum(Minimum::new(problem, point)),
            Downhill::Unbounded => Floor::Unbounded,
            Downhill::NoMinimum => Floor::NoMinimum,
            Downhill::Unknown => Floor::Unknown,
        };
        Ok(Self { floor, lies_past_saddle: descent.has_escaped })
    }

    pub fn minimum(&self) -> Option<&Minimum<'a>> {
        if let Floor::Minimum(minimum) = &self.floor { Some(minimum) } else { None }
    }

    pub fn has_no_minimum(&self) -> bool {
        matches!(self.floor, Floor::Unbounded | Floor::NoMinimum)
    }
}
