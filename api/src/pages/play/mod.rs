//! Online Rebellion, Palace Bell and solo Dominion.
//!
//! A seat token stays in the browser, so the first request for a page comes without it. The page's script then asks
//! again as its bearer.

mod bell;
mod dominion;
mod hall;
mod matches;
mod scene;

use actix_web::{HttpRequest, get, web::ServiceConfig};
use herald_domain::text::Name;
use minijinja::context;
use serde::Deserialize;

use super::{Html, Page, if_found, lab::CATALOGUE, plain};
use crate::{
    http::extract::{Query, query_parameter},
    services::{self, Paging},
};

pub fn routes(routes: &mut ServiceConfig) {
    plain(routes, "/play", "play/index.html");
    routes.service(own_games).service(seat_code);
    matches::routes(routes);
    bell::routes(routes);
    dominion::routes(routes);
}

#[get("/play/games")]
async fn own_games(page: Page, request: HttpRequest) -> Html {
    if page.signed_in().is_err() {
        return page.render("play/games.html", ());
    }
    let paging = |list| Paging::new(Some("20"), query_parameter(&request, list));
    let matches = services::matches::list(&page.app, &page.caller, None, &paging("matches")?).await?;
    let bell_games = services::bell::list(&page.app, &page.caller, None, &paging("bell")?).await?;
    let dominion_games = services::dominion_games::list(&page.app, &page.caller, None, &paging("dominion")?).await?;
    page.render("play/games.html", context! { matches, bell_games, dominion_games, catalogue => CATALOGUE.clone() })
}

#[derive(Deserialize)]
struct Invitation {
    path: Name,
}

/// The QR code of the link that brings the request's own seat token to `path`.
#[get("/play/qr")]
async fn seat_code(page: Page, Query(Invitation { path }): Query<Invitation>) -> Html {
    page.render("play/qr.html", context! { to => path, token => page.seat_token()? })
}
