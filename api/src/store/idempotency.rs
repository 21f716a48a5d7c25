//! The answers already given to requests that bore an `Idempotency-Key`.

use super::{prelude::*, schema::idempotency_records as records};

#[derive(Queryable)]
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
    use records::{account_id, answer, expires_at};
    let new =
        (records::scope.eq(scope), account_id.eq(account), records::fingerprint.eq(fingerprint), expires_at.eq(until));
    let holds = expires_at.gt(tx.now);
    let kept_unless_expired = (
        records::fingerprint.eq(case_when(holds, records::fingerprint).otherwise(excluded(records::fingerprint))),
        answer.eq(case_when::<_, _, sql_types::Nullable<sql_types::Text>>(holds, answer).otherwise(excluded(answer))),
        expires_at.eq(case_when(holds, expires_at).otherwise(excluded(expires_at))),
    );
    let upsert =
        insert_into(records::table).values(new).on_conflict(records::scope).do_update().set(kept_unless_expired);
    Ok(upsert.returning((records::fingerprint, answer)).prepared().get_result(&mut **tx).await?)
}

pub async fn record(tx: &mut Tx, scope: &[u8], answer: &str) -> Result<()> {
    diesel::update(records::table.find(scope)).set(records::answer.eq(answer)).run(tx).await
}

pub async fn delete_expired(connection: &mut Connection, now: Time) -> Result<()> {
    diesel::delete(records::table.filter(records::expires_at.le(now))).run(connection).await
}
