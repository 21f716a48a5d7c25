//! Users' own rule versions.

use diesel::sql_types::{BigInt, Bool, Text, Uuid as Id};
use diesel_async::RunQueryDsl;
use herald_domain::solo::Rules;
use uuid::Uuid;

use crate::{
    error::Result,
    store::{
        Connection, Tx,
        sql::{sql, statement},
    },
};

pub struct Stored {
    pub name: String,
    pub based_on: String,
    pub rules: Rules,
    pub version: u64,
    pub played: bool,
}

type Columns = (Text, Text, Text, BigInt, Bool);
type Row = (String, String, String, i64, bool);

fn decode((name, based_on, rules, version, played): Row) -> Result<Stored> {
    Ok(Stored { name, based_on, rules: serde_json::from_str(&rules)?, version: version.unsigned_abs(), played })
}

/// Locks the owner's versions against other changes until the transaction ends, and counts them.
pub async fn lock_all(tx: &mut Tx, owner: Uuid) -> Result<i64> {
    crate::store::accounts::lock(tx, owner).await?;
    let count = sql::<BigInt>("SELECT count(*) FROM solo_rules WHERE owner_id = ?");
    Ok(count.bind::<Id>(owner).get_result(&mut **tx).await?)
}

pub async fn find(connection: &mut Connection, owner: Uuid, name: &str) -> Result<Option<Stored>> {
    let query = sql::<Columns>(
        "SELECT name, based_on, rules::text, version, played FROM solo_rules WHERE owner_id = ? AND name_key = ?",
    );
    let mut rows: Vec<Row> = query.bind::<Id>(owner).bind::<Text>(name.to_lowercase()).load(connection).await?;
    rows.pop().map(decode).transpose()
}

/// All of the owner's, by name, without their rules: the name, the base, and whether it has been played.
pub async fn list(connection: &mut Connection, owner: Uuid) -> Result<Vec<(String, String, bool)>> {
    let query =
        sql::<(Text, Text, Bool)>("SELECT name, based_on, played FROM solo_rules WHERE owner_id = ? ORDER BY name_key");
    Ok(query.bind::<Id>(owner).load(connection).await?)
}

pub async fn save(tx: &mut Tx, owner: Uuid, stored: &Stored) -> Result<()> {
    statement(
        "INSERT INTO solo_rules VALUES (?, ?, ?, ?, ?::json, ?, ?) ON CONFLICT (owner_id, name_key)
         DO UPDATE SET rules = excluded.rules, version = excluded.version, played = excluded.played",
    )
    .bind::<Id>(owner)
    .bind::<Text>(stored.name.to_lowercase())
    .bind::<Text>(stored.name.as_str())
    .bind::<Text>(stored.based_on.as_str())
    .bind::<Text>(serde_json::to_string(&stored.rules)?)
    .bind::<BigInt>(i64::try_from(stored.version).unwrap_or(i64::MAX))
    .bind::<Bool>(stored.played)
    .execute(&mut **tx)
    .await?;
    Ok(())
}

pub async fn delete(tx: &mut Tx, owner: Uuid, name: &str) -> Result<()> {
    let query = statement("DELETE FROM solo_rules WHERE owner_id = ? AND name_key = ?");
    query.bind::<Id>(owner).bind::<Text>(name.to_lowercase()).execute(&mut **tx).await?;
    Ok(())
}
