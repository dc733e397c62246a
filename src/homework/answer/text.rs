//! Any answer as one plain line, and the cutting of that line outside its brackets.

use super::{Read, Unreadable};
use crate::number::{Number, Scalar};
use crate::request::Input;

const LONGEST_LABEL: usize = 40;
/// Each level of brackets costs a pass over the text.
const MOST_LEVELS: usize = 100;

pub fn is_blank(answer: &Input) -> bool {
    match answer {
        Input::Null => true,
        Input::Text(text) | Input::QueryText(text) => text.chars().all(|c| c.is_whitespace() || is_invisible(c)),
        Input::Numbers(numbers) => numbers.is_empty(),
        Input::List(items) => items.iter().all(is_blank),
        Input::Object(entries) => entries.iter().all(|(_, value)| is_blank(value)),
        _ => false,
    }
}

fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{FEFF}' | '\u{AD}')
}

/// Writes JSON as a student would, so that both are read in one way.
fn spell(answer: &Input, room: usize, text: &mut String) -> Read<()> {
    fn list<T>(
        items: impl Iterator<Item = T>,
        text: &mut String,
        item: impl Fn(T, &mut String) -> Read<()>,
    ) -> Read<()> {
        for (place, value) in items.enumerate() {
            text.push_str(if place == 0 { "[" } else { "; " });
            item(value, text)?;
        }
        text.push(']');
        Ok(())
    }
    let add = |part: &str, text: &mut String| {
        (text.len() + part.len() <= room).then(|| text.push_str(part)).ok_or(Unreadable::TooLong)
    };
    let numbers = |numbers: &[f64], text: &mut String| {
        list(numbers.iter(), text, |x, text| spell(&Input::Number(*x), room, text))
    };
    match answer {
        _ if is_blank(answer) => add("", text),
        Input::Null => Ok(()),
        Input::Bool(value) => add(if *value { "yes" } else { "no" }, text),
        Input::Number(number) => add(&Number::typed(*number).to_string(), text),
        Input::Text(part) | Input::QueryText(part) => add(part.trim(), text),
        Input::Numbers(all) => numbers(all, text),
        Input::Rows { width, numbers: all } => list(all.chunks((*width).max(1) as usize), text, numbers),
        Input::List(items) => list(items.iter(), text, |item, text| spell(item, room, text)),
        Input::Object(entries) => list(entries.iter(), text, |(name, value), text| {
            add(name, text)?;
            text.push('=');
            spell(value, room, text)
        }),
    }
}

/// The inside of the braces that `text` starts with, and what follows them.
fn argument(text: &str) -> (&str, &str) {
    text.trim_start().strip_prefix('{').and_then(|rest| rest.split_once('}')).unwrap_or(("", text))
}

/// Replaces the LaTeX that is layout and not arithmetic. The rest is left for the formula reader.
fn without_layout(text: &str) -> String {
    let mut plain = String::new();
    let mut rest = text;
    let mut open_cases = 0_usize;
    while let Some(place) = rest.find(['\\', '&']) {
        plain.push_str(&rest[..place]);
        let command = &rest[place..];
        let letters = command[1..].find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(command.len() - 1);
        let length = match command[1..].chars().next() {
            Some(symbol) if command.starts_with('\\') => 1 + if letters > 0 { letters } else { symbol.len_utf8() },
            _ => 1,
        };
        let (name, after) = command.split_at(length);
        rest = after;
        let meant = match name.strip_prefix('\\').unwrap_or(name) {
            "&" if open_cases == 0 => ",",
            "\\" if open_cases == 0 => ";",
            "left" | "right" if after.starts_with('|') => name,
            "left" | "right" | "big" | "Big" | "bigl" | "bigr" | "Bigl" | "Bigr" | "displaystyle" | "(" | ")" | "["
            | "]" | "!" => "",
            "boxed" | "mathbf" | "boldsymbol" | "vec" | "hat" | "bm" => "",
            "," | ";" | ":" | " " | "quad" | "qquad" => " ",
            "approx" | "simeq" | "sim" | "leftarrow" | "gets" => "=",
            "to" | "rightarrow" | "mapsto" => "→",
            "langle" | "{" => "(",
            "rangle" | "}" => ")",
            "lt" => "<",
            "gt" => ">",
            "le" | "leq" | "leqslant" => "≤",
            "ge" | "geq" | "geqslant" => "≥",
            "in" => "∈",
            "infty" => "∞",
            "partial" => "∂",
            "top" | "intercal" => "T",
            "text" | "textrm" | "textbf" | "mathrm" | "mathsf" if open_cases == 0 => {
                let (inside, after) = argument(after);
                rest = after;
                inside
            }
            edge @ ("begin" | "end") => {
                let (environment, after) = argument(after);
                let has_columns = edge == "begin" && environment == "array";
                rest = if has_columns { argument(after).1 } else { after };
                match (edge, environment.ends_with("cases")) {
                    ("begin", true) => {
                        open_cases += 1;
                        "{\\begin{cases}"
                    }
                    (_, true) => {
                        open_cases = open_cases.saturating_sub(1);
                        "\\end{cases}}"
                    }
                    ("begin", _) => "[",
                    _ => {
                        plain.truncate(plain.trim_end_matches([' ', ';']).len());
                        "]"
                    }
                }
            }
            _ => name,
        };
        plain.push_str(meant);
    }
    (plain + rest).replace("{,}", ",")
}

/// Line ends part entries, unless something else already does.
fn joined_lines(text: &str) -> String {
    let mut joined = String::new();
    let is_latex = text.contains("\\begin");
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let runs_on = joined.is_empty()
            || is_latex
            || joined.ends_with([',', ';', '[', '(', '=', '+', '-', '*', '/'])
            || line.starts_with([',', ';', ']', ')', '=']);
        joined = joined + if runs_on { " " } else { "; " } + line;
    }
    joined
}

/// The answer as text with one spelling for each mark of layout. At most `room` characters are read.
pub fn tidied(answer: &Input, room: usize) -> Read<String> {
    let mut text = String::new();
    spell(answer, room, &mut text)?;
    if text.bytes().all(|byte| byte.is_ascii_digit() || b"-/.e".contains(&byte)) && !text.ends_with('.') {
        return Ok(text);
    }
    // A dash before every line may be a bullet or a sign.
    let is_dashed = |line: &str| line.trim_start().starts_with("- ");
    if text.lines().count() > 1 && text.lines().all(is_dashed) {
        return Err(Unreadable::DoubtfulDash);
    }
    let bold = text.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    let text = bold.unwrap_or(&text).replace('•', "");
    let plain = |character| match character {
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(character as u32 - 0xFEE0).unwrap_or(character),
        '−' | '–' | '—' | '‐' | '‑' => '-',
        '≈' | '≃' | '≅' | '~' | '←' | '≔' => '=',
        '⟨' | '〈' => '(',
        '⟩' | '〉' => ')',
        '⩽' | '≦' => '≤',
        '⩾' | '≧' => '≥',
        '’' => '\'',
        _ if character.is_whitespace() => ' ',
        _ => character,
    };
    let text: String =
        joined_lines(&text).chars().filter(|c| !is_invisible(*c) && !"$`\"“”".contains(*c)).map(plain).collect();
    let mut text = if text.contains('\\') { without_layout(&text) } else { text };
    for (typed, meant) in [(":=", "="), ("<=", "≤"), ("=<", "≤"), (">=", "≥"), ("->", "→")] {
        if text.contains(typed) {
            text = text.replace(typed, meant);
        }
    }
    if depths(&text).any(|depth| depth > MOST_LEVELS as isize) {
        return Err(Unreadable::TooLong);
    }
    let text = text.trim().trim_end_matches([',', ';']);
    Ok(text.strip_suffix('.').filter(|rest| !rest.ends_with('.')).unwrap_or(text).trim().into())
}

/// How many brackets are open after each character.
fn depths(text: &str) -> impl Iterator<Item = isize> {
    text.bytes().scan(0, |depth, byte| {
        *depth += isize::from(b"([{".contains(&byte)) - isize::from(b")]}".contains(&byte));
        Some(*depth)
    })
}

/// Cuts at the separators outside all brackets. `is_separator` sees the text before a character, and from it on.
pub fn cut(text: &str, is_separator: impl Fn(&str, &str) -> bool) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0_usize;
    for (place, character) in text.char_indices() {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ if depth == 0 && is_separator(&text[..place], &text[place..]) => {
                parts.push(text[start..place].trim());
                start = place + character.len_utf8();
            }
            _ => {}
        }
    }
    parts.push(text[start..].trim());
    parts
}

pub fn cut_at(text: &str, separator: char) -> Vec<&str> {
    cut(text, |_, rest| rest.starts_with(separator))
}

/// The sides of `w = 1 - 0.6 = 0.4`, or of `w: 0.4`.
pub fn sides(text: &str) -> Vec<&str> {
    cut(text, |before, rest| match rest.as_bytes()[0] {
        b'=' => !before.ends_with(['!', '-', '+', '*', '/']) || before.ends_with("^*") || is_starred_name(before),
        b':' => before.chars().rev().take(LONGEST_LABEL).any(char::is_alphabetic),
        _ => false,
    })
}

fn is_starred_name(text: &str) -> bool {
    text.strip_suffix('*').is_some_and(|name| name.ends_with(char::is_alphanumeric))
}

/// The inside of the brackets around all of `text`, if there are any, without a transpose or `np.array`.
pub fn inside(text: &str) -> Option<&str> {
    let transposes = ["^T", "^{T}", "ᵀ", "^⊤", "'", ".T"];
    let text = transposes.iter().find_map(|mark| text.strip_suffix(mark)).unwrap_or(text);
    let wrappers = ["np.array", "array", "torch.tensor", "tensor", "np.float64"];
    let text = wrappers.iter().find_map(|name| text.strip_prefix(name)).unwrap_or(text);
    let pairs = [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>')];
    let inner = pairs.iter().find_map(|(open, close)| text.strip_prefix(*open)?.strip_suffix(*close));
    let inner = inner.filter(|inner| !inner.trim_start().starts_with('<'))?;
    let is_balanced = depths(inner).try_fold(0, |_, depth| (depth >= 0).then_some(depth)) == Some(0);
    (is_balanced && !inner.starts_with("\\begin")).then(|| inner.trim())
}

/// A count of what can make a long fraction out of a few characters.
pub fn powers(text: &str) -> usize {
    let long_exponents = text.as_bytes().windows(4).filter(|four| {
        four[0].eq_ignore_ascii_case(&b'e')
            && four[2..].iter().all(u8::is_ascii_digit)
            && b"+-0123456789".contains(&four[1])
    });
    let raised = text.split(|c| !"⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺".contains(c)).filter(|run| !run.is_empty());
    text.matches('^').count()
        + text.matches("**").count()
        + text.to_ascii_lowercase().matches("pow").count()
        + raised.count()
        + long_exponents.count()
}
