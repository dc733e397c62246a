//! Sums over slices, in an order that does not depend on the CPU.

use super::{LANES, Scalar};

/// The sum of the parts, by halves.
#[inline(always)]
pub fn total<T: Scalar>(parts: [T; LANES]) -> T {
    #[inline(always)]
    fn folded<T: Scalar, const HALF: usize>(parts: &[T]) -> [T; HALF] {
        std::array::from_fn(|lane| parts[lane].clone() + parts[lane + HALF].clone())
    }
    let [sum] = folded(&folded::<T, 2>(&folded::<T, 4>(&folded::<T, { LANES / 2 }>(&parts))));
    sum
}

/// Σ aᵢbᵢ. Long slices are summed in [`LANES`] interleaved parts, which vectorises.
#[inline(always)]
pub fn dot<T: Scalar>(a: &[T], b: &[T]) -> T {
    let ((a_groups, a_rest), (b_groups, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sum = T::zero();
    if !a_groups.is_empty() {
        let mut parts: [T; LANES] = std::array::from_fn(|_| T::zero());
        for (a, b) in a_groups.iter().zip(b_groups) {
            for lane in 0..LANES {
                parts[lane] = parts[lane].clone() + a[lane].clone() * b[lane].clone();
            }
        }
        sum = total(parts);
    }
    a_rest.iter().zip(b_rest).fold(sum, |sum, (a, b)| sum + a.clone() * b.clone())
}

/// Joins the terms of `values`, from zero, in interleaved parts.
#[inline(always)]
pub fn fold_in_parts(values: &[f64], term: impl Fn(f64) -> f64, join: impl Fn(f64, f64) -> f64) -> f64 {
    let ((groups, rest), mut parts) = (values.as_chunks::<8>(), [0.0; 8]);
    for group in groups {
        parts = std::array::from_fn(|lane| join(parts[lane], term(group[lane])));
    }
    let [a, b, c, d, e, f, g, h] = parts;
    let joined = join(join(join(a, e), join(c, g)), join(join(b, f), join(d, h)));
    rest.iter().fold(joined, |joined, value| join(joined, term(*value)))
}

/// `sum += factor · addend`.
#[inline(always)]
pub fn add_scaled<T: Scalar>(sum: &mut [T], factor: T, addend: &[T]) {
    for (sum, addend) in sum.iter_mut().zip(addend) {
        *sum = sum.clone() + factor.clone() * addend.clone();
    }
}

/// The Euclidean length, also where the squares would overflow or vanish.
#[inline(always)]
pub fn norm(entries: impl Iterator<Item = f64> + Clone) -> f64 {
    let squares: f64 = entries.clone().map(|entry| entry * entry).sum();
    if (1e-280..1e280).contains(&squares) || squares.is_nan() {
        return squares.sqrt();
    }
    let largest = entries.clone().fold(0.0, |largest, entry| entry.abs().max(largest));
    if largest == 0.0 || largest.is_infinite() {
        return largest;
    }
    largest * entries.map(|entry| (entry / largest) * (entry / largest)).sum::<f64>().sqrt()
}

#[inline(always)]
pub fn distance(a: &[f64], b: &[f64]) -> f64 {
    norm(a.iter().zip(b).map(|(a, b)| a - b))
}

/// The lowest and the highest value. NaN is passed over.
pub fn range(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    values.into_iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (value.min(low), value.max(high)))
}
