//! A match's log, and the row and the deadline that follow from it.

use std::collections::{BTreeMap, HashMap};

use herald_domain::rebellion::{Match, MatchEvent};

use crate::{
    services::prelude::*,
    store::{
        jobs::{self, MatchDeadline},
        matches::{Row, Summary},
    },
    streams::{Aggregate, Change, check::differences},
};

pub type MatchLog = Log<Match>;

#[derive(Clone)]
pub struct Projected {
    row: Summary,
    /// When Herald next has a move to make. Long ago means at once.
    due: Option<Time>,
}

/// A new match, with what its log does not hold.
pub struct NewRow {
    pub log: MatchLog,
    pub round: Option<u32>,
    pub table: Option<u32>,
    pub names: HashMap<Uuid, String>,
}

impl Aggregate for Match {
    const KIND: Kind = Kind::Match;
    type Id = MatchId;
    type Event = MatchEvent;
    type Rows = ();
    type Summary = Projected;

    fn start(first: &MatchEvent, at: Time) -> Result<Self> {
        Ok(Self::open(first, at)?)
    }

    fn apply(&mut self, event: &MatchEvent, at: Time) -> Result<()> {
        Ok(self.apply(event, at)?)
    }

    fn summarize(log: &MatchLog) -> Projected {
        Projected { row: Summary::of(&log.state), due: log.state.next_due(Time::UNIX_EPOCH) }
    }

    /// A move only ever puts the deadline off, and then leaves the job alone: it wakes too early and sets itself again.
    /// A row that was lost comes back without a casual match's names, which are not in the log.
    async fn project(tx: &mut Tx, changes: &[Change<'_, Self>]) -> Result<()> {
        let (mut rows, mut due_at) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for &Change { log, before, after, .. } in changes {
            if before.is_none_or(|before| before.row != after.row) {
                rows.push((log.id, &after.row));
            }
            if let Some(due) = after.due.filter(|&due| before.and_then(|it| it.due).is_none_or(|known| due < known)) {
                due_at.entry(due.max(tx.now)).or_default().push(log.id);
            }
        }
        store::matches::queue_update(tx, &rows);
        for (due, ids) in due_at {
            jobs::schedule(tx, &Vec::from_iter(ids.into_iter().map(|id| MatchDeadline { id: id.into() })), due).await?;
        }
        Ok(())
    }

    async fn compare(connection: &mut Connection, log: &MatchLog, _: &Resource) -> Result<Vec<String>> {
        let (stored, Projected { row, due }) =
            (store::matches::find(connection, log.id).await?.summary, Self::summarize(log));
        Ok(differences([
            ("mode differs", stored.mode == row.mode),
            ("status differs", (stored.status, stored.started) == (row.status, row.started)),
            ("players differ", stored.players == row.players),
            ("placings differ", (&stored.placings, &stored.no_shows) == (&row.placings, &row.no_shows)),
            ("tally differs", stored.tally == row.tally),
            ("deadline differs", due.is_none() || jobs::exists(connection, MatchDeadline { id: log.id.into() }).await?),
        ]))
    }
}

/// Stores new matches, whose streams exist.
pub async fn insert(tx: &mut Tx, actor: Actor, new: Vec<NewRow>) -> Result<()> {
    let (mut rows, mut logs) = (Vec::new(), Vec::new());
    for NewRow { mut log, round, table, names } in new {
        let summary = Summary::of(&log.state);
        log.projected = Some(Projected { row: summary.clone(), due: None });
        rows.push(Row { id: log.id, round, table, names, created_at: log.created_at, summary });
        logs.push(log);
    }
    store::matches::insert(tx, &rows).await?;
    streams::save_all(tx, actor, logs).await.map(drop)
}
