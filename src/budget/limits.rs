//! The limits on a request.

use crate::error::{Code, Result};

/// The most that one request may ask for.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "server", derive(clap::Args))]
#[cfg_attr(feature = "server", command(next_help_heading = "Limits"))]
pub struct Limits {
    /// Bytes in a request's body
    #[cfg_attr(feature = "server", arg(long = "max-body-bytes", env = "STEPSIZE_MAX_BODY_BYTES", global = true, value_name = "N", default_value_t = Self::DEFAULT.body_bytes))]
    pub body_bytes: usize,
    /// Characters in a formula
    #[cfg_attr(feature = "server", arg(long = "max-formula-length", env = "STEPSIZE_MAX_FORMULA_LENGTH", global = true, value_name = "N", default_value_t = Self::DEFAULT.formula_length))]
    pub formula_length: usize,
    /// Levels of nesting in a formula
    #[cfg_attr(feature = "server", arg(long = "max-formula-depth", env = "STEPSIZE_MAX_FORMULA_DEPTH", global = true, value_name = "N", default_value_t = Self::DEFAULT.formula_depth))]
    pub formula_depth: usize,
    /// Parameters of a loss
    #[cfg_attr(feature = "server", arg(long = "max-parameters", env = "STEPSIZE_MAX_PARAMETERS", global = true, value_name = "N", default_value_t = Self::DEFAULT.parameters))]
    pub parameters: usize,
    /// Parameters of a network
    #[cfg_attr(feature = "server", arg(long = "max-network-parameters", env = "STEPSIZE_MAX_NETWORK_PARAMETERS", global = true, value_name = "N", default_value_t = Self::DEFAULT.network_parameters))]
    pub network_parameters: usize,
    /// Steps in a run
    #[cfg_attr(feature = "server", arg(long = "max-steps", env = "STEPSIZE_MAX_STEPS", global = true, value_name = "N", default_value_t = Self::DEFAULT.steps))]
    pub steps: usize,
    /// Rates in a sweep, and runs in a comparison
    #[cfg_attr(feature = "server", arg(long = "max-rates", env = "STEPSIZE_MAX_RATES", global = true, value_name = "N", default_value_t = Self::DEFAULT.rates))]
    pub rates: usize,
    /// Cells in a phase map or a landscape
    #[cfg_attr(feature = "server", arg(long = "max-cells", env = "STEPSIZE_MAX_CELLS", global = true, value_name = "N", default_value_t = Self::DEFAULT.cells))]
    pub cells: usize,
    /// Numbers in a reply
    #[cfg_attr(feature = "server", arg(long = "max-numbers", env = "STEPSIZE_MAX_NUMBERS", global = true, value_name = "N", default_value_t = Self::DEFAULT.numbers))]
    pub numbers: usize,
    /// Estimated seconds of work on one core
    #[cfg_attr(feature = "server", arg(long = "max-work-seconds", env = "STEPSIZE_MAX_WORK_SECONDS", global = true, value_name = "N", default_value_t = Self::DEFAULT.work_seconds))]
    pub work_seconds: f64,
    /// Estimated MiB of memory for one request
    #[cfg_attr(feature = "server", arg(long = "max-memory-mib", env = "STEPSIZE_MAX_MEMORY_MIB", global = true, value_name = "N", default_value_t = Self::DEFAULT.memory_mib))]
    pub memory_mib: usize,
}

impl Limits {
    pub const DEFAULT: Self = Self {
        body_bytes: 32 << 20,
        formula_length: 10_000,
        formula_depth: 100,
        parameters: 1000,
        network_parameters: 50_000,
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
