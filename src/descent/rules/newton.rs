//! Newton's step, w −= η H⁻¹g, and the same with only the diagonal of H.

use super::rule::Rule;
use super::update::Update;
use crate::descent::optimizer::{Family, Optimizer};
use crate::descent::recurrence::Recurrence;
use crate::loss::Loss;
use crate::number::{Factored, Scalar, lane_of};

enum Divisor<T> {
    Full(Factored<T>),
    Diagonal(Vec<T>),
    Singular,
    Overflowed,
}

impl<T: Scalar> Divisor<T> {
    fn full(loss: &Loss, hessian: Vec<Vec<T>>) -> Self {
        let is_flat = loss.quadratic().is_some_and(|quadratic| quadratic.rank() < hessian.len());
        (!is_flat).then(|| Factored::new(hessian)).flatten().map_or(Self::Singular, Self::Full)
    }

    fn diagonal(_loss: &Loss, hessian: Vec<Vec<T>>) -> Self {
        let diagonal: Vec<T> = hessian.iter().enumerate().map(|(axis, row)| row[axis].clone()).collect();
        if diagonal.iter().any(T::is_zero) { Self::Singular } else { Self::Diagonal(diagonal) }
    }

    fn divide(&self, gradient: Vec<T>) -> Vec<T> {
        match self {
            Self::Full(factored) => factored.solve(&gradient),
            Self::Diagonal(diagonal) => gradient.into_iter().zip(diagonal).map(|(g, h)| g / h.clone()).collect(),
            Self::Singular => vec![T::typed(f64::NAN); gradient.len()],
            Self::Overflowed => vec![T::typed(f64::INFINITY); gradient.len()],
        }
    }
}

fn rescaled<T: Scalar, const N: usize>(update: Update<T, N>, divisor_of: fn(&Loss, Vec<Vec<T>>) -> Divisor<T>) -> bool {
    let Update { problem, state, gradient } = update;
    let loss = &*problem.loss;
    // A quadratic's divisor is the same everywhere, and is kept.
    let mut kept = state.cache.take().and_then(|cache| cache.downcast::<Divisor<T>>().ok());
    let (live, parts) = (state.live, state.parts());
    let mut is_finite = true;
    for lane in 0..live {
        let divisor_here = || {
            let hessian = loss.hessian(&lane_of(parts.point, lane).collect::<Vec<T>>());
            let has_overflowed = hessian.iter().flatten().any(|entry| entry.value().is_infinite());
            if has_overflowed { Divisor::Overflowed } else { divisor_of(loss, hessian) }
        };
        let slopes: Vec<T> = lane_of(gradient, lane).collect();
        let direction = match () {
            // Where there is no slope there is nothing to divide.
            () if slopes.iter().all(T::is_zero) => slopes,
            () if loss.is_quadratic() => kept.get_or_insert_with(|| Box::new(divisor_here())).divide(slopes),
            () => divisor_here().divide(slopes),
        };
        let rates =
            parts.spans.iter().zip(parts.rates).flat_map(|(span, rate)| span.clone().map(move |_| rate.get(lane)));
        for (((next, w), direction), rate) in parts.next.iter_mut().zip(parts.point).zip(direction).zip(rates) {
            next[lane] = w.get(lane) - rate * direction;
            is_finite &= next[lane].value().is_finite();
        }
    }
    state.cache = kept.map(|divisor| divisor as _);
    is_finite
}

pub struct Newton;

impl Rule for Newton {
    const NAME: &str = "newton";
    const TITLE: &str = "Newton's method";
    const FAMILY: Family = Family::Rescaled;
    const FAILURE: Option<&str> = Some("division by zero: the Hessian is singular");

    fn update<T: Scalar, const N: usize>(update: Update<T, N>) -> bool {
        rescaled(update, Divisor::full)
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
        rescaled(update, Divisor::diagonal)
    }

    fn recurrence(_optimizer: &Optimizer) -> Option<Recurrence> {
        Some(Recurrence::Plain)
    }
}
