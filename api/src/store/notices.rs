//! Tells the other instances which streams have changed, through `NOTIFY`.

use std::collections::HashSet;

use super::{Database, prelude::*};

/// A payload must stay under 8,000 bytes, and an id takes 37.
const IDS_PER_NOTICE: usize = 200;

pub async fn send(database: &Database, from: Uuid, streams: &[Uuid]) -> Result<()> {
    let connection = database.connection().await?;
    for chunk in streams.chunks(IDS_PER_NOTICE) {
        let payload = [from].iter().chain(chunk).map(Uuid::to_string).collect::<Vec<_>>().join(" ");
        diesel::select(pg_notify("herald_streams", payload)).run(&connection).await?;
    }
    Ok(())
}

pub enum Notice {
    /// Listening has begun, so anything may have been missed.
    Listening,
    Changed(HashSet<Uuid>),
    /// Some credential has ended.
    Revoked,
}

/// Passes on what others than the instance `own` send, until the connection is lost.
pub async fn listen(database: &Database, own: Uuid, heed: impl Fn(Notice)) -> Result<()> {
    let mut link = database.target.link().await.map_err(Error::unavailable)?;
    link.ask("LISTEN herald_streams; LISTEN herald_revocations").await.map_err(Error::unavailable)?;
    heed(Notice::Listening);
    while let Some(notice) = link.notifications.recv().await {
        let mut ids = notice.payload().split(' ').filter_map(|id| id.parse().ok());
        if notice.channel() == "herald_revocations" {
            heed(Notice::Revoked);
        } else if ids.next() != Some(own) {
            heed(Notice::Changed(ids.collect()));
        }
    }
    Ok(())
}
