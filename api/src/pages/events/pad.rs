//! The scorekeeper's pad, for a physical table in a tournament or outside one.

use actix_web::{get, web::ServiceConfig};
use herald_domain::{
    rebellion::{MatchStatus, Mode},
    tournament::{TableResult, Tournament},
};
use minijinja::{Value, context};
use serde::Deserialize;
use uuid::Uuid;

use super::if_found;
use crate::{
    auth::Action,
    error::Result,
    http::extract::{Path, Query},
    pages::{Html, Page, page::redirect},
    services::{
        Paging, bell,
        matches::{self, MatchDetail},
        tournaments,
    },
    streams::Log,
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
    let Some(game) = if_found(matches::get_labelled(app, caller, id.into()).await)? else {
        // Lists of past tables link here, whatever was played at them.
        if if_found(bell::get(app, caller, id.into()).await)?.is_some() {
            return Ok(redirect(&format!("/bell/{id}")));
        }
        return page.render("pad/pad.html", context! { game => () });
    };
    // Staff can still give an online table its places.
    if game.view.mode == Mode::Online && correct.as_deref() != Some("places") {
        return Ok(redirect(&format!("/matches/{id}")));
    }
    let can = matches::rights(app, caller, id.into()).await?;
    let (mut event, mut seconds_left, mut successors) = (None, None, Vec::new());
    let (mut hall_table, mut ties_matter) = (None, false);
    if let Some(tournament) = game.tournament_id {
        let tournament = tournaments::open(app, caller, Action::Read, tournament.into()).await?;
        hall_table = tournaments::TableView::of_match(&tournament, id)?;
        ties_matter = tournament.state.final_round().is_some_and(|round| Some(round.number.into()) == game.round);
        let summary = tournament.summary();
        let round = summary.current_round.filter(|round| Some(round.number.into()) == game.round);
        seconds_left = round.and_then(|round| round.clock.seconds_left(app.now()));
        event = Some(context! { version => tournament.version, ..Value::from_serialize(summary) });
        if game.view.status == MatchStatus::Void {
            successors = new_tables(&tournament, &game)?;
        }
    }
    let history = matches::history(app, caller, id.into(), &Paging::new(Some("200"), None)?).await?;
    page.render(
        "pad/pad.html",
        context! { game, can, event, seconds_left, successors, history, hall_table, ties_matter },
    )
}

/// Where a round that was seated again has put this table's number and its players.
fn new_tables(tournament: &Log<Tournament>, game: &MatchDetail) -> Result<Vec<Value>> {
    let round = tournament.state.rounds().iter().filter(|round| Some(round.number.into()) == game.round);
    let tables = round.flat_map(|round| &round.tables).filter(|table| table.result != TableResult::Abandoned);
    let mut found = Vec::new();
    for table in tables.map(|table| &table.seating) {
        let has_own = game.view.seats.iter().any(|seat| table.entrants.contains(&seat.entrant_id));
        if has_own || Some(table.number.into()) == game.table {
            let names = table.entrants.iter().map(|&id| tournament.label(id)).collect::<Result<Vec<_>>>()?;
            found.push(context! { names, ..Value::from_serialize(table) });
        }
    }
    Ok(found)
}
