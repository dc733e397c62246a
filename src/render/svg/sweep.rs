//! The final loss against the rate.

use super::canvas::{Pen, Rect};
use super::figure::{Figure, Swatch};
use super::history::loss_panel;
use super::palette::{Ink, Shape};
use super::plot::{Plot, Side};
use super::track::{Track, charge, choose};
use crate::analysis::sweep::{Sweep, SweepRun};
use crate::analysis::{Behavior, Zone, count};
use crate::budget::{Budget, Cost};
use crate::error::Result;
use crate::render::axis::{Axis, extent};
use crate::render::words::{self, amount, spoken};
use crate::render::{Out, View};
use crate::request::Scale;

fn rate_axis(runs: &[&SweepRun]) -> Axis {
    let [low, middle, high] = [0, runs.len() / 2, runs.len() - 1].map(|place| runs[place].learning_rate);
    let is_even = runs.len() > 2 && middle - low > 0.3 * (high - low);
    Axis::scaled(if is_even || high < 8.0 * low { Scale::Linear } else { Scale::Log }, low, high).padded(0.06)
}

/// A failed run's loss may be 1e300, so it sets the axis only while it is near the others.
fn loss_axis(reply: &Sweep, scale: Option<Scale>) -> Axis {
    let sound = reply.runs.iter().filter(|run| !run.failed).map(|run| run.outcome.point.loss);
    let most = extent(sound.chain([reply.first_loss]).map(f64::abs)).map_or(0.0, |(_, most)| most);
    let losses = |times: f64| {
        let all = reply.runs.iter().map(|run| run.outcome.point.loss).chain([reply.first_loss]);
        all.filter(move |loss| loss.abs() <= times * most || reply.best_rate.is_none())
    };
    let spread = extent(losses(1e4).filter(|loss| *loss > 0.0)).is_some_and(|(low, high)| high > 50.0 * low);
    match scale.unwrap_or(if spread { Scale::Log } else { Scale::Linear }) {
        Scale::Log => Axis::for_losses(losses(1e4), Some(Scale::Log)),
        Scale::Linear => Axis::for_losses(losses(4.0), Some(Scale::Linear)),
    }
}

/// Where no closed form gives the zones, each run's reaches halfway to its neighbours; but nothing past a failure is sound.
fn zones_of_runs(plot: &Plot, runs: &[&SweepRun], largest_stable: f64) -> Vec<(Behavior, f64)> {
    let across = |run: &SweepRun| plot.across(run.learning_rate);
    let is_trusted = |run: &SweepRun| run.failed || run.learning_rate <= largest_stable;
    let zone = |(place, run): (usize, &&SweepRun)| {
        let end = match runs.get(place + 1) {
            Some(next) if next.failed && !run.failed => across(run),
            Some(next) => (across(run) + across(next)) / 2.0,
            None => plot.area.right,
        };
        (if is_trusted(run) { run.behavior } else { Behavior::Undetermined }, end)
    };
    runs.iter().enumerate().map(zone).collect()
}

/// Tints the ranges of rates by their behaviour.
fn shade(plot: &mut Plot, reply: &Sweep, runs: &[&SweepRun]) {
    let area = plot.area;
    let placed = |zone: &Zone| (zone.behavior, zone.up_to.map_or(area.right, |rate| plot.across(rate)));
    let mut zones: Vec<(Behavior, f64)> = reply.zones.iter().map(placed).collect();
    if zones.is_empty() {
        zones = zones_of_runs(plot, runs, reply.largest_stable_rate.unwrap_or(0.0));
    }
    let mut left = area.left;
    for band in zones.chunk_by(|a, b| a.0 == b.0) {
        let (behavior, end) = band[band.len() - 1];
        let right = end.min(area.right);
        if right >= left + 1.0 {
            plot.canvas.rect(Rect { left, right, ..area }, plot.palette.tint(plot.palette.behavior(behavior).colour));
            left = right;
        }
    }
}

fn final_losses(figure: &mut Figure, cell: Rect, reply: &Sweep, runs: &[&SweepRun]) {
    let (palette, y) = (figure.canvas.palette, loss_axis(reply, figure.look.loss_scale).padded(0.11));
    let mut plot =
        Plot::new(&mut figure.canvas, cell, Side::new(rate_axis(runs), "learning rate"), Side::new(y, "final loss"));
    shade(&mut plot, reply, runs);
    plot.rules(false);
    plot.level(reply.first_loss, Pen::dashed(palette.rule));
    reply.critical_rate.into_iter().for_each(|rate| plot.fence(rate, Pen::dashed(palette.muted)));
    let point = |run: &SweepRun| [run.learning_rate, run.outcome.point.loss];
    plot.series(runs.iter().map(|run| point(run)), Pen::solid(palette.muted, 1.4), 4000);
    let (mut last, mut has_outliers, mut seen) = (f64::NEG_INFINITY, false, Vec::new());
    for run in runs {
        let edge = if run.outcome.point.loss < 0.0 { plot.area.bottom - 7.0 } else { plot.area.top + 7.0 };
        let spot = plot.visible(point(run)).unwrap_or([plot.across(run.learning_rate), edge]);
        has_outliers |= spot[1] == edge;
        if spot[0] - last >= if runs.len() > 60 { 14.0 } else { 0.0 } {
            plot.marker(spot, palette.behavior(run.behavior), if runs.len() > 24 { 3.6 } else { 5.0 });
            last = spot[0];
        }
        seen.extend((!seen.contains(&run.behavior)).then_some(run.behavior));
    }
    let best = runs.iter().find(|run| Some(run.learning_rate) == reply.best_rate);
    if let Some((run, spot)) = best.and_then(|run| Some((run, plot.visible(point(run))?))) {
        plot.marker(spot, Ink { colour: palette.text, shape: Shape::Ring }, 8.0);
        plot.label(spot, &format!("best: {}", amount(run.learning_rate)), palette.text);
    }
    reply.critical_rate.map(|rate| plot.fence_label(rate, &format!("critical rate {}", amount(rate)), palette.text));
    plot.level_label(reply.first_loss, "loss at the start");
    let steps = runs.iter().map(|run| run.outcome.steps).max().unwrap_or(0);
    plot.heading("Where each rate ends", &format!("after {}", count(steps, "step")));
    seen.into_iter().for_each(|behavior| figure.key(Swatch::Marker(palette.behavior(behavior)), &spoken(behavior)));
    if has_outliers {
        figure.note("A marker at the edge stands for a loss that is off the scale, or not finite.".into());
    }
}

fn curves(figure: &mut Figure, cell: Rect, runs: &[&SweepRun], best: Option<f64>, budget: &Budget) -> Result<()> {
    // The named curves are spread over the whole range of rates, and the best takes the place of the nearest.
    let named = super::palette::Palette::SERIES.min(runs.len());
    let mut spread: Vec<usize> = (0..named).map(|rank| rank * (runs.len() - 1) / (named - 1).max(1)).collect();
    if let Some(best) = runs.iter().position(|run| Some(run.learning_rate) == best) {
        spread.iter_mut().min_by_key(|place| place.abs_diff(best)).into_iter().for_each(|nearest| *nearest = best);
    }
    let order: Vec<usize> =
        spread.iter().copied().chain((0..runs.len()).filter(|place| !spread.contains(place))).collect();
    let chosen = choose(figure, &order, |place| format!("rate {}", amount(runs[place].learning_rate)));
    let track = |(place, style): (usize, _)| {
        let (run, curve) = (runs[place], runs[place].curve.as_ref()?);
        let (step, loss, outcome) = (&curve.step, &curve.loss, &run.outcome);
        Some(Track { step, loss, parameters: &[], series: None, outcome, fails: run.failed, style, shown: step.len() })
    };
    let tracks: Vec<Track> = chosen.into_iter().filter_map(track).collect();
    charge(&tracks, budget)?;
    loss_panel(figure, cell, &tracks);
    Ok(())
}

pub fn sweep(reply: &Sweep, view: &View, budget: &Budget, out: &mut Out) -> Result<()> {
    budget.spend(Cost::time(150e3 + 500.0 * reply.runs.len() as f64))?;
    let mut runs: Vec<&SweepRun> = reply.runs.iter().collect();
    runs.sort_by(|a, b| a.learning_rate.total_cmp(&b.learning_rate));
    let has_curves = runs[0].curve.is_some();
    let title = words::sweep_headline(reply);
    let (mut figure, cells) = Figure::new(view.look, &title, &reply.summary, 1 + usize::from(has_curves));
    final_losses(&mut figure, cells[0], reply, &runs);
    if has_curves {
        figure.break_legend();
        curves(&mut figure, cells[1], &runs, reply.best_rate, budget)?;
    }
    figure.finish(out)
}
