//! Where a tournament's tables meet their matches.

use std::collections::{HashMap, HashSet};

use herald_domain::{
    rebellion::{MatchStatus, Player},
    text::Reason,
    tournament::{Finish, Round, TableResult, TableSeating, TournamentEvent},
};
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{
    Remark, RoundView,
    book::{Book, manage},
    overview,
};
use crate::{
    app::App,
    auth::{Actor, Caller},
    error::Result,
    services::{
        Done, Once,
        matches::{self, NewTable, Outcome},
    },
    store::{
        Connection, Tx,
        streams::{self, Kind},
        tournaments::entrants,
    },
};

/// Two entrants who change places.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = SeatSwap)]
pub struct Swap {
    /// Each has a seat or a bye in the round.
    #[schema(min_items = 2, max_items = 2)]
    pub entrant_ids: [Uuid; 2],
    pub reason: Option<Reason>,
}

pub async fn swap_seats(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, round): (Uuid, u16),
    swap: Swap,
) -> Result<Done<RoundView>> {
    let work = async |tx: &mut Tx, book: &mut Book| {
        book.state.swap_seats(round, swap.entrant_ids, swap.reason.clone())?;
        let tables = book.state.round(round)?.tables.iter().filter(|table| table.result != TableResult::Abandoned);
        let moved = tables.filter(|table| table.seating.entrants.iter().any(|id| swap.entrant_ids.contains(id)));
        for table in moved.map(|table| table.seating.clone()).collect::<Vec<_>>() {
            let outcome =
                matches::reseat_table(tx, caller.actor(), table.match_id, &players(book, &table), swap.reason.clone())
                    .await?;
            record(book, &outcome, swap.reason.as_ref())?;
        }
        Ok(())
    };
    manage(app, caller, once, id, work, |book, ()| RoundView::of(book, round, app.now())).await
}

pub async fn abandon_table(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, round, table): (Uuid, u16, u16),
    remark: Remark,
) -> Result<Done<RoundView>> {
    let work = async |_: &mut Tx, book: &mut Book| Ok(book.state.abandon_table(round, table, remark.reason.clone())?);
    manage(app, caller, once, id, work, |book, ()| RoundView::of(book, round, app.now())).await
}

/// For a match whose placings or seats have changed. Its tournament must have been locked before it.
pub async fn table_changed(
    app: &App,
    tx: &mut Tx,
    actor: Actor,
    id: Uuid,
    outcome: &Outcome,
    reason: Option<&Reason>,
) -> Result<()> {
    let stream = streams::lock(tx, Kind::Tournament, id).await?;
    let mut book = app.desk.take(tx, &stream).await?;
    record(&mut book, outcome, reason)?;
    let book = book.save(tx, actor).await?;
    app.desk.put_back(tx, book).await
}

/// Entrants who have been removed are left out.
pub async fn entrant_names(connection: &mut Connection, id: Uuid, entrants: &[Uuid]) -> Result<HashMap<Uuid, String>> {
    entrants::names(connection, id, entrants).await
}

pub async fn players_may_report(connection: &mut Connection, id: Uuid) -> Result<bool> {
    Ok(overview::summary(connection, id).await?.player_reports)
}

pub(super) fn record(book: &mut Book, outcome: &Outcome, reason: Option<&Reason>) -> Result<()> {
    Ok(book.state.record_table(outcome.match_id, outcome.entrants.clone(), finishes(outcome), reason.cloned())?)
}

/// A finished match's placings by seat.
pub(super) fn finishes(outcome: &Outcome) -> Option<Vec<Finish>> {
    let mut placings = outcome.placings.clone();
    placings.sort_by_key(|placing| placing.seat);
    let by_seat = placings.iter().map(|placing| Finish { place: placing.place, cards: placing.cards });
    (outcome.status == MatchStatus::Finished).then(|| by_seat.collect())
}

/// The matches of a round's unfinished tables in which play has begun. All are locked, so no other begins meanwhile.
pub(super) async fn begun(tx: &mut Tx, round: &Round) -> Result<HashSet<Uuid>> {
    let playing: Vec<_> = round.playing().map(|table| table.seating.match_id).collect();
    let outcomes = matches::lock_outcomes(tx, &playing).await?;
    Ok(outcomes.into_iter().filter(|outcome| outcome.started).map(|outcome| outcome.match_id).collect())
}

/// Opens a match for each new table, and voids those of the tables that are gone or abandoned.
pub(super) async fn open_and_void(tx: &mut Tx, actor: Actor, book: &Book, events: &[TournamentEvent]) -> Result<()> {
    use TournamentEvent as E;
    let Some(reason) = events.iter().find_map(|event| match event {
        E::RoundSeated { .. } | E::RoundReseated { .. } => Some("The round was seated again."),
        E::RoundUndone { .. } => Some("The round was undone."),
        E::TableAbandoned { .. } => Some("The table was abandoned."),
        _ => None,
    }) else {
        return Ok(());
    };
    let (before, after) = (live_matches(&book.stored.rounds), live_matches(book.state.rounds()));
    let gone: Vec<_> = before.difference(&after).copied().collect();
    if !gone.is_empty() {
        matches::void_tables(tx, actor, &gone, reason).await?;
    }
    let Some(round) = book.state.rounds().last() else { return Ok(()) };
    let stage = book.state.stage(round.stage)?;
    let new = round.playing().map(|table| &table.seating).filter(|table| !before.contains(&table.match_id));
    let new: Vec<_> = new
        .map(|table| NewTable {
            id: table.match_id,
            round: round.number.into(),
            table: table.number.into(),
            mode: book.state.settings().mode_of(stage),
            options: stage.options,
            players: players(book, table),
        })
        .collect();
    if new.is_empty() { Ok(()) } else { matches::open_tables(tx, actor, book.id, &new).await }
}

fn live_matches(rounds: &[Round]) -> HashSet<Uuid> {
    let tables = rounds.iter().flat_map(|round| &round.tables);
    tables.filter(|table| table.result != TableResult::Abandoned).map(|table| table.seating.match_id).collect()
}

fn players(book: &Book, table: &TableSeating) -> Vec<Player> {
    let bot = |id| book.state.entrant(id).ok().and_then(|entrant| entrant.bot);
    table.entrants.iter().map(|&entrant_id| Player { entrant_id, bot: bot(entrant_id) }).collect()
}
