//! A [`Rule`] as a value.

use std::any::Any;
use std::fmt;

use super::Method;
use super::rule::Rule;
use super::update::Update;
use crate::descent::optimizer::{Family, Optimizer, Setting};
use crate::descent::problem::Problem;
use crate::descent::recurrence::Recurrence;
use crate::descent::state::State;
use crate::number::{Number, Row, Scalar, WIDE};

/// A rule's update for one kind of number and one width: from the gradient to whether the proposal is finite.
pub type Kernel<T, const N: usize> = fn(&Problem, &mut State<T, N>, &[Row<T, N>]) -> bool;
type Begin<T, const N: usize> = fn(&Optimizer, &mut State<T, N>) -> Kernel<T, N>;

fn begin<R: Rule, T: Scalar, const N: usize>(optimizer: &Optimizer, state: &mut State<T, N>) -> Kernel<T, N> {
    // A run that is resumed has its counters and its memory already.
    if state.step == 0 {
        state.settings.extend(Row::zeros(R::COUNTERS));
        state.memory = Row::zeros(R::MEMORY * state.point.len());
        R::begin(optimizer, &mut state.settings, &mut state.memory);
    }
    |problem, state, gradient| R::update(Update { problem, state, gradient })
}

/// A rule's constants and functions, with its type erased.
pub struct Definition {
    name: &'static str,
    title: &'static str,
    settings: &'static [Setting],
    switch: Option<(&'static str, &'static str)>,
    family: Family,
    has_momentum: bool,
    /// Its numbers for the whole run, and for each parameter.
    keeps: (usize, usize),
    failure: Option<&'static str>,
    recurrence: fn(&Optimizer) -> Option<Recurrence>,
    begin: (Begin<f64, 1>, Begin<f64, WIDE>, Begin<Number, 1>),
}

impl Definition {
    pub(super) fn of<R: Rule>() -> &'static Self {
        &const {
            Self {
                name: R::NAME,
                title: R::TITLE,
                settings: R::SETTINGS,
                switch: R::SWITCH,
                family: R::FAMILY,
                has_momentum: R::HAS_MOMENTUM,
                keeps: (R::COUNTERS, R::MEMORY),
                failure: R::FAILURE,
                recurrence: R::recurrence,
                begin: (begin::<R, _, _>, begin::<R, _, _>, begin::<R, _, _>),
            }
        }
    }
}

impl PartialEq for Definition {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name)
    }
}

/// Declares [`Method`] from the list of the built-in rules.
macro_rules! methods {
    ($($variant:ident => $rule:ty,)+) => {
        /// An update rule: one that is built in, or by [`Method::of`] one of your own.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Method {
            $(#[doc = concat!("The built-in rule ", stringify!($variant), ".")] $variant,)+
            #[doc(hidden)]
            Other(&'static method::Definition),
        }

        impl Method {
            /// The built-in rules.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            fn definition(self) -> &'static method::Definition {
                match self {
                    $(Self::$variant => method::Definition::of::<$rule>(),)+
                    Self::Other(definition) => definition,
                }
            }
        }
    };
}
pub(super) use methods;

impl Method {
    /// A rule of your own.
    pub fn of<R: Rule>() -> Self {
        Self::Other(Definition::of::<R>())
    }

    /// Its name in a request.
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    /// Its name in a sentence.
    pub fn title(self) -> &'static str {
        self.definition().title
    }

    /// Its numeric settings.
    pub fn settings(self) -> &'static [Setting] {
        self.definition().settings
    }

    pub(crate) fn family(self) -> Family {
        self.definition().family
    }

    /// The name and the meaning of the rule's one true-or-false setting.
    pub(crate) fn switch(self) -> Option<(&'static str, &'static str)> {
        self.definition().switch
    }

    pub(crate) fn has_momentum(self) -> bool {
        self.definition().has_momentum
    }

    /// How many numbers it keeps for the whole run, and for each parameter.
    pub(crate) fn keeps(self) -> (usize, usize) {
        self.definition().keeps
    }

    pub(crate) fn failure(self) -> Option<&'static str> {
        self.definition().failure
    }

    pub(crate) fn recurrence(self, optimizer: &Optimizer) -> Option<Recurrence> {
        (self.definition().recurrence)(optimizer)
    }

    /// Gives `state` the rule's first memory, and returns its update.
    pub(crate) fn begin<T: Scalar, const N: usize>(
        self,
        optimizer: &Optimizer,
        state: &mut State<T, N>,
    ) -> Kernel<T, N> {
        let (single, lanes, in_fractions) = &self.definition().begin;
        let layouts: [&dyn Any; 3] = [single, lanes, in_fractions];
        let begin = layouts.into_iter().find_map(|begin| begin.downcast_ref::<Begin<T, N>>());
        begin.expect("runs are made in these three layouts alone")(optimizer, state)
    }
}
