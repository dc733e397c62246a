//! A phase map, a landscape and a gradient.

use super::Page;
use super::runs::MOST_PARAMETERS;
use super::sketch::{framed, sketch};
use super::table::{Cell, digits, facts, number, table, text};
use crate::analysis::Status;
use crate::analysis::gradient::Derivatives;
use crate::analysis::landscape::{Heights, Landscape};
use crate::analysis::phase_map::PhaseMap;
use crate::budget::Budget;
use crate::error::Result;
use crate::render::words::{self, amount, clipped, spoken};
use crate::render::{Out, View};
use crate::request::Scale;

const MOST_COLUMNS: usize = 64;
const MOST_ROWS: usize = 24;
/// From the lowest loss to the highest.
const SHADES: &[u8] = b"@%#*+=~-:,.  ";

/// A character for each cell, or for evenly chosen ones. A narrow grid's are repeated.
fn grid(x: (&str, &[f64]), y: (&str, &[f64]), mark: impl Fn(usize, usize) -> char) -> String {
    let (xs, ys) = (x.1, y.1);
    let (columns, rows) = (xs.len().min(MOST_COLUMNS) * (MOST_COLUMNS / xs.len()).max(1), ys.len().min(MOST_ROWS));
    let line = |line: usize| {
        let row = line * (ys.len() - 1) / (rows - 1).max(1);
        let label = if line.is_multiple_of(4) || line == rows - 1 { amount(ys[row]) } else { String::new() };
        (label, (0..columns).map(|column| mark((2 * column + 1) * xs.len() / (2 * columns), row)).collect())
    };
    framed((0..rows).rev().map(line).collect(), y.0, x.0, [xs[0], xs[xs.len() - 1]])
}

fn status_mark(status: Status) -> char {
    match status {
        Status::Converged => '#',
        Status::Unfinished => '.',
        Status::Stopped => '+',
        Status::Stalled => '_',
        Status::Cycling => 'o',
        Status::Diverging => '/',
        Status::Overflowed => '!',
        Status::Undefined => '?',
    }
}

pub fn phase_map(reply: &PhaseMap, _: &View, budget: &Budget, out: &mut Out) -> Result<()> {
    let (headline, summary) = words::map_caption(reply);
    let mut page = Page::new(&headline, reply.x.values.len() * reply.y.values.len() / 16, budget)?;
    let mark = |column: usize, row: usize| status_mark(reply.statuses[usize::from(reply.status[row][column])]);
    let [x, y] = [&reply.x, &reply.y]
        .map(|side| words::varied(side) + if side.scale == Scale::Log { " (log scale)" } else { "" });
    page.block(grid((&x, &reply.x.values), (&y, &reply.y.values), mark));
    let tally = words::tally(reply);
    page.block(table(&["mark", "status", "runs"], tally.len(), |row| {
        let (status, cells) = tally[row];
        vec![text(&status_mark(status).to_string()), text(&spoken(status)), number(cells as f64)]
    }));
    page.finish(&reply.notes, &[&summary], out)
}

pub fn landscape(reply: &Landscape, view: &View, budget: &Budget, out: &mut Out) -> Result<()> {
    let ((headline, summary), x) = (words::landscape_caption(reply), &reply.x);
    let mut page = Page::new(&headline, x.values.len(), budget)?;
    match (&reply.loss, &reply.y) {
        (Heights::Curve(heights), _) => {
            page.block(table(&[&x.parameter, "loss"], heights.len(), |row| {
                vec![number(x.values[row]), number(heights[row])]
            }));
            let points = x.values.iter().zip(heights).map(|(x, loss)| (*x, *loss, '*'));
            page.block(sketch(points, (&x.parameter, Scale::Linear), view.look.loss_scale));
        }
        (Heights::Grid(rows), y) => {
            let (y, contours) = (y.as_ref().unwrap_or(x), reply.contours.as_deref().unwrap_or_default());
            let shade = |band: usize| char::from(SHADES[band.min(SHADES.len() - 1)]);
            let mark = |column: usize, row: usize| match rows[row][column] {
                loss if loss.is_nan() => '?',
                loss => shade(contours.partition_point(|contour| contour.level <= loss)),
            };
            page.block(grid((&x.parameter, &x.values), (&y.parameter, &y.values), mark));
            let named = contours.len().min(SHADES.len() - 2);
            let band = |band: usize| vec![text(&shade(band).to_string()), number(contours[band].level)];
            page.block(if named > 0 { table(&["mark", "loss below"], named, band) } else { String::new() });
        }
    }
    page.finish(&reply.notes, &[&summary], out)
}

pub fn derivatives(reply: &Derivatives, _: &View, budget: &Budget, out: &mut Out) -> Result<()> {
    let ((headline, summary), names) = (words::gradient_caption(reply), &reply.at.names);
    let mut page = Page::new(&headline, 0, budget)?;
    page.block(facts(&[("loss", Some(digits(reply.loss)))]));
    let heads = &["parameter", "at", "slope", "formula"][..3 + usize::from(reply.formulas.is_some())];
    page.block(table(heads, names.len(), |row| {
        let formula = reply.formulas.as_ref().map_or(String::new(), |formulas| clipped(&formulas.values[row], 200));
        vec![text(&names[row]), number(reply.at.values[row]), number(reply.gradient.values[row]), Cell::Text(formula)]
    }));
    if names.len() <= MOST_PARAMETERS {
        let heads: Vec<&str> = ["Hessian"].into_iter().chain(names.iter().map(String::as_str)).collect();
        let row = |row: usize| {
            [text(&names[row])].into_iter().chain(reply.hessian[row].iter().copied().map(number)).collect()
        };
        page.block(table(&heads, names.len(), row));
    }
    page.finish(&reply.notes, &[&summary], out)
}
