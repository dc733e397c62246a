//! New rows for a model that was fitted on a table.

use super::cells::Cells;
use crate::budget::{self, Budget, Cost};
use crate::error::{At, Code, Result, count, listed, quoted};
use crate::number::{Number, Scalar};
use crate::table::{Category, Dataset, is_same_word};

impl Cells {
    /// A list for each of the table's features, with its categories turned into their 0/1 columns.
    pub fn into_features(mut self, data: &Dataset, budget: &Budget) -> Result<Vec<Vec<f64>>> {
        self.refuse_ragged()?;
        let sources = data.sources();
        // One row of several features may come without its brackets.
        if self.width == 1 && self.numbers.len() == sources.len() {
            self.width = sources.len();
        }
        if self.width != sources.len() || self.numbers.is_empty() {
            let (features, names) =
                (count(sources.len(), "feature"), listed(sources.iter().map(|(name, _)| name), "and"));
            return Err(
                Code::DimensionMismatch.because(format!("A row has {features}: {names}. These have {}.", self.width))
            );
        }
        let rows = self.numbers.len() / self.width;
        budget.spend(
            budget::loss::copy_of_cells(rows, data.features.len()) + Cost::time(2000.0 * self.texts.len() as f64),
        )?;
        for (place, text) in &self.texts {
            let number = match sources[place % self.width] {
                (ref name, Some(Category { levels, .. })) => {
                    let level = levels.iter().position(|level| is_same_word(level, text.trim()));
                    level.map(|level| level as f64).ok_or_else(|| {
                        let (word, name, known) = (quoted(text), quoted(name), listed(levels, "or"));
                        Code::InvalidValue.because(format!("No row of the table has {word} in {name}. Use {known}."))
                    })
                }
                _ => text.parse::<Number>().map(|number| number.value()),
            };
            self.numbers[*place] = number.at(place / self.width)?;
        }
        let is_word = |place: usize| self.texts.binary_search_by_key(&place, |(place, _)| *place).is_ok();
        let is_unfit = |&place: &usize| {
            self.numbers[place].is_nan() || (sources[place % self.width].1.is_some() && !is_word(place))
        };
        if let Some(place) = (0..self.numbers.len()).find(is_unfit) {
            let (name, category) = &sources[place % self.width];
            let kind = if category.is_some() { "one of its words" } else { "a number" };
            return Err(Code::InvalidValue.because(format!("{} needs {kind}.", quoted(name))).at(place / self.width));
        }
        let columns = sources.iter().enumerate().flat_map(|(place, (_, category))| {
            let cells: Vec<f64> = self.numbers[place..].iter().step_by(self.width).copied().collect();
            category.map_or_else(|| vec![cells.clone()], |category| category.indicators(&cells))
        });
        Ok(columns.collect())
    }
}
