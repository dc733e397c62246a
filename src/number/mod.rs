//! Numbers: doubles, numbers that also know their fraction, rows of either, and printing.

mod eigen;
pub mod exp;
mod head_start;
mod lanczos;
mod print;
mod random;
mod row;
mod scalar;
mod solve;
mod typed;
mod vector;

pub use eigen::{Mode, orthogonal_modes, symmetric_modes};
pub use exp::sigmoid;
pub use lanczos::{scattered, top_mode};
pub use print::{brief, figures, limit, round_down, round_to};
pub use random::Random;
pub(crate) use row::{BATCH, by_groups};
pub use row::{LANES, Row, WIDE, copy_lanes, lane_of, lanes, no_vectors_across, round_to_float32, vectorised};
pub use scalar::Scalar;
pub use solve::{Factored, solve_positive};
pub use typed::Number;
pub use vector::{add_scaled, distance, dot, fold_in_parts, norm, range, total};

use crate::error::{Result, invalid};

/// Doubles this close, relative to their size, count as equal where no fraction can decide.
pub const ROUNDING: f64 = 1e-12;

/// Whether `later` is above `earlier` by more than the rounding of losses that began at `first`.
pub fn is_rise(earlier: f64, later: f64, first: f64) -> bool {
    later - earlier > ROUNDING * (earlier.abs() + first.abs())
}

/// Refuses a number that is not above zero.
pub fn positive(number: &Number, field: impl std::fmt::Display) -> Result<()> {
    if number.value() > 0.0 {
        Ok(())
    } else {
        Err(invalid(field, format!("This must be above zero, but it is {}.", brief(number.value()))))
    }
}
