//! What a loss must be able to do, and what it may do better than the defaults.

use std::any::Any;

use super::quadratic::Quadratic;
use crate::budget::Work;
use crate::number::{Number, Row, Scalar, WIDE, lane_of, norm};

/// When an evaluation must give the loss itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WantValue {
    No,
    /// Only if it may be past float32's range; otherwise any smaller number will do.
    IfHuge,
    Yes,
}

/// What an evaluation must give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Needs {
    pub gradient: bool,
    pub value: WantValue,
}

impl Needs {
    pub const NOTHING: Self = Self { gradient: false, value: WantValue::No };
    pub const GRADIENT: Self = Self { gradient: true, value: WantValue::No };
    pub const VALUE: Self = Self { gradient: false, value: WantValue::Yes };
    pub const BOTH: Self = Self { gradient: true, value: WantValue::Yes };

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self { gradient: self.gradient | other.gradient, value: self.value.max(other.value) }
    }
}

/// Evaluates a loss at one point in each of the first `live` lanes.
pub trait Evaluator<T, const N: usize> {
    /// Returns [`Evaluator::results`].
    fn evaluate(&mut self, point: &[Row<T, N>], needs: Needs, live: usize) -> &[Row<T, N>];

    /// A row for each entry of the gradient, then one for the loss. What was not asked for is stale.
    fn results(&self) -> &[Row<T, N>];

    /// The gradient on some of a table's rows.
    fn on_batch(&mut self, _rows: &[u32], point: &[Row<T, N>], live: usize) -> &[Row<T, N>] {
        self.evaluate(point, Needs::GRADIENT, live)
    }
}

/// An evaluator that a loss has for one kind of number and one width, if it has one.
pub type Offered<'a, T, const N: usize> = Option<Box<dyn Evaluator<T, N> + 'a>>;

/// Where a Hessian is worked out.
pub struct Room<T = f64> {
    pub inputs: Vec<Row<T, 1>>,
    pub frame: Vec<Row<T, 1>>,
    /// The result, row after row.
    pub entries: Vec<T>,
}

impl<T> Room<T> {
    pub(super) fn new() -> Self {
        Self { inputs: Vec::new(), frame: Vec::new(), entries: Vec::new() }
    }
}

/// A function to minimise. Only its names and its gradient are required; the rest have safe defaults.
///
/// ```
/// use stepsize::{Objective, Problem};
///
/// struct Quartic;
///
/// impl Objective for Quartic {
///     fn names(&self) -> Vec<String> {
///         vec!["x".into()]
///     }
///
///     fn value_and_gradient(&self, point: &[f64], gradient: &mut [f64]) -> f64 {
///         gradient[0] = 2.0 * point[0] + 4.0 * point[0].powi(3);
///         point[0].powi(2) + point[0].powi(4)
///     }
/// }
///
/// assert_eq!(Problem::new(Quartic).start([3.0]).classify(0.5)?.verdict.converges, Some(false));
/// # Ok::<(), stepsize::Error>(())
/// ```
pub trait Objective: Any + Send + Sync {
    /// The parameters' names, in the order of a point's entries.
    fn names(&self) -> Vec<String>;

    /// Returns the loss at `point`, and writes its gradient.
    fn value_and_gradient(&self, point: &[f64], gradient: &mut [f64]) -> f64;

    /// The Hessian at `point` times `direction`. By default, from central differences of the gradient.
    fn hessian_product(&self, point: &[f64], direction: &[f64]) -> Vec<f64> {
        let length = |vector: &[f64]| norm(vector.iter().copied());
        let nudge = 1e-6 * length(point).max(1e-2) / length(direction).max(1e-100);
        let gradient = |by: f64| {
            let nudged: Vec<f64> = point.iter().zip(direction).map(|(w, way)| w + by * way).collect();
            let mut gradient = vec![0.0; point.len()];
            self.value_and_gradient(&nudged, &mut gradient);
            gradient
        };
        gradient(nudge).iter().zip(gradient(-nudge)).map(|(ahead, behind)| (ahead - behind) / (2.0 * nudge)).collect()
    }

    /// The second derivatives, by rows. By default, from a product with each axis.
    fn hessian(&self, point: &[f64]) -> Vec<Vec<f64>> {
        by_axes(point.len(), |direction| self.hessian_product(point, direction))
    }

    /// Whether the Hessian is the same everywhere. Verdicts and bounds then come from a closed form.
    fn is_quadratic(&self) -> bool {
        false
    }

    /// False promises that the slope has no jumps, which spares the search for a minimum its work on kinks.
    fn may_have_kinks(&self) -> bool {
        true
    }

    /// How long an evaluation takes. It decides how far a verdict looks ahead, and when work is shared among threads.
    fn work(&self) -> Work {
        Work::Nanoseconds(100.0)
    }

    /// [`Objective::hessian`], in memory that is used again.
    #[doc(hidden)]
    fn hessian_in(&self, point: &[f64], room: &mut Room) {
        room.entries = self.hessian(point).concat();
    }

    /// The spectrum and the centre, where [`Objective::is_quadratic`].
    #[doc(hidden)]
    fn quadratic(&self) -> Quadratic {
        let origin = vec![0.0; self.names().len()];
        let gradient = |point: &[f64]| {
            let mut gradient = origin.clone();
            self.value_and_gradient(point, &mut gradient);
            gradient
        };
        Quadratic::from_hessian(&self.hessian(&origin)).centred_by(gradient, true)
    }

    /// For a convex loss, a quadratic whose Hessian is nowhere below the loss's.
    #[doc(hidden)]
    fn ceiling(&self) -> Option<Quadratic> {
        None
    }

    /// The rows of its table, if it has one to draw minibatches from.
    #[doc(hidden)]
    fn rows(&self) -> Option<usize> {
        None
    }

    /// For a model of classes, the share of the rows that it gets right.
    #[doc(hidden)]
    fn accuracy(&self, _point: &[f64]) -> Option<f64> {
        None
    }

    /// For a network, the loss of the best constant prediction. It has no one minimum to measure a run against.
    #[doc(hidden)]
    fn chance(&self) -> Option<f64> {
        None
    }

    /// Runs of parameters that go by one name, such as a layer's.
    #[doc(hidden)]
    fn groups(&self) -> Vec<(String, std::ops::Range<usize>)> {
        Vec::new()
    }

    /// Whether some points lie outside its domain.
    #[doc(hidden)]
    fn may_be_undefined(&self) -> bool {
        false
    }

    /// The operation that is to blame if the loss or its gradient at `point` is not finite, unless it is plain overflow.
    #[doc(hidden)]
    fn undefined_at(&self, _point: &[f64]) -> Option<&'static str> {
        None
    }

    /// The most runs that gain from being evaluated together.
    #[doc(hidden)]
    fn most_lanes(&self) -> usize {
        WIDE
    }

    #[doc(hidden)]
    fn single(&self) -> Offered<'_, f64, 1> {
        None
    }

    #[doc(hidden)]
    fn lanes(&self) -> Offered<'_, f64, WIDE> {
        None
    }

    #[doc(hidden)]
    fn in_fractions(&self) -> Offered<'_, Number, 1> {
        None
    }

    #[doc(hidden)]
    fn hessian_in_fractions(&self, _point: &[Number]) -> Option<Vec<Vec<Number>>> {
        None
    }
}

/// The symmetric matrix that `product` multiplies by.
pub(super) fn by_axes(size: usize, mut product: impl FnMut(&[f64]) -> Vec<f64>) -> Vec<Vec<f64>> {
    let axis = |axis: usize| (0..size).map(|place| f64::from(place == axis)).collect::<Vec<f64>>();
    mirrored((0..size).map(|place| product(&axis(place))).collect())
}

/// Copies the half above the diagonal onto the half below, since the two may round differently.
pub(super) fn mirrored<T: Scalar>(mut matrix: Vec<Vec<T>>) -> Vec<Vec<T>> {
    for (row, column) in (0..matrix.len()).flat_map(|row| (0..row).map(move |column| (row, column))) {
        matrix[row][column] = matrix[column][row].clone();
    }
    matrix
}

/// [`Objective::value_and_gradient`], by way of an evaluator.
pub(super) fn evaluate_once(mut evaluator: impl Evaluator<f64, 1>, point: &[f64], gradient: &mut [f64]) -> f64 {
    let results = evaluator.evaluate(&Row::single(point), Needs::BOTH, 1);
    gradient.iter_mut().zip(results).for_each(|(slope, row)| *slope = row[0]);
    results[point.len()][0]
}

/// The methods of an [`Objective`] that has an `evaluator` and a `curvatures` for every kind of number.
macro_rules! in_every_layout {
    () => {
        fn value_and_gradient(&self, point: &[f64], gradient: &mut [f64]) -> f64 {
            $crate::loss::objective::evaluate_once(self.evaluator(), point, gradient)
        }

        fn hessian(&self, point: &[f64]) -> Vec<Vec<f64>> {
            self.curvatures(point)
        }

        fn single(&self) -> $crate::loss::objective::Offered<'_, f64, 1> {
            Some(Box::new(self.evaluator()))
        }

        fn lanes(&self) -> $crate::loss::objective::Offered<'_, f64, { $crate::number::WIDE }> {
            Some(Box::new(self.evaluator()))
        }

        fn in_fractions(&self) -> $crate::loss::objective::Offered<'_, $crate::number::Number, 1> {
            Some(Box::new(self.evaluator()))
        }

        fn hessian_in_fractions(&self, point: &[$crate::number::Number]) -> Option<Vec<Vec<$crate::number::Number>>> {
            Some(self.curvatures(point))
        }
    };
}
pub(super) use in_every_layout;

/// The loss at one point, on a batch of a table's rows or on them all. It writes the gradient if given a place for it.
pub(super) trait OnRows: FnMut(Option<&[u32]>, &[f64], Option<&mut [f64]>) -> f64 {}

impl<F: FnMut(Option<&[u32]>, &[f64], Option<&mut [f64]>) -> f64> OnRows for F {}

/// The methods for one run of an [`Objective`] that has an `on_rows`.
macro_rules! on_rows_in_one_lane {
    () => {
        fn value_and_gradient(&self, point: &[f64], gradient: &mut [f64]) -> f64 {
            self.on_rows()(None, point, Some(gradient))
        }

        fn single(&self) -> $crate::loss::objective::Offered<'_, f64, 1> {
            Some($crate::loss::objective::lane_by_lane(self.size(), self.on_rows()))
        }

        fn in_fractions(&self) -> $crate::loss::objective::Offered<'_, $crate::number::Number, 1> {
            Some($crate::loss::objective::lane_by_lane(self.size(), self.on_rows()))
        }
    };
}
pub(super) use on_rows_in_one_lane;

/// Evaluates one lane after another, in doubles.
struct LaneByLane<'a, T, const N: usize> {
    on_rows: Box<dyn OnRows + 'a>,
    point: Vec<f64>,
    gradient: Vec<f64>,
    results: Vec<Row<T, N>>,
}

pub(super) fn lane_by_lane<'a, T: Scalar, const N: usize>(
    size: usize,
    on_rows: impl OnRows + 'a,
) -> Box<dyn Evaluator<T, N> + 'a> {
    Box::new(LaneByLane {
        on_rows: Box::new(on_rows),
        point: vec![0.0; size],
        gradient: vec![0.0; size],
        results: Row::zeros(size + 1),
    })
}

impl<T: Scalar, const N: usize> LaneByLane<'_, T, N> {
    fn each(&mut self, batch: Option<&[u32]>, point: &[Row<T, N>], needs: Needs, live: usize) -> &[Row<T, N>] {
        let size = point.len();
        for lane in 0..live {
            self.point.iter_mut().zip(lane_of(point, lane)).for_each(|(w, entry)| *w = entry.value());
            let value = (self.on_rows)(batch, &self.point, needs.gradient.then_some(&mut self.gradient));
            self.results.iter_mut().zip(&self.gradient).for_each(|(row, slope)| row[lane] = T::inexact(*slope));
            self.results[size][lane] = T::inexact(value);
        }
        &self.results
    }
}

impl<T: Scalar, const N: usize> Evaluator<T, N> for LaneByLane<'_, T, N> {
    fn evaluate(&mut self, point: &[Row<T, N>], needs: Needs, live: usize) -> &[Row<T, N>] {
        self.each(None, point, needs, live)
    }

    fn on_batch(&mut self, rows: &[u32], point: &[Row<T, N>], live: usize) -> &[Row<T, N>] {
        self.each(Some(rows), point, Needs::GRADIENT, live)
    }

    fn results(&self) -> &[Row<T, N>] {
        &self.results
    }
}

/// The objective's own evaluator for this kind of number and this width, or else one that goes lane by lane.
pub(super) fn evaluator<T: Scalar, const N: usize>(
    objective: &dyn Objective,
    size: usize,
) -> Box<dyn Evaluator<T, N> + '_> {
    type Offer<T, const N: usize> = for<'a> fn(&'a dyn Objective) -> Offered<'a, T, N>;
    let single: Offer<f64, 1> = |objective| objective.single();
    let lanes: Offer<f64, WIDE> = |objective| objective.lanes();
    let in_fractions: Offer<Number, 1> = |objective| objective.in_fractions();
    let offers: [&dyn Any; 3] = [&single, &lanes, &in_fractions];
    let own = offers.into_iter().find_map(|offer| offer.downcast_ref::<Offer<T, N>>()?(objective));
    own.unwrap_or_else(|| {
        let mut unwanted = vec![0.0; size];
        lane_by_lane(size, move |_: Option<&[u32]>, point: &[f64], gradient: Option<&mut [f64]>| {
            objective.value_and_gradient(point, gradient.unwrap_or(&mut unwanted))
        })
    })
}
