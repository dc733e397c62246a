//! Terms → statements. Each clause has a subject, and every term must find a use.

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
    let (size, multiplier) = (Term::Noun(Noun::Size), Term::Noun(Noun::Multiplier));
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

    fn compare(&mut self, relation: Relation, right: Amount, length: usize) -> Read<Option<usize>> {
        let left = self.clause.left.take().or(is_amount(self.subject).then_some(Amount::Of(self.subject)));
        let is_of_rate = matches!(left, Some(Amount::Of(Noun::Rate))) || (left.is_none() && self.is_rate(self.subject));
        let is_advice = self.has_advised && self.tense != Tense::Reason;
        self.clause.left = Some(right.clone());
        match left {
            _ if is_advice && (is_of_rate || left.is_none()) => self.said(Claim::NewRate(relation, right), length),
            Some(left) => self.said(Claim::Compares(left, relation, right), length),
            None if is_of_rate => self.said(Claim::Compares(Amount::Of(Noun::Rate), relation, right), length),
            None => Err(Unreadable::Garbled),
        }
    }

    /// `|r| < 1`, "the rate is above the critical rate", "between 1 and 5".
    fn comparison(&mut self, terms: &[Term]) -> Read<Option<usize>> {
        use Term::*;
        let has_amount = self.clause.left.is_some() || is_amount(self.subject);
        let (relation, length) = match terms {
            [Value(left), Compare(_), ..] | [Value(left), Trend(_) | More | Less, Than, ..]
                if self.clause.left.is_none() =>
            {
                self.clause.left = Some(left.clone());
                return Ok(Some(1));
            }
            [Between, Value(low), Pause, Value(high), ..] if has_amount => {
                let left = self.clause.left.clone();
                let is_ascending = low.plain() <= high.plain();
                self.compare(if is_ascending { Relation::Above } else { Relation::Below }, low.clone(), 0)?;
                self.clause.left = left;
                return self.compare(if is_ascending { Relation::Below } else { Relation::Above }, high.clone(), 4);
            }
            [Between, Value(first), Pause, Value(second), ..]
            | [Between, Name(_), Compare(_), Value(first), Pause, Name(_), Compare(_), Value(second), ..] => {
                self.say(Claim::Repeats);
                self.say(Claim::Visits(first.clone()));
                return self.said(Claim::Visits(second.clone()), if matches!(terms[1], Name(_)) { 8 } else { 4 });
            }
            [Between, Side, ..] => return self.said(Claim::Oscillates, 2),
            [Between, Value(_), Side, ..] => return self.said(Claim::Oscillates, 3),
            [Between, Value(_) | Trend(_) | Says(Claim::Oscillates), ..] => return Ok(Some(1)),
            [Sign(relation), Noun(self::Noun::Multiplier), ..] => {
                self.name(self::Noun::Multiplier);
                return self.compare(*relation, Amount::number(0.0), 2);
            }
            [Sign(relation), ..] if has_amount => return self.compare(*relation, Amount::number(0.0), 1),
            [Compare(Relation::Equal), ..] if !has_amount => return Ok(Some(1)),
            [Compare(relation), ..] => (*relation, 1),
            [Trend(self::Trend::Up) | More, Than, ..] => (Relation::Above, 2),
            [Trend(self::Trend::Down) | Less, Than, ..] => (Relation::Below, 2),
            [Says(Claim::Overshoots), ..] if self.clause.left.is_some() => (Relation::Above, 1),
            [Toward | About, ..] if self.clause.left.is_some() => (Relation::Near, 1),
            [Value(_), ..]
                if has_amount
                    && self.clause.role == Role::None
                    && !matches!(terms.get(1), Some(Noun(self::Noun::Step))) =>
            {
                self.clause.left.take_if(|_| is_amount(self.subject));
                (Relation::Equal, 0)
            }
            _ => return Ok(None),
        };
        match (terms.get(length).and_then(amount), terms.get(length + 1)) {
            (Some(steps), Some(Noun(self::Noun::Step)))
                if relation == Relation::Above && steps.plain() == Some(1.0) =>
            {
                self.said(Claim::Gradual, length + 2)
            }
            (Some(right), _) => self.compare(relation, right, length + 1),
            (None, _) => Ok(None),
        }
    }

    /// Numbers of steps, and numbers as the objects of verbs.
    fn count(&mut self, terms: &[Term]) -> Read<Option<usize>> {
        use self::Noun::{Gradient, Point, Step};
        use Term::*;
        let is = |amount: &Amount, value: f64| amount.plain() == Some(value);
        let is_count = |amount: &Amount| {
            amount.plain().is_some_and(|count| count.fract() == 0.0) && self.clause.role != Role::Factor
        };
        let steps = |amount: &Amount| amount.plain().ok_or(Unreadable::Garbled);
        match terms {
            [Value(zero), Noun(Gradient), ..] if is(zero, 0.0) => self.said(Claim::Still, 2),
            [Each, Value(two), Noun(Step), ..] if is(two, 2.0) => self.said(Claim::Repeats, 3),
            [Each, Value(one), ..] if is(one, 1.0) => Ok(Some(2)),
            [Each, Opposite, Noun(Step), ..] => Ok(Some(3)),
            [Value(one), Value(single), ..] if is(one, 1.0) && is(single, 1.0) => Ok(Some(1)),
            [About, Value(count), Noun(Step), ..] => self.said(Claim::ArrivesInAbout(steps(count)?), 3),
            [Value(count), Noun(Step), ..] if is_count(count) => self.said(Claim::Arrives(steps(count)?), 2),
            [Value(two), Noun(Point), ..] if is(two, 2.0) => self.said(Claim::Repeats, 2),
            [Trend(self::Trend::Same), Value(two), Noun(Point), ..] if is(two, 2.0) => self.said(Claim::Repeats, 3),
            [Value(two), Trend(self::Trend::Same), Noun(Point), ..] if is(two, 2.0) => self.said(Claim::Repeats, 3),
            [Value(gap), Away, ..] => self.said(Claim::Level(self::Noun::Distance, gap.clone()), 2),
            [Many, Small, Noun(Step), ..] => self.said(Claim::Slow, 3),
            [Many | More, Noun(Step), ..] if self.topic != Topic::Remedy || terms[0] == Many => {
                self.said(Claim::Slow, 2)
            }
            [Many, Says(Claim::Oscillates | Claim::Overshoots) | More, ..] => Ok(Some(1)),
            [Few, Noun(Step), ..] => self.said(Claim::Fast, 2),
            [Few, Says(Claim::Oscillates | Claim::Overshoots), ..] => Ok(Some(1)),
            [Value(zero), Noun(self::Noun::Loss), ..] if is(zero, 0.0) => {
                self.said(Claim::Level(self::Noun::Loss, zero.clone()), 2)
            }
            [Value(value), ..] => {
                let (subject, value) = (self.subject, value.clone());
                let is_point = matches!(subject, self::Noun::It | self::Noun::Run | Point);
                let claim = match self.clause.role {
                    // Only its direction is marked.
                    Role::Factor if self.has_advised => return Ok(Some(1)),
                    _ if self.has_advised
                        && self.tense != Tense::Reason
                        && self.is_rate(subject) | (subject == self::Noun::It) =>
                    {
                        let is_pronoun = is(&value, 1.0)
                            && matches!(self.clause.claims[..], [Claim::Advises(_)])
                            && self.clause.role == Role::Level;
                        return if is_pronoun {
                            Ok(Some(1))
                        } else {
                            self.said(Claim::NewRate(Relation::Equal, value), 1)
                        };
                    }
                    Role::Factor => Claim::Factor(subject, value),
                    _ if matches!(value, Amount::Share(_)) => Claim::Factor(subject, value),
                    // "After step 1".
                    Role::None | Role::Destination | Role::Level
                        if self.clause.named == Some(Step) && is(&value, 1.0) =>
                    {
                        self.clause.is_at_once = true;
                        return Ok(Some(1));
                    }
                    Role::Destination if is_point && matches!(terms, [_, Pause, Value(_), ..]) => Claim::Visits(value),
                    Role::None | Role::Start if matches!(subject, Gradient | Step) && is(&value, 0.0) => Claim::Still,
                    Role::Start if is_point => Claim::At(0, value),
                    Role::Destination if is_point => Claim::GoesTo(value),
                    Role::Destination => {
                        self.say(Claim::Converges);
                        Claim::Level(subject, value)
                    }
                    Role::Origin if is_point => {
                        self.clause.role = Role::Destination;
                        Claim::Visits(value)
                    }
                    Role::None if is_point && self.clause.claims.is_empty() => {
                        if self.statements.last().is_some_and(|last| {
                            matches!(
                                last.claims.last(),
                                Some(Claim::Converges | Claim::Reaches | Claim::StartsAtMinimum | Claim::Distance(_))
                            )
                        }) {
                            Claim::Level(subject, value)
                        } else {
                            Claim::Visits(value)
                        }
                    }
                    Role::Start | Role::Origin => return Err(Unreadable::Garbled),
                    Role::Level | Role::None => Claim::Level(subject, value),
                };
                self.said(claim, 1)
            }
            _ => Ok(None),
        }
    }

    /// "Too large", "tiny steps", "becomes huge".
    fn size(&mut self, terms: &[Term]) -> Read<Option<usize>> {
        use self::Noun::{It, Rate, Run, Step};
        use Term::*;
        let noun = if let Some(Noun(noun)) = terms.get(1) { *noun } else { self.subject };
        let is_of_rate =
            matches!(noun, Rate | Step) || (matches!(noun, It | Run) && self.clause.role != Role::Destination);
        let is_of_steps = matches!(self.subject, It | Run | Rate | Step) || self.clause.named.is_none();
        match terms {
            [Too, size @ (Large | Small | Says(Claim::Slow)), Says(Claim::Converges) | Reach, ..] if is_of_steps => {
                // "Too large to converge" denies it. "Too slow to converge" only says that it will not be seen to.
                self.say(if *size == Large { Claim::TooLarge } else { Claim::TooSmall });
                self.deny()?;
                self.said(if *size == Large { Claim::Converges } else { Claim::Reaches }, 3)
            }
            [Very, Too, Large, Says(Claim::Converges), ..] => Ok(Some(1)),
            [Very, Too, Large, ..] if is_of_steps => self.said(Claim::FarTooLarge, 3),
            [Too, Large, ..] if is_of_steps => self.said(Claim::TooLarge, 2),
            [Too, Small, ..] if is_of_steps => self.said(Claim::TooSmall, 2),
            [Too, Says(Claim::Slow), ..] if self.topic == Topic::Remedy => self.said(Claim::TooSmall, 2),
            [Too, Says(_) | Many, ..] | [Very | Enough | Each, ..] => Ok(Some(1)),
            [Small, Enough, ..] if is_of_steps => self.said(Claim::Converges, 2),
            [Large, Enough, ..] if is_of_steps => self.said(not(Claim::TooSmall), 2),
            [Large | Small, Says(Claim::Oscillates | Claim::Overshoots), ..] => Ok(Some(1)),
            [Small, Change | Move | Says(Claim::Loss(self::Trend::Down) | Claim::Distance(self::Trend::Down)), ..] => {
                self.said(Claim::SmallSteps, 2)
            }
            [Large, ..] if is_of_rate => self.said(Claim::TooLarge, 1),
            [Small, ..] if is_of_rate || self.clause.bare.is_some() => self.said(Claim::SmallSteps, 1),
            [Large, ..] if !is_amount(noun) => self.trend(noun, self::Trend::Up, 1),
            [Small, ..] if !is_amount(noun) => self.trend(noun, self::Trend::Down, 1),
            [Barely, Move | Change | Trend(_) | Drift(_) | Says(Claim::Distance(_) | Claim::Loss(_)), ..] => {
                self.said(Claim::Slow, 2)
            }
            _ => Ok(None),
        }
    }

    /// What it means for `noun` to go up, go down or stay.
    fn claim_of(&self, noun: Noun, trend: Trend) -> Read<Claim> {
        let earlier =
            self.statements.iter().filter(|statement| !statement.is_denied).flat_map(|statement| &statement.claims);
        let swings =
            earlier.chain(&self.clause.claims).any(|claim| matches!(claim, Claim::Oscillates | Claim::Overshoots));
        Ok(match (noun, trend) {
            (Noun::Loss, _) => Claim::Loss(trend),
            (Noun::Distance | Noun::Size | Noun::Step | Noun::Gradient | Noun::Rate, _) => Claim::Distance(trend),
            _ if is_amount(noun) => return Err(Unreadable::Garbled),
            _ if swings => Claim::Distance(trend),
            (_, Trend::Same) => Claim::Still,
            (Noun::Point, _) => Claim::Parameter(trend),
            (_, Trend::Down) => Claim::Loss(trend),
            (_, Trend::Up) => Claim::Distance(trend),
        })
    }

    fn trend(&mut self, noun: Noun, trend: Trend, length: usize) -> Read<Option<usize>> {
        self.clause.role = Role::Level;
        self.said(self.claim_of(noun, trend)?, length)
    }

    fn advise(&mut self, trend: Trend, length: usize) -> Read<Option<usize>> {
        let remedy = match trend {
            Trend::Up => Remedy::Raise,
            Trend::Down => Remedy::Lower,
            Trend::Same => Remedy::Keep,
        };
        self.subject = Noun::Rate;
        self.said(Claim::Advises(remedy), length)
    }

    /// Growing, shrinking and staying, and what is to be done to the rate.
    fn change(&mut self, terms: &[Term]) -> Read<Option<usize>> {
        use self::Noun::{Distance, It, Point, Rate, Step};
        use self::Trend::{Down, Same, Up};
        use Term::*;
        let noun = match terms.get(1) {
            Some(Noun(Point)) if self.is_rate(self.subject) => Rate,
            Some(Noun(noun)) if *noun != It => *noun,
            Some(Name(_)) => Point,
            Some(Says(Claim::Oscillates | Claim::Overshoots | Claim::Repeats)) => Distance,
            _ => self.subject,
        };
        // "The rate is too small, so it stays the same" is about the run.
        let is_carried_over =
            self.topic != Topic::Remedy && self.clause.named.is_none() && terms.get(1) != Some(&Noun(Rate));
        let noun = if is_amount(noun) && is_carried_over && !self.has_advised { It } else { noun };
        let is_last = terms.get(1).is_none_or(ends_clause);
        let is_advice = self.is_rate(noun);
        match terms {
            [Change, Side, ..] | [Side, Change, ..] | [Side, Keep, Change, ..] => {
                self.said(Claim::Oscillates, if terms[1] == Keep { 3 } else { 2 })
            }
            [Steps(trend), ..] if self.topic == Topic::Remedy && self.tense != Tense::Reason => self.advise(*trend, 1),
            [Steps(trend), ..] => self.trend(Step, *trend, 1),
            [Opposite, Side, ..] => self.said(Claim::Overshoots, 2),
            [Change, ..] if self.clause.has_side => self.said(Claim::Oscillates, 1),
            [Trend(Same), ..] if self.clause.has_side && self.clause.claims.is_empty() => self.said(Claim::Monotone, 1),
            [Side, ..] => {
                self.clause.has_side = true;
                Ok(Some(1))
            }
            [By, Noun(It | Rate), By, Value(factor), ..] if is_advice => {
                self.advise(if factor.plain() > Some(1.0) { Up } else { Down }, 4)
            }
            [Trend(_) | Keep, Start, ..] => Err(Unreadable::Garbled),
            [Trend(Same), Noun(Rate), ..] if self.topic != Topic::Remedy => Ok(Some(2)),
            [Trend(Same), Noun(self::Noun::Multiplier), ..] => Ok(Some(2)),
            [Trend(Same), Noun(Point), ..] if !is_advice => self.said(Claim::Still, 2),
            [Trend(Up), Toward | Minimum | Value(_), ..] | [Drift(Up), Toward | Minimum, ..]
                if noun == It && !is_advice =>
            {
                self.clause.role = Role::Destination;
                self.said(Claim::Parameter(Up), 1)
            }
            [Trend(trend), Value(one), ..] if is_advice && one.plain() == Some(1.0) && self.clause.named.is_none() => {
                self.advise(*trend, 2)
            }
            [Trend(trend), Than, ..] | [Drift(trend), Than, ..] if !is_advice => self.trend(noun, *trend, 2),
            [Trend(trend), ..] if is_advice => self.advise(*trend, 1),
            [Drift(Down), Noun(Rate | It), ..] if is_advice => self.advise(Down, 1),
            [Trend(trend) | Drift(trend), ..] => self.trend(noun, *trend, 1),
            [Scale(factor), ..] if is_advice => self.advise(if *factor > 1.0 { Up } else { Down }, 1),
            [Scale(factor), ..] => {
                self.say(Claim::Factor(noun, Amount::number(*factor)));
                self.trend(noun, if *factor > 1.0 { Up } else { Down }, 1)
            }
            [More, Says(Claim::Oscillates | Claim::Overshoots), ..] => self.trend(Distance, Up, 1),
            [Less, Says(Claim::Oscillates | Claim::Overshoots), ..] if self.has_advised => Ok(Some(2)),
            [More, Says(_) | Change | Move, ..] => Ok(Some(1)),
            [More | Less, ..] if noun != Step || self.topic != Topic::Remedy => {
                let trend = if terms[0] == More { Up } else { Down };
                let length = 1 + usize::from(terms.get(1) == Some(&Than));
                if is_advice { self.advise(trend, length) } else { self.trend(noun, trend, length) }
            }
            [Keep, Noun(It | Rate), Compare(_) | Says(_) | Small | Large, ..] if self.has_advised => Ok(Some(1)),
            [Keep, Noun(It | Rate | Point) | Trend(Same) | Value(_), ..]
            | [Keep | Stay]
            | [Keep | Stay, Pause | Because | So, ..]
                if is_advice =>
            {
                self.advise(Same, 1)
            }
            [Keep, ..] if !is_last => Ok(Some(1)),
            [Change, ..] => {
                let unchanged = if is_advice { Claim::Advises(Remedy::Keep) } else { self.claim_of(noun, Same)? };
                self.clause.bare = Some(not(unchanged));
                Ok(Some(1))
            }
            [Stop, Says(Claim::Oscillates | Claim::Overshoots), ..] => self.said(Claim::Converges, 1),
            [Stop, Trend(_) | Drift(_) | Says(Claim::Loss(_)), ..] => self.said(Claim::Rests, 2),
            [Stop, ..] => {
                self.clause.role = Role::Level;
                let length = 1 + usize::from(matches!(terms.get(1), Some(Move | Change)));
                self.said(if self.has_arrived { Claim::Rests } else { Claim::Stuck }, length)
            }
            [Stay, rest @ ..] => {
                self.is_later = true;
                match rest {
                    [Says(Claim::Endless) | Value(_) | Name(_) | Minimum | Start | Later | Then | Noun(_), ..] => {
                        self.trend(self.subject, Same, 1)
                    }
                    _ if is_last => self.trend(noun, Same, 1),
                    _ => Ok(Some(1)),
                }
            }
            _ => Ok(None),
        }
    }

    /// Where the run goes, and the words that are claims by themselves.
    fn motion(&mut self, terms: &[Term]) -> Read<Option<usize>> {
        use Term::*;
        let role = self.clause.role;
        self.clause.role = match terms {
            [Toward, Says(Claim::Diverges), ..] => role,
            [Toward, ..] => {
                self.say(Claim::Distance(self::Trend::Down));
                Role::Level
            }
            [Away, Toward | Trend(self::Trend::Same), ..] => role,
            [Away, ..] => {
                self.say(Claim::Distance(self::Trend::Up));
                Role::Level
            }
            [Move, ..] => {
                self.clause.bare = Some(not(Claim::Still));
                Role::Destination
            }
            [Reach, ..] => {
                self.clause.bare = Some(Claim::Reaches);
                Role::Destination
            }
            [About, Value(_), ..] if role != Role::None && self.clause.bare.is_none() => role,
            [About, ..] => {
                if role == Role::Destination {
                    self.say(Claim::Oscillates);
                }
                Role::Level
            }
            [From, Minimum, ..] if role == Role::Destination => {
                self.say(Claim::Distance(self::Trend::Up));
                Role::Level
            }
            [From, Start, ..] => {
                self.clause.role = if role == Role::Destination { role } else { Role::None };
                return Ok(Some(2));
            }
            [From, Value(_) | Name(_), ..]
                if role != Role::Level
                    || !self.clause.claims.iter().any(|claim| matches!(claim, Claim::Distance(_))) =>
            {
                Role::Origin
            }
            [From, ..] => role,
            [By, ..]
                if matches!(terms.get(1), Some(Value(_) | About | Noun(self::Noun::Distance | self::Noun::Loss))) =>
            {
                Role::Factor
            }
            [By, ..] => role,
            [Start | Already, ..] if role == Role::None || role == Role::Start => Role::Start,
            [Start | Already, ..] => role,
            [AtOnce, ..] => {
                self.clause.is_at_once = true;
                role
            }
            [Minimum, ..] => {
                match role {
                    Role::Start => self.say(Claim::StartsAtMinimum),
                    Role::Destination => self.say(Claim::Reaches),
                    Role::None if self.clause.denied_from.is_some() => self.say(Claim::Reaches),
                    // "w₁ = 3, which is the minimum".
                    Role::None => {
                        let earlier =
                            self.clause.claims.last().or(self.statements.last().and_then(|last| last.claims.last()));
                        let is_alone = self.clause.claims.is_empty() && terms.get(1).is_none_or(ends_clause);
                        match earlier {
                            Some(&Claim::At(step, _)) => self.say(Claim::Arrives(step as f64)),
                            Some(Claim::Level(..) | Claim::GoesTo(_) | Claim::Visits(_)) => {}
                            _ if is_alone && self.clause.named != Some(self::Noun::Distance) => {
                                self.say(Claim::Reaches)
                            }
                            _ => {}
                        }
                    }
                    _ => {}
                }
                Role::Level
            }
            [Says(claim), ..] => {
                let claim = match claim {
                    Claim::Converges | Claim::WellChosen if role == Role::Start && self.topic != Topic::Remedy => {
                        Claim::StartsAtMinimum
                    }
                    Claim::Plummets if self.subject == self::Noun::Loss => Claim::Is(Behavior::Unbounded),
                    Claim::Oscillates if self.clause.named == Some(self::Noun::Loss) => Claim::LossOscillates,
                    // The loss and the distance keep to one direction even where the iterates swing.
                    Claim::Monotone | Claim::Steady
                        if matches!(self.clause.named, Some(self::Noun::Loss | self::Noun::Distance)) =>
                    {
                        Claim::Gradual
                    }
                    claim => claim.clone(),
                };
                let takes_level = matches!(
                    claim,
                    Claim::Converges
                        | Claim::Overshoots
                        | Claim::Oscillates
                        | Claim::Diverges
                        | Claim::Stuck
                        | Claim::Still
                );
                let is_travel = role == Role::None && matches!(claim, Claim::Slow | Claim::Monotone);
                self.clause.role = if takes_level {
                    Role::Level
                } else if is_travel && !self.has_advised {
                    Role::Destination
                } else {
                    role
                };
                return self.said(claim, 1);
            }
            _ => return Ok(None),
        };
        Ok(Some(1))
    }
}
