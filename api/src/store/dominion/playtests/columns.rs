//! Reads back the columns that repeat parts of a playtest's record.

use diesel::{
    Queryable,
    sql_types::{BigInt, Bool, Integer, Nullable, Text, Timestamptz, Uuid as Id},
};
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use super::Row;
use crate::{
    clock::Time,
    error::Result,
    store::{Connection, sql::sql},
};

/// A playtest's row as it is stored.
#[derive(Debug, Queryable)]
pub struct Columns {
    pub id: Uuid,
    pub author: Option<Uuid>,
    pub version: i32,
    pub record: String,
    pub fingerprint: i64,
    logged_at: Time,
    dated_at: Time,
    outcome: (i32, i32, bool),
    labels: (Option<String>, Option<String>, Option<String>),
    kingdom: String,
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
pub async fn after(connection: &mut Connection, id: Uuid) -> Result<Vec<Columns>> {
    type Label = Nullable<Text>;
    type Outcome = (Integer, Integer, Bool);
    type Types =
        (Id, Nullable<Id>, Integer, Text, BigInt, Timestamptz, Timestamptz, Outcome, (Label, Label, Label), Text);
    let query = sql::<Types>(
        "SELECT id, coalesce(tester_id, owner_id), version, record::text, fingerprint, logged_at, dated_at,
             score, turns, misplayed, rules, player, strategy, array_to_string(kingdom, E'\\n')
         FROM playtests WHERE id > ? ORDER BY id LIMIT 1000",
    );
    Ok(query.bind::<Id>(id).load(connection).await?)
}
