//! What the rate is multiplied by at each update.

use std::sync::Arc;

use crate::error::{Code, Result};
use crate::formula::Formula;
use crate::number::{Number, Scalar, brief};

/// A fall from the whole rate to a share of it.
#[derive(Clone, Debug)]
pub struct Anneal {
    /// The updates that it takes.
    pub steps: usize,
    /// The share of the rate that it ends at, and then keeps.
    pub last: Number,
    /// Whether it begins again instead.
    pub restarts: bool,
    /// Whether its end is the end of the run, so that a verdict looks no further.
    pub ends_run: bool,
}

/// What the rate is multiplied by at update t, counted from 0.
#[derive(Clone, Debug)]
pub enum Schedule {
    /// factor^⌊t / every⌋, which with `every` 1 is exponential decay.
    Step {
        /// Updates between two cuts.
        every: usize,
        /// What each cut multiplies the rate by.
        factor: Number,
    },
    /// Half a cosine wave.
    Cosine(Anneal),
    /// A straight line.
    Linear(Anneal),
    /// These factors, over and over.
    List(Arc<[Number]>),
    /// A formula in t.
    Formula(Arc<Formula>),
    /// t / steps at first, and then another schedule from its own start.
    Warmup {
        /// The updates that the rise takes.
        steps: usize,
        /// With none, the rate then stays.
        then: Option<Box<Schedule>>,
    },
}

impl Anneal {
    /// `left` turns the share of the way that is done into the share of the fall that is left.
    fn factor<T: Scalar>(&self, t: usize, left: impl Fn(usize, usize) -> T) -> T {
        let steps = self.steps.max(1);
        let last = T::from_number(&self.last);
        last.clone() + (T::one() - last) * left(if self.restarts { t % steps } else { t.min(steps) }, steps)
    }
}

impl Schedule {
    /// The factor for update `t`.
    pub(crate) fn factor<T: Scalar>(&self, t: usize) -> Result<T> {
        let whole = |count: usize| T::typed(count as f64);
        let factor = match self {
            Self::Step { every, factor } => T::from_number(factor).pow(whole(t / every.max(&1))),
            Self::Cosine(anneal) => anneal.factor(t, |t, steps| {
                let cosine = T::typed(t as f64 / steps as f64).through(|share| libm::cos(std::f64::consts::PI * share));
                (T::one() + cosine) / T::typed(2.0)
            }),
            Self::Linear(anneal) => anneal.factor(t, |t, steps| whole(steps - t) / whole(steps)),
            Self::List(factors) => factors.get(t % factors.len().max(1)).map_or(T::one(), T::from_number),
            Self::Formula(formula) => formula.value(&[whole(t)]),
            Self::Warmup { steps, .. } if t < *steps => whole(t) / whole(*steps),
            Self::Warmup { steps, then } => return then.as_ref().map_or(Ok(T::one()), |then| then.factor(t - steps)),
        };
        if factor.value() >= 0.0 && factor.value().is_finite() {
            return Ok(factor);
        }
        let detail = format!(
            "The schedule's factor is {} at t = {t}. It must be finite and not negative at every update, from t = 0.",
            brief(factor.value())
        );
        Err(Code::InvalidValue.because(detail).at("schedule"))
    }

    /// What follows any warm-up, and the step at which it starts.
    fn main(&self) -> Option<(usize, &Self)> {
        if let Self::Warmup { steps, then } = self { Some((*steps, then.as_deref()?)) } else { Some((0, self)) }
    }

    /// Whether its length is that of the run.
    pub(crate) fn ends_run(&self) -> bool {
        matches!(self.main(), Some((_, Self::Cosine(anneal) | Self::Linear(anneal))) if anneal.ends_run)
    }

    /// The step after which it has nothing more to say: its own end, or where a formula fails within `steps`.
    pub(crate) fn end(&self, steps: usize) -> Option<usize> {
        match self.main()? {
            (first, Self::Cosine(anneal) | Self::Linear(anneal)) => {
                (anneal.ends_run || (anneal.last.is_zero() && !anneal.restarts)).then_some(first + anneal.steps)
            }
            (_, Self::Formula(_)) => (0..steps).find(|t| self.factor::<f64>(*t).is_err()),
            _ => None,
        }
    }

    /// Whether it keeps going up and down, so that no one update's rate stands for the rest.
    pub(crate) fn is_cyclic(&self) -> bool {
        match self.main() {
            Some((_, Self::Cosine(anneal) | Self::Linear(anneal))) => anneal.restarts,
            Some((_, Self::List(factors))) => factors.len() > 1,
            _ => false,
        }
    }

    /// Whether it has ended by `step`, or has all but died away.
    pub(crate) fn is_spent_by(&self, step: usize) -> bool {
        self.ends_run() || (!self.is_cyclic() && !self.factor::<f64>(step).is_ok_and(|factor| factor > 1e-6))
    }

    /// Its operations and its library calls, beyond the one that most schedules make.
    pub(super) fn operations(&self) -> (f64, f64) {
        if let Some((_, Self::Formula(formula))) = self.main() { formula.cost() } else { (0.0, 0.0) }
    }
}
