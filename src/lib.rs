//! What a learning rate does to gradient descent.

pub mod budget;
pub mod descent;
pub mod diagnosis;
pub mod error;
pub mod formula;
pub mod loss;
pub mod number;
pub mod table;
