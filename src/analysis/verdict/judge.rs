//! The fate of a problem at any rates: by a closed form, or by carrying each run on until it is settled.

use std::sync::OnceLock;

use super::basin::{Basin, Floor};
use super::fate::Fate;
use super::reading::Reader;
use super::tried::Recommendation;
use crate::analysis::closed_form::ClosedForm;
use crate::analysis::outcome::{Outcome, Point};
use crate::budget::{self, Budget, Cost};
use crate::descent::{Detail, Knob, Method, Problem, Run, Varied, run_many};
use crate::error::Result;
use crate::number::{Number, Scalar};

/// A verdict looks no further ahead than this step.
pub const HORIZON: usize = 20_000;
/// The estimated work that a verdict may add to a request, unless a tenth of the request's own is more.
const ALLOWANCE: f64 = 20e6;
/// So many runs of a comparison are each judged as they would be alone.
const UNSHARED: usize = 10;
/// Each look goes this many times as far as the last, so that making the earlier steps again costs little.
const GROWTH: usize = 8;
const FIRST_LOOK: usize = 64;

/// Which starts a closed form speaks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Starts {
    Given,
    /// One that excites every direction.
    Any,
}

/// Judges runs of one problem.
pub struct Judge<'a> {
    pub problem: &'a Problem,
    pub closed_form: Option<ClosedForm<'a>>,
    /// Estimated nanoseconds that may go into looking ahead.
    pub(crate) allowance: f64,
    basin: OnceLock<Basin<'a>>,
    horizon: OnceLock<usize>,
    pub(super) recommended: OnceLock<Recommendation>,
}

impl<'a> Judge<'a> {
    pub fn new(problem: &'a Problem, starts: Starts, budget: &Budget) -> Result<Self> {
        let loss = &problem.loss;
        let is_rotated = || loss.quadratic().is_some_and(|quadratic| !quadratic.is_diagonal());
        let is_reshaped = problem.optimizer.method == Method::Preconditioned
            || !problem.rate_scale.is_empty()
            || problem.penalised.is_some();
        if is_reshaped && is_rotated() {
            budget.spend(budget::loss::spectrum(loss.size()))?;
        }
        let closed_form = ClosedForm::of(problem, (starts == Starts::Given).then_some(&problem.start));
        let judge = Self {
            problem,
            closed_form,
            allowance: ALLOWANCE,
            basin: OnceLock::new(),
            horizon: OnceLock::new(),
            recommended: OnceLock::new(),
        };
        Ok(judge.beside(budget.taken(problem.run_cost())))
    }

    /// For a request whose own work is `own` nanoseconds.
    #[must_use]
    pub fn beside(self, own: f64) -> Self {
        Self { allowance: self.allowance.max(own / 10.0), ..self }
    }

    /// For one of `count` judges of a request. Past a few, they share their allowance.
    pub fn among(count: usize, problem: &'a Problem, budget: &Budget) -> Result<Self> {
        let allowance = ALLOWANCE * (UNSHARED as f64 / count as f64).min(1.0);
        Ok(Self { allowance, ..Self::new(problem, Starts::Given, budget)? }.beside(budget.taken(problem.run_cost())))
    }

    /// A judge of the same loss, start and rule, descended in another way.
    pub(super) fn of_variant<'b>(&'b self, problem: &'b Problem) -> Judge<'b> {
        let basin = self.basin.get().cloned().map_or_else(OnceLock::new, OnceLock::from);
        Judge {
            problem,
            closed_form: None,
            allowance: self.allowance / 2.0,
            basin,
            horizon: OnceLock::new(),
            recommended: OnceLock::new(),
        }
    }

    /// Reading one run. It can be charged before the judge is made.
    pub fn cost(problem: &Problem) -> Cost {
        Point::cost(&problem.loss) + budget::analysis::reading(problem.goal().shape())
    }

    /// How closely a run must be watched.
    pub fn detail(&self) -> Detail {
        if self.closed_form.is_some() { Detail::Outcome } else { Detail::Verdict }
    }

    /// Where a careful descent from the start ends, if finding out costs no more than `most` nanoseconds.
    pub fn basin_within(&self, most: f64, budget: &Budget) -> Result<&Basin<'a>> {
        if let Some(basin) = self.basin.get() {
            return Ok(basin);
        }
        let loss = self.problem.goal();
        let is_free = loss.is_quadratic() || loss.objective().chance().is_some();
        let cost = if is_free { Cost::default() } else { budget::analysis::search(loss.shape()) };
        let basin = if cost.nanoseconds <= most {
            budget.spend(cost)?;
            Basin::around(self.problem, &self.problem.rounded_start(), budget)?
        } else {
            Basin::UNKNOWN
        };
        Ok(self.basin.get_or_init(|| basin))
    }

    pub fn basin(&self, budget: &Budget) -> Result<&Basin<'a>> {
        self.basin_within(self.allowance, budget)
    }

    /// The step at which a run is over: where its schedule ends, if it does.
    pub(super) fn horizon(&self) -> usize {
        let last = || self.problem.schedule.as_ref().and_then(|schedule| schedule.end(self.reach(1, self.allowance)));
        *self.horizon.get_or_init(|| last().unwrap_or(HORIZON))
    }

    fn leg(&self, steps: usize) -> Problem {
        Problem { steps, stop: None, resume: None, ..self.problem.clone() }
    }

    /// The steps that `count` runs can make for `allowance`, up to [`HORIZON`].
    pub(crate) fn reach(&self, count: usize, allowance: f64) -> usize {
        let share = allowance / self.leg(HORIZON).many_runs_cost(count).nanoseconds;
        (share.min(1.0) * HORIZON as f64) as usize
    }

    /// What reads `count` runs. Only a few can each afford a search of their own.
    pub fn reader<'b>(
        &'b self,
        count: usize,
        budget: &'b Budget,
    ) -> Result<impl Fn(&Number, &Run, bool) -> Fate + Sync + 'b> {
        let reader = match self.closed_form {
            Some(_) => None,
            None => {
                let (loss, basin, horizon) = (self.problem.goal(), self.basin(budget)?, self.horizon());
                let is_affordable = budget::analysis::search(loss.shape()).nanoseconds * count as f64 <= self.allowance;
                let searches = match (loss.objective().chance(), &basin.floor) {
                    (Some(_), _) => count == 1,
                    // A search that comes to no end takes far longer than the usual one.
                    (None, Floor::Unknown) => count == 1 && is_affordable,
                    (None, _) => is_affordable,
                };
                Some(Reader { problem: self.problem, basin, horizon, searches: searches.then_some(budget) })
            }
        };
        Ok(move |rate: &Number, run: &Run, is_last: bool| match &reader {
            Some(reader) => reader.read(rate, run, is_last),
            None => self.by_closed_form(rate).unwrap_or_else(Fate::unseen),
        })
    }

    pub fn outcome(&self, rate: &Number, run: &Run) -> Outcome {
        Outcome::new(self.problem, run, self.closed_form.as_ref().map(|form| form.course(rate, None, None)))
    }

    fn by_closed_form(&self, rate: &Number) -> Option<Fate> {
        let form = self.closed_form.as_ref()?;
        let (behavior, case, is_stable) = form.label(rate);
        let fails = !is_stable || behavior.is_failure();
        Some(Fate { behavior, case, converges: Some(form.converges(behavior)), fails, evidence: None })
    }

    /// Carries on the runs whose fates are not settled, up to the step `last` and within `allowance`.
    pub(crate) fn carry_on(
        &self,
        rates: &[Number],
        fates: &mut [Fate],
        last: usize,
        mut allowance: f64,
        budget: &Budget,
    ) -> Result<()> {
        let last = last.min(self.horizon());
        let settles_early = !self.problem.jitters() && self.problem.schedule.is_none();
        loop {
            let seen = |place: usize| fates[place].evidence.filter(|seen| !seen.is_settled).map(|seen| seen.steps);
            let open: Vec<usize> = (0..rates.len()).filter(|&place| seen(place).is_some()).collect();
            let Some(seen) = open.iter().filter_map(|&place| seen(place)).min() else { return Ok(()) };
            let reach = if self.leg(last).many_runs_cost(open.len()).nanoseconds <= allowance {
                last
            } else {
                self.reach(open.len(), allowance).min(last)
            };
            if reach <= seen || (reach < 2 * seen && reach < last) {
                return Ok(());
            }
            let next = (GROWTH * seen).max(FIRST_LOOK);
            let leg = self.leg(if settles_early && 4 * next <= reach { next } else { reach });
            let cost = Cost::time(leg.many_runs_cost(open.len()).nanoseconds);
            budget.spend(cost + Cost::time(Self::cost(&leg).nanoseconds) * open.len() as f64)?;
            let (read, is_last) = (self.reader(open.len(), budget)?, leg.steps == reach);
            let rate_of = |run: usize| &rates[open[run]];
            let varied =
                Varied { count: open.len(), rate: Number::one(), knobs: &[(Knob::Rate, &|run| rate_of(run).value())] };
            let found =
                run_many(&leg, &varied, Detail::Verdict, budget, |place, run| read(rate_of(place), run, is_last))?;
            open.iter().zip(found).for_each(|(&place, fate)| fates[place] = fate);
            if is_last {
                return Ok(());
            }
            allowance -= cost.nanoseconds;
        }
    }

    /// The fates of new runs, as far as the step `last` and `allowance` go.
    pub(crate) fn fates(&self, rates: &[Number], last: usize, allowance: f64, budget: &Budget) -> Result<Vec<Fate>> {
        let mut fates: Vec<Fate> =
            rates.iter().map(|rate| self.by_closed_form(rate).unwrap_or_else(Fate::unseen)).collect();
        self.carry_on(rates, &mut fates, last, allowance, budget)?;
        Ok(fates)
    }

    /// The fate of one rate, whatever `steps` the problem has.
    pub fn trial(&self, rate: &Number, budget: &Budget) -> Result<Fate> {
        Ok(self.fates(std::slice::from_ref(rate), usize::MAX, self.allowance, budget)?[0])
    }

    /// Whether the problem's own run is the best evidence, since the allowance could not even double it.
    pub fn rests_on_own_run(&self) -> bool {
        if self.closed_form.is_some() || self.problem.resume.is_some() {
            return false;
        }
        let reach = self.reach(1, self.allowance);
        self.problem.steps >= self.horizon().min(if reach < HORIZON { reach / 2 } else { reach })
    }

    /// The fate of one rate. `own` is what the problem's own run showed, if it has been made.
    pub fn fate(&self, rate: &Number, own: Option<Fate>, budget: &Budget) -> Result<Fate> {
        if !self.rests_on_own_run() {
            return self.trial(rate, budget);
        }
        let steps = self.problem.steps;
        let is_whole = |fate: &Fate| fate.evidence.is_some_and(|seen| seen.is_settled || seen.steps == steps);
        if let Some(own) = own.filter(is_whole) {
            return Ok(own);
        }
        let again = self.allowance.max(2.0 * budget.taken(self.problem.run_cost()));
        Ok(self.fates(std::slice::from_ref(rate), steps, again, budget)?[0])
    }
}
