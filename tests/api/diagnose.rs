//! `/diagnose`: the ways to send a log. What is read from one, and how it is judged, is tested beside the code.

use serde_json::json;

use crate::support::{ask, assert_near, get, post, post_file, refused};

const FORM: &str = "application/x-www-form-urlencoded";

#[test]
fn growth_by_four_is_a_multiplier_of_minus_two() {
    let reply = ask("/diagnose", json!({ "loss": [1, 4, 16, 64, 256, null], "learning_rate": "3/2", "steps": 5 }));
    assert_eq!((&reply["diagnosis"], &reply["action"]), (&json!("diverging"), &json!("lower_rate")));
    assert_eq!((&reply["points"], &reply["last"]), (&json!(6), &json!(null)));
    assert_near(&reply["estimate"], &[-2.0, 2.0, 1.0], 1e-12);
}

#[test]
fn a_log_gives_one_answer_however_it_is_sent() {
    let table = "epoch,val_loss,loss\n0,9,1\n1,9,4\n2,9,16\n3,9,64\n";
    let utf16: Vec<u8> = format!("\u{feff}{table}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let history = r#"{"loss": [1, 4, 16, 64], "val_loss": [NaN, 9, 9, 9], "model": "tiny", "learning_rate": 7}"#;
    for reply in [
        post_file("/diagnose?learning_rate=1.5", FORM, table),
        post_file("/diagnose?learning_rate=1.5", "application/json", table),
        post_file("/diagnose?learning_rate=1.5", "text/csv", utf16),
        post_file("/diagnose?learning_rate=1.5", "text/csv", history),
        post_file("/diagnose?learning_rate=1.5&column=1", FORM, "1 9\n4 8\n16 7\n64 6\n"),
        post("/diagnose", json!({ "log": table, "learning_rate": 1.5 })),
        get("/diagnose?loss=1,4,16,64&learning_rate=1.5"),
        get("/diagnose?loss=[1,4,16,64,NaN]&learning_rate=1.5"),
    ] {
        assert_near(&reply.ok().json()["estimate"]["critical_rate"], &[1.0], 1e-12);
    }
}

#[test]
fn a_trajectory_can_be_diagnosed_from_its_csv() {
    let run = post("/trajectory?format=csv", json!({ "loss": "7.5w^2", "learning_rate": 0.14 })).ok();
    let reply = post_file("/diagnose?learning_rate=0.14", FORM, run.bytes).ok().json();
    assert_near(&reply["estimate"], &[-1.1, 15.0, 2.0 / 15.0], 1e-9);
}

#[test]
fn csv_is_the_curve_that_was_read() {
    let reply = post_file("/diagnose?format=csv", FORM, "step 10 loss 0.5\nstep 20 loss 0.25\nstep 30 loss nan\n");
    assert_eq!(reply.ok().text(), "step,loss\n10,0.5\n20,0.25\n30,\n");
}

#[test]
fn a_wrong_request_is_told_what_to_send() {
    let slip = refused("/diagnose", json!({ "loss": [1, 2], "lr": 0.1 }), "unknown_field");
    assert!(slip["detail"].as_str().unwrap().contains("`learning_rate`"));
    for (body, code, field) in [
        (json!({}), "missing_field", "loss"),
        (json!({ "loss": [] }), "missing_field", "loss"),
        (json!({ "loss": [1, true] }), "invalid_value", "loss"),
        (json!({ "loss": [1, 2], "learning_rate": 0 }), "invalid_value", "learning_rate"),
        (json!({ "d_loss": [1, 2], "g_loss": [2, 1] }), "ambiguous", "column"),
    ] {
        assert_eq!(refused("/diagnose", body, code)["field"], field);
    }
    assert_eq!(post_file("/diagnose?loss=1,2", FORM, "3\n4\n").json()["code"], "ambiguous");
}

/// Ten steps on w² from 1.
fn bowl(rate: f64) -> Vec<f64> {
    (0..10).map(|step| (1.0 - 2.0 * rate).powi(2 * step)).collect()
}

#[test]
fn logs_at_several_rates_are_compared() {
    let as_text: String = bowl(0.3).iter().map(|loss| format!("loss: {loss}\n")).collect();
    let logs = json!([
        { "learning_rate": 0.01, "loss": bowl(0.01) },
        { "learning_rate": "3/10", "log": as_text },
        { "learning_rate": 1.2, "loss": bowl(1.2) },
    ]);
    let query = form_urlencoded::Serializer::new(String::new()).append_pair("logs", &logs.to_string()).finish();
    for reply in [ask("/diagnose", json!({ "logs": logs })), get(&format!("/diagnose?{query}")).ok().json()] {
        assert_eq!((&reply["best_rate"], &reply["action"]), (&json!(0.3), &json!("keep")));
        assert_eq!(reply["logs"][2]["diagnosis"], "diverging");
    }
    assert!(
        post("/diagnose?format=csv", json!({ "logs": logs })).text().starts_with("learning_rate,step,loss\n0.01,0,1")
    );
    assert!(post("/diagnose?format=svg", json!({ "logs": logs })).ok().text().contains("rate 1.2"));

    let python =
        r#"{"logs": [{"learning_rate": 1, "loss": [1, 9, 81, NaN]}, {"learning_rate": 2, "loss": [1, Infinity]}]}"#;
    assert_eq!(post_file("/diagnose", FORM, python).ok().json()["best_rate"], json!(null));
    let records = json!({ "logs": bowl(0.3).iter().map(|loss| json!({ "learning_rate": 0.3, "loss": loss })).collect::<Vec<_>>() });
    assert_eq!(ask("/diagnose", records)["points"], 10);
}

#[test]
fn the_suggested_rate_comes_from_the_request_or_the_log() {
    let rows: String = bowl(1.5).iter().map(|loss| format!("{loss},1.5\n")).collect();
    assert_eq!(post_file("/diagnose", FORM, format!("loss,lr\n{rows}")).json()["suggested_rate"], 0.5);
    assert_eq!(ask("/diagnose", json!({ "loss": bowl(1.5), "learning_rate": 1.5 }))["suggested_rate"], 0.5);
    assert_eq!(ask("/diagnose", json!({ "loss": bowl(1.5) }))["suggested_rate"], json!(null));
}

#[test]
fn the_new_fields_are_checked() {
    let run = json!({ "learning_rate": 0.1, "loss": [3, 2, 1] });
    assert_eq!(ask("/diagnose", json!({ "logs": vec![&run; 100] }))["best_rate"], 0.1);
    for (body, code, field) in [
        (json!({ "logs": vec![&run; 101] }), "over_limit", "logs"),
        (json!({ "logs": [run] }), "invalid_value", "logs"),
        (json!({ "logs": [run, 3] }), "invalid_value", "logs.1"),
        (json!({ "logs": [run, { "loss": [3, 2] }] }), "missing_field", "logs.1.learning_rate"),
        (json!({ "logs": [run, run], "loss": [1, 2] }), "ambiguous", "logs"),
        (json!({ "loss": [1, 2], "classes": 1 }), "invalid_value", "classes"),
        (json!({ "loss": [1, 2], "run": 2 }), "invalid_value", "run"),
        (json!({ "loss": [1, 2], "problem": { "loss": "w^2" } }), "unknown_field", "problem"),
    ] {
        assert_eq!(refused("/diagnose", body, code)["field"], field);
    }
}

#[test]
fn the_held_out_series_overrule_a_training_loss_that_misleads() {
    // The loss comes down from a blow-up in the first epoch, and the answers only get worse.
    let accuracy = [0.78, 0.85, 0.8, 0.7, 0.62, 0.55, 0.45, 0.6, 0.68, 0.52, 0.65, 0.65];
    let row = |(epoch, accuracy)| format!("{},{},{accuracy}\n", epoch + 1, 0.7 + 90.0 * 0.5_f64.powi(epoch));
    let log: String = (0..).zip(accuracy).map(row).collect();
    assert_eq!(ask("/diagnose", json!({"log": format!("epoch,loss,val_accuracy\n{log}")}))["action"], "lower_rate");

    // One spike leaves the batches' losses all over the place, while the held-out loss falls epoch by epoch.
    let row = |step: i32| {
        let level = if step < 80 { 1.0 - f64::from(step) / 160.0 } else { 3.0 + 400.0 / f64::from(step) };
        let scatter = if step < 80 { 1.0 } else { 0.05 + f64::from(step * step * 37 % 101) / 50.0 };
        format!("{step},{},{}\n", level * scatter, if step % 20 == 19 { level.to_string() } else { String::new() })
    };
    let log: String = (0..240).map(row).collect();
    assert_eq!(ask("/diagnose", json!({"log": format!("step,loss,val_loss\n{log}")}))["action"], "keep");
}
