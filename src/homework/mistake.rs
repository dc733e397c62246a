//! The mistakes that have names, and the hint for each.

use std::ops::{BitAnd, BitOr, Sub};

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

/// A wrong method. It is named when replaying it gives the student's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mistake {
    Ascent,
    OneStepShort,
    OneStepLong,
    OneOverCurvature,
    TwoOverCurvature,
    SumForMean,
    MeanForSum,
    GradientHalved,
    GradientDoubled,
    StaleGradient,
    SequentialUpdate,
    RateOmitted,
    SignLost,
    LossForParameter,
    OtherConvention,
    NoBiasCorrection,
    SmallestCurvature,
    RatioInverted,
    EdgeIncluded,
    TooFewDigits,
    RoundedEarly,
}

use Mistake::*;

/// In the enum's order. No hint has a digit in it, so none can print a key.
const HINTS: [(Mistake, &str); 21] = [
    (Ascent, "This is what adding the gradient gives. The gradient points uphill, so subtract it."),
    (OneStepShort, "This is a step short. The start is not an update: count again from there."),
    (OneStepLong, "This is a step too far. The start is not an update: count again from there."),
    (
        OneOverCurvature,
        "This rate only reaches the bottom of the steepest direction. Higher ones overshoot it and still converge.",
    ),
    (
        TwoOverCurvature,
        "This is the rate at which the run stops converging. To land on the minimum, the multiplier must vanish.",
    ),
    (SumForMean, "This is what summing over the rows gives. The loss here is a mean, so divide by the number of rows."),
    (
        MeanForSum,
        "This is what averaging over the rows gives. The loss here is a sum, so do not divide by the number of rows.",
    ),
    (
        GradientHalved,
        "This is what a derivative of half the true size gives. Check the factor that comes down from a square.",
    ),
    (GradientDoubled, "This is what a derivative of twice the true size gives. Check for a half in front of the loss."),
    (StaleGradient, "This is what reusing the first gradient gives. Work the gradient out again at each new point."),
    (
        SequentialUpdate,
        "This is what updating the parameters in turn gives. Work out every slope at the old point, then move them all.",
    ),
    (RateOmitted, "This is what stepping by the whole gradient gives. Multiply it by the learning rate first."),
    (SignLost, "The size is right, but a sign is not. Follow the signs through each line."),
    (LossForParameter, "This is the loss at that step. The question asks for the parameter."),
    (
        OtherConvention,
        "This is what another form of the optimiser gives. Check the update rule and its settings against the problem.",
    ),
    (NoBiasCorrection, "This is what Adam gives without its bias correction. Correct both averages before the step."),
    (SmallestCurvature, "This comes from the flattest direction. It is the steepest that limits the rate."),
    (RatioInverted, "The ratio is upside down. Divide the largest curvature by the smallest."),
    (EdgeIncluded, "At the upper end itself the run jumps from side to side for ever, so that end is open."),
    (TooFewDigits, "This is the right value, rounded too far. Give more digits, or a fraction."),
    (RoundedEarly, "This is what rounding each iterate gives. Keep every digit until the end."),
];

impl Mistake {
    pub fn hint(self) -> &'static str {
        HINTS[self as usize].1
    }
}

/// A set of mistakes, written as a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mistakes(u32);

impl Mistakes {
    pub const NONE: Self = Self(0);

    /// The set of `mistake` alone if `is_made`, and otherwise the empty one.
    pub fn when(is_made: bool, mistake: Mistake) -> Self {
        Self(u32::from(is_made) << mistake as u32)
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn contains(self, mistake: Mistake) -> bool {
        self.0 >> mistake as u32 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Mistake> {
        HINTS.iter().map(|(mistake, _)| *mistake).filter(move |mistake| self.contains(*mistake))
    }

    /// The hints of all of them, since the answer does not show which was made.
    pub fn hint(self) -> String {
        self.iter().map(Mistake::hint).collect::<Vec<_>>().join(" Or: ")
    }
}

impl FromIterator<Mistake> for Mistakes {
    fn from_iter<I: IntoIterator<Item = Mistake>>(mistakes: I) -> Self {
        mistakes.into_iter().fold(Self::NONE, |all, mistake| all | Self::when(true, mistake))
    }
}

impl BitOr for Mistakes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Mistakes {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Mistakes {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Serialize for Mistakes {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.iter())
    }
}

/// Which wrong methods could be used on some questions, and which of those give a wrong answer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Coverage {
    pub tried: Mistakes,
    pub told: Mistakes,
}

impl Coverage {
    pub fn of(mistake: Mistake, is_told: bool) -> Self {
        Self { tried: Mistakes::when(true, mistake), told: Mistakes::when(is_told, mistake) }
    }

    pub fn blind_to(self) -> Mistakes {
        self.tried - self.told
    }
}

impl FromIterator<Self> for Coverage {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        let join = |all: Self, one: Self| Self { tried: all.tried | one.tried, told: all.told | one.told };
        parts.into_iter().fold(Self::default(), join)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mistake_has_its_own_hint_with_no_digit() {
        for (place, (mistake, hint)) in HINTS.into_iter().enumerate() {
            assert_eq!(mistake as usize, place);
            assert!(!hint.contains(char::is_numeric), "{hint}");
        }
    }
}
