//! The first step: the loss, its gradient, its curvature and its minimum.

use super::latex::{Symbols, equals, is, matrix, number, sum, vector};
use super::{Step, Worksheet};
use crate::error::Result;
use crate::formula::{Formula, Notation};
use crate::homework::spell::affine_gradient;
use crate::loss::{LinearModel, Link, Scaling};
use crate::number::{Number, Scalar};

/// Formulas are not shown past this size, by [`Formula::printed_size`].
const LARGEST_FORMULA: f64 = 3000.0;

fn printed(formula: &Formula) -> Option<String> {
    (formula.printed_size() <= LARGEST_FORMULA).then(|| formula.print(Notation::Latex))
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
        let (names, size) = (&self.symbols.names, rows.len());
        let product = |(row, column): (usize, usize)| match row == column {
            true => (rows[row][row].clone() / Number::typed(2.0), format!("{}^{{2}}", names[row])),
            false => (rows[row][column].clone(), format!("{} {}", names[row], names[column])),
        };
        let squares = (0..size).flat_map(|row| (row..size).map(move |column| (row, column))).map(product);
        let constant = (self.task.loss().probe().value(&vec![Number::zero(); size]), String::new());
        sum(squares.chain(rows.iter().map(|row| row[size].clone()).zip(names.clone())).chain([constant]))
    }

    /// A table's loss and gradient as sums over its rows.
    fn sums(&self, model: &LinearModel) -> (String, String) {
        let (settings, point) = (&model.settings, &self.symbols.point);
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
            (_, true) => {
                (format!("{} x_{{i}} + {}", self.symbols.names[0], self.symbols.names[1]), "\\left(x_{i}, 1\\right)")
            }
            _ => (format!("{point} \\cdot \\mathbf{{x}}_{{i}}"), "\\mathbf{x}_{i}"),
        };
        let ridge = |factor: f64, term: &str| match settings.ridge.is_zero() {
            true => String::new(),
            false => format!(" + {}", sum([(Number::typed(factor) * settings.ridge.clone(), term.into())])),
        };
        let (loss, gradient) = match settings.link {
            Link::Identity => {
                let error = format!("\\left({prediction} - y_{{i}}\\right)");
                (summed(1, &format!("{error}^{{2}}")), summed(2, &format!("{error} {feature}")))
            }
            Link::Logistic => (
                summed(-1, "\\left(y_{i} \\ln p_{i} + \\left(1 - y_{i}\\right) \\ln\\left(1 - p_{i}\\right)\\right)"),
                summed(1, &format!("\\left(p_{{i}} - y_{{i}}\\right) {feature}")),
            ),
        };
        let chance = if settings.link == Link::Logistic {
            format!(", \\quad p_{{i}} = \\sigma\\left({prediction}\\right)")
        } else {
            String::new()
        };
        (loss + &ridge(1.0, "\\|\\mathrm{weights}\\|^{2}") + &chance, gradient + &ridge(2.0, "\\mathrm{weights}"))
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
            (_, Some(model), _) => {
                let (value, gradient) = self.sums(model);
                lines.extend([
                    format!("{} = {value}", self.head()),
                    format!("{} = {gradient}", self.symbols.gradient(&self.symbols.point)),
                ]);
            }
            (.., Some(rows)) => lines.push(format!("{} = {}", self.head(), self.expanded(rows))),
            _ => {}
        }
        for place in (0..loss.size()).filter(|_| self.is_small()) {
            let factors = self.symbols.names.iter().cloned().chain([String::new()]);
            let mut forms: Vec<String> =
                loss.formula().and_then(|formula| printed(&formula.derivative(place))).into_iter().collect();
            forms.extend(affine.as_ref().map(|rows| sum(rows[place].iter().cloned().zip(factors))));
            forms.dedup();
            lines.extend((!forms.is_empty()).then(|| format!("{} = {}", self.slope(place), forms.join(" = "))));
        }
        lines
    }

    fn curvature_lines(&self) -> Vec<String> {
        let (loss, start) = (self.task.loss(), &self.task.problem().start);
        let Some(quadratic) = loss.quadratic() else {
            let at_start = |hessian: Vec<Vec<Number>>| match &hessian[..] {
                [row] => format!("f''({}) {}", vector(start), is(&row[0])),
                _ => format!("H({}) = {}", self.symbols.at(0), matrix(&hessian)),
            };
            let is_shown = self.is_small() && self.task.setup.has_start && loss.formula().is_some();
            return is_shown.then(|| at_start(loss.hessian(start))).into_iter().collect();
        };
        let curvatures = quadratic.curvatures();
        let mut lines = vec![match curvatures {
            [only] => format!("\\lambda = f''({}) {}", self.symbols.point, is(only)),
            _ if self.is_small() => {
                format!("H = {}, \\quad \\lambda {}", matrix(&loss.hessian(start)), equals(curvatures))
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
        let why = match loss.quadratic() {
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

    /// For a loss that is no quadratic: its minimum and, `with_rate`, the bound there.
    pub fn local(&self, with_rate: bool) -> Result<Option<Step>> {
        if self.task.loss().is_quadratic() || !(with_rate || self.task.given_start().is_some()) {
            return Ok(None);
        }
        let (bound, best) = (self.task.bound(with_rate, self.budget)?, Symbols::stepped(&self.symbols.point, "\\min"));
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
            None => (
                "Find where the gradient vanishes, and the curvature there.",
                "Close to a minimum a smooth loss is nearly a quadratic, so the curvature there decides which rates can settle in it.",
            ),
        };
        Ok((!lines.is_empty()).then(|| Step::new("Near the minimum", lead, &lines, why)))
    }
}
