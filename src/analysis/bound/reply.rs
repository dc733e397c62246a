//! What a stability bound says.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use crate::analysis::outcome::Point;
use crate::analysis::scaling::ScaledBound;
use crate::analysis::zones::{Response, Zone};
use crate::descent::Problem;
use crate::number::{Number, Scalar};

/// `global`: from every start. `sufficient`: by a bound on the curvature. `local`: near the minimum downhill from the start.
/// `start`: for a network, at the sharpness of its start, which training changes.
/// `mean_square`: for minibatches on least squares, on average over the batches. `observed`: there is no bound but what runs show.
/// `any_rate`: the loss is flat. `no_rate`: it is unbounded below. `no_minimum`: it has no lowest point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// It holds from every start.
    Global,
    /// Rates below it converge, and some above may too.
    Sufficient,
    /// It holds near the minimum.
    Local,
    /// It holds at a network's start.
    Start,
    /// It holds on average over the minibatches.
    MeanSquare,
    /// Only runs show a limit.
    Observed,
    /// The loss is flat.
    AnyRate,
    /// The loss is unbounded below.
    NoRate,
    /// The loss has no lowest point.
    NoMinimum,
}

/// The best settings of a rule with momentum.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct TunedRule {
    /// Its rate.
    #[schema(value_type = Option<f64>, required)]
    pub learning_rate: f64,
    /// Its momentum.
    #[schema(value_type = Option<f64>, required)]
    pub beta: f64,
    /// The share of the distance that each step then leaves.
    #[schema(value_type = Option<f64>, required)]
    pub contraction: f64,
}

/// The best settings of the rules with momentum.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Tuned {
    /// For heavy-ball momentum.
    pub momentum: TunedRule,
    /// For Nesterov's.
    pub nesterov: TunedRule,
}

/// The Hessian's eigenvalues.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Curvature {
    /// μ, the smallest above zero.
    pub min: Option<f64>,
    /// L, the largest above zero.
    pub max: Option<f64>,
    /// All of them, ascending.
    #[schema(value_type = Vec<Option<f64>>)]
    pub all: Vec<f64>,
}

/// The rates as fractions.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ExactRates {
    /// The critical rate.
    pub critical_rate: Option<String>,
    /// The safe rate.
    pub safe_rate: Option<String>,
    /// The best rate.
    pub best_rate: Option<String>,
    /// The one-step rate.
    pub one_step_rate: Option<String>,
}

/// The bound after each kind of scaling.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Scaled {
    /// With features from 0 to 1.
    pub min_max: ScaledBound,
    /// With features of mean 0 and deviation 1.
    pub standard: ScaledBound,
}

/// Which rates converge. What does not apply is null.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Bound {
    /// Rates strictly below it converge.
    #[schema(value_type = Option<f64>)]
    pub critical_rate: Option<Number>,
    /// With minibatches, the critical rate of the whole table's gradient.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub full_batch_critical_rate: Option<f64>,
    /// Where that holds.
    pub scope: Scope,
    /// Half the critical rate, or less if that does not work from the start.
    #[schema(value_type = Option<f64>)]
    pub safe_rate: Option<Number>,
    /// The highest rate that works from the start, with `significant` figures.
    pub highest_rate: Option<f64>,
    /// For `gd`, the fastest rate: 2/(L + μ), or less if that does not work from the start.
    #[schema(value_type = Option<f64>)]
    pub best_rate: Option<Number>,
    /// The share of the distance that each step then leaves: (κ − 1)/(κ + 1).
    #[schema(value_type = Option<f64>)]
    pub best_contraction: Option<Number>,
    /// For `gd`, the rate that lands in one step: 1/L, where L = μ.
    #[schema(value_type = Option<f64>)]
    pub one_step_rate: Option<Number>,
    /// On a quadratic, the best settings of the rules with momentum.
    pub tuned: Option<Tuned>,
    /// The curvatures that the bound rests on.
    pub curvature: Option<Curvature>,
    /// κ = L/μ.
    #[schema(value_type = Option<f64>)]
    pub condition_number: Option<Number>,
    /// The number of directions that are not flat.
    pub rank: Option<usize>,
    /// The parameters, as they were understood.
    #[schema(value_type = Vec<String>)]
    pub parameter_names: Arc<[String]>,
    /// The minimum; of many, the nearest to the start.
    pub minimum: Option<Point>,
    /// Where fractions decide, the rates as fractions.
    pub exact: Option<ExactRates>,
    /// For a table that is not scaled, what scaling would give.
    pub scaled: Option<Scaled>,
    /// Where no closed form holds, the lowest rate at which the run from the start diverges or becomes undefined, to three figures.
    pub observed_critical_rate: Option<f64>,
    /// The ranges of rates that share a behaviour, ascending: by the closed form, or else by runs from the start.
    pub zones: Option<Vec<Zone>>,
    /// The result, in a sentence or two.
    pub summary: String,
    /// What of the request the bound leaves out, and what was assumed about a table.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// For drawing.
    #[serde(skip)]
    pub(crate) source: Problem,
    #[serde(skip)]
    pub(crate) response: Option<Response>,
}

pub(super) fn tuned(flattest: f64, steepest: f64) -> Tuned {
    let (root, nesterov_root) = ((steepest / flattest).sqrt(), (3.0 * steepest / flattest + 1.0).sqrt());
    let contraction = (root - 1.0) / (root + 1.0);
    Tuned {
        momentum: TunedRule {
            learning_rate: 4.0 / (steepest.sqrt() + flattest.sqrt()).squared(),
            beta: contraction.squared(),
            contraction,
        },
        nesterov: TunedRule {
            learning_rate: 4.0 / (3.0 * steepest + flattest),
            beta: (nesterov_root - 2.0) / (nesterov_root + 2.0),
            contraction: 1.0 - 2.0 / nesterov_root,
        },
    }
}
