//! Keys that come from the verdict on a rate.

use super::passed_over::{Sight, sight};
use super::{Given, Key, Mark};
use crate::analysis::{Action, Behavior, ClosedForm, Downhill, Judge, Speed, Starts, Verdict, downhill};
use crate::budget::{Budget, Cost};
use crate::descent::Method;
use crate::error::Result;
use crate::homework::answer::{Account, Remedy, RunFacts, Topic};
use crate::homework::closed::directions;
use crate::homework::replay::Deviation;
use crate::homework::task::{Task, no_answer};
use crate::homework::tolerance::{Band, decimal};
use crate::homework::{Ask, Mistake, Mistakes};
use crate::number::{Number, Scalar};
use crate::request::invalid;

/// The iterates that words may name.
const POINTS_KEPT: usize = 12;
const MOST_AXES: usize = 6;
/// A run that converges is taken to be in its minimum's basin after this many steps.
const STEPS_TO_A_BASIN: usize = 1000;

fn is_slow(speed: Option<Speed>) -> Option<bool> {
    speed.filter(|speed| *speed != Speed::None).map(|speed| speed == Speed::Slow)
}

/// Plain descent on a quadratic, along each axis that the start excites.
fn axes(task: &Task, run: &RunFacts) -> Vec<(Option<String>, RunFacts)> {
    let is_plain = run.multiplier.is_some() && task.problem().optimizer.method == Method::Gd;
    let modes = (is_plain && (2..=MOST_AXES).contains(&task.loss().size())).then(|| directions(task)).flatten();
    let is_diagonal = task.loss().quadratic().is_some_and(|quadratic| quadratic.is_diagonal());
    let axis = |(place, (curvature, _)): (usize, (Number, _))| {
        let mut along = RunFacts {
            curvature: Some(curvature.value()),
            rate: run.rate,
            ..RunFacts::of_multiplier(1.0 - run.rate? * curvature.value())
        };
        if is_diagonal {
            along.points = run.points.iter().map(|point| vec![point[place]]).collect();
            along.centre = run.centre.as_ref().map(|centre| vec![centre[place]]);
        }
        Some((is_diagonal.then(|| task.loss().names()[place].clone()), along))
    };
    let mut axes: Vec<_> = modes.into_iter().flatten().enumerate().filter_map(axis).collect();
    axes.sort_by(|a, b| a.1.curvature.partial_cmp(&b.1.curvature).unwrap_or(std::cmp::Ordering::Equal));
    axes
}

/// The minimum that the run tends to or swings about.
fn centre(run: &RunFacts, given: &Given) -> Result<Option<Vec<f64>>> {
    let Given { task, budget, .. } = *given;
    let loss = task.goal();
    if run.behavior == Behavior::Stationary {
        return Ok(run.points.first().cloned());
    }
    if let Some(quadratic) = loss.quadratic() {
        budget.spend(loss.shape().hessian() + task.exact_cost(0))?;
        let minimum = loss
            .minimum_near(&task.problem().start)
            .filter(|_| task.setup.has_start || quadratic.only_minimum().is_some());
        return Ok(minimum.map(|minimum| minimum.iter().map(Number::value).collect()));
    }
    let last = if run.converges { STEPS_TO_A_BASIN.min(task.problem().steps) } else { 0 };
    budget.spend(task.walk_cost(last))?;
    let Some(end) = task.method(Deviation::None).points(task.rate()?.value(), None, last, last, budget)?.pop() else {
        return Ok(None);
    };
    Ok(if let Downhill::Minimum(minimum) = downhill(loss, &end, budget)? { Some(minimum) } else { None })
}

/// All that words about the run are checked against.
fn facts(verdict: &Verdict, converges: bool, given: &Given) -> Result<RunFacts> {
    let Given { task, budget, .. } = *given;
    let rate = task.rate()?.value();
    let mut run = RunFacts {
        case: verdict.case,
        converges,
        is_slow: is_slow(verdict.speed),
        remedy: remedy(verdict),
        rate: Some(rate),
        critical_rate: verdict.critical_rate,
        multiplier: verdict.multiplier,
        contraction: verdict.contraction,
        ..RunFacts::typical(verdict.behavior)
    };
    if task.setup.has_start {
        budget.spend(task.walk_cost(POINTS_KEPT))?;
        run.points = task.method(Deviation::None).points(rate, None, 0, POINTS_KEPT, budget)?;
    }
    run.centre = centre(&run, given)?;
    let mut probe = task.loss().probe();
    run.first_loss = run.points.first().map(|start| probe.value(start));
    run.least_loss = run.centre.as_ref().map(|centre| probe.value(centre));
    run.curvature = task.goal().quadratic().and_then(|quadratic| Some(quadratic.positive_range()?.1.value()));
    run.axes = axes(task, &run);
    Ok(run)
}

fn remedy(verdict: &Verdict) -> Option<Remedy> {
    match verdict.action {
        _ if matches!(verdict.behavior, Behavior::Stationary | Behavior::Unbounded) => None,
        Action::Keep => Some(Remedy::Keep),
        Action::RaiseRate => Some(Remedy::Raise),
        Action::LowerRate => Some(Remedy::Lower),
        Action::ChangeMethod => Some(Remedy::ChangeMethod),
        Action::ChangeProblem => None,
    }
}

/// The key to `behavior`, `converges` or `remedy`.
pub fn in_words(ask: &Ask, given: &Given) -> Result<Key> {
    let (task, budget, is_remedy) = (given.task, given.budget, matches!(ask, Ask::Remedy));
    let verdict = task.verdict(budget)?;
    let no_remedy =
        || no_answer("A remedy is asked for a run that moves and has a minimum to reach. Ask `behavior` instead.");
    let is_kept = task.is_drawn && task.closed_form().is_none();
    match is_kept.then(|| sight(task.problem(), task.rate()?, budget)).transpose()? {
        Some(Sight::Nothing) => {
            return Err(no_answer("The run is too short to show what the rate does. Give it more `steps`."));
        }
        Some(Sight::NoRemedy) if is_remedy => return Err(no_remedy()),
        _ => {}
    }
    let is_beyond_doubt = matches!(verdict.behavior, Behavior::Stationary | Behavior::Unbounded);
    match verdict.converges.filter(|_| verdict.behavior != Behavior::Undetermined) {
        Some(converges) if !is_remedy || remedy(verdict).is_some() => {
            Ok(Key::Words(facts(verdict, converges, given)?.into()))
        }
        // Refusing would pass the draw over, and so change a student's numbers.
        _ if is_kept || (task.is_drawn && !is_beyond_doubt) => Ok(Key::Manual),
        Some(_) => Err(no_remedy()),
        None => Err(no_answer(format!(
            "It is not certain what this run does, and a key is never a guess. {} Change the rate, or make the question `manual`.",
            verdict.summary
        ))),
    }
}

fn by_closed_form(form: &ClosedForm, rate: &Number) -> RunFacts {
    let (behavior, case, _) = form.label(rate);
    let speed = form.contraction(rate).map(|contraction| Speed::of(behavior, &contraction));
    RunFacts { case, converges: form.converges(behavior), is_slow: is_slow(speed), ..RunFacts::typical(behavior) }
}

/// Any rate that gives a behaviour.
pub struct RateFor {
    wanted: Account,
    pub example: Number,
    /// Around the one rate that does it, if only one does.
    only: Option<Band>,
    /// Of trying one rate.
    pub cost: Cost,
}

fn try_rate(task: &Task, rate: &Number, budget: &Budget) -> Result<RunFacts> {
    if let Some(form) = task.closed_form() {
        return Ok(by_closed_form(&form, rate));
    }
    let fate = Judge::new(task.problem(), Starts::Given, budget)?.trial(rate, budget)?;
    Ok(RunFacts { converges: fate.works(), ..RunFacts::typical(fate.behavior) })
}

impl RateFor {
    pub fn new(behavior: &str, given: &Given) -> Result<Self> {
        let task = given.task;
        let budget = given.budget;
        let wanted = Some(behavior)
            .filter(|text| text.len() <= 200)
            .and_then(|text| Account::read(text, Topic::Behavior).ok())
            .ok_or_else(|| {
                invalid(
                    "ask.rate_for.behavior",
                    "This is no behaviour. Use `tiny`, `sweet_spot`, `one_step`, `overshoot`, `edge` or `divergent`.",
                )
            })?;
        let form = Judge::new(task.problem(), task.setup.starts(), budget)?.closed_form;
        let cost = match form {
            Some(_) => Judge::cost(task.problem()) + Cost::time(5000.0),
            None => task.start().map(|_| Judge::cost(task.problem()) + task.problem().run_cost())?,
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
            if wanted.describes(&seen) == Ok(true) {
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
        let gives_it = |seen: Result<RunFacts>| match seen {
            // A schedule may be undefined at steps that only this rate reaches.
            Err(error) if error.code() == crate::error::Code::InvalidValue => Ok(false),
            seen => Ok(self.wanted.describes(&seen?) == Ok(true)),
        };
        if is_as_near_as_can_be || (rate.value() > 0.0 && gives_it(try_rate(task, rate, budget))?) {
            return Ok(Mark::right());
        }
        Ok(Mark::wrong(Mistakes::when(near.is_some_and(|only| only.rounds_to(rate)), Mistake::TooFewDigits)))
    }
}
