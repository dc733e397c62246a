//! The one reader of requests: a body and a query → fields → a typed request and the form of its reply.

use std::cmp::Reverse;

use bytes::Bytes;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use super::openapi::Fields;
use crate::budget::{Budget, Cost};
use crate::error::{At, Code, Result, listed, name_of};
use crate::homework::grade::Reveal;
use crate::render::{Format, Look, View};
use crate::request::{Input, ProblemRequest, fields_of, invalid, read, read_both, read_query, with_table};
use crate::table::decode;

/// What browsers and tools call a table.
const TABLE_TYPES: [&str; 4] = ["text/csv", "text/tab-separated-values", "application/csv", "application/vnd.ms-excel"];

/// A request as it arrived.
#[derive(Clone, Debug, Default)]
pub struct Call<'a> {
    pub query: &'a str,
    pub content_type: &'a str,
    pub accept: &'a str,
    pub body: Bytes,
    /// The most of a homework's keys that the caller may see, if they lack the server's API key.
    pub reveal_limit: Option<Reveal>,
}

fn essence(media_type: &str) -> &str {
    media_type.split(';').next().unwrap_or_default().trim()
}

impl Call<'_> {
    /// Whether the body is a table rather than JSON.
    pub fn holds_table(&self) -> bool {
        TABLE_TYPES.iter().any(|table| essence(self.content_type).eq_ignore_ascii_case(table))
    }

    /// Charges for reading the request. A short number takes eight bytes, twice over while it is copied.
    pub fn charge(&self, budget: &Budget) -> Result<()> {
        /// Up to this size a body could be read in place, so that what is slow in it must be found first.
        const SHORT: usize = 256 << 10;
        let (length, short_body) =
            (self.body.len() as f64, if self.body.len() <= SHORT { &self.body[..] } else { &[] });
        // Constants such as "0.77^300" are worked out in fractions as they are read.
        let operators =
            short_body.iter().chain(self.query.as_bytes()).filter(|byte| matches!(byte, b'^' | b'/' | b'*')).count();
        let arithmetic = (10e3 * operators as f64).min(100e6) + 500.0 * self.query.len().saturating_sub(200) as f64;
        // Finding a table's layout and naming its columns takes far longer than reading as many cells.
        let columns = 1500.0 * widest_row(short_body) as f64;
        budget.spend(Cost::time(8.0 * length + arithmetic + columns) + Cost::scratch(5.0 * length))
    }

    /// The JSON body's fields, and over them the query's.
    pub fn json_fields(self) -> Result<Input> {
        // A byte order mark is dropped, and heeded if it is that of UTF-16, as from PowerShell.
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&self.body);
        if is_damaged {
            let detail =
                "The body is not JSON, which is UTF-8. Save it so; to send a table, set Content-Type: text/csv.";
            return Err(Code::MalformedJson.because(detail));
        }
        if text.trim_start().is_empty() {
            return Ok(read_query(self.query));
        }
        let mut fields = Input::from_json(&text)?;
        if !self.query.is_empty() {
            fields.overlay(read_query(self.query));
        }
        Ok(fields)
    }
}

/// The most separators in a line of a table, be it the body or a text in its JSON.
fn widest_row(body: &[u8]) -> usize {
    let is_json = body.trim_ascii_start().starts_with(b"{");
    let (mut in_text, mut row, mut widest) = (!is_json, 0, 0);
    let mut bytes = body.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' if is_json => (in_text, row) = (!in_text, 0),
            b'\\' if is_json => match bytes.next() {
                Some(b'n' | b'r') => row = 0,
                Some(b't') => row += 1,
                _ => {}
            },
            b'\n' | b'\r' => row = 0,
            b',' | b';' | b'\t' | b'|' | b' ' if in_text => row += 1,
            _ => {}
        }
        widest = widest.max(row);
    }
    widest
}

/// Takes the fields of one struct out of a request's.
fn take_some<T: DeserializeOwned + Default>(fields: &mut Input) -> Result<T> {
    let taken: Vec<_> =
        fields_of::<T>().iter().filter_map(|name| Some((name.to_string(), fields.take(name)?))).collect();
    if taken.is_empty() { Ok(T::default()) } else { read(&Input::Object(taken)) }
}

/// The offered format that an `Accept` header rates highest; of equals the one named most exactly, and then first.
/// A browser that opens a URL rates XML above the rest, and gets JSON.
fn negotiate(accept: &str, offered: &[Format]) -> Format {
    if matches!(accept, "" | "*/*") || accept.starts_with("text/html") {
        return Format::Json;
    }
    let rating = |format: &Format| {
        let own = essence(format.media_type());
        let exactness = |range: &str| match essence(range).split_once('/')? {
            ("*", "*") => Some(0),
            (kind, "*") => own.split('/').next()?.eq_ignore_ascii_case(kind).then_some(1),
            _ => own.eq_ignore_ascii_case(essence(range)).then_some(2),
        };
        let ranges = accept.split(',').enumerate();
        let fitting = ranges.filter_map(|(place, range)| Some((exactness(range)?, Reverse(place), range)));
        let (exactness, place, range) = fitting.max()?;
        let quality =
            range.split(';').find_map(|part| part.trim().strip_prefix(['q', 'Q'])?.strip_prefix('=')?.parse().ok());
        let thousandths = (1000.0 * quality.unwrap_or(1.0_f64)) as u16;
        (thousandths > 0).then_some((thousandths, exactness, place))
    };
    let rated = offered.iter().filter_map(|format| Some((Reverse(rating(format)?), *format)));
    rated.min_by_key(|(rating, _)| *rating).map_or(Format::Json, |(_, format)| format)
}

impl View {
    /// Takes the fields that describe the reply out of a request's.
    pub fn take(fields: &mut Input, accept: &str, offered: &[Format]) -> Result<Self> {
        let asked: Option<Format> = fields.take("format").map_or(Ok(None), |format| read(&format)).at("format")?;
        let format = asked.unwrap_or_else(|| negotiate(accept, offered));
        if !offered.contains(&format) {
            let detail = format!(
                "This route does not answer as `{}`. Use {}.",
                name_of(format),
                listed(offered.iter().map(name_of), "or")
            );
            return Err(Code::Unsupported.because(detail).at("format"));
        }
        let (look, focus): (Look, _) =
            if offered.contains(&Format::Svg) { (take_some(fields)?, take_some(fields)?) } else { Default::default() };
        if look.width.is_some_and(|width| !Look::WIDTHS.contains(&width)) {
            return Err(invalid(
                "width",
                format!("This must be from {} to {}.", Look::WIDTHS.start(), Look::WIDTHS.end()),
            ));
        }
        Ok(Self { format, look, focus })
    }
}

/// A type of request.
pub trait Readable: Sized {
    fn read(call: Call, offered: &[Format]) -> Result<(Self, View)>;

    /// Adds its fields to the route's description.
    fn describe(fields: &mut Fields);
}

/// A problem, and beside its fields those of one route.
pub struct WithProblem<Options>(pub ProblemRequest, pub Options);

impl<Options: DeserializeOwned + ToSchema> Readable for WithProblem<Options> {
    fn read(call: Call, offered: &[Format]) -> Result<(Self, View)> {
        let accept = call.accept;
        let mut fields = if call.holds_table() {
            with_table(read_query(call.query), decode(&call.body).into_owned())?
        } else {
            call.json_fields()?
        };
        let view = View::take(&mut fields, accept, offered)?;
        let (problem, options) = read_both(&fields)?;
        Ok((Self(problem, options), view))
    }

    fn describe(fields: &mut Fields) {
        fields.add::<ProblemRequest>();
        fields.add::<Options>();
        fields.take_table();
    }
}

/// A request that is one struct.
pub struct Plain<T>(pub T);

impl<T: DeserializeOwned + ToSchema> Readable for Plain<T> {
    fn read(call: Call, offered: &[Format]) -> Result<(Self, View)> {
        let accept = call.accept;
        let mut fields = call.json_fields()?;
        let view = View::take(&mut fields, accept, offered)?;
        Ok((Self(read(&fields)?), view))
    }

    fn describe(fields: &mut Fields) {
        fields.add::<T>();
    }
}

/// For a route with no fields but the problem's.
#[derive(Clone, Copy, Debug, Default, serde::Deserialize, utoipa::ToSchema)]
pub struct NoOptions {}
