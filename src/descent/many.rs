//! Many runs of one problem, in blocks of lanes, on all cores.

use std::ops::Range;

use super::run::{Detail, Run, WINDOW, no_result};
use super::watch::Watch;
use super::{Knob, Problem, Stepper};
use crate::budget::{Budget, Cost};
use crate::error::Result;
use crate::number::{LANES, Number, WIDE};

/// A block's rows should about fit the nearest cache.
const BLOCK_BYTES: usize = 40 << 10;

const FEWEST_IN_LANES: usize = 3;

/// Runs that differ in a few knobs.
pub struct Varied<'a> {
    pub count: usize,
    /// For the runs' rate, unless a knob sets it.
    pub rate: Number,
    /// Each knob's value, by the run's number.
    pub knobs: &'a [(Knob, &'a (dyn Fn(usize) -> f64 + Sync))],
}

impl Problem {
    /// What [`run_many`] costs.
    pub fn many_runs_cost(&self, count: usize) -> Cost {
        if count < FEWEST_IN_LANES {
            return self.run_cost(false) * count as f64;
        }
        let (size, threads) = (self.loss.size(), rayon::current_num_threads().min(count.div_ceil(LANES)));
        let block_bytes = 8 * size * (8 * WIDE + 4 * WINDOW * LANES);
        let computed = if self.loss.is_logistic() { count } else { count.next_multiple_of(LANES) };
        self.run_cost(true) * computed as f64 + Cost::scratch((threads * block_bytes) as f64)
    }
}

fn run_block<const N: usize, R>(
    problem: &Problem,
    varied: &Varied,
    block: Range<usize>,
    detail: Detail,
    budget: &Budget,
    finish: &impl Fn(usize, &Run) -> R,
) -> Result<Vec<R>> {
    let knobs = varied.knobs.iter().map(|(knob, value)| (*knob, |lane| value(block.start + lane)));
    let stepper = Stepper::<f64, N>::varied(problem, &varied.rate, block.len(), knobs);
    let mut results: Vec<Option<R>> = block.clone().map(|_| None).collect();
    Watch::new(problem, stepper, detail)
        .run(None, budget, &mut |number, run| results[number] = Some(finish(block.start + number, run)))?;
    results.into_iter().map(|result| result.ok_or_else(no_result)).collect()
}

/// Makes the runs, and returns what `finish` makes of each one's number and run. Each equals the run alone, bit for bit.
pub fn run_many<R: Send>(
    problem: &Problem,
    varied: &Varied,
    detail: Detail,
    budget: &Budget,
    finish: impl Fn(usize, &Run) -> R + Sync,
) -> Result<Vec<R>> {
    let count = varied.count;
    let cost = problem.many_runs_cost(count);
    let share = if budget.shares(cost) { count.div_ceil(rayon::current_num_threads()) } else { count };
    let width = if count < FEWEST_IN_LANES {
        1
    } else if problem.loss.is_logistic() {
        share.min(LANES)
    } else {
        let rows = 4 * problem.loss.size() + 3;
        (BLOCK_BYTES / 8 / rows / LANES * LANES).clamp(2 * LANES, WIDE - LANES).min(share.next_multiple_of(LANES))
    };
    // Worked out here, or every thread would wait for the one that got to it first.
    problem.loss.quadratic();
    let block = |&number: &usize| {
        let block = number * width..count.min((number + 1) * width);
        if width == 1 {
            run_block::<1, R>(problem, varied, block, detail, budget, &finish)
        } else {
            run_block::<WIDE, R>(problem, varied, block, detail, budget, &finish)
        }
    };
    let blocks = budget.map(cost, &(0..count.div_ceil(width)).collect::<Vec<_>>(), block)?;
    let mut results = Vec::with_capacity(count);
    blocks.into_iter().for_each(|block| results.extend(block));
    Ok(results)
}
