//! A loss given as a formula. It is evaluated as written; its expansion serves only the analysis.

use std::sync::OnceLock;

use super::{Dense, Evaluator, Quadratic, WantValue, spectrum_cost};
use crate::budget::{Budget, Cost};
use crate::error::Result;
use crate::formula::{Expansion, Formula, Tape};
use crate::number::{Number, Row, Scalar, lane_of};

#[derive(Debug)]
pub struct Written {
    pub formula: Formula,
    pub expansion: Option<Expansion>,
    pub may_be_undefined: bool,
    pub operations: f64,
    pub calls: f64,
    /// For the value, the gradient, and both.
    tapes: [OnceLock<Tape>; 3],
    curvature_tape: OnceLock<Tape>,
}

fn is_diagonal(expansion: &Expansion) -> bool {
    expansion.hessian.iter().all(|(row, column, _)| row == column)
}

impl Written {
    pub fn new(formula: Formula, budget: &Budget) -> Result<Self> {
        let (operations, calls) = formula.cost();
        budget.spend(Cost::time(3000.0 * (operations + calls)))?;
        let expansion = formula.expand(budget)?;
        if expansion.as_ref().is_some_and(|expansion| !is_diagonal(expansion)) {
            budget.spend(spectrum_cost(formula.variables().len()))?;
        }
        let (may_be_undefined, tapes, curvature_tape) =
            (formula.may_be_undefined(), Default::default(), OnceLock::new());
        Ok(Self { formula, expansion, may_be_undefined, operations, calls, tapes, curvature_tape })
    }

    pub fn evaluator<T: Scalar, const N: usize>(&self) -> impl Evaluator<T, N> {
        let size = self.formula.variables().len();
        Taped { loss: self, size, frame: Row::zeros(2 * size + 1) }
    }

    pub fn hessian<T: Scalar>(&self, point: &[T]) -> Vec<Vec<T>> {
        let (tape, size) = (self.curvature_tape.get_or_init(|| self.formula.curvature_tape()), point.len());
        let mut inputs = [Row::single(point), Row::zeros(size)].concat();
        let mut frame = Row::zeros(tape.rows());
        let column = |direction: usize| {
            inputs[size + direction][0] = T::one();
            tape.run(&inputs, &mut frame, 1);
            inputs[size + direction][0] = T::zero();
            lane_of(&frame[2 * size..3 * size], 0).collect()
        };
        let mut hessian: Vec<Vec<T>> = (0..size).map(column).collect();
        // The two halves may round differently.
        super::mirror(&mut hessian);
        hessian
    }

    pub fn quadratic(&self) -> Option<Quadratic> {
        let expansion = self.expansion.as_ref()?;
        let size = expansion.linear.len();
        if is_diagonal(expansion) {
            let mut curvatures = vec![Number::zero(); size];
            expansion.hessian.iter().for_each(|(axis, _, curvature)| curvatures[*axis] = curvature.clone());
            return Some(Quadratic::diagonal_with_pull(curvatures, &expansion.linear));
        }
        let mut hessian = vec![vec![0.0; size]; size];
        for (row, column, entry) in &expansion.hessian {
            (hessian[*row][*column], hessian[*column][*row]) = (entry.value(), entry.value());
        }
        Some(Dense::rotated(&hessian, &expansion.linear))
    }
}

struct Taped<'a, T, const N: usize> {
    loss: &'a Written,
    size: usize,
    frame: Vec<Row<T, N>>,
}

impl<T: Scalar, const N: usize> Evaluator<T, N> for Taped<'_, T, N> {
    #[inline(always)]
    fn evaluate(&mut self, point: &[Row<T, N>], gradient: bool, value: WantValue, live: usize) {
        let value = value != WantValue::No || !gradient;
        let tape = &self.loss.tapes[2 * usize::from(gradient) + usize::from(value) - 1];
        let tape = tape.get_or_init(|| self.loss.formula.tape(gradient, value));
        if self.frame.len() < tape.rows() {
            self.frame.resize(tape.rows(), Row::splat(T::zero()));
        }
        tape.run(point, &mut self.frame, live);
    }

    #[inline(always)]
    fn results(&self) -> &[Row<T, N>] {
        &self.frame[self.size..=2 * self.size]
    }
}
