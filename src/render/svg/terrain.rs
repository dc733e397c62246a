//! The loss as ground to draw on: a curve, or shaded contours.

use super::canvas::{Outline, Pen, Rect, escaped};
use super::figure::{Figure, Swatch};
use super::palette::Colour;
use super::plot::{Plot, Side};
use super::raster;
use super::typeset::with_minus;
use crate::analysis::landscape::{self, Heights, Landscape};
use crate::budget::{Budget, Cost};
use crate::descent::Problem;
use crate::error::Result;
use crate::number::round_to;
use crate::render::axis::Axis;
use crate::render::words::amount;

/// Contours with more points than this are painted as cells instead.
const MOST_CONTOUR_POINTS: usize = 9000;
/// A loss that is slow to evaluate gets a coarser picture, to keep within this time.
const NANOSECONDS: f64 = 0.4e9;

/// The loss over ranges of one parameter or two, each given by its place, with the others at `base`.
pub fn survey(problem: &Problem, base: &[f64], window: &[(usize, Axis)], budget: &Budget) -> Result<Landscape> {
    let affordable = NANOSECONDS / (1.0 + problem.loss.shape().evaluation(crate::budget::Layout::InLanes));
    // Ellipses look smooth on a coarser grid than a winding valley does.
    let finest = if problem.loss.is_quadratic() { 49.0 } else { 73.0 };
    let count = if window.len() == 1 { affordable.clamp(17.0, 241.0) } else { affordable.sqrt().clamp(9.0, finest) };
    let side = |&(place, axis): &(usize, Axis)| {
        let ((from, to), last) = (axis.ends(), count as usize - 1);
        let value = |step: usize| (step as f64 / last as f64, 1.0 - step as f64 / last as f64);
        let values = (0..=last).map(value).map(|(done, left)| left * from + done * to).collect();
        landscape::Side { parameter: problem.loss.names()[place].clone(), values, place }
    };
    landscape::over(problem, base, side(&window[0]), window.get(1).map(side), budget)
}

/// Tells a page which parameters the area spans, so that a click can choose a point.
fn mark_window(plot: &mut Plot, landscape: &Landscape) {
    let sides = [("x", Some(&landscape.x), plot.x), ("y", landscape.y.as_ref(), plot.y)];
    let area = plot.area;
    plot.canvas.raw(format_args!(r#"<rect class="window" {area} pointer-events="all""#));
    for (key, side, axis) in sides.into_iter().filter_map(|(key, side, axis)| Some((key, side?, axis))) {
        let ((from, to), place) = (axis.ends(), side.place);
        let name = escaped(&crate::render::words::clipped(&side.parameter, 200));
        plot.canvas.raw(format_args!(r#" data-{key}="{place} {from:e} {to:e}" data-{key}-name="{name}""#));
    }
    plot.canvas.raw(format_args!("/>"));
}

fn curve(plot: &mut Plot, xs: &[f64], heights: &[f64]) {
    let points = || xs.iter().zip(heights).map(|(x, height)| [*x, *height]);
    if xs.len() <= 2000 {
        let (Rect { top, bottom, .. }, mut ground) = (plot.area, Outline::default());
        let spots: Vec<_> = points().map(|point| plot.spot(point)).map(|[x, y]| [x, y.clamp(top, bottom)]).collect();
        for stretch in spots.split(|spot| spot[1].is_nan()).filter(|stretch| !stretch.is_empty()) {
            let feet = [stretch[stretch.len() - 1], stretch[0]].map(|[x, _]| [x, bottom]);
            ground.add(stretch.iter().copied().chain(feet));
        }
        plot.canvas.fill(&ground, plot.palette.paper.towards(plot.palette.deep, 0.24), None);
    }
    plot.series(points(), Pen::solid(plot.palette.deep.towards(plot.palette.text, 0.35), 1.8), 4000);
}

/// A ring without the points that lie on a straight stretch of the window's edge.
fn corners(ring: &[[f64; 2]]) -> impl Iterator<Item = [f64; 2]> {
    // A corner of the window comes twice, once for each of its edges, and must not look straight.
    let turns = |three: &&[[f64; 2]]| {
        three[1] == three[2] || (0..2).all(|side| three.iter().any(|point| point[side] != three[0][side]))
    };
    ring.first().copied().into_iter().chain(ring.windows(3).filter(turns).map(|three| three[1]))
}

fn contours(plot: &mut Plot, landscape: &Landscape, rows: &[Vec<f64>], budget: &Budget) -> Result<()> {
    let (palette, contours) = (plot.palette, landscape.contours.as_deref().unwrap_or_default());
    let shade = |band: usize| palette.deep.towards(palette.paper, (band as f64 + 0.3) / (contours.len() as f64 + 0.6));
    let size = (landscape.x.values.len(), rows.len());
    let points: usize = contours.iter().flat_map(|contour| &contour.rings).map(|ring| corners(ring).count()).sum();
    if points <= MOST_CONTOUR_POINTS {
        plot.canvas.rect(plot.area, shade(0));
        for (band, contour) in contours.iter().enumerate() {
            let mut outline = Outline::default();
            for ring in &contour.rings {
                outline.add(corners(ring).map(|point| plot.spot(point)));
                outline.close();
            }
            plot.canvas.fill(&outline, shade(band + 1), Some(Pen::solid(shade(band).towards(palette.rule, 0.55), 0.7)));
        }
    } else {
        let shades: Vec<Colour> = (0..=contours.len()).map(shade).collect();
        let band = |column: usize, row: usize| contours.partition_point(|line| line.level <= rows[row][column]) as u8;
        raster::paint(plot.canvas, plot.area, size, &shades, band, budget)?;
    }
    Ok(())
}

/// Draws a landscape in a cell. `y` is the axis of the second parameter, or else of the loss.
pub fn draw<'a>(
    figure: &'a mut Figure,
    cell: Rect,
    landscape: &Landscape,
    [x, y]: [Axis; 2],
    budget: &Budget,
) -> Result<Plot<'a>> {
    let cells = landscape.x.values.len() * landscape.y.as_ref().map_or(1, |y| y.values.len());
    budget.spend((Cost::time(40.0) + Cost::memory(16.0)) * cells as f64)?;
    let palette = figure.canvas.palette;
    let levels = landscape.contours.as_deref().unwrap_or_default();
    if let Some((lowest, highest)) = levels.first().zip(levels.last()) {
        let [lowest, highest] = [lowest, highest].map(|contour| amount(round_to(contour.level, 3)));
        let swatch = Swatch::Area(palette.deep, palette.deep.towards(palette.paper, 0.85));
        figure.key(swatch, &with_minus(&format!("contours of the loss, {lowest} to {highest}")));
    }
    let (rows, undefined) = (landscape.loss.rows(), palette.tint(palette.red));
    let has_holes = rows.iter().flatten().any(|height| height.is_nan());
    if has_holes {
        figure.key(Swatch::Area(undefined, undefined), "the loss is undefined");
    }
    let y_name = landscape.y.as_ref().map_or("loss", |y| &y.parameter);
    let mut plot = Plot::new(&mut figure.canvas, cell, Side::new(x, &landscape.x.parameter), Side::new(y, y_name));
    match &landscape.loss {
        Heights::Curve(heights) => curve(&mut plot, &landscape.x.values, heights),
        Heights::Grid(rows) => contours(&mut plot, landscape, rows, budget)?,
    }
    if has_holes {
        let hole = |column: usize, row: usize| if rows[row][column].is_nan() { 0 } else { raster::CLEAR };
        raster::paint(plot.canvas, plot.area, (rows[0].len(), rows.len()), &[undefined], hole, budget)?;
    }
    plot.rules(false);
    mark_window(&mut plot, landscape);
    Ok(plot)
}

/// Writes each contour's level on it, where there is room.
pub fn label_contours(plot: &mut Plot, landscape: &Landscape) {
    for contour in landscape.contours.iter().flatten().skip(1).step_by(2) {
        if let Some(line) = contour.lines.iter().max_by_key(|line| line.len()) {
            let centres = [4, 2, 6, 3, 5, 1].map(|eighths| plot.spot(line[line.len() * eighths / 8]));
            plot.label_among(&centres, &amount(contour.level), plot.palette.muted);
        }
    }
}
