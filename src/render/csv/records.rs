//! Any reply that is one record, or a list of them: a column for each field, with dots for nesting.

use serde::Serialize;
use serde_json::{Map, Value};

use super::Csv;
use crate::error::{Code, Result};
use crate::render::Out;

fn flatten(path: &str, value: Value, cells: &mut Map<String, Value>) {
    let inner =
        |name: &dyn std::fmt::Display| if path.is_empty() { name.to_string() } else { format!("{path}.{name}") };
    match value {
        Value::Object(fields) => fields.into_iter().for_each(|(name, value)| flatten(&inner(&name), value, cells)),
        Value::Array(items) => {
            items.into_iter().enumerate().for_each(|(place, item)| flatten(&inner(&place), item, cells))
        }
        cell => drop(cells.insert(path.into(), cell)),
    }
}

pub fn record<T: Serialize>(reply: &T, out: &mut Out) -> Result<()> {
    records(std::slice::from_ref(reply), out)
}

pub fn records<T: Serialize>(rows: &[T], out: &mut Out) -> Result<()> {
    let mut flat_rows = vec![Map::new(); rows.len()];
    for (row, cells) in rows.iter().zip(&mut flat_rows) {
        flatten("", serde_json::to_value(row).map_err(|error| Code::Internal.because(error.to_string()))?, cells);
    }
    let columns: Map<String, Value> =
        flat_rows.iter().flat_map(Map::keys).map(|name| (name.clone(), Value::Null)).collect();
    let mut csv = Csv::new(out);
    csv.texts(columns.keys());
    csv.end_row();
    for cells in &flat_rows {
        for column in columns.keys() {
            match cells.get(column).unwrap_or(&Value::Null) {
                Value::Null => csv.escaped(b""),
                Value::String(text) => csv.text(text),
                other => csv.escaped(other.to_string().as_bytes()),
            }
        }
        csv.end_row();
    }
    Ok(())
}
