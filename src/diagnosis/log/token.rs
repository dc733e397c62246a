//! The words, numbers and marks of a console line.

use crate::table::{Kind, read_cell};

/// A longer run of digits and commas is a list, which must not be scanned again for each item.
const LONGEST_GROUPED: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    Number(f64),
    /// Any other character but a space.
    Mark(char),
}

/// Splits off the first token. Colour codes are passed over. In a list, a comma is never part of a number.
pub fn next_token<'a>(rest: &mut &'a str, in_list: bool) -> Option<Token<'a>> {
    *rest = rest.trim_start_matches([' ', '\u{a0}']);
    while let Some(code) = rest.strip_prefix("\u{1b}[") {
        *rest = code.split_once(char::is_alphabetic).map_or("", |(_, after)| after.trim_start_matches(' '));
    }
    let first = rest.chars().next()?;
    let (token, length) = if let Some((value, length)) = leading_number(rest, in_list) {
        (Token::Number(value), length)
    } else if first.is_alphabetic() || first == '_' {
        let joins = |at: usize| rest[at + 1..].starts_with(char::is_alphabetic);
        let goes_on =
            |&(at, c): &(usize, char)| c.is_alphanumeric() || matches!(c, '_' | '/' | '.') || (c == '-' && joins(at));
        let length = rest.char_indices().find(|place| !goes_on(place)).map_or(rest.len(), |(at, _)| at);
        (Token::Word(rest[..length].trim_end_matches(['.', '/'])), length)
    } else {
        (Token::Mark(first), first.len_utf8())
    };
    *rest = &rest[length..];
    Some(token)
}

/// The number that `text` starts with, and its length.
fn leading_number(text: &str, in_list: bool) -> Option<(f64, usize)> {
    let unsigned = text.strip_prefix(['-', '+', '−']).unwrap_or(text);
    let sign = if text.starts_with(['-', '−']) { -1.0 } else { 1.0 };
    let bytes = unsigned.as_bytes();
    let run_from =
        |start: usize, test: fn(&u8) -> bool| start + bytes[start..].iter().take_while(|byte| test(byte)).count();
    let digit_at = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let mut end = match bytes {
        [b'n' | b'N' | b'i' | b'I', ..] => run_from(0, |byte| byte.is_ascii_alphanumeric() || *byte == b'_'),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => run_from(0, u8::is_ascii_digit),
        _ => return None,
    };
    // `0,52` and `1,234.5` are one number each, but `0.5,0.4` is two.
    let whole = end;
    while !in_list && end < LONGEST_GROUPED && bytes.get(end) == Some(&b',') && digit_at(end + 1) && digit_at(0) {
        end = run_from(end + 1, u8::is_ascii_digit);
    }
    if bytes.get(end) == Some(&b'.') && !bytes[0].is_ascii_alphabetic() {
        end = run_from(end + 1, u8::is_ascii_digit);
    }
    if matches!(bytes.get(end), Some(b'e' | b'E')) {
        let digits = end + 1 + usize::from(matches!(bytes.get(end + 1), Some(b'-' | b'+')));
        end = if digit_at(digits) { run_from(digits, u8::is_ascii_digit) } else { end };
    }
    let (value, end) = match (unsigned[..end].parse(), bytes[0].is_ascii_digit()) {
        (Ok(value), _) => (value, end),
        (Err(_), false) => return None,
        (Err(_), true) => match read_cell(&unsigned[..end]) {
            // Format strings group thousands far more often than they write three places after a decimal comma.
            (Kind::CommaOrGroup, value) => ((value * 1000.0).round(), end),
            (Kind::Word, _) => (unsigned[..whole].parse().ok()?, whole),
            (_, value) => (value, end),
        },
    };
    Some((sign * value, text.len() - unsigned.len() + end))
}
