//! What an update rule is.

use super::update::Update;
use crate::descent::optimizer::{Family, Optimizer, Setting};
use crate::descent::recurrence::Recurrence;
use crate::number::{Row, Scalar};

/// An update rule. The loop owns its settings and its memory, so the rule itself is one pure function.
///
/// ```
/// use stepsize::{Entry, Formula, Method, Problem, Rule, Scalar, Update};
///
/// /// A step of the same length whatever the slope.
/// struct SignDescent;
///
/// impl Rule for SignDescent {
///     const NAME: &str = "sign";
///
///     fn update<T: Scalar, const N: usize>(update: Update<T, N>) -> bool {
///         update.each(|Entry { w, g, rate }, [], []| (w - rate * g.sign(), []))
///     }
/// }
///
/// let problem = Problem::new("w^2".parse::<Formula>()?).optimizer(Method::of::<SignDescent>());
/// assert_eq!(problem.run(0.25, 2)?.outcome.point.parameters.values, [0.5]);
/// # Ok::<(), stepsize::Error>(())
/// ```
pub trait Rule: 'static {
    /// Its name in a request.
    const NAME: &str;
    /// Its name in a sentence.
    const TITLE: &str = Self::NAME;
    /// Its numeric settings, in the order in which [`Update::each`] passes them.
    const SETTINGS: &[Setting] = &[];
    /// How many numbers it remembers for each parameter. They start at zero.
    const MEMORY: usize = 0;
    /// Whether the first of those is a momentum, which the guard clears when it undoes an update.
    const HAS_MOMENTUM: bool = false;
    /// What kind of analysis it allows. The default assumes nothing.
    const FAMILY: Family = Family::Unknown;
    /// The name and the meaning of its one true-or-false setting.
    #[doc(hidden)]
    const SWITCH: Option<(&str, &str)> = None;
    /// How many numbers it keeps for the whole run. They follow the settings.
    #[doc(hidden)]
    const COUNTERS: usize = 0;
    /// Why a finite gradient can give an update of NaN.
    #[doc(hidden)]
    const FAILURE: Option<&str> = None;

    /// Proposes the next point, and returns what [`Update::each`] does.
    ///
    /// `T` is a double or a fraction, and `N` runs are updated at once; the rule is written for one parameter of one run.
    fn update<T: Scalar, const N: usize>(update: Update<T, N>) -> bool;

    /// How it moves along each direction of a quadratic, if that is linear. Verdicts and bounds are then exact.
    fn recurrence(_optimizer: &Optimizer) -> Option<Recurrence> {
        None
    }

    /// Sets what does not start at zero.
    #[doc(hidden)]
    fn begin<T: Scalar, const N: usize>(
        _optimizer: &Optimizer,
        _settings: &mut [Row<T, N>],
        _memory: &mut [Row<T, N>],
    ) {
    }
}
