//! What is kept of a run.

use serde::Serialize;
use utoipa::ToSchema;

use crate::number::distance;

/// The points kept from the end of a run: enough to see a cycle of 16 steps.
pub const WINDOW: usize = 17;

/// How much a run is watched. The points that it visits, and so its status, are the same at every level.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Detail {
    /// Enough for the status.
    Status,
    /// Also the steps at which the loss overflows.
    Outcome,
    /// Also the first points and some of the losses, for a verdict by observation.
    Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    AllSteps,
    StopMet,
    Overflowed,
    /// With the operation to blame.
    Undefined(&'static str),
}

/// The steps at which numbers grew too large.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Overflow {
    /// The loss first passes float32's range, which is where most frameworks print `inf`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub float32_step: Option<usize>,
    /// The loss is first infinite.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loss_step: Option<usize>,
    /// A parameter is first infinite or NaN.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parameter_step: Option<usize>,
}

/// The losses of a stretch of a run.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    pub low: f64,
    pub high: f64,
    sum: f64,
    count: usize,
}

impl Band {
    pub fn of(losses: &[f64]) -> Self {
        let mut band = Self { low: f64::INFINITY, high: f64::NEG_INFINITY, sum: 0.0, count: 0 };
        losses.iter().for_each(|loss| band.add(*loss));
        band
    }

    #[inline(always)]
    pub(super) fn add(&mut self, loss: f64) {
        *self =
            Self { low: self.low.min(loss), high: self.high.max(loss), sum: self.sum + loss, count: self.count + 1 };
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub fn mean(&self) -> f64 {
        self.sum / self.count as f64
    }
}

/// A finished run. Lists of points are flat: one point after another.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    pub end: End,
    /// The step of the last point with finite parameters, which `point`, `loss` and `gradient_norm` describe.
    pub steps: usize,
    pub point: &'a [f64],
    /// With the penalty of any weight decay, as all the losses and gradients here are but the two bare ones.
    pub loss: f64,
    pub gradient_norm: f64,
    pub bare_loss: f64,
    pub bare_gradient_norm: f64,
    /// The rate of the last update.
    pub rate: f64,
    pub halvings: usize,
    pub first_loss: f64,
    pub first_gradient_norm: f64,
    pub overflow: Overflow,
    /// Whether the loss left float32's range downwards.
    pub has_plunged: bool,
    /// For a run that jitters, the two halves of its last quarter, with [`Detail::Verdict`].
    pub late_bands: Option<[Band; 2]>,
    pub start: &'a [f64],
    /// The point halfway through, if the run made all its steps.
    pub middle: &'a [f64],
    /// The last points, up to `point`: [`WINDOW`] of them after all the steps, two after a stop.
    pub tail: &'a [f64],
    /// The first two points.
    pub head: &'a [f64],
    /// The first [`WINDOW`] losses, with [`Detail::Verdict`].
    pub head_losses: &'a [f64],
    /// The losses of the points up to the middle one, and of the tail, if the run made all its steps with that detail.
    pub middle_losses: &'a [f64],
    pub tail_losses: &'a [f64],
}

impl<'a> Run<'a> {
    pub fn points(&self, flat: &'a [f64]) -> std::slice::ChunksExact<'a, f64> {
        flat.chunks_exact(self.point.len())
    }

    /// The lengths of the steps between some of the run's points.
    pub fn strides(&self, flat: &'a [f64]) -> impl DoubleEndedIterator<Item = f64> + ExactSizeIterator + use<'a> {
        let size = self.point.len();
        (1..flat.len() / size)
            .map(move |step| distance(&flat[(step - 1) * size..][..size], &flat[step * size..][..size]))
    }
}
