//! Where one run of a file ends and the next begins.

use std::ops::Range;

use crate::diagnosis::findings::quantile;

/// A counter, and its value at each loss.
pub struct Count<'a> {
    pub name: &'a str,
    pub steps: Vec<f64>,
    /// It is named like a count of batches, which starts again in every epoch.
    pub is_within_epoch: bool,
}

/// One run's share of the losses.
#[derive(Debug, Default)]
pub struct Run {
    pub points: Range<usize>,
    /// The first index at which a counter went back and the run carried on.
    pub resumed_at: Option<usize>,
}

/// A run begins where a counter falls, no other rises, and the loss does not carry on from where it was.
pub fn split(loss: &[f64], counts: &[Count]) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut run = Run::default();
    for index in 1..loss.len() {
        let change = |count: &Count| count.steps[index] - count.steps[index - 1];
        let Some(count) = counts.iter().find(|count| change(count) < 0.0) else { continue };
        if counts.iter().any(|count| change(count) > 0.0) {
            continue;
        }
        let first = run.points.start;
        let seam = Seam::at(&loss[first..], index - first);
        let (now, before) = (count.steps[index], count.steps[index - 1]);
        let is_new = if count.is_within_epoch {
            seam.is_back_at_start()
        } else if now <= count.steps[first].max(1.0) {
            !seam.carries_on()
        } else {
            now < 0.5 * before && seam.is_back_at_start()
        };
        if is_new {
            runs.push(Run { points: first..index, ..run });
            run = Run { points: index..index, resumed_at: None };
        } else if !count.is_within_epoch {
            run.resumed_at.get_or_insert(index);
        }
    }
    runs.push(Run { points: run.points.start..loss.len(), ..run });
    runs
}

/// The loss around a place where a counter falls.
struct Seam {
    start: f64,
    before: f64,
    after: f64,
    /// The usual change from one point to the next, just before.
    jitter: f64,
}

impl Seam {
    fn at(loss: &[f64], index: usize) -> Self {
        let width = (index / 10).clamp(1, 5);
        let level = |from: usize| quantile(loss[from..].iter().copied().take(width), 0.5);
        let recent = &loss[index.saturating_sub(10).max(index / 2)..index];
        let changes = recent.windows(2).map(|pair| (pair[1] - pair[0]).abs());
        let jitter = if recent.len() > 1 { quantile(changes, 0.5) } else { 0.0 };
        Self { start: level(0).max(loss[0]), before: level(index - width), after: level(index), jitter }
    }

    fn fall(&self) -> f64 {
        self.start - self.before
    }

    fn carries_on(&self) -> bool {
        let gap = (self.after - self.before).abs();
        gap < 0.25 * self.fall() && gap < 0.15 * self.before.abs() + 3.0 * self.jitter
    }

    fn is_back_at_start(&self) -> bool {
        let has_fallen = self.fall() > 6.0 * self.jitter && self.fall() > 0.1 * self.start.abs();
        has_fallen && self.after - self.before > 0.6 * self.fall()
    }
}
