//! Numbers: doubles, numbers that also know their fraction, rows of either, and printing.

mod print;
mod row;
mod scalar;
mod typed;
mod vector;

pub use print::{brief, figures, round_down, round_to};
pub use row::{LANES, Row, WIDE, lanes, vectorised};
pub use scalar::Scalar;
pub use typed::{Fraction, Number};
pub use vector::{add_scaled, distance, dot, norm};

/// Doubles this close, relative to their size, count as equal where no fraction can decide.
pub const ROUNDING: f64 = 1e-12;
