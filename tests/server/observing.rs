//! Logs, request ids, metrics and compression.

use serde_json::Value;

use crate::program::{Program, Reply, SMALL};

#[test]
fn each_request_is_one_line_with_its_id_and_none_of_its_text() {
    let program = Program::start(&["--log-format", "json"]);
    for (line, id, route) in
        [("POST /classify?secret=hush", "lecture-7", "/classify"), ("GET /hush", "hush hush", "other")]
    {
        let reply =
            program.send(line, &[&format!("x-request-id: {id}"), "authorization: Bearer hush"], r#"{"loss": "hush"}"#);
        let text = program.next_log_line();
        let logged: Value = serde_json::from_str(&text).unwrap();
        assert_eq!(
            (logged["id"].as_str(), logged["route"].as_str(), &logged["status"]),
            (reply.header("x-request-id"), Some(route), &reply.status.into())
        );
        assert!(!text.contains("hush") && (logged["id"] == id) == (route != "other"), "{text}");
    }
}

#[test]
fn metrics_count_requests_under_a_bounded_set_of_labels() {
    let program = Program::start(&[]);
    for path in ["/classify", "/classify", "/a", "/b", "/docs/c"] {
        program.send(&format!("GET {path}"), &[], SMALL);
    }
    assert_eq!(program.metric(r#"requests_total{route="/classify",status="200"}"#), 2.0);
    assert_eq!(program.metric(r#"requests_total{route="other",status="404"}"#), 3.0);
    assert_eq!(program.metric(r#"request_duration_seconds_count{route="/classify"}"#), 2.0);
}

#[test]
fn a_reply_is_compressed_only_when_the_client_asks() {
    let program = Program::start(&[]);
    let [plain, packed] =
        ["x: y", "accept-encoding: gzip"].map(|header| program.send("POST /trajectory", &[header], SMALL));
    assert_eq!([plain.header("content-encoding"), packed.header("content-encoding")], [None, Some("gzip")]);
    assert!(packed.body.len() < plain.body.len());
}

#[cfg(unix)]
#[test]
fn a_log_that_nobody_reads_costs_lines_and_nothing_else() {
    let (mut program, _unread) = Program::unheard(&[], &[]);
    let burst = "GET /health HTTP/1.1\r\nhost: test\r\n\r\n".repeat(99);
    for _ in 0..120 {
        let client =
            program.connect(&format!("{burst}GET /health HTTP/1.1\r\nhost: test\r\nconnection: close\r\n\r\n"));
        assert_eq!(Reply::read(client).text().matches("200 OK").count(), 99);
    }
    assert!(program.metric("log_lines_dropped_total") > 0.0);
    program.terminate();
    assert_eq!(program.child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_log_that_cannot_be_written_is_counted() {
    let (program, _) = Program::unheard(&[], &[]);
    assert_eq!(program.send("POST /classify", &[], SMALL).status, 200);
    program.wait_for("log_lines_dropped_total", |lines| lines > 2.0);
}
