//! Word of each change to a stored game, for a reader who takes no part in it.

use std::sync::Arc;

use crate::{
    services::prelude::*,
    streams::{EventBatch, Follower, Message, News, Presenter},
};

/// A game has changed. Read it again to see how.
#[derive(Serialize, ToSchema)]
pub struct BellChange {
    /// The game's `version` after the change.
    pub version: u64,
}

/// Unlike a socket, this neither replaces a player's own nor makes them present.
pub async fn follow(app: &App, caller: &Caller, id: BellGameId, after: u64) -> Result<Follower> {
    Ok(app.streams.subscribe(caller, Kind::BellGame, id.into(), after, None).await?.presented_by(Versions))
}

struct Versions;

impl Presenter for Versions {
    fn present(&mut self, batch: &EventBatch, _: &Caller, _: &Resource) -> Result<News> {
        let messages = batch.events.iter().map(|it| Message::new(it.sequence, &BellChange { version: it.sequence }));
        Ok(News { messages: messages.collect::<Result<Arc<[_]>>>()?, has_ended: false })
    }
}
