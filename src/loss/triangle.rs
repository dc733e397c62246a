//! A table reduced to a triangle: its sum of squared errors becomes Σ cⱼ(uⱼ·w − zⱼ)² + rest.
//!
//! The reduction is QR by modified Gram–Schmidt, which is as stable for least squares as Householder's
//! and takes no roots, so it also runs in fractions. Blocks of rows are reduced by themselves, in the
//! cache, and their triangles are then reduced together.

use std::ops::Range;

use rayon::prelude::*;

use super::linear_model::LinearModel;
use super::matrix::Span;
use crate::number::{Scalar, WIDE, add_scaled, dot, vectorised};

/// A column that has shrunk to this share of its length is a combination of the earlier ones.
const DEPENDENT: f64 = 1e-14;
/// From this many cells on, the work is worth sharing among the cores.
const MANY_CELLS: usize = 60_000;

pub fn block_rows(model: &LinearModel) -> usize {
    (8 * model.size()).max(512)
}

#[derive(Clone, Debug)]
pub struct Triangle<T> {
    /// The rows uⱼ, each starting with a 1.
    pub rows: Vec<Span<T>>,
    pub weights: Vec<T>,
    pub targets: Vec<T>,
    pub rest: T,
}

impl<T: Scalar> Triangle<T> {
    fn empty() -> Self {
        Self { rows: Vec::new(), weights: Vec::new(), targets: Vec::new(), rest: T::zero() }
    }

    /// The last column is the target. Each row counts by its weight, or once if there are none.
    fn reduce(mut columns: Vec<Vec<T>>, weights: Option<&[T]>) -> Self {
        let (size, count) = (columns.len() - 1, columns[0].len());
        let weighted = |column: &[T]| {
            weights.map(|weights| {
                column.iter().zip(weights).map(|(entry, weight)| entry.clone() * weight.clone()).collect::<Vec<T>>()
            })
        };
        let product = |a: &[T], b: &[T]| {
            vectorised::<WIDE, _>(
                #[inline(always)]
                || dot(a, b),
            )
        };
        let square = |column: &[T]| product(weighted(column).as_deref().unwrap_or(column), column);
        let lengths: Vec<f64> = columns[..size].iter().map(|column| square(column).value()).collect();
        let mut triangle = Self::empty();
        for (first, length) in lengths.into_iter().enumerate() {
            let (done, later) = columns.split_at_mut(first + 1);
            let (pivot, heavy) = (&done[first], weighted(&done[first]));
            let heavy = heavy.as_deref().unwrap_or(pivot);
            let weight = product(heavy, pivot);
            if weight.value() <= DEPENDENT * DEPENDENT * length || triangle.rows.len() == count {
                continue;
            }
            let take_off = |column: &mut Vec<T>| {
                let share = product(heavy, column) / weight.clone();
                vectorised::<WIDE, _>(
                    #[inline(always)]
                    || add_scaled(column, -share.clone(), pivot),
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
            triangle.weights.push(weight);
        }
        Self { rest: square(&columns[size]), ..triangle }
    }

    fn of_rows(model: &LinearModel, rows: Range<usize>) -> Self {
        let columns = (0..model.size()).map(|parameter| model.column(parameter, rows.clone()));
        Self::reduce(columns.chain([model.target(rows.clone())]).collect(), None)
    }

    fn merge(parts: &[Self], size: usize) -> Self {
        let entry = |row: &Span<T>, column: usize| {
            column.checked_sub(row.first).and_then(|place| row.entries.get(place)).cloned().unwrap_or(T::zero())
        };
        let column = |column: usize| parts.iter().flat_map(|part| &part.rows).map(|row| entry(row, column)).collect();
        let joined = |list: fn(&Self) -> &[T]| parts.iter().flat_map(list).cloned().collect::<Vec<T>>();
        let columns = (0..size).map(column).chain([joined(|part| &part.targets)]).collect();
        let merged = Self::reduce(columns, Some(&joined(|part| &part.weights)));
        Self { rest: parts.iter().fold(merged.rest.clone(), |rest, part| rest + part.rest.clone()), ..merged }
    }

    /// Of the table's squared errors, plus `ridge` times the weights' squares.
    pub fn new(model: &LinearModel, ridge: T) -> Self {
        let (rows, block) = (model.rows(), block_rows(model));
        let part = |number: usize| Self::of_rows(model, number * block..rows.min((number + 1) * block));
        let numbers = 0..rows.div_ceil(block);
        // Worked out here, or every thread would wait for the one that got to it first.
        model.scalers();
        let mut parts: Vec<Self> = if rows * model.size() < MANY_CELLS {
            numbers.map(part).collect()
        } else {
            numbers.into_par_iter().map(part).collect()
        };
        if !ridge.is_zero() {
            let rows = (0..model.weights()).map(|first| Span { first, entries: vec![T::one()] }).collect();
            parts.push(Self {
                rows,
                weights: vec![ridge; model.weights()],
                targets: vec![T::zero(); model.weights()],
                rest: T::zero(),
            });
        }
        if parts.len() == 1 { parts.swap_remove(0) } else { Self::merge(&parts, model.size()) }
    }

    pub fn convert<U>(&self, convert: impl Fn(&T) -> U + Copy) -> Triangle<U> {
        let list = |list: &[T]| list.iter().map(convert).collect();
        let rows = self.rows.iter().map(|row| Span { first: row.first, entries: list(&row.entries) }).collect();
        Triangle { rows, weights: list(&self.weights), targets: list(&self.targets), rest: convert(&self.rest) }
    }
}
