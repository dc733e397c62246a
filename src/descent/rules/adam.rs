//! Adam and AdamW.
//!
//! η m̂ / (√v̂ + ε) is computed in the order in which it is written. At a minimum Adam blows the last bit up into
//! bursts, so a cheaper order would burst at other steps than the loop that a reader writes.
//! Keras adds ε before it corrects v, which is the same as dividing ε by √(1 − β₂ᵗ).

use super::root_scaled::{NO_EPSILON, epsilon};
use super::rule::Rule;
use super::update::{Entry, Update};
use crate::descent::optimizer::{Convention, Family, Optimizer, Setting};
use crate::number::{Row, Scalar, vectorised};

const BETA1: Setting =
    Setting::share("beta1", "The share of the average gradient that is kept at each step.", [0.9; 4]);
const BETA2: Setting =
    Setting::share("beta2", "The share of the average squared gradient that is kept at each step.", [0.999; 4]);
const EPSILON: Setting = epsilon([1e-8, 1e-7, 1e-8, 1e-6]);

/// A power this small no longer changes 1 − βᵗ. Left alone it would sink into subnormal numbers, which are slow.
const SPENT: f64 = 1e-17;

/// The counters are β₁ᵗ, β₂ᵗ and this step's ε.
fn begin<T: Scalar, const N: usize>(optimizer: &Optimizer, settings: &mut [Row<T, N>]) {
    if let [_, _, epsilon, .., power1, power2, floor] = settings {
        *power1 = Row::splat(T::typed(optimizer.corrects_bias.into()));
        (*power2, *floor) = (power1.clone(), epsilon.clone());
    }
}

/// Moves the counters on, and says whether they still correct anything.
#[inline(always)]
fn count<T: Scalar, const N: usize>(update: &mut Update<T, N>) -> bool {
    let (live, is_keras) = (update.state.live, update.optimizer().convention == Convention::Keras);
    let [beta1, beta2, epsilon, .., power1, power2, floor] = &mut update.state.settings[..] else { return false };
    vectorised::<N, _>(
        #[inline(always)]
        || {
            let is_spent =
                |power: &Row<T, N>| power.0[..live.min(N)].iter().fold(true, |all, power| all & power.is_zero());
            if is_spent(power2) && is_spent(power1) {
                return false;
            }
            for (power, beta) in [(&mut *power1, &*beta1), (&mut *power2, &*beta2)] {
                power
                    .update(live, |lane, power| if power.value() < SPENT { T::zero() } else { power * beta.get(lane) });
            }
            if is_keras {
                floor.fill(live, |lane| epsilon.get(lane) / (T::one() - power2.get(lane)).sqrt());
            }
            true
        },
    )
}

#[inline(always)]
fn adam<T: Scalar, const N: usize, const DECAYS: bool>(mut update: Update<T, N>) -> bool {
    let corrects = count(&mut update);
    update.each_in_form(
        corrects,
        #[inline(always)]
        |corrects, Entry { w, g, rate }, settings, [m, v]| {
            let [beta1, beta2, _, decay, power1, power2, floor] = settings;
            let m = beta1.clone() * m + (T::one() - beta1) * g.clone();
            let v = beta2.clone() * v + (T::one() - beta2) * g.clone() * g;
            let kept = if DECAYS { w * (T::one() - rate.clone() * decay) } else { w };
            let corrected =
                |average: &T, power: T| if corrects { average.clone() / (T::one() - power) } else { average.clone() };
            (kept - rate * corrected(&m, power1) / (corrected(&v, power2).sqrt() + floor), [m, v])
        },
    )
}

pub struct Adam;

impl Rule for Adam {
    const NAME: &str = "adam";
    const TITLE: &str = "Adam";
    const SETTINGS: &[Setting] = &[BETA1, BETA2, EPSILON, Setting::WEIGHT_DECAY];
    const MEMORY: usize = 2;
    const COUNTERS: usize = 3;
    const HAS_MOMENTUM: bool = true;
    const FAMILY: Family = Family::Adaptive;
    const FAILURE: Option<&str> = Some(NO_EPSILON);

    fn update<T: Scalar, const N: usize>(update: Update<T, N>) -> bool {
        adam::<T, N, false>(update)
    }

    fn begin<T: Scalar, const N: usize>(optimizer: &Optimizer, settings: &mut [Row<T, N>], _: &mut [Row<T, N>]) {
        begin(optimizer, settings);
    }
}

pub struct Adamw;

impl Rule for Adamw {
    const NAME: &str = "adamw";
    const TITLE: &str = "AdamW";
    const SETTINGS: &[Setting] = &[BETA1, BETA2, EPSILON, Setting::decoupled_decay([0.01, 0.004, 0.0001, 0.01])];
    const MEMORY: usize = 2;
    const COUNTERS: usize = 3;
    const HAS_MOMENTUM: bool = true;
    const FAMILY: Family = Family::Adaptive;
    const FAILURE: Option<&str> = Some(NO_EPSILON);

    fn update<T: Scalar, const N: usize>(update: Update<T, N>) -> bool {
        adam::<T, N, true>(update)
    }

    fn begin<T: Scalar, const N: usize>(optimizer: &Optimizer, settings: &mut [Row<T, N>], _: &mut [Row<T, N>]) {
        begin(optimizer, settings);
    }
}
