//! Evenly spaced values.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::error::{Result, invalid};
use crate::number::{Number, Scalar, positive, round_to};

/// Equal steps, or equal ratios.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scale {
    /// Equal steps.
    #[default]
    Linear,
    /// Equal ratios.
    Log,
}

/// Evenly spaced values, both ends included.
#[derive(Clone, Debug, Deserialize, ToSchema)]
pub struct Span {
    /// The first value.
    /// Example: `0.001`.
    pub from: Number,
    /// The last value.
    /// Example: `1`.
    pub to: Number,
    /// How many.
    #[schema(minimum = 1, examples(7))]
    pub count: usize,
}

impl Span {
    pub fn values(&self, scale: Scale) -> Result<Vec<Number>> {
        if self.count == 0 || (self.count == 1 && self.from != self.to) {
            return Err(invalid(
                "count",
                "Both ends are included, so this must be 2 or more, or 1 where they are equal.",
            ));
        }
        if scale == Scale::Log {
            for (end, field) in [(&self.from, "from"), (&self.to, "to")] {
                positive(end, field).map_err(|_| {
                    invalid(field, "A log scale needs both ends above zero. Start from a small number such as 1e-6.")
                })?;
            }
        }
        let intervals = (self.count - 1) as f64;
        let (from, to) = (libm::log10(self.from.value()), libm::log10(self.to.value()));
        let stride = self.to.clone() / Number::typed(intervals) - self.from.clone() / Number::typed(intervals);
        // A fraction this long lands on no fence, and would make each value slow.
        let stride = if stride.weight() + self.from.weight() > 8 { Number::inexact(stride.value()) } else { stride };
        let value = |place: usize| match scale {
            _ if place == 0 => self.from.clone(),
            _ if place + 1 == self.count => self.to.clone(),
            Scale::Linear => self.from.clone() + stride.clone() * Number::typed(place as f64),
            Scale::Log => {
                // A value that is a short decimal but for rounding is that decimal, so that a sweep can land on a fence.
                let value = libm::pow(10.0, from + (to - from) * place as f64 / intervals);
                let short = round_to(value, 8);
                Number::typed(if (short - value).abs() <= 1e-13 * value { short } else { value })
            }
        };
        Ok((0..self.count).map(value).collect())
    }
}
