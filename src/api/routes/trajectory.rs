use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::analysis::trajectory::{Columns, Trajectory, trajectory};
use crate::api::{Answer, Endpoint, WithProblem, Writer};
use crate::budget::Budget;
use crate::descent::{OnStretch, Wanted};
use crate::error::{Code, Result};
use crate::render::{Format, Out, PrintedAhead, csv, svg, text};
use crate::request::{FEW_STEPS, ProblemRequest, Setup};

/// The fields of a trajectory, beside the problem's.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct TrajectoryOptions {
    /// Whether to judge the rate. False leaves the verdict out, with its cost. Default: true.
    #[schema(examples(true))]
    pub verdict: Option<bool>,
}

/// One run, step by step.
#[derive(Serialize, ToSchema)]
#[schema(as = Trajectory)]
pub struct Reply {
    /// The request as understood, with its defaults filled in and a table's rows left out.
    #[schema(value_type = ProblemRequest)]
    problem: Box<RawValue>,
    #[serde(flatten)]
    run: Trajectory,
}

fn reply(setup: &Setup, options: &TrajectoryOptions, on_stretch: Option<OnStretch>, budget: &Budget) -> Result<Reply> {
    let wanted = Wanted { on_stretch, ..Wanted::points(setup.max_points) };
    let run = trajectory(&setup.problem, setup.rate()?, wanted, options.verdict.into(), budget)?;
    let problem = serde_json::value::to_raw_value(&setup.understood);
    Ok(Reply { problem: problem.map_err(|error| Code::Internal.because(error.to_string()))?, run })
}

pub struct TrajectoryRoute;

impl Endpoint for TrajectoryRoute {
    const PATH: &str = "/trajectory";
    const SUMMARY: &str = "One run, step by step";
    const DESCRIPTION: &str = "Descends from the start, and returns every point, what the run did and what the rate does. A run \
        that diverges is an answer, not an error.";
    const EXAMPLE: &str = r#"{"loss": "w^2", "learning_rate": 0.7, "steps": 5}"#;
    const DRAWS_RUNS: bool = true;
    const WRITERS: &[(Format, Writer<Reply>)] = &[
        (Format::Csv, |reply, _, _, out| csv::trajectory(&reply.run, out)),
        (Format::Text, |reply, view, budget, out| text::trajectory(&reply.run, view, budget, out)),
        (Format::Svg, |reply, view, budget, out| svg::trajectory(&reply.run, view, budget, out)),
    ];

    type Request = WithProblem<TrajectoryOptions>;
    type Reply = Reply;

    fn answer(WithProblem(problem, options): Self::Request, budget: &Budget) -> Result<Reply> {
        reply(&Setup::new(problem, FEW_STEPS, budget)?, &options, None, budget)
    }

    fn answer_for_json(WithProblem(problem, options): Self::Request, budget: &Budget) -> Result<Box<dyn Answer>> {
        let (setup, ahead) = (Setup::new(problem, FEW_STEPS, budget)?, PrintedAhead::default());
        budget.spend(PrintedAhead::cost(setup.max_points.min(setup.problem.steps), setup.problem.loss.size() + 2))?;
        let mut reply = reply(&setup, &options, Some(&|place, numbers| ahead.print(place, numbers)), budget)?;
        Ok(Box::new(PartlyPrinted { columns: reply.run.series.take_columns(), reply, ahead }))
    }
}

struct PartlyPrinted {
    reply: Reply,
    columns: Columns,
    ahead: PrintedAhead,
}

impl Answer for PartlyPrinted {
    fn write(&self, _budget: &Budget, out: &mut Out) -> Result<()> {
        self.ahead.write(&self.reply, &self.columns, out)
    }
}
