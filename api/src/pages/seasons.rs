//! Seasons: the list, the table that anyone may follow, and the pages of their staff.

use actix_web::{get, web::ServiceConfig};
use herald_domain::tournament::TournamentStatus;
use minijinja::{Value, context};
use serde::Deserialize;
use uuid::Uuid;

use super::{Html, Page, page::Frame};
use crate::{
    auth::{self, Action, Rights},
    error::Result,
    http::extract::{Path, Query},
    services::{
        Kind, Paging, all_pages, roles,
        seasons::{self, Season, SeasonFilter, SeasonView},
        tournaments::{self, TournamentFilter},
    },
    streams::Reading,
};

pub fn routes(routes: &mut ServiceConfig) {
    routes.service(index).service(table).service(events).service(settings);
}

/// The two lists are paged apart.
#[derive(Deserialize)]
struct Cursors {
    own: Option<String>,
    public: Option<String>,
}

#[derive(Deserialize)]
struct Cursor {
    cursor: Option<String>,
}

#[get("/seasons")]
async fn index(page: Page, Query(cursors): Query<Cursors>) -> Html {
    let list = async |public, cursor| {
        seasons::list(&page.app, &page.caller, SeasonFilter { public }, &Paging::new(Some("24"), cursor)?).await
    };
    let own = if page.signed_in().is_ok() { Some(list(false, cursors.own).await?) } else { None };
    page.render("seasons/index.html", context! { own, public => list(true, cursors.public).await? })
}

fn heading(page: &Page, season: &Reading<Season>) -> Value {
    context! { season => SeasonView::of(season), can => Rights::of(&page.caller, &season.access) }
}

/// It names only finished tournaments, and a change to one of those is an event of the season. So readers share it.
#[get("/seasons/{id}")]
async fn table(page: Page, Path(id): Path<Uuid>, Query(Cursor { cursor }): Query<Cursor>) -> Html {
    let season = seasons::open(&page.app, &page.caller, Action::Read, id.into()).await?;
    let variant = (Rights::of(&page.caller, &season.access), auth::takes_part(&page.caller, &season.access));
    let draw = async |frame: Frame| {
        let listed = all_pages(async |p| tournaments::of_season(&page.app, &page.caller, id.into(), p).await);
        let names: Value = listed.await?.into_iter().map(|event| (event.id.to_string(), event.name)).collect();
        let view = context! { names, ..heading(&page, &season) };
        let paging = Paging::new(Some("200"), cursor)?;
        let draw = move |season: &seasons::SeasonLog| {
            let lines = seasons::lines(season)?;
            frame.draw("seasons/table.html", context! { standings => paging.slice(lines.iter())?, ..view })
        };
        season.compute(draw).await
    };
    page.render_shared(&season, variant, None, draw).await
}

#[get("/seasons/{id}/events")]
async fn events(page: Page, Path(id): Path<Uuid>, paging: Paging) -> Html {
    let season = seasons::open(&page.app, &page.caller, Action::Read, id.into()).await?;
    let listed = tournaments::of_season(&page.app, &page.caller, id.into(), &paging).await?;
    let view = context! { listed, finals => possible_finals(&page, &season).await?, ..heading(&page, &season) };
    page.render("seasons/events.html", view)
}

/// An organizer's tournaments that have not begun, once the season has someone to enter in them.
async fn possible_finals(page: &Page, season: &Reading<Season>) -> Result<Value> {
    if !Rights::of(&page.caller, &season.access).manage || season.rows.is_empty() {
        return Ok(Value::from(()));
    }
    let filter = TournamentFilter { status: Some(TournamentStatus::Registration), ..TournamentFilter::default() };
    Ok(Value::from_serialize(tournaments::list(&page.app, &page.caller, filter, &Paging::longest()).await?.items))
}

#[get("/seasons/{id}/settings")]
async fn settings(page: Page, Path(id): Path<Uuid>) -> Html {
    page.signed_in()?;
    let season = seasons::open(&page.app, &page.caller, Action::Manage, id.into()).await?;
    let staff = all_pages(async |p| roles::staff(&page.app, &page.caller, (Kind::Season, id), p).await).await?;
    let invitations = match Rights::of(&page.caller, &season.access).own {
        true => roles::invitations(&page.app, &page.caller, (Kind::Season, id), &Paging::longest()).await?.items,
        false => Vec::new(),
    };
    page.render("seasons/settings.html", context! { staff, invitations, ..heading(&page, &season) })
}
