//! The asks that a whole problem sheet needs: the teacher's own keys, symbols, curvatures and minima.

use serde_json::{Value, json};

use crate::support::{ask, refused, with};

/// Each answer's status by its first letter, and then the key's own.
#[track_caller]
fn marked(problem: Value, question: Value, answers: Value) -> String {
    let result = |answer: &Value| {
        let request =
            json!({"problem": problem, "questions": [{"ask": question, "answer": answer}], "reveal": "solution"});
        ask("/grade", request)["results"][0].take()
    };
    let expected = result(&Value::Null)["expected"].take();
    assert_eq!(result(&expected)["status"], "correct", "{expected}");
    answers
        .as_array()
        .unwrap()
        .iter()
        .map(|answer| result(answer)["status"].as_str().unwrap()[..1].to_string())
        .collect()
}

#[test]
fn the_teachers_own_numbers_and_formulas_need_no_problem() {
    let own = |question, answers| marked(Value::Null, question, answers);
    assert_eq!(own(json!({"number": {"key": "9/4"}}), json!(["2.25", "2 1/4", "L = 9/4", "2.3", "1, 2"])), "ccciu");
    assert_eq!(own(json!({"number": {"key": [1, 2]}}), json!(["(1, 2)", "y = 1, x = 2", "(2, 1)", 1])), "cuiu");
    assert_eq!(own(json!({"number": {"key": {"m": 2, "b": 1}}}), json!(["b = 1, m = 2", "(1, 2)"])), "ci");
    assert_eq!(own(json!({"formula": {"key": "f'(x) = 2a x"}}), json!(["x*a + a*x", "2ax", "a x", "2b x"])), "cciu");
    assert_eq!(own(json!({"formula": {"key": "(1 - 2η)^t w_0"}}), json!(["w0 (1 - 2 eta)^t", "(1 - η)^t w0"])), "ci");
    assert_eq!(own(json!({"formula": {"key": "sqrt(a b)"}}), json!(["sqrt(a) sqrt(b)", "(a + b)/2"])), "ci");
    assert_eq!(own(json!({"formula": {"key": ["2x y", "x^2"]}}), json!(["(2xy, x²)", "(x^2, 2xy)"])), "ci");
    assert_eq!(
        refused("/grade", json!({"questions": [{"ask": "critical_rate"}]}), "missing_field")["field"],
        "problem.loss"
    );
}

#[test]
fn a_choice_is_made_by_letter_or_by_text() {
    let options = json!(["too small", "about right", "large, and rising", "0.5"]);
    let choice =
        |key: Value, answers| marked(Value::Null, json!({"choice": {"options": options, "key": key}}), answers);
    let answers = json!([
        "C",
        "(c)",
        "Large, and rising.",
        "c) large, and rising",
        "option c",
        "a",
        "a, c",
        "c) too small",
        "not c",
        "e"
    ]);
    assert_eq!(choice(json!("c"), answers), "ccccciiuuu");
    assert_eq!(choice(json!("0.5"), json!(["d", 0.5, "1/2"])), "ccc");
    assert_eq!(
        choice(
            json!(["a", "d"]),
            json!(["d, a", "A and D", "ad", ["too small", "d"], "too small;0.5", "a", "a, b, d"])
        ),
        "cccccii"
    );
    for (options, key, field) in
        [(options.clone(), "e", "key"), (json!(["b", "a"]), "a", "key"), (json!(["x", "x"]), "a", "options")]
    {
        let request = json!({"questions": [{"ask": {"choice": {"options": options, "key": key}}}]});
        assert_eq!(refused("/grade", request, "invalid_value")["field"], format!("questions.0.ask.choice.{field}"));
    }
}

#[test]
fn a_proof_waits_for_the_teachers_mark() {
    let request = |marks: Value| json!({"questions": [{"id": "p", "ask": "manual", "points": 4, "answer": "By induction."}], "marks": marks});
    let result = |marks| ask("/grade", request(marks))["results"][0].take();
    assert_eq!(
        [json!({}), json!({"p": 3}), json!({"p": 4})].map(|marks| result(marks)["status"].take()),
        ["pending", "partial", "correct"]
    );
    assert_eq!([json!({}), json!({"p": 3})].map(|marks| result(marks)["earned"].take()), [0.0, 3.0]);
    assert_eq!(refused("/grade", request(json!({"p": 5})), "invalid_value")["field"], "marks.p");
    refused("/grade", request(json!({"q": 1})), "unknown_field");
}

#[test]
fn curvatures_are_asked_for() {
    let tilted = || json!({"loss": "x^2 + x y + 2y^2"});
    assert_eq!(marked(tilted(), json!("curvature"), json!(["3 + sqrt(2)", "L = 4.41", 4])), "cci");
    assert_eq!(marked(tilted(), json!("safe_rate"), json!([0.2265, 0.453])), "ci");
    let answers = json!([
        [[2, 1], [1, 4]],
        "H = [2 1; 1 4]",
        "\\begin{pmatrix}2&1\\\\1&4\\end{pmatrix}",
        "2 1\n1 4",
        "2, 1, 1, 4",
        "diag(2, 4)",
        "[2, 4]"
    ]);
    assert_eq!(marked(tilted(), json!({"hessian": {"step": 0}}), answers), "ccccciu");
    assert_eq!(marked(json!({"loss": "(w^2 - 1)^2", "start": 3}), json!("best_rate"), json!(["1/8", "1/4"])), "ci");
    // w₁ = 0.6, where 12w² is 4.32.
    assert_eq!(
        marked(
            json!({"loss": "w^4", "start": 1, "learning_rate": 0.1}),
            json!({"hessian": {"step": 1}}),
            json!([4.32, 12])
        ),
        "ci"
    );
    assert_eq!(marked(json!({"loss": "w^2"}), json!("critical_rate"), json!(["η < 1", "0 < lr < 1", "η > 1"])), "ccu");
}

#[test]
fn the_minimiser_is_the_lowest_point() {
    let ripples = || json!({"loss": "(x - 7)^2/4 + 1 - cos(2 pi x)", "start": 9});
    assert_eq!(marked(ripples(), json!("minimizer"), json!([7, 8.975])), "ci");
    assert_eq!(marked(ripples(), json!({"minimizer": {"local": true}}), json!([7, 8.975])), "ic");
    assert_eq!(marked(json!({"loss": "(w^2 - 1)^2", "start": 2}), json!("minimizer"), json!([1, -1, 0])), "cci");
    let cubic = json!({"problem": {"loss": "w^3 - 3w", "start": 2}, "questions": [{"ask": "minimizer"}]});
    assert!(refused("/grade", cubic, "invalid_value")["detail"].as_str().unwrap().contains("local"));
}

#[test]
fn symbols_stay_letters() {
    let bowl = || json!({"loss": "f(x) = a x^2", "symbols": ["a"], "start": 1, "learning_rate": 0.1});
    assert_eq!(marked(bowl(), json!("critical_rate"), json!(["1/a", "2/(2a)", "2/a", 1, 0.769, "1/b"])), "cciiiu");
    assert_eq!(marked(bowl(), json!("one_step_rate"), json!(["\\frac{1}{2a}", "1/2a"])), "cu");
    assert_eq!(
        marked(bowl(), json!("convergent_range"), json!(["0 < η < 1/a", "(0, 1/a)", "η ≤ 1/a", "η < a"])),
        "ccii"
    );
    assert_eq!(
        marked(bowl(), json!({"table": {"steps": 2}}), json!(["1 - a/5, (1 - 0.2a)^2", "1 - a/5, 1 - 0.4a"])),
        "cp"
    );
    let rate_too = || json!({"loss": "(w - c)^2", "symbols": ["c", "η", "w0"], "start": "w0", "learning_rate": "η"});
    let answers = |answer: &str| json!({"problem": rate_too(), "questions": [{"ask": {"iterate": {"step": 1}}, "answer": answer}]});
    assert_eq!(
        ["w_0 - 2η(w_0 - c)", "w0 - 2 eta w0"].map(|answer| ask("/grade", answers(answer))["score"].take()),
        [1.0, 0.0]
    );
    let tied = json!({"loss": "a x^2", "symbols": ["a"], "start": 1, "learning_rate": "1/a"});
    assert_eq!(marked(tied, json!("behavior"), json!(["bounces between 1 and -1", "converges"])), "ci");
    refused("/grade", json!({"problem": bowl(), "questions": [{"ask": "converges"}]}), "invalid_value");
    let questions = json!([{"ask": "gradient_formula", "answer": "a x"}, {"ask": "critical_rate", "answer": "2/a"}]);
    let results = ask("/grade", json!({"problem": bowl(), "questions": questions}))["results"].take();
    assert_eq!(
        (&results[0]["mistakes"], &results[1]["status"]),
        (&json!(["gradient_halved"]), &json!("follow_through"))
    );
}

#[test]
fn a_step_is_asked_about_as_it_is_made() {
    let table = json!({"least_squares": {"x": [1, 2, 3], "y": [1, 2, 2], "reduction": "mean"}});
    let batches = || json!({"loss": table, "start": 0, "learning_rate": 0.1, "noise": {"minibatch": {"size": 1, "shuffle": false}}});
    // After row 1 the line is 0.2x + 0.2, which misses row 2 by −1.4.
    assert_eq!(marked(batches(), json!({"gradient": {"step": 1}}), json!(["(-5.6, -2.8)", "(-14/3, -2.13)"])), "ci");
    assert_eq!(
        marked(batches(), json!({"gradient": {"step": 1, "batch": false}}), json!(["(-5.6, -2.8)", "(-14/3, -2.13)"])),
        "ic"
    );
    let questions = json!([{"ask": {"gradient": {"step": 0}}, "answer": "(-1, -1)"}, {"ask": {"iterate": {"step": 1}}, "answer": "(0.1, 0.1)"}]);
    assert_eq!(
        ask("/grade", json!({"problem": batches(), "questions": questions}))["results"][1]["status"],
        "follow_through"
    );
    let decayed = json!({"loss": "w^2", "learning_rate": 0.8, "schedule": {"exponential": {"factor": 0.5}}});
    assert_eq!(marked(decayed, json!({"step_size": {"step": 3}}), json!([0.2, 0.1])), "ci");
    let guarded = json!({"loss": "w^2", "start": 1, "learning_rate": 3, "guard": "halve_on_rise"});
    assert_eq!(marked(guarded, json!({"step_size": {"step": 1}}), json!([0.75, 3])), "ci");
}

#[test]
fn questions_follow_the_training_loop() {
    let bowl = |more: Value| with(&json!({"loss": "(w - 3)^2", "start": 1, "learning_rate": 0.1}), more);
    let decayed = || bowl(json!({"optimizer": {"gd": {"weight_decay": 2}}}));
    assert_eq!(marked(decayed(), json!("update_formula"), json!(["w - η(4w - 6)", "w - 2η(w - 3)"])), "ci");
    assert_eq!(marked(decayed(), json!("iterate_formula"), json!(["1.5 - 0.5*0.6^t"])), "c");
    assert_eq!(marked(decayed(), json!("critical_rate"), json!([0.5, 1])), "ci");
    assert_eq!(marked(decayed(), json!("multiplier"), json!([0.6, 0.8])), "ci");
    assert_eq!(marked(decayed(), json!("behavior"), json!(["converges to 1.5", "converges to 3"])), "ci");
    assert_eq!(marked(decayed(), json!({"gradient": {"step": 0}}), json!([-4, -2])), "ci");
    let scaled = || json!({"loss": "x^2 + 10y^2", "start": 1, "learning_rate": 0.1, "rate_scale": {"y": 0.25}});
    assert_eq!(marked(scaled(), json!({"multiplier": {"parameter": "y"}}), json!([0.5, -1])), "ci");
    assert_eq!(marked(scaled(), json!("update_formula"), json!(["(x - 2ηx, y - 5ηy)"])), "c");
    let searched = bowl(json!({"learning_rate": 3, "line_search": {"backtracking": {}}}));
    assert_eq!(marked(searched, json!({"step_size": {"step": 1}}), json!([0.75, 1.5])), "ci");
    // The gradient is (2, 20), so the exact step is 404/8008.
    let exact = json!({"loss": "x^2 + 10y^2", "start": 1, "line_search": "exact"});
    assert_eq!(marked(exact, json!({"step_size": {"step": 1}}), json!(["101/2002"])), "c");
    assert_eq!(marked(bowl(json!({"warmup": 4})), json!({"step_size": {"step": 2}}), json!([0.025, 0.05])), "ci");
    // Halved or not, the gradient is clipped to −1.
    let question = json!([{"ask": {"iterate": {"step": 1}}, "answer": 1.05}]);
    let clipped = ask("/grade", json!({"problem": bowl(json!({"clip": {"value": 1}})), "questions": question}));
    assert_eq!(clipped["results"][0]["mistakes"], json!([]));
    let round = json!({"loss": "x^2 + y^2", "start": 1, "learning_rate": 0.25});
    assert_eq!(marked(round, json!({"steps_to": {"measure": "max_distance", "below": 0.008}}), json!([7, 8])), "ci");
}
