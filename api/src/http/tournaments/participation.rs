//! Routes for an entrant's day: arriving, finding a seat and leaving.

use actix_web::{get, post};
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    http::{
        Routes,
        answer::{Answer, created, ok},
        extract::{Json, Path},
    },
    services::{
        Done, Once,
        tournaments::{
            self, Departure, Disqualification, EntrantToken, EntrantTokens, EntrantView, Remark, TokenRequest,
            Whereabouts,
        },
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(check_in_entrant).service(drop_entrant).service(disqualify_entrant);
    routes.service(admit_entrant).service(issue_entrant_token).service(issue_entrant_tokens);
    routes.service(get_entrant_seat).service(get_own_seat);
}

/// Check in
///
/// Organizers and the door check in anyone. Until round 1, a player can check in with their own seat token.
#[utoipa::path(tag = "Entrants", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The entrant.", body = EntrantView),
    (status = CONFLICT, description = "`entry_closed`"),
))]
#[post("/tournaments/{id}/entrants/{entrant_id}/check-in")]
async fn check_in_entrant(app: App, caller: Caller, once: Once, path: Path<(Uuid, Uuid)>) -> Answer<Done<EntrantView>> {
    ok(tournaments::check_in(&app, &caller, &once, path.typed()).await?)
}

/// Drop an entrant
///
/// They are left out of later rounds, and their results stand. A player can drop with their own seat token.
#[utoipa::path(tag = "Entrants", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The entrant.", body = EntrantView),
    (status = CONFLICT, description = "`entrant_state`, `tournament_closed`"),
))]
#[post("/tournaments/{id}/entrants/{entrant_id}/drop")]
async fn drop_entrant(
    app: App,
    caller: Caller,
    once: Once,
    path: Path<(Uuid, Uuid)>,
    departure: Json<Departure>,
) -> Answer<Done<EntrantView>> {
    ok(tournaments::drop_entrant(&app, &caller, &once, path.typed(), departure.0).await?)
}

/// Disqualify an entrant
///
/// They resign from a match that is under way, lose their seat token and rank last. Their opponents' results stand.
#[utoipa::path(tag = "Entrants", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The entrant.", body = EntrantView),
))]
#[post("/tournaments/{id}/entrants/{entrant_id}/disqualify")]
async fn disqualify_entrant(
    app: App,
    caller: Caller,
    once: Once,
    path: Path<(Uuid, Uuid)>,
    why: Json<Disqualification>,
) -> Answer<Done<EntrantView>> {
    ok(tournaments::disqualify(&app, &caller, &once, path.typed(), why.0).await?)
}

/// Admit an entrant
///
/// Brings back someone who dropped, lifts a disqualification, or takes someone from the waiting list, whatever the cap.
/// Missed rounds score nothing, and a cut that was made without them stands.
#[utoipa::path(tag = "Entrants", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The entrant.", body = EntrantView),
    (status = CONFLICT, description = "`entry_closed`, `limit_reached`, `tournament_closed`"),
))]
#[post("/tournaments/{id}/entrants/{entrant_id}/admit")]
async fn admit_entrant(
    app: App,
    caller: Caller,
    once: Once,
    path: Path<(Uuid, Uuid)>,
    remark: Json<Remark>,
) -> Answer<Done<EntrantView>> {
    ok(tournaments::admit_entrant(&app, &caller, &once, path.typed(), remark.0).await?)
}

/// Give an entrant a seat token
///
/// The token that they had ends at once, so this is the cure for a dead phone or a leaked link.
#[utoipa::path(tag = "Entrants", security(("bearer" = [])), responses(
    (status = CREATED, description = "The token.", body = EntrantToken),
    (status = CONFLICT, description = "`entrant_state`"),
))]
#[post("/tournaments/{id}/entrants/{entrant_id}/token")]
async fn issue_entrant_token(app: App, caller: Caller, path: Path<(Uuid, Uuid)>) -> Answer<EntrantToken> {
    created(tournaments::issue_token(&app, &caller, path.typed()).await?)
}

/// Give many entrants seat tokens
///
/// For printing slips. The tokens that they had end at once, those from signing up too.
#[utoipa::path(tag = "Entrants", security(("bearer" = [])), responses(
    (status = CREATED, description = "The tokens.", body = EntrantTokens),
    (status = CONFLICT, description = "`entrant_state`"),
))]
#[post("/tournaments/{id}/seat-tokens")]
async fn issue_entrant_tokens(
    app: App,
    caller: Caller,
    id: Path<Uuid>,
    request: Json<TokenRequest>,
) -> Answer<EntrantTokens> {
    created(tournaments::issue_tokens(&app, &caller, id.0.into(), request.0).await?)
}

/// Find an entrant's seat
///
/// Their table, seat and neighbours in the latest round, and the time left.
#[utoipa::path(tag = "Entrants", security((), ("bearer" = [])), responses(
    (status = OK, description = "Where the entrant is.", body = Whereabouts),
))]
#[get("/tournaments/{id}/entrants/{entrant_id}/seat")]
async fn get_entrant_seat(app: App, caller: Caller, path: Path<(Uuid, Uuid)>) -> Answer<Whereabouts> {
    ok(tournaments::seat_of(&app, &caller, path.typed()).await?)
}

/// Find your seat
///
/// Where the bearer of a seat token sits in the latest round.
#[utoipa::path(tag = "Entrants", security(("bearer" = [])), responses(
    (status = OK, description = "Where the entrant is.", body = Whereabouts),
))]
#[get("/tournaments/{id}/seat")]
async fn get_own_seat(app: App, caller: Caller, id: Path<Uuid>) -> Answer<Whereabouts> {
    ok(tournaments::own_seat(&app, &caller, id.0.into()).await?)
}
