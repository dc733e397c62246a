//! Replies as JSON, CSV, text or SVG.

mod axis;
pub mod course;
pub mod csv;
mod digits;
mod json;
mod mathml;
mod out;
pub mod svg;
pub mod text;
mod view;
mod words;

use serde::Deserialize;
use utoipa::ToSchema;

pub use json::{PrintedAhead, json};
pub use mathml::{mathml, mathml_lines};
pub use out::Out;
pub use view::{Chart, Focus, Look, Theme, View};

/// The form of a reply.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, serde::Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Json,
    Csv,
    Text,
    Svg,
    Gradescope,
    Moodle,
    Qti,
    Html,
}

impl Format {
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Json | Self::Gradescope => "application/json",
            Self::Csv => "text/csv; charset=utf-8",
            Self::Text => "text/plain; charset=utf-8",
            Self::Svg => "image/svg+xml",
            Self::Moodle => "application/xml",
            Self::Qti => "application/zip",
            Self::Html => "text/html; charset=utf-8",
        }
    }

    /// The `Content-Disposition` of a reply that is only of use as a file.
    pub fn disposition(self) -> Option<&'static str> {
        match self {
            Self::Moodle => Some("attachment; filename=\"questions-moodle.xml\""),
            Self::Qti => Some("attachment; filename=\"questions-qti.zip\""),
            _ => None,
        }
    }
}
