//! Parameters by name.

use std::ops::Range;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::error::{Code, Result, listed, quoted};
use crate::formula::canonical_name;
use crate::loss::Loss;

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

/// The places of the parameter, or of the group such as a layer, that is called `typed`.
pub fn span_of(typed: &str, loss: &Loss) -> Result<Range<usize>> {
    let groups = loss.objective().groups();
    if let Some((_, span)) = groups.iter().find(|(name, _)| name.eq_ignore_ascii_case(typed)) {
        return Ok(span.clone());
    }
    place_of(typed, loss.names()).map(|place| place..place + 1).map_err(|error| match &groups[..] {
        [] => error,
        _ => Code::DimensionMismatch.because(format!(
            "{} is not a parameter or a layer. The layers are {}.",
            quoted(typed),
            listed(groups.iter().map(|(name, _)| name), "and")
        )),
    })
}

/// Puts runs of parameters in order, and refuses any that overlap.
pub fn sort_spans<T>(spans: &mut [(Range<usize>, T)]) -> Result<()> {
    spans.sort_by_key(|(span, _)| span.start);
    if spans.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start) {
        return Ok(());
    }
    Err(Code::Ambiguous.because("A parameter has two factors on its rate. Name it once, by itself or by its layer."))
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
