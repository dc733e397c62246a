//! A small network's first update, worked layer by layer.

use super::latex::{self, factor, matrix, operand, relation};
use super::model::{activated, input, of_row, output_error_and_slope, reduced, ridged};
use super::{Snapshot, Step, WorkedRun, Worksheet};
use crate::homework::spell::rows_in_words;
use crate::loss::{Activation, Layer, Network};
use crate::number::{Number, Scalar, distance, dot, norm};

/// The features count as a layer's units here.
const MOST_UNITS: usize = 4;
const MOST_LAYERS: usize = 3;
const MOST_ROWS: usize = 4;

fn numbers(values: &[f64]) -> Vec<Number> {
    values.iter().map(|value| Number::inexact(value + 0.0)).collect()
}

fn values(numbers: &[Number]) -> Vec<f64> {
    numbers.iter().map(Number::value).collect()
}

fn equals(values: &[f64]) -> String {
    latex::equals(&numbers(values))
}

/// A matrix with so many columns. One number stands bare.
fn grid(cells: &[f64], columns: usize) -> String {
    match cells {
        [_] => operand(&numbers(cells)),
        _ => matrix(&cells.chunks(columns).map(numbers).collect::<Vec<_>>()),
    }
}

fn sign(parts: &[&[f64]]) -> &'static str {
    if parts.iter().flat_map(|part| part.chunks(MOST_UNITS)).all(|part| relation(&[&numbers(part)]) == "=") {
        "="
    } else {
        "\\approx"
    }
}

/// One row's way through one layer.
struct Passage {
    inputs: Vec<f64>,
    sums: Vec<f64>,
    outputs: Vec<f64>,
    /// The slope of the row's error by the outputs, and by the sums.
    returned: Vec<f64>,
    deltas: Vec<f64>,
}

struct WorkedRow {
    /// From 1.
    number: usize,
    target: Vec<f64>,
    error: f64,
    layers: Vec<Passage>,
}

/// A layer's weights or its biases.
struct Block {
    symbol: String,
    places: std::ops::Range<usize>,
    columns: usize,
}

impl Block {
    /// The weights, then the biases if there are any.
    fn of(number: usize, layer: &Layer) -> impl Iterator<Item = Self> {
        let blocks = [("W", layer.weights(), layer.inputs), ("b", layer.biases(), layer.units)];
        let block =
            move |(letter, places, columns)| Self { symbol: format!("{letter}^{{({number})}}"), places, columns };
        blocks.into_iter().map(block).filter(|block| !block.places.is_empty())
    }

    fn is_weights(&self) -> bool {
        self.symbol.starts_with('W')
    }

    fn written(&self, all: &[f64]) -> String {
        let own = &all[self.places.clone()];
        if self.is_weights() { grid(own, self.columns) } else { operand(&numbers(own)) }
    }

    fn equals(&self, all: &[f64]) -> String {
        match &all[self.places.clone()] {
            own @ [_] => equals(own),
            own => format!("{} {}", sign(&[own]), self.written(all)),
        }
    }
}

fn forward(network: &Network, point: &[f64], row: usize) -> Vec<Passage> {
    let table = &network.table;
    let mut inputs: Vec<f64> =
        (0..table.weights()).flat_map(|feature| table.column::<f64>(feature, row..row + 1)).collect();
    let mut passages = Vec::new();
    for (number, layer) in (1..).zip(&network.layers) {
        let biases = point[layer.biases()].iter().chain(std::iter::repeat(&0.0));
        let units = point[layer.weights()].chunks(layer.inputs).zip(biases);
        let sums: Vec<f64> = units.map(|(weights, bias)| dot(weights, &inputs) + bias).collect();
        let mut outputs = sums.clone();
        if number < network.layers.len() {
            network.activation.apply(&mut outputs);
        }
        let inputs = std::mem::replace(&mut inputs, outputs.clone());
        passages.push(Passage { inputs, sums, outputs, returned: Vec::new(), deltas: Vec::new() });
    }
    passages
}

/// A row's target, its error, and the error's slope by the last layer's `sums`.
fn score(network: &Network, sums: &[f64], target: f64) -> (Vec<f64>, f64, Vec<f64>) {
    if let [sum] = *sums {
        let mut slope = [sum];
        let error = network.error.turn_to_slopes(&mut slope, &[target]);
        return (vec![target], error, slope.into());
    }
    let (label, shares) = (target as usize, network.probabilities(sums));
    let marks: Vec<f64> = (0..sums.len()).map(|class| f64::from(class == label)).collect();
    // The label's own share may round to zero, and the largest cannot.
    let top = (0..sums.len()).max_by(|a, b| sums[*a].total_cmp(&sums[*b])).unwrap_or(0);
    let error = sums[top] - sums[label] - libm::log(shares[top]);
    let slopes = shares.iter().zip(&marks).map(|(share, mark)| share - mark).collect();
    (marks, error, slopes)
}

impl WorkedRow {
    fn new(network: &Network, point: &[f64], row: usize) -> Self {
        let mut layers = forward(network, point, row);
        let last = layers.len() - 1;
        let (target, error, mut slopes) = score(network, &layers[last].sums, network.table.data.target[row]);
        for (place, (passage, layer)) in layers.iter_mut().zip(&network.layers).enumerate().rev() {
            passage.returned = slopes.clone();
            if place < last {
                network.activation.pass_on(&passage.outputs, &mut slopes);
            }
            passage.deltas = slopes;
            let units = || point[layer.weights()].chunks(layer.inputs).zip(&passage.deltas);
            slopes = (0..layer.inputs).map(|input| units().map(|(own, delta)| own[input] * delta).sum()).collect();
        }
        Self { number: row + 1, target, error, layers }
    }
}

struct Backpropagation<'a> {
    network: &'a Network,
    start: Vec<f64>,
    rows: Vec<WorkedRow>,
    /// The update that the run made.
    after: &'a Snapshot,
}

impl Backpropagation<'_> {
    fn blocks(&self) -> impl Iterator<Item = (usize, Block)> {
        let layers = (1..).zip(&self.network.layers);
        layers.flat_map(|(number, layer)| Block::of(number, layer).map(move |block| (number, block)))
    }

    fn forward(&self, number: usize, layer: &Layer) -> Step {
        let is_hidden = number < self.network.layers.len();
        let given = Block::of(number, layer).map(|block| format!("{} {}", block.symbol, block.equals(&self.start)));
        let mut lines = vec![given.collect::<Vec<_>>().join(", \\quad ")];
        let bias = if layer.biases().is_empty() { String::new() } else { format!(" + b^{{({number})}}") };
        for row in &self.rows {
            let Passage { inputs, sums, outputs, .. } = &row.layers[number - 1];
            let z = of_row("z", row.number, number);
            let working = format!("{} W^{{({number})}} \\cdot {}{bias}", sign(&[inputs]), operand(&numbers(inputs)));
            let a = of_row("a", row.number, number);
            let output = format!(", \\quad {a} = {} {}", activated(self.network.activation, &z), equals(outputs));
            lines.push(format!("{z} {working} {}{}", equals(sums), if is_hidden { &output } else { "" }));
        }
        let source = if number == 1 { "features" } else { "outputs from the layer before" };
        let rows = match self.after.rows.as_deref().filter(|_| number == 1) {
            Some(batch) => format!(" The first minibatch is {}.", rows_in_words(batch)),
            None => String::new(),
        };
        let why = match is_hidden {
            true => {
                "Each unit weighs its inputs, and passes the sum through the activation. Keep the outputs: the way back needs them."
            }
            false => "The last layer has no activation: its sums go into the error as they are.",
        };
        let lead = format!("Put each row's {source} through the weights of the start.{rows}");
        Step::new(&format!("Forward through layer {number}"), lead, &lines, why)
    }

    fn errors(&self) -> Step {
        let (table, depth) = (&self.network.table, self.network.layers.len());
        let line = |row: &WorkedRow| {
            let shares = (self.network.outputs() > 1).then(|| {
                let shares = equals(&self.network.probabilities(&row.layers[depth - 1].sums));
                format!("\\operatorname{{softmax}}\\left({}\\right) {shares}, \\quad ", of_row("z", row.number, depth))
            });
            let (i, shares) = (row.number, shares.unwrap_or_default());
            format!("{shares}y_{{{i}}} {}, \\quad E_{{{i}}} {}", equals(&row.target), equals(&[row.error]))
        };
        let mut lines: Vec<String> = self.rows.iter().map(line).collect();
        let weights = self.network.layers.iter().map(|layer| &self.start[layer.weights()]);
        let penalty = table.settings.ridge.value() * weights.map(|own| dot(own, own)).sum::<f64>();
        let errors: f64 = self.rows.iter().map(|row| row.error).sum();
        let loss = errors / table.settings.reduction.divisor(self.rows.len()) + penalty;
        lines.push(format!(
            "{} = {}{} {}",
            self.loss(),
            reduced(table, self.rows.len(), "E_{i}"),
            ridged(table, 1.0, "\\sum_{l} \\|W^{(l)}\\|^{2}"),
            equals(&[loss])
        ));
        let why = "This is the loss before the update, and what the way back differentiates.";
        Step::new("The rows' errors", "Compare each row's last sums with its target.", &lines, why)
    }

    fn loss(&self) -> &'static str {
        if self.after.rows.is_some() { "f_{B_{0}}" } else { "f" }
    }

    fn last_deltas(&self) -> Step {
        let depth = self.network.layers.len();
        let mut lines = vec![format!("{} = {}", of_row("\\delta", "i", depth), output_error_and_slope(self.network).1)];
        let line = |row: &WorkedRow| {
            format!("{} {}", of_row("\\delta", row.number, depth), equals(&row.layers[depth - 1].deltas))
        };
        lines.extend(self.rows.iter().map(line));
        let why = "A delta says how fast a row's error changes with a unit's sum.";
        let lead = "Differentiate each row's error by the last layer's sums.";
        Step::new(&format!("The deltas of layer {depth}"), lead, &lines, why)
    }

    fn hidden_deltas(&self, number: usize) -> Step {
        let (activation, a) = (self.network.activation, of_row("a", "i", number));
        let slope = match activation {
            Activation::Tanh => format!("\\left(1 - {a} \\odot {a}\\right)"),
            Activation::Sigmoid => format!("{a} \\odot \\left(1 - {a}\\right)"),
            Activation::Relu => format!("\\left[{a} > 0\\right]"),
            Activation::Linear => "1".into(),
        };
        let back = format!("\\left(W^{{({})}}\\right)^{{\\top}} {}", number + 1, of_row("\\delta", "i", number + 1));
        let mut lines = vec![format!("{} = \\left({back}\\right) \\odot {slope}", of_row("\\delta", "i", number))];
        for row in &self.rows {
            let Passage { outputs, returned, deltas, .. } = &row.layers[number - 1];
            let mut slopes = vec![1.0; outputs.len()];
            activation.pass_on(outputs, &mut slopes);
            lines.push(format!(
                "{} {} {} \\odot {} {}",
                of_row("\\delta", row.number, number),
                sign(&[returned, &slopes]),
                operand(&numbers(returned)),
                operand(&numbers(&slopes)),
                equals(deltas)
            ));
        }
        let gate = if activation == Activation::Relu { " That slope is 1 above zero, and 0 elsewhere." } else { "" };
        let lead = format!(
            "Send the deltas back through the weights, and multiply, entry by entry (⊙), by the activation's slope.{gate}"
        );
        let why = "A hidden unit changes the error only through the units that it feeds. The weights are still those of the start.";
        Step::new(&format!("The deltas of layer {number}"), lead, &lines, why)
    }

    /// From the deltas that are shown.
    fn gradient(&self) -> Vec<f64> {
        let settings = &self.network.table.settings;
        let mean = |term: &dyn Fn(&WorkedRow) -> f64| {
            self.rows.iter().map(term).sum::<f64>() / settings.reduction.divisor(self.rows.len())
        };
        let mut gradient = Vec::new();
        for (depth, layer) in self.network.layers.iter().enumerate() {
            for (cell, weight) in self.start[layer.weights()].iter().enumerate() {
                let (unit, input) = (cell / layer.inputs, cell % layer.inputs);
                let slope = mean(&|row| row.layers[depth].deltas[unit] * row.layers[depth].inputs[input]);
                gradient.push(slope + 2.0 * settings.ridge.value() * weight);
            }
            gradient.extend((0..layer.biases().len()).map(|unit| mean(&|row| row.layers[depth].deltas[unit])));
        }
        gradient
    }

    fn slopes(&self, gradient: &[f64]) -> Step {
        let (table, rows) = (&self.network.table, self.rows.len());
        let line = |(number, block): (usize, Block)| {
            let delta = of_row("\\delta", "i", number);
            let outer = format!("{delta} \\left({}\\right)^{{\\top}}", input("i", number));
            let sum = match block.is_weights() {
                true => reduced(table, rows, &outer) + &ridged(table, 2.0, &block.symbol),
                false => reduced(table, rows, &delta),
            };
            let slope = format!("\\frac{{\\partial {}}}{{\\partial {}}}", self.loss(), block.symbol);
            format!("{slope} = {sum} {}", block.equals(gradient))
        };
        let lead = "Multiply each unit's delta by each of its inputs, and combine the rows as the loss does.";
        let why =
            "A unit's sum changes with a weight as fast as that weight's input is large, and with a bias one for one.";
        Step::new("The gradient", lead, &self.blocks().map(line).collect::<Vec<_>>(), why)
    }

    fn update(&self, gradient: &[f64]) -> Step {
        let (rate, next) = (&self.after.rate, values(&self.after.point));
        let plain: Vec<f64> = self.start.iter().zip(gradient).map(|(w, slope)| w - rate.value() * slope).collect();
        let is_plain = distance(&plain, &next) <= 1e-12 * norm(self.start.iter().chain(&next).copied());
        let stride: Vec<f64> = next.iter().zip(&self.start).map(|(to, from)| to - from).collect();
        let (operator, change) =
            if is_plain { (format!("- {} \\cdot", factor(rate)), gradient) } else { ("+".into(), &stride[..]) };
        let line = |(_, block): (usize, Block)| {
            let (from, by) = (block.written(&self.start), block.written(change));
            format!("{} \\leftarrow {from} {operator} {by} {}", block.symbol, block.equals(&next))
        };
        let lead = match is_plain {
            true => "Take the rate times its slope off each parameter.",
            false => "Add to each parameter the step that the rule above makes of this gradient.",
        };
        let why = "All the layers move at once, after the whole gradient is known. The next update begins with a new forward pass.";
        Step::new("The update", lead, &self.blocks().map(line).collect::<Vec<_>>(), why)
    }

    fn steps(&self) -> Vec<Step> {
        let (layers, gradient) = (&self.network.layers, self.gradient());
        let mut steps: Vec<Step> = (1..).zip(layers).map(|(number, layer)| self.forward(number, layer)).collect();
        steps.extend([self.errors(), self.last_deltas()]);
        steps.extend((1..layers.len()).rev().map(|number| self.hidden_deltas(number)));
        steps.extend([self.slopes(&gradient), self.update(&gradient)]);
        steps
    }
}

/// Says what is too large, if anything is, and what to change.
fn too_large(network: &Network, rows: usize) -> Option<Step> {
    let hidden = &network.layers[..network.layers.len() - 1];
    let widest = hidden.iter().map(|layer| layer.units).max().unwrap_or(0);
    let sizes = [
        (network.table.weights(), MOST_UNITS, "features", "use fewer features"),
        (hidden.len(), MOST_LAYERS - 1, "hidden layers", "use fewer hidden layers"),
        (widest, MOST_UNITS, "units in a hidden layer", "make the hidden layers narrower"),
        (network.outputs(), MOST_UNITS, "classes", "keep fewer classes"),
        (rows, MOST_ROWS, "rows in an update", "use a shorter table or a small minibatch"),
    ];
    let excesses = sizes.iter().filter(|(size, most, ..)| size > most);
    let advice: Vec<String> = excesses
        .map(|(size, most, what, remedy)| format!("It has {size} {what}: {remedy} (at most {most})."))
        .collect();
    (!advice.is_empty()).then(|| {
        let lead = format!("This model is too large to work by hand, layer by layer. {}", advice.join(" "));
        let line = format!("\\text{{parameters}} = {}", network.size());
        let why = "The method is the same at any size. The gradients below come from it, without their working.";
        Step::new("Too large to work by hand", lead, &[line], why)
    })
}

impl Worksheet<'_> {
    /// The steps of a network's first update. Any other loss has none.
    pub fn backpropagation(&self, run: &WorkedRun) -> Vec<Step> {
        let (Some(network), [before, after, ..]) = (self.layered(), &run.snapshots[..]) else { return Vec::new() };
        let rows: Vec<usize> = match &after.rows {
            Some(batch) => batch.iter().map(|row| *row as usize).collect(),
            None => (0..network.table.rows()).collect(),
        };
        if let Some(step) = too_large(network, rows.len()) {
            return vec![step];
        }
        let start = values(&before.point);
        let rows = rows.into_iter().map(|row| WorkedRow::new(network, &start, row)).collect();
        Backpropagation { network, start, rows, after }.steps()
    }
}
