use serde::Deserialize;
use utoipa::ToSchema;

use crate::analysis::landscape::WindowRequest;
use crate::analysis::predict::{Places, Predictions, predict, table_of};
use crate::api::{Endpoint, WithProblem, Writer};
use crate::budget::Budget;
use crate::error::{At, Result, invalid};
use crate::number::{Number, Scalar};
use crate::render::Format;
use crate::request::{Cells, FEW_STEPS, PerParameter, Setup, Shaped};

/// The fields of a prediction, beside the problem's.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct PredictOptions {
    /// The parameters, such as a run's `outcome.parameters`. Default: the start.
    /// Example: `[2, 0]`.
    #[schema(value_type = Option<PerParameter>)]
    pub at: Option<Shaped<Number>>,
    /// The features of each row, in the table's own units and order; a category as its word. Default: a grid.
    /// Example: `[5, 6]`.
    pub rows: Option<Cells>,
    /// Without `rows`, the window of the first feature. Default: a little more than the table's.
    /// Example: `null`.
    pub x: Option<WindowRequest>,
    /// The same for the second.
    /// Example: `null`.
    pub y: Option<WindowRequest>,
}

pub struct PredictRoute;

impl Endpoint for PredictRoute {
    const PATH: &str = "/predict";
    const SUMMARY: &str = "What a fitted model predicts";
    const DESCRIPTION: &str = "Applies the model of a table's loss, with the parameters `at`, to new rows or to a grid over one \
        or two features.";
    const EXAMPLE: &str =
        r#"{"loss": {"least_squares": {"x": [1, 2, 3], "y": [2, 4, 6]}}, "at": [2, 0], "rows": [5, 6]}"#;
    const WRITERS: &[(Format, Writer<Predictions>)] = &[];

    type Request = WithProblem<PredictOptions>;
    type Reply = Predictions;

    fn answer(WithProblem(problem, options): Self::Request, budget: &Budget) -> Result<Predictions> {
        let problem = Setup::new(problem, FEW_STEPS, budget)?.problem;
        let (loss, data) = (&problem.loss, table_of(&problem.loss).at("loss")?);
        let at = options.at.map(|at| at.spread(loss.names(), true, Number::eq)).transpose().at("at")?;
        let point: Vec<f64> = at.as_ref().unwrap_or(&problem.start).iter().map(Number::value).collect();
        let places = match options.rows {
            Some(_) if options.x.is_some() || options.y.is_some() => {
                return Err(invalid("rows", "Give `rows`, or the windows `x` and `y` of a grid, not both."));
            }
            Some(rows) => Places::Rows(rows.into_features(data, budget).at("rows")?),
            None => Places::Grid(Box::new([options.x, options.y].map(Option::unwrap_or_default))),
        };
        predict(loss, &point, places, budget)
    }
}
