//! The names for what a rate does.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::number::{Number, Scalar};

/// What a rate does. The last five come only from watching a run.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Behavior {
    /// The gradient is zero, so nothing moves.
    Stationary,
    /// The loss falls for ever.
    Unbounded,
    /// It goes downhill, far more slowly than it could.
    Tiny,
    /// It closes in steadily.
    SweetSpot,
    /// The first step lands on the minimum.
    OneStep,
    /// It passes the minimum from side to side, but closes in.
    Overshoot,
    /// It jumps from side to side, and gets neither nearer nor further.
    Edge,
    /// It runs away uphill, or rests above its first loss.
    Divergent,
    /// It repeats itself, or is past the bound at its minimum.
    Cycle,
    /// Bounded, and never settling.
    Irregular,
    /// It leaves the loss's domain.
    Undefined,
    /// At rest on a plateau or a saddle, while lower ground exists.
    Stuck,
    /// The run is too short to tell.
    Undetermined,
}

/// A: tiny. B: sweet spot. C: one step. D: overshoot. E: edge. F: divergent. G: stationary. H: B, D or E with curvatures a factor of 10 or more apart.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
pub enum Case {
    /// Tiny.
    A,
    /// The sweet spot.
    B,
    /// One step.
    C,
    /// Overshoot.
    D,
    /// The edge.
    E,
    /// Divergent.
    F,
    /// Stationary.
    G,
    /// B, D or E in a stretched bowl.
    H,
}

impl Behavior {
    /// Its case where curvatures are alike.
    pub fn case(self) -> Option<Case> {
        match self {
            Self::Tiny => Some(Case::A),
            Self::SweetSpot => Some(Case::B),
            Self::OneStep => Some(Case::C),
            Self::Overshoot => Some(Case::D),
            Self::Edge => Some(Case::E),
            Self::Divergent => Some(Case::F),
            Self::Stationary => Some(Case::G),
            _ => None,
        }
    }

    /// Whether a run that shows it will reach no minimum.
    pub fn is_failure(self) -> bool {
        matches!(
            self,
            Self::Edge
                | Self::Divergent
                | Self::Unbounded
                | Self::Cycle
                | Self::Irregular
                | Self::Undefined
                | Self::Stuck
        )
    }
}

/// `fast`: a contraction of at most ½. `moderate`: at most ¾. `slow`: below 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Speed {
    /// A step at least halves the distance.
    Fast,
    /// A step takes off at least a quarter.
    Moderate,
    /// A step takes off less.
    Slow,
    /// The distance does not shrink.
    None,
}

impl Speed {
    /// Of a run on a quadratic that has this behaviour and this contraction.
    pub fn of(behavior: Behavior, contraction: &Number) -> Self {
        match behavior {
            _ if behavior.is_failure() || behavior == Behavior::Stationary => Self::None,
            _ if contraction.side_of(&Number::typed(0.5)).is_le() => Self::Fast,
            _ if contraction.side_of(&Number::typed(0.75)).is_le() => Self::Moderate,
            _ => Self::Slow,
        }
    }
}
