//! Which shape a curve has, by its training loss alone.

use super::collapse::Collapse;
use super::range::RangeTest;
use super::trend::{ROUNDING, Trend, quantile};
use super::validation::Overfit;

/// Noise cannot be told from a trend in fewer.
const FEWEST_NOISY_POINTS: usize = 8;
/// A change counts from this many standard errors.
const CLEAR: f64 = 3.0;
/// A curve has levelled off if its last quarter makes less than this share of the whole fall.
const LEVELLED: f64 = 0.01;
/// A steady fall of less than this share of the first loss is slow.
pub const LITTLE: f64 = 0.3;

/// What a curve looks like, in more detail than its diagnosis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Levelled,
    Falling,
    /// Falling again after a jump, and not yet as low as it was.
    Recovering,
    /// Long on a plateau, and only late on its way down.
    SlowToStart,
    /// A small, steady fall.
    Slow,
    /// As small a fall, which only the held-out loss shows.
    SlowUnderNoise,
    /// A quick fall, and then a slow one that does not let up.
    Creeping,
    Swinging,
    Growing,
    /// Thrown up to a level at which it stays.
    Stranded,
    /// Falling without bound.
    Plunging,
    /// Not finite from the point at this index on, after growth.
    Overflowed(usize),
    /// Not finite from the point at this index on, with no warning.
    Broken(usize),
    /// Exactly 0 from the point at this index on, for no good reason.
    Zeroed(usize),
    /// At rest at chance, or no lower than it began, after a jump.
    Collapsed(Collapse),
    Overfit(Overfit),
    RangeTest(RangeTest),
    Constant,
    /// Noise around one level.
    Stuck,
    /// All of its fall lies between the first points, and the rest is noise.
    Stalled,
    TooShort,
    TooNoisy,
    /// Above its lowest or its first, but in a way that does not tell what comes next.
    TurnedUp,
}

/// The shape of a curve, given whole, as its finite points alone, and as their trend if they are enough for one.
pub fn shape_of(loss: &[f64], finite: &[f64], trend: Option<&Trend>) -> Shape {
    let end = loss.iter().rposition(|value| value.is_finite()).map_or(0, |last| last + 1);
    let shape = trend.map_or_else(|| short_shape(finite), finite_shape);
    match loss.get(end) {
        None => shape,
        Some(_) if shape == Shape::Plunging => shape,
        Some(_) if matches!(shape, Shape::Growing | Shape::Stranded) || ends_in_leap(finite) => Shape::Overflowed(end),
        Some(_) => Shape::Broken(end),
    }
}

/// Whether the last finite losses were already on their way up, or at a height that only a blow-up reaches.
fn ends_in_leap(loss: &[f64]) -> bool {
    let [.., before, last] = *loss else { return loss.iter().any(|&only| only > 1e12) };
    if loss.len() < FEWEST_NOISY_POINTS {
        let lowest = loss.iter().copied().fold(last, f64::min);
        return last > 1e30 || (last > 3.0 * lowest.abs() && last > before.min(loss[0]));
    }
    // The usual spread is that of the points before any blow-up, which takes only a few.
    let recent = &loss[loss.len().saturating_sub(40)..];
    let calm = || recent[..recent.len() - 3].iter().copied();
    let (usual, high) = (quantile(calm(), 0.5), quantile(calm(), 0.8));
    let has_leapt =
        last > 10.0 * high.abs() || (last > 2.0 * usual.abs() && last - usual > 10.0 * (high - usual) && last > before);
    last > 1e30 || has_leapt
}

/// Below zero, and falling ever faster.
fn is_plunging(loss: &[f64]) -> bool {
    let &[first, .., last] = loss else { return false };
    let (middle, late) = (loss[loss.len() / 2], loss[loss.len() * 3 / 4]);
    last < -100.0 * first.abs() && last < -100.0 && last <= late && last - middle < 2.0 * (middle - first).min(0.0)
}

fn short_shape(loss: &[f64]) -> Shape {
    let has_doubled_twice = matches!(*loss, [a, b, c] if a > 0.0 && b >= 2.0 * a && c >= 2.0 * b);
    if has_doubled_twice { Shape::Growing } else { Shape::TooShort }
}

fn finite_shape(trend: &Trend) -> Shape {
    let loss = trend.loss;
    if loss.iter().all(|value| (value - loss[0]).abs() <= 1e-12 * loss[0].abs()) {
        return Shape::Constant;
    }
    if is_plunging(loss) {
        return Shape::Plunging;
    }
    let (opening, errors_fallen) = trend.opening();
    if let Some(shape) = rising_shape(trend, opening, errors_fallen) {
        return shape;
    }
    if loss.len() < FEWEST_NOISY_POINTS && !trend.is_smooth {
        let is_lower = loss[loss.len() / 2..].iter().all(|&late| late < loss[0] - LITTLE * loss[0].abs());
        return match (is_lower, trend.turns() == 1.0 && loss.len() > 5) {
            (true, _) => Shape::Falling,
            (false, true) => Shape::Swinging,
            (false, false) => Shape::TooShort,
        };
    }
    let has_fallen = errors_fallen > CLEAR || trend.is_beyond(2.5, trend.height_at(0.1) - trend.height_at(0.9));
    let start = trend.loss_of(opening);
    if let Some(shape) = swinging_shape(trend, start, errors_fallen) {
        return shape;
    }
    if trend.height_at(1.0) > trend.first_height() + 0.1 + CLEAR * trend.noise {
        return Shape::TurnedUp;
    }
    if !has_fallen {
        // A fall of a tenth would have shown, so there is none.
        return if trend.is_beyond(2.5, 0.1) { Shape::Stuck } else { Shape::TooNoisy };
    }
    falling_shape(trend, start.max(trend.level_at(0.0)))
}

/// The shapes that end higher than they have been.
fn rising_shape(trend: &Trend, opening: f64, errors_fallen: f64) -> Option<Shape> {
    let (end, lowest) = (trend.height_at(1.0), trend.lowest());
    let (first, last) = (trend.loss[0], trend.loss[trend.loss.len() - 1]);
    let highest = quantile(trend.loss[..trend.loss.len() * 3 / 4].iter().copied(), 1.0);
    if is_taking_off(trend) || (last > 100.0 * highest.abs() && trend.final_climb().len() > 2) {
        return Some(Shape::Growing);
    }
    let is_clear_rise = |rise: f64| trend.is_beyond(5.0, rise);
    if errors_fallen < -5.0 && end > opening && last > first {
        let early = trend.height_at(0.5) - opening;
        let late = end - trend.height_at(0.5);
        let (low, high) = trend.swing(0.5, 1.0);
        if is_clear_rise(late) && late > 0.05 * early {
            return Some(Shape::Growing);
        }
        // A start at the minimum is left for the level that the noise keeps up, and then it swings.
        let is_at_rest = high - low < 0.2 * high.abs();
        if is_at_rest && (trend.is_smooth || end - opening > 0.2) {
            return Some(Shape::Stranded);
        }
    }
    let (start, low, now) = (trend.loss_of(opening).max(first), trend.loss_of(lowest), trend.loss_of(end));
    let has_lost = |share: f64| now - low > share * (start - low) && start > low;
    (is_clear_rise(end - lowest) && has_lost(0.1) && trend.turns() < 0.9 && end > trend.height_at(0.75) - trend.error)
        .then(|| {
            if has_lost(0.8) && end - lowest > 0.7 && trend.loss.len() > 20 { Shape::Stranded } else { Shape::TurnedUp }
        })
        .filter(|&shape| shape == Shape::TurnedUp || trend.swing(0.8, 1.0).0 > 0.5 * now)
}

/// A last climb that does not slow down, as an unstable direction makes when it emerges from under a falling loss.
/// Momentum's swings also climb for a while, but slow down on the logarithmic scale.
fn is_taking_off(trend: &Trend) -> bool {
    let climb = trend.final_climb();
    let &[.., a, b, c] = climb else { return false };
    let (steps, rise) = (climb.len() - 1, c - climb[0]);
    let keeps_pace = c - b >= 0.999 * (b - a) && c - b >= 0.9 * rise / steps as f64;
    let is_long = steps >= 10 && 4 * steps >= trend.loss.len();
    let is_high = steps >= 6 && rise > 2.3 + 6.0 * trend.noise;
    // Adaptive rules burst again and again at a level far too low to matter.
    let (before, after) = trend.loss.split_at(trend.loss.len() - steps);
    let share = (after[steps - 1] / before[0]).abs();
    let matters = share > 1e-2 || (share > 1e-12 && before.is_sorted_by(|a, b| a >= b));
    keeps_pace && matters && rise > 10.0 * ROUNDING && (is_long || is_high)
}

/// Swings that last, and that are either a regular zig-zag or large beside the fall.
fn swinging_shape(trend: &Trend, start: f64, errors_fallen: f64) -> Option<Shape> {
    if trend.is_smooth {
        return None;
    }
    let ((low_before, high_before), (low, high)) = (trend.swing(0.25, 0.6), trend.swing(0.6, 1.0));
    let (first, size) = (trend.loss[0], high.abs().max(low.abs()));
    let is_dying_down = high - low < 0.5 * (high_before - low_before);
    let is_still_falling = trend.is_beyond(2.5, trend.height_at(0.25) - trend.height_at(1.0));
    let is_zigzag = trend.turns() > 0.97 && trend.loss.len() >= 12 && high - low > 1e-3 * size.max(1e-3 * start.abs());
    let is_wide = high - low > 0.4 * size;
    let is_far_above_first = high > first + 2.0 * first.abs() && trend.level_at(1.0) > first;
    if (is_wide && is_far_above_first) || (is_zigzag && !is_dying_down && !is_still_falling) {
        return Some(Shape::Swinging);
    }
    let reaches_back = high - low > 0.5 * (start.max(first) - low);
    if !is_wide || !reaches_back || is_still_falling || (is_dying_down && high < start) {
        return None;
    }
    // Batch noise can be as wide as the fall, but it has no rhythm and seldom passes the level of the start.
    let could_be_noise = high < start + 0.25 * start.abs() && !trend.has_rhythm();
    match errors_fallen {
        CLEAR.. if could_be_noise => None,
        1.5.. if could_be_noise => Some(Shape::TooNoisy),
        _ => Some(Shape::Swinging),
    }
}

fn falling_shape(trend: &Trend, start: f64) -> Shape {
    let [middle, late, end] = [0.5, 0.75, 1.0].map(|place| trend.level_at(place));
    let fall = start - end;
    let share_fallen = fall / start.abs();
    let blur = trend.loss_of(trend.height_at(1.0) + 2.0 * trend.error) - end;
    let is_steady = middle - end + blur > 0.6 * (start - middle) && middle - end > blur;
    if share_fallen < LITTLE && is_steady {
        return Shape::Slow;
    }
    let (third_quarter, last_quarter) = (middle - late, late - end);
    let still_falls = trend.is_beyond(2.0, trend.height_at(0.5) - trend.height_at(1.0));
    let is_creeping = last_quarter > 0.85 * third_quarter && (1e-3..0.15).contains(&((middle - end) / middle.abs()));
    if trend.is_smooth && is_creeping && trend.loss.len() >= 20 && middle - end < 0.1 * fall && end.abs() > 1e-5 * fall
    {
        return Shape::Creeping;
    }
    let has_vanished = end.abs() < 1e-6 * fall;
    let is_level = last_quarter < LEVELLED * fall && last_quarter < 0.02 * end.abs();
    let is_level_in_noise = !trend.is_smooth && !still_falls && blur < 0.15 * fall;
    match has_vanished || is_level || is_level_in_noise {
        true if share_fallen < 0.03 && !trend.is_smooth => Shape::Stuck,
        true => Shape::Levelled,
        false if share_fallen < 0.05 => Shape::Slow,
        false => Shape::Falling,
    }
}
