//! The first step at which a measure is strictly below a value.

use super::{Given, Target};
use crate::descent::{Detail, End, Measure, Problem, Stop, run_one};
use crate::error::{At, Code, Result};
use crate::homework::replay::{Deviation, walk};
use crate::homework::task::{Task, no_answer};
use crate::homework::{Mistake, Tolerance, replay};
use crate::number::{Number, ROUNDING, Scalar, dot};
use crate::request::StopRequest;

/// A run is first tried at this length, and then a hundred times as long, and so on.
const FIRST_TRY: usize = 1000;
/// Doubles are trusted if moving the bar by this share changes nothing.
const DOUBT: f64 = 1e-6;

/// `Ok` with the step, or `Err` with whether more steps might get there.
fn count(given: &Given, problem: &Problem, rate: f64, stop: Stop, steps: usize) -> Result<Result<usize, bool>> {
    let problem = Problem { steps, stop: Some(stop), ..problem.clone() };
    given.budget.spend(problem.run_cost())?;
    run_one(&problem, &Number::inexact(rate), Detail::Status, given.budget, |run| match run.end {
        End::StopMet => Ok(run.steps),
        end => Err(end == End::AllSteps && run.points(run.tail).rev().skip(1).all(|point| point != run.point)),
    })
}

/// The same in fractions, among `points`.
fn count_exactly(task: &Task, measure: Measure, below: &Number, points: &[Vec<Number>]) -> Option<usize> {
    let mut probe = task.goal().probe::<Number>();
    let minimum = task.goal().minimum_near(&points[0]);
    let is_short = |vector: Vec<Number>| dot(&vector, &vector).side_of(&below.clone().squared()).is_lt();
    let between = |a: &[Number], b: &[Number]| a.iter().zip(b).map(|(a, b)| a.clone() - b.clone()).collect();
    (0..points.len()).find(|&step| match (measure, &points[step], step.checked_sub(1).map(|before| &points[before])) {
        (Measure::Loss, point, _) => probe.value(point).side_of(below).is_lt(),
        (Measure::GradientNorm, point, _) => is_short(probe.gradient(point)),
        (Measure::Distance, point, _) => minimum.as_ref().is_some_and(|minimum| is_short(between(point, minimum))),
        (Measure::MaxDistance, point, _) => minimum.as_ref().is_some_and(|minimum| {
            point.iter().zip(minimum).all(|(w, centre)| (w.clone() - centre.clone()).abs().side_of(below).is_lt())
        }),
        (Measure::StepLength, point, Some(before)) => is_short(between(point, before)),
        (Measure::LossChange, point, Some(before)) => is_short(vec![probe.value(point) - probe.value(before)]),
        _ => false,
    })
}

pub fn steps_to(measure: Measure, below: &Number, given: &Given) -> Result<Target> {
    let task = given.task;
    let budget = given.budget;
    let stop = StopRequest { measure, below: below.clone() }.resolve(task.goal());
    let stop = stop.map_err(|error| match error.code() {
        Code::Unsupported => Code::InvalidValue.because(error.detail()).at("measure"),
        _ => error,
    });
    let (stop, _, rate) = (stop.at("ask.steps_to")?, task.start()?, task.rate()?);
    // A double that is below only by rounding is on the bar.
    let lowered = |share: f64| Stop { below: stop.below - share * stop.below.abs(), ..stop };
    let mut steps = FIRST_TRY.min(budget.limits.steps);
    let mut found = loop {
        match count(given, task.problem(), rate.value(), lowered(ROUNDING), steps)? {
            Err(true) if steps < budget.limits.steps => steps = (100 * steps).min(budget.limits.steps),
            found => break found.ok(),
        }
    };
    if let Some(step) = found.filter(|step| *step <= task.exact_limit()) {
        let again = |share| count(given, task.problem(), rate.value(), lowered(share), step + 1);
        if stop.below.abs() < 1e-9 || again(DOUBT)? != again(-DOUBT)? {
            let last = (2 * step + 2).min(task.exact_limit());
            budget.spend(task.exact_cost(last) * 2.0)?;
            let points = task.walk_exactly(rate, last, budget)?;
            if points.iter().flatten().all(Number::is_exact) {
                found = count_exactly(task, measure, below, &points).or(found.filter(|_| last == task.exact_limit()));
            }
        }
    }
    let step = found.ok_or_else(|| {
        no_answer("The run never gets strictly below that, so this has no answer. Change the rate, or `below`.")
    })?;
    let whole = |step: usize| vec![Number::typed(step as f64)];
    let mut target = Target::new(whole(step), Tolerance::Absolute(Number::zero()));
    for (mistake, method) in replay::misreadings(task, step) {
        let factor = match method.deviation {
            Deviation::Miscounted(shift) => {
                target.add(mistake, whole(step.saturating_add_signed(shift)));
                continue;
            }
            Deviation::Scaled(factor)
                if factor > 0.0 && !task.problem().jitters() && replay::scales_as_rate(task.problem()) =>
            {
                factor
            }
            Deviation::None => 1.0,
            _ => continue,
        };
        if step <= replay::MOST_STEPS_BY_HAND
            && let Ok(other) = count(given, method.problem, factor * rate.value(), lowered(ROUNDING), 3 * step + 20)
                .or_else(|error| {
                    // A schedule may be undefined past the steps that the right run takes.
                    if error.code() == Code::InvalidValue { Ok(Err(false)) } else { Err(error) }
                })?
        {
            target.add(mistake, whole(other));
        }
    }
    Ok(target)
}

/// The rate of update number `step`, from 1.
pub fn step_size(step: usize, given: &Given) -> Result<Target> {
    let Given { task, budget, .. } = *given;
    let problem = task.problem();
    if problem.adapts_rate() {
        task.start()?;
    }
    // The rates of the updates before, at and after the step.
    let mut rates = [None, None, None];
    let mut keep = |made: usize, rate: Number| {
        if let Some(place) = (made + 1).checked_sub(step).filter(|_| made > 0) {
            rates[place] = Some(rate);
        }
    };
    if step < task.exact_limit() {
        budget.spend(task.exact_cost(step + 1))?;
        walk::<Number>(problem, task.rate()?, None, step + 1, budget, |made, run| {
            keep(made, run.state().step_rate().get(0))
        })?;
    } else {
        budget.spend(task.walk_cost(step + 1))?;
        walk::<f64>(problem, task.rate()?, None, step + 1, budget, |made, run| {
            keep(made, Number::inexact(run.state().step_rate().get(0)))
        })?;
    }
    let [before, rate, after] = rates;
    let rate = rate.ok_or_else(|| {
        no_answer(format!("The run has overflowed or become undefined before update {step}. Ask about an earlier one."))
    })?;
    let mut target = Target::new(vec![rate], given.tolerance());
    for (mistake, rate) in [(Mistake::OneStepShort, before), (Mistake::OneStepLong, after)] {
        rate.into_iter().for_each(|rate| target.add(mistake, vec![rate]));
    }
    Ok(target)
}
