//! Newton's step, w −= η H⁻¹g, and the same with only the diagonal of H.

use super::{Given, Rule};
use crate::descent::{Method, Optimizer};
use crate::loss::Loss;
use crate::number::{Factored, Row, Scalar, lane_of};

enum Divisor<T> {
    Full(Factored<T>),
    Diagonal(Vec<T>),
    Singular,
    Overflowed,
}

pub struct Newton<'a, T> {
    loss: &'a Loss,
    is_diagonal: bool,
    /// A quadratic's is the same everywhere, and is kept.
    divisor: Option<Divisor<T>>,
}

impl<'a, T: Scalar> Newton<'a, T> {
    pub fn new(optimizer: &Optimizer, loss: &'a Loss) -> Self {
        Self { loss, is_diagonal: optimizer.method == Method::Preconditioned, divisor: None }
    }

    fn divisor_at(&self, point: &[T]) -> Divisor<T> {
        let hessian = self.loss.hessian(point);
        if hessian.iter().flatten().any(|entry| entry.value().is_infinite()) {
            Divisor::Overflowed
        } else if self.is_diagonal {
            let diagonal: Vec<T> = hessian.iter().enumerate().map(|(axis, row)| row[axis].clone()).collect();
            if diagonal.iter().any(T::is_zero) { Divisor::Singular } else { Divisor::Diagonal(diagonal) }
        } else if self.loss.quadratic().is_some_and(|quadratic| quadratic.rank() < point.len()) {
            Divisor::Singular
        } else {
            Factored::new(hessian).map_or(Divisor::Singular, Divisor::Full)
        }
    }
}

impl<T: Scalar, const N: usize> Rule<T, N> for Newton<'_, T> {
    fn update(&mut self, given: Given<T, N>, _state: &mut [Row<T, N>], next: &mut [Row<T, N>]) -> bool {
        let mut is_finite = true;
        for lane in 0..given.live {
            // Where there is no slope there is nothing to divide.
            if lane_of(&given.gradient[..next.len()], lane).all(|slope| slope.is_zero()) {
                next.iter_mut().zip(given.point).for_each(|(next, w)| next[lane] = w.get(lane));
                continue;
            }
            let divisor =
                self.divisor.take().unwrap_or_else(|| self.divisor_at(&lane_of(given.point, lane).collect::<Vec<T>>()));
            let gradient: Vec<T> = lane_of(&given.gradient[..next.len()], lane).collect();
            let direction = match &divisor {
                Divisor::Full(factored) => factored.solve(&gradient),
                Divisor::Diagonal(diagonal) => gradient.into_iter().zip(diagonal).map(|(g, h)| g / h.clone()).collect(),
                Divisor::Singular => vec![T::typed(f64::NAN); next.len()],
                Divisor::Overflowed => vec![T::typed(f64::INFINITY); next.len()],
            };
            for ((next, w), direction) in next.iter_mut().zip(given.point).zip(direction) {
                next[lane] = w.get(lane) - given.rate.get(lane) * direction;
                is_finite &= next[lane].value().is_finite();
            }
            self.divisor = self.loss.is_quadratic().then_some(divisor);
        }
        is_finite
    }

    fn failure(&self) -> Option<&'static str> {
        Some(if self.is_diagonal {
            "division by zero: the Hessian has a zero on its diagonal"
        } else {
            "division by zero: the Hessian is singular"
        })
    }
}
