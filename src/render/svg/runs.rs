//! The charts of one run, and of several.

use super::canvas::Rect;
use super::figure::{Figure, Swatch};
use super::history::{Line, loss_panel, parameter_panel, sharpness_panel};
use super::palette::Palette;
use super::track::{Track, charge, choose};
use super::window::by_movement;
use super::{fit, path};
use crate::analysis::compare::Comparison;
use crate::analysis::trajectory::Trajectory;
use crate::budget::Budget;
use crate::descent::{Family, LineSearch, Problem};
use crate::error::Result;
use crate::number::Scalar;
use crate::render::{Chart, Out, View, words};

/// In a comparison each parameter has a panel, up to this many.
const MOST_PANELS: usize = 4;

/// A quadratic's minimum. Any other loss may have several, so none is ruled across a chart.
fn only_minimum(problem: &Problem) -> &[f64] {
    problem.loss.quadratic().and_then(|quadratic| quadratic.only_minimum()).unwrap_or_default()
}

fn one_runs_parameters(figure: &mut Figure, cell: Rect, problem: &Problem, track: &Track) {
    let names = problem.loss.names();
    let chosen = match names.len() {
        1 => vec![(0, track.style)],
        size => choose(figure, &by_movement(&[*track], size), |place| words::clipped(&names[place], 40)),
    };
    let lines: Vec<Line> =
        chosen.into_iter().map(|(place, style)| Line { track, values: &track.parameters[place], style }).collect();
    let targets = if names.len() <= 3 { only_minimum(problem) } else { &[] };
    parameter_panel(figure, cell, if let [only] = &names[..] { only } else { "parameters" }, &lines, targets);
}

fn several_runs_parameters(figure: &mut Figure, cells: &[Rect], problem: &Problem, tracks: &[Track]) {
    let names = problem.loss.names();
    let mut places = by_movement(tracks, names.len());
    places.truncate(cells.len());
    places.sort_unstable();
    for (&place, cell) in places.iter().zip(cells) {
        let thinner = |track: &Track| super::track::Style { most_points: track.style.most_points / 2, ..track.style };
        let line = |track| Line { track, values: &track.parameters[place], style: thinner(track) };
        let target = only_minimum(problem).get(place..=place).unwrap_or_default();
        parameter_panel(figure, *cell, &names[place], &tracks.iter().map(line).collect::<Vec<_>>(), target);
    }
    if names.len() > cells.len() {
        figure.note(format!("Of {} parameters, these move most.", names.len()));
    }
}

/// The most curvature that a run's rule can bear at each of its points; nothing for a rule with no such limit.
fn limits(track: &Track, (problem, rate): (&Problem, f64)) -> Vec<f64> {
    let has_limit = problem.optimizer.method.family() != Family::Rescaled && problem.rate_scale.is_empty();
    let Some(recurrence) = problem.optimizer.recurrence().filter(|_| has_limit) else { return Vec::new() };
    let (fence, rates) =
        (recurrence.critical_rate(&1.0.into()).value(), track.series.and_then(|series| series.learning_rate.as_ref()));
    let penalty = problem.optimizer.penalty().map_or(0.0, |penalty| penalty.value());
    (0..track.step.len()).map(|point| fence / rates.map_or(rate, |rates| rates[point]) - penalty).collect()
}

/// `runs` has each track's own problem and rate.
fn panels(
    (mut figure, cells): (Figure, Vec<Rect>),
    problem: &Problem,
    tracks: &[Track],
    runs: &[(&Problem, f64)],
    view: &View,
    budget: &Budget,
) -> Result<Figure> {
    charge(tracks, budget)?;
    match (view.focus.chart, tracks) {
        (Some(Chart::Parameters), [track]) if cells.len() == 1 => {
            one_runs_parameters(&mut figure, cells[0], problem, track)
        }
        (Some(Chart::Parameters), _) => several_runs_parameters(&mut figure, &cells, problem, tracks),
        (Some(Chart::Loss), _) => loss_panel(&mut figure, cells[0], tracks),
        (Some(Chart::Sharpness), _) => {
            let limits: Vec<Vec<f64>> = tracks.iter().zip(runs).map(|(track, run)| limits(track, *run)).collect();
            sharpness_panel(&mut figure, cells[0], tracks, &limits);
        }
        (Some(Chart::Path), _) => path::panel(&mut figure, cells[0], problem, tracks, budget)?,
        (Some(Chart::Fit), _) => fit::panel(&mut figure, cells[0], &problem.loss, tracks, budget)?,
        (None, _) if problem.loss.objective().chance().is_some() && fit::suits(&problem.loss) => {
            fit::panel(&mut figure, cells[0], &problem.loss, tracks, budget)?;
            loss_panel(&mut figure, cells[1], tracks);
        }
        (None, _) => {
            path::panel(&mut figure, cells[0], problem, tracks, budget)?;
            loss_panel(&mut figure, cells[1], tracks);
        }
    }
    Ok(figure)
}

pub fn trajectory(reply: &Trajectory, view: &View, budget: &Budget, out: &mut Out) -> Result<()> {
    let (problem, behavior) = (&reply.source, reply.behavior());
    let rate = reply.rate.value();
    let title = words::headline(problem, rate, behavior);
    let summary = reply.verdict.as_ref().map_or("", |verdict| &verdict.summary);
    let mut page = Figure::new(view.look, &title, summary, if view.focus.chart.is_some() { 1 } else { 2 });
    let style = Track::style_for(behavior, Palette::of(view.look.theme.unwrap_or_default()));
    if let Some(ink) = style.ink.filter(|_| view.focus.chart != Some(Chart::Parameters) || problem.loss.size() == 1) {
        page.0.key(Swatch::Series(ink), &format!("rate {}: {}", words::rate(rate), words::ending(&reply.outcome)));
    }
    let track = Track::new(&reply.series, &reply.outcome, behavior, style, view.focus.until);
    panels(page, problem, &[track], &[(problem, rate)], view, budget)?.finish(out)
}

pub fn comparison(reply: &Comparison, view: &View, budget: &Budget, out: &mut Out) -> Result<()> {
    let (problem, order) = (&reply.source, words::ranked(reply));
    let title = words::comparison_headline(reply);
    let panel_count = match view.focus.chart {
        None => 2,
        Some(Chart::Parameters) => problem.loss.size().min(MOST_PANELS),
        Some(_) => 1,
    };
    let mut page = Figure::new(view.look, &title, &words::standings(reply), panel_count);
    let label = |place: usize| {
        let (run, rate) = (&reply.runs[place], words::amount(reply.runs[place].learning_rate));
        let name = words::clipped(&run.label, 36);
        let has_no_rate = matches!(run.source.line_search, Some(LineSearch::Exact));
        if has_no_rate || name.contains(&rate) { name } else { format!("{name} (rate {rate})") }
    };
    let track = |(place, style): (usize, _)| {
        let run = &reply.runs[place];
        Track::new(&run.series, &run.outcome, run.behavior(), style, view.focus.until)
    };
    let chosen = choose(&mut page.0, &order, label);
    let runs: Vec<_> =
        chosen.iter().map(|(place, _)| (&reply.runs[*place].source, reply.runs[*place].learning_rate)).collect();
    let tracks: Vec<Track> = chosen.into_iter().map(track).collect();
    panels(page, problem, &tracks, &runs, view, budget)?.finish(out)
}
