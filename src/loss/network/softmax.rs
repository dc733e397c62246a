//! The last layer of a network on three or more classes.

use super::grid::{Grid, PACK, Pack, View};
use crate::number::exp::{compound, exp_quotient, reduce};
use crate::number::{WIDE, vectorised};

/// The labels of a pack's rows. The padding is of no class.
#[inline(always)]
fn labels_of(labels: &[f64], pack: usize) -> Pack {
    let rest = labels.get(pack * PACK..).unwrap_or_default();
    rest.first_chunk().copied().unwrap_or_else(|| std::array::from_fn(|row| rest.get(row).copied().unwrap_or(-1.0)))
}

/// Sets each of a pack's entries. All are worked out before any is stored, which the compiler makes one vector of.
macro_rules! set {
    ($pack:expr, |$row:ident| $value:expr) => {{
        let mut new = [0.0; PACK];
        for $row in 0..PACK {
            new[$row] = $value;
        }
        $pack = new;
    }};
}

/// Turns each row's scores into probabilities, and returns the sum of the cross-entropies of as many as have a label.
pub fn softmax(scores: &mut Grid, labels: &[f64]) -> f64 {
    let (linear, excess) = vectorised::<WIDE, _>(
        #[inline(always)]
        move || {
            let (mut linear, mut excess) = ([0.0; PACK], [0.0; PACK]);
            for (pack, line) in scores.lines_mut().enumerate() {
                let (labels, mut top, mut sum) = (labels_of(labels, pack), line[0], [0.0; PACK]);
                for scores in &*line {
                    set!(top, |row| if scores[row] > top[row] { scores[row] } else { top[row] });
                    crate::number::no_vectors_across();
                }
                for (class, scores) in (0..).zip(&mut *line) {
                    set!(*scores, |row| scores[row] - top[row]);
                    set!(linear, |row| linear[row] - if labels[row] == f64::from(class) { scores[row] } else { 0.0 });
                    crate::number::no_vectors_across();
                }
                for score in line.as_flattened_mut() {
                    let (above, below) = exp_quotient(reduce(*score));
                    *score = above / below;
                }
                for scores in &*line {
                    set!(sum, |row| sum[row] + scores[row]);
                    crate::number::no_vectors_across();
                }
                set!(excess, |row| compound(excess[row], if labels[row] < 0.0 { 0.0 } else { sum[row] - 1.0 }));
                set!(sum, |row| 1.0 / sum[row]);
                for scores in line {
                    set!(*scores, |row| scores[row] * sum[row]);
                    crate::number::no_vectors_across();
                }
            }
            (linear, excess)
        },
    );
    // A logarithm for each place: a product over all the rows of a block could overflow.
    (0..PACK).map(|row| linear[row] + libm::log1p(excess[row])).sum()
}

/// Turns probabilities into the slopes of the cross-entropy.
pub fn take_labels(shares: &mut Grid, labels: &[f64]) {
    for (line, labels) in shares.lines_mut().zip(labels.chunks(PACK)) {
        labels.iter().enumerate().for_each(|(row, label)| line[*label as u32 as usize][row] -= 1.0);
    }
}

/// How the probabilities `shares` turn as the scores change.
pub fn softmax_tangent(shares: View, changes: View, turns: &mut Grid) {
    for (pack, turns) in turns.lines_mut().enumerate() {
        let (known, mut mean) = (shares.line(pack).iter().zip(changes.line(pack)), [0.0; PACK]);
        known.clone().for_each(|(share, change)| set!(mean, |row| mean[row] + share[row] * change[row]));
        for (turn, (share, change)) in turns.iter_mut().zip(known) {
            set!(*turn, |row| share[row] * (change[row] - mean[row]));
        }
    }
}
