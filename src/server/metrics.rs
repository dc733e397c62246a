//! Prometheus metrics. Labels come only from the fixed list of routes and from status codes.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::Server;
use super::admission::Queue;
use super::reply::crashed;
use crate::error::Result;

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Outcome {
    route: &'static str,
    status: u16,
}

type Label = [(&'static str, &'static str); 1];

pub struct Metrics {
    requests: Family<Outcome, Counter>,
    seconds: Family<Label, Histogram>,
    pub queued: Counter,
}

impl Metrics {
    pub fn new() -> Self {
        Self {
            requests: Family::default(),
            queued: Counter::default(),
            seconds: Family::new_with_constructor(|| Histogram::new(exponential_buckets(1e-4, 4.0, 10))),
        }
    }

    pub fn count(&self, route: &'static str, status: StatusCode, took: Duration) {
        self.requests.get_or_create(&Outcome { route, status: status.as_u16() }).inc();
        self.seconds.get_or_create(&[("route", route)]).observe(took.as_secs_f64());
    }
}

pub async fn export(State(server): State<Arc<Server>>, headers: HeaderMap) -> Result<impl IntoResponse> {
    server.key.check("/metrics", &headers)?;
    let (admission, mut registry) = (&server.admission, Registry::with_prefix("stepsize"));
    registry.register("requests", "Requests answered", server.metrics.requests.clone());
    registry.register("request_duration_seconds", "Time until a reply begins", server.metrics.seconds.clone());
    registry.register(
        "requests_queued",
        "Requests that were too large to be answered at once",
        server.metrics.queued.clone(),
    );
    let dropped = ConstCounter::new(super::logging::dropped_lines() as u64);
    registry.register("log_lines_dropped", "Lines that standard error did not take", dropped);
    let by_queue = |count: fn(&Queue) -> usize| {
        let gauges = Family::<Label, Gauge>::default();
        for (name, queue) in [("short", &admission.short), ("long", &admission.long)] {
            gauges.get_or_create(&[("queue", name)]).set(count(queue) as i64);
        }
        gauges
    };
    registry.register("jobs_running", "Large requests being worked on", by_queue(Queue::running));
    registry.register("jobs_waiting", "Large requests waiting for a worker", by_queue(Queue::waiting));
    registry.register(
        "body_memory_bytes",
        "Memory lent to bodies in flight",
        ConstGauge::new(admission.bodies.bytes_lent() as i64),
    );
    registry.register(
        "work_memory_bytes",
        "Memory lent to work and to replies",
        ConstGauge::new(admission.work.bytes_lent() as i64),
    );
    let mut page = String::new();
    text::encode(&mut page, &registry).map_err(|_| crashed())?;
    Ok(([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], page))
}
