//! An organizer's events and players, and the form for a new event.

use actix_web::{get, web::ServiceConfig};
use minijinja::context;
use serde::Deserialize;
use uuid::Uuid;

use crate::{
    http::extract::{Path, Query},
    pages::{Html, Page},
    services::{
        Paging,
        tournaments::{self, RatedGame, TournamentFilter},
    },
};

pub fn routes(routes: &mut ServiceConfig) {
    routes.service(index).service(new).service(players).service(player);
}

/// The two lists are paged apart.
#[derive(Deserialize)]
struct Cursors {
    own: Option<String>,
    public: Option<String>,
}

#[get("/events")]
async fn index(page: Page, Query(cursors): Query<Cursors>) -> Html {
    let list = async |public, cursor| {
        let filter = TournamentFilter { public, ..TournamentFilter::default() };
        tournaments::list(&page.app, &page.caller, filter, &Paging::new(Some("24"), cursor)?).await
    };
    let own = if page.signed_in().is_ok() { Some(list(false, cursors.own).await?) } else { None };
    let public = list(true, cursors.public).await?;
    page.render("events/index.html", context! { own, public })
}

#[get("/events/new")]
async fn new(page: Page) -> Html {
    page.signed_in()?;
    page.render("events/new.html", ())
}

#[get("/events/players")]
async fn players(page: Page, Query(RatedGame { game }): Query<RatedGame>, paging: Paging) -> Html {
    let ratings = tournaments::ratings(&page.app, &page.caller, game, None, &paging).await?;
    page.render("events/players.html", context! { ratings, game })
}

#[get("/events/players/{id}")]
async fn player(page: Page, Path(id): Path<Uuid>, Query(RatedGame { game }): Query<RatedGame>, paging: Paging) -> Html {
    let person = tournaments::player(&page.app, &page.caller, game, id).await?;
    let history = tournaments::player_history(&page.app, &page.caller, game, id, &paging).await?;
    page.render("events/player.html", context! { person, history, game })
}
