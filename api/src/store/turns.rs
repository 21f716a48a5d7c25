//! Commands for one large log queue here, without a connection, before they ask PostgreSQL for its lock.
//!
//! When a whole hall checks in or reports at once, they would otherwise fill the pool while they wait, and hold up
//! every other request. The row lock still decides between instances.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, Weak},
    time::Duration,
};

use tokio::{
    sync::{self, OwnedMutexGuard},
    time::timeout,
};
use uuid::Uuid;

use crate::{
    error::{Error, Result},
    sync::lock,
};

const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone, Default)]
pub struct Queues(Arc<Mutex<HashMap<Uuid, Weak<sync::Mutex<()>>>>>);

/// One command's standing with the queues.
pub struct Turn {
    queues: Queues,
    /// The stream that it wants, and the turn once it has it.
    place: Option<(Uuid, Option<OwnedMutexGuard<()>>)>,
}

impl Queues {
    fn of(&self, stream: Uuid) -> Arc<sync::Mutex<()>> {
        let mut queues = lock(&self.0);
        queues.get(&stream).and_then(Weak::upgrade).unwrap_or_else(|| {
            let queue = Arc::default();
            queues.retain(|_, queue| queue.strong_count() > 0);
            queues.insert(stream, Arc::downgrade(&queue));
            queue
        })
    }
}

impl Turn {
    pub fn new(queues: &Queues, wanted: Option<Uuid>) -> Self {
        Self { queues: queues.clone(), place: wanted.map(|stream| (stream, None)) }
    }

    /// Takes the stream's turn if it is free. If not, the command has to start again after `wait`.
    pub fn take(&mut self, stream: Uuid) -> Result<()> {
        if !matches!(self.place, Some((held, Some(_))) if held == stream) {
            self.place = Some((stream, self.queues.of(stream).try_lock_owned().ok()));
        }
        if matches!(self.place, Some((_, Some(_)))) { Ok(()) } else { Err(Error::start_again()) }
    }

    /// Waits for the turn that is wanted, if any.
    pub async fn wait(&mut self) -> Result<()> {
        if let Some((stream, turn @ None)) = &mut self.place {
            let queued = timeout(PATIENCE, self.queues.of(*stream).lock_owned()).await;
            *turn = Some(queued.map_err(|_| Error::start_again())?);
        }
        Ok(())
    }
}
