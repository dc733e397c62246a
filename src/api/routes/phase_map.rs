use serde::Deserialize;
use utoipa::ToSchema;

use crate::analysis::phase_map::{Axis, PhaseMap, phase_map};
use crate::api::{Endpoint, WithProblem, Writer};
use crate::budget::Budget;
use crate::error::{Result, missing};
use crate::render::{Format, csv, svg, text};
use crate::request::{MANY_STEPS, Setup};

/// The fields of a phase map, beside the problem's.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct MapOptions {
    /// What changes along a row.
    /// Example: `{"vary": "learning_rate", "from": 0.1, "to": 2, "count": 8}`.
    #[schema(value_type = Axis, required)]
    pub x: Option<Axis>,
    /// What changes from row to row.
    /// Example: `{"vary": "start.w", "from": -1, "to": 1, "count": 4}`.
    #[schema(value_type = Axis, required)]
    pub y: Option<Axis>,
}

pub struct PhaseMapRoute;

impl Endpoint for PhaseMapRoute {
    const PATH: &str = "/phase-map";
    const SUMMARY: &str = "How runs end, over a grid of two settings";
    const DESCRIPTION: &str = "Makes a run for each cell, and returns its final loss and its status. A cell equals the single \
        run, bit for bit.";
    const EXAMPLE: &str = r#"{"loss": "w^2", "optimizer": "momentum", "steps": 200,
        "x": {"vary": "learning_rate", "from": 0.1, "to": 2, "count": 8},
        "y": {"vary": "beta", "from": 0, "to": 0.9, "count": 4}}"#;
    const WRITERS: &[(Format, Writer<PhaseMap>)] = &[
        (Format::Csv, |reply, _, _, out| csv::phase_map(reply, out)),
        (Format::Text, text::phase_map),
        (Format::Svg, svg::phase_map),
    ];

    type Request = WithProblem<MapOptions>;
    type Reply = PhaseMap;

    fn answer(WithProblem(problem, options): Self::Request, budget: &Budget) -> Result<PhaseMap> {
        let setup = Setup::new(problem, MANY_STEPS, budget)?;
        let example = r#"Give an axis such as {"vary": "learning_rate", "from": 0.01, "to": 1, "count": 32}."#;
        let axes = [options.x.ok_or_else(|| missing("x", example))?, options.y.ok_or_else(|| missing("y", example))?];
        phase_map(&setup.problem, setup.understood.learning_rate.as_ref(), axes, budget)
    }
}
