//! One authorized request to a live game.

use herald_domain::bell::Game;
use tokio::time::Instant;
use uuid::Uuid;

use super::{Table, moving, room::Room};
use crate::{
    app::App,
    auth::{Action, Caller, only_players},
    error::{Error, Result},
    services::bell::{game::access, log::own_player, results::arrive},
};

#[derive(Debug, Clone, Copy)]
pub struct Visit {
    pub(super) player: Option<Uuid>,
    pub(super) arrived: Instant,
    /// The game's stored version when the request came.
    version: u64,
}

impl Visit {
    pub async fn new(app: &App, caller: &Caller, action: Action, id: Uuid) -> Result<Self> {
        let arrived = Instant::now();
        let resource = access(&mut *app.connection().await?, caller, action, id.into()).await?;
        let mut player = caller.holder(resource.root);
        if player.is_some() && resource.root != id {
            let table = app.streams.read_as::<Game>(resource).await?;
            player = own_player(caller, &table);
            if let Some(player) = player {
                arrive(app, caller, &table, player).await?;
            }
        }
        Ok(Self { player, arrived, version: resource.head })
    }

    pub(super) fn seated(self) -> Result<Uuid> {
        self.player.ok_or_else(only_players)
    }
}

impl Table {
    pub(super) async fn on_visit<T: Send + 'static>(
        &self,
        visit: Visit,
        question: impl FnOnce(&mut Room) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.ask(move |room| {
            let heard = visit.player.map_or(Ok(()), |player| room.live.hear(player, room.now()));
            let answer = heard.map_err(Error::from).and_then(|()| question(room));
            // The visitor may know of a join, a start or a call that has yet to reach the game's task.
            let is_behind = u64::from(room.live.game().version()) < visit.version;
            answer.map_err(|refusal| if is_behind { moving() } else { refusal })
        })
        .await
    }
}
