//! Seeded runs of the engine on random problems.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};
use stepsize::api::{Call, ROUTES};
use stepsize::budget::Budget;
use stepsize::render::Out;

/// The JSON that a route answers with.
pub fn ask(path: &str, request: &Value) -> Value {
    let route = ROUTES.iter().find(|route| route.path == path).unwrap();
    let (budget, mut out) = (Budget::default(), Out::whole());
    let call = Call { body: request.to_string().into(), ..Call::default() };
    (route.answer)(call, &budget).unwrap().write(&budget, &mut out).unwrap();
    serde_json::from_slice(&out.finish().unwrap()).unwrap()
}

/// Null is NaN.
pub fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|number| number.as_f64().unwrap_or(f64::NAN)).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    Identity,
    Logistic,
}

const ROWS: usize = 200;

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * (f64::from(self.0.next_u32()) + 0.5) / 2f64.powi(32)
    }

    /// Even on a logarithmic scale.
    pub fn spread(&mut self, low: f64, high: f64) -> f64 {
        libm::exp(self.between(libm::log(low), libm::log(high)))
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0.0, choices.len() as f64) as usize]
    }

    pub fn normal(&mut self) -> f64 {
        (-2.0 * libm::log(self.between(0.0, 1.0))).sqrt() * libm::cos(self.between(0.0, std::f64::consts::TAU))
    }

    pub fn minibatch(&mut self) -> Value {
        json!({"minibatch": {"size": self.pick(&[8, 16, 32, 64])}})
    }
}

/// A problem, with the least and the greatest curvature of its loss (for logistic regression, of the bound on it).
pub struct Trial {
    pub request: Value,
    pub steps: usize,
    /// The features and the target, for a table.
    table: Option<(Link, Vec<Vec<f64>>, Vec<f64>)>,
    pub flattest: f64,
    pub steepest: f64,
}

impl Trial {
    /// A linear model of one to five normal features, the first of them `stretch` times as large, from zero.
    pub fn table(dice: &mut Dice, link: Link, stretch: f64) -> Self {
        let (count, scatter) = (dice.pick(&[1, 2, 3, 5]), dice.spread(0.05, 1.0));
        let mut target: Vec<f64> = (0..ROWS).map(|_| 0.5 + scatter * dice.normal()).collect();
        let mut features = Vec::new();
        for index in 0..count {
            let weight = dice.pick(&[-1.0, 1.0]) * dice.between(1.5, 3.0);
            let size = dice.spread(0.6, 1.6) * if index == 0 { stretch } else { 1.0 };
            let draws: Vec<f64> = (0..ROWS).map(|_| dice.normal()).collect();
            target.iter_mut().zip(&draws).for_each(|(y, x)| *y += weight * x);
            features.push(draws.iter().map(|x| size * x).collect());
        }
        if link == Link::Logistic {
            target.iter_mut().for_each(|y| *y = f64::from(*y + 1.7 * dice.normal() > 0.0));
        }
        let x: Vec<Vec<f64>> =
            (0..ROWS).map(|row| features.iter().map(|column: &Vec<f64>| column[row]).collect()).collect();
        let kind = if link == Link::Logistic { "logistic" } else { "least_squares" };
        let loss = json!({kind: {"x": x, "y": target}});
        let curvature = &ask("/stability-bound", &json!({"loss": loss}))["curvature"];
        let [flattest, steepest] = ["min", "max"].map(|end| curvature[end].as_f64().unwrap());
        Self { flattest, steepest, table: Some((link, features, target)), ..Self::new(loss, 0.0, dice) }
    }

    pub fn formula(dice: &mut Dice, text: &str, start: f64) -> Self {
        Self::new(json!(text), start, dice)
    }

    fn new(loss: Value, start: f64, dice: &mut Dice) -> Self {
        let steps = dice.spread(30.0, 1000.0) as usize;
        let request = json!({"loss": loss, "start": start, "seed": dice.0.next_u64() >> 11, "verdict": false});
        Self { request, steps, table: None, flattest: f64::NAN, steepest: f64::NAN }
    }

    pub fn steps(&self) -> f64 {
        self.steps as f64
    }

    pub fn using(mut self, optimizer: &str) -> Self {
        self.request["optimizer"] = json!(optimizer);
        self
    }

    fn series(&self, rate: f64) -> Value {
        let mut request = self.request.clone();
        (request["learning_rate"], request["steps"], request["max_points"]) =
            (json!(rate), json!(self.steps), json!(self.steps + 2));
        ask("/trajectory", &request)["series"].take()
    }

    /// The loss on all the data at each step. A run that the engine ended early goes on as NaN, as a plain loop does.
    pub fn true_losses(&self, rate: f64) -> Vec<f64> {
        let mut loss = numbers(&self.series(rate)["loss"]);
        loss.resize(self.steps + 1, f64::NAN);
        loss
    }

    /// What a training loop logs: at each step, the loss on one random batch.
    pub fn batch_losses(&self, dice: &mut Dice, rate: f64) -> Vec<f64> {
        let (Some(size), Some((link, features, target))) =
            (self.request["noise"]["minibatch"]["size"].as_u64(), &self.table)
        else {
            return self.true_losses(rate);
        };
        let parameters: Vec<Vec<f64>> =
            self.series(rate)["parameters"].as_object().unwrap().values().map(numbers).collect();
        let (intercept, weights) = parameters.split_last().unwrap();
        let mut row_loss = |step: usize| {
            let row = dice.between(0.0, ROWS as f64) as usize;
            let terms = weights.iter().zip(features).map(|(weight, feature)| weight[step] * feature[row]);
            let (score, target) = (intercept[step] + terms.sum::<f64>(), target[row]);
            match link {
                Link::Identity => (score - target).powi(2),
                Link::Logistic => score.max(0.0) + libm::log1p(libm::exp(-score.abs())) - target * score,
            }
        };
        (0..intercept.len()).map(|step| (0..size).map(|_| row_loss(step)).sum::<f64>() / size as f64).collect()
    }
}
