//! Tables of iterates, matrices, and the one iterate that is asked for among a student's working.

use super::lists::{Entries, Spaces, cuts, label, numbers, opened};
use super::text::{cut, inside, sides};
use super::{Constants, Layout, Read, Unreadable};
use crate::formula::canonical_name;
use crate::homework::Tolerance;
use crate::number::{Number, Scalar};

/// The step in a label such as `w_2`, `x^{(2)}` or `t = 2`.
fn step_of(item: &str, layout: &Layout) -> Option<usize> {
    let label = label(item).filter(|label| layout.called(label).is_none())?;
    let label = canonical_name(label).unwrap_or(label.into());
    label.split(|c: char| !c.is_ascii_digit()).rfind(|digits| !digits.is_empty())?.parse().ok()
}

/// Puts entries such as `w_2 = …` in the order of their steps.
fn by_step<'a>(mut items: Vec<&'a str>, layout: &Layout) -> Vec<&'a str> {
    if items.iter().all(|item| step_of(item, layout).is_some()) {
        items.sort_by_cached_key(|item| step_of(item, layout));
    }
    items
}

/// A row without its number, if it starts with `number` as in `2) …`, `t = 2: …` or `| 2 | … |`.
fn after_number(row: &str, number: usize) -> Option<&str> {
    let row = row.trim_start_matches(|c: char| c.is_alphabetic() || " =|(".contains(c));
    let rest = row.strip_prefix(&number.to_string())?;
    let is_parted = rest.starts_with([')', ':', '|', ' ']) || rest.starts_with(". ") || rest.starts_with(',');
    is_parted.then(|| rest[1..].trim_matches([' ', '|', ':'])).filter(|rest| !rest.is_empty())
}

/// The rows of a table that numbers them, from 0 or from 1, under any header.
fn numbered_rows(text: &str) -> Option<Vec<String>> {
    let by_semicolons: Vec<&str> = text.split(';').collect();
    let rows = if by_semicolons.len() > 1 { by_semicolons } else { text.split(", ").collect() };
    let rows: Vec<&str> = rows.into_iter().skip_while(|row| !row.contains(char::is_numeric)).collect();
    let from = |first: usize| {
        let bare =
            |(row, number): (&&str, usize)| Some(after_number(row, number)?.replace('|', ", ").replace(" ,", ","));
        rows.iter().zip(first..).map(bare).collect::<Option<Vec<String>>>()
    };
    from(0).or_else(|| from(1))
}

type Rows = Vec<Option<Entries<Number>>>;

fn is_start(row: Option<&Entries<Number>>, start: &[Number]) -> bool {
    let bands = Tolerance::DEFAULT.around_each(start.to_vec());
    row.is_some_and(|row| row.readings().any(|values| bands.accept(&values)))
}

/// An entry for each of the steps from 1. The start may stand before them.
pub fn table(text: &str, layout: &Layout, steps: usize, start: &[Number], constants: &Constants) -> Read<Rows> {
    let rows = |items: &[&str]| {
        if items.len() != steps && items.len() != steps + 1 {
            return Err(Unreadable::WrongLength);
        }
        let read = |item: &&str| (!item.is_empty()).then(|| numbers(item, layout, constants)).transpose();
        let mut rows = items.iter().map(read).collect::<Read<Rows>>()?;
        let is_labelled_start = step_of(items[0], layout) == Some(0) && items.len() > steps;
        if rows.len() > steps && (is_labelled_start || is_start(rows[0].as_ref(), start)) {
            rows.remove(0);
        }
        if rows.len() == steps { Ok(rows) } else { Err(Unreadable::WrongLength) }
    };
    let mut ways: Vec<Vec<&str>> =
        cuts(opened(text).1, Spaces::MayPart).into_iter().map(|items| by_step(items, layout)).collect();
    ways.sort_by_key(|items| items.len() != steps);
    ways.push(text.split(" | ").collect());
    if steps == 1 {
        ways.insert(0, vec![text]);
    }
    let mut reason = Unreadable::WrongLength;
    let mut tried = |items: &[&str]| {
        rows(items)
            .inspect_err(|other| {
                if reason == Unreadable::WrongLength {
                    reason = *other
                }
            })
            .ok()
    };
    let as_it_stands = ways.iter().find_map(|items| tried(items));
    let by_numbers = || numbered_rows(text);
    // x1 = 1, y1 = 2, x2 = …
    let by_names = || {
        let items = ways.iter().find(|items| items.len() > steps && items.iter().all(|item| label(item).is_some()))?;
        Some(items.chunks(layout.places.len()).map(|row| row.join("; ")).collect())
    };
    let mut regrouped = |rows: Option<Vec<String>>| tried(&rows?.iter().map(String::as_str).collect::<Vec<_>>());
    as_it_stands.or_else(|| regrouped(by_numbers())).or_else(|| regrouped(by_names())).ok_or(reason)
}

/// A square matrix, row after row.
pub fn matrix(text: &str, size: usize, constants: &Constants) -> Read<Entries<Number>> {
    let row = Layout::unnamed(size);
    let values = match text.split_once("diag").and_then(|(_, diagonal)| inside(diagonal.trim())) {
        Some(diagonal) => {
            let diagonal = numbers(diagonal, &row, constants)?.values;
            let entry = |place: usize| {
                if place.is_multiple_of(size + 1) { diagonal[place / size].clone() } else { Number::zero() }
            };
            (0..size * size).map(entry).collect()
        }
        None => match table(text, &row, size, &[], constants) {
            Ok(rows) if rows.iter().all(Option::is_some) => {
                rows.into_iter().flatten().flat_map(|row| row.values).collect()
            }
            _ => numbers(text, &Layout::unnamed(size * size), constants)?.values,
        },
    };
    Ok(Entries { values, may_turn: false })
}

/// Of several equations, those that are the answer: the iterate at `step`, or else the one thing that is no iterate.
pub fn among_working(text: &str, layout: &Layout, step: Option<usize>, constants: &Constants) -> Option<String> {
    let items = cut(text, |before, rest| {
        rest.starts_with(';') || (rest.starts_with(',') && !super::number::is_inside_number(before, rest))
    });
    let is_when = |item: &&str| {
        let lower = item.to_lowercase();
        (lower.starts_with("after ") && label(item).is_none())
            || (lower.starts_with("at ") && item.matches('=').count() <= 1)
    };
    let items: Vec<&str> = items.into_iter().filter(|item| !is_when(item)).collect();
    let is_iterate = |item: &str| {
        let stem = label(item).unwrap_or_default().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let is_derived = label(item).is_some_and(|label| label.contains(['\'', '∇', '∂', '/']));
        !is_derived
            && (layout.called(stem).is_some()
                || matches!(&*stem.to_lowercase(), "w" | "x" | "theta" | "θ" | "step" | "iteration"))
    };
    if items.len() > 1 && items.iter().any(|item| label(item).is_none()) {
        return None;
    }
    let is_answer = |item: &&str| match step {
        _ if items.len() == 1 => true,
        Some(step) => is_iterate(item) && step_of(item, layout) == Some(step),
        None if is_iterate(item) && step_of(item, layout).is_some() => false,
        // A formula before its value is working.
        None => sides(item)
            .pop()
            .is_some_and(|value| !value.contains(char::is_alphabetic) || super::number::read(value, constants).is_ok()),
    };
    Some(items.iter().copied().filter(is_answer).collect::<Vec<_>>().join("; ")).filter(|kept| !kept.is_empty())
}
