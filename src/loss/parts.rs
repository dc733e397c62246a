//! Shares a large sum over a table's rows among threads. The parts depend on the shape alone, so the threads change no bit.

use std::ops::Range;

use rayon::prelude::*;

use crate::number::add_scaled;

/// A part is worth another thread from this estimate on. Two of them are more than a request does in place.
const LEAST_NANOSECONDS: f64 = 1e6;
const MOST_PARTS: usize = 8;

/// The rows in each part, if there is to be more than one. `each` is a row's estimated nanoseconds.
pub(super) fn part_rows(rows: usize, each: f64) -> Option<usize> {
    let pairs = ((rows as f64 * each / LEAST_NANOSECONDS) as usize).min(MOST_PARTS) / 2;
    (pairs > 0).then(|| rows.div_ceil(2 * pairs).next_multiple_of(32))
}

/// Adds up what `sum` returns for each part of the rows, and the gradients that it writes.
pub(super) fn sum_in_parts(
    rows: usize,
    part_rows: usize,
    gradient: &mut [f64],
    sum: impl Fn(Range<usize>, &mut [f64]) -> f64 + Sync,
) -> f64 {
    let size = gradient.len();
    let part = |number: usize| {
        let mut gradient = vec![0.0; size];
        (sum(number * part_rows..rows.min((number + 1) * part_rows), &mut gradient), gradient)
    };
    let parts: Vec<_> = (0..rows.div_ceil(part_rows)).into_par_iter().map(part).collect();
    gradient.fill(0.0);
    parts.iter().for_each(|(_, part)| add_scaled(gradient, 1.0, part));
    parts.iter().map(|(sum, _)| sum).sum()
}
