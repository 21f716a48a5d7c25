//! Loads a match and shows it.

use std::collections::HashMap;

use herald_domain::{
    deck::Seat,
    rebellion::{Match, MatchEvent, MatchView, Record, Replay, Viewer},
};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{host, refusal};
use crate::{
    app::App,
    auth::{self, Action, Caller, Resource},
    clock::Time,
    error::{Error, Result, codes},
    store::{
        self, Connection,
        log::{self, Logged},
        matches::Row,
        streams::Kind,
    },
};

/// A match as the caller may see it, with its place and its players' names.
#[derive(Debug, Serialize, ToSchema)]
pub struct MatchDetail {
    pub id: Uuid,
    /// Null for a casual match, as are `round` and `table`.
    pub tournament_id: Option<Uuid>,
    pub round: Option<u32>,
    pub table: Option<u32>,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Time,
    #[serde(flatten)]
    pub view: MatchView,
}

/// A match, loaded for one caller.
pub(super) struct Seen {
    pub id: Uuid,
    pub resource: Resource,
    pub game: Match,
}

impl Seen {
    pub async fn load(connection: &mut Connection, id: Uuid, resource: Resource) -> Result<Self> {
        Ok(Self { id, resource, game: rebuild(id, &log::read(connection, id).await?)? })
    }

    pub fn tournament(&self) -> Option<Uuid> {
        Some(self.resource.root).filter(|&root| root != self.id)
    }

    pub fn view(&self, caller: &Caller) -> MatchView {
        self.game.view(viewer(caller, &self.resource, &self.game))
    }

    pub async fn detail(&self, connection: &mut Connection, caller: &Caller) -> Result<MatchDetail> {
        let row = store::matches::find(connection, self.id).await?;
        let (round, table, created_at) = (row.round, row.table, row.created_at);
        let mut names = self.names(connection, row).await?;
        let mut view = self.view(caller);
        view.seats.iter_mut().for_each(|seat| seat.name = names.remove(&seat.entrant_id));
        Ok(MatchDetail { id: self.id, tournament_id: self.tournament(), round, table, created_at, view })
    }

    pub async fn names(&self, connection: &mut Connection, row: Row) -> Result<HashMap<Uuid, String>> {
        let Some(tournament) = self.tournament() else { return Ok(row.names) };
        let entrants: Vec<_> = self.game.players().iter().map(|player| player.entrant_id).collect();
        host::entrant_names(connection, tournament, &entrants).await
    }
}

pub(super) fn rebuild(id: Uuid, log: &[Logged<MatchEvent>]) -> Result<Match> {
    if log.is_empty() {
        // It was deleted after the caller was let in.
        return Err(Error::not_found("match"));
    }
    Match::replay(log.iter().map(|logged| (&logged.event, logged.at)))
        .map_err(|refusal| Error::internal(format!("the log of match {id} does not replay: {refusal}")))
}

pub(super) fn own_seat(caller: &Caller, resource: &Resource, game: &Match) -> Option<Seat> {
    game.seat_of(caller.holder(resource.root)?)
}

pub(super) fn viewer(caller: &Caller, resource: &Resource, game: &Match) -> Viewer {
    match own_seat(caller, resource, game) {
        Some(seat) => Viewer::Player(seat),
        None if caller.may(Action::Report, resource) => Viewer::Organizer,
        None => Viewer::Spectator,
    }
}

async fn read(connection: &mut Connection, caller: &Caller, id: Uuid) -> Result<Seen> {
    let resource = auth::access(connection, caller, Action::Read, Kind::Match, id).await?;
    Seen::load(connection, id, resource).await
}

pub async fn get(app: &App, caller: &Caller, id: Uuid) -> Result<MatchDetail> {
    let connection = &mut *app.connection().await?;
    read(connection, caller, id).await?.detail(connection, caller).await
}

/// The match as a request for a replay.
pub async fn record(app: &App, caller: &Caller, id: Uuid) -> Result<Record> {
    read(&mut *app.connection().await?, caller, id).await?.game.record().ok_or_else(still_secret)
}

pub(super) fn still_secret() -> Error {
    Error::new(&codes::matches::MATCH_HAS_SECRETS, "An online match keeps its secrets until it is over.")
}

pub fn replay(record: &Record) -> Result<Replay> {
    record.replay().map_err(|error| refusal::of_record(&error))
}
