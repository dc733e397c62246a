//! The one reader of tables: a header, and rows of text cells with their line numbers.

use std::borrow::Cow;

use super::cell::{Kind, read_cell};
use super::header::{Header, Layout, find_layout, unique_names};
use super::records::{Records, Row, is_comment};
use super::separator::{self, SPACES};
use super::{bad_table, refuse_binary};
use crate::error::{Result, listed, nearest, quoted};

pub(super) const MOST_COLUMNS: usize = 50_000;
const LONGEST_LINE: usize = 2 << 20;

/// A table found in a file's text, with its separator and header worked out.
///
/// ```
/// use stepsize::table::{Header, Sheet};
///
/// let sheet = Sheet::open("Quiz 1\n\nstudent;q1\nAnn;\"0,5; I think\"\n", Header::Required)?;
/// assert_eq!(sheet.names(), ["student", "q1"]);
/// let mut rows = sheet.rows();
/// let row = rows.next_row()?.unwrap();
/// assert_eq!((row.line, row.cell(0), row.cell(1)), (4, "Ann", "0,5; I think"));
/// # Ok::<(), stepsize::Error>(())
/// ```
#[derive(Debug)]
pub struct Sheet<'a> {
    text: Cow<'a, str>,
    separator: u8,
    layout: Layout,
    names: Vec<String>,
    /// A full row that starts with `#` is data, such as a student's number.
    hash_starts_data: bool,
}

impl<'a> Sheet<'a> {
    pub fn open(text: &'a str, header: Header) -> Result<Self> {
        Self::open_with(text, header, None)
    }

    /// As [`Sheet::open`], for a caller that may know the separator.
    pub fn open_with(text: &'a str, header: Header, separator: Option<u8>) -> Result<Self> {
        let mut text = Cow::Borrowed(text.trim_start_matches('\u{feff}'));
        // Lines are counted by their line feeds.
        if text.contains('\r') && text.split('\r').skip(1).any(|rest| !rest.starts_with('\n')) {
            text = text.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        // Below a header that must be there, cells are people's own text, and any of it may be odd or long.
        let judged = if header == Header::Required { text.split('\n').next().unwrap_or_default() } else { &text };
        refuse_binary(judged)?;
        if judged.as_bytes().chunks_exact(LONGEST_LINE).any(|chunk| !chunk.contains(&b'\n')) {
            return Err(bad_table(
                "A line is megabytes long. Put each row on a line; with curl use `--data-binary`, as `-d` drops line ends.",
            ));
        }
        let (separator, mut sample) = separator::detect(&text, separator);
        if sample.is_empty() {
            return Err(bad_table("The file is empty. Send it as the body, with `curl --data-binary @FILE`."));
        }
        if header == Header::Required {
            let width = separator::usual_width(&sample);
            sample.iter_mut().for_each(|row| row.is_comment &= row.cells.len() != width);
        }
        if sample.iter().any(|row| row.cells.len() > MOST_COLUMNS) {
            return Err(bad_table(format!("The table has over {MOST_COLUMNS} columns. Put each example in a row.")));
        }
        let hash_starts_data =
            header == Header::Required || sample.iter().skip(1).any(|row| !row.is_comment && is_comment(row.cell(0)));
        let layout = find_layout(&text, &sample, separator, header);
        if let ([only], None) = (sample.as_slice(), &layout.header)
            && only.filled().any(|cell| read_cell(cell).0 == Kind::Word)
        {
            return Err(bad_table(format!(
                "The file is one line of words and numbers ({}), not a table. \
                 With curl, use `--data-binary @FILE`, as `-d` drops the line ends.",
                quoted(text.trim())
            )));
        }
        if separator == SPACES && text.contains('\t') {
            text = text.replace('\t', " ").into();
        }
        let names = match &layout.header {
            Some(header) => unique_names(header.iter().cloned()),
            None => (1..=layout.width).map(|number| number.to_string()).collect(),
        };
        Ok(Self { text, separator, layout, names, hash_starts_data })
    }

    /// The header as it was written, if there is one. Its cells may be empty or alike.
    pub fn header(&self) -> Option<&[String]> {
        self.layout.header.as_deref()
    }

    /// A distinct name for each column: from the header, or else its number from 1.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// What was left out above the data, in sentences.
    pub fn notes(&self) -> &[String] {
        &self.layout.notes
    }

    /// The column with this name, in any letter case, and with `_` and spaces alike.
    pub fn find(&self, name: &str) -> Result<usize> {
        let loose = |name: &str| name.trim().to_lowercase().replace(['_', '\u{a0}'], " ");
        let wanted = loose(name);
        let found = self.names.iter().position(|known| known == name);
        found.or_else(|| self.names.iter().position(|known| loose(known) == wanted)).ok_or_else(|| {
            let cure = match (self.header(), nearest(name, self.names.iter().map(String::as_str))) {
                (None, _) => format!("The file has no header, so give a number from 1 to {}.", self.names.len()),
                (_, Some(near)) => format!("Did you mean {}?", quoted(near)),
                (_, None) => format!("The columns are {}.", listed(&self.names, "and")),
            };
            bad_table(format!("There is no column {}. {cure}", quoted(name)))
        })
    }

    /// The rows of data. Empty rows, comments and repeats of the header are passed over.
    pub fn rows(&self) -> Rows<'_> {
        Rows { sheet: self, records: Records::new(&self.text, self.separator), passed_over: None }
    }

    /// A cell of a row that was read earlier, from the row's own text.
    pub(super) fn cell_of(&self, source: &str, column: usize) -> String {
        let mut records = Records::new(source, self.separator);
        records.advance();
        records.row().cell(column).to_owned()
    }

    pub(super) fn separator(&self) -> u8 {
        self.separator
    }

    pub(super) fn numeric_columns(&self) -> usize {
        self.layout.numeric_columns
    }

    pub(super) fn lines(&self) -> usize {
        self.text.bytes().filter(|&byte| byte == b'\n').count() + 1
    }

    pub(super) fn bytes(&self) -> usize {
        self.text.len()
    }
}

/// A cursor over a sheet's rows, which reuses one buffer.
pub struct Rows<'a> {
    sheet: &'a Sheet<'a>,
    records: Records<'a>,
    /// The first line among the data that was a comment or the header again, and how many there were.
    passed_over: Option<(usize, usize)>,
}

impl<'a> Rows<'a> {
    /// The next row, or an error for one whose cells cannot be matched to the columns.
    pub fn next_row(&mut self) -> Result<Option<Row<'_>>> {
        let Sheet { layout, separator, hash_starts_data, .. } = self.sheet;
        while self.records.advance() {
            let row = self.records.row();
            if row.line <= layout.preamble_end {
                continue;
            }
            self.records.check_quotes()?;
            let is_comment = row.looks_like_comment() && !(*hash_starts_data && row.width() >= layout.width);
            let is_header = |names: &Vec<String>| names.iter().enumerate().all(|(at, name)| name == row.cell(at));
            let repeats_header = layout.header.as_ref().is_some_and(is_header) && row.cells().any(has_letters);
            if is_comment || repeats_header {
                self.passed_over.get_or_insert((row.line, 0)).1 += 1;
                continue;
            }
            if row.width() != layout.width {
                check_width(&row, layout.width, *separator)?;
            }
            return Ok(Some(self.records.row()));
        }
        Ok(None)
    }

    /// The line and the text of the latest row.
    pub(super) fn place(&self) -> (usize, &'a str) {
        self.records.place()
    }

    /// What has been passed over among the data so far, as a sentence.
    pub fn note(&self) -> Option<String> {
        let (line, count) = self.passed_over?;
        let more = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
        Some(format!("Left out as a comment or a repeat of the header: row {line}{more}."))
    }
}

fn has_letters(cell: &str) -> bool {
    cell.contains(char::is_alphabetic)
}

fn check_width(row: &Row, width: usize, separator: u8) -> Result<()> {
    let is_long = row.cells().skip(width).any(|cell| !cell.is_empty());
    let cure = match separator {
        SPACES if is_long => "Put quotes around a value that has a space in it.",
        SPACES if row.width() < width => "Between spaces an empty cell cannot be seen, so write `NA` there.",
        b',' if is_long => "Put quotes around a value that has a comma in it, and name every column.",
        _ if is_long => "Put quotes around a value that has the separator in it, and name every column.",
        _ => return Ok(()),
    };
    let (line, cells, shown) = (row.line, row.width(), quoted(row.source.trim()));
    Err(bad_table(format!("Row {line} ({shown}) has {cells} cells, and the table has {width} columns. {cure}")))
}
