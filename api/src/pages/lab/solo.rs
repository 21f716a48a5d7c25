//! The solo opponent and its rule versions.

use actix_web::{get, web::ServiceConfig};
use herald_domain::text::Name;
use minijinja::context;
use uuid::Uuid;

use super::{Html, Page, render};
use crate::{
    http::extract::Path,
    services::{
        Paging,
        dominion::studies::{self, StudyQuery},
        solo,
    },
};

pub fn routes(routes: &mut ServiceConfig) {
    routes.service(session_list).service(session).service(version_list).service(version);
}

#[get("/lab/solo")]
async fn session_list(page: Page, paging: Paging) -> Html {
    let sessions = solo::list_sessions(&page.app, &page.caller, &paging).await?;
    let versions = solo::list_rules(&page.app, &page.caller, &Paging::longest()).await?.items;
    render(&page, None, "sessions", context! { sessions, versions }).await
}

#[get("/lab/solo/{id}")]
async fn session(page: Page, Path(id): Path<Uuid>) -> Html {
    page.signed_in()?;
    let (app, caller, all) = (&page.app, &page.caller, &Paging::longest());
    let solo::SessionAndMoves { game, moves } = solo::get_session_and_moves(app, caller, id.into()).await?;
    let studies = studies::list(app, caller, &StudyQuery::default(), all).await?.items;
    render(&page, None, "session", context! { game, moves, studies }).await
}

#[get("/lab/versions")]
async fn version_list(page: Page, paging: Paging) -> Html {
    let versions = solo::list_rules(&page.app, &page.caller, &paging).await?;
    render(&page, None, "versions", context! { versions }).await
}

#[get("/lab/versions/{name}")]
async fn version(page: Page, Path(name): Path<Name>) -> Html {
    let found = solo::get_rules(&page.app, &page.caller, &name).await?;
    render(&page, None, "version", context! { version => found }).await
}
