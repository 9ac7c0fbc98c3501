//! What the server answers over HTTP.

use std::{str::FromStr, sync::Arc};

use axum::{
    Extension, Json, Router,
    extract::{self, Path, State, WebSocketUpgrade},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use serde_json::json;

use super::{
    Shared,
    limits::Limits,
    listener::Caller,
    queries::{self, Asker},
    socket, web,
};
use crate::online::protocol::{Answer, Code, GameFilter, Query, Refusal, SOCKET_PATH};

pub const HEALTH: &str = "/healthz";

type Server = State<Arc<Shared>>;
type Reply = Result<Response, Refusal>;

pub fn router(shared: Arc<Shared>) -> Router {
    Router::new()
        .route(SOCKET_PATH, get(upgrade))
        .route(HEALTH, get(health))
        .route("/metrics", get(metrics))
        .route("/api/rooms", get(rooms))
        .route("/api/games", get(games))
        .route("/api/games/{id}", get(record))
        .route("/api/players/{name}", get(player))
        .route("/api/leaderboards/{rules}", get(leaderboard))
        .route("/api/arena/{rules}", get(arena))
        .route("/api/arena/{rules}/{name}", get(download))
        .fallback(page)
        .with_state(shared)
}

async fn page(State(shared): Server, request: extract::Request) -> Response {
    web::serve(shared.web.as_deref(), request).await
}

pub fn status_of(refusal: &Refusal) -> StatusCode {
    match refusal.code {
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::Forbidden => StatusCode::FORBIDDEN,
        Code::TooMany => StatusCode::TOO_MANY_REQUESTS,
        Code::Storage => StatusCode::SERVICE_UNAVAILABLE,
        _ => StatusCode::BAD_REQUEST,
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (status_of(&self), Json(self)).into_response()
    }
}

/// Browsers say which site's page is calling, and other programs say nothing.
fn is_welcome(headers: &HeaderMap, limits: &Limits) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let (origin, host) = (
        origin.to_str().unwrap_or_default(),
        headers.get(header::HOST).and_then(|host| host.to_str().ok()),
    );
    // Our client calls this machine by its number, whatever the page's address calls it.
    let spelled = |site: &str| match site.to_lowercase().strip_prefix("localhost:") {
        Some(port) => format!("127.0.0.1:{port}"),
        None => site.to_lowercase(),
    };
    let is_own = origin
        .split_once("://")
        .zip(host)
        .is_some_and(|((_, site), host)| spelled(site) == spelled(host));
    is_own
        || limits
            .origin
            .iter()
            .any(|allowed| allowed.trim_end_matches('/').eq_ignore_ascii_case(origin))
}

async fn upgrade(
    State(shared): Server,
    Extension(caller): Extension<Caller>,
    headers: HeaderMap,
    socket: WebSocketUpgrade,
) -> Reply {
    if !is_welcome(&headers, &shared.gate.limits) {
        return Err(Code::Forbidden.because(
            "pages of that site may not connect; the operator can allow it with --origin",
        ));
    }
    // JSON may take two bytes for each of an agent file's.
    let most = 2 * shared.gate.limits.agent_bytes() + socket::MOST_BYTES;
    let socket = socket
        .read_buffer_size(1 << 10)
        .write_buffer_size(0)
        .max_message_size(most)
        .max_frame_size(most);
    Ok(socket.on_upgrade(async move |socket| {
        socket::converse(socket, shared, caller.source).await;
        drop(caller);
    }))
}

async fn health(State(shared): Server) -> Reply {
    match shared.store.status().await?.fault {
        Some(fault) => Err(Code::Storage.because(fault)),
        None => Ok("ok\n".into_response()),
    }
}

async fn metrics(State(shared): Server) -> Reply {
    let status = shared.store.status().await?;
    let totals = status.totals;
    let all = [
        (
            "connections",
            "WebSockets that are signed in or visiting",
            status.lobby.connections as f64,
        ),
        ("rooms", "Rooms that wait for players", status.rooms as f64),
        ("games", "Games under way", status.games as f64),
        ("moves_total", "Moves and passes since the start", totals.moves as f64),
        ("games_finished_total", "Games that have ended since the start", totals.games as f64),
        ("refusals_total", "Messages of play that were refused", totals.refusals as f64),
        ("commits_total", "Transactions that wrote to the database", totals.commits as f64),
        (
            "commit_seconds_total",
            "The time that their commits took",
            totals.commit_time.as_secs_f64(),
        ),
        ("storage_failures_total", "Transactions that failed", totals.failures as f64),
    ];
    let lines = all.map(|(name, about, value)| {
        let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
        format!("# HELP ur_{name} {about}.\n# TYPE ur_{name} {kind}\nur_{name} {value}\n")
    });
    Ok(([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], lines.concat())
        .into_response())
}

async fn rooms(State(shared): Server) -> Reply {
    Ok(Json(shared.store.status().await?.lobby).into_response())
}

/// A part of a path that cannot be read names nothing that is here.
fn part<T: FromStr<Err: std::fmt::Display>>(text: &str) -> Result<T, Refusal> {
    text.parse().map_err(|why| Code::NotFound.because(why))
}

async fn ask(shared: &Shared, caller: &Caller, query: Query) -> Reply {
    Ok(
        match queries::answer(shared, &Asker { source: caller.source, player: None }, query).await?
        {
            Answer::Record { record } => Json(record).into_response(),
            Answer::Download { file, .. } => file.into_response(),
            answer => {
                let mut fields = json!(answer);
                fields.as_object_mut().map(|fields| fields.shift_remove("kind"));
                Json(fields).into_response()
            }
        },
    )
}

async fn games(
    State(shared): Server,
    Extension(caller): Extension<Caller>,
    extract::Query(filter): extract::Query<GameFilter>,
) -> Reply {
    ask(&shared, &caller, Query::Games(filter)).await
}

async fn record(
    State(shared): Server,
    Extension(caller): Extension<Caller>,
    Path(id): Path<String>,
) -> Reply {
    ask(&shared, &caller, Query::Record { game: part(&id)? }).await
}

async fn player(
    State(shared): Server,
    Extension(caller): Extension<Caller>,
    Path(name): Path<String>,
) -> Reply {
    ask(&shared, &caller, Query::Player { name: part(&name)? }).await
}

async fn leaderboard(
    State(shared): Server,
    Extension(caller): Extension<Caller>,
    Path(rules): Path<String>,
) -> Reply {
    ask(&shared, &caller, Query::Leaderboard { rules: part(&rules)? }).await
}

async fn arena(
    State(shared): Server,
    Extension(caller): Extension<Caller>,
    Path(rules): Path<String>,
) -> Reply {
    ask(&shared, &caller, Query::Arena { rules: part(&rules)? }).await
}

async fn download(
    State(shared): Server,
    Extension(caller): Extension<Caller>,
    Path((rules, name)): Path<(String, String)>,
) -> Reply {
    ask(&shared, &caller, Query::Download { rules: part(&rules)?, name: part(&name)? }).await
}
