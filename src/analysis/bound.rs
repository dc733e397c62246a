//! Which rates converge.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::minimum::{Downhill, downhill};
use super::scaling::{ScaledBound, cure, scaled_bound};
use super::{ClosedForm, Judge, Point, Response, Zone, threshold};
use crate::budget::{Budget, Cost};
use crate::descent::{Family, Method, Problem};
use crate::error::{Code, Result};
use crate::loss::{Loss, Quadratic, Scaling, spectrum_cost};
use crate::number::{Number, Scalar, brief, distance, figures, limit, norm, round_down};
use crate::request::{Setup, invalid};

/// The fields of a stability bound, beside the problem's.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct BoundOptions {
    /// Significant figures in `highest_rate`. Default: 2.
    #[schema(minimum = 1, maximum = 12, examples(2))]
    pub significant: Option<usize>,
}

/// `global`: from every start. `sufficient`: by a bound on the curvature. `local`: near the minimum downhill from the start.
/// `any_rate`: the loss is flat. `no_rate`: it is unbounded below. `no_minimum`: it has no lowest point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    Global,
    Sufficient,
    Local,
    AnyRate,
    NoRate,
    NoMinimum,
}

/// The best settings of a rule with momentum.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct TunedRule {
    /// Its rate.
    #[schema(value_type = Option<f64>, required)]
    pub learning_rate: f64,
    /// Its momentum.
    #[schema(value_type = Option<f64>, required)]
    pub beta: f64,
    /// The share of the distance that each step then leaves.
    #[schema(value_type = Option<f64>, required)]
    pub contraction: f64,
}

/// The best settings of the rules with momentum.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Tuned {
    /// For heavy-ball momentum.
    pub momentum: TunedRule,
    /// For Nesterov's.
    pub nesterov: TunedRule,
}

/// The Hessian's eigenvalues.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Curvature {
    /// μ, the smallest above zero.
    pub min: Option<f64>,
    /// L, the largest above zero.
    pub max: Option<f64>,
    /// All of them, ascending.
    #[schema(value_type = Vec<Option<f64>>)]
    pub all: Vec<f64>,
}

/// The rates as fractions.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ExactRates {
    /// The critical rate.
    pub critical_rate: Option<String>,
    /// The safe rate.
    pub safe_rate: Option<String>,
    /// The best rate.
    pub best_rate: Option<String>,
    /// The one-step rate.
    pub one_step_rate: Option<String>,
}

/// The bound after each kind of scaling.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Scaled {
    /// With features from 0 to 1.
    pub min_max: ScaledBound,
    /// With features of mean 0 and deviation 1.
    pub standard: ScaledBound,
}

/// Which rates converge. What does not apply is null.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Bound {
    /// Rates strictly below it converge.
    #[schema(value_type = Option<f64>)]
    pub critical_rate: Option<Number>,
    /// Where that holds.
    pub scope: Scope,
    /// Half the critical rate.
    #[schema(value_type = Option<f64>)]
    pub safe_rate: Option<Number>,
    /// The highest convergent rate with `significant` figures.
    pub highest_rate: Option<f64>,
    /// For `gd`, the fastest rate: 2/(L + μ).
    #[schema(value_type = Option<f64>)]
    pub best_rate: Option<Number>,
    /// The share of the distance that each step then leaves: (κ − 1)/(κ + 1).
    #[schema(value_type = Option<f64>)]
    pub best_contraction: Option<Number>,
    /// For `gd`, the rate that lands in one step: 1/L, where L = μ.
    #[schema(value_type = Option<f64>)]
    pub one_step_rate: Option<Number>,
    /// On a quadratic, the best settings of the rules with momentum.
    pub tuned: Option<Tuned>,
    /// The curvatures that the bound rests on.
    pub curvature: Option<Curvature>,
    /// κ = L/μ.
    #[schema(value_type = Option<f64>)]
    pub condition_number: Option<Number>,
    /// The number of directions that are not flat.
    pub rank: Option<usize>,
    /// The minimum; of many, the nearest to the start.
    pub minimum: Option<Point>,
    /// Where fractions decide, the rates as fractions.
    pub exact: Option<ExactRates>,
    /// For a table that is not scaled, what scaling would give.
    pub scaled: Option<Scaled>,
    /// Other than on a quadratic, the lowest rate at which the run from the start diverges or becomes undefined, to three figures.
    pub observed_critical_rate: Option<f64>,
    /// Where the scope is `global` or `local`, the ranges of rates that share a behaviour, ascending.
    pub zones: Option<Vec<Zone>>,
    /// The result, in a sentence or two.
    pub summary: String,
    /// What was left out of a table, or assumed about it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// For drawing.
    #[serde(skip)]
    pub source: Problem,
    #[serde(skip)]
    pub response: Option<Response>,
}

/// The curvatures that a bound rests on, and where it holds.
struct Ground<'a> {
    scope: Scope,
    quadratic: Option<Cow<'a, Quadratic>>,
    minimum: Option<Point>,
    /// Why a local minimum gives no rate.
    obstacle: Option<&'static str>,
}

fn tuned(flattest: f64, steepest: f64) -> Tuned {
    let (root, nesterov_root) = ((steepest / flattest).sqrt(), (3.0 * steepest / flattest + 1.0).sqrt());
    let contraction = (root - 1.0) / (root + 1.0);
    Tuned {
        momentum: TunedRule {
            learning_rate: 4.0 / (steepest.sqrt() + flattest.sqrt()).squared(),
            beta: contraction.squared(),
            contraction,
        },
        nesterov: TunedRule {
            learning_rate: 4.0 / (3.0 * steepest + flattest),
            beta: (nesterov_root - 2.0) / (nesterov_root + 2.0),
            contraction: 1.0 - 2.0 / nesterov_root,
        },
    }
}

fn on_quadratic<'a>(problem: &'a Problem, quadratic: &'a Quadratic) -> Ground<'a> {
    let loss = &problem.loss;
    let minimum = loss.minimum_near(&problem.start).map(|exact| {
        let rounded: Vec<f64> = exact.iter().map(Number::value).collect();
        let value = if loss.size() <= 32 { loss.probe().value(&exact).value() } else { loss.probe().value(&rounded) };
        Point::new(loss, rounded, value)
    });
    let scope = match (quadratic.has_minimum(), quadratic.rank()) {
        (false, _) => Scope::NoRate,
        (true, 0) => Scope::AnyRate,
        (true, _) => Scope::Global,
    };
    Ground { scope, quadratic: Some(Cow::Borrowed(quadratic)), minimum, obstacle: None }
}

/// Why the Hessian at a minimum says nothing about the rate, if it does not.
fn obstacle(loss: &Loss, minimum: &[f64], hessian: &[Vec<f64>], size: f64) -> Option<&'static str> {
    let mut probe = loss.probe::<f64>();
    let mut secant = |reach: f64| {
        let shifted = |by: f64| {
            minimum.iter().enumerate().map(|(place, w)| w + by * (1.5 + libm::sin(place as f64))).collect::<Vec<_>>()
        };
        distance(&probe.gradient(&shifted(reach * size)), &probe.gradient(&shifted(-reach * size))) / (reach * size)
    };
    let (near, far, bend) = (secant(1e-8), secant(1e-4), norm(hessian.iter().flatten().copied()));
    if !bend.is_finite() || near > 10.0 * far {
        Some("the minimum is a kink, where every fixed rate ends up jumping from side to side")
    } else if bend <= 1e-3 * far || bend == 0.0 {
        Some("the minimum has no curvature, so every rate converges from close enough, and slowly")
    } else {
        None
    }
}

fn on_other<'a>(problem: &'a Problem, budget: &Budget) -> Result<Ground<'a>> {
    let (loss, start) = (&problem.loss, problem.rounded_start());
    let found = downhill(loss, &start, budget)?;
    let point = if let Downhill::Minimum(point) = &found { Some(point) } else { None };
    let minimum = point.map(|point| Point::new(loss, point.clone(), loss.probe().value(point)));
    if problem.optimizer.method.family() != Family::Rescaled
        && let Some(ceiling) = loss.ceiling()
    {
        let scope = if ceiling.rank() == 0 { Scope::AnyRate } else { Scope::Sufficient };
        return Ok(Ground { scope, quadratic: Some(Cow::Borrowed(ceiling)), minimum, obstacle: None });
    }
    let Some(point) = point else {
        let scope = if found == Downhill::Unbounded { Scope::NoRate } else { Scope::NoMinimum };
        return Ok(Ground { scope, quadratic: None, minimum, obstacle: None });
    };
    let hessian = loss.hessian(point);
    let size = Some(norm(point.iter().chain(&start).copied())).filter(|size| *size > 0.0).unwrap_or(1.0);
    let obstacle = obstacle(loss, point, &hessian, size);
    let quadratic = obstacle.is_none().then(|| Cow::Owned(Quadratic::at_minimum(&hessian)));
    Ok(Ground { scope: Scope::Local, quadratic, minimum, obstacle })
}

fn summary(bound: &Bound, obstacle: Option<&str>) -> String {
    let critical = bound.critical_rate.as_ref().map_or(f64::NAN, Number::value);
    let (limit, safe) = (limit(critical), figures(critical / 2.0, 2));
    let sentence = match (bound.scope, obstacle) {
        (Scope::Global, _) => {
            format!("Rates below {limit} converge from any start and higher ones blow up; {safe} is safe")
        }
        (Scope::Sufficient, _) => {
            let claim = if bound.source.optimizer.method == Method::Gd {
                "lower the loss at every step"
            } else {
                "are stable even where the loss curves most"
            };
            let separable = if bound.minimum.is_none() {
                "; the classes can be separated, so the weights grow for ever unless `ridge` is set"
            } else {
                ""
            };
            format!("Rates below {limit} {claim}, and higher ones may work too; {safe} is safe{separable}")
        }
        (Scope::Local, Some(obstacle)) => format!("There is no critical rate: {obstacle}"),
        (Scope::Local, None) => format!("Near the minimum downhill from the start, rates below {limit} converge"),
        (Scope::AnyRate, _) => "The loss is flat, so no rate moves anything".into(),
        (Scope::NoRate, _) => "The loss falls without bound, so no rate converges".into(),
        (Scope::NoMinimum, _) => {
            "Downhill from the start the loss has no lowest point, so there is no critical rate".into()
        }
    };
    bound.observed_critical_rate.map_or(format!("{sentence}."), |rate| {
        format!("{sentence}; from this start the run blows up at {}.", brief(rate))
    })
}

pub fn stability_bound(setup: Setup, options: BoundOptions, budget: &Budget) -> Result<Bound> {
    let significant = options.significant.unwrap_or(2);
    if !(1..=12).contains(&significant) {
        return Err(invalid("significant", "This must be from 1 to 12."));
    }
    let problem = Problem { schedule: None, is_guarded: false, noise: None, stop: None, ..setup.problem };
    let (loss, method) = (&*problem.loss, problem.optimizer.method);
    let unsupported = |why: &str| {
        Code::Unsupported.because(format!("`{}` {why}. Use /sweep to try rates.", method.name())).at("optimizer")
    };
    if method.family() == Family::Adaptive {
        return Err(unsupported("rescales its steps as it goes, so it has no critical rate"));
    }
    // The gradient of cross-entropy is bounded, so without a ridge no rate makes it blow up.
    let is_bounded =
        loss.model().is_some_and(|model| model.settings.ridge.is_zero()) && method.family() != Family::Rescaled;
    let searches = !loss.is_quadratic() && !is_bounded;
    let search = if searches { threshold::cost(&problem) } else { Cost::default() };
    budget
        .spend(search + Judge::cost(&problem) * 2.0 + spectrum_cost(loss.size()) * f64::from(!loss.is_quadratic()))?;
    let ground = match loss.quadratic() {
        Some(quadratic) => on_quadratic(&problem, quadratic),
        None => on_other(&problem, budget)?,
    };
    let form = match (&ground.quadratic, ground.scope) {
        (_, Scope::Global) => Some(Judge::new(&problem, false, budget)?.closed_form),
        (Some(quadratic), Scope::Sufficient | Scope::Local) => {
            let hessian = || {
                loss.hessian(
                    ground.minimum.as_ref().map_or(&problem.rounded_start(), |minimum| &minimum.parameters.values),
                )
            };
            Some(ClosedForm::on(Cow::Borrowed(quadratic), &problem.optimizer, hessian, None))
        }
        _ => None,
    };
    let form = form
        .map(|form| form.ok_or_else(|| unsupported("would divide by zero, since the loss is flat in some direction")))
        .transpose()?;
    let critical_rate = form.as_ref().and_then(ClosedForm::critical_rate);
    let two = || Number::typed(2.0);
    let positive = ground
        .quadratic
        .as_ref()
        .and_then(|quadratic| quadratic.positive_range())
        .map(|(low, high)| (low.clone(), high.clone()));
    let range = positive.clone().filter(|_| critical_rate.is_some());
    let for_gd = range.clone().filter(|_| method == Method::Gd && ground.scope != Scope::Sufficient);
    let scaled =
        scaled_bound(&problem, Scaling::MinMax, budget)?.zip(scaled_bound(&problem, Scaling::Standard, budget)?);
    let known = critical_rate.as_ref().map(Number::value);
    let without_minimum = || ClosedForm::of(&problem, None).filter(|_| method.family() != Family::Rescaled);
    let response = form.as_ref().map(Response::of).or_else(|| without_minimum().as_ref().map(Response::of));
    let zones = response.as_ref().map(|response| response.zones.clone());
    let mut bound = Bound {
        zones: zones.filter(|zones| !zones.is_empty() && ground.scope != Scope::Sufficient),
        response,
        scope: ground.scope,
        safe_rate: critical_rate.clone().map(|rate| rate / two()),
        highest_rate: critical_rate.as_ref().map(|rate| round_down(rate, significant)),
        best_rate: for_gd.clone().map(|(low, high)| two() / (low + high)),
        best_contraction: for_gd.clone().map(|(low, high)| (high.clone() - low.clone()) / (high + low)),
        one_step_rate: for_gd
            .filter(|(low, high)| ground.scope == Scope::Global && low.side_of(high).is_eq())
            .map(|(_, high)| Number::one() / high),
        tuned: range
            .clone()
            .filter(|_| ground.scope == Scope::Global)
            .map(|(low, high)| tuned(low.value(), high.value())),
        curvature: ground.quadratic.as_ref().map(|quadratic| Curvature {
            min: positive.as_ref().map(|(low, _)| low.value()),
            max: positive.as_ref().map(|(_, high)| high.value()),
            all: quadratic.curvatures().iter().map(Number::value).collect(),
        }),
        condition_number: range.map(|(low, high)| high / low),
        rank: ground.quadratic.as_ref().map(|quadratic| quadratic.rank()),
        minimum: ground.minimum.clone(),
        exact: None,
        scaled: scaled.map(|(min_max, standard)| Scaled { min_max, standard }),
        observed_critical_rate: if searches {
            threshold::observed_critical_rate(&problem, known, budget)?
        } else {
            None
        },
        summary: String::new(),
        notes: setup.notes,
        source: problem.clone(),
        critical_rate,
    };
    if ground.scope == Scope::Global && form.as_ref().is_some_and(ClosedForm::is_exact) {
        let fraction = |rate: &Option<Number>| Some(rate.as_ref()?.fraction()?.to_string());
        let [critical_rate, safe_rate, best_rate, one_step_rate] =
            [&bound.critical_rate, &bound.safe_rate, &bound.best_rate, &bound.one_step_rate].map(fraction);
        bound.exact = Some(ExactRates { critical_rate, safe_rate, best_rate, one_step_rate });
    }
    bound.summary = summary(&bound, ground.obstacle);
    if method.family() != Family::Rescaled
        && let Some(cure) = cure(&problem, budget)?
    {
        bound.summary += &format!(" Descent is slow at any of them, because {cure}.");
    }
    Ok(bound)
}
