//! The real program, on loopback.

mod access;
mod call;
mod deadlines;
mod http;
mod load;
mod observing;
mod program;
