//! An answer as a row of terms. A word that is not known makes it unreadable.

use std::sync::Arc;

use super::claim::{Amount, Claim, Relation, SYMBOLS};
use super::lexicon::{Noun, Term, look_up};
use crate::analysis::Case;
use crate::budget::Limits;
use crate::formula::{Declared, Formula, canonical_name};
use crate::homework::answer::text::powers;
use crate::homework::answer::{Read, Unreadable};
use crate::number::{Number, Scalar};

const CASES: [Case; 8] = [Case::A, Case::B, Case::C, Case::D, Case::E, Case::F, Case::G, Case::H];
const MOST_POWERS: usize = 4;

fn without_contractions(text: &str) -> String {
    let expand = |word: &str| {
        let bare = word.trim_end_matches(|c: char| !c.is_alphabetic());
        let lower = bare.to_lowercase();
        let rest = &word[bare.len()..];
        let stem = lower.strip_suffix("n't").or(lower.strip_suffix("nt"));
        match (stem, lower.rsplit_once('\'')) {
            (Some("do" | "does" | "did" | "is" | "are" | "wo" | "ca" | "would" | "should" | "has" | "need"), _) => {
                format!("not{rest}")
            }
            (_, Some((stem, "s" | "ll" | "re" | "d" | "ve"))) => format!("{stem}{rest}"),
            _ => word.into(),
        }
    };
    text.split(' ').map(expand).collect::<Vec<_>>().join(" ")
}

fn letters_of(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len())]
}

/// The length of the mathematics that `text` starts with: numbers and symbols, joined by operators.
fn mathematics(text: &str) -> usize {
    let mut place = 0;
    let mut end = 0;
    let mut depth = 0_usize;
    let mut follows_operand = false;
    let mut is_in_bars = false;
    while let Some(character) = text[place..].chars().next() {
        let rest = &text[place..];
        let word = letters_of(rest);
        let is_digit_next = || rest[1..].starts_with(|c: char| c.is_ascii_digit());
        let is_symbol = !word.is_empty() && canonical_name(word).is_some_and(|name| SYMBOLS.contains(&name.as_str()));
        let is_exponent =
            word == "e" && follows_operand && rest[1..].starts_with(|c: char| c == '-' || c.is_ascii_digit());
        match character {
            ' ' if place == 1 && !is_in_bars && depth == 0 && !follows_operand => break,
            ' ' if follows_operand && depth == 0 && !is_in_bars => {
                let next = rest.trim_start();
                let is_sign = next.starts_with('-') && !next[1..].starts_with(' ');
                if is_sign || !next.starts_with(['+', '-', '*', '/', '·', '×', '^']) {
                    break;
                }
            }
            ' ' => {}
            '0'..='9' => follows_operand = true,
            '.' if is_digit_next() => follows_operand = false,
            '-' => follows_operand = false,
            '+' | '*' | '/' | '·' | '×' | '^' if follows_operand => follows_operand = false,
            '(' => (depth, follows_operand) = (depth + 1, false),
            ')' if depth > 0 => depth -= 1,
            '|' => (is_in_bars, follows_operand) = (!is_in_bars, is_in_bars),
            _ if is_symbol || is_exponent => follows_operand = is_symbol,
            _ => break,
        }
        place += word.len().max(character.len_utf8());
        if follows_operand && depth == 0 && !is_in_bars && character != ' ' {
            end = place;
        }
    }
    // A symbol alone is a noun.
    if letters_of(text).len() == end { 0 } else { end }
}

fn amount(text: &str) -> Read<Amount> {
    if let Some(number) = Number::from_digits(text) {
        return Ok(Amount::number(number.value()));
    }
    if powers(text) > MOST_POWERS {
        return Err(Unreadable::TooLong);
    }
    let symbols = SYMBOLS.map(String::from);
    let formula = Formula::parse(text, Declared::All(&symbols), &Limits::DEFAULT).map_err(|_| Unreadable::Garbled)?;
    Ok(if formula.is_constant() {
        Amount::number(formula.value(&[0.0; SYMBOLS.len()]))
    } else {
        Amount::Formula(Arc::new(formula))
    })
}

/// A point such as `(0, 0)`, and its length.
fn point(text: &str) -> Option<(usize, Term)> {
    let (inside, _) = text.strip_prefix('(')?.split_once(')').filter(|(inside, _)| inside.contains(','))?;
    let entries = inside.split(',').map(|entry| Some(Number::from_digits(entry.trim())?.value()));
    Some((inside.len() + 2, Term::Value(Amount::Numbers(entries.collect::<Option<_>>()?))))
}

/// `w`, `x_1`, `w*`, `f(w)`, `f'(w)` or `|w - 3|`, and its length.
fn notation(text: &str) -> Option<(usize, Term)> {
    let is_parameter = |word: &str| matches!(word, "w" | "x" | "y" | "z" | "W");
    if let Some((inside, _)) = text.strip_prefix('|').and_then(|rest| rest.split_once('|')) {
        return is_parameter(letters_of(inside.trim_start())).then_some((inside.len() + 2, Term::Noun(Noun::Distance)));
    }
    for (head, noun) in [("f(", Noun::Loss), ("J(", Noun::Loss), ("f'(", Noun::Gradient), ("∇f(", Noun::Gradient)] {
        if text.starts_with(head) {
            return Some((text.find(')')? + 1, Term::Noun(noun)));
        }
    }
    let length = text.find(|c: char| !c.is_alphanumeric() && !"_{}^*".contains(c)).unwrap_or(text.len());
    let name = &text[..length];
    let stem = name.split(|c: char| !c.is_ascii_alphabetic()).next().filter(|stem| is_parameter(stem))?;
    // `w - 3`, `w - w*`.
    if let Some(rest) = text[length..].strip_prefix(" - ").or(text[length..].strip_prefix('-')) {
        let minimum = rest.find(|c: char| !c.is_ascii_digit() && !"wx*".contains(c)).unwrap_or(rest.len());
        if minimum > 0 && !rest[minimum..].starts_with(char::is_alphabetic) {
            return Some((text.len() - rest.len() + minimum, Term::Noun(Noun::Distance)));
        }
    }
    let term = match canonical_name(name) {
        _ if name.contains('*') => Term::Minimum,
        Some(name) if name.ends_with(|c: char| c.is_ascii_digit()) => Term::Name(name),
        _ => Term::Name(stem.to_lowercase()),
    };
    Some((length, term))
}

/// A case's letter: a capital that stands alone, or any letter that is announced or is the whole answer.
fn case_letter(before: &str, text: &str) -> Option<Term> {
    let [letter] = *letters_of(text).as_bytes() else { return None };
    let case = *CASES.get(usize::from(letter.to_ascii_uppercase() - b'A'))?;
    let after = &text[1..];
    let is_first = !before.contains(char::is_alphanumeric);
    let is_announced = before.trim_end_matches([' ', '_', '(']).to_lowercase().ends_with("case");
    let stands_apart =
        is_first && (after.is_empty() || after.starts_with([')', ':', ',', ']']) || after.starts_with(" -"));
    // "A slow crawl" names no case.
    let is_article =
        letter == b'A' && after.strip_prefix(' ').is_some_and(|next| !matches!(letters_of(next), "" | "or" | "and"));
    let is_capital = letter.is_ascii_uppercase() && !is_article && !after.starts_with(".g");
    (is_announced || stands_apart || is_capital).then_some(Term::Says(Claim::Case(case)))
}

/// The words that `text` starts with, as far as only spaces and hyphens part them, each with its end.
fn opening_words(text: &str) -> (Vec<String>, Vec<usize>) {
    let mut words = Vec::new();
    let mut ends = Vec::new();
    let mut place = 0;
    while words.len() < 8 {
        let rest = &text[place..];
        let length = rest.find(|c: char| !c.is_alphanumeric() && c != '∞').unwrap_or(rest.len());
        if length == 0 {
            break;
        }
        words.push(rest[..length].to_lowercase());
        ends.push(place + length);
        let is_abbreviation = length == 1 && rest[1..].starts_with('.');
        if !is_abbreviation && !rest[length..].starts_with([' ', '-', '_']) {
            break;
        }
        place += length + 1;
    }
    (words, ends)
}

fn sign(before: &str, text: &str) -> Option<Term> {
    let character = text.chars().next()?;
    let after = &text[character.len_utf8()..];
    Some(match character {
        '<' => Term::Compare(Relation::Below),
        '>' => Term::Compare(Relation::Above),
        '≤' => Term::Compare(Relation::AtMost),
        '≥' => Term::Compare(Relation::AtLeast),
        '=' if after.starts_with('>') => Term::So,
        '=' => Term::Compare(Relation::Equal),
        '→' if after.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-') => Term::Move,
        '→' | '⇒' | '∴' => Term::So,
        '-' if before.ends_with(char::is_alphanumeric) && !after.starts_with(' ') => Term::Filler,
        '.' if before.ends_with("e.g") || before.ends_with("i.e") => Term::Filler,
        '/' => Term::Or,
        '?' => Term::Doubt,
        ',' | ';' | ':' | '.' | '!' | '-' | '(' | ')' | '[' | ']' | '&' | '+' | '…' => Term::Pause,
        ' ' | '_' | '\'' | '*' => Term::Filler,
        '±' if !after.starts_with(|c: char| c.is_ascii_digit()) => Term::Filler,
        _ => return None,
    })
}

/// The term that `text` starts with, and its length.
fn next_term(before: &str, text: &str) -> Read<(usize, Term)> {
    if let Some(found) = point(text).or_else(|| notation(text)) {
        return Ok(found);
    }
    if let Some(letter) = case_letter(before, text) {
        return Ok((1, letter));
    }
    let is_hyphen = text.starts_with('-') && before.ends_with(char::is_alphabetic);
    let length = if is_hyphen || text.starts_with(' ') { 0 } else { mathematics(text) };
    let (words, ends) = opening_words(text);
    match look_up(&words).map(|(count, term)| (ends[count - 1], term)) {
        Some((end, term)) if end > length => Ok((end, term.clone())),
        _ if length > 0 => Ok(match (amount(&text[..length])?, text[length..].starts_with('%')) {
            (Amount::Numbers(percent), true) => (length + 1, Term::Value(Amount::Share(percent[0] / 100.0))),
            (amount, _) => (length, Term::Value(amount)),
        }),
        _ if text.starts_with("=>") => Ok((2, Term::So)),
        _ => {
            let length = text.chars().next().map_or(1, char::len_utf8);
            Ok((length, sign(before, text).ok_or(Unreadable::UnknownWord)?))
        }
    }
}

pub fn terms(text: &str) -> Read<Vec<Term>> {
    let text = without_contractions(text)
        .replace("way too", "far too")
        .replace("-∞", "minus infinity")
        .replace(" -inf", " minus inf")
        .replace('\\', "");
    let mut terms = Vec::new();
    let mut place = 0;
    while place < text.len() {
        let (length, term) = next_term(&text[..place], &text[place..])?;
        place += length;
        match (terms.as_mut_slice(), term) {
            (_, Term::Filler) | ([] | [.., Term::Pause], Term::Pause) => {}
            (_, Term::Doubt) => return Err(Unreadable::SeveralAnswers),
            // "Bigger and bigger" is one change.
            ([.., first, Term::Pause], second)
                if *first == second
                    && matches!(
                        second,
                        Term::Trend(_) | Term::Drift(_) | Term::More | Term::Less | Term::Away | Term::Toward
                    ) =>
            {
                terms.pop();
            }
            (_, term) => terms.push(term),
        }
    }
    Ok(terms)
}
