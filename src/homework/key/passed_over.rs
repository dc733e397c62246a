//! Which draws a question in words rules out.
//!
//! This is part of the stored format of an exercise: if it changed, so would a student's numbers. It therefore reads the
//! problem's own steps by fixed rules, and never asks the judge, which may come to know better.

use crate::analysis::{Judge, Starts, Status};
use crate::budget::Budget;
use crate::descent::{Detail, Problem, Run, run_one};
use crate::error::Result;
use crate::number::{Number, is_rise, range};

/// With fewer steps, a loss that is not plainly falling shows nothing.
const FEWEST_STEPS: usize = 34;

/// What the steps of a run that has no closed form show.
#[derive(PartialEq)]
pub enum Sight {
    Nothing,
    /// It never moves, or falls for ever.
    NoRemedy,
    Enough,
}

fn is_unclear(run: &Run) -> bool {
    let (first, tail) = (run.first_loss, run.tail_losses);
    let has_risen = is_rise(first, run.loss, run.loss.min(f64::MAX));
    let never_rises = |lag: usize| tail.iter().zip(tail.iter().skip(lag)).all(|(a, b)| !is_rise(*a, *b, first));
    let (late_low, late_high) = range(tail[tail.len().saturating_sub(run.steps.div_ceil(2))..].iter().copied());
    let (middle_low, middle_high) = range(run.middle_losses.iter().copied());
    let floor = late_low.min(middle_low);
    let is_falling = (!has_risen && (never_rises(1) || (tail.len() > 4 && never_rises(2))))
        || (late_high < first && late_high - floor < 0.25 * (middle_high - floor));
    run.steps == 0 || (!is_falling && (run.steps < FEWEST_STEPS || (has_risen && tail.is_sorted())))
}

pub fn sight(problem: &Problem, rate: &Number, budget: &Budget) -> Result<Sight> {
    budget.spend(problem.run_cost())?;
    let judge = Judge::new(problem, Starts::Given, budget)?;
    let is_sloped = || problem.loss.quadratic().is_some_and(|quadratic| quadratic.falls_for_ever_from(&problem.start));
    run_one(problem, rate, Detail::Verdict, budget, |run| {
        let has_fallen = run.has_plunged || (run.overflow.float32_step.is_none() && run.loss < run.first_loss);
        match judge.outcome(rate, run).status {
            _ if run.first_gradient_norm == 0.0 && run.point == run.start => Sight::NoRemedy,
            Status::Overflowed | Status::Diverging if has_fallen && run.steps > 0 => Sight::NoRemedy,
            Status::Unfinished if has_fallen && is_sloped() => Sight::NoRemedy,
            Status::Unfinished if is_unclear(run) => Sight::Nothing,
            _ => Sight::Enough,
        }
    })
}
