//! The two products that a network's passes are made of, in tiles whose sums stay in registers.
//!
//! Terms are added in one order whatever the tile, by a fused multiply-add, which is exactly specified.
//! So the bits are the same on every CPU.

use fearless_simd::{Level, dispatch, f64x4, f64x8, prelude::*};

use super::grid::{Grid, PACK, View};

/// What a product is added to.
#[derive(Clone, Copy)]
pub enum Onto<'a> {
    Itself,
    /// A number for each unit, or zero if there are none.
    Biases(&'a [f64]),
}

impl Onto<'_> {
    pub const ZERO: Self = Self::Biases(&[]);
}

/// Covers `0..$count` with the largest of the sizes that fit. `$tile` sees each one's `$first` and its constant `$size`.
macro_rules! cover {
    ($count:expr, $first:ident, $size:ident in [$($sizes:literal $(if $fits:expr)?),+] => $tile:expr) => {{
        let mut $first = 0;
        $(while $($fits &&)? $count - $first >= $sizes {
            const $size: usize = $sizes;
            $tile;
            $first += $size;
        })+
    }};
}

/// Whether there are 32 registers that each hold a pack.
#[inline(always)]
fn is_roomy<S: Simd>() -> bool {
    S::f64s::LEN == PACK
}

/// `U` units of `P` packs. Going `BACK`, the weights are read down their columns.
#[inline(always)]
fn weighed<S: Simd, const BACK: bool, const U: usize, const P: usize>(
    simd: S,
    (weights, from, onto): (&[f64], View, Onto),
    to: &mut Grid,
    (unit, pack): (usize, usize),
) {
    let (depth, View { width, stride, .. }) = (from.width, to.whole());
    let to = &mut to.cells_mut().as_chunks_mut::<PACK>().0[pack * stride + unit..];
    let mut sums = [[f64x8::splat(simd, 0.0); U]; P];
    let (mut lines, mut rows) = ([from.cells; P], [weights; U]);
    for p in 0..P {
        lines[p] = from.line(pack + p);
        for u in 0..U {
            match onto {
                Onto::Biases([]) => {}
                Onto::Biases(biases) => sums[p][u] = f64x8::splat(simd, biases[unit..][..U][u]),
                Onto::Itself => sums[p][u] = f64x8::load_array_ref(simd, &to[p * stride..][..U][u]),
            }
        }
    }
    if !BACK {
        for u in 0..U {
            rows[u] = &weights[(unit + u) * depth..][..depth];
        }
    }
    for term in 0..depth {
        let across = if BACK { &weights[term * width + unit..][..U] } else { &[] };
        for u in 0..U {
            let weight = f64x8::splat(simd, if BACK { across[u] } else { rows[u][term] });
            for p in 0..P {
                sums[p][u] = weight.mul_add_precise(f64x8::load_array_ref(simd, &lines[p][term]), sums[p][u]);
            }
        }
    }
    for p in 0..P {
        for u in 0..U {
            sums[p][u].store_array(&mut to[p * stride..][..U][u]);
        }
    }
}

fn weigh<const BACK: bool>(weights: &[f64], from: View, onto: Onto, to: &mut Grid) {
    #[inline(always)]
    fn tiles<S: Simd, const BACK: bool>(simd: S, factors: (&[f64], View, Onto), to: &mut Grid) {
        cover!(to.packs, pack, P in [4 if is_roomy::<S>(), 1] => {
            cover!(to.width, unit, U in [6 if !is_roomy::<S>(), 4, 2, 1] => {
                weighed::<S, BACK, U, P>(simd, factors, to, (unit, pack))
            })
        });
    }
    dispatch!(Level::new(), simd => tiles::<_, BACK>(simd, (weights, from, onto), to));
}

/// `sums = onto + weights · inputs`, for each row of the table.
pub fn forward(weights: &[f64], inputs: View, onto: Onto, sums: &mut Grid) {
    weigh::<false>(weights, inputs, onto, sums);
}

/// `earlier = onto + weightsᵀ · slopes`, for each row of the table.
pub fn back(weights: &[f64], slopes: View, onto: Onto, earlier: &mut Grid) {
    weigh::<true>(weights, slopes, onto, earlier);
}

/// The sum over each of four packs.
#[inline(always)]
fn totals<S: Simd>(packs: [f64x8<S>; 4]) -> f64x4<S> {
    #[inline(always)]
    fn halved<S: Simd>(a: f64x8<S>, b: f64x8<S>) -> f64x8<S> {
        let ((a_low, a_high), (b_low, b_high)) = (a.split(), b.split());
        a_low.combine(b_low) + a_high.combine(b_high)
    }
    let (ab, cd) = (halved(packs[0], packs[1]), halved(packs[2], packs[3]));
    let (ab, cd) = (ab.unzip_low(cd) + ab.unzip_high(cd)).split();
    ab.unzip_low(cd) + ab.unzip_high(cd)
}

/// The weights from `I` inputs to `U` units. Each place in a pack has a sum of its own until the end.
#[inline(always)]
fn gathered<S: Simd, const U: usize, const I: usize>(
    simd: S,
    (slopes, inputs): (View, View),
    gradient: &mut [f64],
    (unit, input): (usize, usize),
) {
    let zero = f64x8::splat(simd, 0.0);
    let mut packs = [[zero; I]; U];
    // Narrow registers take a part of each pack at a time, which leaves room for a larger tile.
    for part in 0..PACK / S::f64s::LEN {
        let part = part * S::f64s::LEN..(part + 1) * S::f64s::LEN;
        let mut sums = [[S::f64s::splat(simd, 0.0); I]; U];
        for pack in 0..slopes.packs {
            let down = &slopes.cells[pack * slopes.stride + unit..][..U];
            let across = &inputs.cells[pack * inputs.stride + input..][..I];
            for i in 0..I {
                let x = S::f64s::from_slice(simd, &across[i][part.clone()]);
                for u in 0..U {
                    sums[u][i] = x.mul_add_precise(S::f64s::from_slice(simd, &down[u][part.clone()]), sums[u][i]);
                }
            }
        }
        for u in 0..U {
            for i in 0..I {
                sums[u][i].store_slice(&mut packs[u][i].as_mut_slice()[part.clone()]);
            }
        }
    }
    let (packs, gradient) = (packs.as_flattened(), &mut gradient[unit * inputs.width + input..]);
    for four in 0..(U * I).div_ceil(4) {
        let pack = |place: usize| packs.get(4 * four + place).copied().unwrap_or(zero);
        let totals = totals([pack(0), pack(1), pack(2), pack(3)]);
        if I == 4 {
            let row = &mut gradient[four * inputs.width..][..4];
            (f64x4::from_slice(simd, row) + totals).store_slice(row);
        } else {
            for place in 4 * four..(U * I).min(4 * four + 4) {
                gradient[place / I * inputs.width + place % I] += totals[place % 4];
            }
        }
    }
}

/// Adds each unit's slopes, summed over the rows of the table, to its bias's.
#[inline(always)]
fn summed<S: Simd>(simd: S, slopes: View, biases: &mut [f64]) {
    cover!(biases.len(), unit, U in [4, 1] => {
        let mut sums = [f64x8::splat(simd, 0.0); 4];
        for pack in 0..slopes.packs {
            let down = &slopes.cells[pack * slopes.stride + unit..][..U];
            for u in 0..U {
                sums[u] += f64x8::load_array_ref(simd, &down[u]);
            }
        }
        let totals = totals(sums);
        for u in 0..U {
            biases[unit..][..U][u] += totals[u];
        }
    });
}

/// `weights += slopes · inputsᵀ` and `biases += slopes`, summed over the rows of the table. There may be no biases.
pub fn gather(slopes: View, inputs: View, weights: &mut [f64], biases: &mut [f64]) {
    #[inline(always)]
    fn tiles<S: Simd>(simd: S, factors: (View, View), weights: &mut [f64], biases: &mut [f64]) {
        cover!(factors.1.width, input, I in [4, 2, 1] => {
            cover!(factors.0.width, unit, U in [4 if is_roomy::<S>(), 3 if !is_roomy::<S>(), 2, 1] => {
                gathered::<S, U, I>(simd, factors, weights, (unit, input))
            })
        });
        summed(simd, factors.0, biases);
    }
    dispatch!(Level::new(), simd => tiles(simd, (slopes, inputs), weights, biases));
}
