//! The words around a number: "the slope is 0.733 (3 s.f.)" is `slope = 0.733`.

use super::{Layout, Read, Unreadable};

/// What `3` is followed by in a note on rounding, longer spellings first.
#[rustfmt::skip]
const PRECISIONS: [&str; 17] = [
    "significant figures", "significant figure", "significant digits", "sig. figs", "sig. fig", "sig figs", "sig fig", "sigfigs",
    "decimal places", "decimal place", "decimals", "s.f", "s f", "sf", "d.p", "d p", "dp",
];
const ASIDES: [&str; 8] =
    ["(approx)", "(approx.)", "(approximately)", "(exact)", "(exactly)", "(rounded)", " approx", " approximately"];
const REASONS: [&str; 4] = [" because ", " since ", "(because ", "(since "];
#[rustfmt::skip]
const LINKS: [(&str, &str); 19] = [
    (" is equal to ", " = "), (" equals ", " = "), (" will be ", " = "), (" would be ", " = "), (" becomes ", " = "), (" is at ", " = "),
    (" is ", " = "), (" are ", " = "), (" and then ", "; "), (" and so ", "; "), (" then ", "; "), (" so ", "; "), (" therefore ", "; "),
    (" hence ", "; "), (" giving ", "; "), ("⇒", "; "),
    (" minus ", " -"), (" negative ", " -"), (" = needed", ""),
];
/// Words that would turn an answer round, or leave it open.
const DENIALS: [&str; 8] = ["not", "never", "neither", "nor", "except", "isn", "cannot", "maybe"];

fn find_ignoring_case(text: &str, part: &str) -> Option<usize> {
    text.to_ascii_lowercase().find(part)
}

/// Whether the text denies something or offers a choice, as in `not w = 1` or `1 or 2`.
pub fn check_is_plain(text: &str) -> Read<()> {
    let mut words = text.split(|c: char| !c.is_alphabetic());
    match words.find(|word| DENIALS.iter().chain(&["or"]).any(|known| word.eq_ignore_ascii_case(known))) {
        Some(word) if word.eq_ignore_ascii_case("or") => Err(Unreadable::SeveralAnswers),
        None if !text.contains('≠') && !text.contains("\\ne") => Ok(()),
        _ => Err(Unreadable::Garbled),
    }
}

/// Where the first note such as `(3sf)` or `, to 2 d.p.` stands.
fn precision_note(text: &str) -> Option<std::ops::Range<usize>> {
    let lower = text.to_ascii_lowercase();
    let note_at = |(place, unit): (usize, &str)| {
        let counted = lower[..place].trim_end();
        let uncounted = ["two", "three", "four"].iter().find_map(|count| counted.strip_suffix(count));
        let before = uncounted.or(counted.strip_suffix(|c: char| c.is_ascii_digit()))?;
        if !before.ends_with([' ', '(', '[']) {
            return None;
        }
        let before = ["to", "rounded", "correct", "(", "[", ","]
            .iter()
            .fold(before, |before, word| before.trim_end().strip_suffix(word).unwrap_or(before));
        let after = lower[place + unit.len()..].trim_start_matches('.');
        let is_bracketed = lower[before.len()..place].contains(['(', '[']);
        let after = if is_bracketed { after.strip_prefix([')', ']'])? } else { after };
        (!after.starts_with(char::is_alphabetic)).then_some(before.len()..lower.len() - after.len())
    };
    PRECISIONS.iter().flat_map(|unit| lower.match_indices(unit)).find_map(note_at)
}

pub fn without_precision(mut text: String) -> String {
    while let Some(note) = precision_note(&text) {
        text.replace_range(note, "");
    }
    text
}

/// Puts an `=` after a parameter's name that stands bare before its number.
fn with_equals(text: &str, layout: &Layout) -> String {
    let item = |item: &str| {
        let opening = item.len() - item.trim_start_matches([' ', '(']).len();
        let name = item[opening..].split_once(' ').filter(|(name, value)| {
            let is_number = value.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit() || c == '.');
            is_number
                && name.starts_with(char::is_alphabetic)
                && !name.contains([':', '='])
                && layout.labelled(name).is_some()
        });
        name.map_or(item.to_string(), |(name, value)| format!("{}{name} = {value}", &item[..opening]))
    };
    text.replace(" and ", ", ").replace(",,", ",").split_inclusive([',', ';']).map(item).collect()
}

/// The text without its notes on rounding, its reasons and its linking words.
pub fn without_remarks(text: String, layout: &Layout) -> Read<String> {
    if !text.contains(|c: char| c.is_alphabetic() || "…⇒≠".contains(c)) && !text.contains("...") {
        return Ok(text);
    }
    let mut text = text;
    if let Some(place) = REASONS.iter().filter_map(|reason| find_ignoring_case(&text, reason)).min() {
        text.truncate(place);
    }
    check_is_plain(&text)?;
    let mut text = without_precision(text);
    for aside in ASIDES {
        if text.to_ascii_lowercase().ends_with(aside) {
            text.truncate(text.len() - aside.len());
        }
    }
    let is_when = |place: &usize| !text[*place..].contains(['=', ',', ';', ':']) && !text[*place..].contains(" is ");
    if let Some(place) = text.rfind(" after ").filter(is_when).filter(|place| text[..*place].contains(char::is_numeric))
    {
        text.truncate(place);
    }
    // In "-4 at w = 1", the last number is not the answer.
    let is_where = |place: &usize| {
        let (before, after) = text.split_at(*place);
        let value = before.rsplit('=').next().unwrap_or_default().rsplit(" is ").next().unwrap_or_default();
        value.contains(char::is_numeric) && !value.contains(char::is_alphabetic) && after.matches('=').count() == 1
    };
    if let Some(place) = [" at ", " when ", " for "].iter().filter_map(|word| text.rfind(word)).find(is_where) {
        text.truncate(place);
    }
    let text =
        LINKS.iter().fold(format!(" {text}").replace("=>", "⇒"), |text, (words, sign)| text.replace(words, sign));
    let text = text.replace(" the ", " ").replace(" The ", " ").replace(",;", ";").replace('…', "...");
    // The dots of 0.333... are more digits, and those after a list are more entries.
    let text = ('0'..='9').fold(text, |text, digit| text.replace(&format!("{digit}..."), &digit.to_string()));
    let text = text.trim().trim_end_matches("...").trim_matches([' ', ',', ';']);
    Ok(with_equals(text, layout))
}
