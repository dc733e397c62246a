//! The result, found a second way. A check says so if the two ways disagree.

use super::latex::{equals, is, number};
use super::quadratic::{relation, written};
use super::{Check, WorkedRun, Worksheet};
use crate::homework::closed::Closed;
use crate::homework::replay::Quantity;
use crate::number::{Number, Scalar, distance, norm};

fn values(numbers: &[Number]) -> Vec<f64> {
    numbers.iter().map(Number::value).collect()
}

impl Worksheet<'_> {
    /// The loss at the start and at the last point that was worked.
    fn loss_line(&self, run: &WorkedRun) -> Option<String> {
        let loss = |step: usize| {
            Some(format!(
                "f({}) {}",
                self.symbols.at(step),
                equals(&Quantity::Loss.at(self.task, &run.snapshots[step].point)?)
            ))
        };
        let last = run.snapshots.len() - 1;
        Some(format!("{}, \\quad {}", loss(0).filter(|_| last > 0)?, loss(last)?))
    }

    /// The closed form against the last update that was worked.
    fn by_closed_form(&self, run: &WorkedRun, forms: &[Closed]) -> Check {
        let step = run.snapshots.len() - 1;
        let (by_formula, by_updates): (Vec<Number>, _) =
            (forms.iter().map(|form| form.at(step)).collect(), &run.snapshots[step].point);
        let size = norm(run.snapshots.iter().flat_map(|snapshot| &snapshot.point).map(Number::value));
        let agrees = distance(&values(&by_formula), &values(by_updates)) <= 1e-8 * size;
        let line = |((name, form), value): ((&String, &Closed), &Number)| {
            let filled = written(form, &step.to_string(), step);
            let value = if value.value().abs() <= 1e-13 * size && !value.is_exact() { &Number::zero() } else { value };
            let working = match relation(form) {
                _ if filled == number(value) => is(value),
                "=" => format!("= {filled} {}", is(value)),
                nearly => format!("{nearly} {filled} {nearly} {}", number(value)),
            };
            format!("{} {working}", super::latex::Symbols::stepped(name, step))
        };
        let lines: Vec<String> =
            self.symbols.names.iter().zip(forms).zip(&by_formula).map(line).chain(self.loss_line(run)).collect();
        let outcome = if agrees {
            "It gives the same point as the updates did"
        } else {
            "Rounding parts it from the updates, so trust those"
        };
        Check::new(format!("Put t = {step} into the closed form. {outcome}."), &lines)
    }

    /// The gradient at the start against a difference of the loss, along the first parameter that has a slope.
    fn by_difference(&self, run: &WorkedRun) -> Check {
        let mut probe = self.task.loss().probe::<f64>();
        let start = self.task.problem().rounded_start();
        let gradient = probe.gradient(&start);
        let place = gradient.iter().take(super::MOST_SHOWN).position(|slope| *slope != 0.0).unwrap_or(0);
        let reach = crate::number::round_to(1e-5 * start[place].abs().max(1.0), 1);
        let mut shifted = |by: f64| {
            let mut point = start.clone();
            point[place] += by;
            probe.value(&point)
        };
        let slope = gradient[place];
        let difference = (shifted(reach) - shifted(-reach)) / (2.0 * reach);
        let agrees = (difference - slope).abs() <= 1e-4 * slope.abs() + 1e-7 * shifted(0.0).abs().max(1.0);
        let name = &self.symbols.names[place];
        let shown = Number::typed(crate::number::round_to(difference, 6));
        let line = format!(
            "\\frac{{f({name} + \\delta) - f({name} - \\delta)}}{{2 \\delta}} \\approx {}, \\quad \\frac{{\\partial f}}{{\\partial {name}}} {}, \\quad \\delta = {}",
            number(&shown),
            is(&Number::inexact(slope)),
            number(&Number::typed(reach))
        );
        let outcome = if agrees {
            "It agrees with the derivative, on which every update rests"
        } else {
            "It differs from the derivative, so the loss has a kink, a sharp bend or the end of its domain there"
        };
        Check::new(
            format!("Measure the slope at the start from the loss alone, a little to each side. {outcome}."),
            &[line].into_iter().chain(self.loss_line(run)).collect::<Vec<_>>(),
        )
    }

    pub fn check(&self, run: &WorkedRun) -> Check {
        match &run.closed {
            Some(forms) if run.snapshots.len() > 1 => self.by_closed_form(run, forms),
            _ => self.by_difference(run),
        }
    }
}
