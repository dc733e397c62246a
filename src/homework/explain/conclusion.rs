//! The last step: what the rate does, and why.

use super::latex::{apart_from, is};
use super::{Step, Worksheet};
use crate::analysis::{Action, Behavior, Case, ClosedForm, Verdict};
use crate::descent::{Method, Recurrence};
use crate::error::name_of;
use crate::number::{Number, Scalar, brief};

/// Why a multiplier does what it does. Each sentence is about the steepest axis that the start excites.
fn by_multiplier(behavior: Behavior, method: Method) -> &'static str {
    match behavior {
        Behavior::Tiny => {
            "each update takes off only a small share of the distance, so the run is safe but needs very many."
        }
        Behavior::SweetSpot => {
            "each update takes off a good share of the distance, and never passes the point where the gradient vanishes."
        }
        Behavior::OneStep if method == Method::Gd => {
            "the rate is one over the curvature, which makes the update Newton's step: on a quadratic that is exact."
        }
        Behavior::OneStep => {
            "the rule divides by the curvature, so at this rate it makes Newton's full step: on a quadratic that is exact."
        }
        Behavior::Overshoot => {
            "each update passes the point where the gradient vanishes, but lands closer to it than before."
        }
        Behavior::Edge => "each update lands just as far away on the other side, so that part of the loss never falls.",
        _ => {
            "each update lands farther away on the other side, where the gradient is steeper still, so the error feeds itself."
        }
    }
}

/// The same for two roots. They tell only the long run: the first updates may swing wider, or cross once.
fn by_roots(sum: &Number, product: &Number) -> String {
    let half = sum.clone() / Number::typed(2.0);
    if half.is_zero() && product.is_zero() {
        return "both roots are zero, so nothing is left of the distance after two updates.".into();
    }
    if half.clone().squared().side_of(product).is_lt() {
        return "the roots are complex and smaller than 1 in size, so the run swings to and fro in a wave that dies away in the long run.".into();
    }
    let size = half.clone().abs() + (half.clone().squared() - product.clone()).abs().sqrt();
    let course = match size.side_of(&Number::one()) {
        _ if half.value() > 0.0 => "is positive and below 1, so in the long run the run closes in from one side",
        std::cmp::Ordering::Less => {
            "is negative and above −1, so in the long run the run changes sides at each update, and closes in"
        }
        std::cmp::Ordering::Equal => {
            "is −1, so in the long run the run changes sides at each update, and its swings level off without dying away"
        }
        std::cmp::Ordering::Greater => {
            "is below −1, so in the long run the run changes sides at each update, and its swings grow without bound"
        }
    };
    format!("the root of larger size {course}.")
}

/// What to do, without the names of a request's fields, which mean nothing to a student.
fn advice(verdict: &Verdict) -> String {
    match (verdict.action, verdict.suggested_rate) {
        _ if !verdict.advice.contains('`') => verdict.advice.clone(),
        (Action::RaiseRate, Some(rate)) => format!("Raise the rate, to about {}.", brief(rate)),
        (Action::LowerRate, Some(rate)) => format!("Lower the rate, to about {}.", brief(rate)),
        (Action::RaiseRate, None) => "Raise the rate.".into(),
        (Action::LowerRate, None) => "Lower the rate.".into(),
        (Action::Keep, _) => "No other rate does much better.".into(),
        (Action::ChangeMethod, _) => "No constant rate helps, so change the method.".into(),
        (Action::ChangeProblem, _) => "No rate helps, since there is no minimum from here.".into(),
    }
}

impl Worksheet<'_> {
    fn reason(&self, form: Option<&ClosedForm>, rate: &Number, behavior: Behavior) -> String {
        let steepest = form.and_then(|form| Some((form, form.excited_curvatures()?.1)));
        let reason = match (behavior, steepest) {
            (Behavior::Stationary, _) if !self.task.is_bare() => {
                return "What the rate multiplies is zero at the start, so no rate has any effect.".into();
            }
            (Behavior::Stationary, _) => {
                return "The rate only scales the gradient, so where the gradient is zero no rate has any effect."
                    .into();
            }
            (Behavior::Unbounded, _) => {
                return "The gradient keeps pointing the run downhill, and here downhill has no end.".into();
            }
            (_, None) => {
                return "No formula covers this run, so it was carried on to see what becomes of it. Another start may fare differently.".into();
            }
            (_, Some((form, _))) if matches!(form.recurrence, Recurrence::Plain) => {
                by_multiplier(behavior, self.task.problem().optimizer.method).into()
            }
            (_, Some((form, curvature))) => {
                let (sum, product) = form.recurrence.roots(rate.clone() * curvature.clone());
                by_roots(&sum, &product)
            }
        };
        let reason = match self.task.problem().optimizer.weight_decay() {
            Some(_) => reason.replace("the gradient vanishes", "the decay balances the gradient"),
            None => reason,
        };
        match self.symbols.is_single() {
            true => reason[..1].to_uppercase() + &reason[1..],
            false => format!("Along the steepest axis that the start excites, {reason}"),
        }
    }

    pub fn conclusion(&self, rate: &Number, verdict: &Verdict) -> Step {
        let form = self.task.closed_form();
        let multiplier = form
            .as_ref()
            .and_then(|form| form.multiplier(rate))
            .map(|multiplier| apart_from(&multiplier, &[0.75, 1.0, -1.0]));
        let line = match (verdict.behavior, multiplier, verdict.contraction) {
            (Behavior::Stationary, ..) if !self.task.is_bare() => {
                format!("{} = {}", self.symbols.at(1), self.symbols.at(0))
            }
            (Behavior::Stationary, ..) => format!("{} = 0", self.symbols.gradient(&self.symbols.at(0))),
            (Behavior::Tiny, Some(r), _) => format!("0.75 < r {r} < 1"),
            (Behavior::SweetSpot, Some(r), _) => format!("0 \\le r {r} \\le 0.75"),
            (Behavior::Overshoot, Some(r), _) => format!("-1 < r {r} < 0"),
            (Behavior::Divergent, Some(r), _) => format!("r {r} < -1"),
            (Behavior::OneStep | Behavior::Edge, Some(r), _) => format!("r {r}"),
            (_, None, Some(size)) => format!("\\max |z| {}", apart_from(&Number::inexact(size), &[1.0])),
            _ => format!("\\eta {}", is(rate)),
        };
        let name = match (verdict.case, name_of(verdict.behavior).replace('_', " ")) {
            (Some(Case::H), name) => format!("Case H, two very different curvatures ({name} along the steeper)."),
            (Some(case), name) => format!("Case {case:?}, {name}."),
            (None, name) => format!("The behaviour is: {name}."),
        };
        // With two roots, the reason below says more exactly what the summary would.
        let has_roots = form
            .as_ref()
            .is_some_and(|form| !matches!(form.recurrence, Recurrence::Plain) && verdict.contraction.is_some());
        let is_summed_up = !has_roots || verdict.converges == Some(false) && !verdict.behavior.is_failure();
        let summary = if is_summed_up { verdict.summary.replace('`', "") + " " } else { String::new() };
        let lead = format!("{name} {summary}{}", advice(verdict));
        Step::new("The verdict", lead, &[line], self.reason(form.as_ref(), rate, verdict.behavior))
    }
}
