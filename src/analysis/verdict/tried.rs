//! What comes of looking for a rate: one that was tried, and how others compare with it.

use crate::analysis::ranking::soonest;
use crate::budget::{Budget, Cost};
use crate::descent::Problem;
use crate::error::Result;
use crate::number::{Number, Scalar};

/// A rate that was tried, and how soon it gets somewhere.
#[derive(Clone, Debug)]
pub struct Tried {
    pub rate: Number,
    /// Working rates are not an interval, since a leap can land well by luck. Only those below this are trusted.
    pub lowest_failure: Option<f64>,
    /// A loss that it reaches, and the step by which it does.
    pub(super) pace: Option<(f64, usize)>,
}

#[derive(Clone, Debug)]
pub enum Recommendation {
    Rate(Tried),
    /// No constant rate that was tried works.
    NoRate,
    /// The runs cost too much to try.
    Untried,
}

/// The step at which a run at `rate` first has a loss of at most `goal`, within `steps`.
pub(super) fn steps_to(
    problem: &Problem,
    rate: &Number,
    goal: f64,
    steps: usize,
    budget: &Budget,
) -> Result<Option<usize>> {
    let leg = Problem { steps, resume: None, ..problem.clone() };
    budget.spend(Cost::time(leg.run_cost().nanoseconds))?;
    Ok(soonest(&leg, &[rate.value()], goal, budget)?.map(|arrival| arrival.step))
}

impl Tried {
    /// Whether a rate that works gets as far in not many more steps.
    pub fn is_matched_by(&self, rate: &Number, problem: &Problem, budget: &Budget) -> Result<bool> {
        let ratio = rate.value() / self.rate.value();
        if (0.7..=1.3).contains(&ratio) || self.lowest_failure.is_some_and(|failed| rate.value() >= failed) {
            return Ok((0.7..=1.3).contains(&ratio));
        }
        let Some((goal, steps)) = self.pace else { return Ok((0.4..=2.5).contains(&ratio)) };
        Ok(steps_to(problem, rate, goal, 5 * steps / 2 + 2, budget)?.is_some())
    }
}
