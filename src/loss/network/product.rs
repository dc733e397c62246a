//! The two products that a network's passes are made of, in tiles whose sums stay in registers.
//!
//! Terms are added in one order whatever the tile, by a fused multiply-add, which is exactly specified.
//! So the bits are the same on every CPU.

use fearless_simd::{Level, dispatch, f64x4, f64x8, prelude::*};

use self::Registers::{Narrow, Unfused, Wide};
use super::grid::{Grid, PACK, Pack, View};

/// A parameter: one number where a pack holds eight rows, or a pack of them where it holds eight runs.
pub trait Weight: Copy {
    fn spread<S: Simd>(&self, simd: S) -> f64x8<S>;

    /// Adds to the slopes of the weights from `I` inputs to `U` units. `gradient` begins with the first of them.
    fn gather<S: Simd, const U: usize, const I: usize>(simd: S, terms: Terms, gradient: &mut [Self]);
}

/// What a product is added to.
#[derive(Clone, Copy)]
pub enum Onto<'a, W> {
    Itself,
    /// One for each unit, or zero if there are none.
    Biases(&'a [W]),
}

impl<W> Onto<'_, W> {
    pub const ZERO: Self = Self::Biases(&[]);
}

/// Covers `0..$count` with the largest sizes that fit, and that suit the registers of `S`, and then one by one.
///
/// `$tile` sees each one's `$first` and its constant `$size`.
macro_rules! cover {
    ($count:expr, $first:ident, $size:ident in [$($sizes:literal for $suited:pat),+] => $tile:expr) => {{
        let mut $first = 0;
        $(if const { matches!(registers::<S>(), $suited) } {
            cover!(@while $count, $first, $size = $sizes => $tile);
        })+
        cover!(@while $count, $first, $size = 1 => $tile);
    }};
    (@while $count:expr, $first:ident, $size:ident = $value:literal => $tile:expr) => {
        while $count - $first >= $value {
            const $size: usize = $value;
            $tile;
            $first += $size;
        }
    };
}

/// How large a tile the registers hold.
enum Registers {
    /// An old x86 fuses in software, at such length that tiles would only slow the build down.
    Unfused,
    Narrow,
    /// Thirty-two, which each hold a pack.
    Wide,
}

#[inline(always)]
const fn registers<S: Simd>() -> Registers {
    match S::f64s::LEN {
        PACK => Wide,
        2 if cfg!(any(target_arch = "x86", target_arch = "x86_64")) => Unfused,
        _ => Narrow,
    }
}

/// `U` units, a few packs at a time. Going `BACK`, the weights are read down their columns.
#[inline(always)]
fn weighed<S: Simd, W: Weight, const BACK: bool, const U: usize>(
    simd: S,
    (weights, from, onto): (&[W], View, Onto<W>),
    to: &mut Grid,
    unit: usize,
) {
    let (depth, View { width, stride, packs, .. }) = (from.width, to.whole());
    let (mut bases, mut rows) = ([f64x8::splat(simd, 0.0); U], [weights; U]);
    for u in 0..U {
        if let Onto::Biases(biases @ [_, ..]) = onto {
            bases[u] = biases[unit + u].spread(simd);
        }
        if !BACK {
            rows[u] = &weights[(unit + u) * depth..][..depth];
        }
    }
    let (mut from_rest, mut to_rest) = (from.cells, to.cells_mut().as_chunks_mut::<PACK>().0);
    cover!(packs, pack, P in [4 for Wide] => {
        let (mut sums, mut lines, mut outputs) = ([bases; P], [from_rest; P], [const { None }; P]);
        for p in 0..P {
            let (line, output);
            ((line, from_rest), (output, to_rest)) = (from_rest.split_at(from.stride), to_rest.split_at_mut(stride));
            let output = &mut output[unit..][..U];
            if let Onto::Itself = onto {
                (0..U).for_each(|u| sums[p][u] = f64x8::load_array_ref(simd, &output[u]));
            }
            (lines[p], outputs[p]) = (&line[..depth], Some(output));
        }
        for term in 0..depth {
            let across = if BACK { &weights[term * width + unit..][..U] } else { &[] };
            for u in 0..U {
                let weight = if BACK { &across[u] } else { &rows[u][term] }.spread(simd);
                for p in 0..P {
                    sums[p][u] = weight.mul_add_precise(f64x8::load_array_ref(simd, &lines[p][term]), sums[p][u]);
                }
            }
        }
        for p in 0..P {
            if let Some(output) = &mut outputs[p] {
                for u in 0..U {
                    sums[p][u].store_array(&mut output[u]);
                }
            }
        }
    });
}

fn weigh<W: Weight, const BACK: bool>(weights: &[W], from: View, onto: Onto<W>, to: &mut Grid) {
    #[inline(always)]
    fn tiles<S: Simd, W: Weight, const BACK: bool>(simd: S, factors: (&[W], View, Onto<W>), to: &mut Grid) {
        cover!(to.width, unit, U in [6 for Narrow, 4 for Wide | Narrow, 2 for Wide | Narrow] => weighed::<S, W, BACK, U>(simd, factors, to, unit));
    }
    dispatch!(Level::new(), simd => tiles::<_, W, BACK>(simd, (weights, from, onto), to));
}

/// `sums = onto + weights · inputs`, for each row of the table.
pub fn forward<W: Weight>(weights: &[W], inputs: View, onto: Onto<W>, sums: &mut Grid) {
    weigh::<W, false>(weights, inputs, onto, sums);
}

/// `earlier = onto + weightsᵀ · slopes`, for each row of the table.
pub fn back<W: Weight>(weights: &[W], slopes: View, onto: Onto<W>, earlier: &mut Grid) {
    weigh::<W, true>(weights, slopes, onto, earlier);
}

type Tile<S, const U: usize, const I: usize> = [[f64x8<S>; I]; U];

/// What the slopes of some weights are sums of.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    slopes: View<'a>,
    /// A bias has none.
    inputs: Option<View<'a>>,
    unit: usize,
    input: usize,
}

impl Terms<'_> {
    /// The weights of one unit.
    #[inline(always)]
    fn width(self) -> usize {
        if let Some(inputs) = self.inputs { inputs.width } else { 1 }
    }

    /// The sums over every `step`-th line from the `first`, with a sum of its own for each place in a pack.
    #[inline(always)]
    fn sums<S: Simd, const U: usize, const I: usize>(self, simd: S, first: usize, step: usize) -> Tile<S, U, I> {
        let (Self { slopes, inputs, unit, input }, mut packs) = (self, [[f64x8::splat(simd, 0.0); I]; U]);
        // Narrow registers take a part of each pack at a time, which leaves room for a larger tile.
        for part in 0..PACK / S::f64s::LEN {
            let part = part * S::f64s::LEN..(part + 1) * S::f64s::LEN;
            let mut sums = [[S::f64s::splat(simd, 0.0); I]; U];
            for line in 0..slopes.packs / step {
                let line = first + line * step;
                let down = &slopes.cells[line * slopes.stride + unit..][..U];
                let across = match inputs {
                    Some(inputs) => &inputs.cells[line * inputs.stride + input..][..I],
                    None => &[[1.0; PACK]; I],
                };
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
        packs
    }
}

/// The sum over each of four packs, as ((0 + 4) + (1 + 5)) + ((2 + 6) + (3 + 7)).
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

impl Weight for f64 {
    #[inline(always)]
    fn spread<S: Simd>(&self, simd: S) -> f64x8<S> {
        f64x8::splat(simd, *self)
    }

    #[inline(always)]
    fn gather<S: Simd, const U: usize, const I: usize>(simd: S, terms: Terms, gradient: &mut [f64]) {
        let (packs, width) = (terms.sums::<S, U, I>(simd, 0, 1), terms.width());
        for four in 0..(U * I).div_ceil(4) {
            let pack = |place: usize| packs.as_flattened().get(4 * four + place).copied().unwrap_or(packs[0][0]);
            let totals = totals([pack(0), pack(1), pack(2), pack(3)]);
            if I == 4 {
                let row = &mut gradient[four * width..][..4];
                (f64x4::from_slice(simd, row) + totals).store_slice(row);
            } else {
                for place in 4 * four..(U * I).min(4 * four + 4) {
                    gradient[place / I * width + place % I] += totals[place % 4];
                }
            }
        }
    }
}

impl Weight for Pack {
    #[inline(always)]
    fn spread<S: Simd>(&self, simd: S) -> f64x8<S> {
        f64x8::load_array_ref(simd, self)
    }

    /// A line is one row here, so the rows are parted as a pack would part them, and joined as [`totals`] does.
    #[inline(always)]
    fn gather<S: Simd, const U: usize, const I: usize>(simd: S, terms: Terms, gradient: &mut [Pack]) {
        #[inline(always)]
        fn joined<S: Simd, const U: usize, const I: usize>(mut a: Tile<S, U, I>, b: Tile<S, U, I>) -> Tile<S, U, I> {
            for u in 0..U {
                for i in 0..I {
                    a[u][i] += b[u][i];
                }
            }
            a
        }
        macro_rules! pair {
            ($first:literal) => {
                joined(terms.sums::<S, U, I>(simd, $first, PACK), terms.sums(simd, $first + 4, PACK))
            };
        }
        let totals = joined(joined(pair!(0), pair!(1)), joined(pair!(2), pair!(3)));
        for u in 0..U {
            for (slope, total) in gradient[u * terms.width()..][..I].iter_mut().zip(totals[u]) {
                (slope.spread(simd) + total).store_array(slope);
            }
        }
    }
}

/// `weights += slopes · inputsᵀ` and `biases += slopes`, summed over the rows of the table. There may be no biases.
pub fn gather<W: Weight>(slopes: View, inputs: View, weights: &mut [W], biases: &mut [W]) {
    #[inline(always)]
    fn tiles<S: Simd, W: Weight>(simd: S, (slopes, inputs): (View, View), weights: &mut [W], biases: &mut [W]) {
        cover!(inputs.width, input, I in [4 for Wide | Narrow, 2 for Wide | Narrow] => {
            cover!(slopes.width, unit, U in [4 for Wide, 3 for Narrow, 2 for Wide | Narrow] => {
                let terms = Terms { slopes, inputs: Some(inputs), unit, input };
                W::gather::<S, U, I>(simd, terms, &mut weights[unit * inputs.width + input..])
            })
        });
        cover!(biases.len(), unit, U in [4 for Wide | Narrow] => {
            W::gather::<S, U, 1>(simd, Terms { slopes, inputs: None, unit, input: 0 }, &mut biases[unit..])
        });
    }
    dispatch!(Level::new(), simd => tiles(simd, (slopes, inputs), weights, biases));
}
