//! JSON logs: lists by name (Keras), records (Hugging Face), rows (TensorBoard) and JSON lines.

use std::fmt::Write;

use jiter::{Jiter, JiterError, Peek};
use serde_json::{Map, Value};

use super::series::Collection;
use super::{Log, names, notebook};
use crate::error::{Code, Result, quoted};
use crate::table::{Kind, read_cell};

const DEEPEST: usize = 12;
const LONGEST_PATH: usize = 300;
const MOST_SETTINGS: usize = 100;
/// The most runs that one request may compare.
pub const MOST_LOGS: usize = 100;

pub fn read(text: &str) -> Result<Option<Log>> {
    let is_wrapping = |line: &&str| line.starts_with("```") || line.starts_with("//");
    let mut rest = text.trim().trim_end_matches("```");
    while let Some((_, after)) = rest.split_once('\n').filter(|(line, _)| is_wrapping(line)) {
        rest = after.trim_start();
    }
    if !rest.starts_with(['{', '[']) || notebook::is_notebook(rest) {
        return Ok(None);
    }
    // Python prints a dictionary with other quotes, and a console line may start with a bracket.
    let is_surely_json = rest.trim_start_matches(|c: char| c == '[' || c.is_whitespace()).strip_prefix('{');
    let is_surely_json = is_surely_json.is_some_and(|inside| !inside.trim_start().starts_with('\''));
    let mut walker = Walker::default();
    let mut documents = 0;
    while !rest.is_empty() {
        let mut parser = Jiter::new(rest.as_bytes()).with_allow_inf_nan();
        let place = Place { row: documents, depth: 0, list_depth: 0 };
        let is_next = documents == 0 || rest.starts_with('{');
        match parser.peek().and_then(|peek| walker.value(&mut parser, peek, place)) {
            Ok(()) if is_next => rest = rest[parser.current_index()..].trim_start(),
            Err(error) if is_surely_json && documents == 0 => {
                let at = rest.as_ptr().addr() - text.as_ptr().addr() + error.index;
                let position = jiter::LinePosition::find(text.as_bytes(), at);
                return Err(
                    Code::MalformedJson.because(format!("This is not JSON: {} at {position}.", error.error_type))
                );
            }
            _ => return Ok(None),
        }
        documents += 1;
    }
    if documents > 1 {
        walker.settings.clear();
    } else {
        walker.collection.series.iter_mut().filter(|one| walker.settings.contains_key(&one.name)).for_each(|setting| {
            setting.values.clear();
            setting.fault = None;
        });
    }
    Ok(Some(Log { collection: walker.collection, settings: walker.settings }))
}

/// Whether the list called `logs` is a request's runs. A log's records have a number for their loss, and no list or text.
fn lists_runs(mut parser: Jiter) -> bool {
    let mut is_record = || -> std::result::Result<bool, JiterError> {
        match parser.known_array()? {
            Some(Peek::Object) => {}
            other => return Ok(other.is_some_and(|peek| peek != Peek::String)),
        }
        let (mut next, mut has_own_keys) = (parser.known_object()?, false);
        while let Some(key) = next {
            let (is_log, is_loss) = (key == "log", key == "loss");
            has_own_keys |= key != "learning_rate";
            let peek = parser.peek()?;
            if (is_log && peek == Peek::String) || (is_loss && peek == Peek::Array) {
                return Ok(false);
            }
            parser.known_skip(peek)?;
            next = parser.next_key()?;
        }
        Ok(has_own_keys)
    };
    is_record().is_ok_and(|is_record| !is_record)
}

/// Where a value stands in its document.
#[derive(Clone, Copy)]
struct Place {
    /// Its index in the list around it, or its line among JSON lines.
    row: usize,
    depth: usize,
    /// How many lists lie directly around it.
    list_depth: usize,
}

/// Gathers every number under the keys that lead to it, such as `log_history.loss`.
#[derive(Default)]
struct Walker {
    collection: Collection,
    settings: Map<String, Value>,
    path: String,
    /// How many numbers have been filed.
    filed: usize,
}

type Walked = std::result::Result<(), JiterError>;

impl Walker {
    fn value(&mut self, parser: &mut Jiter, peek: Peek, place: Place) -> Walked {
        let mut text = None;
        let number = match peek {
            _ if place.depth > DEEPEST || self.path.len() > LONGEST_PATH => return parser.known_skip(peek),
            Peek::Object => return self.object(parser, place),
            Peek::Array if place.depth == 1 && self.path == "logs" && lists_runs(parser.clone()) => {
                return self.runs(parser);
            }
            Peek::Array => return self.list(parser, place),
            // In a record, null is a metric that was not logged at that step.
            Peek::Null if place.list_depth == 0 => return parser.known_null(),
            Peek::Null => parser.known_null().map(|()| Some(f64::NAN))?,
            Peek::True | Peek::False => {
                text = Some(if parser.known_bool(peek)? { "true" } else { "false" });
                None
            }
            Peek::String => {
                let (kind, value) = read_cell(text.insert(parser.known_str()?).trim());
                matches!(kind, Kind::Whole | Kind::Point | Kind::PointOrGroup | Kind::Infinite | Kind::NotANumber)
                    .then_some(value)
            }
            _ => Some(parser.known_float(peek)?),
        };
        if (place.depth, place.list_depth, place.row) == (1, 0, 0) && self.settings.len() < MOST_SETTINGS {
            self.settings.insert(self.path.clone(), text.map_or(number.into(), Value::from));
        }
        let Some(series) = self.collection.named(&self.path) else { return Ok(()) };
        match number {
            Some(value) => {
                series.push(place.row, value);
                self.filed += 1;
            }
            None if series.fault.is_none() && (place.list_depth > 0 || !series.values.is_empty()) => {
                let (item, text) = (place.row + 1, quoted(text.unwrap_or("")));
                let detail = format!("Item {item} is {text}. Each loss must be a number, null or \"NaN\".");
                series.fault = Some(Code::InvalidValue.because(detail).at(&self.path));
            }
            None => {}
        }
        Ok(())
    }

    fn object(&mut self, parser: &mut Jiter, place: Place) -> Walked {
        let (own, filed) = (self.path.len(), self.filed);
        let mut parent = own;
        let mut next = parser.known_object()?;
        while let Some(key) = next {
            let mut inner = Place { depth: place.depth + 1, list_depth: 0, ..place };
            let may_name_phase = matches!(key, "mode" | "phase" | "split" | "stage");
            match key.parse() {
                // pandas writes a column as an object with the row numbers for keys.
                Ok(row) => (inner.row, inner.depth) = (row, inner.depth + 1),
                Err(_) => self.descend(key),
            }
            let peek = parser.peek()?;
            let is_held_out = may_name_phase && parser.clone().next_str().is_ok_and(names::is_held_out_word);
            self.value(parser, peek, inner)?;
            self.path.truncate(parent);
            // In a record with `"mode": "val"`, the `loss` that follows is not the training loss.
            if is_held_out && parent == own {
                self.descend("val");
                parent = self.path.len();
            }
            next = parser.next_key()?;
        }
        self.path.truncate(own);
        // An object with no numbers is not part of a log, so a request must answer for it.
        if place.depth == 1 && self.filed == filed && self.settings.len() < MOST_SETTINGS {
            self.settings.insert(self.path.clone(), Map::new().into());
        }
        Ok(())
    }

    /// Keeps the text of each item of a request's `logs`, to be read as a log of its own.
    fn runs(&mut self, parser: &mut Jiter) -> Walked {
        let (mut next, mut items) = (parser.known_array()?, Vec::new());
        while let Some(peek) = next {
            let start = parser.current_index();
            parser.known_skip(peek)?;
            if items.len() <= MOST_LOGS {
                items.push(Value::from(String::from_utf8_lossy(parser.slice_to_current(start))));
            }
            next = parser.array_step()?;
        }
        self.settings.insert(self.path.clone(), items.into());
        Ok(())
    }

    fn list(&mut self, parser: &mut Jiter, place: Place) -> Walked {
        let parent = self.path.len();
        let (mut next, mut index) = (parser.known_array()?, 0);
        while let Some(peek) = next {
            let mut inner = Place { row: index, depth: place.depth + 1, list_depth: place.list_depth + 1 };
            // A list in a list is a row, whose places are columns.
            if place.list_depth > 0 {
                inner.row = place.row;
                self.descend(index + 1);
            }
            self.value(parser, peek, inner)?;
            self.path.truncate(parent);
            (next, index) = (parser.array_step()?, index + 1);
        }
        Ok(())
    }

    fn descend(&mut self, key: impl std::fmt::Display) {
        let dot = if self.path.is_empty() { "" } else { "." };
        let _ = write!(self.path, "{dot}{key}");
    }
}
