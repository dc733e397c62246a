use bytes::Bytes;

use crate::api::openapi::Fields;
use crate::api::{Call, Endpoint, Readable, View, Writer};
use crate::budget::Budget;
use crate::diagnosis::{Log, Report, compare, diagnose};
use crate::error::Result;
use crate::render::{Format, csv, svg, text};
use crate::request::{LogRequest, Runs, missing, read_query};

pub struct DiagnoseRoute;

impl Endpoint for DiagnoseRoute {
    const PATH: &str = "/diagnose";
    const SUMMARY: &str = "What a real training log says about its rate";
    const DESCRIPTION: &str = "Takes a list of losses, or a log file as it is, whatever the Content-Type. Reads the \
        validation loss, accuracy, rate and gradient norm beside the loss, and says what to do and what else could draw the \
        same curve. `logs` compares runs at several rates. CSV is the curve that was read.";
    const EXAMPLE: &str = r#"{"loss": [1, 4, 16, 64, 256, "NaN"], "learning_rate": 1.5}"#;
    const WRITERS: &[(Format, Writer<Report>)] = &[
        (Format::Csv, |reply, _, budget, out| csv::diagnosis(reply, budget, out)),
        (Format::Text, text::diagnosis),
        (Format::Svg, svg::diagnosis),
    ];

    type Request = SentLog;
    type Reply = Report;

    fn answer(SentLog { request, json, file }: SentLog, budget: &Budget) -> Result<Report> {
        match request.into_runs(json, &file, budget)? {
            Runs::One(curve, learning_rate) => Ok(diagnose(*curve, learning_rate)),
            Runs::Several(runs) => compare(runs).ok_or_else(|| missing("logs", "Give the runs to compare.")),
        }
    }
}

/// A body that is JSON is read at once, as it may hold the fields; any other waits until its cost is charged.
pub struct SentLog {
    request: LogRequest,
    json: Option<Log>,
    file: Bytes,
}

impl Readable for SentLog {
    fn read(call: Call, offered: &[Format]) -> Result<(Self, View)> {
        let mut json = Log::from_json(&call.body)?;
        let mut fields = LogRequest::fields(json.as_mut(), read_query(call.query))?;
        let view = View::take(&mut fields, call.accept, offered)?;
        let file = if json.is_some() { Bytes::new() } else { call.body };
        Ok((Self { request: LogRequest::read(fields)?, json, file }, view))
    }

    fn describe(fields: &mut Fields) {
        fields.add::<LogRequest>();
        let description =
            "A log as it is: CSV, JSON, JSON lines, console text, a notebook, or a TensorBoard event file.";
        fields.take_file(
            "text/plain",
            description,
            "Epoch 1: loss = 0.9\nEpoch 2: loss = 0.6\nEpoch 3: loss = 0.4\nEpoch 4: loss = 0.3\n",
        );
    }
}
