//! Noisy gradients. The draws depend only on the seed and the step, so all runs of a request share them.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::loss::{LinearModel, Loss};
use crate::number::{Row, Scalar};

#[derive(Clone, Debug)]
pub enum Noise {
    /// Added to each entry of the gradient.
    Gaussian { sigma: f64 },
    /// The gradient of a few of a table's rows. An epoch's last batch may be smaller.
    Minibatch { size: usize, shuffles: bool },
}

impl Noise {
    pub(super) fn nanoseconds(&self, loss: &Loss, in_lanes: bool) -> f64 {
        let size = loss.size() as f64;
        match self {
            Self::Gaussian { .. } => size * if in_lanes { 2.5 } else { 30.0 },
            Self::Minibatch { size: rows, .. } => {
                *rows as f64 * if in_lanes { 3.0 + 0.5 * size } else { 40.0 + 3.0 * size }
            }
        }
    }
}

pub(super) struct Draws<T, const N: usize> {
    random: ChaCha8Rng,
    order: Vec<u32>,
    used: usize,
    /// This step's Gaussian draws, or its batch's place in `order`.
    offsets: Vec<f64>,
    batch: std::ops::Range<usize>,
    /// The noisy gradient, then a row of scratch.
    rows: Vec<Row<T, N>>,
}

impl<T: Scalar, const N: usize> Draws<T, N> {
    pub fn new(seed: u64, size: usize) -> Self {
        let random = ChaCha8Rng::seed_from_u64(seed);
        Self { random, order: Vec::new(), used: 0, offsets: vec![0.0; size], batch: 0..0, rows: Row::zeros(size + 1) }
    }

    /// Uniform in [0, 1).
    fn uniform(&mut self) -> f64 {
        (self.random.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Marsaglia's polar method, on libm's logarithm: the usual samplers call the platform's, whose last bit varies.
    fn normal(&mut self) -> f64 {
        loop {
            let (x, y) = (2.0 * self.uniform() - 1.0, 2.0 * self.uniform() - 1.0);
            let square = x * x + y * y;
            if square > 0.0 && square < 1.0 {
                return x * (-2.0 * libm::log(square) / square).sqrt();
            }
        }
    }

    /// Makes the draws for one step.
    pub fn draw(&mut self, noise: &Noise, loss: &Loss) {
        match *noise {
            Noise::Gaussian { sigma } => {
                (0..self.offsets.len()).for_each(|entry| self.offsets[entry] = sigma * self.normal())
            }
            Noise::Minibatch { size, shuffles } => {
                if self.order.is_empty() {
                    self.order.extend(0..loss.model().map_or(0, LinearModel::rows) as u32);
                }
                let rows = self.order.len();
                self.batch = self.used..rows.min(self.used + size);
                self.used = self.batch.end % rows;
                // Fisher and Yates's shuffle, done a batch at a time.
                for place in self.batch.clone().filter(|_| shuffles) {
                    let other = place + (self.uniform() * (rows - place) as f64) as usize;
                    self.order.swap(place, other);
                }
            }
        }
    }

    pub fn perturbed(&mut self, gradient: &[Row<T, N>], live: usize) -> &[Row<T, N>] {
        for ((noisy, slope), offset) in self.rows.iter_mut().zip(gradient).zip(&self.offsets) {
            noisy.fill(live, |lane| slope.get(lane) + T::inexact(*offset));
        }
        &self.rows
    }

    pub fn on_batch(&mut self, model: &LinearModel, point: &[Row<T, N>], live: usize) -> &[Row<T, N>] {
        let (gradient, scratch) = self.rows.split_at_mut(point.len());
        model.batch_gradient(&self.order[self.batch.clone()], point, gradient, &mut scratch[0], live);
        &self.rows
    }
}
