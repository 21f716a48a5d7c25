//! Reads back the columns that repeat parts of a playtest's record.

use super::Row;
use crate::store::{
    prelude::*,
    schema::playtests::{self, dsl as column},
};

/// A playtest's row as it is stored.
#[derive(Debug, Queryable)]
pub struct Columns {
    pub id: PlaytestId,
    pub author: Option<AccountId>,
    pub version: i32,
    pub record: String,
    pub fingerprint: i64,
    logged_at: Time,
    dated_at: Time,
    outcome: (i32, i32, bool),
    labels: (Option<String>, Option<String>, Option<String>),
    kingdom: Vec<String>,
}

impl Columns {
    /// The columns that do not hold what `row` would store.
    pub fn differing_from(&self, row: &Row) -> Vec<&'static str> {
        let compared = [
            ("fingerprint", self.fingerprint == row.fingerprint),
            ("score", self.outcome.0 == row.score),
            ("turns", self.outcome.1 == row.turns),
            ("misplayed", self.outcome.2 == row.misplayed),
            ("dated_at", self.dated_at == row.played_at.unwrap_or(self.logged_at)),
            ("rules", self.labels.0 == row.rules),
            ("player", self.labels.1 == row.player),
            ("strategy", self.labels.2 == row.strategy),
            ("kingdom", self.kingdom == row.kingdom),
        ];
        compared.into_iter().filter(|(_, same)| !same).map(|(column, _)| column).collect()
    }
}

/// The next thousand playtests by id, whoever's they are.
pub async fn after(connection: &mut Connection, id: PlaytestId) -> Result<Vec<Columns>> {
    let author = coalesce::<sql_types::Uuid, _, _>(column::tester_id, column::owner_id.assume_not_null()).nullable();
    let (outcome, labels) =
        ((column::score, column::turns, column::misplayed), (column::rules, column::player, column::strategy));
    let record = column::record.cast::<sql_types::Text>();
    let columns = (
        column::id,
        author,
        column::version,
        record,
        column::fingerprint,
        column::logged_at,
        column::dated_at,
        outcome,
        labels,
        column::kingdom,
    );
    Ok(playtests::table
        .filter(column::id.gt(id))
        .order(column::id)
        .limit(1000)
        .select(columns)
        .load(connection)
        .await?)
}
