//! What the analyses cost, beside their runs.

use super::Cost;
use super::loss::{Layout, LossShape, spectrum};

/// Up to here the whole Hessian is cheaper than a search for its steepest direction.
pub const FEW_PARAMETERS: usize = 12;
/// The most products in that search.
pub const MOST_PRODUCTS: usize = 40;

/// Keeping and printing a point `copies` times over, with its names however long.
pub fn point(names: &[String], copies: f64) -> Cost {
    Cost::reply(1.0 + copies * names.iter().map(|name| (1 + name.len() / 24) as f64).sum::<f64>())
}

pub fn sharpness(loss: LossShape) -> Cost {
    match loss.size as usize {
        _ if loss.is_quadratic => Cost::default(),
        ..=FEW_PARAMETERS => loss.hessian() + Cost::time(150.0 * loss.size * loss.size),
        _ => Cost::time(MOST_PRODUCTS as f64 * (loss.evaluation(Layout::Alone) + 10.0 * loss.size)),
    }
}

/// Reading one run, and printing what was found.
pub fn reading(loss: LossShape) -> Cost {
    let probes = Cost::time(1000.0 + 8.0 * loss.evaluation(Layout::Alone));
    sharpness(loss) + probes + Cost::reply(5.0) + Cost::memory(400.0)
}

/// A careful descent, which seldom needs more than 40 steps.
pub fn search(loss: LossShape) -> Cost {
    let size = loss.size;
    let step = loss.hessian() + Cost::time(2.0 * loss.evaluation(Layout::Alone) + 0.05 * size * size * size + 500.0);
    step * 40.0 + Cost::scratch(24.0 * size * size)
}

/// The bound of minibatches on a table.
pub fn mean_square(rows: usize, size: usize) -> Cost {
    let (count, width) = (rows as f64, size as f64);
    let product = count * (20.0 + 8.0 * width + 0.5 * width * width) + width * width * (width + 40.0);
    let memory = 16.0 * count * width + 8.0 * (MOST_PRODUCTS + 6) as f64 * width * width;
    Cost::time(product * MOST_PRODUCTS as f64 / 2.0) + Cost::scratch(memory) + spectrum(size)
}

/// The values along the axes of a grid.
pub fn axes(values: usize) -> Cost {
    (Cost::reply(1.0) + Cost::time(500.0) + Cost::memory(80.0)) * values as f64
}

/// Reading and printing the cells of a map.
pub fn map_cells(loss: LossShape, cells: usize) -> Cost {
    let closed_form = Cost::time(f64::from(loss.is_quadratic) * 4.0 * loss.size * loss.size);
    (Cost::reply(2.0) + Cost::memory(24.0) + closed_form) * cells as f64
}

/// Evaluating and printing the cells of a landscape.
pub fn heights(loss: LossShape, cells: usize) -> Cost {
    (Cost::reply(1.0) + Cost::memory(16.0) + Cost::time(loss.evaluation(Layout::InLanes))) * cells as f64
}

/// Working out and printing a Hessian.
pub fn printed_hessian(loss: LossShape) -> Cost {
    loss.hessian() + Cost::reply(loss.size * loss.size)
}

/// Parsing formulas of so many characters, and trying them against the gradient at so many points.
pub fn claims(loss: LossShape, characters: usize, points: usize) -> Cost {
    let parsing = (Cost::time(1500.0) + Cost::memory(150.0)) * characters as f64;
    parsing + Cost::time(points as f64 * loss.evaluation(Layout::Alone))
}

/// Printing each partial derivative of a formula.
pub fn derivatives(size: usize, (operations, calls): (f64, f64)) -> Cost {
    Cost::time(400.0 * size as f64 * (operations + calls + size as f64))
}
