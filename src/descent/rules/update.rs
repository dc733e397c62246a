//! Spreads a rule's formula over the parameters and the lanes. A rule's author need not read this.

use std::array::from_fn;
use std::ops::Range;

use crate::descent::optimizer::Optimizer;
use crate::descent::problem::Problem;
use crate::descent::state::{Parts, State};
use crate::number::{BATCH, Row, Scalar, by_groups, no_vectors_across, vectorised};

/// One parameter of one run.
pub struct Entry<T> {
    /// Its value.
    pub w: T,
    /// The slope of the loss along it.
    pub g: T,
    /// The rate of this update, after any schedule.
    pub rate: T,
}

/// An update that is waiting for its rule.
pub struct Update<'a, T, const N: usize> {
    pub(super) problem: &'a Problem,
    pub(super) state: &'a mut State<T, N>,
    pub(super) gradient: &'a [Row<T, N>],
}

impl<'a, T: Scalar, const N: usize> Update<'a, T, N> {
    /// The rule with its convention.
    pub fn optimizer(&self) -> &'a Optimizer {
        &self.problem.optimizer
    }

    /// Applies `formula` to each parameter of each run, and says whether all the new values are finite.
    ///
    /// It is given the entry, the rule's settings and what the rule remembers of this parameter. It returns the
    /// parameter's next value and what to remember. Mark it `#[inline(always)]`, or it may not be vectorised.
    #[inline(always)]
    pub fn each<const S: usize, const K: usize>(
        self,
        formula: impl Fn(Entry<T>, [T; S], [T; K]) -> (T, [T; K]),
    ) -> bool {
        let (live, shares_rate) = (self.state.live, self.state.shares_rate);
        let (mut parts, gradient) = (self.state.parts(), self.gradient);
        vectorised::<N, _>(
            #[inline(always)]
            || {
                let mut is_finite = true;
                for (span, rates) in parts.spans.iter().zip(parts.rates) {
                    is_finite &= if const { N > 1 } && shares_rate {
                        let rate = rates.get(0);
                        spread(
                            &mut parts,
                            gradient,
                            span,
                            live,
                            #[inline(always)]
                            |_| rate.clone(),
                            &formula,
                        )
                    } else {
                        spread(
                            &mut parts,
                            gradient,
                            span,
                            live,
                            #[inline(always)]
                            |lane| rates.get(lane),
                            &formula,
                        )
                    };
                }
                is_finite
            },
        )
    }

    /// The same for a formula with two forms. Each is compiled by itself, so that no loop branches.
    #[inline(always)]
    pub fn each_in_form<const S: usize, const K: usize>(
        self,
        flag: bool,
        formula: impl Fn(bool, Entry<T>, [T; S], [T; K]) -> (T, [T; K]),
    ) -> bool {
        if flag {
            self.each(
                #[inline(always)]
                |entry, settings, memory| formula(true, entry, settings, memory),
            )
        } else {
            self.each(
                #[inline(always)]
                |entry, settings, memory| formula(false, entry, settings, memory),
            )
        }
    }
}

/// The parameters are the inner loop, so that the rate and the settings are loaded once for them all.
#[inline(always)]
fn spread<T: Scalar, const N: usize, const S: usize, const K: usize>(
    parts: &mut Parts<T, N>,
    gradient: &[Row<T, N>],
    span: &Range<usize>,
    live: usize,
    rate_in: impl Fn(usize) -> T,
    formula: &impl Fn(Entry<T>, [T; S], [T; K]) -> (T, [T; K]),
) -> bool {
    let (whole, first, size) = (parts.next.len(), span.start, span.len());
    let (point, gradient, next) =
        (&parts.point[first..][..size], &gradient[first..][..size], &mut parts.next[first..][..size]);
    let (settings, mut rest) = (&parts.settings[..S], &mut *parts.memory);
    let memory: [&mut [Row<T, N>]; K] = from_fn(|_| {
        let (rows, later) = std::mem::take(&mut rest).split_at_mut(whole);
        rest = later;
        &mut rows[first..][..size]
    });
    let mut not_finite = [0; BATCH];
    macro_rules! update {
        ($first:expr; $([$($place:literal)+])+) => {{
            let rates = [$($(rate_in($first + $place)),+),+];
            let settings: [[T; S]; _] = [$($(from_fn(|row| settings[row].get($first + $place))),+),+];
            for parameter in 0..size {
                if N > 1 {
                    no_vectors_across();
                }
                $(
                    let new = [$({
                        let lane = $first + $place;
                        let (w, g) = (point[parameter].get(lane), gradient[parameter].get(lane));
                        let old = from_fn(|row| memory[row][parameter].get(lane));
                        formula(Entry { w, g, rate: rates[$place].clone() }, settings[$place].clone(), old)
                    }),+];
                    $(next[parameter][$first + $place] = new[$place % BATCH].0.clone();)+
                    for row in 0..K {
                        $(memory[row][parameter][$first + $place] = new[$place % BATCH].1[row].clone();)+
                    }
                    // Zero times a number is ±0 or NaN, and an OR of bits vectorises where a sum would not.
                    $(not_finite[$place % BATCH] |= (0.0 * new[$place % BATCH].0.value()).to_bits();)+
                )+
            }
        }};
    }
    by_groups!(N, live, update);
    not_finite.iter().fold(0, |any, bits| any | bits) << 1 == 0
}
