//! Reviewing, calling and overruling verdicts.

use herald_domain::{
    bell::{Call, Command, Game, Overruling, Verdict},
    deck::Seat,
    text::Reason,
};

use super::{
    game::{StoredGame, as_host, read_log},
    log::carry_out,
};
use crate::{auth::BellRight, services::prelude::*, texts::message};

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct VerdictFilter {
    /// Only the close calls, or only the others.
    pub close_call: Option<bool>,
}

/// What the players at a physical table say of a ring.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"call": "due"})))]
pub struct BellCallRequest {
    pub call: Call,
}

/// What a verdict should say instead, and why.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"first": 1, "reason": "The video shows Bo's hand first"})))]
pub struct BellOverrule {
    /// Who was really first: a seat that rang in this contest, in time or not.
    pub first: Option<Seat>,
    /// At a physical table: what the players' call should have been.
    pub call: Option<Call>,
    pub reason: Reason,
}

pub async fn verdicts(
    app: &App,
    caller: &Caller,
    id: BellGameId,
    filter: VerdictFilter,
    paging: &Paging,
) -> Result<Page<Verdict>> {
    let game = read_log(app, caller, id).await?;
    let wanted = |verdict: &Verdict| filter.close_call.is_none_or(|close| close == verdict.evidence.close_call);
    paging.slice(game.state.verdicts().filter(wanted))
}

pub async fn verdict(app: &App, caller: &Caller, id: BellGameId, contest: u32) -> Result<Verdict> {
    find(&read_log(app, caller, id).await?.state, contest)
}

/// Only an overruling can overwrite another, so only overrulings count.
pub fn verdict_version(verdict: &Verdict) -> u64 {
    verdict.overrulings.len() as u64 + 1
}

/// Any player may speak for the table.
pub async fn call(app: &App, caller: &Caller, id: BellGameId, contest: u32, given: BellCallRequest) -> Result<Verdict> {
    app.transact(async |tx| {
        let mut stored = StoredGame::lock(app, tx, caller, BellRight::AnyPlayer, id).await?;
        find(&stored.log.state, contest)?;
        stored.decide(tx, caller, Command::Call { contest, call: given.call }).await?;
        find(&stored.log.state, contest)
    })
    .await
}

pub async fn overrule(
    app: &App,
    caller: &Caller,
    once: &Once,
    if_match: &IfMatch,
    (id, contest): (BellGameId, u32),
    BellOverrule { first, call, reason }: BellOverrule,
) -> Result<Done<Verdict>> {
    let decide = |log: &mut Log<Game>, now| {
        let reviewed = verdict_version(&find(&log.state, contest)?);
        if first.is_none() && call.is_none() {
            return Err(Error::invalid("/first", message!("detail.bell.overrule")));
        }
        let (player_id, account_id) = (caller.holder(id.into()), caller.actor().account_id().map(Uuid::from));
        let overruling = Overruling { first, call, reason: reason.clone(), player_id, account_id, at: now };
        if carry_out(log, caller.actor(), now, Command::Overrule { contest, overruling })? {
            if_match.require(reviewed)?;
        }
        Ok(Some(reason.clone()))
    };
    as_host(app, caller, once, id, decide, async |_: &mut Tx, stored: &StoredGame| find(&stored.log.state, contest))
        .await
}

fn find(game: &Game, contest: u32) -> Result<Verdict> {
    game.verdict(contest).map_err(|_| Error::not_found("verdict"))
}
