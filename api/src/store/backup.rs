//! Copies every table out of a database, or into an empty one, in `COPY`'s text format. That format is the same in
//! every version of PostgreSQL, and needs none of its client programs.

use std::{
    io::{Read, Write},
    pin::pin,
};

use anyhow::ensure;
use bytes::Bytes;
use futures_util::{SinkExt, TryStreamExt};
use serde::{Deserialize, Serialize};
use tokio_postgres::Client;

use super::{connect::Target, migrations, suitability};

/// What a backup holds.
#[derive(Serialize, Deserialize)]
pub struct Contents {
    pub migrations: Vec<String>,
    /// Each comes after those that it refers to.
    pub tables: Vec<Table>,
}

#[derive(Serialize, Deserialize)]
pub struct Table {
    pub name: String,
    columns: Vec<String>,
    pub rows: u64,
}

impl Table {
    fn with_columns(&self) -> String {
        let columns: Vec<_> = self.columns.iter().map(|column| quote(column)).collect();
        format!("{} ({})", quote(&self.name), columns.join(", "))
    }
}

/// One state of a database, while others go on writing to it.
pub struct Snapshot(Client);

impl Snapshot {
    pub async fn take(url: &str) -> anyhow::Result<(Self, Contents)> {
        let link = Target::readable(url)?.link().await?;
        link.begin_untimed("ISOLATION LEVEL REPEATABLE READ, READ ONLY").await?;
        link.ask("SET LOCAL DateStyle = ISO; SET LOCAL extra_float_digits = 3").await?;
        let migrations = migrations::applied(&link).await?;
        let tables = tables(&link.client).await?;
        Ok((Self(link.client), Contents { migrations, tables }))
    }

    pub async fn copy_out(&self, table: &Table, file: &mut impl Write) -> anyhow::Result<()> {
        let mut rows = pin!(self.0.copy_out(&format!("COPY {} TO STDOUT", table.with_columns())).await?);
        while let Some(bytes) = rows.try_next().await? {
            file.write_all(&bytes)?;
        }
        Ok(())
    }
}

/// Fills an empty database in one transaction.
pub struct Restoration(Client);

impl Restoration {
    /// Gives the database the schema that the backup was made under.
    pub async fn begin(url: &str, contents: &Contents) -> anyhow::Result<Self> {
        let target = Target::writable(url)?;
        suitability::check(&target).await?;
        let link = target.link().await?;
        link.lift_timeouts().await?;
        for table in tables(&link.client).await? {
            // A Herald that was only ever started has made its signing key, and nothing else.
            let empty = table.rows == 0 || table.name == "settings";
            ensure!(empty, "the database is not empty (it has {}); restore into a new one", table.name);
        }
        migrations::rebuild_as(&target, contents.migrations.clone()).await?;
        link.ask("BEGIN").await?;
        Ok(Self(link.client))
    }

    pub async fn copy_in(&self, table: &Table, mut file: impl Read) -> anyhow::Result<()> {
        let mut sink = pin!(self.0.copy_in(&format!("COPY {} FROM STDIN", table.with_columns())).await?);
        let mut buffer = vec![0; 1 << 16];
        while let length @ 1.. = file.read(&mut buffer)? {
            sink.send(Bytes::copy_from_slice(&buffer[..length])).await?;
        }
        let rows = sink.finish().await?;
        ensure!(rows == table.rows, "it has {rows} rows, where the backup lists {}", table.rows);
        Ok(())
    }

    pub async fn commit(self) -> anyhow::Result<()> {
        let counters = "SELECT format('SELECT setval(%L, max(%I)) FROM %I', sequence, column_name, table_name)
            FROM information_schema.columns, pg_get_serial_sequence(quote_ident(table_name), column_name) AS sequence
            WHERE table_schema = current_schema() AND sequence IS NOT NULL";
        for row in self.0.query(counters, &[]).await? {
            self.0.batch_execute(row.get(0)).await?;
        }
        Ok(self.0.batch_execute("COMMIT; ANALYZE").await?)
    }
}

/// Unlogged tables hold what should not outlive a crash, so they are left out.
async fn tables(client: &Client) -> anyhow::Result<Vec<Table>> {
    let by_depth_of_references = "WITH RECURSIVE depths (id, depth) AS (
            SELECT oid, 0 FROM pg_class WHERE relkind = 'r' AND relname <> '__diesel_schema_migrations'
                AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
            UNION SELECT conrelid, depth + 1 FROM depths JOIN pg_constraint ON confrelid = id AND conrelid <> id
            WHERE depth < 20
        )
        SELECT relname::text, ARRAY(
            SELECT attname::text FROM pg_attribute
            WHERE attrelid = id AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum
        ) FROM depths JOIN pg_class ON pg_class.oid = id WHERE relpersistence = 'p'
        GROUP BY id, relname ORDER BY max(depth), relname";
    let mut tables = Vec::new();
    for row in client.query(by_depth_of_references, &[]).await? {
        let name: String = row.get(0);
        let rows: i64 = client.query_one(&format!("SELECT count(*) FROM {}", quote(&name)), &[]).await?.get(0);
        tables.push(Table { name, columns: row.get(1), rows: rows.unsigned_abs() });
    }
    Ok(tables)
}

fn quote(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}
