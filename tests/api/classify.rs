//! `/classify`: verdicts, above all at the boundaries.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{ask, numbers, seeded, with};

fn verdict(loss: Value, rate: Value) -> Value {
    ask("/classify", json!({"loss": loss, "learning_rate": rate}))
}

#[test]
fn fractions_decide_every_fence() {
    for curvature in 1..=200 {
        for (p, behavior) in [
            ("0.25", "sweet_spot"),
            ("0.2499999999999999999", "tiny"),
            ("1", "one_step"),
            ("2", "edge"),
            ("2.0000000000000000001", "divergent"),
        ] {
            let reply = verdict(json!({"bowl": {"curvature": curvature}}), json!(format!("{p}/{curvature}")));
            assert_eq!([&reply["behavior"], &reply["basis"]], [behavior, "exact"], "{p}/{curvature}");
        }
    }
}

#[test]
fn tables_and_formulas_are_exact_where_their_hessian_is_diagonal() {
    for (loss, rate, basis) in [
        (json!("(w-1)(w-5) + (w+1)^3 - w^3"), "1/4", "exact"),
        (json!({"least_squares": {"x": ["1/3", "2/3"], "y": [1, 2], "intercept": false}}), "18/5", "exact"),
        (json!({"least_squares": {"x": [-0.1, 0, 0.1], "y": [1, 2, 4]}}), "1", "exact"),
        (json!("x^2 + xy + y^2"), "2/3", "numeric"),
        (json!("pi w^2"), "1/pi", "numeric"),
    ] {
        let reply = verdict(loss.clone(), json!(rate));
        assert_eq!(
            [&reply["behavior"], &reply["basis"], &reply["multiplier"]],
            [&json!("edge"), &json!(basis), &json!(-1.0)],
            "{loss}"
        );
    }
}

#[test]
fn only_excited_directions_count_for_the_start() {
    for (loss, start, rate, behavior, converges, stable) in [
        ("x^2/2 + 10y^2", [1, 0], 0.5, "sweet_spot", true, false),
        ("x^2 + xy + y^2", [1, -1], 1.0, "one_step", true, false),
        ("x^2 + xy + y^2 - 3x", [2, -1], 5.0, "stationary", true, false),
        ("x^2 - y^2", [0, 0], 0.1, "stationary", false, false),
        ("x^2 - y^2", [1, 0], 0.2, "sweet_spot", false, false),
        ("x^2 - y^2", [1, 1], 0.2, "unbounded", false, false),
        ("(x + y)^2 + x", [1, 1], 0.1, "unbounded", false, false),
        ("(x + y - 2)^2", [3, 1], 0.25, "one_step", true, true),
    ] {
        let reply = ask("/classify", json!({"loss": loss, "start": start, "learning_rate": rate}));
        assert_eq!(
            [&reply["behavior"], &reply["converges"], &reply["stable"]],
            [&json!(behavior), &json!(converges), &json!(stable)],
            "{loss} from {start:?}"
        );
    }
}

#[test]
fn unscaled_features_are_named_with_the_rate_after_scaling() {
    let advice = verdict(
        json!({"least_squares": {"csv": "rooms,area,price\n2,900,1\n3,1500,2\n2,1400,2\n3,1000,1"}}),
        json!(0.01),
    )["advice"]
        .to_string();
    // After scaling, H = 2[[1, r], [r, 1]] with r = 50/√65000, so the bound is 1/(1 + r) = 0.83604.
    assert!(advice.contains("`area`") && advice.contains("0.836"), "{advice}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_verdict_agrees_with_a_long_run(
        (a, b, c) in (1..20, -6..6, 1..20),
        start in [-3..4, -3..4],
        hundredths in 1..60,
        optimizer in prop::sample::select(vec![json!("gd"), json!("momentum"), json!({"nesterov": {"beta": 0.5}}), json!("preconditioned")]),
    ) {
        let problem = json!({"loss": {"quadratic": {"hessian": [[a, b], [b, c]]}}, "start": start, "learning_rate": f64::from(hundredths) / 100.0, "optimizer": optimizer});
        let verdict = ask("/classify", problem.clone());
        let contraction = verdict["contraction"].as_f64().unwrap_or(0.0);
        // Rounding excites an unstable direction that the start does not.
        prop_assume!((contraction - 1.0).abs() > 0.002 && (verdict["stable"] == true || contraction > 1.0));
        let outcome = ask("/trajectory", with(&problem, json!({"steps": 20_000, "max_points": 2})))["outcome"].clone();
        let slope = numbers(&outcome["gradient_norm"])[0];
        prop_assert_eq!(verdict["converges"] == true, slope < 1e-8, "{} {}", verdict, outcome);
        prop_assert_eq!(contraction > 1.0, slope > 1e8 || slope.is_nan());
    }
}
