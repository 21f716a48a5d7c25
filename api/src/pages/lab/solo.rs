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
        dominion::{
            playtests,
            studies::{self, StudyQuery},
        },
        solo,
    },
};

pub fn routes(routes: &mut ServiceConfig) {
    routes.service(session_list).service(session).service(version_list).service(version);
}

#[get("/lab/solo")]
async fn session_list(page: Page, paging: Paging) -> Html {
    let sessions = solo::list_sessions(&page.app, &page.caller, None, &paging).await?;
    let versions = solo::list_rules(&page.app, &page.caller, &Paging::longest()).await?.items;
    render(&page, None, "sessions", context! { sessions, versions }).await
}

#[get("/lab/solo/{id}")]
async fn session(page: Page, Path(id): Path<Uuid>) -> Html {
    page.signed_in()?;
    let (app, caller, all) = (&page.app, &page.caller, &Paging::longest());
    let solo::SessionAndMoves { game, moves } = solo::get_session_and_moves(app, caller, id.into()).await?;
    let studies = studies::list(app, caller, &StudyQuery::default(), all).await?.items;
    let has_playtest = match game.summary.playtest_id {
        Some(id) => playtests::get(app, caller, id)
            .await
            .map(|_| true)
            .or_else(|error| if error.status() == 404 { Ok(false) } else { Err(error) })?,
        None => false,
    };
    let turns_moves = solo::since_last_turn(&moves);
    let offers = solo::open_offers(turns_moves);
    render(&page, None, "session", context! { game, moves, turns_moves, offers, has_playtest, studies }).await
}

#[get("/lab/versions")]
async fn version_list(page: Page, paging: Paging) -> Html {
    let versions = solo::list_rules(&page.app, &page.caller, &paging).await?;
    let every = solo::list_rules(&page.app, &page.caller, &Paging::longest()).await?.items;
    render(&page, None, "versions", context! { versions, every }).await
}

#[get("/lab/versions/{name}")]
async fn version(page: Page, Path(name): Path<Name>) -> Html {
    let found = solo::get_rules(&page.app, &page.caller, &name).await?;
    render(&page, None, "version", context! { version => found }).await
}
