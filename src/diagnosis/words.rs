//! What each shape means to the person who ran the training.

use super::curve::Curve;
use super::shape::Shape;
use super::trend::Trend;
use super::{Action, Alternative, Diagnosis, Estimate};
use crate::number::{brief, figures};

pub fn verdict(shape: Shape) -> (Diagnosis, Action) {
    match shape {
        Shape::Levelled => (Diagnosis::Converged, Action::Keep),
        Shape::Falling => (Diagnosis::Falling, Action::Keep),
        Shape::Slow | Shape::Creeping => (Diagnosis::Slow, Action::RaiseRate),
        Shape::Swinging => (Diagnosis::Oscillating, Action::LowerRate),
        Shape::Growing | Shape::Stranded | Shape::Overflowed(_) => (Diagnosis::Diverging, Action::LowerRate),
        Shape::Plunging => (Diagnosis::Diverging, Action::CheckCode),
        Shape::Broken(_) => (Diagnosis::SuddenNan, Action::CheckCode),
        Shape::Constant | Shape::Stuck => (Diagnosis::Flat, Action::CheckCode),
        Shape::TooShort | Shape::TooNoisy | Shape::TurnedUp => (Diagnosis::Undetermined, Action::Keep),
    }
}

const fn alternative(cause: &'static str, test: &'static str) -> Alternative {
    Alternative { cause, test }
}

const NEAR_THE_EDGE: Alternative = alternative(
    "The rate is almost too high: a multiplier of −0.98 draws the same loss as one of +0.98.",
    "Print a parameter at each step. If it zig-zags, or if half the rate falls faster, lower the rate.",
);
const ON_THE_EDGE: Alternative = alternative(
    "The rate is too high: at the critical rate the parameters bounce between points of equal loss.",
    "Divide the rate by 3. If the loss then falls, the rate was the cause.",
);
const WRONG_SIGN: Alternative = alternative(
    "The update adds the gradient, or the gradient is wrong: a sign bug looks like a high rate.",
    "Divide the rate by 1000. A correct gradient then lowers the loss at every step; /gradient checks yours.",
);
const UNSCALED: Alternative = alternative(
    "The features have very different sizes, so a rate that is safe for one is tiny for another.",
    "Standardise the features and run again, or send the table to /stability-bound.",
);
const STALE_GRADIENTS: Alternative = alternative(
    "Gradients pile up from step to step, as when zero_grad() is left out.",
    "Print the gradient twice at the same parameters. The two must be equal.",
);
const BATCH_NOISE: Alternative = alternative(
    "The batches are small or unshuffled, and the jumps are their noise.",
    "Log the loss on one fixed batch, or use four times the batch size. Noise then shrinks; a high rate does not.",
);
const PLATEAU: Alternative = alternative(
    "It rests on a plateau or in a long valley, not at a minimum.",
    "Look at the gradient's norm, and run ten times as long. At a minimum neither shows a change.",
);
const NOISE_FLOOR: Alternative = alternative(
    "Noise holds the loss above its minimum, at a level that the rate sets.",
    "Go on at a tenth of the rate. If the loss drops again, decay the rate.",
);
const SUDDEN_OVERFLOW: Alternative = alternative(
    "The rate is too high, and the loss overflowed between two logged points or in half precision.",
    "Log every step, in float32, at a tenth of the rate. If the NaN comes later or never, lower the rate.",
);
const BAD_DATA: Alternative = alternative(
    "One batch holds a NaN, an infinity or a label out of range.",
    "Run with a rate of 0. If the NaN still comes, it is in the data or the loss.",
);
const TINY_RATE: Alternative = alternative(
    "The rate is so small that the updates are lost in rounding or in the noise.",
    "Multiply the rate by 100. If the loss then moves, the rate was the cause.",
);
const DEAD_UNITS: Alternative = alternative(
    "An early, large step saturated the units, and the gradient is now zero.",
    "Print the gradient's norm. If it is zero, start again at a tenth of the rate.",
);
const ALREADY_THERE: Alternative = alternative(
    "The run started at a minimum, as one that is resumed does.",
    "Start from other parameters. If the loss falls to this level, all is well.",
);
const SCHEDULE: Alternative = alternative(
    "Momentum is swinging past the minimum, or a schedule has raised the rate.",
    "Run on. A swing or a restart comes down again; a rate that is too high does not.",
);
const NEGATIVE_BY_DESIGN: Alternative = alternative(
    "The loss has no lower bound by design, as a likelihood does when a variance shrinks to zero.",
    "Bound that parameter, or add weight decay, and see whether the loss levels off.",
);

pub fn alternatives(shape: Shape, is_noisy: bool) -> Vec<Alternative> {
    match shape {
        Shape::Levelled if is_noisy => vec![NOISE_FLOOR, PLATEAU],
        Shape::Levelled => vec![PLATEAU],
        Shape::Falling => vec![NEAR_THE_EDGE],
        Shape::Slow => vec![NEAR_THE_EDGE, UNSCALED],
        Shape::Creeping => vec![UNSCALED, NEAR_THE_EDGE],
        Shape::Swinging => vec![BATCH_NOISE, STALE_GRADIENTS],
        Shape::Growing | Shape::Overflowed(_) => vec![WRONG_SIGN, UNSCALED, STALE_GRADIENTS],
        Shape::Stranded => vec![DEAD_UNITS, WRONG_SIGN],
        Shape::Plunging => vec![NEGATIVE_BY_DESIGN],
        Shape::Broken(_) => vec![SUDDEN_OVERFLOW, BAD_DATA],
        Shape::Constant | Shape::Stuck => vec![TINY_RATE, ON_THE_EDGE, DEAD_UNITS, ALREADY_THERE],
        Shape::TurnedUp => vec![SCHEDULE],
        Shape::TooNoisy => vec![BATCH_NOISE, TINY_RATE],
        Shape::TooShort => Vec::new(),
    }
}

/// What the summary is made from.
pub struct Facts<'a> {
    pub shape: Shape,
    pub curve: &'a Curve,
    pub finite: &'a [f64],
    pub trend: Option<&'a Trend<'a>>,
    /// The loss's growth in a step, where it is geometric.
    pub growth: Option<f64>,
    pub estimate: Option<Estimate>,
    pub learning_rate: Option<f64>,
}

impl Facts<'_> {
    pub fn summary(&self) -> String {
        let (Some(&first), Some(&last)) = (self.finite.first(), self.finite.last()) else {
            return "The loss is never a finite number. Look for NaN in the data, a log of zero or a division by zero."
                .into();
        };
        // A slow fall shows only in the later digits.
        let digits = (4..15).find(|&count| figures(first, count).to_string() != figures(last, count).to_string());
        let (from, to) = (figures(first, digits.unwrap_or(4)), figures(last, digits.unwrap_or(4)));
        let rough = self.trend.filter(|trend| trend.noise > 0.02);
        let end = rough.map_or(to.to_string(), |trend| format!("about {}", brief(trend.level_at(1.0))));
        let noise = rough.map_or(String::new(), |trend| {
            format!(" It rises on {:.0}% of the steps, which is noise beside that fall.", 100.0 * trend.rises())
        });
        let (lower, raise) =
            (self.rate_times(1.0 / 3.0, "a third of the rate"), self.rate_times(3.0, "three times the rate"));
        match self.shape {
            Shape::Levelled => {
                format!("The loss fell from {from} to {end} and has levelled off.{noise} Keep the rate.")
            }
            Shape::Falling => format!(
                "The loss fell from {from} to {end} and has not levelled off.{noise} Keep the rate, and train for longer."
            ),
            Shape::Slow => format!("The loss falls steadily, but only from {from} to {end} in all. Try {raise}."),
            Shape::Creeping => format!(
                "The loss fell quickly from {from}, and now creeps down at {end} without levelling off, as in a long \
                 valley. Try {raise}; if that diverges, scale the features."
            ),
            Shape::Swinging => {
                let (low, high) = self.trend.map_or((first, last), |trend| trend.swing(0.5, 1.0));
                format!(
                    "The loss keeps jumping, mostly between {} and {}, and does not settle. Try {lower}.",
                    brief(low),
                    brief(high)
                )
            }
            Shape::Growing => format!("{}. {}", self.growth_story(last), self.cure()),
            Shape::Overflowed(at) => {
                format!("{}, and is not finite from {}. {}", self.growth_story(last), self.curve.place(at), self.cure())
            }
            Shape::Stranded => {
                format!("The loss started at {from}, was thrown up to {end} and has stayed there. {}", self.cure())
            }
            Shape::Plunging => format!(
                "The loss falls ever faster, from {from} to {to}, so it has no minimum. Check its sign, and that the \
                 labels and predictions are in the range that it expects."
            ),
            Shape::Broken(at) => format!(
                "The loss was {to} and not growing, and then is not finite from {}. That points to a log of zero, a \
                 division by zero or bad data, more than to the rate.",
                self.curve.place(at)
            ),
            Shape::Constant | Shape::Stuck => format!(
                "The loss stays at {end} from start to end. Check that the updates reach the parameters and that the \
                 gradient is not zero."
            ),
            Shape::TooShort => {
                format!("Too few points to tell a trend from noise: {}. Log ten or more.", self.finite.len())
            }
            Shape::TooNoisy => format!(
                "The loss is {end}, with noise that hides any trend. Log a mean over more batches, or run for longer."
            ),
            Shape::TurnedUp => format!(
                "The loss started at {from}, has been as low as {} and is now {end}, which does not tell divergence \
                 from a passing swing. Run on; if it does not come down, try {lower}.",
                brief(self.finite.iter().copied().fold(last, f64::min))
            ),
        }
    }

    fn rate_times(&self, factor: f64, otherwise: &str) -> String {
        self.learning_rate.map_or(otherwise.into(), |rate| format!("a rate of {}", figures(rate * factor, 2)))
    }

    fn growth_story(&self, last: f64) -> String {
        let lowest = self.finite.iter().copied().fold(last, f64::min);
        let pace = self.growth.map_or(String::new(), |growth| format!(", by a factor of {} a step", brief(growth)));
        format!("The loss grows from {} to {}{pace}", brief(lowest), brief(last))
    }

    fn cure(&self) -> String {
        match (self.estimate, self.growth) {
            (Some(Estimate { critical_rate, .. }), _) => format!(
                "The rate is too high: that growth puts the critical rate near {}, so try {}.",
                figures(critical_rate, 3),
                figures(critical_rate / 2.0, 2)
            ),
            (None, Some(growth)) => {
                format!("The rate is too high: divide it by {} or more.", figures(1.0 + growth.sqrt(), 2))
            }
            (None, None) => format!("The rate is too high: try {}.", self.rate_times(0.1, "a tenth of it")),
        }
    }
}
