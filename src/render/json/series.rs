//! A trajectory as JSON, a column at a time. Printing takes longer than the run, so it starts while the run goes on.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::value;
use crate::analysis::trajectory::{Series, Trajectory};
use crate::budget::Cost;
use crate::descent::STRETCH;
use crate::error::Result;
use crate::render::Out;
use crate::render::digits::{LONGEST_NUMBER, print_numbers};

/// The most stretches that are held as text.
const MOST_AHEAD: usize = 40;

/// Stretches of a series' columns that were printed during its run.
#[derive(Default)]
pub struct PrintedAhead(Mutex<HashMap<(usize, usize), Vec<u8>>>);

impl PrintedAhead {
    /// The most memory that it takes, for a series of so many steps.
    pub fn cost(steps: usize, columns: usize) -> Cost {
        Cost::memory(((steps / STRETCH * columns).min(MOST_AHEAD) * STRETCH * (LONGEST_NUMBER + 1)) as f64)
    }

    fn texts(&self) -> MutexGuard<'_, HashMap<(usize, usize), Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Serves as a [`Meanwhile`](crate::descent::Meanwhile).
    pub fn print(&self, (column, stretch): (usize, usize), numbers: &[f64]) {
        if self.texts().len() < MOST_AHEAD {
            let mut text = opening(stretch).into();
            print_numbers(&mut text, numbers);
            self.texts().insert((column, stretch), text);
        }
    }
}

fn opening(stretch: usize) -> &'static str {
    if stretch == 0 { "[" } else { "," }
}

/// Writes what [`json`](super::json) would.
pub fn trajectory(reply: &Trajectory, ahead: &PrintedAhead, out: &mut Out) -> Result<()> {
    let Trajectory { problem, series, outcome, verdict, notes, source: _ } = reply;
    let Series { step, parameters, loss, gradient_norm, learning_rate } = series;
    let (mut texts, mut number) = (std::mem::take(&mut *ahead.texts()), 0);
    let mut column = |before: &str, numbers: &[f64], out: &mut Out| {
        out.text(before);
        for (stretch, numbers) in numbers.chunks(STRETCH).enumerate() {
            if let Some(text) = texts.remove(&(number, stretch)) {
                out.part(text);
            } else {
                out.text(opening(stretch));
                out.numbers(numbers);
            }
        }
        out.text("]");
        number += 1;
    };
    out.text(r#"{"problem":"#);
    value(problem, out)?;
    out.text(r#","series":{"step":["#);
    out.whole_numbers(step);
    for (place, (name, values)) in parameters.iter().enumerate() {
        out.text(if place == 0 { r#"],"parameters":{"# } else { "," });
        value(name, out)?;
        column(":", values, out);
    }
    column(r#"},"loss":"#, loss, out);
    column(r#","gradient_norm":"#, gradient_norm, out);
    if let Some(rates) = learning_rate {
        column(r#","learning_rate":"#, rates, out);
    }
    out.text(r#"},"outcome":"#);
    value(outcome, out)?;
    if let Some(verdict) = verdict {
        out.text(r#","verdict":"#);
        value(verdict, out)?;
    }
    if !notes.is_empty() {
        out.text(r#","notes":"#);
        value(notes, out)?;
    }
    out.text("}\n");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;
    use crate::request::Setup;

    #[test]
    fn writes_what_serde_json_writes_whatever_was_printed_ahead() {
        for request in [
            r#"{"loss": "w^2", "learning_rate": 1.5, "steps": 0}"#,
            r#"{"loss": "w^2", "learning_rate": 1.5, "steps": 5000}"#,
            r#"{"loss": "rosenbrock", "learning_rate": 1e-4, "schedule": "cosine", "steps": 20000, "max_points": 20001}"#,
            r#"{"loss": {"least_squares": {"csv": "a\\b,kind,y\n1,p,2\n2,q,5\n"}}, "learning_rate": 0.1}"#,
        ] {
            let budget = Budget::default();
            let reply =
                crate::analysis::trajectory::trajectory(Setup::from_json(request, &budget).unwrap(), &budget).unwrap();
            for keeps_every in [1, 2, 3] {
                let (ahead, series) = (PrintedAhead::default(), &reply.series);
                for (column, numbers) in series.parameters.values.iter().chain([&series.loss]).enumerate() {
                    for (stretch, numbers) in numbers.chunks(STRETCH).enumerate().skip(column % 2).step_by(keeps_every)
                    {
                        ahead.print((column, stretch), numbers);
                    }
                }
                let mut joined = Vec::new();
                let mut sink = |part: Vec<u8>| {
                    joined.extend(part);
                    Ok(())
                };
                let mut out = if keeps_every == 3 { Out::whole() } else { Out::in_parts(&mut sink) };
                trajectory(&reply, &ahead, &mut out).unwrap();
                let last = out.finish().unwrap();
                let expected = serde_json::to_string(&reply).unwrap() + "\n";
                assert!([joined, last].concat() == expected.into_bytes(), "{request}");
            }
        }
    }
}
