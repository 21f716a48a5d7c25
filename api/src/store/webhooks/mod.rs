//! Webhooks: who wants which stream's events, and where.

pub mod deliveries;

use super::{
    prelude::*,
    schema::{seasons, studies, tournaments, webhooks},
    streams::Kind,
};

#[derive(Queryable, Insertable, AsChangeset)]
#[diesel(table_name = webhooks, treat_none_as_null = true)]
pub struct WebhookRow {
    pub id: WebhookId,
    pub account_id: AccountId,
    /// `None` for one that covers what its account owns.
    pub stream_id: Option<Uuid>,
    pub stream_kind: String,
    pub url: String,
    pub event_types: Vec<String>,
    pub active: bool,
    pub secret: Vec<u8>,
    pub old_secret: Option<Vec<u8>>,
    pub rotated_at: Option<Time>,
    pub created_at: Time,
    pub key_id: Option<KeyId>,
    /// The receiver has asked to be sent nothing before this.
    pub paused_until: Option<Time>,
    pub names: bool,
}

/// A log that webhooks hear of.
#[derive(Clone, Copy)]
pub struct Source {
    pub kind: Kind,
    pub id: Uuid,
}

impl WebhookRow {
    pub fn source(&self) -> Result<Option<Source>> {
        self.stream_id.map(|id| Ok(Source { kind: from_word(self.stream_kind.clone())?, id })).transpose()
    }
}

pub async fn save(connection: &mut Connection, row: &WebhookRow) -> Result<()> {
    insert_into(webhooks::table).values(row).on_conflict(webhooks::id).do_update().set(row).run(connection).await
}

/// In a transaction, this also locks it against other edits.
pub async fn by_id(connection: &mut Connection, id: WebhookId) -> Result<Option<WebhookRow>> {
    Ok(webhooks::table.find(id).for_no_key_update().first(connection).await.optional()?)
}

/// Oldest first.
pub async fn list(connection: &mut Connection, account: AccountId) -> Result<Vec<WebhookRow>> {
    Ok(webhooks::table.filter(webhooks::account_id.eq(account)).order(webhooks::id).load(connection).await?)
}

pub async fn delete(connection: &mut Connection, id: WebhookId) -> Result<()> {
    diesel::delete(webhooks::table.find(id)).run(connection).await
}

/// The names of those of `ids` that are tournaments, seasons or studies.
pub async fn titles(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<(Uuid, String)>> {
    let query = (tournaments::table.filter(tournaments::id.eq_any(ids)).select((tournaments::id, tournaments::name)))
        .union_all(seasons::table.filter(seasons::id.eq_any(ids)).select((seasons::id, seasons::name)))
        .union_all(studies::table.filter(studies::id.eq_any(ids)).select((studies::id, studies::name)));
    Ok(query.load(connection).await?)
}
