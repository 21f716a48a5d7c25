//! Work that is due at some time. There is at most one job of a kind for a subject.

use super::{
    prelude::*,
    schema::{jobs, webhook_deliveries, webhooks},
};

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
    tx.scheduled_job |= at <= tx.now;
    let insert = insert_rows!(jobs, subjects, |subject| { kind: kind.name(), subject_id: subject, run_at: at });
    let anew = (jobs::run_at.eq(at), jobs::claim.eq(None::<Uuid>));
    insert.on_conflict((jobs::kind, jobs::subject_id)).do_update().set(anew).run(tx).await
}

/// As `schedule`, and counts each delivery against its webhook's account.
pub async fn schedule_deliveries(tx: &mut Tx, deliveries: &[Uuid], at: Time) -> Result<()> {
    tx.scheduled_job |= at <= tx.now;
    let (kind, run_at) =
        (JobKind::WebhookDelivery.name().into_sql::<sql_types::Text>(), at.into_sql::<sql_types::Timestamptz>());
    let rows = webhook_deliveries::table.inner_join(webhooks::table).filter(webhook_deliveries::id.eq_any(deliveries));
    let rows = rows.select((kind, webhook_deliveries::id, run_at, webhooks::account_id.nullable()));
    let insert = insert_into(jobs::table).values(rows).into_columns((
        jobs::kind,
        jobs::subject_id,
        jobs::run_at,
        jobs::account_id,
    ));
    let anew = (jobs::run_at.eq(at), jobs::claim.eq(None::<Uuid>));
    insert.on_conflict((jobs::kind, jobs::subject_id)).do_update().set(anew).run(tx).await
}

pub async fn cancel(tx: &mut Tx, kind: JobKind, subjects: &[Uuid]) -> Result<()> {
    diesel::delete(jobs::table.filter(jobs::kind.eq(kind.name())).filter(jobs::subject_id.eq_any(subjects)))
        .run(tx)
        .await
}

pub async fn exists(connection: &mut Connection, kind: JobKind, subject: Uuid) -> Result<bool> {
    Ok(diesel::select(diesel::dsl::exists(jobs::table.find((kind.name(), subject)))).get_result(connection).await?)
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
    let due = diesel::alias!(jobs as due);
    let account = due.field(jobs::account_id);
    let subjects = due
        .filter(due.field(jobs::kind).eq(kind.name()))
        .filter(due.field(jobs::run_at).le(now))
        .filter(account.is_null().or(account.ne_all(busy)))
        .order(due.field(jobs::run_at))
        .limit(i64::try_from(limit).unwrap_or(i64::MAX))
        .select(due.field(jobs::subject_id))
        .for_update()
        .skip_locked();
    // As an array they are chosen once. A plain subquery may run again for each row, and choose more.
    let chosen = jobs::table.filter(jobs::kind.eq(kind.name())).filter(jobs::subject_id.eq_any(array(subjects)));
    let claim = Uuid::new_v4();
    let update = diesel::update(chosen).set((jobs::run_at.eq(until), jobs::claim.eq(claim)));
    let rows: Vec<(Uuid, Option<Uuid>)> =
        update.returning((jobs::subject_id, jobs::account_id)).prepared().load(connection).await?;
    Ok(rows.into_iter().map(|(subject, account)| Job { kind, subject, account, claim }).collect())
}

/// Removes the job, unless it has been scheduled anew since it was claimed.
pub async fn finish(connection: &mut Connection, job: Job) -> Result<()> {
    diesel::delete(jobs::table.find((job.kind.name(), job.subject)).filter(jobs::claim.eq(job.claim)))
        .run(connection)
        .await
}
