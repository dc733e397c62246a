//! The random draws of a noisy gradient.

use std::ops::Range;

use super::stage::Stage;
use crate::descent::problem::Problem;
use crate::descent::shaping::Noise;
use crate::descent::snapshot::DrawsSoFar;
use crate::descent::state::State;
use crate::number::{Random, Row, Scalar};

pub struct Draws {
    noise: Noise,
    random: Random,
    /// This step's Gaussian draws.
    offsets: Vec<f64>,
    /// The table's rows as shuffled so far, and this step's place among them.
    order: Vec<u32>,
    batch: Range<usize>,
}

impl Draws {
    pub fn new(noise: &Noise, problem: &Problem) -> Self {
        let (offsets, rows) = match noise {
            Noise::Gaussian { .. } => (problem.loss.size(), 0),
            Noise::Minibatch { .. } => (0, problem.loss.objective().rows().unwrap_or(1)),
        };
        let order = (0..rows as u32).collect();
        let mut draws = Self {
            noise: noise.clone(),
            random: Random::new(problem.seed),
            offsets: vec![0.0; offsets],
            order,
            batch: 0..0,
        };
        if let Some(DrawsSoFar { position, order, used }) = problem.resume.as_ref().map(|snapshot| &snapshot.draws) {
            draws.random.seek(*position);
            (draws.order, draws.batch) = (order.clone(), *used..*used);
        }
        draws
    }

    pub fn so_far(&self) -> DrawsSoFar {
        DrawsSoFar { position: self.random.position(), order: self.order.clone(), used: self.batch.end }
    }

    /// Makes the draws for one step.
    pub fn draw(&mut self) {
        match self.noise {
            Noise::Gaussian { sigma } => self.offsets.fill_with(|| sigma * self.random.normal()),
            Noise::Minibatch { size, shuffles } => {
                let (rows, used) = (self.order.len(), self.batch.end % self.order.len());
                self.batch = used..rows.min(used + size);
                // Fisher and Yates's shuffle, done a batch at a time.
                for place in self.batch.clone().filter(|_| shuffles) {
                    let other = place + (self.random.uniform() * (rows - place) as f64) as usize;
                    self.order.swap(place, other);
                }
            }
        }
    }

    /// This step's rows, with minibatches.
    pub fn batch(&self) -> Option<&[u32]> {
        (!self.order.is_empty()).then(|| &self.order[self.batch.clone()])
    }
}

impl<T: Scalar, const N: usize> Stage<T, N> for Draws {
    fn apply(&mut self, state: &State<T, N>, gradient: &mut [Row<T, N>]) {
        for (slope, offset) in gradient.iter_mut().zip(&self.offsets) {
            slope.update(state.live, |_, slope| slope + T::inexact(*offset));
        }
    }
}
