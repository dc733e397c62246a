//! Every number in the lessons, from the requests that `/presets` gives for them.

use serde_json::{Value, json};

use crate::support::{ask, assert_near, get, numbers, post, with};

fn request(name: &str) -> (String, Value) {
    let presets = get("/presets").json();
    let lesson = presets["lessons"].as_array().unwrap().iter().find(|lesson| lesson["name"] == name).unwrap();
    (lesson["route"].as_str().unwrap().into(), lesson["request"].clone())
}

fn lesson(name: &str) -> Value {
    let (route, request) = request(name);
    ask(&route, request)
}

fn first(series: &Value, count: usize) -> Value {
    series.as_array().unwrap()[..count].into()
}

#[test]
fn every_case_on_a_bowl() {
    for (name, case, multiplier, path) in [
        ("case_a", "A", 0.98, &[1.0, 0.98, 0.9604][..]),
        ("case_b", "B", 0.4, &[1.0, 0.4, 0.16, 0.064]),
        ("case_c", "C", 0.0, &[1.0, 0.0, 0.0]),
        ("newton_step", "C", 0.0, &[1.0, 0.0, 0.0]),
        ("case_d", "D", -0.4, &[1.0, -0.4, 0.16, -0.064]),
        ("case_e", "E", -1.0, &[1.0, -1.0, 1.0, -1.0]),
        ("case_f", "F", -2.0, &[1.0, -2.0, 4.0, -8.0, 16.0]),
        ("case_g_flat", "G", 1.0, &[5.0, 5.0, 5.0]),
        ("case_g_at_minimum", "G", 0.4, &[0.0, 0.0, 0.0]),
    ] {
        let run = lesson(name);
        assert_eq!(
            [&run["verdict"]["case"], &run["verdict"]["multiplier"], &run["verdict"]["basis"]],
            [&json!(case), &json!(multiplier), &json!("exact")]
        );
        assert_near(&first(&run["series"]["parameters"]["w"], path.len()), path, 1e-14);
    }
    assert_near(&lesson("case_a")["outcome"]["parameters"], &[0.8171], 5e-5);
    assert_near(&lesson("case_e")["series"]["loss"], &[1.0; 11], 0.0);
    assert_near(&lesson("momentum_at_rest")["series"]["parameters"], &[0.0; 6], 0.0);
}

#[test]
fn two_curvatures_on_the_edge_do_not_converge() {
    let (run, bound) = (lesson("case_h"), lesson("case_h_bound"));
    assert_eq!(
        [&run["verdict"]["case"], &run["verdict"]["converges"], &run["verdict"]["multipliers"]],
        [&json!("H"), &json!(false), &json!([0.9, -1.0])]
    );
    assert_eq!([&bound["critical_rate"], &bound["condition_number"]], [0.1, 20.0]);
    let ranking = lesson("cures_for_h")["ranking"].clone();
    assert_eq!([&ranking[0], &ranking[3]], ["preconditioned", "plain"]);
}

#[test]
fn why_descent_oscillates() {
    let runs = lesson("three_rates")["runs"].clone();
    assert_eq!([0, 1, 2].map(|run| runs[run]["verdict"]["multiplier"].clone()), [0.5, -0.5, -1.1]);
    assert_near(&first(&lesson("predict_the_step")["series"]["parameters"]["x"], 3), &[1.0, 0.2, 0.04], 1e-14);
    assert_eq!(lesson("two_over_c")["exact"]["critical_rate"], "2/7");
    assert_eq!(lesson("check_the_gradient")["check"]["factor"], 2.0);
    assert!(numbers(&lesson("zig_zag")["series"]["loss"]).windows(2).all(|pair| pair[1] < pair[0]));
    assert!(numbers(&lesson("noise_jumps_too")["series"]["loss"]).windows(2).any(|pair| pair[1] > pair[0]));
    let (route, request) = request("three_rates");
    assert_eq!(post(&route, with(&request, json!({"format": "csv"}))).text().lines().count(), 1 + 3 * 9);
}

#[test]
fn choosing_the_rate() {
    let behaviors = ["too_small", "about_right", "too_large", "far_too_large"]
        .map(|name| lesson(name)["verdict"]["behavior"].clone());
    assert_eq!(behaviors, ["tiny", "sweet_spot", "overshoot", "divergent"]);
    let ladder = lesson("ladder");
    assert!(numbers(&ladder["runs"][0]["curve"]["loss"]).windows(2).all(|pair| pair[1] < pair[0]));
    assert_eq!([&ladder["best_rate"], &ladder["largest_stable_rate"]], [0.3, 0.3]);
}

#[test]
fn one_weight_and_four_points() {
    for (name, rate, last) in [
        ("four_points_slow", 0.01, 1.6063),
        ("four_points_good", 0.1, 1.998),
        ("four_points_wild", 1.0, -578_509_309_950.0),
    ] {
        let path = lesson(name)["series"]["parameters"]["w"].clone();
        let by_formula: Vec<f64> = (0..=10).map(|step| 2.0 - 2.0 * f64::powi(1.0 - 15.0 * rate, step)).collect();
        assert_near(&path, &by_formula, 1e-13);
        assert!((path[10].as_f64().unwrap() - last).abs() <= 5e-5);
    }
    assert_eq!(lesson("four_points_bound")["curvature"]["max"], 15.0);
}

#[test]
fn a_line_through_study_hours() {
    let statuses = ["hours_too_small", "hours_patient", "hours_right", "hours_overflow", "hours_guard"]
        .map(|name| lesson(name)["outcome"]["status"].clone());
    assert_eq!(statuses, ["unfinished", "converged", "converged", "overflowed", "converged"]);
    assert_near(&lesson("hours_overflow")["outcome"]["overflow"]["parameter_step"], &[1400.0], 0.05);
    let bound = lesson("hours_bound");
    assert_near(&json!([bound["curvature"]["max"], bound["critical_rate"]]), &[52.6008, 0.038022], 1e-5);
    assert_eq!(bound["highest_rate"], 0.038);
    // The scaled hours are k/7, so H = [[5/7, 1], [1, 2]], whose larger eigenvalue is (19 + √277)/14.
    assert_near(&lesson("hours_scaled")["critical_rate"], &[28.0 / (19.0 + 277f64.sqrt())], 1e-14);
    assert_eq!(lesson("hours_zig_zag")["verdict"]["behavior"], "overshoot");
    let sweep = lesson("hours_sweep");
    assert_near(&sweep["largest_stable_rate"], &[0.001f64.sqrt()], 1e-14);
    assert_near(&sweep["recommended_rate"], &[0.019011], 1e-5);
    assert_eq!(lesson("hours_schedule")["ranking"], json!(["fixed", "decay"]));
    assert_eq!(lesson("hours_guard")["outcome"]["halvings"], 1);
    assert_eq!(lesson("log_of_a_negative")["outcome"]["reason"], "log of a negative number");
}

#[test]
fn networks_learn_die_and_ride_the_edge() {
    let edge = ask("/trajectory", with(&request("edge_of_stability").1, json!({"record": ["sharpness"]})));
    assert!((numbers(&edge["series"]["sharpness"]).last().unwrap() / (2.0 / 0.1) - 1.0).abs() < 0.1);
    assert!(edge["verdict"]["summary"].to_string().contains("edge of stability"), "{}", edge["verdict"]);
    let dead = lesson("dead_relu");
    assert_near(&dead["outcome"]["loss"], &[std::f64::consts::LN_2], 1e-4);
    assert_eq!([&dead["verdict"]["behavior"], &lesson("bad_start")["verdict"]["behavior"]], ["stuck"; 2]);
    assert_eq!(lesson("spiral_race")["ranking"][0], "adam");
}
