//! Every point of a long run. The run keeps only where it was; the other cores work out the rest as it goes.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::sync::{Mutex, PoisonError};

use super::recorder::Recorded;
use super::summary::is_any_huge;
use crate::descent::executor::{Executor, Glimpse, Observer};
use crate::descent::problem::Problem;
use crate::error::Result;
use crate::loss::{Loss, Needs};
use crate::number::{Row, WIDE, lane_of, norm};

/// The points in one stretch.
pub const STRETCH: usize = 8192;

/// Is shown a finished stretch of a column while the run still goes on, by the column's number and the stretch's.
///
/// The columns are the parameters, the loss, then the gradient's length. Which stretches it sees is down to timing.
pub type OnStretch<'a> = &'a (dyn Fn((usize, usize), &[f64]) + Sync);

/// Gathers a run's points, one after another, and passes them on a stretch at a time.
pub struct Points<'a> {
    points: Vec<f64>,
    full_at: usize,
    /// The rate that led to each point, if it can change.
    rates: Option<Vec<f64>>,
    pass_on: &'a mut dyn FnMut(Vec<f64>),
}

impl Observer<f64, 1> for Points<'_> {
    fn next_look(&self, step: usize) -> usize {
        if self.rates.is_some() { step } else { usize::MAX }
    }

    fn look(&mut self, step: usize, runs: &mut Executor<f64, 1>) -> Result<()> {
        let state = runs.state();
        self.rates
            .iter_mut()
            .for_each(|rates| rates.push(if state.step == 0 { f64::NAN } else { state.step_rate()[0] }));
        self.glimpse(step, runs.glimpse());
        Ok(())
    }

    fn is_glimpsing(&self) -> bool {
        true
    }

    #[inline(always)]
    fn glimpse(&mut self, _step: usize, seen: Glimpse<f64, 1>) {
        if self.points.len() == self.full_at {
            self.end_stretch();
        }
        self.points.extend(lane_of(seen.point, 0));
    }
}

impl Points<'_> {
    #[cold]
    fn end_stretch(&mut self) {
        // A copy: written point by point, memory that another core had last would stall the run at each cache line.
        (self.pass_on)(self.points.clone());
        self.points.clear();
    }
}

/// The points as columns.
struct Columns {
    step: Vec<usize>,
    parameters: Vec<Vec<f64>>,
    loss: Vec<f64>,
    gradient_norm: Vec<f64>,
    has_huge_loss: bool,
}

impl Columns {
    /// Adds a stretch of points, with their losses and gradients worked out in lanes, and returns the first one's step.
    fn extend(&mut self, loss: &Loss, points: &[f64]) -> usize {
        let size = loss.size();
        let steps = self.step.len()..self.step.len() + points.len() / size;
        self.step.extend(steps.clone());
        for (parameter, column) in self.parameters.iter_mut().enumerate() {
            column.extend(points.chunks_exact(size).map(|point| point[parameter]));
        }
        let place = |point: &mut [Row<f64, WIDE>], first: usize, live: usize| {
            for (row, column) in point.iter_mut().zip(&self.parameters) {
                row.0[..live].copy_from_slice(&column[first..first + live]);
            }
        };
        drop(loss.at_each(steps.clone(), Needs::BOTH, place, |results, _, live| {
            self.has_huge_loss |= is_any_huge(&results[size], live);
            self.loss.extend(&results[size].0[..live]);
            self.gradient_norm.extend((0..live).map(|lane| norm(lane_of(&results[..size], lane))));
            Ok(())
        }));
        steps.start
    }

    /// Each column from a step on, in the order of [`OnStretch`].
    fn copies_from(&self, first: usize) -> Vec<Vec<f64>> {
        let Self { parameters, loss, gradient_norm, .. } = self;
        parameters.iter().chain([loss, gradient_norm]).map(|column| column[first..].to_vec()).collect()
    }
}

/// Lets `run` make a run under the observer that it is given, and hand that back.
///
/// What it made of the run is `None` if a loss was past float32's range, which the run itself did not look for.
pub fn stream<R>(
    problem: &Problem,
    shares_cores: bool,
    on_stretch: Option<OnStretch>,
    run: impl for<'a> FnOnce(Points<'a>) -> Result<(Points<'a>, R)>,
) -> Result<(Recorded, Option<R>)> {
    let (loss, most_points) = (&*problem.loss, problem.steps + 1);
    let (size, (sender, stretches), is_running) = (loss.size(), channel::<Vec<f64>>(), AtomicBool::new(true));
    // Whoever holds the lock takes the oldest stretch, so the columns grow in order.
    let list = || Vec::with_capacity(most_points);
    let (step, parameters) = (Vec::with_capacity(most_points), (0..size).map(|_| list()).collect());
    let shared = Mutex::new((
        stretches,
        Columns { step, parameters, loss: list(), gradient_norm: list(), has_huge_loss: false },
    ));
    let wanted = || on_stretch.filter(|_| shares_cores && is_running.load(Relaxed));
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
        let rates = problem.changes_rate().then(|| Vec::with_capacity(most_points));
        let ran = run(Points { points, full_at: size * STRETCH, rates, pass_on: &mut pass_on });
        is_running.store(false, Relaxed);
        ran.map(|(last, finished)| {
            drop(sender.send(last.points));
            take_a_stretch();
            (last.rates, finished)
        })
    });
    let (rate, finished) = ran?;
    let Columns { step, parameters, loss, gradient_norm, has_huge_loss } =
        shared.into_inner().unwrap_or_else(PoisonError::into_inner).1;
    let (parameters, loss, gradient_norm) = (Some(parameters), Some(loss), Some(gradient_norm));
    Ok((
        Recorded { step, parameters, loss, gradient_norm, rate, ..Recorded::default() },
        (!has_huge_loss).then_some(finished),
    ))
}
