//! The answers already given to requests that bore an `Idempotency-Key`.

use super::{
    prelude::*,
    schema::{idempotency_records as records, streams},
};

/// Stands for an answer that was erased. The record stays, or a retry would run the command again.
pub const ERASED: &str = "";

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
    account: Option<AccountId>,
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

pub async fn record(tx: &mut Tx, scope: &[u8], subject: Option<Uuid>, answer: &str) -> Result<()> {
    let kept = (records::answer.eq(answer), records::subject_id.eq(subject));
    diesel::update(records::table.find(scope)).set(kept).run(tx).await
}

/// Erases the answers about these streams and those under them.
pub async fn erase_about(tx: &mut Tx, roots: &[Uuid]) -> Result<()> {
    let subjects = streams::table.filter(streams::root_id.eq_any(roots)).select(streams::id.nullable());
    let about = records::table.filter(records::subject_id.eq_any(subjects));
    diesel::update(about).set(records::answer.eq(ERASED)).run(tx).await
}

/// Where to look for an id.
#[derive(Clone, Copy)]
pub enum Among {
    /// The answers about a stream and those under it.
    Stream(Uuid),
    /// The answers to one account.
    Account(AccountId),
    /// A whole day's answers, which is for a slow class of request only.
    All,
}

/// Erases the answers that name `id`, and with it perhaps a person.
pub async fn erase_mentions(tx: &mut Tx, id: Uuid, among: Among) -> Result<()> {
    let naming =
        records::table.filter(records::subject_id.is_not_null()).filter(records::answer.like(format!("%{id}%")));
    let erased = records::answer.eq(ERASED);
    match among {
        Among::Stream(root) => {
            let subjects = streams::table.filter(streams::root_id.eq(root)).select(streams::id.nullable());
            diesel::update(naming.filter(records::subject_id.eq_any(subjects))).set(erased).run(tx).await
        }
        Among::Account(account) => {
            diesel::update(naming.filter(records::account_id.eq(account))).set(erased).run(tx).await
        }
        Among::All => diesel::update(naming).set(erased).run(tx).await,
    }
}

pub async fn delete_expired(connection: &mut Connection, now: Time) -> Result<()> {
    diesel::delete(records::table.filter(records::expires_at.le(now))).run(connection).await
}
