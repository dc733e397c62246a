//! The largest curvature at a point.

use crate::budget::analysis::{FEW_PARAMETERS, MOST_PRODUCTS};
use crate::loss::Loss;
use crate::number::{Scalar, scattered, symmetric_modes, top_mode};

pub fn sharpness(loss: &Loss, point: &[f64]) -> f64 {
    if let Some(quadratic) = loss.quadratic() {
        return quadratic.curvatures().last().map_or(0.0, Scalar::value);
    }
    if point.len() <= FEW_PARAMETERS {
        return symmetric_modes(&loss.hessian(point)).last().map_or(0.0, |mode| mode.curvature);
    }
    let product = |direction: &[f64]| loss.objective().hessian_product(point, direction);
    top_mode(product, scattered(point.len()), 1e-4, MOST_PRODUCTS).curvature
}
