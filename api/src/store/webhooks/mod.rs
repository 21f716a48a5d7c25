//! Webhooks: who wants which stream's events, and where.

pub mod deliveries;

use super::{prelude::*, schema::webhooks, streams::Kind};

#[derive(Queryable, Insertable, AsChangeset)]
#[diesel(table_name = webhooks, treat_none_as_null = true)]
pub struct WebhookRow {
    pub id: Uuid,
    pub account_id: Uuid,
    pub stream_id: Uuid,
    pub stream_kind: String,
    pub url: String,
    pub event_types: Vec<String>,
    pub active: bool,
    pub secret: Vec<u8>,
    pub old_secret: Option<Vec<u8>>,
    pub rotated_at: Option<Time>,
    pub created_at: Time,
    pub key_id: Option<Uuid>,
    /// The receiver has asked to be sent nothing before this.
    pub paused_until: Option<Time>,
}

impl WebhookRow {
    pub fn kind(&self) -> Result<Kind> {
        from_word(self.stream_kind.clone())
    }
}

pub async fn save(connection: &mut Connection, row: &WebhookRow) -> Result<()> {
    insert_into(webhooks::table).values(row).on_conflict(webhooks::id).do_update().set(row).run(connection).await
}

/// In a transaction, this also locks it against other edits.
pub async fn by_id(connection: &mut Connection, id: Uuid) -> Result<Option<WebhookRow>> {
    Ok(webhooks::table.find(id).for_no_key_update().first(connection).await.optional()?)
}

/// Oldest first.
pub async fn list(connection: &mut Connection, account: Uuid) -> Result<Vec<WebhookRow>> {
    Ok(webhooks::table.filter(webhooks::account_id.eq(account)).order(webhooks::id).load(connection).await?)
}

pub async fn delete(connection: &mut Connection, id: Uuid) -> Result<()> {
    diesel::delete(webhooks::table.find(id)).run(connection).await
}

/// For an account that no longer manages the stream.
pub async fn delete_all_of(connection: &mut Connection, stream: Uuid, account: Uuid) -> Result<()> {
    let own = webhooks::table.filter(webhooks::stream_id.eq(stream)).filter(webhooks::account_id.eq(account));
    diesel::delete(own).run(connection).await
}
