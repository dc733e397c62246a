//! From what was found to what to do.

use super::findings::{Collapse, Estimate, Findings, Shape};
use super::{Action, Diagnosis};
use crate::number::round_to;

/// What to do about a run.
#[derive(Clone, Copy, Debug)]
pub struct Advice {
    pub diagnosis: Diagnosis,
    pub action: Action,
    pub estimate: Option<Estimate>,
    /// What to multiply the rate by, where the action is to raise or lower it.
    pub factor: Option<f64>,
    pub suggested_rate: Option<f64>,
    /// Where the log cannot tell a low rate from a high one: what to divide and multiply the rate by, to find out.
    pub spread: Option<f64>,
    pub rates_to_try: Option<[f64; 2]>,
}

impl Advice {
    /// `rate` is the run's, or its schedule's highest. Growth gives an estimate only for a constant one.
    pub fn on(findings: &Findings, rate: Option<f64>, schedule: Schedule) -> Self {
        let (diagnosis, action) = verdict(findings.shape);
        let steady_rate = rate.filter(|_| schedule == Schedule::Constant);
        let estimate = findings.growth.zip(steady_rate).map(|(growth, rate)| Estimate::new(growth, rate));
        let factor = factor(findings, action);
        let suggested_rate = match findings.shape {
            // The usual rule: at the bottom the rate is already at the edge of what a long run can bear.
            Shape::RangeTest(test) => Some(test.rate / if test.has_turned { 10.0 } else { 3.0 }),
            _ => factor.zip(rate).map(|(factor, rate)| factor * rate),
        };
        let spread = match findings.shape {
            Shape::Constant | Shape::Stuck => Some(30.0),
            Shape::TooNoisy | Shape::Stalled => Some(10.0),
            _ => None,
        };
        let printed = |rate: f64| round_to(rate, 2).clamp(f64::MIN_POSITIVE, f64::MAX);
        let rates_to_try = spread.zip(rate).map(|(spread, rate)| [rate / spread, rate * spread].map(printed));
        Self { diagnosis, action, estimate, factor, suggested_rate: suggested_rate.map(printed), spread, rates_to_try }
    }
}

/// Whether the rate changed during the run, as far as is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Schedule {
    Constant,
    Varying,
}

fn verdict(shape: Shape) -> (Diagnosis, Action) {
    match shape {
        Shape::Levelled => (Diagnosis::Converged, Action::Keep),
        Shape::Falling | Shape::Recovering => (Diagnosis::Falling, Action::Keep),
        Shape::Slow | Shape::SlowUnderNoise | Shape::SlowToStart | Shape::Creeping => {
            (Diagnosis::Slow, Action::RaiseRate)
        }
        Shape::Swinging => (Diagnosis::Oscillating, Action::LowerRate),
        Shape::Growing | Shape::Stranded | Shape::Overflowed(_) => (Diagnosis::Diverging, Action::LowerRate),
        Shape::Plunging => (Diagnosis::Diverging, Action::CheckCode),
        Shape::Broken(_) => (Diagnosis::SuddenNan, Action::CheckCode),
        Shape::Collapsed(_) => (Diagnosis::Collapsed, Action::LowerRate),
        Shape::Zeroed(_) => (Diagnosis::Collapsed, Action::CheckCode),
        Shape::Overfit(_) => (Diagnosis::Overfitting, Action::StopEarly),
        Shape::RangeTest(_) => (Diagnosis::RangeTest, Action::SetRate),
        Shape::Constant | Shape::Stuck => (Diagnosis::Flat, Action::CheckCode),
        Shape::Stalled | Shape::TooShort | Shape::TooNoisy | Shape::TurnedUp => (Diagnosis::Undetermined, Action::Keep),
    }
}

/// The worse the run, the further the rate is from a good one.
fn factor(findings: &Findings, action: Action) -> Option<f64> {
    let first = findings.ends.map_or(1.0, |(first, _)| first.abs());
    let height = findings.range.1 / first.min(findings.level.abs());
    Some(match (action, findings.shape, findings.growth) {
        (Action::RaiseRate, Shape::Creeping, _) => 3.0,
        (Action::RaiseRate, ..) if first - findings.level < 0.05 * first => 10.0,
        (Action::RaiseRate, ..) => 3.0,
        // Half of the critical rate that the growth implies.
        (Action::LowerRate, _, Some(growth)) => 1.0 / (1.0 + growth.sqrt()),
        (Action::LowerRate, Shape::Swinging, _) if findings.chance.is_none() && findings.level < 2.0 * first => {
            1.0 / 3.0
        }
        (Action::LowerRate, Shape::Collapsed(Collapse::BlewUp(_)) | Shape::Stranded, _) if height > 30.0 => 0.01,
        (Action::LowerRate, Shape::Collapsed(Collapse::BlewUp(_)) | Shape::Swinging, _) if height > 2.0 => 1.0 / 30.0,
        (Action::LowerRate, ..) => 0.1,
        _ => return None,
    })
}
