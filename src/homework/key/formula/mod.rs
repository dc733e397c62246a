//! Keys that are formulas. An answer is right if it has the key's value at every one of many points.

mod variables;

use std::sync::Arc;

pub use variables::Variables;

use super::{Given, Mark, Marking};
use crate::analysis::gradient::trial_points;
use crate::budget::{Budget, Cost, within};
use crate::descent::{Family, Method};
use crate::error::{At, Code, Result};
use crate::formula::{Declared, Formula, Notation};
use crate::homework::answer::{self, Constants, Entries, Form, Layout};
use crate::homework::closed::closed_form;
use crate::homework::mistake::{Coverage, Mistake, Mistakes};
use crate::homework::replay::wrong_methods;
use crate::homework::spell;
use crate::homework::task::{Task, no_answer};
use crate::homework::wrong_method::{Extent, Slope, WrongMethod};
use crate::number::{Number, Scalar};
use crate::request::Input;

const MOST_PARAMETERS: usize = 50;
/// The steps at which a formula for the iterate is tried.
pub const STEPS_TRIED: usize = 12;
/// Past this size, one way of writing a formula overflows or cancels where another does not.
const FAR: f64 = 20.0;

/// For each trial, a value for each entry of the answer.
type Values = Vec<Vec<f64>>;

/// A point, and the gradient there.
type Sample = (Vec<f64>, Vec<f64>);

/// Trials under one choice of what is put in as a number.
#[derive(Default)]
struct Trials {
    /// A value for each variable. What is put in is NaN, so that a formula that still uses it fails.
    inputs: Vec<Vec<f64>>,
    /// The point and the rate of each, where the formula is about one.
    places: Vec<(Vec<f64>, f64)>,
    is_far: Vec<bool>,
    truth: Values,
    wrong: Vec<(Mistake, Values)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Signs {
    Count,
    Ignored,
}

impl Trials {
    fn agree(&self, claimed: &Values, truth: &Values, signs: Signs) -> bool {
        let entry_agrees = |entry: usize| {
            let near =
                || truth.iter().zip(&self.is_far).filter(|(_, is_far)| !**is_far).map(|(truth, _)| truth[entry].abs());
            let is_same = |(claimed, truth, is_far): (f64, f64, bool), floor: f64| {
                let gap = if signs == Signs::Ignored { claimed.abs() - truth.abs() } else { claimed - truth };
                gap.abs() <= (1e-9 * truth.abs() + 1e-12 * floor) * if is_far { 1e3 } else { 1.0 }
                    || (is_far && !claimed.is_finite())
            };
            let trials = || {
                claimed
                    .iter()
                    .zip(truth)
                    .zip(&self.is_far)
                    .map(|((claimed, truth), is_far)| (claimed[entry], truth[entry], *is_far))
            };
            let mut sizes: Vec<f64> = near().filter(|size| *size > 0.0).collect();
            let middle = sizes.len() / 2;
            let floor = if sizes.is_empty() { 1.0 } else { *sizes.select_nth_unstable_by(middle, f64::total_cmp).1 };
            trials().all(|trial| is_same(trial, floor)) && trials().any(|(claimed, ..)| claimed.is_finite())
        };
        claimed.len() == truth.len() && (0..truth[0].len()).all(entry_agrees)
    }
}

/// What a formula gives.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Gradient,
    Update,
    Iterate,
    /// The teacher's own key.
    Other,
}

pub struct FormulaKey {
    pub expected: String,
    subject: Subject,
    variables: Variables,
    /// The first leaves everything as a symbol.
    ways: Vec<Trials>,
}

/// The `trial`th of some points of every size and sign.
fn rung(trial: usize, size: usize) -> Vec<f64> {
    let reach = 0.031 * Scalar::powi(1.6, trial as i32 / 2) * if trial.is_multiple_of(2) { 1.0 } else { -1.0 };
    let spread =
        |place: usize| if place == 0 { 1.0 } else { 1.7 * libm::sin((trial * (3 * place + 2) + place * place) as f64) };
    (0..size).map(|place| reach * spread(place)).collect()
}

/// Points of every size and sign at which the loss is defined, each with its gradient.
fn sample(given: &Given) -> Result<Vec<Sample>> {
    let loss = given.task.loss();
    let start = given.task.problem().rounded_start();
    within(loss.size(), MOST_PARAMETERS, "parameters in a formula for an answer", "max-parameters").at("ask")?;
    given.budget.spend(
        Cost::time(150.0 * (loss.evaluation_nanoseconds() + 150.0 * loss.size() as f64))
            + loss.shape().hessian() * 50.0,
    )?;
    let mut probe = loss.probe::<f64>();
    let sampled = |point: Vec<f64>| {
        let (value, gradient) = probe.value_and_gradient(&point);
        (value.is_finite() && gradient.iter().all(|slope| slope.is_finite())).then_some((point, gradient))
    };
    let samples: Vec<_> = trial_points(&start)
        .take(12)
        .chain((0..46).map(|trial| rung(trial, start.len())))
        .filter_map(sampled)
        .collect();
    if samples.len() < 4 {
        return Err(no_answer(
            "The loss is defined at too few points to check a formula. Give a `start` well inside its domain.",
        ));
    }
    Ok(samples)
}

fn is_far(point: &[f64], task: &Task) -> bool {
    point.iter().zip(&task.problem().start).any(|(w, start)| w.abs() > FAR.max(4.0 * start.value().abs()))
}

fn slopes(given: &Given) -> Result<Vec<String>> {
    if given.task.loss().network().is_some() || given.task.loss().fit().is_some() {
        return Err(no_answer("A network, a softmax or a fit has no key for a formula. Ask for `gradient` at a step."));
    }
    spell::slopes(given.task, given.layout)
        .ok_or_else(|| no_answer("This gradient is too long to write out. Ask for `gradient` at a step."))
}

/// What each misreading makes of the gradient at the samples.
fn misread_gradients(task: &Task, samples: &[Sample]) -> Vec<(Mistake, Values)> {
    let scaled = |factor: f64| {
        samples.iter().map(|(_, gradient)| gradient.iter().map(|slope| factor * slope).collect()).collect()
    };
    let reductions =
        task.misread.iter().filter(|(mistake, _)| matches!(mistake, Mistake::SumForMean | Mistake::MeanForSum));
    let reductions = reductions.map(|(mistake, problem)| {
        let mut probe = problem.loss.probe();
        (*mistake, samples.iter().map(|(point, _)| probe.gradient(point)).collect())
    });
    [(Mistake::GradientHalved, scaled(0.5)), (Mistake::GradientDoubled, scaled(2.0))]
        .into_iter()
        .chain(reductions)
        .collect()
}

pub fn gradient(given: &Given) -> Result<FormulaKey> {
    let samples = sample(given)?;
    let layout = given.layout;
    let variables = Variables::in_names(layout.vocabulary(), &given.task.constants);
    let picked = |values: Values| values.iter().map(|gradient| layout.pick(gradient)).collect();
    let trials = Trials {
        inputs: samples.iter().map(|(point, _)| variables.at_point(point, f64::NAN)).collect(),
        places: samples.iter().map(|(point, _)| (point.clone(), f64::NAN)).collect(),
        is_far: samples.iter().map(|(point, _)| is_far(point, given.task)).collect(),
        truth: samples.iter().map(|(_, gradient)| layout.pick(gradient)).collect(),
        wrong: misread_gradients(given.task, &samples)
            .into_iter()
            .map(|(mistake, values)| (mistake, picked(values)))
            .collect(),
    };
    let expected = spell::tuple(layout.pick(&slopes(given)?));
    Ok(FormulaKey { expected, subject: Subject::Gradient, variables, ways: vec![trials] })
}

/// Where an update is made from.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    AnyPoint,
    Start,
}

/// The updates from `samples`, each a point and what is stepped against there.
fn update_trials(
    given: &Given,
    variables: &Variables,
    samples: &[Sample],
    origin: Origin,
    rate: Option<f64>,
) -> Trials {
    let rate_of = |trial: usize| rate.unwrap_or(0.07 + 0.113 * (trial % 11) as f64);
    let stepped = |directions: &mut dyn Iterator<Item = &Vec<f64>>, rate_of: &dyn Fn(usize) -> f64| -> Values {
        let next = |(trial, ((point, _), direction)): (usize, (&Sample, &Vec<f64>))| {
            given.layout.places.iter().map(|&place| point[place] - rate_of(trial) * direction[place]).collect()
        };
        samples.iter().zip(directions).enumerate().map(next).collect()
    };
    let own = |rate_of: &dyn Fn(usize) -> f64| stepped(&mut samples.iter().map(|(_, direction)| direction), rate_of);
    let mut wrong = vec![(Mistake::Ascent, own(&|trial| -rate_of(trial))), (Mistake::RateOmitted, own(&|_| 1.0))];
    wrong.extend(
        misread_gradients(given.task, samples)
            .into_iter()
            .map(|(mistake, values)| (mistake, stepped(&mut values.iter(), &rate_of))),
    );
    let inputs = |(trial, (point, _)): (usize, &Sample)| {
        // What has been put in may not also stand as a symbol.
        let symbols = if origin == Origin::Start { &[] } else { &point[..] };
        let rate = if rate.is_some() { f64::NAN } else { rate_of(trial) };
        variables.inputs(variables::Values { point: symbols, start: point, rate, step: f64::NAN })
    };
    Trials {
        inputs: samples.iter().enumerate().map(inputs).collect(),
        places: samples.iter().enumerate().map(|(trial, (point, _))| (point.clone(), rate_of(trial))).collect(),
        is_far: samples.iter().map(|(point, _)| is_far(point, given.task)).collect(),
        truth: own(&rate_of),
        wrong,
    }
}

pub fn update(given: &Given) -> Result<FormulaKey> {
    let Given { task, layout, .. } = *given;
    let problem = task.problem();
    let size = task.loss().size();
    let is_newton = problem.optimizer.method.family() == Family::Rescaled && size == 1;
    if !(problem.is_plain() && (problem.optimizer.method == Method::Gd || is_newton)) {
        return Err(no_answer(
            "The next iterate is a formula in the point only for plain descent, or Newton's method in one parameter, at a fixed rate and with no noise, clipping or rounding. Ask for `iterate`.",
        ));
    }
    let decay = problem.optimizer.weight_decay().cloned().unwrap_or_else(Number::zero);
    let scales = task.rate_scales();
    let direction = |(point, mut gradient): Sample| {
        for ((slope, w), scale) in gradient.iter_mut().zip(&point).zip(&scales) {
            *slope = (*slope + decay.value() * w) * scale.value();
        }
        if is_newton {
            gradient[0] /= task.loss().hessian(&point)[0][0];
        }
        gradient.iter().all(|slope| slope.is_finite()).then_some((point, gradient))
    };
    let samples: Vec<_> = sample(given)?.into_iter().filter_map(direction).collect();
    if samples.is_empty() {
        return Err(no_answer("Newton's method has no step on a loss with no curvature. Use `gd`."));
    }
    let variables = Variables::of_update(layout, &task.constants);
    let at_start = task.given_start().map(|_| problem.rounded_start());
    let at_start = at_start
        .and_then(|start| direction((start.clone(), task.loss().probe().gradient(&start))))
        .map(|sample| vec![sample; 4]);
    let mut ways = Vec::new();
    for (samples, origin) in
        [(&samples, Origin::AnyPoint)].into_iter().chain(at_start.iter().map(|samples| (samples, Origin::Start)))
    {
        let rates = [None].into_iter().chain(task.given_rate().map(|rate| Some(rate.value())));
        ways.extend(rates.map(|rate| update_trials(given, &variables, samples, origin, rate)));
    }
    let rate = variables.rate_name();
    let curvature = || match task.loss().formula() {
        Some(formula) => formula.derivative(0).derivative(0).print(Notation::Text),
        None => spell::fully(&task.loss().hessian(&problem.start)[0][0]),
    };
    let divisor = if is_newton { format!("/({})", curvature()) } else { String::new() };
    let next = |((name, slope), scale): ((String, String), &Number)| {
        let penalty = if decay.is_zero() { String::new() } else { format!(" + {}*{name}", spell::fully(&decay)) };
        format!("{name} - {}*({slope}{penalty}){divisor}", spell::plain_sum([(scale.clone(), rate.into())]))
    };
    let entries: Vec<String> = layout.formula_names().into_iter().zip(slopes(given)?).zip(&scales).map(next).collect();
    Ok(FormulaKey { expected: spell::tuple(layout.pick(&entries)), subject: Subject::Update, variables, ways })
}

pub fn iterate(given: &Given) -> Result<FormulaKey> {
    let Given { task, layout, budget, .. } = *given;
    let none = || {
        no_answer(
            "The iterates have a formula only on a quadratic, at a fixed rate, without an adaptive rule. Ask for `iterate` or `table`.",
        )
    };
    task.closed_form().ok_or_else(none)?;
    let rate = task.rate()?;
    let size = task.start()?.len();
    within(size, MOST_PARAMETERS, "parameters in a formula for an answer", "max-parameters").at("ask")?;
    budget.spend(task.walk_cost(STEPS_TRIED) * (12 + 2 * size) as f64 + crate::budget::loss::spectrum(size) * 10.0)?;
    let points = task.iterates(1, STEPS_TRIED, budget)?;
    let forms = points
        .first()
        .filter(|_| points.len() > 3)
        .and_then(|first| closed_form(task, rate, first))
        .ok_or_else(none)?;
    let variables = Variables::of_iterate(layout, &task.constants);
    let start = task.problem().rounded_start();
    let mut trials = Trials {
        inputs: (1..=points.len())
            .map(|step| {
                variables.inputs(variables::Values { point: &[], start: &start, rate: rate.value(), step: step as f64 })
            })
            .collect(),
        is_far: vec![false; points.len()],
        truth: points.iter().map(|point| layout.pick(point).iter().map(Number::value).collect()).collect(),
        ..Trials::default()
    };
    for (mistake, method) in wrong_methods(task, 1, points.len(), None) {
        trials.wrong.push((
            mistake,
            method
                .points(rate.value(), None, 1, points.len(), budget)?
                .iter()
                .map(|point| layout.pick(point))
                .collect(),
        ));
    }
    let expected = spell::tuple(layout.pick(&forms).iter().map(|form| form.text()));
    Ok(FormulaKey { expected, subject: Subject::Iterate, variables, ways: vec![trials] })
}

/// The teacher's own formula, or a list of them.
pub fn own(key: &Input, constants: &Constants, budget: &Budget) -> Result<(FormulaKey, Layout)> {
    let unfit = |detail: &str| Code::InvalidValue.because(detail);
    let texts = answer::formula_texts(key)
        .ok()
        .filter(|texts| texts.len() <= MOST_PARAMETERS && texts.iter().all(|text| !text.is_empty()));
    let texts = texts.ok_or_else(|| unfit("This must be a formula such as \"2a x\", or a short list of them."))?;
    budget.spend(Cost::time(3000.0) * texts.iter().map(String::len).sum::<usize>() as f64)?;
    let mut names: Vec<String> = Vec::new();
    for text in &texts {
        let formula = Formula::parse(text, Declared::Some(&constants.names), budget.limits)?;
        names.extend(formula.variables().iter().cloned());
    }
    names.sort();
    names.dedup();
    within(names.len(), MOST_PARAMETERS, "names in a formula for an answer", "max-parameters")?;
    let variables = Variables::in_names(names.iter().cloned().zip(0..), constants);
    let formulas = texts.iter().map(|text| Formula::parse(text, Declared::All(&variables.names()), budget.limits));
    let formulas = formulas.collect::<Result<Vec<_>>>()?;
    let mixed = (0..30).map(|trial| rung(trial, names.len()));
    let positive = mixed.clone().map(|point| point.into_iter().map(f64::abs).collect());
    let whole = (0..8).map(|trial| (0..names.len()).map(|place| ((trial + 3 * place) % 7 + 1) as f64).collect());
    let mut trials = Trials::default();
    for point in mixed.chain(positive).chain(whole) {
        let inputs = variables.at_point(&point, f64::NAN);
        let truth: Vec<f64> = formulas.iter().map(|formula| formula.value(&inputs)).collect();
        if truth.iter().all(|value| value.is_finite()) {
            // √a √b is √(ab), though only one of them has a value where both are negative.
            trials.is_far.push(point.iter().any(|entry| !(0.0..FAR).contains(entry)));
            trials.inputs.push(inputs);
            trials.truth.push(truth);
        }
    }
    if trials.truth.len() < 4 {
        return Err(unfit("This formula has a value at too few points for an answer to be compared with it."));
    }
    let layout = Layout::unnamed(texts.len());
    Ok((FormulaKey { expected: spell::tuple(texts), subject: Subject::Other, variables, ways: vec![trials] }, layout))
}

impl FormulaKey {
    pub fn form(&self, layout: &Layout) -> Form {
        Form::Formulas { layout: layout.clone(), variables: self.variables.names(), key_length: self.expected.len() }
    }

    pub fn coverage(&self) -> Coverage {
        let trials = &self.ways[0];
        trials
            .wrong
            .iter()
            .map(|(mistake, values)| Coverage::of(*mistake, !trials.agree(values, &trials.truth, Signs::Count)))
            .collect()
    }

    pub fn marking_cost(&self) -> Cost {
        let trials: usize = self.ways.iter().map(|way| way.inputs.len() * way.truth[0].len()).sum();
        Cost::time(10e3 + trials as f64 * (200.0 + 4.0 * self.expected.len() as f64))
    }

    /// Whether a wrong answer to it is a wrong method.
    pub fn is_of_method(&self) -> bool {
        matches!(self.subject, Subject::Gradient | Subject::Update)
    }

    /// A student's formulas as the gradient that they stand for.
    pub fn as_slopes(&self, formulas: Vec<Formula>, task: &Task) -> (Vec<Slope>, Extent) {
        let written = formulas.into_iter().map(|formula| Arc::new((formula, self.variables.clone())));
        let rate = task.given_rate().map_or(1.0, Number::value);
        match self.subject {
            Subject::Update => (written.map(|written| Slope::Implied(written, rate)).collect(), Extent::Update),
            _ => (written.map(Slope::Written).collect(), Extent::Gradient),
        }
    }

    /// What the key would be in these trials if `method` were right.
    fn under(&self, method: &WrongMethod, trials: &Trials, marking: &Marking) -> Option<Values> {
        let task = marking.task;
        let is_plain = task.problem().optimizer.method == Method::Gd && task.is_bare();
        let stepped = |point: &[f64], rate: f64| -> Vec<f64> {
            point.iter().zip(method.gradient(task, point)).map(|(w, slope)| w - rate * slope).collect()
        };
        let whole: Values = match self.subject {
            Subject::Gradient if method.extent >= Extent::Gradient => {
                trials.places.iter().map(|(point, _)| method.gradient(task, point)).collect()
            }
            Subject::Update if is_plain => trials.places.iter().map(|(point, rate)| stepped(point, *rate)).collect(),
            Subject::Iterate => method.iterates(task, trials.truth.len(), marking.budget).ok()?,
            _ => return None,
        };
        Some(whole.iter().map(|values| marking.question.layout.pick(values)).collect())
    }

    /// The values of an answer, in each order that it may have and each way that it may be meant.
    fn claims<'a>(&'a self, entries: &'a Entries<Formula>) -> impl Iterator<Item = (&'a Trials, Values)> {
        entries.readings().flat_map(|formulas| {
            self.ways.iter().map(move |trials| {
                let values = |inputs: &Vec<f64>| formulas.iter().map(|formula| formula.value(inputs)).collect();
                (trials, trials.inputs.iter().map(values).collect())
            })
        })
    }

    pub fn mark(&self, entries: &Entries<Formula>) -> Mark {
        let mut mistakes = Mistakes::NONE;
        for (trials, claimed) in self.claims(entries) {
            if trials.agree(&claimed, &trials.truth, Signs::Count) {
                return Mark::right();
            }
            let fitting = trials.wrong.iter().filter(|(_, values)| trials.agree(&claimed, values, Signs::Count));
            let has_size = trials.agree(&claimed, &trials.truth, Signs::Ignored);
            mistakes =
                mistakes | fitting.map(|(mistake, _)| *mistake).collect() | Mistakes::when(has_size, Mistake::SignLost);
        }
        Mark::wrong(mistakes)
    }

    /// Whether the answer would be right if one of the student's wrong methods were.
    pub fn is_carried(&self, entries: &Entries<Formula>, marking: &Marking) -> bool {
        marking.work.methods.iter().any(|method| {
            self.claims(entries).any(|(trials, claimed)| {
                self.under(method, trials, marking).is_some_and(|values| trials.agree(&claimed, &values, Signs::Count))
            })
        })
    }
}
