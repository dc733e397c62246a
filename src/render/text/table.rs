//! Columns that line up: text on the left, and numbers on their decimal points.

use unicode_width::UnicodeWidthStr;

use crate::number::figures;
use crate::render::words::{amount, clipped};

/// Rows beyond this are left out of a table's middle.
const MOST_ROWS: usize = 101;

pub enum Cell {
    Text(String),
    Number(String),
}

/// Anybody's text, cut to fit a column.
pub fn text(text: &str) -> Cell {
    Cell::Text(clipped(text, 32))
}

/// Seven figures, or every digit of a large whole part.
pub fn digits(value: f64) -> String {
    match value.abs() {
        1e6..1e15 => format!("{value:.0}"),
        _ if value.is_finite() => figures(value, 7).to_string(),
        _ => amount(value),
    }
}

pub fn number(value: f64) -> Cell {
    Cell::Number(digits(value))
}

/// The widths before and after a number's decimal point.
fn halves(number: &str) -> (usize, usize) {
    let point = number.find(['.', 'e']).filter(|_| number.ends_with(|last: char| last.is_ascii_digit()));
    let (whole, rest) = number.split_at(point.unwrap_or(number.len()));
    (whole.width(), rest.width())
}

fn padded(text: &str, before: usize, width: usize) -> String {
    " ".repeat(before) + text + &" ".repeat(width.saturating_sub(before + text.width()))
}

/// A column's lines, the head and a rule first, all of one width.
fn column<'a>(head: &str, cells: impl Iterator<Item = Option<&'a Cell>> + Clone) -> Vec<String> {
    let (mut before, mut after, mut width) = (0, 0, head.width());
    for cell in cells.clone().flatten() {
        match cell {
            Cell::Text(text) => width = width.max(text.width()),
            Cell::Number(number) => (before, after) = (before.max(halves(number).0), after.max(halves(number).1)),
        }
    }
    let width = width.max(before + after);
    let line = |cell: Option<&Cell>| match cell {
        Some(Cell::Text(text)) => padded(text, 0, width),
        Some(Cell::Number(number)) => padded(number, width - after - halves(number).0, width),
        None => padded("⋮", if before > 0 { width - after - 1 } else { 0 }, width),
    };
    let head = padded(head, if before > 0 { width - head.width() } else { 0 }, width);
    [head, "─".repeat(width)].into_iter().chain(cells.map(line)).collect()
}

/// A table of `count` rows. Of a long one, the first rows, some between and the last are shown.
pub fn table(heads: &[&str], count: usize, row: impl Fn(usize) -> Vec<Cell>) -> String {
    let is_long = count > MOST_ROWS;
    let shown: Vec<Option<usize>> = if is_long {
        let between = (1..10).map(|tenth| tenth * (count - 1) / 10).filter(|place| (11..count - 4).contains(place));
        let between = between.flat_map(|place| [None, Some(place)]);
        (0..10).map(Some).chain(between).chain([None]).chain((count - 3..count).map(Some)).collect()
    } else {
        (0..count).map(Some).collect()
    };
    let rows: Vec<Option<Vec<Cell>>> = shown.iter().map(|place| place.map(&row)).collect();
    let cells = |place: usize| rows.iter().map(move |row| row.as_ref().map(|cells| &cells[place]));
    let columns: Vec<Vec<String>> =
        heads.iter().enumerate().map(|(place, head)| column(&clipped(head, 24), cells(place))).collect();
    let line = |place: usize| {
        let kept = if place >= 2 && rows[place - 2].is_none() { 1 } else { columns.len() };
        columns[..kept]
            .iter()
            .map(|column| column[place].as_str())
            .collect::<Vec<_>>()
            .join("  ")
            .trim_end()
            .to_string()
            + "\n"
    };
    let cut = is_long.then(|| format!("({count} rows; format=csv has them all)\n"));
    (0..rows.len() + 2).map(line).chain(cut).collect()
}

/// Names and their values, one to a line. What is `None` is left out.
pub fn facts(facts: &[(&str, Option<String>)]) -> String {
    let known = || facts.iter().filter_map(|(name, value)| Some((name, value.as_ref()?)));
    let width = known().map(|(name, _)| name.width()).max().unwrap_or(0) + 2;
    known().map(|(name, value)| padded(name, 0, width) + &clipped(value, 400) + "\n").collect()
}
