//! Where a run begins.

use super::{Shaped, invalid};
use crate::error::{At, Result};
use crate::loss::{Loss, Preset};
use crate::number::{Number, Scalar};

/// The first parameter's value in each start that is tried, and how much higher each next one's is.
const TRIES: [(f64, f64); 8] =
    [(1.0, 0.0), (2.0, 1.0), (3.0, 1.0), (4.0, 1.0), (5.0, 1.0), (0.5, 0.0), (0.0, 0.0), (-1.0, 0.0)];

/// 1 for every parameter; or 2, 3, 4, … along them, or another start at which each has a gradient.
fn default_start(loss: &Loss) -> Vec<f64> {
    let candidate =
        |(first, rise): (f64, f64)| (0..loss.size()).map(|place| first + rise * place as f64).collect::<Vec<f64>>();
    let mut probe = loss.probe::<f64>();
    let mut best = (usize::MAX, candidate(TRIES[0]));
    for start in TRIES.into_iter().map(candidate) {
        let (value, gradient) = probe.value_and_gradient(&start);
        let is_inside = value.is_finite() && gradient.iter().all(|slope| slope.is_finite());
        // A slope that is only rounding is none: 0.1·3 − 0.3 is not zero in doubles.
        let is_level = |slope: &&f64| {
            **slope == 0.0 || (slope.abs() < 1e-14 && loss.is_quadratic() && is_exactly_level(loss, &start))
        };
        let level = if is_inside { gradient.iter().filter(is_level).count() } else { usize::MAX };
        if level < best.0 {
            best = (level, start);
        }
        if level == 0 {
            break;
        }
    }
    best.1
}

fn is_exactly_level(loss: &Loss, start: &[f64]) -> bool {
    let start: Vec<Number> = start.iter().copied().map(Number::typed).collect();
    loss.size() <= 8 && loss.probe().gradient(&start).iter().any(Number::is_zero)
}

fn refuse_outside(start: &[Number], loss: &Loss) -> Result<()> {
    // Only a formula has a domain. Elsewhere a loss that is too large is a run's first overflow.
    if loss.formula().is_none() && loss.fit().is_none() {
        return Ok(());
    }
    let start: Vec<f64> = start.iter().map(Number::value).collect();
    if loss.formula().map_or_else(|| loss.probe().value(&start), |formula| formula.value(&start)).is_finite() {
        return Ok(());
    }
    let cause = loss.objective().undefined_at(&start).unwrap_or("it is too large for a double");
    Err(invalid("start", format!("The loss has no value at this point: {cause}. Choose one inside its domain.")))
}

pub fn resolve(given: Option<&Shaped<Number>>, loss: &Loss, preset: Option<&Preset>, seed: u64) -> Result<Vec<Number>> {
    let has_clear_order = loss.formula().is_none_or(|formula| formula.has_clear_order());
    let start = match (given, preset) {
        (Some(given), _) => given.spread(loss.names(), has_clear_order, Number::eq).at("start")?,
        (None, Some(preset)) => preset.start.iter().copied().map(Number::typed).collect(),
        (None, None) if loss.model().is_some() => vec![Number::zero(); loss.size()],
        (None, None) => match loss.network() {
            Some(network) => network.start(seed).into_iter().map(Number::inexact).collect(),
            None => default_start(loss).into_iter().map(Number::typed).collect(),
        },
    };
    refuse_outside(&start, loss).map(|()| start)
}
