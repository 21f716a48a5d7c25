//! Compares everything that is derived with what it is derived from, and builds it again where they differ.

use herald_domain::{bell::Game, rebellion::Match, tournament::Tournament};

pub use super::findings::{Finding, Report};
use super::{dominion, dominion_games::PlayedGame, findings::unreadable, seasons::Season, solo::Session};
use crate::{services::prelude::*, store::streams, streams::check};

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
    // A tournament is compared with its matches' rows and a season with its tournaments', so those are mended first.
    damaged.sort_by_key(|&(kind, ..)| (kind != Kind::Match, kind == Kind::Season));
    for (kind, whole, mut finding) in damaged {
        // What is left of a log with a gap knows less than the rows do.
        if repair && whole {
            match rebuild(app, kind, finding.id).await {
                Ok(()) => finding.repaired = compare(app, kind, finding.id).await?.is_empty(),
                Err(error) => finding.differences.push(format!("its repair failed: {error}")),
            }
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
            Kind::Tournament => check::compare::<Tournament>(connection, &stream).await,
            Kind::Season => check::compare::<Season>(connection, &stream).await,
            Kind::Match => check::compare::<Match>(connection, &stream).await,
            Kind::BellGame => check::compare::<Game>(connection, &stream).await,
            Kind::Study => dominion::check::study(connection, &stream).await,
            Kind::SoloSession => check::compare::<Session>(connection, &stream).await,
            Kind::DominionGame => check::compare::<PlayedGame>(connection, &stream).await,
        }
    });
    compared.await.or_else(|error| unreadable(error).map(|difference| vec![difference]))
}

async fn rebuild(app: &App, kind: Kind, id: Uuid) -> Result<()> {
    app.transact(async |tx| {
        let stream = streams::lock(tx, kind, id, None).await?;
        match kind {
            Kind::Tournament => check::repair::<Tournament>(tx, &stream).await,
            Kind::Season => check::repair::<Season>(tx, &stream).await,
            Kind::Match => check::repair::<Match>(tx, &stream).await,
            Kind::BellGame => check::repair::<Game>(tx, &stream).await,
            Kind::Study => dominion::check::repair_study(tx, id.into()).await,
            Kind::SoloSession => check::repair::<Session>(tx, &stream).await,
            Kind::DominionGame => check::repair::<PlayedGame>(tx, &stream).await,
        }
    })
    .await
}
