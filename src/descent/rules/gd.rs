//! w −= ηg.

use super::rule::Rule;
use super::update::{Entry, Update};
use crate::descent::optimizer::{Family, Optimizer, Setting};
use crate::descent::recurrence::Recurrence;
use crate::number::Scalar;

pub struct Gd;

impl Rule for Gd {
    const NAME: &str = "gd";
    const TITLE: &str = "Gradient descent";
    const SETTINGS: &[Setting] = &[Setting::WEIGHT_DECAY];
    const FAMILY: Family = Family::Plain;

    fn update<T: Scalar, const N: usize>(update: Update<T, N>) -> bool {
        update.each(
            #[inline(always)]
            |Entry { w, g, rate }, [], []| (w - rate * g, []),
        )
    }

    fn recurrence(_optimizer: &Optimizer) -> Option<Recurrence> {
        Some(Recurrence::Plain)
    }
}
