//! Follow-through for what is derived from a method: the multiplier, bounds, counts and the behaviour.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Given, Key, Marking, Target, constant};
use crate::budget::{Budget, Limits};
use crate::descent::Measure;
use crate::homework::Ask;
use crate::homework::answer::{End, Entries, Interval, Reading, Remedy, RunFacts};
use crate::homework::replay::scales_as_rate;
use crate::homework::task::Task;
use crate::homework::wrong_method::{Extent, WrongMethod};
use crate::number::{Number, Scalar};

/// The work that the key under a wrong method may take: once for a named one, and for each student for any other.
const SECONDS_FOR_A_NAMED_METHOD: f64 = 0.2;
const SECONDS_FOR_ANY_METHOD: f64 = 0.002;

type Rekeyed = Option<Arc<(Task, Key)>>;

/// A question's keys under the named wrong methods that have been met so far, by their factors.
#[derive(Default)]
pub struct CarriedKeys(Mutex<Vec<(Number, Rekeyed)>>);

fn times(values: &[Number], factor: &Number) -> Vec<Number> {
    values.iter().map(|value| value.clone() * factor.clone()).collect()
}

fn scaled(target: &Target, factor: &Number) -> Target {
    Target::new(times(&target.centre(), factor), target.tolerance.clone())
}

impl Marking<'_, '_> {
    /// The key that the question would have if `method` were right. It has a budget of its own, so that no answer can exhaust the request's.
    fn key_under(&self, method: &WrongMethod) -> Rekeyed {
        let make = |work_seconds: f64| {
            let limits = Limits { work_seconds, ..self.budget.limits.clone() };
            let never_cancelled = AtomicBool::new(false);
            let budget = Budget::new(&limits, &never_cancelled);
            let task = method.as_task(self.task, &budget)?;
            let ask = match (&self.question.ask, method.factor()) {
                (Ask::StepsTo { measure: Measure::GradientNorm, below }, Some(factor))
                    if method.extent >= Extent::Gradient =>
                {
                    Ask::StepsTo { measure: Measure::GradientNorm, below: below.clone() / factor.clone().abs() }
                }
                (ask, _) => ask.clone(),
            };
            let tolerance = self.question.key.targets().first().map(|target| &target.tolerance);
            let key = Key::new(&ask, &Given { task: &task, layout: &self.question.layout, tolerance, budget: &budget })
                .ok()?;
            Some(Arc::new((task, key)))
        };
        let Some(factor) = method.factor().filter(|_| method.is_named) else { return make(SECONDS_FOR_ANY_METHOD) };
        let known = || self.question.carried.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, key)) = known().iter().find(|(other, _)| other == factor) {
            return key.clone();
        }
        let key = make(SECONDS_FOR_A_NAMED_METHOD);
        known().push((factor.clone(), key.clone()));
        key
    }

    /// A run that goes uphill, or nowhere, because its factor is not above zero.
    fn backwards(&self, run: &RunFacts, factor: &Number) -> RunFacts {
        let multiplier = run.multiplier.map(|right| 1.0 - factor.value() * (1.0 - right));
        let own = RunFacts::of_multiplier(multiplier.unwrap_or(1.0 - factor.value()));
        // A student who sees their run diverge, or stand still, has been taught what to do about that.
        let remedy = Some(if factor.is_zero() { Remedy::Raise } else { Remedy::Lower });
        RunFacts { multiplier, remedy, rate: run.rate, centre: run.centre.clone(), ..own }
    }

    /// Whether the answer is right for a gradient `factor` times the true one, where arithmetic alone can tell.
    fn follows_by_factor(&self, reading: &Reading, factor: &Number) -> Option<bool> {
        let key = &self.question.key;
        let inverse = || Number::one() / factor.clone();
        let is_right =
            |key: &Key, reading: &Reading| self.compare(key, self.task, reading).is_ok_and(|mark| mark.is_right());
        Some(match (&self.question.ask, key, reading) {
            (_, Key::Multiplier(key), Reading::Numbers(said)) => {
                let multiplier = Number::one() - factor.clone() * (Number::one() - key.target.centre().swap_remove(0));
                key.target.tolerance.around(multiplier).accepts(&said.values[0])
            }
            (_, Key::Words(run), Reading::Words(said)) if factor.value() <= 0.0 => {
                said.describes(&self.backwards(run, factor)) == Ok(true)
            }
            _ if factor.is_zero() => false,
            (
                Ask::CriticalRate | Ask::OneStepRate | Ask::BestRate | Ask::SafeRate,
                Key::Constant(target),
                Reading::Numbers(said),
            ) => scaled(target, &inverse()).mark(said).is_right(),
            (Ask::Curvature | Ask::Hessian { .. }, Key::Constant(target), Reading::Numbers(said)) => {
                scaled(target, factor).mark(said).is_right()
            }
            (_, Key::Range(target), Reading::Interval(said)) => {
                let mirrored = |end: &End| End { at: -end.at.clone(), is_closed: end.is_closed };
                let said = if factor.value() > 0.0 {
                    said.clone()
                } else {
                    Interval { low: mirrored(&said.high), high: mirrored(&said.low) }
                };
                constant::mark_range(&scaled(target, &inverse().abs()), &said).is_right()
            }
            (Ask::RateFor { .. } | Ask::RateReaching { .. }, _, Reading::Numbers(said)) => {
                is_right(key, &Reading::Numbers(Entries { values: times(&said.values, factor), may_turn: false }))
            }
            (Ask::RateSearch, _, Reading::List(rates)) => is_right(key, &Reading::List(times(rates, factor))),
            (Ask::Minimizer { .. } | Ask::ConditionNumber, ..) => false,
            _ => return None,
        })
    }

    /// Whether the answer would be right if one of the student's wrong methods were.
    pub(super) fn is_carried(&self, reading: &Reading) -> bool {
        let least = match self.question.ask {
            // Among so few answers, one that fits a method long given up is a guess.
            Ask::Behavior | Ask::Converges | Ask::Remedy if self.work.has_recovered => return false,
            Ask::Behavior
            | Ask::Converges
            | Ask::Remedy
            | Ask::Multiplier { .. }
            | Ask::StepsTo { .. }
            | Ask::StartReaching { .. } => Extent::Step,
            Ask::StepSize { .. } => Extent::Gradient,
            _ => Extent::Update,
        };
        self.work.methods.iter().filter(|method| method.extent >= least).any(|method| {
            let by_key = || {
                let rekeyed = self.key_under(method);
                rekeyed.is_some_and(|rekeyed| {
                    self.compare(&rekeyed.1, &rekeyed.0, reading).is_ok_and(|mark| mark.is_right())
                })
            };
            method
                .factor()
                .filter(|_| scales_as_rate(self.task.problem()))
                .and_then(|factor| self.follows_by_factor(reading, factor))
                .unwrap_or_else(by_key)
        })
    }
}
