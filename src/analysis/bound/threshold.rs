//! The lowest rate at which a run from the start blows up, found by trying.

use crate::analysis::outcome::{Status, has_risen, status};
use crate::budget::{Budget, Cost};
use crate::descent::{Detail, Knob, Problem, Varied, run_many};
use crate::error::Result;
use crate::loss::Sharpness;
use crate::number::{Number, Scalar, norm, round_to};

/// Rates tried at once.
const BATCH: usize = 32;
/// A batch of the first search spans four decades.
const RATIO: f64 = 1.333_521_432_163_324;
const MOST_BATCHES: usize = 4;

pub(super) fn cost(problem: &Problem) -> Cost {
    Cost::time(problem.many_runs_cost(BATCH).nanoseconds * (MOST_BATCHES + 2) as f64)
}

fn first_failure(problem: &Problem, rates: &[f64], budget: &Budget) -> Result<Option<usize>> {
    let varied = Varied { count: rates.len(), rate: Number::one(), knobs: &[(Knob::Rate, &|run| rates[run])] };
    let failures = run_many(problem, &varied, Detail::Status, budget, |_, run| match status(problem, run, None).0 {
        Status::Overflowed | Status::Undefined | Status::Diverging => true,
        Status::Stalled => has_risen(run),
        _ => false,
    })?;
    Ok(failures.iter().position(|has_failed| *has_failed))
}

/// To three figures. `known` is a critical rate to look near, if there is one.
pub(super) fn observed_critical_rate(problem: &Problem, known: Option<f64>, budget: &Budget) -> Result<Option<f64>> {
    let start = problem.rounded_start();
    let slope = norm(problem.goal().probe().gradient(&start).into_iter());
    let scales = [
        known.unwrap_or(1.0),
        2.0 / Sharpness::new(problem.goal()).at(&start).abs(),
        norm(start.iter().copied()) / slope,
    ];
    let mut safe = round_to(
        0.01 * scales.into_iter().filter(|scale| scale.is_normal()).fold(f64::MAX, f64::min).clamp(1e-280, 1e280),
        1,
    );
    let mut failing = None;
    for batch in 0..MOST_BATCHES {
        let rates: Vec<f64> = (0..BATCH).map(|rung| round_to(safe * Scalar::powi(RATIO, rung as i32), 3)).collect();
        match first_failure(problem, &rates, budget)? {
            None if failing.is_some() => safe = rates[BATCH - 1],
            None => {
                safe = rates[BATCH - 1];
                continue;
            }
            Some(0) if batch + 1 < MOST_BATCHES => {
                (failing, safe) = (Some(safe), safe / Scalar::powi(RATIO, BATCH as i32));
                continue;
            }
            Some(place) => (safe, failing) = (rates[place.saturating_sub(1)], Some(rates[place])),
        }
        break;
    }
    let Some(mut failing) = failing else { return Ok(None) };
    // Two more batches reach every three-figure rate between two rungs.
    for _ in 0..2 {
        let mut rates: Vec<f64> =
            (1..=BATCH).map(|part| round_to(safe + (failing - safe) * part as f64 / BATCH as f64, 3)).collect();
        rates.dedup();
        let place = first_failure(problem, &rates, budget)?.unwrap_or(rates.len() - 1);
        (safe, failing) = (place.checked_sub(1).map_or(safe, |before| rates[before]), rates[place]);
    }
    Ok(Some(failing))
}
