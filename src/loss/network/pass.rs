//! The forward and the backward pass, over one block of rows at a time so that it stays in the cache.
//!
//! A pass may carry a tangent: the change of everything in it along a direction of the parameters.
//! The tangent of the gradient is the Hessian times that direction (Pearlmutter, 1994).

use super::activation::softmax;
use super::product::{Grid, Onto, View, multiply, multiply_turned};
use super::{Layer, Network};
use crate::number::add_scaled;

/// The most rows in a block. A product of this many sums of probabilities cannot overflow.
const MOST_BLOCK: usize = 96;

/// One layer's numbers, or their tangents.
#[derive(Clone, Default)]
struct Work {
    /// Inputs × units, for the way forward.
    forward: Grid,
    /// Units × inputs, for the way back. The first layer has none.
    back: Grid,
    bias: Grid,
    /// Rows × units: what they put out, and the loss's slope by their sums.
    outputs: Grid,
    slopes: Grid,
    /// The gradient, laid out as `forward` and `bias` are.
    by_weight: Grid,
    by_bias: Grid,
}

impl Work {
    fn new(layer: &Layer, block: usize) -> Self {
        let (weights, bias) = (Grid::zeros(layer.inputs, layer.units), Grid::zeros(1, layer.units));
        Self {
            back: Grid::zeros(if layer.first == 0 { 0 } else { layer.units }, layer.inputs),
            outputs: Grid::zeros(block, layer.units),
            slopes: Grid::zeros(block, layer.units),
            by_weight: weights.clone(),
            by_bias: bias.clone(),
            forward: weights,
            bias,
        }
    }

    fn load(&mut self, layer: &Layer, point: &[f64]) {
        let (weights, stride) = (&point[layer.weights()], self.forward.stride);
        let forward = self.forward.cells_mut();
        for (unit, own) in weights.chunks_exact(layer.inputs).enumerate() {
            own.iter().enumerate().for_each(|(input, weight)| forward[input * stride + unit] = *weight);
        }
        for (line, own) in self.back.lines_mut().zip(weights.chunks_exact(layer.inputs)) {
            line.copy_from_slice(own);
        }
        self.bias.cells_mut().iter_mut().zip(&point[layer.biases()]).for_each(|(own, bias)| *own = *bias);
    }

    fn store(&self, layer: &Layer, gradient: &mut [f64]) {
        let (sums, stride) = (self.by_weight.cells(), self.by_weight.stride);
        for (unit, own) in gradient[layer.weights()].chunks_exact_mut(layer.inputs).enumerate() {
            own.iter_mut().enumerate().for_each(|(input, slope)| *slope = sums[input * stride + unit]);
        }
        gradient[layer.biases()].iter_mut().zip(self.by_bias.cells()).for_each(|(slope, sum)| *slope = *sum);
    }

    /// Adds the block's rows to the gradient.
    fn gather(&mut self, inputs: View, ones: View, onto: Onto) {
        multiply_turned(inputs, &self.slopes, onto, &mut self.by_weight);
        multiply(ones, &self.slopes, onto, &mut self.by_bias);
    }
}

/// The rows that a pass goes over.
#[derive(Clone, Copy)]
pub enum Rows<'a> {
    All,
    Batch(&'a [u32]),
}

/// The room for passes through one network.
pub struct Pass<'a> {
    network: &'a Network,
    block: usize,
    layers: Vec<Work>,
    /// Empty unless a direction has been set.
    tangents: Vec<Work>,
    ones: Grid,
    /// A minibatch's rows, side by side.
    drawn: (Grid, Vec<f64>),
}

impl<'a> Pass<'a> {
    pub fn new(network: &'a Network) -> Self {
        let units: usize = network.layers.iter().map(|layer| layer.units).sum();
        let block = (2048 / units / 12 * 12).clamp(24, MOST_BLOCK);
        let mut ones = Grid::zeros(1, block);
        ones.cells_mut().fill(1.0);
        let layers = network.layers.iter().map(|layer| Work::new(layer, block)).collect();
        Self { network, block, layers, tangents: Vec::new(), ones, drawn: Default::default() }
    }

    pub fn load(&mut self, point: &[f64]) {
        self.layers.iter_mut().zip(&self.network.layers).for_each(|(work, layer)| work.load(layer, point));
    }

    /// From now on, what [`Pass::sum`] gives as the gradient is its change along `direction`.
    pub fn set_direction(&mut self, direction: &[f64]) {
        self.tangents = self.layers.clone();
        self.tangents.iter_mut().zip(&self.network.layers).for_each(|(work, layer)| work.load(layer, direction));
    }

    fn forward(&mut self, features: View, rows: usize) {
        for work in self.layers.iter_mut().chain(&mut self.tangents) {
            (work.outputs.rows, work.slopes.rows) = (rows, rows);
        }
        for place in 0..self.layers.len() {
            let (before, later) = self.layers.split_at_mut(place);
            let (is_hidden, own) = (later.len() > 1, &mut later[0]);
            let inputs = before.last().map_or(features, |work| work.outputs.whole());
            multiply(inputs, &own.forward, Onto::Row(own.bias.cells()), &mut own.outputs);
            if is_hidden {
                self.network.activation.apply(own.outputs.cells_mut());
            }
            let Some((before, [tangent, ..])) = self.tangents.split_at_mut_checked(place) else { continue };
            multiply(inputs, &tangent.forward, Onto::Row(tangent.bias.cells()), &mut tangent.outputs);
            if let Some(earlier) = before.last() {
                multiply(earlier.outputs.whole(), &own.forward, Onto::Itself, &mut tangent.outputs);
            }
            if is_hidden {
                self.network.activation.pass_on(own.outputs.cells(), tangent.outputs.cells_mut());
            }
        }
    }

    /// Sets the last layer's slopes, and returns the sum of the rows' errors.
    fn score(&mut self, targets: &[f64]) -> f64 {
        let (error, Some(Work { outputs, slopes, .. })) = (self.network.error, self.layers.last_mut()) else {
            return 0.0;
        };
        let tangent = self.tangents.last_mut().map(|work| work.slopes.lines_mut().zip(work.outputs.lines()));
        if outputs.columns > 1 {
            slopes.cells_mut().copy_from_slice(outputs.cells());
            let sum = softmax(slopes, targets);
            for ((turns, changes), shares) in tangent.into_iter().flatten().zip(slopes.lines()) {
                let mean = crate::number::dot(shares, changes);
                turns.iter_mut().zip(shares.iter().zip(changes)).for_each(|(turn, (p, z))| *turn = p * (z - mean));
            }
            slopes.lines_mut().zip(targets).for_each(|(line, label)| line[*label as usize] -= 1.0);
            return sum;
        }
        let column = &mut [0.0; MOST_BLOCK][..targets.len()];
        let (stride, cells) = (outputs.stride, outputs.cells());
        column.iter_mut().enumerate().for_each(|(row, prediction)| *prediction = cells[row * stride]);
        for ((turn, change), (p, y)) in tangent.into_iter().flatten().zip(column.iter().zip(targets)) {
            turn[0] = error.bend(*p, *y) * change[0];
        }
        let (sum, cells) = (error.turn_to_slopes(column, targets), slopes.cells_mut());
        column.iter().enumerate().for_each(|(row, slope)| cells[row * stride] = *slope);
        sum
    }

    fn backward(&mut self, features: View, onto: Onto) {
        let (activation, ones) = (self.network.activation, self.ones.whole());
        for place in (0..self.layers.len()).rev() {
            let (before, [own, ..]) = self.layers.split_at_mut(place) else { continue };
            if let Some(earlier) = before.last_mut() {
                multiply(own.slopes.whole(), &own.back, Onto::Zero, &mut earlier.slopes);
            }
            let inputs = before.last().map_or(features, |work| work.outputs.whole());
            if let Some((tangents_before, [tangent, ..])) = self.tangents.split_at_mut_checked(place) {
                tangent.gather(inputs, ones, onto);
                if let Some((turned, earlier)) = tangents_before.last_mut().zip(before.last()) {
                    multiply_turned(turned.outputs.whole(), &own.slopes, Onto::Itself, &mut tangent.by_weight);
                    multiply(tangent.slopes.whole(), &own.back, Onto::Zero, &mut turned.slopes);
                    multiply(own.slopes.whole(), &tangent.back, Onto::Itself, &mut turned.slopes);
                    activation.pass_on(earlier.outputs.cells(), turned.slopes.cells_mut());
                    let known = earlier.outputs.cells().iter().zip(earlier.slopes.cells()).zip(turned.outputs.cells());
                    for (turn, ((output, slope), change)) in turned.slopes.cells_mut().iter_mut().zip(known) {
                        *turn += activation.bend(*output) * change * slope;
                    }
                }
            } else {
                own.gather(inputs, ones, onto);
            }
            if let Some(earlier) = before.last_mut() {
                activation.pass_on(earlier.outputs.cells(), earlier.slopes.cells_mut());
            }
        }
    }

    /// The sum of the rows' errors at the loaded point, and its gradient if there is a place for it.
    pub fn sum(&mut self, rows: Rows, gradient: Option<&mut [f64]>) -> f64 {
        let (network, (mut drawn, mut labels)) = (self.network, std::mem::take(&mut self.drawn));
        let (features, targets) = match rows {
            Rows::All => (&network.features, &network.table.data.target),
            Rows::Batch(batch) => {
                if drawn.rows != batch.len() {
                    drawn = Grid::zeros(batch.len(), network.features.columns);
                }
                let lines = batch.iter().map(|row| network.features.line(*row as usize));
                drawn.lines_mut().zip(lines).for_each(|(to, from)| to.copy_from_slice(from));
                labels.clear();
                labels.extend(batch.iter().map(|row| network.table.data.target[*row as usize]));
                (&drawn, &labels)
            }
        };
        let (mut sum, mut first) = (0.0, 0);
        for targets in targets.chunks(self.block) {
            let features = features.view(first..first + targets.len());
            self.forward(features, targets.len());
            sum += self.score(targets);
            if gradient.is_some() {
                self.backward(features, if first == 0 { Onto::Zero } else { Onto::Itself });
            }
            first += targets.len();
        }
        if let Some(gradient) = gradient {
            let source = if self.tangents.is_empty() { &self.layers } else { &self.tangents };
            source.iter().zip(&network.layers).for_each(|(work, layer)| work.store(layer, gradient));
        }
        self.drawn = (drawn, labels);
        sum
    }

    /// The last layer's sums for each row of `features`, one row after another.
    pub fn outputs(&mut self, features: &Grid) -> Vec<f64> {
        let mut outputs = Vec::new();
        for first in (0..features.rows).step_by(self.block) {
            let rows = first..features.rows.min(first + self.block);
            self.forward(features.view(rows.clone()), rows.len());
            outputs.extend(self.layers.last().into_iter().flat_map(|last| last.outputs.lines()).flatten());
        }
        outputs
    }
}

/// Adds the slope of `ridge` times the weights' squared length at `point`.
pub fn add_ridge(layers: &[Layer], ridge: f64, point: &[f64], gradient: &mut [f64]) {
    for layer in layers {
        add_scaled(&mut gradient[layer.weights()], 2.0 * ridge, &point[layer.weights()]);
    }
}
