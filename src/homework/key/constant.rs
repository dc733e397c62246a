//! Keys that come from the loss's curvature: rates, ratios, the multiplier and the minimum.

use super::lowest::lowest;
use super::target::Among;
use super::{Given, Mark, Target};
use crate::analysis::ClosedForm;
use crate::analysis::bound::{Bound, Scope};
use crate::descent::Family;
use crate::error::Result;
use crate::homework::answer::Interval;
use crate::homework::closed::directions;
use crate::homework::task::{Rule, Task, no_answer};
use crate::homework::tolerance::{decade, decimal};
use crate::homework::{Mistake, Mistakes, spell};
use crate::loss::Role;
use crate::number::{Number, ROUNDING, Scalar, norm};

const MOST_ROWS_OF_A_HESSIAN: usize = 30;

fn two() -> Number {
    Number::typed(2.0)
}

/// The flattest and the steepest curvature.
fn curvatures(bound: &Bound) -> Option<(Number, Number)> {
    let curvature = bound.curvature.as_ref()?;
    Some((Number::inexact(curvature.min?), Number::inexact(curvature.max?)))
}

/// What each misreading of the loss multiplies its steepest curvature by.
fn curvature_factors(task: &Task) -> Vec<(Mistake, Number)> {
    let steepest = |loss: &crate::loss::Loss| loss.quadratic().or_else(|| loss.ceiling())?.curvatures().last().cloned();
    let reductions =
        task.misread.iter().filter(|(mistake, _)| matches!(mistake, Mistake::SumForMean | Mistake::MeanForSum));
    let reductions =
        reductions.filter_map(|(mistake, problem)| Some((*mistake, steepest(&problem.loss)? / steepest(task.loss())?)));
    let factors = [(Mistake::GradientHalved, Number::typed(0.5)), (Mistake::GradientDoubled, two())]
        .into_iter()
        .chain(reductions);
    let optimizer = &task.problem().optimizer;
    factors.filter(|_| optimizer.method.family() != Family::Rescaled && optimizer.weight_decay().is_none()).collect()
}

/// A rate that is inversely proportional to the curvature.
fn rate_target(rate: &Number, given: &Given) -> Target {
    let mut target = Target::new(vec![rate.clone()], given.tolerance());
    for (mistake, factor) in curvature_factors(given.task) {
        target.add(mistake, vec![rate.clone() / factor]);
    }
    target
}

fn critical<'a>(given: &Given<'a>) -> Result<(&'a Bound, &'a Number)> {
    let bound = given.task.bound(Rule::Own, given.budget)?;
    let rate = bound.critical_rate.as_ref().filter(|rate| rate.value().is_normal());
    Ok((
        bound,
        rate.ok_or_else(|| {
            no_answer(format!("This loss has no critical rate, so ask something else. {}", bound.summary))
        })?,
    ))
}

pub fn critical_rate(given: &Given) -> Result<Target> {
    let (bound, rate) = critical(given)?;
    let mut target = rate_target(rate, given);
    let optimizer = &given.task.problem().optimizer;
    if let Some((flattest, steepest)) = curvatures(bound).filter(|_| optimizer.method.family() != Family::Rescaled) {
        target.add(Mistake::OneOverCurvature, vec![Number::one() / steepest.clone()]);
        if given.task.loss().size() > 1 {
            target.add(Mistake::SmallestCurvature, vec![rate.clone() * steepest.clone() / flattest]);
        }
        for (mistake, problem) in given.task.misread.iter().filter(|(mistake, _)| *mistake == Mistake::OtherConvention)
        {
            problem
                .optimizer
                .recurrence()
                .into_iter()
                .for_each(|other| target.add(*mistake, vec![other.critical_rate(&steepest)]));
        }
    }
    Ok(target)
}

/// What a first search must span.
pub fn half_critical_rate(given: &Given) -> Result<Number> {
    Ok(critical(given)?.1.clone() / two())
}

pub fn safe_rate(given: &Given) -> Result<Target> {
    let bound = given.task.bound(Rule::Own, given.budget)?;
    let rate = bound.safe_rate.as_ref().filter(|rate| rate.value().is_normal());
    let rate =
        rate.ok_or_else(|| no_answer(format!("This loss has no safe rate, so ask something else. {}", bound.summary)))?;
    let mut target = rate_target(rate, given);
    target.add(Mistake::TwoOverCurvature, vec![two() * rate.clone()]);
    Ok(target)
}

/// Numbers that are proportional to the loss.
fn curvature_target(values: Vec<Number>, given: &Given) -> Target {
    let mut target = Target::new(values.clone(), given.tolerance());
    for (mistake, factor) in curvature_factors(given.task) {
        target.add(mistake, values.iter().map(|value| value.clone() * factor.clone()).collect());
    }
    target
}

pub fn curvature(given: &Given) -> Result<Target> {
    let range = match given.task.loss().quadratic() {
        Some(quadratic) => quadratic.positive_range().map(|(flattest, steepest)| (flattest.clone(), steepest.clone())),
        None => curvatures(given.task.bound(Rule::PlainDescent, given.budget)?),
    };
    let (flattest, steepest) =
        range.ok_or_else(|| no_answer("This loss has no curved minimum. Ask for the `hessian` at a step."))?;
    let mut target = curvature_target(vec![steepest], given);
    if given.task.loss().size() > 1 {
        target.add(Mistake::SmallestCurvature, vec![flattest]);
    }
    Ok(target)
}

pub fn hessian(step: usize, given: &Given) -> Result<Target> {
    let Given { task, budget, .. } = *given;
    let loss = task.loss();
    if loss.size() > MOST_ROWS_OF_A_HESSIAN {
        return Err(no_answer(format!(
            "A Hessian in an answer may have {MOST_ROWS_OF_A_HESSIAN} rows. Ask for the `gradient` or, near a minimum, the `curvature`."
        )));
    }
    budget.spend(task.walk_cost(step) + loss.shape().hessian() * 40.0)?;
    let point =
        if loss.is_quadratic() { Some(task.problem().start.clone()) } else { task.iterates(step, step, budget)?.pop() };
    let entries = point
        .map(|point| loss.hessian(&point).concat())
        .filter(|entries| entries.iter().all(|entry| entry.value().is_finite()));
    let entries = entries
        .ok_or_else(|| no_answer(format!("At step {step} the Hessian is undefined. Ask about another step.")))?;
    let size = norm(entries.iter().map(Number::value));
    Ok(curvature_target(entries.into_iter().map(|entry| without_rounding(entry, size)).collect(), given))
}

/// Zero for what is only the rounding of numbers of this size.
fn without_rounding(entry: Number, size: f64) -> Number {
    if !entry.is_exact() && entry.value().abs() <= ROUNDING * size { Number::zero() } else { entry }
}

pub fn one_step_rate(given: &Given) -> Result<Target> {
    let rate =
        given.task.bound(Rule::Own, given.budget)?.one_step_rate.as_ref().filter(|rate| rate.value().is_normal());
    let rate = rate.ok_or_else(|| {
        no_answer("Only plain descent on a quadratic with one curvature lands in one step from every start. Ask `best_rate` or `rate_reaching`.")
    })?;
    let mut target = rate_target(rate, given);
    target.add(Mistake::TwoOverCurvature, vec![two() * rate.clone()]);
    Ok(target)
}

pub fn best_rate(given: &Given) -> Result<Target> {
    let bound = given.task.bound(Rule::Own, given.budget)?;
    let rate = bound.best_rate.as_ref().filter(|rate| rate.value().is_normal());
    let rate = rate.ok_or_else(|| {
        no_answer("Only plain descent near a curved minimum has a best rate. Ask `critical_rate` or `rate_for`.")
    })?;
    // Off a quadratic the bound's rate is lowered until it works from the start. A student finds 2/(L + μ), and both are right.
    let at_minimum = curvatures(bound)
        .filter(|_| bound.scope == Scope::Local)
        .map(|(flattest, steepest)| two() / (flattest + steepest));
    let mut target = rate_target(at_minimum.as_ref().unwrap_or(rate), given);
    if !target.key.accept(std::slice::from_ref(rate)) {
        target.others.push(given.tolerance().around_each([rate.clone()]));
    }
    if let Some((flattest, _)) = curvatures(bound).filter(|_| given.task.loss().size() > 1) {
        target.add(Mistake::SmallestCurvature, vec![Number::one() / flattest]);
    }
    Ok(target)
}

pub fn condition_number(given: &Given) -> Result<Target> {
    let bound = given.task.bound(Rule::PlainDescent, given.budget)?;
    let ratio = bound.condition_number.clone().filter(|ratio| ratio.value().is_finite());
    let ratio = ratio
        .ok_or_else(|| no_answer("This loss has no curved minimum, and so no condition number. Ask something else."))?;
    let mut target = Target::new(vec![ratio.clone()], given.tolerance());
    target.add(Mistake::RatioInverted, vec![Number::one() / ratio]);
    Ok(target)
}

fn at_minimum(point: &[Number], given: &Given) -> Option<Vec<Number>> {
    let size = norm(point.iter().chain(&given.task.problem().start).map(Number::value));
    size.is_finite().then(|| given.layout.pick(point).into_iter().map(|entry| without_rounding(entry, size)).collect())
}

/// The lowest point. Where several are as low, any that was found is right.
pub fn minimizer(given: &Given) -> Result<Target> {
    let task = given.task;
    if task.loss().is_quadratic() || !task.loss().keeps_fractions() {
        return local_minimizer(given);
    }
    let found = lowest(task.loss(), &task.problem().rounded_start(), given.budget)?;
    if found.falls_lower && task.is_drawn {
        return local_minimizer(given);
    }
    let inexact = |point: &Vec<f64>| at_minimum(&point.iter().copied().map(Number::inexact).collect::<Vec<_>>(), given);
    let mut minima = found.minima.iter().filter(|_| !found.falls_lower).filter_map(inexact);
    let first = minima.next().ok_or_else(|| {
        no_answer("This loss has no lowest point. For a minimum downhill from the start, ask {\"minimizer\": {\"local\": true}}.")
    })?;
    if found.minima.len() > 1 {
        task.start()?;
    }
    let others = minima.map(|point| given.tolerance().around_each(point)).collect();
    Ok(Target { others, ..Target::new(first, given.tolerance()) })
}

pub fn local_minimizer(given: &Given) -> Result<Target> {
    let task = given.task;
    let softmax = task.loss().network().filter(|network| network.role == Role::Softmax);
    if softmax.is_some_and(|softmax| softmax.table.settings.intercept || softmax.table.settings.ridge.is_zero()) {
        return Err(no_answer(
            "A softmax is the same when every class's score moves alike, so it has no single minimum. Ask about an `iterate`, or give a `ridge` and no intercept.",
        ));
    }
    let none = || no_answer("This loss has no minimum downhill from the start. Ask something else.");
    let point = match task.loss().quadratic() {
        Some(quadratic) => {
            if quadratic.has_minimum() && quadratic.only_minimum().is_none() {
                task.start()?;
            }
            given.budget.spend(task.loss().shape().hessian() + task.exact_cost(0))?;
            task.loss().minimum_near(&task.problem().start).ok_or_else(none)?
        }
        None => {
            let bound = task.bound(Rule::PlainDescent, given.budget)?;
            if bound.scope == Scope::Sufficient && bound.rank < Some(task.loss().size()) {
                task.start()?;
            }
            bound.minimum.as_ref().ok_or_else(none)?.parameters.values.iter().copied().map(Number::inexact).collect()
        }
    };
    Ok(Target::new(at_minimum(&point, given).ok_or_else(none)?, given.tolerance()))
}

pub struct Multiplier {
    pub target: Target,
    /// The parameters whose steps it describes.
    pub places: Vec<usize>,
}

impl Multiplier {
    pub fn new(is_of_parameter: bool, given: &Given) -> Result<Self> {
        let task = given.task;
        let none = || {
            no_answer(
                "Only plain descent on a quadratic, at a fixed rate, has a multiplier. Ask about the iterates instead.",
            )
        };
        let (form, rate): (ClosedForm, _) = (task.closed_form().ok_or_else(none)?, task.rate()?);
        let whole = form.multiplier(rate).filter(|whole| whole.value().is_finite()).ok_or_else(none)?;
        let size = task.loss().size();
        let is_rescaled = task.problem().optimizer.method.family() == Family::Rescaled;
        given.budget.spend(task.loss().shape().hessian() * 4.0)?;
        let axes = (form.seen.is_diagonal() && !is_rescaled).then(|| directions(task)).flatten();
        let along = |place: usize| axes.as_ref().map(|axes| Number::one() - rate.clone() * axes[place].0.clone());
        let is_round = form.excited_curvatures().is_some_and(|(flattest, steepest)| flattest.side_of(steepest).is_eq());
        let multiplier = match along(given.layout.places[0]) {
            Some(own) if is_of_parameter => own,
            None if is_of_parameter && !is_round => {
                return Err(no_answer(
                    "The parameters are coupled, so none has a multiplier of its own. Leave `parameter` out.",
                ));
            }
            _ => whole,
        };
        let places = match is_of_parameter {
            true => given.layout.places.clone(),
            false => (0..size).filter(|&place| is_round || along(place).is_some_and(|own| own == multiplier)).collect(),
        };
        let p = Number::one() - multiplier.clone();
        let mut target = Target::new(vec![multiplier], given.tolerance());
        let flattest = form.seen.positive_range().filter(|_| size > 1 && !is_of_parameter);
        let flattest = flattest.map(|(flattest, _)| (Mistake::SmallestCurvature, rate.clone() * flattest.clone()));
        let factors = curvature_factors(task)
            .into_iter()
            .chain([(Mistake::Ascent, -Number::one()), (Mistake::RateOmitted, Number::one() / rate.clone())]);
        for (mistake, p) in factors.map(|(mistake, factor)| (mistake, p.clone() * factor)).chain(flattest) {
            target.add(mistake, vec![Number::one() - p]);
        }
        Ok(Self { target, places })
    }
}

pub fn mark_range(target: &Target, Interval { low, high }: &Interval) -> Mark {
    let end = std::slice::from_ref(&high.at);
    let starts_at_zero = low.at.value().abs() <= ROUNDING;
    let is_at_edge = target.key.accept(end);
    match (starts_at_zero && !low.is_closed, is_at_edge) {
        (true, true) if !high.is_closed => Mark::right(),
        (_, true) => Mark {
            remark: Some("Look again at the lower end: only a rate that moves the run downhill can converge."),
            ..Mark::wrong(Mistakes::when(high.is_closed, Mistake::EdgeIncluded))
        },
        _ => Mark::wrong(if starts_at_zero { target.explain(end, Among::Telling) } else { Mistakes::NONE }),
    }
}

/// Four powers of ten that span the safe rate.
pub fn ladder_around(safe: &Number) -> String {
    (-1..=2).map(|rung| spell::fully(&decimal(1, decade(safe) + rung))).collect::<Vec<_>>().join(", ")
}

pub fn mark_search(safe: &Number, rates: &[Number]) -> Mark {
    let mut rates = rates.to_vec();
    rates.sort_by(|a, b| a.value().total_cmp(&b.value()));
    let ratios = || rates.windows(2).map(|pair| pair[1].clone() / pair[0].clone());
    let remark = match &rates[..] {
        [lowest, ..] if lowest.value() <= 0.0 => "Every rate must be above zero.",
        [] | [_] | [_, _] | [_, _, _] => "That is too few rates to find the right scale. Try at least four.",
        _ if ratios().any(|ratio| ratio.side_of(&two()).is_lt()) => {
            "Some of these rates are too close to tell apart. Go up by factors, not by equal steps."
        }
        _ if ratios().any(|ratio| ratio.side_of(&Number::typed(10.0)).is_gt()) => {
            "Some of these rates are so far apart that the good ones could fall between them."
        }
        [lowest, .., highest] if safe.side_of(lowest).is_lt() || safe.side_of(highest).is_gt() => {
            "The spacing is good, but the rates that suit this loss lie outside the search."
        }
        _ => return Mark::right(),
    };
    Mark { remark: Some(remark), ..Mark::wrong(Mistakes::NONE) }
}
