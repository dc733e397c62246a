//! The engine's own loop, run rightly or with one thing done wrong.

use super::task::Task;
use super::{Mistake, Tolerance};
use crate::budget::Budget;
use crate::descent::{self, Cancel, Executor, Family, Noise, Observer, Problem, Stage, State};
use crate::error::{Code, Result};
use crate::loss::{Loss, Needs, Probe};
use crate::number::{Number, Row, Scalar, lane_of};

/// An update that leaves less than this share of a parameter has cancelled it.
const CANCELLED: f64 = 1e-14;
/// What is left of a value if moving the point by this share can change all of it is rounding.
const NUDGE: f64 = 1e-13;
/// Slips of pencil and paper are not looked for in runs longer than this, or wider than the next.
pub const MOST_STEPS_BY_HAND: usize = 1000;
const MOST_PARAMETERS_BY_HAND: usize = 16;

/// Changes the gradient, given the number of updates made and the point.
pub type Bend<'a, T> = Box<dyn FnMut(usize, &[Row<T, 1>], &mut [Row<T, 1>]) + 'a>;

struct Bent<'a, T>(Bend<'a, T>);

impl<T> Stage<T, 1> for Bent<'_, T> {
    fn apply(&mut self, state: &State<T, 1>, gradient: &mut [Row<T, 1>]) {
        (self.0)(state.step, &state.point, gradient);
    }
}

pub trait Walked: Scalar {
    fn is_rounded(&self) -> bool;
}

impl Walked for f64 {
    fn is_rounded(&self) -> bool {
        true
    }
}

impl Walked for Number {
    fn is_rounded(&self) -> bool {
        !self.is_exact()
    }
}

/// Shows every step to a visitor.
struct Replay<V> {
    visit: V,
    /// The size of each parameter at the step before.
    before: Vec<f64>,
    has_domain: bool,
}

impl<T: Walked, V: FnMut(usize, &mut Executor<T, 1>)> Observer<T, 1> for Replay<V> {
    fn next_look(&self, step: usize) -> usize {
        step
    }

    fn look(&mut self, step: usize, run: &mut Executor<T, 1>) -> Result<()> {
        for (w, before) in run.state_mut().point.iter_mut().zip(&self.before) {
            if w[0].value().abs() < CANCELLED * before && w[0].is_rounded() {
                w[0] = T::inexact(0.0);
            }
        }
        (self.visit)(step, run);
        self.before.iter_mut().zip(&run.state().point).for_each(|(size, w)| *size = w[0].value().abs());
        if self.has_domain && run.evaluate(Needs::BOTH)[self.before.len()][0].value().is_nan() {
            run.abandon();
        }
        Ok(())
    }
}

/// Shows `visit` the run at each step from 0 to `last`, or until it has no next point. `visit` may change it, and can
/// ask for the gradient and the rows that led there. It fails only when the work is no longer wanted.
pub fn walk<'a, T: Walked>(
    problem: &'a Problem,
    rate: &Number,
    bend: Option<Bend<'a, T>>,
    last: usize,
    budget: &Budget,
    visit: impl FnMut(usize, &mut Executor<T, 1>),
) -> Result<()> {
    let bent = Bent(bend.unwrap_or_else(|| Box::new(|_, _, _| ())));
    let run = Executor::new(problem, State::new(problem, rate)).with_stage(Box::new(bent));
    let replay = Replay {
        visit,
        before: vec![0.0; problem.start.len()],
        has_domain: problem.loss.objective().may_be_undefined(),
    };
    match run.run(last, &mut (replay, Cancel::new(problem, 1, budget))) {
        // A schedule may be undefined past some step.
        Err(error) if error.code() == Code::InvalidValue => Ok(()),
        ended => ended,
    }
}

/// The one thing that a method does differently.
#[derive(Clone, Debug, PartialEq)]
pub enum Deviation {
    None,
    /// The gradient is multiplied by this.
    Scaled(f64),
    NoRate,
    /// It makes this many more updates than were asked for.
    Miscounted(isize),
    Stale,
    /// The parameters move in turn, starting with the one at this place.
    InTurn(usize),
    Rounded {
        to: Tolerance,
        at_the_end_too: bool,
    },
}

/// Whether a larger gradient does just what a larger rate would.
pub fn scales_as_rate(problem: &Problem) -> bool {
    let is_reshaped =
        problem.clip.is_some() || problem.optimizer.weight_decay().is_some() || problem.line_search.is_some();
    problem.optimizer.method.family() != Family::Adaptive && !is_reshaped
}

/// A way to descend.
#[derive(Clone, Debug)]
pub struct Method<'a> {
    pub problem: &'a Problem,
    pub deviation: Deviation,
}

impl<'a> Method<'a> {
    /// The rate and the change of gradient that make the deviation.
    fn engine_settings(&self, rate: f64) -> (f64, Option<Bend<'a, f64>>) {
        let loss: &'a Loss = &self.problem.loss;
        let bend: Bend<f64> = match self.deviation {
            Deviation::Scaled(factor) if !scales_as_rate(self.problem) => {
                Box::new(move |_, _, gradient| gradient.iter_mut().for_each(|slope| slope[0] *= factor))
            }
            Deviation::Scaled(factor) => return (rate * factor, None),
            Deviation::NoRate => return (1.0, None),
            Deviation::Stale => {
                let mut first = None;
                Box::new(move |_, _, gradient| {
                    let first: &Vec<_> = first.get_or_insert_with(|| gradient.to_vec());
                    gradient.clone_from_slice(first);
                })
            }
            Deviation::InTurn(first) => {
                let mut probe = loss.probe::<f64>();
                Box::new(move |_, point, gradient| {
                    let mut point: Vec<f64> = lane_of(point, 0).collect();
                    for place in (first..point.len()).chain(0..first) {
                        gradient[place][0] = probe.gradient(&point)[place];
                        point[place] -= rate * gradient[place][0];
                    }
                })
            }
            _ => return (rate, None),
        };
        (rate, Some(bend))
    }

    /// What it gives for the iterates `first` to `last`, as far as they are defined.
    pub fn points(
        &self,
        rate: f64,
        start: Option<&[f64]>,
        first: usize,
        last: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<f64>>> {
        let shift = if let Deviation::Miscounted(shift) = self.deviation { shift } else { 0 };
        let (first, last) = (first.saturating_add_signed(shift), last.saturating_add_signed(shift));
        let ((rate, bend), mut points) = (self.engine_settings(rate), Vec::new());
        walk(self.problem, &Number::inexact(rate), bend, last, budget, |step, run| {
            match (&self.deviation, start) {
                (_, Some(start)) if step == 0 => {
                    run.state_mut().point.iter_mut().zip(start).for_each(|(w, start)| w[0] = *start)
                }
                (Deviation::Rounded { to, at_the_end_too }, _) if step > 0 && (step < last || *at_the_end_too) => {
                    run.state_mut().point.iter_mut().for_each(|w| w[0] = to.round(w[0]));
                }
                _ => {}
            }
            if step >= first {
                points.push(lane_of(&run.state().point, 0).collect());
            }
        })?;
        Ok(points)
    }
}

/// The wrong methods that need no pencil: those that misread the rule or the problem, or miscount from `first`.
pub fn misreadings(task: &Task, first: usize) -> Vec<(Mistake, Method<'_>)> {
    let deviations = [
        (Mistake::Ascent, Deviation::Scaled(-1.0)),
        (Mistake::GradientHalved, Deviation::Scaled(0.5)),
        (Mistake::GradientDoubled, Deviation::Scaled(2.0)),
        (Mistake::RateOmitted, Deviation::NoRate),
        (Mistake::OneStepLong, Deviation::Miscounted(1)),
    ];
    let short = (first > 0).then_some((Mistake::OneStepShort, Deviation::Miscounted(-1)));
    let deviating = deviations.into_iter().chain(short).map(|(mistake, deviation)| (mistake, task.method(deviation)));
    deviating
        .chain(task.misread.iter().map(|(mistake, problem)| (*mistake, Method { problem, deviation: Deviation::None })))
        .collect()
}

/// Every wrong method for the iterates `first` to `last`. Rounding is tried only where there is a tolerance.
pub fn wrong_methods<'a>(
    task: &'a Task,
    first: usize,
    last: usize,
    tolerance: Option<&Tolerance>,
) -> Vec<(Mistake, Method<'a>)> {
    let (problem, mut methods) = (task.problem(), misreadings(task, first));
    if last > MOST_STEPS_BY_HAND {
        return methods;
    }
    let mut add = |mistake, deviation| methods.push((mistake, task.method(deviation)));
    if !problem.optimizer.looks_ahead() && !matches!(problem.noise, Some(Noise::Minibatch { .. })) {
        add(Mistake::StaleGradient, Deviation::Stale);
    }
    let size = problem.start.len();
    if problem.optimizer.method == descent::Method::Gd
        && problem.is_plain()
        && task.is_bare()
        && (2..=MOST_PARAMETERS_BY_HAND).contains(&size)
    {
        // An intercept, which stands last, is as often moved first.
        [0, size - 1].into_iter().for_each(|first| add(Mistake::SequentialUpdate, Deviation::InTurn(first)));
    }
    for to in
        tolerance.filter(|_| last > 0).into_iter().flat_map(|own| (1..=4).map(Tolerance::Decimals).chain([own.clone()]))
    {
        if first == last && last > 1 {
            add(Mistake::RoundedEarly, Deviation::Rounded { to: to.clone(), at_the_end_too: false });
        }
        add(Mistake::RoundedEarly, Deviation::Rounded { to, at_the_end_too: true });
    }
    methods
}

/// What is read off a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Iterate,
    Gradient,
    Loss,
}

impl Quantity {
    fn read<T: Scalar>(self, probe: &mut Probe<T>, point: &[T]) -> Option<Vec<T>> {
        if self == Self::Iterate {
            return Some(point.to_vec());
        }
        let (value, gradient) = probe.value_and_gradient(point);
        let values = if self == Self::Loss { vec![value.clone()] } else { gradient };
        (!value.value().is_nan() && values.iter().all(|entry| entry.value().is_finite())).then_some(values)
    }

    /// For each entry, how much of it may be rounding.
    fn noise(self, probe: &mut Probe<f64>, point: &[f64], rate: f64) -> Vec<f64> {
        // An iterate is as uncertain as the step that leads to it.
        let (source, scale) = if self == Self::Iterate { (Self::Gradient, rate) } else { (self, 1.0) };
        let here = source.read(probe, point).unwrap_or_default();
        let mut noise = vec![0.0_f64; here.len()];
        for signs in [[1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]] {
            let size = |w: f64| if w == 0.0 && self != Self::Iterate { 1.0 } else { w.abs() };
            let nudged: Vec<f64> =
                point.iter().zip(signs.iter().cycle()).map(|(w, sign)| w + sign * NUDGE * size(*w)).collect();
            for ((noise, here), there) in
                noise.iter_mut().zip(&here).zip(source.read(probe, &nudged).unwrap_or_default())
            {
                *noise = noise.max(scale * (there - here).abs());
            }
        }
        noise
    }

    /// Its value at a point in doubles, with what is within rounding of zero as zero. `None` where it has none.
    pub fn near(self, probe: &mut Probe<f64>, point: &[f64], rate: f64) -> Option<Vec<Number>> {
        let mut values = self.read(probe, point)?;
        let small = 1e-9 * point.iter().fold(1.0, |largest: f64, w| largest.max(w * w));
        let is_doubtful = |value: &f64| *value != 0.0 && value.abs() < small;
        if values.iter().any(is_doubtful) {
            for (value, noise) in values.iter_mut().zip(self.noise(probe, point, rate)) {
                *value = if is_doubtful(value) && value.abs() <= noise { 0.0 } else { *value };
            }
        }
        Some(values.into_iter().map(Number::inexact).collect())
    }

    /// The same, in fractions wherever the point and the loss allow.
    pub fn at(self, task: &Task, point: &[Number]) -> Option<Vec<Number>> {
        let exact = match self {
            Self::Iterate => Some(point.to_vec()),
            _ if task.exact_limit() > 0 => self.read(&mut task.loss().probe(), point),
            _ => None,
        };
        if exact.as_ref().is_some_and(|exact| exact.iter().all(Number::is_exact)) {
            return exact;
        }
        let rounded: Vec<f64> = point.iter().map(Number::value).collect();
        let near = self.near(&mut task.loss().probe(), &rounded, task.given_rate().map_or(0.0, Number::value))?;
        let better = |(exact, near): (Number, &Number)| if exact.is_exact() { exact } else { near.clone() };
        Some(exact.map(|exact| exact.into_iter().zip(&near).map(better).collect()).unwrap_or(near))
    }
}
