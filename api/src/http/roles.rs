//! Routes for invitations to a staff, and for handing things over.

use actix_web::{HttpResponse, delete, get, post};
use herald_domain::text::Name;
use uuid::Uuid;

use super::{
    Routes,
    answer::{Answer, created, no_content, ok},
    extract::{Json, Path},
};
use crate::{
    app::App,
    auth::Caller,
    error::{Error, Result},
    services::{
        Done, Kind, Once, Page, Paging,
        roles::{self, Belonging, Handover, Invitation, InvitationCode, InvitedTo, NewOwner, NewStaffInvitation},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(invite_to_tournament).service(list_tournament_invitations).service(revoke_tournament_invitation);
    routes.service(hand_over_tournament);
    routes.service(look_up_invitation).service(accept_invitation).service(list_belongings);
}

pub fn season_routes(routes: &mut Routes) {
    routes.service(invite_to_season).service(list_season_invitations).service(revoke_season_invitation);
    routes.service(hand_over_season);
}

/// Invite to the staff
///
/// The code is shown once. A retry with the same idempotency key gives a new code and ends the old one. Only the owner
/// can invite.
#[utoipa::path(tag = "Tournaments", security(("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The invitation, with its code.", body = Invitation),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[post("/tournaments/{id}/invitations")]
async fn invite_to_tournament(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    new: Json<NewStaffInvitation>,
) -> Answer<Invitation> {
    created(roles::invite(&app, &caller, &once, (Kind::Tournament, id.0), new.0.into()).await?)
}

/// List a tournament's invitations
///
/// Those that can still be used, without their codes. Only the owner can.
#[utoipa::path(tag = "Tournaments", security(("bearer" = [])), params(Paging), responses(
    (status = OK, description = "The invitations.", body = Page<Invitation>),
))]
#[get("/tournaments/{id}/invitations")]
async fn list_tournament_invitations(
    app: App,
    caller: Caller,
    id: Path<Uuid>,
    paging: Paging,
) -> Answer<Page<Invitation>> {
    ok(roles::invitations(&app, &caller, (Kind::Tournament, id.0), &paging).await?)
}

/// Revoke an invitation to a tournament
///
/// Whoever has joined with it stays. Only the owner can.
#[utoipa::path(tag = "Tournaments", security(("bearer" = [])), responses(
    (status = NO_CONTENT, description = "The code no longer works."),
))]
#[delete("/tournaments/{id}/invitations/{invitation_id}")]
async fn revoke_tournament_invitation(app: App, caller: Caller, path: Path<(Uuid, Uuid)>) -> Result<HttpResponse> {
    let (id, invitation) = path.0;
    roles::revoke_invitation(&app, &caller, (Kind::Tournament, id), invitation.into()).await?;
    no_content()
}

/// Hand a tournament over
///
/// Another account owns it at once. Its players and their results then count in that account's ratings, and no longer
/// in yours. Staff and passes stay, and invitations end. Only the owner can.
#[utoipa::path(tag = "Tournaments", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The new owner.", body = NewOwner),
    (status = CONFLICT, description = "`limit_reached`, `tournament_in_season`"),
))]
#[post("/tournaments/{id}/handover")]
async fn hand_over_tournament(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    handover: Json<Handover>,
) -> Answer<Done<NewOwner>> {
    ok(roles::hand_over(&app, &caller, &once, (Kind::Tournament, id.0), handover.0).await?)
}

/// Invite to a season's staff
///
/// The code is shown once. A retry with the same idempotency key gives a new code and ends the old one. Only the owner
/// can invite.
#[utoipa::path(tag = "Seasons", security(("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The invitation, with its code.", body = Invitation),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[post("/seasons/{id}/invitations")]
async fn invite_to_season(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    new: Json<NewStaffInvitation>,
) -> Answer<Invitation> {
    created(roles::invite(&app, &caller, &once, (Kind::Season, id.0), new.0.into()).await?)
}

/// List a season's invitations
///
/// Those that can still be used, without their codes. Only the owner can.
#[utoipa::path(tag = "Seasons", security(("bearer" = [])), params(Paging), responses(
    (status = OK, description = "The invitations.", body = Page<Invitation>),
))]
#[get("/seasons/{id}/invitations")]
async fn list_season_invitations(app: App, caller: Caller, id: Path<Uuid>, paging: Paging) -> Answer<Page<Invitation>> {
    ok(roles::invitations(&app, &caller, (Kind::Season, id.0), &paging).await?)
}

/// Revoke an invitation to a season
///
/// Whoever has joined with it stays. Only the owner can.
#[utoipa::path(tag = "Seasons", security(("bearer" = [])), responses(
    (status = NO_CONTENT, description = "The code no longer works."),
))]
#[delete("/seasons/{id}/invitations/{invitation_id}")]
async fn revoke_season_invitation(app: App, caller: Caller, path: Path<(Uuid, Uuid)>) -> Result<HttpResponse> {
    let (id, invitation) = path.0;
    roles::revoke_invitation(&app, &caller, (Kind::Season, id), invitation.into()).await?;
    no_content()
}

/// Hand a season over
///
/// Another account owns it at once, with all its tournaments and their players. Staff and passes stay, and invitations end.
/// Only the owner can.
#[utoipa::path(tag = "Seasons", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The new owner.", body = NewOwner),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[post("/seasons/{id}/handover")]
async fn hand_over_season(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    handover: Json<Handover>,
) -> Answer<Done<NewOwner>> {
    ok(roles::hand_over(&app, &caller, &once, (Kind::Season, id.0), handover.0).await?)
}

/// Look an invitation up
///
/// What its code leads to, and in which role. It uses nothing up.
#[utoipa::path(tag = "Accounts", responses(
    (status = OK, description = "What it leads to.", body = InvitedTo),
    (status = UNPROCESSABLE_ENTITY, description = "`invalid_invitation`"),
))]
#[post("/invitations/lookup")]
async fn look_up_invitation(app: App, caller: Caller, given: Json<InvitationCode>) -> Answer<InvitedTo> {
    ok(roles::look_up(&app, &caller, &given).await?)
}

/// Accept an invitation
///
/// Takes the role that it offers, though an owner or an organizer stays one. Sending it again changes nothing.
#[utoipa::path(tag = "Accounts", security(("bearer" = [])), responses(
    (status = OK, description = "What you have joined.", body = InvitedTo),
    (status = CONFLICT, description = "`limit_reached`"),
    (status = UNPROCESSABLE_ENTITY, description = "`invalid_invitation`"),
))]
#[post("/invitations/acceptance")]
async fn accept_invitation(app: App, caller: Caller, given: Json<InvitationCode>) -> Answer<InvitedTo> {
    ok(roles::accept(&app, &caller, &given).await?)
}

/// List what you own
///
/// All that you could hand over, newest first. A season stands for its tournaments. Show it to someone who is about
/// to delete their account.
#[utoipa::path(tag = "Accounts", security(("bearer" = [])), params(Paging), responses(
    (status = OK, description = "A page of them.", body = Page<Belonging>),
))]
#[get("/accounts/me/belongings")]
async fn list_belongings(app: App, caller: Caller, paging: Paging) -> Answer<Page<Belonging>> {
    ok(roles::belongings(&app, &caller, &paging).await?)
}

/// A username in a path. What could be nobody's is not found.
pub fn username(given: &str) -> Result<Name> {
    given.parse().map_err(|_| Error::not_found("account"))
}
