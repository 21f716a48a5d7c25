//! All that a tournament knows of the game at its tables. A game knows nothing of tournaments but this.

use std::ops::RangeInclusive;

use futures_util::future::LocalBoxFuture;
use herald_domain::{
    text::Reason,
    tournament::{Entrant, Settings, Stage, TableResult},
};

use crate::{services::prelude::*, streams::Aggregate};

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
    /// Give the seats to these entrants. What was played stays with the seats.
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
    /// A table that was called off is `Abandoned`.
    pub result: TableResult,
}
