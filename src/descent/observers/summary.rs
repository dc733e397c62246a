//! Notes what the analysis needs of each run, and hands it over as a [`Run`] when the run ends.

use super::history::History;
use crate::descent::executor::{Executor, Glimpse, Observer};
use crate::descent::problem::Problem;
use crate::descent::run::{Band, Detail, End, Overflow, Run};
use crate::descent::stages::{Seen, at_point, at_start};
use crate::error::Result;
use crate::loss::{Needs, WantValue};
use crate::number::{Row, lane_of, norm, vectorised};

/// Single facts about the run in a lane.
#[derive(Clone, Copy, Default)]
struct Notes {
    number: usize,
    first_loss: f64,
    first_gradient_norm: f64,
    overflow: Overflow,
    has_plunged: bool,
}

pub struct Summary<'a, const N: usize> {
    problem: &'a Problem,
    detail: Detail,
    /// Takes a run's number in its block, and the run.
    finish: &'a mut dyn FnMut(usize, &Run),
    notes: Vec<Notes>,
    history: History,
    next_kept: usize,
    /// From its tail on, the history is kept from glimpses.
    is_in_tail: bool,
    /// When the loss is needed at a step of which nothing is kept.
    usual_value: WantValue,
    /// For each run that jitters, the two halves of its last quarter, which begins at `first_late`.
    bands: Vec<[Band; 2]>,
    first_late: usize,
    is_late: bool,
    /// Whether a loss was past float32's range at the latest look.
    has_huge_loss: bool,
    last_points: Vec<f64>,
    /// Where a resumed run began.
    origin: Option<Seen>,
}

#[inline(always)]
pub(super) fn is_any_huge<const N: usize>(losses: &Row<f64, N>, live: usize) -> bool {
    let losses = &losses.0[..if N == 1 { 1 } else { live }];
    !vectorised::<N, _>(
        #[inline(always)]
        || losses.iter().fold(true, |all, loss| all & (loss.abs() <= f32::MAX.into())),
    )
}

impl<'a, const N: usize> Summary<'a, N> {
    pub fn new(problem: &'a Problem, count: usize, detail: Detail, finish: &'a mut dyn FnMut(usize, &Run)) -> Self {
        let overflow = problem.resume.as_ref().map(|snapshot| snapshot.overflow).unwrap_or_default();
        let has_bands = detail == Detail::Verdict && problem.jitters();
        Self {
            problem,
            detail,
            finish,
            notes: (0..count).map(|number| Notes { number, overflow, ..Notes::default() }).collect(),
            history: History::new::<N>(problem.steps, problem.loss.size(), count, detail),
            next_kept: 0,
            is_in_tail: false,
            usual_value: match detail {
                _ if problem.loss.objective().may_be_undefined() => WantValue::Yes,
                Detail::Status => WantValue::No,
                Detail::Outcome | Detail::Verdict => WantValue::IfHuge,
            },
            bands: vec![[Band::of(&[]); 2]; if has_bands { count } else { 0 }],
            first_late: if has_bands { problem.steps - problem.steps / 4 } else { usize::MAX },
            is_late: false,
            has_huge_loss: false,
            last_points: Vec::new(),
            origin: problem.resume.as_ref().map(|_| at_start(problem)),
        }
    }

    /// Leaves the steps at which the loss overflows to someone who sees every loss anyway.
    pub fn without_overflow(self) -> Self {
        Self { usual_value: if self.usual_value == WantValue::Yes { WantValue::Yes } else { WantValue::No }, ..self }
    }

    fn undefined_at(&self, runs: &Executor<f64, N>, lane: usize) -> Option<&'static str> {
        let objective = Some(self.problem.loss.objective()).filter(|objective| objective.may_be_undefined())?;
        objective.undefined_at(&lane_of(&runs.state().point, lane).collect::<Vec<_>>())
    }

    #[inline(never)]
    fn note_huge_losses(&mut self, runs: &mut Executor<f64, N>) {
        let (step, losses) = (runs.state().step, runs.view().2.clone());
        for (lane, &loss) in losses.0[..runs.state().live].iter().enumerate() {
            if loss.abs() <= f32::MAX.into() {
                continue;
            }
            if let Some(reason) = (!loss.is_finite()).then(|| self.undefined_at(runs, lane)).flatten() {
                runs.end(lane, End::Undefined(reason));
                continue;
            }
            let notes = &mut self.notes[lane];
            if notes.overflow.float32_step.is_none() {
                (notes.overflow.float32_step, notes.has_plunged) = (Some(step), loss < 0.0);
            }
            if !loss.is_finite() {
                notes.overflow.loss_step.get_or_insert(step);
            }
        }
    }
}

impl<const N: usize> Observer<f64, N> for Summary<'_, N> {
    fn next_look(&self, step: usize) -> usize {
        match () {
            () if self.has_huge_loss => step,
            () if self.is_late => self.next_kept,
            () => self.next_kept.min(self.first_late),
        }
    }

    fn needs(&self, step: usize) -> Needs {
        let is_kept = step == self.next_kept || self.is_in_tail;
        match step {
            _ if step == 0 || step == self.problem.steps => Needs::BOTH,
            _ if step >= self.first_late || (is_kept && self.history.keeps_loss_at(step)) => Needs::VALUE,
            _ => Needs { gradient: false, value: self.usual_value },
        }
    }

    #[inline]
    fn look(&mut self, step: usize, runs: &mut Executor<f64, N>) -> Result<()> {
        let (state, gradient, losses) = runs.view();
        self.has_huge_loss = self.needs(step).value != WantValue::No && is_any_huge(losses, state.live);
        if step == 0 {
            for (lane, notes) in self.notes.iter_mut().enumerate() {
                (notes.first_loss, notes.first_gradient_norm) = match &self.origin {
                    Some(origin) => (origin.loss, origin.gradient_norm),
                    None => (losses[lane], norm(lane_of(gradient, lane))),
                };
            }
        }
        self.is_in_tail = self.history.is_in_tail(step);
        if self.is_in_tail {
            self.next_kept = usize::MAX;
        } else if step == self.next_kept {
            self.history.keep(step, &state.point, losses);
            self.next_kept = self.history.after(step);
        }
        self.is_late = step >= self.first_late;
        self.glimpse(step, runs.glimpse());
        if self.has_huge_loss {
            self.note_huge_losses(runs);
        }
        Ok(())
    }

    #[inline(always)]
    fn is_alarmed(&self, losses: &Row<f64, N>, live: usize) -> bool {
        let has_losses = self.is_late || (self.is_in_tail && self.detail == Detail::Verdict);
        (self.usual_value != WantValue::No || has_losses) && is_any_huge(losses, live)
    }

    fn is_glimpsing(&self) -> bool {
        self.is_late || self.is_in_tail
    }

    #[inline(always)]
    fn glimpse(&mut self, step: usize, Glimpse { point, losses, live, .. }: Glimpse<f64, N>) {
        if self.is_in_tail {
            self.history.keep(step, point, losses);
        }
        if self.is_late {
            for ([earlier, later], loss) in self.bands[..live].iter_mut().zip(&losses.0) {
                if earlier.count() < self.problem.steps / 8 { earlier } else { later }.add(*loss);
            }
        }
    }

    fn finish(&mut self, step: usize, runs: &mut Executor<f64, N>, lane: usize, mut end: End) {
        runs.evaluate(Needs::BOTH);
        let (state, gradient, losses) = runs.view();
        let is_settled = end == End::Overflowed && self.detail == Detail::Status;
        let gradient_norm = if is_settled { f64::NAN } else { norm(lane_of(gradient, lane)) };
        if end == End::AllSteps && !gradient_norm.is_finite() {
            end = self.undefined_at(runs, lane).map_or(end, End::Undefined);
        }
        let (notes, size) = (self.notes[lane], gradient.len());
        let mut kept = self.history.of_lane(lane, end);
        if end != End::AllSteps || (step == 0 && state.step > 0) {
            self.last_points.clear();
            if matches!(end, End::StopMet | End::AllSteps) && state.step > 0 {
                self.last_points.extend(lane_of(&state.other, lane));
            }
            self.last_points.extend(lane_of(&state.point, lane));
            kept.tail = &self.last_points;
        }
        let point = &kept.tail[kept.tail.len() - size..];
        let bare = self.problem.penalised.as_ref().map(|_| at_point(self.problem, &self.problem.loss, point));
        let run = Run {
            bare_loss: bare.as_ref().map_or(losses[lane], |bare| bare.loss),
            bare_gradient_norm: bare.map_or(gradient_norm, |bare| bare.gradient_norm),
            end,
            steps: state.step,
            point,
            loss: losses[lane],
            gradient_norm,
            rate: state.step_rate()[lane],
            halvings: if self.problem.is_guarded { state.halvings(lane) } else { 0 },
            first_loss: notes.first_loss,
            first_gradient_norm: notes.first_gradient_norm,
            overflow: Overflow { parameter_step: (end == End::Overflowed).then_some(state.step + 1), ..notes.overflow },
            has_plunged: notes.has_plunged,
            late_bands: self.bands.get(lane).copied().filter(|_| end == End::AllSteps),
            start: self.origin.as_ref().map_or(&kept.head[..size], |origin| &origin.point),
            head: kept.head,
            middle: kept.middle,
            tail: kept.tail,
            head_losses: kept.head_losses,
            middle_losses: kept.middle_losses,
            tail_losses: kept.tail_losses,
        };
        (self.finish)(notes.number, &run);
    }

    fn move_lane(&mut self, from: usize, to: usize) {
        self.notes[to] = self.notes[from];
        if !self.bands.is_empty() {
            self.bands[to] = self.bands[from];
        }
        self.history.move_lane(from, to);
    }
}
