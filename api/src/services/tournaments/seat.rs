//! "Where do I sit?"

use herald_domain::{
    rebellion::Mode,
    tournament::{Announcement, AutopilotStep, Points, RoundClock, Standing, Table, TableReport, TournamentStatus},
};

use super::{
    access::open, log::TournamentLog, overview::EntrantView, round_view::NamedEntrant, standings,
    summary::TournamentSummary,
};
use crate::services::prelude::*;

/// How many lines of the standings a pass shows above its entrant's own.
const LEADERS: usize = 8;

/// Where an entrant is in the latest round.
#[derive(Debug, Serialize, ToSchema)]
pub struct Whereabouts {
    pub entrant_id: Uuid,
    pub name: String,
    pub tournament_status: TournamentStatus,
    /// Null until round 1 is seated.
    pub round: Option<u16>,
    /// Whether the entrant sits this round out with a bye.
    pub bye: bool,
    /// Null if the entrant has no seat in this round.
    pub table: Option<OwnTable>,
    pub clock: RoundClock,
    /// By Herald's clock. Null without a deadline.
    pub seconds_left: Option<u32>,
    /// What staff have last told everyone, unless they have withdrawn it.
    pub announcement: Option<Announcement>,
    /// In an event that runs itself: what Herald will do next, once that has a time.
    pub next_step: Option<AutopilotStep>,
}

/// An entrant's table.
#[derive(Debug, Serialize, ToSchema)]
pub struct OwnTable {
    pub number: i32,
    pub match_id: Uuid,
    /// The entrant's seat, from 0.
    pub seat: usize,
    /// The entrant's place, once the table has a result.
    pub place: Option<i32>,
    /// Whether the entrant is marked as not having turned up.
    pub forfeited: bool,
    /// In the next seat. In Rebellion, whom the entrant attacks.
    pub left: NamedEntrant,
    /// In the seat before.
    pub right: NamedEntrant,
    /// Everyone at the table, by seat.
    pub entrants: Vec<NamedEntrant>,
}

/// What an entrant's own page shows. Its names tell namesakes apart.
#[derive(Debug, Serialize)]
pub struct Pass {
    pub at: Whereabouts,
    pub event: TournamentSummary,
    pub version: u64,
    pub person: EntrantView,
    pub check_in: bool,
    pub runs_itself: bool,
    /// That of the latest stage.
    pub mode: Mode,
    /// Whether the entrant's table has yet to come to an end.
    pub is_playing: bool,
    pub report: Option<TableReport>,
    /// The seats at their table of those who did not turn up.
    pub no_shows: Vec<u8>,
    /// The nearest seats on either side of those who did.
    pub left: Option<usize>,
    pub right: Option<usize>,
    pub takes_newcomers: bool,
    /// The first lines of the standings, and the entrant's own.
    pub leaders: Vec<Leader>,
}

#[derive(Debug, Serialize)]
pub struct Leader {
    pub entrant_id: Uuid,
    pub name: String,
    pub rank: u32,
    pub points: Points,
    pub tables_played: u32,
}

impl OwnTable {
    fn of(tournament: &TournamentLog, table: &Table, entrant: Uuid) -> Option<Self> {
        let named = |&entrant_id: &Uuid| NamedEntrant { entrant_id, name: tournament.name(entrant_id).to_owned() };
        let seats = &table.seating.entrants;
        let seat = seats.iter().position(|&id| id == entrant)?;
        Some(Self {
            number: table.seating.number.into(),
            match_id: table.seating.match_id,
            seat,
            place: table.finishes().map(|finishes| finishes[seat].place.into()),
            forfeited: table.is_forfeited(seat),
            left: named(&seats[(seat + 1) % seats.len()]),
            right: named(&seats[(seat + seats.len() - 1) % seats.len()]),
            entrants: seats.iter().map(named).collect(),
        })
    }
}

impl Whereabouts {
    pub fn of(tournament: &TournamentLog, entrant_id: Uuid, now: Time) -> Result<Self> {
        let row = tournament.rows.entrants.get(&entrant_id).ok_or_else(|| Error::not_found("entrant"))?;
        let round = tournament.state.rounds().last();
        let clock = round.map(|round| round.clock).unwrap_or_default();
        Ok(Self {
            entrant_id,
            name: row.name.clone(),
            tournament_status: tournament.state.status(),
            round: round.map(|round| round.number),
            bye: round.is_some_and(|round| round.byes.contains(&entrant_id)),
            table: round.and_then(|round| OwnTable::of(tournament, round.table_of(entrant_id)?, entrant_id)),
            clock,
            seconds_left: clock.seconds_left(now),
            announcement: tournament.state.announcement().cloned(),
            next_step: tournament.state.next_step(),
        })
    }
}

impl Pass {
    pub fn of(tournament: &TournamentLog, at: Whereabouts) -> Result<Self> {
        let (entrant, lines) = (at.entrant_id, standings::lines(tournament, None)?);
        let leaders = lines.iter().enumerate().filter(|(index, line)| *index < LEADERS || line.entrant_id == entrant);
        let table = tournament.state.rounds().last().and_then(|round| round.table_of(entrant));
        let leader = |&Standing { entrant_id, rank, points, tables_played, .. }: &Standing| {
            Ok(Leader { entrant_id, name: tournament.label(entrant_id)?, rank, points, tables_played })
        };
        let own = at.table.as_ref().filter(|own| !own.forfeited);
        let circle = own.into_iter().flat_map(|own| (own.seat + 1..own.entrants.len()).chain(0..own.seat));
        let circle: Vec<_> = circle.filter(|&seat| table.is_some_and(|table| !table.is_forfeited(seat))).collect();
        let mut pass = Self {
            left: circle.first().copied(),
            right: circle.last().copied(),
            at,
            event: tournament.memo.get((), || Ok(tournament.summary()))?,
            version: tournament.version,
            person: EntrantView::find(tournament, entrant)?,
            check_in: tournament.state.settings().entry.check_in,
            runs_itself: tournament.state.settings().autopilot.is_some(),
            mode: tournament.state.settings().mode_of(tournament.state.stage(tournament.state.current_stage())?),
            is_playing: table.is_some_and(Table::is_playing),
            report: table.and_then(|table| table.report.clone()),
            no_shows: table.map(|table| table.forfeited.clone()).unwrap_or_default(),
            takes_newcomers: tournament.state.takes_newcomers(),
            leaders: leaders.map(|(_, line)| leader(line)).collect::<Result<_>>()?,
        };
        pass.at.name = tournament.label(entrant)?;
        for other in pass.at.table.iter_mut().flat_map(|table| &mut table.entrants) {
            other.name = tournament.label(other.entrant_id)?;
        }
        Ok(pass)
    }
}

pub async fn seat_of(app: &App, caller: &Caller, (id, entrant): (TournamentId, Uuid)) -> Result<Whereabouts> {
    Whereabouts::of(&*open(app, caller, Action::Read, id).await?, entrant, app.now())
}

pub async fn own_seat(app: &App, caller: &Caller, id: TournamentId) -> Result<Whereabouts> {
    Whereabouts::of(
        &*open(app, caller, Action::Play, id).await?,
        caller.holder(id.into()).unwrap_or_default(),
        app.now(),
    )
}
