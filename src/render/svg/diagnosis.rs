//! A training log, and what it shows.

use super::canvas::Pen;
use super::figure::{Figure, Swatch};
use super::palette::{Ink, Shape};
use super::plot::{Plot, Point, Side};
use crate::budget::{Budget, Cost};
use crate::diagnosis::{Action, Report};
use crate::error::Result;
use crate::render::axis::Axis;
use crate::render::words::{self, amount};
use crate::render::{Out, View};

/// A noisy log is also drawn as this many averages.
const AVERAGES: usize = 50;

/// The mean of each stretch of a long log that keeps changing direction.
fn averages(points: &[Point]) -> Option<Vec<Point>> {
    let turns = points.windows(3).filter(|three| (three[1][1] > three[0][1]) != (three[2][1] > three[1][1])).count();
    let mean =
        |stretch: &[Point]| [0, 1].map(|side| stretch.iter().map(|point| point[side] / stretch.len() as f64).sum());
    let is_noisy = points.len() >= 3 * AVERAGES && 4 * turns > points.len();
    is_noisy.then(|| points.chunks(points.len().div_ceil(AVERAGES)).map(mean).collect())
}

pub fn diagnosis(reply: &Report, view: &View, budget: &Budget, out: &mut Out) -> Result<()> {
    let curve = &reply.curve;
    budget.spend(Cost::time(100e3) + (Cost::time(120.0) + Cost::memory(48.0)) * curve.loss.len() as f64)?;
    let (mut figure, cells) = Figure::new(view.look, &words::diagnosis_headline(reply), &reply.summary, 1);
    let palette = figure.canvas.palette;
    let colour = match reply.action {
        Action::Keep => palette.green,
        Action::RaiseRate => palette.blue,
        Action::LowerRate => palette.red,
        Action::CheckCode => palette.purple,
    };
    let points: Vec<Point> =
        curve.loss.iter().enumerate().map(|(index, loss)| [words::logged_at(curve, index), *loss]).collect();
    let finite: Vec<Point> = points.iter().copied().filter(|point| point[1].is_finite()).collect();
    let (averages, name) = (averages(&finite), reply.column.as_deref().unwrap_or("loss"));
    let raw = if averages.is_some() { colour.towards(palette.paper, 0.62) } else { colour };
    figure.key(Swatch::Line(raw), &format!("{}, as logged", words::clipped(name, 40)));
    averages.iter().for_each(|_| figure.key(Swatch::Line(colour), "its average"));
    let [first, last] = [points.first(), points.last()].map(|point| point.map_or(0.0, |point| point[0]));
    let x = Side {
        axis: Axis::linear(first, last).padded(0.03),
        name: words::counter(curve),
        counts: first >= 0.0 && points.iter().all(|point| point[0].fract() == 0.0),
    };
    let y = Axis::for_losses(curve.loss.iter().copied(), view.look.loss_scale).padded(0.08);
    let mut plot = Plot::new(&mut figure.canvas, cells[0], x, Side::new(y, name));
    plot.rules(true);
    plot.series(points.iter().copied(), Pen::solid(raw, if averages.is_some() { 1.0 } else { 1.9 }), 8000);
    averages.iter().for_each(|means| plot.series(means.iter().copied(), Pen::solid(colour, 2.4), 8000));
    if points.len() <= 80 {
        plot.dots(finite.iter().copied(), Ink { colour, shape: Shape::Circle }, 3.3);
    }
    if let Some(broken) = points.iter().find(|point| !point[1].is_finite()) {
        plot.fence(broken[0], Pen::dashed(palette.text));
        plot.fence_label(broken[0], "first loss that is not finite", palette.text);
    }
    let lowest = finite.iter().find(|point| Some(point[1]) == reply.lowest);
    if let Some((point, spot)) = lowest.and_then(|point| Some((point, plot.visible(*point)?))) {
        plot.marker(spot, Ink { colour: palette.text, shape: Shape::Ring }, 6.0);
        plot.label(spot, &format!("lowest: {}", amount(point[1])), palette.text);
    }
    plot.heading("The log", &crate::analysis::count(reply.points, "point"));
    figure.finish(out)
}
