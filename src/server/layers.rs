//! What wraps every request: an id, a line in the log, metrics, CORS, compression, and a net under panics.

use std::convert::Infallible;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use axum::Router;
use axum::body::{Body, HttpBody};
use axum::http::{HeaderName, HeaderValue, Method, Request, Response, StatusCode, header};
use axum::response::IntoResponse;
use bytes::Bytes;
use tower::{Service, ServiceBuilder};
use tower_http::CompressionLevel;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::{NotForContentType, Predicate, SizeAbove};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};
use tower_http::trace::TraceLayer;
use tracing::Span;

use super::reply::crashed;
use super::{Server, known_paths};
use crate::api::Route;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// The caller's id, if it is safe to log; otherwise one that no other request or replica has.
fn request_id(given: Option<&HeaderValue>) -> HeaderValue {
    static NEXT: LazyLock<AtomicU64> = LazyLock::new(|| (RandomState::new().hash_one(0) >> 1).into());
    let is_plain = |id: &&HeaderValue| {
        (1..=128).contains(&id.len())
            && id.as_bytes().iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_.:".contains(byte))
    };
    given.filter(is_plain).cloned().unwrap_or_else(|| NEXT.fetch_add(1, Relaxed).into())
}

/// All that the log may say of a request. Its query, its body and an unknown path are the caller's text, and may hold a secret.
#[derive(Clone)]
struct Label {
    method: Method,
    route: &'static str,
    id: HeaderValue,
}

impl Label {
    fn attach(mut request: Request<Body>) -> Request<Body> {
        let path = request.uri().path();
        let route = known_paths().find(|known| *known == path).or_else(|| Some(Route::at(path)?.path));
        let id = request_id(request.headers().get(REQUEST_ID));
        let label = Self { method: request.method().clone(), route: route.unwrap_or("other"), id };
        request.extensions_mut().insert(label);
        request
    }

    /// It is at the level of the events inside a request, and so costs nothing while they are off.
    fn span(&self) -> Span {
        tracing::debug_span!("request", route = self.route, id = self.id.to_str().ok())
    }

    fn log(&self, status: StatusCode, took: Duration) {
        let Self { method, route, id } = self;
        let ms = took.as_micros() as f64 / 1e3;
        tracing::info!(%method, route, status = status.as_u16(), ms, id = id.to_str().ok(), "answered");
    }
}

fn cors(server: &Server) -> CorsLayer {
    let origins = &server.config.cors_origin;
    let is_open = origins.is_empty() || origins.iter().any(|origin| origin == "*");
    let vary = [header::ACCEPT].into_iter().chain((!is_open).then_some(header::ORIGIN));
    CorsLayer::new()
        .allow_origin(if is_open { AllowOrigin::any() } else { AllowOrigin::list(origins.iter().cloned()) })
        .allow_methods([Method::GET, Method::POST])
        // A wildcard would not cover Authorization.
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([REQUEST_ID, header::RETRY_AFTER, header::CONTENT_DISPOSITION])
        .max_age(Duration::from_secs(7200))
        .vary(vary.collect::<Vec<_>>())
}

/// CORS stands outside all that can fail, or a browser could not read an error.
pub fn wrap(
    server: &Arc<Server>,
    router: Router,
) -> impl Service<
    Request<Body>,
    Response = Response<impl HttpBody<Data = Bytes, Error: Into<axum::BoxError>> + Send + use<>>,
    Error = Infallible,
    Future: Send,
> + Clone
+ Send
+ use<> {
    let compresses = SizeAbove::new(1024).and(NotForContentType::const_new("application/zip"));
    let inner = ServiceBuilder::new()
        .layer(cors(server))
        .layer(CompressionLayer::new().quality(CompressionLevel::Fastest).compress_when(compresses))
        .layer(CatchPanicLayer::custom(|_| crashed().into_response()))
        .service(router);
    // A router is always ready, and so are the layers around it.
    let inner = Arc::new(inner);
    let stamped = tower::service_fn(move |mut request: Request<Body>| {
        let label = request.extensions_mut().remove::<Label>();
        let responding = (*inner).clone().call(request);
        async move {
            let mut response = responding.await?;
            response.headers_mut().extend(label.as_ref().map(|label| (REQUEST_ID, label.id.clone())));
            response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
            label.map(|label| response.extensions_mut().insert(label));
            Ok(response)
        }
    });
    let server = server.clone();
    let trace = TraceLayer::new_for_http()
        .make_span_with(|request: &Request<Body>| request.extensions().get().map_or(Span::none(), Label::span))
        .on_request(())
        .on_response(move |response: &Response<_>, took: Duration, _: &Span| {
            if let Some(label) = response.extensions().get::<Label>() {
                server.metrics.count(label.route, response.status(), took);
                label.log(response.status(), took);
            }
        })
        .on_body_chunk(())
        .on_eos(())
        .on_failure(());
    ServiceBuilder::new().map_request(Label::attach).layer(trace).service(stamped)
}

#[cfg(test)]
mod tests {
    use http_body_util::BodyExt;
    use tower::ServiceExt;

    use super::*;
    use crate::api::ROUTES;
    use crate::budget::Cost;
    use crate::server::Config;

    #[tokio::test]
    async fn a_panic_is_a_500_in_the_usual_form_and_the_server_lives() {
        let in_place = Route { path: "/in-place", answer: |_, _| panic!("on purpose"), ..ROUTES[0] };
        let queued = Route {
            path: "/queued",
            answer: |_, budget| budget.spend(Cost::time(1e9)).map(|()| panic!("on purpose")),
            ..ROUTES[0]
        };
        let (config, limits) = Config::from_flags(["--workers", "1"]).unwrap();
        let server = Server::new(config, limits);
        let service = wrap(&server, server.router_with(vec![in_place, queued].leak()));
        for (path, status) in [("/in-place", 500), ("/queued", 500), ("/queued", 500), ("/health", 200)] {
            let response = service.clone().oneshot(Request::get(path).body(Body::empty()).unwrap()).await.unwrap();
            assert_eq!(
                (response.status().as_u16(), &response.headers()["access-control-allow-origin"]),
                (status, &HeaderValue::from_static("*"))
            );
            let body = response.into_body().collect().await.ok().unwrap().to_bytes();
            assert_eq!(str::from_utf8(&body).unwrap().contains(r#""code":"internal""#), status == 500);
        }
    }
}
