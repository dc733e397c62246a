//! What a learning rate does to gradient descent.

pub mod budget;
pub mod error;
pub mod number;
pub mod table;
