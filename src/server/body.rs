//! Reading a request's body, within its limit, its deadline and the memory that all bodies share.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::http::{HeaderMap, header};
use bytes::Bytes;
use http_body_util::BodyExt;
use tokio::sync::OwnedSemaphorePermit;

use super::Server;
use super::admission::overloaded;
use crate::error::{Code, Error, Result};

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
            return Err(overloaded("too many large bodies are on their way"));
        }
        if length > gathered.bytes.capacity() && announced >= length {
            gathered.bytes.reserve_exact(announced.min(64 * length) - gathered.bytes.len());
        }
        gathered.bytes.extend_from_slice(&part);
    }
    Ok(Bytes::from_owner(gathered))
}

pub async fn read(server: &Server, mut body: Body, headers: &HeaderMap) -> Result<Bytes> {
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
