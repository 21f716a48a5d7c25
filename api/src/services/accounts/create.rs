//! Making an account.

use super::{Account, Username};
use crate::{
    auth::password::Password,
    services::prelude::*,
    store::accounts::{self, AccountRow},
    texts::message,
};

/// An account to create.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewAccount {
    /// Letters of any script, digits, and `_ - . @ +`. Letter case does not tell two names apart.
    #[schema(value_type = String, min_length = 1, max_length = 40)]
    pub username: Username,
    #[schema(value_type = String, format = Password, min_length = 8, max_length = 256)]
    pub password: Password,
}

pub async fn sign_up(app: &App, once: &Once, new: NewAccount) -> Result<Account> {
    if !app.settings.open_sign_up {
        return Err(Error::new(&codes::SIGN_UP_CLOSED, "Sign-up is closed here. Ask the operator for an account."));
    }
    create(app, once, new).await
}

pub async fn create(app: &App, once: &Once, NewAccount { username, password }: NewAccount) -> Result<Account> {
    if let Some(odd) = username.chars().find(|&c| !c.is_alphanumeric() && !"_-.@+".contains(c)) {
        return Err(Error::invalid("/username", message!("detail.username", odd = format!("{:?}", odd))));
    }
    password.check_length("/password")?;
    let row = AccountRow {
        id: new_id(),
        username: username.to_string(),
        folded_username: accounts::fold(&username),
        password_hash: app.hasher.hash(&password).await?,
        created_at: app.now(),
    };
    let once = once.judged_by(&username);
    let store = app.once(&once, async |tx| {
        if accounts::insert(tx, &row).await? {
            return Ok(row.id);
        }
        Err(Error::new(&codes::USERNAME_TAKEN, format!("Someone is already called {username}.")).at("/username"))
    });
    let Done::Replayed(id) = store.await? else { return Ok(row.into()) };

    // No record may hold a password, so a retry's is compared with the account's own hash.
    let first = accounts::by_id(&mut *app.connection().await?, serde_json::from_str(id.get())?).await?;
    let first = first.ok_or_else(Once::reused)?;
    match super::sign_in::check_password(app, &first, &password).await {
        Err(error) if error.is(&codes::WRONG_PASSWORD) => Err(Once::reused()),
        checked => checked.map(|()| first.into()),
    }
}
