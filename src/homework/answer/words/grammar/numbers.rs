//! Phrases with numbers: comparisons, counts of steps, and the objects of verbs.

use super::{Parser, Role, amount, is_amount};
use crate::homework::answer::words::claim::{Amount, Claim, Relation, Trend};
use crate::homework::answer::words::lexicon::{Noun, Term};
use crate::homework::answer::words::{Tense, Topic};
use crate::homework::answer::{Read, Unreadable};

impl Parser {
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
    pub(super) fn comparison(&mut self, terms: &[Term]) -> Read<Option<usize>> {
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
    pub(super) fn count(&mut self, terms: &[Term]) -> Read<Option<usize>> {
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
            // Any other count of points is no place, and cannot be checked.
            [Value(count), Noun(Point), ..] if is_count(count) => Err(Unreadable::Uncheckable),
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
                let subject = self.subject;
                let value = value.clone();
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
}
