//! Jumps that a run recovered from.

use super::Run;
use super::trend::{quantile, roughness};

/// The points before a jump that give the level which it left.
const CALM: usize = 5;
/// The points around it that give the noise.
const RECENT: usize = 48;
/// A spike is this many standard deviations of the noise high, and at least `LEAST_JUMP` in the logarithm.
const HIGH: f64 = 6.0;
const LEAST_JUMP: f64 = 0.2;
const MOST_SPIKES: usize = 100;

/// A jump, by the index of its highest point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spike {
    pub index: usize,
    /// The loss at that point.
    pub peak: f64,
}

pub fn recovered(run: &Run) -> Vec<Spike> {
    let (heights, loss) = (run.trend.heights(), run.trend.loss);
    let (mut spikes, mut at, mut noise) = (Vec::new(), 3, (0, f64::INFINITY));
    while at < heights.len() && spikes.len() < MOST_SPIKES {
        let before = &heights[at.saturating_sub(CALM)..at];
        if heights[at] - before.iter().copied().fold(f64::INFINITY, f64::min) < LEAST_JUMP {
            at += 1;
            continue;
        }
        // The noise changes slowly, and takes long to measure.
        if at >= noise.0 {
            let from = at.saturating_sub(RECENT / 3);
            let stretch = &heights[from..(from + RECENT).min(heights.len())];
            noise = (at + RECENT / 6, roughness(stretch));
        }
        let level = quantile(before.iter().copied(), 0.5).min(heights[at - 1] + 2.0 * noise.1);
        if heights[at] - level < (HIGH * noise.1).max(LEAST_JUMP) || is_restart(run, at) {
            at += 1;
            continue;
        }
        let mut peak = at;
        let is_back = (at..heights.len()).find(|&later| {
            peak = if heights[later] > heights[peak] { later } else { peak };
            heights[later] < level + (0.2 * (heights[peak] - level)).min(0.7)
        });
        let Some(back) = is_back else { break };
        // Under heavy noise, one hard batch stands out by chance.
        let recent = loss[at.saturating_sub(RECENT).max(at / 2)..at].iter().copied().fold(0.0, f64::max);
        let is_plain = noise.1 < 0.1 && before.iter().all(|calm| heights[peak] > calm + 4.0 * noise.1);
        if is_plain || (loss[peak] > 4.0 * recent && loss[peak] > 0.5 * loss[0]) || loss[peak] > 100.0 * recent {
            spikes.push(Spike { index: run.index(peak), peak: loss[peak] });
        }
        at = back + 1;
    }
    spikes
}

/// A schedule that starts again raises the loss by design.
fn is_restart(run: &Run, point: usize) -> bool {
    let rate_at = |point: usize| run.curve.rate.as_ref().map(|rate| rate.at(run.index(point)));
    let (earlier, now) = (rate_at(point.saturating_sub(CALM).max(point / 2)), rate_at(point));
    let lowest = rate_at(point - 1).zip(earlier).map(|(a, b)| a.min(b));
    let is_usual = now <= run.curve.rate.as_ref().map(|rate| 1.5 * rate.at(0).max(rate.last()));
    is_usual && now.zip(lowest).is_some_and(|(now, lowest)| now > 3.0 * lowest)
}
