//! Routes for studies, their members and their invitations.

use actix_web::{HttpResponse, delete, get, patch, post};
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    error::Result,
    http::{
        Routes,
        answer::{Answer, created, no_content, ok, tagged},
        extract::{Json, Path, Query},
    },
    services::{
        Done, IfMatch, Kind, Member, Once, Page, Paging,
        dominion::studies::{self, NewStudy, Study, StudyChange, StudyQuery},
        roles::{self, Handover, Invitation, InvitationCode, NewOwner, NewStudyInvitation},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(create_study).service(list_studies).service(join_study);
    routes.service(get_study).service(change_study).service(delete_study);
    routes.service(invite_to_study).service(list_study_invitations).service(revoke_study_invitation);
    routes.service(list_study_members).service(remove_study_member).service(hand_over_study);
}

/// Create a study
///
/// A collection of playtests that invited testers log into. The playtest and formula routes take its id as `study_id`.
#[utoipa::path(tag = "Studies", security(("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The study.", body = Study),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[post("/dominion/studies")]
async fn create_study(app: App, caller: Caller, once: Once, new: Json<NewStudy>) -> Answer<Done<Study>> {
    created(studies::create(&app, &caller, &once, &new).await?)
}

/// List studies
///
/// Those that you own or have joined, or the public ones. The newest comes first.
#[utoipa::path(tag = "Studies", security((), ("bearer" = [])), params(StudyQuery, Paging), responses(
    (status = OK, description = "The studies.", body = Page<Study>),
))]
#[get("/dominion/studies")]
async fn list_studies(app: App, caller: Caller, query: Query<StudyQuery>, paging: Paging) -> Answer<Page<Study>> {
    ok(studies::list(&app, &caller, &query.0, &paging).await?)
}

/// Get a study
///
/// A private one is there only for its owner and members.
#[utoipa::path(tag = "Studies", security((), ("bearer" = [])), responses(
    (status = OK, description = "The study.", body = Study, headers(("ETag" = String))),
))]
#[get("/dominion/studies/{id}")]
async fn get_study(app: App, caller: Caller, id: Path<Uuid>) -> Answer<Study> {
    let (version, study) = studies::get(&app, &caller, id.0.into()).await?;
    tagged(version, study)
}

/// Change a study
///
/// Only the owner can change its visibility.
#[utoipa::path(tag = "Studies", security(("bearer" = [])), params(IfMatch), responses(
    (status = OK, description = "The study.", body = Study, headers(("ETag" = String))),
))]
#[patch("/dominion/studies/{id}")]
async fn change_study(
    app: App,
    caller: Caller,
    id: Path<Uuid>,
    seen: IfMatch,
    change: Json<StudyChange>,
) -> Answer<Study> {
    let (version, study) = studies::change(&app, &caller, id.0.into(), &seen, &change).await?;
    tagged(version, study)
}

/// Delete a study
///
/// Deletes every tester's playtests in it, and its formulas. Only the owner can.
#[utoipa::path(tag = "Studies", security(("bearer" = [])), responses(
    (status = NO_CONTENT, description = "The study is gone."),
))]
#[delete("/dominion/studies/{id}")]
async fn delete_study(app: App, caller: Caller, id: Path<Uuid>) -> Result<HttpResponse> {
    studies::delete(&app, &caller, id.0.into()).await?;
    no_content()
}

/// Invite to a study
///
/// The code is shown once. A retry with the same idempotency key gives a new code and ends the old one.
#[utoipa::path(tag = "Studies", security(("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The invitation, with its code.", body = Invitation),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[post("/dominion/studies/{id}/invitations")]
async fn invite_to_study(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    new: Json<NewStudyInvitation>,
) -> Answer<Invitation> {
    created(roles::invite(&app, &caller, &once, (Kind::Study, id.0), new.0.into()).await?)
}

/// List a study's invitations
///
/// Those that can still be used, without their codes.
#[utoipa::path(tag = "Studies", security(("bearer" = [])), params(Paging), responses(
    (status = OK, description = "The invitations.", body = Page<Invitation>),
))]
#[get("/dominion/studies/{id}/invitations")]
async fn list_study_invitations(app: App, caller: Caller, id: Path<Uuid>, paging: Paging) -> Answer<Page<Invitation>> {
    ok(roles::invitations(&app, &caller, (Kind::Study, id.0), &paging).await?)
}

/// Revoke an invitation
///
/// Whoever has joined with it stays.
#[utoipa::path(tag = "Studies", security(("bearer" = [])), responses(
    (status = NO_CONTENT, description = "The code no longer works."),
))]
#[delete("/dominion/studies/{id}/invitations/{invitation_id}")]
async fn revoke_study_invitation(app: App, caller: Caller, path: Path<(Uuid, Uuid)>) -> Result<HttpResponse> {
    let (study, invitation) = path.0;
    roles::revoke_invitation(&app, &caller, (Kind::Study, study), invitation.into()).await?;
    no_content()
}

/// Join a study
///
/// Accepts an invitation by its code. Sending it again changes nothing.
#[utoipa::path(tag = "Studies", security(("bearer" = [])), responses(
    (status = OK, description = "The study, with your role.", body = Study),
    (status = CONFLICT, description = "`limit_reached`"),
    (status = UNPROCESSABLE_ENTITY, description = "`invalid_invitation`"),
))]
#[post("/dominion/studies/join")]
async fn join_study(app: App, caller: Caller, request: Json<InvitationCode>) -> Answer<Study> {
    ok(roles::join_study(&app, &caller, &request).await?)
}

/// List a study's members
///
/// Its testers and organizers. Only they and the owner see this.
#[utoipa::path(tag = "Studies", security(("bearer" = [])), params(Paging), responses(
    (status = OK, description = "The members, by username.", body = Page<Member>),
))]
#[get("/dominion/studies/{id}/members")]
async fn list_study_members(app: App, caller: Caller, id: Path<Uuid>, paging: Paging) -> Answer<Page<Member>> {
    ok(studies::members(&app, &caller, id.0.into(), &paging).await?)
}

/// Remove a member, or leave
///
/// The games that they logged stay in the study.
#[utoipa::path(tag = "Studies", security(("bearer" = [])), responses(
    (status = NO_CONTENT, description = "The account is no longer a member."),
))]
#[delete("/dominion/studies/{id}/members/{account_id}")]
async fn remove_study_member(app: App, caller: Caller, path: Path<(Uuid, Uuid)>) -> Result<HttpResponse> {
    let (study, account) = path.typed();
    studies::remove_member(&app, &caller, study, account.into()).await?;
    no_content()
}

/// Hand a study over
///
/// Another account owns it at once. Its playtests and members stay, and its invitations end. Only the owner can.
#[utoipa::path(tag = "Studies", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The new owner.", body = NewOwner),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[post("/dominion/studies/{id}/handover")]
async fn hand_over_study(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    handover: Json<Handover>,
) -> Answer<Done<NewOwner>> {
    ok(roles::hand_over(&app, &caller, &once, (Kind::Study, id.0), handover.0).await?)
}
