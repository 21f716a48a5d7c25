//! A sign-in's life: its tokens, their rotation, and its end.

use chrono::TimeDelta;

use crate::{
    auth::{
        invalid_token,
        signing::{AccessClaims, DeviceClaims, RefreshClaims},
    },
    services::prelude::*,
    store::accounts::{self, AccountRow, Session},
};

const ACCESS: TimeDelta = TimeDelta::minutes(15);
const SESSION: TimeDelta = TimeDelta::days(30);
const DEVICE: TimeDelta = TimeDelta::days(365);
/// How long a spent refresh token still works, for a client whose answer was lost.
const GRACE: TimeDelta = TimeDelta::seconds(30);

/// The tokens of one sign-in.
#[derive(Serialize, ToSchema)]
pub struct Tokens {
    /// Send it as `Authorization: Bearer`.
    pub access_token: String,
    /// Trade it, once and within 30 days, for new tokens.
    pub refresh_token: String,
    /// Always `Bearer`.
    pub token_type: &'static str,
    /// Seconds until the access token expires.
    pub expires_in: i64,
    /// Keep it on this device and send it with later sign-ins. A refresh gives none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub device_token: Option<String>,
}

/// A refresh token to spend.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Refresh {
    #[schema(max_length = 1024)]
    pub refresh_token: String,
}

pub(super) async fn start_session(app: &App, row: &AccountRow, device: Option<Uuid>) -> Result<(Caller, Tokens)> {
    let (account, now) = (row.id, app.now());
    let session =
        Session { id: new_id(), account_id: account, generation: 0, rotated_at: now, expires_at: now + SESSION };
    app.transact(async |tx| {
        hold_password(tx, row).await?;
        accounts::save_session(tx, &session).await
    })
    .await?;
    let device = DeviceClaims { sub: account, device: device.unwrap_or(session.id.into()) };
    let tokens = Tokens { device_token: Some(app.signer.sign(device, now + DEVICE)?), ..tokens(app, &session)? };
    Ok((Caller::Account { id: account, session: session.id }, tokens))
}

pub async fn refresh(app: &App, given: Refresh) -> Result<Tokens> {
    let claims: RefreshClaims = app.signer.verify(&given.refresh_token, app.now())?;
    let rotate = app.transact(async |tx| {
        let mut session = accounts::lock_session(tx, claims.sid).await?.ok_or_else(invalid_token)?;
        if claims.generation == session.generation {
            session = Session {
                generation: session.generation + 1,
                rotated_at: tx.now,
                expires_at: tx.now + SESSION,
                ..session
            };
            accounts::save_session(tx, &session).await?;
        } else if claims.generation + 1 != session.generation || (tx.now - session.rotated_at).abs() > GRACE {
            // Two parties hold this sign-in's tokens, and there is no telling which is the thief.
            accounts::end_session(tx, session.id).await?;
            return Ok(None);
        }
        Ok(Some(session))
    });
    let reused = || Error::new(&codes::INVALID_TOKEN, "This refresh token was used before, so its sign-in has ended.");
    tokens(app, &rotate.await?.ok_or_else(reused)?)
}

pub async fn sign_out(app: &App, caller: &Caller) -> Result<()> {
    caller.account(Action::Own)?;
    app.transact(async |tx| accounts::end_session(tx, caller.session().unwrap_or_default()).await).await
}

/// An access token that lasts as long as the sign-in, for a cookie that scripts cannot read.
pub fn cookie_token(app: &App, caller: &Caller) -> Result<String> {
    let claims = AccessClaims { sub: caller.account(Action::Own)?, sid: caller.session().unwrap_or_default() };
    app.signer.sign(claims, app.now() + SESSION)
}

fn tokens(app: &App, session: &Session) -> Result<Tokens> {
    let refresh = RefreshClaims { sid: session.id, generation: session.generation };
    Ok(Tokens {
        access_token: app.signer.sign(AccessClaims { sub: session.account_id, sid: session.id }, app.now() + ACCESS)?,
        refresh_token: app.signer.sign(refresh, session.expires_at)?,
        token_type: "Bearer",
        expires_in: ACCESS.num_seconds(),
        device_token: None,
    })
}

/// A password is checked outside the transaction that relies on it, and may have been changed meanwhile.
pub(super) async fn hold_password(tx: &mut Tx, account: &AccountRow) -> Result<()> {
    if accounts::lock_unchanged(tx, account).await? { Ok(()) } else { Err(wrong_password()) }
}

pub(super) fn wrong_password() -> Error {
    Error::new(&codes::WRONG_PASSWORD, "The username or the password is wrong.")
}
