//! The lowest points of a loss that may have many minima.

use crate::analysis::{Downhill, downhill};
use crate::budget::{Budget, Cost};
use crate::error::Result;
use crate::loss::Loss;
use crate::number::{distance, norm};

/// How far the loss is sampled around the start and the origin, in units of the start's size.
const REACHES: [f64; 7] = [0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 1000.0];
const SAMPLES_AT_A_REACH: usize = 150;
/// At each reach, a careful descent starts from so many of the lowest samples.
const DESCENTS_AT_A_REACH: usize = 3;

pub struct Lowest {
    /// The minima of the lowest loss. That downhill from the start comes first, if it is one.
    pub minima: Vec<Vec<f64>>,
    /// Whether the loss is lower still somewhere that leads to no minimum.
    pub falls_lower: bool,
}

/// Points spread evenly in a cube, by the additive recurrence on square roots.
fn spread(centre: &[f64], reach: f64) -> impl Iterator<Item = Vec<f64>> {
    let entry = move |index: usize, place: usize| {
        let stride = (4.0 * (place * (place + 1)) as f64 + 2.0).sqrt();
        centre[place] + reach * (2.0 * (index as f64 * stride + 0.5).fract() - 1.0)
    };
    (0..SAMPLES_AT_A_REACH).map(move |index| (0..centre.len()).map(|place| entry(index, place)).collect())
}

pub fn lowest(loss: &Loss, start: &[f64], budget: &Budget) -> Result<Lowest> {
    let sampling = loss.evaluation_nanoseconds() + 50.0 + 10.0 * start.len() as f64;
    budget.spend(Cost::time(sampling) * (2 * REACHES.len() * SAMPLES_AT_A_REACH) as f64)?;
    let mut probe = loss.probe::<f64>();
    let origin = vec![0.0; start.len()];
    let unit = start.iter().fold(1.0, |largest: f64, w| largest.max(w.abs()));
    let mut seeds = vec![start.to_vec()];
    for reach in REACHES {
        let points = spread(start, reach * unit).chain(spread(&origin, reach * unit));
        let mut samples: Vec<(f64, Vec<f64>)> =
            points.map(|point| (probe.value(&point), point)).filter(|(value, _)| value.is_finite()).collect();
        samples.sort_by(|a, b| a.0.total_cmp(&b.0));
        seeds.extend(samples.into_iter().take(DESCENTS_AT_A_REACH).map(|(_, point)| point));
    }
    let lowest_seed = seeds.iter().map(|seed| probe.value(seed)).fold(f64::INFINITY, f64::min);
    let mut found: Vec<(f64, Vec<f64>)> = Vec::new();
    for seed in seeds {
        if let Downhill::Minimum(point) = downhill(loss, &seed, budget)?
            && found.iter().all(|(_, known)| distance(known, &point) > 1e-4 * norm(point.iter().copied()).max(1.0))
        {
            found.push((probe.value(&point), point));
        }
    }
    let least = found.iter().map(|(value, _)| *value).fold(f64::INFINITY, f64::min);
    let doubt = 1e-11 * least.abs().max(1.0);
    found.retain(|(value, _)| *value <= least + doubt);
    Ok(Lowest { minima: found.into_iter().map(|(_, point)| point).collect(), falls_lower: lowest_seed < least - doubt })
}
