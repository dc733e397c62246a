//! Lists of rates, and evenly spaced values.

use std::fmt;

use serde::de::{Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::reader::{FORMULA, one_of};
use super::schema::{choice, described, reference};
use super::values::short_list;
use super::{invalid, positive};
use crate::budget::{Limits, within};
use crate::error::{At, Code, Result};
use crate::number::{Number, Scalar, round_to};

/// Equal steps, or equal ratios.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scale {
    #[default]
    Linear,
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

#[derive(Clone, Debug)]
pub enum Rates {
    List(Vec<Number>),
    Spaced(Spaced),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spaced {
    Log(Span),
    Linear(Span),
}

impl Rates {
    pub fn values(self, limits: &Limits) -> Result<Vec<Number>> {
        let limit = |count| within(count, limits.rates, "rates", "max-rates");
        let (span, scale, name) = match self {
            Self::List(rates) if rates.is_empty() => {
                return Err(Code::InvalidValue.because("The list is empty. Give some rates, or leave the field out."));
            }
            Self::List(rates) => {
                limit(rates.len())?;
                return rates.iter().enumerate().try_for_each(|(place, rate)| positive(rate, place)).map(|()| rates);
            }
            Self::Spaced(Spaced::Log(span)) => (span, Scale::Log, "log"),
            Self::Spaced(Spaced::Linear(span)) => (span, Scale::Linear, "linear"),
        };
        let checked = || limit(span.count).at("count").and(positive(&span.from, "from")).and(positive(&span.to, "to"));
        checked().and_then(|()| span.values(scale)).at(name)
    }
}

impl<'de> Deserialize<'de> for Rates {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        struct ListOrSpan;

        impl<'de> Visitor<'de> for ListOrSpan {
            type Value = Rates;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("a list of rates, or {\"log\": {\"from\": 0.001, \"to\": 1, \"count\": 7}}")
            }

            fn visit_f64<E>(self, rate: f64) -> Result<Rates, E> {
                Ok(Rates::List(vec![Number::typed(rate)]))
            }

            fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<Rates, E> {
                Number::deserialize(text.into_deserializer()).map(|rate| Rates::List(vec![rate]))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Rates, A::Error> {
                short_list(items).map(Rates::List)
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Rates, A::Error> {
                one_of(map, &["log", "linear"]).map(Rates::Spaced)
            }
        }

        reader.deserialize_newtype_struct(FORMULA, ListOrSpan)
    }
}

described!(Rates as "Rates", {
    "description": "A list of rates, or a range of them.",
    "anyOf": [
        { "type": "array", "items": reference::<Number>(), "minItems": 1 },
        choice("log", "Rates in equal ratios.", json!({ "anyOf": [reference::<Span>()] })),
        choice("linear", "Rates in equal steps.", json!({ "anyOf": [reference::<Span>()] }))
    ]
}, Number, Span);
