//! AdaGrad and RMSProp: w −= ηg / root(s), where s is a sum or a running average of g².

use super::{Entry, Given, Rule, for_each_form};
use crate::descent::{Convention, Method, Optimizer, Setting};
use crate::number::{Row, Scalar, vectorised};

pub const fn epsilon(defaults: [f64; 4]) -> Setting {
    Setting { name: "epsilon", description: "Keeps the divisor away from zero.", defaults, is_below_one: false }
}

pub static ADAGRAD: [Setting; 2] = [
    Setting {
        name: "initial",
        description: "What the sum of squared gradients starts at.",
        defaults: [0.0, 0.1, 0.1, 0.0],
        is_below_one: false,
    },
    epsilon([1e-10, 1e-7, 1e-7, 1e-6]),
];

pub static RMSPROP: [Setting; 2] = [
    Setting {
        name: "decay",
        description: "The share of the average squared gradient that is kept at each step.",
        defaults: [0.99, 0.9, 0.9, 0.9],
        is_below_one: true,
    },
    epsilon([1e-8, 1e-7, 1e-8, 1e-6]),
];

pub const NO_EPSILON: &str = "division by zero, from a gradient of zero with an epsilon of zero";

pub struct RootScaled {
    forgets: bool,
    adds_epsilon_outside: bool,
}

impl RootScaled {
    pub fn new(optimizer: &Optimizer) -> Self {
        Self {
            forgets: optimizer.method == Method::Rmsprop,
            adds_epsilon_outside: optimizer.convention == Convention::Pytorch,
        }
    }
}

impl<T: Scalar, const N: usize> Rule<T, N> for RootScaled {
    fn first_state(&self, size: usize, settings: &[Row<T, N>]) -> Vec<Row<T, N>> {
        if self.forgets { Row::zeros(size) } else { vec![settings[0].clone(); size] }
    }

    fn update(&mut self, given: Given<T, N>, squares: &mut [Row<T, N>], next: &mut [Row<T, N>]) -> bool {
        let Self { forgets, adds_epsilon_outside } = *self;
        let settings = [&given.settings[0], &given.settings[1]];
        vectorised::<N, _>(
            #[inline(always)]
            || {
                for_each_form!([forgets, adds_epsilon_outside] => {
                    given.apply(settings, [squares], next, #[inline(always)] |Entry { w, g, rate }, [decay, epsilon], [old]| {
                        let new = g.clone().squared();
                        let s = if forgets { decay.clone() * old + (T::one() - decay) * new } else { old + new };
                        let root = if adds_epsilon_outside { s.clone().sqrt() + epsilon } else { (s.clone() + epsilon).sqrt() };
                        (w - rate * g / root, [s])
                    })
                })
            },
        )
    }

    fn failure(&self) -> Option<&'static str> {
        Some(NO_EPSILON)
    }
}
