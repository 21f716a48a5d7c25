//! A round as clients see it.

use herald_domain::{
    rebellion::Mode,
    tournament::{Points, Round, RoundClock, Seating, StageKind, Table, TableResult},
};

use super::log::TournamentLog;
use crate::services::prelude::*;

/// A seated round.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = TournamentRound)]
pub struct RoundView {
    /// Counted from 1 through the whole tournament.
    pub number: u16,
    /// Counted from 1.
    pub stage: u8,
    pub kind: StageKind,
    /// The mode that the stage's tables open in.
    pub mode: Mode,
    /// The seed that the seating was drawn with.
    pub seed: u32,
    /// How many tables have no result yet.
    pub tables_playing: usize,
    pub clock: RoundClock,
    /// By Herald's clock, so it is right whatever the reader's clock and time zone. Null without a deadline.
    pub seconds_left: Option<u32>,
    pub tables: Vec<TableView>,
    pub byes: Vec<NamedEntrant>,
    /// Who qualified, best first, where the round starts a later stage or belongs to a knockout.
    pub cut: Option<Vec<Uuid>>,
}

/// One table of a round.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = TournamentTable)]
pub struct TableView {
    /// The table's number in the room, from 1.
    pub number: u16,
    pub match_id: Uuid,
    pub status: TableStatus,
    pub seats: Vec<TableSeat>,
}

/// Whether a table has a result. An `abandoned` one never will.
#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TableStatus {
    InProgress,
    Finished,
    Abandoned,
}

/// One seat at a tournament's table. It attacks the next seat, and the last attacks seat 0.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = TournamentSeat)]
pub struct TableSeat {
    pub seat: u8,
    pub entrant_id: Uuid,
    pub name: String,
    /// Null, like `cards` and `points`, until the table has a result.
    pub place: Option<u8>,
    pub cards: Option<u16>,
    /// What the table gave, before any penalty.
    pub points: Option<Points>,
}

/// An entrant's id and name.
#[derive(Debug, Serialize, ToSchema)]
pub struct NamedEntrant {
    pub entrant_id: Uuid,
    pub name: String,
}

/// The next round as it would be seated.
#[derive(Debug, Serialize, ToSchema)]
pub struct RoundPreview {
    pub number: u16,
    pub stage: u8,
    /// Seating the round with this seed gives these tables, unless entrants or results change first.
    pub seed: u32,
    pub tables: Vec<PreviewTable>,
    pub byes: Vec<NamedEntrant>,
}

/// A table that has no match yet.
#[derive(Debug, Serialize, ToSchema)]
pub struct PreviewTable {
    pub number: u16,
    pub seats: Vec<TableSeat>,
}

impl RoundView {
    pub(super) fn of(tournament: &TournamentLog, number: u16, now: Time) -> Result<Self> {
        let round @ &Round { stage, seed, clock, .. } = tournament.state.round(number)?;
        let settings = tournament.state.stage(stage)?;
        Ok(Self {
            number,
            stage,
            kind: settings.kind,
            mode: tournament.state.settings().mode_of(settings),
            seed,
            tables_playing: round.playing().count(),
            clock,
            seconds_left: clock.seconds_left(now),
            tables: round.tables.iter().map(|table| TableView::of(tournament, table)).collect(),
            byes: named(tournament, &round.byes),
            cut: round.cut.clone(),
        })
    }
}

impl TableView {
    pub(super) fn of(tournament: &TournamentLog, table: &Table) -> Self {
        let mut seats = seats(tournament, &table.seating.entrants);
        let finishes = table.finishes().unwrap_or_default();
        for (seat, finish) in seats.iter_mut().zip(finishes) {
            let points = tournament.state.settings().scoring.table_points(finish.place, finishes);
            (seat.place, seat.cards, seat.points) = (Some(finish.place), Some(finish.cards), Some(points));
        }
        let status = match table.result {
            TableResult::Playing => TableStatus::InProgress,
            TableResult::Finished(_) => TableStatus::Finished,
            TableResult::Abandoned => TableStatus::Abandoned,
        };
        Self { number: table.seating.number, match_id: table.seating.match_id, status, seats }
    }
}

impl RoundPreview {
    pub(super) fn of(tournament: &TournamentLog, seating: &Seating) -> Self {
        let tables =
            seating.tables.iter().map(|t| PreviewTable { number: t.number, seats: seats(tournament, &t.entrants) });
        let byes = named(tournament, &seating.byes);
        Self { number: seating.round, stage: seating.stage, seed: seating.seed, tables: tables.collect(), byes }
    }
}

fn seats(tournament: &TournamentLog, entrants: &[Uuid]) -> Vec<TableSeat> {
    let seat = |(NamedEntrant { entrant_id, name }, seat)| TableSeat {
        seat,
        entrant_id,
        name,
        place: None,
        cards: None,
        points: None,
    };
    named(tournament, entrants).into_iter().zip(0..).map(seat).collect()
}

fn named(tournament: &TournamentLog, entrants: &[Uuid]) -> Vec<NamedEntrant> {
    entrants
        .iter()
        .map(|&entrant_id| NamedEntrant { entrant_id, name: tournament.name(entrant_id).to_owned() })
        .collect()
}
