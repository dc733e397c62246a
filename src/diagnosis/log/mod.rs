//! A training log, in whatever form it was kept → one curve of losses.

mod console;
mod json;
mod names;
mod series;
mod table;
#[cfg(test)]
mod tests;
mod token;

use serde_json::{Map, Value};

use super::curve::Curve;
use crate::budget::{Budget, Cost};
use crate::error::Result;
use crate::table::refuse_binary;
use series::Collection;

/// The named series of numbers in a log.
#[derive(Debug)]
pub struct Log {
    collection: Collection,
    /// What stands beside the lists at the top of a JSON object, where a request keeps its settings.
    pub settings: Map<String, Value>,
}

impl Log {
    /// Reads JSON, JSON lines, a table or console text. `column` helps to tell which it is, and saves reading the rest.
    pub fn read(text: &str, column: Option<&str>, budget: &Budget) -> Result<Self> {
        budget.spend((Cost::time(25.0) + Cost::memory(2.0)) * text.len() as f64)?;
        let text = text.trim_start_matches('\u{feff}');
        refuse_binary(text)?;
        if let Some(log) = Self::from_json(text)? {
            return Ok(log);
        }
        Ok(Self { collection: read_text(text, column)?, settings: Map::new() })
    }

    /// The log, or nothing if the text is not meant as JSON.
    pub fn from_json(text: &str) -> Result<Option<Self>> {
        json::read(text)
    }

    /// What the log calls its series.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.collection.series.iter().filter(|one| one.is_present()).map(|one| one.name.as_str())
    }

    /// The series called `column`, or else the training loss.
    pub fn into_curve(self, column: Option<&str>) -> Result<Curve> {
        self.collection.into_curve(column)
    }
}

/// A table or console text, whichever reading finds a loss.
fn read_text(text: &str, column: Option<&str>) -> Result<Collection> {
    // The table reader would take a console's words for columns of text, so the console has the first try.
    let top = console::read_top(text);
    if top.longest_loss(column) > 1 || (text.starts_with('[') && top.has_unnamed()) {
        return Ok(console::read(text));
    }
    let table = table::read(text, column);
    if table.as_ref().is_ok_and(|table| table.longest_loss(column) > 0 || table.has_unnamed()) {
        return table;
    }
    let printed = console::read(text);
    if printed.longest_loss(column) > 0 || (table.is_err() && printed.has_unnamed()) { Ok(printed) } else { table }
}
