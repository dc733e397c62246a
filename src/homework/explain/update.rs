//! One update, with its numbers put in.

use super::latex::{Symbols, equals, factor, is, long_vector, operand, relation, vector};
use super::{Snapshot, Worksheet};
use crate::descent::{Convention, Method};
use crate::loss::{Link, Scaling};
use crate::number::{Number, Scalar, distance, norm};

/// Of a longer table or batch, only so many rows are shown.
const MOST_ROWS: usize = 8;

fn each(values: &[Number], change: impl Fn(Number) -> Number) -> Vec<Number> {
    values.iter().cloned().map(change).collect()
}

/// Whether `keep · old + share · input` is `new`. Working is shown only where it holds.
fn is_mix(keep: &Number, old: &[Number], share: &Number, input: &[Number], new: &[Number]) -> bool {
    let mixed: Vec<f64> =
        old.iter().zip(input).map(|(old, input)| keep.value() * old.value() + share.value() * input.value()).collect();
    let new: Vec<f64> = new.iter().map(Number::value).collect();
    mixed.len() == new.len()
        && distance(&mixed, &new) <= 1e-6 * norm(new.iter().copied().chain(old.iter().map(Number::value)))
}

#[derive(Clone, Copy, PartialEq)]
enum Input {
    Gradient,
    Square,
    SquaredStep,
}

/// One of the things that a rule remembers: `keep` of the old value, and `share` of the gradient or of its square.
struct Memory {
    symbol: &'static str,
    keep: Number,
    share: Number,
    input: Input,
}

/// The update from step number `step`.
pub struct Update<'a> {
    pub sheet: &'a Worksheet<'a>,
    pub step: usize,
    pub before: &'a Snapshot,
    pub after: &'a Snapshot,
}

impl Update<'_> {
    fn setting(&self, name: &str) -> Number {
        self.sheet.task.problem().optimizer.setting(name).cloned().unwrap_or_else(Number::zero)
    }

    /// A table's rows that the update used, and their residuals.
    fn row_lines(&self) -> Vec<String> {
        let task = self.sheet.task;
        let step = self.step;
        let count =
            self.after.rows.as_ref().map(Vec::len).or(task.loss().model().map(|model| model.rows())).unwrap_or(0);
        let shown: Vec<usize> = match &self.after.rows {
            Some(rows) => rows.iter().take(MOST_ROWS).map(|row| *row as usize).collect(),
            None => (0..count.min(MOST_ROWS)).collect(),
        };
        let dots = if count > MOST_ROWS { ", \\dots" } else { "" };
        let noun = if count == 1 { "row" } else { "rows" };
        let numbers = shown.iter().map(|row| (row + 1).to_string()).collect::<Vec<_>>().join(", ");
        let batch = self
            .after
            .rows
            .as_ref()
            .map(|_| format!("B_{{{step}}} = \\left(\\text{{{noun} }} {numbers}{dots}\\right)"));
        let residuals = task.loss().model().filter(|_| !task.problem().optimizer.looks_ahead()).map(|model| {
            let residual = |row: &usize| {
                // Scaling in fractions would go through the whole column for each cell.
                let cell = |place: usize| match model.settings.scaling {
                    Scaling::None => model.column::<Number>(place, *row..row + 1).swap_remove(0),
                    _ => Number::inexact(model.column::<f64>(place, *row..row + 1)[0]),
                };
                let sum = self
                    .before
                    .point
                    .iter()
                    .enumerate()
                    .fold(Number::zero(), |sum, (place, w)| sum + w.clone() * cell(place));
                let prediction = if model.settings.link == Link::Logistic {
                    sum.through(|z| 1.0 / (1.0 + libm::exp(-z)))
                } else {
                    sum
                };
                prediction - model.target::<Number>(*row..row + 1).swap_remove(0)
            };
            let residuals: Vec<Number> = shown.iter().map(residual).collect();
            format!("\\mathbf{{e}}_{{{step}}} {}", long_vector(&residuals, dots))
        });
        let parts: Vec<String> = batch.into_iter().chain(residuals).collect();
        (!parts.is_empty()).then(|| parts.join(", \\quad ")).into_iter().collect()
    }

    fn memories(&self) -> Vec<Memory> {
        let optimizer = &self.sheet.task.problem().optimizer;
        let average = |symbol, name: &str, input| Memory {
            symbol,
            keep: self.setting(name),
            share: Number::one() - self.setting(name),
            input,
        };
        match optimizer.method {
            Method::Momentum | Method::Nesterov => {
                let is_averaged = optimizer.switch && optimizer.method == Method::Momentum;
                let holds_rate = optimizer.convention == Convention::Keras || optimizer.looks_ahead();
                let share = if is_averaged { Number::one() - self.setting("beta") } else { Number::one() };
                let share = if holds_rate { -share * self.after.rate.clone() } else { share };
                vec![Memory { share, ..average("v", "beta", Input::Gradient) }]
            }
            Method::Adagrad => {
                vec![Memory { symbol: "s", keep: Number::one(), share: Number::one(), input: Input::Square }]
            }
            Method::Lion => vec![average("m", "beta2", Input::Gradient)],
            Method::Adadelta => vec![average("s", "decay", Input::Square), average("u", "decay", Input::SquaredStep)],
            Method::Rmsprop => vec![average("s", "decay", Input::Square)],
            Method::Adam | Method::Adamw => {
                vec![average("m", "beta1", Input::Gradient), average("s", "beta2", Input::Square)]
            }
            _ => Vec::new(),
        }
    }

    fn memory_lines(&self) -> Vec<String> {
        let size = self.before.point.len();
        let gradient = &self.after.gradient;
        let is_adam = matches!(self.sheet.task.problem().optimizer.method, Method::Adam | Method::Adamw);
        let line = |(memory, (old, new)): (Memory, (&[Number], &[Number]))| {
            let Memory { keep, share, input, .. } = memory;
            let symbol = self.sheet.symbols.spare(memory.symbol);
            let input = match input {
                Input::Gradient => gradient.clone(),
                Input::Square => each(gradient, Number::squared),
                Input::SquaredStep => {
                    let moves = self.after.point.iter().zip(&self.before.point);
                    moves.map(|(to, from)| ((to.clone() - from.clone()) / self.after.rate.clone()).squared()).collect()
                }
            };
            let times = |weight: &Number, values: &[Number]| match *weight == Number::one() {
                true => operand(values),
                false => format!("{} \\cdot {}", factor(weight), operand(values)),
            };
            let sign = if share.value() < 0.0 { '-' } else { '+' };
            let working = format!(
                "{} {} {sign} {} ",
                relation(&[old, &input]),
                times(&keep, old),
                times(&share.clone().abs(), &input)
            );
            let working = if is_mix(&keep, old, &share, &input, new) { working.as_str() } else { "" };
            let bias = Number::one() - keep.pow(Number::typed((self.step + 1) as f64));
            let corrected = format!(
                ", \\quad \\hat{{{symbol}}}_{{{}}} {}",
                self.step + 1,
                equals(&each(new, |entry| entry / bias.clone()))
            );
            format!("{symbol}_{{{}}} {working}{}{}", self.step + 1, equals(new), if is_adam { &corrected } else { "" })
        };
        self.memories()
            .into_iter()
            .zip(self.before.memory.chunks(size).zip(self.after.memory.chunks(size)))
            .map(line)
            .collect()
    }

    /// The next point: the last one less the rate times a direction, or, where the rule's velocity holds the rate, plus a stride.
    fn next_point(&self) -> String {
        let from = &self.before.point;
        let to = &self.after.point;
        let rate = &self.after.rate;
        let head = self.sheet.symbols.at(self.step + 1);
        let stride: Vec<Number> = to.iter().zip(from).map(|(to, from)| to.clone() - from.clone()).collect();
        let holds_rate = self.memories().first().is_some_and(|memory| memory.share.value() < 0.0);
        if holds_rate || rate.is_zero() {
            return format!(
                "{head} {} {} + {} {}",
                relation(&[from, &stride]),
                vector(from),
                operand(&stride),
                equals(to)
            );
        }
        // A difference of two points has lost digits that the gradient or the velocity still has.
        let known = [&self.after.gradient, &self.after.memory]
            .into_iter()
            .find(|known| known.len() == to.len() && is_mix(&Number::zero(), &stride, &-rate.clone(), known, &stride));
        let is_plain = self.sheet.task.problem().optimizer.method == Method::Gd
            && self.sheet.task.problem().is_plain()
            && self.sheet.task.is_bare();
        let known = known.or(is_plain.then_some(&self.after.gradient));
        let direction = known.cloned().unwrap_or_else(|| each(&stride, |entry| -entry / rate.clone()));
        let relation = relation(&[from, &direction, std::slice::from_ref(rate)]);
        format!("{head} {relation} {} - {} \\cdot {} {}", vector(from), factor(rate), operand(&direction), equals(to))
    }

    pub fn lines(&self) -> Vec<String> {
        let sheet = self.sheet;
        let step = self.step;
        let mut memories = self.memory_lines();
        let name = match memories.is_empty() && !sheet.has_stages() {
            true => sheet.symbols.gradient(&sheet.symbols.at(step)),
            false => Symbols::stepped(&sheet.symbols.spare("g"), step),
        };
        let mut equations = vec![format!("{name} {}", equals(&self.after.gradient))];
        if self.after.slope != self.after.gradient
            && sheet.has_stages()
            && !sheet.task.problem().optimizer.looks_ahead()
        {
            let at = sheet.symbols.at(step);
            let source = if self.after.rows.is_some() {
                format!("\\nabla f_{{B_{{{step}}}}}({at})")
            } else {
                sheet.symbols.gradient(&at)
            };
            equations.insert(0, format!("{source} {}", equals(&self.after.slope)));
        }
        equations.extend(sheet.has_varying_rate().then(|| format!("\\eta_{{{step}}} {}", is(&self.after.rate))));
        let mut lines = self.row_lines();
        if memories.len() > 1 {
            lines.push(std::mem::take(&mut equations).join(", \\quad "));
            lines.append(&mut memories);
        }
        lines.push([equations, memories, vec![self.next_point()]].concat().join(", \\quad "));
        lines
    }
}
