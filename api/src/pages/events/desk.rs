//! The pages of one event, for its staff and for the hall.

use std::collections::HashMap;

use actix_web::{get, web::ServiceConfig};
use minijinja::{Value, context};
use serde::Deserialize;
use uuid::Uuid;

use super::if_found;
use crate::{
    error::{Error, Result, codes},
    http::extract::{Path, Query},
    pages::{Html, Page},
    services::{
        Paging,
        tournaments::{self, Board, Focus, NewRound},
    },
};

const AUDIT_PAGE: u32 = 50;

pub fn routes(routes: &mut ServiceConfig) {
    routes.service(desk).service(entrants).service(entrant).service(settings).service(records);
    routes.service(passes).service(paper).service(view);
}

async fn board(page: &Page, id: Uuid, focus: Focus) -> Result<Board> {
    tournaments::board(&page.app, &page.caller, id, focus).await
}

/// The board for a page that only organizers have.
async fn managed(page: &Page, id: Uuid) -> Result<Board> {
    page.signed_in()?;
    let board = board(page, id, Focus::default()).await?;
    if board.can.manage { Ok(board) } else { Err(Error::new(&codes::FORBIDDEN, "This page is for organizers.")) }
}

fn render(page: &Page, name: &str, board: &Board, more: Value) -> Html {
    page.render(&format!("events/{name}.html"), context! { ..more, ..Value::from_serialize(board) })
}

/// The draw being previewed. It lives in the address, so a reload keeps it.
#[derive(Deserialize)]
struct Draw {
    seed: Option<u32>,
    /// Entrants' ids with dots between. Each two in turn change places.
    #[serde(default)]
    swaps: String,
    /// The round that the draw was made for. Once that is seated, the draw is spent.
    of: Option<usize>,
}

impl Draw {
    fn for_round(self, number: usize) -> NewRound {
        if self.of != Some(number) {
            return NewRound::default();
        }
        let ids: Vec<Uuid> = self.swaps.split('.').filter_map(|id| id.parse().ok()).collect();
        NewRound { seed: self.seed, swaps: ids.as_chunks().0.to_vec(), ..NewRound::default() }
    }
}

#[get("/events/{id}")]
async fn desk(page: Page, Path(id): Path<Uuid>, Query(focus): Query<Focus>, Query(draw): Query<Draw>) -> Html {
    let board = board(&page, id, focus).await?;
    let mut next = context! { preview => (), refusal => () };
    if board.can.manage && board.due_stage.is_some() && focus.round.is_none() {
        let new = draw.for_round(board.rounds.len() + 1);
        let swaps = new.swaps.clone();
        next = match tournaments::preview_round(&page.app, &page.caller, id, new).await {
            Ok(preview) => context! { preview, swaps, refusal => () },
            Err(error) if error.status() < 500 => context! { preview => (), refusal => error.problem() },
            Err(error) => return Err(error),
        };
    }
    render(&page, "desk", &board, next)
}

#[get("/events/{id}/entrants")]
async fn entrants(page: Page, Path(id): Path<Uuid>) -> Html {
    let board = board(&page, id, Focus::default()).await?;
    let link = match board.can.manage && board.event.summary.sign_up_open {
        true => if_found(tournaments::sign_up_link(&page.app, &page.caller, id).await)?,
        false => None,
    };
    render(&page, "entrants", &board, context! { link })
}

#[get("/events/{id}/entrants/{entrant}")]
async fn entrant(page: Page, Path((id, entrant_id)): Path<(Uuid, Uuid)>) -> Html {
    let board = managed(&page, id).await?;
    let person = board.event.entrants.iter().find(|person| person.id == entrant_id);
    render(&page, "entrant", &board, context! { person => person.ok_or_else(|| Error::not_found("entrant"))? })
}

async fn staff(page: &Page, id: Uuid) -> Result<Value> {
    let (mut members, mut cursor) = (Vec::new(), None);
    loop {
        let part = tournaments::staff(&page.app, &page.caller, id, &Paging::new(None, cursor)?).await?;
        members.extend(part.items);
        cursor = part.next_cursor;
        if cursor.is_none() {
            return Ok(Value::from_serialize(members));
        }
    }
}

#[get("/events/{id}/settings")]
async fn settings(page: Page, Path(id): Path<Uuid>) -> Html {
    let board = managed(&page, id).await?;
    render(&page, "settings", &board, context! { staff => staff(&page, id).await? })
}

/// The audit log is shown newest first, from this entry back.
#[derive(Deserialize)]
struct Until {
    until: Option<u32>,
}

#[get("/events/{id}/records")]
async fn records(page: Page, Path(id): Path<Uuid>, Query(Until { until }): Query<Until>) -> Html {
    let board = board(&page, id, Focus::default()).await?;
    let mut log = context! { audit => () };
    if board.can.report {
        let last = u32::try_from(board.event.version).unwrap_or(u32::MAX);
        let until = until.unwrap_or(last).clamp(1, last);
        let earlier = until.saturating_sub(AUDIT_PAGE);
        let audit = tournaments::audit_after(&page.app, &page.caller, id, earlier, until - earlier).await?;
        log = context! { audit, earlier, staff => staff(&page, id).await? };
    }
    render(&page, "records", &board, log)
}

#[get("/events/{id}/passes")]
async fn passes(page: Page, Path(id): Path<Uuid>) -> Html {
    render(&page, "passes", &managed(&page, id).await?, context! {})
}

/// A QR code for every seat is slow to draw, so only staff can ask for them.
#[get("/events/{id}/{name:slips|sheets}")]
async fn paper(page: Page, Path((id, name)): Path<(Uuid, String)>, Query(focus): Query<Focus>) -> Html {
    page.signed_in()?;
    let board = board(&page, id, focus).await?;
    if !board.can.report {
        return Err(Error::new(&codes::FORBIDDEN, "This page is for staff."));
    }
    render(&page, &name, &board, context! {})
}

/// The hall's pages. `tables` gives the number of each entrant's table.
#[get("/events/{id}/{name:standings|bracket|find|projector}")]
async fn view(page: Page, Path((id, name)): Path<(Uuid, String)>, Query(focus): Query<Focus>) -> Html {
    let board = board(&page, id, focus).await?;
    let tables = board.round.iter().flat_map(|round| &round.tables);
    let tables: HashMap<_, _> =
        tables.flat_map(|table| table.seats.iter().map(|seat| (seat.entrant_id, table.number))).collect();
    render(&page, &name, &board, context! { tables })
}
