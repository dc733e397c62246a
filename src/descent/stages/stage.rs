//! The two kinds of stage: one that changes the gradient, and one that passes or refuses the update.

use crate::descent::state::State;
use crate::loss::Evaluator;
use crate::number::Row;

/// Changes the gradient on its way to the rule, or the proposal that comes out of it.
pub trait Stage<T, const N: usize> {
    fn apply(&mut self, _state: &State<T, N>, _gradient: &mut [Row<T, N>]) {}

    /// The same, for a stage that must know the point at which the gradient was taken.
    fn apply_at(&mut self, state: &State<T, N>, _point: &[Row<T, N>], gradient: &mut [Row<T, N>]) {
        self.apply(state, gradient);
    }

    /// Follows the rule, and says whether it changed the proposed point.
    fn finish(&mut self, _state: &mut State<T, N>) -> bool {
        false
    }
}

/// What is known of the point that an update starts from.
pub(super) struct Proposal<'a, T, const N: usize> {
    pub loss: &'a Row<T, N>,
    pub gradient: &'a [Row<T, N>],
    /// The schedule's.
    pub factor: Option<&'a T>,
    /// For trying other points.
    pub evaluator: &'a mut dyn Evaluator<T, N>,
}

/// Has an update made again at another rate until it will do. A lane whose update did repeats it, so none affects another.
pub(super) trait Acceptor<T, const N: usize> {
    fn begin(&mut self, state: &mut State<T, N>, loss: &Row<T, N>);

    /// Whether the proposed point stands in every lane. If not, it leaves the state ready for another try.
    fn accepts(&mut self, state: &mut State<T, N>, proposal: Proposal<T, N>) -> bool;
}
