//! Small classifiers on random clusters, trained as a plain loop trains them, with the logs that such a loop writes.

use std::fmt::Write;

use crate::runs::Dice;

const FEATURES: usize = 8;
const BATCH: usize = 32;
const HELD_OUT_ROWS: usize = 200;

type Example = (Vec<f64>, usize);

#[derive(Clone, Copy, PartialEq)]
pub enum Activation {
    Relu,
    Tanh,
}

#[derive(Clone, Copy)]
enum Optimizer {
    Sgd,
    Momentum,
    Adam,
}

#[derive(Clone)]
pub struct Classifier {
    /// The width of each layer, from the features to the classes.
    widths: Vec<usize>,
    activation: Activation,
    optimizer: Optimizer,
    start: Vec<f64>,
    training: Vec<Example>,
    held_out: Vec<Example>,
    pub epochs: usize,
}

/// What a training loop knows at the end of an epoch.
pub struct Epoch {
    /// The loss and the rate of each batch.
    pub batches: Vec<(f64, f64)>,
    pub held_out_loss: f64,
    pub accuracy: f64,
    /// Whether every held-out example gets one and the same answer, as when the units are dead.
    pub has_one_answer: bool,
}

impl Epoch {
    pub fn loss(&self) -> f64 {
        self.batches.iter().map(|(loss, _)| loss).sum::<f64>() / self.batches.len() as f64
    }
}

impl Classifier {
    /// Each class is three clusters, which overlap with the others', so that no rate gets every answer right.
    pub fn draw(dice: &mut Dice, activation: Activation) -> Self {
        let classes = dice.pick(&[2, 3, 5, 10]);
        let centres: Vec<Vec<f64>> = (0..3 * classes).map(|_| (0..FEATURES).map(|_| dice.normal()).collect()).collect();
        let scatter = dice.between(0.5, 0.7);
        let mut example = |row: usize| -> Example {
            (centres[row % centres.len()].iter().map(|x| x + scatter * dice.normal()).collect(), row % classes)
        };
        let training = (0..20 * BATCH).map(&mut example).collect();
        let held_out = (0..HELD_OUT_ROWS).map(&mut example).collect();
        let widths = [&[FEATURES][..], dice.pick(&[&[24][..], &[16, 16]]), &[classes]].concat();
        let mut start = Vec::new();
        for layer in widths.windows(2) {
            let reach = 1.0 / (layer[0] as f64).sqrt();
            start.extend((0..(layer[0] + 1) * layer[1]).map(|_| dice.between(-reach, reach)));
        }
        let optimizer = dice.pick(&[Optimizer::Sgd, Optimizer::Momentum, Optimizer::Adam]);
        Self { widths, activation, optimizer, start, training, held_out, epochs: dice.pick(&[12, 20]) }
    }

    /// With a tenth of the rows, a third of their labels drawn at random, and time to learn them by heart.
    pub fn starved(&self, dice: &mut Dice) -> Self {
        let classes = self.widths[self.widths.len() - 1] as f64;
        let mut training = self.training[..2 * BATCH].to_vec();
        training.iter_mut().step_by(3).for_each(|(_, label)| *label = dice.between(0.0, classes) as usize);
        Self { training, epochs: 10 * self.epochs, ..self.clone() }
    }

    pub fn steps(&self) -> usize {
        self.epochs * self.training.len() / BATCH
    }

    /// The values of each layer, from the features to the scores. A unit's weights are followed by its bias.
    fn forward(&self, parameters: &[f64], features: &[f64]) -> Vec<Vec<f64>> {
        let (mut layers, mut rest) = (vec![features.to_vec()], parameters);
        for (depth, &width) in self.widths.iter().enumerate().skip(1) {
            let inputs = &layers[depth - 1];
            let units = rest.split_off(..(inputs.len() + 1) * width).unwrap().chunks(inputs.len() + 1);
            let sums = units.map(|unit| unit.iter().zip(inputs).fold(unit[inputs.len()], |sum, (w, x)| sum + w * x));
            let activated = |sum: f64| match self.activation {
                _ if depth + 1 == self.widths.len() => sum,
                Activation::Relu => sum.max(0.0),
                Activation::Tanh => libm::tanh(sum),
            };
            layers.push(sums.map(activated).collect());
        }
        layers
    }

    /// Adds one example's share of a batch's gradient, and returns its loss.
    fn learn(&self, parameters: &[f64], (features, label): &Example, gradient: &mut [f64]) -> f64 {
        let mut layers = self.forward(parameters, features);
        let scores = layers.pop().unwrap();
        let total = log_sum_exp(&scores);
        let slope =
            |(class, score): (usize, &f64)| (libm::exp(score - total) - f64::from(class == *label)) / BATCH as f64;
        let mut slopes: Vec<f64> = scores.iter().enumerate().map(slope).collect();
        let mut end = parameters.len();
        for inputs in layers.iter().rev() {
            let (stride, mut back) = (inputs.len() + 1, vec![0.0; inputs.len()]);
            end -= stride * slopes.len();
            for (unit, slope) in slopes.iter().enumerate() {
                let first = end + unit * stride;
                gradient[first + inputs.len()] += slope;
                for (place, input) in inputs.iter().enumerate() {
                    gradient[first + place] += slope * input;
                    back[place] += slope * parameters[first + place];
                }
            }
            let derivative =
                |x: f64| if self.activation == Activation::Relu { f64::from(x > 0.0) } else { 1.0 - x * x };
            slopes = back.iter().zip(inputs).map(|(slope, &input)| slope * derivative(input)).collect();
        }
        total - scores[*label]
    }

    pub fn train(&self, dice: &mut Dice, rate_at: impl Fn(usize) -> f64) -> Vec<Epoch> {
        let mut parameters = self.start.clone();
        let mut moments = vec![(0.0, 0.0); parameters.len()];
        let (mut order, mut step): (Vec<&Example>, usize) = (self.training.iter().collect(), 0);
        let epoch = |_| {
            (1..order.len()).for_each(|place| order.swap(place, dice.between(0.0, place as f64 + 1.0) as usize));
            let mut batches = Vec::new();
            for batch in order.chunks(BATCH) {
                let mut gradient = vec![0.0; parameters.len()];
                let loss: f64 = batch.iter().map(|example| self.learn(&parameters, example, &mut gradient)).sum();
                let rate = rate_at(step);
                step += 1;
                let unbiased = [0.9, 0.999].map(|beta| 1.0 - libm::pow(beta, step as f64));
                for ((parameter, (sum, square)), slope) in parameters.iter_mut().zip(&mut moments).zip(gradient) {
                    *sum = 0.9 * *sum + slope;
                    *square = 0.999 * *square + 0.001 * slope * slope;
                    *parameter -= rate
                        * match self.optimizer {
                            Optimizer::Sgd => slope,
                            Optimizer::Momentum => *sum,
                            Optimizer::Adam => 0.1 * *sum / unbiased[0] / (f64::sqrt(*square / unbiased[1]) + 1e-8),
                        };
                }
                batches.push((loss / BATCH as f64, rate));
            }
            self.evaluate(&parameters, batches)
        };
        (0..self.epochs).map(epoch).collect()
    }

    fn evaluate(&self, parameters: &[f64], batches: Vec<(f64, f64)>) -> Epoch {
        let (mut epoch, mut answers) =
            (Epoch { batches, held_out_loss: 0.0, accuracy: 0.0, has_one_answer: false }, Vec::new());
        for (features, label) in &self.held_out {
            let scores = self.forward(parameters, features).pop().unwrap();
            let answer = (0..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap();
            epoch.held_out_loss += (log_sum_exp(&scores) - scores[*label]) / HELD_OUT_ROWS as f64;
            epoch.accuracy += f64::from(answer == *label) / HELD_OUT_ROWS as f64;
            answers.push(answer);
        }
        Epoch { has_one_answer: answers.iter().all(|answer| *answer == answers[0]), ..epoch }
    }
}

fn log_sum_exp(scores: &[f64]) -> f64 {
    let highest = scores.iter().copied().fold(f64::MIN, f64::max);
    highest + libm::log(scores.iter().map(|score| libm::exp(score - highest)).sum())
}

/// A row for each epoch, with its mean loss, to four figures.
pub fn log_by_epoch(run: &[Epoch]) -> String {
    let mut log = String::from("epoch,loss,val_loss,val_accuracy,lr\n");
    for (number, epoch) in (1..).zip(run) {
        let (loss, rate) = (epoch.loss(), epoch.batches[0].1);
        writeln!(log, "{number},{loss:.3e},{:.3e},{:.3},{rate:.3e}", epoch.held_out_loss, epoch.accuracy).unwrap();
    }
    log
}

/// A row for each batch, with the held-out loss on an epoch's last.
pub fn log_by_batch(run: &[Epoch]) -> String {
    let (mut log, mut step) = (String::from("step,loss,lr,val_loss"), 0);
    for epoch in run {
        for (loss, rate) in &epoch.batches {
            write!(log, "\n{step},{loss:.3e},{rate:.3e},").unwrap();
            step += 1;
        }
        write!(log, "{:.3e}", epoch.held_out_loss).unwrap();
    }
    log + "\n"
}
