//! Sending requests to a server that is not listening, and checking its replies.

use std::sync::LazyLock;

use axum::Router;
use axum::body::Body;
use axum::http::{HeaderMap, Request};
use http_body_util::BodyExt;
use proptest::test_runner::{Config as ProptestConfig, RngSeed};
use serde_json::Value;
use stepsize::server::{Config, Server};
use tokio::runtime::Runtime;
use tower::ServiceExt;

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
}

impl Reply {
    pub fn text(&self) -> &str {
        str::from_utf8(&self.bytes).unwrap()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.bytes).unwrap_or_else(|_| panic!("not JSON: {}", self.text()))
    }

    /// The reply, which must be a success.
    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.status, 200, "{}", self.text());
        self
    }
}

pub struct Service(Router);

impl Service {
    pub fn with_flags(flags: &[&str]) -> Self {
        let (config, limits) = Config::from_flags(flags.iter().copied()).unwrap();
        Self(Server::new(config, limits).router())
    }

    pub fn send(&self, request: Request<Body>) -> Reply {
        RUNTIME.block_on(async {
            let (head, body) = self.0.clone().oneshot(request).await.unwrap().into_parts();
            Reply {
                status: head.status.as_u16(),
                headers: head.headers,
                bytes: body.collect().await.unwrap().to_bytes().to_vec(),
            }
        })
    }

    pub fn post(&self, target: &str, body: &Value) -> Reply {
        self.send(Request::post(target).body(body.to_string().into()).unwrap())
    }
}

pub static SERVICE: LazyLock<Service> = LazyLock::new(|| Service::with_flags(&["--workers", "16"]));

pub fn get(target: &str) -> Reply {
    SERVICE.send(Request::get(target).body(Body::empty()).unwrap())
}

pub fn post(target: &str, body: Value) -> Reply {
    SERVICE.post(target, &body)
}

pub fn post_file(target: &str, media_type: &str, file: impl Into<Body>) -> Reply {
    SERVICE.send(Request::post(target).header("content-type", media_type).body(file.into()).unwrap())
}

/// The JSON of a request that must succeed.
#[track_caller]
pub fn ask(target: &str, body: Value) -> Value {
    post(target, body).ok().json()
}

/// The problem details of a request that must be refused with this code.
#[track_caller]
pub fn refused(target: &str, body: Value, code: &str) -> Value {
    let problem = post(target, body).json();
    assert_eq!(problem["code"], code, "{problem}");
    problem
}

/// An object with the fields of both.
pub fn with(base: &Value, more: Value) -> Value {
    Value::Object([base.clone(), more].into_iter().flat_map(|object| object.as_object().unwrap().clone()).collect())
}

/// Every number in a value, in order; null is NaN.
pub fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        Value::Object(fields) => fields.values().flat_map(numbers).collect(),
        Value::Null => vec![f64::NAN],
        other => vec![other.as_f64().unwrap_or_else(|| panic!("not a number: {other}"))],
    }
}

/// Each number in `got` is within `tolerance` of its own size, or of 1 where zero is expected.
#[track_caller]
pub fn assert_near(got: &Value, expected: &[f64], tolerance: f64) {
    let is_near = |(got, expected): (&f64, &f64)| {
        (got - expected).abs() <= tolerance * if *expected == 0.0 { 1.0 } else { expected.abs() }
    };
    let found = numbers(got);
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(is_near),
        "got {got}, expected {expected:?}"
    );
}

/// The same cases at every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}
