//! Changing, reading and deleting solo sessions.

use std::sync::Arc;

use herald_domain::solo::Event;

use super::{
    log::Session,
    view::{SoloMove, SoloSession, SoloSessionSummary, SoloStatus},
};
use crate::{
    services::prelude::*,
    store::solo::sessions,
    streams::{Command, Locked},
};

/// A session with the moves that stand, from one reading of its log.
#[derive(Serialize)]
pub struct SessionAndMoves {
    pub game: SoloSession,
    pub moves: Vec<SoloMove>,
}

/// Adds the event that `decide` makes to a session that can still change.
pub(super) async fn change<K, T: Serialize>(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: SoloSessionId,
    if_match: &IfMatch,
    decide: impl AsyncFn(&mut Tx, &Log<Session>) -> Result<(Event, K)>,
    answer: impl Fn(SoloSession, K) -> T,
) -> Result<Done<T>> {
    let work = async |tx: &mut Tx, Locked { log, .. }: &mut Locked<Session>| {
        if_match.check(log.version)?;
        if log.state.record.playtest_id.is_some() {
            let detail = "This session has been logged as a playtest. Edit the playtest instead.";
            return Err(Error::new(&codes::solo::SOLO_SESSION_FINISHED, detail));
        }
        let (event, decided) = decide(tx, log).await?;
        log.push(caller.actor(), tx.now, event).map(|()| decided)
    };
    let command = Command { caller, action: Action::Report, once, id };
    app.streams.change(command, work, |log, decided| Ok(answer(log.view()?, decided))).await
}

async fn read(app: &App, caller: &Caller, id: SoloSessionId) -> Result<Arc<Log<Session>>> {
    Ok(app.streams.read(caller, Action::Read, id).await?.log)
}

pub async fn get_session(app: &App, caller: &Caller, id: SoloSessionId) -> Result<SoloSession> {
    read(app, caller, id).await?.view()
}

pub async fn get_session_and_moves(app: &App, caller: &Caller, id: SoloSessionId) -> Result<SessionAndMoves> {
    let log = read(app, caller, id).await?;
    Ok(SessionAndMoves {
        game: log.view()?,
        moves: log.state.record.moves.iter().enumerate().map(SoloMove::of).collect(),
    })
}

pub async fn list_moves(app: &App, caller: &Caller, id: SoloSessionId, paging: &Paging) -> Result<Page<SoloMove>> {
    paging.slice(read(app, caller, id).await?.state.record.moves.iter().enumerate().map(SoloMove::of))
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SoloSessionFilter {
    /// Only sessions with this status.
    #[param(inline)]
    pub status: Option<SoloStatus>,
}

pub async fn list_sessions(
    app: &App,
    caller: &Caller,
    status: Option<SoloStatus>,
    paging: &Paging,
) -> Result<Page<SoloSessionSummary>> {
    let owner = caller.account(Action::Read)?;
    let found = sessions::list(&mut *app.connection().await?, owner, status, paging.after()?, paging.fetch()).await?;
    paging.page(found, |summary: &SoloSessionSummary| summary.id)
}

pub async fn delete_session(app: &App, caller: &Caller, id: SoloSessionId, if_match: &IfMatch) -> Result<()> {
    app.transact(async |tx| {
        if_match.check(streams::lock(tx, caller, Action::Report, Kind::SoloSession, id.into()).await?.head)?;
        store::streams::delete(tx, id.into()).await
    })
    .await
}
