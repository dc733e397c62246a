//! Squared error, with the table reduced once to a triangle, so that a step's cost does not depend on the rows.
//!
//! The loss becomes ½ Σ cⱼ(uⱼ·w − zⱼ)² + rest. The reduction is QR by modified Gram–Schmidt, which is
//! as stable for least squares as Householder's and takes no roots, so it also runs in fractions.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::matrix::{Matrix, Span};
use super::{Evaluator, LinearModel, Link, Quadratic, WantValue, spectrum_cost};
use crate::budget::Cost;
use crate::number::{Number, Row, Scalar, WIDE, add_scaled, dot, vectorised};

const MOST_EXACT_ROWS: usize = 100;
pub const MOST_EXACT_PARAMETERS: usize = 8;
/// A column that has shrunk to this share of its length is a combination of the earlier ones.
const DEPENDENT: f64 = 1e-14;
/// From this many cells on, the columns are worth sharing out among the cores.
const MANY_CELLS: usize = 40_000;

pub fn cost(model: &LinearModel) -> Cost {
    let (rows, size) = (model.rows() as f64, model.size() as f64 + 1.0);
    let rank = if model.settings.ridge.is_zero() { model.size().min(model.rows()) } else { model.size() };
    let in_fractions = if model.rows() <= MOST_EXACT_ROWS { 100.0 * rows * size * size.min(10.0) } else { 0.0 };
    let reduction = (rows + size) * size * (4.0 + 0.3 * rank as f64);
    let spectrum = spectrum_cost(rank) * (size / (rank as f64 + 1.0));
    Cost::time(reduction + in_fractions) + Cost::memory(16.0 * rows * size) + spectrum
}

#[derive(Clone, Debug)]
struct Triangle<T> {
    /// The rows uⱼ, each starting with a 1.
    rows: Vec<Span<T>>,
    curvatures: Vec<T>,
    targets: Vec<T>,
    rest: T,
}

impl<T: Scalar> Triangle<T> {
    /// `steepness` is the second derivative of one row's loss.
    fn new(model: &LinearModel, steepness: f64) -> Self {
        let (count, size) = (model.rows(), model.size());
        let mut columns: Vec<Vec<T>> = (0..size).map(|parameter| model.column(parameter)).collect();
        columns.push(model.target());
        // The ridge is one more row for each weight, weighted by itself.
        let ridge = T::typed(2.0) * T::from_number(&model.settings.ridge);
        let ridge_rows = if ridge.is_zero() { 0 } else { model.weights() };
        for (parameter, column) in columns.iter_mut().enumerate() {
            column.reserve_exact(ridge_rows);
            column.extend((0..ridge_rows).map(|row| T::typed(f64::from(row == parameter))));
        }
        let divisor = T::typed(model.settings.reduction.divisor(count));
        let product = |a: &[T], b: &[T]| {
            let table = vectorised::<WIDE, _>(
                #[inline(always)]
                || dot(&a[..count], &b[..count]),
            );
            T::typed(steepness) * table + divisor.clone() * ridge.clone() * dot(&a[count..], &b[count..])
        };
        let lengths: Vec<f64> = columns.iter().map(|column| product(column, column).value()).collect();
        let mut triangle = Self { rows: Vec::new(), curvatures: Vec::new(), targets: Vec::new(), rest: T::zero() };
        for first in 0..size {
            let (done, later) = columns.split_at_mut(first + 1);
            let pivot = std::mem::take(&mut done[first]);
            let square = product(&pivot, &pivot);
            if square.value() <= DEPENDENT * DEPENDENT * lengths[first] || triangle.rows.len() == pivot.len() {
                continue;
            }
            let take_off = |column: &mut Vec<T>| {
                let share = product(&pivot, column) / square.clone();
                vectorised::<WIDE, _>(
                    #[inline(always)]
                    || add_scaled(column, -share.clone(), &pivot),
                );
                share
            };
            let mut entries = vec![T::one()];
            if later.len() * count < MANY_CELLS {
                entries.extend(later.iter_mut().map(take_off));
            } else {
                entries.par_extend(later.par_iter_mut().map(take_off));
            }
            triangle.targets.extend(entries.pop());
            triangle.rows.push(Span { first, entries });
            triangle.curvatures.push(square / divisor.clone());
        }
        triangle.rest = product(&columns[size], &columns[size]) / (T::typed(2.0) * divisor);
        triangle
    }

    fn convert<U>(&self, convert: impl Fn(&T) -> U + Copy) -> Triangle<U> {
        let list = |list: &[T]| list.iter().map(convert).collect();
        let rows = self.rows.iter().map(|row| Span { first: row.first, entries: list(&row.entries) }).collect();
        Triangle { rows, curvatures: list(&self.curvatures), targets: list(&self.targets), rest: convert(&self.rest) }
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

    fn rounded(&self) -> &Triangle<f64> {
        self.rounded.get_or_init(|| Triangle::new(&self.model, self.steepness))
    }

    fn exact(&self) -> &Triangle<Number> {
        self.exact.get_or_init(|| Triangle::new(&self.model, self.steepness))
    }

    fn triangle<T: Scalar>(&self) -> Triangle<T> {
        if T::KEEPS_FRACTIONS && self.model.rows() <= MOST_EXACT_ROWS && self.model.size() <= MOST_EXACT_PARAMETERS {
            self.exact().convert(T::from_number)
        } else {
            self.rounded().convert(|entry| T::inexact(*entry))
        }
    }

    pub fn evaluator<T: Scalar, const N: usize>(&self) -> impl Evaluator<T, N> {
        let (triangle, size) = (self.triangle::<T>(), self.model.size());
        let column = |column: usize| {
            let reaching = triangle.rows.iter().take_while(|row| row.first <= column);
            Span { first: 0, entries: reaching.map(|row| row.entries[column - row.first].clone()).collect() }
        };
        let columns = (0..size).map(column).collect();
        let divisor = T::typed(self.model.settings.reduction.divisor(self.model.rows()));
        Reduced { divisor, errors: Row::zeros(triangle.rows.len()), results: Row::zeros(size + 1), columns, triangle }
    }

    pub fn hessian<T: Scalar>(&self) -> Vec<Vec<T>> {
        let (triangle, size) = (self.triangle::<T>(), self.model.size());
        let mut hessian = vec![vec![T::zero(); size]; size];
        for (row, curvature) in triangle.rows.iter().zip(&triangle.curvatures) {
            for (offset, entry) in row.entries.iter().enumerate() {
                let axis = row.first + offset;
                add_scaled(&mut hessian[axis][axis..], curvature.clone() * entry.clone(), &row.entries[offset..]);
            }
        }
        super::mirror(&mut hessian);
        hessian
    }

    /// The exact form, for a small table whose columns are orthogonal.
    fn diagonal(&self) -> Option<Quadratic> {
        let (rounded, size) = (self.rounded(), self.model.size());
        let mut own = vec![0.0; size];
        rounded.rows.iter().zip(&rounded.curvatures).for_each(|(row, curvature)| own[row.first] = *curvature);
        let is_nearly_alone = |(row, curvature): (&Span<f64>, &f64)| {
            row.entries
                .iter()
                .zip(&own[row.first..])
                .skip(1)
                .all(|(entry, other)| curvature * entry * entry <= 1e-20 * other)
        };
        if self.model.rows() > MOST_EXACT_ROWS || !rounded.rows.iter().zip(&rounded.curvatures).all(is_nearly_alone) {
            return None;
        }
        let exact = self.exact();
        let (mut curvatures, mut centre) = (vec![Number::zero(); size], vec![Number::zero(); size]);
        for ((row, curvature), target) in exact.rows.iter().zip(&exact.curvatures).zip(&exact.targets) {
            if !(curvature.is_exact() && row.entries[1..].iter().all(Number::is_zero)) {
                return None;
            }
            (curvatures[row.first], centre[row.first]) = (curvature.clone(), target.clone());
        }
        Some(Quadratic::diagonal(curvatures, centre, false))
    }

    pub fn quadratic(&self) -> Quadratic {
        if let Some(diagonal) = self.diagonal() {
            return diagonal;
        }
        let (triangle, size) = (self.rounded(), self.model.size());
        let root = triangle.rows.iter().zip(&triangle.curvatures).map(|(row, curvature)| {
            std::iter::repeat_n(0.0, row.first)
                .chain(row.entries.iter().map(|entry| entry * curvature.sqrt()))
                .collect()
        });
        let quadratic = Quadratic::from_root(root.collect(), size);
        if quadratic.rank() < size {
            let mut probe = super::Probe::new(Box::new(self.evaluator()), size);
            return quadratic.centred_by(|w| probe.gradient(w), false);
        }
        let mut centre = triangle.targets.clone();
        for row in triangle.rows.iter().rev() {
            centre[row.first] -= dot(&row.entries[1..], &centre[row.first + 1..]);
        }
        quadratic.centred_at(centre)
    }
}

struct Reduced<T, const N: usize> {
    triangle: Triangle<T>,
    divisor: T,
    columns: Vec<Span<T>>,
    errors: Vec<Row<T, N>>,
    results: Vec<Row<T, N>>,
}

impl<T: Scalar, const N: usize> Evaluator<T, N> for Reduced<T, N> {
    fn evaluate(&mut self, point: &[Row<T, N>], gradient: bool, value: WantValue, live: usize) {
        let (triangle, (slopes, total)) = (&self.triangle, self.results.split_at_mut(point.len()));
        vectorised::<N, _>(
            #[inline(always)]
            || {
                Matrix { rows: &triangle.rows, columns: &self.columns }.apply(point, &mut self.errors, live);
                let total = &mut total[0];
                // Summed and then divided, as a plain loop does, so that it overflows at the same step.
                total.fill(live, |_| triangle.rest.clone() * self.divisor.clone());
                for ((error, target), curvature) in
                    self.errors.iter_mut().zip(&triangle.targets).zip(&triangle.curvatures)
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
    }

    fn results(&self) -> &[Row<T, N>] {
        &self.results
    }
}
