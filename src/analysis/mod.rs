//! What runs mean: one function for each question that can be asked of a problem.

mod advice;
pub mod bound;
mod closed_form;
pub mod compare;
mod contours;
pub mod gradient;
pub mod landscape;
mod minimum;
mod observed;
mod outcome;
pub mod phase_map;
mod ranking;
mod scaling;
pub mod sweep;
mod threshold;
pub mod trajectory;
mod verdict;
mod zones;

pub(crate) use advice::count;
pub use closed_form::{ClosedForm, Recurrence};
pub use minimum::{Downhill, downhill};
pub use outcome::{Outcome, Point, Status};
pub use verdict::{Basis, Behavior, Case, Judge, Judgement, Speed, Verdict};
pub use zones::{Response, Zone};

/// For a route with no fields but the problem's.
#[derive(Clone, Copy, Debug, Default, serde::Deserialize, utoipa::ToSchema)]
pub struct NoOptions {}
