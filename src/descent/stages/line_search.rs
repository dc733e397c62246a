//! Chooses each update's rate along the direction that the rule proposes.

use super::stage::{Acceptor, Proposal};
use crate::descent::problem::Problem;
use crate::descent::shaping::LineSearch;
use crate::descent::state::State;
use crate::loss::Needs;
use crate::number::{Row, Scalar, dot, lane_of};

/// The proposed step of one lane.
fn step<T: Scalar, const N: usize>(state: &State<T, N>, lane: usize) -> Vec<T> {
    lane_of(&state.other, lane).zip(lane_of(&state.point, lane)).map(|(next, w)| next - w).collect()
}

/// Shrinks the rate until the loss falls by a share of what its slope promises: Armijo's condition.
struct Backtracking<T> {
    share: T,
    shrink: T,
}

impl<T: Scalar, const N: usize> Acceptor<T, N> for Backtracking<T> {
    fn begin(&mut self, state: &mut State<T, N>, _loss: &Row<T, N>) {
        state.scale_rate(None);
    }

    fn accepts(&mut self, state: &mut State<T, N>, proposal: Proposal<T, N>) -> bool {
        let losses = &proposal.evaluator.evaluate(&state.other, Needs::VALUE, state.live)[state.point.len()];
        let mut is_done = true;
        for lane in 0..state.live {
            let moves = state.other.iter().zip(&state.point).zip(proposal.gradient);
            let promised =
                moves.fold(T::zero(), |sum, ((next, w), g)| sum + g.get(lane) * (next.get(lane) - w.get(lane)));
            let rate = state.step_rate().get(lane);
            if losses[lane] <= proposal.loss.get(lane) + self.share.clone() * promised || rate.is_zero() {
                continue;
            }
            is_done = false;
            // Where the direction does not lead down at all, the search ends with no step.
            let is_hopeless = rate.value() < 1e-60 * state.rate()[lane].value();
            state.set_step_rate(lane, if is_hopeless { T::zero() } else { rate * self.shrink.clone() });
        }
        is_done
    }
}

/// On a quadratic, the lowest point along the direction.
struct Exact<T> {
    hessian: Vec<Vec<T>>,
    is_measuring: bool,
}

/// A first try this long shows the direction without the rounding of the point that it starts from.
const FAR: f64 = (1_u64 << 40) as f64;

impl<T: Scalar, const N: usize> Acceptor<T, N> for Exact<T> {
    fn begin(&mut self, state: &mut State<T, N>, _loss: &Row<T, N>) {
        self.is_measuring = true;
        (0..state.live).for_each(|lane| state.set_step_rate(lane, T::typed(FAR)));
    }

    fn accepts(&mut self, state: &mut State<T, N>, proposal: Proposal<T, N>) -> bool {
        if !std::mem::take(&mut self.is_measuring) {
            return true;
        }
        for lane in 0..state.live {
            let direction: Vec<T> = step(state, lane).into_iter().map(|entry| entry / T::typed(FAR)).collect();
            let image: Vec<T> = self.hessian.iter().map(|row| dot(row, &direction)).collect();
            let slope = dot(&lane_of(proposal.gradient, lane).collect::<Vec<T>>(), &direction);
            let bend = dot(&image, &direction);
            state.set_step_rate(lane, if bend > T::zero() { -slope / bend } else { T::zero() });
        }
        false
    }
}

pub fn acceptor<T: Scalar, const N: usize>(search: &LineSearch, problem: &Problem) -> Box<dyn Acceptor<T, N>> {
    match search {
        LineSearch::Backtracking { c, shrink } => {
            Box::new(Backtracking { share: T::from_number(c), shrink: T::from_number(shrink) })
        }
        LineSearch::Exact => Box::new(Exact {
            hessian: problem.goal().hessian(&vec![T::zero(); problem.loss.size()]),
            is_measuring: false,
        }),
    }
}
