use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::analysis::trajectory::{Columns, Trajectory, trajectory};
use crate::api::{Answer, Endpoint, View, WithProblem, Writer};
use crate::budget::Budget;
use crate::descent::{OnStretch, Problem, Quantity, Wanted};
use crate::error::{At, Code, Result};
use crate::render::{Format, Out, PrintedAhead, csv, svg, text};
use crate::request::{Checkpoint, FEW_STEPS, ProblemRequest, Setup, quantities};

/// The fields of a trajectory, beside the problem's.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct TrajectoryOptions {
    /// Whether to judge the rate. False leaves the verdict out, with its cost. Default: true.
    #[schema(examples(true))]
    pub verdict: Option<bool>,
    /// The series that are wanted. Default: `parameters`, `loss` and `gradient_norm`, but no `parameters` for a network of more than 100.
    /// Example: `["parameters", "loss", "gradient_norm"]`.
    pub record: Option<Vec<Quantity>>,
    /// What the reply's format must have.
    #[serde(skip)]
    needs: &'static [Quantity],
    /// The step at which its chart ends.
    #[serde(skip)]
    frame: Option<usize>,
    /// Whether to add a `checkpoint` to the reply. Default: false.
    #[schema(examples(false))]
    pub checkpoint: Option<bool>,
    /// A checkpoint of the same problem. The run goes on from it for `steps` more. Default: none.
    /// Example: `null`.
    pub resume: Option<Checkpoint>,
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
    /// If it was asked for, and the run can go on.
    #[serde(skip_serializing_if = "Option::is_none")]
    checkpoint: Option<Checkpoint>,
}

fn reply(setup: &Setup, options: &TrajectoryOptions, on_stretch: Option<OnStretch>, budget: &Budget) -> Result<Reply> {
    let snapshot = options.resume.as_ref().map(|checkpoint| checkpoint.open(setup)).transpose().at("resume")?;
    let resume = snapshot.filter(|snapshot| snapshot.step > 0).map(Arc::new);
    let resumed = resume.is_some().then(|| Problem { resume, ..setup.problem.clone() });
    let quantities = &quantities(options.record.as_deref(), options.needs, &setup.problem)?;
    let wanted = Wanted {
        most_points: setup.max_points,
        quantities,
        frame: options.frame,
        snapshot: options.checkpoint == Some(true),
        on_stretch,
    };
    let mut run =
        trajectory(resumed.as_ref().unwrap_or(&setup.problem), setup.rate()?, wanted, options.verdict.into(), budget)?;
    let checkpoint = run.snapshot.take().map(|snapshot| Checkpoint::new(setup, &snapshot));
    if wanted.snapshot && checkpoint.is_none() {
        run.notes.push("There is no `checkpoint`, since the run has broken down and cannot go on.".into());
    }
    let problem = serde_json::value::to_raw_value(&setup.understood);
    Ok(Reply { problem: problem.map_err(|error| Code::Internal.because(error.to_string()))?, run, checkpoint })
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

    fn prepare(WithProblem(_, options): &mut Self::Request, view: &View) {
        options.needs = view.needs();
        options.frame = view.frame();
    }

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
