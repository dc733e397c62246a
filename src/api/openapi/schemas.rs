//! The derived schemas, put into the form that readers and client generators need.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

/// Puts each field's description and example on the field itself.
///
/// For a field whose type has a schema of its own, utoipa moves the description inside and drops examples.
/// Such a field ends its comment with ``Example: `JSON`.``, or else takes its type's example.
pub fn annotate(schema: &mut Value, known: &BTreeMap<String, Value>) {
    for field in schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flat_map(Map::values_mut) {
        // Generators take a field with a default for one that is always there. The descriptions give the defaults.
        field.as_object_mut().map(|field| field.shift_remove("default"));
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

/// `phase-map` or `least_squares` as a type's name.
pub fn type_name(words: &str) -> String {
    let capitalised = |word: &str| word.get(..1).map_or(String::new(), |first| first.to_uppercase() + &word[1..]);
    words.split(['/', '-', '_']).map(capitalised).collect()
}

/// Says that an object with no listed fields may have any, and that what may be of every type has none in particular.
/// Generators take the first for an empty object, and stumble over the second.
pub fn open_up(schema: &mut Value) {
    const TYPES: usize = 6;
    if let Value::Object(keywords) = schema {
        let types = keywords.get("type").map_or(Vec::new(), |own| own.as_array().cloned().unwrap_or(vec![own.clone()]));
        if types.len() == TYPES {
            keywords.shift_remove("type");
        } else if types.contains(&"object".into()) && !keywords.contains_key("properties") {
            keywords.entry("additionalProperties").or_insert(true.into());
        }
    }
    match schema {
        Value::Array(items) => items.iter_mut().for_each(open_up),
        Value::Object(keywords) => {
            keywords.iter_mut().filter(|(keyword, _)| *keyword != "examples").for_each(|(_, inner)| open_up(inner));
        }
        _ => {}
    }
}

/// Gives each choice of a union a name, such as `OptimizerAdam`, where a generator would number them.
pub fn name_choices(schemas: &mut BTreeMap<String, Value>) {
    let mut taken: Vec<String> = schemas.keys().cloned().collect();
    let mut named = Vec::new();
    for (union, schema) in schemas.iter_mut() {
        let keyword = if schema.get("oneOf").is_some() { "oneOf" } else { "anyOf" };
        for choice in schema.get_mut(keyword).and_then(Value::as_array_mut).into_iter().flatten() {
            let own = match (choice["required"][0].as_str(), choice["enum"].is_array()) {
                (Some(field), _) => type_name(field),
                (None, true) => "Name".into(),
                (None, false) => continue,
            };
            let mut name = format!("{}{own}", union.trim_end_matches("OrName"));
            while taken.contains(&name) {
                name += "Choice";
            }
            // A choice's one field has no words of its own where its settings are another type's.
            let said = choice.get("description").cloned();
            for field in
                choice.get_mut("properties").and_then(Value::as_object_mut).into_iter().flat_map(Map::values_mut)
            {
                if let (Some(field), Some(said)) = (field.as_object_mut(), &said) {
                    field.entry("description").or_insert(said.clone());
                }
            }
            let reference = json!({ "$ref": format!("#/components/schemas/{name}") });
            taken.push(name.clone());
            named.push((name, std::mem::replace(choice, reference)));
        }
    }
    schemas.extend(named);
}
