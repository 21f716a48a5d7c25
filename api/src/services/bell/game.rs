//! Loading a stored game, changing it and showing it.

use std::sync::Arc;

use herald_domain::{
    bell::{Command, Game, GameView, Refusal, TableView},
    text::Reason,
};

use super::log::{carry_out, names, own_player};
use crate::{
    auth::{self, BellRight, Visibility},
    services::{prelude::*, tournaments},
    store::bell::{
        games::{self, GameRow},
        players,
    },
};

/// A stored game of Palace Bell.
#[derive(Debug, Serialize, ToSchema)]
pub struct BellGame {
    pub id: Uuid,
    /// What players join with. Only the host and the players see it, until the game is over.
    #[schema(examples("K7MQ2X"))]
    pub code: Option<String>,
    /// The same, as a link on this server: `GET` shows the game and `POST` takes a seat.
    pub join_path: Option<String>,
    /// The player whose seat token may host: the game's maker, or their heir in a game that has no account.
    pub host_player_id: Option<Uuid>,
    pub visibility: Visibility,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Time,
    /// Only for a table of a tournament, as is `tournament_table`. Its players' ids are then their `entrant_id`s.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tournament_id: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tournament_table: Option<TableView>,
    #[serde(flatten)]
    pub state: GameView,
}

/// A game's log and row, and how the caller stands to it.
pub(super) struct StoredGame {
    pub log: Arc<Log<Game>>,
    pub access: Resource,
    pub row: GameRow,
}

/// As `streams::access`, and lets in an account that has joined.
pub(super) async fn access(
    connection: &mut Connection,
    caller: &Caller,
    action: Action,
    id: BellGameId,
) -> Result<Resource> {
    let Some(account) = caller.actor().account_id().filter(|_| action == Action::Read) else {
        return streams::access(connection, caller, action, Kind::BellGame, id.into()).await;
    };
    let game = store::streams::resource(connection, Kind::BellGame, id.into(), Some(account)).await?;
    let has_joined = !caller.may(action, &game) && players::has_joined(connection, id.into(), account).await?;
    auth::authorize_bell_reader(caller, &game, has_joined).map(|()| game)
}

pub(super) async fn read_log(app: &App, caller: &Caller, id: BellGameId) -> Result<Reading<Game>> {
    let access = access(&mut *app.connection().await?, caller, Action::Read, id).await?;
    app.streams.read_as(access).await
}

/// A host's command that may change how a tournament's table stands. `decide` gives the reason that came with it.
pub(super) async fn as_host<T: Serialize>(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: BellGameId,
    decide: impl Fn(&mut Log<Game>, Time) -> Result<Option<Reason>>,
    answer: impl AsyncFn(&mut Tx, &StoredGame) -> Result<T>,
) -> Result<Done<T>> {
    let authorize = async |tx: &mut Tx, log: &Log<Game>, access: &Resource| {
        let host = games::get(tx, log.id).await?.host_player;
        auth::authorize_in_bell_game(caller, BellRight::Host, access, own_player(caller, log), host)
    };
    let answer = async |tx: &mut Tx, game: &Reading<Game>| {
        let stored = StoredGame::of(tx, game).await?;
        answer(tx, &stored).await
    };
    let command = streams::Command { caller, action: Action::Read, once, id };
    tournaments::play(app, command, authorize, async |log: &mut Log<Game>, now| decide(log, now), answer).await
}

impl StoredGame {
    pub async fn of(connection: &mut Connection, game: &Reading<Game>) -> Result<Self> {
        Ok(Self { log: Arc::clone(&game.log), access: game.access, row: games::get(connection, game.id).await? })
    }

    pub async fn read(app: &App, caller: &Caller, id: BellGameId) -> Result<Self> {
        let game = read_log(app, caller, id).await?;
        Self::of(&mut *app.connection().await?, &game).await
    }

    /// Locks a game for a caller who has `right`. `Caller::Herald` has every right.
    pub async fn lock(app: &App, tx: &mut Tx, caller: &Caller, right: BellRight, id: BellGameId) -> Result<Self> {
        let access = store::streams::lock(tx, Kind::BellGame, id.into(), caller.actor().account_id()).await?;
        let row = games::get(tx, id.into()).await?;
        let log = app.streams.load_locked::<Game>(tx, &access).await?;
        auth::authorize_in_bell_game(caller, right, &access, own_player(caller, &log), row.host_player)?;
        Ok(Self { log, access, row })
    }

    pub fn grants(&self, caller: &Caller, right: BellRight) -> bool {
        let player = own_player(caller, &self.log);
        auth::authorize_in_bell_game(caller, right, &self.access, player, self.row.host_player).is_ok()
    }

    /// Refuses what only its tournament can do with a table.
    pub fn ensure_casual(&self) -> Result<()> {
        if self.log.parent().is_none() { Ok(()) } else { Err(Refusal::InTournament.into()) }
    }

    /// Carries out a command that leaves a table's seats and placings alone.
    pub async fn decide(&mut self, tx: &mut Tx, caller: &Caller, command: Command) -> Result<()> {
        let mut log = Arc::clone(&self.log).edit();
        if carry_out(&mut log, caller.actor(), tx.now, command)? {
            self.log = streams::save(tx, caller.actor(), log).await?;
        }
        Ok(())
    }

    pub async fn show_to(&self, app: &App, caller: &Caller) -> Result<BellGame> {
        self.show(&mut *app.connection().await?, self.grants(caller, BellRight::AnyPlayer)).await
    }

    pub async fn show(&self, connection: &mut Connection, with_code: bool) -> Result<BellGame> {
        let code = self.row.code.clone().filter(|_| with_code && !self.log.state.status().is_over());
        Ok(BellGame {
            id: self.log.id,
            join_path: code.as_ref().map(|code| format!("/v1/bell/join/{code}")),
            code,
            host_player_id: self.row.host_player,
            visibility: self.access.visibility,
            created_at: self.row.created_at,
            tournament_id: self.log.parent(),
            tournament_table: self.log.state.table(),
            state: self.log.state.view(&names(connection, self.log.id, self.log.parent(), &self.log.state).await?),
        })
    }
}
