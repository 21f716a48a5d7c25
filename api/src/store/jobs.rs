//! Work that is due at some time. There is at most one job of a kind for a subject.

use std::cell::RefCell;

use chrono::TimeDelta;
use herald_domain::{dominion::Card, solo::Rules};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{prelude::*, schema::jobs};

/// What a job is to do. A later release has to read what this one stores.
pub trait Job: Serialize + DeserializeOwned + Sync {
    /// As it is stored, and shown in metrics.
    const KIND: &str;

    fn subject(&self) -> Uuid;

    /// Whose share of the workers it takes, where that is limited.
    fn account(&self) -> Option<AccountId> {
        None
    }
}

/// Makes the moves that have fallen due in a match.
#[derive(Serialize, Deserialize)]
pub struct MatchDeadline {
    pub id: MatchId,
}

impl Job for MatchDeadline {
    const KIND: &str = "match_deadline";

    fn subject(&self) -> Uuid {
        self.id.into()
    }
}

/// Calls time in a tournament.
#[derive(Serialize, Deserialize)]
pub struct RoundDeadline {
    pub id: TournamentId,
}

impl Job for RoundDeadline {
    const KIND: &str = "round_deadline";

    fn subject(&self) -> Uuid {
        self.id.into()
    }
}

/// Takes the next step of an event that runs itself.
#[derive(Serialize, Deserialize)]
pub struct AutopilotDue {
    pub id: TournamentId,
}

impl Job for AutopilotDue {
    const KIND: &str = "autopilot_due";

    fn subject(&self) -> Uuid {
        self.id.into()
    }
}

/// Ends a Bell game at which time was called, if nobody has closed its last contest.
#[derive(Serialize, Deserialize)]
pub struct BellClosing {
    pub id: BellGameId,
}

impl Job for BellClosing {
    const KIND: &str = "bell_closing";

    fn subject(&self) -> Uuid {
        self.id.into()
    }
}

/// Makes one attempt at a delivery.
#[derive(Queryable, Serialize, Deserialize)]
pub struct WebhookDelivery {
    pub id: DeliveryId,
    pub account_id: Option<AccountId>,
}

impl Job for WebhookDelivery {
    const KIND: &str = "webhook_delivery";

    fn subject(&self) -> Uuid {
        self.id.into()
    }

    fn account(&self) -> Option<AccountId> {
        self.account_id
    }
}

/// Searches for a kingdom's par. The rules are kept only here, and so go when the search ends.
#[derive(Serialize, Deserialize)]
pub struct ParSearch {
    pub id: ParId,
    /// `None` for a daily challenge's.
    pub account_id: Option<AccountId>,
    pub engine: u32,
    pub rules: Rules,
    pub kingdom: Vec<Card>,
    pub seed: u64,
    pub budget: u64,
}

impl Job for ParSearch {
    const KIND: &str = "par_search";

    fn subject(&self) -> Uuid {
        self.id.into()
    }

    fn account(&self) -> Option<AccountId> {
        self.account_id
    }
}

/// Makes a balance report.
#[derive(Serialize, Deserialize)]
pub struct BalanceSurvey {
    pub id: ReportId,
    pub account_id: AccountId,
    pub engine: u32,
    pub versions: Vec<Rules>,
    pub seed: u64,
    pub budget: u64,
}

impl Job for BalanceSurvey {
    const KIND: &str = "balance_survey";

    fn subject(&self) -> Uuid {
        self.id.into()
    }

    fn account(&self) -> Option<AccountId> {
        Some(self.account_id)
    }
}

/// Sets when each job runs, in place of any of its kind for the same subject.
pub async fn schedule<J: Job>(tx: &mut Tx, new: &[J], at: Time) -> Result<()> {
    use jobs::{attempts, claim, kind, payload, progress, run_at, set_at, subject_id};
    let now = tx.now;
    tx.scheduled_job |= at <= now;
    let insert = insert_rows!(jobs, new, |job| {
        kind: J::KIND, subject_id: job.subject(), account_id: job.account(), payload: Some(Json(job)), run_at: at,
        set_at: Some(now),
    });
    let anew = as_inserted!(payload, run_at, set_at, claim, attempts, progress);
    insert.on_conflict((kind, subject_id)).do_update().set(anew).run(tx).await
}

pub async fn cancel<J: Job>(tx: &mut Tx, job: J) -> Result<()> {
    diesel::delete(jobs::table.find((J::KIND, job.subject()))).run(tx).await
}

pub async fn exists<J: Job>(connection: &mut Connection, job: J) -> Result<bool> {
    Ok(diesel::select(diesel::dsl::exists(jobs::table.find((J::KIND, job.subject())))).get_result(connection).await?)
}

/// Starts again from `now` each wait that was set after `now + slack`, as it is once the clock has stepped back. Every
/// instance may do this at once, and a job that is woken before its deadline sets itself again.
pub async fn restart_waits(connection: &mut Connection, now: Time, slack: TimeDelta) -> Result<()> {
    let ahead = diesel::alias!(jobs as ahead);
    let subjects = ahead.filter(ahead.field(jobs::set_at).gt(now + slack)).select(ahead.field(jobs::subject_id));
    let chosen = jobs::subject_id.eq_any(array(subjects.for_update().skip_locked()));
    let wait = time_between(jobs::run_at, jobs::set_at.assume_not_null());
    let restarted = (jobs::run_at.eq(later(now, wait)), jobs::set_at.eq(now));
    diesel::update(jobs::table.filter(jobs::set_at.gt(now + slack)).filter(chosen)).set(restarted).run(connection).await
}

/// A job that this instance has to itself until its lease runs out.
pub struct Lease {
    kind: &'static str,
    claim: Uuid,
    payload: Option<Value>,
    pub subject: Uuid,
    pub account: Option<AccountId>,
    /// This one included.
    pub attempts: i32,
    pub progress: Progress,
}

/// How far a job has got. It is stored when the lease is renewed and when the job fails.
pub struct Progress(RefCell<Option<Value>>);

impl Progress {
    pub fn note(&self, progress: &impl Serialize) -> Result<()> {
        self.0.replace(Some(serde_json::to_value(progress)?));
        Ok(())
    }

    pub fn so_far<T: DeserializeOwned>(&self) -> Result<Option<T>> {
        Ok(self.0.borrow().as_ref().map(T::deserialize).transpose()?)
    }
}

/// Takes up to `limit` due jobs, but none of the `busy` accounts. They fall due again at `until`.
pub async fn claim(
    connection: &mut Connection,
    kind: &'static str,
    now: Time,
    until: Time,
    limit: usize,
    busy: &[AccountId],
) -> Result<Vec<Lease>> {
    let due = diesel::alias!(jobs as due);
    let account = due.field(jobs::account_id);
    let subjects = due
        .filter(due.field(jobs::kind).eq(kind))
        .filter(due.field(jobs::run_at).le(now))
        .filter(account.is_null().or(account.ne_all(busy)))
        .order(due.field(jobs::run_at))
        .limit(i64::try_from(limit).unwrap_or(i64::MAX))
        .select(due.field(jobs::subject_id))
        .for_update()
        .skip_locked();
    // As an array they are chosen once. A plain subquery may run again for each row, and choose more.
    let chosen = jobs::table.filter(jobs::kind.eq(kind)).filter(jobs::subject_id.eq_any(array(subjects)));
    let claim = Uuid::new_v4();
    let taken =
        (jobs::run_at.eq(until), jobs::set_at.eq(now), jobs::claim.eq(claim), jobs::attempts.eq(jobs::attempts + 1));
    let columns = (jobs::subject_id, jobs::account_id, jobs::attempts, jobs::payload, jobs::progress);
    let rows = diesel::update(chosen).set(taken).returning(columns).prepared().load(connection).await?;
    let lease = |(subject, account, attempts, payload, progress)| Lease {
        kind,
        claim,
        payload,
        subject,
        account,
        attempts,
        progress: Progress(RefCell::new(progress)),
    };
    Ok(rows.into_iter().map(lease).collect())
}

/// None of these touches a job that has been scheduled anew, or claimed by another, since the lease was taken.
impl Lease {
    pub fn job<J: Job>(&self) -> Result<J> {
        let of_first_release = || json!({"id": self.subject, "account_id": self.account});
        Ok(serde_json::from_value(self.payload.clone().unwrap_or_else(of_first_release))?)
    }

    pub async fn renew(&self, connection: &mut Connection, now: Time, term: TimeDelta) -> Result<()> {
        self.put_off(connection, now, term, Some(self.claim)).await
    }

    /// Gives it up after a failure, to run again after a `pause`.
    pub async fn release(&self, connection: &mut Connection, now: Time, pause: TimeDelta) -> Result<()> {
        self.put_off(connection, now, pause, None).await
    }

    pub async fn finish(&self, connection: &mut Connection) -> Result<()> {
        let own = jobs::table.find((self.kind, self.subject)).filter(jobs::claim.eq(self.claim));
        diesel::delete(own).run(connection).await
    }

    async fn put_off(&self, connection: &mut Connection, now: Time, by: TimeDelta, claim: Option<Uuid>) -> Result<()> {
        let own = jobs::table.find((self.kind, self.subject)).filter(jobs::claim.eq(self.claim));
        let progress = jobs::progress.eq(self.progress.0.borrow().clone());
        diesel::update(own)
            .set((jobs::run_at.eq(now + by), jobs::set_at.eq(now), jobs::claim.eq(claim), progress))
            .run(connection)
            .await
    }
}
