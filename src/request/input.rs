//! A request before it has a type: JSON, with lists and tables of numbers packed flat.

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
        let mut packer = Packer::new();
        match super::json::parse(text, |parser| packer.input(parser)) {
Ok(input) => Ok(input),
            Err(_) if packer.room == 0 => Err(Code::OverLimit.because(format!(
                "The JSON holds more than the limit of {MOST_LOOSE_VALUES} values outside lists of numbers. Send less at a time, or a table as `csv`."
            ))),
            Err(_) if packer.levels > MOST_LEVELS => Err(Code::OverLimit.because(format!("The JSON is nested past the limit of {MOST_LEVELS} levels. Flatten it."))),
            Err(error) => Err(Code::MalformedJson.because(format!(
                "The body is not JSON: {error}. Names and text go in double quotes, and a backslash is doubled. \
                 To send a table, set Content-Type: text/csv."
            ))),
        }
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

/// Builds an [`Input`]. Numbers go straight onto one stack, where a table's rows end up side by side.
struct Packer {
    stack: Vec<f64>,
    room: usize,
    levels: usize,
}

/// What has just been read.
enum Packed {
    /// One number, which is on the stack.
    Number,
    /// A list of this many numbers, which are on the stack.
    Numbers(usize),
    Other(Box<Input>),
}

impl Packer {
    fn new() -> Self {
        Self { stack: Vec::new(), room: MOST_LOOSE_VALUES, levels: 0 }
    }

    fn input<'de, D: de::Deserializer<'de>>(&mut self, parser: D) -> Result<Input, D::Error> {
        parser.deserialize_any(&mut *self).map(|packed| self.unpack(packed))
    }

    fn take_from(&mut self, start: usize) -> Vec<f64> {
        if start == 0 { std::mem::take(&mut self.stack) } else { self.stack.split_off(start) }
    }

    fn unpack(&mut self, packed: Packed) -> Input {
        match packed {
            Packed::Number => self.stack.pop().map_or(Input::Null, Input::Number),
            Packed::Numbers(count) => Input::Numbers(self.take_from(self.stack.len() - count)),
            Packed::Other(input) => *input,
        }
    }

    /// The numbers from `start` on, as rows unless `width` is 0.
    fn list_from(&mut self, start: usize, width: usize) -> Input {
        let numbers = self.take_from(start);
        if width == 0 { Input::Numbers(numbers) } else { Input::Rows { width: width as u32, numbers } }
    }

    fn take_room<E: de::Error>(&mut self, values: usize) -> Result<(), E> {
        self.room = self.room.saturating_sub(values);
        if self.room == 0 { Err(E::custom("There are too many values.")) } else { Ok(()) }
    }

    #[inline]
    fn nested<T, E: de::Error>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        self.levels += 1;
        if self.levels > MOST_LEVELS {
            return Err(E::custom("There are too many levels."));
        }
        read(self).inspect(|_| self.levels -= 1)
    }

    #[inline]
    fn list<'de, A: SeqAccess<'de>>(&mut self, mut items: A) -> Result<Packed, A::Error> {
        let (start, mut width) = (self.stack.len(), 0);
        while let Some(item) = items.next_element_seed(&mut *self)? {
            match item {
                Packed::Number if width == 0 => {}
                Packed::Numbers(count) if count > 0 && (count == width || self.stack.len() - count == start) => {
                    width = count
                }
                odd_one => return self.loose_list(start, width, odd_one, items),
            }
        }
        Ok(if width == 0 {
            Packed::Numbers(self.stack.len() - start)
        } else {
            Packed::Other(self.list_from(start, width).into())
        })
    }

    /// Carries on with a list that has turned out not to be regular.
    #[cold]
    fn loose_list<'de, A: SeqAccess<'de>>(
        &mut self,
        start: usize,
        width: usize,
        odd_one: Packed,
        mut rest: A,
    ) -> Result<Packed, A::Error> {
        let odd_one = self.unpack(odd_one);
        self.take_room(1 + (self.stack.len() - start) / width.max(1))?;
        let mut items = self.list_from(start, width).into_items().unwrap_or_default();
        items.push(odd_one);
        while let Some(item) = rest.next_element_seed(&mut *self)? {
            self.take_room(1)?;
            items.push(self.unpack(item));
        }
        Ok(Packed::Other(Input::List(items).into()))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Packer {
    type Value = Packed;

    #[inline]
    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Packed, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Packer {
    type Value = Packed;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("any JSON")
    }

    fn visit_unit<E>(self) -> Result<Packed, E> {
        Ok(Packed::Other(Input::Null.into()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Packed, E> {
        Ok(Packed::Other(Input::Bool(value).into()))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Packed, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Packed, E> {
        self.visit_f64(value as f64)
    }

    #[inline]
    fn visit_f64<E>(self, value: f64) -> Result<Packed, E> {
        self.stack.push(value);
        Ok(Packed::Number)
    }

    fn visit_str<E>(self, text: &str) -> Result<Packed, E> {
        Ok(Packed::Other(Input::Text(text.into()).into()))
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Packed, A::Error> {
        self.nested(|packer| packer.list(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Packed, A::Error> {
        self.nested(|packer| {
            let mut entries = Vec::new();
            while let Some(name) = map.next_key::<String>()? {
                packer.take_room(2)?;
                let value = map.next_value_seed(&mut *packer)?;
                entries.push((name, packer.unpack(value)));
            }
            Ok(Packed::Other(Input::Object(entries).into()))
        })
    }
}

/// For a field that takes any JSON.
impl<'de> de::Deserialize<'de> for Input {
    fn deserialize<D: de::Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        Packer::new().input(reader)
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
