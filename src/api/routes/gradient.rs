use serde::Deserialize;
use utoipa::ToSchema;

use crate::analysis::gradient::{Derivatives, OTHER_POINTS, derivatives};
use crate::api::{Endpoint, WithProblem, Writer};
use crate::budget::{self, Budget};
use crate::error::{At, Result};
use crate::formula::{Declared, Formula};
use crate::loss::Loss;
use crate::number::Number;
use crate::render::{Format, csv, svg, text};
use crate::request::{FormulaText, MANY_STEPS, PerParameter, Setup, Shaped};

/// The fields of a gradient, beside the problem's.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct GradientOptions {
    /// The point. Default: the start.
    /// Example: `3`.
    #[schema(value_type = Option<PerParameter>)]
    pub at: Option<Shaped<Number>>,
    /// A gradient to check: numbers, or formulas in the parameters.
    /// Example: `"2w"`.
    #[schema(value_type = Option<PerParameter>)]
    pub claimed: Option<Shaped<FormulaText>>,
}

fn claims(claimed: &Shaped<FormulaText>, loss: &Loss, budget: &Budget) -> Result<Vec<Formula>> {
    let texts = claimed.spread(loss.names(), loss.formula().is_none_or(Formula::has_clear_order), |a, b| a.0 == b.0)?;
    let characters = texts.iter().map(|text| text.0.len().min(budget.limits.formula_length) + loss.size()).sum();
    budget.spend(budget::analysis::claims(loss.shape(), characters, OTHER_POINTS))?;
    texts.iter().map(|text| Formula::parse(&text.0, Declared::All(loss.names()), budget.limits)).collect()
}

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

    fn answer(WithProblem(mut problem, options): Self::Request, budget: &Budget) -> Result<Derivatives> {
        let field = if options.at.is_some() { "at" } else { "start" };
        problem.start = options.at.or(problem.start);
        let problem = Setup::new(problem, MANY_STEPS, budget).map_err(|error| error.renaming("start", field))?.problem;
        let claims =
            options.claimed.map(|claimed| claims(&claimed, &problem.loss, budget)).transpose().at("claimed")?;
        derivatives(&problem, claims, budget)
    }
}
