//! The routes: how a call becomes a typed request, an answer, and bytes. Nothing here waits or listens.

mod call;
mod endpoint;
pub mod openapi;
mod problem_details;
mod routes;

pub use crate::render::View;
pub use call::{Call, NoOptions, Plain, Readable, WithProblem};
pub use endpoint::{Answer, Endpoint, Route, Writer};
pub use problem_details::{ProblemDetails, problem, status_of};
pub use routes::ROUTES;
pub use routes::grade::as_asked_by_query;
