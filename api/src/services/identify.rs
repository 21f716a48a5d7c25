//! From a token to its caller.

use crate::{
    auth::{
        Credential, invalid_token, secret,
        signing::{AccessClaims, TicketClaims},
    },
    services::prelude::*,
    store::credentials::{self, Lookup},
};

/// The caller that this token had a moment ago, without asking the database.
pub fn recent_caller(app: &App, token: &str) -> Option<Caller> {
    app.streams.recent_caller(&secret::hash(token))
}

pub async fn from_bearer(app: &App, token: &str) -> Result<Caller> {
    let (hash, now) = (secret::hash(token), app.now());
    let (looked_up_at, revocations) = (app.steady(), app.streams.recent_callers.revocations());
    let caller = if token.starts_with(secret::SEAT_PREFIX) {
        credentials::seat(&mut *app.connection().await?, Lookup::Hash(&hash)).await?
    } else if token.starts_with(secret::KEY_PREFIX) {
        credentials::key(&mut *app.connection().await?, Lookup::Hash(&hash), now).await?
    } else {
        let claims: AccessClaims = app.signer.verify(token, now)?;
        credentials::session(&mut *app.connection().await?, claims.sid, now).await?
    };
    let caller = caller.ok_or_else(invalid_token)?;
    app.streams.recent_callers.remember(hash, caller.clone(), looked_up_at, revocations);
    Ok(caller)
}

pub async fn from_ticket(app: &App, ticket: &str, path: &str) -> Result<Caller> {
    let claims: TicketClaims = app.signer.verify(ticket, app.now())?;
    if claims.path != path {
        return Err(Error::new(&codes::INVALID_TOKEN, "The ticket is for another path."));
    }
    resolve(app, claims.credential).await
}

/// Fails if the caller's credential has ended since it was looked up.
pub async fn recheck(app: &App, caller: &Caller) -> Result<()> {
    match caller.credential() {
        Some(credential) => resolve(app, credential).await.map(drop),
        None => Ok(()),
    }
}

async fn resolve(app: &App, credential: Credential) -> Result<Caller> {
    let connection = &mut *app.connection().await?;
    let caller = match credential {
        Credential::Session(id) => credentials::session(connection, id, app.now()).await?,
        Credential::Seat(id) => credentials::seat(connection, Lookup::Id(id)).await?,
        Credential::Key(id) => credentials::key(connection, Lookup::Id(id.into()), app.now()).await?,
    };
    caller.ok_or_else(invalid_token)
}
