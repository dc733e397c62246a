//! What a run's numbers show. Nothing here knows of formats or of sentences.

mod chance;
mod collapse;
mod estimate;
mod pace;
mod range;
mod shape;
mod spikes;
mod trend;
mod validation;
mod zeros;

pub use chance::Chance;
pub use collapse::Collapse;
pub use estimate::Estimate;
pub use range::RangeTest;
pub use shape::Shape;
pub use spikes::Spike;
use trend::Trend;
pub use trend::quantile;
pub use validation::Overfit;

use super::Curve;

/// All that was found in a run.
#[derive(Clone, Debug)]
pub struct Findings {
    pub shape: Shape,
    /// The first and the last finite loss, before any zeros that stand for NaN.
    pub ends: Option<(f64, f64)>,
    /// The lowest and the highest of those losses.
    pub range: (f64, f64),
    /// How many of them there are.
    pub points: usize,
    /// The loss at the start, with the noise taken out.
    pub opening: f64,
    /// The loss at the end, with the noise taken out.
    pub level: f64,
    /// Where the loss mostly is in the later half.
    pub swing: (f64, f64),
    /// For a noisy loss, the share of steps on which it rises.
    pub rises: Option<f64>,
    pub is_smooth: bool,
    /// The loss's growth in a step, where it is geometric.
    pub growth: Option<f64>,
    /// The loss of a guess, where the run ends no better than that.
    pub chance: Option<Chance>,
    pub spikes: Vec<Spike>,
}

impl Findings {
    pub fn of(curve: &Curve) -> Self {
        let zeros = zeros::false_zeros(curve);
        let mut loss = curve.loss.clone();
        loss[zeros.unwrap_or(curve.loss.len())..].fill(f64::NAN);
        let indexes: Vec<u32> = (0..).zip(&loss).filter(|(_, value)| value.is_finite()).map(|(at, _)| at).collect();
        let finite: Vec<f64> = indexes.iter().map(|&at| loss[at as usize]).collect();
        let trend = Trend::of(&finite);
        let run = trend.as_ref().map(|trend| Run { curve, trend, indexes: &indexes });

        let chance = run.as_ref().and_then(Chance::of);
        let shape = match (shape::shape_of(&loss, &finite, trend.as_ref()), zeros) {
            (Shape::Broken(_), Some(from)) => Shape::Zeroed(from),
            (shape @ (Shape::Broken(_) | Shape::Overflowed(_) | Shape::Plunging), _) => shape,
            (shape, _) => run.as_ref().map_or(shape, |run| run.refine(shape, chance)),
        };
        let shape = range::range_test(curve).map_or(shape, Shape::RangeTest);
        let is_growing = matches!(shape, Shape::Growing | Shape::Overflowed(_));
        let has_spikes = !matches!(shape, Shape::RangeTest(_) | Shape::Swinging);
        let ends = finite.first().copied().zip(finite.last().copied());
        let last = ends.map_or(f64::NAN, |(_, last)| last);
        Self {
            shape,
            ends,
            range: crate::number::range(finite.iter().copied()),
            points: finite.len(),
            opening: trend.as_ref().map_or(last, |trend| trend.level_at(0.0).max(trend.level_at(0.1))),
            level: trend.as_ref().filter(|trend| !trend.is_smooth).map_or(last, |trend| trend.level_at(1.0)),
            swing: trend.as_ref().map_or((last, last), |trend| trend.swing(0.5, 1.0)),
            rises: trend.as_ref().filter(|trend| trend.noise > 0.02).map(Trend::rises),
            is_smooth: trend.as_ref().is_none_or(|trend| trend.is_smooth),
            growth: is_growing.then(|| estimate::growth_per_step(curve, &loss)).flatten(),
            chance,
            spikes: run.as_ref().filter(|_| has_spikes).map_or(Vec::new(), spikes::recovered),
        }
    }
}

/// A run's finite losses, and the way back from them to its curve.
struct Run<'a> {
    curve: &'a Curve,
    trend: &'a Trend<'a>,
    /// The index in the curve of each of the trend's points.
    indexes: &'a [u32],
}

impl Run<'_> {
    /// The shape once the run's past, its rate and its held-out loss are taken into account.
    fn refine(&self, shape: Shape, chance: Option<Chance>) -> Shape {
        if shape == Shape::Growing && !collapse::has_come_to_rest(self.trend) {
            return shape;
        }
        let shape = pace::paced(self, shape);
        if let Some(shape) = collapse::dead_shape(self, shape, chance) {
            return shape;
        }
        match validation::overfit(self) {
            Some(overfit) if !matches!(shape, Shape::Growing | Shape::Stranded | Shape::Swinging) => {
                Shape::Overfit(overfit)
            }
            _ => shape,
        }
    }

    fn index(&self, point: usize) -> usize {
        self.indexes[point] as usize
    }
}
