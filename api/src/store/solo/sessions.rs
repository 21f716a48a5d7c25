//! The list of solo sessions.

use serde::{Serialize, de::DeserializeOwned};

use crate::store::{
    prelude::*,
    schema::{solo_sessions as sessions, streams},
};

pub async fn save(tx: &mut Tx, id: Uuid, summary: &impl Serialize) -> Result<()> {
    let summary = sessions::summary.eq(Json(serde_json::value::to_raw_value(summary)?));
    let owner = streams::table.find(id).select(streams::owner_id).single_value().assume_not_null();
    let insert = insert_into(sessions::table).values((sessions::id.eq(id), sessions::owner_id.eq(owner), summary));
    insert.on_conflict(sessions::id).do_update().set(as_inserted!(sessions::summary)).run(tx).await
}

pub async fn find<S: DeserializeOwned + Send + 'static>(connection: &mut Connection, id: Uuid) -> Result<Option<S>> {
    let query = sessions::table.find(id).select(sessions::summary);
    Ok(query.get_result(connection).await.optional()?.map(|Json(summary)| summary))
}

/// The owner's summaries, newest first.
pub async fn list<S: DeserializeOwned + Send + 'static>(
    connection: &mut Connection,
    owner: AccountId,
    status: Option<impl Serialize>,
    before: Option<Uuid>,
    limit: u32,
) -> Result<Vec<S>> {
    let query =
        sessions::table.filter(sessions::owner_id.eq(owner).and(sessions::id.lt(before.unwrap_or(Uuid::max()))));
    let stored = || sessions::summary.retrieve_as_text("status");
    let query =
        query.filter(stored().eq(coalesce::<sql_types::Text, _, _>(status.map(to_word).transpose()?, stored())));
    let query = query.order(sessions::id.desc()).limit(limit.into()).select(sessions::summary);
    Ok(query.load(connection).await?.into_iter().map(|Json(summary)| summary).collect())
}
