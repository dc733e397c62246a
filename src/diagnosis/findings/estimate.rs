//! What geometric growth says about the curvature, and so about the rate that would have worked.

use serde::Serialize;
use utoipa::ToSchema;

use crate::diagnosis::Curve;

/// The steepest direction, as plain gradient descent on a quadratic would have to be to grow this way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub struct Estimate {
    /// What each step multiplies the distance to the minimum by. The loss grows by its square.
    pub multiplier: f64,
    /// The curvature λ, from multiplier = 1 − ηλ.
    pub curvature: f64,
    /// Rates below 2/λ would converge.
    pub critical_rate: f64,
}

impl Estimate {
    pub(crate) fn new(growth: f64, learning_rate: f64) -> Self {
        let multiplier = -growth.sqrt();
        let curvature = (1.0 - multiplier) / learning_rate;
        Self { multiplier, curvature, critical_rate: 2.0 / curvature }
    }
}

/// The factor by which the loss grows in a step, if its last finite points agree on one.
pub(super) fn growth_per_step(curve: &Curve, loss: &[f64]) -> Option<f64> {
    const POINTS: usize = 6;
    let end = loss.iter().rposition(|value| value.is_finite())? + 1;
    let start = end.saturating_sub(POINTS);
    let loss = &loss[start..end];
    let gaps: Vec<f64> = (start + 1..end).map(|index| curve.position(index) - curve.position(index - 1)).collect();

    // The loss is a floor plus a geometric term, and the floor cancels in the rises.
    let rises: Vec<f64> = loss.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let is_even = gaps.iter().all(|gap| (gap / gaps[0] - 1.0).abs() < 1e-6);
    let by_rises = is_even.then(|| steady_growth(&rises, &gaps, 0.1)).flatten();
    by_rises.or_else(|| steady_growth(loss, &gaps, 0.3).filter(|_| loss[loss.len() - 1] > 4.0 * loss[0]))
}

/// The growth of `values` for each unit of the `gaps` between them, if its logarithm varies by less than `spread`.
fn steady_growth(values: &[f64], gaps: &[f64], spread: f64) -> Option<f64> {
    let rates: Vec<f64> = values.windows(2).zip(gaps).map(|(pair, gap)| libm::log(pair[1] / pair[0]) / gap).collect();
    let mean = rates.iter().sum::<f64>() / rates.len() as f64;
    let is_steady = rates.len() >= 2 && rates.iter().all(|rate| (rate - mean).abs() < spread * mean);
    (is_steady && values.iter().all(|&value| value > 0.0)).then(|| libm::exp(mean)).filter(|growth| growth.is_finite())
}
