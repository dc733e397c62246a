//! A training log, in whatever form it was kept → its named series → one run.
//!
//! A format is a file here that fills a `Collection`. Nothing outside this folder knows of formats.

mod assemble;
mod choice;
mod console;
mod events;
mod heading;
mod json;
mod names;
mod notebook;
mod progress;
mod runs;
mod series;
mod table;
#[cfg(test)]
mod tests;
mod token;
mod trainers;

use serde_json::{Map, Value};

use super::curve::Curve;
use crate::budget::{Budget, Cost};
use crate::error::{Code, Result};
use crate::table::{decode, refuse_binary};
pub use json::MOST_LOGS;
use series::Collection;

/// The named series of numbers in a log.
#[derive(Debug)]
pub struct Log {
    collection: Collection,
    /// What stands beside the lists at the top of a JSON object, where a request keeps its settings.
    pub settings: Map<String, Value>,
}

impl Log {
    /// Reads a file's bytes: TensorBoard's events, or text in any encoding.
    pub fn read_file(bytes: &[u8], column: Option<&str>, budget: &Budget) -> Result<Self> {
        if !events::is_event_file(bytes) {
            return Self::read(&decode(bytes), column, budget);
        }
        budget.spend(reading_cost(bytes.len()))?;
        Ok(events::read(bytes).into())
    }

    /// Reads JSON, a notebook, a table or console text. `column` helps to tell which it is, and saves reading the rest.
    pub fn read(text: &str, column: Option<&str>, budget: &Budget) -> Result<Self> {
        budget.spend(reading_cost(text.len()))?;
        let text = text.trim_start_matches('\u{feff}');
        refuse_binary(text)?;
        if notebook::is_notebook(text) {
            return read_notebook(text, column).map(Self::from);
        }
        json::read(text)?.map_or_else(|| read_text(text, column).map(Self::from), Ok)
    }

    /// The log, or nothing if the file is a notebook or is not meant as JSON.
    pub fn from_json(bytes: &[u8]) -> Result<Option<Self>> {
        if events::is_event_file(bytes) { Ok(None) } else { json::read(&decode(bytes)) }
    }

    /// What the log calls its series.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.collection.series.iter().filter(|one| one.is_present()).map(|one| one.name.as_str())
    }

    /// What it takes to pick a run and line the other series up with it.
    pub fn assembling_cost(&self) -> Cost {
        let series = &self.collection.series;
        let values: usize = series.iter().map(|one| one.values.len()).sum();
        Cost::time(10e3) * series.len() as f64 + (Cost::time(30.0) + Cost::memory(44.0)) * values as f64
    }

    /// The series called `column` or else the training loss, in the run of this number from 1 or else the last.
    pub fn into_curve(self, column: Option<&str>, run: Option<usize>) -> Result<Curve> {
        self.collection.into_curve(column, run)
    }
}

impl From<Collection> for Log {
    fn from(collection: Collection) -> Self {
        Self { collection, settings: Map::new() }
    }
}

fn reading_cost(bytes: usize) -> Cost {
    (Cost::time(25.0) + Cost::memory(3.0)) * bytes as f64
}

fn read_notebook(text: &str, column: Option<&str>) -> Result<Collection> {
    let outputs = notebook::outputs(text)?;
    let printed = trainers::read(&outputs).unwrap_or_else(|| console::read(&outputs));
    if printed.longest_loss(column) == 0 && column.is_none() {
        return Err(Code::BadTable.because("No cell of the notebook has printed a loss. Save it with its outputs."));
    }
    Ok(printed)
}

/// A table or console text, whichever reading finds a loss.
fn read_text(text: &str, column: Option<&str>) -> Result<Collection> {
    if let Some(collection) = trainers::read(text) {
        return Ok(collection);
    }
    // The table reader would take a console's words for columns of text, so the console has the first try.
    let top = console::read_top(text);
    if top.longest_loss(column) > 1 || (text.starts_with('[') && top.has_unnamed()) {
        return Ok(console::read(text));
    }
    let table = table::read(text, column);
    // Words in every column are messages between the rows, where words in one are a slip.
    let has_messages =
        |table: &Collection| table.series.len() > 1 && table.series.iter().all(|one| one.fault.is_some());
    if table.as_ref().is_ok_and(|table| (table.longest_loss(column) > 0 && !has_messages(table)) || table.has_unnamed())
    {
        return table;
    }
    let printed = console::read(text);
    if printed.longest_loss(column) > 0 || (table.is_err() && printed.has_unnamed()) { Ok(printed) } else { table }
}
