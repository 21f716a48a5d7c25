//! Loading a stored game, changing it and showing it.

use herald_domain::bell::{Command, Event, Game, GameView};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    auth::{self, Action, Actor, Caller, Resource, Visibility},
    clock::Time,
    error::{Error, Result, codes},
    store::{
        Connection, Tx,
        bell::{
            games::{self, GameRow},
            players,
        },
        log,
        streams::{self, Kind},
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

pub(super) struct Stored {
    pub id: Uuid,
    pub game: Game,
    pub resource: Resource,
    pub row: GameRow,
}

/// As `auth::access`. An account that joined a private game reads it without its seat token, though it has no role.
pub(super) async fn access(connection: &mut Connection, caller: &Caller, action: Action, id: Uuid) -> Result<Resource> {
    let hidden = match auth::access(connection, caller, action, Kind::BellGame, id).await {
        Err(error) if error.is(&codes::NOT_FOUND) && action == Action::Read => error,
        answer => return answer,
    };
    match caller.account(Action::Read) {
        Ok(account) if players::has_joined(connection, id, account).await? => {
            streams::resource(connection, Kind::BellGame, id, Some(account)).await
        }
        _ => Err(hidden),
    }
}

pub(super) async fn load_game(connection: &mut Connection, id: Uuid) -> Result<Game> {
    let events = log::read::<Event>(connection, id).await?;
    if events.is_empty() {
        // It was deleted a moment ago.
        return Err(Error::not_found("game"));
    }
    Ok(Game::replay(events.iter().map(|logged| &logged.event))?)
}

/// Appends an event to a locked game, and gives the game as it then is.
pub(super) async fn append(tx: &mut Tx, id: Uuid, game: &Game, actor: Actor, event: &Event) -> Result<Game> {
    let mut after = game.clone();
    after.apply(event)?;
    log::append(tx, id, actor, &[event]).await?;
    if after.status() != game.status() {
        games::set_status(tx, id, after.status()).await?;
    }
    Ok(after)
}

impl Stored {
    pub async fn load(connection: &mut Connection, id: Uuid, resource: Resource) -> Result<Self> {
        Ok(Self { id, resource, row: games::get(connection, id).await?, game: load_game(connection, id).await? })
    }

    /// Locks a game without checking any caller.
    pub async fn lock(tx: &mut Tx, id: Uuid) -> Result<Self> {
        let resource = streams::lock(tx, Kind::BellGame, id).await?;
        Self::load(tx, id, resource).await
    }

    pub async fn lock_as_host(tx: &mut Tx, caller: &Caller, id: Uuid) -> Result<Self> {
        let stored = Self::lock(tx, id).await?;
        stored.require_host(caller)?;
        Ok(stored)
    }

    pub fn require_host(&self, caller: &Caller) -> Result<()> {
        match caller.holder(self.id) {
            Some(player) if Some(player) == self.row.host_player => Ok(()),
            _ => auth::authorize(caller, Action::Manage, &self.resource),
        }
    }

    /// Carries out a command, and says whether it changed anything.
    pub async fn decide(&mut self, tx: &mut Tx, caller: &Caller, command: Command) -> Result<bool> {
        let Some(event) = self.game.decide(command)? else { return Ok(false) };
        self.game = append(tx, self.id, &self.game, caller.actor(), &event).await?;
        Ok(true)
    }

    pub async fn show_to(&self, connection: &mut Connection, caller: &Caller) -> Result<BellGame> {
        let takes_part = caller.holder(self.id).is_some() || self.require_host(caller).is_ok();
        self.show(connection, takes_part).await
    }

    pub async fn show(&self, connection: &mut Connection, with_code: bool) -> Result<BellGame> {
        let code = self.row.code.clone().filter(|_| with_code && !self.game.status().is_over());
        Ok(BellGame {
            id: self.id,
            join_path: code.as_ref().map(|code| format!("/v1/bell/join/{code}")),
            code,
            host_player_id: self.row.host_player,
            visibility: self.resource.visibility,
            created_at: self.row.created_at,
            state: self.game.view(&players::names(connection, self.id).await?),
        })
    }
}
