//! The minimum that lies downhill from a point.
//!
//! Damped Newton steps, kept so short that the quadratic model holds, follow the slope into its own
//! basin where a line search might leap a ridge.

use super::outcome::is_rise;
use crate::budget::{Budget, Cost};
use crate::error::Result;
use crate::loss::{Loss, Probe};
use crate::number::{add_scaled, dot, norm, round_to, solve_positive, symmetric_modes};

const MOST_STEPS: usize = 400;
const MOST_ESCAPES: usize = 4;
/// Above this, finding the way off a saddle would cost more than the search itself.
const MOST_PARAMETERS_TO_ESCAPE: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum Downhill {
    Minimum(Vec<f64>),
    /// The loss falls without bound.
    Unbounded,
    /// The loss levels off, or its domain ends, with no lowest point.
    NoMinimum,
}

/// What [`downhill`] usually costs: it seldom needs a tenth of its steps.
fn cost(loss: &Loss) -> Cost {
    let size = loss.size() as f64;
    (loss.hessian_cost() + Cost::time(2.0 * loss.evaluation_nanoseconds(false) + 0.05 * size * size * size + 500.0))
        * 40.0
        + Cost::scratch(24.0 * size * size)
}

struct Search<'a> {
    loss: &'a Loss,
    probe: Probe<'a, f64>,
    point: Vec<f64>,
    value: f64,
    gradient: Vec<f64>,
    start_size: f64,
    first_slope: f64,
    /// The latest step of any length to speak of, if the slope had all but vanished before it.
    drift: Option<Vec<f64>>,
}

impl Search<'_> {
    fn size(&self) -> f64 {
        norm(self.point.iter().copied()).max(self.start_size)
    }

    fn slope(&self) -> f64 {
        norm(self.gradient.iter().copied())
    }

    fn moved(&self, factor: f64, step: &[f64]) -> Vec<f64> {
        let mut point = self.point.clone();
        add_scaled(&mut point, factor, step);
        point
    }

    fn go_to(&mut self, point: Vec<f64>) {
        (self.value, self.gradient) = self.probe.value_and_gradient(&point);
        self.point = point;
    }

    /// Takes the step if the loss falls about as the model says, or, once rounding hides that, if the slope does.
    fn try_step(&mut self, step: Vec<f64>, hessian: &[Vec<f64>]) -> bool {
        let bend: f64 = hessian.iter().zip(&step).map(|(row, entry)| entry * dot(row, &step)).sum();
        let promised = -dot(&self.gradient, &step) - 0.5 * bend;
        let point = self.moved(1.0, &step);
        let (value, gradient) = self.probe.value_and_gradient(&point);
        let slope = norm(gradient.iter().copied());
        let is_good = match promised > 1e-13 * self.value.abs() {
            true => (0.6..1.5).contains(&((self.value - value) / promised)),
            false => !is_rise(self.value, value, 0.0) && slope < self.slope(),
        };
        if !(is_good && value.is_finite() && slope.is_finite()) {
            return false;
        }
        if norm(step.iter().copied()) > 1e-3 * self.size() {
            self.drift = (self.slope() < 1e-8 * self.first_slope).then_some(step);
        }
        (self.point, self.value, self.gradient) = (point, value, gradient);
        true
    }

    /// Returns whether the steps died away, rather than ran out.
    fn descend(&mut self, budget: &Budget) -> Result<bool> {
        let mut damping = self.slope() / (0.01 * self.size());
        for _ in 0..MOST_STEPS {
            budget.still_wanted()?;
            if self.slope() == 0.0 || self.size() > 1e30 * self.start_size {
                return Ok(self.slope() == 0.0);
            }
            let mut hessian = self.loss.hessian(&self.point);
            hessian.iter_mut().flatten().filter(|entry| !entry.is_finite()).for_each(|entry| *entry = 0.0);
            let downhill: Vec<f64> = self.gradient.iter().map(|slope| -slope).collect();
            loop {
                let step = solve_positive(&hessian, damping, &downhill);
                let is_negligible = |step: &Vec<f64>| {
                    step.iter()
                        .zip(&self.point)
                        .all(|(step, w)| step.abs() <= 1e-15 * w.abs().max(1e-3 * self.start_size))
                };
                if step.as_ref().is_some_and(is_negligible) || !damping.is_finite() {
                    return Ok(true);
                }
                if step.is_some_and(|step| self.try_step(step, &hessian)) {
                    damping /= 4.0;
                    break;
                }
                damping = (4.0 * damping).max(1e-16 * self.slope() / self.size()).max(f64::MIN_POSITIVE);
            }
        }
        Ok(false)
    }

    /// Steps off a saddle, a peak or a shelf, along the direction that curves least.
    fn escape(&mut self) -> bool {
        if self.point.len() > MOST_PARAMETERS_TO_ESCAPE {
            return false;
        }
        let direction = symmetric_modes(&self.loss.hessian(&self.point)).swap_remove(0).direction;
        let mut nearby = [1e-2, -1e-2].map(|share| self.moved(share * self.size(), &direction)).into_iter();
        let lower = nearby.find(|point| is_rise(self.probe.value(point), self.value, 0.0));
        lower.map(|point| self.go_to(point)).is_some()
    }

    /// Prefers a short decimal that is at least as good: 0 to the 3e-14 that a flat minimum is left at.
    fn tidy(&mut self) {
        let size = round_to(self.size(), 1);
        for figures in [4, 8, 12] {
            let point: Vec<f64> = self
                .point
                .iter()
                .map(|w| {
                    if w.abs() < size * libm::pow(10.0, -f64::from(figures)) {
                        0.0
                    } else {
                        round_to(*w, figures as usize)
                    }
                })
                .collect();
            let (value, gradient) = self.probe.value_and_gradient(&point);
            if value <= self.value && norm(gradient.into_iter()) <= self.slope() {
                return self.go_to(point);
            }
        }
    }

    fn ending(mut self, has_settled: bool) -> Downhill {
        let first_fall = self.first_slope * self.start_size;
        if let Some(drift) = self.drift.take() {
            let beyond = self.moved(self.size() / norm(drift.iter().copied()), &drift);
            if !is_rise(self.value, self.probe.value(&beyond), 1e-3 * first_fall) {
                return Downhill::NoMinimum;
            }
        }
        if self.size() > 1e15 * self.start_size
            || self.value < -1e100
            || self.slope() > 1e12 * self.first_slope.max(f64::MIN_POSITIVE) && self.first_slope > 0.0
        {
            return Downhill::Unbounded;
        }
        let just_beyond = self.moved(-1e-9 * self.size() / self.slope().max(f64::MIN_POSITIVE), &self.gradient.clone());
        if self.probe.value(&just_beyond).is_nan() || !(has_settled || self.slope() <= 1e-6 * self.first_slope) {
            return Downhill::NoMinimum;
        }
        self.tidy();
        Downhill::Minimum(self.point)
    }
}

pub fn downhill(loss: &Loss, start: &[f64], budget: &Budget) -> Result<Downhill> {
    budget.spend(cost(loss))?;
    let start_size = Some(norm(start.iter().copied())).filter(|size| *size > 0.0).unwrap_or(1.0);
    let mut search = Search {
        loss,
        probe: loss.probe(),
        point: Vec::new(),
        value: 0.0,
        gradient: Vec::new(),
        start_size,
        first_slope: 0.0,
        drift: None,
    };
    search.go_to(start.to_vec());
    search.first_slope = search.slope();
    let mut has_settled = search.descend(budget)?;
    for escapes in 0.. {
        if !has_settled || search.drift.is_some() || !search.escape() {
            break;
        }
        if escapes == MOST_ESCAPES {
            return Ok(Downhill::NoMinimum);
        }
        search.first_slope = search.first_slope.max(search.slope());
        has_settled = search.descend(budget)?;
    }
    Ok(search.ending(has_settled))
}
