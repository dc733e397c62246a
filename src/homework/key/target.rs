//! A key that is numbers, beside what each wrong method gives.

use super::Mark;
use crate::homework::answer::Entries;
use crate::homework::mistake::{Coverage, Mistake, Mistakes};
use crate::homework::tolerance::{Band, Bands, Tolerance};
use crate::number::{Number, Scalar};

pub struct Wrong {
    pub mistake: Mistake,
    pub bands: Bands,
    /// Whether it differs from the right answer.
    pub is_telling: bool,
}

/// Which wrong methods may explain an answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Among {
    /// Those that differ from the right one here.
    Telling,
    All,
}

pub struct Target {
    pub key: Bands,
    /// Other answers that are as right.
    pub others: Vec<Bands>,
    pub tolerance: Tolerance,
    pub wrong: Vec<Wrong>,
}

impl Target {
    pub fn new(key: Vec<Number>, tolerance: Tolerance) -> Self {
        Self { key: tolerance.around_each(key), others: Vec::new(), tolerance, wrong: Vec::new() }
    }

    /// Adds what a wrong method gives.
    pub fn add(&mut self, mistake: Mistake, values: Vec<Number>) {
        if values.iter().all(|value| value.value().is_finite()) {
            let is_telling = !self.key.accept(&values);
            self.wrong.push(Wrong { mistake, bands: self.tolerance.around_each(values), is_telling });
        }
    }

    pub fn centre(&self) -> Vec<Number> {
        self.key.0.iter().map(|band| band.centre.clone()).collect()
    }

    pub fn coverage(&self) -> Coverage {
        let negated: Vec<Number> = self.centre().into_iter().map(|entry| -entry).collect();
        let replayed = self.wrong.iter().map(|wrong| Coverage::of(wrong.mistake, wrong.is_telling));
        replayed.chain([Coverage::of(Mistake::SignLost, !self.key.accept(&negated))]).collect()
    }

    /// The mistakes that give `answer`.
    pub fn explain(&self, answer: &[Number], among: Among) -> Mistakes {
        let replayed =
            self.wrong.iter().filter(|wrong| (wrong.is_telling || among == Among::All) && wrong.bands.accept(answer));
        let has_size = self.key.each(answer, |band, entry| band.accepts(entry) || band.accepts(&-entry.clone()));
        let is_rounding =
            |band: &Band, entry: &Number| band.accepts(entry) || (!band.reach.is_zero() && band.rounds_to(entry));
        replayed.map(|wrong| wrong.mistake).collect::<Mistakes>()
            | Mistakes::when(has_size, Mistake::SignLost)
            | Mistakes::when(self.key.each(answer, is_rounding), Mistake::TooFewDigits)
    }

    pub fn mark(&self, entries: &Entries<Number>) -> Mark {
        if entries.readings().any(|answer| self.others.iter().chain([&self.key]).any(|key| key.accept(&answer))) {
            return Mark::right();
        }
        Mark::wrong(entries.readings().fold(Mistakes::NONE, |all, answer| all | self.explain(&answer, Among::Telling)))
    }
}
