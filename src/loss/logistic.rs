//! Cross-entropy of a linear model, with vectors running along the table's rows.
//!
//! Each row is multiplied by −1 if its label is 1. Its loss is then softplus(z) and its slope
//! sigmoid(z) whatever the label, and neither overflows however confident the model is.

use std::sync::OnceLock;

use super::{Evaluator, LinearModel, WantValue};
use crate::number::{LANES, Row, Scalar, WIDE, add_scaled, lane_of, total, turn_by_turn, vectorised};

/// Groups of rows that are taken together, so that their second reading comes from the nearest cache.
const GROUPS: usize = 16;

/// A sum over rows is made in this many interleaved parts, whatever the width of the CPU's vectors.
const PARTS: usize = LANES / 2;

type Group = [f64; LANES];
type Parts = [f64; PARTS];
/// One parameter's entries in a group of rows.
type Column = Row<f64, LANES>;
/// A number for each row of a block.
type Block = Row<f64, { GROUPS * LANES }>;

/// x as r + k ln 2, with |r| ≤ ½ ln 2 and k in the low bits of the second double. Beyond ±690 it stays at ±690.
#[inline(always)]
fn reduce(x: f64) -> (f64, f64) {
    const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
    // ln 2 in two parts, the first so short that its multiples are exact.
    const LN_2: (f64, f64) = (0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10);
    let x = x.clamp(-690.0, 690.0);
    let rounded = x * std::f64::consts::LOG2_E + ROUNDER;
    let twos = rounded - ROUNDER;
    (x - twos * LN_2.0 - twos * LN_2.1, rounded)
}

/// eˣ as a quotient, with no branch or table so that it vectorises.
#[inline(always)]
fn exp_quotient((r, twos): (f64, f64)) -> (f64, f64) {
    // odd / even is fitted to tanh(r / 2) at Chebyshev's points, which leaves eʳ an error below 1e-17.
    let square = r * r;
    let even = 30_265.239_239_407_45 + square * (3_362.704_118_216_465_8 + square * 30.015_016_195_926_76);
    let odd = r * (15_132.619_619_703_724 + square * (420.300_424_132_989_63 + square));
    (f64::from_bits((even + odd).to_bits().wrapping_add(twos.to_bits() << 52)), even - odd)
}

#[inline(always)]
fn share((above, below): (f64, f64)) -> f64 {
    above / (above + below)
}

#[inline(always)]
pub fn sigmoid(z: f64) -> f64 {
    share(exp_quotient(reduce(z)))
}

/// (1 + a)(1 + b) − 1, which keeps the digits of small terms.
#[inline(always)]
fn compound(a: f64, b: f64) -> f64 {
    a + b + a * b
}

/// Σ softplus(z) over the first `count` margins, with one logarithm for them all.
#[inline(always)]
fn softplus_sum(margins: &mut [Group], count: usize) -> f64 {
    margins.as_flattened_mut().iter_mut().skip(count).for_each(|padding| *padding = f64::NEG_INFINITY);
    let (mut linear, mut excess) = ([0.0; LANES], [0.0; LANES]);
    for group in margins {
        for lane in 0..LANES {
            let z = group[lane];
            let (above, below) = exp_quotient(reduce(-z.abs()));
            linear[lane] += if z < 0.0 { 0.0 } else { z };
            excess[lane] = compound(excess[lane], if z.abs() < 690.0 { above / below } else { 0.0 });
        }
    }
    total(linear) + libm::log1p(excess.into_iter().fold(0.0, compound))
}

#[derive(Debug)]
struct Signed {
    /// For each group of rows, one entry for each parameter. The last group is filled up with zeros.
    groups: Vec<Column>,
    largest_entry: f64,
}

#[derive(Debug)]
pub struct Logistic {
    pub model: LinearModel,
    pub ceiling: OnceLock<super::Quadratic>,
    signed: OnceLock<Signed>,
}

/// The margins z of a group of rows.
#[inline(always)]
fn margins_of(group: &[Column], w: &[f64]) -> Group {
    let mut sum = group[0].0;
    sum.iter_mut().for_each(|x| *x *= w[0]);
    for (column, weight) in group[1..].iter().zip(&w[1..]) {
        add_scaled(&mut sum, *weight, &column.0);
    }
    sum
}

/// Adds `K` of a block's columns from `first` on, weighted row by row, to their partial sums.
#[inline(always)]
fn add_columns<const K: usize>(
    block: &[Column],
    weights: &[Group],
    size: usize,
    first: usize,
    totals: &mut [Parts; K],
) {
    let mut sums = *totals;
    for (group, weight) in block.chunks_exact(size).zip(weights) {
        let columns = &group[first..first + K];
        for half in [0, PARTS] {
            for (sum, column) in sums.iter_mut().zip(columns) {
                for part in 0..PARTS {
                    sum[part] += weight[half + part] * column[half + part];
                }
            }
        }
    }
    *totals = sums;
}

/// The same for as many columns as there are sums, three at a time so that they share the loads of the weights.
#[inline(always)]
fn add_weighted(block: &[Column], weights: &[Group], size: usize, sums: &mut [Parts]) {
    let (triples, rest) = sums.as_chunks_mut::<3>();
    for (triple, totals) in triples.iter_mut().enumerate() {
        add_columns(block, weights, size, 3 * triple, totals);
    }
    if let Some(totals) = rest.first_chunk_mut::<2>() {
        add_columns(block, weights, size, 3 * triples.len(), totals);
    } else if let Some(totals) = rest.first_chunk_mut::<1>() {
        add_columns(block, weights, size, 3 * triples.len(), totals);
    }
}

fn total_of([a, b, c, d, e, f, g, h]: Parts) -> f64 {
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// One run's way through the rows.
struct Pass {
    w: Vec<f64>,
    /// The sum of the rows' losses, if it is wanted.
    value: Option<f64>,
    /// The sum of their slopes, for each parameter, or for none.
    slopes: Vec<Parts>,
}

impl Pass {
    /// Adds a block's first `rows` to the sums.
    #[inline(always)]
    fn add(&mut self, block: &[Column], rows: usize, [first, second]: &mut [Block; 2]) {
        let (w, groups) = (&self.w[..], block.chunks_exact(self.w.len()));
        let count = rows.div_ceil(LANES).min(GROUPS);
        let (margins, twos) =
            (&mut first.0.as_chunks_mut().0[..count], &mut second.0.as_chunks_mut::<LANES>().0[..count]);
        if let Some(value) = &mut self.value {
            for (margins, group) in margins.iter_mut().zip(groups.clone()) {
                *margins = margins_of(group, w);
            }
            *value += softplus_sum(margins, rows);
        }
        if self.slopes.is_empty() {
            return;
        }
        // The sigmoid is split over two loops. In one, its chain of operations is too long for the CPU to overlap many.
        for ((margins, twos), group) in margins.iter_mut().zip(&mut *twos).zip(groups) {
            let z = if self.value.is_some() { *margins } else { margins_of(group, w) };
            for lane in 0..LANES {
                (margins[lane], twos[lane]) = reduce(z[lane]);
            }
        }
        for (z, twos) in margins.as_flattened_mut().iter_mut().zip(twos.as_flattened()) {
            *z = share(exp_quotient((*z, *twos)));
        }
        add_weighted(block, margins, w.len(), &mut self.slopes);
    }
}

impl Logistic {
    pub fn new(model: LinearModel) -> Self {
        Self { model, ceiling: OnceLock::new(), signed: OnceLock::new() }
    }

    fn signed(&self) -> &Signed {
        self.signed.get_or_init(|| {
            let (size, labels) = (self.model.size(), &self.model.data.target);
            let mut signed = Signed { groups: Row::zeros(labels.len().div_ceil(LANES) * size), largest_entry: 0.0 };
            for parameter in 0..size {
                for (row, (x, label)) in
                    self.model.column::<f64>(parameter, 0..labels.len()).into_iter().zip(labels).enumerate()
                {
                    signed.groups[row / LANES * size + parameter][row % LANES] = x * (1.0 - 2.0 * label);
                    signed.largest_entry = signed.largest_entry.max(x.abs());
                }
            }
            signed
        })
    }

    fn divisor(&self) -> f64 {
        self.model.settings.reduction.divisor(self.model.rows())
    }

    /// The ridge on a parameter, which for the intercept is none.
    fn ridge(&self, parameter: usize) -> Option<f64> {
        Some(self.model.settings.ridge.value()).filter(|ridge| *ridge != 0.0 && parameter < self.model.weights())
    }

    fn may_be_huge(&self, w: &[f64]) -> bool {
        let reach = w.iter().map(|weight| weight.abs()).sum::<f64>();
        let bound = self.model.rows() as f64 * (1.0 + reach * self.signed().largest_entry)
            + self.model.settings.ridge.value() * reach * reach;
        bound > 1e38 || bound.is_nan()
    }

    /// Takes the runs through the rows together, so that each block is fetched once. Compiled once, whoever calls it.
    fn make_passes(&self, passes: &mut [Pass], scratch: &mut [Block; 2]) {
        let blocks = self.signed().groups.chunks(GROUPS * self.model.size());
        vectorised::<WIDE, _>(
            #[inline(always)]
            || {
                let mut rows_left = self.model.rows();
                for block in blocks {
                    for pass in &mut *passes {
                        pass.add(block, rows_left, scratch);
                    }
                    rows_left = rows_left.saturating_sub(GROUPS * LANES);
                }
            },
        );
    }

    pub fn evaluator<T: Scalar, const N: usize>(&self) -> impl Evaluator<T, N> {
        let (scratch, results) = ([Row::splat(0.0), Row::splat(0.0)], Row::zeros(self.model.size() + 1));
        RowByRow { loss: self, passes: Vec::new(), scratch, results }
    }

    pub fn hessian<T: Scalar>(&self, point: &[T]) -> Vec<Vec<T>> {
        let (w, size): (Vec<f64>, _) = (point.iter().map(T::value).collect(), point.len());
        let mut sums: Vec<Vec<Parts>> = (1..=size).map(|count| vec![[0.0; PARTS]; count]).collect();
        let (mut bends, mut weights) = ([[0.0; LANES]; GROUPS], [[0.0; LANES]; GROUPS]);
        vectorised::<WIDE, _>(
            #[inline(always)]
            || {
                for block in self.signed().groups.chunks(GROUPS * size) {
                    let bends = &mut bends[..block.len() / size];
                    for (bend, group) in bends.iter_mut().zip(block.chunks_exact(size)) {
                        *bend = margins_of(group, &w);
                    }
                    for z in bends.as_flattened_mut() {
                        *z = sigmoid(*z) * sigmoid(-*z);
                    }
                    for (parameter, sums) in sums.iter_mut().enumerate() {
                        for ((weight, bend), group) in weights.iter_mut().zip(&*bends).zip(block.chunks_exact(size)) {
                            turn_by_turn();
                            *weight = std::array::from_fn(|lane| bend[lane] * group[parameter][lane]);
                        }
                        add_weighted(block, &weights, size, sums);
                    }
                }
            },
        );
        let entry = |row: usize, column: usize| {
            let ridge = self.ridge(row).filter(|_| row == column).unwrap_or(0.0);
            T::inexact(total_of(sums[row.max(column)][row.min(column)]) / self.divisor() + 2.0 * ridge)
        };
        (0..size).map(|row| (0..size).map(|column| entry(row, column)).collect()).collect()
    }
}

struct RowByRow<'a, T, const N: usize> {
    loss: &'a Logistic,
    passes: Vec<Pass>,
    scratch: [Block; 2],
    results: Vec<Row<T, N>>,
}

impl<T: Scalar, const N: usize> Evaluator<T, N> for RowByRow<'_, T, N> {
    fn evaluate(&mut self, point: &[Row<T, N>], gradient: bool, value: WantValue, live: usize) {
        let (loss, size, divisor) = (self.loss, point.len(), self.loss.divisor());
        self.passes.resize_with(live, || Pass { w: vec![0.0; size], value: None, slopes: Vec::new() });
        for (lane, pass) in self.passes.iter_mut().enumerate() {
            pass.w.iter_mut().zip(lane_of(point, lane)).for_each(|(weight, entry)| *weight = entry.value());
            let wants_value = value == WantValue::Yes || (value == WantValue::IfHuge && loss.may_be_huge(&pass.w));
            pass.value = wants_value.then_some(0.0);
            pass.slopes.clear();
            pass.slopes.resize(if gradient { size } else { 0 }, [0.0; PARTS]);
        }
        loss.make_passes(&mut self.passes, &mut self.scratch);
        for (parameter, slopes) in self.results[..size].iter_mut().enumerate().filter(|_| gradient) {
            let ridge = loss.ridge(parameter);
            for (slope, pass) in slopes.0.iter_mut().zip(&self.passes) {
                let penalty = ridge.map_or(0.0, |ridge| 2.0 * ridge * pass.w[parameter]);
                *slope = T::inexact(total_of(pass.slopes[parameter]) / divisor + penalty);
            }
        }
        for (result, pass) in self.results[size].0.iter_mut().zip(&self.passes) {
            let penalty = |(parameter, weight): (usize, &f64)| Some(loss.ridge(parameter)? * weight * weight);
            let whole = |sum: f64| sum / divisor + pass.w.iter().enumerate().filter_map(penalty).sum::<f64>();
            *result = T::inexact(pass.value.map_or(0.0, whole));
        }
    }

    fn results(&self) -> &[Row<T, N>] {
        &self.results
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_sigmoid_agrees_with_the_standard_library() {
        for z in (-6800..6800).map(|tenths| f64::from(tenths) * 0.100_37) {
            let expected = 1.0 / (1.0 + (-z).exp());
            assert!((super::sigmoid(z) / expected - 1.0).abs() < 1e-15, "{z}");
        }
        assert!(super::sigmoid(f64::NAN).is_nan());
    }
}
