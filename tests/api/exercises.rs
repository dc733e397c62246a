//! `/exercises`, and grading what it gives out.

use std::collections::HashSet;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::{ask, get, numbers, post, refused, with};

/// A digest of each template's first 200 exercises. They are in students' hands, so no digest may ever change.
const RELEASED: [(&str, &str); 10] = [
    ("case_a", "6907ebe6cbe434bf"),
    ("case_b", "79c8c1db668a7986"),
    ("case_c", "da1afdb87d4281a7"),
    ("case_d", "0aaa09436da93249"),
    ("case_e", "3b711138d1660e55"),
    ("case_f", "8071211efc426b4d"),
    ("case_g", "211ea48532940818"),
    ("case_h", "e30b80d7d32e590c"),
    ("least_squares", "fff09f9565feab4f"),
    ("momentum", "faba81f38067792e"),
];

fn drawn(template: Value, secret: &str, count: usize) -> Vec<Value> {
    let students: Vec<String> = (1..=count).map(|number| format!("s{number}")).collect();
    let mut reply = ask("/exercises", json!({"template": template, "secret": secret, "students": students}));
    serde_json::from_value(reply["exercises"].take()).unwrap()
}

fn batch(template: &str, submissions: Vec<Value>, reveal: &str) -> Vec<Value> {
    let request =
        json!({"exercise": {"template": template, "secret": "pinned"}, "submissions": submissions, "reveal": reveal});
    serde_json::from_value(ask("/grade/batch", request)["students"].take()).unwrap()
}

#[test]
fn released_exercises_never_change() {
    let own: Value = serde_json::from_str(include_str!("released/template.json")).unwrap();
    let built_in = RELEASED.map(|(name, digest)| (json!(name), digest));
    for (template, digest) in built_in.into_iter().chain([(own, "b5a0403c5adcbf91")]) {
        let text = |exercise: &Value| {
            format!("{}{}{}", exercise["statement"].as_str().unwrap(), exercise["problem"], exercise["questions"])
        };
        let hash = Sha256::digest(drawn(template.clone(), "pinned", 200).iter().map(text).collect::<String>());
        assert_eq!(hash[..8].iter().map(|byte| format!("{byte:02x}")).collect::<String>(), digest, "{template}");
    }
    // The same values come from Python's hmac module, by the rule in the manual.
    let statement =
        "Gradient descent minimises f(x, y) = 0.5x² + 10y², from (x, y) = (5, -2) at the learning rate 0.09.";
    assert_eq!(drawn(json!("case_h"), "pinned", 1)[0]["statement"], statement);
}

#[test]
fn each_template_has_many_problems_and_all_are_of_its_case() {
    for (template, _) in RELEASED {
        let problems: HashSet<Value> =
            drawn(json!(template), "pinned", 400).into_iter().map(|mut exercise| exercise["problem"].take()).collect();
        assert!(problems.len() >= 60, "{template} has {}", problems.len());
        for (case, problem) in template
            .strip_prefix("case_")
            .into_iter()
            .flat_map(|case| problems.iter().map(move |problem| (case, problem)))
        {
            assert_eq!(ask("/classify", problem.clone())["case"], case.to_uppercase(), "{problem}");
        }
    }
}

#[test]
fn keys_earn_full_marks_and_no_exercise_is_blind_to_the_common_slips() {
    for (template, _) in RELEASED {
        let solved =
            batch(template, (1..=60).map(|number| json!({"student": format!("s{number}")})).collect(), "solution");
        let results = |student: &Value| student["results"].as_array().unwrap().clone();
        let keyed = |student: &Value| {
            let keys = results(student)
                .into_iter()
                .map(|result| (result["id"].as_str().unwrap().into(), result["expected"].clone()));
            json!({"student": student["student"], "answers": Value::Object(keys.collect())})
        };
        for student in batch(template, solved.iter().map(keyed).collect(), "score") {
            assert_eq!(student["score"], 1.0, "{template}: {student}");
        }
        for mistake in ["ascent", "one_step_short", "one_step_long", "gradient_halved", "gradient_doubled"] {
            let is_blind = |result: &Value| result["blind_to"].as_array().unwrap().contains(&json!(mistake));
            assert!(solved.iter().all(|student| !results(student).iter().all(is_blind)), "{template}: {mistake}");
        }
    }
}

/// Wrong methods are made here from `/trajectory` on a changed problem, which knows nothing of grading.
#[test]
fn each_wrong_method_is_named_on_every_template() {
    for (template, _) in RELEASED.into_iter().filter(|(template, _)| *template != "case_g") {
        for exercise in drawn(json!(template), "pinned", 12) {
            let problem = &exercise["problem"];
            let rate =
                stepsize::formula::Formula::constant(problem["learning_rate"].to_string().trim_matches('"')).unwrap();
            let rate = stepsize::Scalar::value(&rate);
            let end = |rate: f64, steps: usize| {
                ask("/trajectory", with(problem, json!({"learning_rate": rate, "steps": steps})))["outcome"]["parameters"].take()
            };
            let wrong = [
                ("one_step_short", end(rate, 1)),
                ("one_step_long", end(rate, 3)),
                ("gradient_halved", end(rate / 2.0, 2)),
                ("gradient_doubled", end(rate * 2.0, 2)),
                ("rate_omitted", end(1.0, 2)),
            ];
            let questions: Vec<Value> =
                wrong.iter().map(|(_, answer)| json!({"ask": {"iterate": {"step": 2}}, "answer": answer})).collect();
            let grade = ask("/grade", json!({"problem": problem, "questions": questions, "reveal": "solution"}));
            for ((mistake, _), result) in wrong.iter().zip(grade["results"].as_array().unwrap()) {
                let list = &result[if result["status"] == "correct" { "blind_to" } else { "mistakes" }];
                assert!(list.as_array().unwrap().contains(&json!(mistake)), "{problem}: {mistake}: {result}");
            }
        }
    }
}

#[test]
fn an_exercise_depends_on_its_three_inputs_alone_and_holds_no_secret() {
    let class = drawn(json!("case_d"), "one secret", 30);
    let alone = post("/exercises", json!({"template": "case_d", "secret": "one secret", "students": ["s17"]})).ok();
    assert_eq!(alone.json()["exercises"][0], class[16]);
    assert!(!["secret", "expected", "answer\""].iter().any(|word| alone.text().contains(word)));
    assert_ne!(drawn(json!("case_d"), "another", 30), class);
    assert_eq!(drawn(get("/presets").json()["templates"][3].take(), "one secret", 30), class);
    let (exercise, answers) =
        (json!({"template": "case_d", "secret": "one secret", "student": "s17"}), json!({"a": 3, "e": "yes"}));
    let spelled_out = json!({"problem": class[16]["problem"], "questions": class[16]["questions"], "answers": answers});
    assert_eq!(ask("/grade", json!({"exercise": exercise, "answers": answers})), ask("/grade", spelled_out));
}

fn own(choose: Value) -> Value {
    json!({
        "statement": "Minimise (w - ${m})^2 + ${m}^2 at ${rate}.",
        "choose": choose,
        "problem": {"loss": "(w - ${m})^2 + ${m}^2", "start": 1, "learning_rate": "${rate}"},
        "questions": [{"ask": {"iterate": {"step": 2}}}, {"ask": {"loss": {"step": 0}}, "prompt": "With m = ${m}?"}]
    })
}

#[test]
fn a_teachers_template_brackets_its_values_and_passes_over_blind_draws() {
    // At 0.5 every iterate is the minimum, and from m = 1 nothing moves.
    for exercise in drawn(own(json!({"m": [-2, 1], "rate": [0.5, 0.5, 0.5, 0.1]})), "pinned", 20) {
        assert_eq!(exercise["statement"], "Minimise (w - (-2))^2 + (-2)^2 at 0.1.");
        assert_eq!(exercise["problem"], json!({"loss": "(w - (-2))^2 + (-2)^2", "start": 1, "learning_rate": 0.1}));
        assert_eq!(exercise["questions"][1]["prompt"], "With m = -2?");
    }
    let exercise = json!({"template": own(json!({"m": [-2], "rate": [0.5]})), "secret": "pinned", "student": "s1"});
    assert_eq!(ask("/grade", json!({"exercise": exercise, "answers": {"1": -2, "2": 13}}))["score"], 1.0);
}

#[test]
fn faults_in_a_template_are_named() {
    let good = own(json!({"m": [2], "rate": [0.1]}));
    for (template, code, field) in [
        (json!("case_z"), "invalid_value", "template"),
        (own(json!({"m": [2], "lr": [0.1]})), "unknown_field", "template.problem.learning_rate"),
        (own(json!({"m": [], "rate": [0.1]})), "invalid_value", "template.choose.m"),
        (own(json!({"m": [2], "rate": [-1]})), "invalid_value", "template.problem.learning_rate"),
        (with(&good, json!({"statment": ""})), "unknown_field", "template.statment"),
        (
            with(&good, json!({"questions": [{"ask": "best_rate", "answer": 1}]})),
            "invalid_value",
            "template.questions.0.answer",
        ),
    ] {
        assert_eq!(
            refused("/exercises", json!({"template": template, "secret": "x", "students": ["s1"]}), code)["field"],
            field
        );
    }
    assert_eq!(
        refused("/exercises", json!({"template": "case_a", "students": ["s1"]}), "missing_field")["field"],
        "secret"
    );
}

/// The starts and rates are those that version 0.1.0 drew. From −2, Adam falls for ever, which it could not see.
#[test]
fn a_better_verdict_does_not_change_what_a_template_draws() {
    let template = json!({
        "statement": "Go",
        "choose": {"a": [1, 2, 3], "s": [-2, 0.5, 1.5, 3], "r": [0.01, 0.1, 0.3, 1.1]},
        "problem": {"loss": "x^3-${a}*x", "start": "${s}", "learning_rate": "${r}", "optimizer": "adam"},
        "questions": [{"id": "a", "ask": "remedy", "prompt": "Q"}]
    });
    let exercises = drawn(template, "pinned", 12);
    let values = |field: &str| numbers(&exercises.iter().map(|exercise| exercise["problem"][field].clone()).collect());
    assert_eq!(values("start"), [3.0, -2.0, 0.5, -2.0, 3.0, 0.5, 3.0, 1.5, 3.0, 3.0, 0.5, 3.0]);
    assert_eq!(values("learning_rate"), [0.3, 0.1, 0.3, 0.1, 0.3, 0.1, 0.1, 0.1, 1.1, 1.1, 1.1, 1.1]);
}
