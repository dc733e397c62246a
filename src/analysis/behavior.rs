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
    Tiny,
    SweetSpot,
    OneStep,
    Overshoot,
    Edge,
    Divergent,
    Cycle,
    /// Bounded, and never settling.
    Irregular,
    Undefined,
    /// At rest on a plateau or a saddle, while lower ground exists.
    Stuck,
    /// The run is too short to tell.
    Undetermined,
}

/// A: tiny. B: sweet spot. C: one step. D: overshoot. E: edge. F: divergent. G: stationary. H: B, D or E with curvatures a factor of 10 or more apart.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
pub enum Case {
    A,
    B,
    C,
    D,
    E,
    F,
    G,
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
    Fast,
    Moderate,
    Slow,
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
