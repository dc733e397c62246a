//! Phrases about sizes and changes, in the run or to its rate.

use super::{Parser, Role, ends_clause, is_amount, not};
use crate::homework::answer::words::claim::{Amount, Claim, Remedy, Trend};
use crate::homework::answer::words::lexicon::{Noun, Term};
use crate::homework::answer::words::{Tense, Topic};
use crate::homework::answer::{Read, Unreadable};

impl Parser {
    /// "Too large", "tiny steps", "becomes huge".
    pub(super) fn size(&mut self, terms: &[Term]) -> Read<Option<usize>> {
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
    pub(super) fn change(&mut self, terms: &[Term]) -> Read<Option<usize>> {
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
}
