//! One request's way through the server: its key, its body, a try in place, then a queue.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use axum::body::Body;
use axum::extract::Request;
use axum::http::{HeaderName, header, request};
use axum::response::Response;
use bytes::Bytes;
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio::task::yield_now;
use tokio::time::{Instant, timeout, timeout_at};

use super::admission::{Attempt, IN_PLACE_REPLY_BYTES};
use super::connection::Connection;
use super::reply::{Part, Parts, abandoned, crashed, respond};
use super::{Server, body};
use crate::api::{Call, Route, as_asked_by_query};
use crate::budget::{Budget, Host};
use crate::error::{Code, Result, name_of};
use crate::render::{Format, Out};

/// However steadily a client reads, a reply holds its memory for at most this many write timeouts.
const WRITE_TIMEOUTS_FOR_A_REPLY: u32 = 12;

fn call<'a>(server: &Server, head: &'a request::Parts, body: Bytes) -> Call<'a> {
    let header = |name: HeaderName| head.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    Call {
        query: head.uri.query().unwrap_or_default(),
        content_type: header(header::CONTENT_TYPE),
        accept: header(header::ACCEPT),
        body,
        reveal_limit: server.key.verify(&head.headers).is_err().then_some(server.config.public_reveal),
    }
}

/// `suffix` is the format that the path ends in, which stands for `format` in the query.
pub async fn handle(
    server: Arc<Server>,
    route: &'static Route,
    suffix: Option<Format>,
    mut request: Request,
) -> Result<Response> {
    if let Some(format) = suffix {
        let others = request.uri().query().unwrap_or_default().split('&').filter(|pair| !pair.starts_with("format="));
        let target =
            others.fold(format!("{}?format={}", route.path, name_of(format)), |target, pair| target + "&" + pair);
        *request.uri_mut() = target.parse().map_err(|_| Code::TooLarge.because("The URL is too long. Use POST."))?;
    }
    let uri = request.uri().clone();
    let as_asked = |error| as_asked_by_query(error, uri.query().unwrap_or_default());
    let (mut head, body) = request.into_parts();
    let connection = head.extensions.remove::<Connection>();
    if route.computes
        && let Err(refusal) = server.key.check(route.path, &head.headers)
    {
        body::discard(body, &head.headers, server.config.read_timeout);
        return Err(as_asked(refusal));
    }
    match body::read(&server, body, &head.headers).await {
        Ok(body) => answer(server, route, head, body, connection).await.map_err(as_asked),
        Err(error) => Ok(body::refusal(&as_asked(error))),
    }
}

async fn answer(
    server: Arc<Server>,
    route: &'static Route,
    head: request::Parts,
    body: Bytes,
    connection: Option<Connection>,
) -> Result<Response> {
    // Under load, requests are read together, worked together and answered together. That keeps each stage's
    // code in the cache, and wakes the other end of the connections once rather than for every reply.
    yield_now().await;
    let attempt = Attempt::in_place();
    let mut is_too_long = false;
    let mut in_place = || {
        let budget = Budget::new(&server.limits, &attempt);
        let answer = (route.answer)(call(&server, &head, body.clone()), &budget)?;
        let mut out = Out::at_most(IN_PLACE_REPLY_BYTES);
        let written = answer.write(&budget, &mut out);
        is_too_long = out.check().is_err();
        Ok(respond(answer.format(), written.and(out.finish())?.into()))
    };
    let answered = in_place();
    let Some(estimate) = attempt.outgrown().or(is_too_long.then_some(0.0)) else {
        yield_now().await;
        return answered;
    };
    server.metrics.queued.inc();
    let queued = Box::pin(in_queue(server, route, Arc::new(head), body, estimate));
    let Some(connection) = connection else { return queued.await };
    tokio::select! {
        answered = queued => answered,
        () = connection.abandoned() => Ok(abandoned()),
    }
}

/// Stops the work when nobody waits for it any more.
struct CancelOnDrop(Option<Arc<Attempt>>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.iter().for_each(|attempt| attempt.cancelled().store(true, Relaxed));
    }
}

async fn in_queue(
    server: Arc<Server>,
    route: &'static Route,
    head: Arc<request::Parts>,
    mut body: Bytes,
    mut estimate: f64,
) -> Result<Response> {
    let deadline = server.config.work_timeout(&server.limits);
    loop {
        let queue = server.admission.queue_for(estimate);
        let worker = queue.enter(server.admission.patience).await?;
        let attempt = Arc::new(Attempt::queued(&server, queue));
        let mut cancel = CancelOnDrop(Some(attempt.clone()));
        let (sender, mut parts) = mpsc::channel(8);
        // The long queue is the last stop, so there the body can be freed as soon as it has been read.
        let is_last_stop = std::ptr::eq(queue, &server.admission.long);
        let sent = if is_last_stop { std::mem::take(&mut body) } else { body.clone() };
        let job = Job { server: server.clone(), route, head: head.clone(), attempt: attempt.clone(), estimate, sender };
        let span = tracing::Span::current();
        tokio::task::spawn_blocking(move || span.in_scope(|| job.run(sent, worker)));
        let late = |_| {
            Code::Timeout.because(format!(
                "The work was stopped after {} seconds (--work-timeout). Ask for less.",
                deadline.as_secs_f64()
            ))
        };
        match (timeout(deadline, parts.recv()).await.map_err(late)?, attempt.outgrown()) {
            (Some(_), Some(larger)) => estimate = larger,
            (Some(Part::Last(format, bytes)), None) => return Ok(respond(format, bytes.into())),
            (Some(Part::More(format, bytes)), None) => {
                cancel.0 = None;
                return Ok(respond(format, Body::new(Parts { first: Some(bytes), rest: Some(parts) })));
            }
            (Some(Part::Failed(error)), None) => return Err(error),
            (None, _) => return Err(crashed()),
        }
    }
}

struct Job {
    server: Arc<Server>,
    route: &'static Route,
    head: Arc<request::Parts>,
    attempt: Arc<Attempt>,
    estimate: f64,
    sender: mpsc::Sender<Part>,
}

impl Job {
    fn run(self, body: Bytes, worker: OwnedSemaphorePermit) {
        let (budget, mut worker) = (Budget::new(&self.server.limits, &*self.attempt), Some(worker));
        let mut deadline = None;
        let mut send = |part: Part| {
            // From here on the client sets the pace, and a slow one must not hold a worker.
            worker = None;
            let deadline = *deadline
                .get_or_insert_with(|| Instant::now() + self.server.config.write_timeout * WRITE_TIMEOUTS_FOR_A_REPLY);
            let sent = Handle::current().block_on(timeout_at(deadline, self.sender.send(part)));
            sent.ok().and_then(Result::ok).ok_or_else(|| Code::Timeout.because("The reply was not read."))
        };
        let answer = self
            .server
            .admission
            .on_threads_for(self.estimate, || (self.route.answer)(call(&self.server, &self.head, body), &budget));
        let last = answer.and_then(|answer| {
            let mut sink = |bytes| send(Part::More(answer.format(), bytes));
            let mut out = Out::in_parts(&mut sink);
            answer.write(&budget, &mut out)?;
            Ok(Part::Last(answer.format(), out.finish()?))
        });
        drop(send(last.unwrap_or_else(Part::Failed)));
    }
}
