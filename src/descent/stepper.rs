//! One update at a time: the rule, with the schedule, the noise and the guard around it.

use super::noise::Draws;
use super::rules::{Given, Rule};
use super::{Noise, Problem};
use crate::error::Result;
use crate::loss::{Evaluator, WantValue};
use crate::number::{Number, ROUNDING, Row, Scalar, lane_of, lanes};

/// Something that may differ from lane to lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Knob {
    Rate,
    /// A setting of the optimiser, by its place.
    Setting(usize),
    /// A parameter's start, by its place.
    Start(usize),
}

/// Runs of one problem, one in each lane.
///
/// ```
/// use stepsize::descent::Stepper;
/// use stepsize::number::{Number, Scalar};
///
/// let problem = stepsize::request::problem_from_json(r#"{"loss": "w^2"}"#)?;
/// let mut stepper = Stepper::<Number, 1>::new(&problem, &(Number::typed(1.0) / Number::typed(3.0)));
/// stepper.step()?;
/// stepper.step()?;
/// assert_eq!(stepper.point[0][0].to_string(), "1/9");
/// # Ok::<(), stepsize::error::Error>(())
/// ```
pub struct Stepper<'a, T, const N: usize> {
    problem: &'a Problem,
    /// Holds the true loss and gradient at `point`, after [`Stepper::evaluate`].
    pub evaluator: Box<dyn Evaluator<T, N> + 'a>,
    /// For other points: a look ahead, or the guard's trial.
    aside: Option<Box<dyn Evaluator<T, N> + 'a>>,
    rule: Box<dyn Rule<T, N> + 'a>,
    draws: Option<Box<Draws<T, N>>>,
    pub point: Vec<Row<T, N>>,
    /// The proposed point after [`Stepper::propose`], and the previous one after [`Stepper::accept`].
    pub(super) other: Vec<Row<T, N>>,
    /// What each lane carries: the rows named below, the optimiser's settings, then the rule's state.
    carried: Vec<Row<T, N>>,
    ahead: Vec<Row<T, N>>,
    state_before: Vec<Row<T, N>>,
    pub(super) live: usize,
    updates: usize,
}

const RATE: usize = 0;
/// The rate of the latest update, after the schedule.
const SCHEDULED_RATE: usize = 1;
const FIRST_LOSS: usize = 2;
const HALVINGS: usize = 3;
const SETTINGS: usize = 4;

impl<'a, T: Scalar, const N: usize> Stepper<'a, T, N> {
    /// One run, at its start.
    pub fn new(problem: &'a Problem, rate: &Number) -> Self {
        Self::varied(problem, rate, 1, std::iter::empty::<(Knob, fn(usize) -> T)>())
    }

    /// `live` runs, in which each knob has a value for each lane.
    pub(super) fn varied(
        problem: &'a Problem,
        rate: &Number,
        live: usize,
        knobs: impl Iterator<Item = (Knob, impl Fn(usize) -> T)>,
    ) -> Self {
        let (loss, optimizer) = (&*problem.loss, &problem.optimizer);
        let splat = |number: &Number| Row::splat(T::from_number(number));
        let mut point: Vec<Row<T, N>> = problem.start.iter().map(splat).collect();
        let mut carried = vec![splat(rate); 2];
        carried.resize(SETTINGS, Row::splat(T::zero()));
        carried.extend(optimizer.settings.iter().map(splat));
        for (knob, value) in knobs {
            let row = match knob {
                Knob::Rate => &mut carried[RATE],
                Knob::Setting(place) => &mut carried[SETTINGS + place],
                Knob::Start(place) => &mut point[place],
            };
            row.fill(live, |lane| value(lane.min(live - 1)));
        }
        let rule = optimizer.rule(loss);
        carried.extend(rule.first_state(point.len(), &carried[SETTINGS..]));
        Self {
            problem,
            evaluator: loss.evaluator(),
            aside: (problem.is_guarded || optimizer.looks_ahead()).then(|| loss.evaluator()),
            rule,
            draws: problem.noise.as_ref().map(|_| Box::new(Draws::new(problem.seed, point.len()))),
            other: point.clone(),
            ahead: if optimizer.looks_ahead() { point.clone() } else { Vec::new() },
            point,
            carried,
            state_before: Vec::new(),
            live,
            updates: 0,
        }
    }

    /// Makes one update, and says whether the new point is finite.
    pub fn step(&mut self) -> Result<bool> {
        self.evaluate(true, WantValue::Yes);
        let is_finite = self.propose()?;
        self.accept();
        Ok(is_finite)
    }

    #[inline]
    pub fn evaluate(&mut self, gradient: bool, value: WantValue) {
        self.evaluator.evaluate(&self.point, gradient, value, self.live);
    }

    /// Whether [`Stepper::propose`] needs the true gradient at the point. With a guard, it needs the loss too.
    pub(super) fn needs_gradient(&self) -> bool {
        self.ahead.is_empty() && !matches!(self.problem.noise, Some(Noise::Minibatch { .. }))
    }

    /// Works out the next point, and says whether it is finite in every lane.
    #[inline]
    pub(super) fn propose(&mut self) -> Result<bool> {
        let factor = match &self.problem.schedule {
            Some(schedule) => Some(schedule.factor::<T>(self.updates)?),
            None => None,
        };
        if let (Some(draws), Some(noise)) = (&mut self.draws, &self.problem.noise) {
            draws.draw(noise, &self.problem.loss);
        }
        Ok(if self.problem.is_guarded {
            self.apply_rule_guarded(factor.as_ref())
        } else {
            self.apply_rule(factor.as_ref())
        })
    }

    #[inline]
    pub(super) fn accept(&mut self) {
        std::mem::swap(&mut self.point, &mut self.other);
        self.updates += 1;
    }

    /// Whether an update is the rule's alone, as [`Stepper::glide`] needs.
    pub(super) fn can_glide(&self) -> bool {
        self.problem.is_plain() && self.ahead.is_empty()
    }

    /// Accepts the proposed point and proposes the next, at most `most` times, with none of the choices of a single step.
    ///
    /// It stops short of a point that `admits` refuses, given the point and its loss. Returns how many points it
    /// accepted, and whether the last proposal is finite.
    #[inline(always)]
    pub(super) fn glide(
        &mut self,
        most: usize,
        value: WantValue,
        mut admits: impl FnMut(&[Row<T, N>], &Row<T, N>) -> bool,
    ) -> (usize, bool) {
        let (live, state_start) = (self.live, self.state_start());
        let (fixed, state) = self.carried.split_at_mut(state_start);
        let (rate, settings) = (&fixed[RATE], &fixed[SETTINGS..]);
        let shares_rate = rate.0[..live].iter().all(|other| other.value() == rate[0].value());
        let (evaluator, rule) = (&mut *self.evaluator, &mut *self.rule);
        let (mut point, mut next) = (&mut self.other[..], &mut self.point[..]);
        let (mut made, mut is_finite) = (0, true);
        while made < most && is_finite {
            let gradient = evaluator.slopes_at(point, value, live);
            if !admits(point, &gradient[point.len()]) {
                break;
            }
            is_finite = rule.update(Given { point, gradient, rate, shares_rate, settings, live }, state, next);
            (point, next, made) = (next, point, made + 1);
        }
        if made % 2 == 1 {
            std::mem::swap(&mut self.point, &mut self.other);
        }
        self.updates += made;
        (made, is_finite)
    }

    /// What the rule remembers, such as a row of velocity for each parameter.
    pub fn state(&mut self) -> &mut [Row<T, N>] {
        let start = self.state_start();
        &mut self.carried[start..]
    }

    fn state_start(&self) -> usize {
        SETTINGS + self.problem.optimizer.settings.len()
    }

    #[inline]
    fn apply_rule(&mut self, factor: Option<&T>) -> bool {
        let (live, state_start) = (self.live, self.state_start());
        let (fixed, state) = self.carried.split_at_mut(state_start);
        if let (Some(factor), [rate, scheduled, ..]) = (factor, &mut *fixed) {
            scheduled.fill(live, |lane| rate.get(lane) * factor.clone());
        }
        let settings = &fixed[SETTINGS..];
        for ((ahead, w), velocity) in self.ahead.iter_mut().zip(&self.point).zip(&*state) {
            ahead.fill(live, |lane| w.get(lane) + settings[0].get(lane) * velocity.get(lane));
        }
        let sampled_at = if self.ahead.is_empty() { &self.point } else { &self.ahead };
        let gradient = match (&mut self.draws, &self.problem.noise, self.problem.loss.model()) {
            (Some(draws), Some(Noise::Minibatch { .. }), Some(model)) => draws.on_batch(model, sampled_at, live),
            (draws, ..) => {
                let exact = match &mut self.aside {
                    Some(aside) if !self.ahead.is_empty() => {
                        aside.evaluate(sampled_at, true, WantValue::No, live);
                        aside.results()
                    }
                    _ => self.evaluator.results(),
                };
                draws.as_mut().map_or(exact, |draws| draws.perturbed(exact, live))
            }
        };
        let rate = &fixed[if factor.is_some() { SCHEDULED_RATE } else { RATE }];
        self.rule.update(
            Given { point: &self.point, gradient, rate, shares_rate: false, settings, live },
            state,
            &mut self.other,
        )
    }

    /// Lanes whose loss did not rise repeat the same update, so no lane affects another.
    fn apply_rule_guarded(&mut self, factor: Option<&T>) -> bool {
        let (size, state_start) = (self.point.len(), self.state_start());
        if self.updates == 0 {
            self.carried[FIRST_LOSS] = self.evaluator.results()[size].clone();
            self.state_before = self.carried[state_start..].to_vec();
        }
        copy_lanes(&self.carried[state_start..], &mut self.state_before, self.live);
        loop {
            let is_finite = self.apply_rule(factor);
            let Some(aside) = &mut self.aside else { return is_finite };
            aside.evaluate(&self.other, false, WantValue::Yes, self.live);
            let (before, after) = (&self.evaluator.results()[size], &aside.results()[size]);
            let mut has_halved = false;
            for lane in 0..self.live {
                let (before, after) = (before[lane].value(), after[lane].value());
                let allowed = ROUNDING * (before.abs() + self.carried[FIRST_LOSS][lane].value().abs());
                // Where no rate gives a finite update, halving ends at a rate of zero.
                if (after.is_finite() && after - before <= allowed) || self.carried[RATE][lane].value() == 0.0 {
                    continue;
                }
                has_halved = true;
                self.carried[RATE][lane] = self.carried[RATE].get(lane) / T::typed(2.0);
                self.carried[HALVINGS][lane] = self.carried[HALVINGS].get(lane) + T::one();
                let momentum_rows = if self.rule.has_momentum() { size } else { 0 };
                self.state_before[..momentum_rows].iter_mut().for_each(|momentum| momentum[lane] = T::zero());
            }
            if !has_halved {
                return is_finite;
            }
            copy_lanes(&self.state_before, &mut self.carried[state_start..], self.live);
        }
    }

    /// The rate of a lane's latest update.
    pub(super) fn rate(&self, lane: usize) -> f64 {
        self.carried[if self.problem.schedule.is_some() && self.updates > 0 { SCHEDULED_RATE } else { RATE }][lane]
            .value()
    }

    pub(super) fn halvings(&self, lane: usize) -> usize {
        self.carried[HALVINGS][lane].value() as usize
    }

    /// Why a lane's proposed point is not finite, unless it is plain overflow.
    pub(super) fn failure(&self, lane: usize) -> Option<&'static str> {
        let loss = &self.problem.loss;
        let outside =
            |rows: &[Row<T, N>]| loss.undefined_at(&lane_of(rows, lane).map(|w| w.value()).collect::<Vec<_>>());
        if lane_of(&self.evaluator.results()[..self.point.len()], lane).all(|slope| slope.value().is_finite())
            && self.ahead.is_empty()
        {
            return self.rule.failure().filter(|_| lane_of(&self.other, lane).any(|w| w.value().is_nan()));
        }
        loss.may_be_undefined()
            .then(|| outside(if self.ahead.is_empty() { &self.point } else { &self.ahead }))
            .flatten()
    }

    /// Puts the run of lane `from` in lane `to`.
    pub(super) fn copy_lane(&mut self, from: usize, to: usize) {
        for rows in [&mut self.point, &mut self.other, &mut self.carried] {
            rows.iter_mut().for_each(|row| row[to] = row.get(from));
        }
    }

    /// Makes the idle lanes that are still computed twins of a live one, so that they raise no alarm of their own.
    pub(super) fn fill_idle_lanes(&mut self) {
        let idle = self.live..lanes::<N>(self.live);
        for row in self.point.iter_mut().chain(&mut self.carried) {
            let twin = row.get(0);
            row.0[idle.clone()].fill(twin);
        }
    }
}

fn copy_lanes<T: Scalar, const N: usize>(from: &[Row<T, N>], to: &mut [Row<T, N>], live: usize) {
    to.iter_mut().zip(from).for_each(|(to, from)| to.0[..live].clone_from_slice(&from.0[..live]));
}
