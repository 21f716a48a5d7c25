//! A solo session's log, and its row in the list.

use chrono::SubsecRound;
use herald_domain::solo::{Event, Record};

use super::view::{SoloSession, SoloSessionSummary};
use crate::{
    services::prelude::*,
    store::solo::sessions,
    streams::{Aggregate, Change, check::differences},
};

#[derive(Clone)]
pub struct Session {
    pub(super) record: Record,
    pub(super) started_at: Time,
    /// How many the log holds, undone ones included.
    pub(super) happenings: usize,
}

impl Aggregate for Session {
    const KIND: Kind = Kind::SoloSession;
    type Id = SoloSessionId;
    type Event = Event;
    type Rows = ();
    type Summary = ();

    fn start(first: &Event, at: Time) -> Result<Self> {
        let record = Record::resolve([first.clone()]).ok_or_else(|| Error::internal("it has no start"))?;
        Ok(Self { record, started_at: at.trunc_subsecs(0), happenings: 0 })
    }

    fn apply(&mut self, event: &Event, _: Time) -> Result<()> {
        if let Event::Moved(made) = event {
            self.happenings += made.happenings.len();
        }
        self.record.apply(event.clone());
        Ok(())
    }

    fn summarize(_: &Log<Self>) {}

    async fn project(tx: &mut Tx, changes: &[Change<'_, Self>]) -> Result<()> {
        for Change { log, .. } in changes {
            sessions::save(tx, log.id, &log.view()?.summary).await?;
        }
        Ok(())
    }

    async fn compare(connection: &mut Connection, log: &Log<Self>, _: &Resource) -> Result<Vec<String>> {
        let listed: Option<SoloSessionSummary> = sessions::find(connection, log.id).await?;
        Ok(differences([("summary differs", listed == Some(log.view()?.summary))]))
    }
}

impl Log<Session> {
    pub(super) fn view(&self) -> Result<SoloSession> {
        SoloSession::of(self.id, self.version, self.state.started_at, &self.state.record)
    }
}
