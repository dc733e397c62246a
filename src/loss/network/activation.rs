//! What a hidden unit does to its sum, and the softmax of the last layer.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::product::Grid;
use crate::number::exp::{compound, exp_quotient, reduce, sigmoid, tanh};
use crate::number::{WIDE, vectorised};

/// The function of every hidden unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Activation {
    #[default]
    Tanh,
    Relu,
    Sigmoid,
    Linear,
}

/// A plain loop, since an iterator's own is compiled without the wider vectors.
macro_rules! each {
    ($item:pat in $items:expr => $work:expr) => {
        for $item in $items {
            $work;
        }
    };
}

impl Activation {
    pub fn apply(self, sums: &mut [f64]) {
        vectorised::<WIDE, _>(
            #[inline(always)]
            move || match self {
                Self::Tanh => each!(z in sums => *z = tanh(*z)),
                Self::Relu => each!(z in sums => *z = if *z < 0.0 { 0.0 } else { *z }),
                Self::Sigmoid => each!(z in sums => *z = sigmoid(*z)),
                Self::Linear => {}
            },
        );
    }

    /// Multiplies each of `changes` by the slope of the unit that gave that output.
    pub fn pass_on(self, outputs: &[f64], changes: &mut [f64]) {
        let pairs = changes.iter_mut().zip(outputs);
        vectorised::<WIDE, _>(
            #[inline(always)]
            move || match self {
                Self::Tanh => each!((change, a) in pairs => *change *= 1.0 - a * a),
                Self::Relu => each!((change, a) in pairs => *change = if *a <= 0.0 { 0.0 } else { *change }),
                Self::Sigmoid => each!((change, a) in pairs => *change *= a * (1.0 - a)),
                Self::Linear => {}
            },
        );
    }

    /// How the slope changes with the output.
    pub fn bend(self, output: f64) -> f64 {
        match self {
            Self::Tanh => -2.0 * output,
            Self::Sigmoid => 1.0 - 2.0 * output,
            Self::Relu | Self::Linear => 0.0,
        }
    }
}

/// Turns each row's scores into probabilities, and returns the sum of the cross-entropies of as many as have a label.
pub fn softmax(scores: &mut Grid, labels: &[f64]) -> f64 {
    let (mut linear, mut excess) = (0.0, 0.0);
    for (row, line) in scores.lines_mut().enumerate() {
        let top = line.iter().fold(line[0], |top, score| if *score > top { *score } else { top });
        line.iter_mut().for_each(|score| *score -= top);
        linear -= labels.get(row).map_or(0.0, |label| line[*label as usize]);
    }
    let cells = scores.cells_mut();
    vectorised::<WIDE, _>(
        #[inline(always)]
        move || {
            for score in cells {
                let (above, below) = exp_quotient(reduce(*score));
                *score = above / below;
            }
        },
    );
    for line in scores.lines_mut() {
        let sum: f64 = line.iter().sum();
        let share = 1.0 / sum;
        line.iter_mut().for_each(|score| *score *= share);
        excess = compound(excess, sum - 1.0);
    }
    linear + libm::log1p(excess)
}
