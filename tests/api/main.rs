//! The routes, through the same router that the server uses. One program, so that it is linked once.

mod classify;
mod description;
mod diagnose;
mod docs;
mod exercises;
mod explain;
mod exports;
mod files;
mod grade;
mod grade_batch;
mod landscape;
mod lessons;
mod limits;
mod mutations;
mod optimizers;
mod pictures;
mod requests;
mod stability_bound;
mod support;
mod sweep;
mod terminal;
mod trajectory;
mod verdicts;
mod words;
