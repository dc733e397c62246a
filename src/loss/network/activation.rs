//! What a hidden unit does to its sum.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::number::exp::{sigmoid, tanh};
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
