//! The problem, the update rules and the only descent loop.
//!
//! An [`Executor`] moves a [`State`] on, in doubles or in fractions, for one run or a row of them. The stages around
//! its rule shape each update, and [`Observer`]s watch. [`run_one`], [`record`] and [`run_many`] put those together.

mod early;
mod executor;
mod many;
mod observers;
mod optimizer;
mod problem;
mod recurrence;
mod rest;
mod rules;
mod run;
mod schedule;
mod shaping;
mod single;
mod snapshot;
mod stages;
mod state;

pub use early::charge_runs;
pub use executor::{Executor, Observer};
pub use many::{Arrival, Varied, race, run_many};
pub use observers::{Cancel, OnStretch, Quantity, Recorded, STRETCH};
pub use optimizer::{Convention, Family, Optimizer, Setting};
pub use problem::{Problem, needed_rate};
pub use recurrence::Recurrence;
pub use rules::{Entry, Method, Rule, Update};
pub use run::{Band, Detail, End, Overflow, Run, WINDOW};
pub use schedule::{Anneal, Schedule};
pub use shaping::{Clip, LineSearch, Measure, Noise, Precision, Stop};
pub use single::{Wanted, record, run_one};
pub use snapshot::{DrawsSoFar, Snapshot};
pub use stages::Stage;
pub use state::{Knob, State};
