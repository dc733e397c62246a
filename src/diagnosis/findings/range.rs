//! A range test: the rate is multiplied up, step by step, until the loss turns.

use super::trend::quantile;
use crate::diagnosis::Curve;

const FEWEST_POINTS: usize = 10;
/// A warm-up can climb over two decades as well, so a climb with no turn needs three.
const DECADES: f64 = 2.0;
const DECADES_WITH_NO_TURN: f64 = 3.0;
/// The loss is smoothed over this share of the test.
const SMOOTHING: usize = 20;
const MOST_LEVELS: usize = 400;

/// Where the loss is lowest in a range test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RangeTest {
    /// The first and the last rate.
    pub rates: (f64, f64),
    /// The point at the bottom, its rate, and the smoothed loss there.
    pub index: usize,
    pub rate: f64,
    pub loss: f64,
    /// Whether the loss rose again before the test ended.
    pub has_turned: bool,
}

pub fn range_test(curve: &Curve) -> Option<RangeTest> {
    let (track, count) = (curve.rate.as_ref()?, curve.loss.len());
    let first = track.readings.iter().find(|reading| reading.value > 0.0)?;
    let (low, high) = (first.value, track.last());
    let decades = libm::log10(high / low);
    // A warm-up climbs by a sum or a power, and so makes most of its decades at once.
    let is_geometric = [0.25, 0.5, 0.75].into_iter().all(|share| {
        let index = first.index + ((count - 1 - first.index) as f64 * share).round() as usize;
        (libm::log10(track.at(index) / low) / decades - share).abs() < 0.15
    });
    let climbs = track.finite().is_sorted_by(|a, b| a <= b);
    if count < FEWEST_POINTS || !climbs || !is_geometric || decades < DECADES - 0.05 {
        return None;
    }

    // What follows a blow-up may fall a long way, and means nothing.
    let mut highest = curve.loss[0].abs();
    let sound = curve.loss.iter().take_while(|&&loss| {
        let is_sound = loss.is_finite() && loss < 4.0 * highest;
        highest = highest.max(loss.abs());
        is_sound
    });
    let loss = &curve.loss[..sound.count()];
    let reach = count / SMOOTHING / 2;
    let level =
        |at: usize| quantile(loss[at.saturating_sub(reach)..loss.len().min(at + reach + 1)].iter().copied(), 0.5);
    let levels: Vec<(usize, f64)> =
        (0..loss.len()).step_by(count.div_ceil(MOST_LEVELS)).map(|at| (at, level(at))).collect();

    // The bottom is the end of the deepest fall. A smoothed log can start lower still, before the rate matters.
    let (mut top, mut bottom) = (f64::NEG_INFINITY, (0.0, 0, 0.0));
    for &(at, level) in &levels {
        top = top.max(level);
        if top - level > bottom.0 {
            bottom = (top - level, at, level);
        } else if bottom.0 > 0.2 * top.abs() && top - level < 0.5 * bottom.0 {
            break;
        }
    }
    let (fall, index, lowest) = bottom;
    let has_risen =
        levels.iter().any(|&(at, level)| at > index && level > lowest + (0.05 * fall).min(0.1 * lowest.abs()));
    let has_turned = has_risen || loss.len() < count;
    let is_test = fall > 0.01 * lowest.abs() && (has_turned || decades >= DECADES_WITH_NO_TURN);
    is_test.then(|| RangeTest { rates: (low, high), index, rate: track.at(index).max(low), loss: lowest, has_turned })
}
