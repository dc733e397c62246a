//! What runs cost.

use super::loss::{Layout, LossShape};
use super::{Cost, THREADS};

/// Fewer runs than this are quicker one after another than in lanes.
pub const FEWEST_IN_LANES: usize = 3;
/// Lanes are worked on in groups of this many.
const GROUP: usize = 16;

/// What an update does for each parameter.
#[derive(Clone, Copy, Debug)]
pub enum RuleWork {
    Products,
    /// A square root and a division.
    Roots,
    /// A solve with the Hessian.
    Solve,
}

/// All that the cost of a run depends on.
#[derive(Clone, Copy, Debug)]
pub struct RunShape {
    pub loss: LossShape,
    pub steps: usize,
    pub rule: RuleWork,
    /// Evaluations of the whole loss for each update.
    pub evaluations: f64,
    pub batch: Option<usize>,
    pub is_noisy: bool,
    /// The operations and the library calls of the schedule, if there is one.
    pub schedule: Option<(f64, f64)>,
    /// Stages and observers that pass over the parameters at each step.
    pub passes: f64,
}

impl RunShape {
    /// One update's nanoseconds.
    pub fn step(&self, layout: Layout) -> f64 {
        let (loss, size) = (self.loss, self.loss.size);
        let rule = match self.rule {
            RuleWork::Products => size * layout.pick(2.0, 0.3),
            RuleWork::Roots => size * layout.pick(8.0, 2.0),
            RuleWork::Solve if loss.is_quadratic => 60.0 + size * size,
            RuleWork::Solve => 200.0 + loss.hessian().nanoseconds + 0.15 * size * size * size,
        };
        let noise = f64::from(self.is_noisy) * size * layout.pick(30.0, 2.5);
        let batch = self.batch.map_or(0.0, |rows| loss.batch(rows, layout));
        let schedule = self.schedule.map_or(0.0, |(operations, calls)| 60.0 + 15.0 * operations + 40.0 * calls);
        layout.pick(20.0, 0.3)
            + self.evaluations * loss.evaluation(layout)
            + rule
            + (noise + batch)
            + schedule * layout.pick(1.0, 0.07)
            + self.passes * (2.0 + size) * layout.pick(4.0, 0.7)
    }

    fn in_layout(&self, layout: Layout) -> Cost {
        let evaluations = layout.pick(12.0, 1.0) * self.loss.evaluation(layout);
        let setup = layout.pick(2000.0, 60.0) + 60.0 * self.loss.size + evaluations;
        Cost::time(setup + (self.steps as f64 + 1.0) * self.step(layout))
    }

    pub fn one(&self) -> Cost {
        self.in_layout(Layout::Alone)
    }

    pub fn many(&self, count: usize) -> Cost {
        if count < FEWEST_IN_LANES || self.loss.runs_alone() {
            return self.one() * count as f64;
        }
        // Eight rows of lanes for each parameter, and a few windows of points for a group of them.
        let block_bytes = 8.0 * self.loss.size * (8.0 * 272.0 + 68.0 * GROUP as f64);
        let blocks = THREADS.min(count.div_ceil(GROUP) as f64);
        let computed = if self.loss.fills_lanes() { count.next_multiple_of(GROUP) } else { count };
        self.in_layout(Layout::InLanes) * computed as f64 + Cost::scratch(blocks * block_bytes)
    }

    /// Writing a run down, with `columns` numbers in the reply for each of at most `most_points`.
    pub fn recorded(&self, most_points: usize, columns: usize) -> Cost {
        let points = most_points.min(self.steps + 1) as f64;
        Cost::reply(points * columns as f64) + Cost::memory(16.0 * points)
    }
}
