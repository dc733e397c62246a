//! Terms → statements. Each clause has a subject, and every term must find a use.

mod changes;
mod motion;
mod numbers;

use super::claim::{Amount, Axis, Claim, Relation, Remedy, Trend};
use super::lexicon::{Noun, Term};
use super::{Statement, Tense, Topic};
use crate::analysis::Behavior;
use crate::homework::answer::{Read, Unreadable};

/// What the next number, or the word "minimum", is the object of.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Role {
    #[default]
    None,
    Destination,
    Level,
    Origin,
    Start,
    Factor,
}

#[derive(Default)]
struct Clause {
    claims: Vec<Claim>,
    /// Where a denial began among the claims.
    denied_from: Option<usize>,
    /// Whether the denial was "nothing", which can stand alone.
    is_of_everything: bool,
    axis: Option<Axis>,
    role: Role,
    /// The noun that this clause itself has named.
    named: Option<Noun>,
    /// The left side of a comparison.
    left: Option<Amount>,
    is_at_once: bool,
    /// Whether it speaks of a sign or a side.
    has_side: bool,
    /// What its verb says if nothing else does, as "moves" in "never moves".
    bare: Option<Claim>,
}

pub struct Parser {
    topic: Topic,
    statements: Vec<Statement>,
    clause: Clause,
    subject: Noun,
    tense: Tense,
    has_advised: bool,
    has_arrived: bool,
    is_later: bool,
}

fn is_amount(noun: Noun) -> bool {
    matches!(noun, Noun::Rate | Noun::CriticalRate | Noun::Curvature | Noun::Multiplier | Noun::MultiplierSize)
}

fn amount(term: &Term) -> Option<Amount> {
    match term {
        Term::Value(amount) => Some(amount.clone()),
        Term::Noun(noun) if is_amount(*noun) => Some(Amount::Of(*noun)),
        _ => None,
    }
}

fn ends_clause(term: &Term) -> bool {
    matches!(term, Term::Pause | Term::Because | Term::So | Term::Then | Term::Or)
}

fn not(claim: Claim) -> Claim {
    Claim::Not(Box::new(claim))
}

/// "The size of the multiplier" is one noun, wherever "size" stands in its clause.
fn with_sizes(mut terms: Vec<Term>) -> Vec<Term> {
    let size = Term::Noun(Noun::Size);
    let multiplier = Term::Noun(Noun::Multiplier);
    for clause in terms.split_mut(ends_clause).filter(|clause| clause.contains(&size) && clause.contains(&multiplier)) {
        for term in clause {
            match term {
                Term::Noun(Noun::Size) => *term = Term::Filler,
                Term::Noun(noun @ Noun::Multiplier) => *noun = Noun::MultiplierSize,
                _ => {}
            }
        }
    }
    terms.retain(|term| *term != Term::Filler);
    terms
}

impl Parser {
    pub fn read(terms: Vec<Term>, topic: Topic) -> Read<Vec<Statement>> {
        let mut parser = Self {
            topic,
            statements: Vec::new(),
            clause: Clause::default(),
            subject: Noun::It,
            tense: Tense::Present,
            has_advised: false,
            has_arrived: false,
            is_later: false,
        };
        let terms = with_sizes(terms);
        let mut rest = &terms[..];
        while !rest.is_empty() {
            rest = &rest[parser.take(rest)?..];
        }
        parser.end_clause()?;
        Ok(parser.statements)
    }

    /// Reads the phrase that `terms` start with, and returns its length.
    fn take(&mut self, terms: &[Term]) -> Read<usize> {
        let readers = [Self::structure, Self::comparison, Self::count, Self::size, Self::change, Self::motion];
        for reader in readers {
            if let Some(length) = reader(self, terms)? {
                return Ok(length);
            }
        }
        Err(Unreadable::Garbled)
    }

    fn say(&mut self, claim: Claim) {
        self.clause.claims.push(claim);
    }

    /// Says a claim, for a phrase of this length.
    fn said(&mut self, claim: Claim, length: usize) -> Read<Option<usize>> {
        if matches!(claim, Claim::Advises(_)) && self.clause.denied_from.is_none() {
            self.has_advised = true;
        }
        self.say(claim);
        Ok(Some(length))
    }

    fn name(&mut self, noun: Noun) {
        self.subject = noun;
        self.clause.named = Some(noun);
        self.clause.left = is_amount(noun).then_some(Amount::Of(noun));
    }

    /// Whether a change to `noun` is advice. Asked for a remedy, "lower it" is about the rate.
    fn is_rate(&self, noun: Noun) -> bool {
        let is_unnamed = noun == Noun::It && self.tense == Tense::Present;
        noun == Noun::Rate || (self.topic == Topic::Remedy && is_unnamed)
    }

    fn end_clause(&mut self) -> Read<()> {
        let Clause { mut claims, denied_from, is_of_everything, axis, is_at_once, bare, named, .. } =
            std::mem::take(&mut self.clause);
        let split = denied_from.unwrap_or(claims.len());
        let is_arrival = |claim: &Claim| matches!(claim, Claim::Converges | Claim::Reaches | Claim::GoesTo(_));
        if is_at_once && (claims.iter().any(is_arrival) || (claims.is_empty() && bare.is_none())) {
            claims.insert(claims.iter().position(is_arrival).map_or(0, |place| place + 1), Claim::Arrives(1.0));
        }
        let split = if denied_from.is_none() {
            claims.len()
        } else {
            split + usize::from(is_at_once && claims[..split].iter().any(is_arrival))
        };
        let mut denied = claims.split_off(split.min(claims.len()));
        if denied_from.is_some() && denied.is_empty() {
            let unsaid = match (named, self.topic) {
                (Some(Noun::Gradient | Noun::Step), _) => Some(not(Claim::Still)),
                (_, Topic::Remedy) if is_of_everything => Some(not(Claim::Advises(Remedy::Keep))),
                (_, Topic::Behavior) if is_of_everything => Some(not(Claim::Still)),
                (_, Topic::Convergence) if claims.is_empty() => Some(Claim::Converges),
                _ => None,
            };
            denied.push(bare.or(unsaid).ok_or(Unreadable::Garbled)?);
        } else if claims.is_empty() && denied.is_empty() {
            claims.extend(bare);
        }
        if let [Claim::Not(claim)] = &denied[..] {
            claims.push((**claim).clone());
            denied.clear();
        }
        // In "does not converge diverges" it is not clear how far the denial reaches.
        if denied.iter().skip(1).any(|claim| {
            matches!(claim, Claim::Diverges | Claim::Oscillates | Claim::Overshoots | Claim::Repeats | Claim::Still)
        }) {
            return Err(Unreadable::Garbled);
        }
        let mut tense = self.tense;
        for claim in claims {
            let is_rest = matches!(claim, Claim::Still | Claim::Distance(Trend::Same) | Claim::Loss(Trend::Same));
            let claim = if is_rest && self.has_arrived && self.is_later { Claim::Rests } else { claim };
            self.has_arrived |= is_arrival(&claim) || matches!(claim, Claim::Arrives(_));
            self.is_later |= matches!(claim, Claim::Arrives(_));
            let is_advice = matches!(claim, Claim::Advises(_));
            self.statements.push(Statement { claims: vec![claim], is_denied: false, axis: axis.clone(), tense });
            if is_advice && tense == Tense::Present {
                (tense, self.has_advised) = (Tense::Either, true);
            }
        }
        if !denied.is_empty() {
            self.statements.push(Statement { claims: denied, is_denied: true, axis, tense });
        }
        self.tense = tense;
        Ok(())
    }

    fn deny(&mut self) -> Read<()> {
        if self.clause.denied_from.is_some_and(|from| from == self.clause.claims.len()) && self.clause.bare.is_none() {
            return Err(Unreadable::Garbled);
        }
        if self.clause.denied_from.is_some() {
            self.end_clause()?;
        }
        self.clause.denied_from = Some(self.clause.claims.len());
        self.clause.bare = None;
        Ok(())
    }

    /// Conjunctions, denials, yes and no, and subjects.
    fn structure(&mut self, terms: &[Term]) -> Read<Option<usize>> {
        use Term::*;
        let is_opening =
            self.clause.claims.is_empty() && self.clause.named.is_none() && self.clause.denied_from.is_none();
        let stands_alone = terms.get(1).is_none_or(|next| {
            ends_clause(next)
                || matches!(
                    next,
                    Yes | No
                        | Not
                        | Name(_)
                        | Noun(self::Noun::It | self::Noun::Run | self::Noun::Loss | self::Noun::Rate)
                )
        });
        match terms {
            [Pause, ..] => self.end_clause()?,
            [Because, ..] => {
                self.end_clause()?;
                self.tense = Tense::Reason;
            }
            [So, ..] => {
                self.end_clause()?;
                self.tense = if self.has_advised { Tense::Goal } else { Tense::Present };
                self.subject = self::Noun::It;
            }
            [Then, ..] => {
                self.end_clause()?;
                self.is_later = true;
            }
            // "As t → ∞".
            [Time, Move | So | Toward, Says(Claim::Diverges), ..] => return Ok(Some(3)),
            [Time, Trend(self::Trend::Up) | Drift(self::Trend::Up), ..] => return Ok(Some(2)),
            [Time, Compare(Relation::Equal), Value(step), ..] => {
                return self.said(Claim::Arrives(step.plain().ok_or(Unreadable::Garbled)?), 3);
            }
            [Than, rest @ ..] if rest.first().and_then(amount).is_none() => {}
            [Later, ..] => self.is_later = true,
            [Or, ..] if self.clause.denied_from.is_some() => self.deny()?,
            [Or, Noun(self::Noun::It), ..] if self.has_advised => return self.structure(&[Because]),
            [Or, ..] => return Err(Unreadable::SeveralAnswers),
            [Yes, ..] if self.topic == Topic::Convergence && is_opening => {
                self.say(Claim::Converges);
                self.end_clause()?;
            }
            [No, ..] if self.topic == Topic::Convergence && is_opening && stands_alone => {
                self.deny()?;
                self.end_clause()?;
            }
            [Not | No | Nothing, Stop, ..] => return self.said(Claim::Endless, 2),
            [Not | No, Or, ..] => return Err(Unreadable::SeveralAnswers),
            [Not | No | Nothing, ..] => {
                self.deny()?;
                self.clause.is_of_everything = terms[0] == Nothing;
            }
            [Stop, _, ..] if self.has_advised && !ends_clause(&terms[1]) => self.deny()?,
            [Noun(self::Noun::It), ..] => {
                let has_verb = self.clause.claims.len() > self.clause.denied_from.unwrap_or(0);
                if has_verb && !self.has_advised && self.subject != self::Noun::Rate {
                    self.end_clause()?;
                }
                if !is_amount(self.subject) || !self.statements.is_empty() && self.subject != self::Noun::Rate {
                    self.subject = self::Noun::It;
                }
            }
            [Noun(self::Noun::CriticalRate), rest @ ..] if rest.first().is_none_or(ends_clause) => {
                return self.said(Claim::Is(Behavior::Edge), 1);
            }
            // "Each step" says when, and leaves the subject as it was.
            [Each, Noun(self::Noun::Step), ..] if !is_opening => return Ok(Some(2)),
            [Noun(self::Noun::Size), ..] if self.subject != self::Noun::Loss => self.name(self::Noun::Distance),
            [Noun(self::Noun::Size), ..] => {}
            [Noun(noun), ..] => self.name(*noun),
            [Axis(axis), ..] => self.clause.axis = Some(axis.clone()),
            [Name(name), Compare(Relation::Equal), Value(value), ..] => {
                let step = name.trim_start_matches(char::is_alphabetic).parse().ok();
                return match (step, self.clause.role) {
                    (Some(step), _) => self.said(Claim::At(step, value.clone()), 3),
                    (None, _) => Ok(Some(2)),
                };
            }
            [Name(name), ..] if name == "w0" => self.clause.role = Role::Start,
            [Name(name), ..] => {
                self.clause.axis = Some(self::Axis::Named(name.clone()));
                if is_opening {
                    self.name(self::Noun::Point);
                }
            }
            _ => return Ok(None),
        }
        Ok(Some(1))
    }
}
