use crate::analysis::trajectory::{Trajectory, TrajectoryOptions, trajectory_while};
use crate::api::{Answer, Endpoint, WithProblem, Writer};
use crate::budget::Budget;
use crate::error::Result;
use crate::render::{Format, Out, PrintedAhead, csv, svg, text, trajectory_json};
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

    type Request = WithProblem<TrajectoryOptions>;
    type Reply = Trajectory;

    fn answer(WithProblem(problem, options): Self::Request, budget: &Budget) -> Result<Trajectory> {
        trajectory_while(Setup::new(problem, FEW_STEPS, budget)?, options.verdict.into(), None, budget)
    }

    fn answer_for_json(WithProblem(problem, options): Self::Request, budget: &Budget) -> Result<Box<dyn Answer>> {
        let (setup, ahead) = (Setup::new(problem, FEW_STEPS, budget)?, PrintedAhead::default());
        budget.spend(PrintedAhead::cost(setup.max_points.min(setup.problem.steps), setup.problem.loss.size() + 2))?;
        let reply = trajectory_while(
            setup,
            options.verdict.into(),
            Some(&|place, numbers| ahead.print(place, numbers)),
            budget,
        )?;
        Ok(Box::new(PartlyPrinted(reply, ahead)))
    }
}

struct PartlyPrinted(Trajectory, PrintedAhead);

impl Answer for PartlyPrinted {
    fn write(&self, _budget: &Budget, out: &mut Out) -> Result<()> {
        trajectory_json(&self.0, &self.1, out)
    }
}
