//! One run, several runs, and a sweep.

use super::Page;
use super::sketch::sketch;
use super::table::{Cell, digits, number, table, text};
use crate::analysis::compare::Comparison;
use crate::analysis::sweep::Sweep;
use crate::analysis::trajectory::{Series, Trajectory};
use crate::analysis::{Behavior, Case, count};
use crate::budget::Budget;
use crate::error::{Result, name_of};
use crate::number::Scalar;
use crate::render::words::{self, spoken};
use crate::render::{Out, View};
use crate::request::{Named, Scale};

/// Parameters that get a column.
pub const MOST_PARAMETERS: usize = 6;
const MARKS: [char; 9] = ['1', '2', '3', '4', '5', '6', '7', '8', '9'];

/// "overshoot (D)".
pub fn behavior(behavior: Behavior, case: Option<Case>) -> String {
    spoken(behavior) + &case.map_or(String::new(), |case| format!(" ({})", name_of(case)))
}

/// "w = 2, b = 0.5".
pub fn assignments(point: &Named<f64>) -> String {
    let shown = point
        .iter()
        .take(MOST_PARAMETERS)
        .map(|(name, value)| format!("{} = {}", words::clipped(name, 24), digits(*value)));
    shown.chain((point.values.len() > MOST_PARAMETERS).then(|| "…".into())).collect::<Vec<_>>().join(", ")
}

fn losses(series: &Series, mark: char) -> impl Iterator<Item = (f64, f64, char)> + Clone {
    series.step.iter().zip(series.losses()).map(move |(step, loss)| (*step as f64, *loss, mark))
}

pub fn trajectory(reply: &Trajectory, view: &View, budget: &Budget, out: &mut Out) -> Result<()> {
    let series = &reply.series;
    let rate = reply.rate.value();
    let mut page = Page::new(&words::headline(&reply.source, rate, reply.behavior()), series.step.len(), budget)?;
    let parameters = series.parameters.iter().flat_map(Named::iter);
    let mut columns: Vec<(&str, &Vec<f64>)> = parameters.take(MOST_PARAMETERS).collect();
    columns.extend(
        series.measures().map(|(name, values)| (if name == "gradient_norm" { "gradient norm" } else { name }, values)),
    );
    columns.extend(series.learning_rate.as_ref().map(|rates| ("rate", rates)));
    let heads: Vec<&str> = ["step"].into_iter().chain(columns.iter().map(|(name, _)| *name)).collect();
    page.block(table(&heads, series.step.len(), |row| {
        // No rate led to the first point.
        let cell = |values: &Vec<f64>| if row == 0 && values[0].is_nan() { text("") } else { number(values[row]) };
        [number(series.step[row] as f64)].into_iter().chain(columns.iter().map(|(_, values)| cell(values))).collect()
    }));
    if let hidden @ 1.. =
        series.parameters.as_ref().map_or(0, |named| named.values.len()).saturating_sub(MOST_PARAMETERS)
    {
        page.sentences(&format!("Not shown: {}, which format=csv has.", count(hidden, "more parameter")));
    }
    page.block(sketch(losses(series, '*'), ("step", Scale::Linear), view.look.loss_scale));
    let unscaled = reply.outcome.point.unscaled_parameters.as_ref();
    let unscaled =
        unscaled.map_or(String::new(), |point| format!(" In the table's own units: {}.", assignments(point)));
    page.sentences(&format!("Outcome: {}.{unscaled}", words::ending(&reply.outcome)));
    let closing: Vec<&str> =
        reply.verdict.iter().flat_map(|verdict| [verdict.summary.as_str(), &verdict.advice]).collect();
    page.finish(&reply.notes, &closing, out)
}

pub fn comparison(reply: &Comparison, view: &View, budget: &Budget, out: &mut Out) -> Result<()> {
    let order = words::ranked(reply);
    let plotted: Vec<(&Series, char)> =
        order.iter().zip(MARKS).map(|(place, mark)| (&reply.runs[*place].series, mark)).collect();
    let headline = words::comparison_headline(reply);
    let mut page = Page::new(&headline, plotted.iter().map(|(series, _)| series.step.len()).sum(), budget)?;
    page.block(table(&["rank", "label", "rate", "behaviour", "status", "steps", "loss"], order.len(), |rank| {
        let (run, outcome) = (&reply.runs[order[rank]], &reply.runs[order[rank]].outcome);
        let behavior = run.verdict.as_ref().map_or(String::new(), |verdict| behavior(verdict.behavior, verdict.case));
        let status = spoken(outcome.status);
        let [rank, rate, steps, loss] =
            [(rank + 1) as f64, run.learning_rate, outcome.steps as f64, outcome.point.loss].map(number);
        vec![rank, text(&run.label), rate, text(&behavior), text(&status), steps, loss]
    }));
    let points = plotted.iter().rev().flat_map(|(series, mark)| losses(series, *mark));
    page.block(sketch(points, ("step; a run is drawn as its rank", Scale::Linear), view.look.loss_scale));
    page.finish(&reply.notes, &[&words::standings(reply)], out)
}

pub fn sweep(reply: &Sweep, view: &View, budget: &Budget, out: &mut Out) -> Result<()> {
    let mut page = Page::new(&words::sweep_headline(reply), reply.runs.len(), budget)?;
    page.block(table(
        &["rate", "behaviour", "status", "steps", "final loss", "note"],
        reply.runs.len(),
        |row| -> Vec<Cell> {
            let run = &reply.runs[row];
            let note = if run.failed {
                "failed"
            } else if Some(run.learning_rate) == reply.best_rate {
                "best"
            } else {
                ""
            };
            let [rate, steps, loss] = [run.learning_rate, run.outcome.steps as f64, run.outcome.point.loss].map(number);
            vec![
                rate,
                text(&behavior(run.behavior, run.case)),
                text(&spoken(run.outcome.status)),
                steps,
                loss,
                text(note),
            ]
        },
    ));
    let points =
        reply.runs.iter().map(|run| (run.learning_rate, run.outcome.point.loss, if run.failed { 'x' } else { '*' }));
    page.block(sketch(points, ("rate, x where it failed", Scale::Log), view.look.loss_scale.or(Some(Scale::Log))));
    page.finish(&reply.notes, &[&reply.summary], out)
}
