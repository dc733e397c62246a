//! The pages and files that are built into the program.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::body::Body;
use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use super::Server;
use crate::api::openapi;
use crate::error::{Code, Result};

/// A page loads nothing from another host, and runs no script but its own files.
const PAGE_POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'";

const HTML: &str = "text/html; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";

/// A file of the playground, which is served under the same name.
macro_rules! playground {
    ($name:literal, $media_type:expr) => {
        (concat!("/playground/", $name), $media_type, include_str!(concat!("../../web/playground/", $name)))
    };
}

/// Each file's path, media type and text.
const FILES: &[(&str, &str, &str)] = &[
    ("/", HTML, include_str!("../../web/playground/index.html")),
    playground!("api.js", SCRIPT),
    playground!("dom.js", SCRIPT),
    playground!("errors.js", SCRIPT),
    playground!("file.js", SCRIPT),
    playground!("icon.svg", "image/svg+xml"),
    playground!("main.js", SCRIPT),
    playground!("optimizers.js", SCRIPT),
    playground!("page.css", STYLE),
    playground!("player.js", SCRIPT),
    playground!("practice.js", SCRIPT),
    playground!("presets.js", SCRIPT),
    playground!("problem.js", SCRIPT),
    playground!("scale.js", SCRIPT),
    playground!("share.js", SCRIPT),
    playground!("slider.js", SCRIPT),
    playground!("solution.js", SCRIPT),
    playground!("stage.css", STYLE),
    playground!("stage.js", SCRIPT),
    playground!("state.js", SCRIPT),
    playground!("tour.js", SCRIPT),
    playground!("views.js", SCRIPT),
    ("/docs", HTML, include_str!("../../web/docs/index.html")),
    ("/docs/", HTML, include_str!("../../web/docs/index.html")),
    ("/docs/page.css", STYLE, include_str!("../../web/docs/page.css")),
    ("/docs/start.js", SCRIPT, include_str!("../../web/docs/start.js")),
];

fn file(media_type: &str, body: impl Into<Body>) -> Response {
    // The files of a page belong together, so none may come from an older version's cache.
    (
        [
            (header::CONTENT_TYPE, media_type),
            (header::CONTENT_SECURITY_POLICY, PAGE_POLICY),
            (header::CACHE_CONTROL, "no-cache"),
        ],
        body.into(),
    )
        .into_response()
}

async fn swagger_file(Path(name): Path<String>) -> Result<Response> {
    let found = utoipa_swagger_ui::serve(&name, Arc::new("/openapi.yaml".into()))
        .ok()
        .flatten()
        .filter(|_| name.starts_with("swagger-ui"));
    found
        .map(|found| file(&found.content_type, found.bytes))
        .ok_or_else(|| Code::NotFound.because("There is no such file. The page is at /docs."))
}

pub fn router() -> Router<Arc<Server>> {
    static DESCRIPTION: LazyLock<String> = LazyLock::new(openapi::yaml);
    let router = Router::new()
        .route("/openapi.yaml", get(|| async { file("application/yaml", DESCRIPTION.as_str()) }))
        .route("/docs/{name}", get(swagger_file));
    FILES.iter().fold(router, |router, &(path, media_type, text)| {
        router.route(path, get(move || async move { file(media_type, text) }))
    })
}
