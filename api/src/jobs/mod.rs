//! Runs what falls due. Every instance does, and each job is claimed by one.
//!
//! A job runs again if its instance dies, so a handler checks under its own lock that the work is still to do.

use std::time::Duration;

use chrono::TimeDelta;
use futures_util::{StreamExt, future::join_all, stream::FuturesUnordered};
use tokio::time::sleep;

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
    [(JobKind::WebhookDelivery, 32), (JobKind::MatchDeadline, 4), (JobKind::RoundDeadline, 2)];

/// Runs jobs without end.
pub async fn run(app: &App) {
    tokio::join!(join_all(LANES.map(|(kind, width)| lane(app, kind, width))), sweep(app));
}

async fn lane(app: &App, kind: JobKind, width: usize) {
    let mut running = FuturesUnordered::new();
    loop {
        let mut scheduled = std::pin::pin!(app.job_scheduled.notified());
        scheduled.as_mut().enable();
        if running.len() < width {
            match claim(app, kind, width - running.len()).await {
                Ok(jobs) => {
                    running.extend(jobs.into_iter().map(|job| tokio::task::spawn_local(perform(app.clone(), job))))
                }
                Err(error) => tracing::debug!(%error, "cannot claim jobs"),
            }
        }
        tokio::select! {
            Some(_) = running.next() => {}
            () = scheduled => {}
            () = sleep(POLL) => {}
        }
    }
}

async fn claim(app: &App, kind: JobKind, limit: usize) -> Result<Vec<Job>> {
    let now = app.now();
    store::jobs::claim(&mut *app.connection().await?, kind, now, now + CLAIM, limit).await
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
        app.recent.forget_expired(now);
        app.hub.forget_unread_streams();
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
