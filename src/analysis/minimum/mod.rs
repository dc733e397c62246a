//! The minimum that lies downhill from a point.
//!
//! Damped Newton steps, kept so short that the quadratic model holds, follow the slope into its own
//! basin where a line search might leap a ridge.

mod bfgs;

use crate::budget::{self, Budget};
use crate::error::Result;
use crate::loss::{Loss, Probe};
use crate::number::{add_scaled, dot, is_rise, norm, round_to, solve_positive, symmetric_modes};

/// From a steep start, such as that of exp(x), each step takes only a fixed amount off the parameter.
const MOST_STEPS: usize = 1500;
const FEWEST_STEPS: usize = 200;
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
    /// The search came to no end.
    Unknown,
}

pub struct Descent {
    pub end: Downhill,
    /// Whether it had to step off a point with no slope.
    pub has_escaped: bool,
}

fn finite(mut hessian: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    hessian.iter_mut().flatten().filter(|entry| !entry.is_finite()).for_each(|entry| *entry = 0.0);
    hessian
}

struct Search<'a> {
    loss: &'a Loss,
    probe: Probe<'a, f64>,
    point: Vec<f64>,
    value: f64,
    gradient: Vec<f64>,
    start_size: f64,
    first_slope: f64,
    most_steps: usize,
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
        for _ in 0..self.most_steps {
            budget.still_wanted()?;
            if self.slope() < 1e-14 * self.first_slope.min(1.0) && self.is_levelling_off() {
                return Ok(false);
            }
            if self.slope() == 0.0 || self.size() > 1e30 * self.start_size {
                return Ok(self.slope() == 0.0);
            }
            let hessian = finite(self.loss.hessian(&self.point));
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

    /// Whether the loss is no higher far along the way that the steps have been drifting.
    fn is_levelling_off(&mut self) -> bool {
        let Some(drift) = &self.drift else { return false };
        let beyond = self.moved(self.size() / norm(drift.iter().copied()), drift);
        let scale = (1e-3 * self.first_slope * self.start_size).min(1.0 + self.value.abs());
        !is_rise(self.value, self.probe.value(&beyond), scale)
    }

    /// Newton's steps stall on a kink, with the slope still there.
    fn follow_kink(&mut self, budget: &Budget) -> Result<()> {
        let first_rate = 1e-3 * self.size() / self.slope();
        let point = bfgs::descend(&mut self.probe, self.point.clone(), first_rate, self.most_steps, budget)?;
        self.go_to(point);
        Ok(())
    }

    /// Steps off a saddle, a peak or a shelf, along a direction that does not curve up.
    fn escape(&mut self) -> bool {
        if self.point.len() > MOST_PARAMETERS_TO_ESCAPE {
            return false;
        }
        let modes = symmetric_modes(&finite(self.loss.hessian(&self.point)));
        let level = 1e-9 * modes[modes.len() - 1].curvature.abs();
        let count = modes.iter().take_while(|mode| mode.curvature <= level).count().max(1);
        for (mode, sign) in modes[..count].iter().flat_map(|mode| [(mode, 1.0), (mode, -1.0)]) {
            for share in [1e-2, 0.1, 0.5, 1.1, 1.5, 2.0, 4.0] {
                let point = self.moved(sign * share * self.size(), &mode.direction);
                let value = self.probe.value(&point);
                if is_rise(value, self.value, 0.0) {
                    self.go_to(point);
                    return true;
                }
                if value != self.value {
                    break;
                }
            }
        }
        false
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
        if self.is_levelling_off() {
            return Downhill::NoMinimum;
        }
        if self.size() > 1e15 * self.start_size
            || self.value < -1e100
            || self.slope() > 1e12 * self.first_slope.max(f64::MIN_POSITIVE) && self.first_slope > 0.0
        {
            return Downhill::Unbounded;
        }
        let just_beyond = self.moved(-1e-9 * self.size() / self.slope().max(f64::MIN_POSITIVE), &self.gradient.clone());
        if self.probe.value(&just_beyond).is_nan() {
            return Downhill::NoMinimum;
        }
        if !(has_settled || self.slope() <= 1e-6 * self.first_slope.min(1.0)) {
            return Downhill::Unknown;
        }
        self.tidy();
        Downhill::Minimum(self.point)
    }
}

/// Whether the loss rises on both sides of `point` along each of the Hessian's axes. `start` gives the scale.
pub fn is_strict_minimum(loss: &Loss, point: &[f64], start: &[f64]) -> bool {
    if point.len() > MOST_PARAMETERS_TO_ESCAPE {
        return false;
    }
    let mut probe = loss.probe::<f64>();
    let here = probe.value(point);
    let reach = 1e-3 * norm(point.iter().chain(start).copied()).max(1e-100);
    let mut rises = |direction: &[f64], by: f64| {
        let mut beside = point.to_vec();
        add_scaled(&mut beside, by, direction);
        is_rise(here, probe.value(&beside), 0.0)
    };
    let modes = symmetric_modes(&finite(loss.hessian(point)));
    modes.iter().all(|mode| rises(&mode.direction, reach) && rises(&mode.direction, -reach))
}

/// A network has countless minima, and where a careful descent ends says nothing of where a run does.
fn is_searchable(loss: &Loss, budget: &Budget) -> bool {
    loss.objective().chance().is_none() && loss.size() <= budget.limits.parameters
}

/// Where the slope leads from `start`. The search is charged.
pub fn downhill(loss: &Loss, start: &[f64], budget: &Budget) -> Result<Downhill> {
    if is_searchable(loss, budget) {
        budget.spend(budget::analysis::search(loss.shape()))?;
    }
    Ok(descend(loss, start, budget)?.end)
}

/// The same, for a caller that has charged for it.
pub fn descend(loss: &Loss, start: &[f64], budget: &Budget) -> Result<Descent> {
    let _span = tracing::debug_span!("minimum").entered();
    if !is_searchable(loss, budget) {
        return Ok(Descent { end: Downhill::Unknown, has_escaped: false });
    }
    let start_size = Some(norm(start.iter().copied())).filter(|size| *size > 0.0).unwrap_or(1.0);
    let mut search = Search {
        loss,
        probe: loss.probe(),
        point: Vec::new(),
        value: 0.0,
        gradient: Vec::new(),
        start_size,
        first_slope: 0.0,
        most_steps: ((40.0 * 20e6 / budget::analysis::search(loss.shape()).nanoseconds) as usize)
            .clamp(FEWEST_STEPS, MOST_STEPS),
        drift: None,
    };
    search.go_to(start.to_vec());
    search.first_slope = search.slope();
    for escapes in 0..=MOST_ESCAPES {
        let mut has_settled = search.descend(budget)?;
        let is_blocked = search.slope() > 1e-6 * search.first_slope.min(1.0) && search.size() < 1e6 * start_size;
        if is_blocked && loss.objective().may_have_kinks() {
            search.follow_kink(budget)?;
            has_settled = true;
        }
        if !has_settled || search.is_levelling_off() || !search.escape() {
            return Ok(Descent { end: search.ending(has_settled), has_escaped: escapes > 0 });
        }
        search.first_slope = search.first_slope.max(search.slope());
    }
    // One shelf after another: it may be a staircase with no end.
    let travel: Vec<f64> = search.point.iter().zip(start).map(|(now, then)| now - then).collect();
    let fall = search.probe.value(start) - search.value;
    let far = search.moved(1e6, &travel);
    let keeps_falling = search.value - search.probe.value(&far) > 1e5 * fall;
    Ok(Descent { end: if keeps_falling { Downhill::Unbounded } else { Downhill::Unknown }, has_escaped: true })
}
