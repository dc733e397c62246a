//! Gives runs up when nobody waits for them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::budget::{Budget, Layout};
use crate::descent::executor::{Executor, Observer};
use crate::descent::problem::Problem;
use crate::error::Result;
use crate::number::Scalar;

/// The budget is asked about this often.
const NANOSECONDS_BETWEEN_LOOKS: f64 = 1e6;

pub struct Cancel<'a> {
    budget: &'a Budget<'a>,
    every: usize,
    next: usize,
    /// In a race, the step at which some run has arrived.
    pub(in crate::descent) last_step: Option<&'a AtomicUsize>,
}

impl<'a> Cancel<'a> {
    /// For `count` runs that are made together.
    pub fn new(problem: &Problem, count: usize, budget: &'a Budget) -> Self {
        let step = problem.shape().step(if count > 1 { Layout::InLanes } else { Layout::Alone }) * count as f64;
        Self { budget, every: (NANOSECONDS_BETWEEN_LOOKS / step) as usize + 1, next: 0, last_step: None }
    }
}

impl<T: Scalar, const N: usize> Observer<T, N> for Cancel<'_> {
    fn next_look(&self, _step: usize) -> usize {
        self.next
    }

    fn look(&mut self, step: usize, runs: &mut Executor<T, N>) -> Result<()> {
        if self.last_step.is_some_and(|last| step >= last.load(Relaxed)) {
            runs.abandon();
        }
        if step < self.next {
            return Ok(());
        }
        self.next += self.every;
        self.budget.still_wanted()
    }
}
