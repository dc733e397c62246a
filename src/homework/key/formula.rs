//! Keys that are formulas. An answer is right if it has the key's value at every one of many points.

use super::{Given, Mark};
use crate::analysis::gradient::trial_points;
use crate::budget::{Cost, within};
use crate::descent::{Family, Method};
use crate::error::{At, Result};
use crate::formula::{Formula, Notation};
use crate::homework::answer::{Entries, Form, Layout};
use crate::homework::closed::closed_form;
use crate::homework::follow::Work;
use crate::homework::mistake::{Coverage, Mistake, Mistakes};
use crate::homework::replay::{Deviation, wrong_methods};
use crate::homework::spell;
use crate::homework::task::{Task, no_answer};
use crate::number::{Number, Scalar};

const MOST_PARAMETERS: usize = 50;
/// The steps at which a formula for the iterate is tried.
pub const STEPS_TRIED: usize = 12;
/// Past this size, one way of writing a formula overflows or cancels where another does not.
const FAR: f64 = 20.0;
const RATE_NAMES: [&str; 14] = [
    "eta",
    "alpha",
    "lr",
    "gamma",
    "epsilon",
    "lambda",
    "mu",
    "rho",
    "tau",
    "rate",
    "learning_rate",
    "step_size",
    "stepsize",
    "a",
];

/// For each trial, a value for each entry of the answer.
type Values = Vec<Vec<f64>>;

/// A point, and the gradient there.
type Sample = (Vec<f64>, Vec<f64>);

/// Trials under one choice of what is put in as a number.
#[derive(Default)]
struct Trials {
    /// A value for each variable. What is put in is NaN, so that a formula that still uses it fails.
    inputs: Vec<Vec<f64>>,
    is_far: Vec<bool>,
    truth: Values,
    wrong: Vec<(Mistake, Values)>,
}

impl Trials {
    /// Whether `claimed` is `truth`, or with `in_size` is so but for signs.
    fn agree(&self, claimed: &Values, truth: &Values, in_size: bool) -> bool {
        let entry_agrees = |entry: usize| {
            let near =
                || truth.iter().zip(&self.is_far).filter(|(_, is_far)| !**is_far).map(|(truth, _)| truth[entry].abs());
            let is_same = |(claimed, truth, is_far): (f64, f64, bool), floor: f64| {
                let gap = if in_size { claimed.abs() - truth.abs() } else { claimed - truth };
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

pub struct FormulaKey {
    pub expected: String,
    variables: Vec<String>,
    /// The first leaves everything as a symbol.
    ways: Vec<Trials>,
    is_in_step: bool,
}

/// Names and where each takes its value from. The first meaning of a name stands.
#[derive(Default)]
struct Variables(Vec<(String, usize)>);

impl Variables {
    fn add(&mut self, name: impl Into<String>, source: usize) {
        let name = name.into();
        if !self.0.iter().any(|(known, _)| *known == name) {
            self.0.push((name, source));
        }
    }

    /// `w0` for the start of `w`; the sources follow from `first`.
    fn add_starts(&mut self, layout: &Layout, first: usize) {
        let plain = layout.vocabulary().into_iter().filter(|(name, _)| !name.ends_with(|c: char| c.is_ascii_digit()));
        plain.for_each(|(name, place)| self.add(name + "0", first + place));
    }

    fn inputs(&self, sources: &[f64]) -> Vec<f64> {
        self.0.iter().map(|(_, source)| sources[*source]).collect()
    }

    fn key(self, entries: impl IntoIterator<Item = String>, ways: Vec<Trials>, is_in_step: bool) -> FormulaKey {
        FormulaKey {
            expected: spell::tuple(entries),
            variables: self.0.into_iter().map(|(name, _)| name).collect(),
            ways,
            is_in_step,
        }
    }
}

/// Points of every size and sign at which the loss is defined, each with its gradient.
fn sample(given: &Given) -> Result<Vec<Sample>> {
    let (loss, start) = (given.task.loss(), given.task.problem().rounded_start());
    within(loss.size(), MOST_PARAMETERS, "parameters in a formula for an answer", "max-parameters").at("ask")?;
    given.budget.spend(
        Cost::time(150.0 * (loss.evaluation_nanoseconds(false) + 150.0 * loss.size() as f64))
            + loss.hessian_cost() * 50.0,
    )?;
    let rung = |trial: usize| {
        let size = 0.031 * Scalar::powi(1.6, trial as i32 / 2) * if trial.is_multiple_of(2) { 1.0 } else { -1.0 };
        let spread = |place: usize| {
            if place == 0 { 1.0 } else { 1.7 * libm::sin((trial * (3 * place + 2) + place * place) as f64) }
        };
        (0..start.len()).map(|place| size * spread(place)).collect()
    };
    let mut probe = loss.probe::<f64>();
    let sampled = |point: Vec<f64>| {
        let (value, gradient) = probe.value_and_gradient(&point);
        (value.is_finite() && gradient.iter().all(|slope| slope.is_finite())).then_some((point, gradient))
    };
    let samples: Vec<_> = trial_points(&start).take(12).chain((0..46).map(rung)).filter_map(sampled).collect();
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
    let (samples, layout, variables) = (sample(given)?, given.layout, Variables(given.layout.vocabulary()));
    let picked = |values: Values| values.iter().map(|gradient| layout.pick(gradient)).collect();
    let trials = Trials {
        inputs: samples.iter().map(|(point, _)| variables.inputs(point)).collect(),
        is_far: samples.iter().map(|(point, _)| is_far(point, given.task)).collect(),
        truth: samples.iter().map(|(_, gradient)| layout.pick(gradient)).collect(),
        wrong: misread_gradients(given.task, &samples)
            .into_iter()
            .map(|(mistake, values)| (mistake, picked(values)))
            .collect(),
    };
    Ok(variables.key(layout.pick(&slopes(given)?), vec![trials], false))
}

/// The updates from `samples`, each a point and what is stepped against there.
fn update_trials(
    given: &Given,
    variables: &Variables,
    samples: &[Sample],
    is_start: bool,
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
        let symbols = point.iter().map(|w| if is_start { f64::NAN } else { *w });
        variables.inputs(&symbols.chain(point.iter().copied()).chain([rate_of(trial)]).collect::<Vec<_>>())
    };
    Trials {
        inputs: samples.iter().enumerate().map(inputs).collect(),
        is_far: samples.iter().map(|(point, _)| is_far(point, given.task)).collect(),
        truth: own(&rate_of),
        wrong,
    }
}

pub fn update(given: &Given) -> Result<FormulaKey> {
    let Given { task, layout, .. } = *given;
    let (problem, size) = (task.problem(), task.loss().size());
    let is_newton = problem.optimizer.method.family() == Family::Rescaled && size == 1;
    if !(problem.is_plain() && (problem.optimizer.method == Method::Gd || is_newton)) {
        return Err(no_answer(
            "The next iterate is a formula in the point only for plain descent, or Newton's method in one parameter, with no schedule, guard or noise. Ask for `iterate`.",
        ));
    }
    let direction = |(point, mut gradient): Sample| {
        if is_newton {
            gradient[0] /= task.loss().hessian(&point)[0][0];
        }
        gradient.iter().all(|slope| slope.is_finite()).then_some((point, gradient))
    };
    let samples: Vec<_> = sample(given)?.into_iter().filter_map(direction).collect();
    if samples.is_empty() {
        return Err(no_answer("Newton's method has no step on a loss with no curvature. Use `gd`."));
    }
    let mut variables = Variables(layout.vocabulary());
    for (name, place) in
        layout.vocabulary().into_iter().filter(|(name, _)| !name.ends_with(|c: char| c.is_ascii_digit()))
    {
        ["t", "k", "n", "i", "old"].into_iter().for_each(|step| variables.add(format!("{name}_{step}"), place));
    }
    variables.add_starts(layout, size);
    RATE_NAMES.into_iter().for_each(|name| variables.add(name, 2 * size));
    let at_start = task.given_start().map(|_| problem.rounded_start());
    let at_start = at_start
        .and_then(|start| direction((start.clone(), task.loss().probe().gradient(&start))))
        .map(|sample| vec![sample; 4]);
    let mut ways = Vec::new();
    for (samples, is_start) in [(&samples, false)].into_iter().chain(at_start.iter().map(|samples| (samples, true))) {
        let rates = [None].into_iter().chain(task.given_rate().map(|rate| Some(rate.value())));
        for rate in rates {
            let mut trials = update_trials(given, &variables, samples, is_start, rate);
            // A rate that has been put in may not also stand as a symbol.
            let symbols =
                variables.0.iter().enumerate().filter(|(_, (_, source))| rate.is_some() && *source == 2 * size);
            symbols.for_each(|(place, _)| trials.inputs.iter_mut().for_each(|inputs| inputs[place] = f64::NAN));
            ways.push(trials);
        }
    }
    let rate =
        variables.0.iter().find(|(_, source)| *source == 2 * size).map_or("eta".into(), |(name, _)| name.clone());
    let curvature = || match task.loss().formula() {
        Some(formula) => formula.derivative(0).derivative(0).print(Notation::Text),
        None => spell::fully(&task.loss().hessian(&problem.start)[0][0]),
    };
    let divisor = if is_newton { format!("/({})", curvature()) } else { String::new() };
    let next = |(name, slope): (String, String)| format!("{name} - {rate}*({slope}){divisor}");
    let entries: Vec<String> = layout.formula_names().into_iter().zip(slopes(given)?).map(next).collect();
    Ok(variables.key(layout.pick(&entries), ways, false))
}

pub fn iterate(given: &Given) -> Result<FormulaKey> {
    let Given { task, layout, budget, .. } = *given;
    let none = || {
        no_answer(
            "The iterates have a formula only on a quadratic, at a fixed rate, without an adaptive rule. Ask for `iterate` or `table`.",
        )
    };
    task.closed_form().ok_or_else(none)?;
    let (rate, size) = (task.rate()?, task.start()?.len());
    within(size, MOST_PARAMETERS, "parameters in a formula for an answer", "max-parameters").at("ask")?;
    budget.spend(task.walk_cost(STEPS_TRIED) * (12 + 2 * size) as f64 + crate::loss::spectrum_cost(size) * 10.0)?;
    let points = task.iterates(1, STEPS_TRIED, budget)?;
    let forms = points
        .first()
        .filter(|_| points.len() > 3)
        .and_then(|first| closed_form(task, rate, first))
        .ok_or_else(none)?;
    let mut variables = Variables::default();
    ["t", "k", "n", "i"].into_iter().for_each(|name| variables.add(name, 0));
    RATE_NAMES.into_iter().filter(|name| name.len() > 1).for_each(|name| variables.add(name, 1));
    variables.add_starts(layout, 2);
    let start = task.problem().rounded_start();
    let mut trials = Trials {
        inputs: (1..=points.len())
            .map(|step| variables.inputs(&[&[step as f64, rate.value()], &start[..]].concat()))
            .collect(),
        is_far: vec![false; points.len()],
        truth: points.iter().map(|point| layout.pick(point).iter().map(Number::value).collect()).collect(),
        wrong: Vec::new(),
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
    Ok(variables.key(layout.pick(&forms).iter().map(|form| form.text()), vec![trials], true))
}

impl FormulaKey {
    pub fn form(&self, layout: &Layout) -> Form {
        Form::Formulas { layout: layout.clone(), variables: self.variables.clone(), key_length: self.expected.len() }
    }

    pub fn coverage(&self) -> Coverage {
        let trials = &self.ways[0];
        trials
            .wrong
            .iter()
            .map(|(mistake, values)| Coverage::of(*mistake, !trials.agree(values, &trials.truth, false)))
            .collect()
    }

    pub fn marking_cost(&self) -> Cost {
        let trials: usize = self.ways.iter().map(|way| way.inputs.len() * way.truth[0].len()).sum();
        Cost::time(10e3 + trials as f64 * (200.0 + 4.0 * self.expected.len() as f64))
    }

    /// The iterates under a student's own multiplier.
    fn followed(&self, task: &Task, layout: &Layout, work: &Work) -> Option<Values> {
        let rate =
            work.multiplier.as_ref().filter(|_| self.is_in_step).and(task.given_rate())?.value() * work.step_factors[0];
        let points =
            task.method(Deviation::None).points(rate, None, 1, self.ways[0].truth.len(), &Default::default()).ok()?;
        Some(points.iter().map(|point| layout.pick(point)).collect())
    }

    pub fn mark(&self, entries: &Entries<Formula>, task: &Task, layout: &Layout, work: &Work) -> Mark {
        let (mut mistakes, mut follows) = (Mistakes::NONE, false);
        for (formulas, trials) in
            entries.readings().flat_map(|formulas| self.ways.iter().map(move |way| (formulas.clone(), way)))
        {
            let claimed: Values = trials
                .inputs
                .iter()
                .map(|inputs| formulas.iter().map(|formula| formula.value(inputs)).collect())
                .collect();
            if trials.agree(&claimed, &trials.truth, false) {
                return Mark::right();
            }
            follows |= self.followed(task, layout, work).is_some_and(|values| trials.agree(&claimed, &values, false));
            let fitting = trials.wrong.iter().filter(|(_, values)| trials.agree(&claimed, values, false));
            mistakes = mistakes
                | fitting.map(|(mistake, _)| *mistake).collect()
                | Mistakes::when(trials.agree(&claimed, &trials.truth, true), Mistake::SignLost);
        }
        if follows { Mark::judged(false, || true) } else { Mark::wrong(mistakes) }
    }
}
