//! Heavy-ball momentum and Nesterov's.

use super::{Entry, Given, Rule, for_each_form};
use crate::descent::{Convention, Method, Optimizer, Setting};
use crate::number::{Row, Scalar, vectorised};

pub static SETTINGS: [Setting; 1] = [Setting {
    name: "beta",
    description: "The share of the velocity that is kept at each step.",
    defaults: [0.9; 4],
    is_below_one: true,
}];

pub struct Momentum {
    is_averaged: bool,
    /// v = βv − ηg rather than v = βv + g. The two differ only when the rate changes.
    keeps_rate_inside: bool,
    /// Nesterov's rule with the gradient taken at w, which steps by the velocity that it expects next.
    anticipates: bool,
}

impl Momentum {
    pub fn new(optimizer: &Optimizer) -> Self {
        Self {
            is_averaged: optimizer.method == Method::Momentum && optimizer.switch,
            keeps_rate_inside: optimizer.convention == Convention::Keras || optimizer.looks_ahead(),
            anticipates: optimizer.method == Method::Nesterov && !optimizer.switch,
        }
    }
}

impl<T: Scalar, const N: usize> Rule<T, N> for Momentum {
    fn first_state(&self, size: usize, _settings: &[Row<T, N>]) -> Vec<Row<T, N>> {
        Row::zeros(size)
    }

    fn has_momentum(&self) -> bool {
        true
    }

    fn update(&mut self, given: Given<T, N>, velocities: &mut [Row<T, N>], next: &mut [Row<T, N>]) -> bool {
        let Self { is_averaged, keeps_rate_inside, anticipates } = *self;
        vectorised::<N, _>(
            #[inline(always)]
            || {
                for_each_form!([is_averaged, keeps_rate_inside, anticipates] => {
                    given.apply([&given.settings[0]], [velocities], next, #[inline(always)] |Entry { w, g, rate }, [beta], [v]| {
                        let push = if is_averaged { (T::one() - beta.clone()) * g } else { g };
                        let push = if keeps_rate_inside { -(rate.clone() * push) } else { push };
                        let v = beta.clone() * v + push.clone();
                        let stride = if anticipates { push + beta * v.clone() } else { v.clone() };
                        (if keeps_rate_inside { w + stride } else { w - rate * stride }, [v])
                    })
                })
            },
        )
    }
}
