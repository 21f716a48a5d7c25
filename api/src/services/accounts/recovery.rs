//! A code that resets a lost password, once.

use std::net::IpAddr;

use herald_domain::text::Name;

use super::{
    Username, own_row,
    sessions::hold_password,
    sign_in::{Guesses, check_password},
};
use crate::{
    auth::{password::Password, secret},
    services::prelude::*,
    store::{accounts, recovery_codes},
};

/// Asks for a recovery code.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RecoveryCodeRequest {
    /// Asked for again, since the code is as good as the password.
    #[schema(value_type = String, format = Password, max_length = 256)]
    pub password: Password,
}

/// A new recovery code.
#[derive(Serialize, ToSchema)]
pub struct RecoveryCode {
    /// It is shown only this once.
    pub recovery_code: String,
}

/// A new password, and the code that allows it.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Recovery {
    #[schema(value_type = String, min_length = 1, max_length = 40)]
    pub username: Username,
    /// Its letter case, hyphens and spaces do not matter.
    pub recovery_code: Name,
    #[schema(value_type = String, format = Password, min_length = 8, max_length = 256)]
    pub new_password: Password,
}

pub async fn make_recovery_code(app: &App, caller: &Caller, request: RecoveryCodeRequest) -> Result<RecoveryCode> {
    let account = own_row(app, caller, Action::Own).await?;
    check_password(app, &account, &request.password).await?;
    app.transact(async |tx| {
        hold_password(tx, &account).await?;
        issue(tx, account.id).await
    })
    .await
}

/// When the caller's code was made, if there is one.
pub async fn recovery_code_made(app: &App, caller: &Caller) -> Result<Option<Time>> {
    let account = caller.account(Action::Own)?;
    recovery_codes::created_at(&mut *app.connection().await?, account).await
}

pub async fn recover(app: &App, address: Option<IpAddr>, given: Recovery) -> Result<RecoveryCode> {
    given.new_password.check_length("/new_password")?;
    let wrong = || {
        let detail = "The username or the recovery code is wrong, or the code has been used.";
        Error::new(&codes::WRONG_RECOVERY_CODE, detail).at("/recovery_code")
    };
    let (name, code) = (accounts::fold(&given.username), secret::hash_written(&given.recovery_code));
    let guesses = Guesses::of_recovery_code(&name, address);
    guesses.take(app)?;
    let account = accounts::by_username(&mut *app.connection().await?, &name).await?;
    // An unknown name costs the same lookup as a known one.
    let id = account.map_or(AccountId::default(), |account| account.id);
    if !recovery_codes::matches(&mut *app.connection().await?, id, &code).await? {
        return Err(wrong());
    }
    guesses.give_back(app);
    let hash = app.hasher.hash(&given.new_password).await?;
    app.transact(async |tx| {
        accounts::lock(tx, id).await?;
        // Another request may have spent it meanwhile.
        if !recovery_codes::matches(tx, id, &code).await? {
            return Err(wrong());
        }
        accounts::set_password(tx, id, &hash, None).await?;
        issue(tx, id).await
    })
    .await
}

async fn issue(tx: &mut Tx, account: AccountId) -> Result<RecoveryCode> {
    let recovery_code = secret::generate_written();
    recovery_codes::set(tx, account, &secret::hash_written(&recovery_code)).await?;
    Ok(RecoveryCode { recovery_code })
}
