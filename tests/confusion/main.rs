//! The diagnosis on runs whose cause is known from how they were set up, never from how their logs look.
//!
//! `cargo test --test confusion -- --nocapture --test-threads 1` prints the tables in `docs/diagnose.md`.

mod classifier;
mod convex;
mod networks;
mod runs;

/// Thresholds are tuned on seeds below this one, and judged from it on.
const FIRST_SEED: u64 = 3000;
