//! The list of update rules, with their settings and each framework's defaults.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::rules::{self, Rule};
use crate::loss::Loss;
use crate::number::{Number, Scalar};

/// Whose defaults and whose form of each rule to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Convention {
    #[default]
    Pytorch,
    Keras,
    Optax,
    D2l,
}

/// A numeric setting of a rule. None may be negative.
#[derive(Debug)]
pub struct Setting {
    pub name: &'static str,
    pub description: &'static str,
    /// For each [`Convention`], in its order.
    pub defaults: [f64; 4],
    pub is_below_one: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Gd,
    Momentum,
    Nesterov,
    Adagrad,
    Rmsprop,
    Adam,
    Adamw,
    Newton,
    Preconditioned,
}

/// What kind of analysis a rule allows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Plain,
    Momentum,
    Adaptive,
    /// Gradient descent after a change of coordinates.
    Rescaled,
}

impl Method {
    pub const ALL: [Self; 9] = [
        Self::Gd,
        Self::Momentum,
        Self::Nesterov,
        Self::Adagrad,
        Self::Rmsprop,
        Self::Adam,
        Self::Adamw,
        Self::Newton,
        Self::Preconditioned,
    ];

    fn facts(self) -> (&'static str, Family, &'static [Setting]) {
        match self {
            Self::Gd => ("gd", Family::Plain, &[]),
            Self::Momentum => ("momentum", Family::Momentum, &rules::momentum::SETTINGS),
            Self::Nesterov => ("nesterov", Family::Momentum, &rules::momentum::SETTINGS),
            Self::Adagrad => ("adagrad", Family::Adaptive, &rules::root_scaled::ADAGRAD),
            Self::Rmsprop => ("rmsprop", Family::Adaptive, &rules::root_scaled::RMSPROP),
            Self::Adam => ("adam", Family::Adaptive, &rules::adam::SETTINGS[..3]),
            Self::Adamw => ("adamw", Family::Adaptive, &rules::adam::SETTINGS),
            Self::Newton => ("newton", Family::Rescaled, &[]),
            Self::Preconditioned => ("preconditioned", Family::Rescaled, &[]),
        }
    }

    pub fn name(self) -> &'static str {
        self.facts().0
    }

    pub fn family(self) -> Family {
        self.facts().1
    }

    pub fn settings(self) -> &'static [Setting] {
        self.facts().2
    }

    /// The name and the meaning of the rule's one true-or-false setting.
    pub fn switch(self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::Momentum => Some(("averaged", "Make the velocity a running average: v = βv + (1 − β)g.")),
            Self::Nesterov => Some(("lookahead", "Use the textbook form, which takes the gradient at w + βv.")),
            _ => None,
        }
    }
}

/// An update rule with all its settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Optimizer {
    pub method: Method,
    pub convention: Convention,
    /// In the order of [`Method::settings`].
    pub settings: Vec<Number>,
    /// The value of [`Method::switch`].
    pub switch: bool,
    /// Adam's. No request turns it off; a student may forget it.
    pub corrects_bias: bool,
}

impl Optimizer {
    pub fn with_defaults(method: Method, convention: Convention) -> Self {
        let settings =
            method.settings().iter().map(|setting| Number::typed(setting.defaults[convention as usize])).collect();
        Self { method, convention, settings, switch: false, corrects_bias: true }
    }

    pub fn looks_ahead(&self) -> bool {
        self.method == Method::Nesterov && self.switch
    }

    pub(super) fn rule<'a, T: Scalar, const N: usize>(&self, loss: &'a Loss) -> Box<dyn Rule<T, N> + 'a> {
        match self.method {
            Method::Gd => Box::new(rules::plain::Plain),
            Method::Momentum | Method::Nesterov => Box::new(rules::momentum::Momentum::new(self)),
            Method::Adagrad | Method::Rmsprop => Box::new(rules::root_scaled::RootScaled::new(self)),
            Method::Adam | Method::Adamw => Box::new(rules::adam::Adam::new(self)),
            Method::Newton | Method::Preconditioned => Box::new(rules::newton::Newton::new(self, loss)),
        }
    }
}
