//! Networks at known multiples of their best rate, judged from the logs that their training wrote.

use serde_json::json;

use crate::FIRST_SEED;
use crate::classifier::{Activation, Classifier, Epoch, log_by_batch, log_by_epoch};
use crate::runs::{Dice, ask};

const NETWORKS: u64 = 60;

/// A network, and the rate among half decades at which its held-out loss ends lowest.
struct Tuned {
    network: Classifier,
    best: f64,
}

impl Tuned {
    fn draw(dice: &mut Dice) -> Self {
        let activation = dice.pick(&[Activation::Relu, Activation::Relu, Activation::Tanh]);
        let network = Classifier::draw(dice, activation);
        let mut end = |rate: f64| {
            let run = network.train(dice, |_| rate);
            run.iter().rev().take(3).map(|epoch| epoch.held_out_loss).sum::<f64>()
        };
        let ends = [0.003, 0.01, 0.03, 0.1, 0.3, 1.0].map(|rate| (rate, end(rate)));
        let (best, _) = ends.into_iter().filter(|(_, end)| end.is_finite()).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        Self { network, best }
    }

    fn at(&self, dice: &mut Dice, low: f64, high: f64) -> Vec<Epoch> {
        let rate = self.best * dice.spread(low, high);
        self.network.train(dice, |_| rate)
    }

    fn decaying(&self, dice: &mut Dice, low: f64, high: f64) -> Vec<Epoch> {
        let (rate, steps) = (self.best * dice.spread(low, high), self.network.steps() as f64);
        let cosine: fn(f64) -> f64 = |done| 0.5 + 0.5 * libm::cos(std::f64::consts::PI * done);
        let schedule = dice.pick(&[cosine, |done| libm::pow(0.1, (3.0 * done).floor()), |done| 1.0 - done]);
        self.network.train(dice, |step| rate * schedule(step as f64 / steps))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Health {
    Healthy,
    TooLow,
    TooHigh,
    Overfitted,
}

impl Health {
    fn right_action(self) -> &'static str {
        match self {
            Self::Healthy => "keep",
            Self::TooLow => "raise_rate",
            Self::TooHigh => "lower_rate",
            Self::Overfitted => "stop_early",
        }
    }

    /// To say that the log does not tell is a miss, but does no harm.
    fn is_harmed_by(self, diagnosis: &str, action: &str) -> bool {
        match self {
            Self::TooHigh => action == "raise_rate" || (action == "keep" && diagnosis != "undetermined"),
            _ => action == "lower_rate",
        }
    }
}

/// A cause, and a way to make a run that has it, if this network can.
type Cause = (&'static str, Health, fn(&Tuned, &mut Dice) -> Option<Vec<Epoch>>);

const CAUSES: [Cause; 8] = [
    ("Good: 0.5 to 1 times the best rate", Health::Healthy, |tuned, dice| Some(tuned.at(dice, 0.5, 1.0))),
    ("Good, with a decaying schedule", Health::Healthy, |tuned, dice| Some(tuned.decaying(dice, 0.7, 1.5))),
    ("Blown up by three long steps, and recovered", Health::Healthy, |tuned, dice| {
        let (rate, before) = (0.5 * tuned.best, tuned.network.epochs / 3);
        let from = tuned.network.steps() / tuned.network.epochs * before;
        let blown = |factor: f64| {
            tuned.network.train(dice, |step| if (from..from + 3).contains(&step) { factor * rate } else { rate })
        };
        let mut runs = [30.0, 100.0, 300.0].into_iter().map(blown);
        let run = runs.find(|run| run[before].loss() > 2.0 * run[before - 1].loss())?;
        (run.last()?.accuracy > run[before - 1].accuracy - 0.02).then_some(run)
    }),
    ("Too low: 0.001 to 0.01 times", Health::TooLow, |tuned, dice| Some(tuned.at(dice, 0.001, 0.01))),
    ("Too low, with a decaying schedule", Health::TooLow, |tuned, dice| Some(tuned.decaying(dice, 0.002, 0.01))),
    ("Too high: 100 to 300 times", Health::TooHigh, |tuned, dice| {
        // An easy problem is now and then solved at any rate.
        Some(tuned.at(dice, 100.0, 300.0)).filter(|run| run[run.len() - 1].accuracy < 0.95)
    }),
    ("Dead units: one answer for all", Health::TooHigh, |tuned, dice| {
        let mut runs = [10.0, 30.0, 100.0].into_iter().map(|factor| tuned.at(dice, factor, 1.5 * factor));
        runs.find(|run| run.iter().rev().take(3).all(|epoch| epoch.has_one_answer))
    }),
    ("Overfitting: few rows, noisy labels", Health::Overfitted, |tuned, dice| {
        let run = tuned.network.starved(dice).train(dice, |_| 0.7 * tuned.best);
        // It has learned by heart if it gets fewer held-out answers right than it once did.
        let most = run.iter().map(|epoch| epoch.accuracy).fold(0.0, f64::max);
        run.iter().rev().take(10).all(|epoch| epoch.accuracy < most - 0.04).then_some(run)
    }),
];

#[derive(Clone, Copy, Default)]
struct Tally {
    logs: usize,
    right: usize,
    harmful: usize,
}

impl Tally {
    fn add(self, other: Self) -> Self {
        Self { logs: self.logs + other.logs, right: self.right + other.right, harmful: self.harmful + other.harmful }
    }

    fn of(log: &str, health: Health) -> Self {
        let reply = ask("/diagnose", &json!({ "log": log }));
        let [diagnosis, action] = ["diagnosis", "action"].map(|field| reply[field].as_str().unwrap());
        let right = action == health.right_action();
        Self { logs: 1, right: right.into(), harmful: health.is_harmed_by(diagnosis, action).into() }
    }
}

#[test]
fn nine_in_ten_are_right_and_hardly_any_advice_is_harmful() {
    let mut tallies = [[Tally::default(); 2]; CAUSES.len()];
    for seed in FIRST_SEED..FIRST_SEED + NETWORKS {
        let mut dice = Dice::new(seed);
        let tuned = Tuned::draw(&mut dice);
        for ((_, health, make), [by_epoch, by_batch]) in CAUSES.iter().zip(&mut tallies) {
            if let Some(run) = make(&tuned, &mut dice) {
                *by_epoch = by_epoch.add(Tally::of(&log_by_epoch(&run), *health));
                *by_batch = by_batch.add(Tally::of(&log_by_batch(&run), *health));
            }
        }
    }

    println!("| cause | right action | runs | right by epoch | right by batch | harmful |");
    println!("| --- | --- | ---: | ---: | ---: | ---: |");
    let (mut all, mut healthy) = (Tally::default(), Tally::default());
    for ((name, health, _), [by_epoch, by_batch]) in CAUSES.iter().zip(tallies) {
        let (both, action) = (by_epoch.add(by_batch), health.right_action());
        println!(
            "| {name} | `{action}` | {} | {} | {} | {} |",
            by_epoch.logs, by_epoch.right, by_batch.right, both.harmful
        );
        all = all.add(both);
        healthy = if *health == Health::Healthy { healthy.add(both) } else { healthy };
    }
    let called_sick = healthy.logs - healthy.right;
    println!(
        "\n{} of {} are right, {} harmful; {called_sick} of {} healthy are called sick.",
        all.right, all.logs, all.harmful, healthy.logs
    );
    assert!(tallies.iter().all(|[by_epoch, _]| by_epoch.logs > 0));
    assert!(10 * all.right >= 9 * all.logs && 100 * all.harmful <= all.logs && 50 * called_sick <= healthy.logs);
}
