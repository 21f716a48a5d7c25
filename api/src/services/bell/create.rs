//! Making a game.

use std::net::IpAddr;

use herald_domain::{
    bell::{BotLevel, Command, Event, Game, Options},
    text::Name,
};

use super::{
    game::StoredGame,
    invitations::new_code,
    players::{BellAdmission, admission, seat_bot, seat_person},
};
use crate::{
    auth::{BellRight, Visibility},
    limiter::GUEST_GAMES,
    services::prelude::*,
    store::bell::games,
    texts::{Language, message},
};

/// A game to create.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"player_name": "하늘", "bots": ["normal", "hard"], "start": true})))]
pub struct NewBellGame {
    /// Takes seat 0 under this name. Without an account, it is required.
    pub player_name: Option<Name>,
    /// Bots for the next seats.
    #[serde(default)]
    #[schema(max_items = 4)]
    pub bots: Vec<BotLevel>,
    /// The language of the bots' names: "Bot 1" unless given.
    pub lang: Option<Language>,
    /// Starts at once. The countdown to the first card begins when a player connects.
    #[serde(default)]
    pub start: bool,
    /// Who may watch. `unlisted` by default. There is no public list of Bell games, so `public` adds nothing to it.
    pub visibility: Option<Visibility>,
    #[serde(default)]
    pub options: Options,
}

pub async fn create(
    app: &App,
    caller: &Caller,
    address: Option<IpAddr>,
    once: &Once,
    new: NewBellGame,
) -> Result<BellAdmission> {
    let is_guest = *caller == Caller::Nobody && app.settings.open_sign_up;
    let owner = if is_guest { None } else { Some(caller.account(Action::Manage)?) };
    let options =
        new.options.checked().map_err(|invalid| Error::invalid(format!("/options{}", invalid.pointer()), &invalid))?;
    if new.bots.len() > 4 {
        return Err(Error::invalid("/bots", message!("detail.bell.bots")));
    }
    if is_guest {
        if new.player_name.is_none() {
            let why = "Without an account you host from your seat, so give a `player_name`.";
            return Err(Error::invalid("/player_name", why));
        }
        app.limiter.take("games made without an account", address, GUEST_GAMES)?;
    }
    let make = async |tx: &mut Tx| make(app, tx, caller, owner, options, &new).await;
    app.once_then(once, make, async |tx, (id, player)| admission(app, tx, id.into(), player).await).await
}

async fn make(
    app: &App,
    tx: &mut Tx,
    caller: &Caller,
    owner: Option<AccountId>,
    options: Options,
    new: &NewBellGame,
) -> Result<(Uuid, Option<Uuid>)> {
    if let Some(owner) = owner {
        quotas::take(app, tx, Quota::BellGames, owner.into(), 1).await?;
    }
    let (id, host) = (new_id(), new.player_name.as_ref().map(|name| (new_id(), name)));
    let host_player = host.map(|(player, _)| player);
    let log = Log::<Game>::start(id, id, caller.actor(), tx.now, Event::Created { options })?;
    streams::create(tx, &log, owner, new.visibility.unwrap_or(Visibility::Unlisted)).await?;
    while !games::insert(tx, id, &new_code(), host_player).await? {}
    streams::save(tx, caller.actor(), log).await?;

    let mut stored = StoredGame::lock(app, tx, &Caller::Herald, BellRight::Host, id.into()).await?;
    if let Some((player, name)) = host {
        seat_person(tx, &mut stored, caller, player, name).await?;
    }
    for &level in &new.bots {
        seat_bot(tx, &mut stored, caller, level, new.lang).await?;
    }
    if new.start {
        stored.decide(tx, caller, Command::Start).await?;
    }
    Ok((id, host_player))
}
