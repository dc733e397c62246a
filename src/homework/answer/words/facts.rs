//! What is known of a run, for claims to be checked against.

use super::claim::{Axis, Remedy, Trend};
use crate::analysis::{Behavior, Case};
use crate::number::round_to;

/// A contraction above this is slow, as the verdict has it.
const SLOW: f64 = 0.75;

/// What is `None` or empty is not known, and a claim about it cannot be marked.
#[derive(Clone, Debug)]
pub struct RunFacts {
    pub behavior: Behavior,
    pub case: Option<Case>,
    pub converges: bool,
    pub oscillates: bool,
    pub is_slow: Option<bool>,
    pub remedy: Option<Remedy>,
    pub rate: Option<f64>,
    pub critical_rate: Option<f64>,
    /// The steepest.
    pub curvature: Option<f64>,
    pub multiplier: Option<f64>,
    pub contraction: Option<f64>,
    /// The first iterates, from the start.
    pub points: Vec<Vec<f64>>,
    /// The minimum that the run tends to or swings about, or the start if it never moves.
    pub centre: Option<Vec<f64>>,
    pub first_loss: Option<f64>,
    pub least_loss: Option<f64>,
    /// With several parameters, the run along each of the loss's axes, flattest first. An axis that is a parameter has its name.
    pub axes: Vec<(Option<String>, RunFacts)>,
}

impl RunFacts {
    /// A run that is no more than its behaviour.
    pub fn typical(behavior: Behavior) -> Self {
        use Behavior::*;
        Self {
            behavior,
            case: behavior.case(),
            converges: !behavior.is_failure(),
            oscillates: matches!(behavior, Overshoot | Edge | Divergent | Cycle | Irregular),
            is_slow: None,
            remedy: None,
            rate: None,
            critical_rate: None,
            curvature: None,
            multiplier: None,
            contraction: None,
            points: Vec::new(),
            centre: None,
            first_loss: None,
            least_loss: None,
            axes: Vec::new(),
        }
    }

    /// A run that multiplies its distance from the minimum by the same number at each step.
    pub fn of_multiplier(multiplier: f64) -> Self {
        let multiplier = round_to(multiplier, 12);
        let behavior = match multiplier {
            1.0 => Behavior::Stationary,
            0.0 => Behavior::OneStep,
            -1.0 => Behavior::Edge,
            _ if multiplier.abs() > 1.0 => Behavior::Divergent,
            ..0.0 => Behavior::Overshoot,
            ..=SLOW => Behavior::SweetSpot,
            _ => Behavior::Tiny,
        };
        Self {
            converges: multiplier.abs() < 1.0,
            oscillates: multiplier < 0.0,
            is_slow: (multiplier.abs() < 1.0).then_some(multiplier.abs() > SLOW),
            multiplier: Some(multiplier),
            contraction: Some(multiplier.abs()),
            ..Self::typical(behavior)
        }
    }

    /// One of each sort of run that words tell apart.
    pub(super) fn every_kind() -> impl Iterator<Item = Self> {
        use Behavior::*;
        let plain = [
            Stationary, Unbounded, Tiny, SweetSpot, OneStep, Overshoot, Edge, Divergent, Cycle, Irregular, Undefined,
            Stuck,
        ];
        let stretched =
            |behavior| Self { case: Some(Case::H), is_slow: Some(behavior != Edge), ..Self::typical(behavior) };
        let stranded = [Stationary, Tiny].map(|behavior| Self { converges: false, ..Self::typical(behavior) });
        let ascending = Self { oscillates: false, ..Self::typical(Divergent) };
        let others = [SweetSpot, Overshoot, Edge].map(stretched).into_iter().chain(stranded).chain([ascending]);
        plain.into_iter().map(Self::typical).chain(others)
    }

    /// Which way a single parameter first moves.
    pub(super) fn heading(&self) -> Option<Trend> {
        let [first, second, ..] = &self.points[..] else { return None };
        let ([first], [second]) = (&first[..], &second[..]) else { return None };
        Some(if second > first { Trend::Up } else { Trend::Down })
    }

    /// The runs that a clause about `axis` may mean. None, if that cannot be told.
    pub(super) fn along(&self, axis: &Axis) -> Vec<&Self> {
        let runs = self.axes.iter().map(|(_, run)| run);
        match axis {
            Axis::Steep => runs.rev().take(1).collect(),
            Axis::Flat => runs.take(1).collect(),
            Axis::Some if self.axes.is_empty() => vec![self],
            Axis::Some => runs.collect(),
            Axis::Named(name) => match self.axes.iter().find(|(own, _)| own.as_ref() == Some(name)) {
                Some((_, run)) => vec![run],
                None if name == "w" || self.points.first().is_none_or(|point| point.len() == 1) => vec![self],
                None => Vec::new(),
            },
        }
    }
}
