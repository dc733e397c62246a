//! The forward and the backward pass, over one block of rows at a time so that it stays in the cache.
//!
//! A pass may carry a tangent: the change of everything in it along a direction of the parameters.
//! The tangent of the gradient is the Hessian times that direction (Pearlmutter, 1994).

use std::ops::Range;

use super::grid::{Grid, PACK, View};
use super::product::{self, Onto, Weight};
use super::softmax::{softmax, softmax_tangent, take_labels};
use super::{Layer, Network};
use crate::loss::RowError;

/// One layer's numbers for a block, or their tangents.
pub struct Units {
    pub outputs: Grid,
    /// The loss's slope by each unit's sum.
    pub slopes: Grid,
}

impl Units {
    pub fn new(rows: usize, width: usize) -> Self {
        Self { outputs: Grid::zeros(rows, width), slopes: Grid::zeros(rows, width) }
    }

    /// Sets a last layer's slopes, which are zero for the padding, and returns the sum of the rows' errors.
    #[inline(always)]
    pub fn score(&mut self, error: RowError, targets: &[f64], mut tangent: Option<&mut Self>) -> f64 {
        let (Self { outputs, slopes }, rows) = (self, targets.len());
        slopes.cells_mut().copy_from_slice(outputs.cells());
        let sum = if outputs.width == 1 {
            if let Some(Units { outputs: changes, slopes: turns }) = &mut tangent {
                let known = changes.cells().iter().zip(outputs.cells()).zip(targets);
                turns.cells_mut().iter_mut().zip(known).for_each(|(turn, ((z, p), y))| *turn = error.bend(*p, *y) * z);
            }
            error.turn_to_slopes(&mut slopes.cells_mut()[..rows], targets)
        } else {
            let sum = softmax(slopes, targets);
            tangent
                .iter_mut()
                .for_each(|units| softmax_tangent(slopes.whole(), units.outputs.whole(), &mut units.slopes));
            take_labels(slopes, targets);
            sum
        };
        if !rows.is_multiple_of(PACK) {
            for slopes in [slopes].into_iter().chain(tangent.map(|units| &mut units.slopes)) {
                slopes.lines_mut().last().into_iter().flatten().for_each(|pack| pack[rows % PACK..].fill(0.0));
            }
        }
        sum
    }
}

/// The room for passes through one network.
pub struct Pass<'a> {
    network: &'a Network,
    block: usize,
    layers: Vec<Units>,
    /// If there is one, the gradient's change along it takes the place of the gradient.
    pub direction: &'a [f64],
    tangents: Vec<Units>,
    /// A block of a minibatch, with its targets.
    drawn: Option<Box<(Grid, Vec<f64>)>>,
}

/// Adds a block's share to a layer's part of the gradient.
fn gather<W: Weight>(layer: &Layer, slopes: View, inputs: View, gradient: &mut [W]) {
    let (weights, biases) = gradient[layer.first..layer.biases().end].split_at_mut(layer.weights().len());
    product::gather(slopes, inputs, weights, biases);
}

impl<'a> Pass<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self::along(network, &[])
    }

    /// A pass that carries the tangent along `direction`, unless that is empty.
    pub fn along(network: &'a Network, direction: &'a [f64]) -> Self {
        Self::for_rows(network, network.block(), direction)
    }

    pub fn for_rows(network: &'a Network, block: usize, direction: &'a [f64]) -> Self {
        let room = |layer: &Layer| Units::new(block, layer.units);
        Self {
            network,
            block,
            layers: network.layers.iter().map(room).collect(),
            direction,
            tangents: network.layers.iter().filter(|_| !direction.is_empty()).map(room).collect(),
            drawn: None,
        }
    }

    pub fn forward<W: Weight>(&mut self, point: &[W], features: View) {
        for units in self.layers.iter_mut().chain(&mut self.tangents) {
            (units.outputs.packs, units.slopes.packs) = (features.packs, features.packs);
        }
        let (activation, direction) = (self.network.activation, self.direction);
        for (place, layer) in self.network.layers.iter().enumerate() {
            let (before, later) = self.layers.split_at_mut(place);
            let (is_hidden, own) = (later.len() > 1, &mut later[0].outputs);
            let inputs = before.last().map_or(features, |units| units.outputs.whole());
            product::forward(&point[layer.weights()], inputs, Onto::Biases(&point[layer.biases()]), own);
            if is_hidden {
                activation.apply(own.cells_mut());
            }
            let Some((before, [tangent, ..])) = self.tangents.split_at_mut_checked(place) else { continue };
            let changes = &mut tangent.outputs;
            product::forward(&direction[layer.weights()], inputs, Onto::Biases(&direction[layer.biases()]), changes);
            if let Some(earlier) = before.last() {
                product::forward(&point[layer.weights()], earlier.outputs.whole(), Onto::Itself, changes);
            }
            if is_hidden {
                activation.pass_on(own.cells(), changes.cells_mut());
            }
        }
    }

    pub fn last_layer(&mut self) -> &mut Units {
        self.layers.last_mut().expect("a network has a layer")
    }

    pub fn backward<W: Weight>(&mut self, point: &[W], features: View, gradient: &mut [W]) {
        let activation = self.network.activation;
        for (place, layer) in self.network.layers.iter().enumerate().rev() {
            let (before, [own, ..]) = self.layers.split_at_mut(place) else { continue };
            let (weights, slopes) = (&point[layer.weights()], own.slopes.whole());
            if let Some(earlier) = before.last_mut() {
                product::back(weights, slopes, Onto::ZERO, &mut earlier.slopes);
            }
            let inputs = before.last().map_or(features, |units| units.outputs.whole());
            if let Some((tangents_before, [tangent, ..])) = self.tangents.split_at_mut_checked(place) {
                gather(layer, tangent.slopes.whole(), inputs, gradient);
                if let Some((turned, earlier)) = tangents_before.last_mut().zip(before.last()) {
                    product::gather(slopes, turned.outputs.whole(), &mut gradient[layer.weights()], &mut []);
                    product::back(weights, tangent.slopes.whole(), Onto::ZERO, &mut turned.slopes);
                    product::back(&self.direction[layer.weights()], slopes, Onto::Itself, &mut turned.slopes);
                    activation.pass_on(earlier.outputs.cells(), turned.slopes.cells_mut());
                    let known = earlier.outputs.cells().iter().zip(earlier.slopes.cells()).zip(turned.outputs.cells());
                    for (turn, ((output, slope), change)) in turned.slopes.cells_mut().iter_mut().zip(known) {
                        *turn += activation.bend(*output) * change * slope;
                    }
                }
            } else {
                gather(layer, slopes, inputs, gradient);
            }
            if let Some(earlier) = before.last_mut() {
                activation.pass_on(earlier.outputs.cells(), earlier.slopes.cells_mut());
            }
        }
    }

    /// One block's sum of errors. Its gradient is added to `gradient`, unless that is empty.
    #[inline(always)]
    fn through(&mut self, point: &[f64], features: View, targets: &[f64], gradient: &mut [f64]) -> f64 {
        self.forward(point, features);
        let (error, tangent) = (self.network.error, self.tangents.last_mut());
        let sum = self.layers.last_mut().map_or(0.0, |last| last.score(error, targets, tangent));
        if !gradient.is_empty() {
            self.backward(point, features, gradient);
        }
        sum
    }

    /// The same for rows from all over the table.
    #[inline(never)]
    fn through_drawn(&mut self, point: &[f64], batch: &[u32], gradient: &mut [f64]) -> f64 {
        let (features, targets) = (&self.network.features, &self.network.table.data.target);
        let room = || Box::new((Grid::zeros(self.block, features.width), Vec::new()));
        let mut drawn = self.drawn.take().unwrap_or_else(room);
        drawn.0.fill(batch.len(), |row, feature| features.get(batch[row] as usize, feature));
        drawn.1.clear();
        drawn.1.extend(batch.iter().map(|row| targets[*row as usize]));
        let sum = self.through(point, drawn.0.whole(), &drawn.1, gradient);
        self.drawn = Some(drawn);
        sum
    }

    /// The sum of the errors of some `rows` of the table or of a batch, and its gradient unless that is empty.
    pub fn sum(&mut self, point: &[f64], batch: Option<&[u32]>, mut rows: Range<usize>, gradient: &mut [f64]) -> f64 {
        let (features, targets, mut sum) = (&self.network.features, &self.network.table.data.target, 0.0);
        gradient.fill(0.0);
        while !rows.is_empty() {
            let (first, count) = (rows.start, self.block.min(rows.len()));
            sum += match batch {
                None => self.through(point, features.view(first, count), &targets[first..][..count], gradient),
                Some(batch) => self.through_drawn(point, &batch[first..][..count], gradient),
            };
            rows.start += count;
        }
        sum
    }

    /// The last layer's sums for each of the `rows` of `features`, one row after another.
    pub fn outputs(&mut self, point: &[f64], features: &Grid, rows: usize) -> Vec<f64> {
        let mut outputs = Vec::new();
        for first in (0..rows).step_by(self.block) {
            let count = self.block.min(rows - first);
            self.forward(point, features.view(first, count));
            outputs.extend(self.layers.last().into_iter().flat_map(|last| last.outputs.by_rows(count)));
        }
        outputs
    }
}
