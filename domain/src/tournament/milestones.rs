//! The events that change nothing, and tell a listener that a round or the whole tournament is over.

use uuid::Uuid;

use super::{EntrantStatus, Tournament, TournamentEvent, TournamentStatus};

/// How far a tournament has come.
pub(super) struct Progress {
    last_round: Option<u16>,
    is_playing: bool,
    is_finished: bool,
    winners: Vec<Uuid>,
}

impl Tournament {
    /// Those in first place, once it is finished. One that was closed before anyone had played has none.
    pub fn winners(&self) -> Vec<Uuid> {
        let mut tables = self.rounds.iter().flat_map(|round| &round.tables);
        if self.status() != TournamentStatus::Finished
            || !tables.any(|table| (0..table.seating.entrants.len()).any(|seat| table.played(seat).is_some()))
        {
            return Vec::new();
        }
        let first = self.standings().into_iter().take_while(|line| line.rank == 1);
        first.filter(|line| line.status != EntrantStatus::Disqualified).map(|line| line.entrant_id).collect()
    }

    pub(super) fn progress(&self) -> Progress {
        let mut winners = self.winners();
        winners.sort_unstable();
        Progress {
            last_round: self.rounds.last().map(|round| round.number),
            is_playing: self.rounds.last().is_some_and(|round| round.playing().next().is_some()),
            is_finished: self.status() == TournamentStatus::Finished,
            winners,
        }
    }
}

impl Progress {
    pub fn milestones_since(self, before: &Self) -> Vec<TournamentEvent> {
        let ended = self.last_round.filter(|_| self.last_round == before.last_round);
        let ended = ended.filter(|_| before.is_playing && !self.is_playing);
        let is_decided = !self.winners.is_empty() && self.winners != before.winners;
        let milestones = [
            ended.map(|round| TournamentEvent::RoundEnded { round }),
            is_decided.then_some(TournamentEvent::TournamentDecided { winners: self.winners }),
            (self.is_finished && !before.is_finished).then_some(TournamentEvent::TournamentFinished),
        ];
        milestones.into_iter().flatten().collect()
    }
}
