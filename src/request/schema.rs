//! Descriptions of the types whose JSON serde's derive does not produce.

use serde_json::{Value, json};
use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

/// Gives a type a named schema, written as JSON, and lists the types that it refers to.
macro_rules! described {
    ($type:ty as $name:literal, $schema:tt $(, $part:ty)*) => {
        impl utoipa::PartialSchema for $type {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                $crate::request::schema::from_json(serde_json::json!($schema))
            }
        }

        impl utoipa::ToSchema for $type {
            fn name() -> std::borrow::Cow<'static, str> {
                $name.into()
            }

            fn schemas(_all: &mut Vec<(String, utoipa::openapi::RefOr<utoipa::openapi::Schema>)>) {
                $($crate::request::schema::collect::<$part>(_all);)*
            }
        }
    };
}
pub(crate) use described;

/// # Panics
/// If `schema` is not a schema, which the test of the OpenAPI description would show.
pub fn from_json(mut schema: Value) -> RefOr<Schema> {
    if schema.get("type").is_none() && schema.get("anyOf").is_none() {
        schema["type"] = json!(["object", "array", "string", "number", "boolean", "null"]);
    }
    serde_json::from_value(schema).expect("a schema in the source is well formed")
}

/// Adds a type's schema, and those of its parts.
pub fn collect<T: ToSchema>(all: &mut Vec<(String, RefOr<Schema>)>) {
    all.push((T::name().into(), T::schema()));
    T::schemas(all);
}

pub fn reference<T: ToSchema>() -> Value {
    json!({ "$ref": format!("#/components/schemas/{}", T::name()) })
}

/// `{name: settings}`.
pub fn choice(name: &str, description: &str, mut settings: Value) -> Value {
    settings["description"] = description.into();
    json!({ "type": "object", "required": [name], "properties": { name: settings }, "additionalProperties": false })
}
