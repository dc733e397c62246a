use crate::analysis::NoOptions;
use crate::analysis::trajectory::{Trajectory, trajectory};
use crate::api::{Endpoint, WithProblem, Writer};
use crate::budget::Budget;
use crate::error::Result;
use crate::render::{Format, csv, svg, text};
use crate::request::{FEW_STEPS, Setup};

pub struct TrajectoryRoute;

impl Endpoint for TrajectoryRoute {
    const PATH: &str = "/trajectory";
    const SUMMARY: &str = "One run, step by step";
    const DESCRIPTION: &str = "Descends from the start, and returns every point, what the run did and what the rate does. A run \
        that diverges is an answer, not an error.";
    const EXAMPLE: &str = r#"{"loss": "w^2", "learning_rate": 0.7, "steps": 5}"#;
    const DRAWS_RUNS: bool = true;
    const WRITERS: &[(Format, Writer<Trajectory>)] = &[
        (Format::Csv, |reply, _, _, out| csv::trajectory(reply, out)),
        (Format::Text, text::trajectory),
        (Format::Svg, svg::trajectory),
    ];

    type Request = WithProblem<NoOptions>;
    type Reply = Trajectory;

    fn answer(WithProblem(problem, _): Self::Request, budget: &Budget) -> Result<Trajectory> {
        trajectory(Setup::new(problem, FEW_STEPS, budget)?, budget)
    }
}
