//! Draws a page of one event from its board.

use std::collections::HashMap;

use herald_domain::tournament::Tournament;
use minijinja::{HtmlEscape, Value, context};
use uuid::Uuid;

use crate::{
    auth::{Action, Rights},
    error::Result,
    pages::{
        Html,
        page::{Frame, Page},
    },
    services::tournaments::{self, Board, Focus},
    shared_body::SharedBody,
    streams::{Log, Reading},
};

/// An event as one reader asks for it.
pub struct EventPage<'a> {
    page: &'a Page,
    pub tournament: Reading<Tournament>,
    pub can: Rights,
    focus: Focus,
}

impl<'a> EventPage<'a> {
    /// For a reader who may do `action`. Anything but reading takes signing in.
    pub async fn open(page: &'a Page, action: Action, id: Uuid, focus: Focus) -> Result<Self> {
        if action != Action::Read {
            page.signed_in()?;
        }
        let tournament = tournaments::open(&page.app, &page.caller, action, id.into()).await?;
        Ok(Self { page, can: Rights::of(&page.caller, &tournament.access), tournament, focus })
    }

    /// For a page that shows something that the event's log does not hold.
    pub async fn render(&self, name: &str, more: Value) -> Html {
        Ok(self.page.respond(self.draw(self.page.frame(), name, None, more).await?))
    }

    /// For a page that follows from the event's log, so that readers share it.
    pub async fn render_shared(&self, name: &str, more: impl AsyncFnOnce() -> Result<Value>) -> Html {
        let has_clock = matches!(name, "desk" | "projector");
        let seconds_left = self.focus.seconds_left(&self.tournament, self.page.app.now()).filter(|_| has_clock);
        let draw = async |frame| self.draw(frame, name, seconds_left, more().await?).await;
        self.page.render_shared(&self.tournament, self.can, seconds_left, draw).await
    }

    async fn draw(&self, frame: Frame, name: &str, seconds_left: Option<u32>, more: Value) -> Result<SharedBody> {
        let (template, &Self { can, focus, .. }) = (format!("events/{name}.html"), self);
        let draw = move |tournament: &Log<Tournament>| {
            let board = || board(tournament, focus);
            // Nearly everyone looks at the default focus, and the others are too many to keep.
            let board = if focus == Focus::default() { tournament.memo.get((), board) } else { board() }?;
            frame.draw(&template, context! { ..context! { can, seconds_left }, ..more, ..board })
        };
        self.tournament.compute(draw).await
    }
}

/// The board, with `labels`: each entrant's label as HTML.
fn board(tournament: &Log<Tournament>, focus: Focus) -> Result<Value> {
    let board = Board::of(tournament, focus)?;
    let label =
        |id: Uuid| Ok((id.to_string(), Value::from_safe_string(HtmlEscape(&tournament.label(id)?).to_string())));
    let labels = board.event.entrants.iter().map(|entrant| label(entrant.id)).collect::<Result<HashMap<_, _>>>()?;
    Ok(context! { labels => Value::from(labels), ..Value::from_serialize(&board) })
}
