//! An answer as an HTTP response, whole or in parts.

use std::pin::Pin;
use std::task::{Context, Poll};

use axum::body::Body;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use http_body::Frame;
use tokio::sync::mpsc;

use crate::error::{Code, Error, Result};
use crate::render::Format;

/// A chart or a handout, opened by itself, may style itself and nothing more.
const DOCUMENT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

pub fn respond(format: Format, body: Body) -> Response {
    let mut response = Response::new(body);
    let headers = response.headers_mut();
    headers.reserve(8);
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(format.media_type()));
    if matches!(format, Format::Svg | Format::Html) {
        headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(DOCUMENT_POLICY));
    }
    if let Some(disposition) = format.disposition() {
        headers.insert(header::CONTENT_DISPOSITION, HeaderValue::from_static(disposition));
    }
    response
}

/// Nobody receives this. It gives the log and the metrics the status that nginx uses for a client who left.
pub fn abandoned() -> Response {
    StatusCode::from_u16(499).unwrap_or(StatusCode::BAD_REQUEST).into_response()
}

/// What a worker sends back.
pub enum Part {
    More(Format, Vec<u8>),
    Last(Format, Vec<u8>),
    Failed(Error),
}

pub fn crashed() -> Error {
    Code::Internal
        .because("The server failed on this request. That is a fault of its own; please report it with the request.")
}

/// The parts of a reply that has begun.
pub struct Parts {
    pub first: Option<Vec<u8>>,
    /// `None` after the last part.
    pub rest: Option<mpsc::Receiver<Part>>,
}

impl http_body::Body for Parts {
    type Data = Bytes;
    type Error = Error;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>>>> {
        let bytes = match (self.first.take(), &mut self.rest) {
            (Some(first), _) => Ok(first),
            (None, None) => return Poll::Ready(None),
            // A reply that cannot be finished must break off, not look complete.
            (None, Some(rest)) => match std::task::ready!(rest.poll_recv(context)) {
                Some(Part::More(_, bytes)) => Ok(bytes),
                Some(Part::Last(_, bytes)) => {
                    self.rest = None;
                    Ok(bytes)
                }
                Some(Part::Failed(error)) => Err(error),
                None => Err(crashed()),
            },
        };
        Poll::Ready(Some(bytes.map(|bytes| Frame::data(bytes.into()))))
    }

    fn is_end_stream(&self) -> bool {
        self.first.is_none() && self.rest.is_none()
    }
}
