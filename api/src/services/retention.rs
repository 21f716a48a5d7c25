//! Removes the games that guests have abandoned, if the operator has asked for that.

use chrono::TimeDelta;

use crate::services::prelude::*;

/// So many go in one transaction.
const BATCH: i64 = 100;

pub async fn delete_abandoned_games(app: &App) -> Result<()> {
    let Some(days) = app.settings.keep_guest_games else { return Ok(()) };
    let since = app.now() - TimeDelta::days(days.into());
    while let games @ 1.. = app.transact(async |tx| delete_batch(tx, since).await).await? {
        tracing::info!(games, "deleted abandoned guest games");
    }
    Ok(())
}

async fn delete_batch(tx: &mut Tx, since: Time) -> Result<usize> {
    let games = store::retention::lock_abandoned(tx, since, BATCH).await?;
    for &game in &games {
        store::streams::delete(tx, game).await?;
    }
    Ok(games.len())
}
