//! Losses of exactly 0 at the end of a run. Transformers logs a NaN so, but an easy problem also gets there.

use crate::diagnosis::{Curve, Track};
use crate::number::round_to;

/// A loss that gets to 0 honestly comes below this share of its start first.
const NEARLY_THERE: f64 = 0.02;

/// The index from which the loss is 0 and that is no achievement.
pub fn false_zeros(curve: &Curve) -> Option<usize> {
    let from = curve.loss.iter().rposition(|&loss| loss != 0.0).map_or(0, |last| last + 1);
    let (before, zeros) = curve.loss.split_at(from);
    let is_broken = |track: &Option<Track>| track.as_ref().is_some_and(|track| !track.last().is_finite());
    let has_nan_beside = is_broken(&curve.gradient_norm) || is_broken(&curve.validation);
    if zeros.is_empty() || (zeros.len() == 1 && !has_nan_beside) {
        return None;
    }
    let is_perfect = curve.accuracy.as_ref().is_some_and(|accuracy| accuracy.last() > 0.95);
    let is_honest =
        is_perfect || (comes_down_to_zero(before) && !has_unmoved_error(curve)) || lands_exactly(curve, from);
    (has_nan_beside || !is_honest).then_some(from)
}

fn comes_down_to_zero(loss: &[f64]) -> bool {
    let &[.., before, last] = loss else { return false };
    let start = loss[0].abs();
    let is_lost_in_rounding = round_to(last, 1) == last || last.abs() < 1e-6 * start;
    let was_on_course = last.abs() < 0.5 * before.abs() || loss.contains(&0.0);
    (last.abs() < NEARLY_THERE * start && (is_lost_in_rounding || was_on_course))
        || (last.abs() <= 1e-3 && is_lost_in_rounding)
}

/// A loss of 0 beside an error that is as large as ever measures the wrong thing.
fn has_unmoved_error(curve: &Curve) -> bool {
    curve
        .error
        .as_ref()
        .is_some_and(|error| error.readings.len() > 1 && error.last() > 0.9 * error.at(0) && error.last() > 0.0)
}

/// One exact step, as Newton's on a bowl, after which the gradient is 0 as well.
fn lands_exactly(curve: &Curve, from: usize) -> bool {
    from == 1 && curve.gradient_norm.as_ref().is_some_and(|norm| norm.at(0) > 0.0 && norm.last() == 0.0)
}
