//! Which runs failed, and which did best.

use super::outcome::ARRIVED;
use super::{Behavior, Judgement};
use crate::budget::Budget;
use crate::descent::{Arrival, Knob, Measure, Problem, Stop, Varied, race};
use crate::error::Result;
use crate::number::{Number, Scalar};

/// Jitter fails if it stays this share of the fall above the lowest loss.
const JITTER_ALLOWED: f64 = 0.01;

/// Runs from one start, measured against each other.
pub(super) struct Field {
    first: f64,
    lowest: f64,
}

impl Field {
    pub fn of<'a>(runs: impl Iterator<Item = &'a Judgement>) -> Self {
        let mut field = Self { first: f64::NAN, lowest: f64::INFINITY };
        for run in runs {
            field.first = run.first_loss;
            if run.behavior != Behavior::Unbounded {
                field.lowest = field.lowest.min(run.outcome.point.loss).min(run.late_lowest.unwrap_or(f64::INFINITY));
            }
        }
        field
    }

    fn fall(&self) -> f64 {
        (self.first - self.lowest).max(0.0)
    }

    pub fn fails(&self, run: &Judgement) -> bool {
        match (run.behavior, run.is_stable, run.late_lowest) {
            (_, Some(false), _) => true,
            (Behavior::Cycle | Behavior::Irregular, _, Some(late)) => {
                late - self.lowest > JITTER_ALLOWED * self.fall() || late >= self.first
            }
            (behavior, ..) => behavior.is_failure() || !run.outcome.point.loss.is_finite(),
        }
    }

    /// Runs whose loss is at most this are tied with one that has `loss`.
    pub fn tie_with(&self, loss: f64) -> f64 {
        loss + ARRIVED * self.fall()
    }
}

/// The first of the rates to reach `goal`, if any does.
pub(super) fn soonest(problem: &Problem, rates: &[f64], goal: f64, budget: &Budget) -> Result<Option<Arrival>> {
    let to_goal = Problem { stop: Some(Stop { measure: Measure::Loss, below: goal.next_up() }), ..problem.clone() };
    race(
        &to_goal,
        &Varied { count: rates.len(), rate: Number::one(), knobs: &[(Knob::Rate, &|run| rates[run])] },
        budget,
    )
}
