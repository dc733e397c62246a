//! Cross-entropy of a linear model, with vectors running along the table's rows.
//!
//! Each row is multiplied by −1 if its label is 1. Its loss is then softplus(z) and its slope
//! sigmoid(z) whatever the label, and neither overflows however confident the model is.

use std::sync::OnceLock;

use super::{Evaluator, LinearModel, WantValue};
use crate::number::{LANES, Row, Scalar, WIDE, add_scaled, lane_of, total, vectorised};

/// Groups of rows that are taken together, so that their second reading comes from the nearest cache.
const GROUPS: usize = 16;

type Group = [f64; LANES];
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
    // Padé's approximant of degree 6, whose error here is below 1e-18.
    let square = r * r;
    let even = 15_840.0 + square * (1800.0 + square * (20.0 + square * (1.0 / 42.0)));
    let odd = r * (7920.0 + square * (240.0 + square));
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

/// [`sigmoid`] in two loops. In one, its chain of operations is too long for the CPU to overlap many of them.
#[inline(always)]
fn sigmoids(margins: &mut [Group], twos: &mut [f64]) {
    for (z, twos) in margins.as_flattened_mut().iter_mut().zip(twos.iter_mut()) {
        (*z, *twos) = reduce(*z);
    }
    for (z, twos) in margins.as_flattened_mut().iter_mut().zip(twos.iter()) {
        *z = share(exp_quotient((*z, *twos)));
    }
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

/// The margins z of some groups of rows.
#[inline(always)]
fn find_margins<'a>(block: &[Column], w: &[f64], margins: &'a mut Block) -> &'a mut [Group] {
    let margins = margins.0.as_chunks_mut::<LANES>().0;
    for (margin, group) in margins.iter_mut().zip(block.chunks_exact(w.len())) {
        let mut sum = [0.0; LANES];
        for (column, weight) in group.iter().zip(w) {
            add_scaled(&mut sum, *weight, &column.0);
        }
        *margin = sum;
    }
    &mut margins[..block.len() / w.len()]
}

/// Adds `K` of a block's columns from `first` on, weighted row by row, to their partial sums.
#[inline(always)]
fn add_columns<const K: usize>(
    block: &[Column],
    weights: &[Group],
    size: usize,
    first: usize,
    totals: &mut [Group; K],
) {
    let mut sums = *totals;
    for (group, weight) in block.chunks_exact(size).zip(weights) {
        for (sum, column) in sums.iter_mut().zip(&group[first..first + K]) {
            for lane in 0..LANES {
                sum[lane] += weight[lane] * column[lane];
            }
        }
    }
    *totals = sums;
}

/// The same for as many columns as there are sums, two at a time so that they share the loads of the weights.
#[inline(always)]
fn add_weighted(block: &[Column], weights: &[Group], size: usize, sums: &mut [Group]) {
    let (pairs, last) = sums.as_chunks_mut::<2>();
    for (pair, totals) in pairs.iter_mut().enumerate() {
        add_columns(block, weights, size, 2 * pair, totals);
    }
    if let [total] = last {
        add_columns(block, weights, size, 2 * pairs.len(), std::array::from_mut(total));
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

    /// Sums the rows' losses if `wants_value`, and adds their slopes to each of `sums`.
    #[inline(always)]
    fn pass(&self, w: &[f64], wants_value: bool, sums: &mut [Group], [margins, scratch]: &mut [Block; 2]) -> f64 {
        let (mut total, mut rows_left) = (0.0, self.model.rows());
        for block in self.signed().groups.chunks(GROUPS * w.len()) {
            let margins = find_margins(block, w, margins);
            if wants_value {
                total += softplus_sum(margins, rows_left);
                rows_left = rows_left.saturating_sub(GROUPS * LANES);
            }
            if !sums.is_empty() {
                sigmoids(margins, &mut scratch.0);
                add_weighted(block, margins, w.len(), sums);
            }
        }
        total
    }

    pub fn evaluator<T: Scalar, const N: usize>(&self) -> impl Evaluator<T, N> {
        let size = self.model.size();
        let margins = [Row::splat(0.0), Row::splat(0.0)];
        RowByRow {
            loss: self,
            w: vec![0.0; size],
            sums: vec![[0.0; LANES]; size],
            margins,
            results: Row::zeros(size + 1),
        }
    }

    pub fn hessian<T: Scalar>(&self, point: &[T]) -> Vec<Vec<T>> {
        let (w, size): (Vec<f64>, _) = (point.iter().map(T::value).collect(), point.len());
        let mut sums: Vec<Vec<Group>> = (1..=size).map(|count| vec![[0.0; LANES]; count]).collect();
        let (mut margins, mut weights) = (Row::splat(0.0), [[0.0; LANES]; GROUPS]);
        vectorised::<WIDE, _>(
            #[inline(always)]
            || {
                for block in self.signed().groups.chunks(GROUPS * size) {
                    let bends = find_margins(block, &w, &mut margins);
                    for z in bends.as_flattened_mut() {
                        *z = sigmoid(*z) * sigmoid(-*z);
                    }
                    for (parameter, sums) in sums.iter_mut().enumerate() {
                        for ((weight, bend), group) in weights.iter_mut().zip(&*bends).zip(block.chunks_exact(size)) {
                            *weight = std::array::from_fn(|lane| bend[lane] * group[parameter][lane]);
                        }
                        add_weighted(block, &weights, size, sums);
                    }
                }
            },
        );
        let entry = |row: usize, column: usize| {
            let ridge = self.ridge(row).filter(|_| row == column).unwrap_or(0.0);
            T::inexact(total(sums[row.max(column)][row.min(column)]) / self.divisor() + 2.0 * ridge)
        };
        (0..size).map(|row| (0..size).map(|column| entry(row, column)).collect()).collect()
    }
}

struct RowByRow<'a, T, const N: usize> {
    loss: &'a Logistic,
    w: Vec<f64>,
    sums: Vec<Group>,
    margins: [Block; 2],
    results: Vec<Row<T, N>>,
}

/// Compiled once, whatever the number type and the width of its caller. Each sum's total ends up in its first lane.
fn vectorised_pass(loss: &Logistic, w: &[f64], wants_value: bool, sums: &mut [Group], margins: &mut [Block; 2]) -> f64 {
    vectorised::<WIDE, _>(
        #[inline(always)]
        || {
            sums.fill([0.0; LANES]);
            let value = loss.pass(w, wants_value, sums, margins);
            for sum in sums {
                sum[0] = total(*sum);
            }
            value
        },
    )
}

impl<T: Scalar, const N: usize> Evaluator<T, N> for RowByRow<'_, T, N> {
    fn evaluate(&mut self, point: &[Row<T, N>], gradient: bool, value: WantValue, live: usize) {
        let (loss, size) = (self.loss, point.len());
        for lane in 0..live {
            self.w.iter_mut().zip(lane_of(point, lane)).for_each(|(weight, entry)| *weight = entry.value());
            let wants_value = value == WantValue::Yes || (value == WantValue::IfHuge && loss.may_be_huge(&self.w));
            let sums = &mut self.sums[..if gradient { size } else { 0 }];
            let mut mean = 0.0;
            if gradient || wants_value {
                mean = vectorised_pass(loss, &self.w, wants_value, sums, &mut self.margins) / loss.divisor();
            }
            for (parameter, (sum, weight)) in sums.iter().zip(&self.w).enumerate() {
                let penalty = loss.ridge(parameter).map_or(0.0, |ridge| 2.0 * ridge * weight);
                self.results[parameter][lane] = T::inexact(sum[0] / loss.divisor() + penalty);
            }
            let penalties = self
                .w
                .iter()
                .enumerate()
                .filter_map(|(parameter, weight)| Some(loss.ridge(parameter)? * weight * weight));
            self.results[size][lane] = T::inexact(mean + penalties.sum::<f64>());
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
