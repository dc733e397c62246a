//! Formulas and update rules, as they are written on paper and in code.

use super::lists::{self, Entries};
use super::remarks::check_is_plain;
use super::text::{cut, powers, sides, tidied};
use super::{Layout, Read, Unreadable};
use crate::budget::Limits;
use crate::formula::{Declared, Formula};
use crate::request::Input;

const LONGEST_KEY: usize = 10_000;

/// `w -= step` as `w = w - (step)`.
fn with_plain_assignments(text: &str) -> String {
    let assignment = |item: &str| {
        let found = ["-=", "+=", "*=", "/="].iter().find_map(|mark| Some((item.split_once(mark)?, &mark[..1])));
        found.map_or(item.to_string(), |((name, change), operator)| format!("{name} = {name} {operator} ({change})"))
    };
    cut(text, |_, rest| rest.starts_with([',', ';'])).into_iter().map(assignment).collect::<Vec<_>>().join("; ")
}

/// Drops the step from `w(t)`, `w[k]`, `w^{(t)}` and `w_{t-1}`, where the formula is not one in the step.
fn without_steps(mut text: String, variables: &[String]) -> String {
    let steps = ["t", "k", "n", "i"].into_iter().filter(|step| !variables.iter().any(|name| name == step));
    for step in steps.flat_map(|step| [step.to_string(), format!("{step}-1"), format!("{step} - 1")]) {
        let marks = [("^{(", ")}"), ("^{", "}"), ("^(", ")"), ("_{", "}"), ("_(", ")"), ("[", "]"), ("(", ")")];
        text = marks.iter().fold(text, |text, (open, close)| text.replace(&format!("{open}{step}{close}"), " "));
    }
    text.replace("^{(0)}", "")
}

fn one(text: &str, variables: &[String], key_length: usize) -> Read<Formula> {
    let mut sides = sides(text);
    let mut text = sides.pop().unwrap_or_default().replace("np.", "").replace("math.", "");
    sides.into_iter().try_for_each(check_is_plain)?;
    if powers(&text) > 32 + key_length / 4 {
        return Err(Unreadable::TooLong);
    }
    let limits = Limits { formula_length: usize::MAX, parameters: usize::MAX, ..Limits::DEFAULT };
    let parse = |text: &str| Formula::parse(text, Declared::All(variables), &limits).map_err(|_| Unreadable::Garbled);
    parse(&text).or_else(|_| {
        if variables.first().is_none_or(|first| first != "t") {
            text = without_steps(std::mem::take(&mut text), variables);
        }
        parse(&text.replace("learning rate", "learning_rate").replace("step size", "step_size"))
    })
}

pub fn read(text: &str, layout: &Layout, variables: &[String], key_length: usize) -> Read<Entries<Formula>> {
    let mut text = text.replace("<-", "=").replace('↦', "=").replace(" is ", " = ");
    if ["-=", "+=", "*=", "/="].iter().any(|mark| text.contains(mark)) {
        text = with_plain_assignments(&text);
    }
    lists::vector(&text, layout, lists::Spaces::AreInside, |text| one(text, variables, key_length))
}

/// The formulas of a teacher's key, without their heads.
pub fn texts(key: &Input) -> Read<Vec<String>> {
    let text = tidied(key, LONGEST_KEY)?;
    let items = cut(lists::opened(&text).1, |_, rest| rest.starts_with([',', ';']));
    Ok(items.into_iter().map(|item| sides(item).pop().unwrap_or_default().into()).collect())
}
