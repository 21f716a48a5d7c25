//! Routes that read a match.

use actix_web::{HttpResponse, get, http::header};
use herald_domain::rebellion::{MatchUpdate, Record};
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    budget::Who,
    error::Result,
    http::{
        Routes,
        answer::{Answer, ok, tagged},
        extract::{LastEventId, Path, Query},
        sse::{self, Heartbeat},
    },
    services::{
        Page, Paging,
        matches::{self, HistoryItem, MatchDetail},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(get_match).service(list_match_history).service(export_match);
    routes.service(follow_match);
}

/// Get a match
///
/// With a seat token, `you` has that player's hand and legal moves. Until an online match is over, staff see no more
/// of its cards than a spectator.
#[utoipa::path(tag = "Matches", security((), ("bearer" = [])), responses(
    (status = OK, description = "The match.", body = MatchDetail, headers(("ETag" = String))),
))]
#[get("/matches/{id}")]
async fn get_match(app: App, caller: Caller, id: Path<Uuid>) -> Answer<MatchDetail> {
    let detail = matches::get(&app, &caller, id.0.into()).await?;
    tagged(detail.view.version.into(), detail)
}

/// List a match's history
///
/// Every event, oldest first, with who caused it and what a correction overruled. Cards that are a secret from you are
/// null.
#[utoipa::path(tag = "Matches", security((), ("bearer" = [])), params(Paging), responses(
    (status = OK, description = "One page.", body = Page<HistoryItem>),
))]
#[get("/matches/{id}/history")]
async fn list_match_history(app: App, caller: Caller, id: Path<Uuid>, paging: Paging) -> Answer<Page<HistoryItem>> {
    ok(matches::history(&app, &caller, id.0.into(), &paging).await?)
}

/// Export a match
///
/// The record with all corrections applied, as a request for `POST /v1/rebellion/replay`.
#[utoipa::path(tag = "Matches", security((), ("bearer" = [])), responses(
    (status = OK, description = "The record.", body = Record),
    (status = CONFLICT, description = "`match_has_secrets`"),
))]
#[get("/matches/{id}/record")]
async fn export_match(app: App, caller: Caller, id: Path<Uuid>) -> Answer<Record> {
    ok(matches::record(&app, &caller, id.0.into()).await?)
}

/// Follow a match
///
/// Server-Sent Events, one for each version, from the first or from after `Last-Event-ID`. The stream closes when an
/// online match is finished or any match is void.
#[utoipa::path(tag = "Matches", security((), ("bearer" = [])), params(LastEventId, Heartbeat), responses(
    (status = OK, description = "The stream.", content_type = "text/event-stream", body = MatchUpdate),
    (status = NO_CONTENT, description = "The stream has closed, and you have its last event. `EventSource` then stops."),
))]
#[get("/matches/{id}/stream")]
async fn follow_match(
    app: App,
    caller: Caller,
    id: Path<Uuid>,
    after: LastEventId,
    heartbeat: Query<Heartbeat>,
    who: Who,
) -> Result<HttpResponse> {
    Ok(match matches::follow(&app, &caller, id.0.into(), after.0.unwrap_or(0)).await? {
        Some(follower) => sse::send(&app, who, heartbeat.0, follower)?,
        None => HttpResponse::NoContent().insert_header((header::CACHE_CONTROL, "no-store")).finish(),
    })
}
