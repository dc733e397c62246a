use serde::Deserialize;
use utoipa::ToSchema;

use crate::analysis::sweep::{Sweep, sweep};
use crate::api::{Endpoint, WithProblem, Writer};
use crate::budget::Budget;
use crate::error::{At, Result};
use crate::render::{Format, csv, svg, text};
use crate::request::{MANY_STEPS, Rates, Setup};

/// The fields of a sweep, beside the problem's.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct SweepOptions {
    /// The rates to try. Default: 1, 3, 10, … from three decades below the critical rate to the first above it, or 1e-5 to 10 where none is known.
    /// Example: `[0.01, 0.1, 1]`.
    pub learning_rates: Option<Rates>,
    /// Whether to add each run's loss against its step. Default: false.
    #[schema(examples(false))]
    pub curves: Option<bool>,
}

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
        let setup = Setup::new(problem, MANY_STEPS, budget)?;
        let rates = options.learning_rates.map(|rates| rates.values(budget.limits)).transpose().at("learning_rates")?;
        sweep(&setup.problem, rates, (options.curves == Some(true)).then_some(setup.max_points), budget)
    }
}
