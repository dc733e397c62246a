//! w −= ηg.

use super::{Given, Rule, write};
use crate::number::{Row, Scalar, vectorised};

pub struct Plain;

impl<T: Scalar, const N: usize> Rule<T, N> for Plain {
    fn update(&mut self, given: Given<T, N>, _state: &mut [Row<T, N>], next: &mut [Row<T, N>]) -> bool {
        vectorised::<N, _>(
            #[inline(always)]
            || {
                let mut is_finite = true;
                for ((next, w), g) in next.iter_mut().zip(given.point).zip(given.gradient) {
                    is_finite &= write(
                        [next],
                        given.live,
                        #[inline(always)]
                        |lane, _| [w.get(lane) - given.rate.get(lane) * g.get(lane)],
                    );
                }
                is_finite
            },
        )
    }
}
