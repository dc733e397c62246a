//! How a fall is spread over the run. A good rate makes most of it early; a low one takes all the time that there is.

use super::Run;
use super::shape::{LITTLE, Shape};
use super::trend::quantile;

const PLACES: usize = 40;

/// The shape, corrected for falls that a schedule or a network's slow start disguises.
pub fn paced(run: &Run, shape: Shape) -> Shape {
    let trend = run.trend;
    let (start, end) = (trend.level_at(0.0), trend.level_at(1.0));
    let has_fallen = trend.is_beyond(3.5, trend.height_at(0.0) - trend.height_at(1.0));
    if is_unsteady(run) {
        return Shape::Swinging;
    }
    // After a blow-up the network is sure of its answers, and one batch's loss is nothing like the next.
    if shape == Shape::Swinging && !run.curve.counts_epochs() && held_out_falls(run) {
        return Shape::Recovering;
    }
    // Near zero a classifier's loss swings widely by chance.
    let is_fitted =
        run.curve.accuracy.as_ref().is_some_and(|accuracy| accuracy.last() > 0.97) && trend.swing(0.6, 1.0).1 < 0.3;
    if shape == Shape::Swinging && is_fitted && end < start {
        return Shape::Levelled;
    }
    if matches!(shape, Shape::TurnedUp | Shape::Stranded) && is_recovering(run) {
        return Shape::Recovering;
    }
    let is_hidden =
        matches!(shape, Shape::Stuck | Shape::TooNoisy | Shape::Levelled | Shape::Falling) && !trend.is_smooth;
    if is_hidden && start - end < LITTLE * start && held_out_creeps(run) {
        return Shape::SlowUnderNoise;
    }
    // An epoch's mean has little noise of its own, so wide swings in it are the model's.
    if shape == Shape::TooNoisy && run.curve.counts_epochs() && trend.noise > 0.1 && trend.loss.len() >= 12 {
        return Shape::Swinging;
    }
    // A rate that is too low never throws the loss up.
    let jump = trend.largest_rise() - 7.0 * trend.noise / (trend.stretch() as f64).sqrt();
    if matches!(shape, Shape::Slow | Shape::Creeping) && jump > 0.15 {
        return if is_recovering(run) { Shape::Recovering } else { Shape::Stranded };
    }
    if !matches!(shape, Shape::Levelled | Shape::Falling | Shape::Stuck | Shape::Slow) || !has_fallen || end <= 0.0 {
        return shape;
    }
    // Under noise the first block is the start, unless the first few points have already made a fall.
    let start = start.max(trend.loss_of(trend.opening().0 - 2.0 * trend.noise));
    let first_few = quantile(trend.loss.iter().copied().take(4), 0.3);
    let start = start.max(first_few * libm::exp(-trend.noise));
    let share_fallen = 1.0 - end / start;
    let mut places = (0..=PLACES).map(|place| place as f64 / PLACES as f64);
    let halfway = places.find(|&place| trend.level_at(place) < start.midpoint(end)).unwrap_or(1.0);
    let is_late = halfway > 0.42;
    let halfway = share_of_rates(run, trend.point_at(halfway));
    let lingers = start - trend.level_at(0.15) < 0.09 * (start - end) && trend.noise < 0.1 && !is_warming_up(run);
    match shape {
        Shape::Slow if halfway < 0.2 && share_fallen > 0.02 && is_warming_up(run) => Shape::Falling,
        Shape::Slow if halfway < 0.1 && !trend.is_smooth => Shape::Stalled,
        Shape::Slow if share_fallen > 1.5 * LITTLE => Shape::Falling,
        Shape::Slow => shape,
        _ if jump > 0.05 => shape,
        _ if share_fallen < LITTLE && halfway > 0.3 => Shape::Slow,
        _ if share_fallen < 0.1 && halfway > 0.13 && !trend.is_smooth => Shape::Slow,
        Shape::Falling
            if is_late
                && share_fallen < 0.8
                && trend.loss.len() >= 8
                && (halfway > 0.57 + 5.0 * trend.error / share_fallen || (halfway > 0.45 && lingers)) =>
        {
            Shape::SlowToStart
        }
        _ => shape,
    }
}

/// Epoch after epoch the training loss jumps up and the accuracy is thrown back. A small held-out set does only the second.
fn is_unsteady(run: &Run) -> bool {
    let (Some(accuracy), true) = (&run.curve.accuracy, run.curve.counts_epochs()) else { return false };
    let loss = run.trend.loss;
    let jumps = loss.windows(2).filter(|pair| pair[1] > 1.05 * pair[0]).count();
    let behind = accuracy.finite().scan(0.0, |best: &mut f64, one| {
        *best = best.max(one);
        Some(*best - one > 0.05)
    });
    let count = accuracy.readings.len();
    let setbacks = behind.skip(count / 3).filter(|&is_behind| is_behind).count();
    // A run that has all but fitted its data also jumps about, and loses accuracy by overfitting.
    let is_high = run.trend.level_at(0.6).max(run.trend.level_at(1.0)) > (0.1 * loss[0]).clamp(0.7, 1.0);
    // A cross-entropy that stays this high beside a middling accuracy comes from answers that are sure and wrong.
    let is_wild = run.trend.level_at(1.0) > (0.2 * loss[0]).max(3.0) && (0.15..0.96).contains(&accuracy.last());
    // A loss that comes down from far above any guess's, while the answers get no better, is only undoing a blow-up.
    let late_accuracy = quantile(accuracy.finite().skip(count * 2 / 3), 0.5);
    let is_undoing = loss[0] > 10.0 && setbacks >= 2 && (0.15..accuracy.at(0) + 0.03).contains(&late_accuracy);
    let jumps_about = jumps >= 3 && 7 * jumps >= loss.len() && ((4 * setbacks >= count && is_high) || is_wild);
    count >= 8 && (jumps_about || is_undoing)
}

/// Whether the held-out loss has fallen at every reading of the later half, which a run that swings never lets it do.
fn held_out_falls(run: &Run) -> bool {
    let Some(track) = run.curve.validation.as_ref().filter(|track| track.readings.len() >= 8) else { return false };
    let later: Vec<f64> = track.finite().skip(track.readings.len() / 2).collect();
    later.len() >= 4 && later.is_sorted_by(|a, b| a > b) && track.last() < 0.95 * later[0]
}

/// The held-out loss has no batch noise, and so shows a fall that is steady but small.
fn held_out_creeps(run: &Run) -> bool {
    let Some(track) = run.curve.validation.as_ref().filter(|track| track.readings.len() >= 6) else { return false };
    let (first, last) = (track.at(0), track.last());
    let is_steady = track.finite().is_sorted_by(|a, b| a >= b) && last < first && last > (1.0 - LITTLE) * first;
    let halfway = track.readings.iter().find(|reading| reading.value < first.midpoint(last));
    let point =
        halfway.map(|reading| reading.index.saturating_sub(track.readings[0].index).min(run.trend.loss.len() - 1));
    is_steady
        && run.trend.level_at(1.0) > (1.0 - LITTLE) * run.trend.loss[0]
        && point.is_some_and(|point| share_of_rates(run, point) > 0.33)
}

fn is_warming_up(run: &Run) -> bool {
    run.curve.rate.as_ref().is_some_and(|rate| rate.last() > 2.0 * rate.at(0))
}

/// The share of the run before a point, with each step counted by its rate where that is logged.
fn share_of_rates(run: &Run, point: usize) -> f64 {
    let last = run.trend.loss.len() - 1;
    let by_count = point as f64 / last as f64;
    let Some(rate) = &run.curve.rate else { return by_count };
    let stride = last.div_ceil(1000);
    let sum_to = |end: usize| (1..=end).step_by(stride).map(|point| rate.at(run.index(point))).sum::<f64>();
    Some(sum_to(point) / sum_to(last)).filter(|share| share.is_finite()).unwrap_or(by_count)
}

/// Above its lowest after a jump, but well below its start and clearly on the way down again.
fn is_recovering(run: &Run) -> bool {
    let trend = run.trend;
    let fall = trend.height_at(0.75) - trend.height_at(1.0);
    fall > 0.05 && trend.is_beyond(2.0, fall) && trend.level_at(1.0) < 0.85 * trend.loss[0]
}
