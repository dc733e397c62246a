//! Which rates work from the start, where only runs can tell.

use crate::analysis::behavior::Behavior;
use crate::analysis::verdict::{Fate, Judge, Ladder, friendly};
use crate::analysis::zones::Zone;
use crate::budget::Budget;
use crate::error::Result;
use crate::number::{Number, Scalar, round_down, round_to};

/// Enough for a rate that fails to show it. The rates that are named get a whole trial.
const STEPS: usize = 2048;
const BETWEEN: usize = 16;

/// Rates that were tried from the start, ascending.
pub struct Survey {
    ladder: Ladder,
    /// The fences that the curvature at the minimum gives.
    known: Vec<f64>,
}

impl Survey {
    /// `None` if no run can be afforded.
    pub fn new(judge: &Judge, known: Vec<f64>, budget: &Budget) -> Result<Option<Self>> {
        let allowance = judge.allowance / 2.0;
        let Some(mut ladder) = Ladder::climb(judge, STEPS, allowance, budget)? else { return Ok(None) };
        let mut more: Vec<f64> = known.iter().flat_map(|fence| [0.99 * fence, 1.01 * fence]).collect();
        if let Some(failed) = ladder.lowest_failure() {
            let sound = ladder.rungs().map(|(rate, _)| rate).filter(|rate| *rate < failed).fold(failed / 2.0, f64::max);
            let count = if judge.reach(BETWEEN, allowance) >= STEPS / 8 { BETWEEN - more.len().min(6) } else { 2 };
            let between = |part: usize| sound + (failed - sound) * part as f64 / (count + 1) as f64;
            more.extend((1..=count).map(|part| round_to(between(part), 3)));
        }
        let more: Vec<Number> = more.into_iter().map(Number::typed).collect();
        let fates = judge.fates(&more, STEPS, allowance, budget)?;
        let mut rungs: Vec<(Number, Fate)> =
            ladder.rates.drain(..).zip(ladder.fates).chain(more.into_iter().zip(fates)).collect();
        rungs.sort_by(|a, b| a.0.value().total_cmp(&b.0.value()));
        (ladder.rates, ladder.fates) = rungs.into_iter().unzip();
        Ok(Some(Self { ladder, known }))
    }

    /// The border below the rung at `rate`: a known fence if one lies just there, or else the rung before.
    fn border_below(&self, rate: f64) -> f64 {
        let before = self.ladder.rungs().map(|(rung, _)| rung).filter(|rung| *rung < rate).fold(0.0, f64::max);
        self.known.iter().copied().find(|fence| (before..=rate).contains(fence) && before > 0.0).unwrap_or(before)
    }

    /// Every rate that was tried below it works. `None` if none failed.
    pub fn fence(&self) -> Option<f64> {
        self.ladder.lowest_failure().map(|failed| self.border_below(failed))
    }

    /// Past the fence a rate works only by luck, so there the zone before it goes on.
    pub fn zones(&self) -> Vec<Zone> {
        let (failure, mut zones) = (self.ladder.lowest_failure(), Vec::<Zone>::new());
        for (rate, fate) in self.ladder.rungs() {
            let is_past = failure.is_some_and(|failed| rate > failed);
            let is_unsure = fate.behavior == Behavior::Undetermined && !zones.is_empty();
            if (is_past && !fate.fails) || is_unsure || zones.last().is_some_and(|zone| zone.behavior == fate.behavior)
            {
                continue;
            }
            if let Some(zone) = zones.last_mut() {
                zone.up_to = Some(self.border_below(rate));
            }
            zones.push(Zone { behavior: fate.behavior, up_to: None, exact: None });
        }
        zones
    }
}

/// The rates that a bound recommends.
#[derive(Clone, Default)]
pub struct Named {
    pub safe: Option<Number>,
    pub best: Option<Number>,
    pub highest: Option<f64>,
}

impl Named {
    /// Lowers each until it works from the start. `fence` is where rates were seen to stop working, if below the bound.
    pub fn tried(self, judge: &Judge, fence: Option<f64>, significant: usize, budget: &Budget) -> Result<Self> {
        let is_inside = |rate: f64| fence.is_none_or(|fence| rate < fence);
        let safe = self.safe.filter(|safe| is_inside(2.0 * safe.value() * (1.0 - 1e-9)));
        let safe = safe.or(fence.map(|fence| friendly(fence / 2.0)));
        let safe = safe.map(|rate| judge.lowered(rate, budget)).transpose()?.flatten();
        let works = |rate: &Number| Ok(is_inside(rate.value()) && judge.is_sound(&judge.trial(rate, budget)?, budget)?);
        let or_safe = |rate: Number| -> Result<Option<Number>> {
            let works: Result<bool> = works(&rate);
            Ok(if safe.is_some() && works? { Some(rate) } else { safe.clone() })
        };
        let highest = self.highest.filter(|rate| is_inside(*rate));
        let highest = highest.or(fence.map(|fence| round_down(&Number::typed(fence), significant)));
        let highest = highest.map(|rate| or_safe(Number::typed(rate))).transpose()?.flatten();
        Ok(Self {
            best: self.best.map(or_safe).transpose()?.flatten(),
            highest: highest.map(|rate| round_down(&Number::inexact(rate.value() * (1.0 + 1e-11)), significant)),
            safe,
        })
    }
}
