//! Errors about fields and names, with a suggestion wherever there is a likely one.

use std::fmt;

use serde::de::{self, Expected, Unexpected};

use crate::error::{Code, Error, quoted, suggestion};

pub fn unknown_field(typed: &str, known: &[&str]) -> Error {
    let shown = quoted(typed);
    Code::UnknownField
        .because(format!("There is no field {shown} here. {}", suggestion(typed, known)))
        .at(shown.trim_matches('`'))
}

impl de::Error for Error {
    fn custom<T: fmt::Display>(detail: T) -> Self {
        Code::InvalidValue.because(detail.to_string())
    }

    fn invalid_type(found: Unexpected, wanted: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Unit => "null".into(),
            Unexpected::Bool(value) => value.to_string(),
            Unexpected::Float(number) => crate::number::figures(number, 17).to_string(),
            Unexpected::Str(text) => format!("the text {}", quoted(text)),
            Unexpected::Seq => "a list".into(),
            Unexpected::Map => "an object".into(),
            other => other.to_string(),
        };
        let wanted = wanted.to_string();
        let wanted = match wanted.as_str() {
            "a sequence" => "a list",
            "a boolean" => "true or false",
            "a string" => "text",
            "f64" => "a number",
            other => other,
        };
        Self::custom(format_args!("This must be {wanted}, but it is {found}."))
    }

    fn unknown_variant(typed: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format_args!("{} is not one of the choices. {}", quoted(typed), suggestion(typed, known)))
    }

    fn unknown_field(typed: &str, known: &'static [&'static str]) -> Self {
        unknown_field(typed, known)
    }

    fn missing_field(field: &'static str) -> Self {
        super::missing(field, "It has no default, so add it.")
    }

    fn duplicate_field(field: &'static str) -> Self {
        Code::Ambiguous.because(format!("`{field}` is given twice. Keep one.")).at(field)
    }
}
