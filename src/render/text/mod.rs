//! Replies for a terminal: a headline, aligned tables, a small plot, and the verdict in a sentence.

mod grids;
mod records;
mod runs;
mod sketch;
mod table;

pub use grids::{derivatives, landscape, phase_map};
pub use records::{bound, classification, diagnosis};
pub use runs::{comparison, sweep, trajectory};
use unicode_width::UnicodeWidthStr;

use super::Out;
use super::words::clipped;
use crate::budget::{Budget, Cost};
use crate::error::Result;

const LINE: usize = 80;

/// Blocks of lines, with an empty line between them.
struct Page(Vec<String>);

impl Page {
    /// `points` is how many will be plotted.
    fn new(headline: &str, points: usize, budget: &Budget) -> Result<Self> {
        budget.spend(Cost::time(150e3 + 80.0 * points as f64))?;
        let mut page = Self(Vec::new());
        page.sentences(headline);
        Ok(page)
    }

    /// Lines that are safe to print as they are.
    fn block(&mut self, lines: String) {
        self.0.extend(Some(lines).filter(|lines| !lines.is_empty()));
    }

    /// Anybody's text, wrapped.
    fn sentences(&mut self, text: &str) {
        let mut lines: Vec<String> = Vec::new();
        for word in clipped(text, 4000).split_whitespace() {
            match lines.last_mut().filter(|line| line.width() + word.width() < LINE) {
                Some(line) => line.extend([" ", word]),
                None => lines.push(word.into()),
            }
        }
        self.block(lines.into_iter().map(|line| line + "\n").collect());
    }

    /// A verdict stays on one line, for `grep` and `tail -1`.
    fn finish(mut self, notes: &[String], verdict: &[&str], out: &mut Out) -> Result<()> {
        notes.iter().take(20).for_each(|note| self.sentences(&format!("Note: {note}")));
        self.block(verdict.iter().map(|sentence| clipped(sentence, 4000) + "\n").collect());
        out.text(&self.0.join("\n"));
        Ok(())
    }
}
