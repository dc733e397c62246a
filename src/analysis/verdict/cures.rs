//! What else than the rate would help. Each cure is tried, as printed, before it is named.

use std::borrow::Cow;

use super::judge::Judge;
use super::recommendation::friendly;
use crate::analysis::closed_form::ClosedForm;
use crate::budget::Budget;
use crate::descent::{Convention, Family, Method, Optimizer, Problem, Schedule};
use crate::error::Result;
use crate::number::{Number, Scalar, figures, round_to};

/// Half a sentence that names the settings of momentum, where they converge much sooner than `rate` does.
pub fn momentum(form: &ClosedForm, rate: &Number, problem: &Problem) -> Option<String> {
    let (flattest, steepest) = form.seen.positive_range()?;
    // At half its critical rate, this beta damps the flattest direction critically.
    let root = (1.0 - (2.0 * flattest.value() / steepest.value()).sqrt()).max(0.0);
    let gap = round_to(1.0 - root * root, 2);
    let beta = Number::one() - Number::typed(gap);
    let mut optimizer = Optimizer::with_defaults(Method::Momentum, Convention::default());
    optimizer.settings[0] = beta.clone();
    let with_momentum = ClosedForm::on(Cow::Borrowed(&form.seen), &optimizer, Vec::new, None)?;
    let its_rate = friendly(with_momentum.critical_rate()?.value() / 2.0);
    let gain = form.steps_needed(rate) / with_momentum.steps_needed(&its_rate);
    let is_sound = gain >= 2.0 && gain.is_finite() && gap > 1e-12;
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
