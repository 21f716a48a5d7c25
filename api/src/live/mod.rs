//! Wakes the readers of a stream when it changes. Each reader then takes what follows its own place in the log, so a
//! slow one holds nobody up and a lost wake-up only delays it.

mod tail;

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex},
    time::Duration,
};

use tokio::{
    sync::{Notify, watch},
    time::sleep,
};
use uuid::Uuid;

use self::tail::Tail;
use crate::{
    app::{App, lock},
    auth::{Caller, Credential},
    error::{Error, Result, codes},
    store::{
        log::{Change, Stored},
        notices::{self, Notice},
    },
};

/// Notifying commits all take one lock in PostgreSQL, so changes are gathered for this long.
const BATCH: Duration = Duration::from_millis(20);

/// Open streams on one instance: for one credential, and for all who have none together.
const STREAMS_PER_CREDENTIAL: usize = 100;
const STREAMS_FOR_GUESTS: usize = 10_000;

pub type Changes = watch::Receiver<Tail>;

#[derive(Default)]
pub struct Hub {
    readers: Mutex<HashMap<Uuid, watch::Sender<Tail>>>,
    unannounced: Mutex<HashSet<Uuid>>,
    published: Notify,
    places: Mutex<HashMap<Option<Credential>, usize>>,
}

impl Hub {
    /// Subscribe before reading, or a change between the two is missed.
    pub fn subscribe(&self, stream: Uuid) -> Changes {
        lock(&self.readers).entry(stream).or_default().subscribe()
    }

    pub fn publish(&self, changes: Vec<Change>) {
        for Change { stream, events } in changes {
            self.wake(stream, events);
            lock(&self.unannounced).insert(stream);
            self.published.notify_one();
        }
    }

    /// All that follows `after`, if this instance has just written it. `None` sends the reader to the database.
    /// A reader keeps its own `mark`, which starts as `None`.
    pub fn latest(&self, stream: Uuid, after: u64, mark: &mut Option<u64>) -> Option<Vec<Arc<Stored>>> {
        lock(&self.readers).get(&stream)?.borrow().after(after, mark)
    }

    pub fn forget_unread_streams(&self) {
        lock(&self.readers).retain(|_, readers| !readers.is_closed());
    }

    fn count_reader(&self, credential: Option<Credential>) -> Result<()> {
        let most = if credential.is_some() { STREAMS_PER_CREDENTIAL } else { STREAMS_FOR_GUESTS };
        let mut places = lock(&self.places);
        let taken = places.entry(credential).or_default();
        if *taken >= most {
            return Err(Error::new(&codes::RATE_LIMITED, format!("{most} streams are open already. Close one."))
                .retry_after(15));
        }
        *taken += 1;
        Ok(())
    }

    fn wake(&self, stream: Uuid, events: Vec<Stored>) {
        if let Some(readers) = lock(&self.readers).get(&stream) {
            readers.send_modify(|tail| tail.add(events));
        }
    }

    fn wake_all(&self) {
        lock(&self.readers).values().for_each(|readers| readers.send_modify(|tail| tail.add(Vec::new())));
    }
}

/// Counts one open stream against its reader's limit, until it is dropped.
pub struct Place(App, Option<Credential>);

impl Place {
    pub fn take(app: &App, caller: &Caller) -> Result<Self> {
        let credential = caller.credential();
        app.hub.count_reader(credential)?;
        app.metrics.open_streams.inc();
        Ok(Self(app.clone(), credential))
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let Self(app, credential) = self;
        let mut places = lock(&app.hub.places);
        if let Some(taken @ 2..) = places.remove(credential) {
            places.insert(*credential, taken - 1);
        }
        app.metrics.open_streams.dec();
    }
}

/// Passes this instance's changes to the others, without end.
pub async fn announce(app: &App) {
    loop {
        app.hub.published.notified().await;
        let streams: Vec<Uuid> = lock(&app.hub.unannounced).drain().collect();
        if let Err(error) = notices::send(&app.database, app.instance, &streams).await {
            tracing::warn!(%error, "other instances were not told of changes; their readers will poll");
        }
        sleep(BATCH).await;
    }
}

/// Wakes local readers for the other instances' changes, without end.
pub async fn listen(app: &App) {
    loop {
        let heed = |notice| match notice {
            Notice::Changed(stream) => app.hub.wake(stream, Vec::new()),
            Notice::Revoked => app.recent.revoked(),
            Notice::Listening => {
                app.recent.revoked();
                app.hub.wake_all();
            }
        };
        let lost = notices::listen(&app.database, app.instance, heed).await;
        tracing::debug!(?lost, "no longer listening for changes");
        sleep(Duration::from_secs(1)).await;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn guests_have_10_000_streams_between_them() {
        let hub = super::Hub::default();
        assert_eq!((0..20_000).take_while(|_| hub.count_reader(None).is_ok()).count(), 10_000);
    }
}
