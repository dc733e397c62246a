//! Mixes a matrix's rows so that they are orthogonal up to the rounding of the longest.
//!
//! Their Gram matrix is made tridiagonal by reflections and then diagonal by the rotations of the implicit QL method.
//! Both are applied straight to the rows, a strip of columns at a time, so no eigenvector is ever formed.

use rayon::prelude::*;

use super::{WIDE, add_scaled, dot, no_vectors_across, norm, vectorised};

/// A strip this wide of a thousand rows fits the second cache.
const STRIP: usize = 32;
const MOST_SHIFTS: usize = 30;

/// The Gram matrix's lower half, scaled so that no entry is above 1.
fn gram(rows: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let longest = rows.iter().map(|row| dot(row, row)).fold(f64::MIN_POSITIVE, f64::max);
    // A band of rows stays in the cache while the earlier ones pass by.
    let band = |(number, band): (usize, &[Vec<f64>])| {
        let mut entries = vec![Vec::new(); band.len()];
        vectorised::<WIDE, _>(
            #[inline(always)]
            || {
                for (place, earlier) in rows[..number * 4 + band.len()].iter().enumerate() {
                    for own in place.saturating_sub(number * 4)..band.len() {
                        entries[own].push(dot(&band[own], earlier) / longest);
                    }
                }
            },
        );
        entries
    };
    rows.par_chunks(4).enumerate().flat_map_iter(band).collect()
}

/// Returns the diagonal and the entries beside it. Each row is left holding its reflection v, for I − vvᵀ.
#[inline(always)]
fn tridiagonalise(lower: &mut [Vec<f64>]) -> (Vec<f64>, Vec<f64>) {
    let (mut diagonal, mut beside) = (vec![0.0; lower.len()], vec![0.0; lower.len()]);
    for last in (0..lower.len()).rev() {
        let (earlier, [v, ..]) = lower.split_at_mut(last) else { continue };
        diagonal[last] = v.pop().unwrap_or_default();
        let length = norm(v.iter().copied());
        if length < 1e-100 {
            v.clear();
            continue;
        }
        beside[last - 1] = -length.copysign(v[last - 1]);
        v[last - 1] -= beside[last - 1];
        let scale = (2.0 / dot(v, v)).sqrt();
        v.iter_mut().for_each(|entry| *entry *= scale);
        let mut image = vec![0.0; last];
        for (place, row) in earlier.iter().enumerate() {
            image[place] = dot(row, &v[..=place]);
            add_scaled(&mut image[..place], v[place], row);
        }
        let along = dot(&image, v);
        add_scaled(&mut image, -0.5 * along, v);
        for (place, row) in earlier.iter_mut().enumerate() {
            let (own_v, own_image) = (v[place], image[place]);
            for ((entry, v), image) in row.iter_mut().zip(&*v).zip(&image) {
                *entry -= own_v * image + own_image * v;
            }
        }
    }
    (diagonal, beside)
}

/// Rotations of neighbouring rows, from `last` and the one before it upwards, as cosines and sines.
struct Chase {
    last: usize,
    turns: Vec<(f64, f64)>,
}

/// The rotations that clear the entries `beside` the `diagonal`.
fn diagonalise(mut diagonal: Vec<f64>, mut beside: Vec<f64>) -> Vec<Chase> {
    let mut chases = Vec::new();
    for first in 0..diagonal.len() {
        for _ in 0..MOST_SHIFTS {
            let last = first + beside[first..].iter().take_while(|entry| entry.abs() > f64::EPSILON).count();
            if last == first {
                break;
            }
            let half_gap = (diagonal[first + 1] - diagonal[first]) / (2.0 * beside[first]);
            let shift = diagonal[first] - beside[first] / (half_gap + libm::hypot(half_gap, 1.0).copysign(half_gap));
            let (mut pivot, mut cosine, mut sine, mut moved) = (diagonal[last] - shift, 1.0, 1.0, 0.0);
            let mut turns = Vec::with_capacity(last - first);
            for row in (first..last).rev() {
                let (bulge, kept) = (sine * beside[row], cosine * beside[row]);
                let length = norm([bulge, pivot].into_iter());
                beside[row + 1] = length;
                (cosine, sine) = if length > 0.0 { (pivot / length, bulge / length) } else { (1.0, 0.0) };
                let lower = diagonal[row + 1] - moved;
                let mixed = (diagonal[row] - lower) * sine + 2.0 * cosine * kept;
                moved = sine * mixed;
                (diagonal[row + 1], pivot) = (lower + moved, cosine * mixed - kept);
                turns.push((cosine, sine));
            }
            (diagonal[first], beside[first], beside[last]) = (diagonal[first] - moved, pivot, 0.0);
            chases.push(Chase { last, turns });
        }
    }
    chases
}

#[inline(always)]
fn mix(strip: &mut [[f64; STRIP]], reflections: &[Vec<f64>], chases: &[Chase]) {
    for v in reflections.iter().rev() {
        let mut along = [0.0; STRIP];
        for (row, weight) in strip.iter().zip(v) {
            along = std::array::from_fn(|column| along[column] + weight * row[column]);
            no_vectors_across();
        }
        for (row, weight) in strip.iter_mut().zip(v) {
            *row = std::array::from_fn(|column| row[column] - weight * along[column]);
            no_vectors_across();
        }
    }
    for Chase { last, turns } in chases {
        let mut below = strip[*last];
        for (row, (cosine, sine)) in (0..*last).rev().zip(turns) {
            let above = strip[row];
            strip[row + 1] = std::array::from_fn(|column| sine * above[column] + cosine * below[column]);
            below = std::array::from_fn(|column| cosine * above[column] - sine * below[column]);
            no_vectors_across();
        }
        strip[last - turns.len()] = below;
    }
}

pub fn head_start(rows: &mut [Vec<f64>]) {
    let mut reflections = gram(rows);
    if !reflections.iter().flatten().all(|entry| entry.is_finite()) {
        return;
    }
    let (diagonal, beside) = vectorised::<WIDE, _>(
        #[inline(always)]
        || tridiagonalise(&mut reflections),
    );
    let chases = diagonalise(diagonal, beside);
    let mixed = |number: usize| {
        let part = |row: &Vec<f64>| std::array::from_fn(|column| *row.get(number * STRIP + column).unwrap_or(&0.0));
        let mut strip: Vec<[f64; STRIP]> = rows.iter().map(part).collect();
        vectorised::<WIDE, _>(
            #[inline(always)]
            || mix(&mut strip, &reflections, &chases),
        );
        strip
    };
    let strips: Vec<_> = (0..rows[0].len().div_ceil(STRIP)).into_par_iter().map(mixed).collect();
    for (place, row) in rows.iter_mut().enumerate() {
        row.iter_mut().zip(strips.iter().flat_map(|strip| strip[place])).for_each(|(entry, mixed)| *entry = mixed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_come_out_orthogonal_and_as_long_in_all() {
        let entry =
            |row: usize, column: usize| libm::sin(((row % 47) * (row % 47) * 7 + column * column * (row % 47)) as f64);
        let mut rows: Vec<Vec<f64>> = (0..53).map(|row| (0..70).map(|column| entry(row, column)).collect()).collect();
        let squares = |rows: &[Vec<f64>]| rows.iter().map(|row| dot(row, row)).sum::<f64>();
        let before = squares(&rows);
        head_start(&mut rows);
        assert!((squares(&rows) / before - 1.0).abs() < 1e-13);
        for (place, row) in rows.iter().enumerate() {
            assert!(rows[..place].iter().all(|other| dot(row, other).abs() < 1e-14 * before));
        }
    }
}
