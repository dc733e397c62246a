//! What else than the rate would help. Each cure is tried, as printed, before it is named.

use std::borrow::Cow;

use super::judge::Judge;
use super::recommendation::friendly;
use crate::analysis::closed_form::ClosedForm;
use crate::budget::Budget;
use crate::descent::{Clip, Convention, Family, Method, Optimizer, Problem, Schedule};
use crate::error::Result;
use crate::number::{Number, Scalar, brief, distance, figures, round_to};

/// Half a sentence that names the settings of momentum, where they converge much sooner than `rate` does.
pub fn momentum(form: &ClosedForm, rate: &Number, problem: &Problem) -> Option<String> {
    let (flattest, steepest) = form.seen.positive_range()?;
    // At half its critical rate, this beta damps the flattest direction critically.
    let root = (1.0 - (2.0 * flattest.value() / steepest.value()).sqrt()).max(0.0);
    let gap = round_to(1.0 - root * root, 2);
    let beta = Number::one() - Number::typed(gap);
    let mut optimizer = Optimizer::with_defaults(Method::Momentum, Convention::default());
    optimizer.settings[0] = beta.clone();
    let with_momentum = ClosedForm::on(
        Cow::Borrowed(&form.seen),
        &Problem { optimizer, rate_scale: Vec::new(), ..problem.clone() },
        Vec::new,
        None,
    )?;
    let its_rate = friendly(with_momentum.critical_rate()?.value() / 2.0);
    let gain = form.steps_needed(rate) / with_momentum.steps_needed(&its_rate);
    let is_sound = gain >= 2.0 && gain.is_finite() && gap > 1e-12 && problem.penalised.is_none();
    (is_sound && problem.optimizer.method.family() != Family::Rescaled).then(|| {
        let (beta, its_rate, gain) = (figures(beta.value(), 15), figures(its_rate.value(), 2), figures(gain, 2));
        format!("`momentum` with a beta of {beta}, at {its_rate}, is about {gain} times as fast")
    })
}

/// Half a sentence that names a schedule under which `rate` converges.
pub fn decay(judge: &Judge, rate: &Number, budget: &Budget) -> Result<Option<String>> {
    for factor in [0.99, 0.999] {
        let schedule = Some(Schedule::Step { every: 1, factor: Number::typed(factor) });
        let decaying = Problem { schedule, ..judge.problem.clone() };
        if judge.of_variant(&decaying).trial(rate, budget)?.converges == Some(true) {
            return Ok(Some(format!("with an `exponential` schedule whose factor is {factor}, this rate converges")));
        }
    }
    Ok(None)
}

/// Half a sentence that names clipping or a warm-up, for a rate that is stable at the minimum and fails only on the way.
pub fn gentle_start(judge: &Judge, rate: &Number, budget: &Budget) -> Result<Option<String>> {
    let problem = judge.problem;
    let minimum = judge.basin(budget)?.minimum();
    let is_stable_there = minimum.is_none_or(|minimum| minimum.limit.is_none_or(|limit| rate.value() < limit));
    if !is_stable_there || problem.clip.is_some() || problem.changes_rate() || judge.rests_on_own_run() {
        return Ok(None);
    }
    let way = minimum.map_or(1.0, |minimum| distance(&problem.rounded_start(), &minimum.point));
    let most = Number::typed(round_to(0.1 * way.min(10.0) / rate.value(), 1));
    let clipped = (format!("`clip` at a `norm` of {}", brief(most.value())), problem.clone().clip(Clip::Norm(most)));
    let warmed = |steps: usize| {
        (format!("a `warmup` of {steps}"), problem.clone().schedule(Schedule::Warmup { steps, then: None }))
    };
    let mut working = Vec::new();
    for (name, variant) in [clipped, warmed(100), warmed(1000)] {
        let is_second_warmup =
            variant.schedule.is_some() && working.iter().any(|name: &String| name.contains("warmup"));
        if !is_second_warmup && judge.of_variant(&variant).trial(rate, budget)?.converges == Some(true) {
            working.push(name);
        }
    }
    Ok((!working.is_empty())
        .then(|| format!("only the start is too steep, and this rate converges with {}", working.join(", or with "))))
}
