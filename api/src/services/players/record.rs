//! An account's record across organizers, from the entries that it has claimed.
//!
//! Every figure is worked out from the tournaments that the record shows and from no other, so a public record tells
//! nothing of a private event, and nobody's record tells of an organizer's other events.

use std::{cmp::Reverse, collections::HashMap};

use herald_domain::tournament::{GameKind, Rating};

use super::{
    history::{self, PlayerEvent},
    results::CLAIMANT,
    roster::Roster,
};
use crate::{
    auth::invalid_token,
    services::prelude::*,
    store::{
        accounts,
        tournaments::{claims, players::Source},
    },
};

const MOST_OPPONENTS: usize = 20;

/// What someone has played, with a page of their tournaments, newest first.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = PlayerRecord)]
pub struct Record {
    #[serde(flatten)]
    pub summary: RecordSummary,
    pub items: Vec<PlayerEvent>,
    /// Send it as `cursor` for the next page. It is `null` on the last.
    #[schema(required = true)]
    pub next_cursor: Option<String>,
}

/// What all of a record's tournaments add up to.
#[derive(Debug, Serialize, ToSchema)]
pub struct RecordSummary {
    pub username: String,
    /// Whether anyone may read the part that comes from public tournaments.
    pub public: bool,
    /// One for each game that they have entered.
    pub ratings: Vec<GameRating>,
    /// The 20 whom they have met most. Someone met at two organizers' events is listed for each.
    pub opponents: Vec<Opponent>,
}

/// A rating over every rated table of the record's tournaments of one game.
#[derive(Debug, Serialize, ToSchema)]
pub struct GameRating {
    pub game: GameKind,
    #[serde(flatten)]
    pub rating: Rating,
    pub tournaments: i64,
    pub rated_tables: u32,
}

/// Someone met at a table.
#[derive(Debug, Default, Serialize, ToSchema)]
#[schema(as = RecordOpponent)]
pub struct Opponent {
    pub name: String,
    pub tables: u32,
    /// At how many of them the record's player placed higher.
    pub ahead: u32,
    /// At how many lower.
    pub behind: u32,
}

/// Who may read your record.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RecordChange {
    /// Whether anyone may read the part that comes from public tournaments, under your username.
    pub public: bool,
}

/// No API key reads it, since keys are handed to programs that serve a club.
pub async fn own_record(app: &App, caller: &Caller, paging: &Paging) -> Result<Record> {
    let id = caller.account(Action::Own)?;
    let mut connection = app.connection().await?;
    let account = accounts::by_id(&mut connection, id).await?.ok_or_else(invalid_token)?;
    let public = claims::is_record_public(&mut connection, id).await?;
    drop(connection);
    read(app, Source::Claims(id.into()), account.username, public, paging).await
}

/// A record that is not public looks like no account.
pub async fn public_record(app: &App, username: &str, paging: &Paging) -> Result<Record> {
    let missing = || Error::not_found("public record");
    let username: herald_domain::text::Name = username.parse().map_err(|_| missing())?;
    let mut connection = app.connection().await?;
    let account = accounts::by_username(&mut connection, &username).await?.ok_or_else(missing)?;
    if !claims::is_record_public(&mut connection, account.id).await? {
        return Err(missing());
    }
    drop(connection);
    read(app, Source::PublicClaims(account.id.into()), account.username, true, paging).await
}

pub async fn change_record(app: &App, caller: &Caller, change: RecordChange) -> Result<RecordChange> {
    let account = caller.account(Action::Own)?;
    claims::set_record_public(&mut *app.connection().await?, account, change.public).await.map(|()| change)
}

async fn read(app: &App, source: Source, username: String, public: bool, paging: &Paging) -> Result<Record> {
    let roster = Roster::of(app, source).await?;
    let Page { items, next_cursor } = history::page(app, &roster, CLAIMANT, None, paging).await?;
    let rating = |&game: &GameKind| {
        let form = roster.form(game, CLAIMANT)?;
        Some(GameRating {
            game,
            rating: form.rating(),
            tournaments: form.tournaments,
            rated_tables: form.rated_tables(),
        })
    };
    let mut ratings: Vec<_> = roster.games.keys().filter_map(rating).collect();
    ratings.sort_by_key(|rating| rating.game as u8);
    let opponents = app.compute(move || opponents(&roster)).await?;
    Ok(Record { summary: RecordSummary { username, public, ratings, opponents }, items, next_cursor })
}

fn opponents(roster: &Roster) -> Vec<Opponent> {
    let mut met = HashMap::<_, Opponent>::new();
    for at in roster.entries(CLAIMANT) {
        let event = &roster.events[at.event];
        for (table, own) in event.tables.iter().filter_map(|table| Some((table, table.seat_of(at.entry)?))) {
            for seat in table.seats.iter().filter(|seat| seat.entry != own.entry && !seat.by_bot) {
                let opponent = met.entry(event.entries[seat.entry].player_id).or_default();
                opponent.tables += 1;
                opponent.ahead += u32::from(own.place < seat.place);
                opponent.behind += u32::from(own.place > seat.place);
            }
        }
    }
    let mut met = Vec::from_iter(met);
    met.sort_unstable_by_key(|(id, opponent)| (Reverse(opponent.tables), *id));
    let named = |(id, opponent)| Opponent { name: roster.name(id).to_owned(), ..opponent };
    met.into_iter().take(MOST_OPPONENTS).map(named).collect()
}
