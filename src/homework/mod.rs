//! Homework: worked solutions, grading, and exercises with each student's own numbers.
//!
//! A teacher's questions become an [`AnswerKey`], which works out every key and every wrong method once. Marking a
//! student then only reads answers and compares them.

pub mod answer;
mod answer_key;
mod ask;
pub mod batch;
mod class;
mod closed;
pub mod exercise;
pub mod explain;
mod feedback;
mod follow;
pub mod grade;
mod key;
mod marker;
mod mistake;
mod replay;
pub mod review;
mod spell;
mod symbols;
mod task;
mod tolerance;
mod wrong_method;

pub use answer_key::{AnswerKey, QuestionRequest, Sheet};
pub use ask::Ask;
pub use key::Status;
pub use mistake::{Mistake, Mistakes};
pub use tolerance::Tolerance;
