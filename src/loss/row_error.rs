//! How far one row's prediction is from its target.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::number::exp::{compound, exp_quotient, reduce, sigmoid};
use crate::number::{Scalar, WIDE, fold_in_parts, vectorised};

/// The error of a prediction p against a target y.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RowError {
    /// (p − y)².
    Squared,
    /// |p − y|.
    Absolute,
    /// ½(p − y)² up to `delta` away, and straight beyond.
    Huber {
        /// Where it turns straight. Default: 1.
        #[schema(examples(1.0))]
        delta: Option<f64>,
    },
    /// On two labels, softplus(p) − yp; on more, of a softmax.
    CrossEntropy,
    /// On two labels, max(0, 1 − (2y − 1)p).
    Hinge,
}

/// The most rows in one call of [`RowError::turn_to_slopes`], so that a product over them cannot overflow.
pub const MOST_ROWS: usize = WIDE;

impl RowError {
    pub fn is_on_labels(self) -> bool {
        matches!(self, Self::CrossEntropy | Self::Hinge)
    }

    pub fn has_kinks(self) -> bool {
        matches!(self, Self::Absolute | Self::Hinge)
    }

    /// Returns the sum of the rows' errors, and leaves each one's slope in place of its prediction.
    pub fn turn_to_slopes(self, predictions: &mut [f64], targets: &[f64]) -> f64 {
        let mut each = |both: &dyn Fn(f64, f64) -> (f64, f64)| {
            predictions.iter_mut().zip(targets).fold(0.0, |sum, (p, y)| {
                let error;
                (error, *p) = both(*p, *y);
                sum + error
            })
        };
        match self {
            Self::Squared => squared(predictions, targets),
            Self::Absolute => each(&|p, y| ((p - y).abs(), (p - y).sign())),
            Self::Huber { delta } => each(&|p, y| {
                let slope = (p - y).clamp(-delta.unwrap_or(1.0), delta.unwrap_or(1.0));
                (slope * (p - y - 0.5 * slope), slope)
            }),
            Self::Hinge => each(&|p, y| match 1.0 - (2.0 * y - 1.0) * p {
                ..=0.0 => (0.0, 0.0),
                shortfall => (shortfall, 1.0 - 2.0 * y),
            }),
            Self::CrossEntropy => cross_entropy(predictions, targets),
        }
    }

    /// The second derivative by the prediction.
    pub fn bend(self, prediction: f64, target: f64) -> f64 {
        match self {
            Self::Squared => 2.0,
            Self::Absolute | Self::Hinge => 0.0,
            Self::Huber { delta } => f64::from((prediction - target).abs() < delta.unwrap_or(1.0)),
            Self::CrossEntropy => sigmoid(prediction) * sigmoid(-prediction),
        }
    }

    /// The sum of the errors of the best constant prediction. Labels are numbered from 0.
    pub fn of_best_constant(self, targets: &[f64]) -> f64 {
        let (count, mut sorted) = (targets.len() as f64, targets.to_vec());
        sorted.sort_unstable_by(f64::total_cmp);
        let total = |constant: f64| {
            let of_chunk = |chunk: &[f64]| self.turn_to_slopes(&mut [constant; MOST_ROWS][..chunk.len()], chunk);
            targets.chunks(MOST_ROWS).map(of_chunk).sum::<f64>()
        };
        match self {
            Self::CrossEntropy => {
                let classes = sorted.chunk_by(|a, b| a == b).map(|class| class.len() as f64);
                classes.map(|size| -size * libm::log(size / count)).sum()
            }
            Self::Hinge => total(-1.0).min(total(1.0)),
            _ => total(targets.iter().sum::<f64>() / count).min(total(sorted[sorted.len() / 2])),
        }
    }
}

fn squared(predictions: &mut [f64], targets: &[f64]) -> f64 {
    vectorised::<WIDE, _>(
        #[inline(always)]
        move || {
            for (p, y) in predictions.iter_mut().zip(targets) {
                *p = 2.0 * (*p - y);
            }
            fold_in_parts(predictions, |slope| 0.25 * slope * slope, |a, b| a + b)
        },
    )
}

/// With one logarithm for all the rows.
fn cross_entropy(predictions: &mut [f64], targets: &[f64]) -> f64 {
    let (linear, excess) = vectorised::<WIDE, _>(
        #[inline(always)]
        move || {
            let (rows, mut tails) = (predictions.len(), [0.0; MOST_ROWS]);
            for (p, y) in predictions.iter_mut().zip(targets) {
                *p *= 1.0 - 2.0 * y;
            }
            let linear = fold_in_parts(predictions, |margin| if margin < 0.0 { 0.0 } else { margin }, |a, b| a + b);
            for ((margin, y), tail) in predictions.iter_mut().zip(targets).zip(&mut tails) {
                let (above, below) = exp_quotient(reduce(-margin.abs()));
                *tail = if margin.abs() < 690.0 { above / below } else { 0.0 };
                *margin = (1.0 - 2.0 * y) * if *margin < 0.0 { *tail } else { 1.0 } / (1.0 + *tail);
            }
            (linear, fold_in_parts(&tails[..rows], |tail| tail, compound))
        },
    );
    linear + libm::log1p(excess)
}
