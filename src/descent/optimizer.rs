//! An update rule with its settings, and each framework's defaults.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::recurrence::Recurrence;
use super::rules::Method;
use crate::error::{Code, Result, listed, quoted};
use crate::number::{Number, Scalar, brief};

/// Whose defaults and whose form of each rule to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Convention {
    /// `torch.optim`.
    #[default]
    Pytorch,
    /// `keras.optimizers`.
    Keras,
    /// Optax, for JAX.
    Optax,
    /// The book Dive into Deep Learning.
    D2l,
}

/// A numeric setting of a rule. None may be negative.
#[derive(Debug)]
pub struct Setting {
    /// Its name in a request.
    pub name: &'static str,
    /// What it does, in a sentence.
    pub description: &'static str,
    /// For each [`Convention`], in its order.
    pub defaults: [f64; 4],
    is_below_one: bool,
    /// Whether a stage applies it, and not the rule.
    is_staged: bool,
}

impl Setting {
    /// A rule that lists it last among its settings gets weight decay, and need not read it.
    pub const WEIGHT_DECAY: Self = Self {
        is_staged: true,
        ..Self::amount(
            "weight_decay",
            "Adds this times the parameter to its slope. In the Keras convention, each step takes the rate times that off the parameter instead.",
            [0.0; 4],
        )
    };

    pub(crate) const fn decoupled_decay(defaults: [f64; 4]) -> Self {
        Self::amount("weight_decay", "Each step also takes the rate times this times the parameter off it.", defaults)
    }

    /// One that may be any number from zero up.
    pub const fn amount(name: &'static str, description: &'static str, defaults: [f64; 4]) -> Self {
        Self { name, description, defaults, is_below_one: false, is_staged: false }
    }

    /// One that must be below 1, such as the share of an average that is kept.
    pub const fn share(name: &'static str, description: &'static str, defaults: [f64; 4]) -> Self {
        Self { name, description, defaults, is_below_one: true, is_staged: false }
    }

    pub(crate) fn check(&self, value: f64) -> Result<()> {
        if value >= 0.0 && (value < 1.0 || !self.is_below_one) {
            return Ok(());
        }
        let range =
            if self.is_below_one { "at least 0 and below 1, or the past would never fade" } else { "0 or more" };
        Err(Code::InvalidValue.because(format!("`{}` is {}. It must be {range}.", self.name, brief(value))))
    }
}

/// What kind of analysis a rule allows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    /// Each step is the rate times the gradient.
    Plain,
    /// The same, smoothed over steps.
    Momentum,
    /// Steps are about as long as the rate, whatever the slope, so runs never quite rest.
    Adaptive,
    /// Gradient descent after a change of coordinates.
    Rescaled,
    /// Nothing is assumed: verdicts and bounds come from runs alone.
    Unknown,
}

/// An update rule with all its settings.
///
/// ```
/// use stepsize::{Convention, Method, Optimizer};
///
/// let optimizer = Optimizer::with_defaults(Method::Momentum, Convention::Keras).with("beta", 0.5)?;
/// assert!(optimizer.with("beta", 1.0).is_err());
/// # Ok::<(), stepsize::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Optimizer {
    /// The rule.
    pub method: Method,
    /// Whose form of it.
    pub convention: Convention,
    /// In the order of [`Method::settings`].
    pub(crate) settings: Vec<Number>,
    /// The value of the rule's true-or-false setting.
    pub(crate) switch: bool,
    /// Adam's. No request turns it off; a student may forget it.
    pub(crate) corrects_bias: bool,
}

impl Default for Optimizer {
    fn default() -> Self {
        Method::Gd.into()
    }
}

impl From<Method> for Optimizer {
    fn from(method: Method) -> Self {
        Self::with_defaults(method, Convention::default())
    }
}

impl Optimizer {
    /// A rule as a framework has it.
    pub fn with_defaults(method: Method, convention: Convention) -> Self {
        let settings =
            method.settings().iter().map(|setting| Number::typed(setting.defaults[convention as usize])).collect();
        Self { method, convention, settings, switch: false, corrects_bias: true }
    }

    /// Changes one setting.
    ///
    /// # Errors
    /// If the rule has no such setting, or the value is out of its range.
    pub fn with(mut self, setting: &str, value: impl Into<Number>) -> Result<Self> {
        let (known, value) = (self.method.settings(), value.into());
        let place = self.place_of(setting).ok_or_else(|| {
            let names = listed(known.iter().map(|setting| setting.name), "and");
            Code::UnknownField.because(format!("There is no setting {}. This rule has {names}.", quoted(setting)))
        })?;
        known[place].check(value.value())?;
        self.settings[place] = value;
        Ok(self)
    }

    /// The value of a setting, if the rule has it.
    pub fn setting(&self, name: &str) -> Option<&Number> {
        self.settings.get(self.place_of(name)?)
    }

    pub(crate) fn place_of(&self, name: &str) -> Option<usize> {
        self.method.settings().iter().position(|setting| setting.name == name)
    }

    pub(crate) fn looks_ahead(&self) -> bool {
        self.method == Method::Nesterov && self.switch
    }

    /// Its settings with their values, but for a weight decay that is off.
    pub(crate) fn active_settings(&self) -> impl Iterator<Item = (&'static Setting, &Number)> {
        self.method
            .settings()
            .iter()
            .zip(&self.settings)
            .filter(|(setting, value)| !(setting.is_staged && value.is_zero()))
    }

    /// The weight decay that a stage applies, if any.
    pub(crate) fn weight_decay(&self) -> Option<&Number> {
        self.active_settings().find_map(|(setting, value)| setting.is_staged.then_some(value))
    }

    /// λ, where that decay makes runs settle on the minimum of the loss plus ½λ‖w‖².
    pub(crate) fn penalty(&self) -> Option<Number> {
        let decay = self.weight_decay()?.clone();
        match self.method.family() {
            _ if self.convention != Convention::Keras => Some(decay),
            Family::Plain => Some(decay),
            // The velocity adds up each gradient many times, and the decay only once.
            Family::Momentum if self.switch && !self.looks_ahead() => Some(decay),
            Family::Momentum => Some(decay * (Number::one() - self.settings[0].clone())),
            _ => None,
        }
    }

    /// Whether the setting at this place has a part in [`Optimizer::penalty`].
    pub(crate) fn shapes_penalty(&self, place: usize) -> bool {
        self.method.settings()[place].is_staged || (self.convention == Convention::Keras && self.penalty().is_some())
    }

    pub(crate) fn recurrence(&self) -> Option<Recurrence> {
        let decays_outside = self.convention == Convention::Keras && self.weight_decay().is_some();
        self.method.recurrence(self).filter(|_| !decays_outside || self.method.family() == Family::Plain)
    }
}
