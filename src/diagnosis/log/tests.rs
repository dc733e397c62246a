use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::diagnosis::Track;

const LOSSES: [f64; 3] = [0.9, 0.5, 0.25];

fn curve(text: &str, column: Option<&str>) -> Result<Curve> {
    Log::read(text, column, &Budget::default())?.into_curve(column, None)
}

fn steps(curve: &Curve) -> Vec<f64> {
    (0..curve.loss.len()).map(|index| curve.step(index)).collect()
}

/// A log of three steps, with `{n}` the step from 1 and `{l}` the loss.
fn three(head: &str, line: &str, foot: &str) -> String {
    let lines =
        LOSSES.iter().zip(1..).map(|(loss, n)| line.replace("{l}", &loss.to_string()).replace("{n}", &n.to_string()));
    format!("{head}{}{foot}", lines.collect::<String>())
}

#[track_caller]
fn assert_reads(text: &str, column: Option<&str>) -> Curve {
    let curve = curve(text, None).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    assert_eq!((curve.loss.as_slice(), curve.column.as_deref()), (&LOSSES[..], column), "{text:?}");
    curve
}

#[track_caller]
fn assert_refused(text: &str, column: Option<&str>, code: Code, part: &str) {
    let error = curve(text, column).expect_err(text);
    assert!(error.code() == code && error.detail().contains(part), "{text:?}: {error}");
}

#[test]
fn console_lines_give_the_training_loss() {
    for (line, column) in [
        ("Epoch {n}: loss = {l}\n", "loss"),
        ("Epoch [{n}/10], Step [100/600], Loss: {l}\n", "Loss"),
        ("[{n},  2000] loss: {l}\n", "loss"),
        ("Iteration {n}: Cost {l}   dj_dw: -3.7e-01\n", "Cost"),
        ("Cost after iteration {n}: {l}\n", "Cost"),
        ("Loss for {n} iterations is {l}\n", "Loss"),
        ("loss[{n}] = {l}\n", "loss"),
        ("cost({n}): {l}\n", "cost"),
        ("[{n}]\teval-rmse:3\ttrain-rmse:{l}\n", "train-rmse"),
        ("loss at step {n} is {l}.\n", "loss"),
        ("After {n} iterations b = 0.1, m = 1.4, error = {l}\n", "error"),
        ("step {n}: train loss {l}, val loss 4.2\n", "train loss"),
        ("Val Loss: 3 Train Loss: {l}\n", "Train Loss"),
        ("Train Epoch: {n} [0/60000 (0%)]\tLoss: {l}\nTest set: Average loss: 7, Accuracy: 9/10\n", "Train Loss"),
        ("Epoch {n} | train | loss {l}\nEpoch {n} | valid | loss 3\n", "train loss"),
        ("Epoch {n}/3\n1/2 [=>.] - loss: 7\r2/2 [===] - 1s 2ms/step - loss: {l} - val_loss: 3\n", "loss"),
        ("Epoch {n}: val_loss improved from 9 to 8\n\u{1b}[1m2/2\u{1b}[0m - loss: \u{1b}[32m{l}\u{1b}[0m\n", "loss"),
        ("\r 33%|███| {n}/3 [00:01<00:02, 3.1it/s, loss={l}]", "loss"),
        ("{'loss': {l}, 'learning_rate': 1e-05, 'epoch': {n}.0}\n", "loss"),
        ("epoch {n} loss tensor({l}, grad_fn=<MseLossBackward0>) loss_scale 65536\n", "loss"),
        ("2026-03-01 10:00:0{n},123 - INFO - loss: [{l}]\r\n", "loss"),
        ("INFO:tensorflow:loss = {l}, step = {n}\n", "INFO tensorflow loss"),
    ] {
        assert_reads(&three("Using device cuda:0\n", line, "Done\n"), Some(column));
    }
    assert_eq!(curve("epoch 1, loss: 2.5\n", None).unwrap().loss, [2.5]);
    for list in ["loss=9,5,4,3&rate=0.1", "Done\nlosses: [9,5,4,3]\n"] {
        assert_eq!(curve(list, None).unwrap().loss, [9.0, 5.0, 4.0, 3.0]);
    }
    assert_reads("Epoche 1 loss 0,9\nEpoche 2 loss 0,5\nEpoche 3 loss 0,25\n", Some("loss"));
    assert_eq!(curve("loss 1,234.5\nloss 1,100\nloss -nan\n", None).unwrap().loss[..2], [1234.5, 1100.0]);
}

#[test]
fn bare_numbers_need_no_name() {
    for line in ["{l}\n", "{l}\r\n\r\n", "tensor({l}, grad_fn=<Mean>)\n", "Epoch {n}: {l}\n"] {
        let text = three("", line, "");
        assert_eq!(curve(&text, None).unwrap().loss, LOSSES, "{text:?}");
    }
    for text in ["[0.9, 0.5, 0.25]", "0.9, 0.5, 0.25", "[0.9  0.5\n 0.25]", "0,9\n0,5\n0,25\n"] {
        assert_reads(text, None);
    }
    assert_reads(&three("", "{n} {l}\n", ""), Some("2"));
    assert_eq!(curve("1,9\n2,5\n3,4\n", None).unwrap().loss, [9.0, 5.0, 4.0]);
}

#[test]
fn tables_give_the_training_loss() {
    for (head, line, column) in [
        ("epoch,accuracy,val_loss,loss\n", "{n},0.5,3,{l}\n", "loss"),
        ("Wall time,Step,Value\r\n", "175000000{n}.5,{n},{l}\r\n", "Value"),
        ("kl_loss,step,train_loss_step,train_loss_epoch\n", "4,{n},7,\n,{n},,{l}\n", "train_loss_epoch"),
        ("Step,a - train/loss__MIN,a - train/loss,b - train/loss\n", "{n},0,{l},7\n", "a - train/loss"),
        ("Step\tTraining Loss\tValidation Loss\n", "{n}\t{l}\t3\n", "Training Loss"),
        ("epoch,phase,loss\n", "{n},val,3\n{n},train,{l}\n", "train loss"),
        ("step,metric,value\n", "{n},acc,3\n{n},loss,{l}\n", "loss value"),
        ("epoch;box_loss;totalLoss\n", "{n};3;{l}\n", "totalLoss"),
    ] {
        let curve = assert_reads(&three(head, line, ""), Some(column));
        assert_eq!(steps(&curve), [1.0, 2.0, 3.0], "{head}");
    }
}

#[test]
fn json_gives_the_training_loss() {
    let records = three("", r#"{"eval_loss": 3, "step": {n}}, {"loss": {l}, "step": {n}0},"#, r#"{"train_loss": 0.6}"#);
    let state = assert_reads(&format!(r#"{{"epoch": 3, "log_history": [{records}]}}"#), Some("log_history.loss"));
    assert_eq!(steps(&state), [10.0, 20.0, 30.0]);
    assert_reads(r#"{"val_loss": [3, 2, 1], "loss": [0.9, "0.5", 0.25], "lr": [1, 1, 1]}"#, Some("loss"));
    assert_reads(r#"{"loss": {"0": 0.9, "1": 0.5, "2": 0.25}}"#, Some("loss"));
    assert_reads("[[1750000000.5, 1, 0.9], [1750000001.5, 2, 0.5], [1750000002.5, 3, 0.25]]", Some("3"));
    assert_reads(&three("", "{\"loss\": {l}}\n{\"loss\": null, \"acc\": 1}\n", ""), Some("loss"));
    assert_reads("{'loss': [0.9, 0.5,\n 0.25], 'val_loss': [3, 2, 1]}", Some("loss"));
}

#[test]
fn nan_and_infinity_are_points() {
    for text in [
        r#"{"loss": [1, Infinity, -Infinity, NaN, null]}"#,
        r#"{"loss": [1, "inf", "-Infinity", "NaN", "nan"]}"#,
        "[1, inf, -inf, nan, nan]",
        "loss\n1\ninf\n-inf\nnan\nNaN\n",
        "loss=1\nloss=inf\nloss=-inf\nloss=nan\nloss=-nan(ind)\n",
    ] {
        assert_eq!(format!("{:?}", curve(text, None).unwrap().loss), "[1.0, inf, -inf, NaN, NaN]", "{text}");
    }
}

#[test]
fn the_choices_are_listed_when_the_loss_is_in_doubt() {
    let gan = three("step,d_loss,g_loss\n", "{n},3,{l}\n", "");
    assert_refused(&gan, None, Code::Ambiguous, "`d_loss` or `g_loss`");
    assert_refused(&gan, Some("g_los"), Code::BadTable, "Did you mean `g_loss`?");
    assert_refused(&three("epoch,accuracy\n", "{n},{l}\n", ""), None, Code::Ambiguous, "`accuracy`");
    let chosen = curve(&gan, Some("G_Loss")).unwrap();
    assert_eq!((chosen.loss, chosen.other_columns), (LOSSES.into(), vec!["d_loss".into()]));
    assert_eq!(curve(&three("", "step {n} reward {l}\n", ""), Some("reward")).unwrap().loss, LOSSES);
}

#[test]
fn a_damaged_log_is_refused() {
    assert_refused("0.9\n0.8\nO.7\n0.6\n", None, Code::BadTable, "Row 3");
    assert_refused(r#"{"loss": [1, "one"]}"#, None, Code::InvalidValue, "Item 2 is `one`");
    assert_refused(r#"{"loss": [1, 2"#, None, Code::MalformedJson, "line 1");
    assert_refused(r#"{"loss": []}"#, None, Code::InvalidValue, "no losses");
    assert_refused("1 loss 0.92 loss 0.83 loss 0.7", None, Code::BadTable, "--data-binary");
    assert_refused("Dear diary, nothing today.", None, Code::BadTable, "No losses");
    assert_refused("\n", None, Code::BadTable, "empty");
}

#[test]
fn trainers_are_read_as_they_print() {
    for (head, line, column) in [
        ("", " {n}: {l}, 7.5 avg loss, 0.001 rate, 2.1 seconds, 64 images\nv3 (iou loss) total_loss = 8\n", "loss"),
        ("", "{n}: {l}, 7.5 avg, 0.001 rate, 2.1 seconds, 64 images\n", "loss"),
        (
            "average_loss: 20\n",
            "I0124 13:39:50.3 28 solver.cpp:237] Iteration {n} (2.1 iter/s, 4s/20 iters), loss = {l}\n\
             I0124 13:39:50.3 28 solver.cpp:253]     Train net output #0: loss = 7 (* 1 = 7 loss)\n",
            "loss",
        ),
        ("s:0 tel:3\n", "s:{n} trl:{l} lr:0.0001 norm:2.17\n", "trl"),
        (
            "",
            "2023/06/05 20:10:13 - mmengine - INFO - Epoch(train) [{n}][1/6]  lr: 4e-08  loss: {l}  loss_kpt: 7\n",
            "train loss",
        ),
        (
            "",
            "Epoch {n}/3\n3/9 [=>.] - ETA: 1s - loss: 7\n9/9 [===] - 1s - loss: {l}\n2/2 [===] - 0s - loss: 8\n",
            "loss",
        ),
        ("Loading\nepoch  train_loss  valid_loss  time\n", "{n}  {l}  3  00:12\nSaved a better model\n", "train_loss"),
        ("", "[{n}]\ttraining's binary_logloss: {l}\tvalid_1's binary_logloss: 3\n", "training s binary_logloss"),
        (
            "",
            "{\"mode\": \"train\", \"epoch\": {n}, \"loss\": {l}}\n{\"mode\": \"val\", \"epoch\": {n}, \"loss\": 3}\n",
            "loss",
        ),
        ("", "{n} train {l}\n{n} val 3\n", "train loss"),
        ("", "{n}:\tlearn: {l}\ttest: 3\tbest: 3 (0)\n", "train loss"),
        ("", "Train: {n} [ 50/250 ( 20%)]  Loss: {l} (7)\nTest: [ 0/48]  Loss: 3 (3)\n", "Train Loss"),
        ("", "step {n}: train loss {l}, val loss 3\niter {n}0: loss 7\n", "train loss"),
        ("", "176700000{n}000 {l} {n}\n", "2"),
    ] {
        assert_eq!(steps(&assert_reads(&three(head, line, ""), Some(column))), [1.0, 2.0, 3.0], "{line}");
    }
    assert_reads(&three("", "176700000{n}000 {l} 0\n", ""), Some("2"));
}

#[test]
fn the_terms_of_a_detector_are_summed() {
    let heading = "\n  Epoch  GPU_mem  box_loss  cls_loss  Instances\n";
    let console = format!("{heading}\u{1b}[K  {{n}}/3  2.5G  {{l}}  1  20: 100%|██| 8/8\n   all  128  0.6  0.5  0.4\n");
    for text in
        [three("epoch,train/box_loss,train/obj_loss,val/box_loss\n", "{n},{l},1,7\n", ""), three("", &console, "")]
    {
        assert_eq!(curve(&text, None).unwrap().loss, [1.9, 1.5, 1.25], "{text}");
    }
}

#[test]
fn the_other_series_are_read_beside_the_loss() {
    let values = |track: Option<Track>| Vec::from_iter(track.unwrap().readings.iter().map(|one| (one.step, one.value)));
    let doubled = [(1.0, 0.9), (2.0, 0.5), (3.0, 0.25)];
    for text in [
        three("epoch,loss,val_loss,val_acc,lr-Adam,grad_norm\n", "{n},7,{l},{l},{l},{l}\n", ""),
        three(
            "",
            "Epoch {n}/3\n9/9 - 1s - loss: 7 - val_loss: {l} - val_accuracy: {l} - learning_rate: {l} - gnorm: {l}\n",
            "",
        ),
        ["train_loss", "val_loss", "accuracy", "lr", "grad_norm"]
            .iter()
            .fold("key,value,step\n".into(), |text: String, key| three(&text, &format!("{key},{{l}},{{n}}\n"), "")),
    ] {
        let Curve { validation, accuracy, rate, gradient_norm, .. } = curve(&text, None).unwrap();
        assert_eq!([validation, accuracy, rate, gradient_norm].map(values), [doubled; 4], "{text}");
    }
    let by_epoch = curve(r#"{"loss": [6, 5, 4, 3, 2, 1], "val_loss": [9, 8]}"#, None).unwrap();
    assert_eq!(values(by_epoch.validation), [(2.0, 9.0), (5.0, 8.0)]);
}

#[test]
fn a_counter_that_starts_again_begins_a_run_unless_the_loss_carries_on() {
    let lines = |steps: std::ops::Range<i32>, done: i32| -> String {
        steps.map(|step| format!("step {step} loss {}\n", 1.0 + 0.9f64.powi(step + done))).collect()
    };
    let runs = |text: String| curve(&text, None).map(|curve| (curve.earlier_runs + 1, curve.loss.len())).unwrap();
    assert_eq!(runs(lines(0..20, 0) + &lines(0..30, 0)), (2, 30));
    assert_eq!(runs(lines(0..20, 0) + &lines(15..30, 0)), (1, 35));
    assert_eq!(runs(lines(0..20, 0) + &lines(0..10, 20)), (1, 30));
    assert_eq!(runs(three("", "epoch {n} step 1 loss 2\nepoch {n} step 2 loss 1\n", "")), (1, 6));

    let two = lines(0..20, 0) + &lines(0..30, 0);
    let run = |number| Log::read(&two, None, &Budget::default())?.into_curve(None, Some(number));
    assert_eq!(run(1).unwrap().loss.len(), 20);
    assert!(run(3).unwrap_err().detail().contains("runs 1 to 2"));
}

#[test]
fn a_notebook_gives_what_its_cells_printed_and_drew() {
    let notebook = |output: serde_json::Value| {
        let cell = serde_json::json!({ "source": ["print('loss: 7')\n"], "outputs": [output] });
        serde_json::json!({ "cells": [cell], "nbformat": 4 }).to_string()
    };
    assert_reads(&notebook(serde_json::json!({ "text": [three("", "Epoch {n}: loss = {l}\n", "")] })), Some("loss"));
    let head = "<p>A &amp; B<br><table border=1><tr><th>Step</th><th>Training Loss</th><th>Validation Loss</th></tr>";
    let html = three(head, "<tr>\n<td>{n}</td>\n<td>{l}</td><td>No log</td></tr>", "</table>");
    assert_reads(&notebook(serde_json::json!({ "data": { "text/html": html } })), Some("Training Loss"));
    assert_refused(&notebook(serde_json::json!({})), None, Code::BadTable, "with its outputs");
}

#[test]
fn an_event_file_gives_what_it_has() {
    // Written by tensorboardX 2.6: `add_scalar("train/loss", loss, step)` for the steps 1 to 3.
    let file = include_bytes!("../../../tests/api/three.tfevents");
    let read = |bytes: &[u8]| Log::read_file(bytes, None, &Budget::default())?.into_curve(None, None);
    let whole = read(file).unwrap();
    assert_eq!((steps(&whole), whole.loss, whole.notes), (vec![1.0, 2.0, 3.0], vec![0.9f32.into(), 0.5, 0.25], vec![]));

    let cut = read(&file[..file.len() - 3]).unwrap();
    assert!(cut.loss.len() == 2 && cut.notes[0].contains("cut short"));
    let mut flipped = file.to_vec();
    flipped[file.len() - 6] ^= 1;
    assert!(read(&flipped).unwrap().notes[0].contains("damaged"));

    // A length of 2^62, with the right checksum.
    let length = (1u64 << 62).to_le_bytes();
    let checksum = crc32c::crc32c(&length).rotate_right(15).wrapping_add(0xa282_ead8).to_le_bytes();
    assert_eq!(read(&[&file[..], &length, &checksum].concat()).unwrap().loss.len(), 3);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, cases: 1000, ..Config::default() })]

    #[test]
    fn any_text_is_refused_or_gives_a_curve(text in r#"(loss|epoch|nan|é|[0-9]|[0-9]|[-.,:;e\[\]{}" \n\n\r/]){0,40}"#) {
        if let Ok(curve) = curve(&text, None) {
            prop_assert!(!curve.loss.is_empty());
            prop_assert!(steps(&curve).iter().all(|step| step.is_finite()));
        }
    }
}
