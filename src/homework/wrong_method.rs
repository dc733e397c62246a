//! What a student takes the gradient to be, after a slip that they may keep to.

use std::sync::Arc;

use serde_json::json;

use super::key::Variables;
use super::replay::{Bend, scales_as_rate, walk};
use super::spell::simplest;
use super::task::Task;
use crate::budget::Budget;
use crate::descent::Family;
use crate::error::Result;
use crate::formula::Formula;
use crate::number::{Number, Row, Scalar, distance, dot, lane_of, norm};
use crate::request::Input;

/// A slip is not turned into a quadratic of more parameters than this.
const MOST_PARAMETERS: usize = 16;

/// How much a slip changes. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Extent {
    /// The steps at this rate, as when the rate is left out.
    Step,
    /// The steps at every rate, and so the bounds.
    Update,
    Gradient,
    /// The loss too, as when a mean is taken for a sum.
    Loss,
}

/// One entry of the gradient.
#[derive(Clone, Debug)]
pub enum Slope {
    /// The true one, times this.
    Scaled(Number),
    /// The true one, plus this.
    Shifted(f64),
    Written(Arc<(Formula, Variables)>),
    /// What a formula for the next iterate implies, at this rate.
    Implied(Arc<(Formula, Variables)>, f64),
}

#[derive(Clone, Debug)]
pub struct WrongMethod {
    pub slopes: Vec<Slope>,
    pub extent: Extent,
    /// Whether it is one of the mistakes that have names. Many students share those.
    pub is_named: bool,
}

impl WrongMethod {
    /// Turns the true gradient at `point` into the student's.
    pub fn bend(&self, point: &[f64], gradient: &mut [f64]) {
        for (place, (slope, own)) in gradient.iter_mut().zip(&self.slopes).enumerate() {
            *slope = match own {
                Slope::Scaled(factor) => *slope * factor.value(),
                Slope::Shifted(offset) => *slope + offset,
                Slope::Written(written) => written.0.value(&written.1.at_point(point, f64::NAN)),
                Slope::Implied(written, rate) => {
                    (point[place] - written.0.value(&written.1.at_point(point, *rate))) / rate
                }
            };
        }
    }

    pub fn gradient(&self, task: &Task, point: &[f64]) -> Vec<f64> {
        let mut gradient = task.loss().probe().gradient(point);
        self.bend(point, &mut gradient);
        gradient
    }

    /// The same, for the engine's loop.
    pub fn bend_rows(&self, point: &[Row<f64, 1>], gradient: &mut [Row<f64, 1>]) {
        let mut slopes: Vec<f64> = lane_of(gradient, 0).collect();
        self.bend(&lane_of(point, 0).collect::<Vec<_>>(), &mut slopes);
        gradient.iter_mut().zip(slopes).for_each(|(row, slope)| row[0] = slope);
    }

    /// The iterates 1 to `last`, as far as they are defined.
    pub fn iterates(&self, task: &Task, last: usize, budget: &Budget) -> Result<Vec<Vec<f64>>> {
        let bend: Bend<f64> = Box::new(|_, point, gradient| self.bend_rows(point, gradient));
        let mut points = Vec::new();
        walk(task.problem(), task.rate()?, Some(bend), last, budget, |_, run| {
            points.push(lane_of(&run.state().point, 0).collect())
        })?;
        Ok(points.split_off(1))
    }

    /// The one number that it multiplies the whole gradient by, if that is all that it does.
    pub fn factor(&self) -> Option<&Number> {
        let Slope::Scaled(first) = self.slopes.first()? else { return None };
        self.slopes
            .iter()
            .all(|slope| matches!(slope, Slope::Scaled(other) if other.side_of(first).is_eq()))
            .then_some(first)
    }

    /// Whether plain descent by it stands still from the first iterate on, so that one number would do for every answer.
    pub fn is_idle(&self, task: &Task) -> bool {
        let start = task.problem().rounded_start();
        let first = self.gradient(task, &start);
        let rate = task.given_rate().map_or(0.0, Number::value);
        let next: Vec<f64> = start.iter().zip(&first).map(|(w, slope)| w - rate * slope).collect();
        let second = norm(self.gradient(task, &next).into_iter());
        !second.is_finite() || second <= 1e-9 * norm(first.into_iter()).max(1e-3)
    }

    /// The quadratic whose gradient it is, as a request has it, if there is one.
    fn quadratic(&self, task: &Task) -> Option<Input> {
        let size = Some(self.slopes.len()).filter(|size| *size <= MOST_PARAMETERS)?;
        let linear = self.gradient(task, &vec![0.0; size]);
        let column = |place: usize| {
            let unit: Vec<f64> = (0..size).map(|other| f64::from(other == place)).collect();
            self.gradient(task, &unit).iter().zip(&linear).map(|(there, here)| there - here).collect()
        };
        let hessian: Vec<Vec<f64>> = (0..size).map(column).collect();
        // A matrix that is not symmetric fails this too, since its columns are used as rows.
        let fits = |reach: f64| {
            let point: Vec<f64> = (0..size).map(|place| reach * libm::cos(place as f64)).collect();
            let expected: Vec<f64> =
                hessian.iter().zip(&linear).map(|(row, constant)| dot(row, &point) + constant).collect();
            distance(&expected, &self.gradient(task, &point)) <= 1e-9 * norm(expected.iter().chain(&linear).copied())
        };
        let spelled =
            |row: &Vec<f64>| row.iter().map(|entry| simplest(&Number::inexact(*entry)).to_string()).collect::<Vec<_>>();
        let loss = || json!({"quadratic": {"hessian": hessian.iter().map(spelled).collect::<Vec<_>>(), "linear": spelled(&linear)}});
        [0.37, -2.9, 41.0].into_iter().all(fits).then(|| Input::from_json(&loss().to_string()).ok())?
    }

    /// A problem whose right run is the student's wrong one.
    pub fn as_task(&self, task: &Task, budget: &Budget) -> Option<Task> {
        let is_linear = matches!(task.problem().optimizer.method.family(), Family::Plain | Family::Momentum)
            && scales_as_rate(task.problem());
        match (self.factor(), task.given_rate()) {
            (Some(factor), Some(rate)) if factor.value() > 0.0 && is_linear => {
                Some(task.at_rate(rate.clone() * factor.clone()))
            }
            _ => task.with_loss(&self.quadratic(task)?, budget).ok(),
        }
    }
}
