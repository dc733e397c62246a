//! Squared error, with the table reduced once to a triangle, so that a step's cost does not depend on the rows.

use std::sync::OnceLock;

use super::linear_model::{LinearModel, Link};
use super::matrix::{Matrix, Span};
use super::objective::{Evaluator, Needs, Objective, WantValue, in_every_layout, mirrored};
use super::probe::Probe;
use super::quadratic::Quadratic;
use super::triangle::{Triangle, block_rows};
use crate::budget::Work;
use crate::budget::loss::Reduction;
use crate::number::{Number, Row, Scalar, add_scaled, dot, vectorised};

const MOST_EXACT_ROWS: usize = 100;
pub const MOST_EXACT_PARAMETERS: usize = 8;

/// All that the cost of reducing a table depends on.
pub fn reduction(model: &LinearModel) -> Reduction {
    let (rows, size) = (model.rows(), model.size());
    Reduction {
        rows,
        size,
        rank: if model.settings.ridge.is_zero() { size.min(rows) } else { size },
        block: block_rows(model),
        is_exact: (rows <= MOST_EXACT_ROWS, size <= MOST_EXACT_PARAMETERS),
    }
}

#[derive(Debug)]
pub struct LeastSquares {
    pub model: LinearModel,
    steepness: f64,
    rounded: OnceLock<Triangle<f64>>,
    exact: OnceLock<Triangle<Number>>,
}

impl LeastSquares {
    pub fn new(model: LinearModel) -> Self {
        Self { model, steepness: 2.0, rounded: OnceLock::new(), exact: OnceLock::new() }
    }

    /// The cross-entropy of a row never curves by more than ¼.
    pub fn ceiling_of(model: LinearModel) -> Self {
        debug_assert_eq!(model.settings.link, Link::Logistic);
        Self { steepness: 0.25, ..Self::new(model) }
    }

    /// The triangle of the loss itself, whose weights are then the curvatures along its rows: ½ Σ cⱼ(uⱼ·w − zⱼ)² + rest.
    fn reduce<T: Scalar>(&self) -> Triangle<T> {
        let (steepness, divisor) =
            (T::typed(self.steepness), T::typed(self.model.settings.reduction.divisor(self.model.rows())));
        let ridge = T::typed(2.0) * T::from_number(&self.model.settings.ridge) * divisor.clone() / steepness.clone();
        let mut triangle = Triangle::new(&self.model, ridge);
        triangle.weights.iter_mut().for_each(|weight| *weight = steepness.clone() * weight.clone() / divisor.clone());
        Triangle { rest: triangle.rest.clone() / divisor, ..triangle }
    }

    fn rounded(&self) -> &Triangle<f64> {
        self.rounded.get_or_init(|| self.reduce())
    }

    fn exact(&self) -> &Triangle<Number> {
        self.exact.get_or_init(|| self.reduce())
    }

    fn triangle<T: Scalar>(&self) -> Triangle<T> {
        if T::KEEPS_FRACTIONS && self.model.rows() <= MOST_EXACT_ROWS && self.model.size() <= MOST_EXACT_PARAMETERS {
            self.exact().convert(T::from_number)
        } else {
            self.rounded().convert(|entry| T::inexact(*entry))
        }
    }

    fn evaluator<T: Scalar, const N: usize>(&self) -> impl Evaluator<T, N> {
        let (triangle, size) = (self.triangle::<T>(), self.model.size());
        let column = |column: usize| {
            let reaching = triangle.rows.iter().take_while(|row| row.first <= column);
            Span { first: 0, entries: reaching.map(|row| row.entries[column - row.first].clone()).collect() }
        };
        let columns = (0..size).map(column).collect();
        let divisor = T::typed(self.model.settings.reduction.divisor(self.model.rows()));
        Reduced {
            model: &self.model,
            divisor,
            errors: Row::zeros(triangle.rows.len()),
            results: Row::zeros(size + 1),
            columns,
            triangle,
        }
    }

    fn curvatures<T: Scalar>(&self, _point: &[T]) -> Vec<Vec<T>> {
        let (triangle, size) = (self.triangle::<T>(), self.model.size());
        let mut hessian = vec![vec![T::zero(); size]; size];
        for (row, curvature) in triangle.rows.iter().zip(&triangle.weights) {
            for (offset, entry) in row.entries.iter().enumerate() {
                let axis = row.first + offset;
                add_scaled(&mut hessian[axis][axis..], curvature.clone() * entry.clone(), &row.entries[offset..]);
            }
        }
        mirrored(hessian)
    }

    /// The exact form, for a small table whose columns are orthogonal.
    fn diagonal(&self) -> Option<Quadratic> {
        let (rounded, size) = (self.rounded(), self.model.size());
        let mut own = vec![0.0; size];
        rounded.rows.iter().zip(&rounded.weights).for_each(|(row, curvature)| own[row.first] = *curvature);
        let is_nearly_alone = |(row, curvature): (&Span<f64>, &f64)| {
            row.entries
                .iter()
                .zip(&own[row.first..])
                .skip(1)
                .all(|(entry, other)| curvature * entry * entry <= 1e-20 * other)
        };
        if self.model.rows() > MOST_EXACT_ROWS || !rounded.rows.iter().zip(&rounded.weights).all(is_nearly_alone) {
            return None;
        }
        let exact = self.exact();
        let (mut curvatures, mut centre) = (vec![Number::zero(); size], vec![Number::zero(); size]);
        for ((row, curvature), target) in exact.rows.iter().zip(&exact.weights).zip(&exact.targets) {
            if !(curvature.is_exact() && row.entries[1..].iter().all(Number::is_zero)) {
                return None;
            }
            (curvatures[row.first], centre[row.first]) = (curvature.clone(), target.clone());
        }
        Some(Quadratic::diagonal(curvatures, centre, false))
    }
}

impl Objective for LeastSquares {
    in_every_layout!();

    fn names(&self) -> Vec<String> {
        self.model.names()
    }

    fn is_quadratic(&self) -> bool {
        true
    }

    fn work(&self) -> Work {
        Work::Matrix { is_root: true }
    }

    fn rows(&self) -> Option<usize> {
        Some(self.model.rows())
    }

    fn quadratic(&self) -> Quadratic {
        if let Some(diagonal) = self.diagonal() {
            return diagonal;
        }
        let (triangle, size) = (self.rounded(), self.model.size());
        let root = triangle.rows.iter().zip(&triangle.weights).map(|(row, curvature)| {
            std::iter::repeat_n(0.0, row.first)
                .chain(row.entries.iter().map(|entry| entry * curvature.sqrt()))
                .collect()
        });
        let quadratic = Quadratic::from_root(root.collect(), size);
        if quadratic.rank() < size {
            let mut probe = Probe::new(Box::new(self.evaluator()), size);
            return quadratic.centred_by(|w| probe.gradient(w), false);
        }
        let mut centre = triangle.targets.clone();
        for row in triangle.rows.iter().rev() {
            centre[row.first] -= dot(&row.entries[1..], &centre[row.first + 1..]);
        }
        quadratic.centred_at(centre)
    }
}

struct Reduced<'a, T, const N: usize> {
    model: &'a LinearModel,
    triangle: Triangle<T>,
    divisor: T,
    columns: Vec<Span<T>>,
    errors: Vec<Row<T, N>>,
    results: Vec<Row<T, N>>,
}

impl<T: Scalar, const N: usize> Evaluator<T, N> for Reduced<'_, T, N> {
    fn evaluate(&mut self, point: &[Row<T, N>], Needs { gradient, value }: Needs, live: usize) -> &[Row<T, N>] {
        let (triangle, (slopes, total)) = (&self.triangle, self.results.split_at_mut(point.len()));
        vectorised::<N, _>(
            #[inline(always)]
            || {
                Matrix { rows: &triangle.rows, columns: &self.columns }.apply(point, &mut self.errors, live);
                let total = &mut total[0];
                // Summed and then divided, as a plain loop does, so that it overflows at the same step.
                total.fill(live, |_| triangle.rest.clone() * self.divisor.clone());
                for ((error, target), curvature) in self.errors.iter_mut().zip(&triangle.targets).zip(&triangle.weights)
                {
                    let (target, curvature) = (target.clone(), curvature.clone());
                    if value != WantValue::No {
                        let half = T::typed(0.5) * curvature.clone() * self.divisor.clone();
                        total.update(live, |lane, sum| {
                            sum + half.clone() * (error.get(lane) - target.clone()).squared()
                        });
                    }
                    error.update(live, |_, product| curvature.clone() * (product - target.clone()));
                }
                if value != WantValue::No {
                    total.update(live, |_, sum| sum / self.divisor.clone());
                }
                if gradient {
                    Matrix { rows: &self.columns, columns: &triangle.rows }.apply(&self.errors, slopes, live);
                }
            },
        );
        &self.results
    }

    fn on_batch(&mut self, rows: &[u32], point: &[Row<T, N>], live: usize) -> &[Row<T, N>] {
        self.model.batch_gradient(rows, point, &mut self.results, live);
        &self.results
    }

    fn results(&self) -> &[Row<T, N>] {
        &self.results
    }
}
