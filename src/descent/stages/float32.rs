//! Rounds to float32 whatever a framework would store.

use super::stage::Stage;
use crate::descent::problem::Problem;
use crate::descent::shaping::Precision;
use crate::descent::state::State;
use crate::loss::{Evaluator, Loss, Needs};
use crate::number::{Row, Scalar, copy_lanes, lane_of, norm, round_to_float32};

pub struct Float32;

impl<T: Scalar, const N: usize> Stage<T, N> for Float32 {
    fn apply(&mut self, state: &State<T, N>, gradient: &mut [Row<T, N>]) {
        round_to_float32(gradient, state.live);
    }

    fn finish(&mut self, state: &mut State<T, N>) -> bool {
        round_to_float32(&mut state.memory, state.live);
        round_to_float32(&mut state.other, state.live);
        true
    }
}

/// An evaluator whose loss and gradient are rounded.
struct Rounded<'a, T, const N: usize> {
    exact: Box<dyn Evaluator<T, N> + 'a>,
    results: Vec<Row<T, N>>,
}

fn rounded<'a, T: Scalar, const N: usize>(
    exact: &[Row<T, N>],
    results: &'a mut [Row<T, N>],
    live: usize,
) -> &'a [Row<T, N>] {
    copy_lanes(exact, results, live);
    round_to_float32(results, live);
    results
}

impl<T: Scalar, const N: usize> Evaluator<T, N> for Rounded<'_, T, N> {
    fn evaluate(&mut self, point: &[Row<T, N>], needs: Needs, live: usize) -> &[Row<T, N>] {
        rounded(self.exact.evaluate(point, needs, live), &mut self.results, live)
    }

    fn results(&self) -> &[Row<T, N>] {
        &self.results
    }

    fn on_batch(&mut self, rows: &[u32], point: &[Row<T, N>], live: usize) -> &[Row<T, N>] {
        rounded(self.exact.on_batch(rows, point, live), &mut self.results, live)
    }
}

/// An evaluator of `loss` in the problem's precision.
pub fn evaluator_of<'a, T: Scalar, const N: usize>(problem: &Problem, loss: &'a Loss) -> Box<dyn Evaluator<T, N> + 'a> {
    match problem.precision {
        Precision::Float64 => loss.evaluator(),
        Precision::Float32 => Box::new(Rounded { exact: loss.evaluator(), results: Row::zeros(loss.size() + 1) }),
    }
}

/// What a run sees at a point.
pub struct Seen {
    pub point: Vec<f64>,
    pub loss: f64,
    pub gradient_norm: f64,
}

pub fn at_point(problem: &Problem, loss: &Loss, point: &[f64]) -> Seen {
    let mut rows = Row::single(point);
    if problem.precision == Precision::Float32 {
        round_to_float32(&mut rows, 1);
    }
    let mut evaluator = evaluator_of(problem, loss);
    let (gradient, value) = evaluator.evaluate(&rows, Needs::BOTH, 1).split_at(point.len());
    Seen { point: lane_of(&rows, 0).collect(), loss: value[0][0], gradient_norm: norm(lane_of(gradient, 0)) }
}

pub fn at_start(problem: &Problem) -> Seen {
    at_point(problem, problem.goal(), &problem.rounded_start())
}
