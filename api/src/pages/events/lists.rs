//! An organizer's events, and the form for a new event.

use actix_web::{get, web::ServiceConfig};
use minijinja::context;
use serde::Deserialize;
use uuid::Uuid;

use crate::{
    http::extract::Query,
    pages::{Html, Page},
    services::{
        Paging,
        seasons::{self, SeasonFilter},
        tournaments::{self, TournamentFilter},
    },
};

pub fn routes(routes: &mut ServiceConfig) {
    routes.service(index).service(new);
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

#[derive(Deserialize)]
struct InSeason {
    season_id: Option<Uuid>,
}

#[get("/events/new")]
async fn new(page: Page, Query(InSeason { season_id }): Query<InSeason>) -> Html {
    page.signed_in()?;
    let season = match season_id {
        Some(id) => Some(seasons::get(&page.app, &page.caller, id.into()).await?),
        None => None,
    };
    let seasons =
        seasons::list(&page.app, &page.caller, SeasonFilter::default(), &Paging::new(Some("6"), None)?).await?;
    page.render("events/new.html", context! { season, seasons => seasons.items })
}
