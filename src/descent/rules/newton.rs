//! Newton's step, w −= η H⁻¹g, and the same with only the diagonal of H.

use super::rule::Rule;
use super::update::Update;
use crate::descent::optimizer::{Family, Optimizer};
use crate::descent::recurrence::Recurrence;
use crate::loss::{Hessians, Loss};
use crate::number::{Factored, Row, Scalar, lane_of};

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Whole,
    Diagonal,
}

/// What the gradient is divided by. It is kept from step to step, for its memory.
struct Divisor<T> {
    hessians: Hessians<T>,
    factored: Factored<T>,
    /// What every entry of the quotient is, if the Hessian is singular or has overflowed.
    broken: Option<f64>,
    /// A quadratic's is the same everywhere.
    is_final: bool,
    quotient: Vec<T>,
}

impl<T: Scalar> Divisor<T> {
    fn new() -> Self {
        Self {
            hessians: Hessians::new(),
            factored: Factored::EMPTY,
            broken: None,
            is_final: false,
            quotient: Vec::new(),
        }
    }

    fn move_to(&mut self, loss: &Loss, part: Part, point: impl Iterator<Item = T>) {
        let (hessian, size) = (self.hessians.at(loss, point), loss.size());
        self.is_final = loss.is_quadratic();
        if hessian.iter().any(|entry| entry.value().is_infinite()) {
            self.broken = Some(f64::INFINITY);
            return;
        }
        let is_singular = match part {
            Part::Diagonal => (0..size).any(|axis| hessian[axis * (size + 1)].is_zero()),
            Part::Whole => {
                let is_flat = loss.quadratic().is_some_and(|quadratic| quadratic.rank() < size);
                is_flat || !self.factored.take(size, hessian.iter().cloned())
            }
        };
        self.broken = is_singular.then_some(f64::NAN);
    }

    /// Sets the quotient to that of a lane's gradient.
    fn divide<const N: usize>(&mut self, part: Part, gradient: &[Row<T, N>], lane: usize) {
        let (slopes, size) = (lane_of(gradient, lane), gradient.len());
        match (self.broken, part) {
            (Some(entry), _) => self.quotient.resize(size, T::typed(entry)),
            (None, Part::Whole) => self.factored.solve_into(|row| gradient[row].get(lane), &mut self.quotient),
            (None, Part::Diagonal) => {
                let diagonal = self.hessians.latest().iter().step_by(size + 1);
                self.quotient.extend(slopes.zip(diagonal).map(|(g, h)| g / h.clone()));
            }
        }
    }
}

fn rescaled<T: Scalar, const N: usize>(update: Update<T, N>, part: Part) -> bool {
    let Update { problem, state, gradient } = update;
    let kept = state.cache.take().and_then(|cache| cache.downcast::<Divisor<T>>().ok());
    let mut divisor = kept.unwrap_or_else(|| Box::new(Divisor::new()));
    let (live, parts) = (state.live, state.parts());
    let mut is_finite = true;
    for lane in 0..live {
        divisor.quotient.clear();
        // Where there is no slope there is nothing to divide.
        if lane_of(gradient, lane).all(|slope| slope.is_zero()) {
            divisor.quotient.extend(lane_of(gradient, lane));
        } else {
            if !divisor.is_final {
                divisor.move_to(&problem.loss, part, lane_of(parts.point, lane));
            }
            divisor.divide(part, gradient, lane);
        }
        for (span, rate) in parts.spans.iter().zip(parts.rates) {
            for place in span.clone() {
                let next = parts.point[place].get(lane) - rate.get(lane) * divisor.quotient[place].clone();
                is_finite &= next.value().is_finite();
                parts.next[place][lane] = next;
            }
        }
    }
    state.cache = Some(divisor);
    is_finite
}

pub struct Newton;

impl Rule for Newton {
    const NAME: &str = "newton";
    const TITLE: &str = "Newton's method";
    const FAMILY: Family = Family::Rescaled;
    const FAILURE: Option<&str> = Some("division by zero: the Hessian is singular");

    fn update<T: Scalar, const N: usize>(update: Update<T, N>) -> bool {
        rescaled(update, Part::Whole)
    }

    fn recurrence(_optimizer: &Optimizer) -> Option<Recurrence> {
        Some(Recurrence::Plain)
    }
}

pub struct Preconditioned;

impl Rule for Preconditioned {
    const NAME: &str = "preconditioned";
    const TITLE: &str = "Preconditioned descent";
    const FAMILY: Family = Family::Rescaled;
    const FAILURE: Option<&str> = Some("division by zero: the Hessian has a zero on its diagonal");

    fn update<T: Scalar, const N: usize>(update: Update<T, N>) -> bool {
        rescaled(update, Part::Diagonal)
    }

    fn recurrence(_optimizer: &Optimizer) -> Option<Recurrence> {
        Some(Recurrence::Plain)
    }
}
