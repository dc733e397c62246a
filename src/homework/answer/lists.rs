//! Vectors and lists: where their entries part, and which parameter each is for.

use super::text::{cut, cut_at, inside, sides};
use super::{Constants, Layout, Read, Unreadable, number};
use crate::budget::Limits;
use crate::formula::{Declared, Formula};
use crate::number::{Number, Scalar};

/// A value for each of a layout's places.
#[derive(Clone, Debug)]
pub struct Entries<T> {
    pub values: Vec<T>,
    /// Whether the first may be the intercept's, because they came with no names.
    pub may_turn: bool,
}

impl<T: Clone> Entries<T> {
    /// The values as they stand or, if `is_turned` and they may be, with the first taken for the last.
    pub fn turned(&self, is_turned: bool) -> Vec<T> {
        let mut values = self.values.clone();
        values.rotate_left(usize::from(is_turned && self.may_turn));
        values
    }

    /// Each order that the values may have been meant in.
    pub fn readings(&self) -> impl Iterator<Item = Vec<T>> {
        [false, true]
            .into_iter()
            .filter(|is_turned| !is_turned || self.may_turn)
            .map(|is_turned| self.turned(is_turned))
    }
}

fn has_separator(text: &str) -> bool {
    cut(text, |_, rest| rest.starts_with([',', ';'])).len() > 1
}

/// Takes off outer brackets and heads such as `(x, y) =`. Returns the heads and the list.
pub fn opened(mut text: &str) -> (Vec<&str>, &str) {
    let mut heads = Vec::new();
    loop {
        if let Some(inner) = inside(text) {
            text = inner;
            continue;
        }
        let mut sides = sides(text);
        match sides.pop() {
            Some(last) if !sides.is_empty() && !has_separator(text) && inside(last).is_some() => {
                heads.extend(sides);
                text = last;
            }
            _ => return (heads, text),
        }
    }
}

/// Cuts at the spaces that stand between one entry and the next, and not around an `=`.
fn cut_at_spaces(text: &str) -> Vec<&str> {
    cut(text, |before, rest| {
        rest.starts_with(' ') && !before.ends_with([' ', '=', ':']) && !rest.trim_start().starts_with('=')
    })
}

/// Whether a space may part two entries, as it may numbers but not formulas.
#[derive(Clone, Copy, PartialEq)]
pub enum Spaces {
    MayPart,
    AreInside,
}

/// The ways to cut a list, the surest first. Semicolons, or spaces after some commas, leave other commas to be decimal.
pub fn cuts(text: &str, spaces: Spaces) -> Vec<Vec<&str>> {
    let by_semicolons = cut_at(text, ';');
    if by_semicolons.len() > 1 {
        return vec![by_semicolons];
    }
    let by_commas = cut_at(text, ',');
    // The 064 of 0,064 is no entry.
    let is_decimals = |item: &&str| item.starts_with('0') && item[1..].starts_with(|c: char| c.is_ascii_digit());
    let by_open_commas = cut(text, |before, rest| rest.starts_with(',') && !number::is_inside_number(before, rest));
    let by_spaces = (spaces == Spaces::MayPart && by_open_commas.len() == 1).then(|| cut_at_spaces(text));
    let is_mixed = by_open_commas.len() > 1 && !text.contains('.');
    let by_commas = (!by_commas[1..].iter().any(is_decimals)).then_some(by_commas);
    [by_commas, is_mixed.then_some(by_open_commas), by_spaces].into_iter().flatten().collect()
}

pub fn label(item: &str) -> Option<&str> {
    Some(sides(item)).filter(|sides| sides.len() > 1 && sides[0].contains(char::is_alphabetic)).map(|sides| sides[0])
}

fn without_and(text: &str) -> String {
    text.replace(", and ", ", ").replace(" and ", ", ")
}

/// For each entry of the layout, the item that its label gives it. `None` if the labels say nothing of the order.
fn arranged(labels: &[Option<&str>], layout: &Layout) -> Read<Option<Vec<usize>>> {
    let places: Vec<Option<usize>> = labels.iter().map(|label| layout.labelled((*label)?)).collect();
    if places.iter().all(Option::is_some) {
        let item =
            |wanted: &usize| places.iter().position(|place| *place == Some(*wanted)).ok_or(Unreadable::WrongNames);
        return layout.places.iter().map(item).collect::<Read<_>>().map(Some);
    }
    let is_in_place =
        places.iter().zip(&layout.places).all(|(place, wanted)| place.is_none_or(|place| place == *wanted));
    let is_head = labels[1..].iter().all(Option::is_none);
    // Names of the student's own, such as x and y for w1 and w2, are taken in their order only if they ascend.
    let are_own = labels.iter().all(Option::is_some)
        && places.iter().all(Option::is_none)
        && labels.is_sorted()
        && !layout.may_turn;
    if is_in_place && (is_head || are_own) { Ok(None) } else { Err(Unreadable::WrongNames) }
}

pub fn vector<T>(text: &str, layout: &Layout, spaces: Spaces, entry: impl Fn(&str) -> Read<T>) -> Read<Entries<T>> {
    let size = layout.places.len();
    if size == 1 {
        let text = Some(opened(text).1).filter(|list| !has_separator(list) && list.contains('=')).unwrap_or(text);
        let named = label(text).and_then(|label| layout.labelled(label));
        if named.is_some_and(|place| place != layout.places[0]) {
            return Err(Unreadable::WrongNames);
        }
        if spaces == Spaces::AreInside && has_separator(opened(text).1) {
            return Err(Unreadable::WrongLength);
        }
        return Ok(Entries { values: vec![entry(text)?], may_turn: false });
    }
    let text = without_and(text);
    let (heads, list) = opened(&text);
    let chain = sides(list);
    let (items, labels) = match cuts(list, spaces).into_iter().find(|items| items.len() == size) {
        Some(items) => {
            let tuple = heads
                .iter()
                .map(|head| cut(opened(head).1, |_, rest| rest.starts_with([',', ';'])))
                .find(|names| names.len() == size);
            let is_names = |names: &Vec<&str>| names.iter().all(|name| layout.labelled(name).is_some());
            let labels: Vec<_> = match tuple.filter(is_names) {
                Some(names) => names.into_iter().map(Some).collect(),
                None => items.iter().map(|item| label(item)).collect(),
            };
            (items, labels)
        }
        // x = y = 0.
        None if chain.len() == size + 1
            && chain[..size].iter().all(|name| layout.labelled(name).is_some())
            && !has_separator(list) =>
        {
            (vec![chain[size]; size], chain[..size].iter().copied().map(Some).collect())
        }
        None => return Err(Unreadable::WrongLength),
    };
    let order = arranged(&labels, layout)?;
    let values = (0..size).map(|place| entry(items[order.as_ref().map_or(place, |order| order[place])]));
    Ok(Entries { values: values.collect::<Read<_>>()?, may_turn: layout.may_turn && order.is_none() })
}

pub fn numbers(text: &str, layout: &Layout, constants: &Constants) -> Read<Entries<Number>> {
    match Number::from_digits(text) {
        Some(number) if layout.places.len() == 1 => Ok(Entries { values: vec![number], may_turn: false }),
        _ => vector(text, layout, Spaces::MayPart, |text| number::read(text, constants)),
    }
}

pub fn any_numbers(text: &str, most: usize, constants: &Constants) -> Read<Vec<Number>> {
    let list = opened(text).1;
    // With no count to go by, a comma between digits is decimal only if something else parts the entries.
    let has_spaces = cut_at_spaces(list).len() > 1;
    let mut ways = cuts(list, Spaces::MayPart);
    if has_spaces {
        ways.reverse();
    }
    ways.retain(|items| items.len() > 1);
    let items = ways.into_iter().next().unwrap_or(vec![list]);
    if items.len() > most {
        return Err(Unreadable::TooLong);
    }
    items.into_iter().map(|item| number::read(item, constants)).collect()
}

/// The two ends of an interval.
pub fn pair(text: &str) -> Option<[&str; 2]> {
    cuts(text.trim(), Spaces::AreInside).into_iter().find_map(|items| items.try_into().ok())
}

/// A fitted line such as `y = 0.7x + 0.3`, as its slope and intercept by name.
pub fn of_line(text: &str, layout: &Layout) -> Option<String> {
    let line = sides(text)
        .pop()
        .filter(|line| layout.called("slope").is_some() && layout.places.len() == 2 && line.len() < 80)?;
    let line =
        Formula::parse(line, Declared::All(&["x".into()]), &Limits::DEFAULT).ok().filter(|_| !line.contains('^'))?;
    let [intercept, next, far] = [0.0, 1.0, 7.0].map(|x| line.value(&[Number::typed(x)]));
    let slope = next - intercept.clone();
    let is_line = !slope.is_zero() && far.side_of(&(intercept.clone() + Number::typed(7.0) * slope.clone())).is_eq();
    is_line.then(|| format!("slope = {slope}; intercept = {intercept}"))
}
