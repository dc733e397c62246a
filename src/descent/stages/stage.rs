//! The two kinds of stage: one that changes the gradient, and one that passes or refuses the update.

use crate::descent::state::State;
use crate::loss::Evaluator;
use crate::number::Row;

/// Changes the gradient on its way to the rule.
pub trait Stage<T, const N: usize> {
    fn apply(&mut self, state: &State<T, N>, gradient: &mut [Row<T, N>]);
}

/// What is known of the point that an update starts from.
pub(super) struct Proposal<'a, T, const N: usize> {
    pub loss: &'a Row<T, N>,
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
