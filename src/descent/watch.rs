//! The descent loop: steps a block of runs, notes what their analysis needs, and retires each as it ends.

use super::run::{Detail, End, Notes, Run, WINDOW};
use super::series::Recorded;
use super::stop::Moment;
use super::{Measure, Problem, Stepper};
use crate::budget::Budget;
use crate::error::Result;
use crate::loss::WantValue;
use crate::number::{Row, lane_of, norm, vectorised};

/// The cancel flag is looked at about this often.
const NANOSECONDS_BETWEEN_LOOKS: f64 = 1e6;

/// Some consecutive steps, up to and including `last`.
#[derive(Clone, Copy)]
struct Window {
    first: usize,
    last: usize,
}

impl Window {
    fn ending_at(last: usize) -> Self {
        Self { first: (last + 1).saturating_sub(WINDOW), last }
    }

    fn place(self, step: usize) -> Option<usize> {
        (self.first..=self.last).contains(&step).then(|| step - self.first)
    }

    fn len(self) -> usize {
        self.last - self.first + 1
    }
}

/// One list of numbers for each run of the block.
struct Shelf {
    numbers: Vec<f64>,
    each: usize,
}

impl Shelf {
    fn new(runs: usize, each: usize) -> Self {
        Self { numbers: vec![0.0; runs * each], each }
    }

    fn of(&self, run: usize) -> &[f64] {
        &self.numbers[run * self.each..][..self.each]
    }

    /// Stores each lane's entries of `rows` as its run's item number `place`.
    fn store<const N: usize>(&mut self, place: usize, rows: &[Row<f64, N>], runs: &[usize]) {
        for (offset, row) in (place * rows.len()..).zip(rows) {
            runs.iter().zip(&row.0).for_each(|(run, entry)| self.numbers[run * self.each + offset] = *entry);
        }
    }
}

pub(super) struct Watch<'a, const N: usize> {
    problem: &'a Problem,
    stepper: Stepper<'a, f64, N>,
    detail: Detail,
    /// Which run of the block is in each lane.
    runs: Vec<usize>,
    /// The lanes whose runs have ended at this step.
    ended: Vec<usize>,
    notes: Vec<Notes>,
    head: Shelf,
    middle: Shelf,
    tail: Shelf,
    middle_losses: Shelf,
    tail_losses: Shelf,
    middle_window: Window,
    tail_window: Window,
    /// For a stop: the previous loss, and scratch.
    stop_rows: Vec<Row<f64, N>>,
    last_points: Vec<f64>,
    /// Whether both the loss and the gradient at this step are known.
    is_fully_evaluated: bool,
}

#[inline(always)]
fn is_any_huge<const N: usize>(losses: &Row<f64, N>, live: usize) -> bool {
    let losses = &losses.0[..if N == 1 { 1 } else { live }];
    !vectorised::<N, _>(
        #[inline(always)]
        || losses.iter().fold(true, |all, loss| all & (loss.abs() <= f32::MAX.into())),
    )
}

/// Takes a run's number in its block, and the run.
pub(super) type Finish<'a> = &'a mut dyn FnMut(usize, &Run);

impl<'a, const N: usize> Watch<'a, N> {
    pub fn new(problem: &'a Problem, stepper: Stepper<'a, f64, N>, detail: Detail) -> Self {
        let (count, size) = (stepper.live, problem.loss.size());
        let (middle_window, tail_window) = (Window::ending_at(problem.steps / 2), Window::ending_at(problem.steps));
        let for_verdict = usize::from(detail == Detail::Verdict);
        Self {
            problem,
            stepper,
            detail,
            runs: (0..count).collect(),
            ended: Vec::new(),
            notes: vec![Notes::default(); count],
            head: Shelf::new(count, size * (for_verdict * WINDOW).max(2)),
            middle: Shelf::new(count, size),
            tail: Shelf::new(count, size * tail_window.len()),
            middle_losses: Shelf::new(count, for_verdict * middle_window.len()),
            tail_losses: Shelf::new(count, for_verdict * tail_window.len()),
            middle_window,
            tail_window,
            stop_rows: Row::zeros(if problem.stop.is_some() { 2 } else { 0 }),
            last_points: Vec::new(),
            is_fully_evaluated: false,
        }
    }

    pub fn run(mut self, mut series: Option<&mut Recorded>, budget: &Budget, finish: Finish) -> Result<()> {
        let (problem, steps) = (self.problem, self.problem.steps);
        let measure = problem.stop.map(|stop| stop.measure);
        let always_gradient = self.stepper.needs_gradient() || measure == Some(Measure::GradientNorm);
        let always_value = problem.is_guarded
            || problem.loss.may_be_undefined()
            || matches!(measure, Some(Measure::Loss | Measure::LossChange));
        let is_deferred = series.as_ref().is_some_and(|series| series.is_deferred);
        let otherwise = if self.detail == Detail::Status || is_deferred { WantValue::No } else { WantValue::IfHuge };
        let last_quarter = if self.detail == Detail::Verdict && problem.jitters() { steps - steps / 4 } else { steps };
        let step_nanoseconds = problem.run_cost(N > 1).nanoseconds * self.runs.len() as f64 / (steps + 1) as f64;
        let (look_every, mut next_look) = ((NANOSECONDS_BETWEEN_LOOKS / step_nanoseconds) as usize + 1, 0);
        for step in 0..=steps {
            if step == next_look {
                budget.still_wanted()?;
                next_look += look_every;
            }
            let is_noted = step < WINDOW
                || step >= self.tail_window.first.min(last_quarter)
                || self.middle_window.place(step).is_some();
            let keeper = series.as_mut().filter(|series| series.keeps(step));
            let is_whole = step == 0 || step == steps || (keeper.is_some() && !is_deferred);
            let wants_value = is_whole
                || always_value
                || (is_noted && step >= WINDOW.min(self.middle_window.first) && self.detail == Detail::Verdict);
            let (gradient, value) = (is_whole || always_gradient, if wants_value { WantValue::Yes } else { otherwise });
            self.stepper.evaluate(gradient, value);
            self.is_fully_evaluated = gradient && wants_value;
            if is_noted {
                self.note(step, step >= last_quarter);
            }
            if let Some(series) = keeper {
                series.push_point(step, &self.stepper);
            }
            if value != WantValue::No
                && is_any_huge(&self.stepper.evaluator.results()[self.stepper.point.len()], self.stepper.live)
            {
                self.note_huge_losses(step, finish);
            }
            if problem.stop.is_some() {
                self.apply_stop(step, finish);
            }
            if step == steps {
                (0..self.runs.len()).for_each(|lane| self.end(lane, step, End::AllSteps, finish));
            }
            if self.ended.len() == self.runs.len() {
                break;
            }
            let is_finite = self.stepper.propose()?;
            if !is_finite {
                self.end_failed_runs(step, finish);
            }
            self.stepper.accept();
            if !(is_finite && self.ended.is_empty()) && self.retire() == 0 {
                break;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn note(&mut self, step: usize, is_late: bool) {
        let (point, runs) = (&self.stepper.point, &self.runs);
        let (gradient, loss) = self.stepper.evaluator.results().split_at(point.len());
        if step == 0 {
            for (lane, notes) in self.notes.iter_mut().enumerate() {
                (notes.first_loss, notes.first_gradient_norm) = (loss[0][lane], norm(lane_of(gradient, lane)));
            }
        }
        if step * point.len() < self.head.each {
            self.head.store(step, point, runs);
        }
        if step == self.middle_window.last {
            self.middle.store(0, point, runs);
        }
        if let Some(place) = self.tail_window.place(step) {
            self.tail.store(place, point, runs);
        }
        if self.detail == Detail::Verdict {
            for (window, shelf) in
                [(self.middle_window, &mut self.middle_losses), (self.tail_window, &mut self.tail_losses)]
            {
                window.place(step).into_iter().for_each(|place| shelf.store(place, loss, runs));
            }
            for (run, loss) in runs.iter().zip(loss[0].0).filter(|_| is_late) {
                let lowest = &mut self.notes[*run].late_lowest;
                *lowest = Some(lowest.map_or(loss, |lowest| lowest.min(loss)));
            }
        }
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
        let whole = |shelf| if end == End::AllSteps { Shelf::of(shelf, run) } else { &[] };
        let tail = if end == End::AllSteps {
            self.tail.of(run)
        } else {
            self.last_points.clear();
            if end == End::StopMet && step > 0 {
                self.last_points.extend(lane_of(&stepper.other, lane));
            }
            self.last_points.extend(lane_of(&stepper.point, lane));
            &self.last_points
        };
        let head = self.head.of(run);
        let finished = Run {
            end,
            steps: step,
            point: &tail[tail.len() - size..],
            loss,
            gradient_norm,
            rate: stepper.rate(lane),
            halvings: stepper.halvings(lane),
            notes,
            start: &head[..size],
            middle: whole(&self.middle),
            tail,
            head: &head[..head.len().min((step + 1) * size)],
            middle_losses: whole(&self.middle_losses),
            tail_losses: whole(&self.tail_losses),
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
                self.stop_rows.iter_mut().for_each(|row| row[lane] = row[last]);
            }
            self.runs.swap_remove(lane);
        }
        self.stepper.live = self.runs.len();
        self.stepper.fill_idle_lanes();
        self.runs.len()
    }
}
