//! One run, with or without its points written down.

use super::run::{Detail, Run};
use super::watch::Watch;
use super::{Problem, Stepper};
use crate::budget::{Budget, Cost};
use crate::error::{Code, Result};
use crate::loss::Loss;
use crate::number::{Number, Row, WIDE, lane_of, norm};

/// From this many points on, evaluating them together in lanes is quicker than one at each step.
const MANY_POINTS: usize = 2000;

/// A run's points, or every k-th of them and the last.
#[derive(Clone, Debug, Default)]
pub struct Recorded {
    pub step: Vec<usize>,
    /// One list for each parameter.
    pub parameters: Vec<Vec<f64>>,
    pub loss: Vec<f64>,
    pub gradient_norm: Vec<f64>,
    /// The rate that led to each point, NaN for the first, if it can change.
    pub rate: Option<Vec<f64>>,
    every: usize,
    next: usize,
    last: usize,
    /// Whether the losses and gradients are left for [`Recorded::evaluate`].
    pub(super) is_deferred: bool,
}

impl Recorded {
    fn new(problem: &Problem, most_points: usize, parameters: usize) -> Self {
        // An odd stride keeps a zig-zag visible.
        let every = problem.steps.div_ceil(most_points - 1) | 1;
        let points = problem.steps.div_ceil(every) + 1;
        let list = || Vec::with_capacity(points);
        Self {
            step: Vec::with_capacity(points),
            parameters: (0..parameters).map(|_| list()).collect(),
            loss: list(),
            gradient_norm: list(),
            rate: (problem.schedule.is_some() || problem.is_guarded).then(list),
            every,
            next: 0,
            last: problem.steps,
            is_deferred: false,
        }
    }

    #[inline]
    pub(super) fn keeps(&self, step: usize) -> bool {
        step == self.next
    }

    #[inline]
    pub(super) fn push_point<const N: usize>(&mut self, step: usize, stepper: &Stepper<f64, N>) {
        self.next = (step + self.every).min(self.last);
        self.step.push(step);
        self.parameters.iter_mut().zip(&stepper.point).for_each(|(list, w)| list.push(w[0]));
        if let Some(rates) = &mut self.rate {
            rates.push(if step == 0 { f64::NAN } else { stepper.rate(0) });
        }
        if !self.is_deferred {
            Self::push_results(&mut self.loss, &mut self.gradient_norm, stepper.evaluator.results(), 1);
        }
    }

    #[inline]
    fn push_results<const N: usize>(losses: &mut Vec<f64>, norms: &mut Vec<f64>, results: &[Row<f64, N>], live: usize) {
        let (gradient, loss) = results.split_at(results.len() - 1);
        losses.extend(&loss[0].0[..live]);
        norms.extend((0..live).map(|lane| norm(lane_of(gradient, lane))));
    }

    /// Works out the losses and gradients of all the points at once, in lanes.
    fn evaluate(&mut self, loss: &Loss, budget: &Budget) -> Result<()> {
        let place = |point: &mut [Row<f64, WIDE>], first: usize, live: usize| {
            point
                .iter_mut()
                .zip(&self.parameters)
                .for_each(|(row, list)| row.0[..live].copy_from_slice(&list[first..first + live]));
        };
        loss.at_each(0..self.step.len(), true, place, |results, _, live| {
            Self::push_results(&mut self.loss, &mut self.gradient_norm, results, live);
            budget.still_wanted()
        })
    }

    /// What [`record`] costs, with `columns` numbers in the reply for each point.
    pub fn cost(problem: &Problem, most_points: usize, columns: usize) -> Cost {
        let points = most_points.min(problem.steps + 1) as f64;
        problem.run_cost(false) + Cost::reply(points * columns as f64) + Cost::memory(16.0 * points)
    }
}

fn watch<R>(
    problem: &Problem,
    rate: &Number,
    detail: Detail,
    series: Option<&mut Recorded>,
    budget: &Budget,
    finish: impl Fn(&Run) -> R,
) -> Result<R> {
    let mut finished = None;
    Watch::<1>::new(problem, Stepper::new(problem, rate), detail)
        .run(series, budget, &mut |_, run| finished = Some(finish(run)))?;
    finished.ok_or_else(|| Code::Internal.because("A run ended without a result."))
}

/// Makes one run, and returns what `finish` makes of it.
pub fn run_one<R>(
    problem: &Problem,
    rate: &Number,
    detail: Detail,
    budget: &Budget,
    finish: impl Fn(&Run) -> R,
) -> Result<R> {
    watch(problem, rate, detail, None, budget, finish)
}

/// The same, and writes down at most `most_points` points, at least 2, with or without their parameters.
pub fn record<R>(
    problem: &Problem,
    rate: &Number,
    detail: Detail,
    (most_points, with_parameters): (usize, bool),
    budget: &Budget,
    finish: impl Fn(&Run) -> R,
) -> Result<(Recorded, R)> {
    let parameters = if with_parameters { problem.loss.size() } else { 0 };
    let mut series = Recorded::new(problem, most_points, parameters);
    if series.every == 1 && problem.steps >= MANY_POINTS && with_parameters && problem.loss.formula().is_some() {
        series.is_deferred = true;
        let finished = watch(problem, rate, detail, Some(&mut series), budget, &finish)?;
        series.evaluate(&problem.loss, budget)?;
        // A run whose loss overflowed is made again, for its outcome to say when.
        let is_ordinary = series.loss.iter().all(|loss| loss.abs() <= f32::MAX.into());
        return Ok((series, if is_ordinary { finished } else { run_one(problem, rate, detail, budget, finish)? }));
    }
    let (steps, finished) = watch(problem, rate, detail, Some(&mut series), budget, |run| (run.steps, finish(run)))?;
    if steps < problem.steps && series.every > 1 {
        // The stride was chosen for a longer run than took place.
        let shorter = Problem { steps, ..problem.clone() };
        series = Recorded::new(&shorter, most_points, parameters);
        watch(&shorter, rate, Detail::Status, Some(&mut series), budget, |_| ())?;
    }
    Ok((series, finished))
}
