//! What one run shows, read against what is known of the ground.

use super::basin::{Basin, Floor, Minimum, Shape, limit_at};
use super::fate::{Evidence, Fate, Finding};
use super::progress::progress;
use super::training;
use crate::analysis::behavior::Behavior;
use crate::analysis::minimum::is_strict_minimum;
use crate::analysis::outcome::{ARRIVED, Status, has_never_moved, has_risen, status};
use crate::budget::Budget;
use crate::descent::{Band, End, Family, Noise, Precision, Problem, Recurrence, Run, WINDOW};
use crate::number::{Number, ROUNDING, Scalar, distance, dot, is_rise, norm};

/// A run that never rests must stay within this share of the fall.
pub const HOVERS_WITHIN: f64 = 0.01;
/// Ground is level where its slope, kept up all the way, would take off no more than this share of what is left.
const LEVEL: f64 = 1e-3;
/// Momentum can ring for hundreds of steps, so a shorter run is never said to wander for ever.
pub const LONG_ENOUGH: usize = 500;

/// Reads the runs of one problem.
pub struct Reader<'a> {
    pub problem: &'a Problem,
    pub basin: &'a Basin<'a>,
    /// The step at which a run is over, as far as a verdict goes.
    pub horizon: usize,
    /// Where a search from each run's end can be afforded, what it has been charged to.
    pub searches: Option<&'a Budget<'a>>,
}

/// The losses of an earlier and of a later stretch of the run.
pub fn bands(run: &Run) -> [Band; 2] {
    // A short run's tail reaches back into its first half.
    let late = &run.tail_losses[run.tail_losses.len().saturating_sub(run.steps.div_ceil(2))..];
    let windows =
        [Band::of(run.middle_losses), Band::of(if late.is_empty() { std::slice::from_ref(&run.loss) } else { late })];
    run.late_bands.filter(|_| run.steps >= 8 * WINDOW).unwrap_or(windows)
}

/// Whether no loss of the tail is above the one so many steps before it.
pub fn never_rises(run: &Run, lag: usize) -> bool {
    let mut pairs = run.tail_losses.iter().zip(run.tail_losses.iter().skip(lag));
    pairs.all(|(earlier, later)| !is_rise(*earlier, *later, 0.0))
}

pub fn is_falling(run: &Run, lowest: Option<f64>) -> bool {
    let [earlier, later] = bands(run);
    let floor = lowest.unwrap_or(f64::INFINITY).min(earlier.low).min(later.low);
    let is_steady = run.late_bands.is_none() && (never_rises(run, 1) || (run.steps > 4 && never_rises(run, 2)));
    !is_rise(run.first_loss, later.high, 0.0)
        && (is_steady
            || later.high <= earlier.low
            || later.high - floor < 0.25 * (earlier.high - floor)
            || (run.late_bands.is_some() && later.mean() - floor < 0.7 * (earlier.mean() - floor)))
}

/// Whether a noisy run gets lower on average, with swings too small to fail it or with gains that stand out from them.
fn drifts_down(run: &Run, lowest: f64) -> bool {
    let ([earlier, later], middle) = (bands(run), Band::of(run.middle_losses));
    let (swing, gain) = (later.high - later.low, middle.mean() - later.mean());
    let is_slight = swing < HOVERS_WITHIN * (run.first_loss - lowest) && later.mean() < earlier.mean();
    !has_risen(run) && gain > 0.0 && (is_slight || gain > swing)
}

/// Whether the run jumps to and fro, and hardly gains on `lowest` by it.
fn rattles(run: &Run, lowest: f64) -> bool {
    let [earlier, later] = bands(run);
    let headway = run.points(run.tail).next().map_or(0.0, |first| distance(first, run.point));
    headway < 0.1 * run.strides(run.tail).sum::<f64>() && earlier.mean() - later.mean() < 0.01 * (later.mean() - lowest)
}

/// An adaptive rule that began with a huge burst lies still until it has forgotten it, and then bursts again.
fn is_lying_low(run: &Run, lowest: f64) -> bool {
    let fall = run.first_loss - lowest;
    Band::of(run.head_losses).high - run.first_loss > 10.0 * fall
        && bands(run)[1].high - lowest < 0.1 * HOVERS_WITHIN * fall
}

/// The share of the fall to `lowest` that the highest of the late losses leaves.
fn share_left(run: &Run, lowest: f64) -> f64 {
    (bands(run)[1].high - lowest) / (run.first_loss - lowest)
}

fn is_near(run: &Run, minimum: &Minimum) -> bool {
    distance(run.point, &minimum.point) <= 0.1 * distance(run.start, &minimum.point)
}

/// Whether the run falls in such short strides that it follows the careful descent to `minimum`.
fn creeps(run: &Run, minimum: &Minimum) -> bool {
    let (way, mut strides) = (distance(run.start, &minimum.point), run.strides(run.head).chain(run.strides(run.tail)));
    let falls = |losses: &[f64]| losses.len() > 1 && losses.is_sorted_by(|earlier, later| later < earlier);
    strides.all(|stride| stride <= 0.01 * way)
        && [run.head_losses, run.middle_losses, run.tail_losses].into_iter().all(falls)
        && distance(run.point, &minimum.point) < 1.5 * way
        && run.loss > minimum.loss
}

/// Whether the last losses are all that of the minimum. A steep start must not make every later loss look low.
fn is_as_low(run: &Run, minimum: &Minimum) -> bool {
    let fall = run.first_loss - minimum.loss;
    let scale = if is_near(run, minimum) { fall } else { fall.min(minimum.loss.abs().max(1.0)) };
    let allowed = ARRIVED * scale + ROUNDING * minimum.loss.abs();
    run.tail_losses.iter().chain([&run.loss]).all(|loss| (loss - minimum.loss).abs() <= allowed)
}

fn has_no_slope(run: &Run) -> bool {
    run.gradient_norm <= ARRIVED * run.first_gradient_norm.min(1.0)
}

impl Reader<'_> {
    /// The rate that bounds apply to. There is none where a run's rate keeps going up and down.
    fn pace(&self, run: &Run) -> f64 {
        let is_cyclic = self.problem.schedule.as_ref().is_some_and(|schedule| schedule.is_cyclic());
        if is_cyclic || self.problem.line_search.is_some() { 0.0 } else { run.rate }
    }

    fn is_stable_at(&self, run: &Run, point: &[f64]) -> bool {
        run.gradient_norm == 0.0 || limit_at(self.problem, point).is_none_or(|limit| self.pace(run) < limit)
    }

    /// Whether the run is where the loss is so nearly the minimum's quadratic that a stable rate must converge.
    fn is_captured(&self, run: &Run, minimum: &Minimum) -> bool {
        let Some(limit) = minimum.limit.filter(|limit| self.pace(run) < *limit && minimum.is_isolated()) else {
            return false;
        };
        let (loss, slack) = (self.problem.goal(), (0.1 * (1.0 - self.pace(run) / limit)).min(0.02));
        let mut probe = loss.probe::<f64>();
        let is_inside = |point: &[f64]| {
            let offset: Vec<f64> = point.iter().zip(&minimum.point).map(|(w, centre)| w - centre).collect();
            let (value, gradient) = probe.value_and_gradient(point);
            let model = 0.5 * dot(&offset, &loss.objective().hessian_product(&minimum.point, &offset));
            [value - minimum.loss, 0.5 * dot(&gradient, &offset)].iter().all(|is| (is - model).abs() <= slack * model)
        };
        run.points(run.tail).len() > 2 && run.points(run.tail).rev().take(3).all(is_inside)
    }

    fn reaches(&self, run: &Run, minimum: &Minimum) -> bool {
        if !is_as_low(run, minimum) {
            let problem = self.problem;
            let keeps_its_pace =
                problem.schedule.is_none() && problem.clip.is_none() && problem.precision == Precision::Float64;
            return keeps_its_pace && self.is_captured(run, minimum) && self.is_stable_at(run, run.point);
        }
        let is_beside = minimum.is_isolated() && is_near(run, minimum);
        match minimum.limit {
            Some(limit) if is_beside => self.pace(run) < limit || run.gradient_norm == 0.0,
            _ => self.is_stable_at(run, run.point),
        }
    }

    /// Whether a rule that comes to rest is at a minimum, this basin's or another.
    fn arrives(&self, run: &Run) -> bool {
        let is_elsewhere = || {
            has_no_slope(run)
                && !has_risen(run)
                && self.searches.is_some()
                && is_strict_minimum(self.problem.goal(), run.point, run.start)
                && self.is_stable_at(run, run.point)
        };
        let is_smooth = |minimum: &&Minimum| matches!(minimum.shape, Shape::Curved(_) | Shape::Flat);
        match self.basin.minimum() {
            Some(minimum) if !is_smooth(&minimum) => self.problem.schedule.is_some() && is_as_low(run, minimum),
            minimum => minimum.is_some_and(|minimum| self.reaches(run, minimum)) || is_elsewhere(),
        }
    }

    /// What the bounds of a convex loss settle, wherever the run has got to.
    fn by_convexity(&self, run: &Run) -> Option<Finding> {
        let problem = self.problem;
        let is_whole_gradient = !matches!(problem.noise, Some(Noise::Minibatch { .. }));
        let is_constant = !problem.changes_rate() && problem.clip.is_none();
        let limit = self.basin.minimum().and_then(|minimum| minimum.limit).filter(|_| is_whole_gradient && is_constant);
        let passed = limit.filter(|limit| self.pace(run) >= *limit);
        if problem.goal().is_quadratic() {
            return passed.map(|_| Finding::Grows);
        }
        let ceiling = problem
            .goal()
            .ceiling()
            .filter(|_| problem.is_plain() && problem.rate_scale.is_empty())?
            .positive_range()?
            .1;
        let descends = problem.optimizer.method.family() == Family::Plain
            && self.pace(run) < Recurrence::Plain.critical_rate(ceiling).value();
        match (&self.basin.floor, passed) {
            (Floor::NoMinimum, _) if run.loss < run.first_loss && never_rises(run, 1) => Some(Finding::LevelsOff),
            (Floor::Minimum(_), None) if descends => Some(Finding::Arrives),
            (_, Some(limit)) if run.steps >= 100 => {
                Some(if never_rises(run, 2) { Finding::PastBound(limit) } else { Finding::Wanders })
            }
            _ => None,
        }
    }

    /// A finding that no further step can change.
    fn settled(&self, run: &Run, period: Option<usize>) -> Option<Finding> {
        let problem = self.problem;
        let has_fallen = run.has_plunged || (run.overflow.float32_step.is_none() && run.loss < run.first_loss);
        match run.end {
            End::Undefined(reason) => return Some(Finding::Undefined(reason)),
            End::Overflowed if has_fallen && run.steps > 0 && !self.is_bounded_below() => {
                return Some(Finding::Plunges);
            }
            End::Overflowed => return Some(Finding::Overflows),
            End::AllSteps | End::StopMet => {}
        }
        if has_never_moved(run) && (problem.noise.is_none() || run.steps > 0) {
            let is_lowest = self.basin.minimum().is_some_and(|minimum| !is_rise(minimum.loss, run.loss, 0.0));
            return Some(Finding::NeverMoves(Some(is_lowest).filter(|_| !matches!(self.basin.floor, Floor::Unknown))));
        }
        let is_steady = !problem.jitters() && problem.schedule.is_none() && run.steps >= WINDOW;
        if let Some(period) = period.filter(|_| is_steady) {
            let on_kink = self.basin.minimum().filter(|minimum| matches!(minimum.shape, Shape::Kink));
            let hovers = on_kink.is_some_and(|minimum| self.hovers(run, minimum.loss));
            return Some(if hovers { Finding::Hovers } else { Finding::Cycles(period) });
        }
        if problem.loss.objective().chance().is_some() {
            return None;
        }
        self.by_convexity(run).or_else(|| (is_steady && self.arrives(run)).then_some(Finding::Arrives))
    }

    fn is_bounded_below(&self) -> bool {
        self.problem.loss.table().is_some()
    }

    fn hovers(&self, run: &Run, lowest: f64) -> bool {
        let [earlier, later] = bands(run);
        let is_within = |band: Band| {
            [band.low, band.high].iter().all(|loss| (loss - lowest).abs() <= HOVERS_WITHIN * (run.first_loss - lowest))
        };
        is_within(later) && (is_within(earlier) || is_falling(run, Some(lowest)))
    }

    /// Whether the run is on level ground above `minimum`, and whether it is picking up speed.
    fn ground(&self, run: &Run, minimum: Option<&Minimum>) -> (bool, bool) {
        let (left, way) = match minimum {
            Some(minimum) => (run.loss - minimum.loss, distance(run.point, &minimum.point)),
            None => ((run.first_loss - run.loss).abs(), norm(run.point.iter().chain(run.start).copied())),
        };
        let mut strides = run.strides(run.tail);
        let (earlier, last) = (strides.next().unwrap_or(0.0), strides.next_back().unwrap_or(0.0));
        let is_leaving = last > earlier && last * self.horizon as f64 > LEVEL * way;
        (run.gradient_norm * way <= LEVEL * left, is_leaving)
    }

    /// The best that can be said of a run that is not settled. `is_over` if it is to go no further in any case.
    fn so_far(&self, run: &Run, status: Status, is_over: bool, headed: &Basin) -> Finding {
        let problem = self.problem;
        if let Some(chance) = problem.loss.objective().chance() {
            return training::finding(problem, run, status, chance, (is_over, self.searches.is_some()));
        }
        let (own, minimum) = (self.basin.minimum(), headed.minimum());
        let has_kink = minimum.is_some_and(|minimum| matches!(minimum.shape, Shape::Kink));
        let is_long = is_over || run.steps >= LONG_ENOUGH;
        let is_frozen = status == Status::Stalled;
        if status == Status::Diverging {
            return if run.loss < run.first_loss { Finding::Plunges } else { Finding::Grows };
        }
        if run.steps == 0 {
            return Finding::Unclear;
        }
        // Jitter strays further the longer it is watched, so a short run settles nothing that is near the line.
        let is_glance = problem.jitters() && run.steps < self.horizon / 5 && !is_over;
        if problem.jitters() || has_kink {
            let is_worth_reaching = |minimum: &&Minimum| is_strict_minimum(problem.goal(), &minimum.point, run.start);
            let mut goals = own.into_iter().chain(minimum.into_iter().filter(is_worth_reaching));
            if let Some(goal) = goals.find(|goal| self.hovers(run, goal.loss)) {
                let is_adaptive = problem.optimizer.method.family() == Family::Adaptive;
                let may_burst = is_adaptive && problem.schedule.is_none() && is_lying_low(run, goal.loss);
                let is_close_call = is_glance && (problem.bursts() || share_left(run, goal.loss) > HOVERS_WITHIN / 4.0);
                return match () {
                    () if may_burst => Finding::Unclear,
                    () if is_close_call => Finding::Falls,
                    () => Finding::Hovers,
                };
            }
        } else if self.arrives(run) {
            return Finding::Arrives;
        }
        let (is_level, is_leaving) = self.ground(run, own);
        if has_risen(run) && (is_frozen || (is_level && !is_leaving)) {
            return Finding::RestsAbove;
        }
        let has_lower_ground = match self.basin.floor {
            Floor::Minimum(_) | Floor::Unbounded => true,
            Floor::NoMinimum => self.basin.lies_past_saddle,
            Floor::Unknown => false,
        };
        if is_level && has_lower_ground && (is_long || is_frozen) && !is_leaving {
            return Finding::Stuck;
        }
        // It is creeping off a plateau, far too slowly to count on.
        if is_level && own.is_some() && is_over && problem.schedule.is_none() {
            return if is_frozen { Finding::Stuck } else { Finding::Unclear };
        }
        let is_whole_gradient = !matches!(problem.noise, Some(Noise::Minibatch { .. }));
        let limit =
            minimum.filter(|minimum| minimum.is_isolated() && is_whole_gradient).and_then(|minimum| minimum.limit);
        let keeps_rate = !problem.changes_rate();
        let passed =
            limit.filter(|limit| self.pace(run) >= *limit && (keeps_rate || is_over && !problem.adapts_rate()));
        let [earlier, later] = bands(run);
        let lowest = minimum.map(|minimum| minimum.loss);
        let is_calm = problem.noise.is_some() && drifts_down(run, lowest.unwrap_or(later.low));
        let is_rattling =
            problem.jitters() && problem.noise.is_none() && lowest.is_some_and(|lowest| rattles(run, lowest));
        if is_rattling || !(is_falling(run, lowest) || is_calm) {
            return match passed {
                _ if is_rise(run.first_loss, later.low, 0.0) && run.steps >= 2 * WINDOW => {
                    if is_long && !(later.high < earlier.low && never_rises(run, 1)) {
                        Finding::Grows
                    } else {
                        Finding::Rises
                    }
                }
                _ if is_glance && lowest.is_some_and(|lowest| share_left(run, lowest) < 4.0 * HOVERS_WITHIN) => {
                    passed.map_or(Finding::Unclear, Finding::PastBound)
                }
                _ if is_long && run.steps >= 2 * WINDOW => Finding::Wanders,
                Some(limit) => Finding::PastBound(limit),
                None => Finding::Unclear,
            };
        }
        let has_ended = is_over && problem.schedule.as_ref().is_some_and(|schedule| schedule.is_spent_by(run.steps));
        match (passed, &headed.floor) {
            (Some(limit), _) => Finding::PastBound(limit),
            (_, Floor::Unbounded) if !headed.lies_past_saddle => Finding::Plunges,
            (_, Floor::Unbounded | Floor::NoMinimum) => Finding::LevelsOff,
            _ if is_frozen || has_ended => Finding::Stalls,
            _ => Finding::Falls,
        }
    }

    /// The basin that the run has ended up in, if it may be another than the start's.
    fn basin_of_end(&self, run: &Run) -> Option<Basin<'_>> {
        let loss = self.problem.goal();
        let has_one_basin = loss.is_quadratic() || loss.ceiling().is_some();
        let is_at_home = self.basin.minimum().is_some_and(|minimum| is_near(run, minimum) || creeps(run, minimum));
        let budget = self.searches.filter(|_| !has_one_basin && !is_at_home && run.loss.is_finite())?;
        Basin::around(self.problem, run.point, budget).ok()
    }

    /// The fate of a run at `rate`. `is_last` if no longer run is to follow, which is when a search is worth its cost.
    pub fn read(&self, rate: &Number, run: &Run, is_last: bool) -> Fate {
        let (status, period) = status(self.problem, run, None);
        let is_frozen = status == Status::Stalled && self.problem.schedule.is_none() && run.steps >= WINDOW;
        let is_over = run.steps >= self.horizon || (is_frozen && run.strides(run.tail).all(|stride| stride == 0.0));
        let settled = self.settled(run, period);
        let elsewhere = (settled.is_none() && (is_over || is_last)).then(|| self.basin_of_end(run)).flatten();
        let headed = elsewhere.as_ref().unwrap_or(self.basin);
        let evidence = Evidence {
            finding: settled.unwrap_or_else(|| self.so_far(run, status, is_over, headed)),
            is_settled: settled.is_some() || is_over,
            steps: run.steps,
            first_loss: run.first_loss,
            loss: run.loss,
            late_loss: run.tail_losses.iter().fold(run.loss, |highest, loss| highest.max(*loss)),
        };
        Fate::observed(evidence, || match evidence.finding {
            Finding::Stalls if status == Status::Stalled => Behavior::Tiny,
            _ => {
                let by_start = progress(self.problem, rate.value(), run, self.basin.minimum());
                let chance = self.problem.loss.objective().chance();
                chance.map_or(by_start, |chance| training::progress(self.problem, run, chance, by_start))
            }
        })
    }
}
