//! Parameters by name.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::error::{Code, Result, listed, quoted};
use crate::formula::canonical_name;

/// The place of the parameter that is called `typed`, in any spelling.
pub fn place_of(typed: &str, names: &[String]) -> Result<usize> {
    let exactly = |wanted: &str| names.iter().position(|name| name == wanted);
    let place = exactly(typed)
        .or_else(|| exactly(&canonical_name(typed)?))
        .or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(typed)));
    place.ok_or_else(|| {
        Code::DimensionMismatch.because(format!(
            "{} is not a parameter. The parameters are {}.",
            quoted(typed),
            listed(names, "and")
        ))
    })
}

/// Values that are written as an object, by the parameters' names.
#[derive(Clone, Debug)]
pub struct Named<T> {
    /// The names, in order.
    pub names: Arc<[String]>,
    /// A value for each.
    pub values: Vec<T>,
}

impl<T> Named<T> {
    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.names.iter().map(String::as_str).zip(&self.values)
    }
}

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.iter())
    }
}
