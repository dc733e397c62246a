//! The update rules. A new one is a file with a [`Rule`] in it, and a line in the list below.

mod adadelta;
mod adam;
mod gd;
mod lion;
mod method;
mod momentum;
mod newton;
mod root_scaled;
mod rule;
mod update;

pub(super) use method::Kernel;
pub use rule::Rule;
pub use update::{Entry, Update};

method::methods! {
    Gd => gd::Gd,
    Momentum => momentum::Momentum,
    Nesterov => momentum::Nesterov,
    Adagrad => root_scaled::Adagrad,
    Rmsprop => root_scaled::Rmsprop,
    Adadelta => adadelta::Adadelta,
    Adam => adam::Adam,
    Adamw => adam::Adamw,
    Lion => lion::Lion,
    Newton => newton::Newton,
    Preconditioned => newton::Preconditioned,
}
