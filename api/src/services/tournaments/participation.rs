//! Checking in, dropping, returning and being disqualified.

use herald_domain::{text::Reason, tournament::Refusal};
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{
    EntrantView,
    book::{Book, manage},
    tables,
};
use crate::{
    app::App,
    auth::{Action, Caller},
    error::Result,
    services::{Done, Once, matches},
    store::{Tx, credentials},
};

/// Why something is done, for the audit log.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = TournamentRemark)]
pub struct Remark {
    pub reason: Option<Reason>,
}

/// How an entrant leaves.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = EntrantDeparture)]
pub struct Departure {
    /// Play out the current table first. Without it, the entrant resigns from a match that is under way.
    #[serde(default)]
    pub after_round: bool,
    pub reason: Option<Reason>,
}

/// Why an entrant is disqualified.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Disqualification {
    pub reason: Reason,
}

pub async fn check_in(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, entrant): (Uuid, Uuid),
) -> Result<Done<EntrantView>> {
    for_oneself(app, caller, once, (id, entrant), async |_, book| {
        let mut details = book.state.entrant(entrant)?.details.clone();
        if !details.checked_in && caller.holder(id).is_some() && !book.state.rounds().is_empty() {
            return Err(Refusal::EntryClosed("play has begun, so ask the staff to check you in".into()).into());
        }
        details.checked_in = true;
        Ok(book.state.edit_entrant(entrant, details)?)
    })
    .await
}

pub async fn drop_entrant(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, entrant): (Uuid, Uuid),
    departure: Departure,
) -> Result<Done<EntrantView>> {
    for_oneself(app, caller, once, (id, entrant), async |tx, book| {
        book.state.drop_entrant(entrant, departure.reason.clone())?;
        if departure.after_round { Ok(()) } else { resign(tx, caller, book, entrant).await }
    })
    .await
}

pub async fn disqualify(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, entrant): (Uuid, Uuid),
    disqualification: Disqualification,
) -> Result<Done<EntrantView>> {
    let work = async |tx: &mut Tx, book: &mut Book| {
        book.state.disqualify(entrant, disqualification.reason.clone())?;
        credentials::revoke_seat_token(tx, id, entrant).await?;
        resign(tx, caller, book, entrant).await
    };
    manage(app, caller, once, id, work, |book, ()| EntrantView::find(book, entrant)).await
}

pub async fn admit(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, entrant): (Uuid, Uuid),
    remark: Remark,
) -> Result<Done<EntrantView>> {
    let work = async |_: &mut Tx, book: &mut Book| Ok(book.state.admit(entrant, remark.reason.clone())?);
    manage(app, caller, once, id, work, |book, ()| EntrantView::find(book, entrant)).await
}

/// A command that organizers may run for anyone, and a player for themselves.
async fn for_oneself(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, entrant): (Uuid, Uuid),
    mut work: impl AsyncFnMut(&mut Tx, &mut Book) -> Result<()>,
) -> Result<Done<EntrantView>> {
    let action = if caller.holder(id) == Some(entrant) { Action::Play } else { Action::Manage };
    app.once(once, async |tx| {
        let mut book = Book::lock(tx, caller, action, id).await?;
        work(tx, &mut book).await?;
        EntrantView::find(&book.save(tx, caller.actor()).await?, entrant)
    })
    .await
}

/// Only the latest round counts: an earlier table without a result is being corrected, not played.
async fn resign(tx: &mut Tx, caller: &Caller, book: &mut Book, entrant: Uuid) -> Result<()> {
    let table = book.state.rounds().last().and_then(|round| round.table_of(entrant));
    let Some(table) = table.filter(|table| table.is_playing()) else { return Ok(()) };
    let outcome = matches::resign_entrant(tx, caller.actor(), table.seating.match_id, entrant).await?;
    tables::record(book, &outcome, None)
}
