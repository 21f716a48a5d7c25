//! Brings a database up to this version's schema.

use anyhow::{anyhow, ensure};
use diesel::{migration::MigrationSource, pg::Pg};
use diesel_async::{SimpleAsyncConnection, async_connection_wrapper::AsyncConnectionWrapper};
use diesel_migrations::{EmbeddedMigrations, MigrationHarness, embed_migrations};

use super::{Connection, connect::Target};

const MIGRATIONS: EmbeddedMigrations = embed_migrations!("../migrations");

type Blocking = AsyncConnectionWrapper<Connection>;

pub(super) async fn apply(connection: Connection) -> anyhow::Result<()> {
    alone(connection, |connection| {
        let known = MigrationSource::<Pg>::migrations(&MIGRATIONS).map_err(|error| anyhow!(error))?;
        for version in connection.applied_migrations().map_err(|error| anyhow!(error))? {
            ensure!(
                known.iter().any(|migration| migration.name().version() == version),
                "this database was written by a newer Herald (it has migration {version}); run that version or a later one"
            );
        }
        connection.run_pending_migrations(MIGRATIONS).map_err(|error| anyhow!("cannot migrate the database: {error}"))?;
        Ok(())
    })
    .await
}

/// Runs every `down.sql`, which drops all data.
pub async fn revert_all(url: &str) -> anyhow::Result<()> {
    let connection = Target::parse(url)?.connect().await?;
    alone(connection, |connection| {
        connection.revert_all_migrations(MIGRATIONS).map(drop).map_err(|error| anyhow!(error))
    })
    .await
}

/// Runs `work` while no other instance does. The lock ends with the connection.
async fn alone(mut connection: Connection, work: fn(&mut Blocking) -> anyhow::Result<()>) -> anyhow::Result<()> {
    connection
        .batch_execute(
            "SET lock_timeout = 0; SET statement_timeout = 0; SELECT pg_advisory_lock(x'686572616c64'::bigint)",
        )
        .await?;
    // The harness blocks, which actix's single-threaded runtime does not allow.
    tokio::task::spawn_blocking(move || work(&mut Blocking::from(connection))).await?
}
