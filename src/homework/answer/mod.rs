//! Reading a student's answer. Whatever it holds, the result is a reading or a reason, in bounded time.

mod interval;
mod layout;
mod lists;
mod number;
#[cfg(test)]
mod tests;
mod text;
mod words;

pub use interval::{End, Interval};
pub use layout::Layout;
pub use lists::Entries;
pub use words::{Claim, Remedy, Seen};

use crate::budget::Limits;
use crate::error::listed;
use crate::formula::{Declared, Formula};
use crate::number::Number;
use crate::request::Input;

/// Characters allowed in any answer, and for each number that it should hold.
const ROOM: usize = 1000;
const ROOM_FOR_A_NUMBER: usize = 60;
const MOST_RATES: usize = 100;

/// The shape of answer that a question takes.
#[derive(Clone, Debug)]
pub enum Form {
    /// One number, or one for each parameter.
    Numbers(Layout),
    /// So many of those, for the steps from 1.
    Table(Layout, usize),
    /// Any count of numbers.
    List,
    Interval,
    /// A formula for each parameter. It may be a few times as long as the key, which has `key_length` characters.
    Formulas {
        layout: Layout,
        variables: Vec<String>,
        key_length: usize,
    },
    Behavior,
    YesOrNo,
    Remedy,
}

/// What an answer says.
#[derive(Clone, Debug)]
pub enum Reading {
    Blank,
    Numbers(Entries<Number>),
    /// `None` for an entry that was left empty.
    Table(Vec<Option<Entries<Number>>>),
    List(Vec<Number>),
    Interval(Interval),
    Formulas(Entries<Formula>),
    Behavior(Claim),
    YesOrNo(bool),
    Remedy(Remedy),
}

/// Why an answer cannot be read. It holds nothing of the answer, which must stay out of replies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unreadable {
    TooLong,
    Garbled,
    DoubtfulComma,
    DoubtfulDivision,
    WrongLength,
    WrongNames,
    SeveralAnswers,
}

type Read<T> = Result<T, Unreadable>;

impl Form {
    fn room(&self) -> usize {
        ROOM + match self {
            Self::Numbers(layout) => ROOM_FOR_A_NUMBER * layout.places.len(),
            Self::Table(layout, steps) => ROOM_FOR_A_NUMBER * layout.places.len() * steps,
            Self::Formulas { key_length, .. } => 3 * key_length,
            _ => 0,
        }
    }

    /// How to write an answer. It has no example, which might be the key.
    pub fn how_to_write(&self) -> String {
        let each = |layout: &Layout, thing: &str| match layout.places.len() {
            1 => format!("a single {thing}"),
            _ => format!(
                "a {thing} for each of {}, in that order or by name, with commas between",
                listed(layout.asked(), "and")
            ),
        };
        match self {
            Self::Numbers(layout) => format!("Write {}. A number is a decimal or a fraction.", each(layout, "number")),
            Self::Table(layout, _) => format!(
                "Write an entry for each step, without the start, with semicolons between. An entry is {}.",
                each(layout, "number")
            ),
            Self::List => "Write every rate out, with a comma and a space between them.".into(),
            Self::Interval => "Write an interval such as (a, b) or [a, b], or an inequality such as a < η ≤ b, with numbers for its ends.".into(),
            Self::Formulas { layout, variables, .. } => {
                let in_step = variables.first().is_some_and(|name| name == "t") && !layout.formula_names().contains(&"t".into());
                let names = if in_step { "`t`".into() } else { listed(layout.formula_names(), "and") };
                let rate = if !in_step && variables.iter().any(|name| name == "lr") { ", with `eta` for the rate" } else { "" };
                format!("Write {}. Use + - * / ^, brackets and {names}{rate}.", each(layout, "formula"))
            }
            Self::Behavior => "Give the letter of the case, or say in a few words what the iterates do.".into(),
            Self::YesOrNo => "Answer yes or no.".into(),
            Self::Remedy => "Say whether to raise, lower or keep the rate.".into(),
        }
    }
}

impl Unreadable {
    pub fn feedback(self, form: &Form) -> String {
        let reason = match self {
            Self::TooLong => "This answer is too long to read.",
            Self::Garbled => "This answer could not be read.",
            Self::DoubtfulComma => {
                "This comma could mean more than one thing: use a point for decimals, and nothing for thousands."
            }
            Self::DoubtfulDivision => "It is not clear where this divisor ends: put it in brackets.",
            Self::WrongLength => "This answer has too many entries, or too few.",
            Self::WrongNames => "The names in this answer do not match the parameters.",
            Self::SeveralAnswers => "This could be more than one answer.",
        };
        format!("{reason} {}", form.how_to_write())
    }
}

fn formula(text: &str, variables: &[String], key_length: usize) -> Read<Formula> {
    let mut text = text::sides(text).pop().unwrap_or_default().to_string();
    if text.contains('^') && !variables.iter().any(|name| name == "t") {
        for step in ["t", "k", "n", "i", "0"] {
            text = text.replace(&format!("^{{({step})}}"), "");
        }
    }
    if text::powers(&text) > 32 + key_length / 4 {
        return Err(Unreadable::TooLong);
    }
    let limits = Limits { formula_length: usize::MAX, parameters: usize::MAX, ..Limits::DEFAULT };
    Formula::parse(&text, Declared::All(variables), &limits).map_err(|_| Unreadable::Garbled)
}

/// Reads an answer of the given form: JSON, or text as students type it.
///
/// ```
/// use stepsize::homework::answer::{Form, Layout, Reading, Unreadable, read};
/// use stepsize::request::Input;
///
/// let form = Form::Numbers(Layout::of(&["x", "y"]));
/// let Ok(Reading::Numbers(point)) = read(&Input::Text(r"y = \frac{1}{3}, x = −2".into()), &form) else { panic!() };
/// assert_eq!([point.values[0].to_string(), point.values[1].to_string()], ["-2", "1/3"]);
/// assert_eq!(read(&Input::Number(1.0), &form).unwrap_err(), Unreadable::WrongLength);
/// ```
pub fn read(answer: &Input, form: &Form) -> Result<Reading, Unreadable> {
    if text::is_blank(answer) {
        return Ok(Reading::Blank);
    }
    let text = text::tidied(answer, form.room())?;
    Ok(match form {
        Form::Numbers(layout) => Reading::Numbers(lists::numbers(&text, layout)?),
        Form::Table(layout, steps) => Reading::Table(lists::table(&text, layout, *steps)?),
        Form::List => Reading::List(lists::any_numbers(&text, MOST_RATES)?),
        // A JSON list does not say whether its ends are open.
        Form::Interval if answer.text().is_none() => return Err(Unreadable::Garbled),
        Form::Interval => Reading::Interval(interval::read(&text)?),
        Form::Formulas { layout, variables, key_length } => {
            Reading::Formulas(lists::vector(&text, layout, false, |text| formula(text, variables, *key_length))?)
        }
        Form::Behavior => Reading::Behavior(Claim::read(&text)?),
        Form::YesOrNo => Reading::YesOrNo(words::yes_or_no(&text)?),
        Form::Remedy => Reading::Remedy(Remedy::read(&text)?),
    })
}
