//! w −= ηg.

use super::{Entry, Given, Rule};
use crate::number::{Row, Scalar, vectorised};

pub struct Plain;

impl<T: Scalar, const N: usize> Rule<T, N> for Plain {
    fn update(&mut self, given: Given<T, N>, _state: &mut [Row<T, N>], next: &mut [Row<T, N>]) -> bool {
        vectorised::<N, _>(
            #[inline(always)]
            || {
                given.apply(
                    [],
                    [],
                    next,
                    #[inline(always)]
                    |Entry { w, g, rate }, [], []| (w - rate * g, []),
                )
            },
        )
    }
}
