//! Numbers, formulas and per-parameter values, as requests spell them.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, Serializer};

use super::place_of;
use super::reader::FORMULA;
use super::schema::{described, reference};
use crate::error::{Code, Result, invalid, listed, quoted};
use crate::formula::canonical_name;
use crate::number::{Number, Scalar};

/// Lists of numbers that keep their fractions are short: a Hessian's row, or a sweep's rates.
const MOST_ITEMS: usize = 1 << 20;

pub(super) fn not_negative(number: &Number, field: impl fmt::Display) -> Result<Number> {
    if number.value() < 0.0 { Err(invalid(field, "This must be 0 or more.")) } else { Ok(number.clone()) }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        struct Real;

        impl Visitor<'_> for Real {
            type Value = Number;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("one number, such as 0.1 or \"2/3\"")
            }

            fn visit_f64<E>(self, value: f64) -> Result<Number, E> {
                Ok(Number::typed(value))
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Number, E> {
                text.parse().map_err(|error: crate::error::Error| E::custom(error.detail()))
            }
        }

        reader.deserialize_newtype_struct(FORMULA, Real)
    }
}

described!(Number as "Real", {
    "description": "A number, or a constant formula in a string. It means the decimal that was typed: 0.1 is one tenth.",
    "anyOf": [{ "type": "number" }, { "type": "string" }],
    "examples": [0.1, "2/3"]
});

/// A formula that has not been parsed yet.
#[derive(Clone, Debug, serde::Serialize)]
#[serde(transparent)]
pub struct FormulaText(pub String);

impl<'de> Deserialize<'de> for FormulaText {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        struct Text;

        impl Visitor<'_> for Text {
            type Value = FormulaText;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("a formula in a string")
            }

            fn visit_f64<E>(self, value: f64) -> Result<FormulaText, E> {
                Ok(FormulaText(Number::typed(value).to_string()))
            }

            fn visit_str<E>(self, text: &str) -> Result<FormulaText, E> {
                Ok(FormulaText(text.into()))
            }
        }

        reader.deserialize_newtype_struct(FORMULA, Text)
    }
}

described!(FormulaText as "Formula", { "type": "string", "description": "A formula, in plain text or LaTeX.", "examples": ["x^2/2"] });

/// A value for each parameter.
#[derive(Clone, Debug)]
pub enum Shaped<T> {
    All(T),
    List(Vec<T>),
    ByName(Vec<(String, T)>),
}

impl<T: Clone> Shaped<T> {
    /// The names that it declares, each in its one spelling.
    pub fn declared(&self) -> Vec<String> {
        let Self::ByName(entries) = self else { return Vec::new() };
        entries.iter().filter_map(|(name, _)| canonical_name(name)).collect()
    }

    /// Its entries, each under its name's one spelling, where only an object will do.
    pub fn by_name(&self) -> Result<Vec<(String, T)>> {
        let Self::ByName(entries) = self else {
            return Err(Code::InvalidValue.because("This must be an object by name, such as {\"a\": 3}."));
        };
        let mut seen = std::collections::HashSet::new();
        let named = |(typed, value): &(String, T)| match canonical_name(typed) {
            Some(name) if seen.insert(name.clone()) => Ok((name, value.clone())),
            Some(_) => Err(Code::Ambiguous.because(format!("{} is given twice. Keep one.", quoted(typed)))),
            None => Err(Code::InvalidValue
                .because(format!("{} is not a name. Use letters, then digits if need be.", quoted(typed)))),
        };
        entries.iter().map(named).collect()
    }

    /// One value for each of `names`. Where their order is in doubt, a list is taken only if `are_alike` says it cannot matter.
    pub fn spread(
        &self,
        names: &[String],
        has_clear_order: bool,
        are_alike: impl Fn(&T, &T) -> bool,
    ) -> Result<Vec<T>> {
        let mismatch = |detail: String| {
            Code::DimensionMismatch.because(format!("{detail} The parameters are {}.", listed(names, "and")))
        };
        match self {
            Self::All(value) => Ok(vec![value.clone(); names.len()]),
            Self::List(values) if values.len() != names.len() => {
                Err(mismatch(format!("The list has a length of {}, and it needs {}.", values.len(), names.len())))
            }
            Self::List(values) if has_clear_order || values.windows(2).all(|pair| are_alike(&pair[0], &pair[1])) => {
                Ok(values.clone())
            }
            Self::List(_) => Err(Code::Ambiguous.because(format!(
                "It is not clear in which order {} stand. Give an object by name, such as {{\"{}\": 1, …}}.",
                listed(names, "and"),
                names[0]
            ))),
            Self::ByName(entries) => {
                let mut values = vec![None; names.len()];
                for (name, value) in entries {
                    let place = place_of(name, names)?;
                    if values[place].replace(value.clone()).is_some() {
                        return Err(
                            Code::Ambiguous.because(format!("{} is given twice. Keep one.", quoted(&names[place])))
                        );
                    }
                }
                let complete = |(value, name): (Option<T>, &String)| {
                    value.ok_or_else(|| mismatch(format!("{} has no value.", quoted(name))))
                };
                values.into_iter().zip(names).map(complete).collect()
            }
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Shaped<T> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        struct Shape<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Shape<T> {
            type Value = Shaped<T>;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("a number, a list, or an object by name")
            }

            fn visit_f64<E: de::Error>(self, value: f64) -> Result<Shaped<T>, E> {
                T::deserialize(value.into_deserializer()).map(Shaped::All)
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Shaped<T>, E> {
                T::deserialize(text.into_deserializer()).map(Shaped::All)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Shaped<T>, A::Error> {
                short_list(items).map(Shaped::List)
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Shaped<T>, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Shaped::ByName)
            }
        }

        reader.deserialize_newtype_struct(FORMULA, Shape(PhantomData))
    }
}

/// Reads no more of a list than shows that it is past every limit.
pub(super) fn short_list<'de, A: SeqAccess<'de>, T: Deserialize<'de>>(mut items: A) -> Result<Vec<T>, A::Error> {
    std::iter::from_fn(|| items.next_element().transpose()).take(MOST_ITEMS).collect()
}

impl<T: Serialize> Serialize for Shaped<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::All(value) => value.serialize(out),
            Self::List(values) => out.collect_seq(values),
            Self::ByName(entries) => out.collect_map(entries.iter().map(|(name, value)| (name, value))),
        }
    }
}

/// Stands for [`Shaped`] in the description of the API.
pub struct PerParameter;

described!(PerParameter as "PerParameter", {
    "description": "One value for every parameter, a list in their order, or an object by name.",
    "anyOf": [
        reference::<Number>(),
        { "type": "array", "items": reference::<Number>() },
        { "type": "object", "additionalProperties": reference::<Number>() }
    ],
    "examples": [1, [1, 2], { "x": 1, "y": 2 }]
}, Number);

described!(crate::analysis::predict::Nested as "PredictedValues", {
    "description": "A number for each row, or a list for each: of its classes, or along a row of the grid. One that is not finite is null.",
    "anyOf": [
        { "type": "array", "items": { "type": ["number", "null"] } },
        { "type": "array", "items": { "type": "array", "items": { "type": ["number", "null"] } } },
        { "type": "array", "items": { "type": "array", "items": { "type": "array", "items": { "type": ["number", "null"] } } } }
    ]
});

described!(crate::analysis::landscape::Heights as "Heights", {
    "description": "A list along x, or a row for each y. A loss that is not finite is null.",
    "anyOf": [
        { "type": "array", "items": { "type": ["number", "null"] } },
        { "type": "array", "items": { "type": "array", "items": { "type": ["number", "null"] } } }
    ]
});
