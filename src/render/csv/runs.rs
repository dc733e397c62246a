//! Runs: a row for each point, or for each rate.

use super::{Csv, escaped};
use crate::analysis::Named;
use crate::analysis::compare::Comparison;
use crate::analysis::sweep::Sweep;
use crate::analysis::trajectory::{Series, Trajectory};
use crate::budget::{Budget, Cost};
use crate::diagnosis::Report;
use crate::error::{Result, name_of};
use crate::render::Out;

/// A series' columns with their heads, but for the rates.
fn columns(series: &Series) -> Vec<(String, &Vec<f64>)> {
    fn named<'a>(prefix: &'a str, lists: &'a Option<Named<Vec<f64>>>) -> impl Iterator<Item = (String, &'a Vec<f64>)> {
        lists.iter().flat_map(Named::iter).map(move |(name, values)| (format!("{prefix}{name}"), values))
    }
    let measures = series.measures().map(|(name, values)| (name.into(), values));
    named("", &series.parameters).chain(measures).chain(named("gradient.", &series.gradient)).collect()
}

pub fn trajectory(reply: &Trajectory, out: &mut Out) -> Result<()> {
    let (mut csv, series) = (Csv::new(out), &reply.series);
    let columns = columns(series);
    csv.text("step");
    csv.texts(columns.iter().map(|(name, _)| name));
    csv.texts(series.learning_rate.iter().map(|_| "learning_rate"));
    csv.end_row();
    for point in 0..series.step.len() {
        csv.whole_number(series.step[point]);
        columns.iter().for_each(|(_, values)| csv.number(values[point]));
        series.learning_rate.iter().for_each(|rates| csv.number(rates[point]));
        csv.end_row();
    }
    Ok(())
}

/// One long table. `learning_rate` is the rate that led to the point, and the run's own at step 0.
pub fn comparison(reply: &Comparison, out: &mut Out) -> Result<()> {
    let mut csv = Csv::new(out);
    csv.text("label");
    csv.text("step");
    csv.texts(columns(&reply.runs[0].series).iter().map(|(name, _)| name));
    csv.text("learning_rate");
    csv.end_row();
    for run in &reply.runs {
        let (label, columns) = (escaped(&run.label), columns(&run.series));
        for point in 0..run.series.step.len() {
            csv.escaped(&label);
            csv.whole_number(run.series.step[point]);
            columns.iter().for_each(|(_, values)| csv.number(values[point]));
            csv.number(
                run.series.learning_rate.as_ref().filter(|_| point > 0).map_or(run.learning_rate, |rates| rates[point]),
            );
            csv.end_row();
        }
    }
    Ok(())
}

/// A row for each rate or, with curves, for each point of each curve.
pub fn sweep(reply: &Sweep, out: &mut Out) -> Result<()> {
    let (mut csv, first) = (Csv::new(out), &reply.runs[0]);
    csv.texts(["learning_rate", "behavior", "case", "failed", "status"]);
    if first.curve.is_some() {
        csv.texts(["step", "loss"]);
    } else {
        csv.text("steps");
        csv.texts(first.outcome.point.parameters.names.iter());
        csv.texts(["loss", "gradient_norm"]);
    }
    csv.end_row();
    for run in &reply.runs {
        let labels =
            [name_of(run.behavior), name_of(run.case), run.failed.to_string(), name_of(run.outcome.status)].join(",");
        let mut row = |step: usize, numbers: &mut dyn Iterator<Item = &f64>| {
            csv.number(run.learning_rate);
            csv.escaped(labels.as_bytes());
            csv.whole_number(step);
            numbers.for_each(|number| csv.number(*number));
            csv.end_row();
        };
        let point = &run.outcome.point;
        match &run.curve {
            Some(curve) => {
                curve.step.iter().zip(&curve.loss).for_each(|(step, loss)| row(*step, &mut std::iter::once(loss)))
            }
            None => row(
                run.outcome.steps,
                &mut point.parameters.values.iter().chain([&point.loss, &run.outcome.gradient_norm]),
            ),
        }
    }
    Ok(())
}

/// The losses that were read from a log.
pub fn diagnosis(reply: &Report, budget: &Budget, out: &mut Out) -> Result<()> {
    let mut runs: Vec<_> = reply.logs.iter().map(|log| (Some(log.learning_rate), &log.curve)).collect();
    let mut csv = Csv::new(out);
    if runs.is_empty() {
        runs.push((None, &reply.curve));
    } else {
        csv.texts(["learning_rate"]);
    }
    budget.spend(Cost::reply(runs.iter().map(|(_, curve)| 3.0 * curve.loss.len() as f64).sum()))?;
    csv.texts(["step", "loss"]);
    csv.end_row();
    for (rate, curve) in runs {
        for (index, &loss) in curve.loss.iter().enumerate() {
            rate.into_iter().for_each(|rate| csv.number(rate));
            match curve.position(index) {
                step if step as usize as f64 == step => csv.whole_number(step as usize),
                step => csv.number(step),
            }
            csv.number(loss);
            csv.end_row();
        }
    }
    Ok(())
}
