use crate::analysis::sweep::{Sweep, SweepOptions, sweep};
use crate::api::{Endpoint, WithProblem, Writer};
use crate::budget::Budget;
use crate::error::Result;
use crate::render::{Format, csv, svg, text};
use crate::request::{MANY_STEPS, Setup};

pub struct SweepRoute;

impl Endpoint for SweepRoute {
    const PATH: &str = "/sweep";
    const SUMMARY: &str = "One problem at many rates";
    const DESCRIPTION: &str = "Makes a run at each rate, labels it, and recommends a rate. A run fails if it is unstable, \
        however finite its loss.";
    const EXAMPLE: &str = r#"{"loss": "w^2", "learning_rates": [0.01, 0.3, 0.5, 0.7, 1, 1.5], "steps": 10}"#;
    const WRITERS: &[(Format, Writer<Sweep>)] = &[
        (Format::Csv, |reply, _, _, out| csv::sweep(reply, out)),
        (Format::Text, text::sweep),
        (Format::Svg, svg::sweep),
    ];

    type Request = WithProblem<SweepOptions>;
    type Reply = Sweep;

    fn answer(WithProblem(problem, options): Self::Request, budget: &Budget) -> Result<Sweep> {
        sweep(Setup::new(problem, MANY_STEPS, budget)?, options, budget)
    }
}
