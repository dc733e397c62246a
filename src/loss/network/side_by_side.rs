//! Eight runs of a tiny network at once, with a run in each place of a pack.
//!
//! A pass over a few rows is mostly its setting up, which they then share. Their bits are those of each run alone.

use super::Network;
use super::grid::{Grid, PACK, Pack};
use super::pass::{Pass, Units};
use crate::loss::objective::{Evaluator, Needs};
use crate::number::{Row, Scalar, WIDE, copy_lanes};

const MOST_ROWS: usize = 64;

pub struct SideBySide<'a> {
    network: &'a Network,
    pass: Pass<'a>,
    /// A line for each row of the table, padding included.
    features: Grid,
    /// One run's last layer, laid out as if it were alone.
    last: Units,
    point: Vec<Pack>,
    gradient: Vec<Pack>,
    results: Vec<Row<f64, WIDE>>,
    /// For minibatches.
    one_by_one: Box<dyn Evaluator<f64, WIDE> + 'a>,
}

impl<'a> SideBySide<'a> {
    pub fn suits(network: &Network) -> bool {
        network.table.rows() <= MOST_ROWS.min(network.block()) && network.table.settings.ridge.is_zero()
    }

    pub fn new(network: &'a Network, one_by_one: Box<dyn Evaluator<f64, WIDE> + 'a>) -> Self {
        let (rows, size, features) = (network.features.packs * PACK, network.size(), &network.features);
        Self {
            network,
            pass: Pass::for_rows(network, rows * PACK, &[]),
            features: Grid::from_fn(rows * PACK, features.width, |place, feature| features.get(place / PACK, feature)),
            last: Units::new(rows, network.outputs()),
            point: vec![[0.0; PACK]; size],
            gradient: vec![[0.0; PACK]; size],
            results: Row::zeros(size + 1),
            one_by_one,
        }
    }

    /// Sets the last layer's slopes for the first `runs`, and returns the sums of their errors.
    fn score(&mut self, runs: usize) -> Pack {
        let (network, all, mut sums) = (self.network, self.pass.last_layer(), [0.0; PACK]);
        for (run, sum) in sums.iter_mut().enumerate().take(runs) {
            self.last.outputs.take_place(&all.outputs, run);
            *sum = self.last.score(network.error, &network.table.data.target, None);
            self.last.slopes.give_place(&mut all.slopes, run);
        }
        sums
    }
}

impl Evaluator<f64, WIDE> for SideBySide<'_> {
    fn evaluate(&mut self, point: &[Row<f64, WIDE>], needs: Needs, live: usize) -> &[Row<f64, WIDE>] {
        let divisor = self.network.table.settings.reduction.divisor(self.network.table.rows());
        for first in (0..live).step_by(PACK) {
            let lanes = first..first + PACK;
            self.point.iter_mut().zip(point).for_each(|(pack, row)| pack.copy_from_slice(&row.0[lanes.clone()]));
            self.pass.forward(&self.point, self.features.whole());
            let losses = self.score(live - first).map(|sum| sum / divisor);
            self.results[point.len()].0[lanes.clone()].copy_from_slice(&losses);
            if needs.gradient {
                self.gradient.fill([0.0; PACK]);
                self.pass.backward(&self.point, self.features.whole(), &mut self.gradient);
                for (row, sums) in self.results.iter_mut().zip(&self.gradient) {
                    row.0[lanes.clone()].copy_from_slice(&sums.map(|sum| sum * (1.0 / divisor)));
                }
            }
        }
        &self.results
    }

    fn on_batch(&mut self, rows: &[u32], point: &[Row<f64, WIDE>], live: usize) -> &[Row<f64, WIDE>] {
        copy_lanes(self.one_by_one.on_batch(rows, point, live), &mut self.results, live);
        &self.results
    }

    fn results(&self) -> &[Row<f64, WIDE>] {
        &self.results
    }
}
