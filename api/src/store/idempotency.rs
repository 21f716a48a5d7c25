//! The answers already given to requests that bore an `Idempotency-Key`.

use diesel::sql_types::{Bytea, Nullable, Text, Timestamptz, Uuid as Id};
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use super::{
    Connection, Tx,
    sql::{sql, statement},
};
use crate::{clock::Time, error::Result};

pub struct Record {
    pub fingerprint: Vec<u8>,
    /// `None` if the key is new, and now held by this transaction.
    pub answer: Option<String>,
}

/// Locks the key, waiting for any request that holds it.
pub async fn claim(
    tx: &mut Tx,
    scope: &[u8],
    account: Option<Uuid>,
    fingerprint: &[u8],
    until: Time,
) -> Result<Record> {
    let query = sql::<(Bytea, Nullable<Text>)>(
        "WITH clock (now) AS (VALUES (?))
         INSERT INTO idempotency_records AS old VALUES (?, ?, ?, NULL, ?) ON CONFLICT (scope) DO UPDATE SET
             fingerprint = CASE WHEN old.expires_at > (TABLE clock) THEN old.fingerprint ELSE excluded.fingerprint END,
             answer = CASE WHEN old.expires_at > (TABLE clock) THEN old.answer END,
             expires_at = CASE WHEN old.expires_at > (TABLE clock) THEN old.expires_at ELSE excluded.expires_at END
         RETURNING fingerprint, answer",
    );
    let (fingerprint, answer) = query
        .bind::<Timestamptz>(tx.now)
        .bind::<Bytea>(scope)
        .bind::<Nullable<Id>>(account)
        .bind::<Bytea>(fingerprint)
        .bind::<Timestamptz>(until)
        .get_result(&mut **tx)
        .await?;
    Ok(Record { fingerprint, answer })
}

pub async fn record(tx: &mut Tx, scope: &[u8], answer: &str) -> Result<()> {
    let query = statement("UPDATE idempotency_records SET answer = ? WHERE scope = ?");
    query.bind::<Text>(answer).bind::<Bytea>(scope).execute(&mut **tx).await?;
    Ok(())
}

pub async fn delete_expired(connection: &mut Connection, now: Time) -> Result<()> {
    statement("DELETE FROM idempotency_records WHERE expires_at <= ?")
        .bind::<Timestamptz>(now)
        .execute(connection)
        .await?;
    Ok(())
}
