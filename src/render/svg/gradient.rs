//! The gradient at a point: a tangent on the curve, or an arrow on the contours and a bar for each slope.

use super::canvas::{Anchor, Font, Pen, Rect};
use super::figure::{Figure, Swatch};
use super::path::Ground;
use super::typeset::{fitted, width, with_minus};
use crate::analysis::gradient::Derivatives;
use crate::budget::{Budget, Cost};
use crate::error::Result;
use crate::render::axis::{Axis, extent};
use crate::render::words::{self, amount};
use crate::render::{Out, View};

const MOST_BARS: usize = 10;

fn tangent(ground: &mut Ground, slope: f64, pen: Pen) {
    let (plot, [x, loss]) = (&mut ground.plot, ground.start);
    let reach = 0.3 * plot.x.ends().1 - 0.3 * plot.x.ends().0;
    let ends = [-reach, 0.0, reach].map(|run| [x + run, loss + slope * run]);
    plot.path(ends.into_iter(), pen, 100);
}

fn arrow(ground: &mut Ground, gradient: &[f64], pen: Pen) {
    let plot = &mut ground.plot;
    let per_unit = |axis: Axis, pixels: f64| pixels / (0.5 * axis.ends().1 - 0.5 * axis.ends().0);
    let scales = [-per_unit(plot.x, plot.area.width()), per_unit(plot.y, plot.area.height())];
    let length = crate::number::norm(ground.places.iter().map(|place| gradient[*place]));
    let way = [0, 1].map(|side| scales[side] * (gradient[ground.places[side]] / length));
    let (from, stretch) = (plot.spot(ground.start), 0.25 * plot.area.height() / crate::number::norm(way.into_iter()));
    let at = |share: f64| [0, 1].map(|side| from[side] + share * stretch * way[side]);
    if let Some(share) = [1.0, 0.6, 0.3].into_iter().find(|share| plot.area.holds(at(*share))) {
        plot.canvas.line(from, at(0.92 * share), pen);
        plot.canvas.arrowhead(from, at(share), pen.colour);
    }
}

fn bars(figure: &mut Figure, cell: Rect, slopes: &[(String, f64)]) {
    let (canvas, palette) = (&mut figure.canvas, super::palette::Palette::of(figure.look.theme.unwrap_or_default()));
    canvas.text([cell.left, cell.top + 17.0], "The slope in each parameter", Font::bold(13.0, palette.text));
    let (low, high) = extent(slopes.iter().map(|(_, slope)| *slope).chain([0.0])).unwrap_or_default();
    let longest = slopes.iter().map(|(name, _)| width(name, 13.0)).fold(0.0, f64::max);
    let (axis, names_end) = (Axis::linear(low, high), cell.left + longest.min(0.3 * cell.width()).ceil() + 4.0);
    let (left, right) = (names_end + 10.0, cell.right - 84.0);
    let across = |slope: f64| left + axis.share(slope) * (right - left);
    let pitch = ((cell.height() - 50.0) / slopes.len() as f64).min(64.0).floor();
    for (row, (name, slope)) in slopes.iter().enumerate() {
        let (y, font) = (cell.top + 34.0 + pitch * (row as f64 + 0.5), Font::new(13.0, palette.text, Anchor::End));
        canvas.text([names_end, y + 4.0], &fitted(name, 13.0, names_end - cell.left), font);
        canvas.text([cell.right - 4.0, y + 4.0], &with_minus(&amount(*slope)), font);
        if slope.is_finite() {
            let (left, right) = (across(slope.min(0.0)), across(slope.max(0.0)));
            let colour = if *slope < 0.0 { palette.orange } else { palette.blue };
            canvas.rect(Rect { left, right, top: y - 0.3 * pitch, bottom: y + 0.3 * pitch }, colour);
        }
    }
    let bottom = cell.top + 34.0 + pitch * slopes.len() as f64;
    canvas.line([across(0.0), cell.top + 34.0], [across(0.0), bottom], Pen::solid(palette.muted, 1.0));
}

pub fn derivatives(reply: &Derivatives, view: &View, budget: &Budget, out: &mut Out) -> Result<()> {
    budget.spend(Cost::time(100e3))?;
    let (gradient, (title, summary)) = (&reply.gradient.values, words::gradient_caption(reply));
    let (mut figure, cells) = Figure::new(view.look, &title, &summary, gradient.len().min(2));
    let mut order: Vec<usize> = (0..gradient.len()).collect();
    order.sort_by(|a, b| gradient[*b].abs().total_cmp(&gradient[*a].abs()));
    let (palette, claimed) = (figure.canvas.palette, reply.check.as_ref().map(|check| &check.claimed));
    let key = |slopes: &[f64], one: &str, several: &str| match slopes {
        [slope] => format!("{one}, slope {}", amount(*slope)),
        _ => several.into(),
    };
    figure.key(Swatch::Line(palette.red), &key(gradient, "tangent", "downhill: minus the gradient"));
    if let Some(claimed) = claimed {
        figure.key(Swatch::Dashes(palette.text), &key(claimed, "the claim", "minus the claim"));
    }
    let mut ground = Ground::new(&mut figure, cells[0], &reply.source, (&[], &order), budget)?;
    let claim = claimed.map(|claimed| (claimed, Pen { width: 1.8, ..Pen::dashed(palette.text) }));
    for (slopes, pen) in [(gradient, Pen::solid(palette.red, 2.2))].into_iter().chain(claim) {
        match slopes[..] {
            [slope] => tangent(&mut ground, slope, pen),
            _ => arrow(&mut ground, slopes, pen),
        }
    }
    ground.landmarks("here");
    ground.plot.heading("The loss", &format!("{} here", amount(reply.loss)));
    let most_bars = if claimed.is_some() { MOST_BARS / 2 } else { MOST_BARS };
    if let Some(cell) = cells.get(1) {
        order.truncate(most_bars);
        order.sort_unstable();
        let rows = |&place: &usize| {
            let claim = claimed.map(|claimed| ("claimed".to_string(), claimed[place]));
            [(reply.gradient.names[place].clone(), gradient[place])].into_iter().chain(claim)
        };
        let slopes: Vec<(String, f64)> = order.iter().flat_map(rows).collect();
        bars(&mut figure, *cell, &slopes);
    }
    if gradient.len() > most_bars {
        figure.note(format!("The bars are the {most_bars} steepest slopes."));
    }
    figure.finish(out)
}
