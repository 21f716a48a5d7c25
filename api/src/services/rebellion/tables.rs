//! Matches as a tournament's tables, many at a time.
//!
//! Herald's own moves are left to a job, so that a hall full of bots does not think while the tournament is locked.

use std::{collections::HashMap, ops::RangeInclusive};

use futures_util::future::LocalBoxFuture;
use herald_domain::{
    deck::Seat,
    rebellion::{
        Command, Decision, MAX_PLAYERS, MIN_PLAYERS, Match, MatchEvent, MatchOptions, MatchStatus, Placing, Player,
    },
    tournament::{Entrant, Finish, TableReport, TableResult},
};

use super::{
    log::{MatchLog, NewRow, insert},
    transfer,
};
use crate::services::{
    games::{ArchivedTable, Game, NewTables, Order, Table, TableOutcome},
    prelude::*,
};

/// In an event that runs itself, where the stage sets none.
const MOVE_SECONDS: u32 = 30;
const TIMEOUTS_UNTIL_GONE: u8 = 2;

pub struct Rebellion;

impl Game for Rebellion {
    fn table_sizes(&self) -> RangeInclusive<usize> {
        MIN_PLAYERS.into()..=MAX_PLAYERS.into()
    }

    fn open<'a>(&self, tx: &'a mut Tx, actor: Actor, round: NewTables<'a>) -> LocalBoxFuture<'a, Result<()>> {
        Box::pin(async move {
            let (mode, options, mut new) = (round.settings.mode_of(round.stage), options_of(&round), Vec::new());
            for table in &round.tables {
                let opened = MatchEvent::Opened { mode, options, players: players(&table.entrants) };
                let log = MatchLog::start(table.id, round.tournament, actor, tx.now, opened)?;
                let (round, table) = (Some(round.round.into()), Some(table.number.into()));
                new.push(NewRow { log, round, table, names: HashMap::new() });
            }
            insert_under(tx, actor, round.tournament, new).await
        })
    }

    fn order<'a>(
        &self,
        tx: &'a mut Tx,
        actor: Actor,
        tables: &'a [Uuid],
        order: Order,
    ) -> LocalBoxFuture<'a, Result<Vec<TableOutcome>>> {
        Box::pin(async move {
            let mut logs = streams::lock_all::<Match>(tx, tables).await?;
            for log in &mut logs {
                let decision = command(&order, &log.state).map(|command| log.state.decide(command)).transpose()?;
                if let Some(Decision::Add(event) | Decision::Overrule(event)) = decision {
                    log.push(actor, tx.now, event)?;
                }
            }
            Ok(streams::save_all(tx, actor, logs).await?.iter().map(|log| Match::outcome(log)).collect())
        })
    }

    fn outcomes<'a>(
        &self,
        connection: &'a mut Connection,
        tables: &'a [Uuid],
    ) -> LocalBoxFuture<'a, Result<Vec<TableOutcome>>> {
        Box::pin(async move {
            let rows = store::matches::find_all(connection, tables).await?.into_iter().map(|row| (row.id, row.summary));
            Ok(rows
                .map(|(id, it)| outcome(id, it.status, it.started, &it.players, it.placings, &it.no_shows))
                .collect())
        })
    }

    fn export<'a>(
        &self,
        connection: &'a mut Connection,
        tables: &'a [Uuid],
    ) -> LocalBoxFuture<'a, Result<Vec<ArchivedTable>>> {
        Box::pin(transfer::export(connection, tables))
    }

    fn import<'a>(
        &self,
        tx: &'a mut Tx,
        tournament: Uuid,
        tables: &'a [ArchivedTable],
        new_id: &'a dyn Fn(Uuid) -> Uuid,
    ) -> LocalBoxFuture<'a, Result<Vec<TableOutcome>>> {
        Box::pin(async move {
            let mut new = Vec::new();
            for archived in tables {
                new.push(transfer::referee(archived, new_id(archived.id), tournament, tx.now)?);
                tokio::task::coop::consume_budget().await;
            }
            let outcomes = new.iter().map(|row| Match::outcome(&row.log)).collect();
            insert_under(tx, Actor::Herald, tournament, new).await.map(|()| outcomes)
        })
    }
}

impl Table for Match {
    fn outcome(MatchLog { id, state, .. }: &MatchLog) -> TableOutcome {
        let report = state.pending_report().filter(|report| !report.placings.is_empty());
        TableOutcome {
            report: report.map(|it| TableReport::new(it.seat.0, finishes(it.placings), state.version())),
            ..outcome(*id, state.status(), state.has_started(), state.players(), state.placings(), &state.no_shows())
        }
    }
}

/// Without staff, a match has to wait for those who are coming and to go on without those who have gone.
fn options_of(round: &NewTables<'_>) -> MatchOptions {
    let mut options = round.stage.options;
    if round.settings.autopilot.is_some() {
        options.untimed_first_round = true;
        options.move_seconds.get_or_insert(MOVE_SECONDS);
        options.resign_after_timeouts.get_or_insert(TIMEOUTS_UNTIL_GONE);
    }
    options
}

async fn insert_under(tx: &mut Tx, actor: Actor, tournament: Uuid, new: Vec<NewRow>) -> Result<()> {
    let ids: Vec<_> = new.iter().map(|row| row.log.id).collect();
    store::streams::create_under(tx, Kind::Match, &ids, tournament).await?;
    insert(tx, actor, new).await
}

fn command(order: &Order, game: &Match) -> Option<Command> {
    Some(match order {
        Order::Void(reason) => Command::Void { reason: reason.clone() },
        Order::CallTime => Command::CallTime { set: None, reason: None },
        &Order::Remove(entrant) => Command::Remove { seat: game.seat_of(entrant)? },
        &Order::Return(entrant) => Command::Return { seat: game.seat_of(entrant)? },
        Order::NoShow { entrant, absent, reason } => {
            let (seat, mut seats) = (game.seat_of(*entrant)?, game.no_shows());
            seats.retain(|&other| other != seat);
            seats.extend(absent.then_some(seat));
            Command::NoShows { seats, reason: reason.clone(), by: None }
        }
        Order::CallRoll => {
            let missing = Some(game.yet_to_come()).filter(|seats| !seats.is_empty())?;
            Command::NoShows { seats: [game.no_shows(), missing].concat(), reason: None, by: None }
        }
        Order::Reseat { entrants, reason } => Command::Reseat { players: players(entrants), reason: reason.clone() },
    })
}

fn players(entrants: &[Entrant]) -> Vec<Player> {
    entrants.iter().map(|entrant| Player { entrant_id: entrant.id, bot: entrant.bot }).collect()
}

fn finishes(mut placings: Vec<Placing>) -> Vec<Finish> {
    placings.sort_by_key(|placing| placing.seat);
    placings.iter().map(|placing| Finish { place: placing.place, cards: placing.cards }).collect()
}

fn outcome(
    id: Uuid,
    status: MatchStatus,
    has_begun: bool,
    players: &[Player],
    placings: Vec<Placing>,
    no_shows: &[Seat],
) -> TableOutcome {
    let result = match status {
        MatchStatus::InProgress => TableResult::Playing,
        MatchStatus::Finished => TableResult::Finished(finishes(placings)),
        MatchStatus::Void => TableResult::Abandoned,
    };
    let entrants = players.iter().map(|player| player.entrant_id).collect();
    TableOutcome {
        id,
        entrants,
        has_begun,
        result,
        forfeited: no_shows.iter().map(|seat| seat.0).collect(),
        report: None,
    }
}
