//! What to do about a rate, given its fate and the problem's recommendation.

use serde::Serialize;
use utoipa::ToSchema;

use super::fate::{Fate, Finding};
use super::judge::Judge;
use super::tried::Recommendation;
use crate::analysis::behavior::Behavior;
use crate::analysis::closed_form::ClosedForm;
use crate::budget::Budget;
use crate::descent::Family;
use crate::error::Result;
use crate::number::{Number, Scalar};

/// What to do. `change_method`: no constant rate helps. `change_problem`: there is no minimum from this start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = VerdictAction)]
pub enum Action {
    /// The rate is about as good as the best.
    Keep,
    /// Move up to the suggested rate.
    RaiseRate,
    /// Move down to it.
    LowerRate,
    /// No constant rate helps.
    ChangeMethod,
    /// There is no minimum from this start.
    ChangeProblem,
}

#[derive(Clone, Debug)]
pub struct Decision {
    pub action: Action,
    /// The rate to move to. A move has none only where no run could be afforded.
    pub rate: Option<Number>,
}

impl From<Action> for Decision {
    fn from(action: Action) -> Self {
        Self { action, rate: None }
    }
}

impl Decision {
    fn moving(from: &Number, to: Number) -> Self {
        Self { action: if to > *from { Action::RaiseRate } else { Action::LowerRate }, rate: Some(to) }
    }
}

fn by_closed_form(form: &ClosedForm, rate: &Number, fate: &Fate, recommended: Recommendation) -> Decision {
    let Recommendation::Rate(tried) = recommended else {
        return if fate.fails { Action::ChangeProblem } else { Action::Keep }.into();
    };
    let is_as_good = || {
        let fewest = form.steps_needed(&form.fastest_rate().unwrap_or_else(|| tried.rate.clone()));
        form.steps_needed(rate) <= (2.0 * fewest + 2.0).max(1.01 * form.steps_needed(&tried.rate))
    };
    match fate.behavior {
        _ if fate.fails => Decision::moving(rate, tried.rate),
        Behavior::Stationary | Behavior::SweetSpot | Behavior::OneStep => Action::Keep.into(),
        _ if is_as_good() || rate.value() == tried.rate.value() => Action::Keep.into(),
        _ => Decision::moving(rate, tried.rate),
    }
}

pub fn decide(judge: &Judge, rate: &Number, fate: &Fate, budget: &Budget) -> Result<Decision> {
    if let Some(form) = &judge.closed_form {
        return Ok(by_closed_form(form, rate, fate, judge.recommendation(budget)?));
    }
    let (problem, basin) = (judge.problem, judge.basin(budget)?);
    let has_arrived = fate.converges == Some(true);
    let has_a_sweet_spot = problem.optimizer.method.family() != Family::Adaptive;
    match fate.behavior {
        // A network can often bear a higher rate, but only by luck of its start.
        Behavior::SweetSpot if problem.loss.objective().chance().is_some() => return Ok(Action::Keep.into()),
        _ if fate.finding() == Some(Finding::RidesEdge) => return Ok(Action::Keep.into()),
        Behavior::Stationary if has_arrived => return Ok(Action::Keep.into()),
        Behavior::Stationary => return Ok(Action::ChangeProblem.into()),
        Behavior::SweetSpot if has_arrived && has_a_sweet_spot => return Ok(Action::Keep.into()),
        _ if basin.has_no_minimum() => return Ok(if has_arrived { Action::Keep } else { Action::ChangeProblem }.into()),
        _ => {}
    }
    if problem.refuse_varied_rate().is_err() {
        return Ok(if fate.fails { Action::ChangeMethod } else { Action::Keep }.into());
    }
    let is_sound = judge.is_sound(fate, budget)?;
    let is_unsure = fate.finding() == Some(Finding::Unclear);
    Ok(match judge.recommendation(budget)? {
        // Jitter grows with the rate, so a higher one must have been seen to settle.
        Recommendation::Rate(tried) if problem.jitters() && !has_arrived && rate.value() > 1.3 * tried.rate.value() => {
            Decision::moving(rate, tried.rate)
        }
        Recommendation::Rate(tried) if is_sound && tried.is_matched_by(rate, problem, budget)? => Action::Keep.into(),
        Recommendation::Rate(tried) if tried.rate.value() != rate.value() => Decision::moving(rate, tried.rate),
        Recommendation::NoRate if is_sound => Action::Keep.into(),
        Recommendation::NoRate if basin.lies_past_saddle => Action::ChangeProblem.into(),
        Recommendation::NoRate => Action::ChangeMethod.into(),
        // A longer run than the trial's has been seen, or no trial can be afforded.
        _ if is_sound || is_unsure => Action::Keep.into(),
        _ if fate.fails => Action::LowerRate.into(),
        _ => Action::ChangeMethod.into(),
    })
}
