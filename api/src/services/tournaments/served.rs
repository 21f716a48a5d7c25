//! The standings that this instance has lately served. A hall polls them far more often than they change.

use std::{collections::HashMap, sync::Mutex};

use uuid::Uuid;

use crate::{
    app::{App, lock},
    auth::{self, Action, Caller},
    error::Result,
    shared_body::SharedBody,
    store::tournaments::rows,
};

/// The standings of the largest tournament take under a megabyte.
const MOST_BYTES: usize = 16 << 20;

#[derive(Default)]
pub struct Served(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    /// With the stamp of the row that they were read from.
    standings: HashMap<Uuid, (i64, SharedBody)>,
    bytes: usize,
}

impl Served {
    fn keep(&self, id: Uuid, stamp: i64, standings: SharedBody) {
        let mut kept = lock(&self.0);
        if kept.bytes > MOST_BYTES {
            *kept = Kept::default();
        }
        kept.bytes += standings.plain().len();
        kept.bytes -= kept.standings.insert(id, (stamp, standings)).map_or(0, |(_, old)| old.plain().len());
    }
}

/// The tournament's version, and its whole standings. Every call asks the database who may read them and whether
/// they have changed, so what is kept is never stale.
pub async fn standings(app: &App, caller: &Caller, id: Uuid) -> Result<(u64, SharedBody)> {
    let (known, kept) = lock(&app.standings.0).standings.get(&id).cloned().unzip();
    let stored = rows::standings(&mut *app.connection().await?, id, caller.actor().account_id(), known).await?;
    auth::authorize(caller, Action::Read, &stored.stream)?;
    let fresh = stored.json.map(SharedBody::from).inspect(|fresh| app.standings.keep(id, stored.stamp, fresh.clone()));
    Ok((stored.stream.head, fresh.or(kept).unwrap_or_default()))
}
