//! Reading a request's body, within its limit, its deadline and the memory that all bodies share.

use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::Response;
use bytes::Bytes;
use http_body_util::BodyExt;
use tokio::sync::OwnedSemaphorePermit;

use super::Server;
use super::admission::overloaded;
use super::reply::crashed;
use crate::api::{problem, status_of};
use crate::error::{Code, Error, Result, quoted};

const GZIP_MAGIC: &[u8] = b"\x1f\x8b\x08";
const CROWDED: &str = "too many large bodies are on their way";

/// A body, and the memory that it has borrowed.
#[derive(Default)]
struct Borrowed {
    bytes: Vec<u8>,
    loan: Option<OwnedSemaphorePermit>,
}

impl AsRef<[u8]> for Borrowed {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

fn too_large(limit: usize) -> Error {
    Code::TooLarge
        .because(format!("The body is past the limit of {limit} bytes (--max-body-bytes). Send fewer rows or columns."))
}

/// Reads and drops the rest of a refused body, for a while. A client that is still sending would otherwise
/// see its connection reset, and never the reply. One that waits for leave to send has sent nothing.
pub fn discard(mut body: Body, headers: &HeaderMap, patience: Duration) {
    if !body.is_end_stream() && !headers.contains_key(header::EXPECT) {
        tokio::spawn(tokio::time::timeout(patience, async move { while let Some(Ok(_)) = body.frame().await {} }));
    }
}

async fn gather(server: &Server, body: &mut Body) -> Result<Bytes> {
    const SMALL: usize = 8 << 10;
    let (limit, announced) = (server.limits.body_bytes, body.size_hint().lower() as usize);
    let mut gathered = Borrowed::default();
    while let Some(frame) = body.frame().await {
        let frame =
            frame.map_err(|_| Code::MalformedJson.because("The body broke off before its end. Send it again."))?;
        let Ok(part) = frame.into_data() else { continue };
        let length = gathered.bytes.len() + part.len();
        if length > limit {
            return Err(too_large(limit));
        }
        if part.len() == announced && announced <= SMALL {
            return Ok(part);
        }
        // Memory is borrowed as the bytes arrive, so that announcing a large body and sending none takes nothing from others.
        if length > SMALL && !server.admission.bodies.grow(&mut gathered.loan, length) {
            return Err(overloaded(CROWDED));
        }
        if length > gathered.bytes.capacity() && announced >= length {
            gathered.bytes.reserve_exact(announced.min(64 * length) - gathered.bytes.len());
        }
        gathered.bytes.extend_from_slice(&part);
    }
    Ok(Bytes::from_owner(gathered))
}

async fn receive(server: &Server, mut body: Body, headers: &HeaderMap) -> Result<Bytes> {
    let (limit, patience) = (server.limits.body_bytes, server.config.read_timeout);
    if body.size_hint().lower() > limit as u64 {
        discard(body, headers, patience);
        return Err(too_large(limit));
    }
    match tokio::time::timeout(patience, gather(server, &mut body)).await {
        Ok(gathered) => gathered.inspect_err(|_| discard(body, &HeaderMap::new(), patience)),
        Err(_) => Err(Code::Timeout.because(format!(
            "The body did not arrive within {} seconds. Send it faster, or send less.",
            patience.as_secs_f64()
        ))),
    }
}

/// The limit holds for the unpacked bytes, and is kept as they come out.
fn unpack(server: &Server, packed: &[u8]) -> Result<Bytes> {
    const STEP: u64 = 256 << 10;
    let (mut decoder, mut unpacked) = (flate2::bufread::MultiGzDecoder::new(packed), Borrowed::default());
    loop {
        let more = decoder.by_ref().take(STEP).read_to_end(&mut unpacked.bytes).map_err(|error| {
            Code::MalformedJson.because(format!("The body is not gzip, as its Content-Encoding says: {error}."))
        })?;
        if unpacked.bytes.len() > server.limits.body_bytes {
            return Err(too_large(server.limits.body_bytes));
        }
        if !server.admission.bodies.grow(&mut unpacked.loan, unpacked.bytes.len()) {
            return Err(overloaded(CROWDED));
        }
        if more == 0 {
            return Ok(Bytes::from_owner(unpacked));
        }
    }
}

pub async fn read(server: &Arc<Server>, body: Body, headers: &HeaderMap) -> Result<Bytes> {
    let bytes = receive(server, body, headers).await?;
    let encoding = headers.get(header::CONTENT_ENCODING).map(|value| value.as_bytes().to_ascii_lowercase());
    match encoding.as_deref().filter(|_| !bytes.is_empty()) {
        None if bytes.starts_with(GZIP_MAGIC) => {
            Err(Code::Unsupported.because("The body is gzipped. Say so with the header `Content-Encoding: gzip`."))
        }
        None | Some(b"identity" | b"") => Ok(bytes),
        Some(b"gzip" | b"x-gzip") => {
            let (worker, server) = (server.admission.short.enter(server.admission.patience).await?, server.clone());
            let unpacking = tokio::task::spawn_blocking(move || (unpack(&server, &bytes), worker).0);
            unpacking.await.map_err(|_| crashed())?
        }
        Some(other) => Err(Code::Unsupported.because(format!(
            "The Content-Encoding {} cannot be read. Send the body as it is, or as `gzip`.",
            quoted(&String::from_utf8_lossy(other))
        ))),
    }
}

/// The response to a body that could not be read. Here alone a timeout is the client's, and may be tried again.
pub fn refusal(error: &Error) -> Response {
    let status = match error.code() {
        Code::Timeout => StatusCode::REQUEST_TIMEOUT,
        Code::Unsupported => StatusCode::UNSUPPORTED_MEDIA_TYPE,
        code => status_of(code),
    };
    let mut response = problem(error, status);
    if status == StatusCode::UNSUPPORTED_MEDIA_TYPE {
        response.headers_mut().insert(header::ACCEPT_ENCODING, HeaderValue::from_static("gzip"));
    }
    response
}
