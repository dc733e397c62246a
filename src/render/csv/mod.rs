//! Replies as CSV, with a header. A number that is not finite is an empty cell.

mod grids;
mod records;
mod runs;

pub use grids::{derivatives, landscape, phase_map};
pub use records::{record, records};
pub use runs::{comparison, diagnosis, sweep, trajectory};

use super::Out;

/// Writes cells and rows.
pub struct Csv<'a, 'b> {
    out: &'a mut Out<'b>,
    is_in_row: bool,
}

/// Text as a cell: quoted if need be, and with an apostrophe before what a spreadsheet would run as a formula.
pub fn escaped(text: &str) -> Vec<u8> {
    let is_formula =
        text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<f64>().is_err();
    let text = if is_formula { &format!("'{text}") } else { text };
    let mut writer = csv::WriterBuilder::new().buffer_capacity(2 * text.len() + 8).from_writer(Vec::new());
    // A second, empty field makes the writer close the first one's quotes.
    let mut cell = writer
        .write_field(text)
        .and_then(|()| writer.write_field(""))
        .ok()
        .and_then(|()| writer.into_inner().ok())
        .unwrap_or_default();
    cell.pop();
    cell
}

impl<'a, 'b> Csv<'a, 'b> {
    pub fn new(out: &'a mut Out<'b>) -> Self {
        Self { out, is_in_row: false }
    }

    #[inline]
    fn cell(&mut self) -> &mut Out<'b> {
        if std::mem::replace(&mut self.is_in_row, true) {
            self.out.text(",");
        }
        self.out
    }

    pub fn text(&mut self, text: &str) {
        self.escaped(&escaped(text));
    }

    pub fn texts<S: AsRef<str>>(&mut self, texts: impl IntoIterator<Item = S>) {
        texts.into_iter().for_each(|text| self.text(text.as_ref()));
    }

    /// A cell that [`escaped`] has made, for text that repeats.
    #[inline]
    pub fn escaped(&mut self, cell: &[u8]) {
        self.cell().bytes(cell);
    }

    #[inline]
    pub fn number(&mut self, number: f64) {
        if !number.is_finite() {
            self.cell();
        } else if self.is_in_row {
            self.out.next_number(number);
        } else {
            self.cell().numbers(&[number]);
        }
    }

    #[inline]
    pub fn whole_number(&mut self, number: usize) {
        self.cell().whole_number(number);
    }

    #[inline]
    pub fn end_row(&mut self) {
        self.is_in_row = false;
        self.out.text("\n");
    }
}
