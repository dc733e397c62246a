//! The charts of a phase map and of a landscape.

use super::canvas::Spot;
use super::figure::{Figure, Swatch};
use super::palette::{Colour, Ink, Shape};
use super::plot::{Plot, Side};
use super::{raster, terrain};
use crate::analysis::Status;
use crate::analysis::landscape::{self, Heights, Landscape};
use crate::analysis::phase_map::{MapAxis, PhaseMap};
use crate::budget::{Budget, Cost};
use crate::error::Result;
use crate::number::round_to;
use crate::render::axis::Axis;
use crate::render::words::{self, amount, spoken};
use crate::render::{Out, View};
use crate::request::Scale;

/// Shades of each status.
const SHADES: usize = 14;

/// Half a cell longer at each end, so that a value lies in the middle of its cell.
fn cell_axis(side: &MapAxis) -> Axis {
    let last = side.values.len() - 1;
    Axis::scaled(side.scale, side.values[0], side.values[last]).padded(0.5 / last.max(1) as f64)
}

/// The lowest and the highest finite loss of each status, and the lowest above zero.
fn loss_ranges(reply: &PhaseMap) -> [Option<[f64; 3]>; 8] {
    let mut ranges = [None; 8];
    for (status, loss) in reply.status.iter().flatten().zip(reply.loss.iter().flatten()) {
        let [low, high, least] = ranges[usize::from(*status)].get_or_insert([f64::MAX, f64::MIN, f64::MAX]);
        if loss.is_finite() {
            (*low, *high, *least) =
                (loss.min(*low), loss.max(*high), if *loss > 0.0 { loss.min(*least) } else { *least });
        }
    }
    ranges
}

pub fn phase_map(reply: &PhaseMap, view: &View, budget: &Budget, out: &mut Out) -> Result<()> {
    let size = (reply.x.values.len(), reply.y.values.len());
    budget.spend(Cost::time(100e3 + 10.0 * (size.0 * size.1) as f64))?;
    let (title, summary) = words::map_caption(reply);
    let (mut figure, cells) = Figure::new(view.look, &title, &summary, 1);
    let (palette, ranges) = (figure.canvas.palette, loss_ranges(reply));
    let mut depths: [Option<Axis>; 8] = [None; 8];
    for (place, [low, high, least]) in
        ranges.iter().enumerate().rev().filter_map(|(place, range)| Some((place, (*range)?)))
    {
        let (status, (highest, lowest)) = (reply.statuses[place], palette.status(reply.statuses[place]));
        if highest != lowest && round_to(low, 2) < round_to(high, 2) {
            let is_log = low >= 0.0 && least < high && view.look.loss_scale != Some(Scale::Linear);
            depths[place] = Some(if is_log { Axis::log(high, least) } else { Axis::linear(high, low) });
            let [high, low] = [high, low].map(|loss| amount(round_to(loss, 2)));
            figure.key(Swatch::Area(highest, lowest), &format!("{}, loss {high} to {low}", spoken(status)));
        } else {
            figure.key(Swatch::Area(highest, highest), &spoken(status));
        }
    }
    let shades = |status: Status| {
        let (highest, lowest) = palette.status(status);
        (0..SHADES).map(move |shade| highest.towards(lowest, shade as f64 / (SHADES - 1) as f64))
    };
    let colours: Vec<Colour> = reply.statuses.into_iter().flat_map(shades).collect();
    let index = |column: usize, row: usize| {
        let status = usize::from(reply.status[row][column]);
        let depth = depths[status].map_or(0.0, |axis| axis.share(reply.loss[row][column]));
        (status * SHADES + ((depth * SHADES as f64) as usize).min(SHADES - 1)) as u8
    };
    let [x, y] = [&reply.x, &reply.y].map(words::varied);
    let mut plot =
        Plot::new(&mut figure.canvas, cells[0], Side::new(cell_axis(&reply.x), &x), Side::new(cell_axis(&reply.y), &y));
    raster::paint(plot.canvas, plot.area, size, &colours, index, budget)?;
    plot.rules(false);
    // Tells a page where the cells are, so that one can be chosen.
    let area = plot.area;
    plot.canvas.raw(format_args!(r#"<rect class="cells" {area} fill="none" pointer-events="all"/>"#));
    plot.heading("One run in each cell", &format!("{} × {}", size.0, size.1));
    figure.finish(out)
}

pub fn landscape(reply: &Landscape, view: &View, budget: &Budget, out: &mut Out) -> Result<()> {
    let (title, summary) = words::landscape_caption(reply);
    let (mut figure, cells) = Figure::new(view.look, &title, &summary, 1);
    let span = |side: &landscape::Side| Axis::linear(side.values[0], side.values[side.values.len() - 1]);
    let y = match (&reply.loss, &reply.y) {
        (Heights::Curve(heights), _) => Axis::for_losses(heights.iter().copied(), view.look.loss_scale).padded(0.08),
        (_, y) => span(y.as_ref().unwrap_or(&reply.x)),
    };
    let mut plot = terrain::draw(&mut figure, cells[0], reply, [span(&reply.x), y], budget)?;
    let start = reply.source.rounded_start();
    let start_y = reply.y.as_ref().map_or_else(|| reply.source.loss.probe().value(&start), |y| start[y.place]);
    let lowest = reply.lowest().map(|(x, y, loss)| [x, y.unwrap_or(loss)]);
    let marks =
        [(Some([start[reply.x.place], start_y]), Shape::Ring, 6.0, "start"), (lowest, Shape::Plus, 4.0, "lowest")];
    let colour = plot.palette.text;
    for (point, shape, radius, name) in marks {
        if let Some(spot) = point.and_then(|point| -> Option<Spot> { plot.visible(point) }) {
            plot.marker(spot, Ink { colour, shape }, radius);
            plot.label(spot, name, colour);
        }
    }
    terrain::label_contours(&mut plot, reply);
    plot.heading(if reply.y.is_some() { "Lines of equal loss" } else { "The loss" }, "");
    figure.finish(out)
}
