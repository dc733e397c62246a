//! All that changes as runs go on, with one run in each lane.

use std::any::Any;
use std::ops::Range;

use super::problem::Problem;
use crate::number::{Number, Row, Scalar, lanes};

/// Something that may differ from lane to lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Knob {
    Rate,
    /// A setting of the optimiser, by its place.
    Setting(usize),
    /// A parameter's start, by its place.
    Start(usize),
}

/// The rows that each lane has one of, whatever the rule.
const RATE: usize = 0;
const STEP_RATE: usize = 1;
const FIRST_LOSS: usize = 2;
const HALVINGS: usize = 3;
const SCALARS: usize = 4;

pub struct State<T, const N: usize> {
    /// The updates made so far.
    pub step: usize,
    /// The lanes that hold a run.
    pub live: usize,
    pub point: Vec<Row<T, N>>,
    /// The previous point; but during an update, the proposed one.
    pub(super) other: Vec<Row<T, N>>,
    scalars: Vec<Row<T, N>>,
    /// The optimiser's settings, then its rule's counters.
    pub(super) settings: Vec<Row<T, N>>,
    /// What the rule remembers: for each kind of number, such as the velocity, a row for each parameter.
    pub memory: Vec<Row<T, N>>,
    /// Whether the latest update's rate is known to be the same in every lane, as down a column of a map.
    pub(super) shares_rate: bool,
    /// What the rule keeps only to save work.
    pub(super) cache: Option<Box<dyn Any>>,
}

impl<T: Scalar, const N: usize> State<T, N> {
    /// One run, at its start.
    pub fn new(problem: &Problem, rate: &Number) -> Self {
        Self::varied(problem, rate, 1, std::iter::empty::<(Knob, fn(usize) -> T)>())
    }

    /// `live` runs, in which each knob has a value for each lane.
    pub(super) fn varied(
        problem: &Problem,
        rate: &Number,
        live: usize,
        knobs: impl Iterator<Item = (Knob, impl Fn(usize) -> T)>,
    ) -> Self {
        let splat = |number: &Number| Row::splat(T::from_number(number));
        let mut state = Self {
            step: 0,
            live,
            point: problem.start.iter().map(splat).collect(),
            other: Vec::new(),
            scalars: Row::zeros(SCALARS),
            settings: problem.optimizer.settings.iter().map(splat).collect(),
            memory: Vec::new(),
            shares_rate: false,
            cache: None,
        };
        state.scalars[RATE] = splat(rate);
        for (knob, value) in knobs {
            let row = match knob {
                Knob::Rate => &mut state.scalars[RATE],
                Knob::Setting(place) => &mut state.settings[place],
                Knob::Start(place) => &mut state.point[place],
            };
            row.fill(live, |lane| value(lane.min(live - 1)));
        }
        state.other = state.point.clone();
        state.scale_rate(None);
        state
    }

    /// Sets the next update's rate to the run's own, times a schedule's factor.
    pub(super) fn scale_rate(&mut self, factor: Option<&T>) {
        let (live, [rate, step_rate, ..]) = (self.live, &mut self.scalars[..]) else { return };
        match factor {
            Some(factor) => step_rate.fill(live, |lane| rate.get(lane) * factor.clone()),
            None => step_rate.fill(live, |lane| rate.get(lane)),
        }
        self.shares_rate = N > 1 && step_rate.0[..live].iter().all(|rate| rate.value() == step_rate[0].value());
    }

    /// The rate of the latest update, after the schedule and the guard.
    pub fn step_rate(&self) -> &Row<T, N> {
        &self.scalars[STEP_RATE]
    }

    /// The run's own rate, before the schedule.
    pub(super) fn rate(&self) -> &Row<T, N> {
        &self.scalars[RATE]
    }

    pub(super) fn halve_rate(&mut self, lane: usize) {
        self.scalars[RATE][lane] = self.scalars[RATE].get(lane) / T::typed(2.0);
        self.scalars[HALVINGS][lane] = self.scalars[HALVINGS].get(lane) + T::one();
    }

    pub(super) fn halvings(&self, lane: usize) -> usize {
        self.scalars[HALVINGS][lane].value() as usize
    }

    /// The loss at the start, where a stage needs it as a scale.
    pub(super) fn first_loss(&mut self) -> &mut Row<T, N> {
        &mut self.scalars[FIRST_LOSS]
    }

    /// What a rule reads and what it writes.
    #[inline(always)]
    pub(super) fn parts(&mut self) -> Parts<'_, T, N> {
        Parts {
            point: &self.point,
            rate: &self.scalars[STEP_RATE],
            settings: &self.settings,
            memory: &mut self.memory,
            next: &mut self.other,
        }
    }

    /// Moves to the proposed point.
    #[inline(always)]
    pub(super) fn accept(&mut self) {
        std::mem::swap(&mut self.point, &mut self.other);
        self.step += 1;
    }

    fn rows(&mut self) -> impl Iterator<Item = &mut Row<T, N>> {
        [&mut self.point, &mut self.other, &mut self.scalars, &mut self.settings, &mut self.memory]
            .into_iter()
            .flatten()
    }

    /// Puts the run of lane `from` in lane `to`.
    pub(super) fn move_lane(&mut self, from: usize, to: usize) {
        self.rows().for_each(|row| row[to] = row.get(from));
    }

    /// Keeps the first `live` lanes. Idle ones that are still computed become twins of a live one, and raise no alarm.
    pub(super) fn shrink(&mut self, live: usize) {
        let idle: Range<usize> = live..lanes::<N>(live);
        self.live = live;
        for row in self.rows() {
            let twin = row.get(0);
            row.0[idle.clone()].fill(twin);
        }
    }
}

pub(super) struct Parts<'a, T, const N: usize> {
    pub point: &'a [Row<T, N>],
    pub rate: &'a Row<T, N>,
    pub settings: &'a [Row<T, N>],
    pub memory: &'a mut [Row<T, N>],
    pub next: &'a mut [Row<T, N>],
}
