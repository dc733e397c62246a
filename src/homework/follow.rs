//! Follow-through: where a student's own earlier answers lead.

use super::Tolerance;
use super::answer::Layout;
use super::replay::{Bend, Quantity, walk};
use super::task::Task;
use super::wrong_method::WrongMethod;
use crate::budget::Budget;
use crate::descent::{Convention, Executor, Method};
use crate::error::Result;
use crate::loss::Probe;
use crate::number::{Number, ROUNDING, Scalar, lane_of};

/// An iterate or a gradient that a student gave. A right one holds the key, without the student's rounding.
#[derive(Clone, Debug)]
pub struct Said<'a> {
    /// The place of its question's problem.
    pub task: Option<usize>,
    pub quantity: Quantity,
    pub step: usize,
    pub layout: &'a Layout,
    pub values: Vec<f64>,
    /// Whether its first value may be the intercept's.
    pub may_turn: bool,
    pub is_wrong: bool,
}

impl Said<'_> {
    /// Each value with its parameter's place.
    fn entries(&self, is_turned: bool) -> impl Iterator<Item = (usize, f64)> {
        let values = self.values.iter().copied().cycle().skip(usize::from(is_turned && self.may_turn));
        self.layout.places.iter().copied().zip(values)
    }
}

/// Only so many of a student's latest wrong methods are followed.
pub const MOST_METHODS: usize = 4;

/// What one student has said so far about one loss.
#[derive(Clone, Debug, Default)]
pub struct Work<'a> {
    pub said: Vec<Said<'a>>,
    pub methods: Vec<WrongMethod>,
    /// Whether they have made a right update since their latest slip.
    pub has_recovered: bool,
}

impl Work<'_> {
    pub fn adopt(&mut self, methods: Vec<WrongMethod>) {
        self.has_recovered &= methods.is_empty();
        self.methods.extend(methods);
        self.methods.drain(..self.methods.len().saturating_sub(MOST_METHODS));
    }

    /// Their own iterate at a step, if they gave all of it in a known order.
    pub fn iterate_at(&self, task: Option<usize>, step: usize) -> Option<Vec<f64>> {
        let said =
            self.said.iter().rfind(|said| (said.task, said.quantity, said.step) == (task, Quantity::Iterate, step))?;
        (said.layout.is_whole() && said.layout.places.is_sorted() && !said.may_turn).then(|| said.values.clone())
    }
}

/// Which of a student's answers they may have gone on from.
#[derive(Clone, Copy, Default)]
struct Sources<'a> {
    iterates: bool,
    gradients: bool,
    /// A wrong iterate came from a wrong velocity, which they also kept.
    velocity: bool,
    method: Option<&'a WrongMethod>,
}

/// A point that follows from a slip.
pub struct Lead<'a> {
    pub step: usize,
    pub point: Vec<f64>,
    /// The student's latest iterate before it.
    pub source: Vec<f64>,
    /// The wrong method that they kept to on the way.
    pub method: Option<&'a WrongMethod>,
}

/// Whether the gradient vanishes at `point`, or within tolerance of it.
fn is_at_rest(probe: &mut Probe<f64>, point: &[f64], tolerance: &Tolerance) -> bool {
    let gradient = probe.gradient(point);
    let mut slack = vec![0.0; point.len()];
    let mut moved = point.to_vec();
    for place in 0..point.len() {
        let reach = tolerance.around(Number::inexact(point[place])).reach.value().max(ROUNDING);
        moved[place] = point[place] - reach * gradient[place].signum();
        for ((slack, here), there) in slack.iter_mut().zip(&gradient).zip(probe.gradient(&moved)) {
            *slack += (there - here).abs();
        }
        moved[place] = point[place];
    }
    gradient.iter().zip(slack).all(|(slope, slack)| slope.abs() <= slack * (1.0 + 1e-9) || *slope == 0.0)
}

/// One search for the points that follow.
pub struct Trace<'a> {
    pub task: &'a Task,
    pub place_of_task: Option<usize>,
    pub quantity: Quantity,
    pub first: usize,
    pub last: usize,
    pub tolerance: &'a Tolerance,
    pub is_turned: bool,
}

impl Trace<'_> {
    /// Every point from `first` to `last` that follows from a wrong answer in `work`.
    pub fn leads<'w>(&self, work: &'w Work, budget: &Budget) -> Result<Vec<Lead<'w>>> {
        let mut said: Vec<&Said> =
            work.said.iter().filter(|said| said.task == self.place_of_task && said.step <= self.last).collect();
        said.sort_by_key(|said| said.step);
        let has = |quantity| said.iter().any(|said| said.quantity == quantity);
        let has_wrong = |quantity| said.iter().any(|said| said.quantity == quantity && said.is_wrong);
        let problem = self.task.problem();
        let iterates = Sources { iterates: true, ..Sources::default() };
        let has_slipped = has_wrong(Quantity::Iterate);
        let has_velocity = problem.optimizer.method == Method::Momentum && problem.is_plain();
        let corrected = [
            (has_slipped, iterates),
            (
                has_wrong(Quantity::Gradient) || (has_slipped && has(Quantity::Gradient)),
                Sources { gradients: true, ..iterates },
            ),
            (has_slipped && has_velocity, Sources { velocity: true, ..iterates }),
        ];
        let kept_to = work.methods.iter().map(Some).flat_map(|method| {
            [(true, Sources { method, ..Sources::default() }), (has(Quantity::Iterate), Sources { method, ..iterates })]
        });
        let mut leads = Vec::new();
        for (_, sources) in corrected.into_iter().chain(kept_to).filter(|(is_open, _)| *is_open) {
            self.run(&said, sources, &mut leads, budget)?;
        }
        Ok(leads)
    }

    /// Puts a student's iterate in the run's place.
    fn substitute(&self, said: &Said, sources: Sources, rate: f64, run: &mut Executor<f64, 1>) {
        let holds_rate = self.task.problem().optimizer.convention == Convention::Keras;
        for (place, value) in said.entries(self.is_turned) {
            let shift = value - std::mem::replace(&mut run.state_mut().point[place][0], value);
            if sources.velocity && said.step > 0 {
                run.state_mut().memory[place][0] += if holds_rate { shift } else { -shift / rate };
            }
        }
    }

    fn run<'w>(&self, said: &[&Said], sources: Sources<'w>, leads: &mut Vec<Lead<'w>>, budget: &Budget) -> Result<()> {
        let at = |step: usize, quantity: Quantity| {
            let is_used = if quantity == Quantity::Iterate { sources.iterates } else { sources.gradients };
            let from = &said[said.partition_point(|said| said.step < step)..];
            from.iter()
                .take_while(move |said| is_used && said.step == step)
                .filter(move |said| said.quantity == quantity)
        };
        let bend: Bend<f64> = Box::new(|step, point, gradient| {
            if let Some(method) = sources.method {
                method.bend_rows(point, gradient);
            }
            let given = at(step, Quantity::Gradient).flat_map(|said| said.entries(self.is_turned));
            given.for_each(|(place, value)| gradient[place][0] = value);
        });
        let problem = self.task.problem();
        let rate = self.task.given_rate().map_or(0.0, Number::value);
        let mut is_off = vec![false; problem.start.len()];
        let mut is_idle = false;
        let mut probe = problem.loss.probe();
        let mut source = problem.rounded_start();
        walk(problem, &Number::inexact(rate), Some(bend), self.last, budget, |step, run| {
            let mut lead = |run: &Executor<f64, 1>, follows: bool, source: &[f64]| {
                if step >= self.first && follows {
                    leads.push(Lead {
                        step,
                        point: lane_of(&run.state().point, 0).collect(),
                        source: source.to_vec(),
                        method: sources.method,
                    });
                }
            };
            // An iterate cannot follow from itself; a gradient or a loss follows from the iterate of its own step.
            if self.quantity == Quantity::Iterate {
                lead(run, !is_idle && (sources.method.is_some() || is_off.contains(&true)), &source);
            }
            if at(step, Quantity::Iterate).next().is_some() {
                for said in at(step, Quantity::Iterate) {
                    self.substitute(said, sources, rate, run);
                    said.layout.places.iter().for_each(|&place| is_off[place] = said.is_wrong);
                }
                source = lane_of(&run.state().point, 0).collect();
                is_idle = is_off.contains(&true) && is_at_rest(&mut probe, &source, self.tolerance);
            }
            if self.quantity != Quantity::Iterate {
                lead(run, !is_idle && (sources.method.is_some() || is_off.contains(&true)), &source);
            }
            for said in at(step, Quantity::Gradient).filter(|said| said.is_wrong) {
                said.layout.places.iter().for_each(|&place| is_off[place] = true);
                is_idle |= said.values.iter().all(|slope| slope.abs() <= ROUNDING);
            }
        })
    }
}
