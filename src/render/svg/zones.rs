//! The multiplier against the rate, with the zones and their fences.

use super::canvas::{Pen, Rect};
use super::figure::{Figure, Swatch};
use super::palette::{Ink, Shape};
use super::path::Ground;
use super::plot::{Plot, Side};
use super::typeset::{width, with_minus};
use crate::analysis::bound::{Bound, Scope};
use crate::analysis::trajectory::{Classification, Judging, Trajectory, trajectory};
use crate::analysis::{Behavior, Judge, Recurrence, Response, Zone};
use crate::budget::{Budget, Cost};
use crate::descent::Wanted;
use crate::error::Result;
use crate::number::Scalar;
use crate::render::axis::{Axis, extent};
use crate::render::words::{self, amount, spoken};
use crate::render::{Out, View};

/// Directions that are drawn between the flattest and the steepest.
const MOST_BETWEEN: usize = 10;
const SAMPLES: usize = 160;

/// A rate to point out, and its name.
type Mark = (f64, String);

fn critical_rate(response: &Response) -> Option<f64> {
    response.zones.iter().rev().find_map(|zone| zone.up_to)
}

fn axes(response: &Response, marks: &[Mark]) -> (f64, Axis) {
    let highest = marks.iter().map(|(rate, _)| *rate).fold(0.0, f64::max);
    let bend = extent(response.curvatures.iter().map(|curvature| curvature.abs())).map_or(0.0, |(_, most)| most);
    let end = match critical_rate(response) {
        Some(critical) if highest > 3.0 * critical => 1.5 * critical,
        Some(critical) => (1.3 * critical).max(1.15 * highest),
        None if highest > 0.0 => 2.0 * highest,
        None => Some(2.5 / bend).filter(|end| end.is_normal()).unwrap_or(1.0),
    };
    let end = end.min(f64::MAX);
    let factors = response.curvatures.iter().map(|curvature| response.factor(end, *curvature));
    let (low, high) = extent(factors).unwrap_or_default();
    let y = match response.recurrence {
        Recurrence::Plain => Axis::linear(low.min(-1.4), high.max(1.45)),
        _ => Axis::linear(0.0, high.clamp(1.3, 1.4)),
    };
    (end, y)
}

/// Shades the zones, and returns each with its name and its edges.
fn shade(plot: &mut Plot, zones: &[Zone]) -> Vec<(Behavior, String, [f64; 2])> {
    let (area, mut left, mut shaded) = (plot.area, plot.area.left, Vec::new());
    for &Zone { behavior, up_to, .. } in zones {
        let right = up_to.map_or(area.right, |rate| plot.across(rate).min(area.right));
        let colour = plot.palette.behavior(behavior).colour;
        plot.canvas.rect(Rect { left, right, ..area }, plot.palette.tint(colour));
        plot.canvas.rect(Rect { left, right, bottom: area.top + 3.0, ..area }, colour);
        shaded.extend((right > left).then(|| (behavior, spoken(behavior), [left, right])));
        left = right;
    }
    shaded
}

/// Writes a zone's name at its top, if it fits.
fn name_zone(plot: &mut Plot, name: &str, [left, right]: [f64; 2]) -> bool {
    let (half, y) = (width(name, 12.0) / 2.0 + 3.0, plot.area.top + 14.0);
    let centres = [(left + right) / 2.0, right - half, left + half].map(|x| [x, y]);
    2.0 * half < right - left && plot.label_among(&centres, name, plot.palette.text)
}

fn directions(figure: &mut Figure, response: &Response) -> Vec<(f64, Pen)> {
    let palette = figure.canvas.palette;
    let mut all = response.curvatures.clone();
    all.dedup_by(|a, b| (*a - *b).abs() <= 1e-9 * b.abs());
    let (flattest, deciding) = (all[0], response.steepest.unwrap_or(all[all.len() - 1]));
    all.retain(|curvature| *curvature != flattest && (curvature - deciding).abs() > 1e-9 * deciding.abs());
    let between = all.iter().step_by(all.len().div_ceil(MOST_BETWEEN).max(1));
    let mut lines: Vec<(f64, Pen)> = between.map(|curvature| (*curvature, Pen::solid(palette.rule, 1.0))).collect();
    let has_two = (flattest - deciding).abs() > 1e-9 * deciding.abs();
    let name = if has_two { "steepest direction, " } else { "" };
    figure.key(Swatch::Line(palette.text), &with_minus(&format!("{name}curvature λ = {}", amount(deciding))));
    if has_two {
        figure.key(
            Swatch::Line(palette.blue),
            &with_minus(&format!("flattest direction, curvature {}", amount(flattest))),
        );
    }
    if !lines.is_empty() {
        figure.key(Swatch::Line(palette.rule), "other directions");
    }
    lines.extend(has_two.then_some((flattest, Pen::solid(palette.blue, 2.2))));
    lines.push((deciding, Pen::solid(palette.text, 2.4)));
    lines
}

/// The fences that are drawn, each with a long name and a short one.
fn fences(response: &Response) -> Vec<(f64, [String; 2])> {
    let named = |name: &str, rate: f64| (rate, [format!("{name} = {}", amount(rate)), name.into()]);
    match (&response.recurrence, critical_rate(response)) {
        (_, None) => Vec::new(),
        (Recurrence::Plain, Some(rate)) => vec![named("2/λ", rate), named("1/λ", rate / 2.0)],
        (_, Some(rate)) => vec![(rate, [format!("critical rate {}", amount(rate)), amount(rate)])],
    }
}

fn draw(
    figure: &mut Figure,
    cell: Rect,
    response: &Response,
    zones: &[Zone],
    marks: &[Mark],
    budget: &Budget,
) -> Result<()> {
    let (is_plain, lines) = (matches!(response.recurrence, Recurrence::Plain), directions(figure, response));
    let samples = if is_plain { 1 } else { SAMPLES };
    budget.spend(Cost::time(100e3 + 1500.0 * (samples * lines.len() + response.curvatures.len()) as f64))?;
    let (end, y) = axes(response, marks);
    let y_name = if is_plain { "multiplier r = 1 − ηλ" } else { "distance left after a step" };
    let (palette, x) = (figure.canvas.palette, Side::new(Axis::linear(0.0, end), "learning rate η"));
    let mut plot = Plot::new(&mut figure.canvas, cell, x, Side::new(y, y_name));
    let mut unnamed = shade(&mut plot, zones);
    plot.rules(false);
    plot.level(0.0, Pen::solid(palette.rule, 1.0));
    [1.0, -1.0].into_iter().for_each(|edge| plot.level(edge, Pen::dashed(palette.rule)));
    let fences = fences(response);
    fences.iter().for_each(|(rate, _)| plot.fence(*rate, Pen::dashed(palette.muted)));
    for &(curvature, pen) in &lines {
        // Crowded towards zero, where momentum's curve turns sharply.
        let rates = (0..=samples).map(|sample| end * (sample as f64 / samples as f64).squared());
        let turns = response.zones.iter().filter_map(|zone| zone.up_to).chain([1.0 / curvature]);
        let turns = turns.filter(|rate| (0.0..end).contains(rate));
        let mut rates: Vec<f64> = rates.chain(turns).collect();
        rates.sort_by(f64::total_cmp);
        plot.path(rates.into_iter().map(|rate| [rate, response.factor(rate, curvature)]), pen, 500);
    }
    unnamed.retain(|(_, name, edges)| !name_zone(&mut plot, name, *edges));
    let (deciding, mut notes) = (lines[lines.len() - 1].0, Vec::new());
    for (rate, name) in marks {
        let slowest = || lines.iter().map(|(curvature, _)| response.factor(*rate, *curvature)).fold(0.0, f64::max);
        let factor = if is_plain { response.factor(*rate, deciding) } else { slowest() };
        let label = format!("{name}: {} {}", if is_plain { "r =" } else { "factor" }, amount(factor));
        let Some(spot) = plot.visible([*rate, factor]) else {
            notes.push(format!("Beyond the picture, {label}."));
            continue;
        };
        plot.marker(spot, Ink { colour: palette.text, shape: Shape::Circle }, 6.0);
        if !plot.label(spot, &label, palette.text) {
            notes.push(format!("The dot is at {label}."));
        }
    }
    for (rate, names) in &fences {
        names.iter().any(|name| plot.fence_label(*rate, name, palette.text));
    }
    plot.heading("What one step does", if is_plain { "it converges while |r| < 1" } else { "it converges below 1" });
    for (behavior, name, _) in unnamed {
        let colour = palette.behavior(behavior).colour;
        figure.key(Swatch::Area(colour, colour), &name);
    }
    notes.into_iter().for_each(|note| figure.note(note));
    Ok(())
}

/// Without a closed form there is no multiplier, and the run that the verdict rests on is drawn instead.
pub fn classification(reply: &Classification, view: &View, budget: &Budget, out: &mut Out) -> Result<()> {
    let (problem, rate) = (&reply.source, reply.rate.value());
    let Some(form) = Judge::new(problem, reply.starts, budget)?.closed_form else {
        let run = trajectory(problem, &reply.rate, Wanted::points(2001), Judging::Skipped, budget)?;
        return super::trajectory(&Trajectory { verdict: Some(reply.verdict.clone()), ..run }, view, budget, out);
    };
    let title = words::headline(problem, rate, Some(reply.verdict.behavior));
    let (mut figure, cells) = Figure::new(view.look, &title, &reply.verdict.summary, 1);
    let response = Response::of(&form);
    draw(&mut figure, cells[0], &response, &response.zones, &[(rate, format!("η = {}", words::rate(rate)))], budget)?;
    figure.finish(out)
}

/// Where no curvature sets a bound, the loss itself shows why.
pub fn bound(reply: &Bound, view: &View, budget: &Budget, out: &mut Out) -> Result<()> {
    let problem = &reply.source;
    let title = words::bound_headline(problem);
    let (mut figure, cells) = Figure::new(view.look, &title, &reply.summary, 1);
    if let Some(response) = &reply.response {
        let best = reply.best_rate.as_ref().filter(|_| reply.one_step_rate.is_none()).map(|rate| rate.value());
        let marks: Vec<Mark> = best.map(|rate| (rate, format!("best rate {}", amount(rate)))).into_iter().collect();
        draw(&mut figure, cells[0], response, reply.zones.as_deref().unwrap_or_default(), &marks, budget)?;
        match reply.scope {
            Scope::Local => figure.note(
                "The curvatures are those at the minimum downhill from the start; the zones come from runs.".into(),
            ),
            Scope::Sufficient => {
                figure.note("The curvatures are the most that the loss can have; the zones come from runs.".into())
            }
            _ => {}
        }
    } else {
        let order: Vec<usize> = (0..problem.loss.size()).collect();
        let mut ground = Ground::new(&mut figure, cells[0], problem, (&[], &order), budget)?;
        ground.landmarks("start");
        ground.plot.heading("The loss around the start", "");
    }
    figure.finish(out)
}
