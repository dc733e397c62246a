//! A training log, and what it shows.

use super::canvas::{Pen, Rect};
use super::figure::{Figure, Swatch};
use super::palette::{Colour, Ink, Palette, Shape};
use super::plot::{Plot, Point, Side};
use crate::budget::{Budget, Cost};
use crate::diagnosis::{Action, Curve, Report};
use crate::error::Result;
use crate::render::axis::{Axis, extent};
use crate::render::words::{self, amount};
use crate::render::{Out, View};

const MOST_DRAWN: usize = 8000;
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
    let runs = runs_of(reply);
    let points = 2 * reply.points + runs.iter().map(|run| run.loss.len()).sum::<usize>();
    budget.spend(Cost::time(100e3) + (Cost::time(120.0) + Cost::memory(48.0)) * points as f64)?;
    let panels = if runs.is_empty() { 1 } else { 2 };
    let (mut figure, cells) = Figure::new(view.look, &words::diagnosis_headline(reply), &reply.summary, panels);
    judged_run(&mut figure, cells[0], reply);
    if let Some(&cell) = cells.get(1) {
        figure.break_legend();
        all_runs(&mut figure, cell, &runs, reply);
    }
    figure.finish(out)
}

fn colour_of(action: Action, palette: &Palette) -> Colour {
    match action {
        Action::Keep | Action::StopEarly | Action::SetRate => palette.green,
        Action::RaiseRate => palette.blue,
        Action::LowerRate => palette.red,
        Action::CheckCode => palette.purple,
    }
}

/// The horizontal axis: the log's count, or for a range test the rate.
struct Across<'a> {
    curve: &'a Curve,
    is_rate: bool,
}

impl<'a> Across<'a> {
    fn place(&self, index: usize) -> f64 {
        let rates = self.curve.rate.as_ref().filter(|_| self.is_rate);
        rates.map_or(words::logged_at(self.curve, index), |rates| rates.at(index))
    }

    fn side(&self, points: &[Point]) -> Side<'a> {
        let (first, last) = extent(points.iter().map(|point| point[0])).unwrap_or((1.0, 1.0));
        if self.is_rate {
            return Side::new(Axis::log(first, last).padded(0.03), "learning rate");
        }
        let counts = first >= 0.0 && points.iter().all(|point| point[0].fract() == 0.0);
        Side { axis: Axis::linear(first, last).padded(0.03), name: words::counter(self.curve), counts }
    }
}

fn judged_run(figure: &mut Figure, cell: Rect, reply: &Report) {
    let (curve, palette) = (&reply.curve, figure.canvas.palette);
    let across = Across { curve, is_rate: reply.marks.bottom.is_some() };
    let placed = curve.loss.iter().enumerate().map(|(index, loss)| [across.place(index), *loss]);
    let points: Vec<Point> = placed.filter(|point| !across.is_rate || point[0] > 0.0).collect();
    let finite: Vec<Point> = points.iter().copied().filter(|point| point[1].is_finite()).collect();
    let readings = curve.validation.iter().filter(|_| !across.is_rate).flat_map(|track| &track.readings);
    let held_out: Vec<Point> = readings.map(|reading| [across.place(reading.index), reading.value]).collect();

    let (averages, name) = (averages(&finite), reply.column.as_deref().unwrap_or("loss"));
    let colour = colour_of(reply.action, palette);
    let raw = if averages.is_some() { colour.towards(palette.paper, 0.62) } else { colour };
    let held_out_ink = Ink { colour: palette.orange, shape: Shape::Diamond };
    let spike_ink = Ink { colour: palette.text, shape: Shape::Wedge };
    figure.key(Swatch::Line(raw), &format!("{}, as logged", words::clipped(name, 40)));
    averages.iter().for_each(|_| figure.key(Swatch::Line(colour), "its average"));
    if let Some(track) = curve.validation.as_ref().filter(|_| !held_out.is_empty()) {
        figure.key(Swatch::Series(held_out_ink), &words::clipped(&track.name, 40));
    }
    reply.marks.spikes.first().into_iter().for_each(|_| figure.key(Swatch::Marker(spike_ink), "a spike"));

    // The blow-up at the end of a range test would squash the dip that it is run for.
    let before_bottom =
        reply.marks.bottom.and_then(|bottom| extent(curve.loss[..=bottom].iter().map(|loss| loss.abs())));
    let ceiling = before_bottom.map_or(f64::INFINITY, |(_, highest)| 2.0 * highest);
    let losses = finite.iter().chain(&held_out).map(|point| point[1].min(ceiling));
    let y = Axis::for_losses(losses.chain(reply.marks.chance), figure.look.loss_scale).padded(0.08);
    let mut plot = Plot::new(&mut figure.canvas, cell, across.side(&points), Side::new(y, name));
    plot.rules(true);
    plot.series(points.iter().copied(), Pen::solid(raw, if averages.is_some() { 1.0 } else { 1.9 }), MOST_DRAWN);
    averages.iter().for_each(|means| plot.series(means.iter().copied(), Pen::solid(colour, 2.4), MOST_DRAWN));
    if points.len() <= 80 {
        plot.dots(finite.iter().copied(), Ink { colour, shape: Shape::Circle }, 3.3);
    }
    if !held_out.is_empty() {
        plot.series(held_out.iter().copied(), Pen::solid(held_out_ink.colour, 1.9), MOST_DRAWN);
        plot.dots(held_out.iter().copied().filter(|_| held_out.len() <= 80), held_out_ink, 3.3);
    }
    plot.dots(reply.marks.spikes.iter().map(|&index| [across.place(index), curve.loss[index]]), spike_ink, 5.0);
    mark(&mut plot, reply, &across);
    let heading = match reply.best_rate {
        Some(rate) => format!("The run at {}", amount(rate)),
        None if reply.runs > 1 => format!("Run {} of {}", reply.run, reply.runs),
        None => "The log".into(),
    };
    plot.heading(&heading, &crate::analysis::count(reply.points, "point"));
}

/// Labels the places that the summary speaks of.
fn mark(plot: &mut Plot, reply: &Report, across: &Across) {
    let (curve, text) = (&reply.curve, plot.palette.text);
    let broken = curve.loss.iter().position(|loss| !loss.is_finite());
    let fences = [
        (broken.map(|index| across.place(index)), "first loss that is not finite".into()),
        (reply.marks.zeros.map(|index| across.place(index)), "exactly 0 from here".into()),
        (
            reply.suggested_rate.filter(|_| across.is_rate),
            format!("suggested: {}", amount(reply.suggested_rate.unwrap_or(0.0))),
        ),
    ];
    for (place, label) in fences.iter().filter_map(|(place, label)| Some(((*place)?, label))) {
        plot.fence(place, Pen::dashed(text));
        plot.fence_label(place, label, text);
    }
    if let Some(chance) = reply.marks.chance {
        plot.level(chance, Pen::dashed(plot.palette.muted));
        plot.level_label(chance, &format!("chance: {}", amount(chance)));
    }
    let at = |index: usize| [across.place(index), curve.loss[index]];
    let ring = match (reply.marks.bottom, &reply.validation) {
        (Some(bottom), _) => Some((at(bottom), "the bottom".into())),
        (None, Some(best)) => {
            let label = format!("best: {} at {}", amount(best.best), curve.place_of(best.reading));
            Some(([across.place(best.reading.index), best.best], label))
        }
        (None, None) => {
            let lowest = curve.loss.iter().position(|loss| Some(*loss) == reply.lowest);
            lowest
                .filter(|_| reply.marks.zeros.is_none())
                .map(|index| (at(index), format!("lowest: {}", amount(curve.loss[index]))))
        }
    };
    if let Some((spot, label)) = ring.and_then(|(point, label)| Some((plot.visible(point)?, label))) {
        plot.marker(spot, Ink { colour: text, shape: Shape::Ring }, 6.0);
        plot.label(spot, &label, text);
    }
}

/// One of the runs in the second panel.
struct Run<'a> {
    name: String,
    loss: &'a [f64],
    is_judged: bool,
}

/// The runs of `logs`, or of a file that has several.
fn runs_of(reply: &Report) -> Vec<Run<'_>> {
    let mut runs: Vec<(f64, Run)> = Vec::new();
    for log in &reply.logs {
        let (rate, loss) = (log.learning_rate, log.curve.loss.as_slice());
        runs.push((
            rate,
            Run { name: format!("rate {}", amount(rate)), loss, is_judged: Some(rate) == reply.best_rate },
        ));
    }
    if runs.is_empty() && reply.runs > 1 {
        let others = reply.curve.other_runs.iter().map(|(number, loss)| (*number, loss));
        for (number, loss) in others.chain([(reply.run, &reply.curve.loss)]) {
            runs.push((number as f64, Run { name: format!("run {number}"), loss, is_judged: number == reply.run }));
        }
    }
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    runs.into_iter().map(|(_, run)| run).collect()
}

fn all_runs(figure: &mut Figure, cell: Rect, runs: &[Run], reply: &Report) {
    let palette = figure.canvas.palette;
    let colour = |rank: usize, run: &Run| match runs.len() {
        ..=Palette::SERIES => palette.series(rank, runs.len()).colour,
        _ if run.is_judged => palette.text,
        count => palette.blue.towards(palette.red, rank as f64 / (count - 1) as f64),
    };
    for (rank, run) in runs.iter().enumerate() {
        if runs.len() <= Palette::SERIES || run.is_judged || rank == 0 || rank + 1 == runs.len() {
            figure.key(Swatch::Line(colour(rank, run)), &run.name);
        }
    }
    let longest = runs.iter().map(|run| run.loss.len()).max().unwrap_or(1);
    let x = Side { axis: Axis::linear(1.0, longest as f64).padded(0.03), name: "logged point", counts: true };
    // A run that blows up leaves the picture, so that the others can be told apart.
    let starts = runs.iter().filter_map(|run| run.loss.first()).map(|loss| loss.abs());
    let ceiling = extent(starts).map_or(f64::INFINITY, |(lowest, highest)| 10.0 * highest.min(100.0 * lowest));
    let losses = runs.iter().flat_map(|run| run.loss).filter(|loss| loss.is_finite()).map(|loss| loss.min(ceiling));
    let y = Axis::for_losses(losses, figure.look.loss_scale).padded(0.08);
    let mut plot = Plot::new(&mut figure.canvas, cell, x, Side::new(y, "loss"));
    plot.rules(true);
    for (rank, run) in runs.iter().enumerate() {
        let points: Vec<Point> = (1..).zip(run.loss).map(|(place, loss)| [f64::from(place), *loss]).collect();
        let points = averages(&points).unwrap_or(points);
        let pen = Pen::solid(colour(rank, run), if run.is_judged { 2.8 } else { 1.4 });
        if let [only] = points[..] {
            plot.dots([only].into_iter(), Ink { colour: colour(rank, run), shape: Shape::Circle }, 3.3);
        }
        plot.series(points.into_iter(), pen, MOST_DRAWN / runs.len().min(8));
    }
    let total = if reply.logs.is_empty() { reply.runs } else { runs.len() };
    let shown = if total > runs.len() { format!("{} of {total}", runs.len()) } else { String::new() };
    plot.heading("The runs", &shown);
}
