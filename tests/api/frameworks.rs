//! Numbers from outside: runs that the frameworks made (`tests/frameworks/record.py`), and NIST's certified fits.

use serde_json::{Value, json};

use crate::support::{ask, assert_near, numbers, with};

#[test]
fn each_rule_ends_where_its_framework_does() {
    // Keras trains in float32.
    for (recorded, tolerance) in [
        (include_str!("../frameworks/pytorch.json"), 1e-12),
        (include_str!("../frameworks/optax.json"), 1e-12),
        (include_str!("../frameworks/keras.json"), 2e-5),
    ] {
        let recorded: Value = serde_json::from_str(recorded).unwrap();
        let runs = recorded["runs"].as_array().unwrap();
        assert!(runs.len() > 15);
        for run in runs {
            let request = with(&with(&recorded["problem"], run["fields"].clone()), json!({"verdict": false}));
            let end = numbers(&ask("/trajectory", request.clone())["outcome"]["parameters"]);
            // Optax divides its step count in float32.
            let is_rounded = request["convention"] == "optax" && !request["warmup"].is_null();
            let tolerance = if is_rounded { 1e-7 } else { tolerance };
            let is_near = end.iter().zip(numbers(&run["end"])).all(|(got, want)| (got - want).abs() < tolerance);
            assert!(is_near, "{request} ends at {end:?}, not {}", run["end"]);
        }
    }
}

/// Two of NIST's Statistical Reference Datasets for linear regression, whose rows follow a rule.
#[test]
fn least_squares_gives_the_certified_coefficients() {
    let minimum = |table: Value| ask("/stability-bound", json!({"loss": {"least_squares": table}}))["minimum"].clone();
    let (x, y): (Vec<u32>, Vec<u32>) = (60..=70).map(|x| (x, x + 70)).unzip();
    let no_int_1 = minimum(json!({"x": x, "y": y, "intercept": false, "reduction": "sum"}));
    assert_near(&no_int_1["parameters"], &[2.074_380_165_289_26], 1e-14);
    assert_near(&no_int_1["loss"], &[127.272_727_272_727], 1e-13);
    let (x, y): (Vec<u32>, Vec<u32>) =
        (0..=20_u32).map(|x| (x, (0..=5).map(|power| x.pow(power)).sum::<u32>())).unzip();
    assert_near(&minimum(json!({"x": x, "y": y, "degree": 5}))["parameters"], &[1.0; 6], 1e-9);
}
