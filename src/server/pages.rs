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

/// A file in `web`, which is served under the same path.
macro_rules! served {
    ($path:literal, $media_type:expr) => {
        (concat!("/", $path), $media_type, include_str!(concat!("../../web/", $path)))
    };
}

/// Each file's path, media type and text.
const FILES: &[(&str, &str, &str)] = &[
    ("/", HTML, include_str!("../../web/playground/index.html")),
    ("/teach", HTML, include_str!("../../web/teach/index.html")),
    ("/teach/", HTML, include_str!("../../web/teach/index.html")),
    served!("playground/address.js", SCRIPT),
    served!("playground/api.js", SCRIPT),
    served!("playground/connection.js", SCRIPT),
    served!("playground/data.js", SCRIPT),
    served!("playground/dom.js", SCRIPT),
    served!("playground/errors.js", SCRIPT),
    served!("playground/fields.js", SCRIPT),
    served!("playground/files.js", SCRIPT),
    served!("playground/grid.js", SCRIPT),
    served!("playground/icon.svg", "image/svg+xml"),
    served!("playground/loop.js", SCRIPT),
    served!("playground/main.js", SCRIPT),
    served!("playground/map.js", SCRIPT),
    served!("playground/optimizers.js", SCRIPT),
    served!("playground/page.css", STYLE),
    served!("playground/player.js", SCRIPT),
    served!("playground/practice.js", SCRIPT),
    served!("playground/presets.js", SCRIPT),
    served!("playground/problem.js", SCRIPT),
    served!("playground/query.js", SCRIPT),
    served!("playground/race.js", SCRIPT),
    served!("playground/replies.js", SCRIPT),
    served!("playground/scale.js", SCRIPT),
    served!("playground/share.js", SCRIPT),
    served!("playground/slider.js", SCRIPT),
    served!("playground/solution.js", SCRIPT),
    served!("playground/stage.css", STYLE),
    served!("playground/stage.js", SCRIPT),
    served!("playground/start.js", SCRIPT),
    served!("playground/state.js", SCRIPT),
    served!("playground/store.js", SCRIPT),
    served!("playground/tour.js", SCRIPT),
    served!("playground/views.js", SCRIPT),
    served!("teach/grading.js", SCRIPT),
    served!("teach/handout.js", SCRIPT),
    served!("teach/main.js", SCRIPT),
    served!("teach/page.css", STYLE),
    served!("teach/questions.js", SCRIPT),
    served!("teach/results.js", SCRIPT),
    served!("teach/state.js", SCRIPT),
    ("/docs", HTML, include_str!("../../web/docs/index.html")),
    ("/docs/", HTML, include_str!("../../web/docs/index.html")),
    served!("docs/page.css", STYLE),
    served!("docs/start.js", SCRIPT),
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
