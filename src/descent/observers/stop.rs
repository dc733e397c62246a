//! Ending a run early.

use crate::descent::executor::{Executor, Observer};
use crate::descent::problem::Problem;
use crate::descent::run::End;
use crate::descent::shaping::{Measure, Stop};
use crate::descent::stages::at_point;
use crate::error::Result;
use crate::loss::{Loss, Needs};
use crate::number::{Row, lane_of, norm, vectorised};

pub struct Stopper<const N: usize> {
    stop: Stop,
    /// The previous losses, and scratch.
    rows: Vec<Row<f64, N>>,
}

impl<const N: usize> Stopper<N> {
    pub fn of(problem: &Problem) -> Option<Self> {
        let previous_loss =
            || problem.resume.as_ref().map_or(0.0, |run| at_point(problem, problem.goal(), &run.previous).loss);
        problem.stop.map(|stop| Self { stop, rows: vec![Row::splat(previous_loss()); 2] })
    }
}

impl<const N: usize> Observer<f64, N> for Stopper<N> {
    fn next_look(&self, step: usize) -> usize {
        step
    }

    fn needs(&self, _step: usize) -> Needs {
        match self.stop.measure {
            Measure::GradientNorm => Needs::GRADIENT,
            Measure::Loss | Measure::LossChange => Needs::VALUE,
            _ => Needs::NOTHING,
        }
    }

    #[inline(never)]
    fn look(&mut self, _step: usize, runs: &mut Executor<f64, N>) -> Result<()> {
        let ([previous_loss, scratch], (state, gradient, loss)) = (&mut self.rows[..], runs.view()) else {
            return Ok(());
        };
        let now = Moment { point: &state.point, previous: &state.other, gradient, loss, previous_loss };
        let can_be_met = state.step > 0 || self.stop.measure.shows_arrival();
        let met = if can_be_met { self.stop.met(runs.problem.goal(), &now, scratch, state.live) } else { Vec::new() };
        previous_loss.0[..state.live].copy_from_slice(&loss.0[..state.live]);
        met.into_iter().for_each(|lane| runs.end(lane, End::StopMet));
        Ok(())
    }

    fn move_lane(&mut self, from: usize, to: usize) {
        self.rows[0][to] = self.rows[0][from];
    }
}

/// Where the runs are, and where they were a step before.
struct Moment<'a, const N: usize> {
    point: &'a [Row<f64, N>],
    previous: &'a [Row<f64, N>],
    gradient: &'a [Row<f64, N>],
    loss: &'a Row<f64, N>,
    previous_loss: &'a Row<f64, N>,
}

impl Stop {
    /// The lanes in which the stop is met. `floor` is a row of scratch.
    fn met<const N: usize>(self, loss: &Loss, now: &Moment<N>, floor: &mut Row<f64, N>, live: usize) -> Vec<usize> {
        let centre = loss
            .quadratic()
            .filter(|_| matches!(self.measure, Measure::Distance | Measure::MaxDistance))
            .and_then(|quadratic| quadratic.only_minimum());
        // The largest entry of a vector is a floor under its length, and rules most lanes out at once.
        let is_any_near = vectorised::<N, _>(
            #[inline(always)]
            || {
                match self.measure {
                    Measure::Loss => floor.fill(live, |lane| now.loss[lane]),
                    Measure::LossChange => floor.fill(live, |lane| (now.loss[lane] - now.previous_loss[lane]).abs()),
                    _ => floor.fill(live, |_| 0.0),
                }
                for (place, w) in now.point.iter().enumerate() {
                    let (slope, previous) = (&now.gradient[place], &now.previous[place]);
                    match (self.measure, centre) {
                        (Measure::GradientNorm, _) => floor.update(live, |lane, floor| floor.max(slope[lane].abs())),
                        (Measure::StepLength, _) => {
                            floor.update(live, |lane, floor| floor.max((w[lane] - previous[lane]).abs()))
                        }
                        (_, Some(centre)) => {
                            floor.update(live, |lane, floor| floor.max((w[lane] - centre[place]).abs()))
                        }
                        _ => {}
                    }
                }
                floor.0[..live].iter().fold(false, |any, floor| any | (*floor < self.below))
            },
        );
        if !is_any_near {
            return Vec::new();
        }
        let measure = |lane: usize| match (self.measure, loss.quadratic()) {
            (Measure::GradientNorm, _) => norm(lane_of(now.gradient, lane)),
            (Measure::StepLength, _) => {
                norm(lane_of(now.point, lane).zip(lane_of(now.previous, lane)).map(|(w, before)| w - before))
            }
            (Measure::Distance, Some(quadratic)) => quadratic.distance(&lane_of(now.point, lane).collect::<Vec<_>>()),
            (Measure::MaxDistance, Some(quadratic)) => {
                quadratic.max_distance(&lane_of(now.point, lane).collect::<Vec<_>>())
            }
            _ => floor[lane],
        };
        (0..live).filter(|&lane| floor[lane] < self.below && measure(lane) < self.below).collect()
    }
}
