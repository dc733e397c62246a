//! Constants that stay letters. A sheet that has them is keyed at several values, and an answer must fit each.

use super::answer::Constants;
use super::spell::{plain_sum, simplest};
use crate::budget::Limits;
use crate::error::{At, Result, quoted};
use crate::formula::{Declared, Formula, canonical_name};
use crate::number::{Number, Scalar};
use crate::request::{Input, invalid, read};

const MOST_SYMBOLS: usize = 8;
/// The first symbol's values. No two are in a simple ratio, and none is near a usual boundary.
const VALUES: [f64; 5] = [1.3, 0.37, 2.9, 7.1, 0.83];
/// Far values, which show whether a behaviour depends on a symbol. They are passed over where a run overflows.
const FAR_SCALES: [f64; 2] = [1e-4, 1e4];
pub const TRIALS: usize = VALUES.len() + FAR_SCALES.len();

pub fn is_far(trial: usize) -> bool {
    trial >= VALUES.len()
}

/// The symbols that a problem declares.
pub fn declared(problem: Option<&Input>) -> Result<Vec<String>> {
    let Some(symbols) = problem.and_then(|problem| problem.get("symbols")) else { return Ok(Vec::new()) };
    let names: Vec<String> = read::<Option<_>>(symbols).at("symbols")?.unwrap_or_default();
    if names.len() > MOST_SYMBOLS {
        return Err(invalid("symbols", format!("The limit is {MOST_SYMBOLS} symbols. Give the others their values.")));
    }
    let canonical = |name: &String| {
        canonical_name(name)
            .ok_or_else(|| invalid("symbols", format!("{} is not a name. Give letters such as \"a\".", quoted(name))))
    };
    names.iter().map(canonical).collect()
}

/// The values in one trial. A symbol's depend on its place among `all`, so that each problem of a sheet has the same.
pub fn values(names: &[String], all: &[String], trial: usize) -> Constants {
    let value = |name: &String| {
        let place = all.iter().position(|known| known == name).unwrap_or(0);
        let scale = trial.checked_sub(VALUES.len()).map_or(1.0, |far| FAR_SCALES[far]);
        let offset = Number::typed(0.07) * Number::typed(place as f64);
        (Number::typed(VALUES[(trial + 2 * place) % VALUES.len()]) + offset) * Number::typed(scale)
    };
    Constants { names: names.to_vec(), values: names.iter().map(value).collect() }
}

/// Replaces each text that is a formula in the symbols alone, such as a rate of `1/a`, by its value.
fn fill_numbers(input: &mut Input, constants: &Constants) {
    match input {
        Input::Object(entries) => {
            let is_numeric = |name: &str| {
                !matches!(name, "csv" | "text" | "variables" | "features" | "target" | "formula" | "model")
            };
            entries
                .iter_mut()
                .filter(|(name, _)| is_numeric(name))
                .for_each(|(_, value)| fill_numbers(value, constants));
        }
        Input::List(items) => items.iter_mut().for_each(|item| fill_numbers(item, constants)),
        Input::Text(text) | Input::QueryText(text) => {
            let formula = Formula::parse(text, Declared::All(&constants.names), &Limits::DEFAULT);
            if let Some(formula) = formula.ok().filter(|formula| !formula.is_constant()) {
                *text = formula.value(&constants.values).to_string();
            }
        }
        _ => {}
    }
}

/// Adds the symbols that `formula` uses to the problem's `constants`.
fn hold_fixed(problem: &mut Input, formula: &str, constants: &Constants) {
    let parse = |text: &str| Formula::parse(text, Declared::Some(&constants.names), &Limits::DEFAULT).ok();
    // A head such as `f(x) =` names only the parameters.
    let parsed = parse(formula).or_else(|| parse(formula.split_once('=')?.1));
    let is_used = |name: &String| parsed.as_ref().is_none_or(|parsed| parsed.variables().contains(name));
    let used = constants.names.iter().zip(&constants.values).filter(|(name, _)| is_used(name));
    let mut fixed = problem.take("constants").unwrap_or(Input::Object(Vec::new()));
    fixed.overlay(Input::Object(used.map(|(name, value)| (name.clone(), Input::Text(value.to_string()))).collect()));
    problem.overlay(Input::Object(vec![("constants".into(), fixed)]));
}

/// Puts the values into a problem.
pub fn fill(problem: &mut Input, constants: &Constants) {
    problem.take("symbols");
    if constants.names.is_empty() {
        return;
    }
    let Some(mut loss) = problem.take("loss") else { return };
    fill_numbers(problem, constants);
    let formula = loss.get("formula").map_or(&loss, |formula| formula.get("text").unwrap_or(formula));
    match formula.text() {
        Some(text) => hold_fixed(problem, text, constants),
        None => fill_numbers(&mut loss, constants),
    }
    problem.overlay(Input::Object(vec![("loss".into(), loss)]));
}

/// A key's value in each trial.
pub type Samples<'a> = [(&'a Constants, Number)];

fn power(name: &str, exponent: i32) -> String {
    if exponent == 1 { name.into() } else { format!("{name}^{exponent}") }
}

/// c · aᵖ · b^q…, with small whole powers.
fn as_monomial(samples: &Samples) -> Option<String> {
    let names = &samples[0].0.names;
    let exponents =
        |code: usize| (0..names.len() as u32).map(move |place| [0, 1, -1, 2, -2][code / 5_usize.pow(place) % 5]);
    let coefficient = |code: usize, (constants, key): &(&Constants, Number)| {
        let powers = constants
            .values
            .iter()
            .zip(exponents(code))
            .map(|(value, exponent)| value.clone().pow(Number::typed(exponent.into())));
        simplest(&powers.fold(key.clone(), |rest, power| rest / power))
    };
    let fits = |code: &usize| {
        samples.iter().all(|sample| coefficient(*code, sample).side_of(&coefficient(*code, &samples[0])).is_eq())
    };
    let code = (0..5_usize.pow(names.len().min(3) as u32)).find(fits)?;
    let factors = |sign: i32| {
        let chosen = names.iter().zip(exponents(code)).filter(|(_, exponent): &(_, i32)| exponent.signum() == sign);
        chosen.map(|(name, exponent)| power(name, exponent.abs())).collect::<Vec<_>>()
    };
    let above = plain_sum([(coefficient(code, &samples[0]), factors(1).join("*"))]);
    Some(factors(-1).iter().fold(above, |text, divisor| format!("{text}/{divisor}")))
}

/// The polynomial through exact points, lowest power first, if it needs fewer terms than there are points.
fn polynomial(points: &[(Number, Number)]) -> Option<Vec<Number>> {
    let mut differences: Vec<Number> = points.iter().map(|(_, y)| y.clone()).collect();
    for order in 1..points.len() {
        for place in (order..points.len()).rev() {
            let rise = differences[place].clone() - differences[place - 1].clone();
            differences[place] = rise / (points[place].0.clone() - points[place - order].0.clone());
        }
    }
    differences.last().filter(|last| last.is_exact() && last.is_zero())?;
    let mut coefficients: Vec<Number> = Vec::new();
    for ((x, _), difference) in points.iter().zip(differences).rev() {
        coefficients.insert(0, difference);
        for place in 1..coefficients.len() {
            coefficients[place - 1] = coefficients[place - 1].clone() - x.clone() * coefficients[place].clone();
        }
    }
    Some(coefficients)
}

/// A polynomial in one symbol, or one over such a polynomial.
fn as_polynomial(samples: &Samples, place: usize) -> Option<String> {
    let name = &samples[0].0.names[place];
    let fitted = |of: fn(Number) -> Number| {
        let points: Vec<_> =
            samples.iter().map(|(constants, key)| (constants.values[place].clone(), of(key.clone()))).collect();
        let factors = (0..).map(|exponent| if exponent == 0 { String::new() } else { power(name, exponent) });
        Some(plain_sum(polynomial(&points)?.into_iter().zip(factors)))
    };
    fitted(|key| key).or_else(|| Some(format!("1/({})", fitted(|key| Number::one() / key)?)))
}

/// A simple formula that has the key's value in every trial.
pub fn formula_through(samples: &Samples) -> Option<String> {
    as_monomial(samples).or_else(|| (0..samples[0].0.names.len()).find_map(|place| as_polynomial(samples, place)))
}

/// `a = 1.3 and b = 7.17`.
pub fn in_words(constants: &Constants) -> String {
    constants
        .names
        .iter()
        .zip(&constants.values)
        .map(|(name, value)| format!("{name} = {value}"))
        .collect::<Vec<_>>()
        .join(" and ")
}
