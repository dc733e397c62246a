//! Keys and origins.

use crate::program::{Program, SMALL};

#[test]
fn a_key_guards_computing_and_metrics_but_not_public_routes_or_pages() {
    let program = Program::start_with(&["--public", "/classify"], &[("STEPSIZE_API_KEY", "sesame")]);
    for (line, header, status) in [
        ("POST /trajectory", "x: y", 401),
        ("POST /trajectory", "authorization: Bearer sesam", 401),
        ("POST /trajectory", "authorization: Basic sesame", 401),
        ("POST /trajectory", "authorization: bearer sesame", 200),
        ("GET /metrics", "x: y", 401),
        ("GET /metrics", "authorization: Bearer sesame", 200),
        ("POST /classify", "x: y", 200),
        ("GET /health", "x: y", 200),
        ("GET /docs", "x: y", 200),
    ] {
        let reply = program.send(line, &[header], SMALL);
        assert_eq!(
            (reply.status, reply.header("www-authenticate").is_some()),
            (status, status == 401),
            "{line} with {header}"
        );
    }
    assert_eq!(program.send("GET /presets", &[], "").status, 200);
}

#[test]
fn any_origin_may_read_replies_and_errors_without_credentials() {
    let program = Program::start(&["--api-key", "sesame"]);
    let asking = [
        "origin: https://a.example",
        "access-control-request-method: POST",
        "access-control-request-headers: authorization",
    ];
    assert_eq!(
        program.send("OPTIONS /sweep", &asking, "").header("access-control-allow-headers"),
        Some("authorization")
    );
    for line in ["OPTIONS /sweep", "GET /health", "GET /nowhere", "POST /sweep", "PUT /sweep"] {
        let reply = program.send(line, &asking, "");
        assert_eq!(
            (reply.header("access-control-allow-origin"), reply.header("access-control-allow-credentials")),
            (Some("*"), None),
            "{line}"
        );
    }
}

#[test]
fn named_origins_are_the_only_ones_allowed() {
    let program = Program::start(&["--cors-origin", "https://a.example/,https://b.example"]);
    let allowed = |origin: &str| {
        program
            .send("GET /health", &[&format!("origin: {origin}")], "")
            .header("access-control-allow-origin")
            .map(String::from)
    };
    assert_eq!([allowed("https://a.example"), allowed("https://c.example")], [Some("https://a.example".into()), None]);
}

#[test]
fn a_wrong_method_is_told_the_right_ones() {
    let reply = Program::start(&[]).send("DELETE /sweep", &[], "");
    assert!(reply.status == 405 && reply.header("allow").is_some_and(|allowed| allowed.contains("POST")));
}
