//! The largest eigenvalue of a symmetric map, from its products alone.

use super::{Mode, add_scaled, dot, norm};

/// The largest eigenvalue of a tridiagonal matrix by bisection, and its eigenvector.
fn top_of_tridiagonal(diagonal: &[f64], beside: &[f64]) -> (f64, Vec<f64>) {
    let reach = diagonal.iter().chain(beside).fold(0.0, |reach: f64, entry| reach.max(entry.abs()));
    // The pivots of shift − T are all positive just where the shift is above every eigenvalue.
    let pivots = |shift: f64| {
        let mut pivot = shift - diagonal[0];
        let later = diagonal[1..].iter().zip(beside).map(move |(entry, link)| {
            pivot = shift - entry - link * (link / pivot);
            pivot
        });
        std::iter::once(shift - diagonal[0]).chain(later)
    };
    let (mut below, mut above) = (-4.0 * reach, 4.0 * reach + f64::MIN_POSITIVE);
    for _ in 0..56 {
        let middle = (below + above) / 2.0;
        *(if pivots(middle).all(|pivot| pivot > 0.0) { &mut above } else { &mut below }) = middle;
    }
    // One round of inverse iteration, with the factors that the pivots give.
    let pivots: Vec<f64> = pivots(above + 1e-14 * reach).collect();
    let mut vector = vec![1.0; diagonal.len()];
    for place in 1..vector.len() {
        vector[place] += beside[place - 1] / pivots[place - 1] * vector[place - 1];
    }
    for place in (0..vector.len()).rev() {
        let next = vector.get(place + 1).map_or(0.0, |next| beside[place] * next);
        vector[place] = (vector[place] + next) / pivots[place];
    }
    (if reach == 0.0 { 0.0 } else { above }, unit(vector))
}

fn unit(mut vector: Vec<f64>) -> Vec<f64> {
    let length = norm(vector.iter().copied());
    vector.iter_mut().for_each(|entry| *entry /= length);
    vector
}

/// A direction with no pattern that an eigenvector could be at right angles to.
pub fn scattered(size: usize) -> Vec<f64> {
    unit((0..size).map(|place| 0.3 + libm::sin((place * place + 3 * place + 1) as f64)).collect())
}

/// Lanczos's method from `guess`, until the residual is `tolerance` of the spectrum's size or `most_products` are made.
///
/// The eigenvalue's own error is about the square of that. It is NaN where a product is not finite.
pub fn top_mode(
    mut product: impl FnMut(&[f64]) -> Vec<f64>,
    guess: Vec<f64>,
    tolerance: f64,
    most_products: usize,
) -> Mode {
    let size = guess.len();
    let mut basis = vec![unit(guess)];
    let (mut diagonal, mut beside) = (Vec::new(), Vec::new());
    loop {
        let latest = &basis[basis.len() - 1];
        let mut image = product(latest);
        diagonal.push(dot(&image, latest));
        for earlier in basis.iter().rev() {
            let share = dot(&image, earlier);
            add_scaled(&mut image, -share, earlier);
        }
        let link = norm(image.iter().copied());
        if !link.is_finite() {
            return Mode { curvature: f64::NAN, direction: scattered(size) };
        }
        let (curvature, weights) = top_of_tridiagonal(&diagonal, &beside);
        let spread = diagonal.iter().fold(curvature.abs(), |spread, entry| spread.max(entry.abs()));
        let is_close = link == 0.0 || link * weights[weights.len() - 1].abs() <= tolerance * spread;
        if is_close || basis.len() >= size.min(most_products) {
            let mut direction = vec![0.0; size];
            weights.iter().zip(&basis).for_each(|(weight, vector)| add_scaled(&mut direction, *weight, vector));
            return Mode { curvature, direction };
        }
        beside.push(link);
        basis.push(unit(image));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_largest_eigenvalue_and_not_the_largest_in_size() {
        // The second difference on n points has the eigenvalues 2 − 2cos(kπ/(n + 1)); 3 is taken off them all.
        let at = |vector: &[f64], place: usize| vector.get(place).copied().unwrap_or(0.0);
        let product = |v: &[f64]| (0..40).map(|i| -v[i] - at(v, i + 1) - at(v, i.wrapping_sub(1))).collect();
        let found = top_mode(product, scattered(40), 1e-9, 40);
        assert!((found.curvature - (2.0 * (std::f64::consts::PI / 41.0).cos() - 1.0)).abs() < 1e-12);
    }
}
