//! What a route is. Each is one [`Endpoint`] in `routes/`, and one line in their list.

use serde::Serialize;
use utoipa::ToSchema;

use super::openapi::{Description, describe};
use super::{Call, Readable, View};
use crate::budget::Budget;
use crate::error::{Code, Error, Result};
use crate::render::{Format, Out, json};

/// Writes a reply in one format. What costs more than the reply's own numbers must be charged before the first byte.
pub type Writer<Reply> = fn(&Reply, &View, &Budget, &mut Out) -> Result<()>;

pub trait Endpoint: Sized + 'static {
    const PATH: &str;
    const SUMMARY: &str;
    const DESCRIPTION: &str;
    /// A request that works, as JSON.
    const EXAMPLE: &str;
    /// Not where a request holds answers or a secret, which must stay out of URLs.
    const TAKES_GET: bool = true;
    /// Whether it needs the API key, where one is set.
    const COMPUTES: bool = true;
    /// Whether its charts show whole runs, and so take `chart` and `until`.
    const DRAWS_RUNS: bool = false;
    /// The formats beside JSON.
    const WRITERS: &[(Format, Writer<Self::Reply>)];

    type Request: Readable;
    type Reply: Serialize + ToSchema + Send + 'static;

    /// Adds to a request what its reply's format must have, such as the series that a chart draws.
    fn prepare(_request: &mut Self::Request, _view: &View) {}

    fn answer(request: Self::Request, budget: &Budget) -> Result<Self::Reply>;

    /// The answer that is to be written as JSON, for a route that has a quicker way to it than serde's.
    fn answer_for_json(request: Self::Request, budget: &Budget) -> Result<Box<dyn Answer>> {
        Ok(Box::new(AsJson(Self::answer(request, budget)?)))
    }
}

/// A reply that is ready to be written.
pub trait Answer: Send {
    fn format(&self) -> Format {
        Format::Json
    }

    fn write(&self, budget: &Budget, out: &mut Out) -> Result<()>;
}

struct AsJson<Reply>(Reply);

impl<Reply: Serialize + Send> Answer for AsJson<Reply> {
    fn write(&self, _budget: &Budget, out: &mut Out) -> Result<()> {
        json(&self.0, out)
    }
}

struct Answered<E: Endpoint> {
    reply: E::Reply,
    view: View,
    writer: Writer<E::Reply>,
}

impl<E: Endpoint> Answer for Answered<E> {
    fn format(&self) -> Format {
        self.view.format
    }

    fn write(&self, budget: &Budget, out: &mut Out) -> Result<()> {
        (self.writer)(&self.reply, &self.view, budget, out)
    }
}

pub(super) fn formats<E: Endpoint>() -> Vec<Format> {
    std::iter::once(Format::Json).chain(E::WRITERS.iter().map(|(format, _)| *format)).collect()
}

fn answer<E: Endpoint>(call: Call, budget: &Budget) -> Result<Box<dyn Answer>> {
    call.charge(budget)?;
    // With a table as the body, its fields stand in the query, and errors must name them so.
    let holds_table = call.holds_table();
    let as_sent = |error: Error| {
        let kinds = crate::request::TABLE_KINDS.iter().filter(|_| holds_table);
        kinds.fold(error, |error, kind| error.renaming(&format!("loss.{kind}"), ""))
    };
    let (mut request, view) = E::Request::read(call, &formats::<E>()).map_err(as_sent)?;
    E::prepare(&mut request, &view);
    if let Some(field) = view.focus.first_given().filter(|_| !E::DRAWS_RUNS) {
        let detail = format!("There is no field `{field}` here: only /trajectory and /compare take it. Leave it out.");
        return Err(Code::UnknownField.because(detail).at(field));
    }
    let Some(&(_, writer)) = E::WRITERS.iter().find(|(format, _)| *format == view.format) else {
        return E::answer_for_json(request, budget).map_err(as_sent);
    };
    Ok(Box::new(Answered::<E> { reply: E::answer(request, budget).map_err(as_sent)?, view, writer }))
}

/// An [`Endpoint`] with its types erased.
#[derive(Clone, Copy)]
pub struct Route {
    pub path: &'static str,
    pub takes_get: bool,
    pub computes: bool,
    pub formats: fn() -> Vec<Format>,
    pub answer: fn(Call, &Budget) -> Result<Box<dyn Answer>>,
    pub describe: fn(&mut Description),
}

impl Route {
    /// The route at a path, which may end in a format, as `/trajectory.csv` does.
    pub fn at(path: &str) -> Option<&'static Self> {
        let bare = path.split_once('.').map_or(path, |(bare, _)| bare);
        super::ROUTES.iter().find(|route| route.path == bare)
    }

    pub const fn of<E: Endpoint>() -> Self {
        Self {
            path: E::PATH,
            takes_get: E::TAKES_GET,
            computes: E::COMPUTES,
            formats: formats::<E>,
            answer: answer::<E>,
            describe: describe::<E>,
        }
    }
}
