//! Bell games as a tournament's tables, many at a time.

use std::ops::RangeInclusive;

use futures_util::future::LocalBoxFuture;
use herald_domain::{
    bell::{
        Cards, Command, Event, Game as BellGame, GameStatus, Options, Placing, TableCommand, TableEvent, TableTerms,
    },
    rebellion::Mode,
    tournament::{Entrant, Finish, TableReport, TableResult},
};

use super::log::carry_out;
use crate::{
    services::{
        games::{ArchivedTable, Game, NewTables, Order, Table, TableOutcome},
        prelude::*,
    },
    store::{
        bell::games,
        log::{self, Logged},
    },
    streams::Aggregate,
};

pub struct PalaceBell;

impl Game for PalaceBell {
    fn table_sizes(&self) -> RangeInclusive<usize> {
        2..=5
    }

    fn open<'a>(&self, tx: &'a mut Tx, actor: Actor, round: NewTables<'a>) -> LocalBoxFuture<'a, Result<()>> {
        Box::pin(async move {
            let (mode, mut terms, mut logs) = (round.settings.mode_of(round.stage), TableTerms::default(), Vec::new());
            let options = options_in(mode, round.stage.bell_options.unwrap_or_default())?;
            (terms.round, terms.phones) = (round.round, mode != Mode::Counts);
            terms.awaits_arrival = round.settings.autopilot.is_some();
            for table in &round.tables {
                terms.number = table.number;
                let mut log =
                    Log::<BellGame>::start(table.id, round.tournament, actor, tx.now, Event::Created { options })?;
                log.push(actor, tx.now, Event::Table(TableEvent::Opened { terms, players: ids(&table.entrants) }))?;
                if log.state.is_ready() {
                    log.push(actor, tx.now, Event::Started)?;
                }
                logs.push(log);
            }
            insert(tx, actor, round.tournament, logs).await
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
            let (mut logs, command) = (streams::lock_all::<BellGame>(tx, tables).await?, command(order));
            for log in &mut logs {
                carry_out(log, actor, tx.now, Command::Table(command.clone()))?;
            }
            Ok(streams::save_all(tx, actor, logs).await?.iter().map(|log| BellGame::outcome(log)).collect())
        })
    }

    fn outcomes<'a>(
        &self,
        connection: &'a mut Connection,
        tables: &'a [Uuid],
    ) -> LocalBoxFuture<'a, Result<Vec<TableOutcome>>> {
        Box::pin(async move {
            Ok(streams::replay_all::<BellGame>(connection, tables)
                .await?
                .iter()
                .map(|log| BellGame::outcome(log))
                .collect())
        })
    }

    fn export<'a>(
        &self,
        connection: &'a mut Connection,
        tables: &'a [Uuid],
    ) -> LocalBoxFuture<'a, Result<Vec<ArchivedTable>>> {
        Box::pin(async move {
            let mut exported = Vec::new();
            for (id, stored) in log::read_many(connection, tables).await? {
                let opened = stored.get(1).map(|stored| stored.decode::<Event>()).transpose()?;
                let Some(Event::Table(TableEvent::Opened { terms, .. })) = opened.map(|logged| logged.event) else {
                    return Err(Error::internal(format!("the Bell game {id} is no table")));
                };
                let (round, table) = (terms.round.into(), terms.number.into());
                exported.push(ArchivedTable { id, round, table, events: log::decode_all(&stored)? });
            }
            Ok(exported)
        })
    }

    fn import<'a>(
        &self,
        tx: &'a mut Tx,
        tournament: Uuid,
        tables: &'a [ArchivedTable],
        new_id: &'a dyn Fn(Uuid) -> Uuid,
    ) -> LocalBoxFuture<'a, Result<Vec<TableOutcome>>> {
        Box::pin(async move {
            let mut logs = Vec::new();
            for archived in tables {
                let events = archived.read::<Event>()?;
                let mut log = Log::new(new_id(archived.id), tournament, tx.now, referee(archived, &events)?);
                events.into_iter().for_each(|it| log.record(it.actor, it.at, it.event));
                logs.push(log);
                tokio::task::coop::consume_budget().await;
            }
            let outcomes = logs.iter().map(BellGame::outcome).collect();
            insert(tx, Actor::Herald, tournament, logs).await.map(|()| outcomes)
        })
    }
}

impl Table for BellGame {
    fn outcome(Log { id, state, .. }: &Log<Self>) -> TableOutcome {
        let finishes = |placings: &[Placing]| -> Vec<Finish> {
            placings.iter().map(|placing| Finish { place: placing.place, cards: placing.cards }).collect()
        };
        let table = state.table();
        let result = match (state.status(), &table) {
            (GameStatus::Finished, Some(table)) => TableResult::Finished(finishes(&table.placings)),
            (GameStatus::Abandoned, _) => TableResult::Abandoned,
            _ => TableResult::Playing,
        };
        let seats = table.iter().flat_map(|table| table.seats.iter().zip(0..=u8::MAX));
        let report = table.as_ref().and_then(|table| table.report.as_ref());
        TableOutcome {
            id: *id,
            entrants: state.people().collect(),
            has_begun: state.has_begun(),
            result,
            forfeited: seats.filter(|(seat, _)| seat.forfeited).map(|(_, number)| number).collect(),
            report: report.map(|report| TableReport::new(report.seat.0, finishes(&report.placings), report.version)),
        }
    }
}

fn options_in(mode: Mode, mut options: Options) -> Result<Options> {
    (options.cards, options.timing) =
        if mode == Mode::Online { (Cards::Dealt, options.timing) } else { (Cards::Physical, None) };
    options.checked().map_err(Error::internal)
}

fn referee(archived: &ArchivedTable, events: &[Logged<Event>]) -> Result<BellGame> {
    // Only a table checks every event.
    if !matches!(events.get(1).map(|logged| &logged.event), Some(Event::Table(_))) {
        return Err(archived.refuse("its game is no table of a tournament"));
    }
    BellGame::replay(events.iter().map(|logged| &logged.event)).map_err(|cause| archived.refuse(cause))
}

/// The rows go in together, so `project` is told that they are written.
async fn insert(tx: &mut Tx, actor: Actor, tournament: Uuid, mut logs: Vec<Log<BellGame>>) -> Result<()> {
    let mut rows = Vec::new();
    for log in &mut logs {
        let summary = BellGame::summarize(log);
        rows.push((log.id, summary.progress));
        log.projected = Some(summary).filter(|summary| !summary.is_closing);
    }
    let ids: Vec<_> = logs.iter().map(|log| log.id).collect();
    store::streams::create_under(tx, Kind::BellGame, &ids, tournament).await?;
    games::insert_tables(tx, &rows).await?;
    streams::save_all(tx, actor, logs).await.map(drop)
}

fn command(order: Order) -> TableCommand {
    match order {
        Order::Void(reason) => TableCommand::CallOff(reason),
        Order::CallTime => TableCommand::CallTime,
        Order::CallRoll => TableCommand::CallRoll,
        Order::Remove(entrant) => TableCommand::Withdraw(entrant),
        Order::Return(entrant) => TableCommand::Return(entrant),
        Order::NoShow { entrant, absent, reason } => TableCommand::NoShow { player: entrant, absent, reason },
        Order::Reseat { entrants, reason } => TableCommand::Reseat { players: ids(&entrants), reason },
    }
}

fn ids(entrants: &[Entrant]) -> Vec<Uuid> {
    entrants.iter().map(|entrant| entrant.id).collect()
}
