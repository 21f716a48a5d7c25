//! What an operator does: checks, backups, upgrades and metrics.

mod backup;
mod check;
mod metrics;
mod reimports;
mod released;
mod sample;
mod schema;
mod settings;

use std::process::Command;

use crate::support::{Database, herald};

/// A subcommand, with its arguments, for this database.
fn on(database: &Database, arguments: &[&str]) -> Command {
    let mut command = herald();
    command.args(arguments).env("DATABASE_URL", &database.url);
    command
}

/// The first column of each row, which must be text.
async fn texts(client: &tokio_postgres::Client, query: &str) -> Vec<String> {
    client.query(query, &[]).await.unwrap().iter().map(|row| row.get(0)).collect()
}

/// The tables whose rows are meant to last.
async fn tables(client: &tokio_postgres::Client) -> Vec<String> {
    let query = "SELECT relname::text FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'
                 AND relpersistence = 'p' AND relname <> '__diesel_schema_migrations' ORDER BY 1";
    texts(client, query).await
}

/// Every row of every table, but for when a job was set, which a repair does anew.
async fn contents(client: &tokio_postgres::Client) -> Vec<String> {
    client.batch_execute("SET TimeZone = UTC").await.unwrap();
    let mut rows = Vec::new();
    for table in tables(client).await {
        let row = if table == "jobs" { "(to_jsonb(t) - 'set_at')" } else { "t" };
        rows.extend(texts(client, &format!("SELECT '{table} ' || {row}::text FROM {table} t")).await);
    }
    rows.sort();
    rows
}

#[track_caller]
fn assert_same_rows(actual: &[String], expected: &[String]) {
    let only_in = |one: &[String], other: &[String]| one.iter().find(|row| !other.contains(row)).cloned();
    assert_eq!((only_in(actual, expected), only_in(expected, actual), actual.len()), (None, None, expected.len()));
}
