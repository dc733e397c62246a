//! A table's rows, with a model's curve or its decision boundary.

use super::canvas::{Pen, Rect};
use super::figure::{Figure, Swatch};
use super::palette::{Colour, Ink, Palette, Shape};
use super::plot::{Plot, Side};
use super::raster;
use super::track::Track;
use crate::analysis::contours::at_levels;
use crate::analysis::landscape::{self, WindowRequest};
use crate::analysis::predict::{cells, cost, sides, table_of};
use crate::budget::Budget;
use crate::error::{At, Result};
use crate::loss::{Loss, class_of};
use crate::number::range;
use crate::render::axis::{Axis, extent};
use crate::render::words::clipped;
use crate::table::Dataset;

/// More rows than this are thinned.
const MOST_DOTS: usize = 1500;
/// Steps from no colour to a class's own.
const SHADES: usize = 20;

/// Whether the table can be drawn.
pub fn suits(loss: &Loss) -> bool {
    loss.table().is_some_and(|data| data.features.len() <= 2 && !data.has_categories())
}

fn point_of(track: &Track) -> Vec<f64> {
    track.parameters.iter().map(|values| values[track.head()]).collect()
}

fn axis_of(side: &landscape::Side) -> Side<'_> {
    Side::new(Axis::linear(side.values[0], side.values[side.values.len() - 1]), &side.parameter)
}

fn rows(data: &Dataset) -> impl Iterator<Item = usize> + Clone {
    // An odd stride, since classes often alternate.
    (0..data.target.len()).step_by(data.target.len().div_ceil(MOST_DOTS) | 1)
}

fn class_ink(palette: &Palette, class: usize) -> Ink {
    // Two classes are blue and orange, which differ most.
    palette.series([0, 2, 1, 3, 4, 5, 6][class % Palette::SERIES], Palette::SERIES)
}

fn curves(figure: &mut Figure, cell: Rect, (loss, data): (&Loss, &Dataset), side: &landscape::Side, tracks: &[Track]) {
    let (palette, classes) = (figure.canvas.palette, loss.outputs());
    let dots = Ink { colour: palette.muted, shape: Shape::Circle };
    figure.key(Swatch::Marker(dots), "rows");
    let predicted = |track: &Track| {
        let predictions = loss.predictions(&point_of(track), std::slice::from_ref(&side.values));
        if classes == 1 { predictions } else { predictions.chunks(classes).map(|row| class_of(row) as f64).collect() }
    };
    // The rows alone set the axis, so that it stands still from frame to frame.
    let (low, high) = extent(data.target.iter().copied()).unwrap_or((0.0, 1.0));
    let name = data.header.as_ref().map_or("y", |(_, target)| target);
    let mut plot =
        Plot::new(&mut figure.canvas, cell, axis_of(side), Side::new(Axis::linear(low, high).padded(0.15), name));
    plot.rules(true);
    plot.heading("The fit", "");
    plot.scatter(rows(data).map(|row| [data.features[0][row], data.target[row]]), dots, 2.4);
    for track in tracks {
        plot.series(side.values.iter().zip(predicted(track)).map(|(x, y)| [*x, y]), track.style.pen(palette, 2), 400);
    }
}

fn regions(
    figure: &mut Figure,
    cell: Rect,
    (loss, data): (&Loss, &Dataset),
    sides: &[landscape::Side],
    tracks: &[Track],
    budget: &Budget,
) -> Result<()> {
    let (palette, outputs, width) = (figure.canvas.palette, loss.outputs(), sides[0].values.len());
    let (low, high) = range(data.target.iter().copied());
    let (has_labels, middle) = (loss.row_error().is_some_and(|error| error.is_on_labels()), (low + high) / 2.0);
    let halves = || ["below", "above"].map(|side| format!("{side} {}", crate::number::brief(middle))).to_vec();
    let labels = if has_labels { data.labels.clone() } else { halves() };
    for (class, label) in labels.iter().enumerate().take(Palette::SERIES) {
        let name = data.header.as_ref().map_or("y", |(_, target)| target);
        figure.key(Swatch::Marker(class_ink(palette, class)), &format!("{} {}", clipped(name, 20), clipped(label, 24)));
    }
    if labels.len() > Palette::SERIES {
        figure.note(format!("The {} classes share these colours in turn.", labels.len()));
    }
    let (features, mut plot) =
        (cells(sides), Plot::new(&mut figure.canvas, cell, axis_of(&sides[0]), axis_of(&sides[1])));
    plot.heading(if has_labels { "The decision boundary" } else { "The fit" }, "");
    let scores_of = |track: &Track| {
        let scores = loss.scores(&point_of(track), &features);
        if has_labels { scores } else { scores.into_iter().map(|y| 6.0 * (y - middle) / (high - low)).collect() }
    };
    let scores: Vec<Vec<f64>> = tracks.iter().map(scores_of).collect();
    if let Some(scores) = scores.last().filter(|_| tracks.len() == 1 || outputs > 1) {
        let tint = |shade: usize| {
            palette
                .paper
                .towards(class_ink(palette, shade / SHADES).colour, 0.4 * (shade % SHADES) as f64 / SHADES as f64)
        };
        let colours: Vec<Colour> = (0..Palette::SERIES * SHADES).map(tint).collect();
        let shade = |column: usize, row: usize| {
            let own = &scores[(row * width + column) * outputs..][..outputs];
            let class = class_of(own);
            let rivals = own.iter().enumerate().filter(|(other, _)| *other != class).map(|(_, score)| *score);
            let lead = if outputs == 1 { own[0].abs() } else { own[class] - rivals.fold(f64::MIN, f64::max) };
            (class % Palette::SERIES * SHADES + (libm::tanh(lead / 2.0) * (SHADES - 1) as f64) as usize) as u8
        };
        raster::paint(plot.canvas, plot.area, (width, sides[1].values.len()), &colours, shade, budget)?;
    }
    plot.rules(false);
    for class in 0..labels.len() {
        let class_at =
            |row: usize| if has_labels { data.target[row] as usize } else { usize::from(data.target[row] > middle) };
        let own = rows(data).filter(|&row| class_at(row) == class);
        plot.scatter(own.map(|row| [data.features[0][row], data.features[1][row]]), class_ink(palette, class), 2.8);
    }
    for (track, scores) in tracks.iter().zip(&scores).filter(|_| outputs == 1) {
        let pen = if tracks.len() == 1 { Pen::solid(palette.text, 1.5) } else { track.style.pen(palette, 2) };
        for line in at_levels(scores, &sides[0].values, &sides[1].values, &[0.0], budget)?
            .into_iter()
            .flat_map(|contour| contour.lines)
        {
            plot.path(line.into_iter(), pen, 2000);
        }
    }
    Ok(())
}

/// Draws each run's model as it is at the last step that is shown.
pub fn panel(figure: &mut Figure, cell: Rect, loss: &Loss, tracks: &[Track], budget: &Budget) -> Result<()> {
    let data = table_of(loss).at("chart")?;
    let window = WindowRequest { count: (data.features.len() == 2).then_some(97), ..WindowRequest::default() };
    let sides = sides(data, [window.clone(), window], budget).at("chart")?;
    budget.spend(cost(loss, sides.iter().map(|side| side.values.len()).product()) * tracks.len() as f64)?;
    if data.target.len() > MOST_DOTS {
        figure.note(format!("Of {} rows, {} are drawn.", data.target.len(), rows(data).count()));
    }
    match &sides[..] {
        [side] => curves(figure, cell, (loss, data), side, tracks),
        _ => regions(figure, cell, (loss, data), &sides, tracks, budget)?,
    }
    Ok(())
}
