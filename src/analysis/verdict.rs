//! What a rate does: by a closed form where there is one, otherwise by watching a run.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::closed_form::ClosedForm;
use super::outcome::{Outcome, Status};
use super::{advice, observed};
use crate::budget::{Budget, Cost};
use crate::descent::{Detail, Method, Problem, Run};
use crate::error::Result;
use crate::loss::spectrum_cost;
use crate::number::Number;

/// What a rate does. The last four come only from watching a run.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Behavior {
    /// The gradient is zero, so nothing moves.
    Stationary,
    /// The loss falls for ever.
    Unbounded,
    Tiny,
    SweetSpot,
    OneStep,
    Overshoot,
    Edge,
    Divergent,
    Cycle,
    /// Bounded, and never settling.
    Irregular,
    Undefined,
    /// The run is too short to tell.
    Undetermined,
}

/// A: tiny. B: sweet spot. C: one step. D: overshoot. E: edge. F: divergent. G: stationary. H: B, D or E with curvatures a factor of 10 or more apart.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
pub enum Case {
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    H,
}

impl Behavior {
    /// Its case where curvatures are alike.
    pub fn case(self) -> Option<Case> {
        match self {
            Self::Tiny => Some(Case::A),
            Self::SweetSpot => Some(Case::B),
            Self::OneStep => Some(Case::C),
            Self::Overshoot => Some(Case::D),
            Self::Edge => Some(Case::E),
            Self::Divergent => Some(Case::F),
            Self::Stationary => Some(Case::G),
            _ => None,
        }
    }

    /// Whether a run that shows it will reach no minimum.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::Edge | Self::Divergent | Self::Unbounded | Self::Cycle | Self::Irregular | Self::Undefined)
    }
}

/// `fast`: a contraction of at most ½. `moderate`: at most ¾. `slow`: below 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Speed {
    Fast,
    Moderate,
    Slow,
    None,
}

/// `exact`: decided in fractions. `numeric`: by a closed form in doubles, where 1e-12 from a boundary is on it. `observed`: read from a run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    Exact,
    Numeric,
    Observed,
}

/// What a rate does. What does not apply, or is not known, is null.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Verdict {
    /// The behaviour, by the steepest direction that the start excites.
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
    /// Rates strictly below it converge from every start.
    pub critical_rate: Option<f64>,
    /// The largest curvature over the smallest above zero.
    pub condition_number: Option<f64>,
    /// What happens, in a sentence.
    pub summary: String,
    /// What to do, in a sentence.
    pub advice: String,
}

/// A run's outcome and behaviour, without numbers or sentences.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub outcome: Outcome,
    pub behavior: Behavior,
    pub case: Option<Case>,
    pub is_stable: Option<bool>,
    pub first_loss: f64,
    /// The lowest loss in the last quarter of a run that jitters.
    pub late_lowest: Option<f64>,
}

/// Judges runs of one problem, at any rates.
pub struct Judge<'a> {
    pub problem: &'a Problem,
    pub closed_form: Option<ClosedForm<'a>>,
}

impl<'a> Judge<'a> {
    /// Without `from_start`, a closed form takes every direction as excited.
    pub fn new(problem: &'a Problem, from_start: bool, budget: &Budget) -> Result<Self> {
        let loss = &problem.loss;
        if problem.optimizer.method == Method::Preconditioned && loss.is_quadratic() {
            budget.spend(
                spectrum_cost(loss.size())
                    * f64::from(loss.quadratic().is_some_and(|quadratic| !quadratic.is_diagonal())),
            )?;
        }
        Ok(Self { problem, closed_form: ClosedForm::of(problem, from_start.then_some(&problem.start)) })
    }

    /// Judging one run. It can be charged before the judge is made.
    pub fn cost(problem: &Problem) -> Cost {
        super::Point::cost(&problem.loss) + observed::cost(&problem.loss) + Cost::reply(5.0) + Cost::memory(400.0)
    }

    /// How closely a run must be watched.
    pub fn detail(&self) -> Detail {
        if self.closed_form.is_some() { Detail::Outcome } else { Detail::Verdict }
    }

    pub fn outcome(&self, rate: &Number, run: &Run) -> Outcome {
        Outcome::new(self.problem, run, self.closed_form.as_ref().map(|form| form.fate(rate, None, None)))
    }

    pub fn judge(&self, rate: &Number, run: &Run) -> Judgement {
        let outcome = self.outcome(rate, run);
        let (behavior, case, is_stable) = match &self.closed_form {
            Some(form) => {
                let (behavior, case, is_stable) = form.label(rate);
                (behavior, case, Some(is_stable))
            }
            None => {
                let behavior = observed::behavior(self.problem, run, outcome.status);
                let is_jitter = self.problem.jitters() && matches!(behavior, Behavior::Cycle | Behavior::Irregular);
                (behavior, behavior.case(), (behavior.is_failure() && !is_jitter).then_some(false))
            }
        };
        Judgement {
            outcome,
            behavior,
            case,
            is_stable,
            first_loss: run.notes.first_loss,
            late_lowest: run.notes.late_lowest,
        }
    }

    /// The verdict, if it needs no run.
    pub fn verdict_by_closed_form(&self, rate: &Number, budget: &Budget) -> Result<Option<Verdict>> {
        let Some(form) = &self.closed_form else { return Ok(None) };
        let mut verdict = form.verdict(rate);
        (verdict.summary, verdict.advice) = advice::by_closed_form(self.problem, form, rate, &verdict, budget)?;
        Ok(Some(verdict))
    }

    pub fn verdict(&self, rate: &Number, judgement: &Judgement, budget: &Budget) -> Result<Verdict> {
        if let Some(verdict) = self.verdict_by_closed_form(rate, budget)? {
            return Ok(verdict);
        }
        let (loss, outcome) = (&self.problem.loss, &judgement.outcome);
        let curves_up = || observed::curves_up(loss, &outcome.point.parameters.values);
        let converges = match (judgement.behavior, outcome.status) {
            (Behavior::Stationary, _) => curves_up(),
            (behavior, _) if behavior.is_failure() => Some(false),
            // A stop may be met anywhere; otherwise the gradient has vanished, which it also does on a saddle.
            (_, Status::Converged) => Some(self.problem.stop.is_some() || curves_up() != Some(false)),
            _ => None,
        };
        let (summary, advice) = advice::by_observation(self.problem, rate, judgement, converges, budget)?;
        Ok(Verdict {
            behavior: judgement.behavior,
            case: judgement.case,
            converges,
            stable: judgement.is_stable,
            speed: None,
            basis: Basis::Observed,
            multiplier: None,
            multipliers: None,
            contraction: None,
            critical_rate: None,
            condition_number: None,
            summary,
            advice,
        })
    }
}
