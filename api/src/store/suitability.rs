//! Refuses at the start a database on which Herald would fail later, and for no reason that anyone could see.

use anyhow::{Context, bail, ensure};

use super::connect::{Link, Target};

/// It changes nothing in its sessions, since a pooler would pass that on to others.
pub(super) async fn check(target: &Target) -> anyhow::Result<()> {
    let first = target.link().await?;
    match &*first.ask("SHOW server_encoding").await? {
        "UTF8" => {}
        // It keeps bytes as they come.
        "SQL_ASCII" => tracing::warn!("the database's encoding is SQL_ASCII; UTF8 would also check what is stored"),
        other => bail!(
            "the database's encoding is {other}, which cannot hold every name. Make one with \
             `createdb --encoding=UTF8 --template=template0`; `herald backup` and `herald restore` move any data there"
        ),
    }
    let second = target.link().await.context("a second connection cannot be opened")?;
    ensure!(
        have_own_sessions(&first, &second).await?,
        "connections to this database share sessions, as behind PgBouncer with pool_mode = transaction. Herald needs \
         LISTEN, session settings and prepared statements: set pool_mode = session, or connect to PostgreSQL itself"
    );
    Ok(())
}

/// A pooler gives out the session that came free last, or each in turn. Asking twice on each side shows both.
async fn have_own_sessions(first: &Link, second: &Link) -> anyhow::Result<bool> {
    let mut seen = [Vec::new(), Vec::new()];
    for side in [0, 0, 1, 1, 0, 0, 1, 1] {
        seen[side].push([first, second][side].ask("SELECT pg_backend_pid()").await?);
    }
    seen.iter_mut().for_each(Vec::dedup);
    Ok(seen[0] != seen[1] && seen.iter().all(|sessions| sessions.len() == 1))
}
