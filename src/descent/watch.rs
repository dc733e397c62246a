//! The descent loop: steps a block of runs, notes what their analysis needs, and retires each as it ends.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::notebook::{Notebook, Pages};
use super::run::{Band, Detail, End, Notes, Run};
use super::series::Keeper;
use super::stop::Moment;
use super::trail::Trail;
use super::{Measure, Problem, Stepper};
use crate::budget::Budget;
use crate::error::Result;
use crate::loss::WantValue;
use crate::number::{Row, lane_of, norm, vectorised};

/// The cancel flag is looked at about this often.
const NANOSECONDS_BETWEEN_LOOKS: f64 = 1e6;

pub(super) struct Watch<'a, const N: usize> {
    problem: &'a Problem,
    stepper: Stepper<'a, f64, N>,
    detail: Detail,
    /// Which run of the block is in each lane.
    runs: Vec<usize>,
    /// The lanes whose runs have ended at this step.
    ended: Vec<usize>,
    notes: Vec<Notes>,
    /// For each run that jitters, the two halves of its last quarter.
    bands: Vec<[Band; 2]>,
    notebook: Notebook,
    next_noted: usize,
    /// Whether every step needs the true gradient at its point.
    needs_gradient: bool,
    /// From this step on, a verdict needs the lowest loss.
    first_late: usize,
    /// For a stop: the previous loss, and scratch.
    stop_rows: Vec<Row<f64, N>>,
    last_points: Vec<f64>,
    /// Whether both the loss and the gradient at this step are known.
    is_fully_evaluated: bool,
}

#[inline(always)]
pub(super) fn is_any_huge<const N: usize>(losses: &Row<f64, N>, live: usize) -> bool {
    let losses = &losses.0[..if N == 1 { 1 } else { live }];
    !vectorised::<N, _>(
        #[inline(always)]
        || losses.iter().fold(true, |all, loss| all & (loss.abs() <= f32::MAX.into())),
    )
}

#[inline(always)]
fn note_late<const N: usize>(bands: &mut [[Band; 2]], half: usize, runs: &[usize], losses: &Row<f64, N>) {
    for (run, loss) in runs.iter().zip(&losses.0) {
        let [earlier, later] = &mut bands[*run];
        if earlier.count() < half { earlier } else { later }.add(*loss);
    }
}

/// Takes a run's number in its block, and the run.
pub(super) type Finish<'a> = &'a mut dyn FnMut(usize, &Run);

impl<'a, const N: usize> Watch<'a, N> {
    pub fn new(problem: &'a Problem, stepper: Stepper<'a, f64, N>, detail: Detail) -> Self {
        let (count, size, steps) = (stepper.live, problem.loss.size(), problem.steps);
        let first_late = match detail {
            Detail::Verdict if problem.jitters() => steps - steps / 4,
            _ => usize::MAX,
        };
        Self {
            problem,
            needs_gradient: stepper.needs_gradient()
                || problem.stop.is_some_and(|stop| stop.measure == Measure::GradientNorm),
            stepper,
            detail,
            runs: (0..count).collect(),
            ended: Vec::new(),
            notes: vec![Notes::default(); count],
            bands: vec![[Band::of(&[]); 2]; if first_late == usize::MAX { 0 } else { count }],
            notebook: Notebook::new::<N>(steps, size, count, detail),
            next_noted: 0,
            first_late,
            stop_rows: Row::zeros(if problem.stop.is_some() { 2 } else { 0 }),
            last_points: Vec::new(),
            is_fully_evaluated: false,
        }
    }

    /// When the loss is needed at a step of which nothing is kept.
    fn usual_value(&self, has_trail: bool) -> WantValue {
        let problem = self.problem;
        let stops_by_loss =
            problem.stop.is_some_and(|stop| matches!(stop.measure, Measure::Loss | Measure::LossChange));
        if problem.is_guarded || problem.loss.may_be_undefined() || stops_by_loss {
            WantValue::Yes
        } else if has_trail || self.detail == Detail::Status {
            WantValue::No
        } else {
            WantValue::IfHuge
        }
    }

    /// Runs that are still going after `last_step` are given up, and never finished.
    pub fn run(mut self, keeper: &mut Keeper, last_step: &AtomicUsize, budget: &Budget, finish: Finish) -> Result<()> {
        let (problem, usual_value) = (self.problem, self.usual_value(keeper.trail.is_some()));
        let can_glide = self.stepper.can_glide() && problem.stop.is_none();
        let step_nanoseconds =
            problem.run_cost(N > 1).nanoseconds * self.runs.len() as f64 / (problem.steps + 1) as f64;
        let (look_every, mut next_look) = ((NANOSECONDS_BETWEEN_LOOKS / step_nanoseconds) as usize + 1, 0);
        let mut step = 0;
        loop {
            if step == next_look {
                budget.still_wanted()?;
                next_look += look_every;
            }
            let is_huge = self.examine(step, usual_value, keeper, finish);
            if self.ended.len() == self.runs.len() || step >= last_step.load(Relaxed) {
                return Ok(());
            }
            let mut is_finite = self.stepper.propose()?;
            let next_event = self.next_noted.min(next_look).min(keeper.next);
            if can_glide && is_finite && !is_huge && next_event > step + 1 {
                (step, is_finite) = self.glide(step, next_event, usual_value, keeper.trail.as_deref_mut());
            }
            if !is_finite {
                self.end_failed_runs(step, finish);
            }
            self.stepper.accept();
            if !(is_finite && self.ended.is_empty()) && self.retire() == 0 {
                return Ok(());
            }
            step += 1;
        }
    }

    /// Evaluates the points, keeps what is wanted of them, and ends the runs that end there. Says whether a loss is huge.
    #[inline(always)]
    fn examine(&mut self, step: usize, usual_value: WantValue, keeper: &mut Keeper, finish: Finish) -> bool {
        let (is_noted, is_late, is_last) =
            (step == self.next_noted, step >= self.first_late, step == self.problem.steps);
        let is_whole = step == 0 || is_last || step == keeper.next;
        let wants_value = is_whole || is_late || (is_noted && self.notebook.wants_loss_at(step));
        let (gradient, value) =
            (is_whole || self.needs_gradient, if wants_value { WantValue::Yes } else { usual_value });
        self.stepper.evaluate(gradient, value);
        self.is_fully_evaluated = gradient && value == WantValue::Yes;
        if is_noted {
            self.note(step);
        }
        keeper.see(step, &self.stepper);
        let losses = &self.stepper.evaluator.results()[self.stepper.point.len()];
        let is_huge = value != WantValue::No && is_any_huge(losses, self.runs.len());
        if is_late {
            note_late(&mut self.bands, self.problem.steps / 8, &self.runs, losses);
        }
        if is_huge {
            self.note_huge_losses(step, finish);
        }
        if self.problem.stop.is_some() {
            self.apply_stop(step, finish);
        }
        if is_last {
            (0..self.runs.len()).for_each(|lane| self.end(lane, step, End::AllSteps, finish));
        }
        is_huge
    }

    /// Goes on from `step` towards `event` while nothing happens. Returns the step reached, and whether its proposal is finite.
    #[inline(never)]
    fn glide(&mut self, step: usize, event: usize, value: WantValue, mut trail: Option<&mut Trail>) -> (usize, bool) {
        let (is_late, runs, bands) = (step >= self.first_late, &self.runs[..], &mut self.bands[..]);
        let half = self.problem.steps / 8;
        let (event, value) = if is_late { (event, WantValue::Yes) } else { (event.min(self.first_late), value) };
        let admits = |point: &[Row<f64, N>], losses: &Row<f64, N>| {
            if value != WantValue::No && is_any_huge(losses, runs.len()) {
                return false;
            }
            if is_late {
                note_late(bands, half, runs, losses);
            }
            if let Some(trail) = &mut trail {
                trail.push(point);
            }
            true
        };
        let (made, is_finite) = self.stepper.glide(event - step - 1, value, admits);
        self.is_fully_evaluated = false;
        (step + made, is_finite)
    }

    fn note(&mut self, step: usize) {
        let (gradient, loss) = self.stepper.evaluator.results().split_at(self.stepper.point.len());
        if step == 0 {
            for (lane, notes) in self.notes.iter_mut().enumerate() {
                (notes.first_loss, notes.first_gradient_norm) = (loss[0][lane], norm(lane_of(gradient, lane)));
            }
        }
        self.next_noted = self.notebook.note(step, &self.stepper.point, loss);
    }

    #[inline(never)]
    fn note_huge_losses(&mut self, step: usize, finish: Finish) {
        let (losses, may_be_undefined) =
            (&self.stepper.evaluator.results()[self.stepper.point.len()], self.problem.loss.may_be_undefined());
        let mut outside = Vec::new();
        for (lane, (run, loss)) in self.runs.iter().zip(&losses.0).enumerate() {
            if loss.abs() <= f32::MAX.into() {
                continue;
            }
            if may_be_undefined
                && !loss.is_finite()
                && let Some(reason) = self.undefined_at(lane)
            {
                outside.push((lane, reason));
                continue;
            }
            let notes = &mut self.notes[*run];
            if notes.overflow.float32_step.is_none() {
                (notes.overflow.float32_step, notes.has_plunged) = (Some(step), *loss < 0.0);
            }
            if !loss.is_finite() {
                notes.overflow.loss_step.get_or_insert(step);
            }
        }
        outside.into_iter().for_each(|(lane, reason)| self.end(lane, step, End::Undefined(reason), finish));
    }

    fn undefined_at(&self, lane: usize) -> Option<&'static str> {
        self.problem.loss.undefined_at(&lane_of(&self.stepper.point, lane).collect::<Vec<_>>())
    }

    #[inline(never)]
    fn apply_stop(&mut self, step: usize, finish: Finish) {
        let (Some(stop), [previous_loss, scratch]) = (self.problem.stop, &mut self.stop_rows[..]) else { return };
        let (stepper, live) = (&self.stepper, self.runs.len());
        let (gradient, loss) = stepper.evaluator.results().split_at(stepper.point.len());
        let now = Moment { point: &stepper.point, previous: &stepper.other, gradient, loss: &loss[0], previous_loss };
        let met = if step > 0 || stop.measure.shows_arrival() {
            stop.met(&self.problem.loss, &now, scratch, live)
        } else {
            Vec::new()
        };
        previous_loss.0[..live].copy_from_slice(&loss[0].0[..live]);
        met.into_iter().for_each(|lane| self.end(lane, step, End::StopMet, finish));
    }

    #[inline(never)]
    fn end_failed_runs(&mut self, step: usize, finish: Finish) {
        let mut is_finite = [true; N];
        for row in &self.stepper.other {
            is_finite.iter_mut().zip(&row.0[..self.runs.len()]).for_each(|(is_finite, w)| *is_finite &= w.is_finite());
        }
        for lane in (0..self.runs.len()).filter(|&lane| !is_finite[lane]) {
            self.evaluate_fully();
            let end = self.stepper.failure(lane).map_or(End::Overflowed, End::Undefined);
            self.end(lane, step, end, finish);
        }
    }

    fn evaluate_fully(&mut self) {
        if !std::mem::replace(&mut self.is_fully_evaluated, true) {
            self.stepper.evaluate(true, WantValue::Yes);
        }
    }

    /// Reports a lane's run as it stands, unless it has ended already.
    fn end(&mut self, lane: usize, step: usize, mut end: End, finish: Finish) {
        let run = self.runs[lane];
        if std::mem::replace(&mut self.notes[run].has_ended, true) {
            return;
        }
        self.ended.push(lane);
        self.evaluate_fully();
        let (size, stepper) = (self.stepper.point.len(), &self.stepper);
        let results = stepper.evaluator.results();
        let is_settled = end == End::Overflowed && self.detail == Detail::Status;
        let (loss, gradient_norm) =
            (results[size][lane], if is_settled { f64::NAN } else { norm(lane_of(&results[..size], lane)) });
        if end == End::AllSteps && !gradient_norm.is_finite() {
            end = self.undefined_at(lane).map_or(end, End::Undefined);
        }
        let mut notes = self.notes[run];
        notes.overflow.parameter_step = (end == End::Overflowed).then_some(step + 1);
        let Pages { head, middle, tail, head_losses, middle_losses, tail_losses } =
            self.notebook.pages(lane, end == End::AllSteps);
        let tail = if end == End::AllSteps {
            tail
        } else {
            self.last_points.clear();
            if end == End::StopMet && step > 0 {
                self.last_points.extend(lane_of(&stepper.other, lane));
            }
            self.last_points.extend(lane_of(&stepper.point, lane));
            &self.last_points
        };
        let finished = Run {
            end,
            steps: step,
            point: &tail[tail.len() - size..],
            loss,
            gradient_norm,
            rate: stepper.rate(lane),
            halvings: if self.problem.is_guarded { stepper.halvings(lane) } else { 0 },
            first_loss: notes.first_loss,
            first_gradient_norm: notes.first_gradient_norm,
            overflow: notes.overflow,
            has_plunged: notes.has_plunged,
            late_bands: self.bands.get(run).copied().filter(|_| end == End::AllSteps),
            head_losses,
            start: &head[..size],
            middle,
            tail,
            head,
            middle_losses,
            tail_losses,
        };
        finish(run, &finished);
    }

    /// Closes the gaps that ended runs leave, so that the work shrinks with them. Returns how many go on.
    #[inline(never)]
    fn retire(&mut self) -> usize {
        self.ended.sort_unstable();
        while let Some(lane) = self.ended.pop() {
            let last = self.runs.len() - 1;
            if lane < last {
                self.stepper.copy_lane(last, lane);
                self.notebook.copy_lane(last, lane);
                self.stop_rows.iter_mut().for_each(|row| row[lane] = row[last]);
            }
            self.runs.swap_remove(lane);
        }
        self.stepper.live = self.runs.len();
        self.stepper.fill_idle_lanes();
        self.runs.len()
    }
}
