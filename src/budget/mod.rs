//! The limits on a request, and the estimate of work that is made before the work starts.
//!
//! An estimate is a function of the request's shape alone, so every machine refuses the same requests.

pub mod analysis;
mod cost;
mod limits;
pub mod loss;
mod run;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

pub use cost::Cost;
pub use limits::{Limits, within};
pub use loss::{Layout, LossShape, Work};
pub use run::{FEWEST_IN_LANES, RuleWork, RunShape};

use crate::error::{Code, Result};

/// The threads that an estimate of memory allows for.
const THREADS: f64 = 4.0;

/// The estimated work that may go into finding out whether runs end early.
const TRIAL_NANOSECONDS: f64 = 0.5e9;

static NEVER_CANCELLED: AtomicBool = AtomicBool::new(false);

/// Whoever lends the time and memory, such as a server with other requests to answer.
pub trait Host: Sync {
    /// Agrees to a request's total so far, or refuses it.
    fn admit(&self, total: Cost) -> Result<()>;

    /// Set when the answer is no longer wanted.
    fn cancelled(&self) -> &AtomicBool;

    /// Whether the work may wait for other threads.
    fn lends_cores(&self) -> bool {
        true
    }
}

/// A bare flag is a host that admits everything.
impl Host for AtomicBool {
    fn admit(&self, _total: Cost) -> Result<()> {
        Ok(())
    }

    fn cancelled(&self) -> &AtomicBool {
        self
    }
}

/// One request's account. Work is charged to it with [`Budget::spend`] before it is done.
pub struct Budget<'a> {
    pub limits: &'a Limits,
    host: &'a dyn Host,
    nanoseconds: AtomicU64,
    bytes: AtomicU64,
    scratch: AtomicU64,
    numbers: AtomicU64,
}

impl Default for Budget<'_> {
    /// The default limits, and no way to cancel.
    fn default() -> Self {
        Self::new(&Limits::DEFAULT, &NEVER_CANCELLED)
    }
}

impl<'a> Budget<'a> {
    pub fn new(limits: &'a Limits, host: &'a dyn Host) -> Self {
        Self { limits, host, nanoseconds: 0.into(), bytes: 0.into(), scratch: 0.into(), numbers: 0.into() }
    }

    /// For a caller in the same program, who is trusted with its time and memory.
    pub fn unlimited() -> Self {
        static NONE: Limits =
            Limits { numbers: usize::MAX, work_seconds: f64::INFINITY, memory_mib: usize::MAX, ..Limits::DEFAULT };
        Self::new(&NONE, &NEVER_CANCELLED)
    }

    /// Adds to the estimate, and refuses a total that is past a limit or that the host cannot take.
    pub fn spend(&self, cost: Cost) -> Result<()> {
        // The cap keeps the sums from wrapping, and is far past any limit.
        let add = |sum: &AtomicU64, part: f64| sum.fetch_add(part.min(1e17) as u64, Relaxed) as f64 + part;
        let total = Cost {
            nanoseconds: add(&self.nanoseconds, cost.nanoseconds),
            bytes: add(&self.bytes, cost.bytes),
            numbers: add(&self.numbers, cost.numbers),
            scratch: cost.scratch.max(self.scratch.fetch_max(cost.scratch as u64, Relaxed) as f64),
        };
        within(total.numbers as usize, self.limits.numbers, "numbers in one reply", "max-numbers")?;
        let (mib, limit) = ((total.peak_bytes() / f64::from(1 << 20)) as usize, self.limits.memory_mib);
        within(mib, limit, "MiB of memory, by estimate", "max-memory-mib")?;
        let (seconds, limit) = (total.nanoseconds / 1e9, self.limits.work_seconds);
        if seconds > limit {
            return Err(Code::OverLimit.because(format!(
                "That is an estimated {} seconds of work, and the limit is {limit} (--max-work-seconds). \
                 Ask for fewer steps, runs, rows or parameters.",
                crate::number::brief(seconds)
            )));
        }
        self.host.admit(total)
    }

    /// Whether this much more stays within the limit on work.
    pub fn has_time_for(&self, cost: Cost) -> bool {
        (self.nanoseconds.load(Relaxed) as f64 + cost.nanoseconds) / 1e9 <= self.limits.work_seconds
    }

    /// What runs that are past the limit on work get, in case they end early.
    pub fn trial_nanoseconds(&self) -> f64 {
        TRIAL_NANOSECONDS.min(0.25e9 * self.limits.work_seconds)
    }

    /// The most nanoseconds that runs of this cost take, once they have been charged.
    pub fn taken(&self, cost: Cost) -> f64 {
        if cost.nanoseconds / 1e9 > self.limits.work_seconds { self.trial_nanoseconds() } else { cost.nanoseconds }
    }

    /// Whether work of this cost should be shared among the cores. Waking them takes longer than a little of it.
    pub fn shares(&self, cost: Cost) -> bool {
        cost.nanoseconds > 200e3 && self.host.lends_cores()
    }

    /// Maps the items in order, on all cores if their `cost` is worth sharing.
    pub fn map<I: Sync, R: Send>(
        &self,
        cost: Cost,
        items: &[I],
        work: impl Fn(&I) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        if !self.shares(cost) {
            return items.iter().map(work).collect();
        }
        // Gathered first, so that of several errors the same one is always reported.
        items.par_iter().with_max_len(1).map(&work).collect::<Vec<_>>().into_iter().collect()
    }

    /// Long loops call this now and then, so that work stops when nobody waits for it.
    pub fn still_wanted(&self) -> Result<()> {
        if self.host.cancelled().load(Relaxed) {
            return Err(Code::Timeout.because("The work was stopped before it finished. Ask for less, or try again."));
        }
        Ok(())
    }
}
