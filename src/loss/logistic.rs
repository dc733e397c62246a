//! Cross-entropy of a linear model, with vectors running along the table's rows.
//!
//! Each row is multiplied by −1 if its label is 1. Its loss is then softplus(z) and its slope
//! sigmoid(z) whatever the label, and neither overflows however confident the model is.

use std::sync::OnceLock;

use super::least_squares::LeastSquares;
use super::linear_model::LinearModel;
use super::objective::{Evaluator, Needs, Objective, WantValue, in_every_layout};
use super::quadratic::Quadratic;
use crate::budget::Work;
use crate::number::exp::{compound, exp_quotient, reduce, share, sigmoid};
use crate::number::{LANES, Row, Scalar, WIDE, add_scaled, lane_of, no_vectors_across, total, vectorised};

/// Groups of rows that are taken together, so that their second reading comes from the nearest cache.
const GROUPS: usize = 16;

/// A sum over rows is made in this many interleaved parts, whatever the width of the CPU's vectors.
const PARTS: usize = LANES / 2;

type Group = [f64; LANES];
type Parts = [f64; PARTS];
/// One parameter's entries in a group of rows.
type Column = Row<f64, LANES>;

/// A number for each row of a block.
#[repr(align(64))]
struct Block([f64; GROUPS * LANES]);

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
        Self { model, signed: OnceLock::new() }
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

    fn evaluator<T: Scalar, const N: usize>(&self) -> impl Evaluator<T, N> {
        let (scratch, results) = ([(); 2].map(|()| Block([0.0; _])), Row::zeros(self.model.size() + 1));
        RowByRow { loss: self, passes: Vec::new(), scratch, results }
    }

    fn curvatures<T: Scalar>(&self, point: &[T]) -> Vec<Vec<T>> {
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
                            no_vectors_across();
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

impl Objective for Logistic {
    in_every_layout!();

    fn names(&self) -> Vec<String> {
        self.model.names()
    }

    fn may_have_kinks(&self) -> bool {
        false
    }

    fn work(&self) -> Work {
        Work::Rows(self.model.rows())
    }

    fn rows(&self) -> Option<usize> {
        Some(self.model.rows())
    }

    fn ceiling(&self) -> Option<Quadratic> {
        Some(LeastSquares::ceiling_of(self.model.with(self.model.settings.clone())).quadratic())
    }

    fn accuracy(&self, point: &[f64]) -> Option<f64> {
        let margins = self.signed().groups.chunks_exact(point.len()).flat_map(|group| margins_of(group, point));
        // A score of exactly zero counts as the earlier label.
        let right = margins.zip(&self.model.data.target).filter(|(z, label)| *z < 0.0 || (*z == 0.0 && **label == 0.0));
        Some(right.count() as f64 / self.model.rows() as f64)
    }

    fn most_lanes(&self) -> usize {
        LANES
    }
}

struct RowByRow<'a, T, const N: usize> {
    loss: &'a Logistic,
    passes: Vec<Pass>,
    scratch: [Block; 2],
    results: Vec<Row<T, N>>,
}

impl<T: Scalar, const N: usize> Evaluator<T, N> for RowByRow<'_, T, N> {
    fn evaluate(&mut self, point: &[Row<T, N>], Needs { gradient, value }: Needs, live: usize) -> &[Row<T, N>] {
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
        &self.results
    }

    fn on_batch(&mut self, rows: &[u32], point: &[Row<T, N>], live: usize) -> &[Row<T, N>] {
        self.loss.model.batch_gradient(rows, point, &mut self.results, live);
        &self.results
    }

    fn results(&self) -> &[Row<T, N>] {
        &self.results
    }
}
