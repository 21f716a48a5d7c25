//! Routes for a tournament as a whole.

use actix_web::{HttpResponse, delete, get, patch, post};
use herald_domain::tournament::{FormatQuestion, FormatSuggestion};
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    error::Result,
    http::{
        Routes,
        answer::{Answer, created, no_content, ok, tagged, tagged_json},
        extract::{Json, Path, Query},
    },
    services::{
        Done, IfMatch, Once, Page, Paging,
        tournaments::{
            self, Closing, NewTournament, TournamentChange, TournamentFilter, TournamentSummary, TournamentView,
        },
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(suggest_tournament_format).service(create_tournament).service(list_tournaments);
    routes.service(get_tournament).service(change_tournament).service(delete_tournament);
    routes.service(close_tournament).service(reopen_tournament);
}

/// Suggest a format
///
/// Stages that fit a head count and the time at hand. It stores nothing and needs no account.
#[utoipa::path(tag = "Tournaments", responses(
    (status = OK, description = "The format.", body = FormatSuggestion),
))]
#[post("/tournament-formats")]
async fn suggest_tournament_format(question: Json<FormatQuestion>) -> Answer<FormatSuggestion> {
    ok(tournaments::suggest(&question)?)
}

/// Create a tournament
///
/// With only a name and up to six entrants, it is one private table in `cards` mode. Entrants need no account.
/// With `copy_of` it starts as a copy of another.
#[utoipa::path(tag = "Tournaments", security(("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The tournament.", body = TournamentView),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[post("/tournaments")]
async fn create_tournament(
    app: App,
    caller: Caller,
    once: Once,
    new: Json<NewTournament>,
) -> Answer<Done<TournamentView>> {
    created(tournaments::create(&app, &caller, &once, new.0).await?)
}

/// List tournaments
///
/// Those that you own or are staff of, newest first. With `public`, or without a credential, the public ones. It
/// lists those of one `game`.
#[utoipa::path(tag = "Tournaments", security((), ("bearer" = [])), params(TournamentFilter, Paging), responses(
    (status = OK, description = "A page of tournaments.", body = Page<TournamentSummary>),
))]
#[get("/tournaments")]
async fn list_tournaments(
    app: App,
    caller: Caller,
    filter: Query<TournamentFilter>,
    paging: Paging,
) -> Answer<Page<TournamentSummary>> {
    ok(tournaments::list(&app, &caller, filter.0, &paging).await?)
}

/// Get a tournament
///
/// Its settings, entrants and latest round, and warnings about anything that may need a decision.
#[utoipa::path(tag = "Tournaments", security((), ("bearer" = [])), responses(
    (status = OK, description = "The tournament.", body = TournamentView, headers(("ETag" = String))),
))]
#[get("/tournaments/{id}")]
async fn get_tournament(app: App, caller: Caller, id: Path<Uuid>) -> Result<HttpResponse> {
    Ok(tagged_json(tournaments::get_json(&app, &caller, id.0.into()).await?))
}

/// Change a tournament
///
/// Settings can change while it runs, except those that played rounds rest on. To end a stage early, lower its
/// `rounds`.
#[utoipa::path(tag = "Tournaments", security(("bearer" = [])), params(IfMatch), responses(
    (status = OK, description = "The tournament.", body = TournamentView, headers(("ETag" = String))),
    (status = CONFLICT, description = "`setting_frozen`, `limit_reached`"),
))]
#[patch("/tournaments/{id}")]
async fn change_tournament(
    app: App,
    caller: Caller,
    if_match: IfMatch,
    id: Path<Uuid>,
    change: Json<TournamentChange>,
) -> Answer<TournamentView> {
    let tournament = tournaments::change(&app, &caller, &if_match, id.0.into(), change.0).await?;
    tagged(tournament.version, tournament)
}

/// Delete a tournament
///
/// Its log, its matches and its part in the ratings go with it, for good. Only the owner can.
#[utoipa::path(tag = "Tournaments", security(("bearer" = [])), params(IfMatch), responses(
    (status = NO_CONTENT, description = "It is deleted."),
))]
#[delete("/tournaments/{id}")]
async fn delete_tournament(app: App, caller: Caller, if_match: IfMatch, id: Path<Uuid>) -> Result<HttpResponse> {
    tournaments::delete(&app, &caller, &if_match, id.0.into()).await?;
    no_content()
}

/// Close a tournament
///
/// Ends it with the standings as they are. One whose last result is in finishes by itself and needs no closing.
#[utoipa::path(tag = "Tournaments", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The tournament.", body = TournamentView),
    (status = CONFLICT, description = "`tables_still_playing`"),
))]
#[post("/tournaments/{id}/close")]
async fn close_tournament(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    closing: Json<Closing>,
) -> Answer<Done<TournamentView>> {
    ok(tournaments::close(&app, &caller, &once, id.0.into(), closing.0).await?)
}

/// Reopen a tournament
///
/// Takes back a closing. Abandoned tables stay so.
#[utoipa::path(tag = "Tournaments", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The tournament.", body = TournamentView),
))]
#[post("/tournaments/{id}/reopen")]
async fn reopen_tournament(app: App, caller: Caller, once: Once, id: Path<Uuid>) -> Answer<Done<TournamentView>> {
    ok(tournaments::reopen(&app, &caller, &once, id.0.into()).await?)
}
