//! Whether a classifier ends no better than a guess.

use super::Run;
use super::trend::quantile;

/// The sizes of the usual data sets, which are tried where `classes` is not given.
const USUAL_CLASSES: [u32; 4] = [2, 10, 100, 1000];

/// How it is known that the run ends no better than a guess.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chance {
    /// The loss is at or above ln of the classes that were given, or that the accuracy bears out.
    Given(u32),
    /// The loss is at ln of a usual number of classes.
    Likely(u32),
    /// The accuracy is that of a guess, and no better than at the start.
    Accuracy { share: f64, least_loss: f64 },
}

impl Chance {
    /// The loss of a guess, if the number of classes is known.
    pub fn loss(self) -> Option<f64> {
        (!matches!(self, Self::Accuracy { .. })).then(|| self.least_loss())
    }

    /// The lowest loss that a guess can have, as far as is known.
    pub(super) fn least_loss(self) -> f64 {
        match self {
            Self::Given(classes) | Self::Likely(classes) => libm::log(classes.into()),
            Self::Accuracy { least_loss, .. } => least_loss,
        }
    }

    pub(super) fn of(run: &Run) -> Option<Self> {
        let trend = run.trend;
        let level = trend.late_level();
        let excess = |classes: u32| level / libm::log(classes.into()) - 1.0;
        if let Some(classes) = run.curve.classes {
            return (excess(classes) > -0.015).then_some(Self::Given(classes));
        }
        // Steps that are far too long keep the loss a little above a guess's, and make it waver.
        let slack = if trend.is_smooth { 0.01 } else { 0.025 + (5.0 * trend.noise).min(0.09) };
        let likely = USUAL_CLASSES.into_iter().find(|&classes| {
            let scale = (2.3 / libm::log(classes.into())).min(1.0);
            (-0.008..slack * scale).contains(&excess(classes)) && trend.noise < 0.2 * scale
        });
        let Some(accuracy) = run.curve.accuracy.as_ref().filter(|accuracy| accuracy.finite().count() > 2) else {
            return likely.map(Self::Likely);
        };
        let count = accuracy.finite().count();
        let share = quantile(accuracy.finite().skip(count * 2 / 3), 0.5);
        let early = quantile(accuracy.finite().take(count.div_ceil(4)), 0.5);
        if let Some(classes) = likely {
            return (share < 1.0 / f64::from(classes) + 0.1).then_some(Self::Given(classes));
        }
        // A model that only knows how common each class is has an accuracy near exp(−loss).
        let is_one_in_few =
            (2..=6).any(|classes| accuracy.finite().all(|one| (one - 1.0 / f64::from(classes)).abs() < 0.02));
        let is_a_guess = level > 0.6 && (is_one_in_few || share < (1.3 * libm::exp(-level)).clamp(0.15, 0.6));
        let least_loss = level.min(0.1 - libm::log(share.max(1e-6)));
        (is_a_guess && share < 1.2 * early.min(accuracy.at(0)) + 0.03).then_some(Self::Accuracy { share, least_loss })
    }
}
