//! A request before it has a type: JSON, with lists and tables of numbers packed flat.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, Serializer};

use crate::error::{Code, Result};

/// Values other than packed numbers take some forty bytes each, however short their text.
const MOST_LOOSE_VALUES: usize = 2_000_000;
const MOST_LEVELS: usize = 32;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Input {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    /// Text from a URL's query, in which a space may have been typed as `+`.
    QueryText(String),
    /// A list of numbers only.
    Numbers(Vec<f64>),
    /// A list of equally long lists of numbers, one after another.
    Rows {
        width: u32,
        numbers: Vec<f64>,
    },
    List(Vec<Input>),
    Object(Vec<(String, Input)>),
}

impl Input {
    pub fn from_json(text: &str) -> Result<Self> {
        let room = Cell::new(MOST_LOOSE_VALUES);
        let mut parser = serde_json::Deserializer::from_str(text);
        let parsed =
            Packer { room: &room, levels: 0 }.deserialize(&mut parser).and_then(|input| parser.end().map(|()| input));
        parsed.map_err(|error| match error.is_data() {
            true => {
                Code::OverLimit.because(format!("The JSON holds {error}. Send less at a time, or a table as `csv`."))
            }
            false => Code::MalformedJson.because(format!(
                "The body is not JSON: {error}. Names and text go in double quotes, and a backslash is doubled. \
                 To send a table, set Content-Type: text/csv."
            )),
        })
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) | Self::QueryText(text) = self { Some(text) } else { None }
    }

    pub fn get(&self, field: &str) -> Option<&Self> {
        let Self::Object(entries) = self else { return None };
        entries.iter().find(|(name, _)| name == field).map(|(_, value)| value)
    }

    /// Removes a field of an object.
    pub fn take(&mut self, field: &str) -> Option<Self> {
        let Self::Object(entries) = self else { return None };
        entries.iter().position(|(name, _)| name == field).map(|place| entries.remove(place).1)
    }

    /// Replaces fields of an object with those of another.
    pub fn overlay(&mut self, other: Self) {
        if let (Self::Object(entries), Self::Object(others)) = (self, other) {
            let replaced: std::collections::HashSet<&str> = others.iter().map(|(name, _)| name.as_str()).collect();
            entries.retain(|(name, _)| !replaced.contains(name.as_str()));
            entries.extend(others);
        }
    }

    /// A list's items, however it is packed.
    pub fn into_items(self) -> Result<Vec<Self>, Self> {
        match self {
            Self::Numbers(numbers) => Ok(numbers.into_iter().map(Self::Number).collect()),
            Self::Rows { width, numbers } => {
                Ok(numbers.chunks(width as usize).map(|row| Self::Numbers(row.to_vec())).collect())
            }
            Self::List(items) => Ok(items),
            other => Err(other),
        }
    }

    /// Calls `change` on every text, at any depth.
    pub fn for_each_text(&mut self, change: &mut impl FnMut(&mut Self)) {
        match self {
            Self::Text(_) | Self::QueryText(_) => change(self),
            Self::List(items) => items.iter_mut().for_each(|item| item.for_each_text(change)),
            Self::Object(entries) => entries.iter_mut().for_each(|(_, value)| value.for_each_text(change)),
            _ => {}
        }
    }
}

#[derive(Clone, Copy)]
struct Packer<'a> {
    room: &'a Cell<usize>,
    levels: usize,
}

impl Packer<'_> {
    fn take_room<E: de::Error>(self, values: usize) -> Result<(), E> {
        let left = self.room.get().checked_sub(values);
        let full =
            || E::custom(format_args!("more than the limit of {MOST_LOOSE_VALUES} values outside lists of numbers"));
        left.map(|left| self.room.set(left)).ok_or_else(full)
    }

    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        if self.levels == MOST_LEVELS {
            return Err(E::custom(format_args!("more than the limit of {MOST_LEVELS} levels")));
        }
        Ok(Self { levels: self.levels + 1, ..self })
    }

    /// Carries on with a list that has turned out not to be regular.
    fn loosely<'de, A: SeqAccess<'de>>(self, packed: Input, odd_one: Input, mut rest: A) -> Result<Input, A::Error> {
        self.take_room(match &packed {
            Input::Rows { width, numbers } => numbers.len() / *width as usize,
            Input::Numbers(numbers) => numbers.len(),
            _ => 0,
        })?;
        let mut items = packed.into_items().unwrap_or_default();
        items.push(odd_one);
        while let Some(item) = rest.next_element_seed(self)? {
            self.take_room(1)?;
            items.push(item);
        }
        Ok(Input::List(items))
    }
}

impl<'de> DeserializeSeed<'de> for Packer<'_> {
    type Value = Input;

    #[inline]
    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Input, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Packer<'_> {
    type Value = Input;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("any JSON")
    }

    fn visit_unit<E>(self) -> Result<Input, E> {
        Ok(Input::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Input, E> {
        Ok(Input::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Input, E> {
        Ok(Input::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Input, E> {
        Ok(Input::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Input, E> {
        Ok(Input::Number(value))
    }

    fn visit_str<E>(self, text: &str) -> Result<Input, E> {
        Ok(Input::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Input, A::Error> {
        let inner = self.deeper()?;
        let (mut numbers, mut width) = (Vec::new(), 0);
        let packed = |numbers, width| {
            if width == 0 { Input::Numbers(numbers) } else { Input::Rows { width: width as u32, numbers } }
        };
        while let Some(item) = items.next_element_seed(inner)? {
            match item {
                Input::Number(number) if width == 0 => {
                    numbers.reserve(if numbers.is_empty() { 8 } else { 0 });
                    numbers.push(number);
                }
                Input::Numbers(row) if !row.is_empty() && (row.len() == width || numbers.is_empty()) => {
                    width = row.len();
                    numbers.extend_from_slice(&row);
                }
                odd_one => return inner.loosely(packed(numbers, width), odd_one, items),
            }
        }
        Ok(packed(numbers, width))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Input, A::Error> {
        let (inner, mut entries) = (self.deeper()?, Vec::new());
        while let Some(name) = map.next_key::<String>()? {
            self.take_room(2)?;
            entries.push((name, map.next_value_seed(inner)?));
        }
        Ok(Input::Object(entries))
    }
}

/// For a field that takes any JSON.
impl<'de> de::Deserialize<'de> for Input {
    fn deserialize<D: de::Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        Packer { room: &Cell::new(MOST_LOOSE_VALUES), levels: 0 }.deserialize(reader)
    }
}

impl Serialize for Input {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => out.serialize_unit(),
            Self::Bool(value) => out.serialize_bool(*value),
            Self::Number(whole) if whole.fract() == 0.0 && whole.abs() < 1e15 => out.serialize_i64(*whole as i64),
            Self::Number(number) => out.serialize_f64(*number),
            Self::Text(text) | Self::QueryText(text) => out.serialize_str(text),
            Self::Numbers(numbers) => out.collect_seq(numbers.iter().copied().map(Self::Number)),
            Self::Rows { width, numbers } => {
                out.collect_seq(numbers.chunks(*width as usize).map(|row| Self::Numbers(row.to_vec())))
            }
            Self::List(items) => out.collect_seq(items),
            Self::Object(entries) => out.collect_map(entries.iter().map(|(name, value)| (name, value))),
        }
    }
}

super::schema::described!(Input as "Json", { "description": "Any JSON value." });
