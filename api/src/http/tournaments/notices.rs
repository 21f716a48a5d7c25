//! Routes for what a tournament tells people.

use actix_web::{HttpRequest, HttpResponse, delete, get, post};
use herald_domain::tournament::Announcement;
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    error::Result,
    http::{
        Routes,
        answer::{Answer, created, download, no_content},
        extract::{Json, Path},
    },
    services::{
        Done, Once,
        tournaments::{self, NewAnnouncement},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(make_announcement).service(withdraw_announcement).service(get_tournament_calendar);
}

/// Make an announcement
///
/// It reaches every pass, table and projector, and the tournament's streams and webhooks. It takes the place of the one
/// before.
#[utoipa::path(tag = "Tournaments", security(("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The announcement.", body = Announcement),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[post("/tournaments/{id}/announcements")]
async fn make_announcement(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    new: Json<NewAnnouncement>,
) -> Answer<Done<Announcement>> {
    created(tournaments::announce(&app, &caller, &once, id.0.into(), new.0).await?)
}

/// Withdraw the announcement
///
/// Takes it off every screen. It stays in the log.
#[utoipa::path(tag = "Tournaments", security(("bearer" = [])), responses(
    (status = NO_CONTENT, description = "No announcement stands."),
))]
#[delete("/tournaments/{id}/announcements")]
async fn withdraw_announcement(app: App, caller: Caller, id: Path<Uuid>) -> Result<HttpResponse> {
    tournaments::withdraw_announcement(&app, &caller, id.0.into()).await?;
    no_content()
}

/// Get a tournament's calendar file
///
/// iCalendar, with its start, venue, description and page. A tournament without `starts_at` has none.
#[utoipa::path(tag = "Tournaments", security((), ("bearer" = [])), responses(
    (status = OK, description = "The file.", content_type = "text/calendar", body = String),
))]
#[get("/tournaments/{id}/calendar")]
async fn get_tournament_calendar(
    app: App,
    caller: Caller,
    request: HttpRequest,
    id: Path<Uuid>,
) -> Result<HttpResponse> {
    let origin = {
        let connection = request.connection_info();
        format!("{}://{}", connection.scheme(), connection.host())
    };
    let file = tournaments::calendar(&app, &caller, id.0.into(), &origin).await?;
    download(&format!("{}.ics", file.tournament_name), "text/calendar; charset=utf-8", file.text)
}
