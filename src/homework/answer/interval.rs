//! A range of rates: an interval, inequalities in any name for the rate, or words for those.

use super::text::{cut, inside, sides};
use super::{Constants, Read, Unreadable, lists, number};
use crate::formula::canonical_name;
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
#[rustfmt::skip]
const PHRASES: [(&str, &str); 28] = [
    ("less than or equal to", "≤"), ("smaller than or equal to", "≤"), ("greater than or equal to", "≥"), ("up to and including", "≤"),
    ("up to but not including", "<"), ("up to but excluding", "<"), ("at most", "≤"), ("at least", "≥"), ("less than", "<"),
    ("smaller than", "<"), ("lower than", "<"), ("below", "<"), ("under", "<"), ("greater than", ">"), ("larger than", ">"),
    ("bigger than", ">"), ("higher than", ">"), ("more than", ">"), ("above", ">"), ("positive", ""), ("zero", "0"), ("one", "1"),
    ("two", "2"), (" and ", ";"), (" but ", ";"), ("&&", ";"), (" in ", "∈"), (" of ", " "),
];
const DENIED_SIGNS: [(&str, &str); 4] = [("<", "≥"), (">", "≤"), ("≤", ">"), ("≥", "<")];
/// All that may be said around the rate. Any other word might change the meaning, as "diverges" would.
const AROUND_THE_RATE: &str = "a an the any all every anything each it for if iff when whenever only as long provided that is are be must should \
    has have to need needs we with converge converges convergence convergent stable stability strictly learning rate rates step size sizes \
    stepsize learning_rate step_size lr value values range interval so open exactly run runs gd descent gradient answer";
/// How the ends are said to be, longer phrases first.
#[rustfmt::skip]
const ENDS: [(&str, bool); 22] = [
    ("exclusive of both ends", false), ("not including either", false), ("not including both", false), ("neither included", false), ("both exclusive", false),
    ("not including the ends", false), ("not including the endpoints", false), ("excluding the endpoints", false), ("excluding the ends", false),
    ("endpoints excluded", false), ("ends excluded", false), ("excluding both", false), ("both excluded", false), ("not inclusive", false),
    ("non-inclusive", false), ("not included", false), ("exclusively", false), ("exclusive", false), ("strictly", false),
    ("open interval", false), ("inclusive", true), ("both included", true),
];

struct Reader<'a>(&'a Constants);

impl Reader<'_> {
    fn end(&self, text: &str, is_closed: bool) -> Read<End> {
        let at = match text.trim_start_matches('+') {
            "∞" | "inf" | "infinity" => Number::inexact(f64::INFINITY),
            "-∞" | "-inf" | "-infinity" => Number::inexact(f64::NEG_INFINITY),
            _ => number::read(text, self.0)?,
        };
        Ok(End { at, is_closed })
    }

    /// `(a, b]`, or `]a, b]` as in France.
    fn bracketed(&self, text: &str) -> Read<Interval> {
        let opening = text.find(['(', '[', ']']).ok_or(Unreadable::Garbled)?;
        let (head, text) = text.split_at(opening);
        let ends = text[1..].strip_suffix([')', '[', ']']).and_then(lists::pair);
        let [low, high] =
            ends.filter(|_| self.is_rate(head.trim_end_matches([' ', '=', '∈']))).ok_or(Unreadable::Garbled)?;
        Ok(Interval { low: self.end(low, text.starts_with('['))?, high: self.end(high, text.ends_with(']'))? })
    }

    /// "Between 0 and 1, exclusive". `None` if it is not of that form.
    fn between(&self, text: &str) -> Option<Read<Interval>> {
        let said = ENDS.iter().find(|(words, _)| text.contains(words));
        let bare = said.map_or(text.into(), |(words, _)| text.replace(words, "").replace("()", ""));
        let bare = bare.trim_matches([' ', ',', ';']);
        let (head, low, high) = match (bare.split_once("between "), bare.split_once("from ")) {
            (Some((head, ends)), _) => ends.split_once(" and ").map(|(low, high)| (head, low, high))?,
            (_, Some((head, ends))) => ends.split_once(" to ").map(|(low, high)| (head, low, high))?,
            _ => bare
                .split_once(" to ")
                .filter(|(low, _)| self.end(low, false).is_ok())
                .map(|(low, high)| ("", low, high))?,
        };
        let interval = || {
            let is_closed = said.is_some_and(|(_, is_closed)| *is_closed);
            let interval = Interval { low: self.end(low.trim(), is_closed)?, high: self.end(high.trim(), is_closed)? };
            match (self.is_rate(head), said) {
                (false, _) => Err(Unreadable::Garbled),
                (_, None) => Err(Unreadable::UnclearEnds),
                _ => Ok(interval),
            }
        };
        Some(interval())
    }

    /// A symbol for the rate, a few words for it, or nothing.
    fn is_rate(&self, text: &str) -> bool {
        let is_symbol = |word: &str| {
            let name = canonical_name(word).unwrap_or_default();
            let stem = name.split('_').next().unwrap_or_default().trim_end_matches(char::is_numeric);
            let is_letter = stem.chars().count() == 1
                || ["eta", "alpha", "gamma", "epsilon", "lambda", "mu", "rho", "tau"].contains(&stem);
            is_letter && !self.0.names.contains(&name)
        };
        let words = text.split([' ', ':', ',']).flat_map(|word| word.split('-')).filter(|word| !word.is_empty());
        let mut others = words.filter(|word| {
            !AROUND_THE_RATE.split(' ').any(|known| known == *word) || self.0.names.iter().any(|name| name == word)
        });
        !text.trim_start().starts_with('-') && others.next().is_none_or(is_symbol) && others.next().is_none()
    }

    /// A bound without the words before it, as in "converges for 0".
    fn bound<'t>(&self, text: &'t str) -> &'t str {
        let starts = text.match_indices(' ').map(|(place, _)| place).take(12);
        let is_lead =
            |place: &usize| text[..*place].split([' ', ':']).all(|word| word.len() != 1 && self.is_rate(word));
        starts.filter(is_lead).last().map_or(text, |place| &text[place + 1..])
    }

    fn inequalities(&self, text: &str) -> Read<Interval> {
        let is_sign = |c: char| "<≤>≥".contains(c);
        let text = inside(text).filter(|_| !text.starts_with('<')).unwrap_or(text);
        let mut low = None;
        let mut high = None;
        let clauses = cut(text, |before, rest| {
            rest.starts_with(';') || (rest.starts_with(',') && !number::is_inside_number(before, rest))
        });
        for clause in clauses {
            let parts: Vec<&str> = clause.split(is_sign).map(str::trim).collect();
            if parts.len() == 1 && !self.is_rate(clause) {
                return Err(Unreadable::Garbled);
            }
            for (pair, sign) in parts.windows(2).zip(clause.matches(is_sign)) {
                let (less, more) = if "<≤".contains(sign) { (pair[0], pair[1]) } else { (pair[1], pair[0]) };
                // In `e < 2` or `0 < e`, the side that is no number is the rate.
                let is_name = |side: &str, other: &str| {
                    self.is_rate(side) && (!self.is_rate(other) || number::read(side, self.0).is_err())
                };
                let (slot, bound) = match (is_name(less, more), is_name(more, less)) {
                    (true, false) => (&mut high, more),
                    (false, true) => (&mut low, less),
                    _ => return Err(Unreadable::Garbled),
                };
                let is_number = |side: &&str| {
                    !side.contains(|c: char| c.is_alphabetic())
                        || number::read(side, self.0).is_ok()
                        || self.is_rate(side)
                };
                if !sides(bound).iter().rev().skip(1).all(|side| is_number(side) || side.contains('/')) {
                    return Err(Unreadable::Garbled);
                }
                if slot.replace(self.end(self.bound(bound), "≤≥".contains(sign))?).is_some() {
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
}

pub fn read(text: &str, constants: &Constants) -> Read<Interval> {
    let reader = Reader(constants);
    // A lone capital may be one of the problem's symbols.
    let lowered = |word: &str| {
        if word.contains(char::is_lowercase) && !word.contains(['\\', '/']) { word.to_lowercase() } else { word.into() }
    };
    let text = text.split(' ').map(lowered).collect::<Vec<_>>().join(" ").replace("LR", "lr");
    // After working, as in `|1 − 2η| < 1, so 0 < η < 1`, the conclusion counts.
    let conclusion = [" so ", " i.e. ", " therefore ", " hence ", "⇒", "=>", "⇔", "→"]
        .iter()
        .filter_map(|word| text.rsplit_once(word));
    let conclusion = conclusion
        .filter(|(working, _)| working.contains(['<', '>']))
        .map(|(_, last)| last.trim())
        .min_by_key(|last| last.len());
    let text = conclusion.unwrap_or(&text);
    // {η | 0 < η < 1}
    let set = text.strip_prefix('{').and_then(|set| set.strip_suffix('}')?.split_once(['|', ':']));
    let text = set.filter(|(name, _)| reader.is_rate(name)).map_or(text, |(_, condition)| condition.trim());
    if let Some(interval) = reader.between(text) {
        return interval;
    }
    let text = PHRASES.iter().fold(format!(" {text}"), |text, (words, sign)| text.replace(words, sign));
    let text = DENIED_SIGNS.iter().fold(text, |text, (sign, opposite)| {
        text.replace(&format!(" not {sign}"), &format!(" {opposite}"))
            .replace(&format!(" no {sign}"), &format!(" {opposite}"))
    });
    super::remarks::check_is_plain(&text)?;
    let remarks = ["(strict)", "(exclusive)", "(open)", "exclusive", "open"];
    let is_open = !text.contains(['≤', '≥', '[', ']']);
    let text = remarks.iter().find_map(|remark| text.strip_suffix(remark).filter(|_| is_open)).unwrap_or(&text);
    let text = text.trim_matches([' ', ';', ',']);
    if text.contains(['<', '≤', '>', '≥']) { reader.inequalities(text) } else { reader.bracketed(text) }
}
