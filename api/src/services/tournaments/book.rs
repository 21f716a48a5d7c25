//! A tournament as the services hold it: folded from its log, with its entrants' names.

use std::collections::HashMap;

use herald_domain::tournament::{Refusal, Tournament, TournamentEvent};
use serde::Serialize;
use serde_json::value::RawValue;
use uuid::Uuid;

use super::projection::{self, Stored};
use crate::{
    app::App,
    auth::{self, Action, Actor, Caller, Resource},
    error::{Error, Result},
    services::{Done, Once},
    store::{
        Connection, Tx, log,
        streams::Kind,
        tournaments::{
            entrants::{self, EntrantRow},
            rows::{self, Facts},
        },
    },
};

pub(super) struct Book {
    pub id: Uuid,
    pub owner: Option<Uuid>,
    /// The sequence number of the last stored event.
    pub version: u64,
    pub facts: Facts,
    pub state: Tournament,
    pub roster: HashMap<Uuid, EntrantRow>,
    /// What the derived tables were last written from.
    pub stored: Stored,
}

impl Book {
    /// Loads the tournament of a stream that has been locked, or is read in a snapshot.
    pub async fn load(connection: &mut Connection, stream: &Resource) -> Result<Self> {
        let (id, owner, version) = (stream.root, stream.owner, stream.head);
        let facts = rows::facts(connection, id).await?;
        let roster = entrants::all(connection, id).await?;
        let log = log::read::<Box<RawValue>>(connection, id).await?;
        off_thread(move || {
            let events = log.iter().map(|logged| serde_json::from_str(logged.event.get()));
            let state = Tournament::replay(events.collect::<Result<Vec<TournamentEvent>, _>>()?).map_err(corrupt)?;
            let roster = roster.into_iter().map(|row| (row.id, row)).collect();
            Ok(Self { id, owner, version, facts, roster, stored: Stored::of(&state), state })
        })
        .await
    }

    pub async fn lock(tx: &mut Tx, caller: &Caller, action: Action, id: Uuid) -> Result<Self> {
        let stream = auth::lock(tx, caller, action, Kind::Tournament, id).await?;
        Self::load(tx, &stream).await
    }

    /// Makes an answer from the tournament, for a caller who may read it.
    pub async fn read<T: Send + 'static>(
        app: &App,
        caller: &Caller,
        id: Uuid,
        answer: impl FnOnce(Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let load = app.snapshot(async |connection| {
            let stream = auth::access(connection, caller, Action::Read, Kind::Tournament, id).await?;
            Self::load(connection, &stream).await
        });
        let book = load.await?;
        off_thread(move || answer(book)).await
    }

    /// Appends the events of the commands that were run, and writes all that follows from them.
    pub async fn save(mut self, tx: &mut Tx, actor: Actor) -> Result<Self> {
        let events = self.state.take_events();
        if events.is_empty() {
            return Ok(self);
        }
        log::append(tx, self.id, actor, &events).await?;
        self.version += events.len() as u64;
        super::tables::open_and_void(tx, actor, &self, &events).await?;
        projection::write(tx, self, events.iter().any(projection::moves_standings)).await
    }

    pub fn name(&self, entrant: Uuid) -> &str {
        self.roster.get(&entrant).map_or("", |row| &row.name)
    }

    /// Runs a command whose search may take a while, without holding up other requests.
    pub async fn search(
        &mut self,
        app: &App,
        command: impl FnOnce(&mut Tournament) -> Result<(), Refusal> + Send + 'static,
    ) -> Result<()> {
        let mut state = self.state.clone();
        self.state = app.lanes.play.run(move || command(&mut state).map(|()| state)).await??;
        Ok(())
    }
}

/// One organizer's command: `work` decides on the locked tournament, and `answer` reads it once that is stored.
pub(super) async fn manage<K, T: Serialize>(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: Uuid,
    mut work: impl AsyncFnMut(&mut Tx, &mut Book) -> Result<K>,
    answer: impl Fn(&Book, K) -> Result<T>,
) -> Result<Done<T>> {
    app.once(once, async |tx| {
        let mut book = Book::lock(tx, caller, Action::Manage, id).await?;
        let kept = work(tx, &mut book).await?;
        answer(&book.save(tx, caller.actor()).await?, kept)
    })
    .await
}

/// For work that grows with the tournament but takes milliseconds, and so should not queue behind searches.
pub(super) async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)?
}

pub(super) fn corrupt(refusal: Refusal) -> Error {
    Error::internal(format!("a tournament's log does not fold: {refusal}"))
}
