//! `/sweep`, `/compare` and `/phase-map`: many runs, each the same as the run alone.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{ask, numbers, refused, seeded, with};

fn column(runs: &Value, field: &str) -> Value {
    runs.as_array().unwrap().iter().map(|run| run[field].clone()).collect()
}

#[test]
fn finite_is_not_stable() {
    let sweep = ask("/sweep", json!({"loss": "w^2", "learning_rates": [1.001, 0.3, 1, 0.9], "steps": 20}));
    assert_eq!(column(&sweep["runs"], "failed"), json!([true, false, true, false]));
    assert_eq!([&sweep["largest_stable_rate"], &sweep["best_rate"], &sweep["recommended_rate"]], [0.9, 0.3, 0.5]);
}

#[test]
fn of_tied_runs_the_sooner_wins() {
    // All three end at a loss of exactly zero; their multipliers are 0.4, −0.1 and −0.2.
    assert_eq!(ask("/sweep", json!({"loss": "w^2", "learning_rates": [0.3, 0.55, 0.6]}))["best_rate"], 0.55);
    let runs = json!([{"learning_rate": 1.5}, {"learning_rate": 0.3}, {"learning_rate": 0.001}, {"learning_rate": 0.55, "label": "fast"}]);
    assert_eq!(
        ask("/compare", json!({"loss": "w^2", "steps": 1000, "runs": runs}))["ranking"],
        json!(["fast", "gd at 0.3", "gd at 0.001", "gd at 1.5"])
    );
}

#[test]
fn the_soonest_of_many_tied_runs_wins_from_whichever_block() {
    // Each step multiplies w by 1 − 2η, so the rate nearest ½ falls fastest. All of them end at a loss of zero.
    for place in [0, 700, 1999] {
        let mut rates: Vec<f64> = (0..1999).map(|n| 0.3 + f64::from(n) * 5e-5).collect();
        rates.insert(place, 0.49);
        let sweep = ask("/sweep", json!({"loss": "w^2", "start": 1, "learning_rates": rates}));
        assert_eq!(sweep["best_rate"], 0.49);
    }
}

#[test]
fn runs_that_overflow_in_the_last_steps_leave_their_neighbours_alone() {
    // 2.02 to 2.05 to the power of 1,000 straddles the largest double, so lanes close up while the last points are kept.
    // The schedule rules out a closed form, so that those points decide the verdicts.
    let problem = json!({"loss": "w^2", "start": 1, "schedule": {"formula": "1"}});
    let overflowing = (0..20).map(|n| 1.51 + f64::from(n) * 8e-4);
    let rates: Vec<f64> = overflowing.chain([1.0, 0.999, 1.001, 1e-4].repeat(5)).collect();
    let runs = |rates: &[f64]| ask("/sweep", with(&problem, json!({"learning_rates": rates})))["runs"].take();
    let together = runs(&rates);
    let is_late = |run: &&Value| run["status"] == "overflowed" && run["steps"].as_u64() > Some(984);
    assert!(together.as_array().unwrap().iter().filter(is_late).count() > 5);
    for (place, rate) in rates.iter().enumerate() {
        assert_eq!(together[place], runs(&[*rate])[0]);
    }
}

#[test]
fn the_ladder_ends_just_above_the_critical_rate() {
    let ladder =
        |loss: &str| numbers(&column(&ask("/sweep", json!({"loss": loss, "steps": 1}))["runs"], "learning_rate"));
    assert_eq!(ladder("w^2"), [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0]);
    assert_eq!(ladder("2e6 w^2"), [3e-10, 1e-9, 3e-9, 1e-8, 3e-8, 1e-7, 3e-7, 1e-6]);
    assert_eq!((ladder("w^4").len(), ladder("w^4")[0], ladder("w^4")[12]), (13, 1e-5, 10.0));
}

#[test]
fn ranges_land_on_fences() {
    for rates in
        [json!({"log": {"from": 0.25, "to": 4, "count": 5}}), json!({"linear": {"from": 0.1, "to": 1.9, "count": 19}})]
    {
        let cases = column(&ask("/sweep", json!({"loss": "w^2", "learning_rates": rates, "steps": 1}))["runs"], "case");
        assert!(["C", "E"].iter().all(|case| cases.as_array().unwrap().contains(&json!(case))), "{cases}");
    }
}

#[test]
fn with_no_closed_form_the_recommendation_backs_off() {
    let sweep = ask("/sweep", json!({"loss": "w^4", "learning_rates": [0.1, 0.4, 0.6]}));
    assert_eq!([&sweep["largest_stable_rate"], &sweep["best_rate"], &sweep["recommended_rate"]], [0.4, 0.4, 0.3]);
    let hopeless = ask("/sweep", json!({"loss": "w^4", "learning_rates": [1, 2]}));
    assert!(
        hopeless["best_rate"].is_null()
            && hopeless["recommended_rate"].as_f64().is_some_and(|rate| rate < 0.5)
            && hopeless["summary"].to_string().contains("lower")
    );
}

#[test]
fn jitter_fails_only_when_it_stays_high() {
    // RMSProp ends up jumping by its rate, so its loss stays near a quarter of the rate's square.
    let sweep = ask(
        "/sweep",
        json!({"loss": "w^2", "optimizer": "rmsprop", "convention": "keras", "learning_rates": [0.01, 1]}),
    );
    assert_eq!(column(&sweep["runs"], "failed"), json!([false, true]));
}

#[test]
fn tuning_finds_each_rules_own_best_rate() {
    let runs = json!([{}, {"optimizer": "newton"}, {"optimizer": {"momentum": {"beta": 0.45}}}]);
    let race = ask("/compare", json!({"loss": {"bowl": {"curvature": [1, 20]}}, "runs": runs, "tune": true}));
    let rates = numbers(&column(&race["runs"], "learning_rate"));
    assert!((rates[0] / (2.0 / 21.0) - 1.0).abs() < 0.05 && rates[1] == 1.0, "{rates:?}");
    assert_eq!([&race["ranking"][0], &race["ranking"][2]], [&race["runs"][1]["label"], &race["runs"][0]["label"]]);
}

#[test]
fn a_variation_replaces_only_what_it_names() {
    let shared = json!({"loss": "w^2", "learning_rate": 0.1, "optimizer": "rmsprop", "schedule": "cosine"});
    let runs =
        ask("/compare", with(&shared, json!({"runs": [{"convention": "keras"}, {"schedule": null}]})))["runs"].clone();
    assert_eq!(runs[0]["series"], ask("/trajectory", with(&shared, json!({"convention": "keras"})))["series"]);
    assert_eq!(runs[1]["series"], ask("/trajectory", with(&shared, json!({"schedule": null})))["series"]);
    assert_eq!(
        refused("/compare", json!({"loss": "w^2", "runs": [{"learning_rate": 1}, {}]}), "missing_field")["field"],
        "runs.1.learning_rate"
    );
    refused("/compare", with(&shared, json!({"runs": [{"label": "a"}, {"label": "a"}]})), "invalid_value");
}

fn any_problem() -> impl Strategy<Value = Value> {
    let table = json!({"x": [[1, 2], [2, 1], [3, 5], [0.5, -1], [2, 2]], "y": [1, 0, 1, 0, 0], "ridge": 0.01});
    let wide: Vec<Vec<f64>> = (0..30)
        .map(|row| (0..20).map(|column| f64::from((row * 7 + column * column * 3 + row * column) % 11) / 9.0).collect())
        .collect();
    let losses = vec![
        json!("rosenbrock"),
        json!("x - log(x) + |y| + sin(x y)"),
        json!({"bowl": {"curvature": [1, 20], "minimum": 3}}),
        json!({"quadratic": {"hessian": [[4, 1], [1, 2]], "linear": 1}}),
        json!({"least_squares": table}),
        json!({"least_squares": {"x": wide, "y": (0..30).collect::<Vec<_>>()}}),
        json!({"logistic": table}),
    ];
    let mut optimizers =
        ["gd", "momentum", "nesterov", "adagrad", "rmsprop", "adam", "adamw", "newton", "preconditioned"]
            .map(|name| json!(name))
            .to_vec();
    optimizers.extend([json!({"momentum": {"averaged": true}}), json!({"nesterov": {"lookahead": true}})]);
    let shapes = vec![
        json!({}),
        json!({"convention": "keras", "schedule": "cosine"}),
        json!({"guard": "halve_on_rise"}),
        json!({"noise": {"gaussian": {"sigma": 0.1}}, "seed": 3}),
        json!({"noise": {"minibatch": {"size": 2}}}),
        json!({"stop": {"measure": "gradient_norm", "below": 0.5}}),
        json!({"stop": {"measure": "loss_change", "below": 1e-3}}),
        json!({"stop": {"measure": "step_length", "below": 1e-3}}),
    ];
    let parts = (
        prop::sample::select(losses),
        prop::sample::select(optimizers),
        prop::sample::select(shapes),
        prop::sample::select(vec![0, 1, 7, 40, 300]),
    );
    let problems = parts.prop_map(|(loss, optimizer, shape, steps)| {
        with(&shape, json!({"loss": loss, "optimizer": optimizer, "steps": steps, "max_points": 9}))
    });
    problems.prop_filter("minibatches need a table", |problem| {
        problem["noise"]["minibatch"].is_null() || problem["loss"].to_string().contains("\"y\"")
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_run_in_a_sweep_equals_the_run_alone_at_every_width(problem in any_problem(), count in prop::sample::select(vec![2, 3, 16, 17, 100, 600]), curves: bool) {
        let rates = json!({"log": {"from": 1e-4, "to": 300, "count": count}});
        let sweep = ask("/sweep", with(&problem, json!({"learning_rates": rates, "curves": curves && count < 100})));
        for run in sweep["runs"].as_array().unwrap().iter().step_by(count / 12 + 1) {
            let alone = ask("/trajectory", with(&problem, json!({"learning_rate": run["learning_rate"]})));
            prop_assert_eq!(&with(run, alone["outcome"].clone()), run);
            // Many runs share one cap on looking ahead, so a sweep may leave open what a single verdict settles.
            let (fate, verdict) = (&run["converges"], &alone["verdict"]);
            prop_assert!(fate.is_null() || verdict["converges"].is_null() || *fate == verdict["converges"], "{run}");
            prop_assert!(*fate != true || run["behavior"] == verdict["behavior"], "{run}");
            prop_assert!(run["curve"].is_null() || run["curve"]["loss"] == alone["series"]["loss"]);
        }
    }

    #[test]
    fn a_cell_of_a_map_equals_the_run_alone(problem in any_problem(), swaps_axes: bool) {
        let understood = ask("/trajectory", with(&problem, json!({"learning_rate": 1, "steps": 0})))["problem"].clone();
        let (first, rule) = (understood["start"].as_object().unwrap().keys().next().unwrap(), understood["optimizer"].as_object().and_then(|rule| rule.iter().next()));
        let setting = rule.map(|(_, settings)| settings.as_object().unwrap().keys().next().unwrap());
        let other = json!({"vary": setting.cloned().unwrap_or(format!("start.{first}")), "from": 0.125, "to": 0.875, "count": 7});
        let rates = json!({"vary": "learning_rate", "from": 1e-3, "to": 100, "count": 11, "scale": "log"});
        let (rate_axis, other_axis) = if swaps_axes { ("y", "x") } else { ("x", "y") };
        let map = ask("/phase-map", with(&problem, json!({rate_axis: rates, other_axis: other})));
        for (rate, value) in (0..11).map(|place| (place, place * 3 % 7)) {
            let mut single = with(&problem, json!({"learning_rate": map[rate_axis]["values"][rate], "start": understood["start"], "optimizer": understood["optimizer"]}));
            match rule.zip(setting) {
                Some(((name, _), setting)) => single["optimizer"][name][setting] = map[other_axis]["values"][value].clone(),
                None => single["start"][first] = map[other_axis]["values"][value].clone(),
            }
            let (outcome, (row, column)) = (ask("/trajectory", single)["outcome"].clone(), if swaps_axes { (rate, value) } else { (value, rate) });
            prop_assert_eq!(&map["loss"][row][column], &outcome["loss"]);
            prop_assert_eq!(&map["statuses"][map["status"][row][column].as_u64().unwrap() as usize], &outcome["status"]);
        }
    }
}

#[test]
fn runs_that_come_to_rest_among_subnormal_numbers_end_as_a_plain_loop_does() {
    let (rates, steps) = ([0.1, 1e-4, 0.2, 0.9, 1.001, 0.01], 300_001);
    let plain = |rate: f64| (0..steps).fold(1.0, |w: f64, _| w - rate * (2.0 * w));
    assert!(plain(0.1).is_subnormal());
    let problem = json!({"loss": "w^2", "steps": steps, "max_points": 5});
    let sweep = ask("/sweep", with(&problem, json!({"learning_rates": rates})));
    for (run, rate) in sweep["runs"].as_array().unwrap().iter().zip(rates) {
        let alone = ask("/trajectory", with(&problem, json!({"learning_rate": rate})));
        assert_eq!([&run["parameters"]["w"], &alone["series"]["parameters"]["w"][4]], [plain(rate); 2], "{rate}");
        assert_eq!([&run["steps"], &alone["series"]["step"][4]], [steps; 2]);
    }
}
