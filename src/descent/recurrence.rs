//! How a linear rule moves along one direction of a quadratic.

use crate::number::{Number, Scalar};

/// How a direction's distance to the minimum changes, given p = rate · curvature.
#[derive(Clone, Debug)]
pub enum Recurrence {
    /// It is multiplied by 1 − p.
    Plain,
    /// The roots of z² − (1 + β − p)z + β, with (1 − β)p for p if the velocity is an average.
    HeavyBall {
        /// β.
        beta: Number,
        /// Whether the velocity is an average.
        is_averaged: bool,
    },
    /// The roots of z² − (1 + β)(1 − p)z + β(1 − p).
    Nesterov {
        /// β.
        beta: Number,
    },
}

impl Recurrence {
    pub(crate) fn beta(&self) -> Option<&Number> {
        match self {
            Self::Plain => None,
            Self::HeavyBall { beta, .. } | Self::Nesterov { beta } => Some(beta),
        }
    }

    /// The p at which a root reaches −1, with another β if one is given.
    pub(crate) fn fence_with<T: Scalar>(&self, beta: Option<&Number>) -> T {
        let (two, beta) = (T::typed(2.0), beta.or(self.beta()).map_or(T::zero(), T::from_number));
        let heavy = two.clone() * (T::one() + beta.clone());
        match self {
            Self::Plain | Self::HeavyBall { is_averaged: false, .. } => heavy,
            Self::HeavyBall { .. } => heavy / (T::one() - beta),
            Self::Nesterov { .. } => heavy / (T::one() + two * beta),
        }
    }

    /// Rates strictly below it converge along a direction of this curvature.
    pub fn critical_rate(&self, curvature: &Number) -> Number {
        self.fence_with::<Number>(None) / curvature.clone()
    }

    /// The sum and the product of the two roots.
    pub(crate) fn roots<T: Scalar>(&self, p: T) -> (T, T) {
        let beta = self.beta().map_or(T::zero(), T::from_number);
        match self {
            Self::Plain | Self::HeavyBall { is_averaged: false, .. } => (T::one() + beta.clone() - p, beta),
            Self::HeavyBall { .. } => (T::one() + beta.clone() - (T::one() - beta.clone()) * p, beta),
            Self::Nesterov { .. } => ((T::one() + beta.clone()) * (T::one() - p.clone()), beta * (T::one() - p)),
        }
    }

    /// The size of the larger root.
    pub(crate) fn modulus(&self, p: Number) -> Number {
        if matches!(self, Self::Plain) {
            return (Number::one() - p).abs();
        }
        let (sum, product) = self.roots(p);
        let half = (sum / Number::typed(2.0)).abs();
        if half.clone().squared().side_of(&product).is_le() {
            product.sqrt()
        } else if half.value() > 1e150 {
            half * Number::typed(2.0)
        } else {
            half.clone() + (half.squared() - product).sqrt()
        }
    }
}
