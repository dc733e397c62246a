//! The named series that every format is read into, and the choice of one.

use std::collections::HashMap;

use super::names::{self, counter_rank, distance_from_loss};
use crate::diagnosis::curve::Curve;
use crate::error::{Code, Error, Result, listed, nearest, quoted};

/// Past this many names, a log's text is not naming series.
const MOST_SERIES: usize = 2000;
const MOST_LISTED: usize = 50;
/// A series shorter than this is a summary, such as a final `train_loss`, if a longer one is there.
const FEWEST_POINTS: usize = 4;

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

    /// A step number or a clock: it only rises, by whole numbers or from the time since 1970.
    fn counts(&self) -> bool {
        let is_clock = self.values.iter().all(|value| (1e9..3e9).contains(value));
        let is_whole = self.values.iter().all(|value| value.fract() == 0.0);
        self.values.len() > 1 && self.values.is_sorted_by(|a, b| a < b) && (is_clock || is_whole)
    }

    /// This counter's value on each of `rows`, if it has one on all and they rise.
    fn steps_on(&self, rows: &[u32]) -> Option<Vec<f64>> {
        let mut own = self.rows.iter().zip(&self.values);
        let step_on =
            |row: &u32| own.find(|(own, _)| *own >= row).filter(|(own, _)| *own == row).map(|(_, step)| *step);
        let steps: Vec<f64> = rows.iter().map(step_on).collect::<Option<_>>()?;
        (steps.is_sorted_by(|a, b| a < b) && steps.iter().all(|step| step.is_finite())).then_some(steps)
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

    /// The most points in a series that is called `column` or named like a loss.
    pub fn longest_loss(&self, column: Option<&str>) -> usize {
        let is_asked = |name: &str| column.is_some_and(|typed| names::is_same(name, typed));
        let losses = self.series.iter().filter(|one| is_asked(&one.name) || distance_from_loss(&one.name).is_some());
        losses.map(|one| one.values.len()).max().unwrap_or(0)
    }

    pub fn has_unnamed(&self) -> bool {
        self.series.iter().any(|one| one.name.is_empty())
    }

    pub fn into_curve(mut self, column: Option<&str>) -> Result<Curve> {
        self.series.retain(Series::is_present);
        let place = match column {
            Some(typed) => self.find(typed)?,
            None => self.training_loss()?,
        };
        let Series { name, values, rows, fault, notes } = self.series.remove(place);
        if let Some(fault) = fault {
            return Err(fault);
        }
        self.notes.extend(notes);
        if let Some(twin) = self.series.iter().find(|one| !name.is_empty() && one.name.eq_ignore_ascii_case(&name)) {
            self.notes
                .push(format!("{} is spelled differently, and was taken for another series.", quoted(&twin.name)));
        }
        let rank = |one: &Series| counter_rank(&one.name).or((is_numbered(&one.name) && one.counts()).then_some(9));
        let mut counters: Vec<&Series> =
            self.series.iter().filter(|one| one.fault.is_none() && rank(one).is_some()).collect();
        counters.sort_by_key(|one| rank(one));
        let steps = counters.iter().find_map(|one| Some((one.name.clone(), one.steps_on(&rows)?)));
        let others = self.series.iter().filter(|one| one.values.len() > 1 && distance_from_loss(&one.name).is_some());
        Ok(Curve {
            column: Some(name).filter(|name| !name.is_empty()),
            other_columns: others.take(MOST_LISTED).map(|one| one.name.clone()).collect(),
            loss: values,
            steps,
            notes: self.notes,
        })
    }

    fn places_where(&self, test: impl Fn(&Series) -> bool) -> Vec<usize> {
        (0..self.series.len()).filter(|&place| test(&self.series[place])).collect()
    }

    fn listed(&self, places: impl IntoIterator<Item = usize>) -> String {
        listed(places.into_iter().map(|place| &self.series[place].name).filter(|name| !name.is_empty()), "or")
    }

    fn choose_among(&self, why: &str, places: Vec<usize>) -> Error {
        Code::Ambiguous.because(format!("{why} Set `column` to {}.", self.listed(places))).at("column")
    }

    fn find(&self, typed: &str) -> Result<usize> {
        for means in [|name: &str, typed: &str| name == typed, names::is_same, names::is_short_for] {
            match self.places_where(|one| means(&one.name, typed)).as_slice() {
                [] => {}
                [place] => return Ok(*place),
                places => return Err(self.choose_among(&format!("{} fits several.", quoted(typed)), places.into())),
            }
        }
        let cure = match nearest(typed, self.series.iter().map(|one| one.name.as_str()).filter(|name| !name.is_empty()))
        {
            Some(near) => format!("Did you mean {}?", quoted(near)),
            None if self.series.iter().all(|one| one.name.is_empty()) => "Its numbers have no name.".into(),
            None => format!("Choose {}.", self.listed(0..self.series.len())),
        };
        Err(Code::BadTable.because(format!("The log has no numbers called {}. {cure}", quoted(typed))).at("column"))
    }

    fn training_loss(&mut self) -> Result<usize> {
        let longest = self.series.iter().map(|one| one.values.len()).max().unwrap_or(0);
        let is_summary = |one: &Series| one.values.len() < FEWEST_POINTS.min(longest) && one.fault.is_none();
        let rank = |one: &Series| {
            let distance = distance_from_loss(&one.name)?;
            Some((one.values.len() == 1 && longest > 1, distance.is_held_out, is_summary(one), distance))
        };
        let Some(best) = self.series.iter().filter_map(rank).min() else { return self.only_candidate() };
        let mut tied = self.places_where(|one| rank(one) == Some(best));
        tied.sort_by_key(|&place| names::preference(&self.series[place].name));
        let name = |place: usize| self.series[place].name.as_str();
        let runs = tied.iter().filter(|&&place| names::metric(name(place)) == names::metric(name(tied[0]))).count();
        let is_marked_out = |other: &usize| names::preference(name(tied[0])) < names::preference(name(*other));
        let (.., distance) = best;
        if distance.is_qualified && !tied[runs..].iter().all(is_marked_out) {
            return Err(self.choose_among("The log has several losses, and none is plainly the training loss.", tied));
        }
        let chosen = quoted(name(tied[0]));
        if runs > 1 {
            self.notes.push(format!("The log holds {runs} runs. This is the first; `column` picks another."));
        }
        if distance.is_held_out {
            self.notes.push(format!("There is no training loss, so {chosen} was judged. Overfitting also raises it."));
        }
        Ok(tied[0])
    }

    /// With no loss by name: the one series that is not a counter, a clock or a score.
    fn only_candidate(&self) -> Result<usize> {
        let mut candidates = self.places_where(|one| !one.values.is_empty() && names::could_be_loss(&one.name));
        if let Some((&last, _)) = candidates.split_last() {
            candidates.retain(|&place| place == last || !self.series[place].counts());
        }
        match candidates.as_slice() {
            [only] => Ok(*only),
            [] if self.series.iter().all(|one| one.values.is_empty()) => Err(Code::InvalidValue
                .because("There are no losses to judge. Give the loss at each step, as in {\"loss\": [0.9, 0.7, 0.6]}.")
                .at("loss")),
            [] => Err(self.choose_among("Nothing in the log is named like a loss.", (0..self.series.len()).collect())),
            _ => Err(self.choose_among("Nothing in the log is named like a loss.", candidates)),
        }
    }
}

/// A column of a file with no header, or a place in a JSON row.
fn is_numbered(name: &str) -> bool {
    name.rsplit('.').next().is_some_and(|last| last.parse::<usize>().is_ok())
}
