//! `/grade`. The keys in `answers.json` and here were worked from the update rules, not by this program.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{ask, get, post, refused, seeded, with};

fn square(rate: f64) -> Value {
    json!({"loss": "w^2", "start": 1, "learning_rate": rate})
}

fn iterate(step: usize) -> Value {
    json!({"iterate": {"step": step}})
}

fn graded<const N: usize>(problem: Value, answers: [(Value, Value); N]) -> Value {
    let questions: Vec<Value> =
        answers.into_iter().map(|(ask, answer)| json!({"ask": ask, "answer": answer})).collect();
    ask("/grade", json!({"problem": problem, "questions": questions}))
}

fn statuses(grade: &Value) -> Vec<&str> {
    grade["results"].as_array().unwrap().iter().map(|result| result["status"].as_str().unwrap()).collect()
}

/// Each answer is listed under its status, or under a mistake that must be named.
#[test]
fn every_listed_answer_gets_its_status_and_every_key_is_right() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("answers.json")).unwrap();
    let mut wrong = Vec::new();
    for case in cases {
        let result = |answer: &Value, reveal: &str| {
            let question = with(&case["question"], json!({"answer": answer}));
            ask("/grade", json!({"problem": case["problem"], "questions": [question], "reveal": reveal}))["results"][0]
                .take()
        };
        for (wanted, answers) in case["answers"].as_object().unwrap() {
            for answer in answers.as_array().unwrap() {
                let result = result(answer, "hint");
                let is_named =
                    result["status"] == "incorrect" && result["mistakes"].as_array().unwrap().contains(&json!(wanted));
                if result["status"] != *wanted && !is_named {
                    wrong.push(format!("{}: {answer} is not {wanted}: {result}", case["name"]));
                    continue;
                }
                assert_eq!(result["feedback"].is_string(), !matches!(wanted.as_str(), "correct" | "unanswered"));
            }
        }
        let expected = &result(&Value::Null, "solution")["expected"];
        assert_eq!(result(expected, "score")["status"], "correct", "{}: {expected}", case["name"]);
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn points_add_up_and_a_questions_problem_is_its_own() {
    let questions = json!([
        {"id": "a", "ask": iterate(3), "answer": "0.064"},
        {"ask": iterate(3), "answer": "0.064", "problem": {"learning_rate": 0.3}, "points": 2},
        {"ask": "critical_rate", "points": 0.5},
        {"ask": iterate(1), "points": 0.5}
    ]);
    let grade = ask("/grade", json!({"problem": square(0.7), "questions": questions, "answers": {"3": 1, "4": "?"}}));
    assert_eq!(statuses(&grade), ["incorrect", "correct", "correct", "ungradable"]);
    assert_eq!([&grade["earned"], &grade["possible"], &grade["score"]], [2.5, 4.0, 0.625]);
    assert_eq!([&grade["results"][0]["id"], &grade["results"][1]["id"]], ["a", "2"]);
}

#[test]
fn correct_work_after_a_slip_follows_through() {
    let (gradient, loss) = (|step| json!({"gradient": {"step": step}}), |step| json!({"loss": {"step": step}}));
    let chain = [
        (gradient(0), json!(1)),
        (iterate(1), json!(0.7)),
        (gradient(1), json!(1.4)),
        (iterate(2), json!(0.28)),
        (loss(2), json!(0.0784)),
    ];
    assert_eq!(
        statuses(&graded(square(0.3), chain)),
        ["incorrect", "follow_through", "follow_through", "follow_through", "follow_through"]
    );
    let from_multiplier = [
        (json!("multiplier"), json!(-1.4)),
        (json!({"table": {"steps": 2}}), json!([-1.4, 1.96])),
        (json!("iterate_formula"), json!("(-1.4)^t")),
        (json!("behavior"), json!("diverges")),
    ];
    assert_eq!(
        statuses(&graded(square(0.7), from_multiplier)),
        ["incorrect", "follow_through", "follow_through", "follow_through"]
    );
    // With v₁ = 1 for 2: w₁ = 0.9, v₂ = 0.9 + 1.8 and w₂ = 0.63. With the true v₁, w₂ = 0.54.
    for second in [0.63, 0.54] {
        let momentum = with(&square(0.1), json!({"optimizer": "momentum"}));
        assert_eq!(
            statuses(&graded(momentum, [(iterate(1), json!(0.9)), (iterate(2), json!(second))]))[1],
            "follow_through"
        );
    }
    let line = json!({"loss": {"least_squares": {"x": [0, 1], "y": [1, 3], "reduction": "mean"}}, "start": 0, "learning_rate": 0.1});
    for (first, second) in [("(0.5, 0.4)", "(0.71, 0.67)"), ("(0.4, 0.5)", "(0.67, 0.71)")] {
        assert_eq!(
            statuses(&graded(line.clone(), [(iterate(1), json!(first)), (iterate(2), json!(second))]))[1],
            "follow_through"
        );
    }
}

#[test]
fn follow_through_is_not_a_way_around_the_work() {
    let last = |grade: Value| statuses(&grade).pop().unwrap().to_string();
    let grades = [
        graded(square(0.3), [(iterate(1), json!(0.7)), (iterate(2), json!(0.16)), (iterate(3), json!(0.112))]),
        graded(square(0.3), [(iterate(1), json!(0)), (iterate(2), json!(0))]),
        graded(square(0.3), [(iterate(1), json!(0)), (json!({"loss": {"step": 1}}), json!(0))]),
        graded(square(0.3), [(json!({"gradient": {"step": 0}}), json!(0)), (iterate(1), json!(1))]),
        graded(square(0.3), [(json!("multiplier"), json!(0)), (iterate(2), json!(0))]),
        graded(square(0.3), [(iterate(2), json!(0.7)), (iterate(2), json!(0.7))]),
        graded(square(0.3), [(iterate(2), json!(0.28)), (iterate(1), json!(0.7))]),
        graded(square(0.3), [(iterate(1), json!(1.6)), (iterate(2), json!(2.56))]),
    ];
    assert_eq!(grades.map(last), ["incorrect"; 8]);
    let questions =
        json!([{"ask": iterate(1), "answer": 0.7, "problem": {"start": 2}}, {"ask": iterate(2), "answer": 0.28}]);
    assert_eq!(ask("/grade", json!({"problem": square(0.3), "questions": questions}))["earned"], 0.0);
}

#[test]
fn a_slip_in_a_table_costs_one_entry_and_its_share_of_those_that_follow() {
    let questions = json!([{"ask": {"table": {"steps": 4}}, "answer": [0.4, 0.18, 0.072, 0.0288], "points": 4}]);
    let earned = |share: f64| {
        ask("/grade", json!({"problem": square(0.3), "questions": questions, "follow_through": share}))["earned"].take()
    };
    assert_eq!([1.0, 0.5, 0.0].map(earned), [3.0, 2.0, 1.0]);
}

#[test]
fn each_level_reveals_only_its_own_share() {
    let questions = json!([{"ask": iterate(1), "answer": "1.6"}, {"ask": iterate(2), "answer": "a secret +*"}]);
    let reply =
        |reveal: &str| post("/grade", json!({"problem": square(0.3), "questions": questions, "reveal": reveal})).ok();
    let fields = |reveal: &str, place: usize| {
        reply(reveal).json()["results"][place].as_object().unwrap().keys().skip(4).cloned().collect::<Vec<_>>()
    };
    assert_eq!((fields("score", 0), fields("score", 1)), (vec![], vec!["feedback".to_string()]));
    assert_eq!(fields("hint", 0), ["mistakes", "feedback"]);
    assert!(!["0.4", "0.16", "secret", "1.6"].iter().any(|text| reply("hint").text().contains(text)));
    let solved = reply("solution").json()["results"][0].take();
    assert_eq!(solved["expected"], "0.4");
    assert_eq!(solved["blind_to"], json!(["stale_gradient", "rounded_early"]));
    assert!(solved["solution"]["steps"][2]["text"].as_str().unwrap().ends_with("w₁ = 1 - 0.3 · 2 = 0.4"));
}

#[test]
fn a_grade_never_rests_on_a_guess_or_on_a_question_with_no_answer() {
    let table = json!({"least_squares": {"x": [1, 2], "y": [2, 4]}});
    let steps_to = json!({"steps_to": {"measure": "loss", "below": 0.5}});
    for (problem, ask, code, field) in [
        (json!({"loss": "w^2", "learning_rate": 0.3}), iterate(1), "missing_field", "problem.start"),
        (json!({"loss": "w^2", "start": 1}), iterate(1), "missing_field", "problem.learning_rate"),
        (json!({"loss": table}), json!("critical_rate"), "missing_field", "problem.loss.least_squares.reduction"),
        (json!({"loss": "(w^2 - 1)^2"}), json!("minimizer"), "missing_field", "problem.start"),
        (json!({"loss": "(x + y)^2"}), json!("minimizer"), "missing_field", "problem.start"),
        (json!({"loss": "w^4", "learning_rate": 0.1}), json!("behavior"), "missing_field", "problem.start"),
        (with(&square(0.1), json!({"schedule": {"cosine": {}}})), iterate(2), "missing_field", "problem.steps"),
        (json!({"loss": "w^2", "lr": 0.3}), iterate(1), "unknown_field", "problem.lr"),
        (square(1.5), iterate(2000), "invalid_value", "questions.0.ask"),
        (square(1.5), steps_to.clone(), "invalid_value", "questions.0.ask"),
        (square(1.0), steps_to, "invalid_value", "questions.0.ask"),
        (json!({"loss": "log(w)", "start": 1, "learning_rate": 2}), iterate(2), "invalid_value", "questions.0.ask"),
        (json!({"loss": "x^2 + 5y^2"}), json!("one_step_rate"), "invalid_value", "questions.0.ask"),
        (
            json!({"loss": "x^2 + 5y^2"}),
            json!({"rate_for": {"behavior": "one_step"}}),
            "invalid_value",
            "questions.0.ask",
        ),
        (json!({"loss": "-w^2"}), json!("minimizer"), "invalid_value", "questions.0.ask"),
        (json!({"loss": "w^2", "optimizer": "adam"}), json!("critical_rate"), "invalid_value", "questions.0.ask"),
        (square(0.1), json!({"rate_reaching": {"step": 1, "target": 2}}), "invalid_value", "questions.0.ask"),
        (
            square(0.1),
            json!({"iterate": {"step": 1, "parameter": "z"}}),
            "dimension_mismatch",
            "questions.0.ask.parameter",
        ),
    ] {
        assert_eq!(
            refused("/grade", json!({"problem": problem, "questions": [{"ask": ask}]}), code)["field"],
            field,
            "{ask}"
        );
    }
    let own = json!({"problem": square(0.1), "questions": [{"ask": iterate(1), "problem": {"loss": "w^"}}]});
    assert_eq!(refused("/grade", own, "formula_syntax")["field"], "questions.0.problem.loss");
    let misnamed =
        json!({"problem": square(0.1), "questions": [{"id": "first", "ask": iterate(1)}], "answers": {"frist": 0.8}});
    assert!(refused("/grade", misnamed, "unknown_field")["detail"].as_str().unwrap().contains("`first`"));
    assert_eq!(["/grade", "/grade/batch", "/exercises"].map(|route| get(route).status), [405; 3]);
}

#[test]
fn a_high_step_is_answered_and_too_many_of_them_are_refused() {
    // (1 − 2e-6)^100000 = e^(−0.2000002).
    assert_eq!(graded(square(1e-6), [(iterate(100_000), json!(0.8187))])["score"], 1.0);
    refused(
        "/grade",
        json!({"problem": square(1e-6), "questions": vec![json!({"ask": iterate(10_000_000)}); 200]}),
        "over_limit",
    );
}

#[test]
fn gradescope_gets_a_test_for_each_question() {
    let questions =
        json!([{"id": "a", "ask": iterate(3), "answer": "0.064"}, {"ask": "critical_rate", "answer": 1, "points": 2}]);
    let results = ask("/grade?format=gradescope", json!({"problem": square(0.7), "questions": questions}));
    assert_eq!(results["score"], 2.0);
    assert_eq!(
        results["tests"][1],
        json!({"name": "Question 2", "score": 2.0, "max_score": 2.0, "output": "Result: correct."})
    );
    assert!(results["tests"][0]["output"].as_str().unwrap().contains("sign"));
}

#[test]
fn the_lessons_own_answers_earn_full_marks() {
    let presets = get("/presets").json();
    let graded: Vec<_> =
        presets["lessons"].as_array().unwrap().iter().filter(|lesson| lesson["route"] == "/grade").collect();
    assert!(graded.len() >= 4);
    graded
        .into_iter()
        .for_each(|lesson| assert_eq!(ask("/grade", lesson["request"].clone())["score"], 1.0, "{}", lesson["name"]));
}

proptest! {
    #![proptest_config(seeded(40))]

    /// The formula comes from eigenvectors and roots, and is checked against the loop.
    #[test]
    fn the_formula_given_for_an_iterate_is_right(
        (a, b, c) in (1..6, -1..=1, 1..6),
        rate in prop::sample::select(vec![0.05, 0.1, 0.25]),
        optimizer in prop::sample::select(vec![json!("gd"), json!("newton"), json!("nesterov"), json!({"momentum": {"beta": 0.25}}), json!({"nesterov": {"lookahead": true}})]),
    ) {
        let problem = json!({"loss": format!("{a}x^2 + ({b})x y + {c}y^2 - 3x"), "start": [2, -1], "learning_rate": rate, "optimizer": optimizer});
        let solved = ask("/grade", json!({"problem": problem, "questions": [{"ask": "iterate_formula"}], "reveal": "solution"}));
        let expected = solved["results"][0]["expected"].clone();
        prop_assert_eq!(&graded(problem, [(json!("iterate_formula"), expected.clone())])["score"], 1.0, "{}", expected);
    }
}
