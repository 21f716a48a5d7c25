//! Loading a stored game, changing it and showing it.

use std::sync::Arc;

use herald_domain::bell::{Command, Game, GameView};

use crate::{
    auth::{self, BellRight, Visibility},
    ids::BellGameId,
    services::prelude::*,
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

impl StoredGame {
    pub async fn read(app: &App, caller: &Caller, id: BellGameId) -> Result<Self> {
        let Reading { log, access } = read_log(app, caller, id).await?;
        Ok(Self { log, access, row: games::get(&mut *app.connection().await?, id.into()).await? })
    }

    /// Locks a game for a caller who has `right`. `Caller::Herald` has every right.
    pub async fn lock(app: &App, tx: &mut Tx, caller: &Caller, right: BellRight, id: BellGameId) -> Result<Self> {
        let access = store::streams::lock(tx, Kind::BellGame, id.into(), None).await?;
        let row = games::get(tx, id.into()).await?;
        auth::authorize_in_bell_game(caller, right, &access, row.host_player)?;
        Ok(Self { log: app.streams.load_locked(tx, &access).await?, access, row })
    }

    pub fn grants(&self, caller: &Caller, right: BellRight) -> bool {
        auth::authorize_in_bell_game(caller, right, &self.access, self.row.host_player).is_ok()
    }

    /// Carries out a command, and says whether it changed anything.
    pub async fn decide(&mut self, tx: &mut Tx, caller: &Caller, command: Command) -> Result<bool> {
        let Some(event) = self.log.state.decide(command)? else { return Ok(false) };
        let mut log = Arc::clone(&self.log).edit();
        log.push(caller.actor(), tx.now, event)?;
        self.log = streams::save(tx, caller.actor(), log).await?;
        Ok(true)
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
            state: self.log.state.view(&players::names(connection, self.log.id).await?),
        })
    }
}
