//! `/explain`.

use serde_json::{Value, json};

use crate::support::{ask, get, post, with};

/// All the text of a solution.
fn worked(problem: Value) -> String {
    let solution = ask("/explain", problem);
    let parts = solution["steps"].as_array().unwrap().iter().chain([&solution["check"]]);
    parts.map(|part| part["text"].as_str().unwrap().to_string() + "\n").collect()
}

#[track_caller]
fn assert_shows(problem: Value, lines: &[&str]) {
    let text = worked(problem);
    lines.iter().for_each(|line| assert!(text.contains(line), "no `{line}` in\n{text}"));
}

#[test]
fn each_case_on_a_bowl_is_worked_to_its_verdict() {
    for (rate, lines) in [
        (0.01, ["r = 1 - η λ = 1 - 0.01 · 2 = 0.98", "w₁₀ ≈ 0.817073", "Case A"]),
        (0.3, ["w₃ = 0.16 - 0.3 · 0.32 = 0.064", "wₜ = 0.4ᵗ", "Case B"]),
        (0.5, ["w₁ = 1 - 0.5 · 2 = 0", "r = 0", "Case C"]),
        (0.7, ["w₃ = (-0.4)³ = -0.064", "-1 < r = -0.4 < 0", "Case D"]),
        (1.0, ["wₜ = (-1)ᵗ", "0 < η < 2/λ = 2/2 = 1", "Case E"]),
        (1.5, ["w₁₀ = 1024", "r = -2 < -1", "Case F"]),
    ] {
        assert_shows(
            json!({"loss": {"bowl": {"curvature": 2}}, "start": 1, "learning_rate": rate, "steps": 10}),
            &lines,
        );
    }
    assert_shows(json!({"loss": {"bowl": {"curvature": 0}}, "start": 5, "learning_rate": 0.3}), &["wₜ = 5", "Case G"]);
    assert_shows(
        json!({"loss": "x^2/2 + 10y^2", "start": 1, "learning_rate": 0.1}),
        &["xₜ = 0.9ᵗ", "yₜ = (-1)ᵗ", "= 20/1 = 20", "Case H"],
    );
}

#[test]
fn fractions_stay_fractions_and_rounding_is_marked() {
    let lines = ["w₂ = 11/3 - (2/3) · (4/3) = 25/9", "wₜ = 3 - 2 · (-1/3)ᵗ", "w₅₀ ≈ 3"];
    assert_shows(json!({"loss": "(w - 3)^2", "start": 1, "learning_rate": "2/3"}), &lines);
    // The Hessian's eigenvalues are irrational, though every iterate is a fraction.
    let table = json!({"least_squares": {"x": [1, 2, 3], "y": [1, 2, 2]}});
    assert_shows(
        json!({"loss": table, "learning_rate": 0.1, "steps": 2}),
        &["w₂ ≈ 0.5 + ", "≈ 146/225", "4 w + 2 intercept"],
    );
}

#[test]
fn tables_momentum_and_other_formulas_are_worked() {
    let table = json!({"least_squares": {"x": [1, 2, 3, 4], "y": [2, 4, 6, 8], "intercept": false}});
    assert_shows(
        json!({"loss": table, "learning_rate": 0.01}),
        &["f(w) = (1/4) Σᵢ (w xᵢ - yᵢ)²", "f'(w) = 15 w - 30", "w₃ = 2 - 2 · 0.85³ = 0.77175"],
    );
    let momentum = json!({"loss": "w^2", "learning_rate": 0.1, "optimizer": "momentum"});
    assert_shows(
        momentum,
        &["z² - 1.7 z + 0.9 = 0", "v₂ = 0.9 · 2 + 1.6 = 3.4, w₂ = 0.8 - 0.1 · 3.4 = 0.46", "the same point"],
    );
    assert_shows(
        json!({"loss": "rosenbrock", "learning_rate": 0.001}),
        &["∂f/∂y = 200 (y - x²)", "= (-0.9844, 1.088)", "It agrees"],
    );
    assert_shows(json!({"loss": "max(w, 2w)", "start": 0, "learning_rate": 0.1, "steps": 1}), &["f(w) = max(w, 2 w)"]);
}

#[test]
fn every_kind_of_problem_has_whole_steps_that_typeset() {
    let losses = [
        json!("w^2"),
        json!("3w"),
        json!("saddle"),
        json!("(x + y - 4)^2"),
        json!("if(w < 0, -w, w^2) + exp(w)/sqrt(w^2 + 1)"),
        json!("w - log(w)"),
        json!({"bowl": {"curvature": (1..=40).collect::<Vec<_>>()}}),
        json!({"least_squares": {"csv": "floor <area>,rooms,price\n1,2,3\n2,1,5\n4,4,8", "ridge": 0.1, "scaling": "standard"}}),
        json!({"logistic": {"x": [1, 2, 3, 4], "y": [0, 1, 0, 1]}}),
    ];
    let rules = ["gd", "momentum", "nesterov", "adagrad", "rmsprop", "adamw", "newton", "preconditioned"]
        .map(|rule| json!({"optimizer": rule}));
    let others = [
        json!({"steps": 0}),
        json!({"learning_rate": 1e200}),
        json!({"guard": "halve_on_rise"}),
        json!({"noise": {"gaussian": {"sigma": 1}}}),
    ];
    for (loss, change) in losses.iter().flat_map(|loss| rules.iter().chain(&others).map(move |change| (loss, change))) {
        let solution =
            ask("/explain", with(&json!({"loss": loss, "learning_rate": 0.1, "mathml": true}), change.clone()));
        assert!(!solution["check"]["text"].as_str().unwrap().contains("Rounding parts"), "{loss} {change}");
        for step in solution["steps"].as_array().unwrap() {
            let [title, text, latex, why] =
                ["title", "text", "latex", "why"].map(|field| step[field].as_str().unwrap());
            assert!(
                ![title, text, latex, why].contains(&"") && !text.contains(['\\', '{']) && !latex.contains('$'),
                "{step}"
            );
            assert!(step["mathml"].is_string(), "{latex}");
        }
    }
}

#[test]
fn text_is_markdown() {
    let page = post("/explain?format=text", json!({"loss": "w^2", "learning_rate": 0.7, "steps": 3})).ok();
    assert!(page.text().contains("## 4. The closed form\n\nApply the multiplier t times to the first distance.\n\n$$\nw_{t} = \\left(-0.4\\right)^{t}\n$$\n"));
    assert_eq!(get("/explain?loss=w^2&learning_rate=0.7&steps=3&format=text").text(), page.text());
}
