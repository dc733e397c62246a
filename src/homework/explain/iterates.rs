//! The first updates worked in full, and what is read off a run.

use std::cell::RefCell;

use super::latex::{apart_from, equals, is, matrix, nearly, number, relation};
use super::update::Update;
use super::{Snapshot, Step, WorkedRun, Worksheet};
use crate::descent::Measure;
use crate::error::Result;
use crate::homework::Ask;
use crate::homework::answer_key::Question;
use crate::homework::key::Key;
use crate::homework::replay::{Bend, Deviation, Quantity, walk};
use crate::homework::spell::rows_in_words;
use crate::number::{Number, Scalar, lane_of, norm};

impl Worksheet<'_> {
    pub fn snapshots(&self, rate: &Number, last: usize) -> Result<Vec<Snapshot>> {
        let mut snapshots = Vec::new();
        let slope = RefCell::new(Vec::new());
        let note: Bend<Number> = Box::new(|_, _, gradient| *slope.borrow_mut() = lane_of(gradient, 0).collect());
        walk::<Number>(self.task.problem(), rate, Some(note), last, self.budget, |_, run| {
            snapshots.push(Snapshot {
                point: lane_of(&run.state().point, 0).collect(),
                memory: lane_of(&run.state().memory, 0).collect(),
                slope: slope.take(),
                gradient: lane_of(run.used_gradient(), 0).collect(),
                rate: run.state().step_rate().get(0),
                rows: run.used_rows().map(<[u32]>::to_vec),
            });
        })?;
        Ok(snapshots)
    }

    pub fn rounded_end(&self, rate: &Number, step: usize) -> Result<Option<Vec<Number>>> {
        let end = self.task.method(Deviation::None).points(rate.value(), None, step, step, self.budget)?.pop();
        Ok(end.map(|point| point.into_iter().map(Number::inexact).collect()))
    }

    pub fn iterates(&self, run: &WorkedRun) -> Step {
        let mut lines = vec![format!("{} {}", self.symbols.at(0), equals(&run.snapshots[0].point))];
        for (step, pair) in run.snapshots.windows(2).enumerate() {
            lines.extend(Update { sheet: self, step, before: &pair[0], after: &pair[1] }.lines());
        }
        lines.extend(
            run.end.iter().map(|(step, point)| format!("\\dots \\quad {} {}", self.symbols.at(step), nearly(point))),
        );
        let why = match self.symbols.is_single() {
            true => "The gradient depends on the point, so it is worked out afresh for each update.",
            false => {
                "The gradient depends on the point, so it is worked out afresh for each update, and all of it before any parameter moves."
            }
        };
        Step::new("The first iterates", "Begin at the start, and apply the rule again and again.", &lines, why)
    }

    /// The gradient or the loss at a step, for a question that asks for it.
    pub fn reading(&self, question: &Question, step: usize) -> Result<Option<Step>> {
        let Key::Run(key) = &question.key else { return Ok(None) };
        let at = self.symbols.at(step);
        let (name, symbol) = match (key.quantity, &key.batch) {
            (Quantity::Gradient, Some(rows)) => {
                (format!("gradient of {}", rows_in_words(rows)), format!("\\nabla f_{{B_{{{step}}}}}({at})"))
            }
            (Quantity::Gradient, None) => ("gradient".into(), self.symbols.gradient(&at)),
            (Quantity::Loss, _) => ("loss".into(), format!("f({at})")),
            (Quantity::Iterate, _) => return Ok(None),
        };
        self.budget.spend(self.task.walk_cost(step))?;
        let line = |point: Vec<Number>| {
            Some(format!("{at} {}, \\quad {symbol} {}", nearly(&point), nearly(&key.exactly_at(self.task, &point)?)))
        };
        let title = if key.quantity == Quantity::Loss { "The loss there" } else { "The gradient there" };
        let why = format!("Step {step} is the point after that many updates; the start is step 0.");
        let line = self.task.iterates(step, step, self.budget)?.pop().and_then(line);
        Ok(line.map(|line| Step::new(title, format!("Put the point into the {name}."), &[line], why)))
    }

    pub fn hessian(&self, question: &Question, step: usize) -> Step {
        let entries = question.key.targets()[0].centre();
        let rows: Vec<Vec<Number>> = entries.chunks(self.task.loss().size()).map(<[Number]>::to_vec).collect();
        let line = match &entries[..] {
            [only] => format!("f''({}) {}", self.symbols.at(step), is(only)),
            _ => format!("H({}) {} {}", self.symbols.at(step), relation(&[&entries]), matrix(&rows)),
        };
        let why = "The entry in row i and column j says how fast the slope in parameter i changes with parameter j.";
        Step::new("The Hessian there", "Differentiate the gradient again, and put the point in.", &[line], why)
    }

    /// A measure at `point`, with its symbol. Some need the point before.
    fn measured(
        &self,
        measure: Measure,
        step: usize,
        point: &[Number],
        before: Option<&[Number]>,
    ) -> Option<(String, f64)> {
        let loss = self.task.goal();
        let at = self.symbols.at(step);
        let values = |point: &[Number]| point.iter().map(Number::value).collect::<Vec<f64>>();
        let gaps = |other: &[Number]| {
            point.iter().zip(other).map(|(w, other)| (w.value() - other.value()).abs()).collect::<Vec<f64>>()
        };
        let length =
            |inside: String| if self.symbols.is_single() { format!("|{inside}|") } else { format!("\\|{inside}\\|") };
        let value = |point: &[Number]| loss.probe().value(&values(point));
        let earlier = self.symbols.at(step.saturating_sub(1));
        Some(match measure {
            Measure::Loss => (format!("f({at})"), value(point)),
            Measure::GradientNorm => {
                (length(self.symbols.gradient(&at)), norm(loss.probe().gradient(&values(point)).into_iter()))
            }
            Measure::LossChange => (format!("|f({at}) - f({earlier})|"), (value(point) - value(before?)).abs()),
            Measure::StepLength => (length(format!("{at} - {earlier}")), norm(gaps(before?).into_iter())),
            Measure::MaxDistance => {
                let largest = gaps(&loss.minimum_near(point)?).into_iter().fold(0.0, f64::max);
                (format!("\\|{at} - {}^{{*}}\\|_{{\\infty}}", self.symbols.point), largest)
            }
            Measure::Distance => (
                length(format!("{at} - {}^{{*}}", self.symbols.point)),
                norm(gaps(&loss.minimum_near(point)?).into_iter()),
            ),
        })
    }

    /// The two points between which a measure first gets below its bar.
    pub fn crossing(&self, ask: &Ask, rate: &Number, count: usize) -> Result<Option<Step>> {
        let Ask::StepsTo { measure, below } = ask else { return Ok(None) };
        self.budget.spend(self.task.walk_cost(count) * 4.0)?;
        let mut lines = Vec::new();
        for step in count.saturating_sub(1)..=count {
            let Some(point) = self.rounded_end(rate, step)? else { return Ok(None) };
            let before = step.checked_sub(1).map(|before| self.rounded_end(rate, before)).transpose()?.flatten();
            let side = if step == count { "<" } else { "\\ge" };
            let measured = self.measured(*measure, step, &point, before.as_deref()).map(|(symbol, value)| {
                let value = apart_from(&Number::inexact(value), &[below.value()]);
                format!(", \\quad {symbol} {value} {side} {}", number(below))
            });
            lines.push(format!("{} {}{}", self.symbols.at(step), nearly(&point), measured.unwrap_or_default()));
        }
        let why = "The count is the first step that is strictly below, so the step before it must still fail.";
        Ok(Some(Step::new(
            "Where it crosses",
            "Go on until the measure is below the value, and compare with the step before.",
            &lines,
            why,
        )))
    }

    /// What a rate or a start must satisfy to reach a target.
    pub fn equation(&self, ask: &Ask) -> Option<Step> {
        let (step, unknown) = match ask {
            Ask::RateReaching { step, .. } => (*step, "\\eta".to_string()),
            Ask::StartReaching { step, .. } => (*step, self.symbols.at(0)),
            _ => return None,
        };
        let lines = [format!("{}\\left({unknown}\\right) = \\mathrm{{target}}", self.symbols.at(step))];
        let why = "With the unknown kept as a symbol, each update is a formula in it, and reaching the target is an equation.";
        Some(Step::new(
            "The equation",
            "Make the updates with the unknown as a symbol, set the result equal to the target, and solve.",
            &lines,
            why,
        ))
    }
}
