//! What is done at a tournament's Bell table besides playing: arriving, and entering and confirming its result.

use herald_domain::{
    bell::{Command, EnteredResult, Game, TableCommand},
    text::Reason,
};

use super::{
    game::{BellGame, StoredGame},
    log::{carry_out, own_player},
};
use crate::{
    auth::{self, AtTable, OpenTo},
    services::{prelude::*, tournaments},
    texts::message,
};

/// Enters a result, and gives the reason that came with it. A repeat needs no `If-Match`, so that a retry always passes.
pub(super) fn enter(
    log: &mut Log<Game>,
    caller: &Caller,
    if_match: &IfMatch,
    now: Time,
    result: EnteredResult,
    reason: Option<Reason>,
) -> Result<Option<Reason>> {
    let (version, is_correction) = (log.version, log.state.status().is_over());
    let command = TableCommand::Enter { result, by: caller.holder(log.root), reason: reason.clone() };
    if !carry_out(log, caller.actor(), now, Command::Table(command))? {
        return Ok(None);
    }
    if is_correction {
        if_match.require(version)?;
        reason.map(Some).ok_or_else(|| Error::new(&codes::MISSING_FIELD, message!("detail.table.reason")).at("/reason"))
    } else {
        if_match.check(version).map(|()| reason)
    }
}

/// Gives the game's version after it.
pub async fn enter_result(
    app: &App,
    caller: &Caller,
    if_match: &IfMatch,
    id: BellGameId,
    result: EnteredResult,
    reason: Option<Reason>,
) -> Result<u64> {
    let decide = |log: &mut Log<Game>, now| enter(log, caller, if_match, now, result.clone(), reason.clone());
    let version = async |_: &mut Tx, game: &Reading<Game>| Ok(game.version);
    as_reporter(app, caller, Once::NONE, id, decide, version).await?.fresh()
}

pub async fn confirm(app: &App, caller: &Caller, once: &Once, id: BellGameId, version: u32) -> Result<Done<BellGame>> {
    let decide = |log: &mut Log<Game>, now| {
        let command = TableCommand::Confirm { version, by: caller.holder(log.root) };
        carry_out(log, caller.actor(), now, Command::Table(command)).map(|_| None)
    };
    let show = async |tx: &mut Tx, game: &Reading<Game>| {
        let stored = StoredGame::of(tx, game).await?;
        stored.show(tx, false).await
    };
    as_reporter(app, caller, once, id, decide, show).await
}

async fn as_reporter<T: Serialize>(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: BellGameId,
    decide: impl Fn(&mut Log<Game>, Time) -> Result<Option<Reason>>,
    answer: impl AsyncFnMut(&mut Tx, &Reading<Game>) -> Result<T>,
) -> Result<Done<T>> {
    let authorize = async |tx: &mut Tx, log: &Log<Game>, access: &Resource| {
        let caller_sits_there = own_player(caller, log).is_some();
        let players_may_report = caller_sits_there && tournaments::lets_players_report(tx, log).await?;
        let table = AtTable { caller_sits_there, is_online: false, players_may_report };
        auth::authorize_at_table(caller, OpenTo::Reporters, access, &table)
    };
    let command = streams::Command { caller, action: OpenTo::Reporters.action(caller), once, id };
    tournaments::play(app, command, authorize, async |log: &mut Log<Game>, now| decide(log, now), answer).await
}

/// Notes that a player has opened their seat, unless that is known.
pub(super) async fn arrive(app: &App, caller: &Caller, game: &Log<Game>, player: Uuid) -> Result<()> {
    let command = TableCommand::Arrive(player);
    match game.state.decide(Command::Table(command.clone()))? {
        Some(_) => give(app, caller.actor(), game.id.into(), command).await,
        None => Ok(()),
    }
}

/// Its players may all have left since time was called, or its instance may have stopped.
pub async fn closing_due(app: &App, id: BellGameId) -> Result<()> {
    give(app, Actor::Herald, id, TableCommand::CloseContest).await
}

async fn give(app: &App, actor: Actor, id: BellGameId, command: TableCommand) -> Result<()> {
    let request = streams::Command { caller: &Caller::Herald, action: Action::Manage, once: Once::NONE, id };
    let decide =
        async |log: &mut Log<Game>, now| carry_out(log, actor, now, Command::Table(command.clone())).map(|_| None);
    tournaments::play(app, request, async |_, _, _| Ok(()), decide, async |_, _| Ok(())).await.map(drop)
}
