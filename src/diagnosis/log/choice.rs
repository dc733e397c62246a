//! Which of a log's series is the training loss.

use super::names::{self, distance_from_loss};
use super::series::{Collection, Series};
use crate::error::{Code, Error, Result, listed, nearest, quoted};

/// A series shorter than this is a summary, such as a final `train_loss`, if a longer one is there.
const FEWEST_POINTS: usize = 4;

impl Collection {
    /// Ultralytics logs the terms of its loss and not their sum, which is what it minimises.
    pub fn add_sums(&mut self) {
        let is_whole = |one: &Series| {
            one.values.len() > 1 && distance_from_loss(&one.name).is_some_and(|distance| distance.is_training_loss())
        };
        if self.series.iter().any(is_whole) {
            return;
        }
        for (prefix, name) in
            [("train/", "sum of train/ losses"), ("val/", "sum of val/ losses"), ("", "sum of losses")]
        {
            let is_term = |one: &&Series| {
                one.name.strip_prefix(prefix).is_some_and(|term| term.ends_with("_loss") && !term.contains(['/', ' ']))
            };
            let terms: Vec<&Series> = self.series.iter().filter(is_term).collect();
            let Some(boxes) = terms.iter().find(|term| matches!(&term.name[prefix.len()..], "box_loss" | "giou_loss"))
            else {
                continue;
            };
            let fault = terms.iter().find_map(|term| term.fault.clone());
            let mut sum = Series { name: name.into(), fault, ..Series::default() };
            for &row in &boxes.rows {
                let total: Option<f64> = terms.iter().map(|term| term.on_row(row)).sum();
                total.into_iter().for_each(|total| sum.push(row as usize, total));
            }
            self.series.extend(Some(sum).filter(Series::is_present));
        }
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

    pub fn find(&self, typed: &str) -> Result<usize> {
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

    /// The training loss of each of the runs that stand side by side.
    pub fn training_losses(&mut self) -> Result<Vec<usize>> {
        let longest = self.series.iter().map(|one| one.values.len()).max().unwrap_or(0);
        let is_summary = |one: &Series| one.values.len() < FEWEST_POINTS.min(longest) && one.fault.is_none();
        let rank = |one: &Series| {
            let distance = distance_from_loss(&one.name)?;
            Some((one.values.len() == 1 && longest > 1, distance.is_held_out, is_summary(one), distance))
        };
        let Some(best) = self.series.iter().filter_map(rank).min() else { return Ok(vec![self.only_candidate()?]) };
        let mut tied = self.places_where(|one| rank(one) == Some(best));
        // A line at the end of each run may sum it up under a name as good as the loss's.
        let most = tied.iter().map(|&place| self.series[place].values.len()).max().unwrap_or(0);
        tied.retain(|&place| {
            let Series { name, values, .. } = &self.series[place];
            values.len() >= most.min(2 * FEWEST_POINTS) || names::metric(name) != name
        });
        tied.sort_by_key(|&place| names::preference(&self.series[place].name));
        let name = |place: usize| self.series[place].name.as_str();
        let (runs, others): (Vec<usize>, Vec<usize>) =
            tied.iter().partition(|&&place| names::metric(name(place)) == names::metric(name(tied[0])));
        let is_marked_out = |other: &usize| names::preference(name(tied[0])) < names::preference(name(*other));
        let (.., distance) = best;
        if distance.is_qualified && !others.iter().all(is_marked_out) {
            return Err(self.choose_among("The log has several losses, and none is plainly the training loss.", tied));
        }
        let chosen = quoted(name(tied[0]));
        if distance.is_held_out && (others.is_empty() || !names::is_first_of_sets(name(tied[0]))) {
            self.notes.push(format!("There is no training loss, so {chosen} was judged. Overfitting also raises it."));
        }
        Ok(runs)
    }

    /// With no loss by name: the one series that is not a counter, a clock or a score.
    fn only_candidate(&self) -> Result<usize> {
        let mut candidates = self.places_where(|one| !one.values.is_empty() && names::could_be_loss(&one.name));
        if let [clock, value, ..] = candidates[..]
            && self.series[clock].is_clock()
            && self.series[clock].values[0] > 1e12
            && self.series[value].is_numbered()
            && !self.series[value].counts()
        {
            // MLflow's files have the time in milliseconds, the value and the step, which may always be 0.
            return Ok(value);
        }
        if let Some(&last) = candidates.last() {
            candidates.retain(|&place| !self.series[place].counts() && !self.series[place].is_clock());
            candidates.extend(Some(last).filter(|_| candidates.is_empty()));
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
