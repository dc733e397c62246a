//! Everything about a run but its rate.

use std::ops::Range;
use std::sync::Arc;

use super::optimizer::{Family, Optimizer};
use super::rules::Method;
use super::schedule::Schedule;
use super::shaping::{Clip, LineSearch, Noise, Precision, Stop};
use super::snapshot::Snapshot;
use crate::budget::{Cost, RuleWork, RunShape};
use crate::error::{Code, Result, missing};
use crate::loss::{Loss, Penalised};
use crate::number::{Number, Scalar, positive};

/// A loss, a start, and how to descend: everything about a run but its rate.
///
/// ```
/// use stepsize::{Behavior, Formula, Problem, Rate};
///
/// let problem = Problem::new("24.5w^2".parse::<Formula>()?).start([1.0]);
/// assert_eq!(problem.classify("2/49".parse::<Rate>()?)?.verdict.behavior, Behavior::Edge);
/// # Ok::<(), stepsize::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) loss: Arc<Loss>,
    pub(crate) start: Vec<Number>,
    pub(crate) steps: usize,
    pub(crate) optimizer: Optimizer,
    pub(crate) schedule: Option<Schedule>,
    /// Whether an update that raises the loss is made again at half the rate.
    pub(crate) is_guarded: bool,
    pub(crate) noise: Option<Noise>,
    pub(crate) seed: u64,
    pub(crate) stop: Option<Stop>,
    pub(crate) clip: Option<Clip>,
    pub(crate) line_search: Option<LineSearch>,
    /// Factors on the rate for some runs of parameters, in order and apart.
    pub(crate) rate_scale: Vec<(Range<usize>, Number)>,
    pub(crate) precision: Precision,
    /// The loss with the penalty of the optimiser's weight decay. [`Problem::optimizer`] keeps it in step.
    pub(crate) penalised: Option<Arc<Loss>>,
    /// Where its one run goes on from, in place of the start.
    pub(crate) resume: Option<Arc<Snapshot>>,
}

impl Problem {
    /// Plain gradient descent on `loss`, for 1000 steps from a start of 1 for each parameter.
    pub fn new(loss: impl Into<Loss>) -> Self {
        let loss = Arc::new(loss.into());
        Self {
            start: vec![Number::one(); loss.size()],
            loss,
            steps: 1000,
            optimizer: Optimizer::default(),
            schedule: None,
            is_guarded: false,
            noise: None,
            seed: 0,
            stop: None,
            clip: None,
            line_search: None,
            rate_scale: Vec::new(),
            precision: Precision::default(),
            penalised: None,
            resume: None,
        }
    }

    /// Where runs begin: an entry for each parameter.
    #[must_use]
    pub fn start(self, start: impl IntoIterator<Item = impl Into<Number>>) -> Self {
        Self { start: start.into_iter().map(Into::into).collect(), ..self }
    }

    /// The updates in each run of a sweep or a map.
    #[must_use]
    pub fn steps(self, steps: usize) -> Self {
        Self { steps, ..self }
    }

    /// The update rule: a [`Method`](super::Method) with its defaults, or an [`Optimizer`] with settings.
    #[must_use]
    pub fn optimizer(self, optimizer: impl Into<Optimizer>) -> Self {
        let optimizer = optimizer.into();
        let penalised =
            optimizer.penalty().map(|strength| Arc::new(Penalised { bare: self.loss.clone(), strength }.into()));
        Self { optimizer, penalised, ..self }
    }

    /// Changes the rate as a run goes.
    #[must_use]
    pub fn schedule(self, schedule: Schedule) -> Self {
        Self { schedule: Some(schedule), ..self }
    }

    /// Makes the gradient noisy, with the draws that `seed` chooses.
    #[must_use]
    pub fn noise(self, noise: Noise, seed: u64) -> Self {
        Self { noise: Some(noise), seed, ..self }
    }

    /// Limits the gradient before the rule sees it.
    #[must_use]
    pub fn clip(self, clip: Clip) -> Self {
        Self { clip: Some(clip), ..self }
    }

    /// The precision in which a run stores its numbers.
    #[must_use]
    pub fn precision(self, precision: Precision) -> Self {
        Self { precision, ..self }
    }

    /// What runs really minimise: the loss, with any penalty that weight decay amounts to.
    pub(crate) fn goal(&self) -> &Loss {
        self.penalised.as_ref().unwrap_or(&self.loss)
    }

    /// Whether each update is linear in the true gradient, at a constant rate, as a closed form needs.
    pub(crate) fn is_plain(&self) -> bool {
        !self.changes_rate() && self.noise.is_none() && self.clip.is_none() && self.precision == Precision::Float64
    }

    /// Whether a run finds its own rate, which a bound on the one that was given then says nothing about.
    pub(crate) fn adapts_rate(&self) -> bool {
        self.is_guarded || self.line_search.is_some()
    }

    /// For an analysis that tries rates.
    pub(crate) fn refuse_varied_rate(&self) -> Result<()> {
        if !matches!(self.line_search, Some(LineSearch::Exact)) {
            return Ok(());
        }
        Err(Code::Unsupported
            .because("An exact line search ignores the rate, so there are no rates to compare.")
            .at("line_search"))
    }

    /// Whether updates may differ in their rate.
    pub(crate) fn changes_rate(&self) -> bool {
        self.schedule.is_some() || self.adapts_rate()
    }

    /// Parameters this close, relative to their size, differ only by rounding.
    pub(crate) fn rounding(&self) -> f64 {
        if self.precision == Precision::Float32 { 1e-6 } else { crate::number::ROUNDING }
    }

    /// All the parameters, in runs that share a factor on the rate.
    pub(crate) fn spans(&self) -> impl Iterator<Item = (Range<usize>, Number)> {
        let ends = std::iter::once(0).chain(self.rate_scale.iter().map(|(span, _)| span.end));
        let starts = self.rate_scale.iter().map(|(span, _)| span.start).chain([self.loss.size()]);
        let with_gap = |(place, (end, start))| {
            std::iter::once((end..start, Number::one())).chain(self.rate_scale.get(place).cloned())
        };
        ends.zip(starts).enumerate().flat_map(with_gap).filter(|(span, _): &(Range<usize>, _)| !span.is_empty())
    }

    /// Each parameter's factor on the rate, if any has one.
    pub(crate) fn rate_scales(&self) -> Option<Vec<Number>> {
        let each = |(span, scale): (Range<usize>, Number)| std::iter::repeat_n(scale, span.len());
        (!self.rate_scale.is_empty()).then(|| self.spans().flat_map(each).collect())
    }

    /// Whether a run of this problem could have left this snapshot.
    pub(crate) fn fits(&self, snapshot: &Snapshot) -> bool {
        let (size, (counters, memory), draws) = (self.loss.size(), self.optimizer.method.keeps(), &snapshot.draws);
        let rows =
            self.loss.objective().rows().filter(|_| matches!(self.noise, Some(Noise::Minibatch { .. }))).unwrap_or(0);
        [
            snapshot.point.len(),
            snapshot.previous.len(),
            snapshot.counters.len(),
            snapshot.memory.len(),
            draws.order.len(),
        ] == [size, size, counters, memory * size, rows]
            && draws.used <= rows
            && draws.order.iter().all(|row| (*row as usize) < rows)
            && snapshot.point.iter().all(|w| w.is_finite())
            && (0.0..=f64::MAX).contains(&snapshot.rate)
            && snapshot.step < 1 << 50
    }

    /// Noise and adaptive rules never come to rest, so for them jitter is no failure.
    pub(crate) fn jitters(&self) -> bool {
        self.noise.is_some() || matches!(self.optimizer.method.family(), Family::Adaptive | Family::Unknown)
    }

    /// Whether the rule forgets old gradients at a steady rate, so that a run at rest sooner or later bursts out again.
    pub(crate) fn bursts(&self) -> bool {
        matches!(self.optimizer.method, Method::Adam | Method::Adamw | Method::Rmsprop) && !self.changes_rate()
    }

    /// The rows of a minibatch, where that is less than the whole table.
    pub(crate) fn batch_size(&self) -> Option<usize> {
        let Some(Noise::Minibatch { size, .. }) = self.noise else { return None };
        Some(size).filter(|size| Some(*size) < self.loss.objective().rows())
    }

    pub(crate) fn rounded_start(&self) -> Vec<f64> {
        self.start.iter().map(Number::value).collect()
    }

    /// All that the cost of a run depends on.
    pub(crate) fn shape(&self) -> RunShape {
        let tries = match &self.line_search {
            // A search may have to shrink the rate by three decades.
            Some(LineSearch::Backtracking { shrink, .. }) => 1.0 + 7.0 / (1.0 - shrink.value()).min(0.7),
            Some(LineSearch::Exact) => 4.0 + self.loss.size() as f64 / 4.0,
            None => f64::from(self.is_guarded),
        };
        let is_rounded = self.precision == Precision::Float32;
        let stages = [self.stop.is_some(), self.clip.is_some(), self.optimizer.weight_decay().is_some(), is_rounded];
        RunShape {
            loss: self.loss.shape(),
            steps: self.steps,
            rule: match self.optimizer.method.family() {
                Family::Plain | Family::Momentum => RuleWork::Products,
                Family::Adaptive | Family::Unknown => RuleWork::Roots,
                Family::Rescaled => RuleWork::Solve,
            },
            evaluations: 1.0 + tries + f64::from(self.optimizer.looks_ahead() || self.penalised.is_some()),
            batch: if let Some(Noise::Minibatch { size, .. }) = self.noise { Some(size) } else { None },
            is_noisy: matches!(self.noise, Some(Noise::Gaussian { .. })),
            schedule: self.schedule.as_ref().map(Schedule::operations),
            passes: tries + stages.into_iter().map(f64::from).sum::<f64>(),
        }
    }

    pub(crate) fn run_cost(&self) -> Cost {
        self.shape().one()
    }

    pub(crate) fn many_runs_cost(&self, count: usize) -> Cost {
        self.shape().many(count)
    }
}

/// The learning rate, where one run is to be made.
pub fn needed_rate(rate: Option<&Number>) -> Result<&Number> {
    let rate = rate.ok_or_else(|| {
        missing("learning_rate", "Give one such as 0.1, or ask /stability-bound or /sweep which to use.")
    })?;
    positive(rate, "learning_rate").map(|()| rate)
}
