//! All that a page shows of a tournament, from one fold of its log, so that its parts agree.

use std::collections::HashMap;

use herald_domain::tournament::Penalty;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{
    RoundView, Standings, TournamentSummary, TournamentView,
    book::{Book, off_thread},
    overview::{self, RoundSummary},
};
use crate::{
    app::App,
    auth::{self, Action, Caller, Resource},
    error::Result,
    store::streams::Kind,
};

/// What the caller may do besides reading, so that a page offers no button that would be refused.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Rights {
    pub report: bool,
    pub manage: bool,
    pub own: bool,
}

/// The round and the stage to show. By default they are the latest round, and the placings across all stages.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
pub struct Focus {
    pub round: Option<u16>,
    pub stage: Option<u8>,
}

#[derive(Debug, Serialize)]
pub struct Board {
    pub event: TournamentView,
    pub can: Rights,
    pub names: HashMap<Uuid, String>,
    pub rounds: Vec<RoundSummary>,
    pub round: Option<RoundView>,
    pub standings: Standings,
    pub penalties: Vec<Penalty>,
    /// The stage of the next round, once that can be seated.
    pub due_stage: Option<u8>,
    pub takes_newcomers: bool,
    /// The rounds of a knockout or a final table that have been seated.
    pub bracket: Vec<RoundView>,
    /// The table sizes of those that are to come.
    pub bracket_ahead: Vec<Vec<usize>>,
}

impl Rights {
    fn of(caller: &Caller, resource: &Resource) -> Self {
        let may = |action| caller.may(action, resource);
        Self { report: may(Action::Report), manage: may(Action::Manage), own: may(Action::Own) }
    }
}

pub async fn board(app: &App, caller: &Caller, id: Uuid, focus: Focus) -> Result<Board> {
    let load = app.snapshot(async |connection| {
        let stream = auth::access(connection, caller, Action::Read, Kind::Tournament, id).await?;
        Ok((Rights::of(caller, &stream), Book::load(connection, &stream).await?))
    });
    let ((can, book), now) = (load.await?, app.now());
    off_thread(move || {
        let (state, view) = (&book.state, |number| RoundView::of(&book, number, now));
        let rounds: Vec<_> = state.rounds().iter().map(RoundSummary::of).collect();
        let is_idle = !state.is_closed() && rounds.iter().all(|round| round.tables_playing == 0);
        let deciding = rounds.iter().filter(|round| state.stage(round.stage).is_ok_and(|it| !it.kind.is_league()));
        Ok(Board {
            event: TournamentView::of(&book),
            can,
            names: book.roster.values().map(|row| (row.id, row.name.clone())).collect(),
            round: focus.round.or(rounds.last().map(|round| round.number)).map(view).transpose()?,
            standings: Standings::of(&book, focus.stage)?,
            penalties: state.penalties().to_vec(),
            due_stage: state.next_stage().filter(|_| is_idle),
            takes_newcomers: !state.is_closed() && state.takes_newcomers(),
            bracket: deciding.map(|round| view(round.number)).collect::<Result<_>>()?,
            bracket_ahead: state.bracket_ahead(),
            rounds,
        })
    })
    .await
}

/// The summary alone, which needs no fold.
pub async fn glance(app: &App, caller: &Caller, id: Uuid) -> Result<TournamentSummary> {
    let mut connection = app.connection().await?;
    auth::access(&mut connection, caller, Action::Read, Kind::Tournament, id).await?;
    overview::summary(&mut connection, id).await
}

pub async fn match_rights(app: &App, caller: &Caller, id: Uuid) -> Result<Rights> {
    Ok(Rights::of(caller, &auth::access(&mut *app.connection().await?, caller, Action::Read, Kind::Match, id).await?))
}
