//! Templates, and the putting of chosen values into their texts.

use std::fmt;
use std::sync::{Arc, LazyLock};

use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::error::{At, Code, Result, quoted};
use crate::homework::Tolerance;
use crate::number::{Number, Scalar};
use crate::request::schema::{described, reference};
use crate::request::{Input, invalid, read, suggestion};

/// Texts may grow to this many bytes as values are put in.
const LONGEST_TEXT: usize = 1 << 20;

/// An exercise with its numbers left open. `${name}` in any text stands for a chosen value.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Template {
    /// A short name. It has no part in the draw.
    #[schema(examples("first_steps"))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What it teaches, and the name of its question bank. Students are not shown it.
    #[schema(examples("First steps"))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The problem in words.
    #[schema(examples("Minimise ${a}w² from w = 1 at the rate 0.1."))]
    pub statement: String,
    /// For each name, the list of values to choose from. Values that belong together are objects, used as `${name.field}`.
    /// Example: `{"a": [1, 2, 3]}`.
    #[schema(value_type = Option<Object>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choose: Option<Input>,
    /// The problem, as /grade takes it, unless every key is the teacher's own.
    /// Example: `{"loss": "${a}w^2", "start": 1, "learning_rate": 0.1}`.
    #[schema(value_type = Option<Object>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<Input>,
    /// The questions, as /grade takes them, with no answers.
    /// Example: `[{"ask": {"iterate": {"step": 2}}}]`.
    #[schema(value_type = Vec<Object>)]
    pub questions: Vec<Input>,
    /// For every question without its own.
    /// Example: `{"decimals": 4}`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<Tolerance>,
}

/// The built-in templates. Their exercises are in students' hands, so no entry may change.
pub static TEMPLATES: LazyLock<Vec<Arc<Template>>> = LazyLock::new(|| {
    let templates = Input::from_json(include_str!("templates.json")).and_then(|input| read(&input));
    templates.expect("the templates in the source are well formed")
});

#[derive(Clone, Debug)]
pub struct TemplateRequest(pub Arc<Template>);

fn built_in_names() -> Vec<&'static str> {
    TEMPLATES.iter().filter_map(|template| template.name.as_deref()).collect()
}

impl<'de> Deserialize<'de> for TemplateRequest {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        struct NameOrOwn;

        impl<'de> Visitor<'de> for NameOrOwn {
            type Value = TemplateRequest;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str(
                    "a built-in template's name, or an object with `statement`, `choose`, `problem` and `questions`",
                )
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<TemplateRequest, E> {
                let found = TEMPLATES
                    .iter()
                    .find(|template| template.name.as_deref().is_some_and(|own| own.eq_ignore_ascii_case(name)));
                let unknown = || {
                    E::custom(format_args!(
                        "{} is not a built-in template. {}",
                        quoted(name),
                        suggestion(name, &built_in_names())
                    ))
                };
                found.cloned().map(TemplateRequest).ok_or_else(unknown)
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<TemplateRequest, A::Error> {
                Template::deserialize(de::value::MapAccessDeserializer::new(map)).map(|own| TemplateRequest(own.into()))
            }
        }

        reader.deserialize_any(NameOrOwn)
    }
}

described!(TemplateRequest as "TemplateOrName", {
    "description": "A built-in template's name, or a template.",
    "anyOf": [{ "type": "string", "enum": built_in_names() }, reference::<Template>()],
    "examples": ["case_d"]
}, Template);

impl Template {
    pub fn title(&self) -> String {
        self.title.clone().or_else(|| self.name.clone()).unwrap_or_else(|| "Gradient descent".into())
    }

    /// Each name with its values.
    pub(super) fn choices(&self) -> Result<Vec<(String, Vec<Input>)>> {
        let entries = match self.choose.clone() {
            None => Vec::new(),
            Some(Input::Object(entries)) => entries,
            Some(_) => {
                return Err(invalid(
                    "choose",
                    "This must be an object with a list for each name, such as {\"a\": [1, 2, 3]}.",
                ));
            }
        };
        let listed = |(name, values): (String, Input)| match values.into_items() {
            Ok(values) if !values.is_empty() => Ok((name, values)),
            _ => Err(invalid(
                format!("choose.{}", quoted(&name).trim_matches('`')),
                "This must be a list of at least one value.",
            )),
        };
        let mut choices = entries.into_iter().map(listed).collect::<Result<Vec<_>>>()?;
        // Many programs reorder an object's fields, and the draw must not follow them.
        choices.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(choices)
    }
}

/// The values of one draw, sorted by name.
pub struct Chosen<'a>(pub Vec<(&'a str, &'a Input)>);

#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Formula,
    Prose,
    Verbatim,
}

fn shown(value: &Input) -> String {
    match (value, value.clone().into_items()) {
        (_, Ok(items)) => format!("({})", items.iter().map(shown).collect::<Vec<_>>().join(", ")),
        (Input::Number(number), _) => Number::typed(*number).to_string(),
        _ => value.text().map_or_else(|| serde_json::to_string(value).unwrap_or_default(), String::from),
    }
}

/// Whether a value would be misread in a sentence, as in `w - -2`, `-2²` or `1/2w`.
fn needs_brackets(before: &str, value: &str, after: &str) -> bool {
    let before = before.trim_end();
    let is_raised = after.starts_with(['^', '²', '³']);
    let is_signed = value.starts_with('-') && (is_raised || before.ends_with(['+', '-', '−', '*', '·', '×', '/', '^']));
    let is_split = value.contains('/')
        && (is_raised || before.ends_with(['/', '^']) || after.starts_with(|c: char| c.is_alphabetic() || c == '('));
    is_signed || is_split
}

impl Chosen<'_> {
    fn value(&self, path: &str) -> Result<&Input> {
        let named = |name: &str| Some(self.0[self.0.binary_search_by_key(&name, |(name, _)| name).ok()?].1);
        let field = || path.split_once('.').and_then(|(name, field)| named(name)?.get(field));
        named(path).or_else(field).ok_or_else(|| {
            let names: Vec<&str> = self.0.iter().map(|(name, _)| *name).collect();
            let advice = if names.is_empty() { "Add it there.".into() } else { suggestion(path, &names) };
            Code::UnknownField.because(format!("{} is not in `choose`. {advice}", quoted(path)))
        })
    }

    fn text(&self, text: &str, setting: Setting) -> Result<String> {
        let mut filled = String::new();
        let mut rest = text;
        while let Some((before, opened)) = rest.split_once("${") {
            let unclosed = || Code::UnknownField.because("A `${` is never closed. Write `${name}`.");
            let (path, after) = opened.split_once('}').ok_or_else(unclosed)?;
            let value = shown(self.value(path.trim())?);
            filled += before;
            let is_bracketed =
                setting == Setting::Formula || (setting == Setting::Prose && needs_brackets(&filled, &value, after));
            filled += &if is_bracketed { format!("({value})") } else { value };
            if filled.len() > LONGEST_TEXT.max(2 * text.len()) {
                return Err(Code::OverLimit.because(
                    "With its values put in, this text is past the limit of a million characters. Shorten it.",
                ));
            }
            rest = after;
        }
        Ok(filled + rest)
    }

    pub fn prose(&self, text: &str) -> Result<String> {
        self.text(text, Setting::Prose)
    }

    fn fill_as(&self, input: &mut Input, setting: Setting) -> Result<()> {
        match input {
            Input::Text(text) | Input::QueryText(text) => {
                let alone =
                    text.strip_prefix("${").and_then(|rest| rest.strip_suffix('}')).filter(|path| !path.contains('}'));
                *input = match alone {
                    Some(path) if setting != Setting::Prose => self.value(path.trim())?.clone(),
                    _ => Input::Text(self.text(text, setting)?),
                };
                Ok(())
            }
            Input::List(items) => {
                items.iter_mut().enumerate().try_for_each(|(place, item)| self.fill_as(item, setting).at(place))
            }
            Input::Object(entries) => entries.iter_mut().try_for_each(|(name, value)| {
                let setting = match name.as_str() {
                    "prompt" | "options" => Setting::Prose,
                    "choice" => Setting::Verbatim,
                    "csv" | "parameter" | "order" | "features" | "variables" => Setting::Verbatim,
                    _ => setting,
                };
                self.fill_as(value, setting).at(&*name)
            }),
            _ => Ok(()),
        }
    }

    /// A copy with the values put in. A text that is only `${name}` becomes the value itself, be it a number or a list.
    pub fn fill(&self, input: &Input) -> Result<Input> {
        let mut filled = input.clone();
        self.fill_as(&mut filled, Setting::Formula).map(|()| filled)
    }
}
