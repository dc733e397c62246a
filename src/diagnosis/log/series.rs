//! The named series that every format is read into.

use std::collections::HashMap;

use super::names::{self, distance_from_loss};
use crate::error::Error;

/// Past this many names, a log's text is not naming series.
const MOST_SERIES: usize = 2000;
const LONGEST_NAME: usize = 500;

#[derive(Debug, Default)]
pub struct Series {
    /// Empty for bare numbers.
    pub name: String,
    pub values: Vec<f64>,
    /// The row, line or record of each value, by which it finds its step.
    pub rows: Vec<u32>,
    /// Why it cannot be used, which matters only if it is chosen.
    pub fault: Option<Error>,
    /// What to say if it is chosen.
    pub notes: Vec<String>,
}

impl Series {
    pub fn push(&mut self, row: usize, value: f64) {
        self.rows.push(row as u32);
        self.values.push(value);
    }

    pub fn is_present(&self) -> bool {
        !self.values.is_empty() || self.fault.is_some()
    }

    /// A column of a file with no header, or a place in a JSON row.
    pub fn is_numbered(&self) -> bool {
        self.name.rsplit('.').next().is_some_and(|last| last.parse::<usize>().is_ok())
    }

    /// The time since 1970, in seconds or in milliseconds.
    pub fn is_clock(&self) -> bool {
        let is_time = |value: &f64| (1e9..3e9).contains(value) || (1e12..3e12).contains(value);
        self.values.len() > 1 && self.values.iter().all(is_time)
    }

    /// A step number: whole numbers that rise, but for a new start now and then.
    pub fn counts(&self) -> bool {
        let stalls = self.values.windows(2).filter(|pair| pair[1] <= pair[0]).count();
        let is_whole = self.values.iter().all(|value| value.fract() == 0.0);
        self.values.len() > 1 && is_whole && 5 * stalls < self.values.len() && !self.is_clock()
    }

    pub fn on_row(&self, row: u32) -> Option<f64> {
        self.rows.binary_search(&row).ok().map(|place| self.values[place])
    }

    /// Its latest value at each of `rows`, as a counter may stand on a line of its own.
    pub fn carried_to(&self, rows: &[u32]) -> Vec<f64> {
        let mut place = 0;
        let latest = |row: &u32| {
            while self.rows.get(place + 1).is_some_and(|next| next <= row) {
                place += 1;
            }
            self.values[place]
        };
        rows.iter().map(latest).collect()
    }
}

#[derive(Debug, Default)]
pub struct Collection {
    pub series: Vec<Series>,
    places: HashMap<String, usize>,
    latest: usize,
    pub notes: Vec<String>,
}

impl Collection {
    /// The series of this name, started if it is new and there is room.
    pub fn named(&mut self, name: &str) -> Option<&mut Series> {
        if name.len() > LONGEST_NAME {
            return None;
        }
        // A log goes round its names in order, which saves most look-ups.
        let mut likely = [self.latest + 1, self.latest, 0].into_iter();
        let likely = likely.find(|&place| self.series.get(place).is_some_and(|one| one.name == name));
        self.latest = match likely.or_else(|| self.places.get(name).copied()) {
            Some(place) => place,
            // Text full of passing names must not crowd out a loss that comes after it.
            None if self.series.len() >= MOST_SERIES && !name.to_lowercase().contains("loss") => return None,
            None if self.series.len() >= 2 * MOST_SERIES => return None,
            None => {
                self.places.insert(name.to_owned(), self.series.len());
                self.series.push(Series { name: name.to_owned(), ..Series::default() });
                self.series.len() - 1
            }
        };
        Some(&mut self.series[self.latest])
    }

    pub fn file(&mut self, name: &str, row: usize, value: f64) {
        self.named(name).into_iter().for_each(|series| series.push(row, value));
    }

    /// The most points in a series that is called `column` or named like a loss.
    pub fn longest_loss(&self, column: Option<&str>) -> usize {
        let is_asked = |name: &str| column.is_some_and(|typed| names::is_same(name, typed));
        let losses = self.series.iter().filter(|one| is_asked(&one.name) || distance_from_loss(&one.name).is_some());
        losses.map(|one| one.values.len()).max().unwrap_or(0)
    }

    pub fn has_unnamed(&self) -> bool {
        self.series.iter().any(|one| one.name.is_empty())
    }
}
