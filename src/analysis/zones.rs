//! The ranges of rates that share a behaviour, and the fences between them.

use serde::Serialize;
use utoipa::ToSchema;

use super::behavior::Behavior;
use super::closed_form::ClosedForm;
use crate::descent::Recurrence;
use crate::number::{Number, Scalar};

/// The rates between the zone before, or zero, and a fence.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Zone {
    /// What the rates strictly inside do.
    pub behavior: Behavior,
    /// The fence where it ends; null for the last zone.
    pub up_to: Option<f64>,
    /// The fence as a fraction, where it is one. Sent as `learning_rate`, it lands exactly on the fence.
    pub exact: Option<String>,
}

/// How each direction of a quadratic responds to the rate.
#[derive(Clone, Debug)]
pub struct Response {
    pub recurrence: Recurrence,
    /// Ascending.
    pub curvatures: Vec<f64>,
    /// The curvature that decides the behaviour, if any is above zero.
    pub steepest: Option<f64>,
    /// Empty unless some rates converge and others do not.
    pub zones: Vec<Zone>,
}

/// The values of p = rate · curvature at which the behaviour may change, ascending.
fn fences(recurrence: &Recurrence) -> Vec<Number> {
    let one = Number::one;
    // The characteristic polynomial is linear in p, so two values of it give the p for a root of ¾.
    let at_three_quarters = |p: Number| {
        let ((sum, product), root) = (recurrence.roots(p), Number::typed(0.75));
        root.clone() * (root - sum) + product
    };
    let slow = at_three_quarters(Number::zero()) / (at_three_quarters(Number::zero()) - at_three_quarters(one()));
    let double_root = match recurrence.clone() {
        Recurrence::Plain => one(),
        Recurrence::HeavyBall { beta, is_averaged } => {
            (one() - beta.clone().sqrt()).squared() / if is_averaged { one() - beta } else { one() }
        }
        Recurrence::Nesterov { beta } => ((one() - beta.clone()) / (one() + beta)).squared(),
    };
    let is_inside = slow > Number::zero() && slow < double_root;
    is_inside.then_some(slow).into_iter().chain([double_root, recurrence.critical_rate(&one())]).collect()
}

fn zones(recurrence: &Recurrence, curvature: &Number) -> Vec<Zone> {
    let (mut zones, mut below) = (Vec::<Zone>::new(), 0.0);
    for fence in fences(recurrence) {
        let behavior = recurrence.behavior(&Number::inexact((below + fence.value()) / 2.0));
        below = fence.value();
        zones.pop_if(|zone| zone.behavior == behavior);
        let rate = fence / curvature.clone();
        zones.push(Zone { behavior, up_to: Some(rate.value()), exact: rate.fraction().map(|exact| exact.to_string()) });
    }
    zones.push(Zone { behavior: Behavior::Divergent, up_to: None, exact: None });
    if zones.iter().filter_map(|zone| zone.up_to).all(f64::is_normal) { zones } else { Vec::new() }
}

impl Response {
    pub fn of(form: &ClosedForm) -> Self {
        let excited = form.excited_curvatures().map(|(_, steepest)| steepest).filter(|one| one.value() > 0.0);
        let steepest = excited.or(form.seen.positive_range().map(|(_, steepest)| steepest));
        let deciding = steepest.filter(|_| form.critical_rate().is_some());
        Self {
            recurrence: form.recurrence.clone(),
            curvatures: form.seen.curvatures().iter().map(Number::value).collect(),
            steepest: steepest.map(Number::value),
            zones: deciding.map_or(Vec::new(), |curvature| zones(&form.recurrence, curvature)),
        }
    }

    /// What a step multiplies a direction by: signed for plain descent, and otherwise the size of the larger root.
    pub fn factor(&self, rate: f64, curvature: f64) -> f64 {
        match self.recurrence {
            Recurrence::Plain => self.recurrence.roots(rate * curvature).0,
            _ => self.recurrence.modulus(Number::inexact(rate * curvature)).value(),
        }
    }
}
