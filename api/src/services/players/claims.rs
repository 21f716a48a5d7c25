//! An account claims an entry as its own, by showing the entrant's pass. The tournament hears nothing of it.

use crate::{
    auth::{SeatGrant, secret},
    services::prelude::*,
    store::{
        accounts,
        credentials::{self, Lookup},
        tournaments::claims::{self, ClaimRow},
    },
    texts::message,
};

/// The proof that an entry is yours.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewClaim {
    /// The entrant's seat token, which their pass holds.
    #[schema(max_length = 100)]
    pub seat_token: String,
}

/// An entry that is in your record.
#[derive(Debug, Serialize, ToSchema)]
pub struct Claim {
    pub tournament_id: Uuid,
    pub entrant_id: Uuid,
}

/// Only this entry is claimed, and none that an organizer takes for the same player: anyone can enter under any name.
pub async fn claim(app: &App, caller: &Caller, once: &Once, new: NewClaim) -> Result<Done<Claim>> {
    let (account_id, hash) = (caller.account(Action::Own)?, secret::hash(&new.seat_token));
    let no_pass = || Error::invalid("/seat_token", message!("detail.claim.no_pass"));
    let refuse = |detail, reason| Error::new(&codes::tournaments::ALREADY_CLAIMED, detail).with("reason", reason);
    app.once(once, async |tx| {
        accounts::lock(tx, account_id).await?;
        let Some(Caller::Seat(grant)) = credentials::seat(tx, Lookup::Hash(&hash)).await? else {
            return Err(no_pass());
        };
        let SeatGrant { token: token_id, root: tournament_id, holder: entrant_id } = grant;
        if !claims::lock_entry(tx, tournament_id, entrant_id).await? {
            return Err(no_pass());
        }
        // A new pass is how staff put it right when the old one got into the wrong hands.
        let standing = claims::of_entry(tx, tournament_id, entrant_id).await?;
        if standing.is_some_and(|claim| claim.account_id != account_id && claim.token_id == token_id) {
            return Err(refuse(message!("error.already_claimed"), "by_another"));
        }
        match claims::of_account(tx, tournament_id, account_id).await? {
            Some(own) if own.entrant_id == entrant_id => {}
            Some(_) => return Err(refuse(message!("error.already_claimed.other_entry"), "other_entry")),
            None => quotas::take(app, tx, Quota::Claims, account_id.into(), 1).await?,
        }
        claims::save(tx, &ClaimRow { tournament_id, entrant_id, account_id, token_id }).await?;
        Ok(Claim { tournament_id, entrant_id })
    })
    .await
}

pub async fn has_claim(app: &App, caller: &Caller, tournament: Uuid) -> Result<bool> {
    let account = caller.account(Action::Own)?;
    Ok(claims::of_account(&mut *app.connection().await?, tournament, account).await?.is_some())
}

pub async fn withdraw_claim(app: &App, caller: &Caller, tournament: Uuid) -> Result<()> {
    let account = caller.account(Action::Own)?;
    let was_there = claims::delete(&mut *app.connection().await?, tournament, account).await?;
    if was_there { Ok(()) } else { Err(Error::not_found("claim")) }
}
