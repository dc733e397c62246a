//! What a learning rate does to gradient descent.
//!
//! Make a [`Problem`], and ask it for a run, a verdict, a bound, a sweep or a map:
//!
//! ```
//! use stepsize::{Action, Formula, Method, Problem};
//!
//! let problem = Problem::new("(w - 3)^2".parse::<Formula>()?).start([1.0]).optimizer(Method::Momentum);
//! let verdict = problem.classify(2.0)?.verdict;
//! assert_eq!((verdict.action, verdict.suggested_rate), (Action::LowerRate, Some(0.95)));
//! # Ok::<(), stepsize::Error>(())
//! ```
//!
//! A loss of your own implements [`Objective`], and an optimiser [`Rule`]. All of this is pure: no clock, no I/O, and
//! the same bits on every CPU. The default feature `server` adds the HTTP service.

#![deny(missing_docs)]
// Reading requests and writing replies serve only the service.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

// The hidden modules are for the program, its benchmarks and its fuzzers.
mod analysis;
#[cfg(feature = "server")]
#[doc(hidden)]
pub mod api;
#[doc(hidden)]
pub mod budget;
mod descent;
#[doc(hidden)]
pub mod diagnosis;
mod error;
#[doc(hidden)]
pub mod formula;
#[doc(hidden)]
pub mod homework;
#[doc(hidden)]
pub mod lessons;
mod loss;
mod number;
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod request;
#[cfg(feature = "server")]
#[doc(hidden)]
pub mod server;
#[doc(hidden)]
pub mod table;

pub use analysis::bound::{Bound, Scope};
pub use analysis::compare::Comparison;
pub use analysis::gradient::Derivatives;
pub use analysis::landscape::Landscape;
pub use analysis::phase_map::{Axis, PhaseMap};
pub use analysis::sweep::Sweep;
pub use analysis::trajectory::{Classification, Series, Trajectory};
pub use analysis::{Action, Basis, Behavior, Case, Outcome, Scale, Speed, Status, Verdict};
pub use budget::Work;
pub use descent::{
    Anneal, Clip, Convention, Entry, Family, Method, Noise, Optimizer, Precision, Problem, Recurrence, Rule, Schedule,
    Setting, Update,
};
pub use error::{Code, Error, Result};
pub use formula::Formula;
pub use loss::{Loss, Objective};
pub use number::{Number, Scalar};

/// A learning rate. Parsed from text such as `"2/49"`, it keeps its fraction, and verdicts at a boundary are exact.
pub type Rate = Number;
