//! Wakes the readers of a stream when it changes. A wake-up carries nothing: each reader fetches what follows its
//! own place in the log, so a slow one holds nobody up and a lost wake-up only delays it.

use std::{
    collections::{HashMap, HashSet},
    sync::Mutex,
    time::Duration,
};

use tokio::{
    sync::{Notify, watch},
    time::sleep,
};
use uuid::Uuid;

use crate::{
    app::{App, lock},
    store::notices,
};

/// Notifying commits all take one lock in PostgreSQL, so changes are gathered for this long.
const BATCH: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct Hub {
    readers: Mutex<HashMap<Uuid, watch::Sender<()>>>,
    unannounced: Mutex<HashSet<Uuid>>,
    published: Notify,
}

impl Hub {
    /// Subscribe before reading, or a change between the two is missed.
    pub fn subscribe(&self, stream: Uuid) -> watch::Receiver<()> {
        lock(&self.readers).entry(stream).or_default().subscribe()
    }

    pub fn publish(&self, streams: &[Uuid]) {
        if !streams.is_empty() {
            streams.iter().for_each(|&stream| self.wake(stream));
            lock(&self.unannounced).extend(streams);
            self.published.notify_one();
        }
    }

    pub fn forget_unread_streams(&self) {
        lock(&self.readers).retain(|_, readers| !readers.is_closed());
    }

    fn wake(&self, stream: Uuid) {
        if let Some(readers) = lock(&self.readers).get(&stream) {
            readers.send_replace(());
        }
    }

    fn wake_all(&self) {
        lock(&self.readers).values().for_each(|readers| readers.send_replace(()));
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
        let lost = notices::listen(&app.database, app.instance, || app.hub.wake_all(), |id| app.hub.wake(id)).await;
        tracing::debug!(?lost, "no longer listening for changes");
        sleep(Duration::from_secs(1)).await;
    }
}
