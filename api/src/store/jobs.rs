//! Work that is due at some time. There is at most one job of a kind for a subject.

use diesel::sql_types::{Array, BigInt, Text, Timestamptz, Uuid as Id};
use diesel_async::RunQueryDsl;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{
    Connection, Tx,
    sql::{from_word, sql, statement, to_word},
};
use crate::{clock::Time, error::Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JobKind {
    MatchDeadline,
    RoundDeadline,
    WebhookDelivery,
}

#[derive(Debug, Clone, Copy)]
pub struct Job {
    pub kind: JobKind,
    pub subject: Uuid,
    claim: Uuid,
}

/// Sets when the job of each subject runs, in place of any time that it had.
pub async fn schedule(tx: &mut Tx, kind: JobKind, subjects: &[Uuid], at: Time) -> Result<()> {
    statement(
        "INSERT INTO jobs SELECT ?, unnest(?), ?
         ON CONFLICT (kind, subject_id) DO UPDATE SET run_at = excluded.run_at, claim = NULL",
    )
    .bind::<Text>(to_word(kind)?)
    .bind::<Array<Id>>(subjects)
    .bind::<Timestamptz>(at)
    .execute(&mut **tx)
    .await?;
    tx.scheduled_job |= at <= tx.now;
    Ok(())
}

pub async fn cancel(tx: &mut Tx, kind: JobKind, subjects: &[Uuid]) -> Result<()> {
    let query = statement("DELETE FROM jobs WHERE kind = ? AND subject_id = ANY(?)");
    query.bind::<Text>(to_word(kind)?).bind::<Array<Id>>(subjects).execute(&mut **tx).await?;
    Ok(())
}

/// Takes up to `limit` due jobs. Those that are not finished by `until` fall due again.
pub async fn claim(
    connection: &mut Connection,
    kind: JobKind,
    now: Time,
    until: Time,
    limit: usize,
) -> Result<Vec<Job>> {
    let query = sql::<(Text, Id, Id)>(
        "WITH due AS MATERIALIZED (
             SELECT kind, subject_id FROM jobs WHERE kind = ? AND run_at <= ?
             ORDER BY run_at LIMIT ? FOR UPDATE SKIP LOCKED
         )
         UPDATE jobs SET run_at = ?, claim = gen_random_uuid() FROM due
         WHERE (jobs.kind, jobs.subject_id) = (due.kind, due.subject_id) RETURNING jobs.kind, jobs.subject_id, claim",
    );
    let rows: Vec<(String, Uuid, Uuid)> = query
        .bind::<Text>(to_word(kind)?)
        .bind::<Timestamptz>(now)
        .bind::<BigInt>(i64::try_from(limit).unwrap_or(i64::MAX))
        .bind::<Timestamptz>(until)
        .load(connection)
        .await?;
    rows.into_iter().map(|(kind, subject, claim)| Ok(Job { kind: from_word(kind)?, subject, claim })).collect()
}

/// Removes the job, unless it has been scheduled anew since it was claimed.
pub async fn finish(connection: &mut Connection, job: Job) -> Result<()> {
    statement("DELETE FROM jobs WHERE kind = ? AND subject_id = ? AND claim = ?")
        .bind::<Text>(to_word(job.kind)?)
        .bind::<Id>(job.subject)
        .bind::<Id>(job.claim)
        .execute(connection)
        .await?;
    Ok(())
}
