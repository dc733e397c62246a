//! What runs mean: one function for each question that can be asked of a problem.

mod behavior;
pub mod bound;
mod closed_form;
pub mod compare;
pub(crate) mod contours;
mod front_door;
pub mod gradient;
pub mod landscape;
mod minimum;
mod named;
mod outcome;
pub mod phase_map;
pub mod predict;
mod ranking;
mod scaling;
mod series;
mod span;
pub mod sweep;
pub mod trajectory;
mod verdict;
mod zones;

pub use crate::descent::Recurrence;
pub(crate) use crate::error::count;
pub use behavior::{Behavior, Case, Speed};
pub use closed_form::ClosedForm;
pub use minimum::{Downhill, downhill};
pub use named::{Named, place_of, sort_spans, span_of};
pub use outcome::{Outcome, Point, Status};
pub use span::{Scale, Span};
pub use verdict::{Action, Basis, Fate, Judge, Starts, Verdict};
pub use zones::{Response, Zone};
