//! The panels that show the loss, or parameters, against the step.

use super::canvas::{Pen, Rect};
use super::figure::{Figure, Swatch};
use super::palette::{Ink, Shape};
use super::plot::{Plot, Side};
use super::track::{Style, Track};
use crate::analysis::Status;
use crate::render::axis::{Axis, extent};
use crate::render::words::amount;

/// One quantity of one run.
pub struct Line<'a> {
    pub track: &'a Track<'a>,
    pub values: &'a [f64],
    pub style: Style,
}

fn step_side(lines: &[Line]) -> Side<'static> {
    let last = lines.iter().filter_map(|line| line.track.step.last()).max().map_or(1, |last| *last.max(&1));
    Side { axis: Axis::linear(0.0, last as f64).padded(0.03), name: "step", counts: true }
}

/// The values that set the axis: all of them, but a failed run's only while they are within `times` the size of the others'.
fn in_view<'a>(lines: &'a [Line], times: f64) -> impl Iterator<Item = f64> + Clone + 'a {
    let sound = lines.iter().filter(|line| !line.track.fails).flat_map(|line| line.values);
    let limit = extent(sound.map(|value| value.abs())).map_or(f64::MAX, |(_, most)| times * most);
    lines.iter().flat_map(|line| line.values).copied().filter(move |value| value.abs() <= limit)
}

/// Draws the lines in order, each wide enough to show around later ones that hide it.
fn draw_all(plot: &mut Plot, lines: &[Line]) {
    let height = |value: &f64| plot.spot([0.0, *value])[1];
    let hides = |upper: &Line, lower: &Line| {
        let is_close = |(a, b)| a == b || (height(a) - height(b)).abs() < 0.5;
        upper.style.ink.is_some()
            && upper.track.step == lower.track.step
            && upper.values.iter().zip(lower.values).all(is_close)
    };
    let covers = |(place, lower): (usize, &Line)| lines[place + 1..].iter().filter(|upper| hides(upper, lower)).count();
    let counts: Vec<usize> = lines.iter().enumerate().map(covers).collect();
    for (line, covered) in lines.iter().zip(counts) {
        draw(plot, &Line { style: Style { covered, ..line.style }, ..*line });
    }
}

fn draw(plot: &mut Plot, line: &Line) {
    let (track, count) = (line.track, line.values.len());
    let mut points = track.step.iter().zip(line.values).map(|(step, value)| [*step as f64, *value]).take(track.shown);
    plot.series(points.clone(), line.style.pen(plot.palette, count), line.style.most_points);
    let Some(ink) = line.style.ink else { return };
    // Where there are too many points for a marker each, a few still tell the lines apart.
    let is_sparse = count as f64 <= (plot.area.width() / 7.0).min(70.0);
    if is_sparse || ink.shape != Shape::Circle {
        plot.dots(points.clone().step_by(if is_sparse { 1 } else { (count / 7) | 1 }), ink, 3.3);
    }
    points.next_back().and_then(|point| plot.visible(point)).into_iter().for_each(|spot| plot.marker(spot, ink, 5.2));
}

/// Puts a cross after the last finite loss of a run that broke down.
fn mark_breakdown(plot: &mut Plot, track: &Track, is_alone: bool) {
    let (Some(ink), outcome) = (track.style.ink, track.outcome) else { return };
    let broken = track.loss[..track.shown].iter().position(|loss| !loss.is_finite());
    let is_over = track.shown == track.step.len() && matches!(outcome.status, Status::Overflowed | Status::Undefined);
    let Some(last) = broken.or(is_over.then_some(track.shown)).and_then(|end| end.checked_sub(1)) else { return };
    let Some(spot) = plot.visible([track.step[last] as f64, track.loss[last]]) else { return };
    plot.marker(spot, Ink { colour: if is_alone { plot.palette.text } else { ink.colour }, shape: Shape::Cross }, 5.5);
    let overflow = outcome.overflow.and_then(|steps| steps.loss_step.or(steps.parameter_step));
    let label = match overflow.filter(|_| outcome.status != Status::Undefined) {
        Some(step) => format!("overflows at step {step}"),
        None => format!("undefined at step {}", broken.map_or(outcome.steps, |index| track.step[index])),
    };
    if is_alone {
        plot.label(spot, &label, plot.palette.text);
    }
}

pub fn loss_panel(figure: &mut Figure, cell: Rect, tracks: &[Track]) {
    let lines: Vec<Line> = tracks.iter().map(|track| Line { track, values: track.loss, style: track.style }).collect();
    let scale = figure.look.loss_scale;
    let near = Axis::for_losses(in_view(&lines, 3.0), scale);
    let axis =
        if near.is_linear() { near } else { Axis::for_losses(in_view(&lines, 1e4), Some(crate::request::Scale::Log)) };
    let mut plot = Plot::new(&mut figure.canvas, cell, step_side(&lines), Side::new(axis.padded(0.06), "loss"));
    plot.rules(true);
    draw_all(&mut plot, &lines);
    tracks.iter().for_each(|track| mark_breakdown(&mut plot, track, tracks.len() == 1));
    let reading = match tracks {
        [track] => format!("{} at step {}", amount(track.loss[track.head()]), track.step[track.head()]),
        _ => String::new(),
    };
    plot.heading("The loss", &reading);
}

/// `limits` has, for each track, the most curvature that its rule can bear at each of its points.
pub fn sharpness_panel(figure: &mut Figure, cell: Rect, tracks: &[Track], limits: &[Vec<f64>]) {
    let values = |track: &Track<'_>| track.series.and_then(|series| series.sharpness.clone()).unwrap_or_default();
    let values: Vec<Vec<f64>> = tracks.iter().map(values).collect();
    let lines: Vec<Line> =
        tracks.iter().zip(&values).map(|(track, values)| Line { track, values, style: track.style }).collect();
    let (low, high) = extent(in_view(&lines, 3.0).chain([0.0])).unwrap_or_default();
    // A limit far above the curve would flatten it.
    let lowest_limits = limits.iter().filter_map(|limit| extent(limit.iter().copied())).map(|(least, _)| least);
    let top = lowest_limits.clone().filter(|limit| *limit <= 20.0 * high).fold(high, f64::max);
    let side = Side::new(Axis::linear(low, top).padded(0.07), "largest curvature");
    let mut plot = Plot::new(&mut figure.canvas, cell, step_side(&lines), side);
    plot.rules(true);
    for (track, limit) in tracks.iter().zip(limits) {
        let colour = track.style.ink.filter(|_| tracks.len() > 1).map_or(plot.palette.text, |ink| ink.colour);
        plot.series(track.step.iter().zip(limit).map(|(step, limit)| [*step as f64, *limit]), Pen::dashed(colour), 400);
    }
    draw_all(&mut plot, &lines);
    let reading = match &lines[..] {
        [line] => format!("{} at step {}", amount(line.values[line.track.head()]), line.track.step[line.track.head()]),
        _ => String::new(),
    };
    plot.heading("The sharpness", &reading);
    match lowest_limits.reduce(f64::min) {
        Some(limit) if limit <= top => {
            figure.key(Swatch::Dashes(figure.canvas.palette.text), "the limit: 2/η for plain descent");
        }
        Some(limit) => {
            figure.note(format!("The rate could bear a sharpness of {}, far above the picture.", amount(limit)))
        }
        None => {}
    }
}

/// `targets` are the values at the minimum.
pub fn parameter_panel(figure: &mut Figure, cell: Rect, name: &str, lines: &[Line], targets: &[f64]) {
    let (low, high) = extent(in_view(lines, 3.0).chain(targets.iter().copied())).unwrap_or_default();
    let early = lines.iter().flat_map(|line| line.values.iter().take(2)).chain(targets).map(|value| value.abs());
    let core = extent(early.filter(|size| *size > 0.0));
    let axis = match core.filter(|(_, most)| high.max(-low) > 200.0 * most && lines.iter().all(|line| line.track.fails))
    {
        Some((least, most)) => Axis::signed(low, high, least.max(most / 100.0)),
        None => Axis::linear(low, high),
    };
    let mut plot = Plot::new(&mut figure.canvas, cell, step_side(lines), Side::new(axis.padded(0.07), name));
    plot.rules(true);
    targets.iter().for_each(|target| plot.level(*target, Pen::dashed(plot.palette.muted)));
    draw_all(&mut plot, lines);
    plot.heading("Step by step", "");
    if !targets.is_empty() {
        figure.key(Swatch::Dashes(figure.canvas.palette.muted), "the minimum");
    }
}
