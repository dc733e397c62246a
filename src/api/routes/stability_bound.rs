use crate::analysis::bound::{Bound, BoundOptions, stability_bound};
use crate::api::{Endpoint, WithProblem, Writer};
use crate::budget::Budget;
use crate::error::Result;
use crate::render::{Format, csv, svg, text};
use crate::request::{MANY_STEPS, Setup};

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
        stability_bound(Setup::new(problem, MANY_STEPS, budget)?, options, budget)
    }
}
