//! Webhooks, by the Standard Webhooks specification.

mod body;
mod deliver;
mod log;
mod manage;
mod secret;

use chrono::{DateTime, Utc};

pub use self::{
    deliver::deliver,
    log::{Delivery, KEPT_FOR, list_deliveries, resend, send_test},
    manage::{NewWebhook, WebhookChange, change, create, delete, get, list},
    secret::{WebhookWithSecret, rotate_secret},
};
use crate::{
    auth,
    services::prelude::*,
    store::webhooks::{self, Source, WebhookRow},
};

/// A URL that is sent the events of a tournament, a study, a season or an account.
#[derive(Serialize, ToSchema)]
pub struct Webhook {
    pub id: WebhookId,
    pub tournament_id: Option<Uuid>,
    pub study_id: Option<StudyId>,
    pub season_id: Option<Uuid>,
    /// Whether it covers every tournament, season and study that its account owns.
    pub account: bool,
    /// Whether its deliveries have `names`.
    pub names: bool,
    pub url: String,
    /// The types that it is sent. Empty means all.
    pub event_types: Vec<String>,
    /// While false, no new event is queued for it.
    pub active: bool,
    pub created_at: DateTime<Utc>,
    /// The API key that made it, or that last changed its URL. It may have been revoked since.
    pub key_id: Option<KeyId>,
}

impl TryFrom<WebhookRow> for Webhook {
    type Error = Error;

    fn try_from(row: WebhookRow) -> Result<Self> {
        let source = row.source()?;
        let WebhookRow { id, url, event_types, active, created_at, key_id, names, .. } = row;
        Ok(Self {
            id,
            tournament_id: id_if(source, Kind::Tournament),
            study_id: id_if(source, Kind::Study),
            season_id: id_if(source, Kind::Season),
            account: source.is_none(),
            names,
            url,
            event_types,
            active,
            created_at,
            key_id,
        })
    }
}

fn id_if<Id: From<Uuid>>(source: Option<Source>, kind: Kind) -> Option<Id> {
    source.filter(|source| source.kind == kind).map(|source| source.id.into())
}

/// A webhook belongs to the account that made it, and a key needs `manage` for anything to do with it.
async fn find(connection: &mut Connection, caller: &Caller, id: WebhookId) -> Result<WebhookRow> {
    let account = caller.account(Action::Manage)?;
    webhooks::by_id(connection, id)
        .await?
        .filter(|row| row.account_id == account)
        .ok_or_else(|| Error::not_found("webhook"))
}

/// As `find`, and the account must still manage what the webhook follows. The first release kept a webhook past that.
async fn own(connection: &mut Connection, caller: &Caller, id: WebhookId) -> Result<WebhookRow> {
    let row = find(connection, caller, id).await?;
    is_entitled(connection, &row, row.source()?).await?.then_some(row).ok_or_else(|| Error::not_found("webhook"))
}

async fn is_entitled(connection: &mut Connection, row: &WebhookRow, source: Option<Source>) -> Result<bool> {
    let Some(Source { kind, id }) = source else { return Ok(true) };
    let stream = store::streams::resource(connection, kind, id, Some(row.account_id)).await?;
    Ok(auth::may_be_sent_events(row.account_id, &stream))
}
