//! The standings. They are worked out when somebody asks, once for each version.

use std::sync::Arc;

use herald_domain::tournament::{Standing, TournamentStatus};

use super::{
    access::{open, read, shared_json},
    log::TournamentLog,
};
use crate::{services::prelude::*, shared_body::SharedBody};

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
    /// The same person across the organizer's tournaments.
    pub player_id: Uuid,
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

impl NamedStanding {
    pub(super) fn of(tournament: &TournamentLog, line: &Standing) -> Self {
        let (name, player_id) = (tournament.name(line.entrant_id).to_owned(), tournament.player_id(line.entrant_id));
        Self { name, player_id, line: line.clone() }
    }
}

impl Standings {
    pub(super) fn of(tournament: &TournamentLog, stage: Option<u8>) -> Result<Self> {
        let items = lines(tournament, stage)?.iter().map(|line| NamedStanding::of(tournament, line)).collect();
        Ok(Self { status: tournament.state.status(), items, next_cursor: None })
    }
}

/// Of one stage, or across all.
pub fn lines(TournamentLog { state, memo, .. }: &TournamentLog, stage: Option<u8>) -> Result<Arc<[Standing]>> {
    memo.get(stage, || Ok(stage.map_or_else(|| Ok(state.standings()), |stage| state.stage_standings(stage))?.into()))
}

/// The whole `Standings` as JSON.
pub async fn standings(
    app: &App,
    caller: &Caller,
    id: TournamentId,
    filter: StandingsFilter,
) -> Result<Versioned<SharedBody>> {
    let (tournament, name) = (open(app, caller, Action::Read, id).await?, format!("standings {:?}", filter.stage));
    shared_json(app, &tournament, name, None, move |tournament| Standings::of(tournament, filter.stage)).await
}

pub async fn standings_page(
    app: &App,
    caller: &Caller,
    id: TournamentId,
    filter: StandingsFilter,
    paging: Paging,
) -> Result<Versioned<Standings>> {
    read(app, caller, id, move |tournament| {
        let lines = lines(tournament, filter.stage)?;
        let Page { items, next_cursor } = paging.slice(lines.iter())?;
        let items = items.into_iter().map(|line| NamedStanding::of(tournament, line)).collect();
        let value = Standings { status: tournament.state.status(), items, next_cursor };
        Ok(Versioned { version: tournament.version, value })
    })
    .await
}
