//! A loss given as a formula. It is evaluated as written; its expansion serves only the analysis.

use std::sync::OnceLock;

use super::dense::Dense;
use super::objective::{Evaluator, Needs, Objective, Room, WantValue, in_every_layout};
use super::quadratic::Quadratic;
use crate::budget::Work;
use crate::formula::{Expansion, Formula, Tape};
use crate::number::{Number, Row, Scalar};

#[derive(Debug)]
pub struct Written {
    pub formula: Formula,
    expansion: Option<Expansion>,
    may_be_undefined: bool,
    work: Work,
    /// For the value, the gradient, and both.
    tapes: [OnceLock<Tape>; 3],
    curvature_tape: OnceLock<Tape>,
}

pub fn is_diagonal(expansion: &Expansion) -> bool {
    expansion.hessian.iter().all(|(row, column, _)| row == column)
}

impl Written {
    pub fn new(formula: Formula, expansion: Option<Expansion>) -> Self {
        let (operations, calls) = formula.cost();
        Self {
            may_be_undefined: formula.may_be_undefined(),
            work: Work::Tape { operations, calls },
            tapes: Default::default(),
            curvature_tape: OnceLock::new(),
            formula,
            expansion,
        }
    }

    fn evaluator<T: Scalar, const N: usize>(&self) -> impl Evaluator<T, N> {
        let size = self.formula.variables().len();
        Taped { loss: self, size, frame: Row::zeros(2 * size + 1) }
    }

    fn curvatures<T: Scalar>(&self, point: &[T]) -> Vec<Vec<T>> {
        let mut room = Room::new();
        self.curvatures_in(point, &mut room);
        room.entries.chunks(point.len().max(1)).map(<[T]>::to_vec).collect()
    }

    fn curvatures_in<T: Scalar>(&self, point: &[T], Room { inputs, frame, entries }: &mut Room<T>) {
        let (tape, size) = (self.curvature_tape.get_or_init(|| self.formula.curvature_tape()), point.len());
        inputs.resize(2 * size, Row::splat(T::zero()));
        frame.resize(tape.rows(), Row::splat(T::zero()));
        entries.resize(size * size, T::zero());
        inputs.iter_mut().zip(point).for_each(|(input, w)| input[0] = w.clone());
        for row in 0..size {
            inputs[size + row][0] = T::one();
            tape.run(inputs, frame, 1);
            inputs[size + row][0] = T::zero();
            // One half is mirrored, since the two may round differently.
            for column in row..size {
                let entry = frame[2 * size + column].get(0);
                (entries[row * size + column], entries[column * size + row]) = (entry.clone(), entry);
            }
        }
    }
}

impl Objective for Written {
    in_every_layout!();

    fn names(&self) -> Vec<String> {
        self.formula.variables().to_vec()
    }

    fn hessian_in(&self, point: &[f64], room: &mut Room) {
        self.curvatures_in(point, room);
    }

    fn is_quadratic(&self) -> bool {
        self.expansion.is_some()
    }

    fn may_have_kinks(&self) -> bool {
        !self.formula.is_smooth()
    }

    fn work(&self) -> Work {
        self.work
    }

    fn may_be_undefined(&self) -> bool {
        self.may_be_undefined
    }

    fn undefined_at(&self, point: &[f64]) -> Option<&'static str> {
        self.formula.undefined_at(point)
    }

    fn quadratic(&self) -> Quadratic {
        let expansion = self.expansion.as_ref().expect("only a quadratic is asked for its spectrum");
        let size = self.formula.variables().len();
        if is_diagonal(expansion) {
            let mut curvatures = vec![Number::zero(); size];
            expansion.hessian.iter().for_each(|(axis, _, curvature)| curvatures[*axis] = curvature.clone());
            return Quadratic::diagonal_with_pull(curvatures, &expansion.linear);
        }
        let mut hessian = vec![vec![0.0; size]; size];
        for (row, column, entry) in &expansion.hessian {
            (hessian[*row][*column], hessian[*column][*row]) = (entry.value(), entry.value());
        }
        Dense::rotated(&hessian, &expansion.linear)
    }
}

struct Taped<'a, T, const N: usize> {
    loss: &'a Written,
    size: usize,
    frame: Vec<Row<T, N>>,
}

impl<T: Scalar, const N: usize> Evaluator<T, N> for Taped<'_, T, N> {
    #[inline(always)]
    fn evaluate(&mut self, point: &[Row<T, N>], Needs { gradient, value }: Needs, live: usize) -> &[Row<T, N>] {
        let value = value != WantValue::No || !gradient;
        let tape = &self.loss.tapes[2 * usize::from(gradient) + usize::from(value) - 1];
        let tape = tape.get_or_init(|| self.loss.formula.tape(gradient, value));
        if self.frame.len() < tape.rows() {
            self.frame.resize(tape.rows(), Row::splat(T::zero()));
        }
        tape.run(point, &mut self.frame, live);
        self.results()
    }

    #[inline(always)]
    fn results(&self) -> &[Row<T, N>] {
        &self.frame[self.size..=2 * self.size]
    }
}
