//! A matrix times a vector in each lane.

use crate::number::{LANES, Row, Scalar, WIDE, add_scaled, lanes, vectorised};

/// A matrix's row or column, from its entry `first` up to where only zeros follow.
#[derive(Clone, Debug)]
pub struct Span<T> {
    pub first: usize,
    pub entries: Vec<T>,
}

/// One matrix, both by rows and by columns.
pub struct Matrix<'a, T> {
    pub rows: &'a [Span<T>],
    pub columns: &'a [Span<T>],
}

impl<T: Scalar> Matrix<'_, T> {
    /// `output = matrix · input`. Both orders of the loops add each entry's terms in the same order.
    #[inline(always)]
    pub fn apply<const N: usize>(&self, input: &[Row<T, N>], output: &mut [Row<T, N>], live: usize) {
        if N == 1 && input.len() >= LANES {
            return self.apply_by_columns(input, output);
        }
        if const { N == 1 } {
            for (row, output) in self.rows.iter().zip(output) {
                let terms = row.entries.iter().zip(&input[row.first..]);
                output[0] = terms.fold(T::zero(), |sum, (entry, input)| sum + entry.clone() * input.get(0));
            }
            return;
        }
        let groups = lanes::<N>(live) / LANES;
        for pair in 0..groups / 2 {
            self.apply_to_group::<N, { 2 * LANES }>(input, output, pair);
        }
        if groups % 2 == 1 {
            self.apply_to_group::<N, LANES>(input, output, groups - 1);
        }
    }

    /// For `K` lanes, whose sums stay in registers.
    #[inline(always)]
    fn apply_to_group<const N: usize, const K: usize>(
        &self,
        input: &[Row<T, N>],
        output: &mut [Row<T, N>],
        group: usize,
    ) {
        for (row, output) in self.rows.iter().zip(output) {
            let mut sums: [T; K] = std::array::from_fn(|_| T::zero());
            for (entry, input) in row.entries.iter().zip(&input[row.first..]) {
                add_scaled(&mut sums, entry.clone(), &input.0.as_chunks::<K>().0[group]);
            }
            output.0.as_chunks_mut::<K>().0[group] = sums;
        }
    }

    /// With one run, the vectors go down the columns instead.
    fn apply_by_columns<const N: usize>(&self, input: &[Row<T, N>], output: &mut [Row<T, N>]) {
        let mut sums = vec![T::zero(); self.rows.len()];
        vectorised::<WIDE, _>(
            #[inline(always)]
            || {
                for (column, input) in self.columns.iter().zip(input) {
                    add_scaled(&mut sums[column.first..], input.get(0), &column.entries);
                }
            },
        );
        output.iter_mut().zip(sums).for_each(|(output, sum)| output[0] = sum);
    }
}
