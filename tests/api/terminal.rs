//! `format=text`: aligned, short, and safe to print.

use serde_json::{Value, json};

use crate::pictures::{every_route, extreme_problems};
use crate::support::{post, with};

fn print(route: &str, request: &Value) -> String {
    post(route, with(request, json!({"format": "text"}))).ok().text().into()
}

#[test]
fn a_run_is_a_table_a_plot_and_a_verdict() {
    let text = print("/trajectory", &json!({"loss": "w^2", "learning_rate": 0.7, "steps": 3}));
    let rows: Vec<&str> = text.lines().skip(5).take(3).collect();
    assert!(rows[0].split_whitespace().eq(["1", "-0.4", "0.16", "0.8"]), "{text}");
    let points = |row: &str| row.match_indices('.').map(|(place, _)| place).collect::<Vec<_>>();
    assert!(rows.iter().all(|row| points(row) == points(rows[0])), "{text}");
    assert_eq!(text.matches('*').count(), 4);
    assert!(text.contains("by -0.4, so the run overshoots"));
}

#[test]
fn a_large_value_keeps_its_digits() {
    let table = json!({"least_squares": {"x": [1, 2, 3, 4], "y": [2, 4, 6, 8], "intercept": false}});
    assert!(print("/trajectory", &json!({"loss": table, "learning_rate": 1, "steps": 10})).contains("-578509309950"));
}

#[test]
fn a_long_run_is_cut_but_keeps_its_end() {
    let text = print("/trajectory", &json!({"loss": "w^2", "learning_rate": 1e-6, "steps": 100_000}));
    assert!(text.lines().count() < 70 && text.contains("\n100000 ") && text.contains("format=csv"), "{text}");
}

#[test]
fn nothing_can_steer_a_terminal() {
    for problem in extreme_problems() {
        for (route, fields) in every_route() {
            let text = print(route, &with(&problem, fields));
            assert!(text.len() < 40_000 && text.ends_with('\n'), "{route}");
            assert!(!text.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'), "{route}: {text:?}");
        }
    }
}
