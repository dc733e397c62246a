//! Runs that have stopped learning: at chance, or wherever a blow-up left them.

use super::Run;
use super::chance::Chance;
use super::shape::Shape;
use super::trend::{Trend, quantile};

/// A loss this many times the first has blown up.
const BLOWN_UP: f64 = 3.0;

/// How a run came to rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Collapse {
    /// It was thrown up to its highest loss, at this index.
    BlewUp(usize),
    /// It had got down to this loss, and lost that again.
    Relapsed(f64),
}

/// What a run of positive losses has been through.
struct Past<'a> {
    trend: &'a Trend<'a>,
    first: f64,
    level: f64,
    peak: f64,
    peak_at: usize,
    lowest: f64,
    /// The factor by which noise alone lifts the highest of this many points.
    reach: f64,
}

impl<'a> Past<'a> {
    fn of(trend: &'a Trend<'a>) -> Option<Self> {
        let loss = trend.loss;
        let peak_at = (0..loss.len()).reduce(|best, at| if loss[at] > loss[best] { at } else { best })?;
        let deviations = 3.0 + 0.5 * libm::log(loss.len() as f64);
        let reach = libm::exp(deviations * trend.noise).max(1.04);
        let (first, level, lowest) = (loss[0], trend.late_level(), trend.lowest_stretch());
        (level > 0.0 && first > 0.0).then_some(Self {
            trend,
            first,
            level,
            peak: loss[peak_at],
            peak_at,
            lowest,
            reach,
        })
    }

    fn was_thrown_up(&self) -> bool {
        let Self { first, level, peak, reach, .. } = *self;
        let rose_and_stayed = level > 1.1 * first && level > libm::exp(4.0 * self.trend.noise) * first;
        (peak > reach * level && peak > (1.0 + 0.5 * (reach - 1.0)).max(1.08) * first) || rose_and_stayed
    }

    /// Whether all the fall lies between the first point and the next few. An epoch's mean hides the start, and shows
    /// a blow-up in the first epoch so.
    fn fell_at_once(&self, factor: f64) -> bool {
        let Self { first, level, reach, .. } = *self;
        let next = quantile(self.trend.loss[1..].iter().copied().take(3), 0.5);
        first > factor.max(reach) * level && next - level < 0.25 * (first - level).min(reach * level)
    }

    fn had_learned(&self) -> bool {
        let by_noise = libm::exp(5.0 * self.trend.noise / (self.trend.stretch() as f64).sqrt());
        self.lowest * by_noise.clamp(1.07, 2.0) < self.level && self.first > 1.05 * self.lowest
    }

    /// Whether the loss has clearly risen at some time, which a rate that is too low never makes it do.
    fn has_wandered(&self) -> bool {
        let by_noise =
            if self.trend.stretch() > 1 { 7.0 * self.trend.noise / (self.trend.stretch() as f64).sqrt() } else { 0.0 };
        self.trend.largest_rise() > by_noise.max(0.004)
    }

    fn is_calm(&self) -> bool {
        let (low, high) = self.trend.swing(0.67, 1.0);
        high - low < 0.5 * high
    }

    fn is_still_falling(&self) -> bool {
        let fall = self.trend.height_at(0.67) - self.trend.height_at(1.0);
        fall > 0.05 && self.trend.is_beyond(3.0, fall)
    }

    fn is_climbing(&self) -> bool {
        self.trend.is_beyond(3.0, self.trend.height_at(1.0) - self.trend.height_at(0.75) - 0.02)
    }

    /// Whether the loss is back to where it was before its peak, or may yet get there.
    fn has_recovered(&self) -> bool {
        let place = self.peak_at as f64 / self.trend.loss.len() as f64;
        let before = quantile(self.trend.loss[self.peak_at / 2..=self.peak_at].iter().copied(), 0.3);
        let fall = self.trend.height_at(place + 0.25 * (1.0 - place)) - self.trend.height_at(1.0);
        let is_on_its_way = fall > 0.1
            && self.trend.is_beyond(2.0, fall)
            && (self.peak < 100.0 * self.first || self.level < 0.3 * self.first);
        is_on_its_way
            || self.level < 0.1 * self.first.min(10.0 * before)
            || (place > 0.1 && self.level < 1.5 * before)
            || place > 0.75
    }
}

/// Whether the last third is level, or as good as level.
pub fn has_come_to_rest(trend: &Trend) -> bool {
    let change = (trend.height_at(0.67) - trend.height_at(1.0)).abs();
    let is_level = if trend.is_smooth { change < 1e-4 } else { !trend.is_beyond(3.0, change) && trend.noise < 0.5 };
    is_level && trend.loss.len() >= 8 && trend.loss[trend.loss.len() - 1] < 1e3 * trend.level_at(0.67).abs()
}

/// The shape of a run that has stopped learning, or None if it has not.
pub fn dead_shape(run: &Run, shape: Shape, chance: Option<Chance>) -> Option<Shape> {
    let past = Past::of(run.trend)?;
    let collapse = match past.had_learned() && past.peak < BLOWN_UP * past.first {
        true => Collapse::Relapsed(past.lowest),
        false => Collapse::BlewUp(run.index(past.peak_at)),
    };
    chance.and_then(|chance| at_chance(&past, shape, chance, collapse)).or_else(|| elsewhere(&past, shape, collapse))
}

/// A run that ends no better than a guess has collapsed if it ever jumped, and is stuck if it never moved.
fn at_chance(past: &Past, shape: Shape, chance: Chance, collapse: Collapse) -> Option<Shape> {
    if shape == Shape::SlowUnderNoise {
        return None;
    }
    let is_sure = !matches!(chance, Chance::Likely(_));
    let excess = past.level / chance.least_loss();
    let is_moving = matches!(shape, Shape::Slow | Shape::Falling | Shape::Creeping);
    let has_jumped = past.was_thrown_up() || past.had_learned();
    // A healthy run may level off at ln 10 by accident, but it does not also start there, or fall to it from a blow-up.
    let has_blown_up = past.peak > BLOWN_UP * past.first || past.fell_at_once(1.06) || past.level > 1.5 * past.lowest;
    let is_plausible = has_blown_up || (past.first < 1.15 * past.level && past.is_calm() && !past.is_still_falling());
    if !is_sure && !is_plausible {
        return None;
    }
    // Steps that are far too long keep even the biases from settling, until a schedule shortens them.
    let was_unsettled =
        past.has_wandered() && past.trend.level_at(0.1).max(past.trend.level_at(0.3)) > 1.015 * chance.least_loss();
    if has_jumped || past.fell_at_once(1.06) || (was_unsettled && excess > 0.998) {
        return Some(if past.is_calm() || past.is_still_falling() {
            Shape::Collapsed(collapse)
        } else {
            Shape::Swinging
        });
    }
    if is_sure && excess > 1.3 && !is_moving && past.has_wandered() {
        return Some(Shape::Swinging);
    }
    let never_moved =
        matches!(shape, Shape::Levelled | Shape::TurnedUp | Shape::TooShort | Shape::TooNoisy | Shape::Stalled);
    let only_wavers = is_moving && past.has_wandered() && excess > 0.998;
    (never_moved || only_wavers).then_some(Shape::Stuck)
}

/// With no level of chance to go by, a run is dead if it jumped and has got nowhere since.
fn elsewhere(past: &Past, shape: Shape, collapse: Collapse) -> Option<Shape> {
    if matches!(shape, Shape::Swinging) {
        return None;
    }
    let has_jumped = past.was_thrown_up() || (past.had_learned() && past.level > 1.5 * past.lowest);
    if has_jumped && past.level > 0.95 * past.first && past.is_calm() && !past.is_climbing() && !past.is_still_falling()
    {
        return Some(Shape::Collapsed(collapse));
    }
    // A blow-up leaves a network that predicts the mean, which is below where it began but far from what it could do.
    if past.peak > BLOWN_UP * past.reach.min(5.0) * past.first && !past.has_recovered() && shape != Shape::Growing {
        return Some(Shape::Stranded);
    }
    let loss = past.trend.loss;
    // A rate that throws the loss up from the first steps, and keeps it up for long, is too high whatever follows.
    let is_high = |loss: &&f64| **loss > BLOWN_UP * past.first;
    let stayed_high = 5 * loss.iter().filter(is_high).count() > loss.len();
    if stayed_high
        && loss[..loss.len() / 10].iter().any(|loss| is_high(&loss))
        && past.level > 0.2 * past.first
        && shape != Shape::Growing
    {
        return Some(Shape::Stranded);
    }
    let is_noisy = loss.len() >= 8 && past.has_wandered();
    let starts_blown_up = past.first > 50.0 * loss[1] && loss[1] < 4.0 * past.level;
    let is_there_at_once = loss.len() <= 300 && loss[1] < past.reach.clamp(1.25, 2.0) * past.level;
    match is_noisy && matches!(shape, Shape::Levelled | Shape::Falling | Shape::TooNoisy | Shape::Stalled) {
        true if starts_blown_up || (is_there_at_once && past.fell_at_once(10.0)) => Some(Shape::Stranded),
        true if is_there_at_once && past.fell_at_once(1.1) && shape == Shape::Levelled => Some(Shape::Stalled),
        _ => None,
    }
}
