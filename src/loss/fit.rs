//! A formula that is fitted to a table. The tape's lanes are the table's rows.

use std::ops::Range;
use std::sync::OnceLock;

use super::linear_model::LinearModel;
use super::objective::{Objective, Offered, OnRows, by_axes, lane_by_lane, on_rows_in_one_lane};
use super::parts::{part_rows, sum_in_parts};
use super::row_error::RowError;
use crate::budget::{Layout, LossShape, Work};
use crate::formula::{Formula, Tape};
use crate::number::{Row, Scalar, WIDE, add_scaled, dot};

/// What a variable of the model stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variable {
    Parameter(usize),
    Feature(usize),
}

#[derive(Debug)]
pub struct Fit {
    pub table: LinearModel,
    pub model: Formula,
    pub error: RowError,
    variables: Vec<Variable>,
    /// Each parameter's place among the variables.
    places: Vec<usize>,
    columns: Vec<Vec<f64>>,
    tape: Tape,
    curvature_tape: OnceLock<Tape>,
}

type Rows = Vec<Row<f64, WIDE>>;

impl Fit {
    pub fn new(table: LinearModel, model: Formula, variables: Vec<Variable>, error: RowError) -> Self {
        let places = (0..variables.len()).filter(|&place| matches!(variables[place], Variable::Parameter(_))).collect();
        let columns = (0..table.weights()).map(|feature| table.column(feature, 0..table.rows())).collect();
        let tape = model.tape(true, true);
        Self { table, model, error, variables, places, columns, tape, curvature_tape: OnceLock::new() }
    }

    fn size(&self) -> usize {
        self.places.len()
    }

    /// The tape's inputs, with room for a direction, and its frame.
    fn room(&self) -> (Rows, Rows) {
        (Row::zeros(2 * self.variables.len()), Row::zeros(self.tape.rows()))
    }

    /// Runs the model on `rows` rows, a block at a time. `visit` gets the block's first row and length, and the room.
    fn each_block(
        &self,
        point: &[f64],
        (rows, cell): (usize, impl Fn(usize, usize) -> f64),
        (inputs, frame): &mut (Rows, Rows),
        mut visit: impl FnMut(usize, usize, &[Row<f64, WIDE>], &mut [Row<f64, WIDE>]),
    ) {
        let count = self.variables.len();
        self.places.iter().zip(point).for_each(|(place, w)| inputs[*place].fill(rows.min(WIDE), |_| *w));
        for first in (0..rows).step_by(WIDE) {
            let live = WIDE.min(rows - first);
            for (input, variable) in inputs.iter_mut().zip(&self.variables) {
                if let Variable::Feature(feature) = *variable {
                    input.0[..live].iter_mut().zip(first..).for_each(|(x, row)| *x = cell(feature, row));
                }
            }
            self.tape.run(&inputs[..count], frame, live);
            visit(first, live, inputs, &mut frame[count..=2 * count]);
        }
    }

    /// The model's value for each row of the scaled `columns`.
    pub fn scores(&self, point: &[f64], columns: &[Vec<f64>]) -> Vec<f64> {
        let (mut scores, rows) = (Vec::new(), (columns[0].len(), |feature: usize, row: usize| columns[feature][row]));
        self.each_block(point, rows, &mut self.room(), |_, live, _, results| {
            scores.extend(&results[self.variables.len()].0[..live]);
        });
        scores
    }

    fn reduce(&self, rows: usize, point: &[f64], gradient: &mut [f64]) {
        let (divisor, ridge) = (self.table.settings.reduction.divisor(rows), self.table.settings.ridge.value());
        gradient.iter_mut().for_each(|slope| *slope /= divisor);
        if ridge != 0.0 {
            add_scaled(gradient, 2.0 * ridge, point);
        }
    }

    fn row_work(&self) -> f64 {
        let ((operations, calls), size) = (self.model.cost(), self.places.len() as f64);
        let tape = LossShape { size, work: Work::Tape { operations, calls: calls / 3.0 }, is_quadratic: false };
        3.0 + size + tape.evaluation(Layout::InLanes)
    }

    /// The sum of the errors of some `rows` of the table or of a batch, and its gradient unless that is empty.
    fn sum(
        &self,
        room: &mut (Rows, Rows),
        point: &[f64],
        batch: Option<&[u32]>,
        rows: Range<usize>,
        gradient: &mut [f64],
    ) -> f64 {
        let row_at = |place: usize| batch.map_or(rows.start + place, |batch| batch[rows.start + place] as usize);
        let (mut sum, mut targets) = (0.0, [0.0; WIDE]);
        let cell = |feature: usize, place: usize| self.columns[feature][row_at(place)];
        gradient.fill(0.0);
        self.each_block(point, (rows.len(), cell), room, |first, live, _, results| {
            let Some((predictions, by_variable)) = results.split_last_mut() else { return };
            targets[..live].iter_mut().zip(first..).for_each(|(y, place)| *y = self.table.data.target[row_at(place)]);
            sum += self.error.turn_to_slopes(&mut predictions.0[..live], &targets[..live]);
            for (slope, place) in gradient.iter_mut().zip(&self.places) {
                *slope += dot(&predictions.0[..live], &by_variable[*place].0[..live]);
            }
        });
        sum
    }

    /// What multiplies the Hessian at `point` by a direction.
    fn products(&self, point: &[f64]) -> impl FnMut(&[f64]) -> Vec<f64> {
        let (count, rows) = (self.variables.len(), self.table.rows());
        let tape = self.curvature_tape.get_or_init(|| self.model.curvature_tape_by(&self.places));
        let (mut room, mut frame) = (self.room(), Row::zeros(tape.rows()));
        move |direction| {
            let mut product = vec![0.0; point.len()];
            self.places
                .iter()
                .zip(direction)
                .for_each(|(place, way)| room.0[count + place].fill(rows.min(WIDE), |_| *way));
            let cell = |feature: usize, row: usize| self.columns[feature][row];
            self.each_block(point, (rows, cell), &mut room, |first, live, inputs, results| {
                let Some((predictions, by_variable)) = results.split_last_mut() else { return };
                let (slopes, targets) = (&mut predictions.0[..live], &self.table.data.target[first..first + live]);
                let mut turns = vec![0.0; live];
                self.places
                    .iter()
                    .zip(direction)
                    .for_each(|(place, way)| add_scaled(&mut turns, *way, &by_variable[*place].0));
                turns
                    .iter_mut()
                    .zip(slopes.iter().zip(targets))
                    .for_each(|(turn, (p, y))| *turn *= self.error.bend(*p, *y));
                self.error.turn_to_slopes(slopes, targets);
                tape.run(inputs, &mut frame, live);
                for (entry, place) in product.iter_mut().zip(&self.places) {
                    *entry +=
                        dot(&turns, &by_variable[*place].0[..live]) + dot(slopes, &frame[2 * count + place].0[..live]);
                }
            });
            self.reduce(rows, direction, &mut product);
            product
        }
    }

    fn on_rows(&self) -> impl OnRows {
        let (mut room, row_work, settings) = (self.room(), self.row_work(), &self.table.settings);
        move |batch: Option<&[u32]>, point: &[f64], gradient: Option<&mut [f64]>| {
            let (rows, gradient) = (batch.map_or(self.table.rows(), <[u32]>::len), gradient.unwrap_or_default());
            let of_part = |rows, gradient: &mut [f64]| self.sum(&mut self.room(), point, batch, rows, gradient);
            let sum = match part_rows(rows, row_work) {
                Some(each) => sum_in_parts(rows, each, gradient, of_part),
                None => self.sum(&mut room, point, batch, 0..rows, gradient),
            };
            self.reduce(rows, point, gradient);
            let penalty = if settings.ridge.is_zero() { 0.0 } else { settings.ridge.value() * dot(point, point) };
            sum / settings.reduction.divisor(rows) + penalty
        }
    }
}

impl Objective for Fit {
    on_rows_in_one_lane!();

    fn lanes(&self) -> Offered<'_, f64, WIDE> {
        Some(lane_by_lane(self.size(), self.on_rows()))
    }

    fn names(&self) -> Vec<String> {
        self.places.iter().map(|place| self.model.variables()[*place].clone()).collect()
    }

    fn hessian_product(&self, point: &[f64], direction: &[f64]) -> Vec<f64> {
        self.products(point)(direction)
    }

    fn hessian(&self, point: &[f64]) -> Vec<Vec<f64>> {
        by_axes(point.len(), self.products(point))
    }

    fn may_have_kinks(&self) -> bool {
        self.error.has_kinks() || !self.model.is_smooth()
    }

    fn work(&self) -> Work {
        Work::Model { rows: self.table.rows(), each: self.row_work() }
    }

    fn rows(&self) -> Option<usize> {
        Some(self.table.rows())
    }

    fn accuracy(&self, point: &[f64]) -> Option<f64> {
        let share = || super::prediction::accuracy(&self.scores(point, &self.columns), &self.table.data.target);
        self.error.is_on_labels().then(share)
    }

    fn may_be_undefined(&self) -> bool {
        self.model.may_be_undefined()
    }

    fn undefined_at(&self, point: &[f64]) -> Option<&'static str> {
        let scores = self.scores(point, &self.columns);
        let row = scores.iter().position(|score| !score.is_finite())?;
        let value = |variable: &Variable| match *variable {
            Variable::Parameter(place) => point[place],
            Variable::Feature(feature) => self.columns[feature][row],
        };
        self.model.undefined_at(&self.variables.iter().map(value).collect::<Vec<_>>())
    }

    fn most_lanes(&self) -> usize {
        crate::budget::loss::model_lanes(self.places.len())
    }
}
