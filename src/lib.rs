//! What a learning rate does to gradient descent.
//!
//! ```
//! use stepsize::analysis::{Behavior, trajectory::classify};
//! use stepsize::{budget::Budget, request::Setup};
//!
//! let budget = Budget::default();
//! let setup = Setup::from_json(r#"{"loss": "24.5w^2", "learning_rate": "2/49"}"#, &budget)?;
//! assert_eq!(classify(setup, &budget)?.verdict.behavior, Behavior::Edge);
//! # Ok::<(), stepsize::error::Error>(())
//! ```
//!
//! Everything but [`api`] and [`server`] is pure: no clock, no I/O, and the same bits on every CPU.

pub mod analysis;
pub mod api;
pub mod budget;
pub mod descent;
pub mod diagnosis;
pub mod error;
pub mod formula;
pub mod homework;
pub mod lessons;
pub mod loss;
pub mod number;
pub mod render;
pub mod request;
pub mod server;
pub mod table;
