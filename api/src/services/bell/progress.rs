//! Setting up, starting, ending and deleting a game.

use herald_domain::bell::{Cards, Command, EnteredResult, Game, Options, TableCommand};

use super::{
    BellGame,
    game::{StoredGame, as_host},
    log::carry_out,
    results,
};
use crate::{auth::BellRight, services::prelude::*, store::streams};

/// How a game ends.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BellEnding {
    /// At a physical table: how many cards each seat has won. It decides the winners. Send it again to correct it.
    #[schema(min_items = 2, max_items = 5, value_type = Option<Vec<u32>>, example = json!([21, 26]))]
    pub cards: Option<Vec<u8>>,
}

/// Round trips are known only once the players have connected, so `cap_ms` must be able to change until the start.
pub async fn change_options(app: &App, caller: &Caller, id: BellGameId, options: Options) -> Result<Done<BellGame>> {
    let options = options.checked().map_err(|invalid| Error::invalid(invalid.pointer(), &invalid))?;
    give(app, caller, Once::NONE, id, Command::ChangeOptions { options }).await
}

pub async fn start(app: &App, caller: &Caller, once: &Once, id: BellGameId) -> Result<Done<BellGame>> {
    give(app, caller, once, id, Command::Start).await
}

pub async fn end(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: BellGameId,
    ending: BellEnding,
) -> Result<Done<BellGame>> {
    let decide = |log: &mut Log<Game>, now| {
        let command = match (log.parent(), &ending.cards) {
            (Some(_), Some(cards)) => {
                let mut result = EnteredResult::default();
                result.cards = cards.iter().map(|&count| count.into()).collect();
                return results::enter(log, caller, &IfMatch::Absent, now, result, None);
            }
            (Some(_), None) if log.state.options().cards == Cards::Dealt => Command::Table(TableCommand::CallTime),
            _ => Command::End { cards: ending.cards.clone() },
        };
        carry_out(log, caller.actor(), now, command).map(|_| None)
    };
    as_host(app, caller, once, id, decide, async |tx: &mut Tx, stored: &StoredGame| stored.show(tx, true).await).await
}

pub async fn delete(app: &App, caller: &Caller, id: BellGameId) -> Result<()> {
    app.transact(async |tx| {
        StoredGame::lock(app, tx, caller, BellRight::Host, id).await?.ensure_casual()?;
        streams::delete(tx, id.into()).await
    })
    .await
}

async fn give(app: &App, caller: &Caller, once: &Once, id: BellGameId, command: Command) -> Result<Done<BellGame>> {
    app.once(once, async |tx| {
        let mut stored = StoredGame::lock(app, tx, caller, BellRight::Host, id).await?;
        stored.decide(tx, caller, command.clone()).await?;
        stored.show(tx, true).await
    })
    .await
}
