//! Runs what falls due. Every instance does, and each job is claimed by one.
//!
//! A job runs again if its instance dies, so a handler checks under its own lock that the work is still to do.

use std::{convert::Infallible, time::Duration};

use chrono::TimeDelta;
use futures_util::{FutureExt, StreamExt, stream::FuturesUnordered};
use tokio::time::sleep;

use crate::{
    app::App,
    error::{Result, codes},
    ids::AccountId,
    services,
    store::{
        self,
        jobs::{
            AutopilotDue, BalanceSurvey, BellClosing, Job, Lease, MatchDeadline, ParSearch, Progress, RoundDeadline,
            WebhookDelivery,
        },
    },
};

const POLL: Duration = Duration::from_millis(250);
/// How long the jobs of a dead instance wait, and the longest pause after a failure.
const LEASE: TimeDelta = TimeDelta::seconds(30);
const RENEW_EVERY: Duration = Duration::from_secs(10);
/// The clocks of instances may differ by this much. Any more is taken for a step.
const CLOCK_SLACK: TimeDelta = TimeDelta::seconds(5);
const CHECK_CLOCK_EVERY: Duration = Duration::from_secs(2);
const SWEEP: Duration = Duration::from_secs(60);
const RETAIN_EVERY: Duration = Duration::from_secs(3600);

/// How a kind of job is run.
trait Run: Job + 'static {
    /// How many run at once. Kinds do not wait for each other.
    const AT_ONCE: usize;
    /// An account with this many running is passed over, so that it holds up nobody else's. No more than this are
    /// claimed at a time, so it has fewer than twice as many.
    const SHARE: usize = 8;

    async fn run(self, app: &App, progress: &Progress) -> Result<()>;
}

impl Run for MatchDeadline {
    const AT_ONCE: usize = 4;

    async fn run(self, app: &App, _: &Progress) -> Result<()> {
        services::matches::deadline_due(app, self.id).await
    }
}

impl Run for RoundDeadline {
    const AT_ONCE: usize = 2;

    async fn run(self, app: &App, _: &Progress) -> Result<()> {
        services::tournaments::deadline_due(app, self.id).await
    }
}

impl Run for AutopilotDue {
    const AT_ONCE: usize = 2;

    async fn run(self, app: &App, _: &Progress) -> Result<()> {
        services::tournaments::autopilot_due(app, self.id).await
    }
}

impl Run for BellClosing {
    const AT_ONCE: usize = 2;

    async fn run(self, app: &App, _: &Progress) -> Result<()> {
        services::bell::closing_due(app, self.id).await
    }
}

impl Run for WebhookDelivery {
    const AT_ONCE: usize = 64;

    async fn run(self, app: &App, progress: &Progress) -> Result<()> {
        services::webhooks::deliver(app, self.id, progress).await
    }
}

impl Run for ParSearch {
    const AT_ONCE: usize = 4;
    const SHARE: usize = 1;

    async fn run(self, app: &App, progress: &Progress) -> Result<()> {
        services::bots::pars::search(app, self, progress).await
    }
}

impl Run for BalanceSurvey {
    const AT_ONCE: usize = 2;
    const SHARE: usize = 1;

    async fn run(self, app: &App, progress: &Progress) -> Result<()> {
        services::bots::balance::survey(app, self, progress).await
    }
}

/// Runs jobs without end.
pub async fn run(app: &App) {
    let lanes =
        async { tokio::join!(lane::<WebhookDelivery>(app), lane::<MatchDeadline>(app), lane::<RoundDeadline>(app)) };
    tokio::join!(lanes, lane::<AutopilotDue>(app), lane::<BellClosing>(app), mend_waits(app));
}

/// As `run`, for the work that nobody in a hall waits for.
pub async fn run_in_background(app: &App) {
    tokio::join!(sweep(app), retain(app), lane::<ParSearch>(app), lane::<BalanceSurvey>(app));
}

async fn lane<J: Run>(app: &App) {
    let (mut running, mut accounts) = (FuturesUnordered::new(), Vec::<AccountId>::new());
    loop {
        let mut scheduled = std::pin::pin!(app.streams.job_scheduled.notified());
        scheduled.as_mut().enable();
        while running.len() < J::AT_ONCE {
            let limit = J::SHARE.min(J::AT_ONCE - running.len());
            let jobs = claim::<J>(app, limit, &accounts).await;
            let jobs = jobs.inspect_err(|error| tracing::debug!(%error, "cannot claim jobs")).unwrap_or_default();
            let is_last = jobs.len() < limit;
            for lease in jobs {
                let account = lease.account;
                accounts.extend(account);
                running.push(tokio::task::spawn_local(perform::<J>(app.clone(), lease)).map(move |_| account));
            }
            if is_last {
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
async fn claim<J: Run>(app: &App, limit: usize, running: &[AccountId]) -> Result<Vec<Lease>> {
    let has_its_share = |account: &AccountId| running.iter().filter(|&other| other == account).count() >= J::SHARE;
    let (now, busy): (_, Vec<_>) = (app.now(), running.iter().copied().filter(has_its_share).collect());
    store::jobs::claim(&mut *app.connection().await?, J::KIND, now, now + LEASE, limit, &busy).await
}

async fn perform<J: Run>(app: App, lease: Lease) {
    let work = async {
        let outcome = tokio::select! {
            outcome = lease.job::<J>()?.run(&app, &lease.progress) => outcome,
            never = keep(&app, &lease) => match never {},
        };
        // A subject that has been deleted leaves nothing to do.
        outcome.or_else(|error| if error.is(&codes::NOT_FOUND) { Ok(()) } else { Err(error) })?;
        lease.finish(&mut *app.connection().await?).await
    };
    let finished = work.await;
    app.metrics.ran(J::KIND, finished.is_ok());
    if let Err(error) = finished {
        let Lease { subject, attempts, .. } = lease;
        tracing::error!(%error, kind = J::KIND, %subject, attempts, "a job failed and will run again");
        let pause = LEASE.min(TimeDelta::seconds(1 << (attempts - 1).clamp(0, 16)));
        // If this fails too, the lease runs out.
        let _ = async { lease.release(&mut *app.connection().await?, app.now(), pause).await }.await;
    }
}

/// Renews the lease whenever a third of it has gone.
async fn keep(app: &App, lease: &Lease) -> Infallible {
    let mut renewed_at = app.steady();
    loop {
        sleep(POLL).await;
        let now = app.steady();
        if now >= renewed_at + RENEW_EVERY {
            match async { lease.renew(&mut *app.connection().await?, app.now(), LEASE).await }.await {
                Ok(()) => renewed_at = now,
                Err(error) => tracing::debug!(%error, "cannot renew the lease of a job"),
            }
        }
    }
}

/// Waits outlive the process, so they are stored as times of day. This keeps a clock that steps back from lengthening them.
async fn mend_waits(app: &App) {
    loop {
        sleep(CHECK_CLOCK_EVERY).await;
        let restart = async { store::jobs::restart_waits(&mut *app.connection().await?, app.now(), CLOCK_SLACK).await };
        if let Err(error) = restart.await {
            tracing::debug!(%error, "cannot check the jobs against the clock");
        }
    }
}

/// Forgets what has expired.
async fn sweep(app: &App) {
    loop {
        sleep(SWEEP).await;
        let now = app.now();
        app.limiter.forget_full_buckets();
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

async fn retain(app: &App) {
    loop {
        if let Err(error) = services::retention::delete_abandoned_games(app).await {
            tracing::warn!(%error, "cannot delete abandoned guest games");
        }
        sleep(RETAIN_EVERY).await;
    }
}
