//! The loss along one parameter, or over two.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::contours::{Contour, contours};
use super::minimum::{Downhill, downhill};
use super::{Scale, Span, place_of};
use crate::budget::{self, Budget, Cost, Layout, within};
use crate::descent::Problem;
use crate::error::{At, Result, invalid};
use crate::loss::{Loss, Needs};
use crate::number::{Number, Row, Scalar, WIDE, round_to};

const POINTS_ON_A_CURVE: usize = 201;
const POINTS_ON_A_SIDE: usize = 65;
/// Cells that one thread takes at a time.
const CHUNK: usize = 8 * WIDE;

/// One side of a window. What is left out is chosen to cover the start and the minimum.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct WindowRequest {
    /// The parameter that changes. Default: the first that the other axis does not take.
    #[schema(examples("w"))]
    pub parameter: Option<String>,
    /// Its first value.
    /// Example: `-2`.
    pub from: Option<Number>,
    /// Its last value.
    /// Example: `2`.
    pub to: Option<Number>,
    /// How many values. Default: 201 for a curve, 65 for each side of a grid.
    #[schema(minimum = 1, examples(21))]
    pub count: Option<usize>,
}

/// One axis of a landscape.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Side {
    /// The parameter that changes along it.
    pub parameter: String,
    /// Its values.
    pub values: Vec<f64>,
    /// The parameter's place.
    #[serde(skip)]
    pub(crate) place: usize,
}

/// A list along x, or a row for each y. A loss that is not finite is null.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Heights {
    Curve(Vec<f64>),
    Grid(Vec<Vec<f64>>),
}

/// The loss over a window, with the other parameters at the start.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Landscape {
    /// The columns.
    pub x: Side,
    /// The rows, in two dimensions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub y: Option<Side>,
    /// The loss.
    pub loss: Heights,
    /// Lines of equal loss, in two dimensions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contours: Option<Vec<Contour>>,
    /// What was left out of a table, or assumed about it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// For drawing.
    #[serde(skip)]
    pub(crate) source: Problem,
}

impl Heights {
    /// A curve is one row.
    pub fn rows(&self) -> &[Vec<f64>] {
        match self {
            Self::Curve(heights) => std::slice::from_ref(heights),
            Self::Grid(rows) => rows,
        }
    }
}

impl Landscape {
    /// The x, the y and the loss of the lowest point, if any is finite.
    pub fn lowest(&self) -> Option<(f64, Option<f64>, f64)> {
        let finite = self.loss.rows().iter().flatten().enumerate().filter(|(_, height)| height.is_finite());
        let ((cell, height), width) = (finite.min_by(|a, b| a.1.total_cmp(b.1))?, self.x.values.len());
        Some((self.x.values[cell % width], self.y.as_ref().map(|y| y.values[cell / width]), *height))
    }
}

/// The minimum that a problem's start leads to, if there is one.
pub fn minimum(problem: &Problem, budget: &Budget) -> Result<Option<Vec<f64>>> {
    if let Some(quadratic) = problem.loss.quadratic() {
        return Ok(quadratic
            .has_minimum()
            .then(|| quadratic.centre_near(&problem.start).iter().map(Number::value).collect()));
    }
    Ok(if let Downhill::Minimum(point) = downhill(&problem.loss, &problem.rounded_start(), budget)? {
        Some(point)
    } else {
        None
    })
}

/// A quadratic's stationary point, if it curves up one way and down another.
pub fn saddle(problem: &Problem) -> Option<Vec<f64>> {
    let quadratic = problem.loss.quadratic().filter(|quadratic| quadratic.is_saddle())?;
    Some(quadratic.centre_near(&problem.start).iter().map(Number::value).collect())
}

/// Another well of a curve.
pub struct Well {
    pub place: f64,
    /// At its bottom, and on the ridge before it.
    pub losses: [f64; 2],
}

/// For a loss of one parameter, the nearest other well, if that is near enough to share a picture with `minimum`.
pub fn next_well(problem: &Problem, minimum: &[f64]) -> Option<Well> {
    const LOOKS: i32 = 60;
    let (&[centre], Some(_), false) = (minimum, problem.loss.formula(), problem.loss.is_quadratic()) else {
        return None;
    };
    let reach = 15.0 * (problem.rounded_start()[0] - centre).abs();
    let mut probe = problem.loss.probe::<f64>();
    let mut towards = |end: f64| {
        let places = (0..=LOOKS).map(|look| centre + end * f64::from(look) / f64::from(LOOKS));
        let curve: Vec<[f64; 2]> = places.map(|place| [place, probe.value(&[place])]).collect();
        let ridge = curve.windows(2).position(|pair| pair[1][1] < pair[0][1]).filter(|ridge| *ridge > 0)?;
        let bottom = curve[ridge..].windows(2).find(|pair| pair[1][1] > pair[0][1])?[0];
        Some(Well { place: bottom[0], losses: [bottom[1], curve[ridge][1]] })
    };
    let wells = [towards(-reach), towards(reach)].into_iter().flatten();
    wells.min_by(|a, b| (a.place - centre).abs().total_cmp(&(b.place - centre).abs()))
}

/// The loss at every pair of values, row by row, with the other parameters at `base`.
fn heights(loss: &Loss, base: &[f64], x: &Side, y: Option<&Side>, budget: &Budget) -> Result<Vec<f64>> {
    let width = x.values.len();
    let mut heights = vec![0.0; width * y.map_or(1, |y| y.values.len())];
    let one_by_one = |first: usize, heights: &mut [f64]| {
        let (mut probe, mut point) = (loss.probe(), base.to_vec());
        heights.iter_mut().zip(first..).try_for_each(|(height, cell)| {
            point[x.place] = x.values[cell % width];
            y.into_iter().for_each(|y| point[y.place] = y.values[cell / width]);
            *height = probe.value(&point);
            budget.still_wanted()
        })
    };
    let fill = |(chunk, heights): (usize, &mut [f64])| {
        // A model gains little from lanes, and a large one's would fill the memory.
        if loss.objective().most_lanes() < WIDE {
            return one_by_one(chunk * CHUNK, heights);
        }
        let place = |point: &mut [Row<f64, WIDE>], first: usize, live: usize| {
            let cell = |lane: usize| first + lane.min(live - 1);
            point.iter_mut().zip(base).for_each(|(row, w)| row.fill(live, |_| *w));
            point[x.place].fill(live, |lane| x.values[cell(lane) % width]);
            y.into_iter().for_each(|y| point[y.place].fill(live, |lane| y.values[cell(lane) / width]));
        };
        loss.at_each(chunk * CHUNK..chunk * CHUNK + heights.len(), Needs::VALUE, place, |results, first, live| {
            heights[first % CHUNK..][..live].copy_from_slice(&results[base.len()].0[..live]);
            budget.still_wanted()
        })
    };
    if !budget.shares(Cost::time(heights.len() as f64 * (2.0 + loss.shape().evaluation(Layout::InLanes)))) {
        heights.chunks_mut(CHUNK).enumerate().try_for_each(fill)
    } else {
        heights.par_chunks_mut(CHUNK).enumerate().try_for_each(fill)
    }?;
    Ok(heights)
}

/// The landscape over given sides, with the other parameters at `base`.
pub fn over(problem: &Problem, base: &[f64], x: Side, y: Option<Side>, budget: &Budget) -> Result<Landscape> {
    let cells = x.values.len() * y.as_ref().map_or(1, |y| y.values.len());
    budget.spend(budget::analysis::heights(problem.loss.shape(), cells))?;
    let heights = heights(&problem.loss, base, &x, y.as_ref(), budget)?;
    let contours = y.as_ref().map(|y| contours(&heights, &x.values, &y.values, budget)).transpose()?;
    let loss = if y.is_some() {
        Heights::Grid(heights.chunks(x.values.len()).map(<[f64]>::to_vec).collect())
    } else {
        Heights::Curve(heights)
    };
    Ok(Landscape { x, y, loss, contours, notes: Vec::new(), source: problem.clone() })
}

/// With neither side, it spans the first two parameters.
pub fn landscape(
    problem: &Problem,
    x: Option<WindowRequest>,
    y: Option<WindowRequest>,
    budget: &Budget,
) -> Result<Landscape> {
    let (start, names) = (problem.rounded_start(), problem.loss.names());
    let y = y.or_else(|| (x.is_none() && names.len() > 1).then(WindowRequest::default));
    let x = x.unwrap_or_default();
    let named = |side: Option<&WindowRequest>| {
        side.and_then(|side| side.parameter.as_ref()).map(|name| place_of(name, names).at("parameter")).transpose()
    };
    let (x_named, y_named) = (named(Some(&x)).at("x")?, named(y.as_ref()).at("y")?);
    let x_place = x_named.unwrap_or(usize::from(y_named == Some(0)));
    let y_place = y_named.unwrap_or(usize::from(x_place == 0));
    if y.is_some() && (x_place == y_place || names.len() < 2) {
        return Err(invalid(
            "y.parameter",
            "The two axes need two different parameters. Name another, or leave `y` out.",
        ));
    }
    let count =
        |side: &WindowRequest| side.count.unwrap_or(if y.is_some() { POINTS_ON_A_SIDE } else { POINTS_ON_A_CURVE });
    within(
        count(&x).max(1).saturating_mul(y.as_ref().map_or(1, count).max(1)),
        budget.limits.cells,
        "cells",
        "max-cells",
    )
    .at("x.count")?;
    budget.spend(budget::analysis::axes(count(&x) + y.as_ref().map_or(0, count)))?;
    let is_open = |side: &WindowRequest| side.from.is_none() || side.to.is_none();
    let minimum = if is_open(&x) || y.as_ref().is_some_and(is_open) { minimum(problem, budget)? } else { None };
    let (well, saddle) = (minimum.as_ref().and_then(|minimum| next_well(problem, minimum)), saddle(problem));
    let centre = minimum.as_ref().or(saddle.as_ref()).unwrap_or(&start);
    let side = |request: &WindowRequest, place: usize| {
        let gap = (start[place] - centre[place]).abs();
        let reach = if saddle.is_some() {
            1.25 * crate::number::distance(&start, centre).max(1.0)
        } else if gap > 1e-6 * centre[place].abs() {
            1.25 * gap
        } else {
            centre[place].abs().max(1.0) * if minimum.is_some() { 1.0 } else { 2.0 }
        };
        let unit = libm::pow(10.0, libm::log10(reach).floor() - 1.0);
        let edge = |edge: f64| Number::typed(round_to((edge / unit).round() * unit, 14).clamp(f64::MIN, f64::MAX));
        let other = well.as_ref().map_or(centre[place], |well| well.place);
        let (from, to) = (
            request.from.clone().unwrap_or_else(|| edge(centre[place].min(other) - reach)),
            request.to.clone().unwrap_or_else(|| edge(centre[place].max(other) + reach)),
        );
        let values =
            Span { from, to, count: count(request) }.values(Scale::Linear)?.iter().map(Number::value).collect();
        Ok(Side { parameter: names[place].clone(), values, place })
    };
    let (x, y) = (side(&x, x_place).at("x")?, y.as_ref().map(|y| side(y, y_place)).transpose().at("y")?);
    Ok(Landscape { notes: problem.loss.notes.clone(), ..over(problem, &start, x, y, budget)? })
}
