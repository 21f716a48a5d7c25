//! Work that is due at some time. There is at most one job of a kind for a subject.

use diesel::sql_types::{Array, BigInt, Bool, Nullable, Text, Timestamptz, Uuid as Id};
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use super::{
    Connection, Tx,
    sql::{sql, statement},
};
use crate::{clock::Time, error::Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum JobKind {
    MatchDeadline,
    RoundDeadline,
    WebhookDelivery,
}

impl JobKind {
    /// As it is stored, and shown in metrics.
    pub fn name(self) -> &'static str {
        match self {
            Self::MatchDeadline => "match_deadline",
            Self::RoundDeadline => "round_deadline",
            Self::WebhookDelivery => "webhook_delivery",
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Job {
    pub kind: JobKind,
    pub subject: Uuid,
    pub account: Option<Uuid>,
    claim: Uuid,
}

/// Sets when the job of each subject runs, in place of any time that it had.
pub async fn schedule(tx: &mut Tx, kind: JobKind, subjects: &[Uuid], at: Time) -> Result<()> {
    statement(
        "INSERT INTO jobs SELECT ?, unnest(?), ?
         ON CONFLICT (kind, subject_id) DO UPDATE SET run_at = excluded.run_at, claim = NULL",
    )
    .bind::<Text>(kind.name())
    .bind::<Array<Id>>(subjects)
    .bind::<Timestamptz>(at)
    .execute(&mut **tx)
    .await?;
    tx.scheduled_job |= at <= tx.now;
    Ok(())
}

/// As `schedule`, and counts each delivery against its webhook's account.
pub async fn schedule_deliveries(tx: &mut Tx, deliveries: &[Uuid], at: Time) -> Result<()> {
    statement(
        "INSERT INTO jobs SELECT ?, d.id, ?, NULL, w.account_id
         FROM webhook_deliveries d JOIN webhooks w ON w.id = d.webhook_id WHERE d.id = ANY(?)
         ON CONFLICT (kind, subject_id) DO UPDATE SET run_at = excluded.run_at, claim = NULL",
    )
    .bind::<Text>(JobKind::WebhookDelivery.name())
    .bind::<Timestamptz>(at)
    .bind::<Array<Id>>(deliveries)
    .execute(&mut **tx)
    .await?;
    tx.scheduled_job |= at <= tx.now;
    Ok(())
}

pub async fn cancel(tx: &mut Tx, kind: JobKind, subjects: &[Uuid]) -> Result<()> {
    let query = statement("DELETE FROM jobs WHERE kind = ? AND subject_id = ANY(?)");
    query.bind::<Text>(kind.name()).bind::<Array<Id>>(subjects).execute(&mut **tx).await?;
    Ok(())
}

pub async fn exists(connection: &mut Connection, kind: JobKind, subject: Uuid) -> Result<bool> {
    let query = sql::<Bool>("SELECT EXISTS (SELECT FROM jobs WHERE kind = ? AND subject_id = ?)");
    Ok(query.bind::<Text>(kind.name()).bind::<Id>(subject).get_result(connection).await?)
}

/// Takes up to `limit` due jobs, but none of the `busy` accounts. Those that are not finished by `until` fall due again.
pub async fn claim(
    connection: &mut Connection,
    kind: JobKind,
    now: Time,
    until: Time,
    limit: usize,
    busy: &[Uuid],
) -> Result<Vec<Job>> {
    let query = sql::<(Id, Nullable<Id>, Id)>(
        "WITH due AS MATERIALIZED (
             SELECT kind, subject_id FROM jobs WHERE kind = ? AND run_at <= ? AND (account_id = ANY(?)) IS NOT TRUE
             ORDER BY run_at LIMIT ? FOR UPDATE SKIP LOCKED
         )
         UPDATE jobs SET run_at = ?, claim = gen_random_uuid() FROM due
         WHERE (jobs.kind, jobs.subject_id) = (due.kind, due.subject_id) RETURNING jobs.subject_id, account_id, claim",
    );
    let rows: Vec<(Uuid, Option<Uuid>, Uuid)> = query
        .bind::<Text>(kind.name())
        .bind::<Timestamptz>(now)
        .bind::<Array<Id>>(busy)
        .bind::<BigInt>(i64::try_from(limit).unwrap_or(i64::MAX))
        .bind::<Timestamptz>(until)
        .load(connection)
        .await?;
    Ok(rows.into_iter().map(|(subject, account, claim)| Job { kind, subject, account, claim }).collect())
}

/// Removes the job, unless it has been scheduled anew since it was claimed.
pub async fn finish(connection: &mut Connection, job: Job) -> Result<()> {
    statement("DELETE FROM jobs WHERE kind = ? AND subject_id = ? AND claim = ?")
        .bind::<Text>(job.kind.name())
        .bind::<Id>(job.subject)
        .bind::<Id>(job.claim)
        .execute(connection)
        .await?;
    Ok(())
}
