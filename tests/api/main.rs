//! The routes, through the same router that the server uses. One program, so that it is linked once.

mod description;
mod diagnose;
mod docs;
mod files;
mod support;
