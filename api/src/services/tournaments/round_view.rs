//! A round as clients see it.

use std::collections::HashMap;

use herald_domain::{
    rebellion::Mode,
    tournament::{Points, Round, RoundClock, Seating, StageKind, Table, TableReport, TableResult},
};

use super::{log::TournamentLog, standings};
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
    /// A player's report, while it waits to be confirmed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub report: Option<TableReport>,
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
    /// 0 for everyone where the result came without counts.
    pub cards: Option<u16>,
    /// What the table gave, before any penalty.
    pub points: Option<Points>,
    /// Whether the entrant did not turn up. In the result they have the last place, no cards and no points.
    pub forfeited: bool,
    /// The points that penalties take from the entrant in this round. Null without any.
    pub penalty: Option<Points>,
    /// At the deciding table, once it has a result: the rank in the tournament. A penalty or a disqualification makes
    /// it differ from `place`.
    pub rank: Option<u32>,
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
        let (settings, rulings) = (tournament.state.stage(stage)?, Rulings::of(tournament, number)?);
        Ok(Self {
            number,
            stage,
            kind: settings.kind,
            mode: tournament.state.settings().mode_of(settings),
            seed,
            tables_playing: round.playing().count(),
            clock,
            seconds_left: clock.seconds_left(now),
            tables: round.tables.iter().map(|table| rulings.add_to(TableView::of(tournament, table))).collect(),
            byes: named(tournament, &round.byes),
            cut: round.cut.clone(),
        })
    }
}

/// What stands between a round's places and the standings.
struct Rulings {
    penalties: HashMap<Uuid, Points>,
    ranks: HashMap<Uuid, u32>,
}

impl Rulings {
    fn of(tournament: &TournamentLog, round: u16) -> Result<Self> {
        let (mut penalties, mut ranks) = (HashMap::<_, Points>::new(), HashMap::new());
        for penalty in tournament.state.penalties().iter().filter(|penalty| penalty.round == round) {
            *penalties.entry(penalty.entrant_id).or_default() += penalty.points;
        }
        let is_decided = |last: &Round| last.number == round && last.tables.iter().all(|it| it.finishes().is_some());
        if tournament.state.final_round().is_some_and(is_decided) {
            ranks.extend(standings::lines(tournament, None)?.iter().map(|line| (line.entrant_id, line.rank)));
        }
        Ok(Self { penalties, ranks })
    }

    fn add_to(&self, mut table: TableView) -> TableView {
        for seat in &mut table.seats {
            seat.penalty = self.penalties.get(&seat.entrant_id).copied();
            seat.rank = self.ranks.get(&seat.entrant_id).copied();
        }
        table
    }
}

impl TableView {
    /// The table that plays a match, unless its round was undone or seated again.
    pub fn of_match(tournament: &TournamentLog, match_id: Uuid) -> Result<Option<Self>> {
        let Some((round, table)) = tournament.find_table(match_id) else { return Ok(None) };
        Ok(Some(Rulings::of(tournament, round.number)?.add_to(Self::of(tournament, table))))
    }

    pub(super) fn of(tournament: &TournamentLog, table: &Table) -> Self {
        let mut seats = seats(tournament, &table.seating.entrants);
        for (index, seat) in seats.iter_mut().enumerate() {
            seat.forfeited = table.is_forfeited(index);
            if let Some(finish) = table.finishes().map(|finishes| finishes[index]) {
                let points = tournament.state.settings().scoring.seat_points(table, index);
                (seat.place, seat.cards, seat.points) = (Some(finish.place), Some(finish.cards), Some(points));
            }
        }
        let status = match table.result {
            TableResult::Playing => TableStatus::InProgress,
            TableResult::Finished(_) => TableStatus::Finished,
            TableResult::Abandoned => TableStatus::Abandoned,
        };
        Self {
            number: table.seating.number,
            match_id: table.seating.match_id,
            status,
            seats,
            report: table.report.clone(),
        }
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
        forfeited: false,
        penalty: None,
        rank: None,
    };
    named(tournament, entrants).into_iter().zip(0..).map(seat).collect()
}

fn named(tournament: &TournamentLog, entrants: &[Uuid]) -> Vec<NamedEntrant> {
    entrants
        .iter()
        .map(|&entrant_id| NamedEntrant { entrant_id, name: tournament.name(entrant_id).to_owned() })
        .collect()
}
