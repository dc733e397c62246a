//! The update rules. Each is one pure update; the loop owns its state and its settings.

pub mod adam;
pub mod momentum;
pub mod newton;
pub mod plain;
pub mod root_scaled;

use crate::number::{Row, Scalar, update_rows};

/// What a rule reads.
pub struct Given<'a, T, const N: usize> {
    pub point: &'a [Row<T, N>],
    pub gradient: &'a [Row<T, N>],
    pub rate: &'a Row<T, N>,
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

/// Updates a parameter's row of the next point and then its rows of state, and says whether the first is all finite.
#[inline(always)]
fn write<T: Scalar, const N: usize, const K: usize>(
    rows: [&mut Row<T, N>; K],
    live: usize,
    value: impl Fn(usize, [T; K]) -> [T; K],
) -> bool {
    let mut not_finite = [0; 4];
    update_rows(
        rows,
        live,
        #[inline(always)]
        |lane, old| {
            let new = value(lane, old);
            // Zero times a number is ±0 or NaN, and an OR of bits vectorises where a sum of doubles would not.
            not_finite[lane % 4] |= (0.0 * new[0].value()).to_bits();
            new
        },
    );
    not_finite.iter().fold(0, |any, bits| any | bits) << 1 == 0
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
