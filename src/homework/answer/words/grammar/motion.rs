//! Phrases about where the run goes.

use super::{Parser, Role, ends_clause, not};
use crate::analysis::Behavior;
use crate::homework::answer::Read;
use crate::homework::answer::words::Topic;
use crate::homework::answer::words::claim::{Claim, Trend};
use crate::homework::answer::words::lexicon::{Noun, Term};

impl Parser {
    /// Where the run goes, and the words that are claims by themselves.
    pub(super) fn motion(&mut self, terms: &[Term]) -> Read<Option<usize>> {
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
