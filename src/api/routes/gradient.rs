use crate::analysis::gradient::{Derivatives, GradientOptions, gradient};
use crate::api::{Endpoint, WithProblem, Writer};
use crate::budget::Budget;
use crate::error::Result;
use crate::render::{Format, csv, svg, text};

pub struct GradientRoute;

impl Endpoint for GradientRoute {
    const PATH: &str = "/gradient";
    const SUMMARY: &str = "The derivatives at a point, and a check of your own";
    const DESCRIPTION: &str = "Returns the exact gradient and Hessian. With `claimed`, it says whether that is the gradient, or \
        what multiple of it.";
    const EXAMPLE: &str = r#"{"loss": "x^2/2", "at": 3, "claimed": "2x"}"#;
    const WRITERS: &[(Format, Writer<Derivatives>)] = &[
        (Format::Csv, |reply, _, _, out| csv::derivatives(reply, out)),
        (Format::Text, text::derivatives),
        (Format::Svg, svg::derivatives),
    ];

    type Request = WithProblem<GradientOptions>;
    type Reply = Derivatives;

    fn answer(WithProblem(problem, options): Self::Request, budget: &Budget) -> Result<Derivatives> {
        gradient(problem, options, budget)
    }
}
