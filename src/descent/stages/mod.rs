//! The stages of an update: gradient → noise → rule → accept. Each is absent when it is not asked for.

mod guard;
mod noise;
mod stage;

pub use stage::Stage;

use super::problem::{Noise, Problem};
use super::rules::Kernel;
use super::state::State;
use crate::error::Result;
use crate::loss::{Evaluator, Needs};
use crate::number::{Row, Scalar, copy_lanes};
use guard::Guard;
use noise::Draws;
use stage::{Acceptor, Proposal};

/// All that surrounds the rule.
pub(super) struct Pipeline<'a, T, const N: usize> {
    problem: &'a Problem,
    /// For other points and other rows than the run's own: a look ahead, a minibatch, a trial.
    aside: Option<Box<dyn Evaluator<T, N> + 'a>>,
    /// Where Nesterov's textbook rule takes its gradient.
    ahead: Vec<Row<T, N>>,
    draws: Option<Draws>,
    /// Those that come before the noise.
    first_stages: Vec<Box<dyn Stage<T, N> + 'a>>,
    /// The gradient, as the stages have changed it. Empty where none does.
    gradient: Vec<Row<T, N>>,
    acceptor: Option<Box<dyn Acceptor<T, N>>>,
}

impl<'a, T: Scalar, const N: usize> Pipeline<'a, T, N> {
    pub fn is_needed(problem: &Problem) -> bool {
        !problem.is_plain() || problem.optimizer.looks_ahead()
    }

    pub fn new(problem: &'a Problem) -> Self {
        let (size, looks_ahead) = (problem.loss.size(), problem.optimizer.looks_ahead());
        let has_batches = matches!(problem.noise, Some(Noise::Minibatch { .. }));
        let rows_if = |is_wanted: bool| Row::zeros(if is_wanted { size } else { 0 });
        Self {
            problem,
            aside: (looks_ahead || has_batches || problem.is_guarded).then(|| problem.loss.evaluator()),
            ahead: rows_if(looks_ahead),
            draws: problem.noise.as_ref().map(|noise| Draws::new(noise, problem)),
            first_stages: Vec::new(),
            gradient: rows_if(problem.noise.is_some() && !has_batches),
            acceptor: problem.is_guarded.then(|| Box::new(Guard::new(problem)) as _),
        }
    }

    pub fn put_first(&mut self, stage: Box<dyn Stage<T, N> + 'a>) {
        self.first_stages.push(stage);
        self.gradient = Row::zeros(self.problem.loss.size());
    }

    /// What an update needs of the loss at the run's own point.
    pub fn needs(&self) -> Needs {
        let is_elsewhere = self.ahead().is_some() || matches!(self.problem.noise, Some(Noise::Minibatch { .. }));
        let source = if is_elsewhere { Needs::NOTHING } else { Needs::GRADIENT };
        if self.acceptor.is_some() { source.and(Needs::VALUE) } else { source }
    }

    pub fn gradient(&self) -> &[Row<T, N>] {
        &self.gradient
    }

    pub fn batch(&self) -> Option<&[u32]> {
        self.draws.as_ref()?.batch()
    }

    pub fn ahead(&self) -> Option<&[Row<T, N>]> {
        Some(&self.ahead[..]).filter(|ahead| !ahead.is_empty())
    }

    /// Takes the gradient through the stages and the rule. `here` is the gradient at the run's own point.
    fn apply(&mut self, rule: Kernel<T, N>, state: &mut State<T, N>, here: &[Row<T, N>]) -> bool {
        let live = state.live;
        for ((ahead, w), velocity) in self.ahead.iter_mut().zip(&state.point).zip(&state.memory) {
            ahead.fill(live, |lane| w.get(lane) + state.settings[0].get(lane) * velocity.get(lane));
        }
        let point = if self.ahead.is_empty() { &state.point } else { &self.ahead };
        let gradient = match (&mut self.aside, self.draws.as_ref().and_then(Draws::batch)) {
            (Some(aside), Some(rows)) => aside.on_batch(rows, point, live),
            (Some(aside), None) if !self.ahead.is_empty() => aside.evaluate(point, Needs::GRADIENT, live),
            _ => here,
        };
        if self.gradient.is_empty() {
            return rule(self.problem, state, &gradient[..here.len()]);
        }
        copy_lanes(gradient, &mut self.gradient, live);
        self.first_stages.iter_mut().for_each(|stage| stage.apply(state, &mut self.gradient));
        self.draws.iter_mut().for_each(|draws| draws.apply(state, &mut self.gradient));
        rule(self.problem, state, &self.gradient)
    }

    /// Works out the next point, and says whether it is finite in every lane. `results` are those at the present one.
    pub fn propose(&mut self, rule: Kernel<T, N>, state: &mut State<T, N>, results: &[Row<T, N>]) -> Result<bool> {
        let factor = self.problem.schedule.as_ref().map(|schedule| schedule.factor::<T>(state.step)).transpose()?;
        if factor.is_some() {
            state.scale_rate(factor.as_ref());
        }
        self.draws.iter_mut().for_each(Draws::draw);
        let (gradient, loss) = results.split_at(state.point.len());
        self.acceptor.iter_mut().for_each(|acceptor| acceptor.begin(state, &loss[0]));
        loop {
            let is_finite = self.apply(rule, state, gradient);
            let (Some(acceptor), Some(aside)) = (&mut self.acceptor, &mut self.aside) else { return Ok(is_finite) };
            let proposal = Proposal { loss: &loss[0], factor: factor.as_ref(), evaluator: &mut **aside };
            if acceptor.accepts(state, proposal) {
                return Ok(is_finite);
            }
        }
    }
}
