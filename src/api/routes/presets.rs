use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::NoOptions;
use crate::api::{Endpoint, Plain, Writer};
use crate::budget::Budget;
use crate::error::Result;
use crate::homework::exercise::{TEMPLATES, Template};
use crate::lessons::{LESSONS, Lesson};
use crate::loss::{PRESETS, Preset};
use crate::render::csv::Csv;
use crate::render::{Format, Out};

/// What can be asked for by name.
#[derive(Serialize, ToSchema)]
pub struct Presets {
    /// The losses that `loss` takes by name.
    #[schema(value_type = Vec<Preset>)]
    losses: &'static [Preset],
    /// Requests that reproduce lessons on the learning rate.
    #[schema(value_type = Vec<Lesson>)]
    lessons: &'static [Lesson],
    /// The exercises that `template` takes by name, each in the form of a teacher's own.
    #[schema(value_type = Vec<Template>)]
    templates: &'static [Arc<Template>],
}

fn write_csv(presets: &Presets, out: &mut Out) -> Result<()> {
    let mut csv = Csv::new(out);
    let losses =
        presets.losses.iter().map(|loss| ["loss", loss.name, loss.description, "", loss.formula].map(String::from));
    let lessons = presets.lessons.iter().map(|lesson| {
        let request = serde_json::to_string(&lesson.request).unwrap_or_default();
        ["lesson".into(), lesson.name.clone(), lesson.title.clone(), lesson.route.clone(), request]
    });
    let templates = presets.templates.iter().map(|template| {
        let (name, definition) = (template.name.clone(), serde_json::to_string(template));
        [
            "template".into(),
            name.unwrap_or_default(),
            template.title(),
            "/exercises".into(),
            definition.unwrap_or_default(),
        ]
    });
    let header = ["kind", "name", "title", "route", "definition"].map(String::from);
    for row in std::iter::once(header).chain(losses).chain(lessons).chain(templates) {
        csv.texts(row);
        csv.end_row();
    }
    Ok(())
}

pub struct PresetsRoute;

impl Endpoint for PresetsRoute {
    const PATH: &str = "/presets";
    const SUMMARY: &str = "Named losses and lessons";
    const DESCRIPTION: &str = "Each lesson is a request to send to its route as it is.";
    const EXAMPLE: &str = "{}";
    const COMPUTES: bool = false;
    const WRITERS: &[(Format, Writer<Presets>)] = &[(Format::Csv, |reply, _, _, out| write_csv(reply, out))];

    type Request = Plain<NoOptions>;
    type Reply = Presets;

    fn answer(_: Self::Request, _: &Budget) -> Result<Presets> {
        Ok(Presets { losses: &PRESETS, lessons: &LESSONS, templates: &TEMPLATES })
    }
}
