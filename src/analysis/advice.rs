//! A verdict's two sentences.

use std::fmt::Display;

use super::closed_form::{ClosedForm, Recurrence};
use super::observed::steepest_curvature;
use super::outcome::{ARRIVED, Status};
use super::scaling;
use super::verdict::{Behavior, Case, Judgement, Speed, Verdict};
use crate::budget::Budget;
use crate::descent::{Family, Problem};
use crate::error::Result;
use crate::number::{Number, Scalar, brief, figures, limit};

/// A rate that is easy to type.
pub(super) fn friendly(rate: f64) -> impl Display {
    figures(rate, 2)
}

/// With enough figures to tell it from ±1.
fn factor(multiplier: f64) -> impl Display {
    let gap = (multiplier.abs() - 1.0).abs();
    figures(multiplier, if gap > 1e-3 || gap == 0.0 { 4 } else { (2.0 - libm::log10(gap)).min(17.0) as usize })
}

pub(crate) fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

fn closed_form_summary(form: &ClosedForm, rate: &Number, verdict: &Verdict) -> String {
    let contraction = verdict.contraction.unwrap_or(1.0);
    let (flattest, steepest) =
        form.excited_curvatures().map_or((0.0, 0.0), |(flattest, steepest)| (flattest.value(), steepest.value()));
    let along = if flattest < steepest { " along the steepest direction" } else { "" };
    let change = || match verdict.multiplier {
        Some(multiplier) => {
            format!("Each step multiplies the distance to the minimum{along} by {}", factor(multiplier))
        }
        None => format!("In the long run each step multiplies the distance to the minimum by {}", factor(contraction)),
    };
    let steps_needed = || {
        // 1 − p may round to 1.
        let shrink = if contraction < 0.999_999 {
            libm::log(contraction)
        } else {
            (contraction - 1.0).min(-rate.value() * flattest)
        };
        figures((libm::log(ARRIVED) / shrink).ceil().max(1.0), 2)
    };
    let ending = match verdict.behavior {
        Behavior::Stationary if form.seen.rank() == 0 => return "The loss is flat, so no step moves anything.".into(),
        Behavior::Stationary if verdict.converges == Some(true) => return "The start is a minimum already: its gradient is zero, so no step moves it.".into(),
        Behavior::Stationary => return "The gradient is zero at the start, so no step moves it, but it is a saddle or a peak and not a minimum.".into(),
        Behavior::Unbounded => return "The loss has no minimum, and the run follows it downhill for ever.".into(),
        Behavior::Edge => "so the run jumps from side to side for ever",
        Behavior::Divergent => "so the run swings ever wider, until it overflows to infinity and then NaN",
        _ if verdict.converges == Some(false) => return "The run closes in on a saddle or a peak; the loss has no minimum.".into(),
        Behavior::OneStep => return "The first step lands exactly on the minimum.".into(),
        Behavior::Tiny if contraction > 0.999_999 => return format!("Each step barely moves, and converging takes about {} steps.", steps_needed()),
        Behavior::Tiny => return format!("{}, and converging takes about {} steps.", change(), steps_needed()),
        _ if verdict.case == Some(Case::H) => {
            let ratio = brief(steepest / flattest);
            return format!("{}, but the flattest curves {ratio} times less, and converging along it takes about {} steps.", change(), steps_needed());
        }
        Behavior::Overshoot => "so the run overshoots from side to side, but converges",
        _ => "so the run closes in steadily",
    };
    change() + ", " + ending + "."
}

fn closed_form_advice(
    problem: &Problem,
    form: &ClosedForm,
    rate: &Number,
    verdict: &Verdict,
    budget: &Budget,
) -> Result<String> {
    let (Some(critical), Some((flattest, steepest))) = (verdict.critical_rate, form.seen.positive_range()) else {
        let advice = if verdict.stable == Some(true) {
            "Any rate will do; check that the loss depends on its parameters."
        } else {
            "No rate can help: check the loss's sign, or add a term that bounds it from below."
        };
        return Ok(advice.into());
    };
    let (limit, safe) = (limit(critical), friendly(critical / 2.0));
    let is_wanting = verdict.behavior.is_failure() || verdict.speed == Some(Speed::Slow);
    if is_wanting
        && problem.optimizer.method.family() != Family::Rescaled
        && let Some(cure) = scaling::cure(problem, budget)?
    {
        let as_it_is = if verdict.behavior.is_failure() {
            format!("Use a rate below {limit}, such as {safe}")
        } else {
            format!("The rate cannot pass {limit}")
        };
        return Ok(format!("{as_it_is}, because {cure}."));
    }
    let is_plain = matches!(form.recurrence, Recurrence::Plain);
    let best = brief(2.0 / (flattest.value() + steepest.value()));
    Ok(match verdict.behavior {
        Behavior::Edge | Behavior::Divergent => format!("Use a rate below {limit}, such as {safe}."),
        _ if verdict.stable == Some(false) => format!(
            "The least nudge to the start would keep it from converging: use a rate below {limit}, such as {safe}."
        ),
        Behavior::Stationary => {
            format!("Start somewhere else to see the rate at work; any rate below {limit} converges.")
        }
        _ if verdict.case == Some(Case::H) => {
            format!("No rate suits both directions, and {best} is the best: try momentum, Adam or preconditioning.")
        }
        Behavior::Tiny if is_plain => format!("Raise the rate to about {safe}, and keep it below {limit}."),
        Behavior::Tiny => format!("Raise the rate, and keep it below {limit}."),
        Behavior::OneStep => format!("Keep this rate; any below {limit} converges."),
        Behavior::Overshoot if !is_plain => {
            format!("Keep the rate below {limit}; a lower beta damps the swings sooner.")
        }
        Behavior::Overshoot if rate.value() * (flattest.value() + steepest.value()) > 2.0 + 1e-9 => {
            format!("Lower the rate to {best}, which converges fastest.")
        }
        _ if is_plain => format!("This rate works; {best} is the fastest, and any below {limit} converges."),
        _ => format!("This rate works; keep it below {limit}."),
    })
}

pub(super) fn by_closed_form(
    problem: &Problem,
    form: &ClosedForm,
    rate: &Number,
    verdict: &Verdict,
    budget: &Budget,
) -> Result<(String, String)> {
    Ok((closed_form_summary(form, rate, verdict), closed_form_advice(problem, form, rate, verdict, budget)?))
}

fn observed_summary(judgement: &Judgement, converges: Option<bool>) -> String {
    let outcome = &judgement.outcome;
    let (first, last, steps) = (brief(judgement.first_loss), brief(outcome.point.loss), count(outcome.steps, "step"));
    let course = format!("In {steps} the loss went from {first} to {last}");
    match (judgement.behavior, outcome.status) {
        (Behavior::Stationary, _) => "The gradient is zero at the start, so no step moves it.".into(),
        (Behavior::Undefined, _) => {
            format!("After {steps} the run became undefined: {}.", outcome.reason.unwrap_or_default())
        }
        (Behavior::Unbounded, _) => format!("The loss fell from {first} for {steps} with no sign of a minimum."),
        (_, Status::Overflowed) => format!(
            "The loss grew from {first} until the parameters overflowed at step {}, which a training loop prints as inf and then NaN.",
            outcome.steps + 1
        ),
        (Behavior::Divergent, Status::Stalled) => {
            format!("{course}: the run was thrown uphill and came to rest there.")
        }
        (Behavior::Divergent, _) => format!("{course}, and it is still growing."),
        (Behavior::Cycle, _) => {
            format!("{course}, and the run now repeats itself every {} steps.", outcome.period.unwrap_or(2))
        }
        (Behavior::Irregular, _) => format!("{course}, and it keeps jumping about without settling."),
        (Behavior::Undetermined, _) => format!("{course}, which is too little to tell what the rate does."),
        (_, Status::Stalled) => format!("{course}, and the updates are now too small to change a double."),
        (_, Status::Converged) if converges == Some(false) => {
            format!("{course}, and the run came to rest on a saddle or a peak, not a minimum.")
        }
        (Behavior::Overshoot, Status::Converged) => {
            format!("{course}: the run overshot from side to side, and converged.")
        }
        (_, Status::Converged) => format!("{course}, and the run converged."),
        (_, Status::Stopped) => format!("{course} and met the stop, which does not show that it is at a minimum."),
        (Behavior::Tiny, _) => format!("{course}, and it is still falling slowly."),
        (Behavior::Overshoot, _) => format!("{course}, falling while the run overshoots from side to side."),
        _ => format!("{course}, and it is still falling steadily."),
    }
}

/// Whether a rate is stable where the run began and where it ended, as far as its rule has a bound.
fn has_room(problem: &Problem, rate: f64, end: &[f64]) -> bool {
    let Some(recurrence) = Recurrence::of(&problem.optimizer) else { return true };
    let curvature = |point: &[f64]| {
        if problem.optimizer.method.family() == Family::Rescaled {
            1.0
        } else {
            steepest_curvature(&problem.loss, point)
        }
    };
    let steepest = curvature(end).max(curvature(&problem.rounded_start()));
    steepest <= 0.0 || rate < recurrence.critical_rate(&Number::inexact(steepest)).value()
}

pub(super) fn by_observation(
    problem: &Problem,
    rate: &Number,
    judgement: &Judgement,
    converges: Option<bool>,
    budget: &Budget,
) -> Result<(String, String)> {
    let (lower, higher) = (friendly(rate.value() / 3.0), friendly(rate.value() * 3.0));
    let has_arrived = judgement.outcome.status == Status::Converged;
    let advice = match judgement.behavior {
        Behavior::Stationary => "Start somewhere else to see the rate at work".into(),
        Behavior::Unbounded => "Check the loss's sign, or start nearer to a minimum if it has one".into(),
        Behavior::Undefined if judgement.outcome.steps == 0 => "Start somewhere else, or use another optimiser".into(),
        Behavior::Undefined => format!("Lower the rate, to {lower} or less, so that no step leaves the domain"),
        Behavior::Divergent => format!("Lower the rate to {lower} or less; a sweep shows how far"),
        Behavior::Cycle | Behavior::Irregular if problem.jitters() => {
            format!("Some jitter is normal here; a decaying schedule, or a rate of {lower}, settles closer")
        }
        Behavior::Cycle | Behavior::Irregular => format!("Lower the rate to about {lower}, or let a schedule decay it"),
        Behavior::Undetermined => "Run more steps".into(),
        _ if converges == Some(false) => "Nudge the start, or use an optimiser that only goes downhill".into(),
        Behavior::Tiny if judgement.outcome.status == Status::Stalled && problem.schedule.is_some() => {
            "Let the schedule decay more slowly, or raise the rate".into()
        }
        Behavior::Tiny if !has_room(problem, 3.0 * rate.value(), &judgement.outcome.point.parameters.values) => {
            "Run more steps, since the loss curves too sharply for a much higher rate".into()
        }
        Behavior::Tiny if has_arrived => format!("This rate works, and {higher} may be faster"),
        Behavior::Tiny => format!("Raise the rate to about {higher}, or run more steps"),
        Behavior::Overshoot => format!("This rate works, but do not raise it; {lower} overshoots less"),
        _ if has_arrived => "Keep this rate".into(),
        _ => "Keep this rate, and run more steps".to_string(),
    };
    let cure = if has_arrived || judgement.behavior == Behavior::Undetermined {
        None
    } else {
        scaling::cure(problem, budget)?
    };
    Ok((
        observed_summary(judgement, converges),
        cure.map_or(format!("{advice}."), |cure| format!("{advice}; also, {cure}.")),
    ))
}
