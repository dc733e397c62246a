//! ½ wᵀHw + bᵀw + c.

use super::matrix::{Matrix, Span};
use super::{Evaluator, Quadratic, WantValue, spectrum_cost};
use crate::budget::Cost;
use crate::number::{Number, Row, Scalar, dot, vectorised};

#[derive(Clone, Debug)]
pub struct Dense {
    /// Symmetric.
    pub hessian: Vec<Vec<Number>>,
    pub linear: Vec<Number>,
    pub constant: Number,
}

impl Dense {
    pub(super) fn evaluator<T: Scalar, const N: usize>(&self) -> impl Evaluator<T, N> {
        let rows = self.hessian().into_iter().map(|entries| Span { first: 0, entries }).collect();
        Products { loss: self, rows, results: Row::zeros(self.linear.len() + 1) }
    }

    pub(super) fn hessian<T: Scalar>(&self) -> Vec<Vec<T>> {
        self.hessian.iter().map(|row| row.iter().map(T::from_number).collect()).collect()
    }

    fn is_diagonal(&self) -> bool {
        self.hessian.iter().enumerate().all(|(axis, row)| row[..axis].iter().all(Number::is_zero))
    }

    pub(super) fn spectrum_cost(&self) -> Cost {
        if self.is_diagonal() { Cost::default() } else { spectrum_cost(self.linear.len()) }
    }

    pub(super) fn quadratic(&self) -> Quadratic {
        if !self.is_diagonal() {
            return Self::rotated(&self.hessian(), &self.linear);
        }
        let diagonal = self.hessian.iter().enumerate().map(|(axis, row)| row[axis].clone());
        Quadratic::diagonal_with_pull(diagonal.collect(), &self.linear)
    }

    pub(super) fn rotated(hessian: &[Vec<f64>], linear: &[Number]) -> Quadratic {
        let gradient = |w: &[f64]| hessian.iter().zip(linear).map(|(row, b)| dot(row, w) + b.value()).collect();
        Quadratic::from_hessian(hessian).centred_by(gradient, true)
    }
}

struct Products<'a, T, const N: usize> {
    loss: &'a Dense,
    rows: Vec<Span<T>>,
    results: Vec<Row<T, N>>,
}

impl<T: Scalar, const N: usize> Evaluator<T, N> for Products<'_, T, N> {
    fn evaluate(&mut self, point: &[Row<T, N>], _gradient: bool, value: WantValue, live: usize) {
        let (gradient, total) = self.results.split_at_mut(point.len());
        vectorised::<N, _>(
            #[inline(always)]
            || {
                Matrix { rows: &self.rows, columns: &self.rows }.apply(point, gradient, live);
                total[0].fill(live, |_| T::from_number(&self.loss.constant));
                for ((slope, w), b) in gradient.iter_mut().zip(point).zip(&self.loss.linear) {
                    let b = T::from_number(b);
                    if value != WantValue::No {
                        total[0].update(live, |lane, sum| {
                            sum + (T::typed(0.5) * slope.get(lane) + b.clone()) * w.get(lane)
                        });
                    }
                    slope.update(live, |_, product| product + b.clone());
                }
            },
        );
    }

    fn results(&self) -> &[Row<T, N>] {
        &self.results
    }
}
