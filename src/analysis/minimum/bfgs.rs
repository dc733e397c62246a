//! BFGS with a weak Wolfe line search, which follows a kink where Newton's steps stall (Lewis and Overton, 2013).

use crate::budget::Budget;
use crate::error::Result;
use crate::loss::Probe;
use crate::number::{add_scaled, dot};

const MOST_TRIES: usize = 60;

struct Spot {
    point: Vec<f64>,
    value: f64,
    gradient: Vec<f64>,
}

impl Spot {
    fn at(probe: &mut Probe<f64>, point: Vec<f64>) -> Self {
        let (value, gradient) = probe.value_and_gradient(&point);
        Self { point, value, gradient }
    }

    /// A lower point along `direction` where the slope has flattened or turned.
    fn along(&self, probe: &mut Probe<f64>, direction: &[f64]) -> Option<Self> {
        let slope = Some(dot(&self.gradient, direction)).filter(|slope| *slope < 0.0)?;
        let (mut short, mut long, mut length) = (0.0, f64::INFINITY, 1.0);
        for _ in 0..MOST_TRIES {
            let mut point = self.point.clone();
            add_scaled(&mut point, length, direction);
            let tried = Self::at(probe, point);
            let slope_there = dot(&tried.gradient, direction);
            if !(tried.value < self.value + 1e-4 * length * slope && slope_there.is_finite()) {
                long = length;
            } else if slope_there < 0.9 * slope {
                short = length;
            } else {
                return Some(tried);
            }
            length = if long.is_finite() { (short + long) / 2.0 } else { 2.0 * length };
        }
        None
    }
}

/// Where it gets to from `start`, with a first step of `first_rate` times the gradient.
pub fn descend(
    probe: &mut Probe<f64>,
    start: Vec<f64>,
    first_rate: f64,
    most_steps: usize,
    budget: &Budget,
) -> Result<Vec<f64>> {
    let size = start.len();
    let mut inverse = vec![vec![0.0; size]; size];
    (0..size).for_each(|axis| inverse[axis][axis] = first_rate);
    let mut here = Spot::at(probe, start);
    for _ in 0..most_steps {
        budget.still_wanted()?;
        let direction: Vec<f64> = inverse.iter().map(|row| -dot(row, &here.gradient)).collect();
        let Some(next) = here.along(probe, &direction) else { break };
        let difference = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a - b).collect::<Vec<f64>>();
        let step = difference(&next.point, &here.point);
        let turn = difference(&next.gradient, &here.gradient);
        let image: Vec<f64> = inverse.iter().map(|row| dot(row, &turn)).collect();
        let bend = dot(&step, &turn);
        let stretch = (1.0 + dot(&turn, &image) / bend) / bend;
        for (axis, row) in inverse.iter_mut().enumerate() {
            add_scaled(row, stretch * step[axis] - image[axis] / bend, &step);
            add_scaled(row, -step[axis] / bend, &image);
        }
        here = next;
    }
    Ok(here.point)
}
