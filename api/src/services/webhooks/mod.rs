//! Webhooks, by the Standard Webhooks specification.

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
    services::prelude::*,
    store::webhooks::{self, WebhookRow},
};

/// A URL that is sent the events of one tournament or study.
#[derive(Serialize, ToSchema)]
pub struct Webhook {
    pub id: Uuid,
    pub tournament_id: Option<Uuid>,
    pub study_id: Option<Uuid>,
    pub url: String,
    /// The types that it is sent. Empty means all.
    pub event_types: Vec<String>,
    /// While false, no new event is queued for it.
    pub active: bool,
    pub created_at: DateTime<Utc>,
}

impl TryFrom<WebhookRow> for Webhook {
    type Error = Error;

    fn try_from(row: WebhookRow) -> Result<Self> {
        let (tournament_id, study_id) = source(&row)?;
        let WebhookRow { id, url, event_types, active, created_at, .. } = row;
        Ok(Self { id, tournament_id, study_id, url, event_types, active, created_at })
    }
}

/// The webhook's tournament or study.
fn source(row: &WebhookRow) -> Result<(Option<Uuid>, Option<Uuid>)> {
    let id = Some(row.stream_id);
    Ok(if row.kind()? == Kind::Tournament { (id, None) } else { (None, id) })
}

/// A webhook belongs to the account that made it, and a key needs `manage` for anything to do with it.
async fn own(connection: &mut Connection, caller: &Caller, id: Uuid) -> Result<WebhookRow> {
    let account = caller.account(Action::Manage)?;
    webhooks::by_id(connection, id)
        .await?
        .filter(|row| row.account_id == account)
        .ok_or_else(|| Error::not_found("webhook"))
}
