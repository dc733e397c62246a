//! A verdict's two sentences.

use std::fmt::Display;

use super::basin::{Floor, Shape};
use super::cures;
use super::decision::{Action, Decision};
use super::fate::{Evidence, Fate, Finding};
use super::judge::{HORIZON, Judge};
use crate::analysis::behavior::{Behavior, Case, Speed};
use crate::analysis::closed_form::{ClosedForm, Factors};
use crate::analysis::scaling;
use crate::budget::Budget;
use crate::descent::Family;
use crate::error::{Result, count};
use crate::number::{Number, Scalar, brief, figures, limit};

/// With enough figures to tell it from ±1.
fn factor(multiplier: f64) -> impl Display {
    let gap = (multiplier.abs() - 1.0).abs();
    figures(multiplier, if gap > 1e-3 || gap == 0.0 { 4 } else { (2.0 - libm::log10(gap)).min(17.0) as usize })
}

fn closed_form_summary(form: &ClosedForm, rate: &Number, fate: &Fate, factors: &Factors) -> String {
    let contraction = || factors.contraction.as_ref().map_or(1.0, Number::value);
    let (flattest, steepest) =
        form.excited_curvatures().map_or((0.0, 0.0), |(flattest, steepest)| (flattest.value(), steepest.value()));
    let along = if flattest < steepest { " along the steepest direction" } else { "" };
    let change = || match &factors.multiplier {
        Some(multiplier) => {
            format!("Each step multiplies the distance to the minimum{along} by {}", factor(multiplier.value()))
        }
        None => {
            format!("In the long run each step multiplies the distance to the minimum by {}", factor(contraction()))
        }
    };
    let steps_needed = || figures(form.steps_needed(rate).ceil(), 2);
    let ending = match fate.behavior {
        Behavior::Stationary if form.seen.rank() == 0 => return "The loss is flat, so no step moves anything.".into(),
        Behavior::Stationary => return at_start(fate.converges),
        Behavior::Unbounded => return "The loss has no minimum, and the run follows it downhill for ever.".into(),
        Behavior::Edge => "so the run jumps from side to side for ever",
        Behavior::Divergent => "so the run swings ever wider, until it overflows to infinity and then NaN",
        _ if fate.converges == Some(false) => {
            return "The run closes in on a saddle or a peak; the loss has no minimum.".into();
        }
        Behavior::OneStep => return "The first step lands exactly on the minimum.".into(),
        Behavior::Tiny if contraction() > 0.999_999 => {
            return format!("Each step barely moves, and converging takes about {} steps.", steps_needed());
        }
        Behavior::Tiny => return format!("{}, and converging takes about {} steps.", change(), steps_needed()),
        _ if fate.case == Some(Case::H) => {
            let ratio = brief(steepest / flattest);
            return format!(
                "{}, but the flattest curves {ratio} times less, and converging along it takes about {} steps.",
                change(),
                steps_needed()
            );
        }
        Behavior::Overshoot => "so the run overshoots from side to side, but converges",
        _ if factors.multiplier.is_none() => "so the run closes in",
        _ => "so the run closes in steadily",
    };
    change() + ", " + ending + "."
}

fn at_start(is_minimum: Option<bool>) -> String {
    match is_minimum {
        Some(true) => "The start is a minimum already: its gradient is zero, so no step moves it.",
        Some(false) => "The gradient is zero at the start, so no step moves it, but it is not a minimum.",
        None => "The gradient is zero at the start, so no step moves it.",
    }
    .into()
}

/// Why the loss has no minimum.
fn no_minimum(judge: &Judge, floor: &Floor) -> &'static str {
    match floor {
        _ if judge.problem.goal().ceiling().is_some() => {
            "the classes can be separated, so the weights grow for ever and there is no minimum"
        }
        Floor::Unbounded => "downhill from the start it falls without bound, so there is no minimum to reach",
        _ => "it levels off with no lowest point, so there is no minimum to reach",
    }
}

fn observed_summary(judge: &Judge, fate: &Fate, seen: &Evidence, budget: &Budget) -> Result<String> {
    let basin = judge.basin(budget)?;
    let (first, last, steps) = (brief(seen.first_loss), brief(seen.loss), count(seen.steps, "step"));
    let course = format!("In {steps} the loss goes from {first} to {last}");
    let manner = match fate.behavior {
        Behavior::Tiny => "slowly",
        Behavior::Overshoot => "while it overshoots from side to side",
        _ => "steadily",
    };
    let lowest = basin.minimum().map(|minimum| brief(minimum.loss));
    let above = lowest.map_or(String::new(), |lowest| format!(", where the minimum is {lowest}"));
    let why_open = if seen.steps < HORIZON { ", since a longer run would cost too much" } else { "" };
    Ok(match seen.finding {
        Finding::NeverMoves(is_minimum) => at_start(is_minimum),
        Finding::Arrives => format!("From a loss of {first} the run converges {manner}."),
        Finding::Hovers => {
            format!("{course}. The run never quite rests, but it stays within 1% of the fall to a minimum.")
        }
        Finding::Falls => format!("{course}, still falling {manner}. Whether it gets to a minimum is open{why_open}."),
        Finding::RidesEdge => format!(
            "{course}. Its sharpness rides the most that this rate can bear, so the loss jumps now and then while it falls: the edge of stability. Whether it gets to a minimum is open."
        ),
        Finding::Fits => format!("{course}: the network fits its rows, {manner}."),
        Finding::Dies => format!(
            "{course}, no better than a constant prediction: the network has died, since no gradient reaches its first layer."
        ),
        Finding::AtChance => format!("{course}, and it sits at chance: a constant prediction does as well."),
        Finding::Unclear if seen.first_loss.is_nan() => {
            "No step could be afforded, so what the rate does is open.".into()
        }
        Finding::Unclear => format!("{course}, which leaves open what the rate does{why_open}."),
        Finding::Stalls if judge.problem.schedule.is_some() => {
            format!("{course}{above}: the schedule dies away before the run arrives.")
        }
        Finding::Stalls => format!("{course}{above}: the updates are too small to change the parameters."),
        Finding::LevelsOff => format!("{course}, but {}.", no_minimum(judge, &basin.floor)),
        Finding::Plunges => format!("The loss falls from {first} without bound, and the run follows it for ever."),
        Finding::Stuck => {
            format!("{course}{above}: the run is stuck on a plateau or a saddle, with no slope to follow.")
        }
        Finding::Cycles(period) => {
            format!("{course}{above}, and the run repeats itself every {period} steps for ever.")
        }
        Finding::PastBound(bound) => {
            format!("{course}, but the run cannot settle: at its minimum only rates below {} are stable.", limit(bound))
        }
        Finding::Wanders => format!("{course}{above}, and it keeps jumping about without settling."),
        Finding::Rises => format!("{course}. Whether it comes down again is open{why_open}."),
        Finding::RestsAbove => format!("{course}: the run is thrown uphill and comes to rest there."),
        Finding::Grows if seen.loss > seen.first_loss => format!("{course}, and it does not come down."),
        Finding::Grows => {
            "The rate is past the critical rate, so in the long run the swings grow without bound.".into()
        }
        Finding::Overflows => format!(
            "The loss grows from {first} until the parameters overflow at step {}, which a training loop prints as inf and then NaN.",
            seen.steps + 1
        ),
        Finding::Undefined(reason) => format!("After {steps} the run becomes undefined: {reason}."),
    })
}

pub fn summary(judge: &Judge, rate: &Number, fate: &Fate, factors: &Factors, budget: &Budget) -> Result<String> {
    match (&judge.closed_form, &fate.evidence) {
        (Some(form), _) => Ok(closed_form_summary(form, rate, fate, factors)),
        (None, Some(seen)) => observed_summary(judge, fate, seen, budget),
        (None, None) => Ok(String::new()),
    }
}

pub fn closed_form_advice(
    judge: &Judge,
    form: &ClosedForm,
    rate: &Number,
    fate: &Fate,
    factors: &Factors,
    decision: &Decision,
    budget: &Budget,
) -> Result<String> {
    let Some(critical) = form.critical_rate() else {
        let advice = match decision.action {
            Action::Keep => "Any rate will do; check that the loss depends on its parameters.",
            _ => "No rate can help: check the loss's sign, or add a term that bounds it from below.",
        };
        return Ok(advice.into());
    };
    let critical = limit(critical.value());
    let is_slow = || factors.contraction.as_ref().is_some_and(|left| Speed::of(fate.behavior, left) == Speed::Slow);
    let is_wanting = fate.behavior.is_failure() || is_slow();
    let to = decision.rate.as_ref().map(|rate| brief(rate.value()));
    if is_wanting
        && judge.problem.optimizer.method.family() != Family::Rescaled
        && let Some(cure) = scaling::cure(judge.problem, budget)?
    {
        return Ok(match to {
            Some(to) if fate.fails => format!("Use a rate below {critical}, such as {to}, because {cure}."),
            Some(to) => format!("Use {to}. The rate cannot pass {critical}, because {cure}."),
            None => format!("The rate cannot pass {critical}, because {cure}."),
        });
    }
    let fastest = || form.fastest_rate().map(|rate| limit(rate.value()));
    Ok(match (to, fate.behavior) {
        (Some(to), Behavior::Edge | Behavior::Divergent) => format!("Use a rate below {critical}, such as {to}."),
        (Some(to), _) if fate.fails => {
            format!(
                "The least nudge to the start would keep it from converging: use a rate below {critical}, such as {to}."
            )
        }
        (Some(to), _) if decision.action == Action::RaiseRate => {
            format!("Raise the rate to {to}, and keep it below {critical}.")
        }
        (Some(to), _) => format!("Lower the rate to {to}, which converges sooner."),
        (None, Behavior::Stationary) => {
            format!("Start somewhere else to see the rate at work; any rate below {critical} converges.")
        }
        (None, Behavior::OneStep) => format!("Keep this rate; any below {critical} converges."),
        (None, _) => match (is_wanting.then(|| cures::momentum(form, rate, judge.problem)).flatten(), fastest()) {
            (Some(cure), _) if fate.case == Some(Case::H) => format!("No rate suits both directions, but {cure}."),
            (Some(cure), _) => format!("This rate works, but {cure}."),
            (None, Some(best)) => {
                format!("This rate works; {best} is the fastest, and any below {critical} converges.")
            }
            (None, None) => format!("This rate works; keep it below {critical}."),
        },
    })
}

pub fn observed_advice(
    judge: &Judge,
    rate: &Number,
    fate: &Fate,
    decision: &Decision,
    budget: &Budget,
) -> Result<String> {
    let (problem, basin) = (judge.problem, judge.basin(budget)?);
    let has_kink = basin.minimum().is_some_and(|minimum| matches!(minimum.shape, Shape::Kink | Shape::Cusp));
    let wants_decay = decision.action == Action::ChangeMethod || (has_kink && fate.fails);
    let decay = if wants_decay && problem.schedule.is_none() { cures::decay(judge, rate, budget)? } else { None };
    let verb = if decision.action == Action::RaiseRate { "Raise" } else { "Lower" };
    let advice = match (decision.action, &decision.rate) {
        (_, Some(to)) => format!("{verb} the rate to {}, which was tried from this start", brief(to.value())),
        (Action::RaiseRate | Action::LowerRate, None) => {
            format!("{verb} the rate; trying others costs too much for a verdict, so ask /sweep how far")
        }
        (Action::Keep, _) => match fate.converges {
            Some(true) if problem.line_search.is_some() => "Keep this line search",
            _ if fate.behavior == Behavior::Stationary => "Start somewhere else to see the rate at work",
            Some(true) => "Keep this rate",
            _ => "Keep this rate, and run more steps",
        }
        .into(),
        (Action::ChangeMethod, _) if fate.finding() == Some(Finding::Stalls) && problem.schedule.is_some() => {
            "No rate that was tried arrives under this schedule: give it more steps, or take it away".into()
        }
        (Action::ChangeMethod, _) if has_kink => "No constant rate settles on a minimum as sharp as this one".into(),
        (Action::ChangeMethod, _) => "No constant rate that was tried works with this optimiser from this start".into(),
        (Action::ChangeProblem, _) if problem.goal().ceiling().is_some() && basin.has_no_minimum() => {
            "No rate can help: set `ridge` above zero, which gives the loss a minimum".into()
        }
        (Action::ChangeProblem, _) if basin.has_no_minimum() && fate.behavior != Behavior::Stationary => {
            "No rate can help: check the loss's sign, or start nearer to a minimum if it has one".into()
        }
        (Action::ChangeProblem, _) => {
            "No rate can help: the slope vanishes short of a minimum, so start somewhere else".into()
        }
    };
    let is_wanting = fate.converges != Some(true) || fate.behavior == Behavior::Tiny;
    let is_thrown = matches!(
        fate.finding(),
        Some(Finding::Overflows | Finding::Undefined(_) | Finding::Stuck | Finding::Dies | Finding::RestsAbove)
    );
    let gentle = if is_thrown && !basin.has_no_minimum() { cures::gentle_start(judge, rate, budget)? } else { None };
    let cure = match decay.or(gentle) {
        None if is_wanting && !basin.has_no_minimum() => scaling::cure(problem, budget)?,
        decay => decay,
    };
    Ok(cure.map_or(format!("{advice}."), |cure| format!("{advice}; also, {cure}.")))
}
