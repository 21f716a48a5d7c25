//! API keys: made, listed and revoked by an account that has signed in. No key can manage keys.

use chrono::{DateTime, Datelike, SubsecRound, Utc};
use herald_domain::text::Name;

pub use crate::store::keys::ApiKey;
use crate::{
    auth::{Scope, secret},
    services::{prelude::*, webhooks::Webhook},
    store::{accounts, invitations, keys, webhooks},
    texts::message,
};

const MOST_KEYS: usize = 100;

/// An API key to create.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewKey {
    /// What the key is for.
    pub name: Name,
    /// Each scope includes those before it: `read`, `report`, `manage`.
    #[schema(min_items = 1, max_items = 3)]
    pub scopes: Vec<Scope>,
    /// Keeps the key to this tournament and its matches.
    pub tournament_id: Option<Uuid>,
    /// Without it the key lasts until it is revoked.
    pub expires_at: Option<DateTime<Utc>>,
}

/// A new key with its secret.
#[derive(Serialize, ToSchema)]
pub struct CreatedKey {
    #[serde(flatten)]
    pub key: ApiKey,
    /// Send it as `Authorization: Bearer`. It is shown only this once.
    pub secret: String,
}

/// How to revoke a key.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct KeyRevocation {
    /// Also deletes the webhooks and invitations that it made.
    #[serde(default)]
    pub end_what_it_made: bool,
}

/// What a key has made that works without it.
#[derive(Serialize, ToSchema)]
pub struct MadeByKey {
    /// Those whose URL it changed are among them.
    pub webhooks: Vec<Webhook>,
    /// Those that can still be used.
    pub invitations: Vec<MadeInvitation>,
}

/// An invitation to a study that a key made.
#[derive(Serialize, ToSchema)]
pub struct MadeInvitation {
    pub id: InvitationId,
    pub study_id: StudyId,
    pub key_id: Option<KeyId>,
}

pub async fn create(app: &App, caller: &Caller, once: &Once, mut new: NewKey) -> Result<CreatedKey> {
    let account = caller.account(Action::Own)?;
    if !(1..=3).contains(&new.scopes.len()) {
        return Err(Error::invalid("/scopes", message!("detail.keys.scopes")));
    }
    new.scopes.sort();
    new.scopes.dedup();
    app.once_then(
        once,
        async |tx| {
            if new.expires_at.is_some_and(|expiry| expiry <= tx.now || expiry.year() > 9999) {
                return Err(Error::invalid("/expires_at", message!("detail.keys.expiry")));
            }
            if let Some(id) = new.tournament_id {
                let tournament = streams::access(tx, caller, Action::Read, Kind::Tournament, id).await;
                tournament.map_err(|error| error.at("/tournament_id"))?;
            }
            accounts::lock(tx, account).await?;
            if keys::list(tx, account).await?.len() >= MOST_KEYS {
                return Err(Error::new(&codes::LIMIT_REACHED, message!("detail.keys.limit", most = MOST_KEYS)));
            }
            let key = ApiKey {
                id: new_id(),
                name: new.name.to_string(),
                scopes: new.scopes.clone(),
                tournament_id: new.tournament_id,
                created_at: tx.now,
                expires_at: new.expires_at.map(|expiry| expiry.trunc_subsecs(6)),
            };
            keys::insert(tx, account, &key).await?;
            Ok(key)
        },
        async |tx, key: ApiKey| {
            let secret = secret::generate(secret::KEY_PREFIX);
            let exists = keys::set_secret(tx, key.id, &secret::hash(&secret)).await?;
            exists.then_some(CreatedKey { key, secret }).ok_or_else(|| Error::not_found("key"))
        },
    )
    .await
}

pub async fn list(app: &App, caller: &Caller, paging: &Paging) -> Result<Page<ApiKey>> {
    let (account, after) = (caller.account(Action::Own)?, paging.after::<KeyId>()?);
    let mut keys = keys::list(&mut *app.connection().await?, account).await?;
    keys.retain(|key| Some(key.id) > after);
    paging.page(keys, |key| key.id)
}

pub async fn revoke(app: &App, caller: &Caller, id: KeyId) -> Result<()> {
    let account = caller.account(Action::Own)?;
    let existed = app.transact(async |tx| keys::delete(tx, account, id).await).await?;
    existed.then_some(()).ok_or_else(|| Error::not_found("key"))
}

pub async fn revoke_and_show(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: KeyId,
    revocation: KeyRevocation,
) -> Result<Done<MadeByKey>> {
    let account = caller.account(Action::Own)?;
    app.once(once, async |tx| {
        keys::delete(tx, account, id).await?.then_some(()).ok_or_else(|| Error::not_found("key"))?;
        let made = made_with(tx, account, &[id], app.now()).await?;
        if revocation.end_what_it_made {
            for webhook in &made.webhooks {
                webhooks::delete(tx, webhook.id).await?;
            }
            for invitation in &made.invitations {
                invitations::delete(tx, invitation.study_id.into(), invitation.id).await?;
            }
        }
        Ok(made)
    })
    .await
}

/// What all of the account's keys have made.
pub async fn made(app: &App, caller: &Caller) -> Result<MadeByKey> {
    let (account, connection) = (caller.account(Action::Own)?, &mut *app.connection().await?);
    let keys: Vec<_> = keys::list(connection, account).await?.iter().map(|key| key.id).collect();
    made_with(connection, account, &keys, app.now()).await
}

async fn made_with(connection: &mut Connection, account: AccountId, keys: &[KeyId], now: Time) -> Result<MadeByKey> {
    let mut hooks = webhooks::list(connection, account).await?;
    hooks.retain(|hook| hook.key_id.is_some_and(|key| keys.contains(&key)));
    let open = invitations::made_with(connection, keys, now).await?.into_iter();
    Ok(MadeByKey {
        webhooks: hooks.into_iter().map(Webhook::try_from).collect::<Result<_>>()?,
        invitations: open
            .map(|row| MadeInvitation { id: row.id, study_id: row.stream_id.into(), key_id: row.key_id })
            .collect(),
    })
}
