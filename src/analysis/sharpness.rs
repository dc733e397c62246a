//! The largest curvature at a point.

use crate::loss::Loss;
use crate::number::{Scalar, scattered, symmetric_modes, top_mode};

/// Up to here the whole Hessian is cheaper than a search for its steepest direction.
pub const FEW_PARAMETERS: usize = 12;
pub const MOST_PRODUCTS: usize = 40;

pub fn sharpness(loss: &Loss, point: &[f64]) -> f64 {
    if let Some(quadratic) = loss.quadratic() {
        return quadratic.curvatures().last().map_or(0.0, Scalar::value);
    }
    if point.len() <= FEW_PARAMETERS {
        return symmetric_modes(&loss.hessian(point)).last().map_or(0.0, |mode| mode.curvature);
    }
    let product = |direction: &[f64]| loss.hessian_product(point, direction);
    top_mode(product, scattered(point.len()), 1e-4, MOST_PRODUCTS).curvature
}
