//! A fully connected network on a table. With no hidden layer it is softmax regression, or a linear model under any error.

mod activation;
mod grid;
mod pass;
mod product;
mod side_by_side;
mod softmax;

use std::ops::Range;

pub use activation::Activation;
use grid::Grid;
use pass::Pass;
use side_by_side::SideBySide;

use super::least_squares::LeastSquares;
use super::linear_model::{LinearModel, Link, Settings};
use super::objective::{Objective, Offered, OnRows, lane_by_lane, on_rows_in_one_lane};
use super::parts::{part_rows, sum_in_parts};
use super::quadratic::Quadratic;
use super::row_error::RowError;
use crate::budget::Work;
use crate::number::{Number, Random, Scalar, WIDE, add_scaled, dot};

/// One layer's place among the parameters: its weights, a unit at a time, then its biases.
#[derive(Clone, Debug)]
pub struct Layer {
    pub inputs: usize,
    pub units: usize,
    first: usize,
    has_biases: bool,
}

impl Layer {
    pub fn weights(&self) -> Range<usize> {
        self.first..self.first + self.inputs * self.units
    }

    pub fn biases(&self) -> Range<usize> {
        self.weights().end..self.weights().end + if self.has_biases { self.units } else { 0 }
    }
}

/// What a network stands for, which decides its parameters' names and where they start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Network,
    Softmax,
    LinearFit,
}

#[derive(Debug)]
pub struct Network {
    pub table: LinearModel,
    pub layers: Vec<Layer>,
    pub activation: Activation,
    pub error: RowError,
    pub role: Role,
    features: Grid,
    /// The loss of the best constant prediction.
    chance: f64,
    /// The estimated nanoseconds of one row, forward and back.
    row_work: f64,
}

fn packed(columns: &[Vec<f64>], rows: usize) -> Grid {
    Grid::from_fn(rows, columns.len(), |row, feature| columns[feature][row])
}

impl Network {
    /// The width of each layer, from the features to the outputs.
    pub fn widths(table: &LinearModel, hidden: &[usize], error: RowError) -> Vec<usize> {
        let classes = table.data.labels.len();
        [&[table.weights()], hidden, &[if error.is_on_labels() && classes > 2 { classes } else { 1 }]].concat()
    }

    pub fn new(table: LinearModel, widths: &[usize], activation: Activation, error: RowError, role: Role) -> Self {
        let mut layers: Vec<Layer> = Vec::new();
        for pair in widths.windows(2) {
            let first = layers.last().map_or(0, |layer| layer.biases().end);
            layers.push(Layer { inputs: pair[0], units: pair[1], first, has_biases: table.settings.intercept });
        }
        let rows = table.rows();
        let features =
            packed(&(0..table.weights()).map(|feature| table.column(feature, 0..rows)).collect::<Vec<_>>(), rows);
        let chance = error.of_best_constant(&table.data.target) / table.settings.reduction.divisor(rows);
        let row_work =
            3.0 + layers.iter().map(|layer| layer.units as f64 * (1.0 + 0.1 * layer.inputs as f64)).sum::<f64>();
        Self { table, layers, activation, error, role, features, chance, row_work }
    }

    pub fn size(&self) -> usize {
        self.layers.last().map_or(0, |layer| layer.biases().end)
    }

    pub fn outputs(&self) -> usize {
        self.layers.last().map_or(1, |layer| layer.units)
    }

    /// Uniform within ±1/√inputs, as PyTorch draws a layer. The convex roles start from zero.
    pub fn start(&self, seed: u64) -> Vec<f64> {
        // The run's own draws come from `seed` itself.
        let mut random = Random::new(seed ^ 0x05EE_D0F5_7A27);
        let reach = |layer: &Layer| f64::from(self.role == Role::Network) / (layer.inputs as f64).sqrt();
        let reaches = self.layers.iter().flat_map(|layer| (layer.first..layer.biases().end).map(|_| reach(layer)));
        reaches.map(|reach| reach * (2.0 * random.uniform() - 1.0) + 0.0).collect()
    }

    /// The outputs for each row of the scaled `columns`, one row after another.
    pub fn scores(&self, point: &[f64], columns: &[Vec<f64>]) -> Vec<f64> {
        let rows = columns.first().map_or(0, Vec::len);
        Pass::new(self).outputs(point, &packed(columns, rows), rows)
    }

    /// Turns the scores of several classes into their probabilities.
    pub fn probabilities(&self, scores: &[f64]) -> Vec<f64> {
        let (classes, rows) = (self.outputs(), scores.len() / self.outputs());
        let mut grid = Grid::from_fn(rows, classes, |row, class| scores[row * classes + class]);
        softmax::softmax(&mut grid, &[]);
        grid.by_rows(rows).collect()
    }

    /// The rows that go through the layers together: enough to fill the tiles, and few enough to stay in the cache.
    fn block(&self) -> usize {
        let units: usize = self.layers.iter().map(|layer| layer.units).sum();
        ((1 << 16) / units / 32 * 32).clamp(grid::PACK, 128).min(self.table.rows().next_multiple_of(grid::PACK))
    }

    /// The sum of the errors of a batch or of the table, and its gradient unless that is empty.
    #[inline(always)]
    fn sum<'a>(&'a self, pass: &mut Pass<'a>, point: &[f64], batch: Option<&[u32]>, gradient: &mut [f64]) -> f64 {
        let (rows, direction) = (batch.map_or(self.table.rows(), <[u32]>::len), pass.direction);
        let Some(each) = part_rows(rows, self.row_work) else { return pass.sum(point, batch, 0..rows, gradient) };
        sum_in_parts(rows, each, gradient, |rows, gradient| {
            Pass::along(self, direction).sum(point, batch, rows, gradient)
        })
    }

    /// Turns a sum over `rows` rows into the reduction's gradient at `point`, with the ridge.
    fn reduce(&self, rows: usize, point: &[f64], gradient: &mut [f64]) {
        let (share, ridge) = (1.0 / self.table.settings.reduction.divisor(rows), self.table.settings.ridge.value());
        gradient.iter_mut().for_each(|slope| *slope *= share);
        for layer in self.layers.iter().filter(|_| ridge != 0.0) {
            add_scaled(&mut gradient[layer.weights()], 2.0 * ridge, &point[layer.weights()]);
        }
    }

    fn on_rows(&self) -> impl OnRows {
        let mut pass = Pass::new(self);
        move |batch: Option<&[u32]>, point: &[f64], mut gradient: Option<&mut [f64]>| {
            let (rows, settings) = (batch.map_or(self.table.rows(), <[u32]>::len), &self.table.settings);
            let sum = self.sum(&mut pass, point, batch, gradient.as_deref_mut().unwrap_or_default());
            gradient.into_iter().for_each(|gradient| self.reduce(rows, point, gradient));
            let ridged = self.layers.iter().filter(|_| !settings.ridge.is_zero()).map(|layer| &point[layer.weights()]);
            sum / settings.reduction.divisor(rows) + ridged.map(|w| settings.ridge.value() * dot(w, w)).sum::<f64>()
        }
    }
}

impl Objective for Network {
    on_rows_in_one_lane!();

    fn lanes(&self) -> Offered<'_, f64, WIDE> {
        let one_by_one = lane_by_lane(self.size(), self.on_rows());
        Some(if SideBySide::suits(self) { Box::new(SideBySide::new(self, one_by_one)) } else { one_by_one })
    }

    fn names(&self) -> Vec<String> {
        if self.role == Role::LinearFit {
            return self.table.names();
        }
        let mut names = Vec::with_capacity(self.size());
        for (number, layer) in (1..).zip(&self.layers) {
            let of_unit = |unit: usize| (1..=layer.inputs).map(move |input| format!("w{number}_{unit}_{input}"));
            names.extend((1..=layer.units).flat_map(of_unit));
            names.extend((1..=layer.biases().len()).map(|unit| format!("b{number}_{unit}")));
        }
        names
    }

    fn hessian_product(&self, point: &[f64], direction: &[f64]) -> Vec<f64> {
        let mut product = vec![0.0; point.len()];
        self.sum(&mut Pass::along(self, direction), point, None, &mut product);
        self.reduce(self.table.rows(), direction, &mut product);
        product
    }

    fn may_have_kinks(&self) -> bool {
        self.error.has_kinks() || (self.layers.len() > 1 && self.activation == Activation::Relu)
    }

    fn work(&self) -> Work {
        Work::Model { rows: self.table.rows(), each: self.row_work }
    }

    /// A softmax's row curves by at most ½ (Böhning, 1992), which is twice what a sigmoid's does.
    fn ceiling(&self) -> Option<Quadratic> {
        (self.role == Role::Softmax).then(|| {
            let settings = &self.table.settings;
            let ridge = settings.ridge.clone() / Number::typed(2.0);
            let halved = Settings { link: Link::Logistic, ridge, ..settings.clone() };
            let of_one = LeastSquares::ceiling_of(self.table.with(halved)).quadratic();
            let doubled = of_one.curvatures().iter().map(|curvature| Number::inexact(2.0 * curvature.value()));
            let curvatures: Vec<Number> = doubled.flat_map(|one| vec![one; self.outputs()]).collect();
            let level = vec![Number::zero(); curvatures.len()];
            Quadratic::diagonal_with_pull(curvatures, &level)
        })
    }

    fn rows(&self) -> Option<usize> {
        Some(self.table.rows())
    }

    fn chance(&self) -> Option<f64> {
        (self.role == Role::Network).then_some(self.chance)
    }

    fn accuracy(&self, point: &[f64]) -> Option<f64> {
        let outputs =
            self.error.is_on_labels().then(|| Pass::new(self).outputs(point, &self.features, self.table.rows()))?;
        Some(super::prediction::accuracy(&outputs, &self.table.data.target))
    }

    fn groups(&self) -> Vec<(String, Range<usize>)> {
        let layers = (1..).zip(&self.layers).filter(|_| self.role != Role::LinearFit);
        layers.map(|(number, layer)| (format!("layer{number}"), layer.first..layer.biases().end)).collect()
    }

    fn most_lanes(&self) -> usize {
        crate::budget::loss::model_lanes(self.size())
    }
}
