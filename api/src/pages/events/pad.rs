//! The scorekeeper's pad, for a physical table in a tournament or outside one.

use actix_web::{get, web::ServiceConfig};
use herald_domain::rebellion::Mode;
use minijinja::context;
use serde::Deserialize;
use uuid::Uuid;

use super::if_found;
use crate::{
    auth::Action,
    http::extract::{Path, Query},
    pages::{Html, Page, page::redirect},
    services::{Paging, matches, tournaments},
};

pub fn routes(routes: &mut ServiceConfig) {
    routes.service(pad);
}

/// The part of the sheet that is open for correction.
#[derive(Deserialize)]
struct Form {
    correct: Option<String>,
}

#[get("/matches/{id}/pad")]
async fn pad(page: Page, Path(id): Path<Uuid>, Query(Form { correct }): Query<Form>) -> Html {
    let (app, caller) = (&page.app, &page.caller);
    // The reader of a private match may yet turn out to hold a seat token, which only the page's script can send.
    let Some(game) = if_found(matches::get(app, caller, id.into()).await)? else {
        return page.render("pad/pad.html", context! { game => () });
    };
    // Staff can still give an online table its places.
    if game.view.mode == Mode::Online && correct.as_deref() != Some("places") {
        return Ok(redirect(&format!("/matches/{id}")));
    }
    let can = matches::rights(app, caller, id.into()).await?;
    let (mut event, mut seconds_left) = (None, None);
    let (mut hall_table, mut ties_matter) = (None, false);
    if let Some(tournament) = game.tournament_id {
        let tournament = tournaments::open(app, caller, Action::Read, tournament.into()).await?;
        hall_table = tournaments::TableView::of_match(&tournament, id)?;
        ties_matter = tournament.state.final_round().is_some_and(|round| Some(round.number.into()) == game.round);
        let summary = tournament.summary();
        let round = summary.current_round.filter(|round| Some(round.number.into()) == game.round);
        seconds_left = round.and_then(|round| round.clock.seconds_left(app.now()));
        event = Some(summary);
    }
    let history = matches::history(app, caller, id.into(), &Paging::new(Some("200"), None)?).await?;
    page.render("pad/pad.html", context! { game, can, event, seconds_left, history, hall_table, ties_matter })
}
