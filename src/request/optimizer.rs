//! `optimizer`: a name, or a name with settings.

use std::fmt;
use std::sync::LazyLock;

use serde::de::{self, Deserialize, Deserializer, EnumAccess, MapAccess, VariantAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Map, Value, json};

use super::schema::{choice, described, reference};
use crate::descent::{Convention, Method, Optimizer};
use crate::error::{At, Result};
use crate::number::{Number, Scalar, brief};

static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| Method::ALL.iter().map(|method| method.name()).collect());
static FIELDS: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    Method::ALL
        .iter()
        .map(|method| {
            method.settings().iter().map(|setting| setting.name).chain(method.switch().map(|(name, _)| name)).collect()
        })
        .collect()
});

/// An optimiser whose unset settings wait for a convention.
#[derive(Clone, Debug)]
pub struct OptimizerRequest {
    method: Method,
    settings: Vec<Option<Number>>,
    switch: bool,
}

impl OptimizerRequest {
    pub(super) fn resolve(request: Option<&Self>, convention: Convention) -> Result<Optimizer> {
        let method = request.map_or(Method::Gd, |request| request.method);
        let mut optimizer = Optimizer::with_defaults(method, convention);
        let Some(request) = request else { return Ok(optimizer) };
        for ((value, given), setting) in optimizer.settings.iter_mut().zip(&request.settings).zip(method.settings()) {
            if let Some(given) = given {
                setting.check(given.value()).at(setting.name).at(method.name()).at("optimizer")?;
                *value = given.clone();
            }
        }
        Ok(Optimizer { switch: request.switch, ..optimizer })
    }
}

impl From<&Optimizer> for OptimizerRequest {
    fn from(optimizer: &Optimizer) -> Self {
        Self {
            method: optimizer.method,
            settings: optimizer.active_settings().map(|(_, value)| Some(value.clone())).collect(),
            switch: optimizer.switch,
        }
    }
}

struct Name;

impl<'de> Visitor<'de> for Name {
    type Value = OptimizerRequest;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an optimiser")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, choice: A) -> Result<OptimizerRequest, A::Error> {
        let (name, settings): (&str, _) = choice.variant()?;
        let meant = if name == "sgd" { "gd" } else { name };
        let place = NAMES
            .iter()
            .position(|known| *known == meant)
            .ok_or_else(|| de::Error::unknown_variant(name, &NAMES[..]))?;
        settings.struct_variant(&FIELDS[place], Settings(Method::ALL[place]))
    }
}

struct Settings(Method);

impl<'de> Visitor<'de> for Settings {
    type Value = OptimizerRequest;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object of settings")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<OptimizerRequest, A::Error> {
        let known = self.0.settings();
        let mut request = OptimizerRequest { method: self.0, settings: vec![None; known.len()], switch: false };
        while let Some(name) = map.next_key::<&str>()? {
            match known.iter().position(|setting| setting.name == name) {
                Some(place) if request.settings[place].is_some() => {
                    return Err(de::Error::duplicate_field(known[place].name));
                }
                Some(place) => request.settings[place] = map.next_value()?,
                None => request.switch = map.next_value::<Option<bool>>()?.unwrap_or(false),
            }
        }
        Ok(request)
    }
}

impl<'de> Deserialize<'de> for OptimizerRequest {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_enum("Optimizer", &NAMES[..], Name)
    }
}

impl Serialize for OptimizerRequest {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        struct Inside<'a>(&'a OptimizerRequest);

        impl Serialize for Inside<'_> {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                let mut map = out.serialize_map(None)?;
                for (setting, value) in self.0.method.settings().iter().zip(&self.0.settings) {
                    value.as_ref().map_or(Ok(()), |value| map.serialize_entry(setting.name, value))?;
                }
                self.0.method.switch().map_or(Ok(()), |(name, _)| map.serialize_entry(name, &self.0.switch))?;
                map.end()
            }
        }

        if self.settings.is_empty() {
            out.serialize_str(self.method.name())
        } else {
            out.collect_map([(self.method.name(), Inside(self))])
        }
    }
}

fn with_settings(method: Method) -> Value {
    let mut properties = Map::new();
    for setting in method.settings() {
        let [pytorch, keras, optax, d2l] = setting.defaults.map(brief);
        let defaults = match setting.defaults.iter().all(|default| *default == setting.defaults[0]) {
            true => format!("Default: {pytorch}."),
            false => format!("Default: {pytorch} (pytorch), {keras} (keras), {optax} (optax), {d2l} (d2l)."),
        };
        let description = format!("{} {defaults}", setting.description);
        properties.insert(
            setting.name.into(),
            json!({ "anyOf": [reference::<Number>()], "description": description, "examples": [setting.defaults[0]] }),
        );
    }
    if let Some((name, description)) = method.switch() {
        properties.insert(name.into(), json!({ "type": "boolean", "description": description, "examples": [false] }));
    }
    choice(
        method.name(),
        "The rule's settings.",
        json!({ "type": "object", "properties": properties, "additionalProperties": false }),
    )
}

described!(OptimizerRequest as "Optimizer", {
    "description": "An update rule: its name, or its name with settings.",
    "anyOf": std::iter::once(json!({ "type": "string", "enum": NAMES.iter().chain(&["sgd"]).collect::<Vec<_>>() })).chain(Method::ALL.iter().copied().map(with_settings)).collect::<Vec<_>>(),
    "examples": ["adam", { "momentum": { "beta": 0.5 } }]
}, Number);
