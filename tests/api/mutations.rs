//! Every route's example, with fields of its description added and then spoiled. New fields join by being described.

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};
use stepsize::api::{ROUTES, openapi};

use crate::support::{Service, seeded};

fn odd_values() -> Vec<Value> {
    let numbers = json!([0, -1, 1, 2, 0.5, 1e-320, 1e308, -1e308, 4_294_967_296_u64, 9_007_199_254_740_991_u64]);
    let texts = json!(["", " ", "NaN", "1/0", "w", "é\u{0}<&\"", "((((", "1e999"]);
    let shapes = json!([null, true, [], [[]], [0], [[1, 2], [3]], [null, "x"], {}, { "": {} }]);
    [numbers, texts, shapes].iter().flat_map(|values| values.as_array().unwrap().clone()).collect()
}

/// A value of a schema, made from its examples. `choices` picks among its forms, and which optional fields it has.
fn instance(schema: &Value, document: &Value, choices: &mut dyn Iterator<Item = usize>, depth: usize) -> Value {
    let mut choose = |count: usize| choices.next().unwrap_or(0) % count;
    let listed = |key: &str| schema[key].as_array().filter(|list| !list.is_empty());
    if let Some(examples) = listed("examples").filter(|_| depth > 4 || choose(3) > 0).or(listed("enum")) {
        return examples[choose(examples.len())].clone();
    }
    if let Some(target) = schema["$ref"].as_str() {
        return instance(document.pointer(&target[1..]).unwrap(), document, choices, depth);
    }
    if let Some(forms) = listed("oneOf").or(listed("anyOf")) {
        return instance(&forms[choose(forms.len())], document, choices, depth);
    }
    if let Some(properties) = schema["properties"].as_object().filter(|_| depth <= 6) {
        let is_required = |name: &str| listed("required").is_some_and(|names| names.contains(&name.into()));
        let present: Vec<_> = properties.iter().filter(|(name, _)| is_required(name) || choose(4) == 0).collect();
        return present
            .into_iter()
            .map(|(name, field)| (name, instance(field, document, choices, depth + 1)))
            .collect();
    }
    match schema.get("items").filter(|_| depth <= 6) {
        Some(item) => (0..2).map(|_| instance(item, document, choices, depth + 1)).collect(),
        None => listed("examples").map_or(json!(2), |examples| examples[0].clone()),
    }
}

/// The JSON pointers of everything inside a value.
fn places(value: &Value, path: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(name, field)| (name.replace('/', "~1"), field)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(place, item)| (place.to_string(), item)).collect(),
        _ => Vec::new(),
    };
    let inside = |(name, child): (String, &Value)| {
        let own = format!("{path}/{name}");
        places(child, &own).into_iter().chain([own])
    };
    children.into_iter().flat_map(inside).collect()
}

#[test]
fn a_mutated_request_gets_an_answer_or_a_refusal() {
    let (document, odd) = (openapi::document(), odd_values());
    let service = Service::with_flags(&["--max-work-seconds", "0.02", "--work-timeout", "600"]);
    let changes = (
        prop::sample::select(ROUTES.iter().filter(|route| route.computes).map(|route| route.path).collect::<Vec<_>>()),
        prop::collection::vec(any::<Index>(), 1..4),
        prop::collection::vec(0..1000_usize, 60),
        prop::option::of(any::<(Index, Index)>()),
        any::<Index>(),
    );
    proptest!(seeded(2000), |((path, added, choices, spoiled, format) in changes)| {
        let body = &document["paths"][path]["post"]["requestBody"]["content"]["application/json"];
        let schema = document.pointer(&body["schema"]["$ref"].as_str().unwrap()[1..]).unwrap();
        let fields: Vec<_> = schema["properties"].as_object().unwrap().iter().collect();
        let (mut request, mut choices) = (body["example"].clone(), choices.into_iter());
        // Tuning takes nearly all of the test's time, so it is on only when it is drawn.
        request.as_object_mut().unwrap().remove("tune");
        for (name, field) in added.iter().map(|index| index.get(&fields)) {
            request[name] = instance(field, &document, &mut choices, 0);
        }
        if let Some((place, value)) = spoiled {
            let place = place.get(&places(&request, "")).clone();
            *request.pointer_mut(&place).unwrap() = value.get(&odd).clone();
        }
        let formats = (stepsize::api::Route::at(path).unwrap().formats)();
        let reply = service.post(&format!("{path}.{}", json!(format.get(&formats)).as_str().unwrap()), &request);
        prop_assert!(matches!(reply.status, 200 | 422), "{path} {request}\n{}", reply.text());
    });
}
