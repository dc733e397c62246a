//! What scaling a table's features would do for the rate.

use std::borrow::Cow;

use super::closed_form::ClosedForm;
use crate::budget::Budget;
use crate::descent::{Family, Problem};
use crate::error::{Result, quoted};
use crate::loss::{Loss, Quadratic, Scaling};
use crate::number::{Scalar, dot, figures, limit};

/// Scaling is blamed when it would improve the condition number, or the critical rate, this many times.
const MUCH_BETTER: f64 = 10.0;

/// A table's curvatures: its own, or for logistic regression their ceiling.
pub(super) fn curvatures_of(loss: &Loss) -> Option<&Quadratic> {
    loss.quadratic().or_else(|| loss.ceiling())
}

#[derive(Clone, Copy, Debug, serde::Serialize, utoipa::ToSchema)]
/// The bound after scaling the features.
pub struct ScaledBound {
    /// Rates strictly below it converge.
    pub critical_rate: Option<f64>,
    /// The largest curvature over the smallest above zero.
    pub condition_number: Option<f64>,
}

fn bound_of(loss: &Loss, problem: &Problem) -> Option<ScaledBound> {
    let quadratic = curvatures_of(loss)?;
    let condition_number = quadratic.positive_range().map(|(flattest, steepest)| steepest.value() / flattest.value());
    let form = ClosedForm::on(Cow::Borrowed(quadratic), problem, || loss.hessian(&vec![0.0; loss.size()]), None);
    Some(ScaledBound {
        critical_rate: form.and_then(|form| form.critical_rate()).map(|rate| rate.value()),
        condition_number,
    })
}

/// `None` unless the loss is a table that is not scaled.
pub(super) fn scaled_bound(problem: &Problem, scaling: Scaling, budget: &Budget) -> Result<Option<ScaledBound>> {
    if problem.penalised.is_some() || !problem.rate_scale.is_empty() {
        return Ok(None);
    }
    Ok(problem.loss.scaled(scaling, budget)?.and_then(|scaled| bound_of(&scaled, problem)))
}

/// Half a sentence that names the column and the rate after scaling, where unscaled features are what is wrong.
pub(super) fn cure(problem: &Problem, budget: &Budget) -> Result<Option<String>> {
    let loss = &problem.loss;
    // Without an intercept, shifting a feature would fit another model.
    let Some(model) = loss.model().filter(|model| {
        problem.rate_scale.is_empty() && model.settings.intercept && model.settings.scaling == Scaling::None
    }) else {
        return Ok(None);
    };
    let Some(now) =
        bound_of(loss, problem).filter(|now| now.condition_number.is_some_and(|ratio| ratio >= MUCH_BETTER))
    else {
        return Ok(None);
    };
    let Some(scaled) = scaled_bound(problem, Scaling::Standard, budget)? else { return Ok(None) };
    let ratio = |above: Option<f64>, below: Option<f64>| above.zip(below).map_or(0.0, |(above, below)| above / below);
    if ratio(now.condition_number, scaled.condition_number).max(ratio(scaled.critical_rate, now.critical_rate))
        < MUCH_BETTER
    {
        return Ok(None);
    }
    let out_of_scale = |weight: usize| {
        let feature = model.feature::<f64>(weight);
        let mean_square = dot(&feature, &feature) / feature.len() as f64;
        // A large feature caps the rate, which is worse than the slowness of an equally small one.
        if mean_square >= 1.0 {
            libm::log(mean_square)
        } else if mean_square > 0.0 {
            -0.25 * libm::log(mean_square)
        } else {
            0.0
        }
    };
    let Some((_, worst)) =
        (0..model.weights()).map(|weight| (out_of_scale(weight), weight)).max_by(|a, b| a.0.total_cmp(&b.0))
    else {
        return Ok(None);
    };
    let (low, high) = crate::number::range(model.feature::<f64>(worst));
    let name = quoted(&loss.names()[worst]);
    let column = if model.data.header.is_some() && model.settings.degree == 1 {
        format!("column {name}")
    } else {
        format!("the feature of {name}")
    };
    // On logistic regression the ceiling is a proof only for plain descent.
    let is_proven = loss.is_quadratic() || problem.optimizer.method.family() == Family::Plain;
    let then = scaled.critical_rate.filter(|_| problem.is_plain() && is_proven).map_or(String::new(), |rate| {
        format!(", and then any rate below {} converges, such as {}", limit(rate), figures(rate / 2.0, 2))
    });
    Ok(Some(format!(
        "{column} runs from {} to {} and is not scaled: set `scaling` to `standard`{then}",
        figures(low, 6),
        figures(high, 6)
    )))
}
