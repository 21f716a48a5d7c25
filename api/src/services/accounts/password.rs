//! Setting a new password, which ends the account's other sign-ins and its recovery code.

use super::{own_row, sessions::hold_password, sign_in::check_password};
use crate::{
    auth::password::Password,
    services::prelude::*,
    store::{
        accounts::{self, AccountRow},
        recovery_codes,
    },
};

/// The old password and the new.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PasswordChange {
    #[schema(value_type = String, format = Password, max_length = 256)]
    pub current_password: Password,
    #[schema(value_type = String, format = Password, min_length = 8, max_length = 256)]
    pub new_password: Password,
}

pub async fn change_password(app: &App, caller: &Caller, change: PasswordChange) -> Result<()> {
    let account = own_row(app, caller, Action::Own).await?;
    check_password(app, &account, &change.current_password).await?;
    set(app, &account, &change.new_password, caller.session()).await
}

/// For the operator, who needs no password.
pub async fn reset_password(app: &App, username: &str, password: &Password) -> Result<()> {
    let account = accounts::by_username(&mut *app.connection().await?, username).await?;
    set(app, &account.ok_or_else(|| Error::not_found("account"))?, password, None).await
}

async fn set(app: &App, account: &AccountRow, password: &Password, keep_session: Option<SessionId>) -> Result<()> {
    password.check_length("/new_password")?;
    let hash = app.hasher.hash(password).await?;
    app.transact(async |tx| {
        hold_password(tx, account).await?;
        // Whoever knew the old password may have made it.
        recovery_codes::delete(tx, account.id).await?;
        accounts::set_password(tx, account.id, &hash, keep_session).await
    })
    .await
}
