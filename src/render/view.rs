//! How a reply is to look.

use serde::Deserialize;
use utoipa::ToSchema;

use super::Format;
use crate::descent::Quantity;

#[derive(Clone, Debug)]
pub struct View {
    pub format: Format,
    pub look: Look,
    pub focus: Focus,
}

impl View {
    /// The step at which its chart ends.
    pub fn frame(&self) -> Option<usize> {
        self.focus.until.filter(|_| self.format == Format::Svg)
    }

    /// The series that it shows of a run, whatever `record` says.
    pub fn needs(&self) -> &'static [Quantity] {
        match (self.format, self.focus.chart) {
            (Format::Svg, Some(Chart::Sharpness)) => &[Quantity::Loss, Quantity::Sharpness],
            (Format::Svg, Some(Chart::Loss)) | (Format::Text, _) => &[Quantity::Loss],
            (Format::Svg, _) => &[Quantity::Parameters, Quantity::Loss],
            _ => &[],
        }
    }
}

/// The fields of every route that draws.
#[derive(Clone, Copy, Debug, Default, Deserialize, ToSchema)]
pub struct Look {
    /// With `format=svg`, the colours. Default: `light`.
    #[schema(examples("dark"))]
    pub theme: Option<Theme>,
    /// With `format=svg`, the width in pixels. Text keeps its size, and below 620 panels are stacked. Default: 720, or 960 for panels side by side.
    #[schema(minimum = 280, maximum = 2400, examples(640))]
    pub width: Option<usize>,
    /// With `format=svg`, whether the title and the summary are drawn. Screen readers get them either way. Default: true.
    #[schema(examples(true))]
    pub caption: Option<bool>,
    /// The scale of an axis of loss. Default: `log` where a linear one would squash most points together.
    #[schema(examples("log"))]
    pub loss_scale: Option<crate::request::Scale>,
}

impl Look {
    pub const WIDTHS: std::ops::RangeInclusive<usize> = 280..=2400;
}

/// The fields of the routes that draw whole runs.
#[derive(Clone, Copy, Debug, Default, Deserialize, ToSchema)]
pub struct Focus {
    /// With `format=svg`, what to draw. Default: the path (for a network, the fit) and the loss side by side.
    #[schema(examples("path"))]
    pub chart: Option<Chart>,
    /// With `format=svg`, the last step to draw, on the axes of the whole run: a frame of an animation.
    #[schema(examples(3))]
    pub until: Option<usize>,
}

impl Focus {
    /// The name of a field that was given, if any was.
    pub fn first_given(&self) -> Option<&'static str> {
        self.chart.map(|_| "chart").or(self.until.map(|_| "until"))
    }
}

/// The colours of a chart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

/// `path`: on the loss's curve, or on its contours. `parameters` and `loss`: against the step.
/// `sharpness`: the largest curvature, against the most that the rule can bear at its rate.
/// `fit`: a table's rows, with the model's curve or decision boundary.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Chart {
    Path,
    Parameters,
    Loss,
    Sharpness,
    Fit,
}
