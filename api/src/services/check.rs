//! Compares everything that is derived with what it is derived from, and builds it again where they differ.

use std::collections::HashMap;

use uuid::Uuid;

use super::{bell, dominion, matches, solo, tournaments};
use crate::{
    app::App,
    auth::Role,
    error::{Error, Result, codes},
    store::{
        Connection, accounts, members,
        streams::{self, Kind},
    },
};

/// One thing that is not as it should be.
#[derive(Debug)]
pub struct Finding {
    pub noun: &'static str,
    pub id: Uuid,
    pub differences: Vec<String>,
    /// Whether a repair left no difference.
    pub repaired: bool,
}

#[derive(Debug, Default)]
pub struct Report {
    pub logs: usize,
    pub playtests: usize,
    pub findings: Vec<Finding>,
}

/// Each stream is read in a snapshot of its own and repaired under its lock, so Herald may be serving meanwhile.
pub async fn check(app: &App, repair: bool) -> Result<Report> {
    let (mut report, mut damaged, mut last) = (Report::default(), Vec::new(), Uuid::nil());
    loop {
        let batch = streams::survey(&mut *app.connection().await?, last).await?;
        let Some(&(end, ..)) = batch.last() else { break };
        (last, report.logs) = (end, report.logs + batch.len());
        for (id, kind, whole) in batch {
            let differences = if whole { compare(app, kind, id).await? } else { vec!["its log has a gap".into()] };
            if !differences.is_empty() {
                damaged.push((kind, whole, Finding { noun: kind.noun(), id, differences, repaired: false }));
            }
        }
    }
    // A tournament is compared with its matches' rows, so those are mended first.
    damaged.sort_by_key(|&(kind, ..)| kind != Kind::Match);
    for (kind, whole, mut finding) in damaged {
        // What is left of a log with a gap knows less than the rows do.
        if repair && whole && rebuild(app, kind, finding.id).await.is_ok() {
            finding.repaired = compare(app, kind, finding.id).await?.is_empty();
        }
        report.findings.push(finding);
    }
    dominion::check::playtests(app, repair, &mut report).await?;
    Ok(report)
}

async fn compare(app: &App, kind: Kind, id: Uuid) -> Result<Vec<String>> {
    let compared = app.snapshot(async |connection| {
        let stream = match streams::resource(connection, kind, id, None).await {
            Err(error) if error.is(&codes::NOT_FOUND) => return Ok(Vec::new()),
            stream => stream?,
        };
        match kind {
            Kind::Tournament => tournaments::check(connection, &stream).await,
            Kind::Match => matches::check(connection, id).await,
            Kind::BellGame => bell::check(connection, id).await,
            Kind::Study => dominion::check::study(connection, &stream).await,
            Kind::SoloSession => solo::check(connection, id).await,
        }
    });
    compared.await.or_else(|error| unreadable(error).map(|difference| vec![difference]))
}

/// Data that cannot be read is a finding, but a database that is away says nothing about its data.
pub(super) fn unreadable(error: Error) -> Result<String> {
    match error.status() {
        503 => Err(error),
        404 => Ok("its row or its log is missing".into()),
        _ => Ok(format!("it cannot be read: {error}")),
    }
}

async fn rebuild(app: &App, kind: Kind, id: Uuid) -> Result<()> {
    app.transact(async |tx| {
        let stream = streams::lock(tx, kind, id).await?;
        match kind {
            Kind::Tournament => tournaments::repair(tx, &stream).await,
            Kind::Match => matches::repair(tx, id).await,
            Kind::BellGame => bell::repair(tx, id).await,
            Kind::Study => dominion::check::repair_study(tx, id).await,
            Kind::SoloSession => solo::repair(tx, id, stream.owner).await,
        }
    })
    .await
}

/// Whether a stream's members are those that its log names. Deleting an account, which may also make an organizer the
/// owner, is in no log.
pub(super) async fn members_agree(
    connection: &mut Connection,
    (stream, owner): (Uuid, Option<Uuid>),
    mut logged: HashMap<Uuid, Role>,
) -> Result<bool> {
    let existing = accounts::usernames(connection, &logged.keys().copied().collect::<Vec<_>>()).await?;
    logged.retain(|account, _| existing.contains_key(account) && Some(*account) != owner);
    let stored = members::list(connection, stream).await?.into_iter().map(|member| (member.account_id, member.role));
    Ok(stored.filter(|&(account, _)| Some(account) != owner).collect::<HashMap<_, _>>() == logged)
}

/// A sentence for each of the named things that does not hold.
pub(super) fn differences<const N: usize>(checks: [(&str, bool); N]) -> Vec<String> {
    checks.iter().filter(|(_, holds)| !holds).map(|(fault, _)| format!("its {fault} from its log")).collect()
}
