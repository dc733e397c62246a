use serde::Deserialize;
use utoipa::ToSchema;

use crate::analysis::bound::{Bound, stability_bound};
use crate::api::{Endpoint, WithProblem, Writer};
use crate::budget::Budget;
use crate::error::Result;
use crate::render::{Format, csv, svg, text};
use crate::request::{MANY_STEPS, Setup};

/// The fields of a stability bound, beside the problem's.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct BoundOptions {
    /// Significant figures in `highest_rate`. Default: 2.
    #[schema(minimum = 1, maximum = 12, examples(2))]
    pub significant: Option<usize>,
}

pub struct BoundRoute;

impl Endpoint for BoundRoute {
    const PATH: &str = "/stability-bound";
    const SUMMARY: &str = "Which rates converge";
    const DESCRIPTION: &str = "The critical rate, the best rate, the curvatures behind them and the minimum. For `gd`, \
        `momentum`, `nesterov`, `newton` and `preconditioned`.";
    const EXAMPLE: &str = r#"{"loss": {"least_squares": {"x": [1, 2, 3, 4], "y": [2, 4, 6, 8]}}}"#;
    const WRITERS: &[(Format, Writer<Bound>)] = &[
        (Format::Csv, |reply, _, _, out| csv::record(reply, out)),
        (Format::Text, text::bound),
        (Format::Svg, svg::bound),
    ];

    type Request = WithProblem<BoundOptions>;
    type Reply = Bound;

    fn answer(WithProblem(problem, options): Self::Request, budget: &Budget) -> Result<Bound> {
        stability_bound(&Setup::new(problem, MANY_STEPS, budget)?.problem, options.significant.unwrap_or(2), budget)
    }
}
