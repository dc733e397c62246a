//! Where the table starts: titles, the header, a row of units, and the first row of data.

use std::collections::HashMap;

use super::cell::{Kind, kind_of, read_cell};
use super::separator::{SPACES, Sampled, usual_width};
use crate::error::quoted;

/// Whether a file must name its columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Header {
    /// Words above columns of numbers are a header; a file may have none.
    Detect,
    /// The first full row is the header, whatever it holds.
    Required,
}

/// What the top of a file says about the rest.
#[derive(Debug, Default)]
pub struct Layout {
    /// The header's cells, one for each column.
    pub header: Option<Vec<String>>,
    pub width: usize,
    /// How many columns seem to hold numbers.
    pub numeric_columns: usize,
    /// Rows of data come after this line.
    pub preamble_end: usize,
    pub notes: Vec<String>,
}

/// The sampled rows that are not comments, and which columns hold numbers further down.
struct Top<'a> {
    rows: Vec<&'a Sampled>,
    width: usize,
    numeric: Vec<bool>,
}

pub fn find_layout(text: &str, sample: &[Sampled], separator: u8, rule: Header) -> Layout {
    let top = Top::new(sample);
    let mut layout = Layout { numeric_columns: top.numeric.iter().filter(|&&is| is).count(), ..Layout::default() };
    let by_numbers = rule == Header::Detect && layout.numeric_columns > 0;
    let mut header_at = if by_numbers { top.header_above_numbers() } else { top.first_full_row() };
    layout.header = header_at.and_then(|at| top.names(at, text, separator));
    let mut data_at = match header_at {
        Some(at) => at + 1,
        None => top.rows.iter().position(|row| top.numbers(row) > 0).unwrap_or(0),
    };
    header_at.take_if(|_| layout.header.is_none());

    let titles = &top.rows[..header_at.unwrap_or(data_at)];
    if let [first, rest @ ..] = titles {
        let more = if rest.is_empty() { String::new() } else { format!(" and {} more above the table", rest.len()) };
        layout.notes.push(format!("Left out as a title: row {} ({}){more}.", first.line, shown(first)));
    }
    if let Some(header) = header_at.map(|at| top.rows[at]).filter(|row| by_numbers && top.numbers(row) > 0) {
        layout.notes.push(format!("Row {} ({}) was taken as the header, not as data.", header.line, shown(header)));
    }
    if let Some(row) = top.rows.get(data_at).filter(|row| by_numbers && header_at.is_some() && top.is_units(row)) {
        layout.notes.push(format!("Left out as units: row {} ({}).", row.line, shown(row)));
        data_at += 1;
    }
    layout.preamble_end = match top.rows.get(data_at) {
        Some(row) => row.line - 1,
        None => sample.last().map_or(0, |row| row.line),
    };
    if layout.header.is_none() {
        layout.header = commented_header(sample, layout.preamble_end, top.width, separator);
    }

    // An unnamed last column that is mostly empty is a trailing separator, and anything in it has slipped there.
    let data = &top.rows[data_at..];
    let is_used = |column: usize| match &layout.header {
        Some(names) if names.get(column).is_some_and(|name| !name.is_empty()) => true,
        Some(names) if column >= names.len() => false,
        _ => 2 * data.iter().filter(|row| !row.cell(column).is_empty()).count() > data.len(),
    };
    let widest = layout.header.as_ref().map_or(top.width, Vec::len);
    layout.width = (0..widest).rfind(|&column| is_used(column)).map_or(widest, |last| last + 1);
    if let Some(names) = &mut layout.header {
        names.truncate(layout.width);
    }
    layout
}

impl<'a> Top<'a> {
    fn new(sample: &'a [Sampled]) -> Self {
        let rows: Vec<&Sampled> = sample.iter().filter(|row| !row.is_comment).collect();
        let width = usual_width(sample);
        let with_numbers: Vec<_> = rows.iter().filter(|row| row.filled().any(is_number)).collect();
        let lower_half = &with_numbers[with_numbers.len() / 2..];
        let is_numeric = |column: usize| {
            let count = |test: fn(&str) -> bool| lower_half.iter().filter(|row| test(row.cell(column))).count();
            count(is_number) >= count(is_word).max(1)
        };
        Self { numeric: (0..width).map(is_numeric).collect(), rows, width }
    }

    /// A row's cells in the columns of numbers.
    fn over_numbers<'r>(&self, row: &'r Sampled) -> impl Iterator<Item = &'r str> {
        row.cells.iter().zip(&self.numeric).filter(|(_, numeric)| **numeric).map(|(cell, _)| cell.as_str())
    }

    fn numbers(&self, row: &Sampled) -> usize {
        self.over_numbers(row).filter(|cell| is_number(cell)).count()
    }

    fn words(&self, row: &Sampled) -> usize {
        self.over_numbers(row).filter(|cell| is_word(cell)).count()
    }

    fn first_full_row(&self) -> Option<usize> {
        let named = |row: &Sampled| row.cells.iter().skip(1).filter(|cell| !cell.is_empty()).count();
        let leading = || self.rows.iter().take(8);
        let most = leading().map(|row| named(row)).max()?;
        leading().position(|row| named(row) >= most.min(1) && 3 * named(row) >= 2 * most)
    }

    fn header_above_numbers(&self) -> Option<usize> {
        let is_data = |row: &Sampled| self.numbers(row) > 0 && self.words(row) == 0 && 2 * row.cells.len() > self.width;
        let first_data = self.rows.iter().position(|row| is_data(row)).unwrap_or(self.rows.len());
        let merit = |at: usize| {
            let row = self.rows[at];
            let is_units = at > 0 && row.filled().all(is_unit) && self.rows[at - 1].filled().count() > 1;
            (!is_units, row.cells.len().abs_diff(self.width) <= 1, row.filled().count())
        };
        let named = (0..first_data).filter(|&at| self.could_name_columns(self.rows[at])).max_by_key(|&at| merit(at));
        named.or_else(|| (first_data < self.rows.len() && self.is_numbered_header(first_data)).then_some(first_data))
    }

    /// A row with one stray word among numbers is bad data, and a lone cell above many columns is a title.
    fn could_name_columns(&self, row: &Sampled) -> bool {
        let is_title = self.width > 1 && row.filled().count() == 1 && !row.cell(0).is_empty();
        let is_name = |cell: &&str| read_cell(cell).0 == Kind::Word;
        let names = self.over_numbers(row).filter(is_name).count();
        let numbers = self.over_numbers(row).filter(|cell| read_cell(cell).0.is_number() && !is_year(cell)).count();
        !is_title && names > numbers
    }

    /// Columns named 0, 1, 2 as pandas does, or after years, above numbers of another sort.
    fn is_numbered_header(&self, at: usize) -> bool {
        let (row, below) = (self.rows[at], &self.rows[at + 1..]);
        let cells: Vec<&str> = self.over_numbers(row).filter(|cell| !cell.is_empty()).collect();
        let any_below = |test: &dyn Fn(&str) -> bool| below.iter().any(|row| self.over_numbers(row).any(test));
        let counts = cells.iter().enumerate().all(|(index, cell)| cell.parse() == Ok(index));
        let over_index = row.cell(0).is_empty() && below.first().is_some_and(|row| row.cell(0) == "0");
        let over_decimals = cells.len() > 2 && !any_below(&|cell| cell.parse::<usize>().is_ok_and(|whole| whole > 1));
        let years = cells.len() > 1 && cells.iter().all(|cell| is_year(cell)) && !any_below(&is_year);
        !below.is_empty() && (years || (counts && (over_index || over_decimals)))
    }

    fn is_units(&self, row: &Sampled) -> bool {
        let has_digits = |cell: &str| cell.bytes().any(|byte| byte.is_ascii_digit()) && !is_unit(cell);
        let only_marks = self.over_numbers(row).any(|cell| !cell.is_empty()) && row.filled().all(is_unit);
        self.numbers(row) == 0 && !self.over_numbers(row).any(has_digits) && (self.words(row) > 0 || only_marks)
    }

    /// The names in a header row, or none if it turns out to be a title.
    fn names(&self, at: usize, text: &str, separator: u8) -> Option<Vec<String>> {
        let (row, below) = (self.rows[at], &self.rows[at + 1..]);
        let mut names = row.cells.clone();
        if separator == SPACES && names.len() > self.width {
            // Names that have spaces in them are set apart by wider gaps.
            let line = text.lines().nth(row.line - 1)?.replace('\t', "  ");
            names = line.split("  ").map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect();
        }
        // R and pandas print no name above the row labels.
        let first_cells = || below.iter().map(|row| row.cell(0));
        let counts_from = |start: usize| first_cells().zip(start..).all(|(cell, index)| cell.parse() == Ok(index));
        let last_is_used = below.iter().any(|row| !row.cell(names.len()).is_empty());
        if names.len() + 1 == self.width && last_is_used && (counts_from(0) || counts_from(1) || !self.numeric[0]) {
            names.insert(0, String::new());
        }
        (separator != SPACES || names.len() == self.width).then_some(names)
    }
}

/// A header written as a comment, as NumPy and gnuplot do.
fn commented_header(sample: &[Sampled], preamble_end: usize, width: usize, separator: u8) -> Option<Vec<String>> {
    let row = sample.iter().rfind(|row| row.line <= preamble_end).filter(|row| row.is_comment)?;
    let mut names = row.cells.clone();
    names[0] = names[0].trim_start_matches('#').trim_start().to_owned();
    if separator == SPACES && names[0].is_empty() {
        names.remove(0);
    }
    let is_name = |name: &String| name.is_empty() || (is_word(name) && !name.ends_with(':'));
    (width > 1 && names.len() == width && names.iter().all(is_name)).then_some(names)
}

/// A name for each column, no two alike in any letter case.
pub fn unique_names(header: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    let unique = |(index, name): (usize, String)| {
        let stem = if name.is_empty() { format!("column{}", index + 1) } else { name };
        let mut name = stem.clone();
        while uses.contains_key(&name.to_lowercase()) {
            let count = uses.entry(stem.to_lowercase()).and_modify(|count| *count += 1).or_insert(2);
            name = format!("{stem}_{count}");
        }
        uses.insert(name.to_lowercase(), 1);
        name
    };
    header.into_iter().enumerate().map(unique).collect()
}

fn shown(row: &Sampled) -> String {
    quoted(&row.filled().collect::<Vec<_>>().join(" "))
}

fn is_number(cell: &str) -> bool {
    let kind = kind_of(cell);
    kind.is_number() || matches!(kind, Kind::Infinite | Kind::NotANumber)
}

fn is_word(cell: &str) -> bool {
    kind_of(cell) == Kind::Word
}

fn is_year(cell: &str) -> bool {
    cell.parse().is_ok_and(|year: u32| (1900..=2100).contains(&year))
}

fn is_unit(cell: &str) -> bool {
    const UNITS: &str = "- mm cm m km in ft mi mg g kg lb lbs ms s sec min h hr hrs hours days years yrs ml l m2 m3 \
                         sqft usd eur gbp pts points hz kw kwh pa kpa mph rpm ppm";
    cell.starts_with(['(', '['])
        || (cell.len() <= 8 && cell.contains(['%', '°', '$', '€', '£', '²', '³', 'µ', '/']) && !kind_of(cell).is_gap())
        || UNITS.split(' ').any(|unit| unit.eq_ignore_ascii_case(cell))
}
