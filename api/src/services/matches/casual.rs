//! Matches outside any tournament, and their join links.

use std::collections::HashMap;

use herald_domain::{
    deck::Seat,
    rebellion::{Bot, MAX_PLAYERS, MIN_PLAYERS, Match, MatchEvent, MatchOptions, MatchStatus, Mode, Placing, Player},
    text::Name,
};

use super::{
    change::advance,
    read::{MatchDetail, detail},
};
use crate::{
    auth::Visibility,
    services::{
        prelude::*,
        rebellion::{self, MatchLog, NewRow},
    },
    store::{credentials, matches::Row},
    texts::message,
};

/// A casual match to open.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewMatch {
    /// `online` unless given.
    pub mode: Option<Mode>,
    /// In the order in which they sit: each duels the next.
    #[schema(min_items = 2, max_items = 6, example = json!([{"name": "하늘"}, {"bot": "strong"}]))]
    pub seats: Vec<NewSeat>,
    #[serde(default)]
    pub options: MatchOptions,
    /// `private` unless given.
    pub visibility: Option<Visibility>,
}

/// A person or a bot.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewMatchSeat)]
pub struct NewSeat {
    /// "Player 1", "Bot 2" and so on unless given.
    pub name: Option<Name>,
    /// Only in an online match.
    pub bot: Option<Bot>,
}

/// A new match, with the only sight of its seat tokens.
#[derive(Debug, Serialize, ToSchema)]
pub struct CreatedMatch {
    #[serde(flatten)]
    pub detail: MatchDetail,
    /// One for each person in an online match.
    pub join_links: Vec<JoinLink>,
}

/// What lets one person play.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = MatchJoinLink)]
pub struct JoinLink {
    pub seat: Seat,
    /// For `Authorization: Bearer`.
    pub seat_token: String,
    /// The player's page. The token is in the fragment, so that it reaches no log.
    pub path: String,
}

/// A casual match in a list.
#[derive(Debug, Serialize, ToSchema)]
pub struct CasualMatch {
    pub id: Uuid,
    pub mode: Mode,
    pub status: MatchStatus,
    /// By seat.
    pub names: Vec<String>,
    pub placings: Vec<Placing>,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Time,
}

pub async fn create(app: &App, caller: &Caller, once: &Once, new: NewMatch) -> Result<CreatedMatch> {
    let mode = new.mode.unwrap_or(Mode::Online);
    let against_bots = mode == Mode::Online && new.seats.iter().filter(|seat| seat.bot.is_none()).count() == 1;
    let is_guest = *caller == Caller::Nobody && against_bots && app.settings.open_sign_up;
    let owner = if is_guest { None } else { Some(caller.account(Action::Manage)?) };
    if !(usize::from(MIN_PLAYERS)..=usize::from(MAX_PLAYERS)).contains(&new.seats.len()) {
        return Err(Error::invalid("/seats", message!("detail.match.seats")));
    }
    if let Some(seat) = new.seats.iter().position(|seat| seat.bot.is_some()).filter(|_| mode != Mode::Online) {
        return Err(Error::invalid(format!("/seats/{seat}/bot"), message!("detail.match.bots")));
    }
    let finish = async |tx: &mut Tx, id| {
        let access = store::streams::lock(tx, Kind::Match, id, owner).await?;
        let game = Reading::<Match> { log: app.streams.load_locked(tx, &access).await?, access };
        let people = (0..).map(Seat).zip(game.state.players()).filter(|(_, p)| mode == Mode::Online && p.bot.is_none());
        let (seats, holders): (Vec<_>, Vec<_>) = people.map(|(seat, player)| (seat, player.entrant_id)).unzip();
        let tokens = credentials::issue_seat_tokens(tx, id, &holders).await?;
        let join_links = seats.into_iter().zip(tokens).map(|(seat, token)| JoinLink::new(id, seat, token)).collect();
        Ok(CreatedMatch { detail: detail(tx, caller, &game).await?, join_links })
    };
    app.once_then(once, async |tx| open(app, tx, caller.actor(), mode, &new).await, finish).await
}

async fn open(app: &App, tx: &mut Tx, actor: Actor, mode: Mode, new: &NewMatch) -> Result<Uuid> {
    if let Some(owner) = actor.account_id() {
        quotas::take(app, tx, Quota::Matches, owner.into(), 1).await?;
    }
    let (id, mut players, mut names) = (new_id(), Vec::new(), HashMap::new());
    for (number, seat) in (1..).zip(&new.seats) {
        let player = Player { entrant_id: new_id(), bot: seat.bot };
        let stock_name = || format!("{} {number}", if seat.bot.is_some() { "Bot" } else { "Player" });
        names.insert(player.entrant_id, seat.name.clone().map_or_else(stock_name, String::from));
        players.push(player);
    }
    let opened = MatchEvent::Opened { mode, options: new.options, players };
    let mut log = MatchLog::start(id, id, actor, tx.now, opened)?;
    advance(app, &mut log, tx.now).await?;
    streams::create(tx, &log, actor.account_id(), new.visibility.unwrap_or(Visibility::Private)).await?;
    rebellion::insert(tx, actor, vec![NewRow { log, round: None, table: None, names }]).await.map(|()| id)
}

impl JoinLink {
    fn new(id: Uuid, seat: Seat, seat_token: String) -> Self {
        Self { seat, path: format!("/matches/{id}#token={seat_token}"), seat_token }
    }
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct MatchFilter {
    /// Only matches with this status.
    #[param(inline)]
    pub status: Option<MatchStatus>,
}

pub async fn list(
    app: &App,
    caller: &Caller,
    status: Option<MatchStatus>,
    paging: &Paging,
) -> Result<Page<CasualMatch>> {
    let (owner, before) = (caller.account(Action::Read)?, paging.after()?.unwrap_or(Uuid::max()));
    let rows = store::matches::owned_by(&mut *app.connection().await?, owner, status, before, paging.fetch()).await?;
    let listed = |Row { id, mut names, created_at, summary, .. }| CasualMatch {
        id,
        mode: summary.mode,
        status: summary.status,
        names: summary.players.iter().map(|player| names.remove(&player.entrant_id).unwrap_or_default()).collect(),
        placings: summary.placings,
        created_at,
    };
    paging.page(rows.into_iter().map(listed).collect(), |last| last.id)
}

pub async fn delete(app: &App, caller: &Caller, id: MatchId) -> Result<()> {
    app.transact(async |tx| {
        lock_casual(tx, caller, id).await?;
        store::streams::delete(tx, id.into()).await
    })
    .await
}

/// Gives a seat a new token and ends the one that it had.
pub async fn issue_token(app: &App, caller: &Caller, (id, seat): (MatchId, u8)) -> Result<JoinLink> {
    app.transact(async |tx| {
        lock_casual(tx, caller, id).await?;
        let players = store::matches::find(tx, id.into()).await?.summary.players;
        let person = players.get(usize::from(seat)).filter(|player| player.bot.is_none());
        let holder = person.ok_or_else(|| Error::not_found("person in that seat"))?.entrant_id;
        Ok(JoinLink::new(id.into(), Seat(seat), credentials::issue_seat_token(tx, id.into(), holder).await?))
    })
    .await
}

async fn lock_casual(tx: &mut Tx, caller: &Caller, id: MatchId) -> Result<()> {
    let root = streams::lock(tx, caller, Action::Manage, Kind::Match, id.into()).await?.root;
    if root == Uuid::from(id) {
        return Ok(());
    }
    let detail = "This match is a table of a tournament. Its round and its entrants' tokens are managed there.";
    Err(Error::new(&codes::matches::MATCH_IN_TOURNAMENT, detail).with("tournament_id", root))
}
