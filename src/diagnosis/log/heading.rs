//! Tables that are printed among other lines, as by fastai, Transformers and Ultralytics.

use super::names::{distance_from_loss, is_counter_word};
use super::series::Collection;
use super::token::{Token, next_token};

const MOST_COLUMNS: usize = 60;

/// The names of the latest table's columns.
#[derive(Default)]
pub struct Heading<'a> {
    names: Vec<&'a str>,
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    let separator = ['\t', '|'].into_iter().find(|&mark| line.trim_end().contains(mark) && !line.contains("%|"));
    let cells = line.trim().trim_matches('|').split(move |c: char| separator.map_or(c == ' ', |mark| c == mark));
    cells.map(str::trim).filter(move |cell| separator.is_some() || !cell.is_empty()).take(MOST_COLUMNS)
}

/// A heading's cells. Where they are set wide apart, one may be two words, as `Train Loss` is.
fn names(line: &str) -> Box<dyn Iterator<Item = &str> + '_> {
    if line.contains(['\t', '|', '_']) || !line.trim().contains("  ") {
        return Box::new(cells(line));
    }
    Box::new(line.split("  ").map(str::trim).filter(|name| !name.is_empty()))
}

/// The number that a cell starts with, as in `3/100` or `2.5G`.
fn number(mut cell: &str) -> Option<f64> {
    match next_token(&mut cell, false)? {
        Token::Number(number) => Some(number),
        _ => None,
    }
}

impl<'a> Heading<'a> {
    /// Takes a line that is a heading, or a row under one, and says whether it did.
    pub fn takes(&mut self, row: usize, line: &'a str, collection: &mut Collection) -> bool {
        let line = line.trim_start_matches("\u{1b}[K");
        let mut rest = line.trim_start_matches(['|', '\t', ' ']);
        match next_token(&mut rest, false) {
            Some(Token::Word(first)) if is_counter_word(first) => {
                let is_heading = cells(line).all(|cell| number(cell).is_none() && !cell.contains([':', '=', ',']))
                    && cells(line).next() == Some(first)
                    && cells(line).any(|cell| distance_from_loss(cell).is_some());
                if is_heading {
                    self.names = names(line).take(MOST_COLUMNS).collect();
                }
                is_heading
            }
            Some(Token::Number(_)) if !self.names.is_empty() => {
                let numbers = cells(line).take(self.names.len()).filter_map(number).count();
                // A cell may hold words, as `No log`, but so does a progress bar that starts with a number.
                let is_filled = cells(line).count() >= self.names.len() && !line.contains(['=', '━']);
                let is_row = numbers == self.names.len() || (is_filled && 2 * numbers > self.names.len());
                for (name, cell) in self.names.iter().zip(cells(line)).filter(|_| is_row) {
                    number(cell).into_iter().for_each(|value| collection.file(name, row, value));
                }
                is_row
            }
            _ => false,
        }
    }
}
