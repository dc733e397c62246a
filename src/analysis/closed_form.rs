//! What a rule does on a quadratic, where each direction follows a recurrence of its own.

use std::borrow::Cow;
use std::cmp::Ordering::{Equal, Greater, Less};
use std::sync::OnceLock;

use super::behavior::{Behavior, Case};
use crate::descent::{Family, Method, Problem, Recurrence};
use crate::loss::Quadratic;
use crate::number::{Number, Scalar};

/// A run has converged when this share of its first distance or gradient is left.
pub const ARRIVED: f64 = 1e-6;
/// Curvatures this far apart make case H.
const STRETCHED: f64 = 10.0;

impl Recurrence {
    pub(super) fn behavior(&self, p: &Number) -> Behavior {
        match p.side_of(&self.fence_with(None)) {
            Greater => return Behavior::Divergent,
            Equal => return Behavior::Edge,
            Less => {}
        }
        if matches!(self, Self::Plain) {
            return match (p.side_of(&Number::typed(0.25)), p.side_of(&Number::one())) {
                (Less, _) => Behavior::Tiny,
                (_, Less) => Behavior::SweetSpot,
                (_, Equal) => Behavior::OneStep,
                (_, Greater) => Behavior::Overshoot,
            };
        }
        let (sum, product) = self.roots(p.clone());
        if sum < Number::zero() || sum.squared().side_of(&(Number::typed(4.0) * product)).is_lt() {
            Behavior::Overshoot
        } else if self.modulus(p.clone()).side_of(&Number::typed(0.75)).is_gt() {
            Behavior::Tiny
        } else {
            Behavior::SweetSpot
        }
    }
}

/// Where a run is headed, however few steps it makes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Course {
    Settles,
    Cycles,
    Diverges,
}

/// A quadratic as a rule sees it, from a start.
#[derive(Clone, Debug)]
pub struct ClosedForm<'a> {
    /// The loss's own, or the rescaled one that Newton's method or a preconditioner works on.
    pub seen: Cow<'a, Quadratic>,
    pub recurrence: Recurrence,
    /// The flattest and the steepest of the excited directions.
    excited: Option<(usize, usize)>,
    has_minimum: bool,
    has_exact_inputs: bool,
    critical_rate: OnceLock<Option<Number>>,
}

/// What a step at one rate does to the distance to the minimum. Fractions are dear, so they are worked out once.
#[derive(Default)]
pub struct Factors {
    pub multiplier: Option<Number>,
    pub contraction: Option<Number>,
}

fn excited_range(quadratic: &Quadratic, start: Option<&[Number]>) -> Option<(usize, usize)> {
    let excited = match start {
        Some(start) => quadratic.excited(start),
        None => quadratic.curvatures().iter().map(|curvature| !curvature.is_zero()).collect(),
    };
    Some((excited.iter().position(|is| *is)?, excited.iter().rposition(|is| *is)?))
}

impl<'a> ClosedForm<'a> {
    /// `None` where only a run can tell. With no start, every direction is excited.
    pub fn of(problem: &'a Problem, start: Option<&[Number]>) -> Option<Self> {
        let own = problem.goal().quadratic().filter(|_| problem.is_plain())?;
        let hessian = || problem.goal().hessian(&problem.rounded_start());
        Self::on(Cow::Borrowed(own), problem, hessian, start)
    }

    pub(super) fn on(
        own: Cow<'a, Quadratic>,
        problem: &Problem,
        hessian: impl FnOnce() -> Vec<Vec<f64>>,
        start: Option<&[Number]>,
    ) -> Option<Self> {
        let optimizer = &problem.optimizer;
        let (recurrence, has_minimum) = (optimizer.recurrence()?, own.has_minimum());
        let seen = match (optimizer.method, problem.rate_scales()) {
            _ if own.rank() == 0 && has_minimum => own,
            (method, Some(scales)) if method.family() == Family::Rescaled || scales.iter().any(Number::is_zero) => {
                return None;
            }
            (_, Some(scales)) => Cow::Owned(own.with_rate_scales(&scales, hessian)),
            (Method::Newton, _) => Cow::Owned(own.rounded_out()?),
            (Method::Preconditioned, _) => Cow::Owned(own.preconditioned(hessian)?),
            _ => own,
        };
        let has_exact_inputs =
            seen.is_exact() && start.into_iter().flatten().chain(recurrence.beta()).all(Number::is_exact);
        let excited = excited_range(&seen, start);
        Some(Self { excited, seen, recurrence, has_minimum, has_exact_inputs, critical_rate: OnceLock::new() })
    }

    pub fn is_exact(&self) -> bool {
        self.has_exact_inputs
    }

    /// The flattest and the steepest curvature among the excited directions.
    pub fn excited_curvatures(&self) -> Option<(&Number, &Number)> {
        self.excited.map(|(flattest, steepest)| (&self.seen.curvatures()[flattest], &self.seen.curvatures()[steepest]))
    }

    /// `None` where no rate converges, or every rate does.
    pub fn critical_rate(&self) -> Option<Number> {
        let range = self.seen.positive_range().filter(|_| self.has_minimum);
        self.critical_rate.get_or_init(|| range.map(|(_, steepest)| self.recurrence.critical_rate(steepest))).clone()
    }

    fn falls_for_ever(&self, excited: Option<(usize, usize)>) -> bool {
        self.seen.is_sloped() || excited.is_some_and(|(flattest, _)| self.seen.curvatures()[flattest] < Number::zero())
    }

    /// Quick enough for each cell of a map, which may have a β or a start of its own.
    pub(super) fn course(&self, rate: &Number, beta: Option<&Number>, start: Option<&[Number]>) -> Course {
        let excited = if start.is_some() { excited_range(&self.seen, start) } else { self.excited };
        if self.falls_for_ever(excited) {
            return Course::Diverges;
        }
        let Some((_, steepest)) = excited else { return Course::Settles };
        let curvature = &self.seen.curvatures()[steepest];
        let side = match rate.value() * curvature.value() / self.recurrence.fence_with::<f64>(beta) {
            ..0.999 => Less,
            1.001.. => Greater,
            _ => (rate.clone() * curvature.clone()).side_of(&self.recurrence.fence_with(beta)),
        };
        match side {
            Less => Course::Settles,
            Equal => Course::Cycles,
            Greater => Course::Diverges,
        }
    }

    /// rate · curvature, put exactly on a fence if it counts as on it.
    fn p(&self, rate: &Number, curvature: &Number) -> Number {
        let p = rate.clone() * curvature.clone();
        if p.is_exact() {
            return p;
        }
        [Number::one(), self.recurrence.fence_with(None)]
            .into_iter()
            .find(|fence| p.side_of(fence).is_eq())
            .unwrap_or(p)
    }

    /// The same, but in doubles where they cannot put it on the wrong side of a fence.
    fn rough_p(&self, rate: &Number, curvature: &Number) -> Number {
        let p = rate.value() * curvature.value();
        let is_clear = matches!(self.recurrence, Recurrence::Plain)
            && [0.25, 1.0, 2.0].iter().all(|fence| (p - fence).abs() > 1e-9);
        if is_clear && rate.value().is_normal() && curvature.value().is_normal() {
            Number::inexact(p)
        } else {
            self.p(rate, curvature)
        }
    }

    /// The behaviour, its case, and whether every start converges.
    pub fn label(&self, rate: &Number) -> (Behavior, Option<Case>, bool) {
        let is_inside =
            |steepest: &Number| self.rough_p(rate, steepest).side_of(&self.recurrence.fence_with(None)).is_lt();
        let is_stable = self.has_minimum && self.seen.positive_range().is_none_or(|(_, steepest)| is_inside(steepest));
        if self.falls_for_ever(self.excited) {
            return (Behavior::Unbounded, None, is_stable);
        }
        let Some((flattest, steepest)) = self.excited_curvatures() else {
            return (Behavior::Stationary, Some(Case::G), is_stable);
        };
        let behavior = match self.recurrence.behavior(&self.rough_p(rate, steepest)) {
            Behavior::OneStep if flattest.side_of(steepest).is_lt() => Behavior::SweetSpot,
            behavior => behavior,
        };
        let is_stretched = matches!(self.recurrence, Recurrence::Plain)
            && matches!(behavior, Behavior::SweetSpot | Behavior::Overshoot | Behavior::Edge)
            && flattest != steepest
            && steepest.side_of(&(Number::typed(STRETCHED) * flattest.clone())).is_ge();
        (behavior, if is_stretched { Some(Case::H) } else { behavior.case() }, is_stable)
    }

    /// The multiplier of the steepest excited direction, or of the steepest of all if none is excited.
    pub fn multiplier(&self, rate: &Number) -> Option<Number> {
        let steepest = self.excited_curvatures().map(|(_, steepest)| steepest).or(self.seen.curvatures().last())?;
        let steepest = if self.excited.is_none() && self.seen.is_sloped() { &Number::zero() } else { steepest };
        matches!(self.recurrence, Recurrence::Plain).then(|| Number::one() - self.p(rate, steepest))
    }

    /// Every direction's multiplier, flattest first, given the steepest's.
    pub fn multipliers(&self, rate: &Number, steepest: f64) -> Vec<f64> {
        match self.seen.curvatures() {
            [_] => vec![steepest],
            all => all.iter().map(|curvature| (Number::one() - self.p(rate, curvature)).value()).collect(),
        }
    }

    /// Whether a run with this behaviour reaches a minimum.
    pub fn converges(&self, behavior: Behavior) -> bool {
        self.has_minimum && !behavior.is_failure()
    }

    /// The share of the distance that a step leaves, in the slowest excited direction.
    pub fn contraction(&self, rate: &Number) -> Option<Number> {
        // A root's size has no peak between two curvatures, so the largest is at one end.
        let ends = self
            .excited_curvatures()
            .map(|(flattest, steepest)| [Some(steepest), (flattest != steepest).then_some(flattest)]);
        let moduli =
            ends.into_iter().flatten().flatten().map(|curvature| self.recurrence.modulus(self.p(rate, curvature)));
        moduli.chain(self.seen.is_sloped().then(Number::one)).reduce(|a, b| if b > a { b } else { a })
    }

    pub fn factors(&self, rate: &Number) -> Factors {
        let multiplier = self.multiplier(rate);
        let has_one_direction = self.excited.is_some_and(|(flattest, steepest)| flattest == steepest);
        let alone = multiplier.clone().filter(|_| has_one_direction && !self.seen.is_sloped());
        Factors { multiplier, contraction: alone.map(Scalar::abs).or_else(|| self.contraction(rate)) }
    }

    /// About how many steps a stable rate takes to converge; at least 1.
    pub fn steps_needed(&self, rate: &Number) -> f64 {
        let shrink = |curvature: &Number| {
            let p = rate.value() * curvature.value();
            // Where the root all but rounds to 1, its distance from 1 is in proportion to p.
            let measured = p.max(1e-9);
            -libm::log(self.recurrence.modulus(Number::inexact(measured)).value().min(1.0 - 1e-16)) * p / measured
        };
        let slowest = self.excited_curvatures().map_or(f64::INFINITY, |(low, high)| shrink(low).min(shrink(high)));
        (-libm::log(ARRIVED) / slowest).max(1.0)
    }

    pub fn condition_number(&self) -> Option<f64> {
        let (flattest, steepest) = self.seen.positive_range().filter(|_| self.has_minimum)?;
        Some(if flattest == steepest { 1.0 } else { (steepest.clone() / flattest.clone()).value() })
    }

    /// For plain descent, 2/(L + μ); but never so close to the critical rate that its double could count as on it.
    pub fn fastest_rate(&self) -> Option<Number> {
        let is_plain = matches!(self.recurrence, Recurrence::Plain) && self.has_minimum;
        let (flattest, steepest) = self.seen.positive_range().filter(|_| is_plain)?;
        if flattest == steepest {
            return Some(Number::one() / steepest.clone());
        }
        let least = steepest.clone() * Number::typed(1e-9);
        Some(Number::typed(2.0) / (steepest.clone() + if least > *flattest { least } else { flattest.clone() }))
    }
}
