use serde::Deserialize;
use utoipa::ToSchema;

use crate::analysis::landscape::{Landscape, WindowRequest, landscape};
use crate::api::{Endpoint, WithProblem, Writer};
use crate::budget::Budget;
use crate::error::Result;
use crate::render::{Format, csv, svg, text};
use crate::request::{MANY_STEPS, Setup};

/// The fields of a landscape, beside the problem's. With neither, it spans the first two parameters.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct LandscapeOptions {
    /// The parameter along a row.
    /// Example: `{"from": -2, "to": 2, "count": 21}`.
    pub x: Option<WindowRequest>,
    /// The parameter from row to row.
    /// Example: `{"count": 21}`.
    pub y: Option<WindowRequest>,
}

pub struct LandscapeRoute;

impl Endpoint for LandscapeRoute {
    const PATH: &str = "/landscape";
    const SUMMARY: &str = "The loss along one parameter, or over two";
    const DESCRIPTION: &str = "Samples the loss over a window, with the other parameters at the start. In two dimensions it \
        also traces contours.";
    const EXAMPLE: &str =
        r#"{"loss": "himmelblau", "x": {"from": -5, "to": 5, "count": 11}, "y": {"from": -5, "to": 5, "count": 11}}"#;
    const WRITERS: &[(Format, Writer<Landscape>)] = &[
        (Format::Csv, |reply, _, _, out| csv::landscape(reply, out)),
        (Format::Text, text::landscape),
        (Format::Svg, svg::landscape),
    ];

    type Request = WithProblem<LandscapeOptions>;
    type Reply = Landscape;

    fn answer(WithProblem(problem, options): Self::Request, budget: &Budget) -> Result<Landscape> {
        landscape(&Setup::new(problem, MANY_STEPS, budget)?.problem, options.x, options.y, budget)
    }
}
