//! What becomes of a run in the end, and on what evidence.

use crate::analysis::behavior::{Behavior, Case};

/// What a run showed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finding {
    /// The start has no gradient. Whether it is a minimum may not be known.
    NeverMoves(Option<bool>),
    /// It is at a minimum, or so close to one that it must get there.
    Arrives,
    /// It never rests, but stays within 1% of the fall.
    Hovers,
    /// It is still falling.
    Falls,
    /// A network is still falling, with its sharpness at the most that the rate can bear.
    RidesEdge,
    /// A network's loss is all but zero.
    Fits,
    /// No gradient reaches a network's first layer.
    Dies,
    /// A network does no better than a constant would.
    AtChance,
    /// Too little was seen to tell.
    Unclear,
    /// Its updates have died away short of a minimum, with a schedule or in rounding.
    Stalls,
    /// It keeps falling, towards no minimum.
    LevelsOff,
    Plunges,
    Stuck,
    /// It repeats itself every so many steps.
    Cycles(usize),
    /// It is headed for a minimum that has this critical rate, and is past it.
    PastBound(f64),
    Wanders,
    /// It is above its first loss, in too few steps to be sure that it stays there.
    Rises,
    RestsAbove,
    Grows,
    Overflows,
    /// With the operation to blame.
    Undefined(&'static str),
}

impl Finding {
    fn converges(self) -> Option<bool> {
        match self {
            Self::NeverMoves(is_minimum) => is_minimum,
            Self::Arrives | Self::Hovers | Self::Fits => Some(true),
            Self::Falls | Self::RidesEdge | Self::Unclear | Self::Rises => None,
            _ => Some(false),
        }
    }

    /// `None` where the behaviour is that of the run's progress.
    fn behavior(self) -> Option<Behavior> {
        Some(match self {
            Self::Arrives | Self::Hovers | Self::Fits | Self::Falls | Self::LevelsOff | Self::Stalls => return None,
            Self::NeverMoves(_) => Behavior::Stationary,
            Self::Unclear => Behavior::Undetermined,
            Self::Plunges => Behavior::Unbounded,
            Self::RidesEdge => Behavior::Overshoot,
            Self::Stuck | Self::Dies | Self::AtChance => Behavior::Stuck,
            Self::Cycles(_) | Self::PastBound(_) => Behavior::Cycle,
            Self::Wanders => Behavior::Irregular,
            Self::Rises | Self::RestsAbove | Self::Grows | Self::Overflows => Behavior::Divergent,
            Self::Undefined(_) => Behavior::Undefined,
        })
    }
}

/// The run behind a fate that no closed form gave.
#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    pub finding: Finding,
    /// Whether more steps could not change the finding.
    pub is_settled: bool,
    pub steps: usize,
    pub first_loss: f64,
    pub loss: f64,
    /// The highest of its last losses, which one lucky step cannot lower.
    pub late_loss: f64,
}

/// What becomes of a run at some rate.
#[derive(Clone, Copy, Debug)]
pub struct Fate {
    pub behavior: Behavior,
    pub case: Option<Case>,
    pub converges: Option<bool>,
    /// Whether the rate is unfit for use. One that is only too slow, or has no minimum to find, is not.
    pub fails: bool,
    pub evidence: Option<Evidence>,
}

impl Fate {
    pub(super) fn observed(evidence: Evidence, progress: impl FnOnce() -> Behavior) -> Self {
        let behavior = evidence.finding.behavior().unwrap_or_else(progress);
        let converges = evidence.finding.converges();
        Self { behavior, case: behavior.case(), converges, fails: behavior.is_failure(), evidence: Some(evidence) }
    }

    /// Before any step has been made.
    pub(super) fn unseen() -> Self {
        let [first_loss, loss, late_loss] = [f64::NAN; 3];
        let evidence = Evidence { finding: Finding::Unclear, is_settled: false, steps: 0, first_loss, loss, late_loss };
        Self::observed(evidence, || Behavior::Undetermined)
    }

    pub(super) fn finding(&self) -> Option<Finding> {
        self.evidence.map(|evidence| evidence.finding)
    }

    /// Whether the run gets to a minimum, or is on its way.
    pub fn works(&self) -> bool {
        !self.fails
            && (self.converges == Some(true) || matches!(self.finding(), Some(Finding::Falls | Finding::RidesEdge)))
    }
}
