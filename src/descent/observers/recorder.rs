//! Writes down every k-th point of one run, and its last.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::descent::executor::{Executor, Glimpse, Observer};
use crate::descent::problem::Problem;
use crate::descent::run::End;
use crate::descent::snapshot::Snapshot;
use crate::descent::stages::evaluator_of;
use crate::error::Result;
use crate::loss::{Evaluator, Needs, Sharpness, WantValue};
use crate::number::{lane_of, norm};

/// Something to write down at each point. `sharpness` is the largest curvature, and `accuracy` needs classes.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    Parameters,
    Loss,
    GradientNorm,
    Gradient,
    Sharpness,
    Accuracy,
}

impl Quantity {
    pub const USUAL: &[Self] = &[Self::Parameters, Self::Loss, Self::GradientNorm];
}

/// A run's points, as columns. What was not wanted is `None`.
#[derive(Clone, Debug, Default)]
pub struct Recorded {
    pub step: Vec<usize>,
    /// One list for each parameter.
    pub parameters: Option<Vec<Vec<f64>>>,
    pub loss: Option<Vec<f64>>,
    pub gradient_norm: Option<Vec<f64>>,
    pub gradient: Option<Vec<Vec<f64>>>,
    pub sharpness: Option<Vec<f64>>,
    pub accuracy: Option<Vec<f64>>,
    /// The rate that led to each point, NaN for the first, if it can change.
    pub rate: Option<Vec<f64>>,
    /// Where the run can go on from, if that was wanted and it can.
    pub snapshot: Option<Snapshot>,
}

/// A frame this early in a run keeps every step up to it, since a chart marks and numbers them.
const EARLY_FRAME: usize = 100;

pub struct Recorder<'a> {
    pub series: Recorded,
    problem: &'a Problem,
    every: usize,
    next: usize,
    /// Whether it keeps every step and needs nothing but a glimpse of each.
    is_dense: bool,
    needs: Needs,
    /// With weight decay, for the loss without its penalty.
    bare: Option<Box<dyn Evaluator<f64, 1> + 'a>>,
    sharpness: Sharpness<'a>,
    pub keeps_snapshot: bool,
    /// A step that is kept as well.
    pub frame: usize,
}

impl<'a> Recorder<'a> {
    pub fn new(problem: &'a Problem, every: usize, wanted: &[Quantity]) -> Self {
        let points = problem.steps.div_ceil(every) + 1;
        let list = |quantity| wanted.contains(&quantity).then(|| Vec::with_capacity(points));
        let lists = |quantity| (0..problem.loss.size()).map(|_| list(quantity)).collect::<Option<Vec<_>>>();
        let series = Recorded {
            step: Vec::with_capacity(points),
            parameters: lists(Quantity::Parameters),
            loss: list(Quantity::Loss),
            gradient_norm: list(Quantity::GradientNorm),
            gradient: lists(Quantity::Gradient),
            sharpness: list(Quantity::Sharpness),
            accuracy: list(Quantity::Accuracy),
            rate: problem.changes_rate().then(|| Vec::with_capacity(points)),
            snapshot: None,
        };
        let needs = Needs {
            gradient: series.gradient.is_some() || series.gradient_norm.is_some(),
            value: if series.loss.is_some() { WantValue::Yes } else { WantValue::No },
        };
        let bare = problem.penalised.as_ref().map(|_| evaluator_of(problem, &problem.loss));
        Self {
            series,
            problem,
            every,
            next: 0,
            is_dense: every == 1 && !problem.changes_rate() && bare.is_none(),
            needs,
            bare,
            sharpness: Sharpness::new(&problem.loss),
            keeps_snapshot: false,
            frame: 0,
        }
    }

    /// `number` counts from the start of the whole run.
    #[inline(always)]
    fn note(&mut self, number: usize, seen: Glimpse<f64, 1>) {
        let (series, Glimpse { mut gradient, mut losses, .. }) = (&mut self.series, seen);
        if let Some(bare) = &mut self.bare {
            let results = bare.evaluate(seen.point, self.needs.and(Needs::VALUE), 1);
            (gradient, losses) = (&results[..gradient.len()], &results[gradient.len()]);
        }
        let point = || lane_of(seen.point, 0).collect::<Vec<f64>>();
        series.step.push(number);
        push_each(&mut series.parameters, lane_of(seen.point, 0));
        push_each(&mut series.gradient, lane_of(gradient, 0));
        series.loss.iter_mut().for_each(|list| list.push(losses[0]));
        series.gradient_norm.iter_mut().for_each(|list| list.push(norm(lane_of(gradient, 0))));
        series.sharpness.iter_mut().for_each(|list| list.push(self.sharpness.at(&point())));
        series.accuracy.iter_mut().for_each(|list| list.extend(self.problem.loss.objective().accuracy(&point())));
    }

    fn after(&self, step: usize) -> usize {
        let on_stride = (step - step % self.every + self.every).min(self.problem.steps);
        match self.frame {
            frame if frame <= step => on_stride,
            ..=EARLY_FRAME => on_stride.min(step + 1),
            frame => on_stride.min(frame),
        }
    }
}

fn push_each(lists: &mut Option<Vec<Vec<f64>>>, entries: impl Iterator<Item = f64>) {
    lists.iter_mut().flatten().zip(entries).for_each(|(list, entry)| list.push(entry));
}

impl Observer<f64, 1> for Recorder<'_> {
    fn next_look(&self, _step: usize) -> usize {
        if self.is_dense { usize::MAX } else { self.next }
    }

    fn needs(&self, step: usize) -> Needs {
        if self.is_dense || (step == self.next && self.bare.is_none()) { self.needs } else { Needs::NOTHING }
    }

    fn look(&mut self, step: usize, runs: &mut Executor<f64, 1>) -> Result<()> {
        if self.is_dense || step == self.next {
            let state = runs.state();
            self.next = self.after(step);
            self.note(state.step, runs.glimpse());
            let rate = if state.step == 0 { f64::NAN } else { state.step_rate()[0] };
            self.series.rate.iter_mut().for_each(|list| list.push(rate));
        }
        Ok(())
    }

    fn is_glimpsing(&self) -> bool {
        self.is_dense
    }

    #[inline(always)]
    fn glimpse(&mut self, step: usize, seen: Glimpse<f64, 1>) {
        if self.is_dense {
            self.note(self.series.step[0] + step, seen);
        }
    }

    fn finish(&mut self, _step: usize, runs: &mut Executor<f64, 1>, _lane: usize, end: End) {
        if self.keeps_snapshot && matches!(end, End::AllSteps | End::StopMet) {
            self.series.snapshot = Some(runs.snapshot());
        }
    }
}
