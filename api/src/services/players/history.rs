//! A player's tournaments, with each table and the rating after it.

use chrono::{DateTime, Utc};
use herald_domain::tournament::{GameKind, Rating, Tournament, TournamentStatus, Visibility};

use super::{
    results::{Seat, Table},
    roster::{EntryAt, Roster},
};
use crate::services::{prelude::*, tournaments::standing_lines};

/// One tournament in a player's history.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = PlayerAppearance)]
pub struct PlayerEvent {
    pub tournament_id: Uuid,
    pub name: String,
    pub game: GameKind,
    pub status: TournamentStatus,
    pub visibility: Visibility,
    pub created_at: DateTime<Utc>,
    pub starts_at: Option<DateTime<Utc>>,
    pub entrant_id: Uuid,
    /// The player's name in this tournament.
    pub entered_as: String,
    /// Null if the player is not in the standings.
    pub rank: Option<i64>,
    /// How many are in the standings.
    pub out_of: i32,
    pub tables: Vec<PlayedTable>,
}

/// A table that a player finished.
#[derive(Debug, Serialize, ToSchema)]
pub struct PlayedTable {
    pub round: i32,
    pub match_id: Uuid,
    pub place: i32,
    /// Null if the table was not rated.
    pub rating_after: Option<Rating>,
    /// By seat, without those who did not turn up.
    pub opponents: Vec<TableOpponent>,
}

/// Someone else at a table.
#[derive(Debug, Serialize, ToSchema)]
pub struct TableOpponent {
    pub name: String,
    pub place: u8,
}

impl PlayerEvent {
    fn of(roster: &Roster, at: EntryAt) -> Self {
        let (event, entry) = (&roster.events[at.event], roster.entry(at));
        let (summary, form) = (&event.summary, roster.form(event.summary.game, entry.player_id));
        let opponent = |seat: &Seat| TableOpponent { name: event.entries[seat.entry].name.clone(), place: seat.place };
        let played = |table: &Table| {
            Some(PlayedTable {
                round: table.round,
                match_id: table.match_id,
                place: table.seat_of(at.entry)?.place.into(),
                rating_after: form.and_then(|form| form.rating_after(table.match_id)),
                opponents: table.seats.iter().filter(|seat| seat.entry != at.entry).map(opponent).collect(),
            })
        };
        Self {
            tournament_id: summary.id,
            name: summary.name.clone(),
            game: summary.game,
            status: summary.status,
            visibility: summary.visibility,
            created_at: summary.created_at,
            starts_at: summary.starts_at,
            entrant_id: entry.id,
            entered_as: entry.name.clone(),
            rank: entry.rank,
            out_of: event.ranked.try_into().unwrap_or(i32::MAX),
            tables: event.tables.iter().filter_map(played).collect(),
        }
    }
}

pub async fn player_history(
    app: &App,
    caller: &Caller,
    game: GameKind,
    id: Uuid,
    paging: &Paging,
) -> Result<Page<PlayerEvent>> {
    let roster = Roster::of_owner(app, caller.account(Action::Read)?).await?;
    roster.form(game, id).ok_or_else(|| Error::not_found("player"))?;
    page(app, &roster, id, Some(game), paging).await
}

/// A player's tournaments of one game or of all, newest first.
pub(super) async fn page(
    app: &App,
    roster: &Roster,
    player: Uuid,
    game: Option<GameKind>,
    paging: &Paging,
) -> Result<Page<PlayerEvent>> {
    let before = paging.after()?.unwrap_or(Uuid::max());
    let wanted = roster.entries(player).iter().rev().filter(|at| {
        let summary = &roster.events[at.event].summary;
        summary.id < before && game.is_none_or(|game| game == summary.game)
    });
    let events = wanted.take(paging.fetch() as usize).map(|&at| PlayerEvent::of(roster, at));
    let mut page = paging.page(events.collect(), |last| last.tournament_id)?;
    rank_the_running(app, &mut page.items).await?;
    Ok(page)
}

/// Only a finished tournament has its ranks stored.
async fn rank_the_running(app: &App, events: &mut [PlayerEvent]) -> Result<()> {
    let running = events.iter().filter(|event| event.status != TournamentStatus::Finished);
    let ids: Vec<_> = running.map(|event| event.tournament_id).collect();
    let running = store::streams::resources(&mut *app.connection().await?, &ids).await?;
    for event in events {
        let Some(&stream) = running.iter().find(|stream| stream.id == event.tournament_id) else { continue };
        let tournament = match app.streams.read_as::<Tournament>(stream).await {
            // It has been deleted meanwhile, which is no reason to say that the player is not there.
            Err(error) if error.is(&codes::NOT_FOUND) => continue,
            tournament => tournament?,
        };
        let lines = tournament.compute(|log| standing_lines(log, None)).await?;
        event.rank = lines.iter().find(|line| line.entrant_id == event.entrant_id).map(|line| line.rank.into());
        event.out_of = lines.len().try_into().unwrap_or(i32::MAX);
    }
    Ok(())
}
