//! The rate to use on a problem, whatever rate was sent. It is tried, as printed, before it is named.

use super::basin::limit_at;
use super::fate::{Fate, Finding};
use super::judge::{HORIZON, Judge};
use super::reading::HOVERS_WITHIN;
use super::tried::{Recommendation, Tried, steps_to};
use crate::analysis::outcome::ARRIVED;
use crate::analysis::ranking::{lowest_failure, soonest};
use crate::budget::{Budget, Cost};
use crate::descent::{Family, Problem};
use crate::error::Result;
use crate::number::{Number, Scalar, distance, norm, round_to};

/// Most failures show within this many steps, and a trial finds the rest.
const LADDER_STEPS: usize = 256;
/// With fewer steps than this a ladder shows nothing.
const FEWEST_STEPS: usize = 40;
const MOST_TRIALS: usize = 6;

/// A rate with two figures, which is easy to type.
pub fn friendly(rate: f64) -> Number {
    Number::typed(round_to(rate, 2))
}

/// Rates in equal ratios, ascending, and their fates.
pub struct Ladder {
    pub rates: Vec<Number>,
    pub fates: Vec<Fate>,
}

/// A rate at about which the first step begins to matter.
fn first_scale(judge: &Judge, budget: &Budget) -> Result<f64> {
    let (problem, minimum) = (judge.problem, judge.basin(budget)?.minimum());
    let start = problem.rounded_start();
    let way = minimum.map_or(norm(start.iter().copied()), |minimum| distance(&start, &minimum.point));
    let way = if way.is_normal() { way } else { 1.0 };
    budget.spend(Cost::time(Judge::cost(problem).nanoseconds))?;
    let scales = match problem.optimizer.method.family() {
        Family::Adaptive => [Some(0.01 * way.min(1e3)), None, None],
        Family::Rescaled => [Some(1.0), None, None],
        Family::Plain | Family::Momentum | Family::Unknown => [
            Some(way / norm(problem.goal().probe().gradient(&start).into_iter())),
            limit_at(problem, &start),
            minimum.and_then(|minimum| minimum.limit),
        ],
    };
    Ok(scales
        .into_iter()
        .flatten()
        .filter(|scale| scale.is_normal())
        .reduce(f64::min)
        .unwrap_or(1.0)
        .clamp(1e-280, 1e280))
}

impl Ladder {
    /// Climbs from well below the start's own scale to the first failure. `None` if too few steps can be afforded.
    pub fn climb(judge: &Judge, steps: usize, allowance: f64, budget: &Budget) -> Result<Option<Self>> {
        let (count, per_decade, below) =
            if judge.reach(16, allowance) >= LADDER_STEPS { (16, 4.0, 8) } else { (8, 2.0, 4) };
        if judge.reach(count as usize, allowance) < FEWEST_STEPS {
            return Ok(None);
        }
        let lowest = (per_decade * libm::log10(first_scale(judge, budget)?)).floor() as i32 - below;
        // A failure above twice the calm rate would not lower the recommendation.
        let top = judge.calm_rate(budget)?.map_or(f64::INFINITY, |calm| 2.0 * calm);
        let batch = |first: i32| -> Result<Self> {
            let rung = |place: i32| friendly(libm::pow(10.0, f64::from(place) / per_decade));
            let rates: Vec<Number> = (first..first + count).map(rung).take_while(|rate| rate.value() <= top).collect();
            Ok(Self { fates: judge.fates(&rates, steps, allowance, budget)?, rates })
        };
        let mut ladder = batch(lowest)?;
        let has_room = judge.reach(3 * count as usize, allowance) >= steps.min(LADDER_STEPS);
        for more in (1..=2).filter(|_| has_room) {
            if ladder.fates[..=below as usize / 2].iter().any(|fate| fate.fails) {
                ladder = batch(lowest - more * count)?.then(ladder);
            } else if ladder.lowest_failure().is_none() {
                ladder = ladder.then(batch(lowest + more * count)?);
            }
        }
        Ok(Some(ladder))
    }

    fn then(mut self, higher: Self) -> Self {
        self.rates.extend(higher.rates);
        self.fates.extend(higher.fates);
        self
    }

    pub fn rungs(&self) -> impl Iterator<Item = (f64, &Fate)> + Clone {
        self.rates.iter().map(Number::value).zip(&self.fates)
    }

    pub fn lowest_failure(&self) -> Option<f64> {
        lowest_failure(self.rungs().map(|(rate, fate)| (rate, fate.fails)))
    }
}

impl Judge<'_> {
    /// Whether a rate with this fate may be named. Past a saddle, still falling is no sign of ever arriving.
    pub(crate) fn is_sound(&self, fate: &Fate, budget: &Budget) -> Result<bool> {
        let needs_proof = self.closed_form.is_none() && self.basin(budget)?.lies_past_saddle;
        Ok(fate.works() && (fate.converges == Some(true) || !needs_proof))
    }

    /// `rate` if it works, or else the first that does of a few lower ones.
    pub(crate) fn lowered(&self, rate: Number, budget: &Budget) -> Result<Option<Number>> {
        let affordable =
            3.0 * self.allowance / Problem { steps: self.horizon(), ..self.problem.clone() }.run_cost().nanoseconds;
        let divisor = if self.problem.jitters() { 4.0 } else { 2.0 };
        let lower = std::iter::successors(Some(rate), |rate| Some(friendly(rate.value() / divisor)));
        let rates: Vec<Number> = lower.take((affordable as usize).clamp(3, MOST_TRIALS)).collect();
        // A run that jitters is never settled early, and a few such cost little more than one.
        let goes_together = self.problem.jitters() && self.reach(rates.len(), self.allowance) == HORIZON;
        for rates in rates.chunks(if goes_together { MOST_TRIALS } else { 1 }) {
            for (rate, fate) in rates.iter().zip(self.fates(rates, usize::MAX, self.allowance, budget)?) {
                if self.is_sound(&fate, budget)? {
                    return Ok(Some(rate.clone()));
                }
                if !fate.fails && fate.finding() != Some(Finding::Unclear) {
                    return Ok(None);
                }
            }
        }
        Ok(None)
    }

    /// Adam and its like take steps of about their rate. Above a quarter of the way to the minimum, a run that lies
    /// still for the whole look-ahead may yet burst out.
    pub(crate) fn calm_rate(&self, budget: &Budget) -> Result<Option<f64>> {
        let problem = self.problem;
        if !problem.bursts() {
            return Ok(None);
        }
        let way = self.basin(budget)?.minimum().map(|minimum| distance(&problem.rounded_start(), &minimum.point));
        Ok(way.map(|way| 0.25 * way).filter(|rate| rate.is_normal() && problem.rate_scale.is_empty()))
    }

    fn by_ladder(&self, budget: &Budget) -> Result<Recommendation> {
        let _span = tracing::debug_span!("recommendation").entered();
        let Some(ladder) = Ladder::climb(self, LADDER_STEPS, self.allowance / 2.0, budget)? else {
            return Ok(Recommendation::Untried);
        };
        let minimum = self.basin(budget)?.minimum();
        let failure = ladder.lowest_failure();
        // A network survives some rates past its start's limit, by being thrown to flatter ground.
        let ceiling =
            self.problem.loss.objective().chance().and_then(|_| limit_at(self.problem, &self.problem.rounded_start()));
        let limits = [failure.map(|failed| 0.5 * failed), ceiling.map(|limit| 0.6 * limit), self.calm_rate(budget)?];
        let highest = limits.into_iter().flatten().reduce(f64::min);
        let is_well_below = |rate: f64| highest.is_none_or(|highest| rate <= highest);
        let seen =
            |(rate, fate): (f64, &Fate)| Some((rate, fate.evidence.filter(|_| !fate.fails && is_well_below(rate))?));
        let candidates: Vec<_> = ladder.rungs().filter_map(seen).collect();
        let Some(&(mut pick, best)) = candidates.iter().min_by(|a, b| a.1.late_loss.total_cmp(&b.1.late_loss)) else {
            return Ok(Recommendation::NoRate);
        };
        let steps = candidates.iter().map(|(_, seen)| seen.steps).max().unwrap_or(0);
        let lowest = minimum.map_or(best.late_loss, |minimum| minimum.loss);
        let share = if self.problem.jitters() { HOVERS_WITHIN } else { ARRIVED };
        let near_enough = lowest + share * (best.first_loss - lowest).min(lowest.abs().max(1.0) / HOVERS_WITHIN);
        // A run that is settled early has stopped short of its lowest loss, so those that work race for it.
        let is_in_race =
            |seen: &super::fate::Evidence| seen.finding == Finding::Arrives || seen.late_loss <= near_enough;
        let racing: Vec<f64> = candidates.iter().filter(|(_, seen)| is_in_race(seen)).map(|(rate, _)| *rate).collect();
        if racing.len() > 1 {
            let leg = Problem { steps, ..self.problem.clone() };
            budget.spend(Cost::time(leg.many_runs_cost(racing.len()).nanoseconds))?;
            let winner = soonest(&leg, &racing, near_enough, budget)?;
            pick = winner.map_or(pick.max(racing[racing.len() - 1]), |arrival| racing[arrival.run]);
        }
        let Some(rate) = self.lowered(Number::typed(pick), budget)? else { return Ok(Recommendation::NoRate) };
        let lowest_failure = if rate.value() < pick { Some(pick) } else { failure };
        let own = candidates.iter().rfind(|(rung, _)| *rung <= rate.value()).map_or(best, |(_, seen)| *seen);
        let goal = own.late_loss.max(near_enough);
        let pace = steps_to(self.problem, &rate, goal, steps, budget)?.map(|steps| (goal, steps));
        Ok(Recommendation::Rate(Tried { rate, lowest_failure, pace }))
    }

    /// Does `work`. If the verdict after it is all but sure to need the recommendation, another core finds that meanwhile.
    pub fn recommend_during<R>(&self, budget: &Budget, work: impl FnOnce() -> Result<R>) -> Result<R> {
        let (problem, mut found) = (self.problem, Ok(()));
        let is_wanted = problem.optimizer.method.family() == Family::Adaptive && problem.loss.network().is_none();
        if !(is_wanted && self.rests_on_own_run() && budget.shares(problem.run_cost())) {
            return work();
        }
        // Worked out here, or both threads might.
        if self.basin(budget)?.has_no_minimum() {
            return work();
        }
        let done = rayon::in_place_scope(|scope| {
            scope.spawn(|_| found = self.by_ladder(budget).map(|found| drop(self.recommended.set(found))));
            work()
        })?;
        found.map(|()| done)
    }

    pub fn recommendation(&self, budget: &Budget) -> Result<Recommendation> {
        let Some(form) = &self.closed_form else {
            return self.recommended.get().cloned().map_or_else(|| self.by_ladder(budget), Ok);
        };
        let critical = form.critical_rate().map(|rate| rate.value()).filter(|rate| rate.is_normal());
        let tried =
            |critical: f64| Tried { rate: friendly(critical / 2.0), lowest_failure: Some(critical), pace: None };
        Ok(critical.map(tried).map_or(Recommendation::NoRate, Recommendation::Rate))
    }
}
