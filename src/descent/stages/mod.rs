//! The stages of an update: gradient → noise → clip → decay → rule → accept. Each is absent when it is not asked for.

mod clip;
mod decay;
mod float32;
mod guard;
mod line_search;
mod noise;
mod stage;

pub(super) use float32::{Seen, at_point, at_start, evaluator_of};
pub use stage::Stage;

use super::problem::Problem;
use super::rules::Kernel;
use super::shaping::{Noise, Precision};
use super::snapshot::DrawsSoFar;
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
    /// For a gradient that is not the one at hand: a look ahead, a minibatch, the loss without its penalty.
    source: Option<Box<dyn Evaluator<T, N> + 'a>>,
    /// Where Nesterov's textbook rule takes its gradient.
    ahead: Vec<Row<T, N>>,
    draws: Option<Draws>,
    /// Those that come before the noise.
    first_stages: Vec<Box<dyn Stage<T, N> + 'a>>,
    stages: Vec<Box<dyn Stage<T, N>>>,
    /// The schedule's latest.
    factor: Option<T>,
    /// The gradient, as the stages have changed it. Empty where none does.
    gradient: Vec<Row<T, N>>,
    /// With an evaluator for its trials.
    acceptor: Option<Trials<'a, T, N>>,
}

type Trials<'a, T, const N: usize> = (Box<dyn Acceptor<T, N>>, Box<dyn Evaluator<T, N> + 'a>);

impl<'a, T: Scalar, const N: usize> Pipeline<'a, T, N> {
    pub fn is_needed(problem: &Problem) -> bool {
        !problem.is_plain() || problem.optimizer.looks_ahead() || problem.optimizer.weight_decay().is_some()
    }

    pub fn new(problem: &'a Problem) -> Self {
        let (size, looks_ahead) = (problem.loss.size(), problem.optimizer.looks_ahead());
        let has_batches = matches!(problem.noise, Some(Noise::Minibatch { .. }));
        let rows_if = |is_wanted: bool| Row::zeros(if is_wanted { size } else { 0 });
        let (optimizer, mut stages) = (&problem.optimizer, Vec::new());
        stages.extend(problem.clip.as_ref().map(|clip| clip::stage(clip, optimizer.convention)));
        stages.extend(optimizer.weight_decay().map(|decay| decay::stage(decay, optimizer.convention)));
        stages.extend((problem.precision == Precision::Float32).then(|| Box::new(float32::Float32) as _));
        let acceptor = match &problem.line_search {
            Some(search) => Some(line_search::acceptor(search, problem)),
            None => problem.is_guarded.then(|| Box::new(Guard::new(problem)) as _),
        };
        Self {
            problem,
            source: (looks_ahead || has_batches || problem.penalised.is_some())
                .then(|| evaluator_of(problem, &problem.loss)),
            ahead: rows_if(looks_ahead),
            draws: problem.noise.as_ref().map(|noise| Draws::new(noise, problem)),
            first_stages: Vec::new(),
            gradient: rows_if(!stages.is_empty() || (problem.noise.is_some() && !has_batches)),
            stages,
            factor: None,
            acceptor: acceptor.map(|acceptor| (acceptor, evaluator_of(problem, problem.goal()))),
        }
    }

    pub fn draws_so_far(&self) -> Option<DrawsSoFar> {
        self.draws.as_ref().map(Draws::so_far)
    }

    pub fn put_first(&mut self, stage: Box<dyn Stage<T, N> + 'a>) {
        self.first_stages.push(stage);
        self.gradient = Row::zeros(self.problem.loss.size());
    }

    /// What an update needs of the loss at the run's own point.
    pub fn needs(&self) -> Needs {
        match (&self.acceptor, &self.source) {
            (Some(_), _) => Needs::BOTH,
            (None, Some(_)) => Needs::NOTHING,
            (None, None) => Needs::GRADIENT,
        }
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
        let gradient = match (&mut self.source, self.draws.as_ref().and_then(Draws::batch)) {
            (Some(source), Some(rows)) => source.on_batch(rows, point, live),
            (Some(source), None) => source.evaluate(point, Needs::GRADIENT, live),
            (None, _) => here,
        };
        if self.gradient.is_empty() {
            return rule(self.problem, state, &gradient[..here.len()]);
        }
        copy_lanes(gradient, &mut self.gradient, live);
        self.first_stages.iter_mut().for_each(|stage| stage.apply(state, &mut self.gradient));
        self.draws.iter_mut().for_each(|draws| draws.apply(state, &mut self.gradient));
        self.stages.iter_mut().for_each(|stage| stage.apply_at(state, point, &mut self.gradient));
        let is_finite = rule(self.problem, state, &self.gradient);
        let is_changed = self.stages.iter_mut().fold(false, |is_changed, stage| stage.finish(state) | is_changed);
        if is_changed { state.is_proposal_finite() } else { is_finite }
    }

    /// Works out the next point, and says whether it is finite in every lane. `results` are those at the present one.
    pub fn propose(&mut self, rule: Kernel<T, N>, state: &mut State<T, N>, results: &[Row<T, N>]) -> Result<bool> {
        let factor = self.problem.schedule.as_ref().map(|schedule| schedule.factor::<T>(state.step)).transpose()?;
        if factor != self.factor {
            state.scale_rate(factor.as_ref());
            self.factor.clone_from(&factor);
        }
        self.draws.iter_mut().for_each(Draws::draw);
        let (gradient, loss) = results.split_at(state.point.len());
        self.acceptor.iter_mut().for_each(|(acceptor, _)| acceptor.begin(state, &loss[0]));
        loop {
            let is_finite = self.apply(rule, state, gradient);
            let Some((acceptor, evaluator)) = &mut self.acceptor else { return Ok(is_finite) };
            let proposal = Proposal { loss: &loss[0], gradient, factor: factor.as_ref(), evaluator: &mut **evaluator };
            if acceptor.accepts(state, proposal) {
                return Ok(is_finite);
            }
        }
    }
}
