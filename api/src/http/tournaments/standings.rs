//! Routes for standings and penalties.

use actix_web::{HttpRequest, HttpResponse, Responder, delete, get, post};
use herald_domain::tournament::Penalty;
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    error::Result,
    http::{
        Routes,
        answer::{Answer, created, no_content, ok, tagged, tagged_json},
        extract::{Json, Path, Query, query_parameter},
    },
    services::{
        Done, Once, Page, Paging,
        tournaments::{self, NewPenalty, PenaltyFilter, Standings, StandingsFilter},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(get_standings).service(give_penalty).service(list_penalties);
    routes.service(revoke_penalty);
}

/// Get the standings
///
/// Placings across stages, with every tie-break. Unlike other lists it comes whole, which is also the fastest, unless
/// `limit` or `cursor` asks for a page.
#[utoipa::path(tag = "Standings", security((), ("bearer" = [])), params(StandingsFilter, Paging), responses(
    (status = OK, description = "The standings.", body = Standings, headers(("ETag" = String))),
))]
#[get("/tournaments/{id}/standings")]
async fn get_standings(
    app: App,
    caller: Caller,
    request: HttpRequest,
    id: Path<Uuid>,
    filter: Query<StandingsFilter>,
    paging: Paging,
) -> Result<HttpResponse> {
    if ["limit", "cursor"].iter().all(|name| query_parameter(&request, name).is_none()) {
        return Ok(tagged_json(tournaments::standings(&app, &caller, id.0.into(), filter.0).await?));
    }
    let page = tournaments::standings_page(&app, &caller, id.0.into(), filter.0, paging).await?;
    Ok(tagged(page.version, page.value)?.respond_to(&request))
}

/// Give a penalty
///
/// Takes points from an entrant in one round. In a knockout it counts against that round's table result.
#[utoipa::path(tag = "Standings", security(("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The penalty.", body = Penalty),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[post("/tournaments/{id}/penalties")]
async fn give_penalty(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    new: Json<NewPenalty>,
) -> Answer<Done<Penalty>> {
    created(tournaments::give_penalty(&app, &caller, &once, id.0.into(), new.0).await?)
}

/// List penalties
///
/// Those in force, oldest first.
#[utoipa::path(tag = "Standings", security((), ("bearer" = [])), params(PenaltyFilter, Paging), responses(
    (status = OK, description = "A page of penalties.", body = Page<Penalty>),
))]
#[get("/tournaments/{id}/penalties")]
async fn list_penalties(
    app: App,
    caller: Caller,
    id: Path<Uuid>,
    filter: Query<PenaltyFilter>,
    paging: Paging,
) -> Answer<Page<Penalty>> {
    ok(tournaments::penalties(&app, &caller, id.0.into(), filter.0.round, paging).await?)
}

/// Revoke a penalty
///
/// Gives the points back. The audit log keeps both steps.
#[utoipa::path(tag = "Standings", security(("bearer" = [])), responses(
    (status = NO_CONTENT, description = "It no longer counts."),
))]
#[delete("/tournaments/{id}/penalties/{number}")]
async fn revoke_penalty(app: App, caller: Caller, path: Path<(Uuid, u32)>) -> Result<HttpResponse> {
    tournaments::revoke_penalty(&app, &caller, path.typed()).await?;
    no_content()
}
