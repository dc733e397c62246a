//! Verdicts and advice off a quadratic, held to a plain loop.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{ask, assert_near, refused, seeded, with};

/// A loss in one parameter whose minimum is known, with its slope written by hand.
#[derive(Clone, Debug)]
struct Known {
    kind: usize,
    a: f64,
    far: f64,
    beta: f64,
}

impl Known {
    /// The formula, the start, and about where plain descent stops working.
    fn setting(&self) -> (String, f64, f64) {
        let Self { a, far, .. } = *self;
        match self.kind {
            0 => (format!("{a}*x^2+x^4"), far, 0.3 / a),
            1 => (format!("(x^2-{a})^2"), far + 1.8, 0.1 / a),
            2 => (format!("exp(x)-{a}*x"), far + 2.0, 1.0 / a),
            3 => (format!("(relu(x)-{a})^2"), a + 1.0 + far, 0.7),
            _ => ("sqrt(1+x^2)".into(), 2.0 * far, 2.0),
        }
    }

    /// The loss above its minimum, and its slope.
    fn at(&self, x: f64) -> (f64, f64) {
        let a = self.a;
        match self.kind {
            0 => (a * x * x + x.powi(4), 2.0 * a * x + 4.0 * x.powi(3)),
            1 => ((x * x - a).powi(2), 4.0 * x * (x * x - a)),
            2 => (x.exp() - a * x - a + a * a.ln(), x.exp() - a),
            3 => ((x.max(0.0) - a).powi(2), if x > 0.0 { 2.0 * (x - a) } else { 0.0 }),
            _ => (x.hypot(1.0) - 1.0, x / x.hypot(1.0)),
        }
    }

    fn request(&self) -> Value {
        let (loss, start, _) = self.setting();
        let optimizer = if self.beta > 0.0 { json!({"momentum": {"beta": self.beta}}) } else { json!("gd") };
        json!({"loss": loss, "start": start, "optimizer": optimizer})
    }

    /// The largest share of the fall that is left in the last hundred of so many steps.
    fn left_after(&self, rate: f64, steps: usize) -> f64 {
        let start = self.setting().1;
        let (mut x, mut velocity, mut worst) = (start, 0.0, 0.0_f64);
        for step in 0..steps {
            let (gap, slope) = self.at(x);
            if step + 100 >= steps {
                worst = worst.max(if gap.is_finite() { gap } else { f64::INFINITY });
            }
            velocity = self.beta * velocity + slope;
            x -= rate * velocity;
        }
        worst / self.at(start).0
    }

    fn fails(&self, rate: f64) -> bool {
        let late = self.left_after(rate, 60_000);
        late > 1e-5 && late >= 0.99 * self.left_after(rate, 30_000)
    }
}

fn known() -> impl Strategy<Value = Known> {
    let hundredths = || (50..300).prop_map(|count| f64::from(count) / 100.0);
    (0..5_usize, hundredths(), hundredths(), prop_oneof![Just(0.0), Just(0.9)]).prop_map(|(kind, a, far, beta)| Known {
        kind,
        a,
        far,
        beta,
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_verdict_is_true_and_its_advice_works_and_ends(problem in known(), decades in -1.5..1.0) {
        let rate = problem.setting().2 * 10_f64.powf(decades);
        let request = with(&problem.request(), json!({"learning_rate": rate}));
        let verdict = ask("/classify", request.clone());
        if problem.fails(rate) {
            // A run that leapt far and is crawling back may be left open, but never labelled as working.
            let is_open = verdict["converges"].is_null() && verdict["behavior"] == "divergent";
            prop_assert!(verdict["converges"] == false || is_open, "{}", verdict);
            prop_assert!(verdict["suggested_rate"].is_number(), "{}", verdict);
        } else if problem.left_after(rate, 3000) < 1e-9 {
            prop_assert_eq!(&verdict["converges"], true, "{}", verdict);
        }
        let short = ask("/trajectory", with(&request, json!({"steps": 2})));
        prop_assert_eq!(&short["verdict"]["behavior"], &verdict["behavior"]);
        if let Some(suggested) = verdict["suggested_rate"].as_f64() {
            prop_assert!(!problem.fails(suggested), "{}", verdict);
            let next = ask("/classify", with(&request, json!({"learning_rate": suggested})));
            prop_assert_eq!(&next["action"], "keep");
        }
    }

    #[test]
    fn every_rate_that_is_named_works(problem in known()) {
        let bound = ask("/stability-bound", problem.request());
        let race = ask("/compare", with(&problem.request(), json!({"tune": true, "steps": 200, "runs": [{}]})));
        let sweep = ask("/sweep", problem.request());
        prop_assert!(bound["safe_rate"].is_number(), "{}", bound);
        let named = [&bound["safe_rate"], &bound["best_rate"], &bound["highest_rate"], &sweep["recommended_rate"]];
        for rate in named.into_iter().chain([&race["runs"][0]["learning_rate"]]).filter_map(Value::as_f64) {
            prop_assert!(!problem.fails(rate), "{rate} on {}", problem.request());
        }
    }
}

#[test]
fn a_run_that_rests_short_of_a_minimum_is_stuck() {
    let run = ask("/trajectory", json!({"loss": "(relu(w)-1)^2", "start": 3, "learning_rate": 0.9}));
    assert_eq!([&run["outcome"]["status"], &run["verdict"]["behavior"]], ["stalled", "stuck"]);
    for (loss, start, rate) in [("x^3", json!(1), json!("1/3")), ("x^2+y^4-y^2", json!([1, 0]), json!(0.1))] {
        let verdict = ask("/classify", json!({"loss": loss, "start": start, "learning_rate": rate}));
        assert_eq!([&verdict["behavior"], &verdict["action"]], ["stuck", "change_problem"], "{loss}");
    }
}

#[test]
fn a_flat_minimum_of_a_hinge_is_a_minimum() {
    let run = ask("/trajectory", json!({"loss": "relu(w)^2", "start": 3, "learning_rate": 0.9}));
    assert_eq!((&run["outcome"]["status"], &run["verdict"]["converges"]), (&json!("converged"), &json!(true)));
}

#[test]
fn noise_does_not_excuse_a_rate_past_the_bound() {
    let request = json!({"loss": "x^2", "learning_rate": 1.00001, "noise": {"gaussian": {"sigma": 0.1}}});
    let verdict = ask("/classify", request);
    assert_eq!([&verdict["behavior"], &verdict["action"]], ["divergent", "lower_rate"]);
}

#[test]
fn the_best_rate_of_a_long_valley_is_not_on_the_edge() {
    let years = json!({"loss": {"least_squares": {"x": [2019, 2020, 2021, 2022], "y": [1, 2, 4, 5]}}});
    let best = ask("/stability-bound", years.clone())["best_rate"].clone();
    assert_eq!(ask("/classify", with(&years, json!({"learning_rate": best})))["converges"], true);
}

#[test]
fn minima_are_found_at_kinks_and_below_steep_starts() {
    let minimum =
        |loss: &str, start: Value| ask("/stability-bound", json!({"loss": loss, "start": start}))["minimum"].clone();
    assert_near(&minimum("abs(x)+abs(y-1)", json!([1, 3]))["parameters"], &[0.0, 1.0], 1e-6);
    assert_near(&minimum("max(x^2, y^2)", json!([1, 2]))["loss"], &[0.0], 1e-9);
    assert_near(&minimum("exp(x)-2x", json!(300))["parameters"], &[2_f64.ln()], 1e-7);
}

#[test]
fn the_bound_of_single_rows_on_one_weight_is_a_ratio_of_moments() {
    // With hᵢ = 2xᵢ², the error's square is multiplied by mean((1 − ηhᵢ)²), which is 1 at 2·mean(h)/mean(h²).
    let table = json!({"x": [1, 1, 1, 10], "y": [1, 1, 1, 10], "intercept": false});
    let bound = ask("/stability-bound", json!({"loss": {"least_squares": table}, "noise": {"minibatch": {"size": 1}}}));
    assert_eq!(bound["scope"], "mean_square");
    assert_near(&bound["critical_rate"], &[2.0 * 206.0 / 40_012.0], 1e-9);
    assert_near(&bound["full_batch_critical_rate"], &[8.0 / 206.0], 1e-9);
}

#[test]
fn no_zone_past_the_first_failure_is_sound() {
    let bound = ask("/stability-bound", json!({"loss": "x^2+x^4", "start": 3}));
    let zones = bound["zones"].as_array().unwrap();
    let last_sound = zones.iter().rfind(|zone| matches!(zone["behavior"].as_str(), Some("sweet_spot" | "overshoot")));
    // The first step from 3 is 114η long, and lands further out once that is more than 6.
    assert!((0.04..=6.0 / 114.0).contains(&last_sound.unwrap()["up_to"].as_f64().unwrap()), "{bound}");
}

#[test]
fn a_cell_has_the_status_of_its_single_run() {
    for (loss, optimizer, to) in [("(x-3)^4", "newton", 4.0), ("(relu(x)-1)^2", "gd", 1.2)] {
        let problem = json!({"loss": loss, "optimizer": optimizer, "steps": 300});
        let axes = json!({"x": {"vary": "learning_rate", "from": to / 4.0, "to": to, "count": 4}, "y": {"vary": "start", "from": 1, "to": 4, "count": 4}});
        let map = ask("/phase-map", with(&problem, axes));
        for (row, column) in (0..4).flat_map(|row| (0..4).map(move |column| (row, column))) {
            let cell = json!({"learning_rate": map["x"]["values"][column], "start": map["y"]["values"][row]});
            let status = &map["statuses"][map["status"][row][column].as_u64().unwrap() as usize];
            assert_eq!(&ask("/trajectory", with(&problem, cell))["outcome"]["status"], status, "{loss} {row} {column}");
        }
    }
}

#[test]
fn what_reads_as_another_problem_is_refused() {
    for loss in [
        "||Ax-b||^2",
        r"\|w - y\|^2",
        "w^T w",
        "w^{T}Aw",
        r"w^\top w",
        "w.T*w",
        "X@w",
        r"\sum w",
        "mean((y-w*x)^2)",
        "E^x-x",
    ] {
        refused("/classify", json!({"loss": loss, "learning_rate": 0.1}), "ambiguous");
    }
    let names = |request: Value| ask("/stability-bound", request)["parameter_names"].clone();
    assert_eq!(names(json!({"loss": "(x-PI)^2"})), json!(["x"]));
    assert_eq!(names(json!({"loss": "||x|-|y||+x^2"})), json!(["x", "y"]));
    assert_eq!(names(json!({"loss": "2a x^T", "constants": {"a": 3, "T": 2}})), json!(["x"]));
    refused("/stability-bound", json!({"loss": "x^2", "constants": {"a": 3}}), "invalid_value");
}

#[test]
fn a_target_that_would_be_a_guess_is_asked_for() {
    let fit = |csv: &str| json!({"loss": {"least_squares": {"csv": csv}}});
    for csv in ["km,SalePrice,age\n1,9,2\n2,7,3\n4,3,5\n", "hours,age,passed\n1,19,no\n2,27,yes\n4,23,yes\n"] {
        refused("/stability-bound", fit(csv), "ambiguous");
    }
    let notes = ask("/stability-bound", fit("km,age,price\n1,2,9\n2,4,7\n4,5,3\n"))["notes"].clone();
    assert_eq!(notes, json!(["The target is `price`, and the features are `km` and `age`."]));
}

#[test]
fn a_run_that_creeps_off_a_plateau_does_not_make_its_rate_safe() {
    let problem = json!({"loss": "(sigmoid(2.82x) - 0.3)^2", "start": 0.48, "optimizer": "momentum"});
    assert_eq!(ask("/classify", with(&problem, json!({"learning_rate": 1.2})))["behavior"], "stuck");
    let rate = ask("/stability-bound", problem)["safe_rate"].as_f64().unwrap();
    let (mut x, mut velocity, share) = (0.48, 0.0, |x: f64| 1.0 / (1.0 + (-2.82 * x).exp()));
    for _ in 0..20_000 {
        velocity = 0.9 * velocity + 2.0 * (share(x) - 0.3) * 2.82 * share(x) * (1.0 - share(x));
        x -= rate * velocity;
    }
    assert!((share(x) - 0.3).abs() < 1e-9, "{rate}");
}

#[test]
fn adam_is_not_sent_to_a_rate_that_leaps_over_the_whole_way() {
    let verdict =
        ask("/classify", json!({"loss": "cosh(1.6x)", "start": 0.84, "optimizer": "adam", "learning_rate": 0.001}));
    assert!(verdict["suggested_rate"].as_f64().unwrap() <= 0.21, "{verdict}");
}
