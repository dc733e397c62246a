//! What the rate is multiplied by at each update.

use std::sync::Arc;

use crate::error::{Code, Result};
use crate::formula::Formula;
use crate::number::{Number, Scalar, brief};

#[derive(Clone, Debug)]
pub enum Schedule {
    /// factor^⌊t / every⌋, which with `every` 1 is exponential decay.
    Step { every: usize, factor: Number },
    /// (1 + cos(πt / steps)) / 2.
    Cosine { steps: usize },
    /// A formula in t.
    Formula(Arc<Formula>),
}

impl Schedule {
    /// The factor for update `t`, counted from 0.
    pub fn factor<T: Scalar>(&self, t: usize) -> Result<T> {
        let factor = match self {
            Self::Step { every, factor } => T::from_number(factor).pow(T::typed((t / every) as f64)),
            Self::Cosine { steps } => {
                let cosine =
                    T::typed(t as f64 / *steps.max(&1) as f64).through(|share| libm::cos(std::f64::consts::PI * share));
                (T::one() + cosine) / T::typed(2.0)
            }
            Self::Formula(formula) => formula.value(&[T::typed(t as f64)]),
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

    /// The step after which it has nothing more to say: its own end, or where a formula fails within `steps`.
    pub fn end(&self, steps: usize) -> Option<usize> {
        match self {
            Self::Step { .. } => None,
            Self::Cosine { steps } => Some(*steps),
            Self::Formula(_) => (0..steps).find(|t| self.factor::<f64>(*t).is_err()),
        }
    }

    /// Whether it has ended by `step`, or has all but died away.
    pub fn is_spent_by(&self, step: usize) -> bool {
        !self.factor::<f64>(step).is_ok_and(|factor| factor > 1e-6)
    }

    /// Its operations and its library calls, beyond the one that every schedule makes.
    pub(super) fn operations(&self) -> (f64, f64) {
        if let Self::Formula(formula) = self { formula.cost() } else { (0.0, 0.0) }
    }
}
