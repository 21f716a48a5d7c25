//! Checking a password, slowly enough to make guessing useless.
//!
//! Wrong guesses are counted for the address that they come from, and more loosely for the account from anywhere.
//! A device that has signed in before is counted apart from both, so guessing cannot lock its owner out, even from
//! the same hall.

use std::net::IpAddr;

use chrono::TimeDelta;

use super::{
    Tokens, Username,
    sessions::{start_session, wrong_password},
};
use crate::{
    auth::{password::Password, signing::DeviceClaims},
    limiter::Rate,
    services::prelude::*,
    store::accounts::{self, AccountRow},
};

const FROM_ONE_PLACE: Rate = Rate { burst: 10, interval: TimeDelta::seconds(10) };
const FROM_ANYWHERE: Rate = Rate { burst: 100, interval: TimeDelta::seconds(1) };

/// An account's name and password.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SignIn {
    #[schema(value_type = String, min_length = 1, max_length = 40)]
    pub username: Username,
    #[schema(value_type = String, format = Password, max_length = 256)]
    pub password: Password,
    /// From an earlier sign-in on this device. With it, other people's wrong guesses do not hold this one up.
    #[schema(max_length = 1024)]
    pub device_token: Option<String>,
}

#[derive(Clone, Copy, Hash)]
enum Source {
    Device(Uuid),
    Address(Option<IpAddr>),
    Anywhere,
    /// Someone who already holds the account's token or its sign-up's idempotency key.
    Inside,
}

/// The counts that a guess at one account's secret adds to.
pub(super) struct Guesses<'a> {
    what: &'static str,
    name: &'a str,
    limits: Vec<(Source, Rate)>,
}

impl<'a> Guesses<'a> {
    fn of_password(name: &'a str, source: Source) -> Self {
        let anywhere = matches!(source, Source::Address(_)).then_some((Source::Anywhere, FROM_ANYWHERE));
        Self { what: "wrong passwords", name, limits: [(source, FROM_ONE_PLACE)].into_iter().chain(anywhere).collect() }
    }

    /// Counted apart, since whoever needs their code has just used up their tries at the password.
    pub fn of_recovery_code(name: &'a str, address: Option<IpAddr>) -> Self {
        Self { what: "wrong recovery codes", ..Self::of_password(name, Source::Address(address)) }
    }

    /// A guess is counted before it is checked, or guesses sent at once would all get through.
    pub fn take(&self, app: &App) -> Result<()> {
        self.limits.iter().try_for_each(|&(source, rate)| app.limiter.take(self.what, (self.name, source), rate))
    }

    pub fn give_back(&self, app: &App) {
        self.limits.iter().for_each(|&(source, rate)| app.limiter.give_back(self.what, (self.name, source), rate));
    }
}

pub async fn sign_in(app: &App, address: Option<IpAddr>, given: SignIn) -> Result<(Caller, Tokens)> {
    if given.device_token.as_ref().is_some_and(|token| token.len() > 1024) {
        return Err(Error::invalid("/device_token", "This is longer than any device token."));
    }
    let account = accounts::by_username(&mut *app.connection().await?, &given.username).await?;
    let device = (given.device_token.and_then(|token| app.signer.verify::<DeviceClaims>(&token, app.now()).ok()))
        .filter(|claims| account.as_ref().is_some_and(|account| account.id == claims.sub))
        .map(|claims| claims.device);
    let (name, source) = (accounts::fold(&given.username), device.map_or(Source::Address(address), Source::Device));
    let hash = account.as_ref().map(|account| account.password_hash.as_str());
    guess(app, Guesses::of_password(&name, source), &given.password, hash).await?;
    start_session(app, &account.ok_or_else(wrong_password)?, device).await
}

/// Asks for the password again, before something that cannot be undone.
pub(super) async fn check_password(app: &App, account: &AccountRow, password: &Password) -> Result<()> {
    let guesses = Guesses::of_password(&account.folded_username, Source::Inside);
    guess(app, guesses, password, Some(&account.password_hash)).await
}

async fn guess(app: &App, guesses: Guesses<'_>, password: &Password, hash: Option<&str>) -> Result<()> {
    guesses.take(app)?;
    if !app.hasher.verify(password, hash).await? {
        return Err(wrong_password());
    }
    guesses.give_back(app);
    Ok(())
}
