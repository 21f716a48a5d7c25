//! A command at one table of any game. If it changes the table's outcome, its tournament is handed that.

use std::sync::Arc;

use herald_domain::{text::Reason, tournament::Tournament};

use super::games;
use crate::{
    services::{
        games::{Table, TableOutcome},
        prelude::*,
    },
    streams::Command,
};

/// A command that has been decided, and not stored.
struct Decided<A: Table> {
    /// The version that it was decided on.
    on: (Time, u64),
    log: Log<A>,
    reason: Option<Reason>,
    /// Set if seats, placings or a player's report have changed, and there is a tournament to tell.
    outcome: Option<TableOutcome>,
}

/// A tournament is locked before its tables, and most commands do not concern it. So a command is first decided on the
/// cached state, which says whether it does, and that decision stands if the table is found unchanged under its lock.
///
/// `decide` gives the reason that came with the command. It may run before `authorize`, so it must store nothing.
pub async fn play<A: Table, T: Serialize>(
    app: &App,
    command @ Command { caller, action, once, id }: Command<'_, A::Id>,
    authorize: impl AsyncFn(&mut Tx, &Log<A>, &Resource) -> Result<()>,
    decide: impl AsyncFn(&mut Log<A>, Time) -> Result<Option<Reason>>,
    mut answer: impl AsyncFnMut(&mut Tx, &Reading<A>) -> Result<T>,
) -> Result<Done<T>> {
    let decide_on = async |known: Arc<Log<A>>, now| {
        let (on, before, mut log) = ((known.created_at, known.version), A::outcome(&known), known.edit());
        let reason = decide(&mut log, now).await?;
        let outcome = Some(A::outcome(&log)).filter(|after| log.parent().is_some() && after.is_news_after(&before));
        Ok::<_, Error>(Decided { on, log, reason, outcome })
    };
    // A refusal is left for the transaction to give, where a retry finds its first answer instead.
    let mut early = match known_table(app, command).await? {
        Some(known) => decide_on(known, app.now()).await.ok(),
        None => None,
    };
    let mut tournament_id = early.as_ref().filter(|early| early.outcome.is_some()).map(|early| early.log.root);
    let queue_for = tournament_id;
    let work = async |tx: &mut Tx| {
        let (tournament, access) = streams::lock_table(tx, caller, action, tournament_id, A::KIND, id.into()).await?;
        let current = app.streams.load_locked::<A>(tx, &access).await?;
        authorize(tx, &current, &access).await?;
        if let Some((tournament, account)) = current.parent().zip(caller.actor().account_id()) {
            app.streams.note_let_in(tournament, account);
        }
        let Decided { log, reason, outcome, .. } = match early.take() {
            Some(early) if early.on == (current.created_at, current.version) => early,
            _ => decide_on(current, tx.now).await?,
        };
        if outcome.is_some() && tournament.is_none() {
            // Another command got in between, and has left this one to end the table.
            tournament_id = Some(log.root);
            return Err(Error::start_again());
        }
        let log = if let Some((outcome, tournament)) = outcome.zip(tournament) {
            let mut tournament = app.streams.load_locked::<Tournament>(tx, &tournament).await?.edit();
            games::record(&mut tournament.state, outcome, reason)?;
            streams::save_with_root(tx, caller.actor(), log, tournament).await?
        } else {
            streams::save(tx, caller.actor(), log).await?
        };
        answer(tx, &Reading { log, access }).await
    };
    app.streams.once(once, queue_for, work).await
}

/// The table as it probably stands, if it is in a tournament and the caller is not plainly a stranger to it.
async fn known_table<A: Table>(
    app: &App,
    Command { caller, action, id, .. }: Command<'_, A::Id>,
) -> Result<Option<Arc<Log<A>>>> {
    let is_known = |root| {
        let is_staff = caller.actor().account_id().is_some_and(|account| app.streams.was_let_in(root, account));
        is_staff || caller.holder(root).is_some() || *caller == Caller::Herald
    };
    let known = match app.streams.last_seen::<A>(id) {
        // Moves and results are most of a hall's work, and do without the round trip.
        Some(log) if log.parent().is_none() || is_known(log.root) => log,
        _ => match app.streams.read(caller, action, id).await {
            Ok(reading) => reading.log,
            Err(error) if error.status() < 500 => return Ok(None),
            Err(error) => return Err(error),
        },
    };
    Ok(known.parent().map(|_| known))
}
