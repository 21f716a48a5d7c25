//! A match's events as they happen, each as one viewer may see it.

use std::cell::Cell;

use herald_domain::rebellion::{Match, MatchEvent, MatchStatus, Mode};
use uuid::Uuid;

use super::read::viewer;
use crate::{
    app::App,
    auth::{self, Action, Caller, Resource},
    error::{Error, Result},
    services::follow::{Message, News},
    store::{
        log::{self, Logged},
        streams::Kind,
    },
};

/// One connection's place in a match. It keeps the match as far as it has read, and then loads only what is new.
pub struct Follower {
    id: Uuid,
    read: Cell<Option<(Resource, Match)>>,
    mark: Cell<Option<u64>>,
}

impl Follower {
    pub fn new(id: Uuid) -> Self {
        Self { id, read: Cell::new(None), mark: Cell::new(None) }
    }

    /// Each message shows the match as it stood just after its event, so one that is fetched late reads the same.
    pub async fn news(&self, app: &App, caller: &Caller, after: u64) -> Result<News> {
        let (known, mut game) = self.read.take().unzip();
        let resource = match known {
            // A player's right to read ends only with their token, and the stream watches that.
            Some(resource) if caller.holder(resource.root).is_some() => resource,
            _ => auth::access(&mut *app.connection().await?, caller, Action::Read, Kind::Match, self.id).await?,
        };
        let events = self.events_after(app, game.as_ref().map_or(0, Match::version).into()).await?;

        let mut messages = Vec::new();
        for logged in events {
            let game = Match::follow(&mut game, &logged.event, logged.at).map_err(Error::internal)?;
            if logged.sequence > after {
                let update = game.update(&logged.event, logged.at, viewer(caller, &resource, game));
                messages.push(Message::new(logged.sequence, &update)?);
            }
        }
        let game = game.ok_or_else(|| Error::not_found("match"))?;
        let ended = match game.status() {
            MatchStatus::InProgress => false,
            // A score sheet can still be corrected.
            MatchStatus::Finished => game.mode() == Mode::Online,
            MatchStatus::Void => true,
        };
        let read_to = after.max(game.version().into());
        self.read.set(Some((resource, game)));
        Ok(News { messages, read_to, more: false, ended })
    }

    async fn events_after(&self, app: &App, version: u64) -> Result<Vec<Logged<MatchEvent>>> {
        let mut mark = self.mark.get();
        let at_hand = app.hub.latest(self.id, version, &mut mark);
        self.mark.set(mark);
        match at_hand {
            Some(events) => events.iter().map(|event| event.decode()).collect(),
            None => log::read_after(&mut *app.connection().await?, self.id, version, u32::MAX).await,
        }
    }
}
