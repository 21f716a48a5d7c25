//! Checking in, dropping, returning and being disqualified.

use herald_domain::{
    text::Reason,
    tournament::{EntrantStatus, Refusal},
};

use super::{access::manage, games, log::LockedTournament, overview::EntrantView};
use crate::{
    services::{games::Order, prelude::*},
    store::credentials,
    streams::Command,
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
    (id, entrant): (TournamentId, Uuid),
) -> Result<Done<EntrantView>> {
    for_oneself(app, caller, once, (id, entrant), Action::Admit, async |_, tournament| {
        let mut details = tournament.state.entrant(entrant)?.details.clone();
        // An event that runs itself has no staff to ask.
        let state = &tournament.state;
        let is_open = state.rounds().is_empty() || (state.settings().autopilot.is_some() && state.takes_newcomers());
        if !details.checked_in && caller.holder(id.into()).is_some() && !is_open {
            return Err(Refusal::EntryClosed("play has begun, so ask the staff to check you in".into()).into());
        }
        details.checked_in = true;
        Ok(tournament.state.edit_entrant(entrant, details)?)
    })
    .await
}

pub async fn drop_entrant(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, entrant): (TournamentId, Uuid),
    departure: Departure,
) -> Result<Done<EntrantView>> {
    for_oneself(app, caller, once, (id, entrant), Action::Manage, async |tx, tournament| {
        tournament.state.drop_entrant(entrant, departure.reason.clone())?;
        if departure.after_round { Ok(()) } else { tell_table(tx, caller, tournament, entrant, Order::Remove).await }
    })
    .await
}

pub async fn disqualify(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, entrant): (TournamentId, Uuid),
    disqualification: Disqualification,
) -> Result<Done<EntrantView>> {
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        tournament.state.disqualify(entrant, disqualification.reason.clone())?;
        credentials::revoke_seat_token(tx, id.into(), entrant).await?;
        tell_table(tx, caller, tournament, entrant, Order::Remove).await
    };
    manage(app, caller, once, id, work, |tournament, ()| EntrantView::find(tournament, entrant)).await
}

pub async fn admit_entrant(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, entrant): (TournamentId, Uuid),
    remark: Remark,
) -> Result<Done<EntrantView>> {
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        let was_active = tournament.state.entrant(entrant)?.status == EntrantStatus::Active;
        tournament.state.admit(entrant, remark.reason.clone())?;
        if was_active { Ok(()) } else { tell_table(tx, caller, tournament, entrant, Order::Return).await }
    };
    manage(app, caller, once, id, work, |tournament, ()| EntrantView::find(tournament, entrant)).await
}

/// A command that staff who may do `for_anyone` run for anyone, and a player for themselves.
async fn for_oneself(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, entrant): (TournamentId, Uuid),
    for_anyone: Action,
    work: impl AsyncFnMut(&mut Tx, &mut LockedTournament) -> Result<()>,
) -> Result<Done<EntrantView>> {
    let command = Command { caller, action: for_anyone.or_as_entrant(caller, id.into(), entrant), once, id };
    app.streams.change(command, work, |tournament, ()| EntrantView::find(tournament, entrant)).await
}

/// Only the latest round counts: an earlier table without a result is being corrected, not played.
async fn tell_table(
    tx: &mut Tx,
    caller: &Caller,
    tournament: &mut LockedTournament,
    entrant: Uuid,
    order: fn(Uuid) -> Order,
) -> Result<()> {
    let Some(round) = tournament.state.rounds().last() else { return Ok(()) };
    let Some(table) = round.table_of(entrant).filter(|table| table.is_playing()) else { return Ok(()) };
    let table = table.seating.match_id;
    games::order(tx, caller.actor(), &mut tournament.state, &[table], order(entrant)).await
}
