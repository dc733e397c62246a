//! What a rate does, in three steps: its fate, the problem's recommendation, and words made from those two.

mod basin;
mod cures;
mod decision;
mod fate;
mod judge;
mod progress;
mod reading;
mod recommendation;
mod training;
mod tried;
mod words;

use serde::Serialize;
use utoipa::ToSchema;

pub(super) use basin::{Floor, Shape, sharpness_at};
pub use decision::Action;
pub use fate::Fate;
pub use judge::{Judge, Starts};
pub(super) use recommendation::{Ladder, friendly};
pub(super) use tried::Recommendation;

use super::behavior::{Behavior, Case, Speed};
use crate::budget::Budget;
use crate::error::Result;
use crate::number::{Number, Scalar};

/// `exact`: decided in fractions. `numeric`: by a closed form in doubles, where 1e-12 from a boundary is on it. `observed`: by running on until the matter is settled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// By a closed form, in fractions.
    Exact,
    /// By a closed form, in doubles.
    Numeric,
    /// By running on.
    Observed,
}

/// What a rate does, however many steps are made. What does not apply, or is not known, is null.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Verdict {
    /// The behaviour; on a quadratic, that of the steepest direction that the start excites.
    pub behavior: Behavior,
    /// Its letter.
    pub case: Option<Case>,
    /// Whether this start reaches a minimum.
    pub converges: Option<bool>,
    /// Whether every start does.
    pub stable: Option<bool>,
    /// How quickly.
    pub speed: Option<Speed>,
    /// How the verdict was reached.
    pub basis: Basis,
    /// 1 − rate · curvature, for the steepest excited direction.
    pub multiplier: Option<f64>,
    /// The same for every direction, flattest first.
    #[schema(value_type = Option<Vec<Option<f64>>>)]
    pub multipliers: Option<Vec<f64>>,
    /// The share of the distance that is left after a step, in the slowest excited direction.
    pub contraction: Option<f64>,
    /// On a quadratic, constant rates strictly below it converge from every start.
    pub critical_rate: Option<f64>,
    /// The largest curvature over the smallest above zero.
    pub condition_number: Option<f64>,
    /// What to do.
    pub action: Action,
    /// The rate to use instead, which was tried as it is printed here.
    pub suggested_rate: Option<f64>,
    /// What happens, in a sentence.
    pub summary: String,
    /// What to do, in a sentence.
    pub advice: String,
}

impl Judge<'_> {
    /// The verdict on a rate with this fate.
    pub fn verdict(&self, rate: &Number, fate: &Fate, budget: &Budget) -> Result<Verdict> {
        let decision = decision::decide(self, rate, fate, budget)?;
        let factors = self.closed_form.as_ref().map(|form| form.factors(rate)).unwrap_or_default();
        let mut verdict = Verdict {
            behavior: fate.behavior,
            case: fate.case,
            converges: fate.converges,
            stable: fate.fails.then_some(false),
            speed: None,
            basis: Basis::Observed,
            multiplier: None,
            multipliers: None,
            contraction: None,
            critical_rate: None,
            condition_number: None,
            action: decision.action,
            suggested_rate: decision.rate.as_ref().map(Number::value),
            summary: words::summary(self, rate, fate, &factors, budget)?,
            advice: match &self.closed_form {
                Some(form) => words::closed_form_advice(self, form, rate, fate, &factors, &decision, budget)?,
                None => words::observed_advice(self, rate, fate, &decision, budget)?,
            },
        };
        let Some(form) = &self.closed_form else {
            let is_global = self.problem.goal().is_quadratic() && self.problem.batch_size().is_none();
            let minimum = self.basin(budget)?.minimum().filter(|_| is_global);
            return Ok(Verdict { critical_rate: minimum.and_then(|minimum| minimum.limit), ..verdict });
        };
        verdict.stable = Some(form.label(rate).2);
        verdict.speed = factors.contraction.as_ref().map(|contraction| Speed::of(fate.behavior, contraction));
        verdict.basis = if form.is_exact() && rate.is_exact() { Basis::Exact } else { Basis::Numeric };
        verdict.multiplier = factors.multiplier.map(|multiplier| multiplier.value());
        verdict.multipliers = verdict.multiplier.map(|steepest| form.multipliers(rate, steepest));
        verdict.contraction = factors.contraction.map(|contraction| contraction.value());
        verdict.critical_rate = form.critical_rate().map(|rate| rate.value());
        verdict.condition_number = form.condition_number();
        Ok(verdict)
    }
}
