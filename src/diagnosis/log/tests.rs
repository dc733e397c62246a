use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::error::Code;

const LOSSES: [f64; 3] = [0.9, 0.5, 0.25];

fn curve(text: &str, column: Option<&str>) -> Result<Curve> {
    Log::read(text, column, &Budget::default())?.into_curve(column)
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
        assert_eq!(curve.steps.unwrap().1, [1.0, 2.0, 3.0], "{head}");
    }
}

#[test]
fn json_gives_the_training_loss() {
    let records = three("", r#"{"eval_loss": 3, "step": {n}}, {"loss": {l}, "step": {n}0},"#, r#"{"train_loss": 0.6}"#);
    let state = assert_reads(&format!(r#"{{"epoch": 3, "log_history": [{records}]}}"#), Some("log_history.loss"));
    assert_eq!(state.steps.unwrap().1, [10.0, 20.0, 30.0]);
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

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, cases: 1000, ..Config::default() })]

    #[test]
    fn any_text_is_refused_or_gives_a_curve(text in r#"(loss|epoch|nan|é|[0-9]|[0-9]|[-.,:;e\[\]{}" \n\n\r/]){0,40}"#) {
        if let Ok(curve) = curve(&text, None) {
            prop_assert!(!curve.loss.is_empty());
            prop_assert!(curve.steps.is_none_or(|(_, steps)| steps.len() == curve.loss.len()));
        }
    }
}
