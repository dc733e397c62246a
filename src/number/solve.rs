//! Linear systems, in doubles or in fractions.

use super::{Number, Scalar, WIDE, add_scaled, dot, vectorised};

/// A pivot this small beside the entries that it was made from is only their rounding.
const LOST_IN_ROUNDING: f64 = 1e-14;

/// A square matrix as LU, by elimination with row exchanges.
#[derive(Clone, Debug)]
pub struct Factored<T = Number> {
    /// Row after row.
    entries: Vec<T>,
    order: Vec<usize>,
}

impl<T: Scalar> Factored<T> {
    pub const EMPTY: Self = Self { entries: Vec::new(), order: Vec::new() };

    /// `None` if the matrix is singular.
    pub fn new(rows: Vec<Vec<T>>) -> Option<Self> {
        let mut factored = Self::EMPTY;
        factored.take(rows.len(), rows.into_iter().flatten()).then_some(factored)
    }

    /// Factors another matrix in the same memory. Says whether it could, which is unless it is singular.
    pub fn take(&mut self, size: usize, by_rows: impl Iterator<Item = T>) -> bool {
        let Self { entries, order } = self;
        entries.clear();
        entries.extend(by_rows);
        order.clear();
        order.extend(0..size);
        for column in 0..size {
            let size_of = |row: usize| entries[row * size + column].value().abs();
            let best = (column..size).fold(column, |best, row| if size_of(row) > size_of(best) { row } else { best });
            if best != column {
                (0..size).for_each(|place| entries.swap(column * size + place, best * size + place));
                order.swap(column, best);
            }
            let (above, below) = entries.split_at_mut((column + 1) * size);
            let pivot = &above[column * size..];
            let taken_off: f64 = (0..column).map(|k| (pivot[k].value() * above[k * size + column].value()).abs()).sum();
            if pivot[column].value().abs() <= LOST_IN_ROUNDING * taken_off {
                return false;
            }
            vectorised::<WIDE, _>(
                #[inline(always)]
                || {
                    for later in 0..size - column - 1 {
                        let row = &mut below[later * size..][..size];
                        if !row[column].is_zero() {
                            let factor = row[column].clone() / pivot[column].clone();
                            add_scaled(&mut row[column + 1..], -factor.clone(), &pivot[column + 1..]);
                            row[column] = factor;
                        }
                    }
                },
            );
        }
        true
    }

    pub fn solve(&self, right_side: &[T]) -> Vec<T> {
        let mut x = Vec::new();
        self.solve_into(|row| right_side[row].clone(), &mut x);
        x
    }

    pub fn solve_into(&self, right_side: impl Fn(usize) -> T, x: &mut Vec<T>) {
        let size = self.order.len();
        x.clear();
        x.extend(self.order.iter().map(|&row| right_side(row)));
        for i in 0..size {
            x[i] = x[i].clone() - dot(&self.entries[i * size..][..i], &x[..i]);
        }
        for i in (0..size).rev() {
            let row = &self.entries[i * size..][..size];
            x[i] = (x[i].clone() - dot(&row[i + 1..], &x[i + 1..])) / row[i].clone();
        }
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
