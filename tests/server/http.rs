//! The corners of HTTP: negotiation, compressed bodies, and clients that finish sending before they read.

use std::io::Write;
use std::net::Shutdown;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::program::{ENDLESS, NO_LIMIT, Program, Reply, SMALL};

#[test]
fn accept_gets_the_format_that_it_rates_highest() {
    let program = Program::start(&[]);
    for (accept, expected) in [
        ("text/csv;q=0.1, */*", "application/json"),
        ("text/csv, */*", "text/csv"),
        ("application/json, text/plain, */*", "application/json"),
        ("application/json;q=0.5, TEXT/PLAIN;Q=0.6", "text/plain"),
        ("text/*, text/csv;q=0", "text/plain"),
        ("image/webp,image/*,*/*;q=0.8", "image/svg+xml"),
        ("text/html,application/xml;q=0.9,*/*;q=0.8", "application/json"),
        ("audio/ogg", "application/json"),
    ] {
        let reply = program.send("POST /trajectory", &[&format!("accept: {accept}")], SMALL);
        assert!(reply.header("content-type").unwrap().starts_with(expected), "{accept}");
    }
}

#[test]
fn a_path_may_end_in_its_format() {
    let program = Program::start(&["--api-key", "k", "--public", "/trajectory"]);
    let by_field = program.send("POST /trajectory?format=csv&steps=2", &[], SMALL);
    assert_eq!(program.send("POST /trajectory.csv?steps=2&format=svg", &[], SMALL).text(), by_field.text());
    assert_eq!(program.send("POST /sweep.csv", &[], SMALL).status, 401);
    let unknown = program.send("POST /trajectory.pdf", &[], SMALL);
    assert!(unknown.status == 404 && unknown.text().contains(".svg"));
}

#[test]
fn a_gzipped_body_is_read_under_the_same_limit() {
    let program = Program::start(&["--max-body-bytes", "100000"]);
    let send = |encoding: &str, body: &[u8]| {
        let head = "POST /classify HTTP/1.1\r\nhost: test\r\nconnection: close";
        let mut client = program.connect(&format!("{head}\r\n{encoding}content-length: {}\r\n\r\n", body.len()));
        client.write_all(body).unwrap();
        Reply::read(client)
    };
    let packed = |length: usize| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all((SMALL.to_owned() + &" ".repeat(length - SMALL.len())).as_bytes()).unwrap();
        encoder.finish().unwrap()
    };
    let gzip = "content-encoding: gzip\r\n";
    assert_eq!(send(gzip, &packed(100_000)).text(), program.send("POST /classify", &[], SMALL).text());
    assert_eq!(send(gzip, &packed(100_001)).status, 413);
    assert_eq!(send(gzip, &packed(100)[..30]).status, 400);
    for reply in [send("content-encoding: br\r\n", b"x"), send("", &packed(100))] {
        assert_eq!((reply.status, reply.header("accept-encoding")), (415, Some("gzip")));
    }
}

#[test]
fn a_client_that_has_finished_sending_gets_its_reply() {
    // The second request outlasts several looks for its client.
    let program = Program::start(&[&NO_LIMIT[..], &["--work-timeout", "0.5"]].concat());
    for (request, status) in [(SMALL, 200), (ENDLESS, 504)] {
        let client = program.begin("POST /trajectory", &[], request);
        client.shutdown(Shutdown::Write).unwrap();
        let reply = Reply::read(client);
        assert!(reply.status == status && reply.text().ends_with("}\n"));
    }
}
