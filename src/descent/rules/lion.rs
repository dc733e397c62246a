//! Lion: a step of fixed length, in the direction of a mix of the gradient and its average.

use super::rule::Rule;
use super::update::{Entry, Update};
use crate::descent::optimizer::{Family, Setting};
use crate::number::Scalar;

pub struct Lion;

impl Rule for Lion {
    const NAME: &str = "lion";
    const TITLE: &str = "Lion";
    const SETTINGS: &[Setting] = &[
        Setting::share("beta1", "The average gradient's share in the direction of a step.", [0.9; 4]),
        Setting::share("beta2", "The share of the average gradient that is kept at each step.", [0.99; 4]),
        Setting::decoupled_decay([0.0, 0.0, 0.001, 0.0]),
    ];
    const MEMORY: usize = 1;
    const HAS_MOMENTUM: bool = true;
    const FAMILY: Family = Family::Adaptive;

    fn update<T: Scalar, const N: usize>(update: Update<T, N>) -> bool {
        update.each(
            #[inline(always)]
            |Entry { w, g, rate }, [beta1, beta2, decay], [m]| {
                let mix = beta1.clone() * m.clone() + (T::one() - beta1) * g.clone();
                // The sign of NaN would be 0, and hide a gradient that has overflowed.
                let direction = mix.clone().sign() + T::zero() * mix;
                (w.clone() - rate * (direction + decay * w), [beta2.clone() * m + (T::one() - beta2) * g])
            },
        )
    }
}
