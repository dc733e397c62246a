//! The two labels of a logistic target.

use super::bad_table;
use crate::error::{Result, listed, quoted};

/// The first few distinct words of a column. Letter case does not make a new one.
#[derive(Debug, Default)]
pub struct Labels(Vec<String>);

impl Labels {
    /// Enough to show in a message that there are more than two.
    const MOST: usize = 6;

    /// The word's place in the list, which it joins if there is room; else the place after the last.
    pub fn place_of(&mut self, word: &str) -> usize {
        let letters = |text| str::chars(text).flat_map(char::to_lowercase);
        let is_ascii = word.is_ascii();
        let is_same =
            |known| if is_ascii { word.eq_ignore_ascii_case(known) } else { letters(known).eq(letters(word)) };
        let place = self.0.iter().map(String::as_str).position(is_same).unwrap_or(self.0.len());
        if place == self.0.len() && place < Self::MOST {
            self.0.push(word.to_owned());
        }
        place
    }

    pub fn words(&self) -> &[String] {
        &self.0
    }

    /// Turns places into 0 and 1, and says which label is which.
    pub fn encode(&self, places: &mut [f64]) -> Result<String> {
        let is_used = |place: &usize| places.contains(&(*place as f64));
        let used: Vec<usize> = (0..self.0.len()).filter(is_used).collect();
        let has_more = is_used(&Self::MOST);
        let (&[mut low, mut high], false) = (used.as_slice(), has_more) else {
            let found = listed(used.iter().map(|&place| &self.0[place]), "and");
            let others = if has_more { ", among others" } else { "" };
            return Err(bad_table(format!(
                "A logistic target needs exactly two labels, and this one has {found}{others}. \
                 Correct the labels, or choose another target."
            )));
        };
        if sorts_after(&self.0[low], &self.0[high]) {
            (low, high) = (high, low);
        }
        places.iter_mut().for_each(|place| *place = f64::from(*place == high as f64));
        Ok(format!("The label {} is 1, and {} is 0.", quoted(&self.0[high]), quoted(&self.0[low])))
    }
}

fn sorts_after(label: &str, other: &str) -> bool {
    match (label.parse::<f64>(), other.parse::<f64>()) {
        (Ok(number), Ok(other)) => number > other,
        _ => label.to_lowercase() > other.to_lowercase(),
    }
}

/// Two labels as 0 and 1, the one that sorts last being 1, and a note that says which is which.
pub fn encode_labels(labels: &[&str]) -> Result<(Vec<f64>, String)> {
    let mut known = Labels::default();
    let mut places: Vec<f64> = labels.iter().map(|label| known.place_of(label.trim()) as f64).collect();
    let note = known.encode(&mut places)?;
    Ok((places, note))
}
