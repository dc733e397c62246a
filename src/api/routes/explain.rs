use serde::Deserialize;
use utoipa::ToSchema;

use crate::api::{Endpoint, WithProblem, Writer};
use crate::budget::Budget;
use crate::error::Result;
use crate::homework::explain::{Explanation, explain};
use crate::render::{Format, course, mathml, mathml_lines};
use crate::request::{FEW_STEPS, Setup};

/// The fields of a worked solution, beside the problem's.
#[derive(Clone, Copy, Debug, Default, Deserialize, ToSchema)]
pub struct ExplainOptions {
    /// Whether to add `mathml` beside each `latex`, for a page to show as it is. Default: false.
    #[schema(examples(true))]
    mathml: Option<bool>,
}

pub struct ExplainRoute;

impl Endpoint for ExplainRoute {
    const PATH: &str = "/explain";
    const SUMMARY: &str = "A worked solution";
    const DESCRIPTION: &str = "Works a problem step by step, in fractions, as text and LaTeX, with a reason for each step and a \
        check at the end. `format=text` is Markdown.";
    const EXAMPLE: &str = r#"{"loss": "w^2", "start": 1, "learning_rate": 0.7, "steps": 3}"#;
    const WRITERS: &[(Format, Writer<Explanation>)] =
        &[(Format::Text, |reply, _, _, out| course::markdown(reply, out))];

    type Request = WithProblem<ExplainOptions>;
    type Reply = Explanation;

    fn answer(WithProblem(problem, options): Self::Request, budget: &Budget) -> Result<Explanation> {
        let mut reply = explain(Setup::new(problem, FEW_STEPS, budget)?, budget)?;
        if options.mathml == Some(true) {
            for step in &mut reply.steps {
                step.mathml = mathml(&step.latex, budget)?;
                step.mathml_lines = mathml_lines(&step.pieces(), budget)?;
            }
            reply.check.mathml = mathml(&reply.check.latex, budget)?;
            reply.check.mathml_lines = mathml_lines(&reply.check.pieces(), budget)?;
        }
        Ok(reply)
    }
}
