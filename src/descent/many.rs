//! Many runs of one problem, in blocks of lanes, on all cores.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::executor::Executor;
use super::observers::{Cancel, Stopper, Summary};
use super::problem::Problem;
use super::run::{Detail, End, Run};
use super::state::{Knob, State};
use crate::budget::{Budget, FEWEST_IN_LANES};
use crate::error::Result;
use crate::number::{LANES, Number, WIDE};

/// A block's rows should about fit the nearest cache.
const BLOCK_BYTES: usize = 40 << 10;

/// Runs that differ in a few knobs.
pub struct Varied<'a> {
    pub count: usize,
    /// For the runs' rate, unless a knob sets it.
    pub rate: Number,
    /// Each knob's value, by the run's number.
    pub knobs: &'a [(Knob, &'a (dyn Fn(usize) -> f64 + Sync))],
}

impl Varied<'_> {
    pub fn one(rate: &Number) -> Self {
        Self { count: 1, rate: rate.clone(), knobs: &[] }
    }
}

/// What the blocks of one call have in common.
struct Blocks<'a, F> {
    problem: &'a Problem,
    varied: &'a Varied<'a>,
    detail: Detail,
    /// Runs that are still going after this step are given up.
    last_step: Option<&'a AtomicUsize>,
    finish: F,
}

impl<R: Send, F: Fn(usize, &Run) -> R + Sync> Blocks<'_, F> {
    fn run_one<const N: usize>(&self, block: Range<usize>, budget: &Budget) -> Result<Vec<R>> {
        let knobs = self.varied.knobs.iter().map(|(knob, value)| (*knob, |lane| value(block.start + lane)));
        let (problem, count) = (self.problem, block.len());
        let state = State::<f64, N>::varied(problem, &self.varied.rate, count, knobs);
        let mut results: Vec<Option<R>> = block.clone().map(|_| None).collect();
        let finish = &mut |number, run: &Run| results[number] = Some((self.finish)(block.start + number, run));
        let mut cancel = Cancel::new(problem, count, budget);
        cancel.last_step = self.last_step;
        let mut observers = (Summary::new(problem, count, self.detail, finish), (Stopper::of(problem), cancel));
        Executor::new(problem, state).run(problem.steps, &mut observers)?;
        let mut finished = Vec::with_capacity(block.len());
        finished.extend(results.into_iter().flatten());
        Ok(finished)
    }

    /// What `finish` makes of the runs that were not given up, in order.
    fn run_all(&self, budget: &Budget) -> Result<Vec<R>> {
        let (problem, count) = (self.problem, self.varied.count);
        let cost = problem.many_runs_cost(count);
        let share = if budget.shares(cost) { count.div_ceil(rayon::current_num_threads()) } else { count };
        let most_lanes = problem.loss.objective().most_lanes();
        let width = if count < FEWEST_IN_LANES {
            1
        } else if most_lanes < WIDE {
            share.min(most_lanes)
        } else {
            let rows = 4 * problem.loss.size() + 3;
            (BLOCK_BYTES / 8 / rows / LANES * LANES).clamp(2 * LANES, WIDE - LANES).min(share.next_multiple_of(LANES))
        };
        // Worked out here, or every thread would wait for the one that got to it first.
        problem.loss.quadratic();
        let block = |&number: &usize| {
            let block = number * width..count.min((number + 1) * width);
            if width == 1 { self.run_one::<1>(block, budget) } else { self.run_one::<WIDE>(block, budget) }
        };
        let blocks = budget.map(cost, &(0..count.div_ceil(width)).collect::<Vec<_>>(), block)?;
        let mut results = Vec::with_capacity(count);
        blocks.into_iter().for_each(|block| results.extend(block));
        Ok(results)
    }
}

/// Makes the runs, and returns what `finish` makes of each one's number and run. Each equals the run alone, bit for bit.
pub fn run_many<R: Send>(
    problem: &Problem,
    varied: &Varied,
    detail: Detail,
    budget: &Budget,
    finish: impl Fn(usize, &Run) -> R + Sync,
) -> Result<Vec<R>> {
    let _span = tracing::debug_span!("runs", count = varied.count, steps = problem.steps).entered();
    Blocks { problem, varied, detail, last_step: None, finish }.run_all(budget)
}

/// A run that met its stop.
pub struct Arrival {
    pub run: usize,
    pub step: usize,
    pub loss: f64,
}

/// The first of the runs to meet the stop; of several at one step, the one with the lowest loss. The rest go no further.
pub fn race(problem: &Problem, varied: &Varied, budget: &Budget) -> Result<Option<Arrival>> {
    let last_step = &AtomicUsize::new(usize::MAX);
    let finish = |number, run: &Run| {
        let arrival = (run.end == End::StopMet).then_some(Arrival { run: number, step: run.steps, loss: run.loss })?;
        last_step.fetch_min(arrival.step, Relaxed);
        Some(arrival)
    };
    let arrivals =
        Blocks { problem, varied, detail: Detail::Status, last_step: Some(last_step), finish }.run_all(budget)?;
    Ok(arrivals.into_iter().flatten().min_by(|a, b| a.step.cmp(&b.step).then(a.loss.total_cmp(&b.loss))))
}
