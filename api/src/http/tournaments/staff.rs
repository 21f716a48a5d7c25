//! Routes for a tournament's staff, and for what they did.

use actix_web::{HttpResponse, delete, get, put};
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    error::Result,
    http::{
        Routes,
        answer::{Answer, no_content, ok},
        extract::{Json, Path},
        roles::username,
    },
    services::{
        Kind, Member, Page, Paging,
        roles::{self, NewStaffRole},
        tournaments::{self, AuditEntry},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(list_tournament_staff).service(set_tournament_staff).service(remove_tournament_staff);
    routes.service(list_tournament_audit);
}

/// List the staff
///
/// Everyone with a role, by username. Only organizers and scorekeepers can read it.
#[utoipa::path(tag = "Tournaments", security(("bearer" = [])), params(Paging), responses(
    (status = OK, description = "A page of staff.", body = Page<Member>),
))]
#[get("/tournaments/{id}/staff")]
async fn list_tournament_staff(app: App, caller: Caller, id: Path<Uuid>, paging: Paging) -> Answer<Page<Member>> {
    ok(roles::staff(&app, &caller, (Kind::Tournament, id.0), &paging).await?)
}

/// Add a member of staff
///
/// Gives an account a role, or another role. Only the owner can.
#[utoipa::path(tag = "Tournaments", security(("bearer" = [])), responses(
    (status = OK, description = "The member of staff.", body = Member),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[put("/tournaments/{id}/staff/{username}")]
async fn set_tournament_staff(
    app: App,
    caller: Caller,
    path: Path<(Uuid, String)>,
    new: Json<NewStaffRole>,
) -> Answer<Member> {
    let (id, name) = path.0;
    ok(roles::set_staff(&app, &caller, (Kind::Tournament, id), &username(&name)?, new.0).await?)
}

/// Remove a member of staff
///
/// It holds at once, for their API keys too. Only the owner can.
#[utoipa::path(tag = "Tournaments", security(("bearer" = [])), responses(
    (status = NO_CONTENT, description = "The account has no role."),
))]
#[delete("/tournaments/{id}/staff/{username}")]
async fn remove_tournament_staff(app: App, caller: Caller, path: Path<(Uuid, String)>) -> Result<HttpResponse> {
    let (id, name) = path.0;
    roles::remove_staff(&app, &caller, (Kind::Tournament, id), &username(&name)?).await?;
    no_content()
}

/// Read the audit log
///
/// Every change, oldest first: who made it, when, and the state before and after. Entries within a match are in that
/// match's history. Only organizers and scorekeepers can read it.
#[utoipa::path(tag = "Tournaments", security(("bearer" = [])), params(Paging), responses(
    (status = OK, description = "A page of changes.", body = Page<AuditEntry>),
))]
#[get("/tournaments/{id}/audit")]
async fn list_tournament_audit(app: App, caller: Caller, id: Path<Uuid>, paging: Paging) -> Answer<Page<AuditEntry>> {
    ok(tournaments::audit(&app, &caller, id.0.into(), &paging).await?)
}
