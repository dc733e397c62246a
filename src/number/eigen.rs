//! Curvatures and their directions.
//!
//! Jacobi's rotations keep each column's error in proportion to that column, so a curvature 1e-20
//! times the largest still has its digits. The usual method loses those, and only gives a head start.

use super::head_start::head_start;
use super::{WIDE, dot, norm, vectorised};

/// From this many rows on, a head start saves more sweeps of rotations than it costs.
const MANY_ROWS: usize = 48;
const MOST_SWEEPS: usize = 40;

/// An eigenvalue and its unit eigenvector.
#[derive(Clone, Debug)]
pub struct Mode {
    pub curvature: f64,
    pub direction: Vec<f64>,
}

/// One pass of rotations over every pair of rows. Returns whether any was needed.
#[inline(always)]
fn sweep(rows: &mut [Vec<f64>], negligible: f64) -> bool {
    let tolerance = f64::EPSILON * (rows[0].len() as f64).sqrt();
    let mut squares: Vec<f64> = rows.iter().map(|row| dot(row, row)).collect();
    let mut has_rotated = false;
    for second in 1..rows.len() {
        let (earlier, later) = rows.split_at_mut(second);
        for (first, a) in earlier.iter_mut().enumerate() {
            let b = &mut later[0];
            let (overlap, lengths) = (dot(a, b), squares[first].sqrt() * squares[second].sqrt());
            if overlap.abs() <= tolerance * lengths
                || squares[first].min(squares[second]) <= negligible
                || overlap.is_nan()
            {
                continue;
            }
            let cotangent = (squares[second] - squares[first]) / (2.0 * overlap);
            let tangent = 1f64.copysign(cotangent) / (cotangent.abs() + libm::hypot(1.0, cotangent));
            let cosine = 1.0 / (1.0 + tangent * tangent).sqrt();
            let sine = cosine * tangent;
            for (a, b) in a.iter_mut().zip(b.iter_mut()) {
                (*a, *b) = (cosine * *a - sine * *b, sine * *a + cosine * *b);
            }
            (squares[first], squares[second]) = (dot(a, a), dot(b, b));
            has_rotated |= overlap.abs() > 16.0 * tolerance * lengths;
        }
    }
    has_rotated
}

/// The modes of AᵀA, one for each row of A, flattest first. Rows shorter than `negligible` are not worth rotating.
pub fn orthogonal_modes(mut rows: Vec<Vec<f64>>, negligible: f64) -> Vec<Mode> {
    if rows.len() >= MANY_ROWS {
        head_start(&mut rows);
    }
    for _ in 0..MOST_SWEEPS {
        if rows.is_empty()
            || !vectorised::<WIDE, _>(
                #[inline(always)]
                || sweep(&mut rows, negligible * negligible),
            )
        {
            break;
        }
    }
    let mode = |row: Vec<f64>| {
        let length = norm(row.iter().copied()).max(f64::MIN_POSITIVE);
        Mode { curvature: dot(&row, &row), direction: row.into_iter().map(|entry| entry / length).collect() }
    };
    let mut modes: Vec<Mode> = rows.into_iter().map(mode).collect();
    modes.sort_by(|a, b| a.curvature.total_cmp(&b.curvature));
    modes
}

/// The modes of a symmetric matrix, lowest first, each exact to the rounding of the largest.
pub fn symmetric_modes(matrix: &[Vec<f64>]) -> Vec<Mode> {
    // Shifted to be positive definite, its rows turn into its eigenvectors.
    let largest = matrix.iter().flatten().fold(f64::MIN_POSITIVE, |largest, entry| entry.abs().max(largest));
    let mut rows: Vec<Vec<f64>> = matrix.iter().map(|row| row.iter().map(|entry| entry / largest).collect()).collect();
    let shift = 1.0 + rows.iter().map(|row| row.iter().map(|entry| entry.abs()).sum()).fold(0.0, f64::max);
    rows.iter_mut().enumerate().for_each(|(i, row)| row[i] += shift);
    let mut modes = orthogonal_modes(rows, 0.0);
    for mode in &mut modes {
        let image: Vec<f64> = matrix.iter().map(|row| dot(row, &mode.direction)).collect();
        mode.curvature = dot(&image, &mode.direction);
    }
    modes.sort_by(|a, b| a.curvature.total_cmp(&b.curvature));
    modes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_known_spectrum_of_a_chain_of_springs() {
        for size in [5, 60] {
            let entry = |i: usize, j: usize| [2.0, -1.0].get(i.abs_diff(j)).copied().unwrap_or(0.0);
            let matrix: Vec<Vec<f64>> = (0..size).map(|i| (0..size).map(|j| entry(i, j)).collect()).collect();
            for (k, mode) in symmetric_modes(&matrix).iter().enumerate() {
                let expected = 2.0 - 2.0 * (std::f64::consts::PI * (k + 1) as f64 / (size + 1) as f64).cos();
                assert!((mode.curvature - expected).abs() < 1e-13, "{size}: {k}");
            }
        }
    }

    #[test]
    fn a_tiny_curvature_keeps_its_digits() {
        // The product of the two is the squared determinant, 1.
        let modes = orthogonal_modes(vec![vec![1e15, 2e-15], vec![1e15, 3e-15]], 0.0);
        assert!((modes[0].curvature * modes[1].curvature - 1.0).abs() < 1e-13);
    }
}
