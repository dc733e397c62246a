//! `/explain`.

use serde_json::{Value, json};

use crate::support::{ask, get, numbers, post, post_file, refused, with};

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
        &["w₂ ≈ 0.5 + ", "≈ 146/225", "4 w + 2 b", "e₀ = (-1, -2, -2)"],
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
    let rules =
        ["gd", "momentum", "nesterov", "adagrad", "rmsprop", "adamw", "newton", "preconditioned", "lion", "adadelta"]
            .map(|rule| json!({"optimizer": rule}));
    let others = [
        json!({"steps": 0}),
        json!({"clip": {"norm": 1}, "warmup": 2, "precision": "float32"}),
        json!({"line_search": {"backtracking": {}}}),
        json!({"optimizer": {"momentum": {"weight_decay": 0.1}}}),
        json!({"optimizer": {"nesterov": {"weight_decay": 0.1}}, "convention": "keras"}),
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
            assert!(step["mathml"].is_string() && step["mathml_lines"].is_array(), "{latex}");
            assert!(!text.contains('`'), "{text}");
        }
    }
}

#[test]
fn text_is_markdown() {
    let page = post("/explain?format=text", json!({"loss": "w^2", "learning_rate": 0.7, "steps": 3})).ok();
    assert!(page.text().contains("## 4. The closed form\n\nApply the multiplier t times to the first distance.\n\n$$\nw_{t} = \\left(-0.4\\right)^{t}\n$$\n"));
    assert_eq!(get("/explain?loss=w^2&learning_rate=0.7&steps=3&format=text").text(), page.text());
}

/// Whether the distances from the minimum, with their signs, bear a phrase out.
fn bears_out(phrase: &str, series: &[f64]) -> bool {
    let moving: Vec<&[f64]> =
        series.windows(2).filter(|pair| pair[0].abs() > 1e-200 && pair[1].abs() < 1e200).collect();
    let late = &moving[moving.len() * 3 / 4..];
    let crosses = |pair: &&[f64]| pair[0].signum() != pair[1].signum();
    let ratio = |pair: &&[f64]| (pair[1] / pair[0]).abs();
    match phrase {
        "only a small share" => moving.iter().all(|pair| !crosses(pair) && (0.75..1.0).contains(&ratio(pair))),
        "never passes" => !moving.iter().any(crosses),
        "Newton's" => series[1].abs() < 1e-12,
        "lands closer" => moving.iter().all(|pair| crosses(pair) && ratio(pair) < 1.0),
        "just as far away" => moving.iter().all(|pair| crosses(pair) && (ratio(pair) - 1.0).abs() < 1e-9),
        "lands farther" => moving.iter().all(|pair| crosses(pair) && ratio(pair) > 1.0),
        "after two updates" => series[2..].iter().all(|distance| distance.abs() < 1e-12),
        "wave that dies away" => {
            moving.iter().filter(|pair| crosses(pair)).count() > 1 && series[series.len() - 1].abs() < 1e-3
        }
        "closes in from one side" => late.iter().all(|pair| !crosses(pair) && ratio(pair) < 1.0),
        "at each update, and closes in" => late.iter().all(|pair| crosses(pair) && ratio(pair) < 1.0),
        "level off" => late.iter().all(|pair| crosses(pair) && (ratio(pair) - 1.0).abs() < 1e-6),
        "grow without bound" => late.iter().all(|pair| crosses(pair) && ratio(pair) > 1.0),
        _ => unreachable!(),
    }
}

#[test]
fn the_reason_for_a_verdict_is_true_of_the_series() {
    #[rustfmt::skip]
    let phrases = [
        "only a small share", "never passes", "Newton's", "lands closer", "just as far away", "lands farther", "after two updates",
        "wave that dies away", "closes in from one side", "at each update, and closes in", "level off", "grow without bound",
    ];
    let rules = [
        json!("gd"),
        json!("newton"),
        json!("momentum"),
        json!("nesterov"),
        json!({"momentum": {"beta": 0.25}}),
        json!({"nesterov": {"lookahead": true}}),
    ];
    let mut met = std::collections::HashSet::new();
    for (rule, rate) in
        rules.iter().flat_map(|rule| [0.001, 0.05, 0.3, 0.5, 0.6, 1.0, 1.2, 1.25, 1.9, 2.5].map(|rate| (rule, rate)))
    {
        let problem = json!({"loss": "w^2", "start": 1, "learning_rate": rate, "optimizer": rule, "steps": 400});
        let steps = ask("/explain", problem.clone())["steps"].take();
        let why = steps.as_array().unwrap().last().unwrap()["why"].as_str().unwrap();
        let series = numbers(&ask("/trajectory", problem.clone())["series"]["parameters"]);
        let phrase = phrases.iter().find(|phrase| why.contains(**phrase)).unwrap_or_else(|| panic!("{why}"));
        assert!(bears_out(phrase, &series), "{problem}: {why}");
        met.insert(phrase);
    }
    assert_eq!(met.len(), phrases.len());
}

#[test]
fn a_multiplier_next_to_one_keeps_its_distance() {
    let flats = include_str!("../../docs/examples/flats.csv");
    let solution = post_file("/explain?learning_rate=6.5e-7", "text/csv", flats).ok();
    // The curvatures are 0.081586 and 1547316, so the bound and the best rate part in their eighth figure.
    for shown in [
        "1 - 5.3 × 10⁻⁸",
        "(1 - 5.30309 × 10⁻⁸)ᵗ",
        "1.2925608 × 10⁻⁶",
        "1.2925607 × 10⁻⁶",
        "xᵢ holds the features (area, rooms)",
    ] {
        assert!(solution.text().contains(shown), "{shown}");
    }
    assert!(!solution.text().contains(" 1ᵗ"));
    let closed = solution.json()["steps"][3]["latex"].take();
    assert!(closed.as_str().unwrap().split("\\\\ &").count() > 3, "{closed}");
}

#[test]
fn moments_rows_and_residuals_are_shown() {
    let adam = json!({"loss": "w^2", "learning_rate": 0.1, "optimizer": "adam", "steps": 2});
    assert_shows(adam.clone(), &["m₁ = 0.9 · 0 + 0.1 · 2 = 0.2", "s₁ = 0.999 · 0 + 0.001 · 4 = 0.004", "≈ 0.800412"]);
    assert!(!worked(adam).contains("/2000"));
    let table = json!({"least_squares": {"csv": "x,y\n1,1\n2,2\n3,2"}});
    let batches =
        json!({"loss": table, "learning_rate": 0.1, "steps": 2, "noise": {"minibatch": {"size": 2, "shuffle": false}}});
    assert_shows(
        batches,
        &["θ = (w, b)", "B₀ = (rows 1, 2), e₀ = (-1, -2)", "g₀ = (-5, -3)", "B₁ = (row 3), e₁ = (-0.2)"],
    );
}

#[test]
fn the_training_loops_stages_are_worked() {
    let bowl = |more: Value| with(&json!({"loss": "(w - 3)^2", "start": 1, "learning_rate": 0.1, "steps": 2}), more);
    assert_shows(
        bowl(json!({"clip": {"value": 1}})),
        &["gₜ = clip(f'(wₜ))", "f'(w₀) = -4, g₀ = -1, w₁ = 1 - 0.1 · (-1) = 1.1"],
    );
    assert_shows(bowl(json!({"warmup": 4})), &["that factor is t/4", "η₁ = 0.025, w₂ = 1 - 0.025 · (-4) = 1.1"]);
    // With decay 2 the run rests at 1.5, and its multiplier is 1 − 0.1 · 4.
    let decayed = bowl(json!({"optimizer": {"gd": {"weight_decay": 2}}}));
    assert_shows(decayed, &["gₜ = f'(wₜ) + d wₜ", "g₀ = -2", "wₜ = 1.5 - 0.5 · 0.6ᵗ", "the same point"]);
    assert_shows(
        bowl(json!({"learning_rate": 3, "line_search": {"backtracking": {}}})),
        &["η₀ = 0.75, w₁ = 1 - 0.75 · (-4) = 4"],
    );
    assert_shows(bowl(json!({"line_search": "exact"})), &["η₀ = 0.5, w₁ = 1 - 0.5 · (-4) = 3"]);
    assert_shows(
        bowl(json!({"optimizer": "lion"})),
        &["m₁ = 0.99 · 0 + 0.01 · (-4) = -0.04, w₁ = 1 - 0.1 · (-1) = 1.1"],
    );
    assert_shows(bowl(json!({"optimizer": "adadelta"})), &["s₁ = 0.9 · 0 + 0.1 · 16 = 1.6", "u₁ ≈ 0.9 · 0 + 0.1 · "]);
    let scaled = json!({"loss": "x^2 + 10y^2", "start": 1, "learning_rate": 0.1, "rate_scale": {"y": 0.25}});
    assert_shows(scaled, &["c = (1, 0.25)", "xₜ = 0.8ᵗ", "yₜ = 0.5ᵗ", "the same point"]);
}

fn relu_network() -> Value {
    let network = json!({"hidden": [2], "activation": "relu", "x": [1, 2], "y": [1.5, 3], "reduction": "mean"});
    json!({"loss": {"network": network}, "start": [1, -1, 0, 0.5, 0.5, 1, 0], "learning_rate": 0.1, "steps": 1})
}

#[test]
fn backpropagation_agrees_with_working_by_hand() {
    let lines = [
        "z₂⁽¹⁾ = W⁽¹⁾ · 2 + b⁽¹⁾ = (2, -1.5), a₂⁽¹⁾ = max(0, z₂⁽¹⁾) = (2, 0)",
        "y₂ = 3, E₂ = 4",
        "f = (1/2) Σᵢ Eᵢ = 2.5",
        "δ₂⁽²⁾ = -4",
        "δ₂⁽¹⁾ = (-2, -4) ⊙ (1, 0) = (-2, 0)",
        "W⁽¹⁾ ← [1; -1] - 0.1 · [-2.5; 0] = [1.25; -1]",
        "W⁽²⁾ ← [0.5, 1] - 0.1 · [-5, 0] = [1, 1]",
        "b⁽²⁾ ← 0 - 0.1 · (-3) = 0.3",
    ];
    assert_shows(relu_network(), &lines);
    // Lion moves each parameter by the rate, whatever the size of its slope.
    assert_shows(with(&relu_network(), json!({"optimizer": "lion"})), &["b⁽²⁾ ← 0 + 0.1 = 0.1"]);
}

/// The numbers are PyTorch's, for `Linear(2, 2)`, `Tanh` and `Linear(2, 3)` in doubles.
#[test]
fn backpropagation_through_a_softmax_agrees_with_pytorch() {
    let network = json!({"hidden": [2], "csv": "u,v,y\n1,2,a\n0,-1,b\n2,1,c\n", "ridge": 0.1});
    let start = [0.1, -0.2, 0.3, 0.4, 0.1, -0.1, 0.5, -0.5, 0.2, 0.3, -0.4, 0.1, 0.0, 0.1, -0.1];
    let lines = [
        "(-0.197375, 0.761594)",
        "E₂ ≈ 1.15787",
        "≈ 1.41944",
        "δ₃⁽²⁾ ≈ (0.23959, 0.455807, -0.695397)",
        "≈ (-0.431395, 0.237416)",
        "≈ [0.199039, -0.163911; 0.122066, 0.336319]",
        "≈ [0.39809, -0.343191; 0.220315, 0.106476; -0.348404, 0.146716]",
    ];
    assert_shows(json!({"loss": {"network": network}, "start": start, "learning_rate": 0.5, "steps": 1}), &lines);
}

#[test]
fn the_worked_gradient_is_the_one_that_the_run_uses() {
    for (activation, error, more) in [
        ("sigmoid", json!("cross_entropy"), json!({"reduction": "sum"})),
        ("relu", json!("hinge"), json!({"intercept": false})),
        ("linear", json!("absolute"), json!({"scaling": "standard"})),
        ("tanh", json!({"huber": {"delta": 0.5}}), json!({"reduction": "half_mean"})),
    ] {
        let network = json!({"hidden": [3, 2], "activation": activation, "error": error, "dataset": "xor", "rows": 8});
        let problem = json!({"loss": {"network": with(&network, more)}, "noise": {"minibatch": {"size": 3}}});
        let problem = with(&problem, json!({"learning_rate": 0.1, "steps": 1, "mathml": true}));
        let solution = ask("/explain", problem);
        let steps = solution["steps"].as_array().unwrap();
        // The update is worded so only if the worked gradient leads to the run's next point.
        assert!(steps.iter().any(|step| step["lead"] == "Take the rate times its slope off each parameter."));
        assert!(steps.iter().all(|step| step["mathml"].as_str().is_some_and(|mathml| !mathml.contains("merror"))));
    }
}

#[test]
fn a_large_network_is_told_what_to_cut() {
    let network = json!({"hidden": [5], "dataset": "xor", "rows": 8});
    assert_shows(
        json!({"loss": {"network": network}, "learning_rate": 0.1, "steps": 1}),
        &["too large to work by hand", "5 units in a hidden layer", "8 rows in an update"],
    );
}

#[test]
fn a_fit_shows_its_model_and_the_chain_rule() {
    let fit = json!({"model": "a*x^2 + b", "x": [0, 1], "y": [2, 1]});
    assert_shows(
        json!({"loss": {"fit": fit}, "start": 1, "learning_rate": 0.1, "steps": 1}),
        &["∂p/∂a = x²", "E'ᵢ = 2 (pᵢ - yᵢ)", "(1, 1) - 0.1 · (1, 0) = (0.9, 1)"],
    );
}

#[test]
fn a_model_is_graded_only_where_it_has_one_answer() {
    let paper = |problem: &Value, ask: Value| json!({"problem": problem, "questions": [{"ask": ask, "answer": "0.6"}]});
    let bias = json!({"iterate": {"step": 1, "parameter": "b2_1"}});
    let result = &ask("/grade", paper(&relu_network(), bias.clone()))["results"][0];
    assert!(result["mistakes"].as_array().unwrap().contains(&json!("sum_for_mean")), "{result}");
    for question in ["critical_rate", "minimizer", "curvature", "gradient_formula"] {
        refused("/grade", paper(&relu_network(), json!(question)), "invalid_value");
    }
    let softmax = json!({"loss": {"logistic": {"csv": "x,y\n0,a\n1,b\n2,c\n", "reduction": "sum", "ridge": 1}}});
    refused("/grade", paper(&softmax, json!("minimizer")), "invalid_value");
    for kind in ["network", "fit"] {
        let problem = json!({"loss": {kind: {"x": [1, 2], "y": [1.5, 3]}}, "start": 1, "learning_rate": 0.1});
        let refusal = refused("/grade", paper(&problem, bias.clone()), "missing_field");
        assert_eq!(refusal["field"], format!("problem.loss.{kind}.reduction"));
    }
}
