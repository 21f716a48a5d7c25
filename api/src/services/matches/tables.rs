//! What a tournament does with its tables, many at a time and inside its own transaction.
//!
//! The tournament is locked and has authorized the caller. Nothing here calls back into it: outcomes are returned.

use std::collections::BTreeMap;

use herald_domain::{
    rebellion::{Command, Decision, Match, MatchEvent, MatchOptions, MatchStatus, Mode, Placing, Player},
    text::Reason,
};
use uuid::Uuid;

use super::read::rebuild;
use crate::{
    auth::Actor,
    clock::Time,
    error::{Error, Result},
    store::{
        self, Connection, Tx,
        jobs::{self, JobKind},
        log::{self, Batch, Logged},
        matches::{Row, Summary},
        streams::{self, Kind},
    },
};

#[derive(Debug, Clone)]
pub struct NewTable {
    pub id: Uuid,
    pub round: u32,
    pub table: u32,
    pub mode: Mode,
    pub options: MatchOptions,
    /// By seat.
    pub players: Vec<Player>,
}

/// What a tournament needs to know of a table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Outcome {
    pub match_id: Uuid,
    pub status: MatchStatus,
    /// Whether a person has played or anything has been entered. A resignation or a called time is neither.
    pub started: bool,
    /// By seat.
    pub entrants: Vec<Uuid>,
    /// By place. Empty unless the match is finished.
    pub placings: Vec<Placing>,
}

impl Outcome {
    pub(super) fn new(match_id: Uuid, summary: &Summary) -> Self {
        let entrants = summary.players.iter().map(|player| player.entrant_id).collect();
        Self {
            match_id,
            status: summary.status,
            started: summary.started,
            entrants,
            placings: summary.placings.clone(),
        }
    }
}

/// Matches on their way into the store.
#[derive(Default)]
pub(super) struct Opening {
    rows: Vec<Row>,
    events: Batch,
    wake_ups: WakeUps,
}

impl Opening {
    /// `game` is what `log` adds up to, and `place` is its round and table.
    pub fn add(
        &mut self,
        id: Uuid,
        place: (u32, u32),
        game: &Match,
        log: &[Logged<MatchEvent>],
        now: Time,
    ) -> Result<()> {
        log.iter().try_for_each(|logged| self.events.push(id, logged.actor, logged.at, &logged.event))?;
        self.wake_ups.add(id, game, now);
        let (round, table) = (Some(place.0), Some(place.1));
        self.rows.push(Row {
            id,
            round,
            table,
            names: Default::default(),
            created_at: now,
            summary: Summary::of(game),
        });
        Ok(())
    }

    pub async fn store(self, tx: &mut Tx, tournament: Uuid) -> Result<Vec<Outcome>> {
        let ids: Vec<_> = self.rows.iter().map(|row| row.id).collect();
        streams::create_under(tx, Kind::Match, &ids, tournament).await?;
        store::matches::insert(tx, &self.rows).await?;
        log::write(tx, self.events).await?;
        self.wake_ups.schedule(tx).await?;
        Ok(self.rows.iter().map(|row| Outcome::new(row.id, &row.summary)).collect())
    }
}

/// Herald's own moves are left to a job, so that a hall full of bots does not think while the tournament is locked.
#[derive(Default)]
struct WakeUps(BTreeMap<Time, Vec<Uuid>>);

impl WakeUps {
    fn add(&mut self, id: Uuid, game: &Match, now: Time) {
        if let Some(due) = game.next_due(now) {
            self.0.entry(due).or_default().push(id);
        }
    }

    async fn schedule(self, tx: &mut Tx) -> Result<()> {
        for (due, ids) in self.0 {
            jobs::schedule(tx, JobKind::MatchDeadline, &ids, due).await?;
        }
        Ok(())
    }
}

pub async fn open_tables(tx: &mut Tx, actor: Actor, tournament: Uuid, tables: &[NewTable]) -> Result<()> {
    let mut opening = Opening::default();
    for table in tables {
        let event = MatchEvent::Opened { mode: table.mode, options: table.options, players: table.players.clone() };
        let game = Match::open(&event, tx.now).map_err(Error::internal)?;
        let log = [Logged { sequence: 1, actor, at: tx.now, event }];
        opening.add(table.id, (table.round, table.table), &game, &log, tx.now)?;
    }
    opening.store(tx, tournament).await.map(drop)
}

/// Calls the matches off, finished or not.
pub async fn void_tables(tx: &mut Tx, actor: Actor, ids: &[Uuid], reason: &str) -> Result<()> {
    let reason: Reason = reason.parse().map_err(Error::internal)?;
    command_all(tx, actor, ids, |_| Some(Command::Void { reason: reason.clone() })).await.map(drop)
}

/// Makes the running set the last, at each table that is still playing.
pub async fn call_time(tx: &mut Tx, actor: Actor, ids: &[Uuid]) -> Result<Vec<Outcome>> {
    command_all(tx, actor, ids, |_| Some(Command::CallTime { set: None, reason: None })).await
}

/// Takes an entrant out after the running set, if they are still playing there.
pub async fn resign_entrant(tx: &mut Tx, actor: Actor, id: Uuid, entrant: Uuid) -> Result<Outcome> {
    command_one(tx, actor, id, |game| game.seat_of(entrant).map(|seat| Command::Remove { seat })).await
}

/// Gives the seats to other players. What was entered stays with the seats.
pub async fn reseat_table(
    tx: &mut Tx,
    actor: Actor,
    id: Uuid,
    players: &[Player],
    reason: Option<Reason>,
) -> Result<Outcome> {
    command_one(tx, actor, id, |_| Some(Command::Reseat { players: players.to_vec(), reason: reason.clone() })).await
}

/// In the order asked for.
pub async fn outcomes(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<Outcome>> {
    Ok(store::matches::find_all(connection, ids).await?.iter().map(|row| Outcome::new(row.id, &row.summary)).collect())
}

/// As `outcomes`, and they stay so until the transaction ends.
pub async fn lock_outcomes(tx: &mut Tx, ids: &[Uuid]) -> Result<Vec<Outcome>> {
    streams::lock_all(tx, ids).await?;
    outcomes(tx, ids).await
}

async fn command_one(
    tx: &mut Tx,
    actor: Actor,
    id: Uuid,
    command: impl Fn(&Match) -> Option<Command>,
) -> Result<Outcome> {
    command_all(tx, actor, &[id], command).await?.pop().ok_or_else(|| Error::not_found("match"))
}

async fn command_all(
    tx: &mut Tx,
    actor: Actor,
    ids: &[Uuid],
    command: impl Fn(&Match) -> Option<Command>,
) -> Result<Vec<Outcome>> {
    streams::lock_all(tx, ids).await?;
    let (mut events, mut wake_ups) = (Batch::default(), WakeUps::default());
    let (mut summaries, mut outcomes) = (Vec::new(), Vec::new());
    for (id, log) in read_logs(tx, ids).await? {
        let mut game = rebuild(id, &log)?;
        let decision = command(&game).map(|command| game.decide(command)).transpose()?;
        if let Some(Decision::Add(event) | Decision::Overrule(event)) = decision {
            game.apply(&event, tx.now)?;
            events.push(id, actor, tx.now, &event)?;
            summaries.push((id, Summary::of(&game)));
            // A job is set for any deadline already, so only what falls due at once is new.
            if game.next_due(tx.now) == Some(tx.now) || matches!(event, MatchEvent::Reseated { .. }) {
                wake_ups.add(id, &game, tx.now);
            }
        }
        outcomes.push(Outcome::new(id, &Summary::of(&game)));
        tokio::task::coop::consume_budget().await;
    }
    log::write(tx, events).await?;
    store::matches::update(tx, &summaries).await?;
    wake_ups.schedule(tx).await?;
    Ok(outcomes)
}

pub(super) async fn read_logs(
    connection: &mut Connection,
    ids: &[Uuid],
) -> Result<BTreeMap<Uuid, Vec<Logged<MatchEvent>>>> {
    let mut logs = BTreeMap::<_, Vec<_>>::new();
    for (id, logged) in log::read_many(connection, ids).await? {
        logs.entry(id).or_default().push(logged);
    }
    Ok(logs)
}
