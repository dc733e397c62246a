//! Which part of the loss a path is drawn on.

use super::track::Track;
use crate::analysis::landscape::{Well, minimum, next_well, saddle};
use crate::budget::Budget;
use crate::descent::Problem;
use crate::error::Result;
use crate::number::range;
use crate::render::axis::{Axis, extent};

/// A run that fails is followed until it is this many times as far from the minimum as at its start.
const FOLLOWED: f64 = 17.0;
const FOLLOWED_FROM_A_SADDLE: f64 = 1.2;
const FOLLOWED_BESIDE_OTHERS: f64 = 2.5;
/// A search for the minimum that takes longer than this for each of its steps is not worth a marker.
const SEARCH_NANOSECONDS: f64 = 5e6;

pub struct Window {
    /// One parameter or two, each by its place and with its range.
    pub sides: Vec<(usize, Axis)>,
    /// Where the other parameters are held.
    pub base: Vec<f64>,
    pub minimum: Option<Vec<f64>>,
    /// Beside the minimum's own.
    pub well: Option<Well>,
}

/// The places of all parameters, those that move most first.
pub fn by_movement(tracks: &[Track], size: usize) -> Vec<usize> {
    let movement = |place: usize| {
        let (low, high) = range(tracks.iter().flat_map(|track| &track.parameters[place]).copied());
        high - low
    };
    let mut moved: Vec<(usize, f64)> = (0..size).map(|place| (place, movement(place))).collect();
    moved.sort_by(|a, b| b.1.total_cmp(&a.1));
    moved.into_iter().map(|(place, _)| place).collect()
}

/// How many of a run's points the window should hold. One that fails may go `most` times as far as it began.
fn followed(track: &Track, places: &[usize], centre: &[f64], most: f64) -> usize {
    let away = |index: usize| {
        places.iter().map(|&place| (track.parameters[place][index] - centre[place]).abs()).fold(0.0, f64::max)
    };
    let count = track.step.len();
    let reach = if away(0) > 0.0 { away(0) } else { away(1.min(count - 1)) };
    let first_beyond = |times: f64| (0..count).find(|&index| away(index) > times * reach);
    match first_beyond(most).filter(|_| track.fails) {
        // It is bound to leave, so the first few swings say more than the last.
        Some(gone) => first_beyond(most.min(4.5)).unwrap_or(gone).max(gone.min(2)),
        None => count,
    }
}

impl Window {
    /// Covers the start, the minimum and the runs, for an area `aspect` times as wide as it is high. `order` is the parameters by importance.
    pub fn around(problem: &Problem, tracks: &[Track], order: &[usize], aspect: f64, budget: &Budget) -> Result<Self> {
        let (loss, start) = (&problem.loss, problem.rounded_start());
        let is_quick = loss.shape().hessian().nanoseconds + (loss.size() as f64) * (loss.size().pow(2) as f64)
            < SEARCH_NANOSECONDS;
        let minimum = if loss.is_quadratic() || is_quick { minimum(problem, budget)? } else { None };
        let minimum = minimum.filter(|point| point.iter().all(|entry| entry.is_finite()));
        let mut places = order[..order.len().min(2)].to_vec();
        places.sort_unstable();
        let (well, saddle) = (minimum.as_ref().and_then(|minimum| next_well(problem, minimum)), saddle(problem));
        let centre = minimum.as_ref().or(saddle.as_ref()).unwrap_or(&start);
        let most = if saddle.is_some() {
            FOLLOWED_FROM_A_SADDLE
        } else if tracks.iter().all(|track| track.fails) {
            FOLLOWED
        } else {
            FOLLOWED_BESIDE_OTHERS
        };
        let counts: Vec<usize> = tracks.iter().map(|track| followed(track, &places, centre, most)).collect();
        // A bowl is centred, which also holds the picture still while the rate changes.
        let is_centred = saddle.is_some()
            || minimum.is_some() && loss.quadratic().is_some_and(|bowl| places.len() == 1 || bowl.is_diagonal());
        let span = |&place: &usize| {
            let visited = tracks.iter().zip(&counts).flat_map(|(track, count)| &track.parameters[place][..*count]);
            // A curve shows as much beyond its minimum as before it, and contours show a little.
            let beyond = centre[place] + (centre[place] - start[place]) * if places.len() == 1 { 1.0 } else { 0.1 };
            let landmarks =
                [start[place], centre[place], beyond].into_iter().chain(well.as_ref().map(|well| well.place));
            let (low, high) = extent(visited.copied().chain(landmarks)).unwrap_or_default();
            let middle = if is_centred { centre[place] } else { low / 2.0 + high / 2.0 };
            let reach = (high - middle).max(middle - low).min(f64::MAX);
            (middle, if reach > 1e-12 * middle.abs() { reach } else { 0.0 })
        };
        let mut spans: Vec<(f64, f64)> = places.iter().map(span).collect();
        if spans.iter().all(|(_, reach)| *reach == 0.0) {
            spans.iter_mut().for_each(|(middle, reach)| *reach = middle.abs().max(1.0));
        }
        // With equal units on both axes, a step is seen to cross the contours at right angles. That is given up
        // where it would shrink the path too much.
        if let [(_, across), (_, up)] = &mut spans[..] {
            let widened = |own: f64, equal: f64| own.max(if own > 0.0 { equal.min(1.6 * own) } else { equal });
            (*across, *up) = (widened(*across, *up * aspect), widened(*up, *across / aspect));
        }
        let margin = if loss.is_quadratic() { 1.22 } else { 1.35 };
        let side = |(place, (middle, reach)): (usize, (f64, f64))| {
            (place, Axis::linear((middle - margin * reach).max(f64::MIN), (middle + margin * reach).min(f64::MAX)))
        };
        let settled =
            tracks.iter().rev().find(|track| !track.fails).map(|track| &track.outcome.point.parameters.values);
        let base = minimum.as_ref().or(settled).unwrap_or(&start).clone();
        Ok(Self { sides: places.into_iter().zip(spans).map(side).collect(), base, minimum, well })
    }
}
