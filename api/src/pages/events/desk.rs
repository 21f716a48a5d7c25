//! The pages of one event, for its staff and for the hall.

use actix_web::{get, web::ServiceConfig};
use minijinja::{Value, context};
use rand::RngExt;
use serde::Deserialize;
use uuid::Uuid;

use super::board::EventPage;
use crate::{
    auth::Action,
    error::Result,
    http::extract::{Path, Query},
    pages::{
        Html, if_found,
        page::{Page, redirect},
    },
    services::{
        Kind, Paging, all_pages, players, roles,
        seasons::{self, SeasonFilter},
        tournaments::{self, Board, EntrantView, Focus, NewRound, Reseating},
    },
};

const AUDIT_PAGE: u32 = 50;

pub fn routes(routes: &mut ServiceConfig) {
    routes.service(desk).service(entrants).service(entrant).service(settings).service(records);
    routes.service(reseating).service(passes).service(paper).service(view).service(door).service(copy);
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
    let event @ EventPage { tournament, can, .. } = &EventPage::open(&page, Action::Read, id, focus).await?;
    if can.admit && !can.report {
        return Ok(redirect(&format!("/events/{id}/door")));
    }
    let next_round = async || {
        if !can.manage || Board::due_stage(tournament).is_none() || focus.round.is_some() {
            return Ok(context! { preview => (), refusal => () });
        }
        let new = draw.for_round(tournament.state.rounds().len() + 1);
        let swaps = new.swaps.clone();
        match tournaments::preview_of(&page.app, tournament, new).await {
            Ok(preview) => Ok(context! { preview, swaps, refusal => () }),
            // Being told to wait is no answer to keep.
            Err(error) if error.status() >= 429 => Err(error),
            Err(error) => Ok(context! { preview => (), refusal => error.problem() }),
        }
    };
    event.render_shared("desk", next_round).await
}

/// The reseating being previewed.
#[derive(Deserialize)]
struct Redraw {
    seed: Option<u32>,
    #[serde(default)]
    recut: bool,
}

#[get("/events/{id}/rounds/{number}/reseat")]
async fn reseating(
    page: Page,
    Path((id, number)): Path<(Uuid, u16)>,
    Query(Redraw { seed, recut }): Query<Redraw>,
) -> Html {
    let event = EventPage::open(&page, Action::Manage, id, Focus { round: Some(number), stage: None }).await?;
    // The seed goes into the address, so that the page keeps its draw while it follows the event.
    if seed.is_none() {
        let seed: u32 = page.app.rng().random();
        return Ok(redirect(&format!("/events/{id}/rounds/{number}/reseat?seed={seed}&recut={recut}")));
    }
    let how = Reseating { seed, recut, ..Reseating::default() };
    let more = match tournaments::reseating_of(&page.app, &event.tournament, number, how).await {
        Ok(preview) => context! { preview, refusal => () },
        Err(error) if error.status() >= 429 => return Err(error),
        Err(error) => context! { preview => (), refusal => error.problem() },
    };
    event.render("reseat", context! { seed, recut, ..more }).await
}

#[get("/events/{id}/entrants")]
async fn entrants(page: Page, Path(id): Path<Uuid>) -> Html {
    let event = EventPage::open(&page, Action::Read, id, Focus::default()).await?;
    let link = async || match event.can.manage && event.tournament.summary().sign_up_open {
        true => Ok(context! { link => if_found(tournaments::sign_up_link(&page.app, &page.caller, id.into()).await)? }),
        false => Ok(context! { link => () }),
    };
    event.render_shared("entrants", link).await
}

#[get("/events/{id}/entrants/{entrant}")]
async fn entrant(page: Page, Path((id, entrant_id)): Path<(Uuid, Uuid)>) -> Html {
    let event = EventPage::open(&page, Action::Manage, id, Focus::default()).await?;
    let person = EntrantView::find(&event.tournament, entrant_id)?;
    let namesakes = match event.can.own {
        true => players::namesakes(&page.app, &page.caller, id, person.player_id, &person.name).await?,
        false => Vec::new(),
    };
    event.render("entrant", context! { person, namesakes }).await
}

async fn staff(page: &Page, id: Uuid) -> Result<Value> {
    let list = async |p: &Paging| roles::staff(&page.app, &page.caller, (Kind::Tournament, id), p).await;
    Ok(Value::from_serialize(all_pages(list).await?))
}

#[get("/events/{id}/settings")]
async fn settings(page: Page, Path(id): Path<Uuid>) -> Html {
    let event = EventPage::open(&page, Action::Manage, id, Focus::default()).await?;
    let invitations = match event.can.own {
        true => roles::invitations(&page.app, &page.caller, (Kind::Tournament, id), &Paging::longest()).await?.items,
        false => Vec::new(),
    };
    let seasons = seasons::list(&page.app, &page.caller, SeasonFilter::default(), &Paging::longest()).await?.items;
    event.render("settings", context! { seasons, staff => staff(&page, id).await?, invitations }).await
}

#[get("/events/{id}/copy")]
async fn copy(page: Page, Path(id): Path<Uuid>) -> Html {
    EventPage::open(&page, Action::Manage, id, Focus::default()).await?.render("copy", context! {}).await
}

#[get("/events/{id}/door")]
async fn door(page: Page, Path(id): Path<Uuid>) -> Html {
    let event = EventPage::open(&page, Action::Admit, id, Focus::default()).await?;
    event.render_shared("door", async || Ok(context! {})).await
}

/// The audit log is shown newest first, from this entry back.
#[derive(Deserialize)]
struct Until {
    until: Option<u32>,
}

#[get("/events/{id}/records")]
async fn records(page: Page, Path(id): Path<Uuid>, Query(Until { until }): Query<Until>) -> Html {
    let event = EventPage::open(&page, Action::Read, id, Focus::default()).await?;
    let mut log = context! { audit => () };
    if event.can.report {
        let last = u32::try_from(event.tournament.version).unwrap_or(u32::MAX);
        let until = until.unwrap_or(last).clamp(1, last);
        let earlier = until.saturating_sub(AUDIT_PAGE);
        let audit = tournaments::audit_after(&page.app, &page.caller, id.into(), earlier, until - earlier).await?;
        log = context! { audit, earlier, staff => staff(&page, id).await? };
    }
    event.render("records", log).await
}

#[get("/events/{id}/passes")]
async fn passes(page: Page, Path(id): Path<Uuid>) -> Html {
    EventPage::open(&page, Action::Manage, id, Focus::default()).await?.render("passes", context! {}).await
}

/// A QR code for every seat is slow to draw, so only staff can ask for them.
#[get("/events/{id}/{name:slips|sheets}")]
async fn paper(page: Page, Path((id, name)): Path<(Uuid, String)>, Query(focus): Query<Focus>) -> Html {
    EventPage::open(&page, Action::Report, id, focus).await?.render(&name, context! {}).await
}

/// The hall's pages.
#[get("/events/{id}/{name:about|standings|bracket|find|projector}")]
async fn view(page: Page, Path((id, name)): Path<(Uuid, String)>, Query(focus): Query<Focus>) -> Html {
    EventPage::open(&page, Action::Read, id, focus).await?.render_shared(&name, async || Ok(context! {})).await
}
