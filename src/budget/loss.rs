//! What making and evaluating a loss costs.

use super::Cost;

/// Whether runs are made one at a time, or side by side in the lanes of a vector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Alone,
    InLanes,
}

impl Layout {
    pub(super) fn pick(self, alone: f64, in_lane: f64) -> f64 {
        if self == Self::Alone { alone } else { in_lane }
    }
}

/// The shape of one evaluation of a loss.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Work {
    /// About so many nanoseconds for a value with its gradient.
    Nanoseconds(f64),
    /// A formula.
    #[doc(hidden)]
    Tape { operations: f64, calls: f64 },
    /// A few operations for each parameter.
    #[doc(hidden)]
    Axes,
    /// A product with the Hessian, or with its triangular root.
    #[doc(hidden)]
    Matrix { is_root: bool },
    /// A linear model, row by row.
    #[doc(hidden)]
    Rows(usize),
    /// A network or a fitted formula, at about `each` nanoseconds a row.
    #[doc(hidden)]
    Model { rows: usize, each: f64 },
}

/// All that the cost of a loss depends on.
#[derive(Clone, Copy, Debug)]
pub struct LossShape {
    pub size: f64,
    pub work: Work,
    pub is_quadratic: bool,
}

impl LossShape {
    /// Roughly the nanoseconds of a value and gradient.
    pub fn evaluation(self, layout: Layout) -> f64 {
        let size = self.size;
        match self.work {
            Work::Nanoseconds(each) => each + size,
            Work::Tape { operations, calls } => operations * layout.pick(6.0, 0.5) + calls * 40.0,
            Work::Axes => size * layout.pick(2.0, 0.3),
            Work::Matrix { .. } => size * (layout.pick(12.0, 0.6) + size * layout.pick(0.35, 0.15)),
            Work::Rows(rows) => 150.0 + (rows as f64 + 16.0) * (2.0 + 0.25 * size),
            Work::Model { rows, each } => 200.0 + 3.0 * size + rows.next_multiple_of(8) as f64 * each,
        }
    }

    /// The same on a minibatch.
    pub(super) fn batch(self, rows: usize, layout: Layout) -> f64 {
        match self.work {
            Work::Model { each, .. } => Self { work: Work::Model { rows, each }, ..self }.evaluation(layout),
            _ => rows as f64 * layout.pick(40.0 + 3.0 * self.size, 3.0 + 0.5 * self.size),
        }
    }

    /// Whether its runs are always made one at a time.
    pub(super) fn runs_alone(self) -> bool {
        matches!(self.work, Work::Model { .. }) && model_lanes(self.size as usize) == 1
    }

    /// Whether a lane that holds no run costs as much as one that does.
    pub(super) fn fills_lanes(self) -> bool {
        !matches!(self.work, Work::Rows(_) | Work::Model { .. } | Work::Nanoseconds(_))
    }

    pub fn hessian(self) -> Cost {
        let size = self.size;
        let nanoseconds = match self.work {
            Work::Tape { .. } | Work::Nanoseconds(_) => 2.0 * size * self.evaluation(Layout::Alone),
            Work::Model { .. } => 3.0 * size * self.evaluation(Layout::Alone),
            Work::Rows(rows) => rows as f64 * (10.0 + 0.3 * size * size),
            Work::Matrix { is_root: true } => 0.3 * size * size * size,
            Work::Axes | Work::Matrix { .. } => 0.0,
        };
        Cost::time(100.0 + nanoseconds + 8.0 * size * size)
    }
}

/// The runs of a model that go side by side. Past a small size, their rows of lanes would not fit the cache.
pub fn model_lanes(size: usize) -> usize {
    if size <= 128 { crate::number::LANES } else { 1 }
}

/// Making a network or a fit: its copy of the table, and its parameters' names.
pub fn model(rows: usize, features: usize, size: usize) -> Cost {
    cells(rows, features + 1)
        + copy_of_cells(rows, features + 4)
        + Cost::time(60.0 * rows as f64)
        + (Cost::time(1000.0) + Cost::memory(1500.0)) * size as f64
}

/// Refuses a network that is too large for what needs its whole Hessian.
pub fn within_hessian(size: usize, budget: &super::Budget) -> crate::error::Result<()> {
    super::within(size, budget.limits.parameters, "parameters for a whole Hessian", "max-parameters")
}

/// Finding the spectrum of a full Hessian.
pub fn spectrum(size: usize) -> Cost {
    let size = size as f64;
    Cost::time(size * size * (600.0 + 5.0 * size)) + Cost::memory(8.0 * size * size) + Cost::scratch(40.0 * size * size)
}

/// Reading a Hessian that was typed, and echoing it.
pub fn typed_matrix(size: usize) -> Cost {
    (Cost::reply(1.0) + Cost::memory(72.0)) * (size * size) as f64
}

/// Differentiating and compiling a formula.
pub fn compiling((operations, calls): (f64, f64)) -> Cost {
    Cost::time(3000.0 * (operations + calls))
}

/// Holding a table's cells.
pub fn cells(rows: usize, columns: usize) -> Cost {
    Cost::memory((8 * rows * columns) as f64)
}

/// Keeping a copy of them in another order.
pub fn copy_of_cells(rows: usize, columns: usize) -> Cost {
    cells(rows, columns) + Cost::time((4 * rows * columns) as f64)
}

/// A table that is reduced to a triangle, `block` rows at a time.
pub struct Reduction {
    pub rows: usize,
    pub size: usize,
    pub rank: usize,
    pub block: usize,
    /// Whether the rows are few enough to be reduced in fractions too, and whether the columns are.
    pub is_exact: (bool, bool),
}

impl Reduction {
    pub fn cost(&self) -> Cost {
        let (rows, width, rank) = (self.rows as f64, self.size as f64 + 1.0, self.rank as f64);
        let block = self.block as f64;
        let in_memory = (rows + rank).min(super::THREADS * block) + 2.0 * (rows + rank) * width / block;
        let in_doubles =
            Cost::time((rows + rank) * width * (4.0 + 0.25 * rank)) + Cost::scratch(8.0 * in_memory * width);
        // The fractions grow longer with each column. Wider tables are reduced in them only if they hardly change.
        let each_cell = if self.is_exact.1 { 1000.0 * (width - 1.0) * (width - 1.0) } else { 1000.0 };
        let in_fractions = if self.is_exact.0 { rows * (width - 1.0) * each_cell } else { 0.0 };
        in_doubles + Cost::time(in_fractions) + spectrum(self.rank) * (width / (rank + 1.0))
    }
}
