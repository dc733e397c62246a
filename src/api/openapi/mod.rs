//! `openapi.yaml`, made from the routes and from the types that they read and write.

mod query;
mod schemas;

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use super::endpoint::formats;
use super::{Endpoint, ProblemDetails, ROUTES, Readable};
use crate::error::name_of;
use crate::render::{Focus, Format, Look};
use crate::request::TableRequest;
use crate::request::schema::{collect, reference};
use query::parameter;
use schemas::{annotate, name_choices, open_up, type_name};

const ABOUT: &str = "Shows what a learning rate does to gradient descent.\n\n\
A computing route takes POST with JSON, whatever the Content-Type, and GET with the same fields in the query. \
A query value is JSON where it parses as JSON, and otherwise text; write a plus sign as %2B. \
With Content-Type: text/csv the body is a table, and the query holds the other fields.\n\n\
A route answers JSON. For another form, end its path in it, as in /trajectory.csv. The field `format` and the Accept \
header take the same forms; they are described only as paths, so that each operation has one type of reply.\n\n\
Unknown fields are refused. A number that is not finite is null. Equal requests get equal bytes.";

const FAILURES: [(&str, &str); 8] = [
    ("400", "The body is not JSON."),
    ("401", "The server has an API key, and the request does not."),
    ("408", "The request took too long to arrive."),
    ("413", "The body is too large."),
    ("415", "The body is compressed, and not as `Content-Encoding: gzip`."),
    ("422", "The request is wrong, or past a limit; `detail` says what to do."),
    ("503", "The server is busy; try again after `Retry-After` seconds."),
    ("504", "The work took too long, and was stopped."),
];

/// The groups of routes: a name, what they are for, and their paths. A route that is in none joins the first.
const TAGS: [(&str, &str, &[&str]); 5] = [
    ("runs", "Gradient descent at one rate or many", &[]),
    (
        "losses",
        "The loss itself, and the rates that it can bear",
        &["/stability-bound", "/landscape", "/gradient", "/predict"],
    ),
    ("logs", "Real training runs", &["/diagnose"]),
    ("homework", "Solutions, exercises and grading", &["/explain", "/grade", "/exercises"]),
    ("service", "The server itself", &["/presets", "/health", "/metrics", "/openapi.yaml", "/docs"]),
];

fn tag_of(path: &str) -> &'static str {
    TAGS.iter().find(|(.., paths)| paths.iter().any(|start| path.starts_with(start))).unwrap_or(&TAGS[0]).0
}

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
        let description = "A table. The query holds the other fields, the table's own among them; `loss` is `least_squares` (the default), `logistic`, `fit` or `network`.";
        self.take_file("text/csv", description, "hours,score\n1,52\n2,55\n3,61\n4,64\n");
        let own = properties(self.description.schema_of::<TableRequest>());
        self.beside_file.extend(own.into_iter().filter(|(name, _)| !matches!(name.as_str(), "x" | "y" | "csv")));
    }
}

fn failure(description: &str) -> Value {
    json!({ "description": description, "content": { "application/problem+json": { "schema": reference::<ProblemDetails>() } } })
}

/// What the operations of one route share.
struct Request {
    /// The route's path as a name, such as `PhaseMap`.
    name: String,
    body: Value,
    /// The fields of a GET.
    query: Vec<Value>,
    /// The fields of a POST whose body is a file.
    beside_file: Vec<Value>,
}

fn request<E: Endpoint>(description: &mut Description) -> Request {
    let mut fields = Fields {
        description,
        properties: Map::new(),
        required: Vec::new(),
        other_bodies: Map::new(),
        beside_file: Map::new(),
    };
    if formats::<E>().contains(&Format::Svg) {
        fields.add::<Look>();
    }
    if E::DRAWS_RUNS {
        fields.add::<Focus>();
    }
    let of_the_view: Vec<String> = fields.properties.keys().cloned().collect();
    E::Request::describe(&mut fields);
    let Fields { mut properties, required, other_bodies, mut beside_file, .. } = fields;
    // The form of the reply comes after what is asked.
    for name in &of_the_view {
        for fields in [&mut properties, &mut beside_file] {
            fields.shift_remove(name).map(|property| fields.insert(name.clone(), property));
        }
    }

    let example: Value = serde_json::from_str(E::EXAMPLE).unwrap_or_default();
    let mut file_example = example.clone();
    if let Some(fields) = file_example.as_object_mut() {
        // A file takes the place of the loss, and has parameters of its own.
        fields.retain(|name, _| !matches!(name.as_str(), "loss" | "start" | "at" | "claimed"));
    }
    let parameters = |fields: &Map<String, Value>, example: &Value| -> Vec<Value> {
        fields.iter().map(|(name, property)| parameter(name, property, example, &description.schemas)).collect()
    };
    let beside_file = parameters(&beside_file, &file_example);
    let mut query = parameters(&properties, &example);
    query
        .iter_mut()
        .filter(|field| required.contains(&field["name"]))
        .for_each(|field| field["required"] = true.into());

    let name = type_name(E::PATH);
    let format = "The form of the reply. The other forms are described under the path that ends in them.";
    properties.insert(
        "format".into(),
        json!({ "type": "string", "enum": ["json"], "description": format, "examples": ["json"] }),
    );
    let schema = json!({
        "type": "object",
        "description": format!("A request to {}.", E::PATH),
        "required": required,
        "properties": properties,
        "additionalProperties": false,
    });
    description.schemas.insert(format!("{name}Request"), schema);
    let as_json = json!({ "schema": { "$ref": format!("#/components/schemas/{name}Request") }, "example": example });
    let bodies: Map<String, Value> = [("application/json".into(), as_json)].into_iter().chain(other_bodies).collect();
    Request { name, body: json!({ "required": !required.is_empty(), "content": bodies }), query, beside_file }
}

/// The POST and the GET of one path. `suffix` describes the format at its end, if it has one.
fn operations<E: Endpoint>(request: &Request, content: Value, suffix: Option<Value>) -> Value {
    let mut responses = json!({ "200": { "description": "The answer.", "content": content } });
    for (status, _) in FAILURES {
        responses[status] = json!({ "$ref": format!("#/components/responses/{status}") });
    }
    if suffix.is_some() {
        responses["404"] = failure("The route does not answer in this form.");
    }
    let forms = suffix.as_ref().and_then(|suffix| suffix["schema"]["enum"].as_array());
    let forms = forms.map(|forms| forms.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", "));
    let operation = |method: &str, parameters: &[Value]| {
        json!({
            "operationId": format!("{method}{}{}", request.name, if suffix.is_some() { "As" } else { "" }),
            "tags": [tag_of(E::PATH)],
            "summary": forms.as_ref().map_or(E::SUMMARY.into(), |forms| format!("{}: {forms}", E::SUMMARY)),
            "description": E::DESCRIPTION,
            "parameters": suffix.iter().chain(parameters).collect::<Vec<_>>(),
            "responses": responses,
        })
    };
    let operation = |method: &str, parameters: &[Value]| {
        let mut operation = operation(method, parameters);
        if !E::COMPUTES {
            operation["security"] = json!([]);
        }
        operation
    };
    let mut item = json!({ "post": operation("post", &request.beside_file) });
    item["post"]["requestBody"] = request.body.clone();
    if E::TAKES_GET {
        item["get"] = operation("get", &request.query);
    }
    item
}

pub(super) fn describe<E: Endpoint>(description: &mut Description) {
    let request = request::<E>(description);
    let as_json = json!({ "application/json": { "schema": description.refer_to::<E::Reply>() } });
    description.paths.insert(E::PATH.into(), operations::<E>(&request, as_json, None));

    let Some((first, _)) = E::WRITERS.first() else { return };
    let mut content = Map::new();
    for (format, _) in E::WRITERS {
        let media_type = format.media_type().split(';').next().unwrap_or_default();
        let schema = match media_type {
            "application/json" => json!({ "type": "object", "additionalProperties": true }),
            "application/zip" => json!({ "type": "string", "format": "binary" }),
            _ => json!({ "type": "string" }),
        };
        content.insert(media_type.into(), json!({ "schema": schema }));
    }
    let names: Vec<String> = E::WRITERS.iter().map(|(format, _)| name_of(format)).collect();
    let suffix = json!({
        "name": "format",
        "in": "path",
        "required": true,
        "description": "The form of the reply.",
        "schema": { "type": "string", "enum": names },
        "example": name_of(first),
    });
    description
        .paths
        .insert(format!("{}.{{format}}", E::PATH), operations::<E>(&request, content.into(), Some(suffix)));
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
        let mut operation = json!({ "operationId": id, "tags": [tag_of(path)], "summary": summary, "description": format!("{summary}.") });
        if path == "/metrics" {
            responses["401"] = json!({ "$ref": "#/components/responses/401" });
        } else {
            operation["security"] = json!([]);
        }
        operation["responses"] = responses;
        description.paths.insert(path.into(), json!({ "get": operation }));
    }
    description.schemas.values_mut().for_each(open_up);
    name_choices(&mut description.schemas);
    json!({
        "openapi": "3.1.0",
        "info": { "title": "stepsize", "version": env!("CARGO_PKG_VERSION"), "description": ABOUT },
        "servers": [{ "url": "/" }],
        "security": [{}, { "key": [] }],
        "tags": TAGS.map(|(name, description, _)| json!({ "name": name, "description": description })),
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
