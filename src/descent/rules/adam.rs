//! Adam and AdamW.
//!
//! η m̂ / (√v̂ + ε) is computed in the order in which it is written. At a minimum Adam blows the last bit up into
//! bursts, so a cheaper order would burst at other steps than the loop that a reader writes.
//! Keras adds ε before it corrects v, which is the same as dividing ε by √(1 − β₂ᵗ).

use super::root_scaled::{NO_EPSILON, epsilon};
use super::{Given, Rule, for_each_form, write};
use crate::descent::{Convention, Optimizer, Setting};
use crate::number::{Row, Scalar, vectorised};

pub static SETTINGS: [Setting; 4] = [
    Setting {
        name: "beta1",
        description: "The share of the average gradient that is kept at each step.",
        defaults: [0.9; 4],
        is_below_one: true,
    },
    Setting {
        name: "beta2",
        description: "The share of the average squared gradient that is kept at each step.",
        defaults: [0.999; 4],
        is_below_one: true,
    },
    epsilon([1e-8, 1e-7, 1e-8, 1e-6]),
    Setting {
        name: "weight_decay",
        description: "Each step also takes the rate times this times the parameter off it.",
        defaults: [0.01, 0.004, 0.0001, 0.01],
        is_below_one: false,
    },
];

/// A power this small no longer changes 1 − βᵗ. Left alone it would sink into subnormal numbers, which are slow.
const SPENT: f64 = 1e-17;

pub struct Adam<T, const N: usize> {
    corrects_bias: bool,
    adds_epsilon_first: bool,
    /// This step's ε.
    scratch: Vec<Row<T, N>>,
}

impl<T: Scalar, const N: usize> Adam<T, N> {
    pub fn new(optimizer: &Optimizer) -> Self {
        Self {
            corrects_bias: optimizer.corrects_bias,
            adds_epsilon_first: optimizer.convention == Convention::Keras,
            scratch: Row::zeros(1),
        }
    }
}

impl<T: Scalar, const N: usize> Rule<T, N> for Adam<T, N> {
    /// Each parameter's m, each one's v, then β₁ᵗ and β₂ᵗ.
    fn first_state(&self, size: usize, _settings: &[Row<T, N>]) -> Vec<Row<T, N>> {
        let mut state = Row::zeros(2 * size);
        state.resize(2 * size + 2, Row::splat(T::typed(self.corrects_bias.into())));
        state
    }

    fn has_momentum(&self) -> bool {
        true
    }

    fn update(&mut self, given: Given<T, N>, state: &mut [Row<T, N>], next: &mut [Row<T, N>]) -> bool {
        let (means, rest) = state.split_at_mut(next.len());
        let ((squares, powers), live) = (rest.split_at_mut(next.len()), given.live);
        let ([beta1, beta2, epsilon, ..], [floor]) = (given.settings, &mut self.scratch[..]) else {
            return false;
        };
        let (decays, decay) = (given.settings.len() > 3, &given.settings[given.settings.len() - 1]);
        vectorised::<N, _>(
            #[inline(always)]
            || {
                // Once the powers are spent, the correction would divide by one.
                let corrects = !powers.iter().all(|power| power.0[..live].iter().all(T::is_zero));
                for (power, beta) in powers.iter_mut().zip([beta1, beta2]).filter(|_| corrects) {
                    power.update(
                        live,
                        |lane, power| if power.value() < SPENT { T::zero() } else { power * beta.get(lane) },
                    );
                }
                let floor = if self.adds_epsilon_first {
                    floor.fill(live, |lane| epsilon.get(lane) / (T::one() - powers[1].get(lane)).sqrt());
                    &*floor
                } else {
                    epsilon
                };
                let mut is_finite = true;
                for ((((next, w), g), mean), square) in
                    next.iter_mut().zip(given.point).zip(given.gradient).zip(&mut *means).zip(&mut *squares)
                {
                    is_finite &= for_each_form!([decays, corrects] => write([next, mean, square], live, #[inline(always)] |lane, [_, m, v]| {
                        let m = beta1.get(lane) * m + (T::one() - beta1.get(lane)) * g.get(lane);
                        let v = beta2.get(lane) * v + (T::one() - beta2.get(lane)) * g.get(lane) * g.get(lane);
                        let kept = if decays { w.get(lane) * (T::one() - given.rate.get(lane) * decay.get(lane)) } else { w.get(lane) };
                        let corrected = |average: &T, power: &Row<T, N>| if corrects { average.clone() / (T::one() - power.get(lane)) } else { average.clone() };
                        [kept - given.rate.get(lane) * corrected(&m, &powers[0]) / (corrected(&v, &powers[1]).sqrt() + floor.get(lane)), m, v]
                    }));
                }
                is_finite
            },
        )
    }

    fn failure(&self) -> Option<&'static str> {
        Some(NO_EPSILON)
    }
}
