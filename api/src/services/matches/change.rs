//! What every command on a match does: decide, and let Herald make the moves that follow.

use herald_domain::{
    deck::Seat,
    rebellion::{Command, Decision, Match, MatchEvent, Mode},
    text::Reason,
};

use super::read::{MatchDetail, detail_after, own_seat};
use crate::{
    auth::{self, AtTable, OpenTo},
    services::{
        prelude::*,
        rebellion::{MatchLog, refusal},
        tournaments,
    },
    store::jobs::{self, MatchDeadline},
};

pub(super) struct Request<'a> {
    pub caller: &'a Caller,
    pub id: MatchId,
    pub once: &'a Once,
    pub if_match: &'a IfMatch,
    pub open_to: OpenTo,
}

/// The match after a command.
pub type Changed<T> = Versioned<Done<T>>;

impl Request<'_> {
    /// Runs the command that `command` makes for the caller's seat, if they have one.
    pub async fn run<T: Serialize>(
        &self,
        app: &App,
        command: impl Fn(Option<Seat>) -> Result<Command>,
        answer: impl AsyncFn(&mut Tx, &Reading<Match>) -> Result<T>,
    ) -> Result<Changed<T>> {
        #[derive(Deserialize)]
        struct Replayed {
            version: u64,
        }
        let (&Self { caller, id, once, open_to, .. }, mut version) = (self, 0);
        let decide = async |log: &mut MatchLog, now| {
            let command = command(own_seat(caller, log.root, &log.state))?;
            self.decide(app, log, command, now).await
        };
        let authorize = async |tx: &mut Tx, log: &MatchLog, access: &Resource| self.authorize(tx, log, access).await;
        let answer = async |tx: &mut Tx, game: &Reading<Match>| {
            version = game.version;
            answer(tx, game).await
        };
        let request = streams::Command { caller, action: open_to.action(caller), once, id };
        let value = tournaments::play(app, request, authorize, decide, answer).await?;
        if let Done::Replayed(json) = &value {
            version = serde_json::from_str::<Replayed>(json.get())?.version;
        }
        Ok(Changed { version, value })
    }

    /// As `run`, and answers with the whole match.
    pub async fn show(
        &self,
        app: &App,
        command: impl Fn(Option<Seat>) -> Result<Command>,
    ) -> Result<Changed<MatchDetail>> {
        self.run(app, command, async |tx, game| detail_after(tx, self.caller, game).await).await
    }

    async fn authorize(&self, tx: &mut Tx, log: &MatchLog, access: &Resource) -> Result<()> {
        let caller_sits_there = own_seat(self.caller, log.root, &log.state).is_some();
        let would_report = caller_sits_there && self.open_to == OpenTo::Reporters;
        let players_may_report = would_report && tournaments::lets_players_report(tx, log).await?;
        let table = AtTable { caller_sits_there, is_online: log.state.mode() == Mode::Online, players_may_report };
        auth::authorize_at_table(self.caller, self.open_to, access, &table)
    }

    /// Gives the reason that came with the command. A repeat needs no `If-Match`, so that a retry always passes.
    async fn decide(&self, app: &App, log: &mut MatchLog, command: Command, now: Time) -> Result<Option<Reason>> {
        let entry = if let Command::Enter { entry, .. } = &command { Some(entry.clone()) } else { None };
        let refused = |refusal| match &entry {
            Some(entry) => refusal::of_entry(refusal, entry),
            None => refusal.into(),
        };
        let event = match log.state.decide(command).map_err(refused)? {
            Decision::Unchanged => return Ok(None),
            Decision::Add(event) => self.if_match.check(log.version).map(|()| event)?,
            Decision::Overrule(event) => {
                self.if_match.require(log.version)?;
                // Taking back a slip of the finger needs no excuse, but taking back placings does.
                let is_slip = matches!(event, MatchEvent::Undone { .. }) && log.state.placings().is_empty();
                if event.reason().is_none() && !is_slip {
                    let detail = "This changes a result that is already in. Say why in `reason`.";
                    return Err(Error::new(&codes::MISSING_FIELD, detail).at("/reason"));
                }
                event
            }
        };
        log.state.apply(&event, now).map_err(refused)?;
        let reason = event.reason().cloned();
        log.record(self.caller.actor(), now, event);
        advance(app, log, now).await.map(|()| reason)
    }
}

/// Makes every move that falls to Herald.
pub(super) async fn advance(app: &App, log: &mut MatchLog, now: Time) -> Result<()> {
    if log.state.next_due(now).is_none_or(|due| due > now) {
        return Ok(());
    }
    let (mut game, mut rng) = (log.state.clone(), app.rng());
    let is_heavy = game.may_think();
    let work = move || game.advance(now, &mut rng).map(|moves| (game, moves)).map_err(Error::internal);
    let (game, moves) = if is_heavy { app.lanes.play.run(work).await?? } else { work()? };
    log.state = game;
    moves.into_iter().for_each(|event| log.record(Actor::Herald, now, event));
    Ok(())
}

/// Makes the moves that have fallen due, and sets the job again for the next deadline.
pub async fn deadline_due(app: &App, id: MatchId) -> Result<()> {
    let request = streams::Command { caller: &Caller::Herald, action: Action::Manage, once: Once::NONE, id };
    let decide = async |log: &mut MatchLog, now| advance(app, log, now).await.map(|()| None);
    let set_again = async |tx: &mut Tx, game: &Reading<Match>| match game.state.deadline() {
        Some(deadline) => jobs::schedule(tx, &[MatchDeadline { id }], deadline).await,
        None => Ok(()),
    };
    tournaments::play(app, request, async |_, _, _| Ok(()), decide, set_again).await.map(drop)
}
