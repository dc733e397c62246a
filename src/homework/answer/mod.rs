//! Reading a student's answer. Whatever it holds, the result is a reading or a reason, in bounded time.

mod choice;
mod formula;
mod interval;
mod layout;
mod lists;
mod number;
mod remarks;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod words;

use std::sync::Arc;

pub use choice::{MOST_OPTIONS, Options, letter_of};
pub use formula::texts as formula_texts;
pub use interval::{End, Interval};
pub use layout::Layout;
pub use lists::Entries;
pub use words::{Account, Remedy, RunFacts, Topic};

use crate::error::listed;
use crate::formula::Formula;
use crate::number::{Number, Scalar};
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
    /// The parameters at this step, perhaps after those at earlier ones.
    Iterate(Layout, usize),
    /// The parameters at each of the steps from 1, perhaps after the start.
    Table {
        layout: Layout,
        steps: usize,
        start: Vec<Number>,
    },
    /// A number of steps.
    Count,
    /// A number, which may be given as the end of the range below it.
    Bound,
    /// A square one, of this size.
    Matrix(usize),
    /// Any count of numbers.
    List,
    Interval,
    /// A formula for each parameter. It may be a few times as long as the key, which has `key_length` characters.
    Formulas {
        layout: Layout,
        variables: Vec<String>,
        key_length: usize,
    },
    Words(Topic),
    Choice(Arc<Options>),
    /// Anything: the teacher reads it.
    Free,
}

/// A problem's symbols, and the values that they stand for in one trial.
#[derive(Clone, Debug, Default)]
pub struct Constants {
    pub names: Vec<String>,
    pub values: Vec<Number>,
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
    Words(Account),
    /// The places of the options that were picked, ascending.
    Choice(Vec<usize>),
    Free,
}

/// Why an answer cannot be read. It holds nothing of the answer, which must stay out of replies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unreadable {
    TooLong,
    Garbled,
    DoubtfulComma,
    DoubtfulDivision,
    DoubtfulDash,
    WrongLength,
    WrongNames,
    SeveralAnswers,
    UnclearEnds,
    UnknownWord,
    NoAnswer,
    Uncheckable,
}

type Read<T> = Result<T, Unreadable>;

impl Form {
    fn room(&self) -> usize {
        ROOM + match self {
            Self::Numbers(layout) | Self::Iterate(layout, _) => ROOM_FOR_A_NUMBER * layout.places.len(),
            Self::Table { layout, steps, .. } => ROOM_FOR_A_NUMBER * layout.places.len() * steps,
            Self::Matrix(size) => ROOM_FOR_A_NUMBER * size * size,
            Self::Choice(options) => options.texts.iter().map(String::len).sum(),
            Self::Formulas { key_length, .. } => 3 * key_length,
            _ => 0,
        }
    }

    /// How to write an answer. It has no example, which might be the key.
    pub fn how_to_write(&self) -> String {
        let each = |layout: &Layout, thing: &str| match layout.places.len() {
            1 => format!("a single {thing}"),
            _ if layout.is_unnamed() => format!("each {thing} in order, with commas between"),
            _ => format!(
                "a {thing} for each of {}, in that order or by name, with commas between",
                listed(layout.asked(), "and")
            ),
        };
        match self {
            Self::Numbers(layout) | Self::Iterate(layout, _) => format!("Write {}. A number is a decimal or a fraction.", each(layout, "number")),
            Self::Count => "Write a whole number.".into(),
            Self::Bound => "Write a single number, as a decimal or a fraction.".into(),
            Self::Matrix(_) => "Write the matrix row by row, with commas between entries and semicolons between rows.".into(),
            Self::Table { layout, .. } => format!(
                "Write an entry for each step, with semicolons between. An entry is {}.",
                each(layout, "number")
            ),
            Self::List => "Write every rate out, with a comma and a space between them.".into(),
            Self::Interval => "Write an interval such as (a, b) or [a, b], or an inequality such as a < η ≤ b, with numbers for its ends.".into(),
            Self::Formulas { layout, variables, .. } => {
                if layout.is_unnamed() {
                    return format!("Write {}. Use + - * / ^, brackets and the names in the question.", each(layout, "formula"));
                }
                let in_step = variables.first().is_some_and(|name| name == "t") && !layout.formula_names().contains(&"t".into());
                let names = if in_step { "`t`".into() } else { listed(layout.formula_names(), "and") };
                let rate = if !in_step && variables.iter().any(|name| name == "lr") { ", with `eta` for the rate" } else { "" };
                format!("Write {}. Use + - * / ^, brackets and {names}{rate}.", each(layout, "formula"))
            }
            Self::Words(Topic::Behavior) => "Give the letter of the case, or say in a few words what the iterates do.".into(),
            Self::Words(Topic::Convergence) => "Answer yes or no.".into(),
            Self::Words(Topic::Remedy) => "Say whether to raise, lower or keep the rate.".into(),
            Self::Choice(_) => "Give the letter of each option that you choose.".into(),
            Self::Free => String::new(),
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
            Self::DoubtfulDash => "These dashes could be bullets or minus signs.",
            Self::WrongLength => "This answer has too many entries, or too few.",
            Self::WrongNames => "The names in this answer do not match the parameters.",
            Self::SeveralAnswers => "This could be more than one answer.",
            Self::UnclearEnds => "This does not say whether the ends belong to the range.",
            Self::UnknownWord => "This answer has a word that was not understood.",
            Self::NoAnswer => "This does not quite answer the question.",
            Self::Uncheckable => "This answer says something that could not be checked.",
        };
        format!("{reason} {}", form.how_to_write())
    }
}

/// Numbers for a layout, by themselves or at the end of some working.
fn numbers(text: &str, layout: &Layout, step: Option<usize>, constants: &Constants) -> Read<Entries<Number>> {
    lists::numbers(text, layout, constants).or_else(|reason| {
        let kept = lists::of_line(text, layout)
            .or_else(|| table::among_working(text, layout, step, constants))
            .ok_or(reason)?;
        lists::numbers(&kept, layout, constants).map_err(|_| reason)
    })
}

/// A critical rate, or the `η < 1` that it is the end of.
fn bound(text: &str, constants: &Constants) -> Read<Number> {
    number::read(text, constants).or_else(|reason| {
        let interval = interval::read(text, constants).ok().filter(|_| text.contains('<'));
        interval
            .filter(|range| range.low.at.is_zero() && range.high.at.value().is_finite())
            .map(|range| range.high.at)
            .ok_or(reason)
    })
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
    read_with(answer, form, &Constants::default())
}

/// As [`read`], where a number may be a formula in some constants.
pub fn read_with(answer: &Input, form: &Form, constants: &Constants) -> Result<Reading, Unreadable> {
    if matches!(form, Form::Free) {
        return Ok(Reading::Free);
    }
    if text::is_blank(answer) {
        return Ok(Reading::Blank);
    }
    let text = text::tidied(answer, form.room())?;
    let bare = |arrow: &str, layout: &Layout| remarks::without_remarks(text.replace('→', arrow), layout);
    let unnamed = || Layout::unnamed(1);
    let single = |number| Reading::Numbers(Entries { values: vec![number], may_turn: false });
    Ok(match form {
        Form::Numbers(layout) => Reading::Numbers(numbers(&bare("=", layout)?, layout, None, constants)?),
        Form::Iterate(layout, step) => Reading::Numbers(numbers(&bare("=", layout)?, layout, Some(*step), constants)?),
        Form::Table { layout, steps, start } => {
            Reading::Table(table::table(&bare(";", layout)?, layout, *steps, start, constants)?)
        }
        Form::Count => {
            single(number::count(&remarks::without_remarks(text.replace(" or more", ""), &unnamed())?, constants)?)
        }
        Form::Bound => single(bound(&bare("=", &unnamed())?, constants)?),
        Form::Matrix(size) => Reading::Numbers(table::matrix(&bare("=", &unnamed())?, *size, constants)?),
        Form::List => Reading::List(lists::any_numbers(&bare(";", &unnamed())?, MOST_RATES, constants)?),
        // A JSON list does not say whether its ends are open.
        Form::Interval if answer.text().is_none() => return Err(Unreadable::UnclearEnds),
        Form::Interval => Reading::Interval(interval::read(&remarks::without_precision(text), constants)?),
        Form::Formulas { layout, variables, key_length } => {
            Reading::Formulas(formula::read(&text.replace('→', "="), layout, variables, *key_length)?)
        }
        Form::Words(topic) => Reading::Words(Account::read(&text, *topic)?),
        Form::Choice(options) => Reading::Choice(options.read(&text)?),
        Form::Free => Reading::Free,
    })
}
