//! `/stability-bound`.

use serde_json::{Value, json};

use crate::support::{ask, assert_near, numbers, post_file, refused, with};

fn bound(loss: Value) -> Value {
    ask("/stability-bound", json!({ "loss": loss }))
}

#[test]
fn each_closed_form_bound_separates_the_runs_just_inside_from_those_just_outside() {
    let loss = json!({"quadratic": {"hessian": [[4, 1], [1, 2]], "linear": [1, -1]}});
    for optimizer in [
        json!("gd"),
        json!("momentum"),
        json!({"momentum": {"beta": 0.5, "averaged": true}}),
        json!("nesterov"),
        json!({"nesterov": {"beta": 0.3, "lookahead": true}}),
        json!("newton"),
        json!("preconditioned"),
    ] {
        for convention in ["pytorch", "keras"] {
            let problem = json!({"loss": loss, "optimizer": optimizer, "convention": convention, "steps": 30_000, "max_points": 2});
            let critical = ask("/stability-bound", problem.clone())["critical_rate"].as_f64().unwrap();
            let slope = |share: f64| {
                numbers(
                    &ask("/trajectory", with(&problem, json!({"learning_rate": share * critical})))["outcome"]["gradient_norm"],
                )[0]
            };
            assert!(slope(0.999) < 1e-6, "{optimizer}");
            assert!(slope(1.001) > 1e6 || slope(1.001).is_nan(), "{optimizer}");
        }
    }
    refused("/stability-bound", json!({"loss": "w^2", "optimizer": "adam"}), "unsupported");
}

#[test]
fn tuned_momentum_contracts_as_promised() {
    let loss = json!({"bowl": {"curvature": [1, 100]}});
    let tuned = bound(loss.clone())["tuned"].clone();
    assert_near(&tuned["momentum"], &[4.0 / 121.0, 81.0 / 121.0, 9.0 / 11.0], 1e-14);
    for (name, best) in tuned.as_object().unwrap() {
        let request = json!({"loss": loss, "optimizer": {name: {"beta": best["beta"]}}, "learning_rate": best["learning_rate"], "steps": 1000});
        let distance =
            numbers(&ask("/trajectory", request)["outcome"]["parameters"]).iter().map(|w| w.abs()).fold(0.0, f64::max);
        assert_near(&best["contraction"], &[distance.powf(1e-3)], 0.01);
    }
}

#[test]
fn the_scope_says_where_the_bound_holds() {
    for (loss, start, scope, critical, minimum) in [
        ("7", 1.0, "any_rate", None, Some(1.0)),
        ("-x^2", 1.0, "no_rate", None, None),
        ("x^3", 1.0, "no_rate", None, None),
        ("log(x)", 1.0, "no_rate", None, None),
        ("exp(x)", 1.0, "no_minimum", None, None),
        ("tanh(x)", 1.0, "no_minimum", None, None),
        ("1/x", 1.0, "no_minimum", None, None),
        ("sqrt(x)", 1.0, "no_minimum", None, None),
        ("x + sin(x)", 1.0, "no_rate", None, None),
        ("x^4", 1.0, "local", None, Some(0.0)),
        ("x^2 + |x|", 1.0, "local", None, Some(0.0)),
        ("(x^2 - 1)^2", -0.01, "local", Some(0.25), Some(-1.0)),
        ("(2x^2 - 6x + 4)^2", 0.0, "local", Some(0.25), Some(1.0)),
        ("x - log(x)", 30.0, "local", Some(2.0), Some(1.0)),
        ("cosh(x - 1000)", 995.0, "local", Some(2.0), Some(1000.0)),
    ] {
        let reply = ask("/stability-bound", json!({"loss": loss, "start": start}));
        let found =
            reply["minimum"]["parameters"].as_object().map(|point| point.values().next().unwrap().as_f64().unwrap());
        assert_eq!(
            (reply["scope"].as_str().unwrap(), reply["critical_rate"].as_f64(), found),
            (scope, critical, minimum),
            "{loss}"
        );
    }
}

#[test]
fn the_observed_rate_depends_on_the_start() {
    // x⁴ jumps from x to −x at a rate of 1/(2x²).
    for (start, first_above) in [(1.0, 0.501), (10.0, 0.00501), (0.001, 501_000.0)] {
        assert_eq!(
            ask("/stability-bound", json!({"loss": "x^4", "start": start}))["observed_critical_rate"],
            first_above
        );
    }
    assert_eq!(bound(json!("|x|"))["observed_critical_rate"], Value::Null);
}

#[test]
fn a_badly_scaled_table_keeps_its_rank_and_its_digits() {
    // y = 1 + x + … + x⁵ exactly, on more rows than fractions are used for.
    let rows: String =
        (0..150).map(|x: i64| format!("{x},{}\n", (0..=5).map(|power| x.pow(power)).sum::<i64>())).collect();
    let reply = post_file("/stability-bound?degree=5", "text/csv", rows).ok().json();
    assert_eq!(reply["rank"], 6);
    assert_near(&reply["minimum"]["parameters"], &[1.0; 6], 1e-4);
    // The curvatures' product is the determinant, 4 times the variance of the feature.
    let stamps: Vec<f64> = (0..200).map(|day| 1.7e9 + f64::from(day)).collect();
    let reply = bound(json!({"least_squares": {"x": stamps, "y": (0..200).collect::<Vec<_>>()}}));
    assert_near(
        &json!(numbers(&reply["curvature"]["all"]).iter().product::<f64>()),
        &[4.0 * (200.0 * 200.0 - 1.0) / 12.0],
        1e-7,
    );
    assert_near(&reply["minimum"]["parameters"], &[1.0, -1.7e9], 1e-7);
}

#[test]
fn of_many_minima_the_nearest_is_given() {
    let repeated = json!({"least_squares": {"x": [[1, 1], [2, 2], [3, 3]], "y": [2, 4, 6], "intercept": false}});
    let reply = ask("/stability-bound", json!({"loss": repeated, "start": [4, 0]}));
    assert_eq!(reply["rank"], 1);
    assert_near(&reply["minimum"]["parameters"], &[3.0, -1.0], 1e-14);
    assert_near(
        &bound(json!({"least_squares": {"x": [[1, 2, 2]], "y": [9], "intercept": false}}))["minimum"]["parameters"],
        &[1.0, 2.0, 2.0],
        1e-14,
    );
}

#[test]
fn scaled_parameters_come_with_the_tables_own() {
    for scaling in ["min_max", "standard", "standard_sample"] {
        let reply = bound(json!({"least_squares": {"x": [10, 20, 40], "y": [25, 45, 85], "scaling": scaling}}));
        assert_near(&reply["minimum"]["unscaled_parameters"], &[2.0, 5.0], 1e-13);
    }
}

#[test]
fn logistic_regression_has_a_minimum_only_if_its_classes_overlap() {
    let table = |x: Value, y: Value| bound(json!({"logistic": {"x": x, "y": y}}));
    // One in three at x = 0 and two in three at x = 1.
    let overlapping = table(json!([0, 0, 0, 1, 1, 1]), json!([0, 0, 1, 0, 1, 1]));
    assert_near(&overlapping["minimum"]["parameters"], &[4f64.ln(), -2f64.ln()], 1e-9);
    for separable in [
        table(json!([-2, -1, 1, 2]), json!([0, 0, 1, 1])),
        table(json!([1, 2, 2, 3]), json!([0, 0, 1, 1])),
        table(json!([1000, 2000, 2001, 5000]), json!([0, 0, 1, 1])),
    ] {
        assert_eq!([&separable["scope"], &separable["minimum"]], [&json!("sufficient"), &Value::Null]);
    }
    assert_near(
        &bound(json!({"logistic": {"x": [-2, -1, 1, 2], "y": [0, 0, 1, 1], "intercept": false}}))["critical_rate"],
        &[8.0 / 2.5],
        1e-15,
    );
}
