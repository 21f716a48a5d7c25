//! Jester's Rebellion: opening a match, its lobby, its table, and statistics.

use actix_web::{HttpRequest, get, web::ServiceConfig};
use minijinja::context;
use uuid::Uuid;

use super::{Html, Page, hall::Hall, if_found, scene::Scene};
use crate::{
    http::extract::{Path, Query, query_parameter},
    services::matches::{self, StatisticsFilter},
};

pub fn routes(routes: &mut ServiceConfig) {
    routes.service(new_match).service(statistics).service(lobby).service(table);
}

#[get("/play/{kind:friends|score}")]
async fn new_match(page: Page) -> Html {
    page.signed_in()?;
    page.render("play/new-match.html", ())
}

#[get("/play/statistics")]
async fn statistics(page: Page, Query(mut filter): Query<StatisticsFilter>) -> Html {
    let public = *filter.public.get_or_insert(page.signed_in().is_err());
    let statistics = matches::statistics(&page.app, &page.caller, filter).await?;
    page.render("play/statistics.html", context! { statistics, public })
}

#[get("/matches/{id}/lobby")]
async fn lobby(page: Page, Path(id): Path<Uuid>) -> Html {
    page.signed_in()?;
    page.render(
        "play/lobby.html",
        context! { game => matches::get_labelled(&page.app, &page.caller, id.into()).await? },
    )
}

#[get("/matches/{id}")]
async fn table(page: Page, request: HttpRequest, Path(id): Path<Uuid>) -> Html {
    let game = if_found(matches::get_labelled(&page.app, &page.caller, id.into()).await)?;
    let Some(game) = game else { return page.render("play/match.html", context! { game => () }) };
    let (at, set) = (query_parameter(&request, "at"), query_parameter(&request, "set"));
    let scene = Scene::of(&game.view, at.as_deref(), set.and_then(|set| set.parse().ok()));
    let hall = Hall::of(&page, game.tournament_id, id, game.view.seats.first().map(|seat| seat.entrant_id)).await?;
    page.render("play/match.html", context! { game, scene, hall, visibility => game.visibility })
}
