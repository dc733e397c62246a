//! The words of a column: the labels of a target, or the levels of a category.

use super::{Dataset, bad_table};
use crate::error::{Result, listed, quoted};
use crate::number::brief;

/// The most classes, and the most levels of a category.
pub const MOST_LABELS: usize = 100;

/// The first distinct words of a column. Letter case does not make a new one.
#[derive(Debug, Default)]
pub struct Labels {
    words: Vec<String>,
    has_more: bool,
}

pub fn is_same_word(known: &str, word: &str) -> bool {
    let letters = |text| str::chars(text).flat_map(char::to_lowercase);
    if word.is_ascii() { word.eq_ignore_ascii_case(known) } else { letters(known).eq(letters(word)) }
}

impl Labels {
    /// The word's place in the list, which it joins if there is room. Once it overflows, the place after the last.
    pub fn place_of(&mut self, word: &str) -> usize {
        let known = self.words.iter().take_while(|_| !self.has_more).position(|known| is_same_word(known, word));
        let place = known.unwrap_or(self.words.len());
        self.has_more |= place == MOST_LABELS;
        if known.is_none() && !self.has_more {
            self.words.push(word.to_owned());
        }
        place
    }

    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// Renumbers `places` by the sorted order of the words that they use, and returns those. `None` if there are too many.
    pub fn sorted(&self, places: &mut [f64]) -> Option<Vec<String>> {
        let mut is_used = [false; MOST_LABELS + 1];
        places.iter().for_each(|place| is_used[*place as usize] = true);
        let mut used: Vec<usize> = (0..self.words.len()).filter(|&place| is_used[place]).collect();
        let number = |place: usize| self.words[place].parse::<f64>().unwrap_or(f64::INFINITY);
        let letters = |place: usize| self.words[place].to_lowercase();
        used.sort_by(|&a, &b| number(a).total_cmp(&number(b)).then_with(|| letters(a).cmp(&letters(b))));
        let mut ranks = [0.0; MOST_LABELS + 1];
        used.iter().enumerate().for_each(|(rank, &place)| ranks[place] = rank as f64);
        places.iter_mut().for_each(|place| *place = ranks[*place as usize]);
        (!is_used[MOST_LABELS]).then(|| used.into_iter().map(|place| self.words[place].clone()).collect())
    }

    /// Numbers a target's labels from 0, and says which is which.
    pub fn encode(&self, places: &mut [f64]) -> Result<(Vec<String>, String)> {
        let labels = self.sorted(places).unwrap_or_default();
        let note = match &labels[..] {
            [low, high] => format!("The label {} is 1, and {} is 0.", quoted(high), quoted(low)),
            [only] => return Err(too_few(quoted(only))),
            _ => classes_note(&labels, places)?,
        };
        Ok((labels, note))
    }
}

fn too_few(only: impl std::fmt::Display) -> crate::error::Error {
    bad_table(format!("A target of labels needs two or more, but it holds only {only}. Add rows of another class."))
}

/// Refuses what cannot be three or more classes. No `labels` stands for too many.
fn classes_note(labels: &[String], places: &[f64]) -> Result<String> {
    let size = |class: usize| places.iter().filter(|place| **place == class as f64).count();
    let lone: Vec<&String> = (0..labels.len()).filter(|&class| size(class) == 1).map(|class| &labels[class]).collect();
    if labels.is_empty() || (labels.len() > 10 && 2 * lone.len() > labels.len()) {
        let fault =
            if labels.is_empty() { format!("more than {MOST_LABELS}") } else { "a new one in most rows".into() };
        return Err(bad_table(format!(
            "A target of labels has a few that repeat, and this one has {fault}. Choose another target; for a quantity, use the error `squared`."
        )));
    }
    if places.len() > 2 * labels.len() && labels.len() - lone.len() == 2 {
        let (all, lone) = (listed(labels, "and"), listed(lone, "and"));
        return Err(bad_table(format!(
            "The labels are {all}, but only one row has {lone}. Correct the labels, or add rows of that class."
        )));
    }
    Ok(format!("The {} classes are, in order, {}.", labels.len(), listed(labels, "and")))
}

/// Words as their places in sorted order, the labels, and a note that says which is which.
pub fn encode_labels(words: &[&str]) -> Result<(Vec<f64>, Vec<String>, String)> {
    let mut known = Labels::default();
    let mut places: Vec<f64> = words.iter().map(|word| known.place_of(word.trim()) as f64).collect();
    let (labels, note) = known.encode(&mut places)?;
    Ok((places, labels, note))
}

impl Dataset {
    /// The target's distinct values, ascending, each with its count.
    pub fn tally(&self) -> Vec<(f64, usize)> {
        let mut sorted = self.target.clone();
        sorted.sort_unstable_by(f64::total_cmp);
        sorted.chunk_by(|a, b| a == b).map(|same| (same[0], same.len())).collect()
    }

    /// Reads a target of numbers as labels.
    pub fn number_the_labels(&mut self) -> Result<()> {
        if !self.labels.is_empty() {
            return Ok(());
        }
        if self.target.iter().all(|label| *label == 0.0 || *label == 1.0) {
            self.labels = vec!["0".into(), "1".into()];
            return Ok(());
        }
        let values: Vec<f64> = self.tally().into_iter().map(|(value, _)| value).collect();
        if let Some(fraction) = values.iter().find(|value| values.len() > 2 && value.fract() != 0.0) {
            let (low, high, fraction) = (brief(values[0]), brief(values[values.len() - 1]), brief(*fraction));
            return Err(bad_table(format!(
                "A target must hold two labels, or whole numbers for classes, but it runs from {low} to {high} and holds {fraction}. For a quantity, use `least_squares` or the error `squared`."
            )));
        }
        self.target.iter_mut().for_each(|label| *label = values.partition_point(|value| value < label) as f64);
        self.labels = values.iter().filter(|_| values.len() <= MOST_LABELS).map(f64::to_string).collect();
        self.notes.push(match values[..] {
            [only] => return Err(too_few(brief(only))),
            [low, high] => format!("The label {} counts as 1, and {} as 0.", brief(high), brief(low)),
            _ => classes_note(&self.labels, &self.target)?,
        });
        Ok(())
    }
}
