//! Which character separates the cells, judged from the top of the file.

use super::cell::read_cell;
use super::records::Records;

/// Stands for the separator of a file with one column.
const NONE: u8 = 0x1f;
/// Any run of spaces and tabs.
pub const SPACES: u8 = b' ';
const MARKS: [u8; 4] = *b"\t;|,";

const SAMPLE_ROWS: usize = 60;
const SAMPLE_LINES: usize = 250;
const SAMPLE_BYTES: usize = 1 << 20;

/// A row from the top of the file.
pub struct Sampled {
    pub line: usize,
    pub cells: Vec<String>,
    pub is_comment: bool,
}

impl Sampled {
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// The separator, and the first rows that hold anything as it splits them.
pub fn detect(text: &str, known: Option<u8>) -> (u8, Vec<Sampled>) {
    let top = top_of(text);
    if let Some(declared) = declared(top) {
        let mut rows = sample(top, declared);
        rows.retain(|row| row.line > 1);
        return (declared, rows);
    }
    if let Some(known) = known {
        return (known, sample(top, known));
    }
    let mut best: Option<(f64, u8, Vec<Sampled>)> = None;
    for separator in MARKS.into_iter().chain([SPACES]) {
        let rows = match separator {
            SPACES if best.as_ref().is_some_and(|(.., rows)| is_regular(rows)) => continue,
            SPACES if top.contains([' ', '\t']) => sample(&top.replace('\t', " "), SPACES),
            _ if top.as_bytes().contains(&separator) => sample(top, separator),
            _ => continue,
        };
        let fit = fit(&rows, separator);
        if fit > best.as_ref().map_or(0.0, |(fit, ..)| *fit) {
            best = Some((fit, separator, rows));
        }
    }
    best.map_or_else(|| (NONE, sample(top, NONE)), |(_, separator, rows)| (separator, rows))
}

/// A header of words, and every row as wide as it is.
fn is_regular(rows: &[Sampled]) -> bool {
    let is_name = |cell: &str| cell.starts_with(char::is_alphabetic) && !cell.ends_with(char::is_numeric);
    rows[0].filled().all(is_name) && rows.iter().all(|row| row.cells.len() == rows[0].cells.len())
}

/// Whole lines from the start, enough to get past a long preamble.
fn top_of(text: &str) -> &str {
    let (mut end, mut lines, mut rows) = (0, 0, 0);
    for line in text.split_inclusive('\n') {
        end += line.len();
        if line.starts_with(['#', '\r', '\n']) && end <= SAMPLE_BYTES {
            continue;
        }
        lines += 1;
        rows += usize::from(
            line.trim_end().ends_with(|c: char| c.is_ascii_digit()) || line.starts_with(|c: char| c.is_ascii_digit()),
        );
        if rows == SAMPLE_ROWS || lines == SAMPLE_LINES || (end > SAMPLE_BYTES && lines > 2) {
            break;
        }
    }
    &text[..end]
}

/// Excel's `sep=;` line.
fn declared(top: &str) -> Option<u8> {
    match top.lines().next()?.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] => Some(*separator),
        _ => None,
    }
}

fn sample(top: &str, separator: u8) -> Vec<Sampled> {
    let mut rows: Vec<Sampled> = Vec::new();
    let mut records = Records::new(top, separator);
    while records.advance() {
        let row = records.row();
        // Of a long block of comments, only the last can matter, as a header.
        if rows.len() > SAMPLE_ROWS && rows.last().is_some_and(|last| last.is_comment) {
            rows.pop();
        }
        let cells = row.cells().take(super::sheet::MOST_COLUMNS + 1).map(String::from).collect();
        rows.push(Sampled { line: row.line, cells, is_comment: row.looks_like_comment() });
    }
    // Where every row starts with `#`, as in `#1,Ann,7`, none is a comment.
    if rows.iter().filter(|row| !row.is_comment).count() <= 1 {
        let width = rows.iter().find(|row| !row.is_comment).map(|row| row.cells.len());
        rows.iter_mut().for_each(|row| row.is_comment &= width.is_some_and(|width| row.cells.len() != width));
    }
    rows
}

/// The commonest number of cells in the rows that have a number, or in all if few do.
/// Of equally common ones, the one seen last, as titles come first.
pub fn usual_width(rows: &[Sampled]) -> usize {
    let rows = || rows.iter().filter(|row| !row.is_comment);
    let with_numbers = rows().filter(|row| row.filled().any(|cell| read_cell(cell).0.is_number()));
    let mut widths: Vec<usize> = with_numbers.map(|row| row.cells.len()).collect();
    if widths.len() < 3 {
        widths = rows().map(|row| row.cells.len()).collect();
    }
    widths.iter().copied().max_by_key(|width| widths.iter().filter(|other| *other == width).count()).unwrap_or(0)
}

/// How well a separator explains the rows: it should give rows of one width, and leave numbers whole.
fn fit(rows: &[Sampled], separator: u8) -> f64 {
    let width = usual_width(rows);
    if width < 2 {
        // Two rows of different widths have no majority, and the file is better refused than read as one column.
        return if separator != SPACES && rows.len() == 2 && rows[0].cells.len() > 1 { 0.1 } else { 0.0 };
    }
    // A row of words says little, as titles and prose split anywhere.
    let row_fit = |row: &Sampled| {
        let worth = |cell: &str| match read_cell(cell).0.is_number() {
            true => cell.len() as f64,
            false if separator == SPACES && cell.bytes().any(|byte| MARKS.contains(&byte)) => -0.5 * cell.len() as f64,
            false => 0.0,
        };
        0.5 + row.filled().map(worth).sum::<f64>() / row.filled().map(str::len).sum::<usize>().max(1) as f64
    };
    let total: f64 = rows.iter().filter(|row| !row.is_comment && row.cells.len() == width).map(row_fit).sum();
    // Spaces occur in files of every kind, so they must do clearly better.
    if separator == SPACES { 0.9 * total } else { total }
}
