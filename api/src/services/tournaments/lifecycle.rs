//! Planning, closing, reopening and deleting a tournament.

use herald_domain::{
    text::Reason,
    tournament::{FormatQuestion, FormatSuggestion, suggest_format},
};
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{
    TournamentView,
    book::{Book, manage},
};
use crate::{
    app::App,
    auth::{self, Action, Caller},
    error::Result,
    services::{Done, IfMatch, Once},
    store::{
        Tx,
        streams::{self, Kind},
    },
};

/// How to close a tournament.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = TournamentClosing)]
pub struct Closing {
    /// Give up the tables that are still playing. Nobody at them scores.
    #[serde(default)]
    pub abandon_tables: bool,
    pub reason: Option<Reason>,
}

pub fn suggest(question: &FormatQuestion) -> Result<FormatSuggestion> {
    Ok(suggest_format(question)?)
}

pub async fn close(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: Uuid,
    closing: Closing,
) -> Result<Done<TournamentView>> {
    let work =
        async |_: &mut Tx, book: &mut Book| Ok(book.state.close(closing.abandon_tables, closing.reason.clone())?);
    manage(app, caller, once, id, work, |book, ()| Ok(TournamentView::of(book))).await
}

pub async fn reopen(app: &App, caller: &Caller, once: &Once, id: Uuid) -> Result<Done<TournamentView>> {
    let work = async |_: &mut Tx, book: &mut Book| Ok(book.state.reopen()?);
    manage(app, caller, once, id, work, |book, ()| Ok(TournamentView::of(book))).await
}

pub async fn delete(app: &App, caller: &Caller, if_match: &IfMatch, id: Uuid) -> Result<()> {
    app.transact(async |tx| {
        if_match.check(auth::lock(tx, caller, Action::Own, Kind::Tournament, id).await?.head)?;
        streams::delete(tx, id).await
    })
    .await
}
