//! Which rates converge.

mod mean_square;
mod reply;
mod summary;
mod threshold;
mod tried;

use std::borrow::Cow;

pub use reply::{Bound, Curvature, ExactRates, Scaled, Scope, TunedRule};
use threshold::Batch;
use tried::{Named, Survey};

use super::scaling::{cure, scaled_bound};
use super::verdict::{Floor, Shape, sharpness_at};
use super::{ClosedForm, Judge, Point, Response, Starts};
use crate::budget::{self, Budget, Cost};
use crate::descent::{Family, Method, Noise, Precision, Problem, Schedule};
use crate::error::{Code, Error, Result, invalid, listed};
use crate::loss::{LinearModel, Quadratic, Scaling};
use crate::number::{Number, Scalar, round_down};

/// The estimated nanoseconds that a bound may spend on finding the minimum, or on the bound of minibatches.
const MOST_SEARCH: f64 = 4e9;

/// The same for the runs that look for the observed critical rate, of a model or where all their steps cost too much.
fn most_trying(budget: &Budget) -> f64 {
    0.06e9 * budget.limits.work_seconds.min(10.0)
}

/// The curvatures that a bound rests on, and where it holds.
struct Ground<'a> {
    scope: Scope,
    quadratic: Option<Cow<'a, Quadratic>>,
    minimum: Option<Point>,
    /// Why a local minimum gives no rate.
    obstacle: Option<&'static str>,
}

fn on_quadratic<'a>(problem: &'a Problem, quadratic: &'a Quadratic) -> Ground<'a> {
    let loss = &problem.loss;
    let minimum = problem.goal().minimum_near(&problem.start).map(|exact| {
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

fn on_other<'a>(problem: &'a Problem, judge: &Judge<'a>, budget: &Budget) -> Result<Ground<'a>> {
    let (loss, basin) = (problem.goal(), judge.basin_within(MOST_SEARCH, budget)?);
    let minimum = basin
        .minimum()
        .map(|minimum| Point::new(&problem.loss, minimum.point.clone(), problem.loss.probe().value(&minimum.point)));
    if problem.optimizer.method.family() != Family::Rescaled
        && problem.rate_scale.is_empty()
        && let Some(ceiling) = loss.ceiling()
    {
        let scope = if ceiling.rank() == 0 { Scope::AnyRate } else { Scope::Sufficient };
        return Ok(Ground { scope, quadratic: Some(Cow::Borrowed(ceiling)), minimum, obstacle: None });
    }
    let (scope, quadratic, obstacle) = match &basin.floor {
        Floor::Unbounded => (Scope::NoRate, None, None),
        Floor::NoMinimum => (Scope::NoMinimum, None, None),
        Floor::Unknown => (Scope::Observed, None, None),
        Floor::Minimum(minimum) => match &minimum.shape {
            Shape::Curved(quadratic) => (Scope::Local, Some(quadratic.clone()), None),
            Shape::Flat => (Scope::Local, None, Some(FLAT)),
            Shape::Kink | Shape::Cusp => (Scope::Local, None, Some(KINK)),
        },
    };
    Ok(Ground { scope, quadratic, minimum, obstacle })
}

const FLAT: &str = "the minimum has no curvature, so every rate converges from close enough, and slowly";
const KINK: &str = "the minimum is a kink, where every fixed rate ends up jumping from side to side";

fn unsupported(method: Method, why: &str) -> Error {
    Code::Unsupported.because(format!("`{}` {why}. Use /sweep to try rates.", method.name())).at("optimizer")
}

/// The parts of the request that a critical rate takes no account of.
fn left_out(problem: &Problem) -> Option<String> {
    let parts = [
        ("warmup", matches!(problem.schedule, Some(Schedule::Warmup { .. }))),
        ("schedule", !matches!(problem.schedule, None | Some(Schedule::Warmup { then: None, .. }))),
        ("guard", problem.is_guarded),
        ("clip", problem.clip.is_some()),
        ("line_search", problem.line_search.is_some()),
        ("precision", problem.precision != Precision::Float64),
        ("noise", matches!(problem.noise, Some(Noise::Gaussian { .. }))),
    ];
    let names: Vec<&str> = parts.into_iter().filter_map(|(name, is_there)| is_there.then_some(name)).collect();
    let names = (!names.is_empty()).then(|| listed(names, "and"))?;
    Some(format!("The critical rate is that of a constant rate and a true gradient: it leaves out {names}."))
}

/// What the curvatures alone give.
fn by_curvature(problem: &Problem, ground: &Ground, form: Option<&ClosedForm>, significant: usize) -> Bound {
    let critical_rate = form.and_then(ClosedForm::critical_rate);
    let positive = ground.quadratic.as_ref().and_then(|quadratic| quadratic.positive_range());
    let seen = form.filter(|_| !problem.rate_scale.is_empty()).and_then(|form| form.seen.positive_range());
    let range = seen.or(positive).map(|(low, high)| (low.clone(), high.clone())).filter(|_| critical_rate.is_some());
    let for_gd = range.clone().filter(|_| problem.optimizer.method == Method::Gd && ground.scope != Scope::Sufficient);
    let is_global = ground.scope == Scope::Global;
    let is_rescaled = problem.optimizer.method.family() == Family::Rescaled;
    let without_minimum = || ClosedForm::of(problem, None).filter(|_| !is_rescaled);
    let response = form.map(Response::of).or_else(|| without_minimum().as_ref().map(Response::of));
    Bound {
        zones: response.as_ref().map(|response| response.zones.clone()).filter(|zones| !zones.is_empty()),
        response,
        scope: ground.scope,
        full_batch_critical_rate: None,
        safe_rate: critical_rate.clone().map(|rate| rate / Number::typed(2.0)),
        highest_rate: critical_rate.as_ref().map(|rate| round_down(rate, significant)),
        best_rate: form.filter(|_| for_gd.is_some()).and_then(ClosedForm::fastest_rate),
        best_contraction: for_gd.clone().map(|(low, high)| (high.clone() - low.clone()) / (high + low)),
        one_step_rate: for_gd
            .filter(|(low, high)| is_global && low.side_of(high).is_eq())
            .map(|(_, high)| Number::one() / high),
        tuned: range.clone().filter(|_| is_global).map(|(low, high)| reply::tuned(low.value(), high.value())),
        curvature: ground.quadratic.as_ref().map(|quadratic| Curvature {
            min: positive.map(|(low, _)| low.value()),
            max: positive.map(|(_, high)| high.value()),
            all: quadratic.curvatures().iter().map(Number::value).collect(),
        }),
        condition_number: range.map(|(low, high)| high / low),
        rank: ground.quadratic.as_ref().map(|quadratic| quadratic.rank()),
        parameter_names: problem.loss.names().clone(),
        minimum: ground.minimum.clone(),
        exact: None,
        scaled: None,
        observed_critical_rate: None,
        summary: String::new(),
        notes: Vec::new(),
        source: problem.clone(),
        critical_rate,
    }
}

/// Puts the bound of minibatches in place of the whole table's.
fn for_batches(bound: Bound, problem: &Problem, batch: usize, significant: usize, budget: &Budget) -> Result<Bound> {
    let is_known =
        problem.loss.is_quadratic() && problem.optimizer.method == Method::Gd && problem.rate_scale.is_empty();
    let decay = problem.optimizer.penalty().map_or(0.0, |decay| decay.value());
    let cost = |model: &LinearModel| budget::analysis::mean_square(model.rows(), model.size());
    let model = problem.loss.model().filter(|model| is_known && cost(model).nanoseconds <= MOST_SEARCH);
    model.map_or(Ok(()), |model| budget.spend(cost(model)))?;
    let critical = model.map(|model| mean_square::critical_rate(model, batch, decay, budget)).transpose()?.flatten();
    let critical = critical.map(Number::inexact);
    Ok(Bound {
        scope: if critical.is_some() { Scope::MeanSquare } else { Scope::Observed },
        full_batch_critical_rate: bound.critical_rate.as_ref().map(Number::value),
        safe_rate: critical.clone().map(|rate| rate / Number::typed(2.0)),
        highest_rate: critical.as_ref().map(|rate| round_down(rate, significant)),
        critical_rate: critical,
        best_rate: None,
        best_contraction: None,
        one_step_rate: None,
        tuned: None,
        response: None,
        zones: None,
        ..bound
    })
}

/// For a network, the rule's bound at the start's sharpness. Nothing else follows from one curvature.
fn at_start(bound: Bound, problem: &Problem, significant: usize) -> Bound {
    let recurrence = problem.optimizer.recurrence().filter(|_| problem.optimizer.method.family() != Family::Rescaled);
    let Some((recurrence, sharpness)) = recurrence.zip(sharpness_at(problem, &problem.rounded_start())) else {
        return bound;
    };
    let critical = recurrence.critical_rate(&Number::inexact(sharpness));
    Bound {
        scope: Scope::Start,
        curvature: Some(Curvature { min: None, max: Some(sharpness), all: Vec::new() }),
        safe_rate: Some(super::verdict::friendly(critical.value() / 2.0)),
        highest_rate: Some(round_down(&critical, significant)),
        critical_rate: Some(critical),
        ..bound
    }
}

/// Holds the rates that `bound` names, and its zones, to runs from the start.
fn try_rates(bound: &mut Bound, judge: &Judge, significant: usize, budget: &Budget) -> Result<()> {
    let zones = bound.zones.take().filter(|_| bound.scope != Scope::Sufficient).unwrap_or_default();
    let Some(survey) = Survey::new(judge, zones.iter().filter_map(|zone| zone.up_to).collect(), budget)? else {
        return Ok(());
    };
    bound.zones = Some(survey.zones());
    let is_proven =
        bound.scope == Scope::Sufficient && judge.problem.optimizer.method == Method::Gd && judge.problem.is_plain();
    if is_proven || judge.basin(budget)?.has_no_minimum() {
        return Ok(());
    }
    let named = Named { safe: bound.safe_rate.take(), best: bound.best_rate.take(), highest: bound.highest_rate };
    let named = named.tried(judge, survey.fence(), significant, budget)?;
    (bound.safe_rate, bound.best_rate, bound.highest_rate) = (named.safe, named.best, named.highest);
    Ok(())
}

/// Shortens the runs that look for the observed critical rate, and says how many to make at once, if any can be afforded.
fn fit_to_budget(problem: &mut Problem, budget: &Budget) -> Option<Batch> {
    let is_affordable = |problem: &Problem, batch| budget.has_time_for(threshold::cost(problem, batch) * 3.0);
    if problem.loss.network().is_some() || problem.loss.fit().is_some() || !is_affordable(problem, Batch::Fine) {
        // A run that blows up does so early.
        let share = most_trying(budget) / threshold::cost(problem, Batch::Fine).nanoseconds;
        problem.steps = problem.steps.min(((share * problem.steps as f64) as usize).max(20));
    }
    [Batch::Fine, Batch::Coarse].into_iter().find(|batch| is_affordable(problem, *batch))
}

/// `significant` is the figures in the highest rate.
pub fn stability_bound(problem: &Problem, significant: usize, budget: &Budget) -> Result<Bound> {
    if !(1..=12).contains(&significant) {
        return Err(invalid("significant", "This must be from 1 to 12."));
    }
    let whole = Problem { stop: None, ..problem.clone() };
    let plain = Problem {
        schedule: None,
        is_guarded: false,
        noise: None,
        clip: None,
        line_search: None,
        precision: Precision::Float64,
        ..whole.clone()
    };
    whole.refuse_varied_rate()?;
    let mut batched = Problem { noise: whole.batch_size().and(whole.noise.clone()), ..plain.clone() };
    let is_network = whole.loss.objective().chance().is_some();
    let batch = fit_to_budget(&mut batched, budget);
    let (loss, method) = (whole.goal(), plain.optimizer.method);
    if method.family() == Family::Adaptive {
        return Err(unsupported(method, "rescales its steps as it goes, so it has no critical rate"));
    }
    // The gradient of cross-entropy is bounded, so without a ridge no rate makes it blow up.
    let has_ridge =
        whole.penalised.is_some() || whole.loss.design().is_some_and(|model| !model.settings.ridge.is_zero());
    let is_bounded = loss.ceiling().is_some() && !has_ridge && method.family() != Family::Rescaled;
    let is_frozen = plain.rate_scale.iter().any(|(_, scale)| scale.is_zero() || method.family() == Family::Rescaled);
    let is_unknown = plain.optimizer.recurrence().is_none() || is_frozen;
    let searches = (!loss.is_quadratic() || is_unknown || batched.noise.is_some()) && !is_bounded;
    let batch = batch.filter(|_| searches);
    let search = batch.map_or(Cost::default(), |batch| threshold::cost(&batched, batch));
    budget.spend(
        search
            + Judge::cost(&plain) * 2.0
            + budget::loss::spectrum(loss.size()) * f64::from(!loss.is_quadratic() && whole.loss.network().is_none()),
    )?;
    // Trying the rates that are named may cost as much as the search would.
    let trying =
        if searches { threshold::cost(&batched, Batch::Fine).nanoseconds.min(most_trying(budget)) } else { 0.0 };
    let judge = Judge::new(&whole, Starts::Any, budget)?.beside(10.0 * trying);
    let mut ground = match loss.quadratic() {
        Some(quadratic) => on_quadratic(&plain, quadratic),
        None => on_other(&whole, &judge, budget)?,
    };
    if is_unknown && ground.minimum.is_some() {
        (ground.scope, ground.obstacle) = (Scope::Observed, None);
    }
    let has_form = matches!(ground.scope, Scope::Global | Scope::Sufficient | Scope::Local);
    let form = ground.quadratic.as_deref().filter(|_| has_form).map(|quadratic| {
        let point = ground.minimum.as_ref().map_or(plain.rounded_start(), |minimum| minimum.parameters.values.clone());
        let form = ClosedForm::on(Cow::Borrowed(quadratic), &plain, || loss.hessian(&point), None);
        form.ok_or_else(|| unsupported(method, "would divide by zero, since the loss is flat in some direction"))
    });
    let form = form.transpose()?;
    let mut bound = by_curvature(&plain, &ground, form.as_ref(), significant);
    if let Some(batch) = whole.batch_size().filter(|_| has_form) {
        bound = for_batches(bound, &whole, batch, significant, budget)?;
    }
    if is_network {
        bound = at_start(bound, &plain, significant);
    }
    if let Some(batch) = batch {
        let known = bound.critical_rate.as_ref().map(Number::value);
        bound.observed_critical_rate = threshold::observed_critical_rate(&batched, known, batch, budget)?;
    }
    if judge.closed_form.is_none() && (has_form || matches!(bound.scope, Scope::Observed | Scope::Start)) {
        try_rates(&mut bound, &judge, significant, budget)?;
    }
    if bound.scope == Scope::Global && form.as_ref().is_some_and(ClosedForm::is_exact) {
        let fraction = |rate: &Option<Number>| Some(rate.as_ref()?.fraction()?.to_string());
        let [critical_rate, safe_rate, best_rate, one_step_rate] =
            [&bound.critical_rate, &bound.safe_rate, &bound.best_rate, &bound.one_step_rate].map(fraction);
        bound.exact = Some(ExactRates { critical_rate, safe_rate, best_rate, one_step_rate });
    }
    let scaled = scaled_bound(&plain, Scaling::MinMax, budget)?.zip(scaled_bound(&plain, Scaling::Standard, budget)?);
    bound.scaled = scaled.map(|(min_max, standard)| Scaled { min_max, standard });
    bound.notes = whole.loss.notes.iter().cloned().chain(left_out(&whole)).collect();
    match batch {
        Some(_) if batched.steps < whole.steps => {
            bound
                .notes
                .push(format!("The observed critical rate is from runs of {} steps, to save work.", batched.steps));
        }
        None if searches => {
            bound.notes.push("There is no observed critical rate, since its runs would cost too much.".into())
        }
        _ => {}
    }
    bound.summary = summary::summary(&bound, ground.obstacle);
    if method.family() != Family::Rescaled
        && let Some(cure) = cure(&whole, budget)?
    {
        bound.summary += &format!(" Descent is slow at any of them, because {cure}.");
    }
    Ok(bound)
}
