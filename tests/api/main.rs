//! The routes, through the same router that the server uses. One program, so that it is linked once.

mod description;
mod docs;
mod support;
