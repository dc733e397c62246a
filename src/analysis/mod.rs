//! What runs mean: one function for each question that can be asked of a problem.

mod behavior;
pub mod bound;
mod closed_form;
pub mod compare;
mod contours;
pub mod gradient;
pub mod landscape;
mod minimum;
mod outcome;
pub mod phase_map;
mod ranking;
mod scaling;
mod sharpness;
pub mod sweep;
pub mod trajectory;
mod verdict;
mod zones;

pub(crate) use crate::error::count;
pub use behavior::{Behavior, Case, Speed};
pub use closed_form::{ClosedForm, Recurrence};
pub use minimum::{Downhill, downhill};
pub use outcome::{Outcome, Point, Status};
pub use verdict::{Action, Basis, Fate, Judge, Starts, Verdict};
pub use zones::{Response, Zone};

/// For a route with no fields but the problem's.
#[derive(Clone, Copy, Debug, Default, serde::Deserialize, utoipa::ToSchema)]
pub struct NoOptions {}
