//! Solo Dominion: starting a game, its table and replay, and challenges.

use actix_web::{get, web::ServiceConfig};
use herald_domain::engine;
use minijinja::{Value, context};
use serde::Deserialize;
use uuid::Uuid;

use super::{Html, Page, if_found};
use crate::{
    http::extract::{Path, Query},
    pages::lab::{CATALOGUE, FACES},
    services::{
        Paging,
        dominion::studies::{self, StudyQuery},
        dominion_games::{
            self as games, GameAndTurns,
            challenges::{self, Challenge, DailyQuery},
        },
        solo,
    },
};

pub fn routes(routes: &mut ServiceConfig) {
    routes.service(start).service(daily).service(one_challenge).service(table);
}

fn render(page: &Page, template: &str, view: Value) -> Html {
    let shared = context! { catalogue => CATALOGUE.clone(), cards => FACES.clone() };
    page.render(&format!("dominion/{template}.html"), context! { ..shared, ..view })
}

#[get("/play/dominion")]
async fn start(page: Page, paging: Paging) -> Html {
    let (app, caller, all) = (&page.app, &page.caller, &Paging::longest());
    let (mut own_games, mut own_studies) = (None, Vec::new());
    if page.signed_in().is_ok() {
        own_games = Some(games::list(app, caller, None, &paging).await?);
        own_studies = studies::list(app, caller, &StudyQuery::default(), all).await?.items;
    }
    let view = context! {
        games => own_games,
        studies => own_studies,
        versions => solo::list_rules(app, caller, all).await?.items,
        playable => engine::kingdom_cards().collect::<Vec<_>>(),
        daily => challenges::daily(app, caller, &DailyQuery::default()).await?,
    };
    render(&page, "start", view)
}

/// Which turn to replay.
#[derive(Deserialize)]
struct Replay {
    turn: Option<u32>,
    #[serde(default)]
    extra: bool,
}

#[get("/play/dominion/{id}")]
async fn table(page: Page, Path(id): Path<Uuid>, Query(wanted): Query<Replay>) -> Html {
    let (app, caller) = (&page.app, &page.caller);
    let Some(GameAndTurns { game, turns, rules }) = if_found(games::get_with_turns(app, caller, id.into()).await)?
    else {
        return render(&page, "game", context! { game => (), par => (), replay => (), challenge => () });
    };
    let replay = turns.iter().find(|it| (Some(it.turn.turn), it.turn.extra) == (wanted.turn, wanted.extra));
    let challenge = match game.summary.challenge_id {
        Some(id) => if_found(challenges::get(app, caller, id).await)?,
        None => None,
    };
    render(&page, "game", context! { par => game.par, game, turns, rules, replay, challenge })
}

#[get("/play/dominion/daily")]
async fn daily(page: Page, Query(query): Query<DailyQuery>, paging: Paging) -> Html {
    show(&page, challenges::daily(&page.app, &page.caller, &query).await?, &paging).await
}

#[get("/play/dominion/challenges/{id}")]
async fn one_challenge(page: Page, Path(id): Path<Uuid>, paging: Paging) -> Html {
    show(&page, challenges::get(&page.app, &page.caller, id.into()).await?, &paging).await
}

async fn show(page: &Page, challenge: Challenge, paging: &Paging) -> Html {
    let (app, caller) = (&page.app, &page.caller);
    let (mut ranking, mut study, mut days) = (None, None, Vec::new());
    if page.signed_in().is_ok() {
        ranking = Some(challenges::leaderboard(app, caller, challenge.id, paging).await?);
    }
    match challenge.study_id {
        Some(id) => study = Some(studies::get(app, caller, id).await?.1),
        None => days = challenges::list(app, caller, None, &Paging::new(Some("14"), None)?).await?.items,
    }
    let may_manage = challenges::may_delete(app, caller, &challenge).await?;
    let par = challenges::par(app, caller, challenge.id).await?;
    render(page, "challenge", context! { challenge, ranking, par, study, days, may_manage })
}
