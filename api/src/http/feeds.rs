//! Routes for following a tournament, a season or a study: as a stream, or by polling.

use actix_web::{HttpResponse, get};
use herald_domain::tournament::TournamentEvent;
use serde::Deserialize;
use utoipa::IntoParams;
use uuid::Uuid;

use super::{
    Routes,
    answer::{Answer, ok},
    extract::{LastEventId, Path, Query},
    sse::{self, Heartbeat},
};
use crate::{
    app::App,
    auth::Caller,
    budget::Who,
    error::Result,
    services::{
        Page, Paging,
        dominion::StudyEvent,
        feeds::{self, Entry, Kind, Logged},
        seasons::SeasonEvent,
    },
};

pub fn tournament_routes(routes: &mut Routes) {
    routes.service(follow_tournament).service(list_tournament_events);
}

pub fn season_routes(routes: &mut Routes) {
    routes.service(follow_season).service(list_season_events);
}

pub fn study_routes(routes: &mut Routes) {
    routes.service(follow_study).service(list_study_events);
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct After {
    /// Only events after this sequence number. To poll, send the last one that you have.
    #[param(value_type = Option<u64>, maximum = 4_294_967_295_u32)]
    after: Option<u32>,
}

/// Unlike other queries it ignores what it does not know, as this route always has.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Concerning {
    /// Only the events about this entrant, their table or everyone. Lists of tables and entrants in them are cut down
    /// to this entrant's own. `penalty_revoked` goes to everyone.
    entrant_id: Option<Uuid>,
}

/// Follow a tournament
///
/// Server-Sent Events: every event so far, and then each as it happens. An event's `id` is its sequence number, and
/// a reader that resumes from it misses and repeats nothing.
#[utoipa::path(tag = "Events", security((), ("bearer" = [])), params(LastEventId, Heartbeat, Concerning), responses(
    (status = OK, description = "The stream.", content_type = "text/event-stream", body = Logged<TournamentEvent>),
))]
#[get("/tournaments/{id}/stream")]
async fn follow_tournament(
    app: App,
    caller: Caller,
    id: Path<Uuid>,
    last: LastEventId,
    heartbeat: Query<Heartbeat>,
    who: Who,
    only: Query<Concerning>,
) -> Result<HttpResponse> {
    let after = last.0.unwrap_or(0);
    let follower = match only.0.entrant_id {
        Some(entrant) => feeds::follow_entrant(&app, &caller, id.0, entrant, after).await?,
        None => feeds::follow(&app, &caller, Kind::Tournament, id.0, after).await?,
    };
    sse::send(&app, who, heartbeat.0, follower)
}

/// List a tournament's events
///
/// The same events as the stream has, oldest first, for a client that polls.
#[utoipa::path(tag = "Events", security((), ("bearer" = [])), params(After, Paging), responses(
    (status = OK, description = "The events.", body = Page<Logged<TournamentEvent>>),
))]
#[get("/tournaments/{id}/events")]
async fn list_tournament_events(
    app: App,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<After>,
    paging: Paging,
) -> Answer<Page<Entry>> {
    ok(feeds::page(&app, &caller, Kind::Tournament, id.0, query.0.after.unwrap_or(0).into(), &paging).await?)
}

/// Follow a study
///
/// Server-Sent Events, as for a tournament: every event so far, and then each as it happens.
#[utoipa::path(tag = "Events", security((), ("bearer" = [])), params(LastEventId, Heartbeat), responses(
    (status = OK, description = "The stream.", content_type = "text/event-stream", body = Logged<StudyEvent>),
))]
#[get("/dominion/studies/{id}/stream")]
async fn follow_study(
    app: App,
    caller: Caller,
    id: Path<Uuid>,
    last: LastEventId,
    heartbeat: Query<Heartbeat>,
    who: Who,
) -> Result<HttpResponse> {
    sse::send(&app, who, heartbeat.0, feeds::follow(&app, &caller, Kind::Study, id.0, last.0.unwrap_or(0)).await?)
}

/// List a study's events
///
/// The same events as the stream has, oldest first, for a client that polls.
#[utoipa::path(tag = "Events", security((), ("bearer" = [])), params(After, Paging), responses(
    (status = OK, description = "The events.", body = Page<Logged<StudyEvent>>),
))]
#[get("/dominion/studies/{id}/events")]
async fn list_study_events(
    app: App,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<After>,
    paging: Paging,
) -> Answer<Page<Entry>> {
    ok(feeds::page(&app, &caller, Kind::Study, id.0, query.0.after.unwrap_or(0).into(), &paging).await?)
}

/// Follow a season
///
/// Server-Sent Events, as for a tournament: every event so far, and then each as it happens. Its tournaments have
/// streams of their own.
#[utoipa::path(tag = "Events", security((), ("bearer" = [])), params(LastEventId, Heartbeat), responses(
    (status = OK, description = "The stream.", content_type = "text/event-stream", body = Logged<SeasonEvent>),
))]
#[get("/seasons/{id}/stream")]
async fn follow_season(
    app: App,
    caller: Caller,
    id: Path<Uuid>,
    last: LastEventId,
    heartbeat: Query<Heartbeat>,
    who: Who,
) -> Result<HttpResponse> {
    sse::send(&app, who, heartbeat.0, feeds::follow(&app, &caller, Kind::Season, id.0, last.0.unwrap_or(0)).await?)
}

/// List a season's events
///
/// The same events as the stream has, oldest first, for a client that polls.
#[utoipa::path(tag = "Events", security((), ("bearer" = [])), params(After, Paging), responses(
    (status = OK, description = "The events.", body = Page<Logged<SeasonEvent>>),
))]
#[get("/seasons/{id}/events")]
async fn list_season_events(
    app: App,
    caller: Caller,
    id: Path<Uuid>,
    query: Query<After>,
    paging: Paging,
) -> Answer<Page<Entry>> {
    ok(feeds::page(&app, &caller, Kind::Season, id.0, query.0.after.unwrap_or(0).into(), &paging).await?)
}
