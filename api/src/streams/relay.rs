//! The work that one instance does for all its readers: telling other instances, hearing them, and settling doubts.

use std::{collections::HashMap, time::Duration};

use tokio::time::sleep;
use uuid::Uuid;

use super::{hub::Settled, transact::Streams};
use crate::{
    error::{Result, codes},
    store::{
        credentials, log, members,
        notices::{self, Notice},
        streams,
    },
};

/// Notifying commits all take one lock in PostgreSQL, so changes are gathered for this long.
const ANNOUNCE_EVERY: Duration = Duration::from_millis(20);
/// Finds a change whose notice was lost, and a credential that has simply expired.
const POLL_EVERY: Duration = Duration::from_secs(15);
const RETRY_AFTER: Duration = Duration::from_secs(1);
const EVENTS_AT_A_TIME: u64 = 1000;

impl Streams {
    /// Runs without end.
    pub async fn relay(&self, instance: Uuid) {
        tokio::join!(self.announce(instance), self.listen(instance), self.poll(), self.settle_doubts());
    }

    async fn announce(&self, instance: Uuid) {
        loop {
            self.hub.published.notified().await;
            if let Err(error) = notices::send(&self.database, instance, &self.hub.take_unannounced()).await {
                tracing::warn!(%error, "other instances were not told of changes; they will poll");
            }
            sleep(ANNOUNCE_EVERY).await;
        }
    }

    async fn listen(&self, instance: Uuid) {
        loop {
            let heed = |notice| match notice {
                // A tournament's change may be one of rights, which hold for its tables too.
                Notice::Changed(ids) => self.hub.doubt(|stream| ids.contains(&stream.id) || ids.contains(&stream.root)),
                Notice::Revoked => self.credential_revoked(),
                Notice::Listening => {
                    self.credential_revoked();
                    self.hub.doubt(|_| true);
                }
            };
            let lost = notices::listen(&self.database, instance, heed).await;
            tracing::debug!(?lost, "no longer listening for changes");
            sleep(RETRY_AFTER).await;
        }
    }

    async fn poll(&self) {
        loop {
            sleep(POLL_EVERY).await;
            self.hub.doubt_credentials();
            self.hub.doubt(|_| true);
        }
    }

    async fn settle_doubts(&self) {
        loop {
            self.hub.doubted.notified().await;
            while let Err(error) = self.settle().await {
                tracing::debug!(%error, "readers are waiting for the database");
                sleep(RETRY_AFTER).await;
            }
        }
    }

    /// Heads are read first, so the rights and credentials that decide who gets an event are no older than it is.
    async fn settle(&self) -> Result<()> {
        let (doubted, connection) = (self.hub.doubted_feeds(), &mut *self.database.connection().await?);
        let ids: Vec<_> = doubted.iter().map(|feed| feed.stream.id).collect();
        let found = streams::resources(connection, &ids).await?;
        let found: HashMap<_, _> = found.into_iter().map(|stream| (stream.id, stream)).collect();
        let roots: Vec<_> = doubted.iter().filter(|feed| feed.has_accounts).map(|feed| feed.stream.root).collect();
        let roles = members::roles(connection, &roots).await?;
        if let Some((doubts, held)) = self.hub.doubted_credentials() {
            self.hub.settle_credentials(doubts, &credentials::ended(connection, &held, self.clock.now()).await?);
        }
        for doubted in doubted {
            let (id, after) = (doubted.stream.id, doubted.stream.head);
            let stream = found.get(&id).copied();
            let events = match stream.map_or(0, |stream| stream.head.saturating_sub(after)) {
                0 => Ok(Vec::new()),
                new => log::read_after(connection, id, after, new.min(EVENTS_AT_A_TIME)).await,
            };
            let (stream, events) = match events {
                Ok(events) => (stream, events),
                // A log that cannot be read loses its readers, and holds up no other.
                Err(error) if error.is(&codes::INTERNAL) => (None, Vec::new()),
                Err(error) => return Err(error),
            };
            self.hub.settle(Settled { doubted, stream, events }, &roles);
        }
        Ok(())
    }
}
