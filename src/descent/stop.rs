//! Ending a run early.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::loss::Loss;
use crate::number::{Row, lane_of, norm, vectorised};

/// What a run is stopped by. `distance` is to the minimum, and needs a quadratic.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    GradientNorm,
    Loss,
    LossChange,
    StepLength,
    Distance,
}

impl Measure {
    /// Whether meeting it shows that the run has arrived. A tiny rate meets the others anywhere.
    pub fn shows_arrival(self) -> bool {
        !matches!(self, Self::LossChange | Self::StepLength)
    }
}

/// The run ends at the first step where the measure is strictly below.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub measure: Measure,
    pub below: f64,
}

/// Where the runs are, and where they were a step before.
pub(super) struct Moment<'a, const N: usize> {
    pub point: &'a [Row<f64, N>],
    pub previous: &'a [Row<f64, N>],
    pub gradient: &'a [Row<f64, N>],
    pub loss: &'a Row<f64, N>,
    pub previous_loss: &'a Row<f64, N>,
}

impl Stop {
    /// The lanes in which the stop is met. `floor` is a row of scratch.
    pub(super) fn met<const N: usize>(
        self,
        loss: &Loss,
        now: &Moment<N>,
        floor: &mut Row<f64, N>,
        live: usize,
    ) -> Vec<usize> {
        let centre = loss
            .quadratic()
            .filter(|_| self.measure == Measure::Distance)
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
            _ => floor[lane],
        };
        (0..live).filter(|&lane| floor[lane] < self.below && measure(lane) < self.below).collect()
    }
}
