//! Each question's key, and the marking of one answer against it.

mod carried;
mod constant;
mod formula;
mod lowest;
mod own;
mod passed_over;
mod reaching;
mod run;
mod slip;
mod steps;
mod target;
mod verdict;

use serde::Serialize;
use utoipa::ToSchema;

pub use carried::CarriedKeys;
pub use formula::{STEPS_TRIED, Variables};
pub use own::own_key;
pub use run::RunKey;
pub use target::Target;

use super::answer::{Form, Layout, Reading, Remedy, RunFacts, Topic, Unreadable};
use super::answer_key::Question;
use super::follow::Work;
use super::mistake::{Coverage, Mistakes};
use super::replay::Quantity;
use super::task::Task;
use super::{Ask, Tolerance, spell};
use crate::budget::{Budget, Cost};
use crate::error::{Code, Result, name_of};
use crate::number::Number;

/// `partial`: a table with some entries right. `follow_through`: wrong, but it follows from the student's own earlier
/// answer. `ungradable`: it cannot be read. `unanswered`: it is missing or empty. `pending`: it waits
/// for the teacher's mark.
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
    Pending,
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
    /// Why it could not be marked after all.
    pub unreadable: Option<Unreadable>,
}

impl Mark {
    fn right() -> Self {
        Self { right: 1, ..Self::default() }
    }

    fn wrong(mistakes: Mistakes) -> Self {
        Self { wrong: vec![0], mistakes, ..Self::default() }
    }

    fn judged(is_right: bool) -> Self {
        if is_right { Self::right() } else { Self::wrong(Mistakes::NONE) }
    }

    fn followed() -> Self {
        Self { followed: 1, ..Self::default() }
    }

    pub fn unreadable(reason: Unreadable) -> Self {
        Self { unreadable: Some(reason), ..Self::wrong(Mistakes::NONE) }
    }

    pub fn is_right(&self) -> bool {
        self.status() == Status::Correct
    }

    /// The worse of one answer's marks at two values of the symbols. Only a mistake that fits both is named.
    pub fn and(self, other: Self) -> Self {
        let rank = |mark: &Self| (mark.unreadable.is_none(), mark.right + mark.followed, mark.right);
        let is_named_by_both = !self.wrong.is_empty() && !other.wrong.is_empty();
        let mistakes = if is_named_by_both { self.mistakes & other.mistakes } else { Mistakes::NONE };
        Self { mistakes, ..if rank(&other) < rank(&self) { other } else { self } }
    }

    pub fn status(&self) -> Status {
        match (self.right, self.followed, self.wrong.len()) {
            _ if self.unreadable.is_some() => Status::Ungradable,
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
    Words(Box<RunFacts>),
    RateFor(verdict::RateFor),
    Reaching(reaching::Reaching),
    /// The safe rate.
    Search(Number),
    Choice(own::Choice),
    Manual,
}

impl Key {
    pub fn new(ask: &Ask, given: &Given) -> Result<Self> {
        let run = |quantity, first, last| RunKey::new(quantity, first, last, None, given).map(Self::Run);
        match ask {
            Ask::Iterate { step, .. } => run(Quantity::Iterate, *step, *step),
            Ask::Gradient { step, batch: Some(false), .. } => run(Quantity::Gradient, *step, *step),
            Ask::Gradient { step, .. } => {
                RunKey::new(Quantity::Gradient, *step, *step, run::batch_at(*step, given)?, given).map(Self::Run)
            }
            Ask::Loss { step } => run(Quantity::Loss, *step, *step),
            Ask::Table { steps, .. } => run(Quantity::Iterate, 1, *steps),
            Ask::GradientFormula { .. } => formula::gradient(given).map(Self::Formula),
            Ask::IterateFormula { .. } => formula::iterate(given).map(Self::Formula),
            Ask::UpdateFormula { .. } => formula::update(given).map(Self::Formula),
            Ask::Multiplier { parameter } => {
                constant::Multiplier::new(parameter.is_some(), given).map(Self::Multiplier)
            }
            Ask::ConditionNumber => constant::condition_number(given).map(Self::Constant),
            Ask::Minimizer { local: Some(true), .. } => constant::local_minimizer(given).map(Self::Constant),
            Ask::Minimizer { .. } => constant::minimizer(given).map(Self::Constant),
            Ask::CriticalRate => constant::critical_rate(given).map(Self::Constant),
            Ask::OneStepRate => constant::one_step_rate(given).map(Self::Constant),
            Ask::BestRate => constant::best_rate(given).map(Self::Constant),
            Ask::ConvergentRange => constant::critical_rate(given).map(Self::Range),
            Ask::Behavior | Ask::Converges | Ask::Remedy => verdict::in_words(ask, given),
            Ask::StepsTo { measure, below } => steps::steps_to(*measure, below, given).map(Self::Constant),
            Ask::RateFor { behavior } => verdict::RateFor::new(behavior, given).map(Self::RateFor),
            Ask::RateReaching { step, target, .. } => {
                reaching::Reaching::new(reaching::Unknown::Rate, *step, target, given).map(Self::Reaching)
            }
            Ask::StartReaching { step, target, .. } => {
                reaching::Reaching::new(reaching::Unknown::Start, *step, target, given).map(Self::Reaching)
            }
            Ask::RateSearch => constant::half_critical_rate(given).map(Self::Search),
            Ask::SafeRate => constant::safe_rate(given).map(Self::Constant),
            Ask::Curvature => constant::curvature(given).map(Self::Constant),
            Ask::Hessian { step } => constant::hessian(*step, given).map(Self::Constant),
            Ask::StepSize { step } => steps::step_size(*step, given).map(Self::Constant),
            Ask::Number { .. } | Ask::Formula { .. } | Ask::Choice { .. } | Ask::Manual => {
                Err(Code::Internal.because("A key of the teacher's own was taken for one to work out."))
            }
        }
    }

    /// `start` is the problem's, if there is one.
    pub fn form(&self, ask: &Ask, layout: &Layout, start: &[Number]) -> Form {
        match (self, ask) {
            (Self::Manual, _) => Form::Free,
            (_, Ask::Table { steps, .. }) => {
                Form::Table { layout: layout.clone(), steps: *steps, start: layout.pick(start) }
            }
            (_, Ask::Iterate { step, .. }) => Form::Iterate(layout.clone(), *step),
            (_, Ask::Gradient { .. } | Ask::Minimizer { .. } | Ask::StartReaching { .. } | Ask::Number { .. }) => {
                Form::Numbers(layout.clone())
            }
            (_, Ask::StepsTo { .. }) => Form::Count,
            (_, Ask::CriticalRate) => Form::Bound,
            (_, Ask::Hessian { .. }) if start.len() > 1 => Form::Matrix(start.len()),
            (_, Ask::Behavior) => Form::Words(Topic::Behavior),
            (_, Ask::Converges) => Form::Words(Topic::Convergence),
            (_, Ask::Remedy) => Form::Words(Topic::Remedy),
            (Self::Formula(key), _) => key.form(layout),
            (Self::Range(_), _) => Form::Interval,
            (Self::Search(_), _) => Form::List,
            (Self::Choice(key), _) => Form::Choice(key.options.clone()),
            _ => Form::Numbers(Layout::unnamed(1)),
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
    pub fn expected(&self, ask: &Ask) -> String {
        match self {
            Self::Formula(key) => key.expected.clone(),
            Self::Words(run) => match ask {
                Ask::Converges => if run.converges { "yes" } else { "no" }.into(),
                Ask::Remedy => run.remedy.map_or("", Remedy::in_words).into(),
                _ => name_of(run.behavior).replace('_', " "),
            },
            Self::RateFor(key) => spell::fully(&key.example),
            Self::Search(safe) => constant::ladder_around(safe),
            Self::Choice(key) => key.expected(),
            _ => self.arranged(
                ask,
                self.targets().iter().map(|target| target.key.0.iter().map(spell::band).collect()).collect(),
            ),
        }
    }

    /// A right answer, from the text of each entry of each target.
    pub fn arranged(&self, ask: &Ask, rows: Vec<Vec<String>>) -> String {
        match (ask, &rows[..]) {
            (Ask::ConvergentRange, [end]) => format!("(0, {})", end.concat()),
            (Ask::Hessian { .. }, [entries]) if entries.len() > 1 => {
                let rows = entries.chunks(entries.len().isqrt()).map(|row| row.join(", "));
                format!("[{}]", rows.collect::<Vec<_>>().join("; "))
            }
            _ => rows.into_iter().map(spell::tuple).collect::<Vec<_>>().join("; "),
        }
    }

    pub fn coverage(&self) -> Coverage {
        match self {
            Self::Formula(key) => key.coverage(),
            _ => self.targets().iter().map(Target::coverage).collect(),
        }
    }

    /// The most that marking one answer takes, after `earlier` entries on the same loss.
    pub fn marking_cost(&self, task: Option<&Task>, earlier: usize) -> Cost {
        let entries: usize = self.targets().iter().map(|target| target.key.0.len()).sum();
        let own = match self {
            Self::Run(key) => task.map_or(Cost::default(), |task| key.tracing_cost(task, earlier)),
            Self::Words(_) => Cost::time(20e3),
            Self::Formula(key) => key.marking_cost(),
            Self::RateFor(key) => key.cost,
            Self::Reaching(key) => key.cost,
            _ => Cost::time(3000.0),
        };
        let carrying = if earlier > 0 && !matches!(self, Self::Run(_)) { 20e3 } else { 0.0 };
        own + Cost::time(2000.0 * entries as f64 + carrying)
    }

    /// Marks an answer by itself, where that needs no problem.
    pub fn compare(&self, reading: &Reading) -> Result<Mark> {
        Ok(match (self, reading) {
            (Self::Constant(target), Reading::Numbers(entries)) => target.mark(entries),
            (Self::Multiplier(key), Reading::Numbers(entries)) => key.target.mark(entries),
            (Self::Range(target), Reading::Interval(interval)) => constant::mark_range(target, interval),
            (Self::Formula(key), Reading::Formulas(entries)) => key.mark(entries),
            (Self::Words(run), Reading::Words(account)) => {
                account.describes(run).map_or_else(Mark::unreadable, Mark::judged)
            }
            (Self::Search(safe), Reading::List(rates)) => constant::mark_search(safe, rates),
            (Self::Choice(key), Reading::Choice(picked)) => Mark::judged(key.right == *picked),
            _ => return Err(Code::Internal.because("An answer was read in the wrong form.")),
        })
    }
}

/// The marking of one answer about a problem, after what the student has said before. It never charges `budget`.
pub struct Marking<'a, 'w> {
    pub question: &'a Question,
    pub task: &'a Task,
    pub work: &'w mut Work<'a>,
    pub budget: &'a Budget<'a>,
}

impl Marking<'_, '_> {
    fn compare(&self, key: &Key, task: &Task, reading: &Reading) -> Result<Mark> {
        match (key, reading) {
            (Key::RateFor(key), Reading::Numbers(entries)) => key.mark(&entries.values[0], task, self.budget),
            (Key::Reaching(key), Reading::Numbers(entries)) => key.mark(entries, task, self.budget),
            _ => key.compare(reading),
        }
    }

    /// Marks the answer, and adds to `work` what later answers may follow from.
    pub fn mark(&mut self, reading: &Reading) -> Result<Mark> {
        let Question { key, ask, layout, .. } = self.question;
        let mark = match (key, reading) {
            (Key::Run(key), Reading::Numbers(entries)) => key.mark(&[Some(entries)], self)?,
            (Key::Run(key), Reading::Table(rows)) => {
                key.mark(&rows.iter().map(Option::as_ref).collect::<Vec<_>>(), self)?
            }
            _ => match (self.compare(key, self.task, reading)?, key, reading) {
                (mark, ..) if mark.is_right() => mark,
                (mark, Key::Formula(key), Reading::Formulas(entries)) if !key.is_carried(entries, self) => mark,
                (_, Key::Formula(_), _) => Mark::followed(),
                (mark, ..) => {
                    if self.is_carried(reading) {
                        Mark::followed()
                    } else {
                        mark
                    }
                }
            },
        };
        let is_of_update = matches!(ask, Ask::Iterate { step: 1.., .. } | Ask::Table { .. } | Ask::Multiplier { .. })
            && layout.is_whole();
        match mark.status() {
            Status::Incorrect => self.learn(reading, &mark),
            Status::Correct if is_of_update => self.work.has_recovered = true,
            Status::FollowThrough if is_of_update => self.work.has_recovered = false,
            _ => {}
        }
        Ok(mark)
    }
}
