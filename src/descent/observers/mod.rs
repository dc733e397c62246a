//! What watches runs. Observers combine as pairs, and an absent one costs nothing.

mod cancel;
mod history;
mod recorder;
mod stop;
mod stream;
mod summary;

pub use cancel::Cancel;
pub(super) use recorder::Recorder;
pub use recorder::{Quantity, Recorded};
pub(super) use stop::Stopper;
pub(super) use stream::stream;
pub use stream::{OnStretch, STRETCH};
pub(super) use summary::Summary;

use super::executor::{Executor, Glimpse, Observer};
use super::run::End;
use crate::error::Result;
use crate::loss::Needs;
use crate::number::{Row, Scalar};

impl<T: Scalar, const N: usize> Observer<T, N> for () {}

/// Implements [`Observer`] for a holder of several: `$each` runs its body with `$one` bound to each in turn.
macro_rules! passing_on {
    ($each:ident) => {
        #[inline(always)]
        fn next_look(&self, step: usize) -> usize {
            let mut soonest = usize::MAX;
            $each!(self, one => soonest = soonest.min(one.next_look(step)));
            soonest
        }

        #[inline(always)]
        fn needs(&self, step: usize) -> Needs {
            let mut needs = Needs::NOTHING;
            $each!(self, one => needs = needs.and(one.needs(step)));
            needs
        }

        #[inline(always)]
        fn look(&mut self, step: usize, runs: &mut Executor<T, N>) -> Result<()> {
            $each!(self, one => one.look(step, runs)?);
            Ok(())
        }

        #[inline(always)]
        fn is_alarmed(&self, losses: &Row<T, N>, live: usize) -> bool {
            let mut is_alarmed = false;
            $each!(self, one => is_alarmed |= one.is_alarmed(losses, live));
            is_alarmed
        }

        #[inline(always)]
        fn is_glimpsing(&self) -> bool {
            let mut is_glimpsing = false;
            $each!(self, one => is_glimpsing |= one.is_glimpsing());
            is_glimpsing
        }

        #[inline(always)]
        fn glimpse(&mut self, step: usize, seen: Glimpse<T, N>) {
            $each!(self, one => one.glimpse(step, seen));
        }

        fn finish(&mut self, step: usize, runs: &mut Executor<T, N>, lane: usize, end: End) {
            $each!(self, one => one.finish(step, runs, lane, end));
        }

        fn move_lane(&mut self, from: usize, to: usize) {
            $each!(self, one => one.move_lane(from, to));
        }
    };
}

macro_rules! both {
    ($pair:expr, $one:ident => $body:expr) => {{
        let (first, second) = $pair;
        let $one = first;
        $body;
        let $one = second;
        $body;
    }};
}

macro_rules! if_any {
    ($option:expr, $one:ident => $body:expr) => {
        if let Some($one) = $option {
            $body;
        }
    };
}

impl<T: Scalar, const N: usize, A: Observer<T, N>, B: Observer<T, N>> Observer<T, N> for (A, B) {
    passing_on!(both);
}

impl<T: Scalar, const N: usize, A: Observer<T, N>> Observer<T, N> for Option<A> {
    passing_on!(if_any);
}
