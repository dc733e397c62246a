//! Each question's key, and the marking of one answer against it.

mod constant;
mod formula;
mod reaching;
mod run;
mod steps;
mod target;
mod verdict;

use serde::Serialize;
use utoipa::ToSchema;

pub use formula::STEPS_TRIED;
pub use run::RunKey;
pub use target::Target;

use super::answer::{Form, Layout, Reading, Remedy, Seen};
use super::follow::Work;
use super::mistake::{Coverage, Mistakes};
use super::replay::Quantity;
use super::task::Task;
use super::{Ask, Tolerance, spell};
use crate::budget::{Budget, Cost};
use crate::error::{Code, Result, name_of};
use crate::number::Number;

/// `partial`: a table with some entries right. `follow_through`: wrong, but it follows from the student's own earlier
/// answer. `ungradable`: it cannot be read. `unanswered`: it is missing or empty.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = AnswerStatus)]
pub enum Status {
    Correct,
    Incorrect,
    Partial,
    FollowThrough,
    Ungradable,
    Unanswered,
}

/// How one answer fared. Only a table has more than one entry.
#[derive(Clone, Debug, Default)]
pub struct Mark {
    pub right: usize,
    pub followed: usize,
    /// The places of the entries that are neither.
    pub wrong: Vec<usize>,
    pub mistakes: Mistakes,
    /// What is amiss, where no mistake says it.
    pub remark: Option<&'static str>,
}

impl Mark {
    fn right() -> Self {
        Self { right: 1, ..Self::default() }
    }

    fn wrong(mistakes: Mistakes) -> Self {
        Self { wrong: vec![0], mistakes, ..Self::default() }
    }

    fn judged(is_right: bool, follows: impl FnOnce() -> bool) -> Self {
        match is_right {
            true => Self::right(),
            false if follows() => Self { followed: 1, ..Self::default() },
            false => Self::wrong(Mistakes::NONE),
        }
    }

    pub fn status(&self) -> Status {
        match (self.right, self.followed, self.wrong.len()) {
            (_, 0, 0) => Status::Correct,
            (0, _, 0) => Status::FollowThrough,
            (0, 0, _) => Status::Incorrect,
            _ => Status::Partial,
        }
    }
}

/// What a key is made from.
pub struct Given<'a> {
    pub task: &'a Task,
    pub layout: &'a Layout,
    /// `None` for the default, which may take more digits.
    pub tolerance: Option<&'a Tolerance>,
    pub budget: &'a Budget<'a>,
}

impl Given<'_> {
    fn tolerance(&self) -> Tolerance {
        self.tolerance.cloned().unwrap_or(Tolerance::DEFAULT)
    }
}

pub enum Key {
    Run(RunKey),
    Constant(Target),
    Multiplier(constant::Multiplier),
    /// The upper end.
    Range(Target),
    Formula(formula::FormulaKey),
    Behavior(Seen),
    Converges(bool),
    Remedy(Remedy),
    RateFor(verdict::RateFor),
    Reaching(reaching::Reaching),
    /// The safe rate.
    Search(Number),
}

impl Key {
    pub fn new(ask: &Ask, given: &Given) -> Result<Self> {
        let run = |quantity, first, last| RunKey::new(quantity, first, last, given).map(Self::Run);
        match ask {
            Ask::Iterate { step, .. } => run(Quantity::Iterate, *step, *step),
            Ask::Gradient { step, .. } => run(Quantity::Gradient, *step, *step),
            Ask::Loss { step } => run(Quantity::Loss, *step, *step),
            Ask::Table { steps, .. } => run(Quantity::Iterate, 1, *steps),
            Ask::GradientFormula { .. } => formula::gradient(given).map(Self::Formula),
            Ask::IterateFormula { .. } => formula::iterate(given).map(Self::Formula),
            Ask::UpdateFormula { .. } => formula::update(given).map(Self::Formula),
            Ask::Multiplier { parameter } => {
                constant::Multiplier::new(parameter.is_some(), given).map(Self::Multiplier)
            }
            Ask::ConditionNumber => constant::condition_number(given).map(Self::Constant),
            Ask::Minimizer { .. } => constant::minimizer(given).map(Self::Constant),
            Ask::CriticalRate => constant::critical_rate(given).map(Self::Constant),
            Ask::OneStepRate => constant::one_step_rate(given).map(Self::Constant),
            Ask::BestRate => constant::best_rate(given).map(Self::Constant),
            Ask::ConvergentRange => constant::critical_rate(given).map(Self::Range),
            Ask::Behavior => verdict::seen(given).map(Self::Behavior),
            Ask::Converges => verdict::converges(given).map(Self::Converges),
            Ask::StepsTo { measure, below } => steps::steps_to(*measure, below, given).map(Self::Constant),
            Ask::RateFor { behavior } => verdict::RateFor::new(behavior, given).map(Self::RateFor),
            Ask::RateReaching { step, target, .. } => {
                reaching::Reaching::new(false, *step, target, given).map(Self::Reaching)
            }
            Ask::StartReaching { step, target, .. } => {
                reaching::Reaching::new(true, *step, target, given).map(Self::Reaching)
            }
            Ask::Remedy => verdict::remedy(given).map(Self::Remedy),
            Ask::RateSearch => constant::safe_rate(given).map(Self::Search),
        }
    }

    pub fn form(&self, ask: &Ask, layout: &Layout) -> Form {
        match (self, ask) {
            (_, Ask::Table { steps, .. }) => Form::Table(layout.clone(), *steps),
            (_, Ask::Iterate { .. } | Ask::Gradient { .. } | Ask::Minimizer { .. } | Ask::StartReaching { .. }) => {
                Form::Numbers(layout.clone())
            }
            (Self::Formula(key), _) => key.form(layout),
            (Self::Range(_), _) => Form::Interval,
            (Self::Behavior(_), _) => Form::Behavior,
            (Self::Converges(_), _) => Form::YesOrNo,
            (Self::Remedy(_), _) => Form::Remedy,
            (Self::Search(_), _) => Form::List,
            _ => Form::Numbers(Layout::single()),
        }
    }

    /// The numbers to give, where the key is numbers.
    pub fn targets(&self) -> &[Target] {
        match self {
            Self::Run(key) => &key.targets,
            Self::Constant(target) | Self::Range(target) => std::slice::from_ref(target),
            Self::Multiplier(key) => std::slice::from_ref(&key.target),
            Self::Reaching(key) => std::slice::from_ref(&key.solution),
            _ => &[],
        }
    }

    /// A right answer.
    pub fn expected(&self) -> String {
        match self {
            Self::Range(target) => format!("(0, {})", spell::bands(&target.key)),
            Self::Formula(key) => key.expected.clone(),
            Self::Behavior(seen) => name_of(seen.behavior),
            Self::Converges(converges) => if *converges { "yes" } else { "no" }.into(),
            Self::Remedy(remedy) => remedy.name().into(),
            Self::RateFor(key) => spell::fully(&key.example),
            Self::Search(safe) => constant::ladder_around(safe),
            _ => self.targets().iter().map(|target| spell::bands(&target.key)).collect::<Vec<_>>().join("; "),
        }
    }

    pub fn coverage(&self) -> Coverage {
        match self {
            Self::Formula(key) => key.coverage(),
            _ => self.targets().iter().map(Target::coverage).collect(),
        }
    }

    /// The most that marking one answer takes, after `earlier` entries on the same problem.
    pub fn marking_cost(&self, task: &Task, earlier: usize) -> Cost {
        let entries: usize = self.targets().iter().map(|target| target.key.0.len()).sum();
        let own = match self {
            Self::Run(key) => key.tracing_cost(task, earlier),
            Self::Formula(key) => key.marking_cost(),
            Self::RateFor(key) => key.cost,
            Self::Reaching(key) => key.cost,
            _ => Cost::time(3000.0),
        };
        own + Cost::time(2000.0 * entries as f64)
    }

    /// Marks an answer, and adds to `work` what later answers may follow from. It never charges `budget`.
    pub fn mark<'a>(
        &self,
        reading: &Reading,
        task: &Task,
        layout: &'a Layout,
        work: &mut Work<'a>,
        budget: &Budget,
    ) -> Result<Mark> {
        let followed = || work.multiplier.as_ref().and_then(|multiplier| verdict::with_multiplier(task, multiplier));
        Ok(match (self, reading) {
            (Self::Run(key), Reading::Numbers(entries)) => key.mark(&[Some(entries)], task, layout, work, budget)?,
            (Self::Run(key), Reading::Table(rows)) => {
                key.mark(&rows.iter().map(Option::as_ref).collect::<Vec<_>>(), task, layout, work, budget)?
            }
            (Self::Constant(target), Reading::Numbers(entries)) => target.mark(entries),
            (Self::Multiplier(key), Reading::Numbers(entries)) => key.mark(entries, task, work),
            (Self::Range(target), Reading::Interval(interval)) => constant::mark_range(target, interval),
            (Self::Formula(key), Reading::Formulas(entries)) => key.mark(entries, task, layout, work),
            (Self::Behavior(seen), Reading::Behavior(claim)) => {
                Mark::judged(claim.describes(*seen), || followed().is_some_and(|seen| claim.describes(seen)))
            }
            (Self::Converges(key), Reading::YesOrNo(said)) => {
                Mark::judged(key == said, || followed().is_some_and(|seen| seen.converges == *said))
            }
            (Self::Remedy(key), Reading::Remedy(said)) => Mark::judged(key == said, || false),
            (Self::RateFor(key), Reading::Numbers(entries)) => key.mark(&entries.values[0], task, budget)?,
            (Self::Reaching(key), Reading::Numbers(entries)) => key.mark(entries, task, budget)?,
            (Self::Search(safe), Reading::List(rates)) => constant::mark_search(safe, rates),
            _ => return Err(Code::Internal.because("An answer was read in the wrong form.")),
        })
    }
}
