//! Measuring, cutting and wrapping text, by the widths that Helvetica, Arial and Liberation Sans share.

use unicode_width::UnicodeWidthChar;

use crate::render::words::harmless;

pub const FONTS: &str = "Helvetica,Arial,'Liberation Sans',sans-serif";

/// In hundredths of the font's size, from the space to the tilde.
#[rustfmt::skip]
const WIDTHS: [u8; 95] = [
    28, 28, 36, 56, 56, 89, 67, 20, 34, 34, 39, 59, 28, 34, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56, 56, 56, 28, 28, 59, 59, 59, 56,
    102, 67, 67, 73, 73, 67, 62, 78, 73, 28, 50, 67, 56, 84, 73, 78, 67, 78, 73, 67, 62, 73, 67, 95, 67, 67, 62, 28, 28, 28, 47, 56,
    34, 56, 56, 50, 56, 56, 28, 56, 56, 23, 23, 50, 23, 84, 56, 56, 56, 56, 34, 50, 28, 56, 50, 73, 50, 50, 50, 34, 26, 34, 59,
];

/// Errs on the wide side for what is not in the table.
fn advance(character: char) -> f64 {
    match (character, character.width()) {
        (' '..='~', _) => f64::from(WIDTHS[character as usize - 32]) / 100.0,
        ('·' | '²' | '³', _) => 0.34,
        ('−' | '×' | 'η' | 'λ' | 'μ' | 'β', _) => 0.59,
        (_, Some(0)) => 0.2,
        (..'\u{250}', _) => 0.78,
        (_, Some(2)) => 1.3,
        _ => 1.05,
    }
}

pub fn width(text: &str, size: f64) -> f64 {
    size * text.chars().map(harmless).map(advance).sum::<f64>()
}

/// The byte at which a text grows wider than `room`, if it does.
fn overflow(text: &str, size: f64, room: f64) -> Option<usize> {
    let mut used = 0.0;
    text.char_indices().find_map(|(place, character)| {
        used += size * advance(harmless(character));
        (used > room + 1e-6).then_some(place)
    })
}

/// The text, with an ellipsis for what does not fit.
pub fn fitted(text: &str, size: f64, room: f64) -> String {
    match overflow(text, size, room).and_then(|_| overflow(text, size, room - size * advance('…'))) {
        Some(end) => format!("{}…", text[..end].trim_end()),
        None => text.into(),
    }
}

/// Lines that fit, broken at spaces where there are any.
pub fn wrapped(text: &str, size: f64, room: f64, most_lines: usize) -> Vec<String> {
    let (mut lines, mut rest) = (Vec::new(), text.trim());
    while let Some(end) = overflow(rest, size, room).filter(|_| lines.len() + 1 < most_lines) {
        let end = rest[..end].rfind(' ').filter(|space| 2 * space > end).unwrap_or(end);
        lines.push(rest[..end].to_string());
        rest = rest[end..].trim_start();
    }
    lines.extend((!rest.is_empty()).then(|| fitted(rest, size, room)));
    lines
}

/// With a real minus sign before each negative number.
pub fn with_minus(text: &str) -> String {
    let word = |word: &str| match word.strip_prefix('-').filter(|rest| rest.starts_with(char::is_numeric)) {
        Some(size) => format!("−{size}"),
        None => word.into(),
    };
    text.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// A tick's label as it is printed in a book: `-2e-5` is ("−2×10", "−5").
pub fn scientific(label: &str) -> (String, String) {
    let label = label.replace('-', "−");
    match label.split_once('e') {
        Some((digits @ ("1" | "−1"), exponent)) => (format!("{digits}0"), exponent.into()),
        Some((digits, exponent)) => (format!("{digits}×10"), exponent.into()),
        None => (label, String::new()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_outgrows_its_room() {
        for text in ["W".repeat(500), "学習率 ".repeat(80), "a b ".repeat(99), "e\u{301}".repeat(900)] {
            let lines = wrapped(&text, 13.0, 200.0, 3);
            assert!(lines.len() == 3 && lines[2].ends_with('…'));
            assert!(lines.iter().all(|line| width(line, 13.0) <= 200.1));
        }
        assert_eq!(wrapped("one two three", 10.0, 45.0, 3), ["one two", "three"]);
    }
}
