//! The commands that need no server.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use crate::program::{PROGRAM, Program, SMALL};

fn run(arguments: &[&str], input: &str) -> Output {
    let mut child = Command::new(PROGRAM)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    child.wait_with_output().unwrap()
}

fn printed(output: &Output) -> &str {
    str::from_utf8(&output.stdout).unwrap()
}

#[test]
fn call_prints_the_bytes_that_the_server_sends() {
    let served = Program::start(&[]).send("POST /trajectory", &[], SMALL);
    for output in
        [run(&["call", "/trajectory"], SMALL), run(&["call", r#"trajectory?loss="w^2"&learning_rate=0.3"#], "")]
    {
        assert!(output.status.success() && output.stdout == served.body);
    }
}

#[test]
fn call_takes_a_table_from_a_file_or_from_standard_input() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/examples/flats.csv");
    let (named, piped) = (
        run(&["call", "/stability-bound", file], ""),
        run(&["call", "/stability-bound"], &std::fs::read_to_string(file).unwrap()),
    );
    assert!(printed(&named).contains(r#""scope":"global""#) && named.stdout == piped.stdout);
}

#[test]
fn an_error_exits_with_one() {
    for (arguments, shown) in [
        (&["call", "/classify?lr=1"][..], "unknown_field"),
        (&["call", "/nowhere"], "not_found"),
        (&["call", "/classify", "no-such-file"], ""),
    ] {
        let output = run(arguments, SMALL);
        assert!(
            output.status.code() == Some(1) && printed(&output).contains(shown) && !output.stderr.is_empty(),
            "{arguments:?}"
        );
    }
}

#[test]
fn openapi_prints_the_description() {
    assert!(printed(&run(&["openapi"], "")).starts_with("openapi: 3.1.0\n"));
}

#[test]
fn health_says_whether_a_server_answers() {
    let program = Program::start(&[]);
    let address = program.address.clone();
    assert!(run(&["health", "--listen", &address], "").status.success());
    assert!(String::from_utf8(run(&["--listen", &address], "").stderr).unwrap().contains("Choose another address"));
    drop(program);
    assert_eq!(run(&["health", "--listen", &address], "").status.code(), Some(1));
}
