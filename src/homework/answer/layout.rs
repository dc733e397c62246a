//! Which parameters an answer holds, in what order, and what students call them.

use std::sync::Arc;

use crate::error::{Result, listed};
use crate::formula::canonical_name;
use crate::loss::{Loss, weight_names};
use crate::request::{invalid, place_of};

/// Parameters that courses do not name are not worth finding other names for.
const MOST_ALIASED: usize = 50;

#[derive(Clone, Debug)]
pub struct Layout {
    names: Arc<[String]>,
    /// What else a table's parameters go by.
    aliases: Vec<(String, usize)>,
    /// For each entry of the answer, its parameter's place.
    pub places: Vec<usize>,
    /// Whether the intercept may come first as well as last.
    pub may_turn: bool,
}

fn aliases(loss: &Loss) -> Vec<(String, usize)> {
    let Some(model) = loss.model().filter(|model| model.size() <= MOST_ALIASED) else { return Vec::new() };
    let numbered = (0..model.weights())
        .flat_map(|place| ["w", "theta", "beta"].map(|stem| (format!("{stem}{}", place + 1), place)));
    let slope = ["w", "m", "slope", "weight"].into_iter().filter(|_| model.weights() == 1).map(|name| (name.into(), 0));
    let lone = (model.size() == 1).then(|| ("theta".into(), 0));
    let intercept = ["b", "bias", "c", "w0", "theta0", "beta0"].into_iter().filter(|_| model.settings.intercept);
    let all = numbered.chain(slope).chain(lone).chain(intercept.map(|name| (name.into(), model.weights())));
    all.filter(|(alias, _)| !loss.names().contains(alias)).collect()
}

impl Layout {
    /// One entry for each of these parameters.
    pub fn of(names: &[&str]) -> Self {
        let places = (0..names.len()).collect();
        Self {
            names: names.iter().map(|name| name.to_string()).collect(),
            aliases: Vec::new(),
            places,
            may_turn: false,
        }
    }

    /// So many numbers that belong to no parameter.
    pub fn unnamed(count: usize) -> Self {
        Self::of(&vec![""; count])
    }

    pub fn is_unnamed(&self) -> bool {
        self.names.iter().all(String::is_empty)
    }

    /// For a question that may name one `parameter`, or give an `order`.
    pub(in crate::homework) fn new(loss: &Loss, parameter: Option<&str>, order: Option<&[String]>) -> Result<Self> {
        let has_intercept = loss.model().is_some_and(|model| model.settings.intercept);
        let places = (0..loss.size()).collect();
        let mut layout = Self { names: loss.names().clone(), aliases: aliases(loss), places, may_turn: false };
        let place = |name: &str, field: &str| match layout.called(name) {
            Some(place) => Ok(place),
            None => place_of(name, loss.names()).map_err(|error| error.at(field)),
        };
        let ordered = order.map(|order| {
            order.iter().take(loss.size() + 1).map(|name| place(name, "order")).collect::<Result<Vec<_>>>()
        });
        let ordered = ordered.transpose()?;
        if ordered.as_ref().is_some_and(|places| {
            places.len() != loss.size() || !layout.places.iter().all(|place| places.contains(place))
        }) {
            return Err(invalid("order", format!("This must name each of {} once.", listed(&**loss.names(), "and"))));
        }
        match (parameter.map(|name| place(name, "ask.parameter")).transpose()?, ordered) {
            (Some(place), _) => layout.places = vec![place],
            (_, Some(places)) => layout.places = places,
            _ => layout.may_turn = has_intercept && loss.size() > 1,
        }
        Ok(layout)
    }

    /// Whether it has an entry for every parameter.
    pub fn is_whole(&self) -> bool {
        self.places.len() == self.names.len()
    }

    /// The names of the entries.
    pub fn asked(&self) -> impl Iterator<Item = &str> {
        self.places.iter().map(|&place| self.names[place].as_str())
    }

    /// The entries of an answer, from a value for every parameter.
    pub fn pick<T: Clone>(&self, values: &[T]) -> Vec<T> {
        self.places.iter().map(|&place| values[place].clone()).collect()
    }

    /// Each parameter's name in a formula, where a column's header may not do.
    pub fn formula_names(&self) -> Vec<String> {
        let usable = |(name, numbered): (&String, String)| match canonical_name(name).as_ref() == Some(name) {
            true => name.clone(),
            false if self.names.contains(&numbered) => format!("weight{numbered}"),
            false => numbered,
        };
        self.names.iter().zip(weight_names(self.names.len())).map(usable).collect()
    }

    /// Every name that a formula may use for a parameter, with its place.
    pub fn vocabulary(&self) -> Vec<(String, usize)> {
        let names = self.formula_names();
        let others = self.aliases.iter().filter(|(alias, _)| !names.contains(alias)).cloned();
        names.iter().cloned().zip(0..).chain(others).collect()
    }

    pub(super) fn called(&self, name: &str) -> Option<usize> {
        if self.is_unnamed() {
            return None;
        }
        let alias = |name: String| {
            self.aliases.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(&name)).map(|(_, place)| *place)
        };
        place_of(name, &self.names).ok().or_else(|| alias(canonical_name(name)?))
    }

    /// The parameter that a label such as `x`, `x_1`, `x^{(2)}`, `x*`, `∂f/∂x` or `g_x` is about.
    pub(super) fn labelled(&self, label: &str) -> Option<usize> {
        if let Some(place) = self.called(label) {
            return Some(place);
        }
        let below =
            ["∂", "/d", "}{d"].iter().find_map(|mark| label.rsplit_once(mark)).map_or(label, |(_, below)| below);
        let bare = below.split(['^', '(', '*', '\'']).next()?.replace(['{', '}', ' '], "");
        let name = canonical_name(&bare)?;
        let (stem, subscript) = name.split_once('_').unwrap_or((&name, ""));
        let guesses = [
            &name,
            stem,
            subscript,
            name.trim_end_matches(|c: char| c.is_ascii_digit()),
            name.strip_prefix('d').unwrap_or(""),
        ];
        guesses.into_iter().filter(|guess| !guess.is_empty()).find_map(|guess| self.called(guess))
    }
}
