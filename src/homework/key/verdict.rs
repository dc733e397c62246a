//! Keys that come from the verdict on a rate.

use super::{Given, Mark};
use crate::analysis::bound::Scope;
use crate::analysis::{Behavior, ClosedForm, Judge, Recurrence, Speed, Starts};
use crate::budget::{Budget, Cost};
use crate::error::Result;
use crate::homework::answer::{Claim, Remedy, Seen};
use crate::homework::task::{Task, no_answer};
use crate::homework::tolerance::{Band, decimal};
use crate::homework::{Mistake, Mistakes};
use crate::number::{Number, Scalar};
use crate::request::invalid;

pub fn seen(given: &Given) -> Result<Seen> {
    let verdict = given.task.verdict(given.budget)?;
    if verdict.behavior == Behavior::Undetermined {
        return Err(no_answer("The run is too short to show what the rate does. Give the problem more `steps`."));
    }
    let converges = match verdict.converges {
        Some(converges) => converges,
        // It is still falling, so it converges if there is a minimum to fall to.
        None => {
            let bound = given.task.bound(false, given.budget)?;
            bound.minimum.is_some() && bound.scope != Scope::NoRate
        }
    };
    let is_slow = verdict.speed.filter(|speed| *speed != Speed::None).map(|speed| speed == Speed::Slow);
    Ok(Seen { behavior: verdict.behavior, case: verdict.case, converges, is_slow })
}

pub fn converges(given: &Given) -> Result<bool> {
    Ok(seen(given)?.converges)
}

pub fn remedy(given: &Given) -> Result<Remedy> {
    let (behavior, rate) = (seen(given)?.behavior, given.task.rate()?);
    let is_up_to_best = |form: ClosedForm| {
        let range = form.seen.positive_range().filter(|_| matches!(form.recurrence, Recurrence::Plain));
        range.is_some_and(|(low, high)| {
            (rate.clone() * (low.clone() + high.clone())).side_of(&Number::typed(2.0)).is_le()
        })
    };
    Ok(match behavior {
        Behavior::Stationary | Behavior::Unbounded => {
            return Err(no_answer(
                "No change of rate helps a run that never moves, or that falls for ever. Ask `behavior` instead.",
            ));
        }
        Behavior::Tiny => Remedy::Raise,
        Behavior::SweetSpot | Behavior::OneStep => Remedy::Keep,
        Behavior::Overshoot if given.task.closed_form().is_some_and(is_up_to_best) => Remedy::Keep,
        _ => Remedy::Lower,
    })
}

fn by_closed_form(form: &ClosedForm, rate: &Number) -> Seen {
    let (behavior, case, _) = form.label(rate);
    let speed = form.contraction(rate).map(|contraction| Speed::of(behavior, &contraction));
    let is_slow = speed.filter(|speed| *speed != Speed::None).map(|speed| speed == Speed::Slow);
    Seen { behavior, case, converges: form.converges(behavior), is_slow }
}

/// What the run would do if its multiplier were this one.
pub fn with_multiplier(task: &Task, multiplier: &Number) -> Option<Seen> {
    let form = task.closed_form()?;
    let rate = (Number::one() - multiplier.clone()) / form.excited_curvatures()?.1.clone();
    Some(if rate.value() > 0.0 { by_closed_form(&form, &rate) } else { Seen::typical(Behavior::Divergent) })
}

/// Any rate that gives a behaviour.
pub struct RateFor {
    wanted: Claim,
    pub example: Number,
    /// Around the one rate that does it, if only one does.
    only: Option<Band>,
    /// Of trying one rate.
    pub cost: Cost,
}

fn try_rate(task: &Task, rate: &Number, budget: &Budget) -> Result<Seen> {
    if let Some(form) = task.closed_form() {
        return Ok(by_closed_form(&form, rate));
    }
    let fate = Judge::new(task.problem(), Starts::Given, budget)?.trial(rate, budget)?;
    Ok(Seen { converges: fate.works(), ..Seen::typical(fate.behavior) })
}

impl RateFor {
    pub fn new(behavior: &str, given: &Given) -> Result<Self> {
        let (task, budget) = (given.task, given.budget);
        let wanted = Some(behavior)
            .filter(|text| text.len() <= 200)
            .and_then(|text| Claim::read(text).ok())
            .ok_or_else(|| {
                invalid(
                    "ask.rate_for.behavior",
                    "This is no behaviour. Use `tiny`, `sweet_spot`, `one_step`, `overshoot`, `edge` or `divergent`.",
                )
            })?;
        let form = Judge::new(task.problem(), task.setup.starts(), budget)?.closed_form;
        let cost = match form {
            Some(_) => Judge::cost(task.problem()) + Cost::time(5000.0),
            None => task.start().map(|_| Judge::cost(task.problem()) + task.problem().run_cost(false))?,
        };
        let cost = Cost::time(cost.nanoseconds);
        let edge = form.as_ref().and_then(|form| Some(form.recurrence.critical_rate(form.excited_curvatures()?.1)));
        let shares = [0.05, 0.3, 0.75, 0.5, 1.5, 1.0, 0.1, 0.01, 0.001].map(Number::typed);
        let near_edge = edge.iter().flat_map(|edge| shares.iter().map(|share| edge.clone() * share.clone()));
        let rungs = |digits: &'static [u8]| {
            [-1, -2, 0, -3, 1, -4, 2, -5, 3, -6, 4, -7, -8]
                .into_iter()
                .flat_map(move |exponent| digits.iter().map(move |digit| decimal(*digit, exponent)))
        };
        let fine =
            (0..=400).map(|rung| Number::typed(crate::number::round_to(libm::pow(10.0, -f64::from(rung) / 80.0), 3)));
        let fine = fine.filter_map(|share| Some(edge.clone()? * share));
        for example in near_edge.chain(fine).chain(rungs(&[1])).chain(rungs(&[5, 2])).chain(rungs(&[9, 8, 7, 6, 4, 3]))
        {
            budget.spend(cost)?;
            if !(example.value() > 0.0 && example.value().is_finite()) {
                continue;
            }
            let seen = try_rate(task, &example, budget)?;
            if wanted.describes(seen) {
                let only = matches!(seen.behavior, Behavior::Edge | Behavior::OneStep)
                    .then(|| given.tolerance().around(example.clone()));
                return Ok(Self { wanted, example, only, cost });
            }
        }
        Err(no_answer("No rate was found that gives this behaviour on this problem. Ask for another."))
    }

    pub fn mark(&self, rate: &Number, task: &Task, budget: &Budget) -> Result<Mark> {
        let near = self.only.as_ref().filter(|only| only.accepts(rate));
        // Nobody can type a rate that has no fraction.
        let is_as_near_as_can_be = near.is_some_and(|only| !crate::homework::spell::simplest(&only.centre).is_exact());
        let gives_it = |seen: Result<Seen>| match seen {
            // A schedule may be undefined at steps that only this rate reaches.
            Err(error) if error.code() == crate::error::Code::InvalidValue => Ok(false),
            seen => Ok(self.wanted.describes(seen?)),
        };
        if is_as_near_as_can_be || (rate.value() > 0.0 && gives_it(try_rate(task, rate, budget))?) {
            return Ok(Mark::right());
        }
        Ok(Mark::wrong(Mistakes::when(near.is_some_and(|only| only.rounds_to(rate)), Mistake::TooFewDigits)))
    }
}
