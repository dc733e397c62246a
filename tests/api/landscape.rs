//! `/landscape` and `/gradient`.

use serde_json::{Value, json};

use crate::support::{ask, assert_near, numbers, refused};

#[test]
fn a_slice_holds_the_other_parameters_at_the_start() {
    let slice = ask(
        "/landscape",
        json!({"loss": "x^2 + y", "start": [0, 1], "x": {"parameter": "x", "from": -1, "to": 2, "count": 4}}),
    );
    assert_eq!(slice["loss"], json!([2.0, 1.0, 2.0, 5.0]));
    let grid = ask(
        "/landscape",
        json!({"loss": "log(x) + y", "x": {"from": -1, "to": 1, "count": 2}, "y": {"from": 0, "to": 2, "count": 3}}),
    );
    assert_eq!(grid["loss"], json!([[null, 0.0], [null, 1.0], [null, 2.0]]));
    refused("/landscape", json!({"loss": "x^2", "y": {}}), "invalid_value");
}

#[test]
fn the_default_window_covers_the_start_and_the_minimum() {
    for (loss, points) in
        [("rosenbrock", [[-1.2, 1.0], [1.0, 1.0]]), ("(x - 1e6)^2 + (y + 0.001)^2", [[1.0, 1.0], [1e6, -0.001]])]
    {
        let reply = ask("/landscape", json!({ "loss": loss }));
        for (place, axis) in ["x", "y"].into_iter().enumerate() {
            let values = numbers(&reply[axis]["values"]);
            assert!(
                points.iter().all(|point| values[0] < point[place] && point[place] < values[values.len() - 1]),
                "{loss}"
            );
        }
    }
}

#[test]
fn contours_lie_on_their_level_and_stay_off_the_windows_edge() {
    let side = json!({"from": -2, "to": 1, "count": 151});
    let contours = ask("/landscape", json!({"loss": "x^2 + 3y^2", "x": side, "y": side}))["contours"].clone();
    assert!(contours.as_array().unwrap().len() >= 8);
    for contour in contours.as_array().unwrap() {
        let (level, points) = (contour["level"].as_f64().unwrap(), numbers(&contour["lines"]));
        assert!(
            points.len() > 8
                && points.chunks(2).all(|point| (point[0].powi(2) + 3.0 * point[1].powi(2) - level).abs() < 1e-3),
            "{level}"
        );
    }
    let innermost = contours[0]["lines"][0].as_array().unwrap();
    assert_eq!(innermost.first(), innermost.last());
}

#[test]
fn rosenbrocks_derivatives() {
    let reply = ask("/gradient", json!({"loss": "rosenbrock"}));
    assert_near(
        &json!([reply["loss"], reply["gradient"], reply["hessian"]]),
        &[24.2, -215.6, -88.0, 1330.0, 480.0, 480.0, 200.0],
        1e-14,
    );
    let claimed = ask("/gradient", json!({"loss": "rosenbrock", "at": [3, 2], "claimed": reply["formulas"]}));
    assert_eq!(claimed["check"]["agrees"], true);
    assert_eq!(refused("/gradient", json!({"loss": "log(x)", "at": 0}), "invalid_value")["field"], "at");
}

#[test]
fn a_claim_is_checked_and_its_factor_found() {
    let table = json!({"least_squares": {"x": [1, 2, 3], "y": [2, 4, 6], "intercept": false}});
    for (loss, claimed, agrees, factor) in [
        (json!("x^2"), json!("2x"), true, Value::Null),
        (json!("x^2"), json!(4), true, Value::Null),
        (json!("log(x + 1)"), json!(0.333), true, Value::Null),
        (json!("log(x + 1)"), json!("1/(x + 1)"), true, Value::Null),
        (json!("x^2"), json!("-2x"), false, json!(-1.0)),
        (json!("x^2"), json!("x^2"), false, Value::Null),
        (json!("|x|"), json!("x/x"), false, Value::Null),
        (json!("x^2 + y^2"), json!({"y": "y", "x": "x"}), false, json!(0.5)),
        (json!("x^2 + y^2"), json!(["2x", "y"]), false, Value::Null),
        (table, json!("28(w - 2)"), false, json!(3.0)),
    ] {
        let check = ask("/gradient", json!({"loss": loss, "at": 2, "claimed": claimed}))["check"].clone();
        assert_eq!([&check["agrees"], &check["factor"]], [&json!(agrees), &factor], "{claimed} for {loss}: {check}");
    }
}
