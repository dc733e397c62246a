//! The few points and losses of each run that its analysis needs: at its start, its middle and its end.

use std::ops::RangeInclusive;

use super::run::{Detail, WINDOW};
use crate::number::Row;

/// Rows of lanes from some consecutive steps.
struct Shelf {
    steps: RangeInclusive<usize>,
    numbers: Vec<f64>,
    width: usize,
    /// One lane's numbers, as last taken out. It is as long as the shelf has rows.
    taken: Vec<f64>,
}

impl Shelf {
    /// For the `length` steps up to `last`, with `rows` at each.
    fn new(last: usize, length: usize, rows: usize, width: usize) -> Self {
        let numbers = Vec::with_capacity(length * rows * width);
        Self {
            steps: (last + 1).saturating_sub(length)..=last,
            numbers,
            width,
            taken: Vec::with_capacity(length * rows),
        }
    }

    fn store<const N: usize>(&mut self, step: usize, rows: &[Row<f64, N>]) {
        if self.steps.contains(&step) {
            self.taken.resize(self.taken.len() + rows.len(), 0.0);
            rows.iter().for_each(|row| self.numbers.extend_from_slice(&row.0[..if N == 1 { 1 } else { self.width }]));
        }
    }

    #[inline]
    fn take(&mut self, lane: usize) -> &[f64] {
        let (numbers, width) = (&self.numbers[..], self.width);
        self.taken.iter_mut().enumerate().for_each(|(row, entry)| *entry = numbers[row * width + lane]);
        &self.taken
    }
}

/// One run's pages. The names are those of [`Run`](super::Run).
#[derive(Default)]
pub(super) struct Pages<'a> {
    pub head: &'a [f64],
    pub middle: &'a [f64],
    pub tail: &'a [f64],
    pub head_losses: &'a [f64],
    pub middle_losses: &'a [f64],
    pub tail_losses: &'a [f64],
}

pub(super) struct Notebook {
    /// The head, the middle and the tail, then their losses.
    shelves: [Shelf; 6],
}

impl Notebook {
    pub fn new<const N: usize>(steps: usize, size: usize, live: usize, detail: Detail) -> Self {
        // A little over a power of two, so that one lane's entries do not compete for a cache set.
        let width = if live > 64 { N.min(live + 8) } else { live };
        let losses = if detail == Detail::Verdict { WINDOW } else { 0 };
        let shelves = [
            (1, 2, size),
            (steps / 2, 1, size),
            (steps, WINDOW, size),
            (WINDOW - 1, losses, 1),
            (steps / 2, losses, 1),
            (steps, losses, 1),
        ];
        Self { shelves: shelves.map(|(last, length, rows)| Shelf::new(last, length, rows, width)) }
    }

    pub fn wants_loss_at(&self, step: usize) -> bool {
        self.shelves[3..].iter().any(|shelf| shelf.steps.contains(&step))
    }

    /// Keeps what it needs of this step, and returns the next step that it needs.
    #[inline(never)]
    pub fn note<const N: usize>(&mut self, step: usize, point: &[Row<f64, N>], loss: &[Row<f64, N>]) -> usize {
        for (shelf, rows) in self.shelves.iter_mut().zip([point, point, point, loss, loss, loss]) {
            shelf.store(step, rows);
        }
        let next = |shelf: &Shelf| Some((step + 1).max(*shelf.steps.start())).filter(|next| shelf.steps.contains(next));
        self.shelves.iter().filter_map(next).min().unwrap_or(usize::MAX)
    }

    /// A lane's pages: all of them if its run made every step, and otherwise its head.
    pub fn pages(&mut self, lane: usize, is_whole: bool) -> Pages<'_> {
        let [head, middle, tail, head_losses, middle_losses, tail_losses] = &mut self.shelves;
        let (head, head_losses) = (head.take(lane), head_losses.take(lane));
        if !is_whole {
            return Pages { head, head_losses, ..Pages::default() };
        }
        let (middle_losses, tail_losses) = (middle_losses.take(lane), tail_losses.take(lane));
        Pages { head, middle: middle.take(lane), tail: tail.take(lane), head_losses, middle_losses, tail_losses }
    }

    /// Puts the run of lane `from` in lane `to`.
    pub fn copy_lane(&mut self, from: usize, to: usize) {
        for Shelf { numbers, width, taken, .. } in &mut self.shelves {
            (0..taken.len()).for_each(|row| numbers[row * *width + to] = numbers[row * *width + from]);
        }
    }
}
