//! Least squares, logistic regression and formulas, where the curvature says what each rate does.

use crate::FIRST_SEED;
use crate::runs::{Dice, Link, Trial};
use stepsize::diagnosis::Diagnosis::{self, *};
use stepsize::diagnosis::diagnose;

const RUNS: u64 = 50;
const COLUMNS: [Diagnosis; 9] =
    [Converged, Falling, Slow, Oscillating, Diverging, Collapsed, SuddenNan, Flat, Undetermined];
const HEALTHY: &[Diagnosis] = &[Converged, Falling];

/// A cause, the diagnoses that are right for it, and a way to make a run that has it.
type Cause = (&'static str, &'static [Diagnosis], fn(&mut Dice) -> Vec<f64>);

fn regression(dice: &mut Dice) -> Trial {
    Trial::table(dice, Link::Identity, 1.0)
}

fn any_table(dice: &mut Dice) -> Trial {
    let link = dice.pick(&[Link::Identity, Link::Logistic]);
    Trial::table(dice, link, 1.0)
}

fn in_batches(dice: &mut Dice) -> Trial {
    let mut trial = any_table(dice);
    trial.request["noise"] = dice.minibatch();
    trial.steps *= 3;
    trial
}

const CAUSES: [Cause; 16] = [
    ("Good rate, run to the end", &[Converged], |dice| {
        let mut trial = regression(dice);
        let rate = dice.between(0.3, 1.7) / trial.steepest;
        trial.steps += (10.0 / (rate * trial.flattest)) as usize;
        trial.true_losses(rate)
    }),
    ("Good rate, stopped early", &[Falling], |dice| {
        let trial = regression(dice);
        trial.true_losses(dice.between(0.5, 1.5) / (trial.flattest * trial.steepest).sqrt() / trial.steps())
    }),
    ("Good rate, logistic", HEALTHY, |dice| {
        let trial = Trial::table(dice, Link::Logistic, 1.0);
        trial.true_losses(dice.spread(0.3, 1.9) / trial.steepest)
    }),
    ("Good rate, momentum or Nesterov", HEALTHY, |dice| {
        let trial = any_table(dice).using(dice.pick(&["momentum", "nesterov"]));
        trial.true_losses(dice.spread(0.03, 1.0) / trial.steepest)
    }),
    ("Good rate, Adam, batch loss logged", HEALTHY, |dice| {
        let trial = in_batches(dice).using("adam");
        let rate = (dice.spread(3.0, 20.0) / trial.steps()).min(0.1);
        trial.batch_losses(dice, rate)
    }),
    ("Good rate, minibatches, true loss logged", HEALTHY, |dice| {
        let trial = in_batches(dice);
        trial.true_losses(dice.spread(0.05, 0.5) / trial.steepest)
    }),
    ("Good rate, minibatches, batch loss logged", HEALTHY, |dice| {
        let trial = in_batches(dice);
        let rate = dice.spread(0.05, 0.5) / trial.steepest;
        trial.batch_losses(dice, rate)
    }),
    ("Good rate, Gaussian noise", HEALTHY, |dice| {
        let mut trial = regression(dice);
        trial.request["noise"] = serde_json::json!({"gaussian": {"sigma": dice.spread(0.05, 1.0)}});
        trial.true_losses(dice.spread(0.1, 0.8) / trial.steepest)
    }),
    ("Tiny rate", &[Slow], |dice| {
        let trial = any_table(dice);
        trial.true_losses(dice.spread(1e-4, 0.15) / trial.steepest / trial.steps())
    }),
    ("Tiny rate, minibatches, true loss logged", &[Slow], |dice| {
        let trial = in_batches(dice);
        trial.true_losses(dice.spread(1e-3, 0.15) / trial.steepest / trial.steps())
    }),
    ("Past the critical rate", &[Diverging], |dice| {
        let trial = regression(dice);
        trial.true_losses(2.0 * (1.0 + dice.spread(0.01, 100.0)) / trial.steepest)
    }),
    ("Past the critical rate, batch loss logged", &[Diverging], |dice| {
        let mut trial = regression(dice);
        trial.request["noise"] = dice.minibatch();
        let rate = 2.0 * dice.spread(1.2, 10.0) / trial.steepest;
        trial.batch_losses(dice, rate)
    }),
    ("High rate, bounded: logistic, unscaled", &[Oscillating], |dice| {
        let trial = Trial::table(dice, Link::Logistic, 30.0);
        trial.true_losses(dice.spread(50.0, 500.0) / trial.steepest)
    }),
    ("High rate, bounded: cycles and chaos", &[Oscillating], |dice| {
        // The wells have curvature 2, so the minimum repels from a rate of 1, and holds the run up to 1.59.
        let start = dice.between(0.3, 1.2);
        Trial::formula(dice, "x^4/4 - x^2/2 + 0.3", start).true_losses(dice.between(1.05, 1.55))
    }),
    ("Leaves the loss's domain", &[SuddenNan], |dice| {
        let (text, start) = (dice.pick(&["sqrt(x)", "x + sqrt(x)", "x^1.5 + x"]), dice.between(2.0, 9.0));
        let trial = Trial::formula(dice, text, start);
        trial.true_losses(dice.spread(3.0, 10.0) * start.powf(1.5) / trial.steps())
    }),
    ("No updates, true or batch loss logged", &[Flat], |dice| {
        let trial = if dice.pick(&[true, false]) { in_batches(dice) } else { any_table(dice) };
        trial.batch_losses(dice, 1e-30)
    }),
];

/// A log as it is kept: in full, as float32, or to six figures.
fn logged(dice: &mut Dice, loss: Vec<f64>) -> Vec<f64> {
    let keep: fn(f64) -> f64 = dice.pick(&[|x| x, |x| f64::from(x as f32), |x| format!("{x:.5e}").parse().unwrap()]);
    loss.into_iter().map(keep).collect()
}

#[test]
fn nine_in_ten_are_right_and_no_healthy_run_is_called_diverging() {
    println!("| cause | {} |", COLUMNS.map(|name| serde_json::json!(name).as_str().unwrap().to_owned()).join(" | "));
    println!("| --- |{}", " ---: |".repeat(COLUMNS.len()));
    let (mut right, mut false_alarms) = (0, 0);
    for ((name, answers, make), row) in CAUSES.iter().zip(0..) {
        let judge = |seed: u64| {
            let mut dice = Dice::new(seed * 100 + row);
            let loss = make(&mut dice);
            diagnose(logged(&mut dice, loss).into(), None).diagnosis
        };
        let found: Vec<Diagnosis> = (FIRST_SEED..FIRST_SEED + RUNS).map(judge).collect();
        let count = |column: Diagnosis| found.iter().filter(|&&diagnosis| diagnosis == column).count();
        let cells = COLUMNS.map(|column| match (count(column), answers.contains(&column)) {
            (0, _) => String::new(),
            (count, true) => format!("**{count}**"),
            (count, false) => count.to_string(),
        });
        println!("| {name} | {} |", cells.join(" | "));
        right += answers.iter().map(|&answer| count(answer)).sum::<usize>();
        false_alarms += if HEALTHY.contains(&answers[0]) { count(Diverging) } else { 0 };
    }
    let total = CAUSES.len() * RUNS as usize;
    println!("\n{right} of {total} are right.");
    assert!(10 * right >= 9 * total);
    assert_eq!(false_alarms, 0);
}
