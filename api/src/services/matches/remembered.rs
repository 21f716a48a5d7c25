//! Online matches as this instance last saw them, so that a move need not read the whole log again.
//!
//! A log only grows, so a committed state is never wrong, only behind. Losing one costs a read.

use std::{collections::HashMap, sync::Mutex};

use herald_domain::rebellion::{Match, MatchEvent, MatchStatus, Mode};
use uuid::Uuid;

use super::read::Seen;
use crate::{
    app::lock,
    auth::Resource,
    clock::Time,
    error::{Error, Result},
    store::{Connection, log},
};

/// Four times the tables of the largest tournament, and a few megabytes.
const CAPACITY: usize = 4096;

/// By id and time of creation, since a tournament that is deleted and imported has the same ids with other logs.
#[derive(Default)]
pub struct Remembered(Mutex<HashMap<(Uuid, Time), Match>>);

impl Remembered {
    /// As `Seen::load`, for a match that is locked.
    pub(super) async fn load(&self, connection: &mut Connection, id: Uuid, resource: Resource) -> Result<Seen> {
        let known = lock(&self.0).get(&(id, resource.created_at)).cloned();
        let Some(mut game) = known.filter(|game| u64::from(game.version()) <= resource.head) else {
            return Seen::load(connection, id, resource).await;
        };
        if u64::from(game.version()) < resource.head {
            for logged in log::read_after::<MatchEvent>(connection, id, game.version().into(), u32::MAX).await? {
                game.apply(&logged.event, logged.at).map_err(Error::internal)?;
            }
        }
        Ok(Seen { id, resource, game })
    }

    /// Keeps a state that has been committed, and gives its version.
    pub(super) fn keep(&self, Seen { id, resource, game }: Seen) -> u32 {
        let (key, version, mut games) = ((id, resource.created_at), game.version(), lock(&self.0));
        if game.mode() != Mode::Online || game.status() != MatchStatus::InProgress {
            games.remove(&key);
            return version;
        }
        if games.len() >= CAPACITY {
            // Most are abandoned by then, and the others come back with their next move.
            games.clear();
        }
        games.insert(key, game);
        version
    }
}
