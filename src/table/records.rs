//! The csv crate's records, with their line numbers and without their padding.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::bad_table;
use super::separator::SPACES;
use crate::error::{Result, quoted};

/// One row's cells, without their quotes and padding.
pub struct Row<'a> {
    /// The line of the file on which the row starts, from 1.
    pub line: usize,
    record: &'a StringRecord,
    pub(super) source: &'a str,
}

impl<'a> Row<'a> {
    /// The cell in a column, from 0. It is empty if the row ends before it.
    #[inline]
    pub fn cell(&self, column: usize) -> &'a str {
        self.record.get(column).map_or("", trimmed)
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.record.iter().map(trimmed)
    }

    /// How many cells the row has, empty ones included.
    pub fn width(&self) -> usize {
        self.record.len()
    }

    pub(super) fn looks_like_comment(&self) -> bool {
        is_comment(self.cell(0))
    }

    /// Empty rows, and the rules and fences that Markdown draws around a table.
    fn is_decoration(&self) -> bool {
        let is_rule = |cell: &str| cell.len() > 2 && cell.bytes().all(|byte| b"-=:+".contains(&byte));
        self.cells().all(|cell| cell.is_empty() || is_rule(cell)) || self.source.starts_with("```")
    }
}

/// `#` starts a comment, but also a spreadsheet's `#N/A` and `#DIV/0!`, and the `####` of a narrow column.
pub(super) fn is_comment(first_cell: &str) -> bool {
    let Some(rest) = first_cell.strip_prefix('#') else { return false };
    let is_error =
        rest == "N/A" || (rest.ends_with(['!', '?']) && !rest.contains(|c: char| c == ' ' || c.is_lowercase()));
    !is_error
}

#[inline]
fn trimmed(cell: &str) -> &str {
    let bytes = cell.as_bytes();
    if bytes.first().is_none_or(u8::is_ascii_graphic) && bytes.last().is_none_or(u8::is_ascii_graphic) {
        return cell;
    }
    let bare = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{feff}' | '\u{200b}'));
    // A quote that follows a space is not the start of a quoted field to the csv crate.
    let unquoted = bare.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    unquoted.filter(|_| cell.starts_with(' ')).map_or(bare, str::trim)
}

/// The records of a text that hold anything, with their places.
pub(super) struct Records<'a> {
    text: &'a str,
    separator: u8,
    reader: Reader<&'a [u8]>,
    record: StringRecord,
    spare: StringRecord,
    source: &'a str,
    line: usize,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        let reader =
            ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
        Self { text, separator, reader, record: StringRecord::new(), spare: StringRecord::new(), source: "", line: 0 }
    }

    pub fn advance(&mut self) -> bool {
        loop {
            let start = self.reader.position().clone();
            // Reading valid text from memory, with rows of any width, cannot fail.
            if !self.reader.read_record(&mut self.record).unwrap_or(false) {
                return false;
            }
            let read = self.text.get(start.byte() as usize..self.reader.position().byte() as usize).unwrap_or("");
            let blank = read.bytes().take_while(|byte| matches!(byte, b'\r' | b'\n'));
            self.line = start.line() as usize + blank.clone().filter(|&byte| byte == b'\n').count();
            self.source = &read[blank.count()..];
            if self.separator == SPACES {
                self.spare.clear();
                self.spare.extend(self.record.iter().filter(|cell| !cell.is_empty()));
                std::mem::swap(&mut self.record, &mut self.spare);
            }
            if !self.row().is_decoration() {
                return true;
            }
        }
    }

    pub fn row(&self) -> Row<'_> {
        Row { line: self.line, record: &self.record, source: self.source }
    }

    pub fn place(&self) -> (usize, &'a str) {
        (self.line, self.source)
    }

    /// A quote that is never closed would swallow the rows after it without a trace.
    pub fn check_quotes(&self) -> Result<()> {
        let line_ends = self.reader.position().line() as usize - self.line;
        if line_ends <= usize::from(self.source.ends_with('\n')) {
            return Ok(());
        }
        let mut rest = self.source;
        for cell in self.record.iter().filter(|cell| cell.contains('\n')) {
            let Some((_, after)) = rest.split_once(&format!("\"{}\"", cell.replace('"', "\"\""))) else {
                let (line, start) = (self.line, quoted(cell.lines().next().unwrap_or("")));
                return Err(bad_table(format!("Row {line} opens a quote at {start} and does not close it. Close it.")));
            };
            rest = after;
        }
        Ok(())
    }
}
