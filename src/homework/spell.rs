//! Keys as text that reads back as a right answer.

use super::answer::Layout;
use super::task::Task;
use super::tolerance::Band;
use crate::formula::Notation;
use crate::number::{Number, Scalar, figures, round_to};

/// An exact number is written in full up to this many characters.
const LONGEST_EXACT: usize = 24;
/// Formulas are not written out past this size, by [`crate::formula::Formula::printed_size`].
const LARGEST_FORMULA: f64 = 40_000.0;
const MOST_CELLS: usize = 200;

/// The short decimal or small fraction that a double is within rounding of, such as 3 for 2.9999999999999996.
pub fn simplest(number: &Number) -> Number {
    let value = number.value();
    if number.is_exact() || !value.is_finite() {
        return number.clone();
    }
    let is_near = |other: f64| (other - value).abs() <= 1e-13 * value.abs();
    if is_near(round_to(value, 8)) {
        return Number::typed(round_to(value, 8) + 0.0);
    }
    let below = (3..=500).map(f64::from).find(|below| value.abs() < 1e4 && is_near((value * below).round() / below));
    below.map_or(number.clone(), |below| Number::typed((value * below).round()) / Number::typed(below))
}

/// A number in full, if that is short.
pub fn exactly(number: &Number) -> Option<String> {
    Some(simplest(number))
        .filter(Number::is_exact)
        .map(|number| number.to_string())
        .filter(|text| text.len() <= LONGEST_EXACT)
}

/// A number with every digit that is known.
pub fn fully(number: &Number) -> String {
    exactly(number).unwrap_or_else(|| Number::typed(number.value()).to_string())
}

pub fn band(band: &Band) -> String {
    let is_right = |number: &Number| band.accepts(number);
    let rounded = (6..=17).find(|&digits| is_right(&Number::typed(round_to(band.centre.value(), digits))));
    match (exactly(&band.centre).filter(|_| is_right(&simplest(&band.centre))), rounded) {
        (Some(text), _) => text,
        (_, Some(digits)) => figures(band.centre.value(), digits).to_string(),
        _ => band.centre.to_string(),
    }
}

/// One entry alone, or several in brackets.
pub fn tuple(entries: impl IntoIterator<Item = String>) -> String {
    match &entries.into_iter().collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        entries => format!("({})", entries.join(", ")),
    }
}

/// A sum of coefficients times factors; an empty factor is 1. `join` writes a positive coefficient before its factor.
pub fn sum(terms: impl IntoIterator<Item = (Number, String)>, join: impl Fn(&Number, &str) -> String) -> String {
    let mut text = String::new();
    for (coefficient, factor) in terms.into_iter().filter(|(coefficient, _)| !coefficient.is_zero()) {
        text += match (text.is_empty(), coefficient.value() < 0.0) {
            (true, true) => "-",
            (true, false) => "",
            (false, true) => " - ",
            (false, false) => " + ",
        };
        let size = simplest(&coefficient.abs());
        text += &if size == Number::one() && !factor.is_empty() { factor } else { join(&size, &factor) };
    }
    if text.is_empty() { "0".into() } else { text }
}

/// [`sum`] in the formula language.
pub fn plain_sum(terms: impl IntoIterator<Item = (Number, String)>) -> String {
    sum(terms, |size, factor| if factor.is_empty() { fully(size) } else { format!("{}*{factor}", fully(size)) })
}

/// A quadratic's gradient: for each parameter, its row of the Hessian and then its constant.
pub fn affine_gradient(task: &Task) -> Vec<Vec<Number>> {
    let loss = task.loss();
    let origin = vec![Number::zero(); task.loss().size()];
    let rows = loss.hessian(&origin).into_iter().zip(loss.probe().gradient(&origin));
    rows.map(|(row, constant)| [row, vec![constant]].concat()).collect()
}

/// Σ xᵢ(σ(w·x) − y) over the rows, reduced, with the ridge.
fn logistic_slopes(task: &Task, names: &[String]) -> Option<Vec<String>> {
    let model = task.loss().model().filter(|model| model.rows() * model.size() <= MOST_CELLS)?;
    let columns: Vec<Vec<Number>> =
        (0..model.size()).map(|parameter| model.column(parameter, 0..model.rows())).collect();
    let error = |(row, label): (usize, Number)| {
        format!(
            "(sigmoid({}) - {label})",
            plain_sum(columns.iter().map(|column| column[row].clone()).zip(names.to_vec()))
        )
    };
    let errors: Vec<String> = model.target(0..model.rows()).into_iter().enumerate().map(error).collect();
    let divisor = Number::typed(model.settings.reduction.divisor(model.rows()));
    let slope = |(place, column): (usize, &Vec<Number>)| {
        let ridge = (place < model.weights())
            .then(|| (Number::typed(2.0) * model.settings.ridge.clone(), names[place].clone()));
        plain_sum(column.iter().map(|x| x.clone() / divisor.clone()).zip(errors.clone()).chain(ridge))
    };
    Some(columns.iter().enumerate().map(slope).collect())
}

/// Each entry of the gradient as a formula. `None` if they would be too long.
pub fn slopes(task: &Task, layout: &Layout) -> Option<Vec<String>> {
    let names = layout.formula_names();
    if let Some(formula) = task.loss().formula() {
        let derivatives = (0..names.len()).map(|variable| formula.derivative(variable));
        return derivatives
            .map(|slope| (slope.printed_size() <= LARGEST_FORMULA).then(|| slope.print(Notation::Text)))
            .collect();
    }
    if !task.loss().is_quadratic() {
        return logistic_slopes(task, &names);
    }
    let factors = || names.iter().cloned().chain([String::new()]);
    Some(affine_gradient(task).into_iter().map(|row| plain_sum(row.into_iter().zip(factors()))).collect())
}

/// A minibatch, with its rows counted from 1.
pub fn rows_in_words(rows: &[u32]) -> String {
    let numbers: Vec<String> = rows.iter().map(|row| (row + 1).to_string()).collect();
    match numbers.split_last() {
        Some((only, [])) => format!("row {only}"),
        Some((last, rest)) if rest.len() < MOST_CELLS => format!("rows {} and {last}", rest.join(", ")),
        _ => "the next minibatch".into(),
    }
}
