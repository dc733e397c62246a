//! The teacher's own keys, which need no problem.

use std::sync::Arc;

use super::{Key, Target, formula};
use crate::budget::Budget;
use crate::error::{At, Result, quoted};
use crate::homework::answer::{self, Constants, Form, Layout, MOST_OPTIONS, Options, Reading, letter_of};
use crate::homework::{Ask, Tolerance};
use crate::number::Number;
use crate::request::{Input, Shaped, invalid};

const MOST_NUMBERS: usize = 1000;
const LONGEST_OPTION: usize = 2000;

pub struct Choice {
    pub options: Arc<Options>,
    /// The places of the right ones, ascending.
    pub right: Vec<usize>,
    /// Whether the key was a list, so that students are told to choose all that apply.
    pub takes_several: bool,
}

impl Choice {
    fn new(options: &[String], key: &Input) -> Result<Self> {
        if !(2..=MOST_OPTIONS).contains(&options.len()) {
            return Err(invalid("options", format!("This must have from 2 to {MOST_OPTIONS} options.")));
        }
        if options.iter().any(|option| option.trim().is_empty() || option.len() > LONGEST_OPTION) {
            return Err(invalid("options", format!("Each option must have from 1 to {LONGEST_OPTION} characters.")));
        }
        let options = Arc::new(Options::new(options.to_vec()));
        if let Some(option) = options.repeated() {
            return Err(invalid("options", format!("{} stands twice. Keep one.", quoted(option))));
        }
        let Ok(Reading::Choice(right)) = answer::read(key, &Form::Choice(options.clone())) else {
            let last = letter_of(options.texts.len() - 1);
            return Err(invalid(
                "key",
                format!(
                    "This must be a letter from a to {last}, an option's text, or a list of those, and fit only one way."
                ),
            ));
        };
        Ok(Self { options, takes_several: right.len() > 1 || key.clone().into_items().is_ok(), right })
    }

    pub fn expected(&self) -> String {
        self.right.iter().map(|&place| letter_of(place).to_string()).collect::<Vec<_>>().join(", ")
    }
}

fn numbers(key: &Shaped<Number>, tolerance: Option<&Tolerance>) -> Result<(Key, Layout)> {
    let (values, layout) = match key {
        Shaped::All(value) => (vec![value.clone()], Layout::unnamed(1)),
        Shaped::List(values) => (values.clone(), Layout::unnamed(values.len())),
        Shaped::ByName(entries) => {
            let (names, values): (Vec<&str>, _) =
                entries.iter().map(|(name, value)| (name.as_str(), value.clone())).unzip();
            (values, Layout::of(&names))
        }
    };
    if !(1..=MOST_NUMBERS).contains(&values.len()) {
        return Err(invalid("key", format!("This must have from 1 to {MOST_NUMBERS} numbers.")));
    }
    Ok((Key::Constant(Target::new(values, tolerance.cloned().unwrap_or(Tolerance::DEFAULT))), layout))
}

/// The key and the layout of an ask that brings its own. `None` for any other.
pub fn own_key(
    ask: &Ask,
    tolerance: Option<&Tolerance>,
    constants: &Constants,
    budget: &Budget,
) -> Option<Result<(Key, Layout)>> {
    Some(match ask {
        Ask::Number { key } => numbers(key, tolerance).at("ask.number"),
        Ask::Formula { key } => {
            formula::own(key, constants, budget).map(|(key, layout)| (Key::Formula(key), layout)).at("ask.formula.key")
        }
        Ask::Choice { options, key } => {
            Choice::new(options, key).map(|key| (Key::Choice(key), Layout::unnamed(1))).at("ask.choice")
        }
        Ask::Manual => Ok((Key::Manual, Layout::unnamed(1))),
        _ => return None,
    })
}
