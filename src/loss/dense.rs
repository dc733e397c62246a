//! ½ wᵀHw + bᵀw + c.

use super::linear_model::weight_names;
use super::matrix::{Matrix, Span};
use super::objective::{Evaluator, Needs, Objective, WantValue, in_every_layout};
use super::quadratic::Quadratic;
use crate::budget::Work;
use crate::number::{Number, Row, Scalar, dot, vectorised};

#[derive(Clone, Debug)]
pub struct Dense {
    /// Symmetric.
    pub hessian: Vec<Vec<Number>>,
    pub linear: Vec<Number>,
    pub constant: Number,
}

impl Dense {
    fn evaluator<T: Scalar, const N: usize>(&self) -> impl Evaluator<T, N> {
        let rows = self.curvatures(&[]).into_iter().map(|entries| Span { first: 0, entries }).collect();
        Products { loss: self, rows, results: Row::zeros(self.linear.len() + 1) }
    }

    fn curvatures<T: Scalar>(&self, _point: &[T]) -> Vec<Vec<T>> {
        self.hessian.iter().map(|row| row.iter().map(T::from_number).collect()).collect()
    }

    pub(super) fn is_diagonal(&self) -> bool {
        self.hessian.iter().enumerate().all(|(axis, row)| row[..axis].iter().all(Number::is_zero))
    }

    pub(super) fn rotated(hessian: &[Vec<f64>], linear: &[Number]) -> Quadratic {
        let gradient = |w: &[f64]| hessian.iter().zip(linear).map(|(row, b)| dot(row, w) + b.value()).collect();
        Quadratic::from_hessian(hessian).centred_by(gradient, true)
    }
}

impl Objective for Dense {
    in_every_layout!();

    fn names(&self) -> Vec<String> {
        weight_names(self.linear.len())
    }

    fn is_quadratic(&self) -> bool {
        true
    }

    fn work(&self) -> Work {
        Work::Matrix { is_root: false }
    }

    fn quadratic(&self) -> Quadratic {
        if !self.is_diagonal() {
            return Self::rotated(&self.curvatures(&[]), &self.linear);
        }
        let diagonal = self.hessian.iter().enumerate().map(|(axis, row)| row[axis].clone());
        Quadratic::diagonal_with_pull(diagonal.collect(), &self.linear)
    }
}

struct Products<'a, T, const N: usize> {
    loss: &'a Dense,
    rows: Vec<Span<T>>,
    results: Vec<Row<T, N>>,
}

impl<T: Scalar, const N: usize> Evaluator<T, N> for Products<'_, T, N> {
    fn evaluate(&mut self, point: &[Row<T, N>], Needs { value, .. }: Needs, live: usize) -> &[Row<T, N>] {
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
        &self.results
    }

    fn results(&self) -> &[Row<T, N>] {
        &self.results
    }
}
