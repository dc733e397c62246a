//! What can be said of a run, and whether it is so.

use std::sync::Arc;

use super::facts::RunFacts;
use super::lexicon::Noun;
use crate::analysis::{Behavior, Case};
use crate::formula::Formula;
use crate::homework::Tolerance;
use crate::number::{Number, ROUNDING, Scalar};

/// The names that mathematics among words may use: for the rate, the multiplier and the curvature.
pub const SYMBOLS: [&str; 7] = ["eta", "alpha", "lr", "r", "multiplier", "lambda", "L"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remedy {
    Raise,
    Lower,
    Keep,
    /// No constant rate helps.
    ChangeMethod,
}

impl Remedy {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Raise => "raise the rate",
            Self::Lower => "lower the rate",
            Self::Keep => "keep the rate",
            Self::ChangeMethod => "change the method",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trend {
    Up,
    Down,
    Same,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Below,
    AtMost,
    Equal,
    Near,
    AtLeast,
    Above,
}

/// A direction that a clause is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Axis {
    Steep,
    Flat,
    Some,
    Named(String),
}

#[derive(Clone, Debug)]
pub enum Amount {
    /// One number, or a point.
    Numbers(Vec<f64>),
    /// A percentage, as a share of 1.
    Share(f64),
    /// In [`SYMBOLS`].
    Formula(Arc<Formula>),
    Of(Noun),
}

impl PartialEq for Amount {
    fn eq(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Numbers(own), Self::Numbers(other)) if own == other)
    }
}

impl Amount {
    pub fn number(value: f64) -> Self {
        Self::Numbers(vec![value])
    }

    /// Its value, if it is one plain number.
    pub fn plain(&self) -> Option<f64> {
        if let Self::Numbers(numbers) = self { numbers.first().copied().filter(|_| numbers.len() == 1) } else { None }
    }

    fn value(&self, run: &RunFacts) -> Option<f64> {
        let value = match self {
            Self::Numbers(_) => self.plain(),
            Self::Share(share) => Some(*share),
            Self::Formula(formula) => {
                let [rate, multiplier, curvature] =
                    [run.rate, run.multiplier, run.curvature].map(|known| known.unwrap_or(f64::NAN));
                Some(formula.value(&[rate, rate, rate, multiplier, multiplier, curvature, curvature]))
            }
            Self::Of(Noun::Rate) => run.rate,
            Self::Of(Noun::CriticalRate) => run.critical_rate,
            Self::Of(Noun::Curvature) => run.curvature,
            Self::Of(Noun::Multiplier) => run.multiplier,
            Self::Of(Noun::MultiplierSize) => run.multiplier.map(f64::abs),
            Self::Of(_) => None,
        };
        value.filter(|value| value.is_finite())
    }

    /// Whether it is this point. One number stands for every entry.
    fn is_at(&self, point: &[f64]) -> bool {
        let Self::Numbers(said) = self else { return false };
        (said.len() == 1 || said.len() == point.len())
            && said.iter().cycle().zip(point).all(|(said, fact)| is_about(*said, *fact))
    }
}

/// Whether `said` is `fact`, perhaps rounded to two figures.
fn is_about(said: f64, fact: f64) -> bool {
    if !(said.is_finite() && fact.is_finite()) {
        return false;
    }
    let band = Tolerance::DEFAULT.around(Number::inexact(fact));
    let gap = (said - fact).abs();
    let said = Number::typed(said);
    gap < 1e-9 || band.accepts(&said) || (band.rounds_to(&said) && gap <= 0.02 * fact.abs())
}

impl Relation {
    fn holds(self, left: f64, right: f64) -> bool {
        let is_tie = (left - right).abs() <= ROUNDING * left.abs().max(right.abs()).max(1e-3);
        match self {
            Self::Below => left < right && !is_tie,
            Self::AtMost => left < right || is_tie,
            Self::Equal => is_about(right, left),
            Self::Near => (left - right).abs() <= 0.25 * if right == 0.0 { 1.0 } else { right.abs() },
            Self::AtLeast => left > right || is_tie,
            Self::Above => left > right && !is_tie,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    Not(Box<Claim>),
    Is(Behavior),
    Case(Case),
    Converges,
    /// It gets to the minimum, which most runs that converge only do in the limit.
    Reaches,
    /// It does so in this many steps.
    Arrives(f64),
    ArrivesInAbout(f64),
    Diverges,
    /// Something grows, or falls, past every bound.
    Unbounded,
    /// It goes to minus infinity.
    Plummets,
    Undefined,
    Oscillates,
    LossOscillates,
    /// By itself, the name of the case that overshoots and converges.
    Overshoots,
    Damped,
    Repeats,
    Endless,
    Monotone,
    OneSided,
    Steady,
    ComesFrom(Trend),
    Gradual,
    Slow,
    /// Slow, as said of swings: they may die away at a middling pace.
    Unhurried,
    Fast,
    GoesWell,
    Still,
    Stuck,
    StartsAtMinimum,
    /// It stays where it has arrived.
    Rests,
    Distance(Trend),
    Loss(Trend),
    Parameter(Trend),
    TooLarge,
    FarTooLarge,
    TooSmall,
    SmallSteps,
    WellChosen,
    /// The value that something tends to, keeps, or swings about.
    Level(Noun, Amount),
    /// A point that the run tends to, or else visits.
    GoesTo(Amount),
    Visits(Amount),
    At(usize, Amount),
    /// What each step multiplies something by.
    Factor(Noun, Amount),
    Compares(Amount, Relation, Amount),
    Advises(Remedy),
    /// The rate that is advised.
    NewRate(Relation, Amount),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    False,
    Unknown,
    /// A matter of taste: it may be said, and it may be denied.
    Fair,
    True,
}

impl From<bool> for Truth {
    fn from(is_true: bool) -> Self {
        if is_true { Self::True } else { Self::False }
    }
}

impl From<Option<bool>> for Truth {
    fn from(is_true: Option<bool>) -> Self {
        is_true.map_or(Self::Unknown, Self::from)
    }
}

impl Truth {
    pub fn denied(self) -> Self {
        match self {
            Self::True => Self::False,
            Self::False => Self::True,
            open => open,
        }
    }
}

fn arrives(steps: f64, run: &RunFacts) -> Truth {
    let left = run.contraction.map(|contraction| libm::pow(contraction, steps));
    match run.behavior {
        Behavior::OneStep => (steps == 1.0).into(),
        Behavior::Stationary if run.converges && steps <= 1.0 => {
            if steps == 0.0 {
                Truth::True
            } else {
                Truth::Fair
            }
        }
        _ if !run.converges || steps < 5.0 || left.is_some_and(|left| left > 0.05) => Truth::False,
        _ => Truth::Unknown,
    }
}

fn level(noun: Noun, said: &Amount, run: &RunFacts) -> Option<bool> {
    let is_periodic = run.behavior == Behavior::Edge;
    Some(match noun {
        Noun::Loss => said.is_at(&[if is_periodic { run.first_loss? } else { run.least_loss? }]),
        Noun::Distance if is_periodic => {
            said.is_at(&[crate::number::distance(run.points.first()?, run.centre.as_ref()?)])
        }
        Noun::Distance | Noun::Step | Noun::Gradient => said.is_at(&[0.0]) && !is_periodic,
        _ => said.is_at(run.centre.as_ref()?),
    })
}

fn factor(noun: Noun, said: &Amount, run: &RunFacts) -> Option<bool> {
    let factor = if noun == Noun::Loss { run.multiplier?.squared() } else { run.multiplier? };
    let is_change = matches!(said, Amount::Share(share) if is_about(*share, (1.0 - factor.abs()).abs()));
    let said = said.value(run)?;
    Some(is_change || is_about(said, factor) || is_about(said, factor.abs()))
}

/// Whether the rates that are advised converge, and lie on the right side of the present one.
fn new_rate(relation: Relation, said: &Amount, run: &RunFacts) -> Option<bool> {
    let said = said.value(run)?;
    let rate = run.rate?;
    let is_on_side = match run.remedy? {
        Remedy::Raise => said > rate,
        Remedy::Lower => said <= rate,
        _ => relation.holds(rate, said),
    };
    Some(match relation {
        Relation::Above | Relation::AtLeast => said < run.critical_rate?,
        Relation::Below => said > 0.0 && is_on_side && Relation::AtMost.holds(said, run.critical_rate? * 1.005),
        _ => said > 0.0 && is_on_side && Relation::Below.holds(said, run.critical_rate?),
    })
}

impl Claim {
    pub fn truth(&self, run: &RunFacts) -> Truth {
        use Behavior::*;
        let behavior = run.behavior;
        let closes_in = run.converges && behavior != Stationary;
        let descends = matches!(behavior, Tiny | SweetSpot | OneStep | Overshoot);
        let is_monotone = !run.oscillates && behavior != Stationary;
        let is_slow = run.is_slow.unwrap_or(behavior == Tiny);
        let is_visited = |said: &Amount, first: usize| {
            (!run.points.is_empty()).then(|| run.points.iter().skip(first).any(|point| said.is_at(point)))
        };
        match self {
            Self::Not(claim) => claim.truth(run).denied(),
            // A run may get stuck in many ways, and stands still from then on.
            Self::Still | Self::Distance(Trend::Same) | Self::Loss(Trend::Same) if behavior == Stuck => Truth::Fair,
            Self::Overshoots | Self::Oscillates | Self::Loss(_) | Self::Slow if behavior == Stuck => Truth::Unknown,
            // No remedy is known where there is no minimum.
            Self::Is(Unbounded) if descends && !run.converges => run.remedy.is_none().into(),
            Self::Is(named) => (*named == behavior).into(),
            Self::Case(case) => (run.case == Some(*case) || behavior.case() == Some(*case)).into(),
            Self::Converges | Self::Reaches | Self::Rests => run.converges.into(),
            Self::Arrives(steps) => arrives(*steps, run),
            Self::ArrivesInAbout(steps) => match (arrives(*steps, run), run.contraction) {
                (Truth::Unknown, Some(contraction)) if libm::pow(contraction, *steps) > 1e-12 => Truth::True,
                (truth, _) => truth,
            },
            Self::Diverges | Self::Unbounded | Self::Plummets => matches!(behavior, Divergent | Unbounded).into(),
            Self::Undefined if behavior == Divergent => Truth::Fair,
            Self::Undefined => (behavior == Undefined).into(),
            Self::Oscillates => run.oscillates.into(),
            // On a bowl the iterates swing and the loss does not, which a teacher may or may not mind.
            Self::LossOscillates if run.oscillates && run.multiplier.is_some() => Truth::Unknown,
            Self::LossOscillates => run.oscillates.into(),
            Self::Overshoots | Self::Damped => (behavior == Overshoot).into(),
            Self::Repeats => matches!(behavior, Edge | Cycle).into(),
            Self::Endless => matches!(behavior, Edge | Cycle | Irregular).into(),
            Self::Monotone | Self::OneSided | Self::Steady => (is_monotone && descends).into(),
            Self::ComesFrom(trend) => {
                Truth::from(is_monotone).min(run.heading().map(|heading| heading == *trend).into())
            }
            Self::Gradual if matches!(behavior, OneStep | Stationary) => Truth::False,
            Self::Gradual => Truth::Fair,
            Self::Slow => (is_slow && descends).into(),
            Self::Unhurried
                if !is_slow && closes_in && run.contraction.is_none_or(|contraction| contraction >= 0.5) =>
            {
                Truth::Fair
            }
            Self::Unhurried => (is_slow && closes_in).into(),
            Self::Fast if behavior == Overshoot && run.is_slow.is_none() => Truth::Fair,
            Self::Fast => (closes_in && !is_slow).into(),
            Self::GoesWell => {
                if closes_in && !is_slow {
                    Truth::Fair
                } else {
                    Truth::False
                }
            }
            Self::Still => (behavior == Stationary).into(),
            Self::Stuck => matches!(behavior, Stationary | Stuck).into(),
            Self::StartsAtMinimum => (behavior == Stationary && run.converges).into(),
            Self::Distance(Trend::Down) => closes_in.into(),
            Self::Distance(Trend::Up) => matches!(behavior, Divergent | Unbounded).into(),
            Self::Distance(Trend::Same) | Self::Loss(Trend::Same) => {
                matches!(behavior, Edge | Cycle | Stationary).into()
            }
            Self::Loss(Trend::Down) => (descends || behavior == Unbounded).into(),
            Self::Loss(Trend::Up) => (behavior == Divergent).into(),
            Self::Parameter(Trend::Up) if behavior == Divergent => Truth::True,
            Self::Parameter(trend) if is_monotone => run.heading().map(|heading| heading == *trend).into(),
            Self::Parameter(Trend::Down) if closes_in => {
                if run.centre.as_deref().is_some_and(|centre| Amount::number(0.0).is_at(centre)) {
                    Truth::True
                } else {
                    Truth::Unknown
                }
            }
            Self::Parameter(_) => Truth::False,
            Self::TooLarge => (run.oscillates || behavior == Undefined || run.remedy == Some(Remedy::Lower)).into(),
            Self::FarTooLarge if behavior == Edge => Truth::Fair,
            Self::FarTooLarge => (behavior == Divergent).into(),
            Self::SmallSteps if behavior == SweetSpot => Truth::Fair,
            Self::TooSmall | Self::SmallSteps => (behavior == Tiny || run.remedy == Some(Remedy::Raise)).into(),
            Self::WellChosen => (matches!(behavior, SweetSpot | OneStep) || run.remedy == Some(Remedy::Keep)).into(),
            Self::Level(noun, said) => level(*noun, said, run).into(),
            Self::GoesTo(said) => {
                let is_limit = if closes_in { level(Noun::Run, said, run).into() } else { Truth::False };
                is_limit.max(Truth::from(is_visited(said, 1)).min(Truth::Fair))
            }
            Self::Visits(said) => is_visited(said, 0).into(),
            Self::At(step, said) => run.points.get(*step).map(|point| said.is_at(point)).into(),
            Self::Factor(noun, said) => factor(*noun, said, run).into(),
            Self::Compares(left, relation, right) => {
                left.value(run).zip(right.value(run)).map(|(left, right)| relation.holds(left, right)).into()
            }
            Self::Advises(remedy) => run.remedy.map(|right| right == *remedy).into(),
            Self::NewRate(relation, said) => new_rate(*relation, said, run).into(),
        }
    }

    /// Whether it only adds detail to another claim, and so is no answer alone.
    pub fn is_detail(&self) -> bool {
        matches!(
            self,
            Self::Not(_)
                | Self::Gradual
                | Self::Level(..)
                | Self::Visits(_)
                | Self::At(..)
                | Self::Factor(..)
                | Self::Compares(..)
                | Self::Advises(_)
                | Self::NewRate(..)
        )
    }

    /// Whether denying it is an answer. "Not tiny" is true of nearly every run.
    pub fn is_success(&self) -> bool {
        matches!(self, Self::Converges | Self::Reaches | Self::Distance(Trend::Down) | Self::Loss(Trend::Down))
    }
}
