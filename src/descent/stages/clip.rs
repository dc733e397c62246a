//! Gradient clipping.

use super::stage::Stage;
use crate::descent::optimizer::Convention;
use crate::descent::shaping::Clip;
use crate::descent::state::State;
use crate::number::{Row, Scalar, lane_of, no_vectors_across, norm, vectorised};

struct ByValue<T>(T);

impl<T: Scalar, const N: usize> Stage<T, N> for ByValue<T> {
    fn apply(&mut self, state: &State<T, N>, gradient: &mut [Row<T, N>]) {
        let (low, high, live) = (-self.0.clone(), self.0.clone(), state.live);
        vectorised::<N, _>(
            #[inline(always)]
            || {
                for slope in gradient {
                    no_vectors_across();
                    slope.update(live, |_, g| {
                        if g > high {
                            high.clone()
                        } else if g < low {
                            low.clone()
                        } else {
                            g
                        }
                    });
                }
            },
        );
    }
}

struct ByNorm<T, const N: usize> {
    most: T,
    /// What PyTorch adds to the length before it divides.
    padding: T,
    factor: Box<Row<T, N>>,
}

impl<T: Scalar, const N: usize> Stage<T, N> for ByNorm<T, N> {
    fn apply(&mut self, state: &State<T, N>, gradient: &mut [Row<T, N>]) {
        let (most, padding, factor, live) = (self.most.clone(), self.padding.clone(), &mut *self.factor, state.live);
        let short = (0.999 * most.value() - padding.value()).max(0.0).squared();
        vectorised::<N, _>(
            #[inline(always)]
            || {
                factor.fill(live, |lane| gradient[0].get(lane).squared());
                for slope in &gradient[1..] {
                    if N > 1 {
                        no_vectors_across();
                    }
                    factor.update(live, |lane, sum| sum + slope.get(lane).squared());
                }
                let all_below = |factor: &Row<T, N>, limit: f64| {
                    factor.0[..live.min(N)].iter().fold(true, |all, square| all & (square.value() < limit))
                };
                if all_below(factor, short) {
                    return;
                }
                let has_overflowed = !all_below(factor, f64::MAX);
                factor.update(live, |_, square| square.sqrt());
                for lane in (0..live).filter(|_| has_overflowed) {
                    if factor[lane].value().is_infinite() {
                        factor[lane] = T::inexact(norm(lane_of(gradient, lane).map(|g| g.value())));
                    }
                }
                factor.update(live, |_, length| {
                    let share = most.clone() / (length + padding.clone());
                    if share > T::one() { T::one() } else { share }
                });
                for slope in gradient {
                    if N > 1 {
                        no_vectors_across();
                    }
                    slope.update(live, |lane, g| g * factor.get(lane));
                }
            },
        );
    }
}

pub fn stage<T: Scalar, const N: usize>(clip: &Clip, convention: Convention) -> Box<dyn Stage<T, N>> {
    match clip {
        Clip::Value(most) => Box::new(ByValue(T::from_number(most))),
        Clip::Norm(most) => Box::new(ByNorm {
            most: T::from_number(most),
            padding: T::typed(if convention == Convention::Pytorch { 1e-6 } else { 0.0 }),
            factor: Box::new(Row::splat(T::zero())),
        }),
    }
}
