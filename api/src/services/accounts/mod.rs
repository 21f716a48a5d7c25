//! Accounts and signing in.

mod create;
mod delete;
mod export;
mod password;
mod recovery;
mod sessions;
mod sign_in;
mod tickets;

use herald_domain::text::Text;

pub use self::{
    create::{NewAccount, create, sign_up},
    delete::{AccountDeletion, delete},
    export::{AccountExport, export},
    password::{PasswordChange, change_password, reset_password},
    recovery::{Recovery, RecoveryCode, RecoveryCodeRequest, make_recovery_code, recover, recovery_code_made},
    sessions::{Refresh, Tokens, cookie_token, refresh, sign_out},
    sign_in::{SignIn, sign_in},
    tickets::{NewTicket, Ticket, issue_ticket},
};
use crate::{
    auth::invalid_token,
    services::prelude::*,
    store::accounts::{self, AccountRow},
};

pub type Username = Text<40, false>;

/// Someone who can sign in.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Account {
    pub id: AccountId,
    pub username: String,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Time,
}

impl From<AccountRow> for Account {
    fn from(row: AccountRow) -> Self {
        Self { id: row.id, username: row.username, created_at: row.created_at }
    }
}

pub async fn current(app: &App, caller: &Caller) -> Result<Account> {
    own_row(app, caller, Action::Read).await.map(Account::from)
}

async fn own_row(app: &App, caller: &Caller, action: Action) -> Result<AccountRow> {
    let id = caller.account(action)?;
    accounts::by_id(&mut *app.connection().await?, id).await?.ok_or_else(invalid_token)
}
