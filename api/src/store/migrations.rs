//! Brings a database up to this version's schema.

use anyhow::{Context, anyhow, bail, ensure};
use diesel::{
    migration::{Migration, MigrationSource},
    pg::Pg,
};
use diesel_async::async_connection_wrapper::AsyncConnectionWrapper;
use diesel_migrations::{EmbeddedMigrations, MigrationHarness, embed_migrations};
use tokio_postgres::error::SqlState;

use super::connect::{Connection, Link, Target};

const MIGRATIONS: EmbeddedMigrations = embed_migrations!("../migrations");
/// "herald" in ASCII.
const LOCK: i64 = 0x6865_7261_6c64;
const LOCK_SECONDS: u32 = 60;

type Blocking = AsyncConnectionWrapper<Connection>;

pub(super) async fn apply(target: &Target) -> anyhow::Result<()> {
    alone(target, |connection| {
        let applied = connection.applied_migrations().map_err(|error| anyhow!(error))?;
        known("database", applied.iter().map(ToString::to_string).collect())?;
        connection
            .run_pending_migrations(MIGRATIONS)
            .map_err(|error| anyhow!("cannot migrate the database: {error}"))?;
        Ok(())
    })
    .await
}

/// Refuses a database that opening would migrate, under the feet of any older Herald that is serving it.
pub async fn require_current(url: &str) -> anyhow::Result<()> {
    let applied = known("database", applied(&Target::writable(url)?.link().await?).await?)?;
    let all = MigrationSource::<Pg>::migrations(&MIGRATIONS).map_err(|error| anyhow!(error))?;
    ensure!(applied.len() == all.len(), "this database is an older Herald's; `herald serve` brings it up to date");
    Ok(())
}

/// The versions of the migrations that a database has had.
pub(super) async fn applied(link: &Link) -> anyhow::Result<Vec<String>> {
    let versions = link.ask("SELECT string_agg(version, ' ' ORDER BY version) FROM __diesel_schema_migrations").await;
    Ok(versions.context("this is not a Herald database")?.split_whitespace().map(str::to_owned).collect())
}

/// Drops the schema of an empty database, and builds it again only as far as `versions`.
pub(super) async fn rebuild_as(target: &Target, versions: Vec<String>) -> anyhow::Result<()> {
    alone(target, |connection| {
        let wanted = known("backup", versions)?;
        connection.revert_all_migrations(MIGRATIONS).map_err(|error| anyhow!(error))?;
        connection.run_migrations(&wanted).map(drop).map_err(|error| anyhow!(error))
    })
    .await
}

/// The migrations with these versions, in order.
fn known(what: &str, versions: Vec<String>) -> anyhow::Result<Vec<Box<dyn Migration<Pg>>>> {
    let mut known = MigrationSource::<Pg>::migrations(&MIGRATIONS).map_err(|error| anyhow!(error))?;
    known.retain(|migration| versions.contains(&migration.name().version().to_string()));
    known.sort_by_key(|migration| migration.name().version().as_owned());
    ensure!(
        known.len() == versions.len(),
        "this {what} was written by a newer Herald; run that version or a later one"
    );
    Ok(known)
}

/// Runs `work` while no other instance does. The lock ends with the connection.
async fn alone(
    target: &Target,
    work: impl FnOnce(&mut Blocking) -> anyhow::Result<()> + Send + 'static,
) -> anyhow::Result<()> {
    let link = target.link().await?;
    link.lift_timeouts().await?;
    if link.ask(&format!("SELECT pg_try_advisory_lock({LOCK})")).await? != "t" {
        wait_for_lock(&link).await?;
    }
    let connection = Connection::try_from(link.client).await?;
    // The harness blocks, which actix's single-threaded runtime does not allow.
    tokio::task::spawn_blocking(move || work(&mut Blocking::from(connection))).await?
}

async fn wait_for_lock(link: &Link) -> anyhow::Result<()> {
    let holder = format!(
        "SELECT pid FROM pg_locks JOIN pg_database ON oid = database AND datname = current_database()
        WHERE locktype = 'advisory' AND granted AND (classid::bigint << 32 | objid::bigint) = {LOCK}"
    );
    tracing::warn!(process = link.ask(&holder).await?, "waiting up to {LOCK_SECONDS} s for the lock for migrating");
    let take = format!("SET lock_timeout = '{LOCK_SECONDS}s'; SELECT pg_advisory_lock({LOCK}); SET lock_timeout = 0");
    match link.ask(&take).await {
        Err(error) if error.code() == Some(&SqlState::LOCK_NOT_AVAILABLE) => bail!(
            "another session has held the lock for migrating for {LOCK_SECONDS} s. If another Herald is migrating, start \
             this one again afterwards. If none is, `SELECT pg_terminate_backend({})` ends that session",
            link.ask(&holder).await?
        ),
        taken => Ok(taken.map(drop)?),
    }
}
