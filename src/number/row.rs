//! Rows of numbers, with one run in each lane.

use std::ops::{Index, IndexMut};

use super::Scalar;

/// Wide rows are worked on in whole groups of this many lanes, so that no loop has a scalar tail.
pub const LANES: usize = 16;

/// The width of the rows for many runs. Not a power of two, or all rows would compete for the same cache sets.
pub const WIDE: usize = 17 * LANES;

/// The lanes in each batch of [`by_groups`].
pub(crate) const BATCH: usize = 8;

/// Calls the macro `$work` with the first lane of each group that has a live one, and the group's places in batches.
///
/// `$work` writes out each place, and works out a batch before it stores any of it. The compiler then vectorises it
/// with no test of whether rows overlap and no scalar tail, which a plain loop pays for at every step.
macro_rules! by_groups {
    ($width:expr, $live:expr, $work:ident) => {
        if const { $width == 1 } {
            $work!(0; [0])
        } else {
            for group in 0..$width / $crate::number::LANES {
                let first = group * $crate::number::LANES;
                if first >= $live {
                    break;
                }
                $work!(first; [0 1 2 3 4 5 6 7] [8 9 10 11 12 13 14 15])
            }
        }
    };
}
pub(crate) use by_groups;

/// One quantity, such as a parameter or a rate, for each of `N` runs.
///
/// Rows of one lane pack tightly, so that a long vector of them vectorises along its length.
#[derive(Clone, Debug)]
pub struct Row<T, const N: usize>(pub [T; N]);

impl<T: Scalar, const N: usize> Row<T, N> {
    pub fn splat(value: T) -> Self {
        Self(std::array::from_fn(|_| value.clone()))
    }

    pub fn zeros(rows: usize) -> Vec<Self> {
        vec![Self::splat(T::zero()); rows]
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> T {
        self.0[lane].clone()
    }

    /// Sets each of the `live` lanes to what `value` makes of the lane's number and its old value.
    #[inline(always)]
    pub fn update(&mut self, live: usize, mut value: impl FnMut(usize, T) -> T) {
        macro_rules! update {
            ($first:expr; $([$($place:literal)+])+) => {{$(
                let new = [$(value($first + $place, self.get($first + $place))),+];
                $(self.0[$first + $place] = new[$place % BATCH].clone();)+
)+            }};
        }
        by_groups!(N, live, update);
    }

    #[inline(always)]
    pub fn fill(&mut self, live: usize, mut value: impl FnMut(usize) -> T) {
        self.update(
            live,
            #[inline(always)]
            |lane, _| value(lane),
        );
    }
}

impl<T: Scalar> Row<T, 1> {
    /// One point as rows of one lane.
    pub fn single(point: &[T]) -> Vec<Self> {
        point.iter().cloned().map(Self::splat).collect()
    }
}

/// One run's entries of `rows`.
pub fn lane_of<T: Scalar, const N: usize>(rows: &[Row<T, N>], lane: usize) -> impl ExactSizeIterator<Item = T> + Clone {
    rows.iter().map(move |row| row.get(lane))
}

/// Copies the first `live` lanes of each row.
pub fn copy_lanes<T: Scalar, const N: usize>(from: &[Row<T, N>], to: &mut [Row<T, N>], live: usize) {
    let lanes = lanes::<N>(live);
    to.iter_mut().zip(from).for_each(|(to, from)| to.0[..lanes].clone_from_slice(&from.0[..lanes]));
}

impl<T, const N: usize> Index<usize> for Row<T, N> {
    type Output = T;

    #[inline(always)]
    fn index(&self, lane: usize) -> &T {
        &self.0[lane]
    }
}

impl<T, const N: usize> IndexMut<usize> for Row<T, N> {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut T {
        &mut self.0[lane]
    }
}

/// How many lanes of a row are worked on to cover `live` runs.
#[inline(always)]
pub fn lanes<const N: usize>(live: usize) -> usize {
    if N == 1 { 1 } else { live.div_ceil(LANES).min(N / LANES) * LANES }
}

/// Keeps the compiler from running its vectors across the turns of a loop, each of which is a vector's work already.
#[inline(always)]
pub fn no_vectors_across() {
    std::hint::black_box(());
}

/// Compiles `work` for each set of vector instructions, and runs the best that this CPU has.
///
/// The closure and all that it calls must be `#[inline(always)]`. Rust never fuses or reorders
/// arithmetic on doubles, so every version gives the same bits.
#[inline(always)]
pub fn vectorised<const N: usize, R>(work: impl FnOnce() -> R) -> R {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if const { N > 1 } {
        use fearless_simd::{Level, Simd};
        let level = Level::new();
        if let Some(avx512) = level.as_avx512() {
            return avx512.vectorize(work);
        }
        if let Some(avx2) = level.as_avx2() {
            return avx2.vectorize(work);
        }
    }
    work()
}

pub fn round_to_float32<T: Scalar, const N: usize>(rows: &mut [Row<T, N>], live: usize) {
    rows.iter_mut().for_each(|row| row.update(live, |_, entry| T::inexact(f64::from(entry.value() as f32))));
}
