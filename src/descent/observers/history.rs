//! The few points and losses of each run that its analysis needs: at its start, its middle and its end.

use std::ops::RangeInclusive;

use crate::descent::run::{Detail, End, WINDOW};
use crate::number::Row;

/// Rows of lanes from some consecutive steps.
struct Window {
    steps: RangeInclusive<usize>,
    numbers: Vec<f64>,
    width: usize,
    rows: usize,
    /// One lane's numbers, as last taken out.
    taken: Vec<f64>,
}

impl Window {
    /// For the `length` steps up to `last`, with `rows` at each.
    fn new(last: usize, length: usize, rows: usize, width: usize) -> Self {
        let numbers = Vec::with_capacity(length * rows * width);
        Self { steps: (last + 1).saturating_sub(length)..=last, numbers, width, rows: 0, taken: Vec::new() }
    }

    fn store<const N: usize>(&mut self, step: usize, rows: &[Row<f64, N>]) {
        if self.steps.contains(&step) {
            self.rows += rows.len();
            rows.iter().for_each(|row| self.numbers.extend_from_slice(&row.0[..if N == 1 { 1 } else { self.width }]));
        }
    }

    #[inline]
    fn take(&mut self, lane: usize) -> &[f64] {
        if self.width == 1 {
            return &self.numbers;
        }
        let (numbers, width) = (&self.numbers[..], self.width);
        self.taken.resize(self.rows, 0.0);
        self.taken.iter_mut().enumerate().for_each(|(row, entry)| *entry = numbers[row * width + lane]);
        &self.taken
    }
}

/// What is kept of one run. The names are those of `Run`.
#[derive(Default)]
pub(super) struct Kept<'a> {
    pub head: &'a [f64],
    pub middle: &'a [f64],
    pub tail: &'a [f64],
    pub head_losses: &'a [f64],
    pub middle_losses: &'a [f64],
    pub tail_losses: &'a [f64],
}

pub(super) struct History {
    /// The head, the middle and the tail, then their losses.
    windows: [Window; 6],
}

impl History {
    pub fn new<const N: usize>(steps: usize, size: usize, live: usize, detail: Detail) -> Self {
        // A little over a power of two, so that one lane's entries do not compete for a cache set.
        let width = if live > 64 { N.min(live + 8) } else { live };
        let losses = if detail == Detail::Verdict { WINDOW } else { 0 };
        let windows = [
            (1, 2, size),
            (steps / 2, 1, size),
            (steps, WINDOW, size),
            (WINDOW - 1, losses, 1),
            (steps / 2, losses, 1),
            (steps, losses, 1),
        ];
        Self { windows: windows.map(|(last, length, rows)| Window::new(last, length, rows, width)) }
    }

    pub fn is_in_tail(&self, step: usize) -> bool {
        self.windows[2].steps.contains(&step)
    }

    pub fn keeps_loss_at(&self, step: usize) -> bool {
        self.windows[3..].iter().any(|window| window.steps.contains(&step))
    }

    /// Keeps what it needs of this step.
    #[inline(never)]
    pub fn keep<const N: usize>(&mut self, step: usize, point: &[Row<f64, N>], loss: &Row<f64, N>) {
        let loss = std::slice::from_ref(loss);
        for (window, rows) in self.windows.iter_mut().zip([point, point, point, loss, loss, loss]) {
            window.store(step, rows);
        }
    }

    /// The next step that it needs.
    pub fn after(&self, step: usize) -> usize {
        let next =
            |window: &Window| Some((step + 1).max(*window.steps.start())).filter(|next| window.steps.contains(next));
        self.windows.iter().filter_map(next).min().unwrap_or(usize::MAX)
    }

    /// What is kept of a lane: all if its run made every step, and otherwise its head.
    pub fn of_lane(&mut self, lane: usize, end: End) -> Kept<'_> {
        let [head, middle, tail, head_losses, middle_losses, tail_losses] = &mut self.windows;
        let (head, head_losses) = (head.take(lane), head_losses.take(lane));
        if end != End::AllSteps {
            return Kept { head, head_losses, ..Kept::default() };
        }
        let (middle_losses, tail_losses) = (middle_losses.take(lane), tail_losses.take(lane));
        Kept { head, middle: middle.take(lane), tail: tail.take(lane), head_losses, middle_losses, tail_losses }
    }

    /// Puts the run of lane `from` in lane `to`.
    pub fn move_lane(&mut self, from: usize, to: usize) {
        for Window { numbers, width, rows, .. } in &mut self.windows {
            (0..*rows).for_each(|row| numbers[row * *width + to] = numbers[row * *width + from]);
        }
    }
}
