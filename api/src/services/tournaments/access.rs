//! Reading a tournament, and an organizer's command on one.

use herald_domain::tournament::Tournament;

use super::log::{LockedTournament, TournamentLog};
use crate::{services::prelude::*, shared_body::SharedBody, streams::Command};

pub async fn open(app: &App, caller: &Caller, action: Action, id: TournamentId) -> Result<Reading<Tournament>> {
    app.streams.read(caller, action, id).await
}

/// For a pass, of which a whole hall is loaded at once. See `Streams::read_followed`.
pub async fn open_followed(
    app: &App,
    caller: &Caller,
    action: Action,
    id: TournamentId,
) -> Result<Reading<Tournament>> {
    app.streams.read_followed(caller, action, id).await
}

/// Makes an answer from the tournament, for a caller who may read it.
pub(super) async fn read<T: Send + 'static>(
    app: &App,
    caller: &Caller,
    id: TournamentId,
    answer: impl FnOnce(&TournamentLog) -> Result<T> + Send + 'static,
) -> Result<T> {
    open(app, caller, Action::Read, id).await?.compute(answer).await
}

/// An answer that is the same for all readers, written as JSON once for each version. See `Streams::view`.
pub(super) async fn shared_json<T: Serialize>(
    app: &App,
    tournament: &Reading<Tournament>,
    name: String,
    moment: Option<u32>,
    answer: impl FnOnce(&TournamentLog) -> Result<T> + Send + 'static,
) -> Result<Versioned<SharedBody>> {
    let build = async || tournament.compute(|log| Ok(serde_json::to_vec(&answer(log)?)?.into())).await;
    Ok(Versioned { version: tournament.version, value: app.streams.view(tournament, name, moment, build).await? })
}

/// `decide` works on the locked tournament, and `answer` reads it once that is stored.
pub(super) async fn manage<K, T: Serialize>(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: TournamentId,
    decide: impl AsyncFnMut(&mut Tx, &mut LockedTournament) -> Result<K>,
    answer: impl Fn(&TournamentLog, K) -> Result<T>,
) -> Result<Done<T>> {
    app.streams.change(Command { caller, action: Action::Manage, once, id }, decide, answer).await
}
