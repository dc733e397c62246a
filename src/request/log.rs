//! A training log as callers send it: a file as it is, or JSON with the settings beside the losses.

use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

use super::fields::fields_of;
use super::{Input, ProblemRequest, invalid, missing, positive, read};
use crate::budget::Budget;
use crate::diagnosis::{Curve, Log};
use crate::error::{Code, Result};
use crate::number::{Number, Scalar};

/// A training run, and what is known about it.
#[derive(Debug, Deserialize, ToSchema)]
pub struct LogRequest {
    /// The loss at each step: numbers, and null or "NaN" where it is not finite.
    /// Example: `[0.9, 0.7, 0.6, "NaN"]`.
    #[schema(value_type = Option<Vec<Value>>)]
    loss: Option<Input>,
    /// In place of `loss`, the text of a log file.
    #[schema(examples("Epoch 1: loss = 0.9\nEpoch 2: loss = 0.7\n"))]
    log: Option<String>,
    /// The series to judge, in any letter case; with no header, its number from 1. Default: the training loss.
    #[schema(value_type = Option<String>, examples("val_loss"))]
    column: Option<Input>,
    /// The rate that the run used. With it the advice is in numbers, and growth gives an `estimate`.
    /// Example: `0.1`.
    learning_rate: Option<Number>,
}

impl LogRequest {
    /// The fields among those that stand at the top of a JSON body, with the `query`'s over them.
    /// A log file has keys of its own, so only a body with nothing but `loss` answers for unknown ones.
    pub fn fields(json: Option<&mut Log>, query: Input) -> Result<Input> {
        let Some(log) = json else { return Ok(query) };
        let mut settings = std::mem::take(&mut log.settings);
        if log.names().next().is_some() {
            // A final loss or a path, beside the lists.
            settings.retain(|name, _| !matches!(name.as_str(), "loss" | "log"));
        }
        if log.names().any(|name| name != "loss") {
            settings.retain(|name, _| name == "format" || fields_of::<Self>().contains(&name.as_str()));
        }
        let mut fields = Input::deserialize(serde_json::Value::Object(settings))
            .map_err(|error| Code::OverLimit.because(error.to_string()))?;
        fields.overlay(query);
        Ok(fields)
    }

    pub fn read(mut fields: Input) -> Result<Self> {
        let unused = fields_of::<ProblemRequest>().iter().filter(|name| !fields_of::<Self>().contains(name));
        unused.for_each(|name| drop(fields.take(name)));
        read(&fields)
    }

    pub fn learning_rate(&self) -> Result<Option<f64>> {
        self.learning_rate.as_ref().map(|rate| positive(rate, "learning_rate").map(|()| rate.value())).transpose()
    }

    /// The curve, from the one place that holds it: a field, the body as `json`, or else the body as `file`.
    pub fn into_curve(self, json: Option<Log>, file: &str, budget: &Budget) -> Result<Curve> {
        let column = match self.column {
            None => None,
            Some(Input::Number(number)) => Some(number.to_string()),
            Some(other) => Some(other.text().ok_or_else(|| invalid("column", "This must be a name."))?.to_owned()),
        };
        let listed =
            self.loss.map(|loss| loss.text().map_or_else(|| json!({ "loss": loss }).to_string(), String::from));
        let is_file = json.is_none() && !file.trim().is_empty();
        let from_text = |text: &str| Log::read(text, column.as_deref(), budget);
        let log = match (json.filter(|log| log.names().next().is_some()), is_file, listed, self.log) {
            (Some(log), _, None, None) => log,
            (None, true, None, None) => from_text(file)?,
            (None, false, Some(text), None) | (None, false, None, Some(text)) => from_text(&text)?,
            (None, false, None, None) => {
                let advice = "Send the loss at each step, as in {\"loss\": [0.9, 0.7, 0.6]}, or a log with `curl --data-binary @FILE`.";
                return Err(missing("loss", advice));
            }
            _ => return Err(Code::Ambiguous.because("Give one of `loss`, `log` and a file, not several.").at("loss")),
        };
        log.into_curve(column.as_deref())
    }
}
