//! One run, with or without its points written down.

use std::sync::atomic::AtomicUsize;

use super::run::{Detail, Run};
use super::trail::{self, Meanwhile, STRETCH, Trail};
use super::watch::Watch;
use super::{Problem, Stepper};
use crate::budget::{Budget, Cost};
use crate::error::{Code, Result};
use crate::number::{Number, lane_of, norm};

/// From this many points on, and up to this many nanoseconds for each in a lane, evaluating them again together is
/// quicker than writing down the loss at each step.
const WORTH_A_TRAIL: (usize, f64) = (2000, 25.0);

/// What to write down of a run.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    /// At least 2.
    pub most_points: usize,
    pub with_parameters: bool,
    pub meanwhile: Option<Meanwhile<'a>>,
}

impl Wanted<'_> {
    pub fn points(most_points: usize) -> Self {
        Self { most_points, with_parameters: true, meanwhile: None }
    }

    pub fn losses(most_points: usize) -> Self {
        Self { with_parameters: false, ..Self::points(most_points) }
    }

    /// An odd stride keeps a zig-zag visible.
    fn stride(&self, problem: &Problem) -> usize {
        problem.steps.div_ceil(self.most_points - 1) | 1
    }

    fn suits_a_trail(&self, problem: &Problem) -> bool {
        self.with_parameters
            && self.stride(problem) == 1
            && problem.steps >= WORTH_A_TRAIL.0
            && problem.loss.shape().evaluation(Layout::InLanes) <= WORTH_A_TRAIL.1
    }
}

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
}

impl Recorded {
    /// Empty, and without rates.
    pub(super) fn with_room(parameters: usize, points: usize) -> Self {
        let list = || Vec::with_capacity(points);
        let (step, parameters) = (Vec::with_capacity(points), (0..parameters).map(|_| list()).collect());
        Self { step, parameters, loss: list(), gradient_norm: list(), rate: None }
    }

    /// What [`record`] costs, with `columns` numbers in the reply for each point.
    pub fn cost(problem: &Problem, most_points: usize, columns: usize) -> Cost {
        let points = most_points.min(problem.steps + 1) as f64;
        problem.run_cost() + Cost::reply(points * columns as f64) + Cost::memory(16.0 * points)
    }
}

/// Writes down a run's points as the loop comes to them.
pub(super) struct Keeper<'a, 'b> {
    series: Recorded,
    /// Takes every point in place of `series`, which then holds only the rates.
    pub trail: Option<&'a mut Trail<'b>>,
    /// The next step whose loss and gradient are to be written down.
    pub next: usize,
    every: usize,
    last: usize,
}

impl<'a, 'b> Keeper<'a, 'b> {
    pub fn of_nothing() -> Self {
        Self { series: Recorded::default(), trail: None, next: usize::MAX, every: 0, last: 0 }
    }

    fn of_rates(problem: &Problem, points: usize) -> Self {
        let rate = (problem.schedule.is_some() || problem.is_guarded).then(|| Vec::with_capacity(points));
        Self { series: Recorded { rate, ..Recorded::default() }, ..Self::of_nothing() }
    }

    fn new(problem: &Problem, wanted: Wanted) -> Self {
        let every = wanted.stride(problem);
        let points = problem.steps.div_ceil(every) + 1;
        let parameters = if wanted.with_parameters { problem.loss.size() } else { 0 };
        let rate = Self::of_rates(problem, points).series.rate;
        let series = Recorded { rate, ..Recorded::with_room(parameters, points) };
        Self { series, trail: None, next: 0, every, last: problem.steps }
    }

    #[inline]
    pub fn see<const N: usize>(&mut self, step: usize, stepper: &Stepper<f64, N>) {
        let series = &mut self.series;
        if let Some(trail) = &mut self.trail {
            trail.push(&stepper.point);
        } else if step == self.next {
            self.next = (step + self.every).min(self.last);
            let (gradient, loss) = stepper.evaluator.results().split_at(stepper.point.len());
            series.step.push(step);
            series.parameters.iter_mut().zip(&stepper.point).for_each(|(list, w)| list.push(w[0]));
            series.loss.push(loss[0][0]);
            series.gradient_norm.push(norm(lane_of(gradient, 0)));
        } else {
            return;
        }
        if let Some(rates) = &mut series.rate {
            rates.push(if step == 0 { f64::NAN } else { stepper.rate(0) });
        }
    }
}

fn watch<R>(
    problem: &Problem,
    rate: &Number,
    detail: Detail,
    mut keeper: Keeper,
    budget: &Budget,
    finish: impl Fn(&Run) -> R,
) -> Result<(Recorded, R)> {
    let mut finished = None;
    Watch::<1>::new(problem, Stepper::new(problem, rate), detail).run(
        &mut keeper,
        &AtomicUsize::new(usize::MAX),
        budget,
        &mut |_, run| finished = Some(finish(run)),
    )?;
    Ok((keeper.series, finished.ok_or_else(|| Code::Internal.because("A run ended without a result."))?))
}

/// Makes one run, and returns what `finish` makes of it.
pub fn run_one<R>(
    problem: &Problem,
    rate: &Number,
    detail: Detail,
    budget: &Budget,
    finish: impl Fn(&Run) -> R,
) -> Result<R> {
    Ok(watch(problem, rate, detail, Keeper::of_nothing(), budget, finish)?.1)
}

fn record_by_trail<R>(
    problem: &Problem,
    rate: &Number,
    detail: Detail,
    meanwhile: Option<Meanwhile>,
    budget: &Budget,
    finish: impl Fn(&Run) -> R,
) -> Result<(Recorded, R)> {
    let points = problem.steps + 1;
    let shares_cores = points > STRETCH && budget.shares(problem.run_cost());
    let (columns, ran) = trail::follow(&problem.loss, points, (shares_cores, meanwhile), |trail| {
        let keeper = Keeper { trail: Some(trail), ..Keeper::of_rates(problem, points) };
        watch(problem, rate, detail, keeper, budget, &finish)
    });
    let (rates, finished) = ran?;
    // A run whose loss overflowed is made again, for its outcome to say when.
    let finished = if columns.has_huge_loss { run_one(problem, rate, detail, budget, finish)? } else { finished };
    Ok((Recorded { rate: rates.rate, ..columns.series }, finished))
}

/// The same as [`run_one`], and writes down what is `wanted` of its points.
pub fn record<R>(
    problem: &Problem,
    rate: &Number,
    detail: Detail,
    wanted: Wanted,
    budget: &Budget,
    finish: impl Fn(&Run) -> R,
) -> Result<(Recorded, R)> {
    if wanted.suits_a_trail(problem) {
        return record_by_trail(problem, rate, detail, wanted.meanwhile, budget, finish);
    }
    let keeper = Keeper::new(problem, wanted);
    let (mut series, (steps, finished)) = watch(problem, rate, detail, keeper, budget, |run| (run.steps, finish(run)))?;
    if steps < problem.steps && wanted.stride(problem) > 1 {
        // The stride was chosen for a longer run than took place.
        let shorter = Problem { steps, ..problem.clone() };
        series = watch(&shorter, rate, Detail::Status, Keeper::new(&shorter, wanted), budget, |_| ())?.0;
    }
    Ok((series, finished))
}
