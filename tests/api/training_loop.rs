//! Clipping, warm-up, weight decay, line search, float32 and checkpoints, alone and together.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::support::{ask, assert_near, numbers, refused, seeded, with};

fn one_of(field: &'static str, choices: Value) -> impl Strategy<Value = Value> {
    let present = select(choices.as_array().unwrap().clone()).prop_map(move |choice| json!({field: choice}));
    prop_oneof![Just(json!({})), present]
}

/// Any mix of the fields that is valid, on a loss with the parameters `w1` and `w2`.
fn any_loop() -> impl Strategy<Value = Value> {
    let table = json!({"x": [[1, 2], [2, 1], [0.5, -1], [-1, 1], [2, 2]], "y": [1, 0, 0, 1, 1], "intercept": false});
    let losses =
        json!(["w1^2 + 3w2^2 + w1*w2", "(w1^2 - 1)^2 + cosh(w2 - w1)", {"least_squares": table}, {"logistic": table}]);
    let rules = ["gd", "momentum", "nesterov", "adagrad", "rmsprop", "adadelta", "adam", "adamw", "lion"];
    let rule = (select(rules.to_vec()), select(vec![0.0, 0.2]));
    let parts = [
        one_of("convention", json!(["keras", "optax"])),
        one_of("clip", json!([{"norm": 0.7}, {"value": 0.4}])),
        one_of("warmup", json!([3, 9])),
        one_of(
            "schedule",
            json!([{"cosine": {"steps": 7, "restart": true}}, {"linear": {"steps": 12, "final": 0.2}}, {"list": [1, 0.5, 2]}, {"formula": "1/(1 + mod(t, 4))"}]),
        ),
        one_of("rate_scale", json!([{"w2": 0.25}])),
        one_of("precision", json!(["float32"])),
        one_of("noise", json!([{"gaussian": {"sigma": 0.1}}, {"minibatch": {"size": 2}}])),
        one_of("guard", json!(["halve_on_rise"])),
        one_of("line_search", json!([{"backtracking": {"c": 0.3}}])),
        one_of("stop", json!([{"measure": "loss_change", "below": 1e-3}, {"measure": "step_length", "below": 1e-3}])),
    ];
    (select(losses.as_array().unwrap().clone()), rule, parts).prop_map(|(loss, (rule, decay), parts)| {
        let base = json!({"loss": loss, "start": [1.5, -0.5], "optimizer": {rule: {"weight_decay": decay}}});
        let mut problem = parts.into_iter().fold(base, |problem, part| with(&problem, part));
        let fields = problem.as_object_mut().unwrap();
        if fields.contains_key("line_search") && rule == "gd" {
            fields.retain(|name, _| !["noise", "schedule", "warmup", "guard"].contains(&name.as_str()));
        } else {
            fields.remove("line_search");
        }
        if fields.contains_key("guard")
            || (loss.is_string() && fields.get("noise").is_some_and(|noise| noise["gaussian"].is_null()))
        {
            fields.remove("noise");
        }
        problem
    })
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_run_in_pieces_is_the_long_run(problem in any_loop(), pieces in prop::collection::vec(0..12_usize, 2..5)) {
        let problem = with(&problem, json!({"learning_rate": 0.2, "verdict": false}));
        let long = ask("/trajectory", with(&problem, json!({"steps": pieces.iter().sum::<usize>()})));
        let mut last = json!({});
        for steps in pieces {
            last = ask("/trajectory", with(&problem, json!({"steps": steps, "checkpoint": true, "resume": last["checkpoint"]})));
            for (place, step) in numbers(&last["series"]["step"]).into_iter().enumerate() {
                for column in ["/parameters/w1", "/parameters/w2", "/loss", "/gradient_norm", "/learning_rate"] {
                    let at = |reply: &Value, place: usize| reply["series"].pointer(&format!("{column}/{place}")).cloned();
                    prop_assert_eq!(at(&last, place), at(&long, step as usize), "{} at {}", column, step);
                }
            }
            if last["checkpoint"].is_null() {
                break;
            }
        }
        for field in ["steps", "parameters", "loss", "halvings", "overflow"] {
            prop_assert_eq!(&last["outcome"][field], &long["outcome"][field]);
        }
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    /// A single run takes the scalar path, and a map the vector one.
    #[test]
    fn a_cell_equals_the_run_alone(problem in any_loop(), vary in select(vec!["start.w1", "weight_decay", "rate_scale.w1"])) {
        let problem = with(&problem, json!({"steps": 25}));
        let x = json!({"vary": "learning_rate", "from": 0.01, "to": 2, "count": 7, "scale": "log"});
        let map = ask("/phase-map", with(&problem, json!({"x": x, "y": {"vary": vary, "from": 0.25, "to": 1, "count": 4}})));
        for (row, column) in [(0, 0), (1, 3), (3, 5), (2, 6)] {
            let mut alone = with(&problem, json!({"learning_rate": map["x"]["values"][column], "verdict": false}));
            let value = map["y"]["values"][row].clone();
            match vary {
                "start.w1" => alone["start"][0] = value,
                "weight_decay" => alone["optimizer"].as_object_mut().unwrap().values_mut().for_each(|rule| rule[vary] = value.clone()),
                _ => alone["rate_scale"]["w1"] = value,
            }
            let outcome = &ask("/trajectory", alone)["outcome"];
            prop_assert_eq!(&outcome["loss"], &map["loss"][row][column]);
            prop_assert_eq!(&outcome["status"], &map["statuses"][map["status"][row][column].as_u64().unwrap() as usize]);
        }
    }
}

fn stored_problem() -> Value {
    let table = json!({"x": [1, 2, 3, 4, 5], "y": [2, 4, 5, 9, 10]});
    json!({"loss": {"least_squares": table}, "optimizer": "adam", "learning_rate": 0.1, "warmup": 2, "noise": {"minibatch": {"size": 2}}})
}

#[test]
fn a_checkpoint_of_version_1_still_opens() {
    let stored: Value = serde_json::from_str(include_str!("stored/checkpoint-1.json")).unwrap();
    let resumed = ask("/trajectory", with(&stored_problem(), json!({"steps": 6, "resume": stored})));
    let long = ask("/trajectory", with(&stored_problem(), json!({"steps": 10})));
    assert_eq!(resumed["series"]["step"], json!([4, 5, 6, 7, 8, 9, 10]));
    assert_eq!(resumed["outcome"], long["outcome"]);
}

#[test]
fn a_checkpoint_that_does_not_belong_is_refused() {
    let checkpoint = ask("/trajectory", with(&stored_problem(), json!({"checkpoint": true})))["checkpoint"].clone();
    let resume =
        |change: Value, checkpoint: Value| with(&with(&stored_problem(), change), json!({"resume": checkpoint}));
    let other_rows = json!({"loss": {"least_squares": {"x": [1, 2, 3, 4, 5], "y": [2, 4, 5, 9, 11]}}});
    for change in [json!({"learning_rate": 0.2}), json!({"optimizer": "lion"}), json!({"seed": 1}), other_rows] {
        assert_eq!(
            refused("/trajectory", resume(change, checkpoint.clone()), "invalid_value")["field"],
            "resume.problem"
        );
    }
    let state = checkpoint["state"].as_str().unwrap();
    for damage in [
        json!({"step": 51}),
        json!({"state": state[..state.len() - 11]}),
        json!({"state": state.replacen('A', "B", 1)}),
    ] {
        let error = refused("/trajectory", resume(json!({}), with(&checkpoint, damage)), "invalid_value");
        assert_eq!(error["field"], "resume.state");
    }
    refused("/trajectory", resume(json!({}), with(&checkpoint, json!({"version": 2}))), "unsupported");
}

#[test]
fn weight_decay_shifts_the_minimum_and_the_bound() {
    // (w − 3)² + ½w² is lowest at 2, where it curves by 3.
    let problem = json!({"loss": "(w-3)^2", "optimizer": {"gd": {"weight_decay": 1}}});
    let bound = ask("/stability-bound", problem.clone());
    assert_eq!([&bound["exact"]["critical_rate"], &bound["minimum"]["parameters"]["w"]], [&json!("2/3"), &json!(2.0)]);
    let run = ask("/trajectory", with(&problem, json!({"learning_rate": 0.3})));
    assert_eq!([&run["outcome"]["status"], &run["verdict"]["basis"]], ["converged", "exact"]);
    assert_near(&run["outcome"]["loss"], &[1.0], 1e-9);
}

#[test]
fn a_factor_on_the_rate_is_part_of_the_bound() {
    let bound = |loss: &str| ask("/stability-bound", json!({"loss": loss, "rate_scale": {"y": 0.25}}));
    assert_eq!(bound("x^2 + 8y^2")["exact"]["critical_rate"], "1/2");
    // [[2, 2], [2, 8]] becomes [[2, 1], [1, 2]], whose curvatures are 1 and 3.
    assert_near(&bound("x^2 + 2x*y + 4y^2")["critical_rate"], &[2.0 / 3.0], 1e-12);
}

#[test]
fn line_searches_take_the_textbook_steps() {
    // On (x² + γy²)/2 from (γ, 1), each exact step is 2/(1 + γ) and multiplies x by (γ − 1)/(γ + 1).
    let exact =
        ask("/trajectory", json!({"loss": "(x^2 + 10y^2)/2", "start": [10, 1], "line_search": "exact", "steps": 2}));
    assert_near(&exact["series"]["parameters"]["x"], &[10.0, 90.0 / 11.0, 810.0 / 121.0], 1e-11);
    // On w², Armijo's condition is η ≤ 1 − c.
    let search = json!({"loss": "w^2", "learning_rate": 3, "line_search": {"backtracking": {"c": 0.3}}, "steps": 2});
    let run = ask("/trajectory", search.clone());
    assert_eq!(
        (&run["series"]["learning_rate"], &run["verdict"]["converges"]),
        (&json!([null, 0.375, 0.375]), &json!(true))
    );
    refused("/trajectory", with(&search, json!({"optimizer": "adam"})), "unsupported");
    refused("/trajectory", with(&search, json!({"warmup": 5})), "unsupported");
}

#[test]
fn float32_stalls_and_overflows_where_a_plain_loop_does() {
    let run = |rate: f64| {
        let request =
            json!({"loss": "(w - 1000)^2", "start": 999, "learning_rate": rate, "steps": 200, "precision": "float32"});
        ask("/trajectory", request)["outcome"].clone()
    };
    assert_eq!((&run(1e-5)["status"], &run(1e-5)["parameters"]["w"]), (&json!("stalled"), &json!(999.0)));
    let finite =
        std::iter::successors(Some(999_f32), |w| Some(w - 2.5 * (2.0 * (w - 1000.0)))).take_while(|w| w.is_finite());
    assert_near(&run(2.5)["overflow"]["parameter_step"], &[finite.count() as f64], 0.02);
}

#[test]
fn a_steep_start_is_told_of_a_cure_that_works() {
    let problem = json!({"loss": "x^2 + x^4", "start": 3, "learning_rate": 0.5});
    let advice = ask("/classify", problem.clone())["advice"].to_string();
    assert!(advice.contains("`norm` of 0.6") && advice.contains("`warmup` of 100"), "{advice}");
    for cure in [json!({"clip": {"norm": 0.6}}), json!({"warmup": 100})] {
        let run = ask("/trajectory", with(&with(&problem, cure), json!({"steps": 500})));
        assert_eq!(run["outcome"]["status"], "converged");
    }
}

#[test]
fn a_series_holds_what_is_recorded() {
    let request = json!({"loss": "x^4 + y^2", "start": [2, 1], "learning_rate": 0.01, "steps": 0, "record": ["sharpness", "gradient"]});
    let series = &ask("/trajectory", request.clone())["series"];
    assert_eq!(series, &json!({"step": [0], "sharpness": [48.0], "gradient": {"x": [32.0], "y": [2.0]}}));
    refused("/trajectory", with(&request, json!({"record": ["accuracy"]})), "unsupported");
}
