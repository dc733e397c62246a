//! Every limit on every route that it applies to: at the limit a request works, and one past it is refused by name.

use serde_json::{Value, json};

use crate::support::{Service, assert_near, with};

/// Each route that takes a problem, with the fields that it needs beside it.
fn routes() -> Vec<(&'static str, Value)> {
    let axis = |vary: &str| json!({"vary": vary, "from": 0.1, "to": 0.2, "count": 2});
    vec![
        ("/trajectory", json!({})),
        ("/classify", json!({})),
        ("/stability-bound", json!({})),
        ("/sweep", json!({})),
        ("/compare", json!({"runs": [{}]})),
        ("/phase-map", json!({"optimizer": "momentum", "x": axis("learning_rate"), "y": axis("beta")})),
        ("/landscape", json!({})),
        ("/gradient", json!({})),
    ]
}

#[track_caller]
fn check(flag: &str, limit: usize, route: &str, request: impl Fn(usize) -> Value) {
    let service = Service::with_flags(&[flag, &limit.to_string()]);
    let send = |size| service.post(route, &with(&json!({"loss": "w^2", "learning_rate": 0.1}), request(size)));
    send(limit).ok();
    let problem = send(limit + 1).json();
    assert!(problem["code"] == "over_limit" && problem["detail"].to_string().contains(flag), "{route}: {problem}");
}

#[test]
fn the_limits_on_a_problem_hold_on_every_route() {
    for (route, own) in routes() {
        let loss = |loss: Value| with(&own, json!({ "loss": loss }));
        check("--max-steps", 7, route, |steps| with(&own, json!({ "steps": steps })));
        check("--max-formula-length", 20, route, |length| loss(format!("{:length$}", "θ²").into()));
        check("--max-formula-depth", 3, route, |depth| {
            loss(format!("{}w{} w", "(".repeat(depth), ")".repeat(depth)).into())
        });
        check("--max-parameters", 3, route, |size| loss(json!({"bowl": {"curvature": vec![1; size]}})));
        check("--max-parameters", 3, route, |size| {
            loss((1..=size).map(|n| format!("+w{n}^2")).collect::<String>().into())
        });
        check("--max-parameters", 3, route, |size| {
            loss(json!({"least_squares": {"x": [1, 2], "y": [1, 2], "degree": size - 1}}))
        });
        check("--max-parameters", 3, route, |size| {
            loss(json!({"logistic": {"x": [vec![1; size]], "y": [1], "intercept": false}}))
        });
        check("--max-parameters", 3, route, |size| loss(json!({"quadratic": {"hessian": vec![vec![1; size]; size]}})));
    }
}

#[test]
fn the_limits_of_single_routes() {
    check("--max-rates", 5, "/sweep", |count| json!({"learning_rates": vec![0.1; count]}));
    check(
        "--max-rates",
        5,
        "/sweep",
        |count| json!({"learning_rates": {"log": {"from": 0.1, "to": 1, "count": count}}}),
    );
    check("--max-rates", 5, "/compare", |count| json!({"runs": vec![json!({}); count]}));
    let one_row = json!({"vary": "start.w", "from": 1, "to": 1, "count": 1});
    check(
        "--max-cells",
        12,
        "/phase-map",
        |count| json!({"x": {"vary": "learning_rate", "from": 0.1, "to": 1, "count": count}, "y": one_row}),
    );
    check("--max-cells", 12, "/landscape", |count| json!({"x": {"count": count}}));
}

#[test]
fn what_multiplies_past_the_defaults_is_refused() {
    let rates = json!({"log": {"from": 1e-6, "to": 1, "count": 10_000}});
    let side = |vary: &str| json!({"vary": vary, "from": 0.1, "to": 0.9, "count": 1024});
    let tall = json!({"logistic": {"x": (0..50_000).collect::<Vec<_>>(), "y": (0..50_000).map(|row| row % 2).collect::<Vec<_>>()}});
    let quartics = (1..=1000).map(|n| format!("+w{n}^4")).collect::<String>();
    for (route, request, flag) in [
        ("/sweep", json!({"loss": "rosenbrock", "steps": 1e7, "learning_rates": rates}), "work-seconds"),
        ("/sweep", json!({"loss": tall, "learning_rates": rates}), "work-seconds"),
        ("/sweep", json!({"loss": "w^2", "learning_rates": rates, "curves": true}), "numbers"),
        ("/trajectory", json!({"loss": "w^2", "steps": 1e7, "max_points": 1e7}), "numbers"),
        ("/trajectory", json!({"loss": quartics, "optimizer": "newton", "steps": 1000}), "work-seconds"),
        ("/trajectory", json!({"loss": tall, "steps": 1e6, "noise": {"minibatch": {"size": 1000}}}), "work-seconds"),
        (
            "/compare",
            json!({"loss": "rosenbrock", "steps": 1e6, "tune": true, "runs": vec![json!({}); 100]}),
            "work-seconds",
        ),
        (
            "/phase-map",
            json!({"loss": "w^4", "steps": 1e5, "x": side("learning_rate"), "y": side("start.w")}),
            "work-seconds",
        ),
        ("/landscape", json!({"loss": tall, "x": {"count": 1024}, "y": {"count": 1024}}), "work-seconds"),
    ] {
        let problem = Service::with_flags(&[]).post(route, &with(&request, json!({"learning_rate": 0.1}))).json();
        assert!(problem["code"] == "over_limit" && problem["detail"].to_string().contains(flag), "{route}: {problem}");
    }
}

#[test]
fn runs_that_end_early_are_not_refused_for_steps_that_they_never_take() {
    let service = Service::with_flags(&["--max-work-seconds", "0.1"]);
    let send = |route: &str, fields: Value| service.post(route, &with(&json!({"loss": "w^2", "steps": 1e7}), fields));
    let stop = json!({"measure": "loss", "below": 1e-6});
    // w² is 0.25ᵗ at the rate 0.25, and 0.81ᵗ at 0.05.
    let sweep = send("/sweep", json!({"learning_rates": [0.25, 0.05, 0.25], "stop": stop})).ok().json();
    assert_eq!([&sweep["runs"][0]["steps"], &sweep["runs"][1]["steps"]], [10, 66]);
    assert_eq!(send("/trajectory", json!({"learning_rate": 0.25, "stop": stop})).ok().json()["outcome"]["steps"], 10);
    send("/compare", json!({"learning_rate": 0.25, "stop": stop, "runs": [{}, {"learning_rate": 2}]})).ok();
    let map = |lowest: f64| {
        let rates = json!({"vary": "learning_rate", "from": lowest, "to": 9, "count": 8});
        send("/phase-map", json!({"x": rates, "y": {"vary": "start.w", "from": 1, "to": 2, "count": 8}})).json()
    };
    assert!(map(2.0)["loss"][7][0].is_null() && map(2.0)["status"].is_array());
    for going_on in [map(0.5), send("/sweep", json!({"learning_rates": [1e-9, 0.25, 0.3], "stop": stop})).json()] {
        assert_eq!(going_on["code"], "over_limit");
    }
}

#[test]
fn the_bound_of_a_tall_ridge_logistic_model_is_not_refused() {
    // With x = ±1 the loss curves by at most ¼, and the ridge adds 2 · 0.125.
    let signs: Vec<i32> = (0..20_000).map(|row| 1 - 2 * (row % 2)).collect();
    let labels: Vec<i32> = (0..20_000).map(|row| i32::from(row % 3 == 0)).collect();
    let loss = json!({"logistic": {"x": signs, "y": labels, "ridge": 0.125, "intercept": false}});
    let bound = Service::with_flags(&[]).post("/stability-bound", &json!({"loss": loss, "steps": 1e5})).ok().json();
    assert_near(&bound["critical_rate"], &[4.0], 1e-12);
    // Only the ridge's slope grows without bound, so only it can blow a run up.
    assert_near(&bound["observed_critical_rate"], &[8.0], 0.05);
}

#[test]
fn the_verdicts_of_many_compared_runs_share_their_cap() {
    let runs: Vec<Value> = (1..=2000).map(|run| json!({"learning_rate": 1e-4 * f64::from(run)})).collect();
    let race = json!({"loss": "rosenbrock", "optimizer": "adam", "max_points": 2, "runs": runs});
    let reply = Service::with_flags(&["--max-work-seconds", "2"]).post("/compare", &race).ok().json();
    assert!(reply["runs"][1999]["verdict"]["behavior"].is_string());
}
