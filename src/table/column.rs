//! A column's cells as numbers, with the decimal mark decided for the column as a whole.

use std::collections::VecDeque;

use super::bad_table;
use super::cell::{Kind, is_currency, read_cell, read_with_unit};
use super::labels::Labels;
use super::sheet::Sheet;
use super::totals::{MOST_CLOSING_ROWS, drop_closing_rows};
use crate::error::{Code, Result, quoted};

/// One column of a sheet. It keeps nine bytes for a cell, and the text of only a few.
#[derive(Debug, Default)]
pub struct Column {
    /// Its place in the sheet, from 0.
    pub index: usize,
    pub kinds: Vec<Kind>,
    /// A number's value, or a word's place among the `labels`.
    pub values: Vec<f64>,
    pub(super) labels: Labels,
    unit: Option<Unit>,
    /// The first row that has a number without a unit.
    first_bare: Option<usize>,
    /// The first cell of each kind, which is the one that a message cites.
    examples: Vec<Example>,
    /// A bit for each kind among the examples.
    kinds_seen: u16,
}

#[derive(Debug)]
struct Example {
    row: usize,
    line: usize,
    quoted: Option<String>,
}

/// What is written beside a column's numbers, such as `$` or `kg`.
#[derive(Debug)]
struct Unit {
    text: String,
    first_row: usize,
}

/// Which decimal marks some numbers use beyond doubt.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marks {
    point: bool,
    comma: bool,
}

impl Marks {
    pub fn of<'a>(columns: impl IntoIterator<Item = &'a Column>) -> Self {
        columns.into_iter().fold(Self::default(), |marks, column| Self {
            point: marks.point || column.has(Kind::Point),
            comma: marks.comma || column.has(Kind::Comma),
        })
    }
}

impl Column {
    /// Reads the columns at `indexes` in one pass, without any closing totals. `notes` learns what was left out.
    pub fn read_all(sheet: &Sheet, indexes: impl Iterator<Item = usize>, notes: &mut Vec<String>) -> Result<Vec<Self>> {
        let mut columns: Vec<Self> = indexes.map(|index| Self { index, ..Self::default() }).collect();
        // Lists that double as they grow would, for a while, take twice the memory.
        let most_rows = sheet.lines().min(sheet.bytes() / columns.len().max(1));
        for column in &mut columns {
            column.kinds.reserve_exact(most_rows);
            column.values.reserve_exact(most_rows);
        }
        let mut rows = sheet.rows();
        let mut cells = 0;
        let mut closing = VecDeque::with_capacity(MOST_CLOSING_ROWS + 1);
        while let Some(row) = rows.next_row()? {
            for column in &mut columns {
                column.push(row.line, (column.index < row.width()).then(|| row.cell(column.index)));
            }
            closing.push_front(rows.place());
            closing.truncate(MOST_CLOSING_ROWS);
            // Short rows under a wide header would take memory out of all proportion to the file.
            cells += columns.len();
            if cells > sheet.bytes() + 100_000 {
                let width = sheet.names().len();
                return Err(bad_table(format!("Most rows have far fewer cells than the {width} columns. Fill them.")));
            }
        }
        notes.extend(rows.note());
        drop_closing_rows(sheet, closing.make_contiguous(), &mut columns, notes);
        Ok(columns)
    }

    #[inline]
    fn push(&mut self, line: usize, cell: Option<&str>) {
        let (kind, value) = match cell.map(|text| (text, read_cell(text))) {
            None => (Kind::Absent, f64::NAN),
            Some((text, (Kind::Word, _))) => self.read_word(text),
            Some((_, read)) => {
                if self.first_bare.is_none() && read.0.is_number() {
                    self.first_bare = Some(self.kinds.len());
                }
                read
            }
        };
        if self.kinds_seen & 1 << kind as u16 == 0 {
            self.kinds_seen |= 1 << kind as u16;
            let quoted = cell.filter(|text| !text.is_empty()).map(quoted);
            self.examples.push(Example { row: self.kinds.len(), line, quoted });
        }
        self.kinds.push(kind);
        self.values.push(value);
    }

    fn read_word(&mut self, text: &str) -> (Kind, f64) {
        if self.first_bare.is_none() || self.unit.is_some() {
            let first_row = self.kinds.len();
            if let Some((kind, value, unit)) = read_with_unit(text)
                && self.unit.get_or_insert_with(|| Unit { text: unit.into(), first_row }).text == unit
            {
                return (kind, value);
            }
        }
        (Kind::Word, self.labels.place_of(text) as f64)
    }

    /// "Row 3, column `price` holds `4O`", for a row that [`Column::first`] gave.
    pub fn cite(&self, sheet: &Sheet, row: usize) -> String {
        let content = match self.example(row).and_then(|example| example.quoted.as_ref()) {
            Some(text) => format!("holds {text}"),
            None => "is empty".into(),
        };
        format!("Row {}, column {} {content}", self.line(row), quoted(&sheet.names()[self.index]))
    }

    /// The line of a row that [`Column::first`] gave.
    pub fn line(&self, row: usize) -> usize {
        self.example(row).map_or(0, |example| example.line)
    }

    fn example(&self, row: usize) -> Option<&Example> {
        self.examples.iter().find(|example| example.row == row)
    }

    /// The first few distinct words, which a word's value is an index into.
    pub fn labels(&self) -> &[String] {
        self.labels.words()
    }

    pub fn count(&self, test: impl Fn(Kind) -> bool) -> usize {
        self.kinds.iter().filter(|&&kind| test(kind)).count()
    }

    /// The first row whose kind passes the test.
    pub fn first(&self, test: impl Fn(Kind) -> bool) -> Option<usize> {
        self.examples.iter().map(|example| example.row).find(|&row| test(self.kinds[row]))
    }

    pub fn has(&self, wanted: Kind) -> bool {
        self.first(|kind| kind == wanted).is_some()
    }

    /// Whether it is mostly numbers, so that a word in it is a slip.
    pub fn is_numeric(&self) -> bool {
        self.count(Kind::is_number) >= self.count(|kind| kind == Kind::Word).max(1)
    }

    pub(super) fn truncate(&mut self, rows: usize) {
        self.examples.retain(|example| example.row < rows);
        self.kinds.truncate(rows);
        self.values.truncate(rows);
    }

    /// The first cell that is neither a number like the others nor a gap.
    pub fn first_stray(&self) -> Option<usize> {
        let is_mixed = self.first_bare.is_some_and(|row| row < self.kinds.len());
        let odd_unit = self.unit.as_ref().filter(|unit| is_mixed && !is_currency(&unit.text));
        odd_unit.map(|unit| unit.first_row).or(self.first(|kind| kind == Kind::Word))
    }

    /// Decides what `1,234` and `1.234` mean: by the rest of the column, or else by the rest of the `file`.
    pub fn settle_marks(&mut self, sheet: &Sheet, file: Marks, notes: &mut Vec<String>) -> Result<()> {
        let name = quoted(&sheet.names()[self.index]);
        if let Some(unit) = &self.unit {
            notes.push(format!("Column {name} was read without its unit, {}.", quoted(&unit.text)));
        }
        let own = Marks::of([&*self]);
        let Marks { point, comma } = if own.point || own.comma { own } else { file };
        let (with_comma, with_point) =
            (self.first(|kind| kind == Kind::CommaOrGroup), self.first(|kind| kind == Kind::PointOrGroup));
        let ambiguous = |row: usize| {
            let decimal = self.values[row];
            Code::Ambiguous.because(format!(
                "{}, which could be {decimal} or {}. Remove the thousands marks or, if it is a decimal, add a 0 to its end.",
                self.cite(sheet, row),
                grouped(decimal)
            ))
        };
        // `1200` beside `1,500` shows that the column does not group its thousands.
        let has_ungrouped =
            || self.kinds.iter().zip(&self.values).any(|(kind, value)| *kind == Kind::Whole && value.abs() >= 1000.0);
        let (grouping, row) = match (with_comma, with_point) {
            (None, None) => return Ok(()),
            (Some(row), _) | (_, Some(row)) if own.point && own.comma => return Err(ambiguous(row)),
            (_, Some(row)) if comma && !point => (Kind::PointOrGroup, row),
            (Some(_), None) if comma && !point => return Ok(()),
            (Some(row), _) if point && !comma => (Kind::CommaOrGroup, row),
            // A file that is separated by commas does not use them as decimal marks too, unless it shows so.
            (Some(row), None) if !comma && sheet.separator() == b',' => (Kind::CommaOrGroup, row),
            (Some(row), _) => return Err(ambiguous(row)),
            // Semicolons are the separator where a point groups thousands.
            (None, Some(row)) if !own.point && !has_ungrouped() && (comma || (!point && sheet.separator() == b';')) => {
                return Err(ambiguous(row));
            }
            (None, Some(_)) => return Ok(()),
        };
        if !own.point && !own.comma && has_ungrouped() {
            return Err(ambiguous(row));
        }
        for (value, _) in self.values.iter_mut().zip(&self.kinds).filter(|(_, kind)| **kind == grouping) {
            *value = grouped(*value);
        }
        let (cell, value) = (self.cite(sheet, row), self.values[row]);
        notes.push(format!("{cell}, which was read as {value}: the column groups its thousands."));
        Ok(())
    }
}

/// The value of `1,234` as a whole number, from its value as a decimal.
fn grouped(decimal: f64) -> f64 {
    (decimal * 1000.0).round()
}
