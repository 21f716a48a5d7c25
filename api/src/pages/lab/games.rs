//! Listing, logging and importing games.

use actix_web::{get, web::ServiceConfig};
use herald_domain::dominion::{
    designer_games,
    formula::{Analysis, Game},
};
use minijinja::context;
use uuid::Uuid;

use super::{Html, Page, render};
use crate::{
    http::extract::{Path, Query},
    ids::StudyId,
    services::{
        Paging,
        dominion::{self, InStudy, PlaytestFilter, PlaytestView, import::history, playtests, publications},
        solo,
    },
};

pub fn routes(routes: &mut ServiceConfig) {
    routes.service(list).service(log).service(show).service(edit).service(import);
}

#[get("/lab")]
async fn list(page: Page, Query(filter): Query<PlaytestFilter>, paging: Paging) -> Html {
    if filter.study_id.is_none() && page.signed_in().is_err() {
        let games: Vec<_> = designer_games().iter().map(Game::from).collect();
        return render(&page, None, "welcome", context! { analysis => Analysis::of(&games, 0, games.len()) }).await;
    }
    let games = playtests::list(&page.app, &page.caller, &filter, &paging).await?;
    let labels = dominion::labels(&page.app, &page.caller, filter.study_id).await?;
    render(&page, filter.study_id, "games", context! { games, labels, filter }).await
}

#[get("/lab/games/new")]
async fn log(page: Page, Query(InStudy { study_id: study }): Query<InStudy>) -> Html {
    form(&page, study, None).await
}

#[get("/lab/games/{id}")]
async fn show(page: Page, Path(id): Path<Uuid>) -> Html {
    let game = playtests::get(&page.app, &page.caller, id.into()).await?;
    let rating = publications::rate(&page.app, &page.caller, &game).await?;
    render(&page, game.study_id, "game", context! { game, rating }).await
}

#[get("/lab/games/{id}/edit")]
async fn edit(page: Page, Path(id): Path<Uuid>) -> Html {
    let game = playtests::get(&page.app, &page.caller, id.into()).await?;
    form(&page, game.study_id, Some(game)).await
}

async fn form(page: &Page, study: Option<StudyId>, game: Option<PlaytestView>) -> Html {
    page.signed_in()?;
    let labels = dominion::labels(&page.app, &page.caller, study).await?;
    let versions = solo::list_rules(&page.app, &page.caller, &Paging::longest()).await?.items;
    render(page, study, "game-form", context! { game, labels, versions }).await
}

#[get("/lab/import")]
async fn import(page: Page, Query(InStudy { study_id: study }): Query<InStudy>, paging: Paging) -> Html {
    page.signed_in()?;
    let imports = history::list(&page.app, &page.caller, study, &paging).await?;
    render(&page, study, "import", context! { imports }).await
}
