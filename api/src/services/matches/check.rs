//! Compares a match's row with its log, and builds it again.

use uuid::Uuid;

use super::read::rebuild;
use crate::{
    clock::Time,
    error::{Result, codes},
    services::check::differences,
    store::{
        self, Connection, Tx,
        jobs::{self, JobKind},
        log,
        matches::{Row, Summary},
    },
};

/// Each way in which the stored match differs from a replay of its log.
pub async fn check(connection: &mut Connection, id: Uuid) -> Result<Vec<String>> {
    let game = rebuild(id, &log::read(connection, id).await?)?;
    let (stored, replayed) = (store::matches::find(connection, id).await?.summary, Summary::of(&game));
    let awaits_herald = game.next_due(Time::UNIX_EPOCH).is_some();
    Ok(differences([
        ("mode differs", stored.mode == replayed.mode),
        ("status differs", (stored.status, stored.started) == (replayed.status, replayed.started)),
        ("players differ", stored.players == replayed.players),
        ("placings differ", stored.placings == replayed.placings),
        ("tally differs", stored.tally == replayed.tally),
        ("deadline differs", !awaits_herald || jobs::exists(connection, JobKind::MatchDeadline, id).await?),
    ]))
}

/// A row that was lost comes back without a casual match's names, which are not in the log.
pub async fn repair(tx: &mut Tx, id: Uuid) -> Result<()> {
    let game = rebuild(id, &log::read(tx, id).await?)?;
    let summary = Summary::of(&game);
    if store::matches::find(tx, id).await.is_err_and(|error| error.is(&codes::NOT_FOUND)) {
        let row = Row { id, round: None, table: None, names: Default::default(), created_at: tx.now, summary };
        store::matches::insert(tx, &[row]).await?;
    } else {
        store::matches::update(tx, &[(id, summary)]).await?;
    }
    match game.next_due(tx.now) {
        Some(due) => jobs::schedule(tx, JobKind::MatchDeadline, &[id], due).await,
        None => Ok(()),
    }
}
