use std::collections::HashSet;

use serde::Deserialize;
use utoipa::ToSchema;

use crate::analysis::compare::{Comparison, Entrant, compare};
use crate::api::{Endpoint, View, WithProblem, Writer};
use crate::budget::{Budget, within};
use crate::descent::{Quantity, Wanted};
use crate::error::{At, Result, invalid, missing, quoted};
use crate::render::{Format, csv, svg, text};
use crate::request::{FEW_STEPS, Setup, Variation, quantities};

const LONGEST_LABEL: usize = 200;

/// The fields of a comparison, beside the problem's.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct CompareOptions {
    /// The variations of the problem.
    /// Example: `[{"label": "plain"}, {"label": "heavy", "optimizer": "momentum"}]`.
    #[schema(value_type = Vec<Variation>, required, min_items = 1)]
    pub runs: Option<Vec<Variation>>,
    /// Whether to give each run its own best rate first, for a fair race. Default: false.
    #[schema(examples(false))]
    pub tune: Option<bool>,
    /// Whether to judge each rate. False leaves the verdicts out, with their cost. Default: true.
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
}

fn check_labels(variations: &[Variation]) -> Result<()> {
    let mut seen = HashSet::new();
    for (place, label) in
        variations.iter().enumerate().filter_map(|(place, variation)| Some((place, variation.label.as_ref()?)))
    {
        if label.chars().count() > LONGEST_LABEL {
            return Err(
                invalid("label", format!("A label holds at most {LONGEST_LABEL} characters. Shorten it.")).at(place)
            );
        }
        if !seen.insert(label) {
            return Err(invalid("label", format!("Two runs are labelled {}. Give each its own label.", quoted(label)))
                .at(place));
        }
    }
    Ok(())
}

pub struct CompareRoute;

impl Endpoint for CompareRoute {
    const PATH: &str = "/compare";
    const SUMMARY: &str = "Variations of one problem, side by side";
    const DESCRIPTION: &str = "Runs each variation from the same start with the same noise, and ranks them. With `tune`, each \
        first gets its own best rate.";
    const EXAMPLE: &str = r#"{"loss": "rosenbrock", "steps": 20, "tune": true, "runs": [{"label": "plain"}, {"label": "adam", "optimizer": "adam"}]}"#;
    const DRAWS_RUNS: bool = true;
    const WRITERS: &[(Format, Writer<Comparison>)] = &[
        (Format::Csv, |reply, _, _, out| csv::comparison(reply, out)),
        (Format::Text, text::comparison),
        (Format::Svg, svg::comparison),
    ];

    type Request = WithProblem<CompareOptions>;
    type Reply = Comparison;

    fn prepare(WithProblem(_, options): &mut Self::Request, view: &View) {
        options.needs = view.needs();
        options.frame = view.frame();
    }

    fn answer(WithProblem(problem, options): Self::Request, budget: &Budget) -> Result<Comparison> {
        let setup = Setup::new(problem, FEW_STEPS, budget)?;
        let example =
            r#"List the variations, such as [{"learning_rate": 0.1}, {"learning_rate": 0.1, "optimizer": "adam"}]."#;
        let variations = options.runs.ok_or_else(|| missing("runs", example))?;
        if variations.is_empty() {
            return Err(invalid("runs", format!("The list is empty. {example}")));
        }
        within(variations.len(), budget.limits.rates, "runs", "max-rates").at("runs")?;
        check_labels(&variations).at("runs")?;
        let entrant = |variation: &Variation| {
            let varied = setup.varied(variation, budget)?;
            let rate = (options.tune != Some(true)).then(|| varied.rate().cloned()).transpose()?;
            Ok(Entrant { label: variation.label.clone(), problem: varied.problem, rate })
        };
        let entrants = variations.iter().enumerate().map(|(place, variation)| entrant(variation).at(place).at("runs"));
        let entrants: Vec<Entrant> = entrants.collect::<Result<_>>()?;
        let quantities = &quantities(options.record.as_deref(), options.needs, &setup.problem)?;
        compare(
            &setup.problem,
            &entrants,
            Wanted { quantities, frame: options.frame, ..Wanted::points(setup.max_points) },
            options.verdict.into(),
            budget,
        )
    }
}
