//! Weight decay, for the rules that have none of their own.

use super::stage::Stage;
use crate::descent::optimizer::Convention;
use crate::descent::state::State;
use crate::number::{Number, Row, Scalar};

/// g += λw.
struct Coupled<T>(T);

impl<T: Scalar, const N: usize> Stage<T, N> for Coupled<T> {
    fn apply_at(&mut self, state: &State<T, N>, point: &[Row<T, N>], gradient: &mut [Row<T, N>]) {
        for (slope, w) in gradient.iter_mut().zip(point) {
            slope.update(state.live, |lane, g| g + self.0.clone() * w.get(lane));
        }
    }
}

/// w −= ηλw on the old w, which the rule never sees.
struct Decoupled<T>(T);

impl<T: Scalar, const N: usize> Stage<T, N> for Decoupled<T> {
    fn finish(&mut self, state: &mut State<T, N>) -> bool {
        let (live, parts) = (state.live, state.parts());
        for (span, rate) in parts.spans.iter().zip(parts.rates) {
            for (next, w) in parts.next[span.clone()].iter_mut().zip(&parts.point[span.clone()]) {
                next.update(live, |lane, next| next - w.get(lane) * self.0.clone() * rate.get(lane));
            }
        }
        true
    }
}

pub fn stage<T: Scalar, const N: usize>(decay: &Number, convention: Convention) -> Box<dyn Stage<T, N>> {
    let decay = T::from_number(decay);
    if convention == Convention::Keras { Box::new(Decoupled(decay)) } else { Box::new(Coupled(decay)) }
}
