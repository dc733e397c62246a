//! A loss at single points.

use super::objective::{Evaluator, Needs};
use crate::number::{Row, Scalar, lane_of};

pub struct Probe<'a, T> {
    evaluator: Box<dyn Evaluator<T, 1> + 'a>,
    point: Vec<Row<T, 1>>,
}

impl<'a, T: Scalar> Probe<'a, T> {
    pub(super) fn new(evaluator: Box<dyn Evaluator<T, 1> + 'a>, size: usize) -> Self {
        Self { evaluator, point: Row::zeros(size) }
    }

    fn evaluate(&mut self, point: &[T], needs: Needs) -> (&[Row<T, 1>], &[Row<T, 1>]) {
        self.point.iter_mut().zip(point).for_each(|(row, entry)| row[0] = entry.clone());
        self.evaluator.evaluate(&self.point, needs, 1).split_at(point.len())
    }

    pub fn value(&mut self, point: &[T]) -> T {
        self.evaluate(point, Needs::VALUE).1[0].get(0)
    }

    pub fn gradient(&mut self, point: &[T]) -> Vec<T> {
        lane_of(self.evaluate(point, Needs::GRADIENT).0, 0).collect()
    }

    pub fn value_and_gradient(&mut self, point: &[T]) -> (T, Vec<T>) {
        let (gradient, value) = self.evaluate(point, Needs::BOTH);
        (value[0].get(0), lane_of(gradient, 0).collect())
    }
}
