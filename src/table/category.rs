//! A text column as a feature: a 0/1 column for each of its levels.

use super::labels::{Labels, MOST_LABELS};
use super::{Dataset, bad_table};
use crate::error::{Result, quoted};

#[derive(Clone, Debug)]
pub struct Category {
    pub name: String,
    /// In sorted order.
    pub levels: Vec<String>,
    /// The place of its first column among the features.
    pub first: usize,
    /// Whether the intercept stands for the first level, which then has no column.
    pub drops_first: bool,
}

impl Category {
    /// Renumbers `places` by the sorted levels.
    pub(super) fn new(name: &str, words: &Labels, places: &mut [f64], first: usize, drops_first: bool) -> Result<Self> {
        let levels = words.sorted(places).unwrap_or_default();
        let fault = match levels.len() {
            0 => format!("more than {MOST_LABELS} different words"),
            1 => "the same word in every row".into(),
            count if count > 10 && 2 * count > places.len() => {
                format!("{count} different words in {} rows", places.len())
            }
            _ => return Ok(Self { name: name.into(), levels, first, drops_first }),
        };
        Err(bad_table(format!("{} has {fault}, and a category has a few that repeat. Leave it out.", quoted(name))))
    }

    fn kept(&self) -> std::ops::Range<usize> {
        usize::from(self.drops_first)..self.levels.len()
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = String> {
        self.kept().map(|level| format!("{}={}", self.name, self.levels[level]))
    }

    /// Its columns, for rows that are at these places among the levels.
    pub fn indicators(&self, places: &[f64]) -> Vec<Vec<f64>> {
        self.kept().map(|level| places.iter().map(|place| f64::from(*place == level as f64)).collect()).collect()
    }
}

impl Dataset {
    /// The header's names, or else `x`, or `x1`, `x2`, ….
    pub fn feature_names(&self) -> Vec<String> {
        match (&self.header, self.features.len()) {
            (Some((names, _)), _) => names.clone(),
            (None, 1) => vec!["x".into()],
            (None, count) => (1..=count).map(|number| format!("x{number}")).collect(),
        }
    }

    pub fn has_categories(&self) -> bool {
        !self.categories.is_empty()
    }

    /// The file's columns that the features come from.
    pub fn sources(&self) -> Vec<(String, Option<&Category>)> {
        let source = |(place, name): (usize, String)| {
            let holds =
                |category: &&Category| (category.first..category.first + category.kept().len()).contains(&place);
            match self.categories.iter().find(holds) {
                Some(category) => (category.first == place).then(|| (category.name.clone(), Some(category))),
                None => Some((name, None)),
            }
        };
        self.feature_names().into_iter().enumerate().filter_map(source).collect()
    }
}
