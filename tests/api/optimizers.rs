//! The update rules, against each framework's documented form written out as a plain loop; and what shapes a run.

use serde_json::{Value, json};

use crate::support::{ask, assert_near, numbers, refused, with};

/// The path on 0.001(w⁴ + w) from 2, with the rate halved every five steps. The gradient is small, so that ε shows.
fn textbook(name: &str, convention: &str) -> Vec<f64> {
    let by_convention = |values: [f64; 4]| {
        values[["pytorch", "keras", "optax", "d2l"].iter().position(|known| *known == convention).unwrap()]
    };
    let root = |s: f64, epsilon: f64| if convention == "pytorch" { s.sqrt() + epsilon } else { (s + epsilon).sqrt() };
    let (mut w, mut m, mut s) = (2.0, 0.0, if name == "adagrad" { by_convention([0.0, 0.1, 0.1, 0.0]) } else { 0.0 });
    let mut path = vec![w];
    for t in 1..=20 {
        let (g, rate): (f64, f64) = (0.001 * (4.0 * w * w * w + 1.0), 0.1 * 0.5f64.powi((t - 1) / 5));
        match name {
            "momentum" | "nesterov" if convention == "keras" => {
                m = 0.9 * m - rate * g;
                w += if name == "nesterov" { 0.9 * m - rate * g } else { m };
            }
            "momentum" | "nesterov" => {
                m = 0.9 * m + g;
                w -= rate * if name == "nesterov" { g + 0.9 * m } else { m };
            }
            "adagrad" => {
                s += g * g;
                w -= rate * g / root(s, by_convention([1e-10, 1e-7, 1e-7, 1e-6]));
            }
            "rmsprop" => {
                let decay = by_convention([0.99, 0.9, 0.9, 0.9]);
                s = decay * s + (1.0 - decay) * g * g;
                w -= rate * g / root(s, by_convention([1e-8, 1e-7, 1e-8, 1e-6]));
            }
            "adam" | "adamw" => {
                (m, s) = (0.9 * m + 0.1 * g, 0.999 * s + 0.001 * g * g);
                let (first, second, epsilon) =
                    (1.0 - 0.9f64.powi(t), 1.0 - 0.999f64.powi(t), by_convention([1e-8, 1e-7, 1e-8, 1e-6]));
                w -= if name == "adamw" { rate * by_convention([0.01, 0.004, 0.0001, 0.01]) * w } else { 0.0 };
                w -= rate
                    * if convention == "keras" {
                        second.sqrt() / first * m / (s.sqrt() + epsilon)
                    } else {
                        m / first / ((s / second).sqrt() + epsilon)
                    };
            }
            _ => w -= rate * g / (0.012 * w * w),
        }
        path.push(w);
    }
    path
}

#[test]
fn each_rule_follows_each_convention() {
    for name in ["momentum", "nesterov", "adagrad", "rmsprop", "adam", "adamw", "newton", "preconditioned"] {
        for convention in ["pytorch", "keras", "optax", "d2l"] {
            let problem = json!({"loss": "0.001(w^4 + w)", "start": 2, "learning_rate": 0.1, "steps": 20, "schedule": {"step": {"every": 5, "factor": 0.5}}});
            let reply = ask("/trajectory", with(&problem, json!({"optimizer": name, "convention": convention})));
            assert_near(&reply["series"]["parameters"], &textbook(name, convention), 1e-12);
        }
    }
}

fn series(request: Value) -> Value {
    ask("/trajectory", with(&json!({"loss": "w^2", "learning_rate": 0.1, "steps": 2}), request))["series"].clone()
}

#[test]
fn the_other_forms_of_momentum() {
    assert_near(
        &series(json!({"optimizer": {"nesterov": {"beta": 0.5, "lookahead": true}}}))["parameters"],
        &[1.0, 0.8, 0.56],
        1e-15,
    );
    assert_near(
        &series(json!({"optimizer": {"momentum": {"averaged": true}}}))["parameters"],
        &[1.0, 0.98, 0.9424],
        1e-15,
    );
}

#[test]
fn division_by_zero_in_a_rule_is_named() {
    for (loss, optimizer) in [
        ("x^3 + x", json!("newton")),
        ("(x + y - 1)^2", json!("newton")),
        ("x^3 + x", json!("preconditioned")),
        ("x + y^2", json!({"adam": {"epsilon": 0}})),
    ] {
        let outcome = ask("/trajectory", json!({"loss": loss, "start": 0, "learning_rate": 1, "optimizer": optimizer}))
            ["outcome"]
            .clone();
        assert!(
            outcome["status"] == "undefined" && outcome["reason"].to_string().contains("division by zero"),
            "{loss}: {outcome}"
        );
    }
}

#[test]
fn schedules_multiply_the_rate_from_t_zero() {
    for (schedule, factors) in [
        (json!({"exponential": {"factor": 0.5}}), [1.0, 0.5, 0.25]),
        (json!({"step": {"every": 2, "factor": 0.1}}), [1.0, 1.0, 0.1]),
        (json!({"cosine": {}}), [1.0, 0.75, 0.25]),
        (json!({"formula": "1/(t+1)"}), [1.0, 0.5, 1.0 / 3.0]),
    ] {
        let rates = series(json!({"schedule": schedule, "steps": 3, "learning_rate": 1}))["learning_rate"].clone();
        assert!(rates[0].is_null());
        assert_near(&rates.as_array().unwrap()[1..].into(), &factors, 1e-15);
    }
    refused(
        "/trajectory",
        json!({"loss": "w^2", "learning_rate": 0.1, "schedule": {"formula": "1/t"}}),
        "invalid_value",
    );
}

#[test]
fn the_guard_halves_until_the_loss_falls_and_never_for_rounding() {
    let guarded = |request| series(with(&request, json!({"guard": "halve_on_rise"})));
    let halved = guarded(json!({"learning_rate": 3}));
    assert_eq!(
        [&halved["parameters"]["w"], &halved["learning_rate"]],
        [&json!([1.0, -0.5, 0.25]), &json!([null, 0.75, 0.75])]
    );
    // The second step would coast from 0 to −0.9; it is made again from rest.
    assert_eq!(
        guarded(json!({"learning_rate": 0.5, "optimizer": "momentum"}))["parameters"]["w"],
        json!([1.0, 0.0, 0.0])
    );
    assert_eq!(
        guarded(json!({"loss": "x - log(x)", "start": 3, "learning_rate": 6, "steps": 1}))["learning_rate"][1],
        3.0
    );
    assert_eq!(guarded(json!({"loss": "x^2 - 1.4x + 0.49", "steps": 1000}))["learning_rate"][1000], 0.1);
}

#[test]
fn the_noise_floor_is_what_theory_says() {
    // On ½λw², the mean loss settles at ησ² / (2(2 − ηλ)).
    for (rate, sigma) in [(0.1, 1.0), (0.75, 0.2)] {
        let losses = numbers(
            &series(
                json!({"learning_rate": rate, "start": 0, "noise": {"gaussian": {"sigma": sigma}}, "steps": 100_000, "max_points": 100_001}),
            )["loss"],
        );
        assert_near(
            &json!(losses.iter().sum::<f64>() / losses.len() as f64),
            &[rate * sigma * sigma / (2.0 * (2.0 - 2.0 * rate))],
            0.03,
        );
    }
}

#[test]
fn noise_follows_its_seed() {
    let path = |seed| series(json!({"noise": {"gaussian": {"sigma": 1}}, "seed": seed}));
    assert!(path(1) == path(1) && path(1) != path(2));
}

#[test]
fn each_epoch_takes_every_row_once() {
    // With no feature to speak of, a batch of one at this rate sets the intercept to its row's target.
    let visited = |shuffle| {
        let table = json!({"least_squares": {"x": [0, 0, 0, 0, 0], "y": [1, 2, 3, 4, 5]}});
        let path = series(
            json!({"loss": table, "learning_rate": 0.5, "steps": 20, "noise": {"minibatch": {"size": 1, "shuffle": shuffle}}}),
        );
        numbers(&path["parameters"]["intercept"])[1..].chunks(5).map(<[f64]>::to_vec).collect::<Vec<_>>()
    };
    assert_eq!(visited(false), [[1.0, 2.0, 3.0, 4.0, 5.0]; 4]);
    let mut shuffled = visited(true);
    assert_ne!(shuffled[0], shuffled[1]);
    shuffled.iter_mut().for_each(|epoch| epoch.sort_by(f64::total_cmp));
    assert_eq!(shuffled, visited(false));
}

#[test]
fn senseless_settings_are_refused_with_their_field() {
    for (more, code, field) in [
        (json!({"optimizer": {"momentum": {"beta": 1}}}), "invalid_value", "optimizer.momentum.beta"),
        (json!({"optimizer": {"adam": {"epsilon": -1}}}), "invalid_value", "optimizer.adam.epsilon"),
        (json!({"optimizer": {"adam": {"decay": 0.1}}}), "unknown_field", "optimizer.adam.decay"),
        (json!({"optimizer": {"name": "adam", "beta1": 0.5}}), "invalid_value", "optimizer"),
        (json!({"schedule": {"step": {"every": 0, "factor": 0.5}}}), "invalid_value", "schedule.step.every"),
        (json!({"schedule": "exponential"}), "missing_field", "schedule.exponential.factor"),
        (json!({"schedule": {"formula": "1/k"}}), "formula_syntax", "schedule.formula"),
        (json!({"noise": {"minibatch": {"size": 2}}}), "unsupported", "noise.minibatch"),
        (json!({"noise": {"gaussian": {"sigma": 1}}, "guard": "halve_on_rise"}), "invalid_value", "guard"),
    ] {
        assert_eq!(
            refused("/trajectory", with(&json!({"loss": "w^2", "learning_rate": 0.1}), more), code)["field"],
            field
        );
    }
}

/// Near the minimum Adam's bursts grow out of the last bit, so only the same order of operations gives the same run.
#[test]
fn adam_bursts_where_a_plain_loop_does() {
    let request = json!({"loss": "(w - 1.09)^2", "start": 0, "optimizer": "adam", "learning_rate": 0.01,
        "steps": 30_000, "max_points": 30_001});
    let reply = ask("/trajectory", request);
    let (mut w, mut m, mut v, mut power1, mut power2) = (0.0, 0.0, 0.0, 1.0, 1.0);
    for (step, got) in reply["series"]["parameters"]["w"].as_array().unwrap().iter().enumerate() {
        assert_eq!(got.as_f64(), Some(w), "step {step}");
        let g = 2.0 * (w - 1.09);
        (m, v) = (0.9 * m + (1.0 - 0.9) * g, 0.999 * v + (1.0 - 0.999) * g * g);
        (power1, power2) = (power1 * 0.9, power2 * 0.999);
        w -= 0.01 * (m / (1.0 - power1)) / (f64::sqrt(v / (1.0 - power2)) + 1e-8);
    }
}
