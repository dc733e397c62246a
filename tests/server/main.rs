//! The real program, on loopback.

mod access;
mod call;
mod deadlines;
mod load;
mod observing;
mod program;
