//! Answers in words: what a run does, whether it converges, and what to do about the rate.
//!
//! Text becomes terms, terms become statements, and each statement is checked against the run. An answer is right
//! only if all of it is understood and true, and some of it answers the question.

mod claim;
mod facts;
mod grammar;
mod lexicon;
mod scan;

pub use claim::Remedy;
pub use facts::RunFacts;

use super::{Read, Unreadable};
use crate::analysis::{Behavior, Case};
use claim::{Axis, Claim, Trend, Truth};

/// What was asked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Behavior,
    Convergence,
    Remedy,
}

/// Which run a statement is about. After advice it may be the run that following the advice would give.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Tense {
    Present,
    Reason,
    Goal,
    Either,
}

/// One claim, or the denial of some claims together, as in "does not converge quickly".
#[derive(Clone, Debug)]
struct Statement {
    claims: Vec<Claim>,
    is_denied: bool,
    axis: Option<Axis>,
    tense: Tense,
}

impl Statement {
    fn truth_of(&self, run: &RunFacts) -> Truth {
        let truth = self.claims.iter().map(|claim| claim.truth(run)).min().unwrap_or(Truth::Unknown);
        let is_never_quite_there =
            self.claims[0] == Claim::Reaches && !matches!(run.behavior, Behavior::OneStep | Behavior::Stationary);
        match truth {
            _ if !self.is_denied => truth,
            Truth::True if is_never_quite_there => Truth::Fair,
            _ => truth.denied(),
        }
    }

    fn truth(&self, run: &RunFacts) -> Truth {
        let present = match &self.axis {
            Some(axis) => run.along(axis).into_iter().map(|run| self.truth_of(run)).max().unwrap_or(Truth::Unknown),
            None => self.truth_of(run),
        };
        let goal = || self.truth_of(&RunFacts { centre: run.centre.clone(), ..RunFacts::typical(Behavior::SweetSpot) });
        match self.tense {
            _ if matches!(self.claims[0], Claim::Advises(_) | Claim::NewRate(..)) => present,
            Tense::Present | Tense::Reason => present,
            Tense::Goal if run.remedy != Some(Remedy::Keep) => goal(),
            Tense::Goal | Tense::Either => present.max(goal()),
        }
    }

    /// Whether it could be the answer, and not only a remark beside it.
    fn is_telling(&self) -> bool {
        let is_of_this_run = matches!(self.tense, Tense::Present | Tense::Reason);
        is_of_this_run && if self.is_denied { self.claims[0].is_success() } else { !self.claims[0].is_detail() }
    }

    /// Whether it is the answer for this run. "Does not converge to 5" is none for a run that converges to 3.
    fn tells_of(&self, run: &RunFacts) -> bool {
        let is_denied_outright = || self.claims[0].truth(run) == Truth::False;
        self.is_telling() && self.truth(run) == Truth::True && (!self.is_denied || is_denied_outright())
    }
}

/// Gives words the sense that they have beside the others. "Overshoots" is case D, but not in "overshoots more and more".
fn in_context(mut statements: Vec<Statement>, topic: Topic) -> Vec<Statement> {
    let says = |test: &dyn Fn(&Claim) -> bool| statements.iter().any(|said| !said.is_denied && test(&said.claims[0]));
    let grows = says(&|claim| {
        use Claim::*;
        matches!(
            claim,
            Diverges | Unbounded | Plummets | FarTooLarge | Distance(Trend::Up) | Loss(Trend::Up) | Case(self::Case::F)
        )
    });
    let circles = says(&|claim| {
        use Claim::*;
        matches!(
            claim,
            Repeats | Endless | Distance(Trend::Same) | Loss(Trend::Same) | Is(Behavior::Edge) | Case(self::Case::E)
        )
    });
    let fails = grows
        || statements
            .iter()
            .any(|said| said.is_denied && said.claims[0].is_success() && said.claims[0] != Claim::Reaches);
    let misses = fails || statements.iter().any(|said| said.is_denied && said.claims[0] == Claim::Reaches);
    let swings = says(&|claim| matches!(claim, Claim::Oscillates | Claim::Overshoots | Claim::Damped | Claim::Repeats));
    let rests =
        says(&|claim| matches!(claim, Claim::Still | Claim::Rests | Claim::Stuck | Claim::Is(Behavior::Unbounded)));
    let falls = says(&|claim| *claim == Claim::Loss(Trend::Down));
    let is_loose = misses || circles || topic != Topic::Behavior || says(&|claim| *claim == Claim::Oscillates);
    for Statement { claims, is_denied, .. } in &mut statements {
        for claim in claims {
            *claim = match claim {
                Claim::Overshoots if is_loose || *is_denied => Claim::Oscillates,
                Claim::Unbounded if falls => Claim::Is(Behavior::Unbounded),
                Claim::Stuck if swings && !*is_denied => Claim::Endless,
                Claim::Endless if grows || (rests && !swings) => Claim::Not(Box::new(Claim::Damped)),
                Claim::Endless if falls && !swings => Claim::Is(Behavior::Unbounded),
                Claim::Slow | Claim::Fast | Claim::Steady if grows && !*is_denied => Claim::Gradual,
                Claim::Monotone | Claim::OneSided if grows => Claim::Not(Box::new(Claim::Oscillates)),
                Claim::Steady if swings && !*is_denied => Claim::Gradual,
                Claim::Slow if swings => Claim::Unhurried,
                _ => continue,
            };
        }
    }
    statements
}

/// All that an answer says.
#[derive(Clone, Debug)]
pub struct Account {
    topic: Topic,
    statements: Vec<Statement>,
}

impl Account {
    pub fn read(text: &str, topic: Topic) -> Read<Self> {
        let text = match text.to_lowercase().as_str() {
            "y" | "t" | "it does" | "it will" if topic == Topic::Convergence => "yes",
            "n" | "f" if topic == Topic::Convergence => "no",
            _ => text,
        };
        let statements = in_context(grammar::Parser::read(scan::terms(text)?, topic)?, topic);
        let account = Self { topic, statements };
        let fitting: Vec<RunFacts> = RunFacts::every_kind().filter(|run| account.truth(run) != Truth::False).collect();
        let is_an_answer = match topic {
            _ if fitting.is_empty() => return Err(Unreadable::SeveralAnswers),
            Topic::Behavior => account.statements.iter().any(Statement::is_telling),
            Topic::Convergence => account.says_whether(&fitting),
            Topic::Remedy => account.remedy()?.is_some(),
        };
        if is_an_answer { Ok(account) } else { Err(Unreadable::NoAnswer) }
    }

    fn truth(&self, run: &RunFacts) -> Truth {
        self.statements.iter().map(|statement| statement.truth(run)).min().unwrap_or(Truth::Unknown)
    }

    /// Whether it says yes or no, or fits only runs that converge or only runs that do not.
    fn says_whether(&self, fitting: &[RunFacts]) -> bool {
        let is_direct =
            |said: &Statement| matches!(said.claims[0], Claim::Converges | Claim::Reaches | Claim::GoesTo(_));
        self.statements.iter().any(is_direct) || fitting.iter().all(|run| run.converges == fitting[0].converges)
    }

    /// The one thing that it advises, in so many words or by calling the rate too large, too small or right.
    fn remedy(&self) -> Read<Option<Remedy>> {
        let stated = |is_denied: bool| {
            let statements = self.statements.iter().filter(move |said| said.is_denied == is_denied);
            statements.filter_map(|said| if let Claim::Advises(remedy) = said.claims[0] { Some(remedy) } else { None })
        };
        let implied = self.statements.iter().filter(|said| !said.is_denied).filter_map(|said| match said.claims[0] {
            Claim::TooLarge | Claim::FarTooLarge => Some(Remedy::Lower),
            Claim::TooSmall => Some(Remedy::Raise),
            Claim::WellChosen => Some(Remedy::Keep),
            _ => None,
        });
        let mut advised: Vec<Remedy> = stated(false).collect();
        if advised.is_empty() {
            advised.extend(implied);
        }
        if [Remedy::Raise, Remedy::Lower].iter().all(|remedy| stated(true).any(|denied| denied == *remedy))
            && advised.is_empty()
        {
            advised.push(Remedy::Keep);
        }
        advised.dedup();
        if advised.len() > 1 { Err(Unreadable::SeveralAnswers) } else { Ok(advised.pop()) }
    }

    /// Whether it is a right answer about `run`, or why that cannot be said.
    pub fn describes(&self, run: &RunFacts) -> Read<bool> {
        // Off a round bowl another method may well help, though the rate is the first thing to change.
        let is_round_bowl = run.multiplier.is_some() && run.axes.is_empty();
        let changes_method = self.topic == Topic::Remedy && self.remedy()? == Some(Remedy::ChangeMethod);
        if changes_method && run.remedy != Some(Remedy::ChangeMethod) && !is_round_bowl {
            return Err(Unreadable::Uncheckable);
        }
        let truth = self.truth(run);
        if truth == Truth::False || (self.topic == Topic::Remedy && self.remedy()? != run.remedy) {
            return Ok(false);
        }
        match truth {
            Truth::Unknown => Err(Unreadable::Uncheckable),
            _ if self.topic == Topic::Remedy || self.statements.iter().any(|said| said.tells_of(run)) => Ok(true),
            _ if self.topic == Topic::Convergence => Ok(false),
            _ => Err(Unreadable::NoAnswer),
        }
    }
}
