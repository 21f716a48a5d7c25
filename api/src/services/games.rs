//! All that a tournament knows of the game at its tables. A game knows nothing of tournaments but this.

use std::ops::RangeInclusive;

use chrono::Datelike;
use futures_util::future::LocalBoxFuture;
use herald_domain::{
    text::Reason,
    tournament::{Entrant, Settings, Stage, TableReport, TableResult},
};
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::{services::prelude::*, store::log::Logged, streams::Aggregate};

/// A game that tables can be seated for. The tournament is locked, and has authorized the caller.
pub trait Game {
    fn table_sizes(&self) -> RangeInclusive<usize>;

    fn open<'a>(&self, tx: &'a mut Tx, actor: Actor, round: NewTables<'a>) -> LocalBoxFuture<'a, Result<()>>;

    /// Locks the tables and gives each the order, if it still applies there.
    fn order<'a>(
        &self,
        tx: &'a mut Tx,
        actor: Actor,
        tables: &'a [Uuid],
        order: Order,
    ) -> LocalBoxFuture<'a, Result<Vec<TableOutcome>>>;

    /// Of those of the tables that exist.
    fn outcomes<'a>(
        &self,
        connection: &'a mut Connection,
        tables: &'a [Uuid],
    ) -> LocalBoxFuture<'a, Result<Vec<TableOutcome>>>;

    /// The logs of the tables, for the tournament's export. It is refused while one holds a secret.
    fn export<'a>(
        &self,
        connection: &'a mut Connection,
        tables: &'a [Uuid],
    ) -> LocalBoxFuture<'a, Result<Vec<ArchivedTable>>>;

    /// Referees each log again, and stores it as a table of the tournament.
    fn import<'a>(
        &self,
        tx: &'a mut Tx,
        tournament: Uuid,
        tables: &'a [ArchivedTable],
        new_id: &'a dyn Fn(Uuid) -> Uuid,
    ) -> LocalBoxFuture<'a, Result<Vec<TableOutcome>>>;
}

/// The log of one table. Commands on it go through `tournaments::play`, which takes its outcome to the tournament.
pub trait Table: Aggregate {
    fn outcome(log: &Log<Self>) -> TableOutcome;
}

/// Tables of one round that have no log yet.
pub struct NewTables<'a> {
    pub tournament: Uuid,
    pub settings: &'a Settings,
    pub stage: &'a Stage,
    pub round: u16,
    pub tables: Vec<NewTable>,
}

pub struct NewTable {
    pub id: Uuid,
    pub number: u16,
    /// By seat.
    pub entrants: Vec<Entrant>,
}

/// What a tournament can ask of a table.
pub enum Order {
    /// Call it off, finished or not.
    Void(Reason),
    /// Come to an end soon.
    CallTime,
    /// Go on without this entrant.
    Remove(Uuid),
    /// Take a removal back, unless play has gone on without the entrant.
    Return(Uuid),
    /// The entrant did not turn up or, if not `absent`, did after all. The others play on, or are ranked, without them.
    NoShow { entrant: Uuid, absent: bool, reason: Option<Reason> },
    /// Whoever has yet to come to a table that is played online forfeits it.
    CallRoll,
    /// Give the seats to these entrants. What was played stays with the seats. A table that has not begun may grow.
    Reseat { entrants: Vec<Entrant>, reason: Option<Reason> },
}

/// How a table stands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TableOutcome {
    pub id: Uuid,
    /// By seat.
    pub entrants: Vec<Uuid>,
    /// Whether a person has played or anything has been entered. A resignation or a called time is neither.
    pub has_begun: bool,
    /// A table that was called off, or that nobody turned up to, is `Abandoned`. Without counts, all finish on 0 cards.
    pub result: TableResult,
    /// The seats of those who did not turn up, in order. They share the last place, on 0 cards.
    pub forfeited: Vec<u8>,
    /// A player's, which waits to be confirmed. `Game::outcomes` may leave it out.
    pub report: Option<TableReport>,
}

impl TableOutcome {
    /// Whether a tournament that knows `before` has to be told of this.
    pub fn is_news_after(&self, before: &Self) -> bool {
        (&self.entrants, &self.result, &self.forfeited) != (&before.entrants, &before.result, &before.forfeited)
            || self.report != before.report
    }
}

/// One table of a tournament, with everything that happened at it.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = TableLog)]
pub struct ArchivedTable {
    pub id: Uuid,
    pub round: u32,
    pub table: u32,
    /// Each with its `sequence`, `actor` and `at`, and the `event` as the table's game keeps it.
    #[schema(value_type = Vec<Object>)]
    pub events: Vec<Logged<Box<RawValue>>>,
}

impl ArchivedTable {
    /// Its events, as its game knows them.
    pub fn read<E: DeserializeOwned>(&self) -> Result<Vec<Logged<E>>> {
        let read = |&Logged { sequence, actor, at, ref event }: &Logged<Box<RawValue>>| {
            if !(1970..=9999).contains(&at.year()) {
                return Err(self.refuse("an event's time is out of range"));
            }
            let unreadable = |error| self.refuse(format!("its event {sequence} cannot be read: {error}"));
            Ok(Logged { sequence, actor, at, event: serde_json::from_str(event.get()).map_err(unreadable)? })
        };
        self.events.iter().map(read).collect()
    }

    pub fn refuse(&self, cause: impl std::fmt::Display) -> Error {
        let detail = format!("The match at table {} of round {} cannot be: {cause}.", self.table, self.round);
        Error::new(&codes::matches::IMPOSSIBLE_RECORD, detail).with("match_id", self.id)
    }
}
