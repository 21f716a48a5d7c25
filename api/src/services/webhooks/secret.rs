//! A webhook's signing secret, and its rotation.

use base64::{Engine, prelude::BASE64_STANDARD};
use chrono::TimeDelta;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use super::{Webhook, own};
use crate::{
    services::prelude::*,
    store::webhooks::{self, WebhookRow},
};

/// How long after a rotation the old secret signs too, so that a receiver can change over without a gap.
const OVERLAP: TimeDelta = TimeDelta::hours(24);

/// A webhook with its new secret.
#[derive(Serialize, ToSchema)]
pub struct WebhookWithSecret {
    #[serde(flatten)]
    pub webhook: Webhook,
    /// `whsec_` and base64, for any Standard Webhooks library. It is shown only this once.
    pub secret: String,
}

pub async fn rotate_secret(app: &App, caller: &Caller, once: &Once, id: WebhookId) -> Result<WebhookWithSecret> {
    app.once_then(
        once,
        async |tx| {
            let row = own(tx, caller, id).await?;
            let row = WebhookRow { old_secret: Some(row.secret.clone()), rotated_at: Some(tx.now), ..row };
            webhooks::save(tx, &row).await
        },
        async |tx, ()| issue(tx, caller, id).await,
    )
    .await
}

pub(super) async fn issue(tx: &mut Tx, caller: &Caller, id: WebhookId) -> Result<WebhookWithSecret> {
    let row = WebhookRow { secret: rand::random::<[u8; 32]>().into(), ..own(tx, caller, id).await? };
    webhooks::save(tx, &row).await?;
    Ok(WebhookWithSecret { secret: format!("whsec_{}", BASE64_STANDARD.encode(&row.secret)), webhook: row.try_into()? })
}

/// The `webhook-signature` header.
pub(super) fn signatures(hook: &WebhookRow, id: DeliveryId, now: Time, body: &str) -> Result<String> {
    let old = hook.old_secret.as_ref().filter(|_| hook.rotated_at.is_some_and(|at| now < at + OVERLAP));
    let sign = |secret: &Vec<u8>| {
        let mut mac = Hmac::<Sha256>::new_from_slice(secret).map_err(Error::internal)?;
        mac.update(format!("{id}.{}.{body}", now.timestamp()).as_bytes());
        Ok(format!("v1,{}", BASE64_STANDARD.encode(mac.finalize().into_bytes())))
    };
    Ok([&hook.secret].into_iter().chain(old).map(sign).collect::<Result<Vec<_>>>()?.join(" "))
}
