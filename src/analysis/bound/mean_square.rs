//! The bound of minibatch descent on least squares (Mulayoff and Michaeli, 2024).
//!
//! The second moment M of the error shrinks while η < 2/λ, where λ is the largest eigenvalue of
//! M ↦ (1 − p)HMH + p · mean(HᵢMHᵢ) relative to M ↦ (HM + MH)/2. In H's own axes the latter is a plain scaling.

use crate::budget::Budget;
use crate::budget::analysis::MOST_PRODUCTS;
use crate::error::Result;
use crate::loss::LinearModel;
use crate::number::{Scalar, add_scaled, dot, symmetric_modes, top_mode};

/// A · B for square matrices that are laid out flat, by rows.
fn times(a: &[f64], b: &[f64], size: usize) -> Vec<f64> {
    let mut product = vec![0.0; size * size];
    for (row, sums) in a.chunks(size).zip(product.chunks_mut(size)) {
        row.iter().zip(b.chunks(size)).for_each(|(entry, other)| add_scaled(sums, *entry, other));
    }
    product
}

/// `None` where the loss is flat.
pub fn critical_rate(model: &LinearModel, batch: usize, decay: f64, budget: &Budget) -> Result<Option<f64>> {
    let count = model.rows();
    let columns: Vec<Vec<f64>> = (0..model.size()).map(|parameter| model.column(parameter, 0..count)).collect();
    // Hᵢ = weight · xᵢxᵢᵀ + R, where R is the ridge's and the weight decay's.
    let weight = 2.0 * batch as f64 / model.settings.reduction.divisor(batch);
    let ridge = |axis: usize| decay + if axis < model.weights() { 2.0 * model.settings.ridge.value() } else { 0.0 };
    let entry = |j: usize, k: usize| {
        weight * dot(&columns[j], &columns[k]) / count as f64 + if j == k { ridge(j) } else { 0.0 }
    };
    let hessian: Vec<Vec<f64>> =
        (0..columns.len()).map(|j| (0..columns.len()).map(|k| entry(j, k)).collect()).collect();
    let mut modes = symmetric_modes(&hessian);
    let steepest = modes.last().map_or(0.0, |mode| mode.curvature);
    modes.retain(|mode| mode.curvature > 1e-14 * steepest);
    let size = modes.len();
    if size == 0 {
        return Ok(None);
    }
    let mut rows = Vec::with_capacity(count * size);
    for row in 0..count {
        let cells: Vec<f64> = columns.iter().map(|column| column[row]).collect();
        rows.extend(modes.iter().map(|mode| dot(&mode.direction, &cells)));
    }
    let pairs = || modes.iter().flat_map(|a| modes.iter().map(move |b| (a, b)));
    let penalty: Vec<f64> = pairs()
        .map(|(a, b)| a.direction.iter().zip(&b.direction).enumerate().map(|(axis, (a, b))| a * b * ridge(axis)).sum())
        .collect();
    let mut of_data: Vec<f64> = penalty.iter().map(|entry| -entry).collect();
    modes.iter().enumerate().for_each(|(axis, mode)| of_data[axis * (size + 1)] += mode.curvature);
    let scales: Vec<f64> = pairs().map(|(a, b)| (2.0 / (a.curvature + b.curvature)).sqrt()).collect();
    let noise = if batch >= count { 0.0 } else { (count - batch) as f64 / (batch * (count - 1)) as f64 };
    let product = |scaled: &[f64]| {
        if budget.still_wanted().is_err() {
            return vec![0.0; scaled.len()];
        }
        let moment: Vec<f64> = scaled.iter().zip(&scales).map(|(entry, scale)| entry * scale).collect();
        // mean(HᵢMHᵢ) is the rows' own fourth moments, and HMH less its part from the rows alone.
        let mut image = times(&times(&of_data, &moment, size), &of_data, size);
        image.iter_mut().for_each(|entry| *entry *= -noise);
        for row in rows.chunks(size) {
            let spread: f64 = moment.chunks(size).zip(row).map(|(entries, x)| x * dot(entries, row)).sum();
            let share = noise * weight * weight * spread / count as f64;
            image.chunks_mut(size).zip(row).for_each(|(sums, x)| add_scaled(sums, share * x, row));
        }
        let whole = pairs().zip(&moment).map(|((a, b), entry)| a.curvature * b.curvature * entry);
        image.iter().zip(whole).zip(&scales).map(|((rest, whole), scale)| (rest + whole) * scale).collect()
    };
    // The top eigenvector is a positive matrix, so the identity has a part along it.
    let identity = (0..size * size).map(|place| f64::from(place % (size + 1) == 0)).collect();
    let top = top_mode(product, identity, 1e-7, MOST_PRODUCTS).curvature;
    budget.still_wanted()?;
    Ok(Some(2.0 / top).filter(|rate| rate.is_normal()))
}
