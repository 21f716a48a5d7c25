//! Brings a database up to this version's schema.

use anyhow::{Context, anyhow, ensure};
use diesel::{
    migration::{Migration, MigrationSource},
    pg::Pg,
};
use diesel_async::{SimpleAsyncConnection, async_connection_wrapper::AsyncConnectionWrapper};
use diesel_migrations::{EmbeddedMigrations, MigrationHarness, embed_migrations};

use super::connect::{Connection, Target};

const MIGRATIONS: EmbeddedMigrations = embed_migrations!("../migrations");

type Blocking = AsyncConnectionWrapper<Connection>;

pub(super) async fn apply(connection: Connection) -> anyhow::Result<()> {
    alone(connection, |connection| {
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
    let applied = known("database", applied(&Target::parse(url)?.connect_plainly().await?).await?)?;
    let all = MigrationSource::<Pg>::migrations(&MIGRATIONS).map_err(|error| anyhow!(error))?;
    ensure!(applied.len() == all.len(), "this database is an older Herald's; `herald serve` brings it up to date");
    Ok(())
}

/// The versions of the migrations that a database has had.
pub(super) async fn applied(client: &tokio_postgres::Client) -> anyhow::Result<Vec<String>> {
    let versions = client.query("SELECT version FROM __diesel_schema_migrations ORDER BY 1", &[]).await;
    Ok(versions.context("this is not a Herald database")?.iter().map(|row| row.get(0)).collect())
}

/// Drops the schema of an empty database, and builds it again only as far as `versions`.
pub(super) async fn rebuild_as(connection: Connection, versions: Vec<String>) -> anyhow::Result<()> {
    alone(connection, |connection| {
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
    mut connection: Connection,
    work: impl FnOnce(&mut Blocking) -> anyhow::Result<()> + Send + 'static,
) -> anyhow::Result<()> {
    connection
        .batch_execute(
            "SET lock_timeout = 0; SET statement_timeout = 0; SELECT pg_advisory_lock(x'686572616c64'::bigint)",
        )
        .await?;
    // The harness blocks, which actix's single-threaded runtime does not allow.
    tokio::task::spawn_blocking(move || work(&mut Blocking::from(connection))).await?
}
