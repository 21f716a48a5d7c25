//! A match's events as they happen, each as one viewer may see it.

use std::sync::Arc;

use herald_domain::rebellion::{Match, MatchEvent, MatchStatus, Mode};

use super::read::viewer;
use crate::{
    services::prelude::*,
    store::log::Logged,
    streams::{EventBatch, Follower, Message, News, Presenter},
};

/// Each message shows the match as it stood just after its event, so a reader goes over the log from its start.
/// `None` if the stream has closed and the reader has all of it.
pub async fn follow(app: &App, caller: &Caller, id: MatchId, after: u64) -> Result<Option<Follower>> {
    if after > 0 {
        let game = app.streams.read::<Match>(caller, Action::Read, id).await?;
        if has_ended(&game.state) && after >= game.version {
            return Ok(None);
        }
    }
    let subscription = app.streams.subscribe(caller, Kind::Match, id.into(), 0, None).await?;
    Ok(Some(subscription.presented_by(Updates { game: None, after })))
}

struct Updates {
    /// As far as it has been read.
    game: Option<Arc<Match>>,
    after: u64,
}

/// Readers who are alike in this are sent the same messages.
#[derive(PartialEq, Eq, Hash)]
struct Audience {
    player: Option<Uuid>,
    is_staff: bool,
    after: u64,
}

impl Presenter for Updates {
    fn present(&mut self, batch: &EventBatch, caller: &Caller, access: &Resource) -> Result<News> {
        let events = batch.decoded::<MatchEvent>()?;
        let seats = |it: &Logged<_>| matches!(it.event, MatchEvent::Opened { .. } | MatchEvent::Reseated { .. });
        let sits = |player| self.game.as_ref().is_some_and(|game| game.seat_of(player).is_some());
        let audience = Audience {
            player: caller.holder(access.root).filter(|&player| sits(player) || events.iter().any(seats)),
            is_staff: caller.may(Action::Report, access),
            after: self.after.max(self.game.as_ref().map_or(0, |game| game.version().into())),
        };
        let (game, news) = batch.memo.get(audience, || {
            let (mut game, mut messages) = (self.game.take().map(Arc::unwrap_or_clone), Vec::new());
            for Logged { sequence, at, event, .. } in events.iter() {
                let game = Match::follow(&mut game, event, *at).map_err(Error::internal)?;
                if *sequence > self.after {
                    messages.push(Message::new(*sequence, &game.update(event, *at, viewer(caller, access, game)))?);
                }
            }
            let has_ended = game.as_ref().is_some_and(has_ended);
            Ok((game.map(Arc::new), News { messages: messages.into(), has_ended }))
        })?;
        self.game = game;
        Ok(news)
    }
}

fn has_ended(game: &Match) -> bool {
    match game.status() {
        MatchStatus::InProgress => false,
        // A score sheet can still be corrected.
        MatchStatus::Finished => game.mode() == Mode::Online,
        MatchStatus::Void => true,
    }
}
