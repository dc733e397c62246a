//! Every point of a long run. The run keeps only where it was; the other cores work out the rest as it goes.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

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

/// Writes `points` to the parameters' columns, and their losses and gradients, worked out in lanes, to the last two.
fn fill(loss: &Loss, points: &[f64], columns: &mut [&mut [f64]]) {
    let size = loss.size();
    let (parameters, [losses, norms]) = columns.split_at_mut(size) else { return };
    for (parameter, column) in parameters.iter_mut().enumerate() {
        column.iter_mut().zip(points.chunks_exact(size)).for_each(|(entry, point)| *entry = point[parameter]);
    }
    let place = |point: &mut [Row<f64, WIDE>], first: usize, live: usize| {
        for (row, column) in point.iter_mut().zip(&*parameters) {
            row.0[..live].copy_from_slice(&column[first..first + live]);
        }
    };
    drop(loss.at_each(0..points.len() / size, true, place, |results, first, live| {
        losses[first..first + live].copy_from_slice(&results[size].0[..live]);
        for (lane, length) in norms[first..first + live].iter_mut().enumerate() {
            *length = norm(lane_of(&results[..size], lane));
        }
        Ok(())
    }));
}

/// Lets `run` lay a trail of at most `most_points`, and returns its columns, in the order of [`Meanwhile`].
pub(super) fn follow<R>(
    loss: &Loss,
    most_points: usize,
    (shares_cores, meanwhile): (bool, Option<Meanwhile>),
    run: impl FnOnce(&mut Trail) -> R,
) -> (Vec<Vec<f64>>, R) {
    let size = loss.size();
    let mut columns: Vec<Vec<f64>> = (0..size + 2).map(|_| vec![0.0; most_points]).collect();
    let mut unfilled: Vec<_> = columns.iter_mut().map(|column| column.chunks_mut(STRETCH)).collect();
    let (is_running, mut count) = (&AtomicBool::new(true), 0);
    let ran = rayon::in_place_scope_fifo(|scope| {
        let mut pass_on = |points: Vec<f64>| {
            let (stretch, mut columns) =
                (count / STRETCH, unfilled.iter_mut().filter_map(Iterator::next).collect::<Vec<_>>());
            count += points.len() / size;
            if !(shares_cores && is_running.load(Relaxed)) {
                return fill(loss, &points, &mut columns);
            }
            scope.spawn_fifo(move |_| {
                fill(loss, &points, &mut columns);
                for (number, column) in columns.iter().enumerate().take_while(|_| is_running.load(Relaxed)) {
                    meanwhile.inspect(|show| show((number, stretch), column));
                }
            });
        };
        let points = Vec::with_capacity(size * STRETCH.min(most_points));
        let mut trail = Trail { points, full_at: size * STRETCH, pass_on: &mut pass_on };
        let ran = run(&mut trail);
        is_running.store(false, Relaxed);
        (trail.pass_on)(trail.points);
        ran
    });
    columns.iter_mut().for_each(|column| column.truncate(count));
    (columns, ran)
}
