//! One number, as students write it.

use std::borrow::Cow;

use super::text::{cut, cut_at, inside, powers, sides};
use super::{Constants, Read, Unreadable};
use crate::budget::Limits;
use crate::formula::{Declared, Formula};
use crate::homework::Tolerance;
use crate::number::{Number, Scalar};

/// Arithmetic is allowed in a number, but not enough to take any time.
const LONGEST_ARITHMETIC: usize = 160;
const MOST_POWERS: usize = 6;

/// Words that may stand before a number, and after it.
const LEAD_INS: &str = "i we it it's its got get need needs takes answer at in by approximately approx. approx about around roughly exactly \
    after step gradient grad slope derivative loss cost multiplier rate factor value of ×";
const UNITS: &str = "step steps iteration iterations update updates epoch epochs units needed required";

const SMALL_NUMBERS: [&str; 13] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

fn in_words(text: &str) -> Option<Number> {
    SMALL_NUMBERS.iter().position(|word| word.eq_ignore_ascii_case(text)).map(|number| Number::typed(number as f64))
}

fn without_words(mut text: &str) -> &str {
    let is_among = |all: &str, word: &str| all.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    while let Some((_, rest)) =
        text.split_once(' ').filter(|(first, rest)| is_among(LEAD_INS, first) && !rest.starts_with(['*', '/', '^']))
    {
        text = rest.trim_start();
    }
    while let Some((rest, _)) = text.rsplit_once(' ').filter(|(_, last)| is_among(UNITS, last)) {
        text = rest.trim_end();
    }
    text
}

/// Whether the comma that `rest` starts with stands between two digits.
pub fn is_inside_number(before: &str, rest: &str) -> bool {
    before.ends_with(|c: char| c.is_ascii_digit()) && rest[1..].starts_with(|c: char| c.is_ascii_digit())
}

fn is_grouped(whole: &str, mark: char) -> bool {
    let mut groups = whole.split(mark);
    groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Digits with commas among them, as digits with at most a point.
fn with_point(digits: &str) -> Read<String> {
    let (whole, decimals) = digits.rsplit_once([',', '.']).unwrap_or((digits, ""));
    let ends_with_comma = digits[whole.len()..].starts_with(',');
    match (whole.contains(','), whole.contains('.')) {
        (false, false) if is_grouped(digits, ',') => Err(Unreadable::DoubtfulComma),
        (false, false) => Ok(format!("{whole}.{decimals}")),
        (true, false) if is_grouped(if ends_with_comma { digits } else { whole }, ',') => Ok(digits.replace(',', "")),
        (false, true) if ends_with_comma && is_grouped(whole, '.') => {
            Ok(format!("{}.{decimals}", whole.replace('.', "")))
        }
        _ => Err(Unreadable::WrongLength),
    }
}

fn without_commas(text: &str) -> Read<Cow<'_, str>> {
    if cut_at(text, ',').len() == 1 {
        return Ok(text.into());
    }
    let is_digit = |c: char| c.is_ascii_digit() || c == ',' || c == '.';
    let piece = |piece: &str| {
        let (digits, rest) = piece.split_at(piece.find(|c| !is_digit(c)).unwrap_or(piece.len()));
        Ok(if digits.contains(',') { with_point(digits)? + rest } else { piece.to_string() })
    };
    text.split_inclusive(|c| !is_digit(c)).map(piece).collect::<Read<String>>().map(Cow::Owned)
}

/// `1/2e` is as often 1/(2e) as e/2.
fn has_doubtful_divisor(text: &str, constants: &Constants) -> bool {
    text.split('/').skip(1).any(|divisor| {
        let rest = divisor.trim_start().trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let is_exponent = rest
            .strip_prefix('e')
            .is_some_and(|rest| rest.trim_start_matches(['-', '+']).starts_with(char::is_numeric));
        rest.len() < divisor.trim_start().len()
            && !is_exponent
            && ["e", "pi", "π", "√", "sqrt", "\\sqrt", "\\pi", "ln", "\\ln"]
                .into_iter()
                .chain(constants.names.iter().map(String::as_str))
                .any(|factor| rest.starts_with(factor))
    })
}

/// `2 1/4`, which as arithmetic would be a product.
fn mixed_fraction(text: &str) -> Option<Number> {
    let (whole, fraction) = text.split_once(' ')?;
    let (above, below) = fraction.split_once('/')?;
    let [size, above, below] = [whole.trim_start_matches('-'), above, below].map(|digits| digits.parse::<u32>().ok());
    let share = (above? < below?).then_some(Number::typed(above?.into()) / Number::typed(below?.into()))?;
    let size = Number::typed(size?.into()) + share;
    Some(if whole.starts_with('-') { -size } else { size })
}

fn constant(text: &str, constants: &Constants) -> Read<Number> {
    let mut text = without_words(text);
    while let Some(inner) = inside(text) {
        // In brackets, `(1,5)` is more likely a pair.
        if cut(inner, |_, rest| rest.starts_with([',', ';'])).len() > 1 {
            return Err(Unreadable::WrongLength);
        }
        text = inner;
    }
    let text = without_commas(text)?;
    if let Some(number) = Number::from_digits(&text).or_else(|| mixed_fraction(&text)).or_else(|| in_words(&text)) {
        return Ok(number);
    }
    if text.len() > LONGEST_ARITHMETIC || powers(&text) > MOST_POWERS {
        return Err(Unreadable::TooLong);
    }
    if has_doubtful_divisor(&text, constants) {
        return Err(Unreadable::DoubtfulDivision);
    }
    // No number has a variable in it, so an x before a ten is a cross.
    let text = ["x10", "x 10", "X10", "X 10"].iter().fold(text.into_owned(), |text, cross| text.replace(cross, "*10"));
    let formula =
        Formula::parse(&text, Declared::All(&constants.names), &Limits::DEFAULT).map_err(|_| Unreadable::Garbled)?;
    Some(formula.value(&constants.values)).filter(|value| value.value().is_finite()).ok_or(Unreadable::Garbled)
}

/// The last side of a chain such as `w = 1 - 0.6 = 0.4`; of `1/3 ≈ 0.33`, the fraction.
pub fn read(text: &str, constants: &Constants) -> Read<Number> {
    if let Some(number) = Number::from_digits(text) {
        return Ok(number);
    }
    if cut(text, |before, rest| rest.starts_with(';') || (rest.starts_with(',') && !is_inside_number(before, rest)))
        .len()
        > 1
    {
        return Err(Unreadable::WrongLength);
    }
    let mut sides = sides(text);
    // `1/3 (0.33)` gives one number twice.
    let twice = sides.last().and_then(|last| last.strip_suffix(')')?.split_once(" (")).and_then(|(first, second)| {
        let pair = [first, second].map(|part| constant(part, constants).ok());
        let [Some(exact), Some(rounded)] =
            (if first.contains('/') { pair } else { [pair[1].clone(), pair[0].clone()] })
        else {
            return None;
        };
        (text.contains('/') && Tolerance::DEFAULT.around(exact.clone()).rounds_to(&rounded)).then_some(exact)
    });
    if let Some(number) = twice {
        return Ok(number);
    }
    let last = constant(sides.pop().unwrap_or_default(), constants)?;
    let fraction = sides
        .pop()
        .filter(|side| side.contains('/') || side.contains("frac"))
        .and_then(|side| constant(side, constants).ok());
    Ok(fraction.filter(|exact| Tolerance::DEFAULT.around(exact.clone()).rounds_to(&last)).unwrap_or(last))
}

/// A number of steps, which may be given as the first of all that will do: `t ≥ 11`, "11 or more", "the 11th step".
pub fn count(text: &str, constants: &Constants) -> Read<Number> {
    // After working such as `t > 10.4, so 11`, the last statement counts.
    let text = match text.rsplit_once([';', '→']) {
        Some((working, last)) if working.contains(['≥', '>', '<']) => last.trim(),
        _ => text,
    };
    let text = text.replace("at least", "≥").replace("At least", "≥").replace("more than", ">");
    let ordinal = ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|ending| without_words(&text).strip_suffix(ending)?.parse::<u32>().ok());
    if let Some(step) = ordinal {
        return Ok(Number::typed(step.into()));
    }
    let Some(place) = text.find(['≥', '>']) else { return read(&text, constants) };
    let (head, bound) = text.split_at(place);
    let least = read(bound.trim_start_matches(['≥', '>']).trim(), constants)?;
    if head.contains(char::is_numeric) || bound.contains(['→', ';']) || least.whole().is_none() {
        return Err(Unreadable::Garbled);
    }
    Ok(if bound.starts_with('>') { least + Number::one() } else { least })
}
