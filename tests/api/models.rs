//! Networks, curve fits, softmax regression, categories and predictions.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Service, ask, assert_near, numbers, post, refused, seeded, with};

fn three_classes() -> Value {
    let x = json!([[0.5, -1], [1.5, 0.25], [-0.75, 2], [0.1, 0.3], [-1, -1], [2, 1]]);
    json!({"x": x, "y": ["ant", "bee", "cow", "bee", "ant", "cow"]})
}

fn xor(more: Value) -> Value {
    json!({"network": with(&json!({"dataset": "xor", "rows": 40, "hidden": [4]}), more)})
}

/// The expected numbers are PyTorch 2.14's, in float64.
#[test]
fn a_network_trains_and_predicts_as_pytorch_does() {
    let start: Vec<f64> = (0..15).map(|place| f64::from(place * 7 % 11 - 5) / 10.0).collect();
    let problem = json!({"loss": {"network": with(&three_classes(), json!({"hidden": [2]}))}, "start": start});
    let training = json!({"optimizer": "adam", "learning_rate": 0.1, "steps": 20, "verdict": false});
    let run = ask("/trajectory", with(&with(&problem, training), json!({"record": ["loss", "sharpness"]})));
    let losses = json!([0, 10, 20].map(|step| &run["series"]["loss"][step]));
    assert_near(&losses, &[1.2400532447772077, 0.6771499694019397, 0.21644450139585128], 1e-11);
    assert_near(&run["series"]["sharpness"][0], &[0.5794970568141854], 1e-6);
    let predicted = ask("/predict", with(&problem, json!({"rows": [[0.5, -1]]})));
    assert_near(&predicted["predictions"], &[0.25046368014837844, 0.17724358890943176, 0.5722927309421898], 1e-13);
    assert_eq!(predicted["labels"], json!(["ant", "bee", "cow"]));
}

/// Holds the gradient to differences of the loss, and the Hessian to differences of the gradient.
fn assert_derivatives(loss: &Value, seed: u64) {
    let at = |point: Value| ask("/gradient", json!({"loss": loss, "seed": seed, "at": point}));
    let here = at(Value::Null);
    let names: Vec<String> = serde_json::from_value(
        ask("/classify", json!({"loss": loss, "learning_rate": 1e300}))["parameter_names"].clone(),
    )
    .unwrap();
    let in_order = |named: &Value| names.iter().map(|name| named[name].as_f64().unwrap()).collect::<Vec<f64>>();
    let way: Vec<f64> = (0..names.len()).map(|place| (1.0 + 2.3 * place as f64).sin()).collect();
    let along = |vector: &[f64]| vector.iter().zip(&way).map(|(a, b)| a * b).sum::<f64>();
    let moved = |by: f64| at(in_order(&here["at"]).iter().zip(&way).map(|(w, way)| w + by * way).collect());
    let (ahead, behind) = (moved(1e-6), moved(-1e-6));
    let slope = (ahead["loss"].as_f64().unwrap() - behind["loss"].as_f64().unwrap()) / 2e-6;
    assert!((slope - along(&in_order(&here["gradient"]))).abs() < 1e-6, "{loss}");
    let turns = in_order(&ahead["gradient"]).into_iter().zip(in_order(&behind["gradient"]));
    for (row, (ahead, behind)) in here["hessian"].as_array().unwrap().iter().zip(turns) {
        assert!((along(&numbers(row)) - (ahead - behind) / 2e-6).abs() < 1e-6, "{loss}");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_networks_derivatives_agree_with_differences(
        hidden in prop::collection::vec(1..10_usize, 0..3),
        activation in prop::sample::select(&["tanh", "relu", "sigmoid", "linear"][..]),
        (error, rows, intercept, seed) in (0..6_usize, 2..130_usize, any::<bool>(), 0..1000_u64),
    ) {
        let errors = json!(["squared", "absolute", {"huber": {"delta": 0.4}}, "cross_entropy", "hinge", "cross_entropy"]);
        let table = if error == 5 { three_classes() } else { json!({"dataset": "moons", "rows": rows}) };
        let model = json!({"hidden": hidden, "activation": activation, "error": errors[error], "intercept": intercept, "ridge": 0.01});
        assert_derivatives(&json!({"network": with(&table, model)}), seed);
    }
}

#[test]
fn a_fits_derivatives_agree_with_differences() {
    for error in [json!("squared"), json!({"huber": {}}), json!("cross_entropy")] {
        let model = "y = a*exp(-b*x1) + sin(c*x2)";
        assert_derivatives(
            &json!({"fit": {"dataset": "moons", "rows": 300, "model": model, "error": error, "ridge": 0.1}}),
            0,
        );
    }
}

#[test]
fn a_fit_finds_the_curve_that_made_its_rows_and_its_head_names_the_target() {
    let rows = (0..8).map(|time| format!("{},{time}\n", 3.0 * (-0.5 * f64::from(time)).exp()));
    let fit = json!({"model": "level = a*exp(-b*time)", "csv": format!("level,time\n{}", rows.collect::<String>())});
    let bound = ask("/stability-bound", json!({"loss": {"fit": fit}, "steps": 20}));
    assert_near(&bound["minimum"]["parameters"], &[3.0, 0.5], 1e-7);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_run_in_a_sweep_equals_the_run_alone(
        hidden in prop::collection::vec(1..9_usize, 0..3),
        activation in prop::sample::select(&["tanh", "relu", "sigmoid"][..]),
        (kind, rows, intercept, batch) in (0..4_usize, 2..80_usize, any::<bool>(), prop::option::weighted(0.2, 1..3)),
    ) {
        let table = match kind {
            0 => three_classes(),
            1 => json!({"dataset": "sine", "rows": rows}),
            _ => json!({"dataset": "moons", "rows": rows, "ridge": 0.01 * (kind - 2) as f64}),
        };
        let network = with(&table, json!({"hidden": hidden, "activation": activation, "intercept": intercept}));
        let noise = batch.map(|size| json!({"minibatch": {"size": size}}));
        let problem = json!({"loss": {"network": network}, "steps": 12, "noise": noise});
        let sweep = ask("/sweep", with(&problem, json!({"learning_rates": {"log": {"from": 0.01, "to": 1e40, "count": 11}}})));
        for run in sweep["runs"].as_array().unwrap() {
            let alone = ask("/trajectory", with(&problem, json!({"learning_rate": run["learning_rate"], "verdict": false})));
            prop_assert_eq!(&with(run, alone["outcome"].clone()), run);
        }
    }
}

#[test]
fn a_network_that_is_dead_or_cannot_beat_chance_has_not_converged() {
    // Every hidden unit has a bias of −9 and no weights, so none ever fires.
    let start = [[0.0; 8].as_slice(), &[-9.0; 4], &[0.5; 5]].concat();
    let dead = json!({"loss": xor(json!({"activation": "relu"})), "start": start});
    let corners =
        json!({"x": [[0, 0], [0, 1], [1, 0], [1, 1]], "y": ["no", "yes", "yes", "no"], "activation": "linear"});
    for problem in [dead, json!({"loss": {"network": corners}})] {
        let run = ask("/trajectory", with(&problem, json!({"learning_rate": 0.5, "steps": 2000, "max_points": 2})));
        assert_eq!([&run["verdict"]["behavior"], &run["verdict"]["converges"]], [&json!("stuck"), &json!(false)]);
        assert_ne!(run["outcome"]["status"], "converged");
    }
}

#[test]
fn a_category_has_a_column_for_each_level_but_the_first() {
    let csv = "size,city,rent\n1,Oslo,5\n2,Lima,4\n3,Pune,16\n4,oslo,11\n5,Lima,10\n";
    let problem = json!({"loss": {"least_squares": {"csv": csv, "features": ["size", "city"]}}});
    let fitted = &ask("/stability-bound", problem.clone())["minimum"]["parameters"];
    assert_near(&json!([fitted["size"], fitted["city=Oslo"], fitted["city=Pune"]]), &[2.0, 3.0, 10.0], 1e-9);
    let rows = |rows: Value| with(&problem, json!({"at": fitted, "rows": rows}));
    assert_near(&ask("/predict", rows(json!([[10, "Pune"], [1, "Lima"]])))["predictions"], &[30.0, 2.0], 1e-9);
    assert!(refused("/predict", rows(json!([[1, "Rome"]])), "invalid_value")["detail"].to_string().contains("`Rome`"));
}

#[test]
fn what_cannot_be_a_model_is_refused() {
    let ids: String = (0..300).map(|row| format!("u{row}x,{row},1\n")).collect();
    for (loss, code) in [
        (json!({"least_squares": {"csv": format!("id,x,y\n{ids}"), "features": ["id"]}}), "bad_table"),
        (json!({"network": {"x": [1, 2, 3, 4], "y": [3, 3, 7, 7]}}), "ambiguous"),
        (json!({"fit": {"x": [1, 2], "y": [3, 4], "model": "a*t"}}), "invalid_value"),
        (json!({"fit": {"x": [1, 2], "y": [3, 4], "model": "2*x"}}), "invalid_value"),
        (xor(json!({"hidden": [0]})), "invalid_value"),
        (xor(json!({"hidden": [12_500]})), "over_limit"),
    ] {
        refused("/predict", json!({"loss": loss}), code);
    }
    // Four parameters for each unit, and one more: 49,997.
    let largest = json!({"loss": xor(json!({"hidden": [12_499]}))});
    ask("/predict", with(&largest, json!({"rows": [[0, 0]]})));
    refused("/gradient", largest, "over_limit");
}

#[test]
fn the_fit_is_drawn_over_one_feature_or_two() {
    for dataset in ["sine", "circle"] {
        let problem = json!({"loss": {"network": {"dataset": dataset}}, "learning_rate": 0.1, "verdict": false});
        let frame = |until: usize| post(&format!("/trajectory.svg?chart=fit&until={until}"), problem.clone()).ok();
        assert_ne!(frame(0).text(), frame(50).text());
    }
}

/// At zero, the slope of a linear fit is −2 times the mean of x · y. The points are promised never to change.
#[test]
fn the_built_in_data_sets_keep_their_points() {
    for (dataset, slopes) in [
        ("xor", &[0.154199, -0.140566, -1.0][..]),
        ("circle", &[-0.000252, -0.066129, -1.0][..]),
        ("moons", &[-0.583442, 0.420098, -1.0][..]),
        ("spiral", &[-0.134994, 0.21191, -1.0][..]),
        ("sine", &[-2.153643501, -0.222917][..]),
    ] {
        let at_zero = ask("/gradient", json!({"loss": {"least_squares": {"dataset": dataset}}, "at": 0}));
        assert_near(&at_zero["gradient"], slopes, 1e-6);
    }
}

#[test]
fn a_table_that_is_shared_among_threads_gives_the_mean_of_its_copies() {
    let end = |copies: usize| {
        let x: Vec<[f64; 2]> = (0..5 * copies).map(|row| [(row % 5) as f64 / 4.0, (row % 5 % 2) as f64]).collect();
        let y: Vec<f64> = x.iter().map(|[a, b]| a * b + 0.5).collect();
        let loss = json!({"network": {"x": x, "y": y, "hidden": [101, 99]}});
        let run = json!({"loss": loss, "learning_rate": 0.01, "steps": 2, "verdict": false, "record": ["loss"]});
        ask("/trajectory", run)["series"]["loss"].clone()
    };
    assert_near(&end(401), &numbers(&end(1)), 1e-11);
}

#[test]
fn a_fit_whose_parameters_differ_in_their_units_has_a_smooth_minimum() {
    let x: Vec<f64> = (1..=8).map(|place| 50.0 * f64::from(place)).collect();
    let y: Vec<f64> = x.iter().map(|x| 2.0 / (1.0 + 1e-5 * x * x)).collect();
    let loss = json!({"fit": {"model": "a/(1 + b*x^2)", "x": x, "y": y}});
    let bound = ask("/stability-bound", json!({"loss": loss, "start": [1.9, 1.1e-5], "steps": 20}));
    // With no residuals the Hessian is 2 · mean(JᵀJ), and b's entry dwarfs the rest.
    let by_b = |x: &f64| 2.0 * x * x / (1.0 + 1e-5 * x * x).powi(2);
    assert_near(&bound["critical_rate"], &[8.0 / x.iter().map(|x| by_b(x).powi(2)).sum::<f64>()], 1e-6);
}

#[test]
fn a_network_past_the_limit_on_hessians_has_a_landscape_and_a_bound() {
    let problem = json!({"loss": xor(json!({"hidden": [100, 100]})), "steps": 20});
    let run = ask("/trajectory", with(&problem, json!({"learning_rate": 1, "steps": 0, "verdict": false})));
    let start = &run["outcome"]["parameters"]["b3_1"];
    let side = json!({"parameter": "b3_1", "from": start, "to": 9, "count": 2});
    assert_eq!(ask("/landscape", with(&problem, json!({"x": side})))["loss"][0], run["outcome"]["loss"]);
    let bound = Service::with_flags(&["--max-work-seconds", "0.5"]).post("/stability-bound", &problem).ok().json();
    assert!(bound["critical_rate"].is_number() && bound["scope"] == "start", "{}", bound["summary"]);
}
