//! The first step: the loss, its gradient, its curvature and its minimum.

use super::latex::{Symbols, equals, is, matrix, number, relation, sum, vector};
use super::model::ridged;
use super::{MOST_SHOWN, Step, Worksheet};
use crate::error::Result;
use crate::formula::{Formula, Notation};
use crate::homework::answer_key::Question;
use crate::homework::spell::affine_gradient;
use crate::homework::task::Rule;
use crate::loss::{LinearModel, Link, Scaling};
use crate::number::{Number, Scalar};

/// Formulas are not shown past this size, by [`Formula::printed_size`].
const LARGEST_FORMULA: f64 = 3000.0;

pub fn printed(formula: &Formula) -> Option<String> {
    (formula.printed_size() <= LARGEST_FORMULA).then(|| formula.print(Notation::Latex))
}

/// What xᵢ, yᵢ and eᵢ are.
fn data_in_words(model: &LinearModel) -> String {
    let names = model.data.header.as_ref().filter(|(features, _)| features.len() <= MOST_SHOWN);
    let columns = names.map_or(String::new(), |(features, _)| format!(" ({})", features.join(", ")));
    let target = names.map_or(String::new(), |(_, target)| format!(" ({target})"));
    let one = if model.settings.intercept { ", then a 1 for the intercept b" } else { "" };
    let features = match (model.weights(), model.settings.degree) {
        (1, _) => format!("is the feature{columns}"),
        (_, 1) => format!("holds the features{columns}{one}"),
        (_, degree) => format!("holds the powers 1 to {degree} of the feature{columns}{one}"),
    };
    let label = if model.settings.link == Link::Logistic { ", as 0 or 1" } else { "" };
    format!(" In row i, xᵢ {features}; yᵢ is the target{target}{label}; and eᵢ is the residual.")
}

impl Worksheet<'_> {
    fn slope(&self, place: usize) -> String {
        let name = &self.symbols.names[place];
        if self.symbols.is_single() {
            format!("f'({name})")
        } else {
            format!("\\frac{{\\partial f}}{{\\partial {name}}}")
        }
    }

    fn head(&self) -> String {
        if self.symbols.is_single() {
            format!("f({})", self.symbols.point)
        } else {
            format!("f{}", self.symbols.listed())
        }
    }

    /// A quadratic multiplied out, from its gradient's coefficients.
    fn expanded(&self, rows: &[Vec<Number>]) -> String {
        let names = &self.symbols.names;
        let size = rows.len();
        let product = |(row, column): (usize, usize)| match row == column {
            true => (rows[row][row].clone() / Number::typed(2.0), format!("{}^{{2}}", names[row])),
            false => (rows[row][column].clone(), format!("{} {}", names[row], names[column])),
        };
        let squares = (0..size).flat_map(|row| (row..size).map(move |column| (row, column))).map(product);
        let constant = (self.task.loss().probe().value(&vec![Number::zero(); size]), String::new());
        sum(squares.chain(rows.iter().map(|row| row[size].clone()).zip(names.clone())).chain([constant]))
    }

    /// A table's loss, its residuals and its gradient, row by row.
    fn sums(&self, model: &LinearModel) -> [String; 3] {
        let settings = &model.settings;
        let point = &self.symbols.point;
        let divisor = settings.reduction.divisor(model.rows());
        let summed = |above: i32, term: &str| match (above.abs(), divisor) {
            (size, _) if divisor == f64::from(size) => {
                format!("{}\\sum_{{i}} {term}", if above < 0 { "-" } else { "" })
            }
            (_, 1.0) => format!("{above} \\sum_{{i}} {term}"),
            (size, _) => {
                format!("{}\\frac{{{size}}}{{{divisor}}} \\sum_{{i}} {term}", if above < 0 { "-" } else { "" })
            }
        };
        let (prediction, feature) = match (self.symbols.is_single(), model.size() == 2 && settings.intercept) {
            (true, _) => (format!("{point} x_{{i}}"), "x_{i}"),
            (_, true) => ("w x_{i} + b".into(), "\\left(x_{i}, 1\\right)"),
            _ => (format!("{point} \\cdot \\mathbf{{x}}_{{i}}"), "\\mathbf{x}_{i}"),
        };
        let (loss, residual, factor) = match settings.link {
            Link::Identity => (
                summed(1, &format!("\\left({prediction} - y_{{i}}\\right)^{{2}}")),
                format!("e_{{i}} = {prediction} - y_{{i}}"),
                2,
            ),
            Link::Logistic => (
                summed(-1, "\\left(y_{i} \\ln p_{i} + \\left(1 - y_{i}\\right) \\ln\\left(1 - p_{i}\\right)\\right)"),
                format!("p_{{i}} = \\sigma\\left({prediction}\\right), \\quad e_{{i}} = p_{{i}} - y_{{i}}"),
                1,
            ),
        };
        let gradient = summed(factor, &format!("e_{{i}} {feature}"));
        let (square, weights) = match (model.weights(), settings.intercept) {
            (1, false) => ("w^{2}", "w"),
            (1, true) => ("w^{2}", "\\left(w, 0\\right)"),
            (_, false) => ("\\|\\mathbf{w}\\|^{2}", "\\mathbf{w}"),
            (_, true) => ("\\|\\mathbf{w}\\|^{2}", "\\left(\\mathbf{w}, 0\\right)"),
        };
        [
            format!("{} = {loss}{}", self.head(), ridged(model, 1.0, square)),
            residual,
            format!("{} = {gradient}{}", self.symbols.gradient(point), ridged(model, 2.0, weights)),
        ]
    }

    fn definition_lines(&self) -> Vec<String> {
        let loss = self.task.loss();
        let affine = (self.is_small() && loss.is_quadratic()).then(|| affine_gradient(self.task));
        let mut lines = Vec::new();
        if !self.symbols.is_single() {
            lines.push(format!("{} = {}", self.symbols.point, self.symbols.listed()));
        }
        match (loss.formula(), loss.model(), &affine) {
            (Some(formula), ..) => lines.extend(printed(formula).map(|formula| format!("{} = {formula}", self.head()))),
            (_, Some(model), _) => lines.extend(self.sums(model)),
            (.., Some(rows)) => lines.push(format!("{} = {}", self.head(), self.expanded(rows))),
            _ => {}
        }
        for place in (0..loss.size()).filter(|_| self.is_small()) {
            let factors = self.symbols.names.iter().cloned().chain([String::new()]);
            let mut forms: Vec<String> =
                loss.formula().and_then(|formula| printed(&formula.derivative(place))).into_iter().collect();
            forms.extend(affine.as_ref().map(|rows| sum(rows[place].iter().cloned().zip(factors))));
            forms.dedup();
            let last = affine.as_ref().map_or("=", |rows| relation(&[&rows[place]]));
            match &forms[..] {
                [] => {}
                [only] => lines.push(format!("{} {last} {only}", self.slope(place))),
                [written, .., expanded] => lines.push(format!("{} = {written} {last} {expanded}", self.slope(place))),
            }
        }
        lines
    }

    fn curvature_lines(&self) -> Vec<String> {
        let loss = self.task.loss();
        let start = &self.task.problem().start;
        let Some(quadratic) = loss.quadratic() else {
            let at_start = |hessian: Vec<Vec<Number>>| match &hessian[..] {
                [row] => format!("f''({}) {}", vector(start), is(&row[0])),
                _ => format!("H({}) {} {}", self.symbols.at(0), relation(&[&hessian.concat()]), matrix(&hessian)),
            };
            let is_shown = self.is_small() && self.task.setup.has_start && loss.formula().is_some();
            return is_shown.then(|| at_start(loss.hessian(start))).into_iter().collect();
        };
        let curvatures = quadratic.curvatures();
        let mut lines = vec![match curvatures {
            [only] => format!("\\lambda = f''({}) {}", self.symbols.point, is(only)),
            _ if self.is_small() => {
                let hessian = loss.hessian(start);
                format!(
                    "H {} {}, \\quad \\lambda {}",
                    relation(&[&hessian.concat()]),
                    matrix(&hessian),
                    equals(curvatures)
                )
            }
            _ => format!("{} \\le \\lambda \\le {}", number(&curvatures[0]), number(&curvatures[curvatures.len() - 1])),
        }];
        let minimum = loss
            .minimum_near(start)
            .filter(|_| quadratic.rank() > 0 && (self.task.setup.has_start || quadratic.only_minimum().is_some()));
        let best = format!("{}^{{*}}", self.symbols.point);
        lines.extend(minimum.map(|minimum| {
            format!("{} = 0 \\quad \\Rightarrow \\quad {best} {}", self.symbols.gradient(&best), equals(&minimum))
        }));
        lines
    }

    pub fn shape(&self) -> Step {
        if let Some(step) = self.model_shape() {
            return step;
        }
        let loss = self.task.loss();
        let mut lead = match (loss.model(), loss.is_quadratic(), self.symbols.is_single()) {
            (Some(model), true, _) => format!(
                "Write the loss as a sum over the {} rows, differentiate it, and put the data in.",
                model.rows()
            ),
            (Some(model), ..) => {
                format!("Write the loss as a sum over the {} rows, and differentiate it.", model.rows())
            }
            (_, _, true) => "Differentiate the loss once for the gradient, and again for the curvature.".into(),
            _ => "Differentiate by each parameter for the gradient, and again for the Hessian H.".into(),
        };
        if loss.model().is_some_and(|model| model.settings.scaling != Scaling::None) {
            lead += " The features are scaled first.";
        }
        lead.extend(loss.model().map(data_in_words));
        let why = match loss.quadratic() {
            Some(quadratic) if quadratic.rank() > 0 && (self.task.closed_form().is_none() || !self.task.is_bare()) => {
                "The gradient says which way is uphill, and the curvature λ how fast that slope changes. On a quadratic λ is the same everywhere."
            }
            Some(quadratic) if quadratic.rank() == 0 => {
                "The gradient says which way is uphill. This loss has no curvature, so its gradient is the same everywhere."
            }
            Some(_) if self.symbols.is_single() => {
                "The gradient says which way is uphill, and the curvature λ how fast that slope changes. On a quadratic λ is the same everywhere, so together with the rate it decides the whole run."
            }
            Some(_) => {
                "The gradient says which way is uphill. The eigenvalues λ of H are the curvatures along the loss's own axes; on a quadratic they are the same everywhere, so together with the rate they decide the whole run."
            }
            None => {
                "The gradient says which way is uphill. This loss is no quadratic: its curvature changes from place to place, so the run has to be followed step by step."
            }
        };
        let mut lines = [self.definition_lines(), self.curvature_lines()].concat();
        if lines.is_empty() {
            lines.push(format!("g = {}", self.symbols.gradient(&self.symbols.point)));
        }
        Step::new("The gradient and the curvature", lead, &lines, why)
    }

    /// For a loss that is no quadratic, the minimum that a question is keyed to.
    pub fn minimum(&self, question: &Question, is_local: bool) -> Option<Step> {
        let names: Vec<&String> =
            question.layout.places.iter().filter_map(|&place| self.symbols.names.get(place)).collect();
        let values = question.key.targets().first().filter(|_| !self.task.loss().is_quadratic())?.centre();
        let found: Vec<String> =
            names.iter().zip(&values).map(|(name, value)| format!("{name} {}", is(value))).collect();
        let lead = match is_local {
            true => "Follow the slope down from the start, to where it ends.",
            false => "Find the points where the slope ends, and keep the one with the lowest loss.",
        };
        let why = "At a minimum the gradient vanishes, or jumps across zero at a kink. It also vanishes at peaks and saddles, and a loss may have several minima.";
        (!found.is_empty()).then(|| Step::new("The minimum", lead, &[found.join(", \\quad ")], why))
    }

    /// For a loss that is no quadratic: its minimum and, for a rule, the bound there.
    pub fn local(&self, rule: Option<Rule>) -> Result<Option<Step>> {
        let with_rate = rule.is_some();
        if self.task.loss().is_quadratic() || !(with_rate || self.task.given_start().is_some()) {
            return Ok(None);
        }
        let bound = self.task.bound(rule.unwrap_or(Rule::PlainDescent), self.budget)?;
        let best = Symbols::stepped(&self.symbols.point, "\\min");
        let point = |values: &[f64]| equals(&values.iter().copied().map(Number::inexact).collect::<Vec<_>>());
        let lines = [
            bound.minimum.as_ref().map(|minimum| {
                format!(
                    "{} = 0 \\quad \\Rightarrow \\quad {best} {}",
                    self.symbols.gradient(&best),
                    point(&minimum.parameters.values)
                )
            }),
            bound.curvature.as_ref().map(|curvature| format!("\\lambda {}", point(&curvature.all))),
            bound.critical_rate.as_ref().filter(|_| with_rate).map(|rate| format!("0 < \\eta < {}", number(rate))),
        ];
        let lines: Vec<String> = lines.into_iter().flatten().collect();
        let (lead, why) = match self.task.loss().model() {
            Some(_) => (
                "Find the minimum, and the most that the loss can curve.",
                "A row's cross-entropy never curves by more than ¼, so a rate that suits that much suits every point.",
            ),
            None if self.layered().is_some() => (
                "Find the minimum, and the most that the loss can curve.",
                "A row's softmax never curves by more than ½, so a rate that suits that much suits every point.",
            ),
            None => (
                "Find where the gradient vanishes, and the curvature there.",
                "Close to a minimum a smooth loss is nearly a quadratic, so the curvature there decides which rates can settle in it.",
            ),
        };
        Ok((!lines.is_empty()).then(|| Step::new("Near the minimum", lead, &lines, why)))
    }
}
