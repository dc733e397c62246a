//! The names that a formula in an answer may use.

use crate::homework::answer::{Constants, Layout};
use crate::number::Scalar;

#[rustfmt::skip]
const RATE_NAMES: [&str; 14] =
    ["eta", "alpha", "lr", "gamma", "epsilon", "lambda", "mu", "rho", "tau", "rate", "learning_rate", "step_size", "stepsize", "a"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Source {
    Point(usize),
    Start(usize),
    Rate,
    Step,
    Fixed(f64),
}

/// What the variables stand for in one trial. What is NaN or empty makes a formula that uses it fail.
#[derive(Clone, Copy)]
pub struct Values<'a> {
    pub point: &'a [f64],
    pub start: &'a [f64],
    pub rate: f64,
    pub step: f64,
}

/// Names, and where each takes its value from. The first meaning of a name stands.
#[derive(Clone, Debug, Default)]
pub struct Variables(Vec<(String, Source)>);

impl Variables {
    fn with(mut self, names: impl IntoIterator<Item = (String, Source)>) -> Self {
        for (name, source) in names {
            if !self.0.iter().any(|(known, _)| *known == name) {
                self.0.push((name, source));
            }
        }
        self
    }

    fn with_constants(self, constants: &Constants) -> Self {
        self.with(
            constants.names.iter().cloned().zip(constants.values.iter().map(|value| Source::Fixed(value.value()))),
        )
    }

    /// The parameters' names with an ending, such as `w_t` or `w0`.
    fn with_marked(self, layout: &Layout, ending: &str, source: fn(usize) -> Source) -> Self {
        let plain = layout.vocabulary().into_iter().filter(|(name, _)| !name.ends_with(|c: char| c.is_ascii_digit()));
        self.with(plain.map(|(name, place)| (name + ending, source(place))))
    }

    /// For a formula in these names, each an entry of the point.
    pub fn in_names(names: impl IntoIterator<Item = (String, usize)>, constants: &Constants) -> Self {
        Self::default()
            .with_constants(constants)
            .with(names.into_iter().map(|(name, place)| (name, Source::Point(place))))
    }

    pub fn of_update(layout: &Layout, constants: &Constants) -> Self {
        let endings = ["_t", "_k", "_n", "_i", "_old", "_prev", "_current"].into_iter();
        let point = endings.fold(Self::in_names(layout.vocabulary(), constants), |all, ending| {
            all.with_marked(layout, ending, Source::Point)
        });
        point.with_marked(layout, "0", Source::Start).with(RATE_NAMES.map(|name| (name.into(), Source::Rate)))
    }

    pub fn of_iterate(layout: &Layout, constants: &Constants) -> Self {
        let steps = ["t", "k", "n", "i"].into_iter().filter(|name| !constants.names.iter().any(|own| own == name));
        let rates = RATE_NAMES.into_iter().filter(|name| name.len() > 1).map(|name| (name.into(), Source::Rate));
        let step = Self::default().with(steps.map(|name| (name.into(), Source::Step)));
        step.with_constants(constants).with(rates).with_marked(layout, "0", Source::Start)
    }

    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|(name, _)| name.clone()).collect()
    }

    pub fn rate_name(&self) -> &str {
        self.0.iter().find(|(_, source)| *source == Source::Rate).map_or("eta", |(name, _)| name)
    }

    pub fn inputs(&self, values: Values) -> Vec<f64> {
        let value = |(_, source): &(String, Source)| match *source {
            Source::Point(place) => values.point.get(place).copied().unwrap_or(f64::NAN),
            Source::Start(place) => values.start[place],
            Source::Rate => values.rate,
            Source::Step => values.step,
            Source::Fixed(value) => value,
        };
        self.0.iter().map(value).collect()
    }

    /// The inputs for one update from `point`.
    pub fn at_point(&self, point: &[f64], rate: f64) -> Vec<f64> {
        self.inputs(Values { point, start: point, rate, step: f64::NAN })
    }
}
