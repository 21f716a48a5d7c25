//! "Where do I sit?" A whole hall asks at once, so this reads a few rows and never the log.

use herald_domain::tournament::{RoundClock, TournamentStatus};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{overview, round_view::NamedEntrant};
use crate::{
    app::App,
    auth::{self, Action, Caller},
    error::{Error, Result},
    store::{
        streams::Kind,
        tournaments::{
            entrants,
            seats::{self, NamedSeat},
        },
    },
};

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
    /// Whom the entrant attacks.
    pub left: NamedEntrant,
    /// Who attacks the entrant.
    pub right: NamedEntrant,
    /// Everyone at the table, by seat.
    pub entrants: Vec<NamedEntrant>,
}

impl OwnTable {
    fn of(seats: &[NamedSeat], entrant: Uuid) -> Option<Self> {
        let named = |seat: &NamedSeat| NamedEntrant { entrant_id: seat.entrant_id, name: seat.name.clone() };
        let seat = seats.iter().position(|seat| seat.entrant_id == entrant)?;
        Some(Self {
            number: seats[seat].table?,
            match_id: seats[seat].match_id?,
            seat,
            place: seats[seat].place,
            left: named(&seats[(seat + 1) % seats.len()]),
            right: named(&seats[(seat + seats.len() - 1) % seats.len()]),
            entrants: seats.iter().map(named).collect(),
        })
    }
}

pub async fn seat_of(app: &App, caller: &Caller, (id, entrant): (Uuid, Uuid)) -> Result<Whereabouts> {
    find(app, caller, Action::Read, id, entrant).await
}

pub async fn own_seat(app: &App, caller: &Caller, id: Uuid) -> Result<Whereabouts> {
    find(app, caller, Action::Play, id, caller.holder(id).unwrap_or_default()).await
}

async fn find(app: &App, caller: &Caller, action: Action, id: Uuid, entrant_id: Uuid) -> Result<Whereabouts> {
    let mut connection = app.connection().await?;
    auth::access(&mut connection, caller, action, Kind::Tournament, id).await?;
    let summary = overview::summary(&mut connection, id).await?;
    let round = summary.current_round.map(|round| round.number);
    let seats = seats::table_of(&mut connection, id, entrant_id, round.unwrap_or(0)).await?;
    let name = match seats.iter().find(|seat| seat.entrant_id == entrant_id) {
        Some(seat) => Some(seat.name.clone()),
        None => entrants::names(&mut connection, id, &[entrant_id]).await?.remove(&entrant_id),
    };
    let clock = summary.current_round.map(|round| round.clock).unwrap_or_default();
    Ok(Whereabouts {
        entrant_id,
        name: name.ok_or_else(|| Error::not_found("entrant"))?,
        tournament_status: summary.status,
        round,
        bye: seats.len() == 1,
        table: OwnTable::of(&seats, entrant_id),
        clock,
        seconds_left: clock.seconds_left(app.now()),
    })
}
