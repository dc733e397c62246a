//! Writes down every k-th point of one run, and its last.

use crate::descent::executor::{Executor, Observer};
use crate::descent::problem::Problem;
use crate::error::Result;
use crate::loss::Needs;
use crate::number::{lane_of, norm};

/// A run's points, as columns.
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
}

pub struct Recorder {
    pub series: Recorded,
    every: usize,
    next: usize,
    last: usize,
}

impl Recorder {
    /// It keeps the first `parameters` of each point.
    pub fn new(problem: &Problem, every: usize, parameters: usize) -> Self {
        let points = problem.steps.div_ceil(every) + 1;
        let rate = problem.changes_rate().then(|| Vec::with_capacity(points));
        Self {
            series: Recorded { rate, ..Recorded::with_room(parameters, points) },
            every,
            next: 0,
            last: problem.steps,
        }
    }
}

impl Observer<f64, 1> for Recorder {
    fn next_look(&self, _step: usize) -> usize {
        self.next
    }

    fn needs(&self, step: usize) -> Needs {
        if step == self.next { Needs::BOTH } else { Needs::NOTHING }
    }

    #[inline]
    fn look(&mut self, step: usize, runs: &mut Executor<f64, 1>) -> Result<()> {
        if step == self.next {
            self.next = (step + self.every).min(self.last);
            let (series, (state, gradient, loss)) = (&mut self.series, runs.view());
            series.step.push(state.step);
            series.parameters.iter_mut().zip(&state.point).for_each(|(list, w)| list.push(w[0]));
            series.loss.push(loss[0]);
            series.gradient_norm.push(norm(lane_of(gradient, 0)));
            series
                .rate
                .iter_mut()
                .for_each(|rates| rates.push(if state.step == 0 { f64::NAN } else { state.step_rate()[0] }));
        }
        Ok(())
    }
}
