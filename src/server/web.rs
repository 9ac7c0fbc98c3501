//! The game for browsers, as the static files that `scripts/web` builds.

use std::path::{Path, PathBuf};

use axum::{
    body::Body,
    extract::Request,
    http::{HeaderValue, StatusCode, header},
    response::{Html, IntoResponse, Response},
};
use tower_http::services::ServeDir;

use crate::online::protocol::Code;

pub fn holds_the_game(folder: &Path) -> bool {
    folder.join("index.html").is_file()
}

/// The folder `web` that a download has beside the program.
pub fn beside_the_program() -> Option<PathBuf> {
    let folder =
        std::env::current_exe().and_then(std::fs::canonicalize).ok()?.with_file_name("web");
    holds_the_game(&folder).then_some(folder)
}

/// Answers whatever no other route does.
pub async fn serve(folder: Option<&Path>, request: Request) -> Response {
    let missing = || Code::NotFound.because("there is no such route").into_response();
    let path = request.uri().path();
    let Some(folder) = folder else {
        return if path == "/" {
            Html(include_str!("index.html")).into_response()
        } else {
            missing()
        };
    };
    // A folder is named after the hash of its files, so those never change.
    let caching = if path.starts_with("/v-") { "max-age=31536000, immutable" } else { "no-cache" };
    match ServeDir::new(folder).try_call(request).await {
        Ok(mut file) if file.status() != StatusCode::NOT_FOUND => {
            file.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static(caching));
            file.map(Body::new)
        }
        _ => missing(),
    }
}
