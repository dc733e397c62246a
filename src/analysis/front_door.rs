//! The analyses as methods of a [`Problem`], for callers in Rust. No limit applies to them.

use super::bound::{Bound, stability_bound};
use super::compare::{Comparison, Entrant, compare};
use super::gradient::{Derivatives, derivatives};
use super::landscape::{Landscape, landscape};
use super::phase_map::{Axis, PhaseMap, phase_map};
use super::sweep::{Sweep, sweep};
use super::trajectory::{Classification, Judging, Trajectory, classify, trajectory};
use super::verdict::Starts;
use crate::budget::Budget;
use crate::descent::{Noise, Optimizer, Problem, Wanted};
use crate::error::{Code, Result, invalid};
use crate::number::{Number, Scalar, positive};

fn checked(rate: impl Into<Number>) -> Result<Number> {
    let rate = rate.into();
    positive(&rate, "learning_rate").map(|()| rate)
}

/// Each of these fails if the problem does not hold together, such as with a start of the wrong length.
impl Problem {
    fn checked(&self) -> Result<&Self> {
        let (given, needed) = (self.start.len(), self.loss.size());
        if given != needed || needed == 0 {
            let detail = format!("The start has {given} entries, and the loss {needed} parameters. Give one for each.");
            return Err(Code::DimensionMismatch.because(detail).at("start"));
        }
        if !self.start.iter().all(|w| w.value().is_finite()) {
            return Err(invalid("start", "Every entry must be finite."));
        }
        if matches!(self.noise, Some(Noise::Minibatch { size, .. }) if size == 0 || self.loss.objective().rows().is_none())
        {
            return Err(invalid("noise", "A minibatch is one or more rows of a table."));
        }
        Ok(self)
    }

    /// Makes `steps` updates, and returns every point, what the run did and what the rate does.
    ///
    /// ```
    /// use stepsize::{Case, Formula, Problem};
    ///
    /// let run = Problem::new("w^2".parse::<Formula>()?).run(1.5, 3)?;
    /// assert_eq!(run.series.parameter("w"), Some(&[1.0, -2.0, 4.0, -8.0][..]));
    /// assert_eq!(run.verdict.unwrap().case, Some(Case::F));
    /// # Ok::<(), stepsize::Error>(())
    /// ```
    pub fn run(&self, rate: impl Into<Number>, steps: usize) -> Result<Trajectory> {
        let problem = self.checked()?.clone().steps(steps);
        let wanted = Wanted::points(steps.saturating_add(2));
        trajectory(&problem, &checked(rate)?, wanted, Judging::Wanted, &Budget::unlimited())
    }

    /// What a rate does in the end, and what to do about it.
    pub fn classify(&self, rate: impl Into<Number>) -> Result<Classification> {
        classify(self.checked()?, &checked(rate)?, Starts::Given, &Budget::unlimited())
    }

    /// Which rates converge. A built-in adaptive rule has no such bound, which is an error.
    pub fn stability_bound(&self) -> Result<Bound> {
        stability_bound(self.checked()?, 2, &Budget::unlimited())
    }

    /// Makes a run at each rate, labels it, and recommends a rate. With no rates it chooses a ladder of its own.
    pub fn sweep(&self, rates: impl IntoIterator<Item = impl Into<Number>>) -> Result<Sweep> {
        let rates: Vec<Number> = rates.into_iter().map(checked).collect::<Result<_>>()?;
        sweep(self.checked()?, Some(rates).filter(|rates| !rates.is_empty()), None, &Budget::unlimited())
    }

    /// A fair race: each optimiser runs at its own best rate.
    pub fn compare(&self, optimizers: impl IntoIterator<Item = impl Into<Optimizer>>) -> Result<Comparison> {
        let entrant = |optimizer| Entrant { label: None, problem: self.clone().optimizer(optimizer), rate: None };
        let entrants: Vec<Entrant> = optimizers.into_iter().map(entrant).collect();
        if entrants.is_empty() {
            return Err(invalid("runs", "Name at least one optimiser."));
        }
        compare(
            self.checked()?,
            &entrants,
            Wanted::points(self.steps.saturating_add(2)),
            Judging::Wanted,
            &Budget::unlimited(),
        )
    }

    /// How runs end over a grid of two settings. `rate` is needed unless an axis varies it.
    pub fn phase_map(&self, rate: Option<f64>, x: Axis, y: Axis) -> Result<PhaseMap> {
        phase_map(self.checked()?, rate.map(Number::typed).as_ref(), [x, y], &Budget::unlimited())
    }

    /// The loss over the first two parameters, around the start and the minimum.
    pub fn landscape(&self) -> Result<Landscape> {
        landscape(self.checked()?, None, None, &Budget::unlimited())
    }

    /// The gradient and the Hessian at the start.
    pub fn derivatives(&self) -> Result<Derivatives> {
        derivatives(self.checked()?, None, &Budget::unlimited())
    }
}
