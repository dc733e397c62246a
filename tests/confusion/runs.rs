//! Seeded runs of the engine on random problems.

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use stepsize::budget::{Budget, Limits};
use stepsize::descent::{Convention, Detail, Method, Noise, Optimizer, Problem, Recorded, Wanted, record};
use stepsize::formula::{Declared, Formula};
use stepsize::loss::{LinearModel, Link, Loss, Reduction, Scaling, Settings};
use stepsize::number::{Number, Scalar};
use stepsize::table::Dataset;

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

    fn normal(&mut self) -> f64 {
        (-2.0 * libm::log(self.between(0.0, 1.0))).sqrt() * libm::cos(self.between(0.0, std::f64::consts::TAU))
    }

    pub fn minibatch(&mut self) -> Option<Noise> {
        Some(Noise::Minibatch { size: self.pick(&[8, 16, 32, 64]), shuffles: true })
    }
}

/// A problem, with the least and the greatest curvature of its loss (for logistic regression, of the bound on it).
pub struct Trial {
    pub problem: Problem,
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
        let settings = Settings {
            link,
            intercept: true,
            reduction: Reduction::Mean,
            scaling: Scaling::None,
            degree: 1,
            ridge: Number::zero(),
        };
        let model =
            LinearModel::new(Arc::new(Dataset { features, target, ..Dataset::default() }), Arc::default(), settings);
        let loss = Loss::from_model(model, &Budget::default()).unwrap();
        let ceiling = loss.ceiling();
        let (flattest, steepest) = ceiling.or(loss.quadratic()).unwrap().positive_range().unwrap();
        Self { flattest: flattest.value(), steepest: steepest.value(), ..Self::new(loss, 0.0, dice) }
    }

    pub fn formula(dice: &mut Dice, text: &str, start: f64) -> Self {
        let formula = Formula::parse(text, Declared::Some(&[]), &Limits::DEFAULT).unwrap();
        Self::new(Loss::from_formula(formula, &Budget::default()).unwrap(), start, dice)
    }

    fn new(loss: Loss, start: f64, dice: &mut Dice) -> Self {
        let problem = Problem {
            start: vec![Number::typed(start); loss.size()],
            loss: Arc::new(loss),
            steps: dice.spread(30.0, 1000.0) as usize,
            optimizer: Optimizer::with_defaults(Method::Gd, Convention::Pytorch),
            schedule: None,
            is_guarded: false,
            noise: None,
            seed: dice.0.next_u64(),
            stop: None,
        };
        Self { problem, flattest: f64::NAN, steepest: f64::NAN }
    }

    pub fn steps(&self) -> f64 {
        self.problem.steps as f64
    }

    pub fn using(mut self, method: Method) -> Self {
        self.problem.optimizer = Optimizer::with_defaults(method, Convention::Pytorch);
        self
    }

    fn series(&self, rate: f64) -> Recorded {
        let keep = Wanted::points(self.problem.steps + 2);
        record(&self.problem, &Number::typed(rate), Detail::Status, keep, &Budget::default(), |_| ()).unwrap().0
    }

    /// The loss on all the data at each step. A run that the engine ended early goes on as NaN, as a plain loop does.
    pub fn true_losses(&self, rate: f64) -> Vec<f64> {
        let mut loss = self.series(rate).loss;
        loss.resize(self.problem.steps + 1, f64::NAN);
        loss
    }

    /// What a training loop logs: at each step, the loss on one random batch.
    pub fn batch_losses(&self, dice: &mut Dice, rate: f64) -> Vec<f64> {
        let (Some(Noise::Minibatch { size, .. }), Some(model)) = (&self.problem.noise, self.problem.loss.model())
        else {
            return self.true_losses(rate);
        };
        let series = self.series(rate);
        let (intercept, weights) = series.parameters.split_last().unwrap();
        let mut row_loss = |step: usize| {
            let row = dice.between(0.0, ROWS as f64) as usize;
            let terms = weights.iter().zip(&model.data.features).map(|(weight, feature)| weight[step] * feature[row]);
            let (score, target) = (intercept[step] + terms.sum::<f64>(), model.data.target[row]);
            match model.settings.link {
                Link::Identity => (score - target).powi(2),
                Link::Logistic => score.max(0.0) + libm::log1p(libm::exp(-score.abs())) - target * score,
            }
        };
        (0..series.loss.len()).map(|step| (0..*size).map(|_| row_loss(step)).sum::<f64>() / *size as f64).collect()
    }
}
