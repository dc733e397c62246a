//! [`Input`] → typed requests.
//!
//! Every struct refuses unknown fields, every enum takes a name or `{name: settings}`, whole numbers
//! may be written `3.0` or `"3"`, and every error carries the path of its field.

use std::cell::Cell;

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, Error as _, Unexpected, Visitor};

use super::Input;
use super::fields::unknown_field;
use crate::error::{At, Code, Error, Result, listed};
use crate::formula::refuse_lost_plus;

/// A type that asks for a newtype of this name is about to read a formula.
pub const FORMULA: &str = "Formula";

/// Whole numbers past here would not survive a client that reads JSON into doubles.
const LARGEST_WHOLE: f64 = (1u64 << 53) as f64;

static NO_SETTINGS: Input = Input::Object(Vec::new());

pub fn read<'de, T: Deserialize<'de>>(input: &'de Input) -> Result<T> {
    T::deserialize(Reader::of(input))
}

/// Reads two structs whose fields stand side by side in one object.
pub fn read_both<A: DeserializeOwned, B: DeserializeOwned>(input: &Input) -> Result<(A, B)> {
    let Input::Object(entries) = input else { return Err(Reader::of(input).mismatch(&"an object")) };
    let (first, second) = (fields_of::<A>(), fields_of::<B>());
    if let Some((name, _)) =
        entries.iter().find(|(name, _)| !first.contains(&name.as_str()) && !second.contains(&name.as_str()))
    {
        return Err(unknown_field(name, &[first, second].concat()));
    }
    Ok((A::deserialize(Reader::Checked(entries))?, B::deserialize(Reader::Checked(entries))?))
}

/// The fields of a struct, which serde tells only to a deserializer.
pub fn fields_of<T: DeserializeOwned>() -> &'static [&'static str] {
    let fields = Cell::new(&[][..]);
    drop(T::deserialize(Reader::Asking(&fields)));
    fields.get()
}

#[derive(Clone, Copy)]
enum Reader<'de> {
    Number(f64),
    Numbers(&'de [f64]),
    Text(&'de str),
    /// An object whose unknown fields have been refused already.
    Checked(&'de [(String, Input)]),
    Other(&'de Input),
    /// No value, but a place for the fields that a struct asks for.
    Asking(&'de Cell<&'static [&'static str]>),
}

impl<'de> Reader<'de> {
    fn of(input: &'de Input) -> Self {
        match input {
            Input::Number(number) => Self::Number(*number),
            Input::Numbers(numbers) => Self::Numbers(numbers),
            Input::Text(text) => Self::Text(text),
            other => Self::Other(other),
        }
    }

    fn text(self) -> Option<&'de str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Other(input) => input.text(),
            _ => None,
        }
    }

    fn mismatch(self, wanted: &dyn de::Expected) -> Error {
        let found = match (self, self.text()) {
            (_, Some(text)) => Unexpected::Str(text),
            (Self::Number(number), _) => Unexpected::Float(number),
            (Self::Other(Input::Null), _) => Unexpected::Unit,
            (Self::Other(Input::Bool(value)), _) => Unexpected::Bool(*value),
            (Self::Checked(_) | Self::Other(Input::Object(_)), _) => Unexpected::Map,
            _ => Unexpected::Seq,
        };
        Error::invalid_type(found, wanted)
    }

    #[inline(never)]
    fn visit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self {
            Self::Number(number) | Self::Other(&Input::Number(number)) => visitor.visit_f64(number),
            Self::Numbers(numbers) => visit_list(visitor, numbers.iter().copied().map(Self::Number)),
            Self::Text(text) => visitor.visit_borrowed_str(text),
            Self::Checked(entries) => visitor.visit_map(Entries(entries.iter())),
            Self::Other(Input::Null) | Self::Asking(_) => visitor.visit_unit(),
            Self::Other(Input::Bool(value)) => visitor.visit_bool(*value),
            Self::Other(Input::Text(text) | Input::QueryText(text)) => visitor.visit_borrowed_str(text),
            Self::Other(Input::Numbers(numbers)) => visit_list(visitor, numbers.iter().copied().map(Self::Number)),
            Self::Other(Input::Rows { width, numbers }) => {
                visit_list(visitor, numbers.chunks(*width as usize).map(Self::Numbers))
            }
            Self::Other(Input::List(items)) => visit_list(visitor, items.iter().map(Self::of)),
            Self::Other(Input::Object(entries)) => visitor.visit_map(Entries(entries.iter())),
        }
    }

    fn whole<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let number = match (self, self.text()) {
            (Self::Number(number), _) => Some(number),
            (_, text) => text.and_then(|text| text.trim().parse().ok()),
        };
        match number.filter(|number: &f64| number.fract() == 0.0 && *number >= 0.0) {
            Some(whole) if whole >= LARGEST_WHOLE => {
                Err(Code::OverLimit.because("This is past the limit of 2^53 - 1 on whole numbers. Give a smaller one."))
            }
            Some(whole) => visitor.visit_u64(whole as u64),
            None => Err(self.mismatch(&"a whole number, 0 or more")),
        }
    }
}

fn visit_list<'de, V: Visitor<'de>>(visitor: V, items: impl Iterator<Item = Reader<'de>>) -> Result<V::Value> {
    visitor.visit_seq(Items(items.enumerate()))
}

struct Items<I>(I);

impl<'de, I: Iterator<Item = (usize, Reader<'de>)>> de::SeqAccess<'de> for Items<I> {
    type Error = Error;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.0.next().map(|(place, item)| seed.deserialize(item).at(place)).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        self.0.size_hint().1
    }
}

struct Entries<'de>(std::slice::Iter<'de, (String, Input)>);

impl<'de> de::MapAccess<'de> for Entries<'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.0.as_slice().first().map(|(name, _)| seed.deserialize(BorrowedStrDeserializer::new(name))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let (name, value) = self.0.next().ok_or_else(|| Code::Internal.because("A value was read twice."))?;
        seed.deserialize(Reader::of(value)).at(name)
    }
}

/// One of an enum's choices, and its settings.
struct Choice<'de> {
    name: &'de str,
    settings: &'de Input,
}

impl<'de> de::EnumAccess<'de> for Choice<'de> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(BorrowedStrDeserializer::<Error>::new(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Choice<'de> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        self.struct_variant(&[], de::IgnoredAny).map(drop)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(Reader::of(self.settings)).at(self.name)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _length: usize, visitor: V) -> Result<V::Value> {
        Reader::of(self.settings).deserialize_any(visitor).at(self.name)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &'static [&'static str], visitor: V) -> Result<V::Value> {
        Reader::of(self.settings).deserialize_struct("", fields, visitor).at(self.name)
    }
}

impl<'de> Deserializer<'de> for Reader<'de> {
    type Error = Error;

    #[inline(always)]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if let Self::Number(number) = self { visitor.visit_f64(number) } else { self.visit(visitor) }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if matches!(self, Self::Other(Input::Null)) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value> {
        if name != FORMULA {
            return visitor.visit_newtype_struct(self);
        }
        if let Self::Other(Input::QueryText(text)) = self {
            refuse_lost_plus(text)?;
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.text().and_then(|text| text.to_ascii_lowercase().parse().ok()) {
            Some(value) => visitor.visit_bool(value),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.whole(visitor)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.whole(visitor)
    }

    /// A name that looks like a number, such as a column called 2024, is still a name.
    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self {
            Self::Number(number) => visitor.visit_string(crate::number::figures(number, 17).to_string()),
            _ => self.deserialize_any(visitor),
        }
    }

    /// `a,b` in text is a list, and so is a lone number.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match (self, self.text()) {
            (_, Some(text)) => visit_list(visitor, text.split(',').map(|item| Self::Text(item.trim()))),
            (Self::Number(_), _) => visit_list(visitor, std::iter::once(self)),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match self {
            Self::Checked(_) => self.deserialize_any(visitor),
            Self::Asking(asked) => {
                asked.set(fields);
                Err(Code::Internal.because(String::new()))
            }
            Self::Other(Input::Object(entries)) => {
                match entries.iter().find(|(name, _)| !fields.contains(&name.as_str())) {
                    Some((name, _)) => Err(unknown_field(name, fields)),
                    None => self.deserialize_any(visitor),
                }
            }
            _ if fields.is_empty() => Err(self.mismatch(&"an empty object")),
            _ => Err(self.mismatch(&format!("an object, which may hold {}", listed(fields, "and")).as_str())),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &str,
        choices: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match (self, self.text()) {
            (_, Some(name)) => {
                let name =
                    choices.iter().find(|choice| choice.eq_ignore_ascii_case(name)).map_or(name, |choice| choice);
                visitor.visit_enum(Choice { name, settings: &NO_SETTINGS })
            }
            (Self::Other(Input::Object(entries)), _) => {
                match (&entries[..], entries.iter().find(|(name, _)| !choices.contains(&name.as_str()))) {
                    ([(name, Input::Null)], None) => visitor.visit_enum(Choice { name, settings: &NO_SETTINGS }),
                    ([(name, settings)], None) => visitor.visit_enum(Choice { name, settings }),
                    ([_], Some((name, _))) => Err(unknown_field(name, choices)),
                    _ => Err(Error::custom(format_args!(
                        "This must hold exactly one field, which is {}, with its settings inside it.",
                        listed(choices, "or")
                    ))),
                }
            }
            _ => Err(self.mismatch(&listed(choices, "or").as_str())),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 f32 f64 char str bytes byte_buf unit unit_struct tuple tuple_struct map identifier
    }
}

/// An object that holds one of an enum's choices, for a type that also takes other shapes.
struct OneOf<'a, A> {
    map: &'a mut A,
    choices: &'static [&'static str],
}

impl<'de, A: de::MapAccess<'de>> de::MapAccess<'de> for OneOf<'_, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        match self.map.next_key::<&str>()? {
            Some(name) if self.choices.contains(&name) => {
                seed.deserialize(BorrowedStrDeserializer::new(name)).map(Some)
            }
            Some(name) => Err(de::Error::unknown_field(name, self.choices)),
            None => Err(de::Error::custom(format_args!("This is empty. It must hold {}.", listed(self.choices, "or")))),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}

/// Reads an object that holds exactly one of `choices`.
pub fn one_of<'de, A: de::MapAccess<'de>, T: Deserialize<'de>>(
    mut map: A,
    choices: &'static [&'static str],
) -> Result<T, A::Error> {
    let chosen = T::deserialize(de::value::MapAccessDeserializer::new(OneOf { map: &mut map, choices }))?;
    match map.next_key::<&str>()? {
        None => Ok(chosen),
        Some(extra) => Err(de::Error::custom(format_args!(
            "This must hold one field, with its settings inside it. Move {} there, or leave it out.",
            crate::error::quoted(extra)
        ))),
    }
}
