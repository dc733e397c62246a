//! Clients that are slow, silent or gone, and a server that is told to stop.

use std::io::{Read, Write};

use crate::program::{ENDLESS, NO_LIMIT, Program, Reply, SMALL};

const RUNNING: &str = r#"jobs_running{queue="long"}"#;
const LARGE_REPLY: &str = r#"{"loss": "sin(w)", "learning_rate": 3, "steps": 1e6, "max_points": 2e6}"#;

#[test]
fn silent_unfinished_and_idle_connections_are_closed() {
    let program = Program::start(&["--read-timeout", "0.3"]);
    for sent in ["", "GET /health HTTP/1.1\r\nhost: te", "GET /health HTTP/1.1\r\nhost: test\r\n\r\n"] {
        let mut received = String::new();
        program.connect(sent).read_to_string(&mut received).unwrap();
        assert_eq!(received.contains("200 OK"), sent.ends_with("\r\n"));
    }
    let unfinished =
        Reply::read(program.connect("POST /classify HTTP/1.1\r\nhost: test\r\ncontent-length: 99\r\n\r\n{"));
    assert!(unfinished.status == 408 && unfinished.text().contains(r#""code":"timeout""#));
}

#[test]
fn a_body_past_the_limit_is_refused_whether_announced_sent_or_chunked() {
    let program = Program::start(&["--max-body-bytes", "1000"]);
    let head = "POST /classify HTTP/1.1\r\nhost: test\r\nconnection: close\r\n";
    let announced =
        Reply::read(program.connect(&format!("{head}expect: 100-continue\r\ncontent-length: 9999999999\r\n\r\n")));
    let sent = program.send("POST /classify", &[], &" ".repeat(20_000_000));
    let mut chunked = program.connect(&format!("{head}transfer-encoding: chunked\r\n\r\n"));
    chunked.write_all((format!("3e8\r\n{:1000}\r\n", "").repeat(2) + "0\r\n\r\n").as_bytes()).unwrap();
    for reply in [announced, sent, Reply::read(chunked)] {
        assert!(reply.status == 413 && reply.text().contains("too_large"));
    }
    assert_eq!(program.send("POST /classify", &[], &format!("{SMALL:1000}")).status, 200);
}

#[test]
fn work_stops_when_its_client_leaves() {
    let program = Program::start(&NO_LIMIT);
    let client = program.begin("POST /trajectory", &[], ENDLESS);
    program.wait_for(RUNNING, |jobs| jobs == 1.0);
    drop(client);
    program.wait_for(RUNNING, |jobs| jobs == 0.0);
}

#[test]
fn work_stops_at_its_deadline() {
    let program = Program::start(&[&NO_LIMIT[..], &["--work-timeout", "0.2"]].concat());
    assert_eq!(program.send("POST /trajectory", &[], ENDLESS).status, 504);
    program.wait_for(RUNNING, |jobs| jobs == 0.0);
}

#[test]
fn a_client_that_does_not_read_is_dropped_and_its_memory_freed() {
    let program = Program::start(&["--write-timeout", "1"]);
    let mut client = program.begin("POST /trajectory", &[], LARGE_REPLY);
    program.wait_for("work_memory_bytes", |bytes| bytes > 1e7);
    program.wait_for("work_memory_bytes", |bytes| bytes == 0.0);
    let mut received = Vec::new();
    client.read_to_end(&mut received).ok();
    assert!(received.starts_with(b"HTTP/1.1 200") && !received.ends_with(b"\r\n0\r\n\r\n"));
}

#[test]
fn clients_that_have_stopped_reading_lose_their_memory_to_those_who_wait() {
    let program = Program::start(&["--work-memory-mib", "16", "--write-timeout", "1000", "--queue-timeout", "100"]);
    let stopped: Vec<_> = (0..3).map(|_| program.begin("POST /trajectory", &[], LARGE_REPLY)).collect();
    stopped.iter().for_each(|client| assert_eq!(client.peek(&mut [0]).unwrap(), 1));
    assert_eq!(program.send("POST /sweep", &[], r#"{"loss": "rosenbrock", "steps": 100000}"#).status, 200);
}

#[cfg(unix)]
#[test]
fn sigterm_finishes_what_is_running_and_exits_with_zero() {
    let mut program = Program::start(&[]);
    let _silent = program.connect("");
    let client = program.begin("POST /trajectory", &[], LARGE_REPLY);
    program.wait_for("work_memory_bytes", |bytes| bytes > 1e7);
    program.terminate();
    while !program.next_log_line().contains("finishing") {}
    assert!(std::net::TcpStream::connect(&program.address).is_err());
    assert!(Reply::read(client).body.ends_with(b"}\n\r\n0\r\n\r\n"));
    assert_eq!(program.child.wait().unwrap().code(), Some(0));
}
