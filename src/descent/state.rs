//! All that changes as runs go on, with one run in each lane.

use std::any::Any;
use std::ops::Range;

use super::problem::Problem;
use super::shaping::Precision;
use super::snapshot::Snapshot;
use crate::number::{Number, Row, Scalar, lane_of, lanes, round_to_float32, vectorised};

/// Something that may differ from lane to lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Knob {
    Rate,
    /// A setting of the optimiser, by its place.
    Setting(usize),
    /// A parameter's start, by its place.
    Start(usize),
    /// A factor on the rate, by the first of the parameters that it is for.
    RateScale(usize),
}

/// The rows that each lane has one of, whatever the rule.
const RATE: usize = 0;
const STEP_RATE: usize = 1;
const HALVINGS: usize = 2;
const FIRST_LOSS: usize = 3;
/// Then come each span's rate, and each span's factor.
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
    /// The runs of parameters that share a factor on the rate.
    spans: Vec<Range<usize>>,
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
    /// One run: at its start, or where the problem resumes it.
    pub fn new(problem: &Problem, rate: &Number) -> Self {
        let mut state = Self::varied(problem, rate, 1, std::iter::empty::<(Knob, fn(usize) -> T)>());
        problem.resume.iter().for_each(|snapshot| state.restore(snapshot));
        state
    }

    /// `live` runs, in which each knob has a value for each lane.
    pub(super) fn varied(
        problem: &Problem,
        rate: &Number,
        live: usize,
        knobs: impl Iterator<Item = (Knob, impl Fn(usize) -> T)>,
    ) -> Self {
        let splat = |number: &Number| Row::splat(T::from_number(number));
        let (spans, scales): (Vec<_>, Vec<_>) = problem.spans().unzip();
        let mut scalars = Row::zeros(SCALARS + spans.len());
        scalars.extend(scales.iter().map(splat));
        let mut state = Self {
            spans,
            scalars,
            step: 0,
            live,
            point: problem.start.iter().map(splat).collect(),
            other: Vec::new(),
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
                Knob::RateScale(first) => {
                    let span = state.spans.partition_point(|span| span.start < first);
                    &mut state.scalars[SCALARS + state.spans.len() + span]
                }
            };
            row.fill(live, |lane| value(lane.min(live - 1)));
        }
        if problem.precision == Precision::Float32 {
            round_to_float32(&mut state.point, live);
        }
        state.other = state.point.clone();
        state.scale_rate(None);
        state
    }

    /// Sets the next update's rate to the run's own, times a schedule's factor.
    pub(super) fn scale_rate(&mut self, factor: Option<&T>) {
        let (live, factor) = (self.live, factor.cloned().unwrap_or_else(T::one));
        let ([rate, step_rate, ..], rest) = self.scalars.split_at_mut(SCALARS) else { return };
        let (rates, scales) = rest.split_at_mut(self.spans.len());
        self.shares_rate = vectorised::<N, _>(
            #[inline(always)]
            || {
                step_rate.fill(live, |lane| rate.get(lane) * factor.clone());
                let mut is_shared = N > 1;
                for (rate, scale) in rates.iter_mut().zip(scales) {
                    rate.fill(live, |lane| step_rate.get(lane) * scale.get(lane));
                    is_shared &= rate.0[..live.min(N)].iter().all(|other| other.value() == rate[0].value());
                }
                is_shared
            },
        );
    }

    /// Sets the next update's rate in one lane.
    pub(super) fn set_step_rate(&mut self, lane: usize, rate: T) {
        let spans = self.spans.len();
        for span in SCALARS..SCALARS + spans {
            self.scalars[span][lane] = rate.clone() * self.scalars[span + spans].get(lane);
        }
        (self.scalars[STEP_RATE][lane], self.shares_rate) = (rate, false);
    }

    /// Takes up a run where it was left.
    fn restore(&mut self, snapshot: &Snapshot) {
        let rows = |numbers: &[f64]| numbers.iter().map(|number| Row::splat(T::inexact(*number))).collect::<Vec<_>>();
        self.step = snapshot.step;
        (self.point, self.other, self.memory) =
            (rows(&snapshot.point), rows(&snapshot.previous), rows(&snapshot.memory));
        self.settings.extend(rows(&snapshot.counters));
        self.scalars[..=HALVINGS].clone_from_slice(&rows(&[
            snapshot.rate,
            snapshot.step_rate,
            snapshot.halvings as f64,
        ]));
        self.set_step_rate(0, T::inexact(snapshot.step_rate));
    }

    /// The first lane's run, for an optimiser with so many settings.
    pub(super) fn snapshot(&self, settings: usize) -> Snapshot {
        let numbers = |rows: &[Row<T, N>]| lane_of(rows, 0).map(|entry| entry.value()).collect();
        Snapshot {
            step: self.step,
            point: numbers(&self.point),
            previous: numbers(&self.other),
            rate: self.rate()[0].value(),
            step_rate: self.step_rate()[0].value(),
            halvings: self.halvings(0),
            counters: numbers(&self.settings[settings..]),
            memory: numbers(&self.memory),
            ..Snapshot::default()
        }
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
            spans: &self.spans,
            rates: &self.scalars[SCALARS..],
            settings: &self.settings,
            memory: &mut self.memory,
            next: &mut self.other,
        }
    }

    pub(super) fn is_proposal_finite(&self) -> bool {
        self.other.iter().all(|row| row.0[..self.live].iter().all(|w| w.value().is_finite()))
    }

    /// Moves to the proposed point.
    #[inline(always)]
    pub(super) fn accept(&mut self) {
        std::mem::swap(&mut self.point, &mut self.other);
        self.step += 1;
    }

    /// All of it but the cache.
    pub(super) fn copy(&self) -> Self {
        let [point, other, scalars, settings, memory] =
            [&self.point, &self.other, &self.scalars, &self.settings, &self.memory].map(Vec::clone);
        Self { point, other, scalars, settings, memory, spans: self.spans.clone(), cache: None, ..*self }
    }

    pub(super) fn rows(&mut self) -> impl Iterator<Item = &mut Row<T, N>> {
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
    pub spans: &'a [Range<usize>],
    /// One for each span.
    pub rates: &'a [Row<T, N>],
    pub settings: &'a [Row<T, N>],
    pub memory: &'a mut [Row<T, N>],
    pub next: &'a mut [Row<T, N>],
}
