use crate::analysis::compare::{CompareOptions, Comparison, compare};
use crate::api::{Endpoint, WithProblem, Writer};
use crate::budget::Budget;
use crate::error::Result;
use crate::render::{Format, csv, svg, text};
use crate::request::{FEW_STEPS, Setup};

pub struct CompareRoute;

impl Endpoint for CompareRoute {
    const PATH: &str = "/compare";
    const SUMMARY: &str = "Variations of one problem, side by side";
    const DESCRIPTION: &str = "Runs each variation from the same start with the same noise, and ranks them. With `tune`, each \
        first gets its own best rate.";
    const EXAMPLE: &str = r#"{"loss": "rosenbrock", "steps": 20, "tune": true, "runs": [{"label": "plain"}, {"label": "adam", "optimizer": "adam"}]}"#;
    const DRAWS_RUNS: bool = true;
    const WRITERS: &[(Format, Writer<Comparison>)] = &[
        (Format::Csv, |reply, _, _, out| csv::comparison(reply, out)),
        (Format::Text, text::comparison),
        (Format::Svg, svg::comparison),
    ];

    type Request = WithProblem<CompareOptions>;
    type Reply = Comparison;

    fn answer(WithProblem(problem, options): Self::Request, budget: &Budget) -> Result<Comparison> {
        compare(Setup::new(problem, FEW_STEPS, budget)?, options, budget)
    }
}
