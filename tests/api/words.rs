//! Answers in words. Those in `words.json` and `more_words.json` are model-written and model-labelled.

use serde_json::{Value, json};

use crate::support::ask;

/// The answers of one label that get full marks, and those that do not.
fn sorted(cases: &str, label: &str) -> (Vec<String>, Vec<String>) {
    let (mut credited, mut refused) = (Vec::new(), Vec::new());
    for case in serde_json::from_str::<Vec<Value>>(cases).unwrap() {
        let loss = case.get("loss").unwrap_or(&json!("(w - 3)^2")).clone();
        let problem =
            json!({"loss": loss, "start": case.get("start").unwrap_or(&json!(1)), "learning_rate": case["rate"]});
        for answer in case[label].as_array().unwrap() {
            let request = json!({"problem": problem, "questions": [{"ask": case["ask"], "answer": answer}]});
            let result = ask("/grade", request)["results"][0].take();
            let line = format!("{} {answer}: {} {}", case["rate"], result["status"], result["feedback"]);
            if result["earned"] == 1.0 { &mut credited } else { &mut refused }.push(line);
        }
    }
    (credited, refused)
}

#[test]
fn no_wrong_answer_earns_credit() {
    let (credited, refused) = sorted(include_str!("words.json"), "wrong");
    assert!(credited.is_empty() && refused.len() >= 100, "{credited:#?}");
}

#[test]
fn right_answers_earn_credit() {
    let (credited, refused) = sorted(include_str!("words.json"), "right");
    assert!(refused.is_empty() && credited.len() >= 100, "{refused:#?}");
}

#[test]
fn looser_wordings_are_never_credited_wrongly_and_seldom_left_unread() {
    let (credited, _) = sorted(include_str!("more_words.json"), "wrong");
    assert!(credited.is_empty(), "{credited:#?}");
    let (credited, refused) = sorted(include_str!("more_words.json"), "right");
    assert!(
        refused.iter().all(|line| line.contains("ungradable")) && 20 * refused.len() < credited.len(),
        "{refused:#?}"
    );
}
