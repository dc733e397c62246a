//! Numbers, vectors and symbols as plain math-mode LaTeX.

use super::MOST_SHOWN;
use crate::formula::name_in_latex;
use crate::homework::spell::{self, exactly};
use crate::number::{Number, Scalar, figures};

/// A number that is not exact, or whose exact form is longer than this, is shown to six figures.
const LONGEST_DECIMAL: usize = 12;

fn in_full(value: &Number) -> Option<String> {
    exactly(value).filter(|text| text.len() <= LONGEST_DECIMAL || text.contains('/'))
}

pub fn number(value: &Number) -> String {
    written(value, true)
}

fn written(value: &Number, may_be_full: bool) -> String {
    if !value.value().is_finite() {
        return if value.value().is_nan() {
            "\\mathrm{undefined}"
        } else if value.value() > 0.0 {
            "\\infty"
        } else {
            "-\\infty"
        }
        .into();
    }
    let text = in_full(value).filter(|_| may_be_full).unwrap_or_else(|| figures(value.value(), 6).to_string());
    let (sign, size) = text.strip_prefix('-').map_or(("", text.as_str()), |size| ("-", size));
    match (size.split_once('/'), size.split_once('e')) {
        (Some((above, below)), _) => format!("{sign}\\frac{{{above}}}{{{below}}}"),
        (_, Some((digits, exponent))) => format!("{sign}{digits} \\times 10^{{{}}}", exponent.trim_start_matches('+')),
        _ => text,
    }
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
pub fn base(value: &Number) -> String {
    Some(factor(value)).filter(|text| !text.starts_with("\\frac")).unwrap_or_else(|| brackets(&number(value)))
}

fn shortened(entries: impl ExactSizeIterator<Item = String>) -> String {
    let is_long = entries.len() > MOST_SHOWN;
    let shown: Vec<String> =
        entries.take(if is_long { 3 } else { MOST_SHOWN }).chain(is_long.then(|| "\\dots".into())).collect();
    if let [only] = &shown[..] { only.clone() } else { brackets(&shown.join(", ")) }
}

pub fn vector(values: &[Number]) -> String {
    let is_full = is_whole_truth(values);
    shortened(values.iter().map(|value| written(value, is_full)))
}

fn is_whole_truth(values: &[Number]) -> bool {
    values.iter().take(MOST_SHOWN).all(|value| in_full(value).is_some())
}

/// A vector that follows an operator.
pub fn operand(values: &[Number]) -> String {
    if let [only] = values { factor(only) } else { vector(values) }
}

/// `= 0.5`, or `≈ 0.707107` where digits are dropped.
pub fn equals(values: &[Number]) -> String {
    format!("{} {}", if is_whole_truth(values) { "=" } else { "\\approx" }, vector(values))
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
    pub fn new(names: &[String]) -> Self {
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
