//! The derivatives at a point, and a check of somebody's own.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Named, Point};
use crate::budget::{self, Budget};
use crate::descent::Problem;
use crate::error::{Result, quoted};
use crate::formula::{Formula, Notation};
use crate::loss::Loss;
use crate::number::{Scalar, brief, norm, round_to};

/// Points beside the given one at which claimed formulas are tried.
pub const OTHER_POINTS: usize = 24;
/// Derivatives that would print longer than this, all together, are left out.
const LONGEST_FORMULAS: f64 = 4e6;

/// How a claimed gradient compares with the true one.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct GradientCheck {
    /// Whether it is the gradient. A number may be rounded to three figures or more.
    pub agrees: bool,
    /// What the truth must be multiplied by to give the claim, if one number does it and it is not 1.
    pub factor: Option<f64>,
    /// The result, in a sentence.
    pub summary: String,
    /// The claim at the point, for drawing.
    #[serde(skip)]
    pub(crate) claimed: Vec<f64>,
}

/// A loss's derivatives at a point. A number that is not finite is null.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Derivatives {
    /// The point, by name.
    #[schema(value_type = std::collections::HashMap<String, f64>)]
    pub at: Named<f64>,
    /// The loss there.
    #[schema(value_type = Option<f64>, required)]
    pub loss: f64,
    /// The gradient, by name.
    #[schema(value_type = std::collections::HashMap<String, Option<f64>>)]
    pub gradient: Named<f64>,
    /// The second derivatives, in the same order.
    #[schema(value_type = Vec<Vec<Option<f64>>>)]
    pub hessian: Vec<Vec<f64>>,
    /// For a formula, each partial derivative as a formula.
    #[schema(value_type = Option<std::collections::HashMap<String, String>>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formulas: Option<Named<String>>,
    /// If a gradient was claimed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<GradientCheck>,
    /// What was left out, or assumed about a table.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// For drawing.
    #[serde(skip)]
    pub(crate) source: Problem,
}

/// Points near and far from `centre`, on both sides of zero, with no pattern that a wrong formula could share.
pub fn trial_points(centre: &[f64]) -> impl Iterator<Item = Vec<f64>> {
    (1..=OTHER_POINTS).map(move |trial| {
        let reach = [0.05, 0.5, 2.5][trial % 3];
        let scatter = |place: usize| libm::sin((trial * (7 * place + 11)) as f64 + 0.3 * (place * place) as f64);
        centre
            .iter()
            .enumerate()
            .map(|(place, w)| {
                w + reach * scatter(place) * if trial % 2 == 0 { w.abs().max(1.0) } else { w.abs().max(1e-3) }
            })
            .collect()
    })
}

/// One entry of the gradient at one point.
struct Sample {
    parameter: usize,
    trial: usize,
    claimed: f64,
    truth: f64,
    /// The whole gradient's length there, which sets the size of its rounding.
    scale: f64,
}

fn check(loss: &Loss, point: &[f64], claims: &[Formula]) -> GradientCheck {
    let are_numbers = claims.iter().all(Formula::is_constant);
    let points: Vec<Vec<f64>> =
        std::iter::once(point.to_vec()).chain(trial_points(point).filter(|_| !are_numbers)).collect();
    let (mut probe, mut samples) = (loss.probe::<f64>(), Vec::new());
    for (trial, point) in points.iter().enumerate() {
        let (value, gradient) = probe.value_and_gradient(point);
        let scale = norm(gradient.iter().copied());
        // A number among formulas is a claim about the given point alone.
        let is_tried = |(_, claim): &(usize, &Formula)| {
            value.is_finite() && scale.is_finite() && (trial == 0 || !claim.is_constant())
        };
        let sample = |(parameter, claim): (usize, &Formula)| Sample {
            parameter,
            trial,
            claimed: claim.value(point),
            truth: gradient[parameter],
            scale,
        };
        samples.extend(claims.iter().enumerate().filter(is_tried).map(sample));
    }
    let typical =
        samples.iter().map(|sample| sample.scale).filter(|scale| *scale > 0.0).reduce(f64::min).unwrap_or(1.0);
    let fits = |sample: &Sample, factor: f64| {
        let expected = factor * sample.truth;
        (sample.claimed - expected).abs() <= 1e-7 * expected.abs() + 1e-12 * factor.abs() * sample.scale.max(typical)
            || (claims[sample.parameter].is_constant()
                && (3..8).any(|figures| round_to(expected, figures) == sample.claimed))
    };
    let claimed = claims.iter().map(|claim| claim.value(point)).collect();
    let places = if are_numbers {
        "at this point".into()
    } else {
        format!("at all {} points tried", samples.len().div_ceil(claims.len()))
    };
    let Some(wrong) = samples.iter().find(|sample| !fits(sample, 1.0)) else {
        let summary = if samples.is_empty() {
            "The gradient is not finite here, so no claim can agree.".into()
        } else {
            format!("The claim agrees with the gradient {places}.")
        };
        return GradientCheck { agrees: !samples.is_empty(), factor: None, summary, claimed };
    };
    let largest = samples.iter().max_by(|a, b| a.truth.abs().total_cmp(&b.truth.abs())).unwrap_or(wrong);
    let candidates = [3, 12].map(|figures| round_to(largest.claimed / largest.truth, figures));
    let factor =
        candidates.into_iter().find(|&factor| factor.is_normal() && samples.iter().all(|sample| fits(sample, factor)));
    let rows = loss.design().map(|model| model.rows() as f64);
    let summary = match factor {
        Some(-1.0) => format!("The claim has the wrong sign {places}, so a step would go uphill."),
        Some(factor) => {
            let cause = match factor {
                _ if Some(factor) == rows => "a sum was taken for a mean, which",
                2.0 | 0.5 => "a factor of 2 was lost or added, which",
                _ => "this",
            };
            format!(
                "The claim is {} times the gradient {places}; {cause} acts like a rate {0} times as large.",
                brief(factor)
            )
        }
        None => {
            let values: Vec<String> = points[wrong.trial].iter().take(6).map(|w| brief(*w).to_string()).collect();
            let place = if wrong.trial == 0 {
                "Here".into()
            } else {
                format!("The claim holds here, but at ({})", values.join(", "))
            };
            format!(
                "{place} the slope in {} is {}, not {}.",
                quoted(&loss.names()[wrong.parameter]),
                brief(wrong.truth),
                brief(wrong.claimed)
            )
        }
    };
    GradientCheck { agrees: false, factor, summary, claimed }
}

fn formulas(formula: &Formula, budget: &Budget) -> Result<Option<Vec<String>>> {
    let size = formula.variables().len();
    budget.spend(budget::analysis::derivatives(size, formula.cost()))?;
    let (mut printed, mut length) = (Vec::new(), 0.0);
    for derivative in (0..size).map(|variable| formula.derivative(variable)) {
        length += derivative.printed_size();
        if length > LONGEST_FORMULAS {
            return Ok(None);
        }
        printed.push(derivative.print(Notation::Text));
    }
    Ok(Some(printed))
}

/// The derivatives at the start, and a check of `claims`, one for each parameter.
pub fn derivatives(problem: &Problem, claims: Option<Vec<Formula>>, budget: &Budget) -> Result<Derivatives> {
    let (loss, point) = (&*problem.loss, problem.rounded_start());
    budget::loss::within_hessian(loss.size(), budget)?;
    budget.spend(budget::analysis::printed_hessian(loss.shape()) + Point::cost(loss) * 3.0)?;
    let mut notes = loss.notes.clone();
    let printed = loss.formula().map(|formula| formulas(formula, budget)).transpose()?;
    if printed == Some(None) {
        notes.push("The derivatives are too long to print, so `formulas` is left out.".into());
    }
    let (value, gradient) = loss.probe().value_and_gradient(&point);
    let names = || loss.names().clone();
    Ok(Derivatives {
        loss: value,
        gradient: Named { names: names(), values: gradient.into_iter().map(|slope| slope.value() + 0.0).collect() },
        hessian: loss
            .hessian(&point)
            .into_iter()
            .map(|row| row.into_iter().map(|entry| entry + 0.0).collect())
            .collect(),
        formulas: printed.flatten().map(|values| Named { names: names(), values }),
        check: claims.map(|claims| check(loss, &point, &claims)),
        at: Named { names: names(), values: point },
        notes,
        source: problem.clone(),
    })
}
