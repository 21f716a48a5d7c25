//! Tells the other instances which streams have changed, through `NOTIFY`.

use std::pin::pin;

use diesel::sql_types::Text;
use diesel_async::{RunQueryDsl, SimpleAsyncConnection};
use futures_util::StreamExt;
use uuid::Uuid;

use super::{Database, sql::statement};
use crate::error::{Error, Result};

/// A payload must stay under 8,000 bytes, and an id takes 37.
const IDS_PER_NOTICE: usize = 200;

pub async fn send(database: &Database, from: Uuid, streams: &[Uuid]) -> Result<()> {
    let mut connection = database.connection().await?;
    for chunk in streams.chunks(IDS_PER_NOTICE) {
        let payload = [from].iter().chain(chunk).map(Uuid::to_string).collect::<Vec<_>>().join(" ");
        statement("SELECT pg_notify('herald_streams', ?)").bind::<Text>(payload).execute(&mut *connection).await?;
    }
    Ok(())
}

/// Passes on what instances other than `own` send, until the connection is lost.
pub async fn listen(database: &Database, own: Uuid, listening: impl Fn(), changed: impl Fn(Uuid)) -> Result<()> {
    let mut connection = database.target.connect().await.map_err(Error::unavailable)?;
    connection.batch_execute("LISTEN herald_streams").await?;
    listening();
    let mut notices = pin!(connection.notifications_stream());
    loop {
        let Some(notice) = notices.next().await else { return Ok(()) };
        let payload = notice?.payload;
        let mut ids = payload.split(' ').filter_map(|id| id.parse().ok());
        if ids.next() != Some(own) {
            ids.for_each(&changed);
        }
    }
}
