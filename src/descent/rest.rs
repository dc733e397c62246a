//! Spares the work on runs that no update changes any more.
//!
//! Many come to rest among subnormal numbers, on which some CPUs are twenty times slower.

use super::problem::Problem;
use super::rules::Kernel;
use super::state::State;
use crate::number::{Row, Scalar};

/// Looking for such runs costs a few steps, so it waits for this step and for a stretch this long.
const FIRST_STEP: usize = 2000;
const SHORTEST_STRETCH: usize = 128;

/// Runs at rest, and their state.
pub(super) struct Resting<T, const N: usize> {
    lanes: Vec<usize>,
    kept: State<T, N>,
}

fn is_same<T: Scalar, const N: usize>(a: &[Row<T, N>], b: &[Row<T, N>], lane: usize) -> bool {
    a.iter().zip(b).all(|(a, b)| a[lane].value().to_bits() == b[lane].value().to_bits())
}

impl<T: Scalar, const N: usize> Resting<T, N> {
    /// The runs that an update by `rule` alone leaves as they are, bit for bit, if there are any.
    #[inline(never)]
    pub fn find(
        problem: &Problem,
        rule: Kernel<T, N>,
        (state, gradient): (&State<T, N>, &[Row<T, N>]),
        stretch: usize,
    ) -> Option<Self> {
        if T::KEEPS_FRACTIONS || state.step < FIRST_STEP || stretch < SHORTEST_STRETCH {
            return None;
        }
        let mut lanes: Vec<usize> = (0..state.live).filter(|&lane| is_same(&state.point, &state.other, lane)).collect();
        let mut kept = lanes.first().map(|_| state.copy())?;
        rule(problem, &mut kept, gradient);
        let pairs = [(&kept.other, &state.point), (&kept.memory, &state.memory), (&kept.settings, &state.settings)];
        lanes.retain(|&lane| pairs.iter().all(|(after, before)| is_same(after, before, lane)));
        (!lanes.is_empty()).then_some(Self { lanes, kept })
    }

    /// Puts a twin of a moving run in place of each resting one. Says whether there is a moving one.
    pub fn park(&self, state: &mut State<T, N>) -> bool {
        let Some(moving) = (0..state.live).find(|lane| self.lanes.binary_search(lane).is_err()) else { return false };
        let idle = state.live..crate::number::lanes::<N>(state.live);
        self.lanes.iter().copied().chain(idle).for_each(|lane| state.move_lane(moving, lane));
        true
    }

    pub fn restore(mut self, state: &mut State<T, N>) {
        for (row, kept) in state.rows().zip(self.kept.rows()) {
            self.lanes.iter().for_each(|&lane| row[lane] = kept.get(lane));
        }
    }
}
