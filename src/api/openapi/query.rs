//! A request's fields as the parameters of a query.

use std::collections::BTreeMap;

use serde_json::{Value, json};

fn as_query_value(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// The numbers, truths and names that a field may be. Whatever else it may be goes into a query as text.
fn query_forms(schema: &Value, known: &BTreeMap<String, Value>, forms: &mut Vec<Value>) {
    if let Some(target) = schema["$ref"].as_str().and_then(|target| known.get(target.rsplit('/').next()?)) {
        return query_forms(target, known, forms);
    }
    if let Some(branches) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
        return branches.iter().for_each(|branch| query_forms(branch, known, forms));
    }
    let kinds = schema["type"].as_array().cloned().unwrap_or_else(|| vec![schema["type"].clone()]);
    for kind in kinds.iter().filter(|kind| *kind != "null") {
        let form = match kind.as_str() {
            Some("string") if schema["enum"].is_array() => json!({ "type": kind, "enum": schema["enum"] }),
            Some("number" | "integer" | "boolean") => json!({ "type": kind }),
            _ => json!({ "type": "string" }),
        };
        if !forms.contains(&form) {
            forms.push(form);
        }
    }
}

fn query_schema(property: &Value, known: &BTreeMap<String, Value>) -> Value {
    let mut forms = Vec::new();
    query_forms(property, known, &mut forms);
    if forms.contains(&json!({ "type": "string" })) {
        forms.retain(|form| form.get("enum").is_none());
    }
    match forms.as_slice() {
        [only] => only.clone(),
        _ if forms.iter().any(|form| form.get("enum").is_some()) => json!({ "anyOf": forms }),
        _ => json!({ "type": forms.iter().map(|form| &form["type"]).collect::<Vec<_>>() }),
    }
}

/// Only the fields of the route's example get an `example`, since a form fills in all that have one.
pub fn parameter(name: &str, property: &Value, example: &Value, known: &BTreeMap<String, Value>) -> Value {
    let mut description = property["description"].as_str().unwrap_or_default().to_string();
    if let Some(sample) = property["examples"].get(0) {
        description += &format!(" For example `{}`.", as_query_value(sample));
    }
    let schema = query_schema(property, known);
    let mut parameter = json!({ "name": name, "in": "query", "description": description, "schema": schema });
    if let Some(value) = example.get(name) {
        let is_plain = (value.is_number() || value.is_boolean()) && schema["type"] != "string";
        parameter["example"] = if is_plain { value.clone() } else { as_query_value(value).into() };
    }
    parameter
}
