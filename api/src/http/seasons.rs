//! Routes for seasons.

use actix_web::{HttpRequest, HttpResponse, Responder, delete, get, patch, post, put};
use uuid::Uuid;

use super::{
    Routes,
    answer::{Answer, created, no_content, ok, tagged, tagged_json},
    extract::{Json, Path, Query, query_parameter},
    roles::username,
};
use crate::{
    app::App,
    auth::Caller,
    error::Result,
    services::{
        Done, IfMatch, Kind, Member, Once, Page, Paging,
        roles::{self, NewStaffRole},
        seasons::{self, NewSeason, SeasonChange, SeasonFilter, SeasonStandings, SeasonSummary, SeasonView},
        tournaments::{self, TournamentSummary},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(get_season_standings).service(create_season).service(list_seasons).service(get_season);
    routes.service(change_season).service(delete_season).service(list_season_tournaments);
    routes.service(list_season_staff).service(set_season_staff).service(remove_season_staff);
}

/// Create a season
///
/// A tournament joins it by its `season_id`, and gives points once it is finished.
#[utoipa::path(tag = "Seasons", security(("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The season.", body = SeasonView),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[post("/seasons")]
async fn create_season(app: App, caller: Caller, once: Once, new: Json<NewSeason>) -> Answer<Done<SeasonView>> {
    created(seasons::create(&app, &caller, &once, new.0).await?)
}

/// List seasons
///
/// Those that you own or are staff of, newest first. With `public`, or without a credential, the public ones.
#[utoipa::path(tag = "Seasons", security((), ("bearer" = [])), params(SeasonFilter, Paging), responses(
    (status = OK, description = "A page of seasons.", body = Page<SeasonSummary>),
))]
#[get("/seasons")]
async fn list_seasons(
    app: App,
    caller: Caller,
    filter: Query<SeasonFilter>,
    paging: Paging,
) -> Answer<Page<SeasonSummary>> {
    ok(seasons::list(&app, &caller, filter.0, &paging).await?)
}

/// Get a season
///
/// Its points rule, and the defaults for its new tournaments.
#[utoipa::path(tag = "Seasons", security((), ("bearer" = [])), responses(
    (status = OK, description = "The season.", body = SeasonView, headers(("ETag" = String))),
))]
#[get("/seasons/{id}")]
async fn get_season(app: App, caller: Caller, id: Path<Uuid>) -> Answer<SeasonView> {
    let season = seasons::get(&app, &caller, id.0.into()).await?;
    tagged(season.version, season)
}

/// Change a season
///
/// A new points rule holds at once, for tournaments that have finished too.
#[utoipa::path(tag = "Seasons", security(("bearer" = [])), params(IfMatch), responses(
    (status = OK, description = "The season.", body = SeasonView, headers(("ETag" = String))),
))]
#[patch("/seasons/{id}")]
async fn change_season(
    app: App,
    caller: Caller,
    if_match: IfMatch,
    id: Path<Uuid>,
    change: Json<SeasonChange>,
) -> Answer<SeasonView> {
    let season = seasons::change(&app, &caller, &if_match, id.0.into(), change.0).await?;
    tagged(season.version, season)
}

/// Delete a season
///
/// Its tournaments stay, without its staff and webhooks. Only the owner can.
#[utoipa::path(tag = "Seasons", security(("bearer" = [])), params(IfMatch), responses(
    (status = NO_CONTENT, description = "It is deleted."),
))]
#[delete("/seasons/{id}")]
async fn delete_season(app: App, caller: Caller, if_match: IfMatch, id: Path<Uuid>) -> Result<HttpResponse> {
    tournaments::delete_season(&app, &caller, &if_match, id.0.into()).await?;
    no_content()
}

/// Get a season's standings
///
/// Those who share a place split the points that it covers, and the disqualified get none. More first places break a
/// tie, then more second places and so on, among all of a player's results. A correction shows at once. It comes
/// whole, unless `limit` or `cursor` asks for a page.
#[utoipa::path(tag = "Seasons", security((), ("bearer" = [])), params(Paging), responses(
    (status = OK, description = "The standings.", body = SeasonStandings, headers(("ETag" = String))),
))]
#[get("/seasons/{id}/standings")]
async fn get_season_standings(
    app: App,
    caller: Caller,
    request: HttpRequest,
    id: Path<Uuid>,
    paging: Paging,
) -> Result<HttpResponse> {
    if ["limit", "cursor"].iter().all(|name| query_parameter(&request, name).is_none()) {
        return Ok(tagged_json(seasons::standings(&app, &caller, id.0.into()).await?));
    }
    let page = seasons::standings_page(&app, &caller, id.0.into(), &paging).await?;
    Ok(tagged(page.version, page.value)?.respond_to(&request))
}

/// List a season's tournaments
///
/// Those of every game, newest first. Only the season's owner and staff get the private ones.
#[utoipa::path(tag = "Seasons", security((), ("bearer" = [])), params(Paging), responses(
    (status = OK, description = "A page of tournaments.", body = Page<TournamentSummary>),
))]
#[get("/seasons/{id}/tournaments")]
async fn list_season_tournaments(
    app: App,
    caller: Caller,
    id: Path<Uuid>,
    paging: Paging,
) -> Answer<Page<TournamentSummary>> {
    ok(tournaments::of_season(&app, &caller, id.0.into(), &paging).await?)
}

/// List a season's staff
///
/// Everyone with a role, by username. Only organizers and scorekeepers can read it.
#[utoipa::path(tag = "Seasons", security(("bearer" = [])), params(Paging), responses(
    (status = OK, description = "A page of staff.", body = Page<Member>),
))]
#[get("/seasons/{id}/staff")]
async fn list_season_staff(app: App, caller: Caller, id: Path<Uuid>, paging: Paging) -> Answer<Page<Member>> {
    ok(roles::staff(&app, &caller, (Kind::Season, id.0), &paging).await?)
}

/// Add to a season's staff
///
/// Gives an account a role in the season and in all its tournaments. Where it has another there, the stronger holds.
/// Only the owner can.
#[utoipa::path(tag = "Seasons", security(("bearer" = [])), responses(
    (status = OK, description = "The member of staff.", body = Member),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[put("/seasons/{id}/staff/{username}")]
async fn set_season_staff(
    app: App,
    caller: Caller,
    path: Path<(Uuid, String)>,
    new: Json<NewStaffRole>,
) -> Answer<Member> {
    let (id, name) = path.0;
    ok(roles::set_staff(&app, &caller, (Kind::Season, id), &username(&name)?, new.0).await?)
}

/// Remove from a season's staff
///
/// It holds at once, for their API keys too. Only the owner can.
#[utoipa::path(tag = "Seasons", security(("bearer" = [])), responses(
    (status = NO_CONTENT, description = "The account has no role."),
))]
#[delete("/seasons/{id}/staff/{username}")]
async fn remove_season_staff(app: App, caller: Caller, path: Path<(Uuid, String)>) -> Result<HttpResponse> {
    let (id, name) = path.0;
    roles::remove_staff(&app, &caller, (Kind::Season, id), &username(&name)?).await?;
    no_content()
}
