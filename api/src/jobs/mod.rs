//! Runs what falls due. Every instance does, and each job is claimed by one.
//!
//! A job runs again if its instance dies, so a handler checks under its own lock that the work is still to do.

use std::time::Duration;

use chrono::TimeDelta;
use futures_util::{FutureExt, StreamExt, future::join_all, stream::FuturesUnordered};
use tokio::time::sleep;
use uuid::Uuid;

use crate::{
    app::App,
    error::{Result, codes},
    services,
    store::{
        self,
        jobs::{Job, JobKind},
    },
};

const POLL: Duration = Duration::from_millis(250);
const CLAIM: TimeDelta = TimeDelta::seconds(30);
const SWEEP: Duration = Duration::from_secs(60);

/// How many jobs of each kind run at once. Kinds do not wait for each other.
const LANES: [(JobKind, usize); 3] =
    [(JobKind::WebhookDelivery, 64), (JobKind::MatchDeadline, 4), (JobKind::RoundDeadline, 2)];

/// An account with this many jobs running is passed over, so that its stalled receivers hold up nobody else's. No more
/// than this are claimed at a time, so it has fewer than twice as many.
const SHARE: usize = 8;

/// Runs jobs without end.
pub async fn run(app: &App) {
    tokio::join!(join_all(LANES.map(|(kind, width)| lane(app, kind, width))), sweep(app));
}

async fn lane(app: &App, kind: JobKind, width: usize) {
    let (mut running, mut accounts) = (FuturesUnordered::new(), Vec::<Uuid>::new());
    loop {
        let mut scheduled = std::pin::pin!(app.streams.job_scheduled.notified());
        scheduled.as_mut().enable();
        while running.len() < width {
            let limit = SHARE.min(width - running.len());
            let jobs = claim(app, kind, limit, &accounts).await;
            let jobs = jobs.inspect_err(|error| tracing::debug!(%error, "cannot claim jobs")).unwrap_or_default();
            for &job in &jobs {
                accounts.extend(job.account);
                running.push(tokio::task::spawn_local(perform(app.clone(), job)).map(move |_| job.account));
            }
            if jobs.len() < limit {
                break;
            }
        }
        tokio::select! {
            Some(done) = running.next() => {
                if let Some(index) = accounts.iter().position(|&account| Some(account) == done) {
                    accounts.swap_remove(index);
                }
            }
            () = scheduled => {}
            () = sleep(POLL) => {}
        }
    }
}

/// `running` has the account of each job that is running.
async fn claim(app: &App, kind: JobKind, limit: usize, running: &[Uuid]) -> Result<Vec<Job>> {
    let has_its_share = |account: &Uuid| running.iter().filter(|&other| other == account).count() >= SHARE;
    let (now, busy): (_, Vec<_>) = (app.now(), running.iter().copied().filter(has_its_share).collect());
    store::jobs::claim(&mut *app.connection().await?, kind, now, now + CLAIM, limit, &busy).await
}

async fn perform(app: App, job: Job) {
    let outcome = match job.kind {
        JobKind::MatchDeadline => services::matches::deadline_due(&app, job.subject).await,
        JobKind::RoundDeadline => services::tournaments::deadline_due(&app, job.subject).await,
        JobKind::WebhookDelivery => services::webhooks::deliver(&app, job.subject).await,
    };
    let finish = async {
        // A subject that has been deleted leaves nothing to do.
        outcome.or_else(|error| if error.is(&codes::NOT_FOUND) { Ok(()) } else { Err(error) })?;
        store::jobs::finish(&mut *app.connection().await?, job).await
    };
    let finished = finish.await;
    app.metrics.ran(job.kind.name(), finished.is_ok());
    if let Err(error) = finished {
        tracing::error!(%error, kind = ?job.kind, subject = %job.subject, "a job failed and will run again");
    }
}

/// Forgets what has expired.
async fn sweep(app: &App) {
    loop {
        sleep(SWEEP).await;
        let now = app.now();
        app.limiter.forget_full_buckets(now);
        app.streams.forget_unused();
        let delete = async {
            let mut connection = app.connection().await?;
            store::idempotency::delete_expired(&mut connection, now).await?;
            store::webhooks::deliveries::delete_settled(&mut connection, now - services::webhooks::KEPT_FOR).await?;
            store::accounts::delete_expired_sessions(&mut connection, now).await
        };
        if let Err(error) = delete.await {
            tracing::warn!(%error, "cannot delete expired records");
        }
    }
}
