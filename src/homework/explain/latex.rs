//! Numbers, vectors and symbols as plain math-mode LaTeX.

use super::MOST_SHOWN;
use crate::formula::name_in_latex;
use crate::homework::spell::{self, exactly};
use crate::loss::{Loss, Role};
use crate::number::{Number, Scalar, figures, round_to};

/// A number that is not exact, or whose exact form is longer than this, is rounded.
const LONGEST_DECIMAL: usize = 12;
/// A fraction with more digits above or below its line helps nobody.
const LONGEST_FRACTION: (usize, usize) = (5, 3);
pub const FIGURES: usize = 6;
/// A multiplier nearer than this to ±1 is written by its distance from there.
const NEAR_ONE: f64 = 1e-4;

fn in_full(value: &Number) -> Option<String> {
    exactly(value).filter(|text| match text.trim_start_matches('-').split_once('/') {
        Some((above, below)) => above.len() <= LONGEST_FRACTION.0 && below.len() <= LONGEST_FRACTION.1,
        None => text.len() <= LONGEST_DECIMAL,
    })
}

pub fn number(value: &Number) -> String {
    to_figures(value, FIGURES)
}

/// In full if that is short, and otherwise to so many figures.
pub fn to_figures(value: &Number, count: usize) -> String {
    in_full(value).map_or_else(|| rounded(value.value(), count), typeset)
}

fn rounded(value: f64, count: usize) -> String {
    match value {
        f64::INFINITY => "\\infty".into(),
        f64::NEG_INFINITY => "-\\infty".into(),
        _ if value.is_nan() => "\\mathrm{undefined}".into(),
        _ => typeset(figures(value, count).to_string()),
    }
}

fn typeset(text: String) -> String {
    let (sign, size) = text.strip_prefix('-').map_or(("", text.as_str()), |size| ("-", size));
    match (size.split_once('/'), size.split_once('e')) {
        (Some((above, below)), _) => format!("{sign}\\frac{{{above}}}{{{below}}}"),
        (_, Some((digits, exponent))) => format!("{sign}{digits} \\times 10^{{{}}}", exponent.trim_start_matches('+')),
        _ => text,
    }
}

/// The ±1 that a long number all but is, and what it differs from that by.
pub fn near_one(value: &Number) -> Option<(Number, Number)> {
    let one = Number::typed(value.value().signum());
    let gap = value.clone() - one.clone();
    let is_short = value.is_exact() && in_full(value).is_some();
    (gap.value().abs() < NEAR_ONE && !gap.is_zero() && !is_short && (value.is_exact() || gap.value().abs() > 1e-13))
        .then_some((one, gap))
}

/// A multiplier or a root. One that would round to 1 is written as `1 − 5.3 × 10⁻⁸`.
pub fn multiplier(value: &Number, count: usize) -> String {
    match near_one(value) {
        Some((one, gap)) => format!(
            "{one} {} {}",
            if gap.value() < 0.0 { '-' } else { '+' },
            rounded(gap.value().abs(), count.min(FIGURES))
        ),
        None => to_figures(value, count),
    }
}

/// The fewest figures, from six, that tell a number from each of some others.
pub fn figures_apart(value: f64, others: &[f64]) -> usize {
    let is_apart = |count: &usize| others.iter().all(|other| round_to(value, *count) != round_to(*other, *count));
    (FIGURES..=14).find(is_apart).unwrap_or(FIGURES)
}

/// `= r` or `≈ r`, with enough figures to tell it from each boundary.
pub fn apart_from(value: &Number, boundaries: &[f64]) -> String {
    match near_one(value) {
        Some(_) => format!("\\approx {}", multiplier(value, 3)),
        None => is_to_figures(value, figures_apart(value.value(), boundaries)),
    }
}

pub fn is_to_figures(value: &Number, count: usize) -> String {
    format!("{} {}", relation(&[std::slice::from_ref(value)]), to_figures(value, count))
}

pub fn brackets(inside: &str) -> String {
    format!("\\left({inside}\\right)")
}

/// A number that follows an operator.
pub fn factor(value: &Number) -> String {
    Some(number(value))
        .filter(|text| !text.starts_with('-') && !text.contains("\\times"))
        .unwrap_or_else(|| brackets(&number(value)))
}

/// A number that is raised to a power.
pub fn base(value: &Number, count: usize) -> String {
    let text = multiplier(value, count);
    if text.contains(['-', '\\']) { brackets(&text) } else { text }
}

fn shortened(entries: impl ExactSizeIterator<Item = String>) -> String {
    let is_long = entries.len() > MOST_SHOWN;
    let shown: Vec<String> =
        entries.take(if is_long { 3 } else { MOST_SHOWN }).chain(is_long.then(|| "\\dots".into())).collect();
    if let [only] = &shown[..] { only.clone() } else { brackets(&shown.join(", ")) }
}

/// All in full, or all as decimals.
fn entries(values: &[Number]) -> impl ExactSizeIterator<Item = String> {
    let is_full = is_whole_truth(values);
    values.iter().map(move |value| if is_full { number(value) } else { rounded(value.value(), FIGURES) })
}

pub fn vector(values: &[Number]) -> String {
    shortened(entries(values))
}

/// As [`equals`], with every entry and then an `ending`.
pub fn long_vector(values: &[Number], ending: &str) -> String {
    format!("{} {}", relation(&[values]), brackets(&(entries(values).collect::<Vec<_>>().join(", ") + ending)))
}

fn is_whole_truth(values: &[Number]) -> bool {
    values.iter().take(2 * MOST_SHOWN).all(|value| in_full(value).is_some())
}

/// `=`, or `≈` if any of these is written with digits dropped.
pub fn relation(vectors: &[&[Number]]) -> &'static str {
    if vectors.iter().all(|values| is_whole_truth(values)) { "=" } else { "\\approx" }
}

/// A vector that follows an operator.
pub fn operand(values: &[Number]) -> String {
    if let [only] = values { factor(only) } else { vector(values) }
}

/// `= 0.5`, or `≈ 0.707107` where digits are dropped.
pub fn equals(values: &[Number]) -> String {
    format!("{} {}", relation(&[values]), vector(values))
}

/// For a point of a long run in doubles, which may have been rounded onto a short number.
pub fn nearly(values: &[Number]) -> String {
    if values.iter().all(Number::is_exact) { equals(values) } else { format!("\\approx {}", vector(values)) }
}

pub fn is(value: &Number) -> String {
    equals(std::slice::from_ref(value))
}

pub fn matrix(rows: &[Vec<Number>]) -> String {
    let rows: Vec<String> = rows.iter().map(|row| row.iter().map(number).collect::<Vec<_>>().join(" & ")).collect();
    format!("\\begin{{pmatrix}} {} \\end{{pmatrix}}", rows.join(" \\\\ "))
}

/// A sum of coefficients times factors; an empty factor is 1.
pub fn sum(terms: impl IntoIterator<Item = (Number, String)>) -> String {
    sum_to_figures(terms, FIGURES)
}

pub fn sum_to_figures(terms: impl IntoIterator<Item = (Number, String)>, count: usize) -> String {
    let number = |size: &Number| to_figures(size, count);
    spell::sum(terms, |size, factor| match factor.chars().next() {
        None => number(size),
        Some('0'..='9') => format!("{} \\cdot {factor}", number(size)),
        Some(_) if factor.starts_with("\\left(") => format!("{} \\cdot {factor}", number(size)),
        Some(_) if factor.starts_with("\\mathrm") => format!("{} \\, {factor}", number(size)),
        Some(_) => format!("{} {factor}", number(size)),
    })
}

/// What the parameters are called.
pub struct Symbols {
    pub names: Vec<String>,
    /// All of them together.
    pub point: String,
}

impl Symbols {
    /// A table's parameters are w and b, since the names of its columns stand for the data.
    pub fn new(loss: &Loss) -> Self {
        if loss.network().is_some_and(|network| network.role != Role::LinearFit) {
            let indexed = |name: &String| format!("{}_{{{}}}", &name[..1], name[1..].replace('_', ","));
            return Self {
                names: loss.names().iter().take(MOST_SHOWN + 1).map(indexed).collect(),
                point: "\\theta".into(),
            };
        }
        let Some(model) = loss.design().filter(|_| loss.fit().is_none()) else { return Self::of(loss.names()) };
        let weight = |(place, name): (usize, &String)| match model.weights() {
            _ if place == model.weights() => "b".into(),
            1 => "w".into(),
            _ if *name == format!("w{}", place + 1) => format!("w_{{{}}}", place + 1),
            _ => format!("w_{{{}}}", name_in_latex(name)),
        };
        let names: Vec<String> = loss.names().iter().take(MOST_SHOWN + 1).enumerate().map(weight).collect();
        let point = match model.size() {
            1 => "w",
            _ if model.settings.intercept => "\\theta",
            _ => "\\mathbf{w}",
        };
        Self { names, point: point.into() }
    }

    /// A letter for something that the rule keeps, marked if a parameter has it.
    pub fn spare(&self, letter: &str) -> String {
        if self.names.iter().any(|name| name == letter) { format!("\\tilde{{{letter}}}") } else { letter.into() }
    }

    fn of(names: &[String]) -> Self {
        let is_taken = |name: &str| names.iter().any(|own| own.trim_end_matches(|c: char| c.is_ascii_digit()) == name);
        let point = match names {
            [only] => name_in_latex(only),
            _ if !is_taken("w") => "\\mathbf{w}".into(),
            _ if !is_taken("theta") => "\\theta".into(),
            _ => "\\mathbf{p}".into(),
        };
        Self { names: names.iter().take(MOST_SHOWN + 1).map(|name| name_in_latex(name)).collect(), point }
    }

    pub fn is_single(&self) -> bool {
        self.names.len() == 1
    }

    /// The names, as a vector.
    pub fn listed(&self) -> String {
        shortened(self.names.iter().cloned())
    }

    /// A symbol at a step. One that has a subscript takes the step above.
    pub fn stepped(symbol: &str, step: impl std::fmt::Display) -> String {
        if symbol.contains("_{") { format!("{symbol}^{{({step})}}") } else { format!("{symbol}_{{{step}}}") }
    }

    pub fn at(&self, step: impl std::fmt::Display) -> String {
        Self::stepped(&self.point, step)
    }

    pub fn gradient(&self, at: &str) -> String {
        format!("{}({at})", if self.is_single() { "f'" } else { "\\nabla f" })
    }
}
