//! Lines of equal loss on a grid.

use contour::ContourBuilder;
use serde::Serialize;
use utoipa::ToSchema;

use crate::budget::{Budget, Cost};
use crate::error::{Code, Result};
use crate::number::round_to;

const LEVELS: usize = 12;
/// Levels are chosen from about this many of the cells.
const SAMPLE: usize = 2000;

/// Where the loss has one value.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Contour {
    /// The value.
    pub level: f64,
    /// Each line is a list of points [x, y]. A closed line ends on its first point.
    #[schema(value_type = Vec<Vec<Vec<f64>>>)]
    pub lines: Vec<Vec<[f64; 2]>>,
    /// For filling: the same lines, closed along the window's edge around where the loss is higher.
    #[serde(skip)]
    pub rings: Vec<Vec<[f64; 2]>>,
}

/// Round values whose lines are about evenly spaced, however fast the loss grows.
fn levels(heights: &[f64]) -> Vec<f64> {
    let mut sample: Vec<f64> =
        heights.iter().step_by((heights.len() / SAMPLE) | 1).copied().filter(|height| height.is_finite()).collect();
    sample.sort_unstable_by(f64::total_cmp);
    let (Some(&low), Some(&high)) = (sample.first(), sample.last()) else { return Vec::new() };
    // The area inside a line grows as the square of its radius.
    let quantile = |rank: usize| sample[(sample.len() - 1) * rank * rank / (LEVELS * LEVELS + LEVELS)];
    let mut levels: Vec<f64> = (1..=LEVELS)
        .map(|rank| {
            let (level, below) = (quantile(rank), quantile(rank - 1));
            (2..=15)
                .map(|figures| round_to(level, figures))
                .find(|round| (round - level).abs() <= 0.25 * (level - below))
                .unwrap_or(level)
        })
        .collect();
    levels.retain(|level| low < *level && *level < high);
    levels.dedup();
    if levels.is_empty() && low < high { vec![low / 2.0 + high / 2.0] } else { levels }
}

/// The value at a place between two of an axis's values.
fn between(values: &[f64], place: f64) -> f64 {
    let below = place as usize;
    values
        .get(below + 1)
        .map_or(values[below], |above| values[below] + (place - below as f64) * (above - values[below]))
}

fn trace(heights: &[f64], xs: &[f64], ys: &[f64], level: f64) -> Result<Contour> {
    let traced = ContourBuilder::new(xs.len(), ys.len(), false).lines(heights, &[level]);
    let traced = traced.map_err(|error| Code::Internal.because(format!("A contour could not be traced: {error}.")))?;
    // The library gives closed rings through the midpoints of the edges that a line crosses. The
    // crossing is worked out here, and a ring is cut where it leaves the window or the domain.
    let crossing = |x: f64, y: f64| {
        let (x, y) = (x - 0.5, y - 0.5);
        if x < 0.0 || y < 0.0 || x > (xs.len() - 1) as f64 || y > (ys.len() - 1) as f64 {
            return None;
        }
        // Each is whole or a half, so twice it names the corners on either side.
        let (x, y) = ((2.0 * x) as usize, (2.0 * y) as usize);
        let (first, second) = (heights[y / 2 * xs.len() + x / 2], heights[y.div_ceil(2) * xs.len() + x.div_ceil(2)]);
        let share = (level - first) / (second - first);
        let along = |halves: usize| (halves / 2) as f64 + if halves.is_multiple_of(2) { 0.0 } else { share };
        (first.is_finite() && second.is_finite() && share.is_finite())
            .then(|| [between(xs, along(x)), between(ys, along(y))])
    };
    let on_edge = |place: f64, values: &[f64]| between(values, (place - 0.5).clamp(0.0, (values.len() - 1) as f64));
    let (mut lines, mut rings) = (Vec::new(), Vec::new());
    for ring in traced.iter().flat_map(|line| &line.geometry().0) {
        let mut points: Vec<Option<[f64; 2]>> = ring.0.iter().map(|point| crossing(point.x, point.y)).collect();
        let closed =
            points.iter().zip(&ring.0).map(|(point, raw)| point.unwrap_or([on_edge(raw.x, xs), on_edge(raw.y, ys)]));
        rings.push(closed.collect());
        if let Some(gap) = points.iter().position(Option::is_none) {
            points.pop();
            let length = points.len().max(1);
            points.rotate_left(gap % length);
        }
        lines.extend(
            points
                .split(Option::is_none)
                .filter(|part| part.len() > 1)
                .map(|part| part.iter().flatten().copied().collect()),
        );
    }
    Ok(Contour { level, lines, rings })
}

pub fn contours(heights: &[f64], xs: &[f64], ys: &[f64], budget: &Budget) -> Result<Vec<Contour>> {
    if xs.len() < 2 || ys.len() < 2 {
        return Ok(Vec::new());
    }
    let levels = levels(heights);
    let scanning = Cost::time(8.0 * (heights.len() * levels.len()) as f64);
    budget.spend(scanning)?;
    let bands: Vec<u8> = heights.iter().map(|height| levels.partition_point(|level| height >= level) as u8).collect();
    let crossings: usize = [1, xs.len()]
        .iter()
        .map(|&apart| bands.iter().zip(&bands[apart..]).map(|(a, b)| usize::from(a.abs_diff(*b))).sum::<usize>())
        .sum();
    budget.spend((Cost::reply(2.0) + Cost::time(150.0) + Cost::memory(40.0)) * crossings as f64)?;
    let trace = |level: &f64| budget.still_wanted().and_then(|()| trace(heights, xs, ys, *level));
    budget.map(scanning, &levels, trace)
}
