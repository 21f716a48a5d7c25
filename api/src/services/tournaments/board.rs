//! All that a page shows of a tournament, from one version of it, so that its parts agree.

use std::collections::HashMap;

use herald_domain::tournament::{EntrantStatus, Penalty};

use super::{
    log::TournamentLog, overview::TournamentView, round_view::RoundView, standings::Standings, summary::RoundSummary,
};
use crate::services::prelude::*;

/// The round and the stage to show. By default they are the latest round, and the placings across all stages.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub struct Focus {
    pub round: Option<u16>,
    pub stage: Option<u8>,
}

/// It is the same for every reader and at any time, so its rounds' `seconds_left` say nothing: see `Focus`.
#[derive(Debug, Serialize)]
pub struct Board {
    pub event: TournamentView,
    /// Of those who are not active.
    pub statuses: HashMap<Uuid, EntrantStatus>,
    pub rounds: Vec<RoundSummary>,
    pub round: Option<RoundView>,
    /// The number of each entrant's table in that round.
    pub tables: HashMap<Uuid, u16>,
    pub standings: Standings,
    pub penalties: Vec<Penalty>,
    pub due_stage: Option<u8>,
    pub takes_newcomers: bool,
    /// Those who could play in the round that is under way, and have no place in it.
    pub unseated: Vec<Uuid>,
    /// The rounds of a knockout or a final table that have been seated.
    pub bracket: Vec<RoundView>,
    /// The table sizes of those that are to come.
    pub bracket_ahead: Vec<Vec<usize>>,
}

impl Focus {
    /// What the clock of the round in focus shows.
    pub fn seconds_left(self, TournamentLog { state, .. }: &TournamentLog, now: Time) -> Option<u32> {
        self.round.map_or(state.rounds().last(), |number| state.round(number).ok())?.clock.seconds_left(now)
    }
}

impl Board {
    pub fn of(tournament: &TournamentLog, focus: Focus) -> Result<Self> {
        let (state, view) = (&tournament.state, |number| RoundView::of(tournament, number, Time::UNIX_EPOCH));
        let rounds: Vec<_> = state.rounds().iter().map(RoundSummary::of).collect();
        let round = focus.round.or(rounds.last().map(|round| round.number)).map(view).transpose()?;
        let tables = round.iter().flat_map(|round| &round.tables);
        let deciding = rounds.iter().filter(|round| state.stage(round.stage).is_ok_and(|it| !it.kind.is_league()));
        let inactive = state.entrants().into_iter().filter(|entrant| entrant.status != EntrantStatus::Active);
        Ok(Self {
            event: TournamentView::of(tournament),
            statuses: inactive.map(|entrant| (entrant.id, entrant.status)).collect(),
            tables: tables.flat_map(|table| table.seats.iter().map(|seat| (seat.entrant_id, table.number))).collect(),
            round,
            standings: Standings::of(tournament, focus.stage)?,
            penalties: state.penalties().to_vec(),
            due_stage: Self::due_stage(tournament),
            takes_newcomers: !state.is_closed() && state.takes_newcomers(),
            unseated: state.unseated(),
            bracket: deciding.map(|round| view(round.number)).collect::<Result<_>>()?,
            bracket_ahead: state.bracket_ahead(),
            rounds,
        })
    }

    /// The stage of the next round, once that can be seated.
    pub fn due_stage(TournamentLog { state, .. }: &TournamentLog) -> Option<u8> {
        let is_idle = !state.is_closed() && state.rounds().iter().all(|round| round.playing().next().is_none());
        state.next_stage().filter(|_| is_idle)
    }
}
