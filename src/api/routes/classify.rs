use crate::analysis::trajectory::{Classification, classify};
use crate::api::NoOptions;
use crate::api::{Endpoint, WithProblem, Writer};
use crate::budget::Budget;
use crate::error::Result;
use crate::render::{Format, csv, svg, text};
use crate::request::{MANY_STEPS, Setup};

pub struct ClassifyRoute;

impl Endpoint for ClassifyRoute {
    const PATH: &str = "/classify";
    const SUMMARY: &str = "What a rate does";
    const DESCRIPTION: &str = "The verdict alone. On a quadratic it comes from a closed form and, with no `start`, holds for a \
        start that excites every direction. Otherwise the run is carried on until the matter is settled.";
    const EXAMPLE: &str = r#"{"loss": {"bowl": {"curvature": [1, 20]}}, "learning_rate": 0.09}"#;
    const WRITERS: &[(Format, Writer<Classification>)] = &[
        (Format::Csv, |reply, _, _, out| csv::record(reply, out)),
        (Format::Text, text::classification),
        (Format::Svg, svg::classification),
    ];

    type Request = WithProblem<NoOptions>;
    type Reply = Classification;

    fn answer(WithProblem(problem, _): Self::Request, budget: &Budget) -> Result<Classification> {
        let setup = Setup::new(problem, MANY_STEPS, budget)?;
        classify(&setup.problem, setup.rate()?, setup.starts(), budget)
    }
}
