//! Loading, storing and reading solo sessions.

use herald_domain::solo::{Event, Record};
use uuid::Uuid;

use super::{SoloMove, SoloSession, SoloSessionSummary};
use crate::{
    app::App,
    auth::{self, Action, Caller},
    clock::Time,
    error::{Error, Result, codes},
    services::{IfMatch, Page, Paging},
    store::{
        Connection, Tx, log,
        solo::sessions,
        streams::{self, Kind},
    },
};

/// A session as its log has it.
pub(super) struct Session {
    pub id: Uuid,
    pub started_at: Time,
    /// The number of events.
    pub version: u64,
    /// How many the log holds, undone ones included.
    pub happenings: usize,
    pub record: Record,
}

impl Session {
    pub fn of(id: Uuid, started_at: Time, events: Vec<Event>) -> Result<Self> {
        let version = events.len() as u64;
        let count = |event: &Event| if let Event::Moved(made) = event { made.happenings.len() } else { 0 };
        let happenings = events.iter().map(count).sum();
        let record = Record::resolve(events).ok_or_else(|| Error::internal(format!("the log of {id} has no start")))?;
        Ok(Self { id, started_at, version, happenings, record })
    }

    pub async fn load(connection: &mut Connection, id: Uuid) -> Result<Self> {
        let events = log::read::<Event>(connection, id).await?;
        let started_at = events.first().ok_or_else(|| Error::not_found(Kind::SoloSession.noun()))?.at;
        Self::of(id, started_at, events.into_iter().map(|logged| logged.event).collect())
    }

    async fn read(app: &App, caller: &Caller, id: Uuid) -> Result<Self> {
        let connection = &mut *app.connection().await?;
        auth::access(connection, caller, Action::Read, Kind::SoloSession, id).await?;
        Self::load(connection, id).await
    }

    /// Locks a session that can still change.
    pub async fn open(tx: &mut Tx, caller: &Caller, id: Uuid, if_match: &IfMatch) -> Result<Self> {
        if_match.check(auth::lock(tx, caller, Action::Report, Kind::SoloSession, id).await?.head)?;
        let session = Self::load(tx, id).await?;
        if session.record.playtest_id.is_some() {
            let detail = "This session has been logged as a playtest. Edit the playtest instead.";
            return Err(Error::new(&codes::solo::SOLO_SESSION_FINISHED, detail));
        }
        Ok(session)
    }

    pub async fn append(mut self, tx: &mut Tx, caller: &Caller, event: Event) -> Result<SoloSession> {
        self.record.apply(event.clone());
        self.version += 1;
        self.store(tx, caller, event).await
    }

    /// Writes the session's newest event, and its row in the list.
    pub async fn store(self, tx: &mut Tx, caller: &Caller, newest: Event) -> Result<SoloSession> {
        log::append(tx, self.id, caller.actor(), &[newest]).await?;
        let view = self.view()?;
        sessions::save(tx, self.id, caller.account(Action::Report)?, &view.summary).await?;
        Ok(view)
    }
}

pub async fn get_session(app: &App, caller: &Caller, id: Uuid) -> Result<SoloSession> {
    Session::read(app, caller, id).await?.view()
}

/// Both from one reading of the log, so that they agree.
pub async fn get_session_and_moves(app: &App, caller: &Caller, id: Uuid) -> Result<(SoloSession, Vec<SoloMove>)> {
    let session = Session::read(app, caller, id).await?;
    Ok((session.view()?, session.record.moves.iter().enumerate().map(SoloMove::of).collect()))
}

pub async fn list_moves(app: &App, caller: &Caller, id: Uuid, paging: &Paging) -> Result<Page<SoloMove>> {
    let session = Session::read(app, caller, id).await?;
    paging.slice(session.record.moves.iter().enumerate().map(SoloMove::of))
}

pub async fn list_sessions(app: &App, caller: &Caller, paging: &Paging) -> Result<Page<SoloSessionSummary>> {
    let owner = caller.account(Action::Read)?;
    let found = sessions::list(&mut *app.connection().await?, owner, paging.after()?, paging.fetch()).await?;
    paging.page(found, |summary: &SoloSessionSummary| summary.id)
}

pub async fn delete_session(app: &App, caller: &Caller, id: Uuid, if_match: &IfMatch) -> Result<()> {
    app.transact(async |tx| {
        if_match.check(auth::lock(tx, caller, Action::Report, Kind::SoloSession, id).await?.head)?;
        streams::delete(tx, id).await
    })
    .await
}
