//! An organizer's players, and the records of those who have claimed their entries.

use actix_web::{get, web::ServiceConfig};
use herald_domain::text::Name;
use minijinja::context;
use serde::Deserialize;
use uuid::Uuid;

use crate::{
    http::extract::{Path, Query},
    pages::{Html, Page},
    services::{
        Paging,
        players::{self, RatedGame},
    },
};

pub fn routes(routes: &mut ServiceConfig) {
    routes.service(list).service(player).service(identity).service(claim).service(own_record).service(public_record);
}

/// Unlike the API's filter, a search field may be sent empty.
#[derive(Deserialize)]
struct Search {
    #[serde(default)]
    name: String,
}

impl Search {
    fn name(&self) -> Option<Name> {
        self.name.parse().ok()
    }
}

#[get("/events/players")]
async fn list(page: Page, Query(rated): Query<RatedGame>, Query(search): Query<Search>, paging: Paging) -> Html {
    let ratings = players::list(&page.app, &page.caller, rated.game, search.name(), &paging).await?;
    page.render("events/players.html", context! { ratings, game => rated.game, search => search.name() })
}

#[get("/events/players/{id}")]
async fn player(page: Page, Path(id): Path<Uuid>, Query(RatedGame { game }): Query<RatedGame>, paging: Paging) -> Html {
    let person = players::player(&page.app, &page.caller, game, id).await?;
    let history = players::player_history(&page.app, &page.caller, game, id, &paging).await?;
    page.render("events/player.html", context! { person, history, game })
}

#[get("/events/players/{id}/identity")]
async fn identity(page: Page, Path(id): Path<Uuid>, Query(search): Query<Search>) -> Html {
    let person = players::identity(&page.app, &page.caller, id, search.name()).await?;
    page.render("events/identity.html", context! { person, search => search.name() })
}

/// The pass is in the browser's storage, so the page's script says whose entry it is.
#[get("/events/{id}/claim")]
async fn claim(page: Page, Path(id): Path<Uuid>) -> Html {
    page.signed_in()?;
    let is_claimed = players::has_claim(&page.app, &page.caller, id).await?;
    page.render("events/claim.html", context! { id, is_claimed })
}

#[get("/account/record")]
async fn own_record(page: Page, paging: Paging) -> Html {
    page.signed_in()?;
    let record = players::own_record(&page.app, &page.caller, &paging).await?;
    page.render("account/record.html", context! { record })
}

#[get("/records/{username}")]
async fn public_record(page: Page, Path(username): Path<String>, paging: Paging) -> Html {
    let record = players::public_record(&page.app, &username, &paging).await?;
    page.render("events/public-record.html", context! { record })
}
