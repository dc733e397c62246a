//! The limits on a request, and the estimate of work that is made before the work starts.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use crate::error::{Code, Result};

/// The most that one request may ask for.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Bytes in a request's body
    #[arg(long = "max-body-bytes", env = "STEPSIZE_MAX_BODY_BYTES", global = true, value_name = "N", default_value_t = Self::DEFAULT.body_bytes)]
    pub body_bytes: usize,
    /// Characters in a formula
    #[arg(long = "max-formula-length", env = "STEPSIZE_MAX_FORMULA_LENGTH", global = true, value_name = "N", default_value_t = Self::DEFAULT.formula_length)]
    pub formula_length: usize,
    /// Levels of nesting in a formula
    #[arg(long = "max-formula-depth", env = "STEPSIZE_MAX_FORMULA_DEPTH", global = true, value_name = "N", default_value_t = Self::DEFAULT.formula_depth)]
    pub formula_depth: usize,
    /// Parameters of a loss
    #[arg(long = "max-parameters", env = "STEPSIZE_MAX_PARAMETERS", global = true, value_name = "N", default_value_t = Self::DEFAULT.parameters)]
    pub parameters: usize,
    /// Steps in a run
    #[arg(long = "max-steps", env = "STEPSIZE_MAX_STEPS", global = true, value_name = "N", default_value_t = Self::DEFAULT.steps)]
    pub steps: usize,
    /// Rates in a sweep, and runs in a comparison
    #[arg(long = "max-rates", env = "STEPSIZE_MAX_RATES", global = true, value_name = "N", default_value_t = Self::DEFAULT.rates)]
    pub rates: usize,
    /// Cells in a phase map or a landscape
    #[arg(long = "max-cells", env = "STEPSIZE_MAX_CELLS", global = true, value_name = "N", default_value_t = Self::DEFAULT.cells)]
    pub cells: usize,
    /// Numbers in a reply
    #[arg(long = "max-numbers", env = "STEPSIZE_MAX_NUMBERS", global = true, value_name = "N", default_value_t = Self::DEFAULT.numbers)]
    pub numbers: usize,
    /// Estimated seconds of work on one core
    #[arg(long = "max-work-seconds", env = "STEPSIZE_MAX_WORK_SECONDS", global = true, value_name = "N", default_value_t = Self::DEFAULT.work_seconds)]
    pub work_seconds: f64,
    /// Estimated MiB of memory for one request
    #[arg(long = "max-memory-mib", env = "STEPSIZE_MAX_MEMORY_MIB", global = true, value_name = "N", default_value_t = Self::DEFAULT.memory_mib)]
    pub memory_mib: usize,
}

impl Limits {
    pub const DEFAULT: Self = Self {
        body_bytes: 32 << 20,
        formula_length: 10_000,
        formula_depth: 100,
        parameters: 1000,
        steps: 10_000_000,
        rates: 10_000,
        cells: 1024 * 1024,
        numbers: 10_000_000,
        work_seconds: 10.0,
        memory_mib: 512,
    };
}

/// Refuses a `count` of `things` above `limit`, naming the flag that sets it.
pub fn within(count: usize, limit: usize, things: &str, flag: &str) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(Code::OverLimit
        .because(format!("That is {count} {things}, and the limit is {limit} (--{flag}). Ask for fewer.")))
}

/// An estimate of what some work will take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// Time on one core.
    pub nanoseconds: f64,
    /// Memory that is held until the reply has been written.
    pub bytes: f64,
    /// Memory that is needed only for a while, so that only the largest such need counts.
    pub scratch: f64,
    /// Numbers that it puts in the reply.
    pub numbers: f64,
}

impl Cost {
    pub fn time(nanoseconds: f64) -> Self {
        Self { nanoseconds, ..Self::default() }
    }

    pub fn memory(bytes: f64) -> Self {
        Self { bytes, ..Self::default() }
    }

    pub fn scratch(bytes: f64) -> Self {
        Self { scratch: bytes, ..Self::default() }
    }

    /// The most memory that it holds at once.
    pub fn peak_bytes(self) -> f64 {
        self.bytes + self.scratch
    }

    /// Keeping and printing `count` numbers.
    pub fn reply(count: f64) -> Self {
        Self { nanoseconds: 25.0 * count, bytes: 8.0 * count, numbers: count, scratch: 0.0 }
    }
}

impl std::ops::Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            nanoseconds: self.nanoseconds + other.nanoseconds,
            bytes: self.bytes + other.bytes,
            numbers: self.numbers + other.numbers,
            scratch: self.scratch.max(other.scratch),
        }
    }
}

impl std::ops::Mul<f64> for Cost {
    type Output = Self;

    fn mul(self, times: f64) -> Self {
        Self {
            nanoseconds: self.nanoseconds * times,
            bytes: self.bytes * times,
            numbers: self.numbers * times,
            scratch: if times > 0.0 { self.scratch } else { 0.0 },
        }
    }
}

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
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self::new(&Limits::DEFAULT, &NEVER)
    }
}

impl<'a> Budget<'a> {
    pub fn new(limits: &'a Limits, host: &'a dyn Host) -> Self {
        Self { limits, host, nanoseconds: 0.into(), bytes: 0.into(), scratch: 0.into(), numbers: 0.into() }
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
