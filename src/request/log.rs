//! A training log as callers send it: a file as it is, or JSON with the settings beside the losses.

use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

use super::fields_of;
use super::{Input, ProblemRequest, invalid, missing, positive, read};
use crate::budget::Budget;
use crate::diagnosis::{Curve, Log, MOST_LOGS};
use crate::error::{At, Code, Result};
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
    /// How many classes the model tells apart. A cross-entropy at its logarithm is no better than a guess.
    #[schema(minimum = 2, examples(10))]
    classes: Option<u32>,
    /// Which of the file's runs to judge, from 1. Default: the last, or of runs side by side the first.
    #[schema(minimum = 1, examples(1))]
    run: Option<usize>,
    /// In place of one log, from 2 to 100 runs at different rates, to be compared.
    /// Example: `[{"learning_rate": 0.1, "loss": [9, 6, 4, 3]}, {"learning_rate": 1, "loss": [9, 20, 50, 99]}]`.
    #[schema(value_type = Option<Vec<RateLog>>)]
    logs: Option<Vec<Input>>,
}

/// One run of `logs`. It is read as a request of its own, so this only describes it.
#[derive(ToSchema)]
#[expect(dead_code)]
struct RateLog {
    /// The rate that the run used. It may be left out if the log has it.
    learning_rate: Option<Number>,
    /// The loss at each step.
    #[schema(value_type = Option<Vec<Value>>)]
    loss: Option<Input>,
    /// In place of `loss`, the text of a log file.
    log: Option<String>,
    /// The series to judge. Default: the request's `column`.
    column: Option<String>,
    /// Which of the file's runs to judge, from 1.
    run: Option<usize>,
}

/// What a request asks to have judged.
pub enum Runs {
    /// One run, and its rate if that was given.
    One(Box<Curve>, Option<f64>),
    /// Runs to compare, each after its rate.
    Several(Vec<(f64, Curve)>),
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
            // Its own `run` or `classes` may be a name or a list, and is not addressed to us.
            settings.retain(|name, value| match name.as_str() {
                "format" | "column" | "learning_rate" => !value.is_object(),
                "classes" => value.as_f64().is_some_and(|classes| classes >= 2.0),
                _ => false,
            });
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

    /// The runs, from the one place that holds them: a field, the body as `json`, or else the body as `file`.
    pub fn into_runs(mut self, json: Option<Log>, file: &[u8], budget: &Budget) -> Result<Runs> {
        if self.classes.is_some_and(|classes| classes < 2) {
            return Err(invalid("classes", "This must be 2 or more."));
        }
        let Some(logs) = self.logs.take() else {
            let rate = self.learning_rate.as_ref().map(|rate| positive(rate, "learning_rate").map(|()| rate.value()));
            let rate = rate.transpose()?;
            return Ok(Runs::One(self.into_curve(json, file, budget)?.into(), rate));
        };
        let has_log = json.is_some_and(|log| log.names().next().is_some()) || !file.trim_ascii().is_empty();
        if has_log || self.loss.is_some() || self.log.is_some() || self.learning_rate.is_some() {
            return Err(Code::Ambiguous.because("With `logs`, each loss and rate stands in its own item.").at("logs"));
        }
        if !(2..=MOST_LOGS).contains(&logs.len()) {
            let code = if logs.len() < 2 { Code::InvalidValue } else { Code::OverLimit };
            return Err(code.because(format!("Give at least 2 runs to compare; the limit is {MOST_LOGS}.")).at("logs"));
        }
        let runs = logs.iter().enumerate().map(|(place, item)| self.item(item, budget).at(place).at("logs"));
        runs.collect::<Result<_>>().map(Runs::Several)
    }

    /// One of `logs`, with this request's `column`, `run` and `classes` where it has none.
    fn item(&self, item: &Input, budget: &Budget) -> Result<(f64, Curve)> {
        const SHAPE: &str = "Each run is an object, such as {\"learning_rate\": 0.1, \"loss\": [0.9, 0.7, 0.6]}.";
        let text = item.text().map_or_else(|| json!(item).to_string(), String::from);
        let json = text.starts_with('{').then(|| Log::from_json(text.as_bytes())).transpose()?.flatten();
        let mut json = json.ok_or_else(|| Code::InvalidValue.because(SHAPE))?;
        let mut own = Self::read(Self::fields(Some(&mut json), Input::Object(Vec::new()))?)?;
        if own.logs.is_some() {
            return Err(invalid("logs", "A run cannot hold further runs."));
        }
        own.column = own.column.or_else(|| self.column.clone());
        own.classes = own.classes.or(self.classes);
        own.run = own.run.or(self.run);
        let Runs::One(curve, rate) = own.into_runs(Some(json), &[], budget)? else {
            return Err(Code::InvalidValue.because(SHAPE));
        };
        let rate = rate.or_else(|| curve.highest_rate());
        Ok((rate.ok_or_else(|| missing("learning_rate", "Give the rate that this run used."))?, *curve))
    }

    fn into_curve(self, json: Option<Log>, file: &[u8], budget: &Budget) -> Result<Curve> {
        let column = match self.column {
            None => None,
            Some(Input::Number(number)) => Some(number.to_string()),
            Some(other) => Some(other.text().ok_or_else(|| invalid("column", "This must be a name."))?.to_owned()),
        };
        let listed =
            self.loss.map(|loss| loss.text().map_or_else(|| json!({ "loss": loss }).to_string(), String::from));
        let is_file = json.is_none() && !file.trim_ascii().is_empty();
        let from_text = |text: &str| Log::read(text, column.as_deref(), budget);
        let log = match (json.filter(|log| log.names().next().is_some()), is_file, listed, self.log) {
            (Some(log), _, None, None) => log,
            (None, true, None, None) => Log::read_file(file, column.as_deref(), budget)?,
            (None, false, Some(text), None) | (None, false, None, Some(text)) => from_text(&text)?,
            (None, false, None, None) => {
                let advice = "Send the loss at each step, as in {\"loss\": [0.9, 0.7, 0.6]}, or a log with `curl --data-binary @FILE`.";
                return Err(missing("loss", advice));
            }
            _ => return Err(Code::Ambiguous.because("Give one of `loss`, `log` and a file, not several.").at("loss")),
        };
        budget.spend(log.assembling_cost())?;
        let curve = Curve { classes: self.classes, ..log.into_curve(column.as_deref(), self.run)? };
        budget.spend(curve.judging_cost())?;
        Ok(curve)
    }
}
