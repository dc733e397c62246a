//! Undoes an update that raises the loss, and makes it again at half the rate, which then stays.

use super::float32::at_start;
use super::stage::{Acceptor, Proposal};
use crate::descent::problem::Problem;
use crate::descent::state::State;
use crate::loss::Needs;
use crate::number::{ROUNDING, Row, Scalar, copy_lanes};

pub struct Guard<T, const N: usize> {
    momentum_rows: usize,
    has_begun: bool,
    /// For a run that is resumed.
    first_loss: Option<f64>,
    /// The rule's memory and its counters, as they were before the update.
    memory: Vec<Row<T, N>>,
    counters: Vec<Row<T, N>>,
}

impl<T, const N: usize> Guard<T, N> {
    pub fn new(problem: &Problem) -> Self {
        let momentum_rows = if problem.optimizer.method.has_momentum() { problem.loss.size() } else { 0 };
        let first_loss = problem.resume.as_ref().map(|_| at_start(problem).loss);
        Self { momentum_rows, has_begun: false, first_loss, memory: Vec::new(), counters: Vec::new() }
    }
}

impl<T: Scalar, const N: usize> Acceptor<T, N> for Guard<T, N> {
    fn begin(&mut self, state: &mut State<T, N>, loss: &Row<T, N>) {
        if !std::mem::replace(&mut self.has_begun, true) {
            *state.first_loss() = self.first_loss.map_or_else(|| loss.clone(), |first| Row::splat(T::inexact(first)));
        }
        for (now, before) in [(&state.memory, &mut self.memory), (&state.settings, &mut self.counters)] {
            before.resize_with(now.len(), || Row::splat(T::zero()));
            copy_lanes(now, before, state.live);
        }
    }

    fn accepts(&mut self, state: &mut State<T, N>, proposal: Proposal<T, N>) -> bool {
        let losses = &proposal.evaluator.evaluate(&state.other, Needs::VALUE, state.live)[state.point.len()];
        let mut has_halved = false;
        for lane in 0..state.live {
            let (before, after) = (proposal.loss[lane].value(), losses[lane].value());
            let allowed = ROUNDING * (before.abs() + state.first_loss()[lane].value().abs());
            // Where no rate gives a finite update, halving ends at a rate of zero.
            if (after.is_finite() && after - before <= allowed) || state.rate()[lane].value() == 0.0 {
                continue;
            }
            has_halved = true;
            state.halve_rate(lane);
            self.memory[..self.momentum_rows].iter_mut().for_each(|momentum| momentum[lane] = T::zero());
        }
        if has_halved {
            copy_lanes(&self.memory, &mut state.memory, state.live);
            copy_lanes(&self.counters, &mut state.settings, state.live);
            state.scale_rate(proposal.factor);
        }
        !has_halved
    }
}
