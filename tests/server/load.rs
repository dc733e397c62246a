//! More than the server can take.

use std::io::Write;

use crate::program::{ENDLESS, NO_LIMIT, Program, Reply, SMALL};

#[test]
fn a_full_queue_refuses_long_work_and_delays_no_other() {
    let program =
        Program::start(&[&NO_LIMIT[..], &["--workers", "1", "--queue", "1", "--queue-timeout", "1000"]].concat());
    let _running_and_waiting = [(); 2].map(|()| program.begin("POST /trajectory", &[], ENDLESS));
    program.wait_for(r#"jobs_waiting{queue="long"}"#, |jobs| jobs == 1.0);
    let refused = program.send("POST /trajectory", &[], ENDLESS);
    assert!(refused.status == 503 && refused.header("retry-after").is_some() && refused.text().contains("overloaded"));
    assert_eq!(program.send("POST /trajectory", &[], SMALL).status, 200);
    assert_eq!(program.send("POST /sweep", &[], r#"{"loss": "rosenbrock", "steps": 100000}"#).status, 200);
}

#[test]
fn bodies_in_flight_share_one_budget() {
    let program = Program::start(&["--body-memory-mib", "1", "--max-body-bytes", "1000000"]);
    let large = format!("{SMALL}{}", " ".repeat(700_000));
    let mut slow = program.connect(&format!(
        "POST /classify HTTP/1.1\r\nhost: test\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{large}",
        large.len() + 1
    ));
    program.wait_for("body_memory_bytes", |bytes| bytes >= 700_000.0);
    assert_eq!([&large, SMALL].map(|body| program.send("POST /classify", &[], body).status), [503, 200]);
    slow.write_all(b" ").unwrap();
    assert_eq!(Reply::read(slow).status, 200);
    program.wait_for("body_memory_bytes", |bytes| bytes == 0.0);
}

#[test]
fn a_thousand_silent_connections_do_not_block_a_real_one() {
    rlimit::increase_nofile_limit(4096).unwrap();
    let program = Program::start(&["--read-timeout", "1000"]);
    let _silent: Vec<_> = (0..1000).map(|_| program.connect("")).collect();
    assert_eq!(program.send("POST /classify", &[], SMALL).status, 200);
}

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    let x: Vec<Vec<f64>> =
        (0..6000).map(|row| (1..9).map(|column| f64::from(row * column % 97) / 7.0).collect()).collect();
    let table = serde_json::json!({"loss": {"least_squares": {"x": x, "y": (0..6000).collect::<Vec<_>>()}}, "learning_rates": {"log": {"from": 1e-6, "to": 1, "count": 300}}});
    let [one, five] = ["1", "5"].map(|threads| {
        Program::start_with(&[], &[("RAYON_NUM_THREADS", threads)]).send("POST /sweep", &[], &table.to_string())
    });
    assert!(one.status == 200 && one.body == five.body);
}

#[test]
fn a_wide_table_is_not_read_on_the_threads_that_take_requests() {
    let program = Program::start(&[]);
    let table = |columns: usize| format!("{}1\n", "1,".repeat(columns)).repeat(2);
    program.send("POST /gradient", &["content-type: text/csv"], &table(3));
    assert_eq!(program.metric("requests_queued_total"), 0.0);
    program.send("POST /gradient", &["content-type: text/csv"], &table(20_000));
    program.send("POST /diagnose", &[], &table(20_000));
    program.send(
        "POST /gradient",
        &[],
        &serde_json::json!({"loss": {"least_squares": {"csv": table(20_000)}}}).to_string(),
    );
    assert_eq!(program.metric("requests_queued_total"), 3.0);
}

#[test]
fn an_export_is_charged_for_the_bytes_that_it_really_has() {
    let program = Program::start(&["--max-memory-mib", "16"]);
    let export = |letter: &str, format: &str| {
        let template = serde_json::json!({
            "statement": letter.repeat(20_000),
            "problem": {"loss": "w^2", "learning_rate": 0.3},
            "questions": [{"ask": "critical_rate"}],
        });
        let request = serde_json::json!({"template": template, "secret": "a long random phrase", "count": 80});
        program.send(&format!("POST /exercises.{format}"), &[], &request.to_string())
    };
    for format in ["qti", "moodle"] {
        assert_eq!(export("a", format).status, 200);
        assert!(export("&", format).text().contains("--max-memory-mib"));
    }
}
