//! The standings. The whole list is stored ready to serve, because a hall polls it.

use herald_domain::tournament::{Standing, TournamentStatus};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::book::Book;
use crate::{
    app::App,
    auth::Caller,
    error::Result,
    services::{Page, Paging},
    store::tournaments::rows::Ranking,
};

/// A tournament's standings. They are its final placings once it is `finished`.
#[derive(Debug, Serialize, ToSchema)]
pub struct Standings {
    pub status: TournamentStatus,
    pub items: Vec<NamedStanding>,
    /// Null unless `limit` or `cursor` asked for a page and another follows.
    #[schema(required = true)]
    pub next_cursor: Option<String>,
}

/// One line of the standings.
#[derive(Debug, Serialize, ToSchema)]
pub struct NamedStanding {
    pub name: String,
    #[serde(flatten)]
    pub line: Standing,
}

#[derive(Debug, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct StandingsFilter {
    /// One stage's standings, counted from 1, in place of the placings across all stages.
    #[param(minimum = 1, maximum = 8)]
    pub stage: Option<u8>,
}

impl Standings {
    pub(super) fn of(book: &Book, stage: Option<u8>) -> Result<Self> {
        let lines = stage.map_or_else(|| Ok(book.state.standings()), |stage| book.state.stage_standings(stage))?;
        let items = lines.into_iter().map(|line| NamedStanding { name: book.name(line.entrant_id).to_owned(), line });
        Ok(Self { status: book.state.status(), items: items.collect(), next_cursor: None })
    }
}

pub(super) fn ranking(book: &Book) -> Result<Ranking> {
    let standings = Standings::of(book, None)?;
    let (entrants, ranks) =
        standings.items.iter().map(|item| (item.line.entrant_id, i64::from(item.line.rank))).unzip();
    Ok(Ranking { json: serde_json::to_vec(&standings)?, entrants, ranks })
}

/// The tournament's version, and its standings worked out from the log: for one stage or all, one page or whole.
pub async fn standings_page(
    app: &App,
    caller: &Caller,
    id: Uuid,
    filter: StandingsFilter,
    paging: Option<Paging>,
) -> Result<(u64, Standings)> {
    Book::read(app, caller, id, move |book| {
        let mut standings = Standings::of(&book, filter.stage)?;
        if let Some(paging) = paging {
            let Page { items, next_cursor } = paging.slice(standings.items)?;
            standings = Standings { items, next_cursor, ..standings };
        }
        Ok((book.version, standings))
    })
    .await
}
