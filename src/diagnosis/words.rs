//! The findings and the advice in sentences, for the person who ran the training.

use super::advice::Advice;
use super::findings::{Chance, Collapse, Findings, Overfit, RangeTest, Shape};
use super::{Action, Curve, Validation};
use crate::error::quoted;
use crate::number::{brief, figures};

const NEVER_FINITE: &str = "The loss is never a finite number. Look for NaN in the data, a log of zero or a division \
    by zero. If there is none, the rate is so high that the loss overflowed at once: try a hundredth of it.";
const ALWAYS_ZERO: &str = "The loss is exactly 0 from the start. Some trainers log a NaN so, as after an overflow in \
    half precision. Train in float32 or bfloat16, and check that the labels are not all masked.";

/// What the summary is made from.
pub struct Story<'a> {
    pub curve: &'a Curve,
    pub findings: &'a Findings,
    pub advice: Advice,
    pub validation: Option<&'a Validation>,
    pub is_scheduled: bool,
}

impl Story<'_> {
    pub fn summary(&self) -> String {
        let Self { curve, findings, .. } = self;
        let Some((first, last)) = findings.ends else {
            return if matches!(findings.shape, Shape::Zeroed(_)) { ALWAYS_ZERO } else { NEVER_FINITE }.into();
        };
        // A slow fall shows only in the later digits.
        let digits = (4..15).find(|&count| figures(first, count).to_string() != figures(last, count).to_string());
        let (from, to) = (figures(first, digits.unwrap_or(4)), figures(last, digits.unwrap_or(4)));
        let is_rough = findings.rises.is_some() || (!findings.is_smooth && last >= first);
        let end = if is_rough { format!("about {}", brief(findings.level)) } else { to.to_string() };
        // A first batch can be lucky, and lie below the level that the run then fell to.
        let is_lucky = first <= if is_rough { findings.level } else { last };
        let start = if is_lucky { format!("about {}", brief(findings.opening)) } else { from.to_string() };
        let (lowest, asides, next) = (brief(findings.range.0), self.asides(), self.next_rate());
        match findings.shape {
            Shape::Levelled => {
                format!("The loss fell from {start} to {end} and has levelled off.{asides} Keep the rate.")
            }
            Shape::Falling => format!(
                "The loss fell from {start} to {end} and has not levelled off.{asides} Keep the rate, and train for longer."
            ),
            Shape::Recovering => format!(
                "The loss fell from {from} to as low as {lowest}, jumped, and is coming down again, now at {end}. Keep \
                 the rate, and train for longer; if it jumps again, clip the gradient or halve the rate."
            ),
            Shape::Slow => format!("The loss falls steadily, but only from {start} to {end} in all. Try {next}."),
            Shape::SlowUnderNoise => {
                let [from, to] =
                    [0, usize::MAX].map(|at| figures(curve.validation.as_ref().map_or(first, |track| track.at(at)), 6));
                format!(
                    "The loss is noisy, and the validation loss falls steadily, but only from {from} to {to}. Try {next}."
                )
            }
            Shape::SlowToStart => format!(
                "The loss lingered near {start}, and has made most of its fall to {end} late in the run. Try {next}."
            ),
            Shape::Creeping => format!(
                "The loss fell quickly from {from}, and now creeps down at {end} without levelling off, as in a long \
                 valley. Try {next}; if that diverges, scale the features."
            ),
            Shape::Swinging => format!(
                "The loss keeps jumping, mostly between {} and {}, and does not settle. Try {next}.",
                brief(findings.swing.0),
                brief(findings.swing.1)
            ),
            Shape::Growing => format!("{}. {}", self.growth(last), self.cure()),
            Shape::Overflowed(at) => {
                let after = if curve.loss[at] == 0.0 { "logged as 0, which stands for NaN," } else { "not finite" };
                format!("{}, and is {after} from {}. {}", self.growth(last), curve.place(at), self.cure())
            }
            Shape::Stranded if findings.range.1 == first => format!(
                "The loss is {from} at its first point and then only wavers, now at {end}, as after a blow-up in the first \
                 epoch. {}",
                self.cure()
            ),
            Shape::Stranded => format!(
                "The loss jumped, as far as {}, and has not recovered: it is now {end}. {}",
                brief(findings.range.1),
                self.cure()
            ),
            Shape::Collapsed(collapse) => {
                format!("{}, and rests at {end}{}. {}", self.upheaval(collapse), self.chance(), self.cure())
            }
            Shape::Zeroed(at) => format!(
                "The loss was {to}, and is exactly 0 from {}{}. Check for an overflow in half precision, a log of zero \
                 or masked labels before you trust it.",
                curve.place(at),
                self.doubt_of_zero()
            ),
            Shape::Plunging => format!(
                "The loss falls ever faster, from {from} to {to}, so it has no minimum. Check its sign, and that the \
                 labels and predictions are in the range that it expects."
            ),
            Shape::Broken(at) => format!(
                "The loss was {to}, with no blow-up under way, and then is not finite from {}. That points to a log of \
                 zero, a division by zero or bad data, more than to the rate.",
                curve.place(at)
            ),
            Shape::Overfit(overfit) => self.overfit(overfit, &end),
            Shape::RangeTest(test) => self.range_test(test),
            Shape::Constant | Shape::Stuck => format!(
                "The loss stays near {}{}. Check that the updates reach the parameters and that the gradient is not \
                 zero.{} {}",
                brief(findings.level),
                self.chance(),
                self.dead_gradient(),
                self.trial()
            ),
            Shape::Stalled => format!(
                "The loss fell from {from} at once, and has stayed near {} since. That is how an easy problem looks, \
                 and also a network that its first steps left dead. {}",
                brief(findings.level),
                self.trial()
            ),
            Shape::TooShort => {
                format!("Too few points to tell a trend from noise: {}. Log ten or more.", findings.points)
            }
            Shape::TooNoisy => format!(
                "The loss is {end}, with noise that hides any trend. Log a mean over more batches. {}",
                self.trial()
            ),
            Shape::TurnedUp => format!(
                "The loss started at {from}, has been as low as {lowest} and is now {end}, which does not tell \
                 divergence from a passing swing. Run on; if it does not come down, try a third of the rate."
            ),
        }
    }

    /// What the advice assumes.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.findings.growth.is_some() {
            let counted = self.curve.axis().map_or("logged point".into(), quoted);
            notes.push(format!("The advice assumes plain gradient descent, with one update for each {counted}."));
        }
        let is_a_change = matches!(self.advice.action, Action::RaiseRate | Action::LowerRate);
        if self.is_scheduled
            && ((is_a_change && self.advice.suggested_rate.is_some()) || self.advice.rates_to_try.is_some())
        {
            notes.push("The rate follows a schedule, and the advice is about its highest value.".into());
        }
        if let (Some(Chance::Likely(classes)), Shape::Collapsed(_) | Shape::Stuck) =
            (self.findings.chance, self.findings.shape)
        {
            notes.push(format!(
                "That there are {classes} classes was inferred from the loss. `classes` gives the number."
            ));
        }
        notes
    }

    /// The noise and the spikes of a healthy run.
    fn asides(&self) -> String {
        let noise = self.findings.rises.map_or(String::new(), |share| {
            format!(" It rises on {:.0}% of the steps, which is noise beside that fall.", 100.0 * share)
        });
        let Some(highest) = self.findings.spikes.iter().max_by(|a, b| a.peak.total_cmp(&b.peak)) else { return noise };
        let (peak, place) = (brief(highest.peak), self.curve.place(highest.index));
        match self.findings.spikes.len() {
            1 => format!(" It recovered from a spike, to {peak} at {place}."),
            _ => format!(" It recovered from several spikes, the highest to {peak} at {place}."),
        }
    }

    fn next_rate(&self) -> String {
        match (self.advice.suggested_rate, self.advice.factor.unwrap_or(1.0)) {
            (Some(rate), _) => format!("a rate of {}", brief(rate)),
            (None, factor @ 1.0..) => format!("{} times the rate", figures(factor, 2)),
            (None, factor) => format!("the rate divided by {}", figures(1.0 / factor, 2)),
        }
    }

    /// The experiment for a log that a low rate and a high rate would both have drawn.
    fn trial(&self) -> String {
        let spread = self.advice.spread.unwrap_or(1.0);
        let (rates, [low, high]) = match self.advice.rates_to_try.map(|rates| rates.map(|rate| brief(rate).to_string()))
        {
            Some([low, high]) => (format!("{low} and at {high}"), [low, high]),
            None => (format!("the rate divided by {spread} and at {spread} times the rate"), ["…".into(), "…".into()]),
        };
        format!(
            "One log cannot tell whether the rate is too low or too high. Run at {rates}, and send both \
             as {{\"logs\": [{{\"learning_rate\": {low}, \"log\": \"…\"}}, {{\"learning_rate\": {high}, \"log\": \"…\"}}]}}."
        )
    }

    fn growth(&self, last: f64) -> String {
        let (lowest, highest) = self.findings.range;
        let pace =
            self.findings.growth.map_or(String::new(), |growth| format!(", by a factor of {} a step", brief(growth)));
        match lowest < highest {
            true if lowest < last => format!("The loss grows from {} to {}{pace}", brief(lowest), brief(last)),
            true => format!("The loss reaches {}", brief(highest)),
            false => format!("The loss is already {} at its first point", brief(last)),
        }
    }

    fn cure(&self) -> String {
        match self.advice.estimate.zip(self.advice.suggested_rate) {
            Some((estimate, rate)) => format!(
                "The rate is too high: that growth puts the critical rate near {}, so try {}.",
                figures(estimate.critical_rate, 3),
                brief(rate)
            ),
            None => format!("The rate is too high: try {}.", self.next_rate()),
        }
    }

    fn upheaval(&self, collapse: Collapse) -> String {
        match collapse {
            Collapse::BlewUp(0) => {
                format!("The loss is {} at its first point, has learned nothing since", brief(self.curve.loss[0]))
            }
            Collapse::BlewUp(at) => {
                format!("The loss was thrown up to {} at {}", brief(self.curve.loss[at]), self.curve.place(at))
            }
            Collapse::Relapsed(lowest) => format!("The loss got down to about {}, jumped back up", brief(lowest)),
        }
    }

    fn chance(&self) -> String {
        match self.findings.chance {
            Some(Chance::Given(classes) | Chance::Likely(classes)) => {
                format!(", where guessing among {classes} classes gives {}", brief(libm::log(classes.into())))
            }
            Some(Chance::Accuracy { share, .. }) => {
                format!(", with an accuracy of {}%, as if by guessing", figures(100.0 * share, 2))
            }
            None => String::new(),
        }
    }

    fn dead_gradient(&self) -> &'static str {
        let is_zero = self.curve.gradient_norm.as_ref().is_some_and(|norm| norm.last() == 0.0);
        if is_zero { " The log says that it is." } else { "" }
    }

    fn doubt_of_zero(&self) -> String {
        let beside = [&self.curve.gradient_norm, &self.curve.validation].into_iter().flatten();
        match (beside.into_iter().find(|track| !track.last().is_finite()), &self.curve.error) {
            (Some(track), _) => format!(", while {} is not finite: the 0 stands for NaN", quoted(&track.name)),
            (None, Some(error)) if error.last() > 0.0 => {
                format!(", while {} is {}", quoted(&error.name), brief(error.last()))
            }
            _ => ", which is how some trainers log a NaN".into(),
        }
    }

    fn overfit(&self, Overfit { level }: Overfit, end: &str) -> String {
        let Some(Validation { column, best, reading, .. }) = self.validation else { return String::new() };
        let accuracy =
            self.curve.accuracy.as_ref().filter(|accuracy| accuracy.last() > accuracy.at(reading.index) + 0.005);
        let accuracy = accuracy.map_or(String::new(), |accuracy| {
            format!(" {} is higher now than it was there, so weigh that too.", quoted(&accuracy.name))
        });
        format!(
            "{} was lowest at {}, at {}, and has risen to about {} while the training loss fell to {end}. Stop there, \
             or regularise; another rate will not cure it.{accuracy}",
            quoted(column),
            self.curve.place_of(*reading),
            brief(*best),
            brief(level)
        )
    }

    fn range_test(&self, test: RangeTest) -> String {
        let [low, high, bottom] = [test.rates.0, test.rates.1, test.rate].map(|rate| figures(rate, 2));
        let turn = if test.has_turned { "and turns up after it" } else { "and the test ends before it turns up" };
        let advice = if test.has_turned { "a tenth of that" } else { "or run the test on to higher rates" };
        format!(
            "The rate climbs from {low} to {high}, as in a range test. The loss comes down to about {} at a rate of \
             {bottom}, {turn}. Train at {}, {advice}.",
            brief(test.loss),
            self.next_rate()
        )
    }
}
