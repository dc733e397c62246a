//! The largest curvature at a point.

use super::Loss;
use crate::budget::analysis::{FEW_PARAMETERS, MOST_PRODUCTS};
use crate::number::{Scalar, add_scaled, scattered, symmetric_modes, top_mode};

/// Finds it at one point after another. Each search starts from the last one's steepest direction.
pub struct Sharpness<'a> {
    loss: &'a Loss,
    /// The root of each parameter's share of the rate, where those differ.
    scales: Option<Vec<f64>>,
    direction: Option<Vec<f64>>,
}

impl<'a> Sharpness<'a> {
    pub fn new(loss: &'a Loss) -> Self {
        Self { loss, scales: None, direction: None }
    }

    /// As descent sees it when each parameter has its own factor on the rate.
    pub fn with_rate_scales(self, scales: Option<Vec<f64>>) -> Self {
        Self { scales: scales.map(|scales| scales.into_iter().map(f64::sqrt).collect()), ..self }
    }

    pub fn at(&mut self, point: &[f64]) -> f64 {
        let loss = self.loss;
        match (loss.quadratic(), &self.scales) {
            (Some(quadratic), None) => return quadratic.curvatures().last().map_or(0.0, Scalar::value),
            (None, None) if point.len() <= FEW_PARAMETERS => {
                let hessian = loss.hessian(point);
                let is_finite = hessian.iter().flatten().all(|entry| entry.is_finite());
                return if is_finite { symmetric_modes(&hessian)[point.len() - 1].curvature } else { f64::NAN };
            }
            _ => {}
        }
        let scaled = |mut vector: Vec<f64>| {
            vector.iter_mut().zip(self.scales.iter().flatten()).for_each(|(entry, scale)| *entry *= scale);
            vector
        };
        let product = |direction: &[f64]| scaled(loss.objective().hessian_product(point, &scaled(direction.to_vec())));
        // Some of every direction stays in the guess, since another may have overtaken the last.
        let mut guess = scattered(point.len());
        self.direction.iter().for_each(|last| add_scaled(&mut guess, 10.0, last));
        let mode = top_mode(product, guess, 1e-4, MOST_PRODUCTS);
        self.direction = Some(mode.direction);
        mode.curvature
    }
}
