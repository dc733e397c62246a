//! A range of rates: an interval, or inequalities in any name for the rate.

use super::text::{cut, hedges, sides};
use super::{Read, Unreadable, lists, number};
use crate::number::{Number, Scalar};

#[derive(Clone, Debug)]
pub struct End {
    pub at: Number,
    pub is_closed: bool,
}

/// With no lower end given, it is an open zero; with no upper end, infinity.
#[derive(Clone, Debug)]
pub struct Interval {
    pub low: End,
    pub high: End,
}

/// Longer phrases first.
const PHRASES: [(&str, &str); 16] = [
    ("less than or equal to", "≤"),
    ("greater than or equal to", "≥"),
    ("up to and including", "≤"),
    ("at most", "≤"),
    ("at least", "≥"),
    ("less than", "<"),
    ("smaller than", "<"),
    ("lower than", "<"),
    ("below", "<"),
    ("under", "<"),
    ("greater than", ">"),
    ("larger than", ">"),
    ("above", ">"),
    (" and ", ";"),
    ("&&", ";"),
    (" in ", "∈"),
];

fn end(text: &str, is_closed: bool) -> Read<End> {
    let at = match text.trim_start_matches('+') {
        "∞" | "inf" | "infinity" => Number::inexact(f64::INFINITY),
        "-∞" | "-inf" | "-infinity" => Number::inexact(f64::NEG_INFINITY),
        _ => number::read(text)?,
    };
    Ok(End { at, is_closed })
}

/// `(a, b]`, or `]a, b]` as in France.
fn bracketed(text: &str) -> Option<Read<Interval>> {
    let inner = text.strip_prefix(['(', '[', ']'])?.strip_suffix([')', '[', ']'])?;
    let [low, high] = lists::pair(inner)?;
    Some(end(low, text.starts_with('[')).and_then(|low| Ok(Interval { low, high: end(high, text.ends_with(']'))? })))
}

/// A name or a few words, and no arithmetic.
fn is_rate(text: &str) -> bool {
    let stem = text.split('_').next().unwrap_or_default();
    stem.chars().all(|c| c.is_alphabetic() || " \\-:".contains(c))
        && !stem.starts_with('-')
        && !matches!(stem, "inf" | "infinity")
}

pub fn read(text: &str) -> Read<Interval> {
    let text = PHRASES.iter().fold(text.to_lowercase(), |text, (words, sign)| text.replace(words, sign));
    if hedges(&text) {
        return Err(Unreadable::SeveralAnswers);
    }
    let text = text.rsplit('∈').next().unwrap_or_default().trim();
    let is_sign = |c: char| "<≤>≥".contains(c);
    if !text.contains(is_sign) {
        return bracketed(text).or_else(|| bracketed(sides(text).pop()?)).unwrap_or(Err(Unreadable::Garbled));
    }
    let text = super::text::inside(text).filter(|_| !text.starts_with('<')).unwrap_or(text);
    let (mut low, mut high) = (None, None);
    for clause in cut(text, |before, rest| {
        rest.starts_with(';') || (rest.starts_with(',') && !number::is_inside_number(before, rest))
    }) {
        let parts: Vec<&str> = clause.split(is_sign).map(str::trim).collect();
        if parts.len() == 1 {
            return Err(Unreadable::Garbled);
        }
        for (pair, sign) in parts.windows(2).zip(clause.matches(is_sign)) {
            let (less, more) = if "<≤".contains(sign) { (pair[0], pair[1]) } else { (pair[1], pair[0]) };
            // In `e < 2` or `0 < e`, the side that is no number is the rate.
            let is_name = |side: &str, other: &str| is_rate(side) && (!is_rate(other) || number::read(side).is_err());
            let (slot, bound) = match (is_name(less, more), is_name(more, less)) {
                (true, false) => (&mut high, more),
                (false, true) => (&mut low, less),
                _ => return Err(Unreadable::Garbled),
            };
            if slot.replace(end(bound, "≤≥".contains(sign))?).is_some() {
                return Err(Unreadable::SeveralAnswers);
            }
        }
    }
    let open = |at| End { at, is_closed: false };
    Ok(Interval {
        low: low.unwrap_or(open(Number::zero())),
        high: high.unwrap_or(open(Number::inexact(f64::INFINITY))),
    })
}
