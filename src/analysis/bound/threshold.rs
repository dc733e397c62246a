//! The lowest rate at which a run from the start blows up, found by trying.

use crate::analysis::outcome::{Status, has_risen, status};
use crate::budget::{Budget, Cost};
use crate::descent::{Detail, Knob, Problem, Varied, run_many};
use crate::error::Result;
use crate::loss::Sharpness;
use crate::number::{Number, Scalar, norm, round_to};

const MOST_BATCHES: usize = 4;

/// The rates that are tried at once. Where runs are dear they are few, and the answer has two figures.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Batch {
    Fine = 32,
    Coarse = 8,
}

pub(super) fn cost(problem: &Problem, batch: Batch) -> Cost {
    Cost::time(problem.many_runs_cost(batch as usize).nanoseconds * (MOST_BATCHES + 2) as f64)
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

/// `known` is a critical rate to look near, if there is one.
pub(super) fn observed_critical_rate(
    problem: &Problem,
    known: Option<f64>,
    batch: Batch,
    budget: &Budget,
) -> Result<Option<f64>> {
    // A batch of the first search spans four decades.
    let (ratio, figures) = if batch == Batch::Fine { (1.333_521_432_163_324, 3) } else { (10_f64.sqrt(), 2) };
    let count = batch as usize;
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
        let rates: Vec<f64> =
            (0..count).map(|rung| round_to(safe * Scalar::powi(ratio, rung as i32), figures)).collect();
        match first_failure(problem, &rates, budget)? {
            None if failing.is_some() => safe = rates[count - 1],
            None => {
                safe = rates[count - 1];
                continue;
            }
            Some(0) if batch + 1 < MOST_BATCHES => {
                (failing, safe) = (Some(safe), safe / Scalar::powi(ratio, count as i32));
                continue;
            }
            Some(place) => (safe, failing) = (rates[place.saturating_sub(1)], Some(rates[place])),
        }
        break;
    }
    let Some(mut failing) = failing else { return Ok(None) };
    // Two more batches reach every rate of so many figures between two rungs.
    for _ in 0..2 {
        let mut rates: Vec<f64> =
            (1..=count).map(|part| round_to(safe + (failing - safe) * part as f64 / count as f64, figures)).collect();
        rates.dedup();
        let place = first_failure(problem, &rates, budget)?.unwrap_or(rates.len() - 1);
        (safe, failing) = (place.checked_sub(1).map_or(safe, |before| rates[before]), rates[place]);
    }
    Ok(Some(failing))
}
