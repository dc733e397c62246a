//! Requests as people send them, and errors that name the field and the cure.

use axum::body::Body;
use axum::http::Request;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{SERVICE, ask, get, post, post_file, refused, seeded, with};

#[test]
fn the_same_request_in_every_spelling() {
    let expected =
        post("/trajectory", json!({"loss": "x^2 + 10y^2", "start": [1, 2], "learning_rate": 0.05, "steps": 3}))
            .ok()
            .json()["series"]
            .clone();
    let body =
        r#"{"loss": "x^2 + 10y^2", "start": {"x": "1", "y": 2}, "learning_rate": "1/20", "steps": 3.0, "noise": null}"#;
    let utf16: Vec<u8> = format!("\u{FEFF}{body}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for reply in [
        get("/trajectory?loss=x^2%2B10y^2&start=1,2&learning_rate=1/20&steps=3&seed="),
        get("/trajectory?loss=x%5E2+%2B+10y%5E2&start=%5B1,2%5D&learning_rate=5e-2&steps=%223%22"),
        post_file("/trajectory", "application/x-www-form-urlencoded", body),
        post_file("/trajectory", "text/plain", format!("\u{FEFF}{body}\r\n")),
        post_file("/trajectory", "application/json", utf16),
        post(
            "/trajectory?steps=3",
            json!({"loss": "f(x, y) = x² + 10y²", "start": [1, 2], "learning_rate": 0.05, "optimizer": {"gd": {}}}),
        ),
    ] {
        assert_eq!(reply.ok().json()["series"], expected);
    }
}

#[test]
fn json_that_is_not_unicode_is_refused_rather_than_guessed_at() {
    let refusal =
        post_file("/classify", "application/json", &b"{\"loss\": \"w\xb2\", \"learning_rate\": 1}"[..]).json();
    assert!(refusal["code"] == "malformed_json" && refusal["detail"].as_str().unwrap().contains("UTF-8"));
}

#[test]
fn a_table_inline_in_json_or_as_the_body() {
    let expected = ask(
        "/stability-bound",
        json!({"loss": {"least_squares": {"x": [1, 2, 4], "y": [3, 4, 9], "scaling": "min_max"}}}),
    )["critical_rate"]
        .clone();
    for reply in [
        post(
            "/stability-bound",
            json!({"loss": {"least_squares": {"x": [[1], [null], ["2"], [4]], "y": [3, 0, 4, 9], "scaling": "min_max", "missing": "drop"}}}),
        ),
        post("/stability-bound", json!({"loss": {"least_squares": {"csv": "1,3\n2,4\n4,9", "scaling": "min_max"}}})),
        post_file(
            "/stability-bound?target=2024&features=a&scaling=min_max",
            "text/csv; charset=utf-8",
            "2024,a,b\n3,1,7\n4,2,7\n9,4,1\n",
        ),
    ] {
        assert_eq!(reply.ok().json()["critical_rate"], expected);
    }
    let slip = post_file("/stability-bound?scalling=min_max", "text/csv", "1,3\n2,4\n").json();
    assert!(slip["field"] == "scalling" && slip["detail"].to_string().contains("`scaling`"), "{slip}");
}

#[test]
fn a_lost_plus_in_a_query_is_never_a_product() {
    for query in [
        "loss=x^2+y^2&learning_rate=0.1",
        "loss=|x|+|y|&learning_rate=0.1",
        "loss=x^2&learning_rate=1e+0",
        "loss=%7B%22formula%22:%7B%22text%22:%22x+y%22%7D%7D",
    ] {
        let problem = get(&format!("/classify?{query}").replace('|', "%7C")).json();
        assert!(problem["code"] == "ambiguous" && problem["detail"].to_string().contains("%2B"), "{query}: {problem}");
    }
}

#[test]
fn errors_name_the_field_and_the_cure() {
    for (more, code, field, cure) in [
        (json!({"lr": 1}), "unknown_field", "lr", "learning_rate"),
        (json!({"epochs": 1}), "unknown_field", "epochs", "steps"),
        (json!({"loss": {"bowl": {"curvatur": 2}}}), "unknown_field", "loss.bowl.curvatur", "curvature"),
        (json!({"loss": {"bowel": {}}}), "unknown_field", "loss.bowel", "`bowl`"),
        (json!({"loss": {"bowl": {}}}), "missing_field", "loss.bowl.curvature", "add it"),
        (json!({"loss": {"bowl": {"curvature": true}}}), "invalid_value", "loss.bowl.curvature", "a number"),
        (
            json!({"loss": {"bowl": {"curvature": [1, 2], "minimum": [1]}}}),
            "dimension_mismatch",
            "loss.bowl.minimum",
            "needs 2",
        ),
        (json!({"loss": "rosenbrok"}), "invalid_value", "loss", "rosenbrock"),
        (
            json!({"loss": {"quadratic": {"hessian": [[2, 1], [0, 2]]}}}),
            "invalid_value",
            "loss.quadratic.hessian",
            "symmetric",
        ),
        (
            json!({"loss": {"least_squares": {"x": [[1, 2], [3]], "y": [1, 2]}}}),
            "dimension_mismatch",
            "loss.least_squares.x.1",
            "Row 2",
        ),
        (
            json!({"loss": {"least_squares": {"x": [1, null], "y": [1, 2]}}}),
            "bad_table",
            "loss.least_squares.x.1",
            "`drop`",
        ),
        (json!({"loss": {"least_squares": {"x": [1e200], "y": [1]}}}), "bad_table", "loss.least_squares", "unit"),
        (
            json!({"loss": {"logistic": {"x": [1, 2, 3], "y": [0.5, 1.5, 2.25]}}}),
            "bad_table",
            "loss.logistic.y",
            "labels",
        ),
        (json!({"learning_rate": null}), "missing_field", "learning_rate", "/sweep"),
        (json!({"learning_rate": 0}), "invalid_value", "learning_rate", "above zero"),
        (json!({"learning_rate": "0,1"}), "invalid_value", "learning_rate", "point"),
        (json!({"learning_rate": "1/0"}), "invalid_value", "learning_rate", "division by zero"),
        (json!({"steps": 2.5}), "invalid_value", "steps", "whole number"),
        (json!({"optimizer": "adma"}), "invalid_value", "optimizer", "`adam`"),
        (json!({"start": {"x": 1}}), "dimension_mismatch", "start", "`w`"),
        (json!({"loss": "(2m + b)^2", "start": [1, 0]}), "ambiguous", "start", "object"),
        (json!({"loss": "log(x)", "start": -1}), "invalid_value", "start", "log of a negative"),
        (json!({"format": "xml"}), "invalid_value", "format", "`csv`"),
    ] {
        let problem = refused("/trajectory", with(&json!({"loss": "w^2", "learning_rate": 0.1}), more), code);
        assert!(
            problem["field"] == field && problem["detail"].as_str().unwrap().contains(cure) && problem["status"] == 422,
            "{problem}"
        );
    }
    assert_eq!(refused("/classify", json!({"loss": "θ² + * 3"}), "formula_syntax")["position"], 5);
}

#[test]
fn every_failure_is_problem_json() {
    for (reply, status, code) in [
        (post_file("/classify", "application/json", "{\"loss\": "), 400, "malformed_json"),
        (post_file("/classify", "application/json", r#"{"loss": "x", "loss": "y"}"#), 422, "ambiguous"),
        (post_file("/classify", "application/json", "[1]"), 422, "invalid_value"),
        (get("/trajectories"), 404, "not_found"),
        (SERVICE.send(Request::delete("/sweep").body(Body::empty()).unwrap()), 405, "method_not_allowed"),
    ] {
        assert_eq!(
            (reply.status, reply.headers["content-type"].to_str().unwrap()),
            (status, "application/problem+json")
        );
        assert_eq!([&reply.json()["status"], &reply.json()["code"]], [&json!(status), &json!(code)]);
    }
}

#[test]
fn the_accept_header_chooses_the_format_unless_the_request_does() {
    for (accept, more, media_type) in [
        ("text/csv", "", "text/csv"),
        ("text/csv;q=0.5, application/json", "", "application/json"),
        ("application/json, text/plain, */*", "", "application/json"),
        ("text/html,application/xhtml+xml,image/svg+xml;q=0.9,*/*;q=0.8", "", "application/json"),
        ("text/csv", "&format=json", "application/json"),
    ] {
        let reply = SERVICE.send(
            Request::get(format!("/classify?loss=w^2&learning_rate=1{more}"))
                .header("accept", accept)
                .body(Body::empty())
                .unwrap(),
        );
        assert!(reply.ok().headers["content-type"].to_str().unwrap().starts_with(media_type), "{accept}");
    }
}

fn extreme() -> impl Strategy<Value = Value> {
    prop::sample::select(vec![
        0.0,
        1.0,
        -1.0,
        0.5,
        3.0,
        5e-324,
        1e-300,
        1e-160,
        1e-20,
        1e20,
        1e139,
        1e160,
        1e300,
        -1e308,
        f64::MAX,
    ])
    .prop_map(|number| json!(number))
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn extreme_numbers_get_an_answer_or_a_refusal(
        [a, b, c, start, rate] in [extreme(), extreme(), extreme(), extreme(), extreme()],
        (kind, route) in (0..7usize, 0..8usize),
        optimizer in prop::sample::select(vec!["gd", "gd", "momentum", "nesterov", "adam", "newton", "preconditioned"]),
    ) {
        let loss = [
            json!({"bowl": {"curvature": [a, b], "minimum": c}}),
            json!({"quadratic": {"hessian": [[a, b], [b, c]], "linear": [c, a]}}),
            json!({"least_squares": {"x": [a, b, 1], "y": [c, 1, 2]}}),
            json!({"least_squares": {"x": [[a, 1], [b, 1]], "y": [c, 1], "scaling": "standard"}}),
            json!({"logistic": {"x": [a, b, c], "y": [0, 1, 0]}}),
            json!(format!("({a}) x^2 + ({b}) x y + ({c}) y^2")),
            json!(format!("({a}) x^4 + ({b}) sin(y) + sqrt(|x - ({c})|)")),
        ][kind].clone();
        let axis = json!({"vary": "learning_rate", "from": rate, "to": 1, "count": 3, "scale": "log"});
        let (route, more) = [
            ("/trajectory", json!({"guard": "halve_on_rise"})),
            ("/classify", json!({})),
            ("/stability-bound", json!({})),
            ("/sweep", json!({})),
            ("/compare", json!({"runs": [{}, {"optimizer": "gd"}], "tune": true})),
            ("/phase-map", json!({"x": axis, "y": {"vary": if kind < 2 || kind == 3 { "start.w1" } else if kind < 5 { "start.w" } else { "start.x" }, "from": a, "to": b, "count": 3}})),
            ("/landscape", json!({})),
            ("/gradient", json!({"claimed": a})),
        ][route].clone();
        let request = with(&more, json!({"loss": loss, "start": start, "learning_rate": rate, "steps": 40, "optimizer": optimizer}));
        for format in ["json", "csv"] {
            let reply = post(route, with(&request, json!({"format": format})));
            prop_assert!(matches!(reply.status, 200 | 422), "{} {}", request, reply.text());
        }
    }
}

#[test]
fn a_name_with_two_subscripts_can_be_typed_as_it_is_printed() {
    let slopes = |loss: &str| ask("/gradient", json!({"loss": loss, "at": 3}))["gradient"].clone();
    assert_eq!(slopes("w_{1,2}^2 + 5w_{2,b}"), json!({"w1_2": 6.0, "w2_b": 5.0}));
    assert_eq!(slopes("w1_2^2 + 5*w2_b"), json!({"w1_2": 6.0, "w2_b": 5.0}));
}
