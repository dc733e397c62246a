//! The update rules. Each is one pure update; the loop owns its state and its settings.

pub mod adam;
pub mod momentum;
pub mod newton;
pub mod plain;
pub mod root_scaled;

use std::array::from_fn;

use crate::number::{BATCH, Row, Scalar, by_groups, turn_by_turn};

/// What a rule reads.
pub struct Given<'a, T, const N: usize> {
    pub point: &'a [Row<T, N>],
    pub gradient: &'a [Row<T, N>],
    pub rate: &'a Row<T, N>,
    /// Whether the rate is known to be the same in every lane, as down a column of a map.
    pub shares_rate: bool,
    pub settings: &'a [Row<T, N>],
    pub live: usize,
}

pub trait Rule<T: Scalar, const N: usize> {
    fn first_state(&self, _size: usize, _settings: &[Row<T, N>]) -> Vec<Row<T, N>> {
        Vec::new()
    }

    /// Whether the state begins with a row of momentum for each parameter.
    fn has_momentum(&self) -> bool {
        false
    }

    /// Writes the next point, and says whether it is finite in every lane.
    fn update(&mut self, given: Given<T, N>, state: &mut [Row<T, N>], next: &mut [Row<T, N>]) -> bool;

    /// Why a finite gradient gave an update of NaN.
    fn failure(&self) -> Option<&'static str> {
        None
    }
}

/// Compiles `$body` once for each value of the flags, so that no loop in it branches.
macro_rules! for_each_form {
    ([] => $body:expr) => { $body };
    ([$flag:ident $(, $rest:ident)*] => $body:expr) => {
        if $flag {
            let $flag = true;
            for_each_form!([$($rest),*] => $body)
        } else {
            let $flag = false;
            for_each_form!([$($rest),*] => $body)
        }
    };
}
use for_each_form;

/// One parameter of one run.
struct Entry<T> {
    w: T,
    g: T,
    rate: T,
}

impl<T: Scalar, const N: usize> Given<'_, T, N> {
    /// Applies `update` to each parameter in each lane, and says whether the next point is finite in all of them.
    ///
    /// `update` takes the lane's entries of `shared` and the parameter's of `state`, and gives the next w and state.
    /// The parameters are the inner loop, so that the rate and `shared` are loaded once for them all.
    #[inline(always)]
    fn apply<const S: usize, const K: usize>(
        &self,
        shared: [&Row<T, N>; S],
        state: [&mut [Row<T, N>]; K],
        next: &mut [Row<T, N>],
        update: impl Fn(Entry<T>, [T; S], [T; K]) -> (T, [T; K]),
    ) -> bool {
        let size = next.len();
        let (point, gradient, state) =
            (&self.point[..size], &self.gradient[..size], state.map(|rows| &mut rows[..size]));
        let mut not_finite = [0; BATCH];
        let (shares_rate, common_rate) = (N > 1 && self.shares_rate, self.rate.get(0));
        for_each_form!([shares_rate] => {
            macro_rules! update {
                ($first:expr; $([$($place:literal)+])+) => {{
                    let rates = [$($(if shares_rate { common_rate.clone() } else { self.rate.get($first + $place) }),+),+];
                    let shared: [[T; S]; _] = [$($(from_fn(|row| shared[row].get($first + $place))),+),+];
                    for parameter in 0..size {
                        if N > 1 {
                            turn_by_turn();
                        }
                        $(
                            let new = [$({
                                let lane = $first + $place;
                                let (w, g) = (point[parameter].get(lane), gradient[parameter].get(lane));
                                let old = from_fn(|row| state[row][parameter].get(lane));
                                update(Entry { w, g, rate: rates[$place].clone() }, shared[$place].clone(), old)
                            }),+];
                            $(next[parameter][$first + $place] = new[$place % BATCH].0.clone();)+
                            for row in 0..K {
                                $(state[row][parameter][$first + $place] = new[$place % BATCH].1[row].clone();)+
                            }
                            // Zero times a number is ±0 or NaN, and an OR of bits vectorises where a sum would not.
                            $(not_finite[$place % BATCH] |= (0.0 * new[$place % BATCH].0.value()).to_bits();)+
                        )+
                    }
                }};
            }
            by_groups!(N, self.live, update);
        });
        not_finite.iter().fold(0, |any, bits| any | bits) << 1 == 0
    }
}
