//! Lists of rates, and evenly spaced values.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde_json::json;

use super::positive;
use super::reader::{FORMULA, one_of};
use super::schema::{choice, described, reference};
use super::values::short_list;
use crate::analysis::{Scale, Span};
use crate::budget::{Limits, within};
use crate::error::{At, Code, Result};
use crate::number::{Number, Scalar};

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
