//! The descent loop. It steps a row of runs, shows them to an observer, and closes the gaps that ended runs leave.

use std::ops::Range;

use super::problem::Problem;
use super::rest::Resting;
use super::rules::Kernel;
use super::run::End;
use super::snapshot::Snapshot;
use super::stages::{Pipeline, Stage, evaluator_of};
use super::state::State;
use crate::error::Result;
use crate::loss::{Evaluator, Needs};
use crate::number::{Row, Scalar, lane_of};

/// Where the runs are, and what was evaluated there.
pub struct Glimpse<'a, T, const N: usize> {
    pub point: &'a [Row<T, N>],
    pub gradient: &'a [Row<T, N>],
    pub losses: &'a Row<T, N>,
    pub live: usize,
}

impl<T, const N: usize> Clone for Glimpse<'_, T, N> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, const N: usize> Copy for Glimpse<'_, T, N> {}

/// Watches runs. It says at which step it next wants to look; the steps in between are the fast path.
///
/// Steps are counted from where this execution began.
pub trait Observer<T: Scalar, const N: usize> {
    /// The first step from `step` on that it must look at. The first and the last are always shown.
    fn next_look(&self, _step: usize) -> usize {
        usize::MAX
    }

    /// What must be evaluated for it at `step`. It may change only at a step that it looks at, or the one after.
    fn needs(&self, _step: usize) -> Needs {
        Needs::NOTHING
    }

    /// Is shown each step that any observer wants to look at. It may end runs.
    fn look(&mut self, _step: usize, _runs: &mut Executor<T, N>) -> Result<()> {
        Ok(())
    }

    /// Whether these losses, at a step in between, call for a look after all.
    fn is_alarmed(&self, _losses: &Row<T, N>, _live: usize) -> bool {
        false
    }

    /// Whether it makes use of its glimpses, for now.
    fn is_glimpsing(&self) -> bool {
        false
    }

    /// Is shown each step in between.
    fn glimpse(&mut self, _step: usize, _seen: Glimpse<T, N>) {}

    /// Is shown a run that has ended, while it is still in its lane.
    fn finish(&mut self, _step: usize, _runs: &mut Executor<T, N>, _lane: usize, _end: End) {}

    /// Follows a run from one lane to another.
    fn move_lane(&mut self, _from: usize, _to: usize) {}
}

pub struct Executor<'a, T, const N: usize> {
    pub(super) problem: &'a Problem,
    state: State<T, N>,
    evaluator: Box<dyn Evaluator<T, N> + 'a>,
    /// What the evaluator holds for the present point.
    evaluated: Needs,
    rule: Kernel<T, N>,
    /// Absent where an update is the rule's alone.
    pipeline: Option<Box<Pipeline<'a, T, N>>>,
    /// The lanes whose runs have ended at this step, and how many of those have been reported.
    ended: Vec<(usize, End)>,
    reported: usize,
    has_ended: [bool; N],
    is_abandoned: bool,
}

impl<'a, T: Scalar, const N: usize> Executor<'a, T, N> {
    pub fn new(problem: &'a Problem, mut state: State<T, N>) -> Self {
        let rule = problem.optimizer.method.begin(&problem.optimizer, &mut state);
        Self {
            problem,
            pipeline: Pipeline::<T, N>::is_needed(problem).then(|| Box::new(Pipeline::new(problem))),
            state,
            evaluator: evaluator_of(problem, problem.goal()),
            evaluated: Needs::NOTHING,
            rule,
            ended: Vec::new(),
            reported: 0,
            has_ended: [false; N],
            is_abandoned: false,
        }
    }

    /// Adds a stage that is the first to see each gradient.
    #[must_use]
    pub fn with_stage(mut self, stage: Box<dyn Stage<T, N> + 'a>) -> Self {
        self.pipeline.get_or_insert_with(|| Box::new(Pipeline::new(self.problem))).put_first(stage);
        self
    }

    pub fn state(&self) -> &State<T, N> {
        &self.state
    }

    /// For changing the point or the rule's memory between two updates.
    pub fn state_mut(&mut self) -> &mut State<T, N> {
        self.evaluated = Needs::NOTHING;
        &mut self.state
    }

    /// The gradient that the latest update used, if it went through any stage.
    pub fn used_gradient(&self) -> &[Row<T, N>] {
        self.pipeline.as_ref().map_or(&[], |pipeline| pipeline.gradient())
    }

    /// The table's rows that it was taken on, if not all.
    pub fn used_rows(&self) -> Option<&[u32]> {
        self.pipeline.as_ref()?.batch()
    }

    /// The gradient's rows at the present point, then the loss's. Only what `needs` names is sure to be fresh.
    #[inline]
    pub fn evaluate(&mut self, needs: Needs) -> &[Row<T, N>] {
        let all = self.evaluated.and(needs);
        if all != self.evaluated {
            self.evaluated = all;
            return self.evaluator.evaluate(&self.state.point, all, self.state.live);
        }
        self.evaluator.results()
    }

    /// The state beside what was last evaluated.
    pub(super) fn view(&self) -> (&State<T, N>, &[Row<T, N>], &Row<T, N>) {
        let (gradient, losses) = self.evaluator.results().split_at(self.state.point.len());
        (&self.state, gradient, &losses[0])
    }

    pub(super) fn glimpse(&self) -> Glimpse<'_, T, N> {
        let (state, gradient, losses) = self.view();
        Glimpse { point: &state.point, gradient, losses, live: state.live }
    }

    /// The first lane's run, from which it can go on.
    pub(super) fn snapshot(&self) -> Snapshot {
        let draws = self.pipeline.as_ref().and_then(|pipeline| pipeline.draws_so_far()).unwrap_or_default();
        Snapshot { draws, ..self.state.snapshot(self.problem.optimizer.settings.len()) }
    }

    /// Ends a lane's run at this step, unless it has ended already.
    pub fn end(&mut self, lane: usize, end: End) {
        if !std::mem::replace(&mut self.has_ended[lane], true) {
            self.ended.push((lane, end));
        }
    }

    /// Gives up the runs that are still going. They are never finished.
    pub fn abandon(&mut self) {
        self.is_abandoned = true;
    }

    /// Makes up to `steps` updates.
    pub fn run(mut self, steps: usize, observer: &mut impl Observer<T, N>) -> Result<()> {
        let own = self.pipeline.as_ref().map_or(Needs::GRADIENT, |pipeline| pipeline.needs());
        let mut step = 0;
        loop {
            self.evaluate(if step < steps { own.and(observer.needs(step)) } else { observer.needs(step) });
            observer.look(step, &mut self)?;
            if step == steps {
                (0..self.state.live).for_each(|lane| self.end(lane, End::AllSteps));
            }
            self.report(step, observer);
            if self.ended.len() == self.state.live || self.is_abandoned {
                return Ok(());
            }
            self.evaluate(own);
            let next_look = if self.ended.is_empty() { observer.next_look(step + 1).min(steps) } else { step + 1 };
            let (stretch, needs) = (next_look - step, own.and(observer.needs(step + 1)));
            let resting = (stretch > 1 && self.pipeline.is_none() && !observer.is_glimpsing())
                .then(|| Resting::find(self.problem, self.rule, (&self.state, self.view().1), stretch));
            let (made, is_finite) = match resting.flatten() {
                None => self.advance(step..next_look, needs, observer)?,
                Some(resting) => self.advance_without(resting, step..next_look, needs, observer)?,
            };
            step += made;
            if !is_finite {
                self.end_failed_runs();
                self.report(step, observer);
            }
            self.state.accept();
            self.evaluated = Needs::NOTHING;
            step += 1;
            if !(is_finite && self.ended.is_empty()) && self.retire(observer) == 0 {
                return Ok(());
            }
        }
    }

    /// Proposes an update at each of the `steps`, and accepts all but the last. Returns how many it accepted, and whether the last
    /// is finite. It stops short of a point at which the observer is alarmed.
    #[inline(never)]
    fn advance(
        &mut self,
        steps: Range<usize>,
        needs: Needs,
        observer: &mut impl Observer<T, N>,
    ) -> Result<(usize, bool)> {
        let (problem, live, state) = (self.problem, self.state.live, &mut self.state);
        let mut results = self.evaluator.results();
        let size = results.len() - 1;
        let mut made = 0;
        loop {
            let is_finite = match &mut self.pipeline {
                None => (self.rule)(problem, state, &results[..size]),
                Some(pipeline) => pipeline.propose(self.rule, state, results)?,
            };
            if steps.start + made + 1 == steps.end || !is_finite {
                return Ok((made, is_finite));
            }
            if needs != Needs::NOTHING {
                results = self.evaluator.evaluate(&state.other, needs, live);
            }
            if observer.is_alarmed(&results[size], live) {
                return Ok((made, true));
            }
            let seen = Glimpse { point: &state.other, gradient: &results[..size], losses: &results[size], live };
            observer.glimpse(steps.start + made + 1, seen);
            state.accept();
            self.evaluated = needs;
            made += 1;
        }
    }

    /// The same as [`Executor::advance`], while the `resting` runs sit out.
    #[inline(never)]
    fn advance_without(
        &mut self,
        resting: Resting<T, N>,
        steps: Range<usize>,
        needs: Needs,
        observer: &mut impl Observer<T, N>,
    ) -> Result<(usize, bool)> {
        if !resting.park(&mut self.state) {
            self.state.step += steps.len() - 1;
            return Ok((steps.len() - 1, true));
        }
        self.evaluated = Needs::NOTHING;
        self.evaluate(needs);
        let advanced = self.advance(steps, needs, observer);
        resting.restore(self.state_mut());
        advanced
    }

    fn report(&mut self, step: usize, observer: &mut impl Observer<T, N>) {
        while let Some(&(lane, end)) = self.ended.get(self.reported) {
            self.reported += 1;
            observer.finish(step, self, lane, end);
        }
    }

    /// Ends the runs whose proposed point is not finite.
    #[inline(never)]
    fn end_failed_runs(&mut self) {
        let mut is_finite = [true; N];
        for row in &self.state.other {
            let entries = is_finite.iter_mut().zip(&row.0[..self.state.live]);
            entries.for_each(|(is_finite, w)| *is_finite &= w.value().is_finite());
        }
        for lane in (0..self.state.live).filter(|&lane| !is_finite[lane]) {
            let end = self.failure(lane).map_or(End::Overflowed, End::Undefined);
            self.end(lane, end);
        }
    }

    /// Why a lane's proposed point is not finite, unless it is plain overflow.
    fn failure(&mut self, lane: usize) -> Option<&'static str> {
        self.evaluate(Needs::BOTH);
        let (state, gradient, _) = self.view();
        let ahead = self.pipeline.as_ref().and_then(|pipeline| pipeline.ahead());
        if ahead.is_none() && lane_of(gradient, lane).all(|slope| slope.value().is_finite()) {
            let is_undefined = lane_of(&state.other, lane).any(|w| w.value().is_nan());
            return self.problem.optimizer.method.failure().filter(|_| is_undefined);
        }
        let objective = Some(self.problem.loss.objective()).filter(|objective| objective.may_be_undefined())?;
        objective.undefined_at(&lane_of(ahead.unwrap_or(&state.point), lane).map(|w| w.value()).collect::<Vec<_>>())
    }

    /// Closes the gaps that ended runs leave, so that the work shrinks with them. Returns how many go on.
    #[inline(never)]
    fn retire(&mut self, observer: &mut impl Observer<T, N>) -> usize {
        let mut live = self.state.live;
        self.ended.sort_unstable_by_key(|(lane, _)| *lane);
        while let Some((lane, _)) = self.ended.pop() {
            (live, self.has_ended[lane]) = (live - 1, false);
            if lane < live {
                self.state.move_lane(live, lane);
                observer.move_lane(live, lane);
            }
        }
        self.reported = 0;
        self.state.shrink(live);
        live
    }
}
