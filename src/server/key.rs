//! The API key.

use axum::http::{HeaderMap, header};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::Config;
use crate::error::{Code, Result};

pub struct Key {
    /// Digests are compared, so that the time taken does not even show the key's length.
    digest: Option<[u8; 32]>,
    public: Vec<String>,
}

impl Key {
    pub fn new(config: &Config) -> Self {
        Self { digest: config.api_key.as_ref().map(|key| Sha256::digest(key).into()), public: config.public.clone() }
    }

    pub fn check(&self, path: &str, headers: &HeaderMap) -> Result<()> {
        if self.public.iter().any(|public| public == path) { Ok(()) } else { self.verify(headers) }
    }

    /// Whether the caller has the key, or the server needs none.
    pub fn verify(&self, headers: &HeaderMap) -> Result<()> {
        let Some(digest) = self.digest else { return Ok(()) };
        let credentials =
            headers.get(header::AUTHORIZATION).and_then(|value| value.as_bytes().split_at_checked("Bearer ".len()));
        match credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case(b"Bearer ")) {
            Some((_, key)) if Sha256::digest(key.trim_ascii())[..].ct_eq(&digest).into() => Ok(()),
            Some(_) => {
                Err(Code::Unauthorized.because("That is not this server's key. Ask whoever runs it for the right one."))
            }
            None => Err(Code::Unauthorized
                .because("This route needs the server's key. Send the header `Authorization: Bearer KEY`.")),
        }
    }
}
