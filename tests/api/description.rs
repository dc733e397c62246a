//! `/openapi.yaml`, `/docs` and `/presets`: what the service says of itself is true.

use serde_json::Value;
use stepsize::api::openapi;

use crate::support::{ask, get, post, post_file, with};

#[test]
fn the_committed_description_is_current() {
    let committed = include_str!("../../openapi.yaml").replace("\r\n", "\n");
    assert!(get("/openapi.yaml").text() == committed, "run `cargo run -- openapi > openapi.yaml`");
}

fn operations(method: &str) -> Vec<(String, Value)> {
    let paths = openapi::document()["paths"].as_object().unwrap().clone();
    paths.into_iter().filter_map(|(path, item)| Some((path, item.get(method)?.clone()))).collect()
}

#[test]
fn every_example_works_in_every_format() {
    let schemas = openapi::document()["components"]["schemas"].clone();
    for (path, operation) in operations("post") {
        let body = &operation["requestBody"]["content"]["application/json"];
        let request = &schemas[body["schema"]["$ref"].as_str().unwrap().rsplit('/').next().unwrap()];
        for format in request["properties"]["format"]["enum"].as_array().unwrap() {
            let reply = post(&path, with(&body["example"], serde_json::json!({ "format": format })));
            assert!(reply.status == 200 && !reply.bytes.is_empty(), "{path} as {format}: {}", reply.text());
        }
    }
}

#[test]
fn get_gives_the_same_bytes_as_post() {
    for (path, operation) in operations("get") {
        let mut query = form_urlencoded::Serializer::new(String::new());
        for parameter in operation["parameters"].as_array().into_iter().flatten() {
            parameter["example"]
                .as_str()
                .map(|example| query.append_pair(parameter["name"].as_str().unwrap(), example));
        }
        let by_get = get(&format!("{path}?{}", query.finish())).ok();
        if let Some((_, operation)) = operations("post").into_iter().find(|(other, _)| *other == path) {
            assert_eq!(
                by_get.text(),
                post(&path, operation["requestBody"]["content"]["application/json"]["example"].clone()).text()
            );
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
fn the_example_table_works_as_a_body() {
    let example =
        &openapi::document()["paths"]["/stability-bound"]["post"]["requestBody"]["content"]["text/csv"]["example"];
    assert_eq!(post_file("/stability-bound", "text/csv", example.as_str().unwrap().to_string()).ok().json()["rank"], 2);
}

#[test]
fn the_docs_page_loads_only_files_that_are_served() {
    let page = get("/docs").ok();
    assert!(page.headers["content-security-policy"].to_str().unwrap().starts_with("default-src 'self'"));
    let files: Vec<&str> = page.text().split('"').filter(|part| part.starts_with('/')).collect();
    assert_eq!(files.len(), 4);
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
