//! What one cell's text means, before the rest of its column is known.

/// The kind of thing in a cell. For numbers, it is also what the cell says about the file's decimal mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A number with no decimal mark.
    Whole,
    /// A number that can only have a decimal point: `0.5`, `1,234.5`, `1,234,567`.
    Point,
    /// A number that can only have a decimal comma: `0,5`, `1.234,5`, `1.234.567`.
    Comma,
    /// `1.234`, held as a decimal; its point may group thousands.
    PointOrGroup,
    /// `1,234`, held as a decimal; its comma may group thousands.
    CommaOrGroup,
    Infinite,
    /// `NaN`: a gap in data, but an event in a log.
    NotANumber,
    /// Empty, `NA` and the like.
    Missing,
    /// The row ended before this cell.
    Absent,
    Word,
}

impl Kind {
    /// Whether the cell holds a finite number.
    pub fn is_number(self) -> bool {
        matches!(self, Self::Whole | Self::Point | Self::Comma | Self::PointOrGroup | Self::CommaOrGroup)
    }

    pub fn is_gap(self) -> bool {
        matches!(self, Self::NotANumber | Self::Missing | Self::Absent)
    }
}

const MISSING: [&str; 16] =
    ["", "na", "n/a", "n.a.", "#n/a", "#na", "<na>", "null", "none", "nil", "missing", "?", ".", "-", "--", "—"];
const CURRENCIES: [char; 8] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺'];

/// A trimmed cell's kind and value. The value is NaN where there is no number.
#[inline]
pub fn read_cell(text: &str) -> (Kind, f64) {
    match text.parse::<f64>() {
        Ok(value) if value.is_nan() => (Kind::NotANumber, value),
        Ok(value) if value.is_infinite() => (Kind::Infinite, value),
        Ok(value) if could_group(text, b'.') => (Kind::PointOrGroup, value),
        Ok(value) if text.bytes().any(|byte| byte == b'.') => (Kind::Point, value),
        Ok(value) => (Kind::Whole, value),
        Err(_) => read_other(text),
    }
}

fn read_other(text: &str) -> (Kind, f64) {
    match read_decimal_comma(text) {
        Some(value) if could_group(text, b',') => (Kind::CommaOrGroup, value),
        Some(value) => (Kind::Comma, value),
        None if MISSING.iter().any(|mark| mark.eq_ignore_ascii_case(text)) => (Kind::Missing, f64::NAN),
        None => read_formatted(text).unwrap_or((Kind::Word, f64::NAN)),
    }
}

/// Half the world writes every number this way, so it is read without allocating.
fn read_decimal_comma(text: &str) -> Option<f64> {
    let comma = text.bytes().position(|byte| byte == b',').filter(|comma| comma + 1 < text.len())?;
    let mut buffer = [0; 32];
    let digits = buffer.get_mut(..text.len())?;
    digits.copy_from_slice(text.as_bytes());
    digits[comma] = b'.';
    str::from_utf8(digits).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

/// Whether the text is one to three digits, `mark`, and three digits.
fn could_group(text: &str, mark: u8) -> bool {
    let ([b'-' | b'+', unsigned @ ..] | unsigned) = text.as_bytes();
    match unsigned {
        [b'1'..=b'9', lead @ .., middle, a, b, c] if *middle == mark && lead.len() <= 2 => {
            lead.iter().chain([a, b, c]).all(u8::is_ascii_digit)
        }
        _ => false,
    }
}

/// A number as a spreadsheet displays it: grouped, with a decimal comma, or with another way to write the minus.
fn read_formatted(text: &str) -> Option<(Kind, f64)> {
    const LONGEST: usize = 100;
    if text.len() > LONGEST || text.starts_with(char::is_alphabetic) {
        return None;
    }
    let plain: String = text.chars().map(plain_character).collect::<Option<_>>()?;
    let negated = (plain.strip_prefix('-').or_else(|| plain.strip_suffix('-')))
        .or_else(|| plain.strip_prefix('(')?.strip_suffix(')'));
    let unsigned = negated.or(plain.strip_prefix('+')).unwrap_or(&plain);
    let (kind, size) = match (with_decimal_mark(unsigned, '.', ','), with_decimal_mark(unsigned, ',', '.')) {
        (Some(by_point), Some(_)) if unsigned.contains('.') => (Kind::PointOrGroup, by_point),
        (Some(_), Some(by_comma)) if unsigned.contains(',') => (Kind::CommaOrGroup, by_comma),
        (Some(size), Some(_)) => (Kind::Whole, size),
        (Some(size), None) => (Kind::Point, size),
        (None, Some(size)) => (Kind::Comma, size),
        (None, None) => return None,
    };
    Some((kind, if negated.is_some() { -size } else { size }))
}

/// The ASCII form of a character that can be part of a number.
fn plain_character(character: char) -> Option<char> {
    match character {
        '0'..='9' | '.' | ',' | '-' | '+' | 'e' | 'E' | '(' | ')' => Some(character),
        '−' | '–' => Some('-'),
        ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’' => Some(' '),
        '０'..='９' | '．' | '，' | '－' => char::from_u32(character as u32 - 0xfee0),
        _ => None,
    }
}

fn with_decimal_mark(unsigned: &str, decimal: char, group: char) -> Option<f64> {
    if unsigned.starts_with(['-', '+']) {
        return None;
    }
    let (whole, fraction) = unsigned.split_once(decimal).unwrap_or((unsigned, ""));
    if let Some((lead, rest)) = whole.split_once([group, ' ']) {
        // India groups by two, ahead of the last three.
        let mut groups = rest.rsplit([group, ' ']);
        let last_fits = groups.next().is_some_and(|last| last.len() == 3);
        let middle_fits = [3, 2].iter().any(|&size| groups.clone().all(|digits| digits.len() == size));
        let is_date_like = group == '.' && groups.any(|digits| digits.len() == 2);
        if !last_fits || !middle_fits || is_date_like || !(1..=3).contains(&lead.len()) || lead.starts_with('0') {
            return None;
        }
    }
    let mut digits: String = whole.chars().filter(|&c| c != group && c != ' ').collect();
    if !fraction.is_empty() {
        digits.push('.');
        digits.push_str(fraction);
    }
    digits.parse().ok().filter(|value: &f64| value.is_finite())
}

/// Splits `$1,200`, `12%` or `5 kg` into the number's kind, its value and its unit.
pub fn read_with_unit(text: &str) -> Option<(Kind, f64, &str)> {
    const LONGEST_UNIT: usize = 12;
    if text.starts_with(char::is_alphabetic) && !text.contains(CURRENCIES) {
        return None;
    }
    let (digits, unit) = match text.char_indices().take(2).find(|(_, c)| CURRENCIES.contains(c)) {
        Some((at, symbol)) if !text.starts_with(char::is_numeric) => {
            let end = at + symbol.len_utf8();
            ([&text[..at], text[end..].trim_start()].concat(), &text[at..end])
        }
        _ => {
            let end = text.rfind(|c: char| c.is_ascii_digit())? + 1;
            (text[..end].to_owned(), text[end..].trim_start())
        }
    };
    let (kind, value) = read_cell(&digits);
    (kind.is_number() && (1..=LONGEST_UNIT).contains(&unit.len())).then_some((kind, value, unit))
}

pub fn is_currency(unit: &str) -> bool {
    unit.starts_with(CURRENCIES)
}

/// The kind of a cell, with a number that carries a unit counted as a number.
pub fn kind_of(text: &str) -> Kind {
    match read_cell(text).0 {
        Kind::Word => read_with_unit(text).map_or(Kind::Word, |(kind, ..)| kind),
        kind => kind,
    }
}
