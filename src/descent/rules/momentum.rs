//! Heavy-ball momentum and Nesterov's.

use super::{Given, Rule, for_each_form, write};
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
        let (betas, rates) = (&given.settings[0], given.rate);
        vectorised::<N, _>(
            #[inline(always)]
            || {
                let mut is_finite = true;
                for (((next, w), g), velocity) in
                    next.iter_mut().zip(given.point).zip(given.gradient).zip(&mut *velocities)
                {
                    is_finite &= for_each_form!([is_averaged, keeps_rate_inside, anticipates] => write([next, velocity], given.live, #[inline(always)] |lane, [_, v]| {
                        let (beta, rate) = (betas.get(lane), rates.get(lane));
                        let push = if is_averaged { (T::one() - beta.clone()) * g.get(lane) } else { g.get(lane) };
                        let push = if keeps_rate_inside { -(rate.clone() * push) } else { push };
                        let v = beta.clone() * v + push.clone();
                        let stride = if anticipates { push + beta * v.clone() } else { v.clone() };
                        [if keeps_rate_inside { w.get(lane) + stride } else { w.get(lane) - rate * stride }, v]
                    }));
                }
                is_finite
            },
        )
    }
}
