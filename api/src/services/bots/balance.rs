//! Balance reports on an account's rule versions.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use herald_domain::{
    engine,
    par::{self, Survey},
    solo::{RuleChanges, Rules},
    text::Name,
};
use serde_json::Value;

use super::{
    run::{draw_seed, refusal},
    slices,
};
use crate::{
    services::{
        prelude::*,
        quotas::{self, Quota},
        solo,
    },
    store::{
        bots::{
            Status,
            reports::{self, Stored},
        },
        jobs::{self, BalanceSurvey, Progress},
    },
    texts::message,
};

const NOUN: &str = "balance report";
const DEFAULT_MINUTES: u32 = 20;
const MOST_MINUTES: u32 = 60;

/// What to report on.
#[derive(Debug, Deserialize, ToSchema)]
#[schema(as = DominionBalanceRequest)]
#[serde(deny_unknown_fields)]
pub struct BalanceRequest {
    /// A rule version: one of the designer's, or one of yours.
    pub rules: Name,
    /// Changes to try on top of it.
    #[serde(default)]
    pub changes: RuleChanges,
    /// A second version, which is tried on the same kingdoms.
    pub beside: Option<TriedVersion>,
    /// The budget, which two versions share. More minutes search more kingdoms.
    #[schema(minimum = 1, maximum = 60, default = 20)]
    pub cpu_minutes: Option<u32>,
    /// The same request with the same seed gives the same findings. Without one, a seed is drawn.
    pub seed: Option<u64>,
}

/// A rule version, with any changes on top of it.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = DominionTriedVersion)]
#[serde(deny_unknown_fields)]
pub struct TriedVersion {
    pub rules: Name,
    #[serde(default)]
    pub changes: RuleChanges,
}

/// What a balance report was asked and given.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = DominionBalanceTerms)]
pub struct Terms {
    pub created_at: DateTime<Utc>,
    /// One or two, as they were named then.
    pub versions: Vec<TriedVersion>,
    pub cpu_minutes: u32,
    /// Those minutes in plain turns.
    pub budget: u64,
    pub seed: u64,
    /// The engine's version.
    pub engine: u32,
}

/// A balance report.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = DominionBalanceReport)]
pub struct BalanceReport {
    pub id: ReportId,
    pub status: Status,
    /// From 0 to 1.
    pub progress: f64,
    #[serde(flatten)]
    pub terms: Terms,
    /// Once it is done, and never in a list.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<par::BalanceReport>)]
    pub findings: Option<Value>,
}

impl BalanceReport {
    fn of(Stored { id, terms, status, progress }: Stored<Terms>, findings: Option<Value>) -> Self {
        Self { id, status, progress, terms, findings }
    }
}

pub async fn start(app: &App, caller: &Caller, once: &Once, request: BalanceRequest) -> Result<Done<BalanceReport>> {
    let account_id = caller.account(Action::Manage)?;
    let cpu_minutes = request.cpu_minutes.unwrap_or(DEFAULT_MINUTES);
    if !(1..=MOST_MINUTES).contains(&cpu_minutes) {
        return Err(Error::invalid("/cpu_minutes", message!("detail.bots.minutes", most = MOST_MINUTES)));
    }
    let first = TriedVersion { rules: request.rules, changes: request.changes };
    let tried: Vec<_> = [first].into_iter().chain(request.beside).collect();
    let (seed, engine) = (request.seed.unwrap_or_else(|| draw_seed(app)), engine::VERSION);
    let budget = app.settings.search_budget * u64::from(cpu_minutes);
    let mut versions = Vec::new();
    for (version, at) in tried.iter().zip(["", "/beside"]) {
        let pointer = format!("{at}/rules");
        let base = solo::rules_named(&mut *app.connection().await?, Some(account_id), &version.rules, &pointer).await?;
        versions.push(solo::changed_rules(base.rules, &version.changes, &format!("{at}/changes"))?);
    }
    let check = move || Survey::new(&versions, seed, budget).check(&versions).map(|()| versions);
    let versions: Vec<Rules> = app.compute(check).await?.map_err(refusal)?;
    app.once(once, async |tx| {
        store::accounts::lock(tx, account_id).await?;
        quotas::take(app, tx, Quota::UnfinishedBalanceReports, account_id.into(), 1).await?;
        quotas::take(app, tx, Quota::BalanceReports, account_id.into(), 1).await?;
        let (id, created_at) = (new_id(), tx.now);
        let terms = Terms { created_at, versions: tried.clone(), cpu_minutes, budget, seed, engine };
        reports::insert(tx, id, account_id, &terms).await?;
        let job = BalanceSurvey { id, account_id, engine, versions: versions.clone(), seed, budget };
        jobs::schedule(tx, &[job], created_at).await?;
        Ok(BalanceReport { id, status: Status::Queued, progress: 0.0, terms, findings: None })
    })
    .await
}

pub async fn list(app: &App, caller: &Caller, paging: &Paging) -> Result<Page<BalanceReport>> {
    let (owner, connection) = (caller.account(Action::Read)?, &mut *app.connection().await?);
    let stored = reports::newest_first(connection, owner, paging.after()?, paging.fetch()).await?;
    paging.page(stored.into_iter().map(|stored| BalanceReport::of(stored, None)).collect(), |last| last.id)
}

pub async fn get(app: &App, caller: &Caller, id: ReportId) -> Result<BalanceReport> {
    let owner = caller.account(Action::Read)?;
    let found = reports::find(&mut *app.connection().await?, owner, id).await?;
    found.map(|(stored, findings)| BalanceReport::of(stored, findings)).ok_or_else(|| Error::not_found(NOUN))
}

/// Its job stops after the slice in hand.
pub async fn delete(app: &App, caller: &Caller, id: ReportId) -> Result<()> {
    let owner = caller.account(Action::Manage)?;
    let was_there = app.transact(async |tx| reports::delete(tx, owner, id).await).await?;
    if was_there { Ok(()) } else { Err(Error::not_found(NOUN)) }
}

pub async fn survey(app: &App, job: BalanceSurvey, progress: &Progress) -> Result<()> {
    let BalanceSurvey { id, engine, versions, seed, budget, .. } = job;
    let versions = Arc::new(versions);
    let own = Arc::clone(&versions);
    let step = move |survey: &mut Survey| survey.step(&own).map_err(Error::internal);
    let show = async |survey: &Survey| {
        reports::note(&mut *app.connection().await?, id, Status::Running, survey.progress(&versions), None).await
    };
    let findings = slices::run(app, progress, engine, || Survey::new(&versions, seed, budget), step, show).await?;
    let (status, progress) = if findings.is_some() { (Status::Done, 1.0) } else { (Status::Failed, 0.0) };
    reports::note(&mut *app.connection().await?, id, status, progress, findings.as_ref()).await.map(drop)
}
