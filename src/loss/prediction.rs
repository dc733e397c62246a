//! What the model of a table's loss predicts.

use super::linear_model::Link;
use super::row_error::RowError;
use super::{Loss, Network};
use crate::number::{add_scaled, sigmoid};

/// The class with the highest of one row's scores; of equal ones, the earliest. One score is the later label's.
pub fn class_of(scores: &[f64]) -> usize {
    match scores {
        [score] => usize::from(*score > 0.0),
        _ => (0..scores.len()).fold(0, |best, class| if scores[class] > scores[best] { class } else { best }),
    }
}

pub(super) fn accuracy(scores: &[f64], labels: &[f64]) -> f64 {
    let rows = scores.chunks(scores.len() / labels.len()).zip(labels);
    let is_right = |(scores, label): &(&[f64], &f64)| !scores[0].is_nan() && class_of(scores) as f64 == **label;
    rows.filter(is_right).count() as f64 / labels.len() as f64
}

impl Loss {
    /// The error of one row, if the loss has a table.
    pub(crate) fn row_error(&self) -> Option<RowError> {
        let of_link = |link| if link == Link::Logistic { RowError::CrossEntropy } else { RowError::Squared };
        let own = self.network().map(|network| network.error).or(self.fit().map(|fit| fit.error));
        own.or_else(|| self.model().map(|model| of_link(model.settings.link)))
    }

    /// The numbers that the model puts out for a row.
    pub(crate) fn outputs(&self) -> usize {
        self.network().map_or(1, Network::outputs)
    }

    /// The model's outputs before any sigmoid or softmax, row after row, for `features` in the table's own units.
    pub(crate) fn scores(&self, point: &[f64], features: &[Vec<f64>]) -> Vec<f64> {
        let Some(table) = self.design() else { return Vec::new() };
        let columns = table.columns_for(features);
        if let Some(network) = self.network() {
            return network.scores(point, &columns);
        }
        if let Some(fit) = self.fit() {
            return fit.scores(point, &columns);
        }
        let mut scores = vec![point.get(columns.len()).copied().unwrap_or(0.0); features.first().map_or(0, Vec::len)];
        columns.iter().zip(point).for_each(|(column, weight)| add_scaled(&mut scores, *weight, column));
        scores
    }

    /// The same as numbers, as the later label's probability, or as each class's.
    pub(crate) fn predictions(&self, point: &[f64], features: &[Vec<f64>]) -> Vec<f64> {
        let scores = self.scores(point, features);
        match self.network().filter(|network| network.outputs() > 1) {
            Some(network) => network.probabilities(&scores),
            None if self.row_error() == Some(RowError::CrossEntropy) => scores.into_iter().map(sigmoid).collect(),
            None => scores,
        }
    }
}
