//! `/openapi.yaml`, `/docs` and `/presets`: what the service says of itself is true.

use serde_json::Value;
use stepsize::api::openapi;

use crate::support::{ask, get, post, post_file};

#[test]
fn the_committed_description_is_current() {
    let committed = include_str!("../../openapi.yaml").replace("\r\n", "\n");
    assert!(get("/openapi.yaml").text() == committed, "run `cargo run -- openapi > openapi.yaml`");
}

/// Each operation, once for every format that its path may end in.
fn operations(method: &str) -> Vec<(String, Value)> {
    let paths = openapi::document()["paths"].as_object().unwrap().clone();
    let with_formats = |(path, operation): (String, Value)| {
        let formats = operation["parameters"][0]["schema"]["enum"].as_array().filter(|_| path.contains('{'));
        let formats = formats.cloned().unwrap_or(vec!["".into()]);
        formats.into_iter().map(move |format| (path.replace("{format}", format.as_str().unwrap()), operation.clone()))
    };
    paths
        .into_iter()
        .filter_map(|(path, item)| Some((path, item.get(method)?.clone())))
        .flat_map(with_formats)
        .collect()
}

/// The query that a form is filled in with.
fn example_query(operation: &Value) -> String {
    let mut query = form_urlencoded::Serializer::new(String::new());
    for parameter in operation["parameters"].as_array().into_iter().flatten().filter(|one| one["in"] == "query") {
        if let Some(example) = parameter.get("example") {
            let text = example.as_str().map_or_else(|| example.to_string(), String::from);
            query.append_pair(parameter["name"].as_str().unwrap(), &text);
        }
    }
    query.finish()
}

#[test]
fn every_example_of_a_body_works_in_every_format() {
    for (path, operation) in operations("post") {
        for (media_type, body) in operation["requestBody"]["content"].as_object().unwrap() {
            let example = body["example"].as_str().map_or_else(|| body["example"].to_string(), String::from);
            let reply = post_file(&format!("{path}?{}", example_query(&operation)), media_type, example);
            assert!(reply.status == 200 && !reply.bytes.is_empty(), "{path} with {media_type}: {}", reply.text());
            let replied = reply.headers["content-type"].to_str().unwrap().split(';').next().unwrap();
            assert!(operation["responses"]["200"]["content"].get(replied).is_some(), "{path} answers {replied}");
        }
    }
}

#[test]
fn get_gives_the_same_bytes_as_post() {
    let posts = operations("post");
    for (path, operation) in operations("get") {
        let by_get = get(&format!("{path}?{}", example_query(&operation))).ok();
        if let Some((_, operation)) = posts.iter().find(|(other, _)| *other == path) {
            let example = &operation["requestBody"]["content"]["application/json"]["example"];
            assert_eq!(by_get.text(), post(&path, example.clone()).text());
        }
    }
}

#[test]
fn every_field_is_described_and_every_request_field_has_an_example() {
    let document = openapi::document();
    for (name, schema) in document["components"]["schemas"].as_object().unwrap() {
        let parts = [schema].into_iter().chain(schema["allOf"].as_array().into_iter().flatten());
        for (field, property) in parts.filter_map(|part| part["properties"].as_object()).flatten() {
            assert!(property["description"].is_string(), "{name}.{field} has no description");
            assert!(!name.ends_with("Request") || property["examples"].is_array(), "{name}.{field} has no example");
        }
    }
    let text = document.to_string();
    for reference in text.split("\"$ref\":\"#").skip(1).map(|rest| rest.split('"').next().unwrap()) {
        assert!(document.pointer(reference).is_some(), "{reference} leads nowhere");
    }
}

#[test]
fn the_docs_page_loads_only_files_that_are_served() {
    let page = get("/docs").ok();
    assert!(page.headers["content-security-policy"].to_str().unwrap().starts_with("default-src 'self'"));
    let files: Vec<&str> = page.text().split('"').filter(|part| part.starts_with('/')).collect();
    assert_eq!(files.len(), 5);
    files.into_iter().for_each(|file| drop(get(file).ok()));
}

#[test]
fn every_preset_lesson_answers() {
    let presets = get("/presets").ok().json();
    for number in 1..=5 {
        assert!(presets["lessons"].as_array().unwrap().iter().any(|lesson| lesson["lesson"] == number));
    }
    for lesson in presets["lessons"].as_array().unwrap() {
        assert!(ask(lesson["route"].as_str().unwrap(), lesson["request"].clone()).is_object());
    }
}
