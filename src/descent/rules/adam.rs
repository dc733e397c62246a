//! Adam and AdamW.
//!
//! η m̂ / (√v̂ + ε) is computed in the order in which it is written. At a minimum Adam blows the last bit up into
//! bursts, so a cheaper order would burst at other steps than the loop that a reader writes.
//! Keras adds ε before it corrects v, which is the same as dividing ε by √(1 − β₂ᵗ).

use super::root_scaled::{NO_EPSILON, epsilon};
use super::{Entry, Given, Rule, for_each_form};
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
                let is_spent =
                    |power: &Row<T, N>| power.0[..live].iter().fold(true, |all, power| all & power.is_zero());
                let corrects = !(is_spent(&powers[1]) && is_spent(&powers[0]));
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
                let shared = [beta1, beta2, floor, decay, &powers[0], &powers[1]];
                for_each_form!([decays, corrects] => {
                    given.apply(shared, [means, squares], next, #[inline(always)] |Entry { w, g, rate }, shared, [m, v]| {
                        let [beta1, beta2, floor, decay, power1, power2] = shared;
                        let m = beta1.clone() * m + (T::one() - beta1) * g.clone();
                        let v = beta2.clone() * v + (T::one() - beta2) * g.clone() * g;
                        let kept = if decays { w * (T::one() - rate.clone() * decay) } else { w };
                        let corrected = |average: &T, power: T| if corrects { average.clone() / (T::one() - power) } else { average.clone() };
                        (kept - rate * corrected(&m, power1) / (corrected(&v, power2).sqrt() + floor), [m, v])
                    })
                })
            },
        )
    }

    fn failure(&self) -> Option<&'static str> {
        Some(NO_EPSILON)
    }
}
