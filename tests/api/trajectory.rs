//! `/trajectory`: series and outcomes.

use serde_json::{Value, json};

use crate::support::{ask, assert_near, get, numbers, post, refused, with};

fn run(loss: &str, start: f64, rate: f64, steps: usize) -> Value {
    ask("/trajectory", json!({"loss": loss, "start": start, "learning_rate": rate, "steps": steps}))
}

#[test]
fn a_series_is_what_the_plain_loop_prints() {
    let expected: Vec<f64> = std::iter::successors(Some(0.0), |w| Some(w - 0.3 * (2.0 * (w - 1e6)))).take(41).collect();
    assert_eq!(numbers(&run("(w - 1000000)^2", 0.0, 0.3, 40)["series"]["parameters"]["w"]), expected);
}

#[test]
fn each_status_has_its_cause() {
    for (loss, start, rate, steps, status, behavior) in [
        ("x^4", 10.0, 0.01, 100, "overflowed", "divergent"),
        ("x^4", 1.0, 0.51, 4, "diverging", "divergent"),
        ("x^3", 1.0, 0.5, 100, "overflowed", "unbounded"),
        ("x^4", 1.0, 0.01, 100, "unfinished", "tiny"),
        ("x^4", 1.0, 0.49, 1000, "unfinished", "overshoot"),
        ("x^4", 1.0, 0.1, 0, "unfinished", "sweet_spot"),
        ("x - log(x)", 3.0, 5.0, 10, "undefined", "undefined"),
        ("sqrt(x)", 1.0, 2.0, 10, "undefined", "undefined"),
        ("1 - exp(-x^2)", 1.0, 10.0, 50, "stalled", "divergent"),
        ("cosh(x)", 1.0, 1e-20, 50, "stalled", "tiny"),
        ("cosh(x)", 1.0, 0.7, 100, "converged", "sweet_spot"),
        ("1e12(x^2 - 2)^2", 1.4, 1e-13, 1000, "converged", "overshoot"),
        ("(x^2 - 1)^2", 0.0, 0.1, 10, "converged", "stationary"),
        ("(x^2 - 1)^2", 1.1, 0.27, 1000, "cycling", "cycle"),
        ("(x^2 - 1)^2", 1.1, 0.38, 1000, "unfinished", "irregular"),
        ("(x^2 - 1)^2", 1.001, 0.27, 20, "unfinished", "cycle"),
        ("|x|", 1.0, 0.3, 100, "cycling", "cycle"),
        ("x^2", 1.0, 1.0, 1, "cycling", "edge"),
        ("x^2", 1.0, 1.001, 1, "diverging", "divergent"),
        ("x^2", 1.0, 0.999_999_999_999, 100, "unfinished", "overshoot"),
    ] {
        let reply = run(loss, start, rate, steps);
        assert_eq!(
            [&reply["outcome"]["status"], &reply["verdict"]["behavior"]],
            [status, behavior],
            "{loss} from {start} at {rate}"
        );
    }
}

#[test]
fn overflow_is_dated_to_the_step() {
    // The loss is 4^t, float32 ends below 2^128, and doubles below 2^1024.
    let reply = run("w^2", 1.0, 1.5, 2000);
    assert_eq!(reply["outcome"]["overflow"], json!({"float32_step": 64, "loss_step": 512, "parameter_step": 1024}));
    assert_eq!(
        [&reply["outcome"]["steps"], &reply["outcome"]["loss"], &reply["series"]["step"][1023]],
        [&json!(1023), &Value::Null, &json!(1023)]
    );
}

#[test]
fn a_stop_is_strict_and_each_measure_ends_at_its_own_step() {
    // w = 2^-t, so the gradient is 2^(1-t), the loss 4^-t, its change 3·4^-t and the step 2^-t.
    for (measure, steps, status) in [
        ("distance", 4, "converged"),
        ("gradient_norm", 5, "converged"),
        ("loss", 2, "converged"),
        ("loss_change", 3, "stopped"),
        ("step_length", 4, "stopped"),
    ] {
        let outcome = ask(
            "/trajectory",
            json!({"loss": "w^2", "learning_rate": 0.25, "stop": {"measure": measure, "below": 0.125}}),
        )["outcome"]
            .clone();
        assert_eq!([&outcome["steps"], &outcome["status"]], [&json!(steps), &json!(status)], "{measure}");
    }
    refused(
        "/trajectory",
        json!({"loss": "w^4", "learning_rate": 0.1, "stop": {"measure": "distance", "below": 1}}),
        "unsupported",
    );
}

#[test]
fn thinning_keeps_the_zig_zag_the_last_step_and_the_length_of_the_real_run() {
    let series = |rate, steps| {
        ask("/trajectory", json!({"loss": "w^2", "learning_rate": rate, "steps": steps, "max_points": 5}))["series"]
            .clone()
    };
    assert_eq!(
        [&series(1.0, 16)["step"], &series(1.0, 16)["parameters"]["w"]],
        [&json!([0, 5, 10, 15, 16]), &json!([1.0, -1.0, 1.0, -1.0, 1.0])]
    );
    assert_eq!(series(1.5, 1_000_000)["step"], json!([0, 257, 514, 771, 1023]));
}

#[test]
fn the_default_start_has_a_gradient() {
    let start = |loss: &str| {
        ask("/trajectory", json!({"loss": loss, "learning_rate": 0.1, "steps": 0}))["problem"]["start"].clone()
    };
    assert_eq!(start("(w - 1)^2"), json!({"w": 2.0}));
    assert_eq!(start("(w - 1)^2 (w - 2)^2"), json!({"w": 3.0}));
    assert_eq!(start("(x - y)^2"), json!({"x": 2.0, "y": 3.0}));
    assert_eq!(start("log(x - 1)"), json!({"x": 2.0}));
    assert_eq!(start("relu(1 - x)"), json!({"x": 0.5}));
    assert_eq!(start("rosenbrock"), json!({"x": -1.2, "y": 1.0}));
}

#[test]
fn the_problem_as_understood_gives_the_same_reply() {
    let request = json!({"loss": {"quadratic": {"hessian": [[2, 1], [1, 2]]}}, "learning_rate": 0.1, "optimizer": "adamw", "convention": "keras", "schedule": "cosine"});
    let reply = ask("/trajectory", request);
    assert_eq!(reply["problem"]["optimizer"]["adamw"]["weight_decay"], 0.004);
    assert_eq!(ask("/trajectory", reply["problem"].clone()), reply);
}

#[test]
fn a_table_descends_as_its_rows_do() {
    let (x, y) = ([[1.0, 5.0], [2.0, 3.0], [4.0, 4.0], [7.0, -1.0]], [3.0, 1.0, 4.0, 1.5]);
    for (kind, y) in [("least_squares", y), ("logistic", [1.0, 0.0, 1.0, 1.0])] {
        let mut w = [0.0; 3];
        for _ in 0..30 {
            let mut gradient = [2.0 * 0.1 * w[0], 2.0 * 0.1 * w[1], 0.0];
            for (row, target) in x.iter().zip(y) {
                let z: f64 = w[0] * row[0] + w[1] * row[1] + w[2];
                let error = if kind == "logistic" { 1.0 / (1.0 + (-z).exp()) - target } else { 2.0 * (z - target) };
                gradient
                    .iter_mut()
                    .zip([row[0], row[1], 1.0])
                    .for_each(|(slope, feature)| *slope += error * feature / 4.0);
            }
            w.iter_mut().zip(gradient).for_each(|(weight, slope)| *weight -= 0.02 * slope);
        }
        let reply = ask(
            "/trajectory",
            json!({"loss": {kind: {"x": x, "y": y, "ridge": 0.1}}, "learning_rate": 0.02, "steps": 30}),
        );
        assert_near(&reply["outcome"]["parameters"], &w, 1e-12);
    }
}

#[test]
fn a_confident_logistic_model_stays_finite_and_keeps_its_digits() {
    let loss = |start| {
        let table = json!({"logistic": {"x": [-2, -1, 1, 2], "y": ["no", "no", "yes", "yes"], "intercept": false}});
        ask("/trajectory", json!({"loss": table, "learning_rate": 1, "steps": 0, "start": start}))["outcome"]["loss"]
            .clone()
    };
    assert_near(&loss(-1000), &[1500.0], 1e-15);
    assert_near(&loss(100), &[(-100f64).exp() / 2.0], 1e-14);
}

#[test]
fn csv_has_a_column_for_each_series_and_keeps_names_as_text() {
    assert_eq!(
        get("/trajectory?loss=x^2/2&learning_rate=1.5&steps=1&format=csv").text(),
        "step,x,loss,gradient_norm\n0,1.0,0.5,1.0\n1,-0.5,0.125,0.5\n"
    );
    let request = json!({"loss": {"least_squares": {"csv": "\"=SUM(A1,\"\"b\"\")\",y\n1,2\n2,5\n3,6"}}, "learning_rate": 0.1, "guard": "halve_on_rise"});
    let reply = post("/trajectory", with(&request, json!({"format": "csv"}))).ok();
    assert_eq!(
        reply.text().lines().next(),
        Some("step,\"'=SUM(A1,\"\"b\"\")\",intercept,loss,gradient_norm,learning_rate")
    );
}

#[test]
fn a_long_series_holds_the_same_numbers_as_a_thinned_one() {
    for rate in [0.001, 0.01] {
        let request = json!({"loss": "x^2 + 100.1y^2 + sin(x)", "learning_rate": rate, "steps": 30_000});
        let [whole, thinned] =
            [30_001, 11].map(|points| ask("/trajectory", with(&request, json!({ "max_points": points }))));
        assert_eq!([&whole["outcome"], &whole["verdict"]], [&thinned["outcome"], &thinned["verdict"]]);
        assert_eq!(whole["outcome"]["overflow"].is_null(), rate == 0.001);
        for column in ["loss", "gradient_norm"] {
            assert_eq!(whole["series"][column][3001], thinned["series"][column][1]);
        }
    }
}

#[test]
fn every_point_of_a_long_run_is_the_plain_loops_however_it_ends() {
    let stop = json!({"measure": "gradient_norm", "below": 0.1});
    for (rate, steps, stop, status) in [
        (1e-5, 8191, None, "unfinished"),
        (1e-5, 8192, None, "unfinished"),
        (1e-5, 40_000, None, "unfinished"),
        (1e-4, 40_000, Some(stop), "converged"),
        (1.02, 40_000, None, "overflowed"),
    ] {
        let goes_on = |w: &f64| stop.is_none() || (2.0 * w).abs() >= 0.1;
        let next = |w: &f64| Some(w - rate * (2.0 * w)).filter(|next| next.is_finite() && goes_on(w));
        let points: Vec<f64> = std::iter::successors(Some(1.0), next).take(steps + 1).collect();
        let column = |of: fn(&f64) -> f64| json!(points.iter().map(of).collect::<Vec<f64>>());
        let request =
            json!({"loss": "w^2", "start": 1, "learning_rate": rate, "steps": steps, "max_points": steps + 1});
        let reply = ask("/trajectory", with(&request, stop.as_ref().map_or(json!({}), |stop| json!({"stop": stop}))));
        let expected = json!({"step": (0..points.len()).collect::<Vec<_>>(), "parameters": {"w": points},
            "loss": column(|w| w * w), "gradient_norm": column(|w| (2.0 * w).abs())});
        assert!(reply["series"] == expected, "{request}");
        assert_eq!(reply["outcome"]["status"], status);
        assert_eq!(reply["outcome"]["overflow"]["loss_step"], json!(points.iter().position(|w| (w * w).is_infinite())));
    }
}

#[test]
fn noise_at_the_minimum_is_not_divergence() {
    for (seed, steps) in (0..100).flat_map(|seed| [(seed, 3), (seed, 50)]) {
        let request = json!({"loss": "w^2", "start": 0, "learning_rate": 0.1, "noise": {"gaussian": {"sigma": 1}}, "seed": seed, "steps": steps});
        assert_eq!(ask("/trajectory", request)["outcome"]["status"], "unfinished", "seed {seed}");
    }
}

#[test]
fn advice_never_raises_a_rate_past_what_the_curvature_allows() {
    // Near Rosenbrock's minimum, Nesterov's rule is stable only below 0.00136.
    let advice = |rate| {
        ask("/classify", json!({"loss": "rosenbrock", "optimizer": "nesterov", "learning_rate": rate}))["advice"]
            .to_string()
    };
    assert!(advice(0.0001).contains("Raise") && !advice(0.001).contains("Raise"));
}
