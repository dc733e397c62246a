//! `openapi.yaml`, made from the routes and from the types that they read and write.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use super::endpoint::formats;
use super::{Endpoint, ProblemDetails, ROUTES, Readable};
use crate::error::name_of;
use crate::render::{Focus, Format, Look};
use crate::request::TableRequest;
use crate::request::schema::{collect, reference};

const ABOUT: &str = "Shows what a learning rate does to gradient descent.\n\n\
A computing route takes POST with JSON, whatever the Content-Type, and GET with the same fields in the query. \
A query value is JSON where it parses as JSON, and otherwise text; write a plus sign as %2B. \
With Content-Type: text/csv the body is a table, and the query holds the other fields.\n\n\
Unknown fields are refused. A number that is not finite is null. Equal requests get equal bytes.";

const FAILURES: [(&str, &str); 6] = [
    ("400", "The body is not JSON."),
    ("401", "The server has an API key, and the request does not."),
    ("408", "The request took too long to arrive, or to answer."),
    ("413", "The body is too large."),
    ("422", "The request is wrong, or past a limit; `detail` says what to do."),
    ("503", "The server is busy; try again after `Retry-After` seconds."),
];

#[derive(Default)]
pub struct Description {
    paths: Map<String, Value>,
    schemas: BTreeMap<String, Value>,
}

impl Description {
    /// Adds the schemas of a type's parts, and returns its own.
    fn schema_of<T: ToSchema>(&mut self) -> Value {
        let mut all = Vec::new();
        collect::<T>(&mut all);
        let mut all: Vec<(String, Value)> = all.into_iter().map(|(name, schema)| (name, json!(schema))).collect();
        let known = all.iter().cloned().collect();
        all.iter_mut().for_each(|(_, schema)| annotate(schema, &known));
        let own = all.remove(0).1;
        self.schemas.extend(all);
        own
    }

    fn refer_to<T: ToSchema>(&mut self) -> Value {
        let schema = self.schema_of::<T>();
        self.schemas.insert(T::name().into(), schema);
        reference::<T>()
    }
}

/// The fields of one route's request.
pub struct Fields<'a> {
    description: &'a mut Description,
    properties: Map<String, Value>,
    required: Vec<Value>,
    /// Bodies other than JSON, by media type.
    other_bodies: Map<String, Value>,
    /// The fields that stand in the query when the body is a file.
    beside_file: Map<String, Value>,
}

fn properties(mut schema: Value) -> Map<String, Value> {
    serde_json::from_value(schema["properties"].take()).unwrap_or_default()
}

impl Fields<'_> {
    /// Adds the fields of a struct.
    pub fn add<T: ToSchema>(&mut self) {
        let schema = self.description.schema_of::<T>();
        self.required.extend(schema["required"].as_array().into_iter().flatten().cloned());
        self.properties.extend(properties(schema));
    }

    /// Says that the body may be a file, with all the fields so far in the query.
    pub fn take_file(&mut self, media_type: &str, description: &str, example: &str) {
        self.other_bodies.insert(
            media_type.into(),
            json!({ "schema": { "type": "string", "description": description }, "example": example }),
        );
        self.beside_file.extend(self.properties.clone());
    }

    pub(super) fn take_table(&mut self) {
        let description = "A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default) or `logistic`.";
        self.take_file("text/csv", description, "hours,score\n1,52\n2,55\n3,61\n4,64\n");
        let own = properties(self.description.schema_of::<TableRequest>());
        self.beside_file.extend(own.into_iter().filter(|(name, _)| !matches!(name.as_str(), "x" | "y" | "csv")));
    }
}

/// Puts each field's description and example on the field itself.
///
/// For a field whose type has a schema of its own, utoipa moves the description inside and drops examples.
/// Such a field ends its comment with ``Example: `JSON`.``, or else takes its type's example.
fn annotate(schema: &mut Value, known: &BTreeMap<String, Value>) {
    for field in schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flat_map(Map::values_mut) {
        let inside = field
            .get_mut("oneOf")
            .and_then(Value::as_array_mut)
            .into_iter()
            .flatten()
            .find(|branch| branch["$ref"].is_string());
        let (moved, target) = inside.map_or((None, None), |branch| {
            (branch.as_object_mut().and_then(|branch| branch.shift_remove("description")), Some(branch["$ref"].clone()))
        });
        let is_list = field["items"]["$ref"].is_string();
        let target = target.unwrap_or(if is_list { &field["items"] } else { &*field }["$ref"].clone());
        let Some(comment) =
            moved.as_ref().or(field.get("description")).and_then(Value::as_str).map(|text| text.replace('\n', " "))
        else {
            continue;
        };
        let (description, example) = comment
            .split_once(" Example: `")
            .map_or((comment.as_str(), None), |(text, rest)| (text, rest.strip_suffix("`.")));
        field["description"] = description.into();
        let of_type = || {
            known
                .get(target.as_str()?.rsplit('/').next()?)
                .map(|own| own["examples"].get(0).or(own["enum"].get(0)).cloned())?
        };
        if let Some(example) = example
            .and_then(|json| serde_json::from_str(json).ok())
            .or_else(|| of_type().map(|one| if is_list { json!([one]) } else { one }))
            && field.get("examples").is_none()
        {
            field["examples"] = json!([example]);
        }
    }
    for key in ["oneOf", "allOf"] {
        schema.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten().for_each(|part| annotate(part, known));
    }
    schema
        .get_mut("properties")
        .and_then(Value::as_object_mut)
        .into_iter()
        .flat_map(Map::values_mut)
        .for_each(|field| annotate(field, known));
}

fn as_query_value(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// Only the fields of the route's example get an `example`, since a form fills in all that have one.
fn parameter(name: &str, property: &Value, is_required: bool, example: &Value) -> Value {
    let mut description = property["description"].as_str().unwrap_or_default().to_string();
    if let Some(sample) = property["examples"].get(0) {
        description += &format!(" For example `{}`.", as_query_value(sample));
    }
    let schema = if name == "format" {
        json!({ "type": "string", "enum": property["enum"] })
    } else {
        json!({ "type": "string" })
    };
    let mut parameter =
        json!({ "name": name, "in": "query", "required": is_required, "description": description, "schema": schema });
    if let Some(value) = example.get(name) {
        parameter["example"] = as_query_value(value).into();
    }
    parameter
}

fn failure(description: &str) -> Value {
    json!({ "description": description, "content": { "application/problem+json": { "schema": reference::<ProblemDetails>() } } })
}

pub(super) fn describe<E: Endpoint>(description: &mut Description) {
    let mut fields = Fields {
        description,
        properties: Map::new(),
        required: Vec::new(),
        other_bodies: Map::new(),
        beside_file: Map::new(),
    };
    let names: Vec<String> = formats::<E>().into_iter().map(name_of).collect();
    let format = json!({ "type": "string", "enum": names, "description": "The form of the reply. Default: by the Accept header, otherwise `json`.", "examples": ["json"] });
    fields.properties.insert("format".into(), format);
    if formats::<E>().contains(&Format::Svg) {
        fields.add::<Look>();
    }
    if E::DRAWS_RUNS {
        fields.add::<Focus>();
    }
    let of_the_view: Vec<String> = fields.properties.keys().cloned().collect();
    E::Request::describe(&mut fields);
    let Fields { mut properties, required, other_bodies, beside_file, .. } = fields;
    // The form of the reply comes after what is asked.
    for name in of_the_view {
        properties.shift_remove(&name).map(|property| properties.insert(name, property));
    }
    let example: Value = serde_json::from_str(E::EXAMPLE).unwrap_or_default();
    let capitalised = |word: &str| word.get(..1).map_or(String::new(), |first| first.to_uppercase() + &word[1..]);
    let name: String = E::PATH.split(['/', '-']).map(capitalised).collect();
    let request = json!({ "type": "object", "description": format!("A request to {}.", E::PATH), "required": required, "properties": properties, "additionalProperties": false });
    description.schemas.insert(format!("{name}Request"), request);
    let mut content = Map::new();
    for format in formats::<E>() {
        let media_type = format.media_type().split(';').next().unwrap_or_default();
        let schema =
            if format == Format::Json { description.refer_to::<E::Reply>() } else { json!({ "type": "string" }) };
        content.entry(media_type).or_insert(json!({ "schema": schema }));
    }
    let mut responses = json!({ "200": { "description": "The answer.", "content": content } });
    FAILURES
        .iter()
        .for_each(|(status, _)| responses[status] = json!({ "$ref": format!("#/components/responses/{status}") }));
    let operation = |method: &str, parameters: Vec<Value>| {
        let security = if E::COMPUTES { json!([{}, { "key": [] }]) } else { json!([]) };
        json!({ "operationId": format!("{method}{name}"), "summary": E::SUMMARY, "description": E::DESCRIPTION, "security": security, "parameters": parameters, "responses": responses })
    };
    let mut bodies = Map::from_iter([(
        "application/json".into(),
        json!({ "schema": { "$ref": format!("#/components/schemas/{name}Request") }, "example": example }),
    )]);
    bodies.extend(other_bodies);
    let mut item = json!({ "post": operation("post", beside_file.iter().map(|(name, property)| parameter(name, property, false, &Value::Null)).collect()) });
    item["post"]["requestBody"] = json!({ "required": !required.is_empty(), "content": bodies });
    if E::TAKES_GET {
        let parameters = properties
            .iter()
            .map(|(name, property)| parameter(name, property, required.contains(&name.as_str().into()), &example));
        item["get"] = operation("get", parameters.collect());
    }
    description.paths.insert(E::PATH.into(), item);
}

pub fn document() -> Value {
    let mut description = Description::default();
    ROUTES.iter().for_each(|route| (route.describe)(&mut description));
    description.refer_to::<ProblemDetails>();
    let text = json!({ "type": "string" });
    let health = json!({ "type": "object", "required": ["status"], "properties": { "status": { "type": "string", "description": "Always `ok`.", "examples": ["ok"] } } });
    for (path, id, summary, media_type, schema) in [
        ("/health", "getHealth", "Whether the server is up", "application/json", &health),
        (
            "/metrics",
            "getMetrics",
            "Counts and times of requests, for Prometheus",
            "application/openmetrics-text",
            &text,
        ),
        ("/openapi.yaml", "getOpenapi", "This description", "application/yaml", &json!({})),
        ("/docs", "getDocs", "This description as a page", "text/html", &text),
    ] {
        let mut responses =
            json!({ "200": { "description": format!("{summary}."), "content": { media_type: { "schema": schema } } } });
        let mut security = json!([]);
        if path == "/metrics" {
            (responses["401"], security) =
                (json!({ "$ref": "#/components/responses/401" }), json!([{}, { "key": [] }]));
        }
        let operation = json!({ "operationId": id, "summary": summary, "description": format!("{summary}."), "security": security, "responses": responses });
        description.paths.insert(path.into(), json!({ "get": operation }));
    }
    json!({
        "openapi": "3.1.0",
        "info": { "title": "stepsize", "version": env!("CARGO_PKG_VERSION"), "description": ABOUT },
        "servers": [{ "url": "/" }],
        "paths": description.paths,
        "components": {
            "schemas": description.schemas,
            "responses": Map::from_iter(FAILURES.map(|(status, text)| (status.into(), failure(text)))),
            "securitySchemes": { "key": { "type": "http", "scheme": "bearer", "description": "Needed only where the server was started with --api-key." } }
        }
    })
}

pub fn yaml() -> String {
    yaml_serde::to_string(&document()).unwrap_or_default()
}
