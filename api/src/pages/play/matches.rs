//! Jester's Rebellion: opening a match, its lobby, its table, and statistics.

use actix_web::{HttpRequest, get, web::ServiceConfig};
use minijinja::context;
use serde::Serialize;
use uuid::Uuid;

use super::{Html, Page, if_found, scene::Scene};
use crate::{
    auth::Action,
    error::Result,
    http::extract::{Path, Query, query_parameter},
    services::{
        matches::{self, MatchDetail, StatisticsFilter},
        tournaments::{self, Whereabouts},
    },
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
    let hall = hall(&page, &game).await?;
    page.render("play/match.html", context! { game, scene, hall, visibility => game.visibility })
}

/// What goes on in the tournament around a table.
#[derive(Serialize)]
struct Hall {
    version: u64,
    /// The reader's own, if they bear a pass. Otherwise a player's at this table, for the round and its clock.
    at: Whereabouts,
    is_own: bool,
    /// Whether they have a seat at another table, which is played online.
    plays_online_elsewhere: bool,
}

async fn hall(page: &Page, game: &MatchDetail) -> Result<Option<Hall>> {
    let (Some(id), Some(first)) = (game.tournament_id, game.view.seats.first()) else { return Ok(None) };
    let tournament = tournaments::open(&page.app, &page.caller, Action::Read, id.into()).await?;
    let holder = page.caller.holder(id);
    let Some(at) = if_found(Whereabouts::of(&tournament, holder.unwrap_or(first.entrant_id), page.app.now()))? else {
        return Ok(None);
    };
    let plays_online_elsewhere = match at.table.as_ref().filter(|own| holder.is_some() && own.match_id != game.id) {
        Some(own) => matches::is_online(&page.app, &page.caller, own.match_id.into()).await?,
        None => false,
    };
    Ok(Some(Hall { version: tournament.version, at, is_own: holder.is_some(), plays_online_elsewhere }))
}
