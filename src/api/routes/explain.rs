use crate::analysis::NoOptions;
use crate::api::{Endpoint, WithProblem, Writer};
use crate::budget::Budget;
use crate::error::Result;
use crate::homework::explain::{Explanation, explain};
use crate::render::{Format, course};
use crate::request::{FEW_STEPS, Setup};

pub struct ExplainRoute;

impl Endpoint for ExplainRoute {
    const PATH: &str = "/explain";
    const SUMMARY: &str = "A worked solution";
    const DESCRIPTION: &str = "Works a problem step by step, in fractions, as text and LaTeX, with a reason for each step and a \
        check at the end. `format=text` is Markdown.";
    const EXAMPLE: &str = r#"{"loss": "w^2", "start": 1, "learning_rate": 0.7, "steps": 3}"#;
    const WRITERS: &[(Format, Writer<Explanation>)] =
        &[(Format::Text, |reply, _, _, out| course::markdown(reply, out))];

    type Request = WithProblem<NoOptions>;
    type Reply = Explanation;

    fn answer(WithProblem(problem, _): Self::Request, budget: &Budget) -> Result<Explanation> {
        explain(Setup::new(problem, FEW_STEPS, budget)?, budget)
    }
}
