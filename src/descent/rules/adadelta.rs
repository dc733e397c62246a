//! AdaDelta: RMSProp, with each step scaled by the size of the earlier ones.

use super::root_scaled::{NO_EPSILON, epsilon};
use super::rule::Rule;
use super::update::{Entry, Update};
use crate::descent::optimizer::{Family, Setting};
use crate::number::Scalar;

pub struct Adadelta;

impl Rule for Adadelta {
    const NAME: &str = "adadelta";
    const TITLE: &str = "AdaDelta";
    const SETTINGS: &[Setting] = &[
        Setting::share("decay", "The share of the average squares that is kept at each step.", [0.9, 0.95, 0.9, 0.9]),
        epsilon([1e-6, 1e-7, 1e-6, 1e-5]),
        Setting::WEIGHT_DECAY,
    ];
    const MEMORY: usize = 2;
    const FAMILY: Family = Family::Adaptive;
    const FAILURE: Option<&str> = Some(NO_EPSILON);

    fn update<T: Scalar, const N: usize>(update: Update<T, N>) -> bool {
        update.each(
            #[inline(always)]
            |Entry { w, g, rate }, [decay, epsilon], [slopes, steps]| {
                let average =
                    |old: T, new: &T| decay.clone() * old + (T::one() - decay.clone()) * new.clone().squared();
                let slopes = average(slopes, &g);
                let step = (steps.clone() + epsilon.clone()).sqrt() / (slopes.clone() + epsilon).sqrt() * g;
                let steps = average(steps, &step);
                (w - rate * step, [slopes, steps])
            },
        )
    }
}
