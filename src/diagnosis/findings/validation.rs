//! Whether the loss on held-out data has clearly turned up.

use super::Run;
use super::spikes::{self, Spike};
use super::trend::{quantile, roughness};

/// A rise counts from this share of the lowest level,
const LEAST_RISE: f64 = 0.06;
/// and from this share of all that the run had gained,
const LEAST_LOST: f64 = 0.05;
/// or this much, which in a cross-entropy is a tenth more perplexity.
const ALWAYS_MATTERS: f64 = 0.1;
/// In a classifier, less than this is a few examples.
const LEAST_IN_CROSS_ENTROPY: f64 = 0.02;

/// The held-out loss has risen while the training loss fell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overfit {
    /// The held-out loss at the end, with the noise taken out.
    pub level: f64,
}

pub fn overfit(run: &Run) -> Option<Overfit> {
    let track = run.curve.validation.as_ref()?;
    let readings: Vec<_> = track.readings.iter().filter(|reading| reading.value.is_finite()).collect();
    let values: Vec<f64> = readings.iter().map(|reading| reading.value).collect();
    let count = Some(values.len()).filter(|&count| count >= 3)?;
    let narrow = Turn::of(&values, if count < 8 { 1 } else { (count / 8).max(2) | 1 })?;
    let Turn { best_at, best, end } = narrow;
    let rise = end - best;
    let least_rise = if count < 8 { 2.0 * LEAST_RISE } else { LEAST_RISE };
    let is_large = rise > least_rise * best.abs() && (count < 8 || is_beyond_noise(&values, rise));
    let gained = values[0].max(run.trend.loss[0]) - best;
    let least = if run.curve.accuracy.is_some() { LEAST_IN_CROSS_ENTROPY } else { 0.0 };
    let matters = rise > (LEAST_LOST * gained).clamp(least, ALWAYS_MATTERS);
    // One bad reading is not a turn: the whole last stretch must be higher.
    let tail = &values[count - (count / 5).max(2)..];
    let lasts = quantile(tail.iter().copied(), 0.1) > best + 0.2 * rise;

    let trend = run.trend;
    let best_index = readings[best_at].index;
    let then = trend.height_at(best_index as f64 / (run.curve.loss.len() - 1) as f64);
    let has_trained_on = trend.is_beyond(1.0, then - trend.height_at(1.0) - 0.02);
    // A blow-up also leaves the held-out loss higher, but at a stroke, and it does not climb from there.
    let is_scar = |spike: &Spike| {
        let (before, after) = values.split_at(readings.partition_point(|reading| reading.index < spike.index));
        let was_low = before.last().is_some_and(|last| *last < best + 0.3 * rise);
        spike.index > best_index && was_low && after.iter().all(|value| *value > best + 0.5 * rise)
    };
    (is_large && matters && lasts && has_trained_on && !spikes::recovered(run).iter().any(is_scar))
        .then_some(Overfit { level: end })
}

/// The lowest and the last median of a few readings in a row.
struct Turn {
    best_at: usize,
    best: f64,
    end: f64,
}

impl Turn {
    fn of(values: &[f64], width: usize) -> Option<Self> {
        let level = |from: usize| quantile(values[from..from + width].iter().copied(), 0.5);
        let levels = (0..=values.len() - width).step_by(width.div_ceil(4)).map(|from| (from, level(from)));
        let (from, best) = levels.min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(Self { best_at: from + width / 2, best, end: level(values.len() - width) })
    }
}

/// The lowest of many medians is low by chance, so this takes wide ones, and asks that their readings hardly overlap.
fn is_beyond_noise(values: &[f64], rise: f64) -> bool {
    let width = (values.len() / 4) | 1;
    let noise = roughness(&values[values.len() / 4..]);
    let Some(turn) = Turn::of(values, width) else { return false };
    let among = |from: usize, share: f64| quantile(values[from..from + width].iter().copied(), share);
    let stand_apart = among(values.len() - width, 0.15) > among(turn.best_at - width / 2, 0.85);
    // A dip that is narrower than they are must be far deeper than the noise.
    (stand_apart && turn.end - turn.best > 4.0 * noise / (width as f64).sqrt()) || rise > 6.0 * noise
}
