//! The [`Objective`] trait, one file for each kind of loss, and [`Loss`], which holds any of them.

mod bowl;
mod dense;
mod fit;
mod hessians;
mod least_squares;
mod linear_model;
mod logistic;
mod matrix;
mod network;
mod objective;
mod parts;
mod penalised;
mod prediction;
mod presets;
mod probe;
mod quadratic;
mod row_error;
mod sharpness;
mod triangle;
mod written;

use std::any::Any;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use bowl::Bowl;
pub use dense::Dense;
pub use fit::{Fit, Variable};
pub(crate) use hessians::Hessians;
pub use linear_model::{LinearModel, Link, Reduction, Scaling, Settings, Spelled, weight_names};
pub use network::{Activation, Layer, Network, Role};
pub use objective::{Evaluator, Needs, Objective, WantValue};
pub use penalised::Penalised;
pub use prediction::class_of;
pub use presets::{PRESETS, Preset};
pub use probe::Probe;
pub use quadratic::Quadratic;
pub use row_error::RowError;
pub use sharpness::Sharpness;

use crate::budget::{self, Budget, LossShape};
use crate::error::Result;
use crate::formula::Formula;
use crate::number::{Factored, Number, Row, Scalar, WIDE};
use least_squares::LeastSquares;
use logistic::Logistic;
use written::Written;

/// What is minimised: a [`Formula`] or any [`Objective`], with what has been worked out about it.
pub struct Loss {
    objective: Box<dyn Objective>,
    names: Arc<[String]>,
    /// What was left out of a table, or assumed about it.
    pub(crate) notes: Vec<String>,
    quadratic: OnceLock<Option<Quadratic>>,
    ceiling: OnceLock<Option<Quadratic>>,
}

impl fmt::Debug for Loss {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Loss").field("names", &self.names).finish_non_exhaustive()
    }
}

impl<O: Objective> From<O> for Loss {
    fn from(objective: O) -> Self {
        Self {
            names: objective.names().into(),
            objective: Box::new(objective),
            notes: Vec::new(),
            quadratic: OnceLock::new(),
            ceiling: OnceLock::new(),
        }
    }
}

impl From<Formula> for Loss {
    fn from(formula: Formula) -> Self {
        let formula = formula.or_variable("w");
        // Only a budget can refuse the expansion.
        let expansion = formula.expand(&Budget::unlimited()).ok().flatten();
        Written::new(formula, expansion).into()
    }
}

impl Loss {
    /// Charges for the loss now. The work is done when it is first needed.
    pub(crate) fn from_formula(formula: Formula, budget: &Budget) -> Result<Self> {
        budget.spend(budget::loss::compiling(formula.cost()))?;
        let formula = formula.or_variable("w");
        let expansion = formula.expand(budget)?;
        if expansion.as_ref().is_some_and(|expansion| !written::is_diagonal(expansion)) {
            budget.spend(budget::loss::spectrum(formula.variables().len()))?;
        }
        Ok(Written::new(formula, expansion).into())
    }

    pub(crate) fn from_dense(dense: Dense, budget: &Budget) -> Result<Self> {
        if !dense.is_diagonal() {
            budget.spend(budget::loss::spectrum(dense.linear.len()))?;
        }
        Ok(dense.into())
    }

    pub(crate) fn from_model(model: LinearModel, budget: &Budget) -> Result<Self> {
        budget.spend(budget::loss::cells(model.rows(), model.data.features.len() + 1))?;
        if model.settings.link == Link::Logistic {
            budget.spend(budget::loss::copy_of_cells(model.rows(), model.size()))?;
        }
        Self::from_shared_model(model, budget)
    }

    /// What the curvatures of a table's features cost.
    pub(crate) fn reducing(model: &LinearModel) -> budget::Cost {
        least_squares::reduction(model).cost()
    }

    /// For a table whose memory has been charged already.
    fn from_shared_model(model: LinearModel, budget: &Budget) -> Result<Self> {
        budget.spend(Self::reducing(&model))?;
        Ok(match model.settings.link {
            Link::Identity => LeastSquares::new(model).into(),
            Link::Logistic => Logistic::new(model).into(),
        })
    }

    /// The parameters' names, in order.
    pub fn names(&self) -> &Arc<[String]> {
        &self.names
    }

    /// The number of parameters.
    pub fn size(&self) -> usize {
        self.names.len()
    }

    pub(crate) fn objective(&self) -> &dyn Objective {
        &*self.objective
    }

    fn as_kind<Kind: Objective>(&self) -> Option<&Kind> {
        (self.objective() as &dyn Any).downcast_ref()
    }

    pub(crate) fn formula(&self) -> Option<&Formula> {
        self.as_kind::<Written>().map(|written| &written.formula)
    }

    /// The table and its settings, if the loss is that of a linear model.
    pub(crate) fn model(&self) -> Option<&LinearModel> {
        let least_squares = self.as_kind::<LeastSquares>().map(|loss| &loss.model);
        least_squares.or_else(|| self.as_kind::<Logistic>().map(|loss| &loss.model))
    }

    pub(crate) fn network(&self) -> Option<&Network> {
        self.as_kind()
    }

    pub(crate) fn fit(&self) -> Option<&Fit> {
        self.as_kind()
    }

    /// The table and its settings, whatever the model.
    pub(crate) fn design(&self) -> Option<&LinearModel> {
        self.model().or(self.network().map(|network| &network.table)).or(self.fit().map(|fit| &fit.table))
    }

    /// The rows that it is fitted on, if any.
    pub(crate) fn table(&self) -> Option<&crate::table::Dataset> {
        self.design().map(|model| &*model.data)
    }

    /// The same table with its features scaled. `None` if they already are, or if it would take more than a second or so.
    pub(crate) fn scaled(&self, scaling: Scaling, budget: &Budget) -> Result<Option<Self>> {
        let is_open = |model: &&LinearModel| {
            model.settings.scaling == Scaling::None && least_squares::reduction(model).cost().nanoseconds < 1.5e9
        };
        let scaled = |model: &LinearModel| {
            Self::from_shared_model(model.with(Settings { scaling, ..model.settings.clone() }), budget)
        };
        self.model().filter(is_open).map(scaled).transpose()
    }

    pub(crate) fn evaluator<T: Scalar, const N: usize>(&self) -> Box<dyn Evaluator<T, N> + '_> {
        objective::evaluator(self.objective(), self.size())
    }

    /// For evaluating at one point after another.
    pub(crate) fn probe<T: Scalar>(&self) -> Probe<'_, T> {
        Probe::new(self.evaluator(), self.size())
    }

    /// Evaluates at the points numbered `points`, a row of them at a time.
    ///
    /// `place` writes the points from a first one on into that many lanes; `read` takes their results.
    pub(crate) fn at_each(
        &self,
        points: Range<usize>,
        needs: Needs,
        place: impl Fn(&mut [Row<f64, WIDE>], usize, usize),
        mut read: impl FnMut(&[Row<f64, WIDE>], usize, usize) -> Result<()>,
    ) -> Result<()> {
        let (mut evaluator, mut rows) = (self.evaluator::<f64, WIDE>(), Row::zeros(self.size()));
        for first in points.clone().step_by(WIDE) {
            let live = WIDE.min(points.end - first);
            place(&mut rows, first, live);
            read(evaluator.evaluate(&rows, needs, live), first, live)?;
        }
        Ok(())
    }

    pub(crate) fn hessian<T: Scalar>(&self, point: &[T]) -> Vec<Vec<T>> {
        fn converted<A, B>(matrix: Vec<Vec<A>>, convert: impl Fn(A) -> B) -> Vec<Vec<B>> {
            matrix.into_iter().map(|row| row.into_iter().map(&convert).collect()).collect()
        }
        let in_fractions = || self.objective.hessian_in_fractions(&point.iter().map(T::to_number).collect::<Vec<_>>());
        match T::KEEPS_FRACTIONS.then(in_fractions).flatten() {
            Some(exact) => converted(exact, |entry| T::from_number(&entry)),
            None => converted(self.objective.hessian(&point.iter().map(T::value).collect::<Vec<_>>()), T::inexact),
        }
    }

    pub(crate) fn is_quadratic(&self) -> bool {
        self.objective.is_quadratic()
    }

    pub(crate) fn quadratic(&self) -> Option<&Quadratic> {
        self.quadratic.get_or_init(|| self.is_quadratic().then(|| self.objective.quadratic())).as_ref()
    }

    /// For a convex loss, a quadratic whose Hessian is nowhere below the loss's.
    pub(crate) fn ceiling(&self) -> Option<&Quadratic> {
        self.ceiling.get_or_init(|| self.objective.ceiling()).as_ref()
    }

    /// A quadratic's minimum nearest to `start`, in fractions where the inputs and the size allow.
    pub(crate) fn minimum_near(&self, start: &[Number]) -> Option<Vec<Number>> {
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

    /// Whether it can be evaluated in fractions.
    pub(crate) fn keeps_fractions(&self) -> bool {
        self.formula().is_some() || self.is_quadratic()
    }

    /// Roughly the time of one value with its gradient.
    pub(crate) fn evaluation_nanoseconds(&self) -> f64 {
        self.shape().evaluation(budget::Layout::Alone)
    }

    pub(crate) fn shape(&self) -> LossShape {
        LossShape { size: self.size() as f64, work: self.objective.work(), is_quadratic: self.is_quadratic() }
    }
}
