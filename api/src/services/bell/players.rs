//! Seats and their tokens.

use herald_domain::{
    bell::{BotLevel, Command},
    deck::Seat,
};

use super::{BellGame, game::StoredGame};
use crate::{
    auth::{BellRight, invalid_token, secret},
    services::{
        accounts::{NewTicket, issue_ticket},
        prelude::*,
    },
    store::{
        bell::{games, players},
        credentials::{self, Lookup},
        idempotency::{Among, erase_mentions},
    },
    texts::{Language, catalogue, message},
};

/// A game, and the caller's way into it.
#[derive(Serialize, ToSchema)]
pub struct BellAdmission {
    #[serde(flatten)]
    pub game: BellGame,
    /// Null for a host who took no seat.
    pub you: Option<BellSeatAccess>,
}

/// What one player needs to play. It is shown once.
#[derive(Serialize, ToSchema)]
pub struct BellSeatAccess {
    pub player_id: Uuid,
    /// Until the game starts, it moves down when an earlier player leaves.
    pub seat: Seat,
    /// A bearer token for this player in this game.
    pub seat_token: String,
    /// The WebSocket's path, with a ticket that opens it for five minutes. `POST /v1/tickets` gives another.
    pub socket_path: String,
}

/// A bot to seat.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"level": "hard"})))]
pub struct NewBellBot {
    /// `normal` unless given.
    pub level: Option<BotLevel>,
    /// The language of its name: "Bot 1" unless given.
    pub lang: Option<Language>,
}

pub async fn add_bot(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: BellGameId,
    new: NewBellBot,
) -> Result<Done<BellGame>> {
    app.once(once, async |tx| {
        let mut stored = StoredGame::lock(app, tx, caller, BellRight::Host, id).await?;
        seat_bot(tx, &mut stored, caller, new.level.unwrap_or(BotLevel::Normal), new.lang).await?;
        stored.show(tx, true).await
    })
    .await
}

/// A player leaves the lobby, or the host sends them out.
pub async fn remove_player(app: &App, caller: &Caller, id: BellGameId, player: Uuid) -> Result<()> {
    app.transact(async |tx| {
        let mut stored = StoredGame::lock(app, tx, caller, BellRight::Player(player), id).await?;
        stored.decide(tx, caller, Command::Leave { player }).await?;
        if stored.row.host_player == Some(player) {
            // Without an account behind it, a game needs someone at the table who can start it.
            let heir = stored.log.state.people().next().filter(|_| stored.access.owner.is_none());
            games::set_host_player(tx, id.into(), heir).await?;
        }
        players::delete(tx, player).await?;
        erase_mentions(tx, player, Among::Stream(id.into())).await?;
        credentials::revoke_seat_token(tx, id.into(), player).await
    })
    .await
}

/// For a player who has lost their token or their phone.
pub async fn issue_token(app: &App, caller: &Caller, id: BellGameId, player: Uuid) -> Result<BellSeatAccess> {
    app.transact(async |tx| {
        let right = BellRight::AccountOfPlayer(players::account(tx, id.into(), player).await?);
        let stored = StoredGame::lock(app, tx, caller, right, id).await?;
        stored.ensure_casual()?;
        stored.log.state.seat_of(player)?;
        if stored.log.state.people().all(|person| person != player) {
            return Err(Error::new(&codes::bell::WRONG_MODE, "That player is a bot, which has no token."));
        }
        grant(app, tx, &stored, player).await
    })
    .await
}

pub(super) async fn seat_person(
    tx: &mut Tx,
    stored: &mut StoredGame,
    caller: &Caller,
    player: Uuid,
    name: &str,
) -> Result<()> {
    stored.decide(tx, caller, Command::Join { player, bot: None }).await?;
    players::insert(tx, stored.log.id, player, caller.account(Action::Manage).ok(), name).await
}

pub(super) async fn seat_bot(
    tx: &mut Tx,
    stored: &mut StoredGame,
    caller: &Caller,
    level: BotLevel,
    language: Option<Language>,
) -> Result<()> {
    let player = new_id();
    stored.decide(tx, caller, Command::Join { player, bot: Some(level) }).await?;
    let taken = players::names(tx, stored.log.id).await?;
    let numbered = |n| catalogue().render(&message!("play.bot_name", n), language.unwrap_or_default());
    let mut names = (1..=taken.len() + 1).map(numbered);
    let name = names.find(|name| taken.values().all(|taken| taken != name)).unwrap_or_default();
    players::insert(tx, stored.log.id, player, None, &name).await
}

pub(super) async fn admission(app: &App, tx: &mut Tx, id: BellGameId, player: Option<Uuid>) -> Result<BellAdmission> {
    let stored = StoredGame::lock(app, tx, &Caller::Herald, BellRight::Host, id).await?;
    let you = match player {
        Some(player) => Some(grant(app, tx, &stored, player).await?),
        None => None,
    };
    Ok(BellAdmission { game: stored.show(tx, true).await?, you })
}

async fn grant(app: &App, tx: &mut Tx, stored: &StoredGame, player: Uuid) -> Result<BellSeatAccess> {
    let seat = stored.log.state.seat_of(player)?;
    let seat_token = credentials::issue_seat_token(tx, stored.log.id, player).await?;
    let bearer = credentials::seat(tx, Lookup::Hash(&secret::hash(&seat_token))).await?.ok_or_else(invalid_token)?;
    let path = format!("/v1/bell/games/{}/socket", stored.log.id);
    let ticket = issue_ticket(app, &bearer, NewTicket { path: path.parse().map_err(Error::internal)? })?.ticket;
    Ok(BellSeatAccess { player_id: player, seat, seat_token, socket_path: format!("{path}?ticket={ticket}") })
}
