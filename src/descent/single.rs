//! One run, with or without its points written down.

use super::executor::{Executor, Observer};
use super::observers::{Cancel, OnStretch, Quantity, Recorded, Recorder, STRETCH, Stopper, Summary, stream};
use super::problem::Problem;
use super::run::{Detail, Run};
use super::shaping::Precision;
use super::snapshot::Snapshot;
use super::state::State;
use crate::budget::{Budget, Layout};
use crate::error::{Code, Result};
use crate::number::Number;

/// From this many points on, and up to this many nanoseconds for each in a lane, evaluating them again together is
/// quicker than writing down the loss at each step.
const WORTH_STREAMING: (usize, f64) = (2000, 25.0);

/// What to write down of a run.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    /// At least 2.
    pub most_points: usize,
    pub quantities: &'a [Quantity],
    /// A step to keep whatever the stride, for a chart that ends there.
    pub frame: Option<usize>,
    pub snapshot: bool,
    pub on_stretch: Option<OnStretch<'a>>,
}

impl Wanted<'_> {
    pub fn points(most_points: usize) -> Self {
        Self { most_points, quantities: Quantity::USUAL, frame: None, snapshot: false, on_stretch: None }
    }

    pub fn losses(most_points: usize) -> Self {
        Self { quantities: &[Quantity::Loss], ..Self::points(most_points) }
    }

    /// An odd stride keeps a zig-zag visible.
    fn stride(&self, problem: &Problem) -> usize {
        problem.steps.div_ceil(self.most_points - 1) | 1
    }

    fn suits_streaming(&self, problem: &Problem) -> bool {
        let is_as_evaluated = problem.penalised.is_none() && problem.precision == Precision::Float64;
        self.quantities == Quantity::USUAL
            && is_as_evaluated
            && !self.snapshot
            && problem.resume.is_none()
            && self.stride(problem) == 1
            && problem.steps >= WORTH_STREAMING.0
            && problem.loss.shape().evaluation(Layout::InLanes) <= WORTH_STREAMING.1
    }

    fn recorder<'a>(&self, problem: &'a Problem) -> Recorder<'a> {
        let mut recorder = Recorder::new(problem, self.stride(problem), self.quantities);
        recorder.keeps_snapshot = self.snapshot;
        let first = problem.resume.as_ref().map_or(0, |snapshot| snapshot.step);
        recorder.frame = self.frame.unwrap_or(0).saturating_sub(first);
        recorder
    }
}

/// One run, and how closely it is watched.
#[derive(Clone, Copy)]
struct Single<'a> {
    problem: &'a Problem,
    rate: &'a Number,
    detail: Detail,
    notes_overflow: bool,
    budget: &'a Budget<'a>,
}

impl Single<'_> {
    /// Returns the observer, and what `finish` makes of the run.
    fn run<O: Observer<f64, 1>, R>(self, observer: O, finish: impl Fn(&Run) -> R) -> Result<(O, R)> {
        let _span = tracing::debug_span!("run", steps = self.problem.steps).entered();
        let (problem, mut finished) = (self.problem, None);
        let mut keep = |_, run: &Run| finished = Some(finish(run));
        let summary = Summary::new(problem, 1, self.detail, &mut keep);
        let summary = if self.notes_overflow { summary } else { summary.without_overflow() };
        let mut all = (observer, (summary, (Stopper::of(problem), Cancel::new(problem, 1, self.budget))));
        Executor::new(problem, State::new(problem, self.rate)).run(problem.steps, &mut all)?;
        let observer = all.0;
        Ok((observer, finished.ok_or_else(|| Code::Internal.because("A run ended without a result."))?))
    }
}

/// Makes one run, and returns what `finish` makes of it.
pub fn run_one<R>(
    problem: &Problem,
    rate: &Number,
    detail: Detail,
    budget: &Budget,
    finish: impl Fn(&Run) -> R,
) -> Result<R> {
    Ok(Single { problem, rate, detail, notes_overflow: true, budget }.run((), finish)?.1)
}

/// The same as [`run_one`], and writes down what is `wanted` of its points.
pub fn record<R>(
    problem: &Problem,
    rate: &Number,
    detail: Detail,
    wanted: Wanted,
    budget: &Budget,
    finish: impl Fn(&Run) -> R,
) -> Result<(Recorded, R)> {
    let single = Single { problem, rate, detail, notes_overflow: true, budget };
    if wanted.suits_streaming(problem) {
        let shares_cores = problem.steps >= STRETCH && budget.shares(problem.run_cost());
        let streamed = Single { notes_overflow: false, ..single };
        let (series, finished) =
            stream(problem, shares_cores, wanted.on_stretch, |points| streamed.run(points, &finish))?;
        // A run whose loss overflowed is made again, for its outcome to say when.
        return Ok((series, finished.map_or_else(|| single.run((), finish).map(|again| again.1), Ok)?));
    }
    let first = problem.resume.as_ref().map_or(0, |snapshot| snapshot.step);
    let (recorder, (steps, overflow, finished)) =
        single.run(wanted.recorder(problem), |run| (run.steps - first, run.overflow, finish(run)))?;
    let mut series = recorder.series;
    let snapshot = series.snapshot.take().map(|snapshot| Snapshot { overflow, ..snapshot });
    if steps < problem.steps && wanted.stride(problem) > 1 {
        // The stride was chosen for a longer run than took place.
        let shorter = Problem { steps, ..problem.clone() };
        series = Single { problem: &shorter, detail: Detail::Status, ..single }
            .run(wanted.recorder(&shorter), |_| ())?
            .0
            .series;
    }
    Ok((Recorded { snapshot, ..series }, finished))
}
