//! The service around the routes: listening, admission, keys, metrics and shutdown.

mod admission;
mod body;
mod config;
mod connection;
mod handler;
mod key;
mod layers;
mod listen;
mod logging;
mod metrics;
mod pages;
mod reply;

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{Method, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, get, on};

pub use config::Config;
pub use listen::serve;

use crate::api::{ROUTES, Route};
use crate::budget::Limits;
use crate::error::{Code, Error, listed, name_of, nearest, quoted};
use admission::Admission;
use key::Key;
use metrics::Metrics;

/// The paths that are not [`ROUTES`].
const OTHER_PATHS: [&str; 5] = ["/", "/health", "/metrics", "/openapi.yaml", "/docs"];

fn known_paths() -> impl Iterator<Item = &'static str> {
    ROUTES.iter().map(|route| route.path).chain(OTHER_PATHS)
}

/// What all requests share.
pub struct Server {
    config: Config,
    limits: Limits,
    key: Key,
    admission: Admission,
    metrics: Metrics,
}

impl Server {
    pub fn new(config: Config, limits: Limits) -> Arc<Self> {
        Arc::new(Self {
            key: Key::new(&config),
            admission: Admission::new(&config, &limits),
            metrics: Metrics::new(),
            config,
            limits,
        })
    }

    /// The routes, without the layers that only a listening server needs.
    pub fn router(self: &Arc<Self>) -> Router {
        self.router_with(ROUTES)
    }

    fn router_with(self: &Arc<Self>, routes: &'static [Route]) -> Router {
        let mut router = Router::new()
            .route("/health", get(|| async { ([(header::CONTENT_TYPE, "application/json")], "{\"status\":\"ok\"}\n") }))
            .route("/metrics", get(metrics::export))
            .merge(pages::router());
        for route in routes {
            let methods = if route.takes_get { MethodFilter::POST.or(MethodFilter::GET) } else { MethodFilter::POST };
            for format in (route.formats)().into_iter().map(Some).chain([None]) {
                let path = format.map_or(route.path.into(), |format| format!("{}.{}", route.path, name_of(format)));
                let handle = move |State(server), request: Request| handler::handle(server, route, format, request);
                router = router.route(&path, on(methods, handle));
            }
        }
        router.fallback(not_found).method_not_allowed_fallback(wrong_method).with_state(self.clone())
    }
}

async fn not_found(uri: Uri) -> Error {
    if let Some(route) = Route::at(uri.path()) {
        let suffixes = listed((route.formats)().into_iter().map(|format| format!(".{}", name_of(format))), "or");
        return Code::NotFound.because(format!("There is no route {}. It may end in {suffixes}.", quoted(uri.path())));
    }
    let advice = nearest(uri.path(), known_paths())
        .filter(|path| *path != "/")
        .or_else(|| known_paths().find(|known| known.len() > 6 && uri.path().starts_with(&known[..6])));
    let advice = advice.map_or("The routes are listed at /docs.".into(), |path| format!("Did you mean {path}?"));
    Code::NotFound.because(format!("There is no route {}. {advice}", quoted(uri.path())))
}

async fn wrong_method(method: Method, uri: Uri) -> Response {
    let advice = match Route::at(uri.path()) {
        Some(route) if route.takes_get => "Use POST or GET.",
        Some(_) => "Use POST: answers and secrets do not belong in a URL.",
        None => "Use GET.",
    };
    Code::MethodNotAllowed
        .because(format!("{} does not take {}. {advice}", quoted(uri.path()), quoted(method.as_str())))
        .into_response()
}
