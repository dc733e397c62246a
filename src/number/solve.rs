//! Linear systems, in doubles or in fractions.

use super::{Number, Scalar, WIDE, add_scaled, dot, vectorised};

/// A pivot this small beside the entries that it was made from is only their rounding.
const LOST_IN_ROUNDING: f64 = 1e-14;

/// A square matrix as LU, by elimination with row exchanges.
#[derive(Clone, Debug)]
pub struct Factored<T = Number> {
    rows: Vec<Vec<T>>,
    order: Vec<usize>,
}

impl<T: Scalar> Factored<T> {
    /// `None` if the matrix is singular.
    pub fn new(mut rows: Vec<Vec<T>>) -> Option<Self> {
        let size = rows.len();
        let mut order: Vec<usize> = (0..size).collect();
        for column in 0..size {
            let size_of = |row: usize| rows[row][column].value().abs();
            let best = (column..size).rev().max_by(|&a, &b| size_of(a).total_cmp(&size_of(b)))?;
            rows.swap(column, best);
            order.swap(column, best);
            let (above, below) = rows.split_at_mut(column + 1);
            let pivot = &above[column];
            let taken_off: f64 = (0..column).map(|k| (pivot[k].value() * above[k][column].value()).abs()).sum();
            if pivot[column].value().abs() <= LOST_IN_ROUNDING * taken_off {
                return None;
            }
            vectorised::<WIDE, _>(
                #[inline(always)]
                || {
                    for row in below.iter_mut().filter(|row| !row[column].is_zero()) {
                        let factor = row[column].clone() / pivot[column].clone();
                        add_scaled(&mut row[column + 1..], -factor.clone(), &pivot[column + 1..]);
                        row[column] = factor;
                    }
                },
            );
        }
        Some(Self { rows, order })
    }

    pub fn solve(&self, right_side: &[T]) -> Vec<T> {
        let mut x: Vec<T> = self.order.iter().map(|&row| right_side[row].clone()).collect();
        for (i, row) in self.rows.iter().enumerate() {
            x[i] = x[i].clone() - dot(&row[..i], &x[..i]);
        }
        for (i, row) in self.rows.iter().enumerate().rev() {
            x[i] = (x[i].clone() - dot(&row[i + 1..], &x[i + 1..])) / row[i].clone();
        }
        x
    }
}

/// Solves (A + damping · I)x = b by Cholesky's method. `None` unless that matrix is positive definite.
pub fn solve_positive(matrix: &[Vec<f64>], damping: f64, right_side: &[f64]) -> Option<Vec<f64>> {
    let size = matrix.len();
    // The slight stiffening keeps rounding out of the directions in which the matrix is flat.
    let entry = |row: usize, column: usize| {
        if row == column { matrix[row][row] * (1.0 + 1e-13) + damping } else { matrix[row][column] }
    };
    let factored = nalgebra::DMatrix::from_fn(size, size, entry).cholesky()?;
    Some(factored.solve(&nalgebra::DVector::from_column_slice(right_side)).as_slice().to_vec())
}
