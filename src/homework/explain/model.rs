//! The first step for a network or a fitted formula: its prediction, a row's error, and the loss that they make.

use super::latex::{number, sum};
use super::shape::printed;
use super::{Step, Worksheet};
use crate::formula::name_in_latex;
use crate::loss::{Activation, Fit, LinearModel, Network, Role, RowError, Scaling};
use crate::number::{Number, Scalar};

/// A row's error E, and its slope by the prediction `p`.
pub fn error_and_slope(error: RowError, p: &str) -> (String, String) {
    let miss = format!("\\left({p} - y_{{i}}\\right)");
    let sign = "\\left(2 y_{i} - 1\\right)";
    match error {
        RowError::Squared => (format!("{miss}^{{2}}"), format!("2 {miss}")),
        RowError::Absolute => (format!("|{p} - y_{{i}}|"), format!("\\operatorname{{sign}}{miss}")),
        RowError::Huber { delta } => {
            let delta = number(&Number::typed(delta.unwrap_or(1.0)));
            let slope = format!("\\operatorname{{clamp}}\\left({p} - y_{{i}}, -{delta}, {delta}\\right)");
            (format!("\\operatorname{{huber}}_{{{delta}}}{miss}"), slope)
        }
        RowError::CrossEntropy => (
            format!("\\ln\\left(1 + \\exp\\left({p}\\right)\\right) - y_{{i}} {p}"),
            format!("\\sigma\\left({p}\\right) - y_{{i}}"),
        ),
        RowError::Hinge => {
            (format!("\\max\\left(0, 1 - {sign} {p}\\right)"), format!("-{sign} \\left[{sign} {p} < 1\\right]"))
        }
    }
}

/// The same for a network, by its last layer's sums.
pub fn output_error_and_slope(network: &Network) -> (String, String) {
    let sums = of_row("z", "i", network.layers.len());
    match network.outputs() {
        1 => error_and_slope(network.error, &sums),
        _ => {
            let shares = format!("\\operatorname{{softmax}}\\left({sums}\\right)");
            (format!("-y_{{i}} \\cdot \\ln\\left({shares}\\right)"), format!("{shares} - y_{{i}}"))
        }
    }
}

/// One row's vector in a layer, which is counted from 1.
pub fn of_row(letter: &str, row: impl std::fmt::Display, layer: usize) -> String {
    format!("{letter}_{{{row}}}^{{({layer})}}")
}

/// What a layer is given: the features, or the outputs of the layer before.
pub fn input(row: impl std::fmt::Display, layer: usize) -> String {
    if layer == 1 { format!("x_{{{row}}}") } else { of_row("a", row, layer - 1) }
}

pub fn activated(activation: Activation, sums: &str) -> String {
    match activation {
        Activation::Tanh => format!("\\tanh\\left({sums}\\right)"),
        Activation::Relu => format!("\\max\\left(0, {sums}\\right)"),
        Activation::Sigmoid => format!("\\sigma\\left({sums}\\right)"),
        Activation::Linear => sums.into(),
    }
}

/// A sum over `rows` rows, divided as the table's reduction says.
pub fn reduced(table: &LinearModel, rows: usize, term: &str) -> String {
    match table.settings.reduction.divisor(rows) {
        1.0 => format!("\\sum_{{i}} {term}"),
        divisor => format!("\\frac{{1}}{{{divisor}}} \\sum_{{i}} {term}"),
    }
}

/// The ridge times `factor` and `term`, to be added.
pub fn ridged(table: &LinearModel, factor: f64, term: &str) -> String {
    match table.settings.ridge.is_zero() {
        true => String::new(),
        false => format!(" + {}", sum([(Number::typed(factor) * table.settings.ridge.clone(), term.into())])),
    }
}

fn data_in_words(table: &LinearModel, error: RowError) -> String {
    let target = match table.data.labels.len() {
        _ if !error.is_on_labels() => "is the target",
        ..=2 => "is the label, as 0 or 1",
        _ => "has a 1 at the label's place in sorted order and 0 elsewhere",
    };
    let scaled = if table.settings.scaling == Scaling::None { "" } else { " The features are scaled first." };
    format!("In row i, yᵢ {target}, and Eᵢ is the error.{scaled}")
}

impl Worksheet<'_> {
    /// The network, unless it only stands for a linear fit.
    pub fn layered(&self) -> Option<&Network> {
        self.task.loss().network().filter(|network| network.role != Role::LinearFit)
    }

    fn loss_definition(&self, table: &LinearModel, ridged_square: &str) -> String {
        let errors = reduced(table, table.rows(), "E_{i}");
        format!("f({}) = {errors}{}", self.symbols.point, ridged(table, 1.0, ridged_square))
    }

    fn network_shape(&self, network: &Network) -> Step {
        let (table, depth) = (&network.table, network.layers.len());
        let of_layer = |layer: usize| {
            let sums = of_row("z", "i", layer);
            let bias = if table.settings.intercept { format!(" + b^{{({layer})}}") } else { String::new() };
            let outputs = format!(", \\quad {} = {}", of_row("a", "i", layer), activated(network.activation, &sums));
            format!("{sums} = W^{{({layer})}} {}{bias}{}", input("i", layer), if layer < depth { &outputs } else { "" })
        };
        let mut lines = vec![format!("{} = {}", self.symbols.point, self.symbols.listed())];
        lines.extend((1..=depth).map(of_layer));
        lines.push(format!("E_{{i}} = {}", output_error_and_slope(network).0));
        lines.push(self.loss_definition(table, "\\sum_{l} \\|W^{(l)}\\|^{2}"));
        let lead = format!(
            "Write the model layer by layer, from a row's features xᵢ. Each row of W holds one unit's weights. {}",
            data_in_words(table, network.error)
        );
        let why = "The loss depends on a weight only through its unit's sum z, so the chain rule can be applied a layer at a time.";
        Step::new("The model and its loss", lead, &lines, why)
    }

    /// A fitted formula, and its slope by each parameter.
    fn formula_lines(&self, fit: &Fit) -> Vec<String> {
        let slope = |name: &String| {
            let variable = fit.model.variables().iter().position(|variable| variable == name)?;
            let slope = printed(&fit.model.derivative(variable))?;
            Some(format!("\\frac{{\\partial p}}{{\\partial {}}} = {slope}", name_in_latex(name)))
        };
        let slopes = self.task.loss().names().iter().filter(|_| self.is_small()).filter_map(slope);
        printed(&fit.model).map(|model| format!("p = {model}")).into_iter().chain(slopes).collect()
    }

    fn fit_shape(&self, table: &LinearModel, error: RowError, prediction: Vec<String>, ridged_part: &str) -> Step {
        let point = &self.symbols.point;
        let (row_error, slope) = error_and_slope(error, "p_{i}");
        let gradient = reduced(table, table.rows(), "E'_{i} \\nabla p_{i}") + &ridged(table, 2.0, ridged_part);
        let mut lines =
            Vec::from_iter((!self.symbols.is_single()).then(|| format!("{point} = {}", self.symbols.listed())));
        lines.extend(prediction);
        lines.push(format!("E_{{i}} = {row_error}, \\quad E'_{{i}} = {slope}"));
        lines.push(self.loss_definition(table, &format!("\\|{ridged_part}\\|^{{2}}")));
        lines.push(format!("{} = {gradient}", self.symbols.gradient(point)));
        let lead = format!(
            "Write the loss as a sum over the rows, with pᵢ for a row's prediction, and differentiate it. {}",
            data_in_words(table, error)
        );
        let why = "By the chain rule, each row adds the slope of its error times the gradient of its prediction.";
        Step::new("The model and its loss", lead, &lines, why)
    }

    /// `None` unless the loss is a network or a fit.
    pub fn model_shape(&self) -> Option<Step> {
        let loss = self.task.loss();
        if let Some(fit) = loss.fit() {
            return Some(self.fit_shape(&fit.table, fit.error, self.formula_lines(fit), &self.symbols.point));
        }
        let network = loss.network()?;
        if network.role != Role::LinearFit {
            return Some(self.network_shape(network));
        }
        let (bias, weights) = match network.table.settings.intercept {
            true => (" + b", "\\left(\\mathbf{w}, 0\\right)"),
            false => ("", "\\mathbf{w}"),
        };
        let prediction = format!("p_{{i}} = \\mathbf{{w}} \\cdot \\mathbf{{x}}_{{i}}{bias}");
        Some(self.fit_shape(&network.table, network.error, vec![prediction], weights))
    }
}
