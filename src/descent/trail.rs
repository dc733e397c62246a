//! Every point of a long run. The run keeps only where it was; the other cores work out the rest as it goes.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::sync::{Mutex, PoisonError};

use super::series::Recorded;
use super::watch::is_any_huge;
use crate::loss::Loss;
use crate::number::{Row, WIDE, lane_of, norm};

/// The points in one stretch of a trail.
pub const STRETCH: usize = 8192;

/// Is shown a finished stretch of a column while the run still goes on, by the column's number and the stretch's.
///
/// The columns are the parameters, the loss, then the gradient's length. Which stretches it sees is down to timing.
pub type Meanwhile<'a> = &'a (dyn Fn((usize, usize), &[f64]) + Sync);

/// Gathers a run's points, one after another, and passes them on a stretch at a time.
pub(super) struct Trail<'a> {
    points: Vec<f64>,
    full_at: usize,
    pass_on: &'a mut dyn FnMut(Vec<f64>),
}

impl Trail<'_> {
    #[inline(always)]
    pub fn push<const N: usize>(&mut self, point: &[Row<f64, N>]) {
        if self.points.len() == self.full_at {
            self.end_stretch();
        }
        self.points.extend(lane_of(point, 0));
    }

    #[cold]
    fn end_stretch(&mut self) {
        // A copy: written point by point, memory that another core had last would stall the run at each cache line.
        (self.pass_on)(self.points.clone());
        self.points.clear();
    }
}

/// A trail's points as columns.
pub(super) struct Columns {
    /// Without the rates.
    pub series: Recorded,
    /// Whether a loss is past float32's range, which the run itself did not look for.
    pub has_huge_loss: bool,
}

impl Columns {
    /// Adds a stretch of points, with their losses and gradients worked out in lanes, and returns the first one's step.
    fn extend(&mut self, loss: &Loss, points: &[f64]) -> usize {
        let (series, size) = (&mut self.series, loss.size());
        let steps = series.step.len()..series.step.len() + points.len() / size;
        series.step.extend(steps.clone());
        for (parameter, column) in series.parameters.iter_mut().enumerate() {
            column.extend(points.chunks_exact(size).map(|point| point[parameter]));
        }
        let place = |point: &mut [Row<f64, WIDE>], first: usize, live: usize| {
            for (row, column) in point.iter_mut().zip(&series.parameters) {
                row.0[..live].copy_from_slice(&column[first..first + live]);
            }
        };
        drop(loss.at_each(steps.clone(), true, place, |results, _, live| {
            self.has_huge_loss |= is_any_huge(&results[size], live);
            series.loss.extend(&results[size].0[..live]);
            series.gradient_norm.extend((0..live).map(|lane| norm(lane_of(&results[..size], lane))));
            Ok(())
        }));
        steps.start
    }

    /// Each column from a step on, in the order of [`Meanwhile`].
    fn copies_from(&self, first: usize) -> Vec<Vec<f64>> {
        let Recorded { parameters, loss, gradient_norm, .. } = &self.series;
        parameters.iter().chain([loss, gradient_norm]).map(|column| column[first..].to_vec()).collect()
    }
}

/// Lets `run` lay a trail of at most `most_points`.
pub(super) fn follow<R>(
    loss: &Loss,
    most_points: usize,
    (shares_cores, meanwhile): (bool, Option<Meanwhile>),
    run: impl FnOnce(&mut Trail) -> R,
) -> (Columns, R) {
    let (size, (sender, stretches), is_running) = (loss.size(), channel::<Vec<f64>>(), AtomicBool::new(true));
    // Whoever holds the lock takes the oldest stretch, so the columns grow in order.
    let shared =
        Mutex::new((stretches, Columns { series: Recorded::with_room(size, most_points), has_huge_loss: false }));
    let wanted = || meanwhile.filter(|_| shares_cores && is_running.load(Relaxed));
    let take_a_stretch = || {
        let (first, copies) = {
            let (stretches, columns) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            let first = columns.extend(loss, &stretches.try_recv().unwrap_or_default());
            (first, wanted().map(|_| columns.copies_from(first)))
        };
        for (number, column) in copies.iter().flatten().enumerate() {
            wanted().inspect(|show| show((number, first / STRETCH), column));
        }
    };
    let ran = rayon::in_place_scope(|scope| {
        let mut pass_on = |points: Vec<f64>| {
            drop(sender.send(points));
            if shares_cores { scope.spawn(|_| take_a_stretch()) } else { take_a_stretch() }
        };
        let points = Vec::with_capacity(size * STRETCH.min(most_points));
        let mut trail = Trail { points, full_at: size * STRETCH, pass_on: &mut pass_on };
        let ran = run(&mut trail);
        is_running.store(false, Relaxed);
        drop(sender.send(trail.points));
        take_a_stretch();
        ran
    });
    (shared.into_inner().unwrap_or_else(PoisonError::into_inner).1, ran)
}
