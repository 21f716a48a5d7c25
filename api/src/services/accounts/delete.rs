//! Deleting an account, without taking other people's results with it.

use super::{Username, own_row, sessions::hold_password, sign_in::check_password};
use crate::{
    auth::password::Password,
    services::{prelude::*, roles, tournaments},
    store::{accounts, streams},
};

/// The owner's word that the account is to go.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AccountDeletion {
    /// Asked for again, since this cannot be undone.
    #[schema(value_type = String, format = Password, max_length = 256)]
    pub password: Password,
    /// The username of an account that is to own all that `GET /v1/accounts/me/belongings` lists.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 40)]
    pub hand_over_to: Option<Username>,
}

pub async fn delete(app: &App, caller: &Caller, given: AccountDeletion) -> Result<()> {
    let account = own_row(app, caller, Action::Own).await?;
    check_password(app, &account, &given.password).await?;
    app.transact(async |tx| {
        hold_password(tx, &account).await?;
        if let Some(heir) = &given.hand_over_to {
            roles::hand_over_all(app, tx, account.id, heir, "/hand_over_to").await?;
        }
        tournaments::delete_unseen_seasons(app, tx, account.id).await?;
        let passed_on = streams::disown(tx, account.id).await?;
        tournaments::close_ownerless(app, tx, &passed_on).await?;
        accounts::delete(tx, account.id).await
    })
    .await
}
