//! Which wrong methods a wrong answer shows.

use super::{Key, Mark, Marking};
use crate::homework::answer::{Entries, Reading};
use crate::homework::replay::Quantity;
use crate::homework::task::Task;
use crate::homework::wrong_method::{Extent, Slope, WrongMethod};
use crate::homework::{Mistake, Mistakes};
use crate::number::{Number, Scalar};

/// What a named slip multiplies the gradient by, and how far it reaches.
fn named(mistake: Mistake, task: &Task) -> Option<(Number, Extent)> {
    let rows = task.loss().design().map(|model| Number::typed(model.rows() as f64));
    // A table's loss is written with a half or without.
    let of_factor = if rows.is_some() { Extent::Loss } else { Extent::Gradient };
    Some(match mistake {
        Mistake::GradientHalved => (Number::typed(0.5), of_factor),
        Mistake::GradientDoubled => (Number::typed(2.0), of_factor),
        Mistake::SumForMean => (rows?, Extent::Loss),
        Mistake::MeanForSum => (Number::one() / rows?, Extent::Loss),
        Mistake::Ascent => (-Number::one(), Extent::Update),
        Mistake::RateOmitted => (Number::one() / task.given_rate()?.clone(), Extent::Step),
        _ => return None,
    })
}

impl Marking<'_, '_> {
    /// The method that has these slopes at `places`, and elsewhere those of the student's latest.
    fn method(
        &self,
        places: &[usize],
        own: impl IntoIterator<Item = Slope>,
        extent: Extent,
        is_named: bool,
    ) -> WrongMethod {
        let right = || vec![Slope::Scaled(Number::one()); self.task.loss().size()];
        let mut slopes = self.work.methods.last().map_or_else(right, |latest| latest.slopes.clone());
        places.iter().zip(own).for_each(|(&place, slope)| slopes[place] = slope);
        WrongMethod { slopes, extent, is_named }
    }

    /// The methods of those mistakes that reach at least as far as `least`.
    fn named_methods(&self, mistakes: Mistakes, least: Extent) -> Vec<WrongMethod> {
        let everywhere: Vec<usize> = (0..self.task.loss().size()).collect();
        let mut methods = Vec::new();
        for (factor, extent) in
            mistakes.iter().filter_map(|mistake| named(mistake, self.task)).filter(|(_, extent)| *extent >= least)
        {
            let scaled = || std::iter::repeat(Slope::Scaled(factor.clone()));
            if self.question.layout.places.len() < everywhere.len() {
                methods.push(self.method(&self.question.layout.places, scaled(), extent, true));
            }
            methods.push(self.method(&everywhere, scaled(), extent, true));
        }
        methods
    }

    /// A wrong value of the gradient may come from a wrong factor, or from a wrong term.
    fn of_gradient(&self, entries: &Entries<Number>, truth: &[Number], mistakes: Mistakes) -> Vec<WrongMethod> {
        let places = &self.question.layout.places;
        let is_sign_lost = mistakes.contains(Mistake::SignLost);
        let factor = |(said, truth): (&Number, &Number)| match said.clone() / truth.clone() {
            _ if truth.is_zero() => Slope::Shifted(said.value()),
            ratio if is_sign_lost => Slope::Scaled(Number::typed(ratio.value().signum())),
            ratio => Slope::Scaled(ratio),
        };
        let offset = |(said, truth): (&Number, &Number)| Slope::Shifted(said.value() - truth.value());
        let mut methods = Vec::new();
        for said in entries.readings().filter(|said| !said.iter().all(Number::is_zero)) {
            methods.push(self.method(places, said.iter().zip(truth).map(offset), Extent::Gradient, false));
            methods.push(self.method(places, said.iter().zip(truth).map(factor), Extent::Gradient, is_sign_lost));
        }
        methods
    }

    fn shown_by(&self, reading: &Reading, mistakes: Mistakes) -> Vec<WrongMethod> {
        let layout = &self.question.layout;
        let least = match &self.question.key {
            Key::Run(key) if key.quantity == Quantity::Gradient => Extent::Gradient,
            Key::Run(key) if key.quantity == Quantity::Loss => Extent::Loss,
            Key::Formula(key) if key.is_of_method() => Extent::Step,
            Key::Multiplier(_) => Extent::Step,
            _ => return Vec::new(),
        };
        let methods = self.named_methods(mistakes, least);
        match (&self.question.key, reading) {
            _ if !methods.is_empty() => methods,
            (Key::Run(key), Reading::Numbers(entries)) if key.quantity == Quantity::Gradient => {
                let loss = self.task.loss();
                let own = self
                    .work
                    .iterate_at(self.question.task, key.first)
                    .and_then(|point| key.near(loss, &mut loss.probe(), &point, 0.0));
                let truth = own.map_or(key.targets[0].centre(), |own| layout.pick(&own));
                self.of_gradient(entries, &truth, mistakes)
            }
            (Key::Multiplier(key), Reading::Numbers(entries)) => {
                let is_sign_lost = mistakes.contains(Mistake::SignLost);
                let right = key.target.centre().swap_remove(0);
                let said = if is_sign_lost { -right.clone() } else { entries.values[0].clone() };
                let factor = (Number::one() - said.clone()) / (Number::one() - right);
                // A multiplier of 0 leads to the minimum throughout.
                let leads_on = factor.value().is_finite() && !said.is_zero();
                let method =
                    self.method(&key.places, std::iter::repeat(Slope::Scaled(factor)), Extent::Update, is_sign_lost);
                leads_on.then_some(method).into_iter().collect()
            }
            (Key::Formula(key), Reading::Formulas(entries)) => {
                let method = |formulas: Vec<_>| {
                    let (slopes, extent) = key.as_slopes(formulas, self.task);
                    self.method(&layout.places, slopes, extent, false)
                };
                entries.readings().map(method).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Notes the methods that a wrong answer shows, for later answers to follow from.
    pub(super) fn learn(&mut self, reading: &Reading, mark: &Mark) {
        let methods = self.shown_by(reading, mark.mistakes);
        let leading_on = methods.into_iter().filter(|method| method.is_named || !method.is_idle(self.task));
        self.work.adopt(leading_on.collect());
    }
}
