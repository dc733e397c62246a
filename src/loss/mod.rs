//! The losses: value, gradient and Hessian of each kind, and a quadratic's spectrum.

mod bowl;
mod dense;
mod least_squares;
mod linear_model;
mod logistic;
mod matrix;
mod presets;
mod quadratic;
mod triangle;
mod written;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use bowl::Bowl;
pub use dense::Dense;
pub use linear_model::{LinearModel, Link, Reduction, Scaling, Settings, Spelled};
pub use presets::{PRESETS, Preset};
pub use quadratic::Quadratic;

use crate::budget::{Budget, Cost};
use crate::error::Result;
use crate::formula::Formula;
use crate::number::{Factored, Number, Row, Scalar, WIDE, lane_of};
use least_squares::LeastSquares;
use logistic::Logistic;
use written::Written;

/// When an evaluation must give the loss itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WantValue {
    No,
    /// Only if it may be past float32's range; otherwise any smaller number will do.
    IfHuge,
    Yes,
}

/// Evaluates a loss at one point in each lane.
pub trait Evaluator<T, const N: usize> {
    fn evaluate(&mut self, point: &[Row<T, N>], gradient: bool, value: WantValue, live: usize);

    /// A row for each entry of the gradient, then one for the loss. What was not asked for is stale.
    fn results(&self) -> &[Row<T, N>];

    /// Both in one call, for the gradient.
    fn slopes_at(&mut self, point: &[Row<T, N>], value: WantValue, live: usize) -> &[Row<T, N>] {
        self.evaluate(point, true, value, live);
        self.results()
    }
}

#[derive(Debug)]
enum Kind {
    Written(Written),
    Bowl(Bowl),
    Dense(Dense),
    LeastSquares(LeastSquares),
    Logistic(Logistic),
}

/// What is minimised. Its cost is charged when it is made; the work is done when first needed.
#[derive(Debug)]
pub struct Loss {
    names: Arc<[String]>,
    kind: Kind,
    quadratic: OnceLock<Option<Quadratic>>,
}

/// `w`, or `w1`, `w2`, ….
pub fn weight_names(count: usize) -> Vec<String> {
    if count == 1 { vec!["w".into()] } else { (1..=count).map(|number| format!("w{number}")).collect() }
}

/// Finding the spectrum of a full Hessian.
pub fn spectrum_cost(size: usize) -> Cost {
    let size = size as f64;
    Cost::time(size * size * (600.0 + 5.0 * size)) + Cost::memory(8.0 * size * size) + Cost::scratch(40.0 * size * size)
}

/// Copies the half above the diagonal onto the half below.
fn mirror<T: Scalar>(matrix: &mut [Vec<T>]) {
    for (row, column) in (0..matrix.len()).flat_map(|row| (0..row).map(move |column| (row, column))) {
        matrix[row][column] = matrix[column][row].clone();
    }
}

impl Loss {
    fn new(names: Vec<String>, kind: Kind) -> Self {
        Self { names: names.into(), kind, quadratic: OnceLock::new() }
    }

    pub fn from_formula(formula: Formula, budget: &Budget) -> Result<Self> {
        let formula = formula.or_variable("w");
        Ok(Self::new(formula.variables().to_vec(), Kind::Written(Written::new(formula, budget)?)))
    }

    pub fn from_bowl(bowl: Bowl) -> Self {
        Self::new(weight_names(bowl.curvatures.len()), Kind::Bowl(bowl))
    }

    pub fn from_dense(dense: Dense, budget: &Budget) -> Result<Self> {
        budget.spend(dense.spectrum_cost())?;
        Ok(Self::new(weight_names(dense.linear.len()), Kind::Dense(dense)))
    }

    pub fn from_model(model: LinearModel, budget: &Budget) -> Result<Self> {
        let copy = if model.settings.link == Link::Logistic { model.copy_cost() } else { Cost::default() };
        budget.spend(copy + Cost::memory((8 * model.rows() * (model.data.features.len() + 1)) as f64))?;
        Self::from_shared_model(model, budget)
    }

    /// For a table whose memory has been charged already.
    fn from_shared_model(model: LinearModel, budget: &Budget) -> Result<Self> {
        budget.spend(least_squares::cost(&model))?;
        let names = model.names();
        Ok(match model.settings.link {
            Link::Identity => Self::new(names, Kind::LeastSquares(LeastSquares::new(model))),
            Link::Logistic => Self::new(names, Kind::Logistic(Logistic::new(model))),
        })
    }

    pub fn names(&self) -> &Arc<[String]> {
        &self.names
    }

    /// The number of parameters.
    pub fn size(&self) -> usize {
        self.names.len()
    }

    pub fn formula(&self) -> Option<&Formula> {
        if let Kind::Written(written) = &self.kind { Some(&written.formula) } else { None }
    }

    pub fn model(&self) -> Option<&LinearModel> {
        match &self.kind {
            Kind::LeastSquares(loss) => Some(&loss.model),
            Kind::Logistic(loss) => Some(&loss.model),
            _ => None,
        }
    }

    /// The same table with its features scaled. `None` if they already are, or if it would take more than a second or so.
    pub fn scaled(&self, scaling: Scaling, budget: &Budget) -> Result<Option<Self>> {
        let is_open = |model: &&LinearModel| {
            model.settings.scaling == Scaling::None && least_squares::cost(model).nanoseconds < 1.5e9
        };
        let scaled = |model: &LinearModel| {
            Self::from_shared_model(model.with(Settings { scaling, ..model.settings.clone() }), budget)
        };
        self.model().filter(is_open).map(scaled).transpose()
    }

    pub fn evaluator<T: Scalar, const N: usize>(&self) -> Box<dyn Evaluator<T, N> + '_> {
        match &self.kind {
            Kind::Written(loss) => Box::new(loss.evaluator()),
            Kind::Bowl(loss) => Box::new(loss.evaluator()),
            Kind::Dense(loss) => Box::new(loss.evaluator()),
            Kind::LeastSquares(loss) => Box::new(loss.evaluator()),
            Kind::Logistic(loss) => Box::new(loss.evaluator()),
        }
    }

    /// For evaluating at one point after another.
    pub fn probe<T: Scalar>(&self) -> Probe<'_, T> {
        Probe::new(self.evaluator(), self.size())
    }

    /// Evaluates at the points numbered `points`, a row of them at a time.
    ///
    /// `place` writes the points from a first one on into that many lanes; `read` takes their results.
    pub fn at_each(
        &self,
        points: Range<usize>,
        gradient: bool,
        place: impl Fn(&mut [Row<f64, WIDE>], usize, usize),
        mut read: impl FnMut(&[Row<f64, WIDE>], usize, usize) -> Result<()>,
    ) -> Result<()> {
        let (mut evaluator, mut rows) = (self.evaluator::<f64, WIDE>(), Row::zeros(self.size()));
        for first in points.clone().step_by(WIDE) {
            let live = WIDE.min(points.end - first);
            place(&mut rows, first, live);
            evaluator.evaluate(&rows, gradient, WantValue::Yes, live);
            read(evaluator.results(), first, live)?;
        }
        Ok(())
    }

    pub fn hessian<T: Scalar>(&self, point: &[T]) -> Vec<Vec<T>> {
        match &self.kind {
            Kind::Written(loss) => loss.hessian(point),
            Kind::Bowl(loss) => loss.hessian(),
            Kind::Dense(loss) => loss.hessian(),
            Kind::LeastSquares(loss) => loss.hessian(),
            Kind::Logistic(loss) => loss.hessian(point),
        }
    }

    /// The Hessian at `point` times `direction`, by central differences of the gradient.
    pub fn hessian_product(&self, point: &[f64], direction: &[f64]) -> Vec<f64> {
        let length = |vector: &[f64]| crate::number::norm(vector.iter().copied());
        let nudge = 1e-6 * length(point).max(1e-2) / length(direction).max(1e-100);
        let mut probe = self.probe::<f64>();
        let mut gradient =
            |by: f64| probe.gradient(&point.iter().zip(direction).map(|(w, way)| w + by * way).collect::<Vec<_>>());
        gradient(nudge).iter().zip(gradient(-nudge)).map(|(ahead, behind)| (ahead - behind) / (2.0 * nudge)).collect()
    }

    pub fn is_quadratic(&self) -> bool {
        match &self.kind {
            Kind::Written(loss) => loss.expansion.is_some(),
            _ => !self.is_logistic(),
        }
    }

    pub fn quadratic(&self) -> Option<&Quadratic> {
        let find = || match &self.kind {
            Kind::Written(loss) => loss.quadratic(),
            Kind::Bowl(loss) => Some(loss.quadratic()),
            Kind::Dense(loss) => Some(loss.quadratic()),
            Kind::LeastSquares(loss) => Some(loss.quadratic()),
            Kind::Logistic(_) => None,
        };
        self.quadratic.get_or_init(find).as_ref()
    }

    /// For logistic regression, a quadratic whose Hessian is nowhere below the loss's.
    pub fn ceiling(&self) -> Option<&Quadratic> {
        let Kind::Logistic(loss) = &self.kind else { return None };
        Some(
            loss.ceiling
                .get_or_init(|| LeastSquares::ceiling_of(loss.model.with(loss.model.settings.clone())).quadratic()),
        )
    }

    /// A quadratic's minimum nearest to `start`, in fractions where the inputs and the size allow.
    pub fn minimum_near(&self, start: &[Number]) -> Option<Vec<Number>> {
        let quadratic = self.quadratic().filter(|quadratic| quadratic.has_minimum())?;
        let is_small = self.size() <= least_squares::MOST_EXACT_PARAMETERS;
        let in_fractions = || {
            let origin = vec![Number::zero(); self.size()];
            let pull: Vec<Number> = self.probe().gradient(&origin).into_iter().map(|slope| -slope).collect();
            Some(Factored::new(self.hessian(&origin))?.solve(&pull))
                .filter(|minimum| minimum.iter().all(Number::is_exact))
        };
        let exact = (is_small && !quadratic.is_diagonal() && quadratic.rank() == self.size()).then(in_fractions);
        exact.flatten().or_else(|| Some(quadratic.centre_near(start)))
    }

    /// Whether its slope has no jumps.
    pub fn is_smooth(&self) -> bool {
        self.formula().is_none_or(Formula::is_smooth)
    }

    pub fn may_be_undefined(&self) -> bool {
        matches!(&self.kind, Kind::Written(loss) if loss.may_be_undefined)
    }

    /// The operation that is to blame if the loss or its gradient at `point` is not finite, unless it is plain overflow.
    pub fn undefined_at(&self, point: &[f64]) -> Option<&'static str> {
        self.formula().filter(|_| self.may_be_undefined())?.undefined_at(point)
    }

    /// Logistic regression works in doubles alone, with its vectors along the table's rows and not across the lanes.
    pub fn is_logistic(&self) -> bool {
        matches!(self.kind, Kind::Logistic(_))
    }

    /// Roughly the nanoseconds of a value and gradient, for one run alone or in a lane.
    pub fn evaluation_nanoseconds(&self, in_lanes: bool) -> f64 {
        let size = self.size() as f64;
        let by_width = |alone: f64, in_lane: f64| if in_lanes { in_lane } else { alone };
        match &self.kind {
            Kind::Written(loss) => loss.operations * by_width(6.0, 0.5) + loss.calls * 40.0,
            Kind::Bowl(_) => size * by_width(2.0, 0.3),
            Kind::Dense(_) | Kind::LeastSquares(_) => size * (by_width(12.0, 0.6) + size * by_width(0.35, 0.15)),
            Kind::Logistic(loss) => 150.0 + (loss.model.rows() as f64 + 16.0) * (2.0 + 0.25 * size),
        }
    }

    pub fn hessian_cost(&self) -> Cost {
        let size = self.size() as f64;
        let nanoseconds = match &self.kind {
            Kind::Written(_) => 2.0 * size * self.evaluation_nanoseconds(false),
            Kind::Logistic(loss) => loss.model.rows() as f64 * (10.0 + 0.3 * size * size),
            Kind::LeastSquares(_) => 0.3 * size * size * size,
            Kind::Bowl(_) | Kind::Dense(_) => 0.0,
        };
        Cost::time(100.0 + nanoseconds + 8.0 * size * size)
    }
}

/// A loss at single points.
pub struct Probe<'a, T> {
    evaluator: Box<dyn Evaluator<T, 1> + 'a>,
    point: Vec<Row<T, 1>>,
}

impl<'a, T: Scalar> Probe<'a, T> {
    fn new(evaluator: Box<dyn Evaluator<T, 1> + 'a>, size: usize) -> Self {
        Self { evaluator, point: Row::zeros(size) }
    }

    fn evaluate(&mut self, point: &[T], gradient: bool, value: WantValue) -> (&[Row<T, 1>], &[Row<T, 1>]) {
        self.point.iter_mut().zip(point).for_each(|(row, entry)| row[0] = entry.clone());
        self.evaluator.evaluate(&self.point, gradient, value, 1);
        self.evaluator.results().split_at(point.len())
    }

    pub fn value(&mut self, point: &[T]) -> T {
        self.evaluate(point, false, WantValue::Yes).1[0].get(0)
    }

    pub fn gradient(&mut self, point: &[T]) -> Vec<T> {
        lane_of(self.evaluate(point, true, WantValue::No).0, 0).collect()
    }

    pub fn value_and_gradient(&mut self, point: &[T]) -> (T, Vec<T>) {
        let (gradient, value) = self.evaluate(point, true, WantValue::Yes);
        (value[0].get(0), lane_of(gradient, 0).collect())
    }
}
