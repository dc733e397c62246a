//! A series as JSON, a column at a time. Printing takes longer than the run, so it starts while the run goes on.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;

use super::value;
use crate::analysis::trajectory::Columns;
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

    /// Serves as an [`OnStretch`](crate::descent::OnStretch).
    pub fn print(&self, (column, stretch): (usize, usize), numbers: &[f64]) {
        if self.texts().len() < MOST_AHEAD {
            let mut text = separator(stretch).into();
            print_numbers(&mut text, numbers);
            self.texts().insert((column, stretch), text);
        }
    }

    /// Writes a reply whose series' `columns` have been taken out. They go back into its first empty lists.
    pub fn write(&self, reply: &impl Serialize, columns: &Columns, out: &mut Out) -> Result<()> {
        let (mut texts, mut filled) = (std::mem::take(&mut *self.texts()), 0_usize);
        let mut fill = |out: &mut Out| {
            match filled.checked_sub(1) {
                None => out.whole_numbers(&columns.step),
                Some(column) => {
                    let stretches = columns.numbers.get(column).into_iter().flat_map(|numbers| numbers.chunks(STRETCH));
                    for (stretch, numbers) in stretches.enumerate() {
                        if let Some(text) = texts.remove(&(column, stretch)) {
                            out.part(text);
                        } else {
                            out.text(separator(stretch));
                            out.numbers(numbers);
                        }
                    }
                }
            }
            filled += 1;
        };
        value(reply, &mut fill, out).map(|()| out.text("\n"))
    }
}

fn separator(stretch: usize) -> &'static str {
    if stretch == 0 { "" } else { "," }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::descent::{Problem, Schedule};
    use crate::formula::Formula;

    #[test]
    fn writes_what_serde_json_writes_whatever_was_printed_ahead() {
        let problem = Problem::new("x^2 + y^4".parse::<Formula>().unwrap());
        let decaying = problem.clone().schedule(Schedule::Step { every: 1, factor: 0.999.into() });
        for (problem, rate, steps) in [(&problem, 1.5, 0), (&problem, 1.5, 5000), (&decaying, 0.01, 20_000)] {
            for keeps_every in [1, 2, 3] {
                let (mut reply, ahead) = (problem.run(rate, steps).unwrap(), PrintedAhead::default());
                let expected = serde_json::to_string(&reply).unwrap() + "\n";
                let columns = reply.series.take_columns();
                for (column, numbers) in columns.numbers.iter().enumerate() {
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
                ahead.write(&reply, &columns, &mut out).unwrap();
                let last = out.finish().unwrap();
                assert!([joined, last].concat() == expected.into_bytes(), "{rate} {steps}");
            }
        }
    }
}
