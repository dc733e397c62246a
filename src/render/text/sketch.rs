//! A small plot in characters.

use crate::render::axis::{Axis, extent};
use crate::render::words::{amount, clipped};
use crate::request::Scale;

const COLUMNS: usize = 61;
const ROWS: usize = 11;

/// The place of a share among `count` cells, if it has one.
pub fn cell(share: f64, count: usize) -> Option<usize> {
    (-1e-9..=1.0 + 1e-9).contains(&share).then(|| (share * (count - 1) as f64).round() as usize)
}

/// Rows of characters, the top one first, each with its label; then the axis beneath, and its ends.
pub fn framed(rows: Vec<(String, String)>, y_name: &str, x_name: &str, ends: [f64; 2]) -> String {
    let margin = rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
    let columns = rows.first().map_or(0, |(_, marks)| marks.chars().count());
    let line = |(label, marks): (String, String)| {
        format!("{label:>margin$} {}{}\n", if label.is_empty() { '│' } else { '┤' }, marks.trim_end())
    };
    let [first, last] = ends.map(amount);
    let between = columns.saturating_sub(first.chars().count() + last.chars().count() + 2);
    let (body, rule): (String, _) = (rows.into_iter().map(line).collect(), "─".repeat(columns));
    let (x_name, y_name) = (clipped(x_name, 44), clipped(y_name, 60));
    format!("{y_name}\n{body}{:margin$} └{rule}\n{:margin$}  {first} {x_name:^between$} {last}\n", "", "")
}

/// Losses against something, each with the character that marks it.
pub fn sketch(
    points: impl Iterator<Item = (f64, f64, char)> + Clone,
    (x_name, x_scale): (&str, Scale),
    loss_scale: Option<Scale>,
) -> String {
    let Some((first, last)) = extent(points.clone().map(|(x, ..)| x)).filter(|(first, last)| first < last) else {
        return String::new();
    };
    let (x, y) =
        (Axis::scaled(x_scale, first, last), Axis::for_losses(points.clone().map(|(_, loss, _)| loss), loss_scale));
    let (mut marks, mut labels) = ([[' '; COLUMNS]; ROWS], [const { String::new() }; ROWS]);
    let mut has_breakdown = false;
    for (along, loss, mark) in points.clone() {
        has_breakdown |= !loss.is_finite();
        let (row, mark) = if loss.is_finite() { (cell(y.share(loss), ROWS), mark) } else { (Some(ROWS - 1), '!') };
        row.zip(cell(x.share(along), COLUMNS)).into_iter().for_each(|(row, column)| marks[row][column] = mark);
    }
    // A row is coarse, so only the extremes are labelled, with their own values.
    let (low, high) = extent(points.map(|(_, loss, _)| loss)).unwrap_or_default();
    for value in [0.0, low, high] {
        cell(y.share(value), ROWS).into_iter().for_each(|row| labels[row] = amount(value));
    }
    let rows = labels.into_iter().zip(marks.map(String::from_iter)).rev().collect();
    let y_name = y.title("loss") + if has_breakdown { "; ! is not finite" } else { "" };
    framed(rows, &y_name, &x.title(x_name), [first, last])
}
