//! The one way in which a match changes on its own: lock, decide, let Herald move, store, tell the tournament.

use herald_domain::{
    deck::Seat,
    rebellion::{Command, Decision, Match, MatchEvent, Mode},
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{
    MatchDetail, Outcome, host,
    read::{Seen, own_seat},
    refusal,
};
use crate::{
    app::App,
    auth::{self, Action, Actor, Caller},
    clock::Time,
    error::{Error, Result, codes},
    services::{Done, IfMatch, Once},
    store::{
        self, Tx,
        jobs::{self, JobKind},
        log::{self, Batch},
        matches::Summary,
        streams::{self, Kind},
    },
};

/// Who may give a command.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum OpenTo {
    /// Those who sit at the table.
    Players,
    /// Scorekeepers, and the table's players where the tournament lets them report.
    Reporters,
    /// The table's players and staff. Online it cannot be undone, so there a scorekeeper is not enough.
    PlayersAndStaff,
    Staff(Action),
}

pub(super) struct Request<'a> {
    pub caller: &'a Caller,
    pub id: Uuid,
    pub once: &'a Once,
    pub if_match: &'a IfMatch,
    pub open_to: OpenTo,
}

/// The match after a command, and its version for the `ETag`.
pub struct Changed<T> {
    pub version: u64,
    pub answer: Done<T>,
}

impl Request<'_> {
    /// Runs the command that `command` makes for the caller's seat, if they have one.
    pub async fn run<T: Serialize>(
        &self,
        app: &App,
        command: impl Fn(Option<Seat>) -> Result<Command>,
        answer: impl AsyncFn(&mut Tx, &Seen) -> Result<T>,
    ) -> Result<Changed<T>> {
        let (mut order, mut last) = (LockOrder::default(), None);
        let work = async |tx: &mut Tx| {
            order.begin(tx).await?;
            let (mut seen, seat) = self.admit(app, tx).await?;
            let (before, had_deadline) = (Summary::of(&seen.game), seen.game.deadline().is_some());
            if let Some(event) = self.decide(&mut seen.game, command(seat)?, tx.now)? {
                seen = conclude(app, tx, seen, &before, Some((self.caller.actor(), event)), &mut order).await?;
            }
            // After an untimed first round, no job is set yet.
            if let Some(deadline) = seen.game.deadline().filter(|_| !had_deadline) {
                jobs::schedule(tx, JobKind::MatchDeadline, &[seen.id], deadline).await?;
            }
            answer(tx, last.insert(seen)).await
        };
        let answer = app.once(self.once, work).await?;
        let version = match (&answer, last) {
            (Done::Replayed(json), _) => serde_json::from_str::<Versioned>(json.get())?.version,
            (Done::Fresh(_), seen) => app.matches.keep(seen.ok_or_else(|| Error::internal("no match was loaded"))?),
        };
        Ok(Changed { version: version.into(), answer })
    }

    /// As `run`, and answers with the whole match.
    pub async fn show(
        &self,
        app: &App,
        command: impl Fn(Option<Seat>) -> Result<Command>,
    ) -> Result<Changed<MatchDetail>> {
        self.run(app, command, async |tx, seen| seen.detail(tx, self.caller).await).await
    }

    async fn admit(&self, app: &App, tx: &mut Tx) -> Result<(Seen, Option<Seat>)> {
        let action = match (self.open_to, self.caller) {
            (OpenTo::Staff(action), _) => action,
            (OpenTo::Players, _) | (_, Caller::Seat(_)) => Action::Play,
            (OpenTo::Reporters | OpenTo::PlayersAndStaff, _) => Action::Report,
        };
        let resource = auth::lock(tx, self.caller, action, Kind::Match, self.id).await?;
        let seen = app.matches.load(tx, self.id, resource).await?;
        if action != Action::Play {
            if self.open_to == OpenTo::PlayersAndStaff && seen.game.mode() == Mode::Online {
                auth::authorize(self.caller, Action::Manage, &resource)?;
            }
            return Ok((seen, None));
        }
        let seat = own_seat(self.caller, &resource, &seen.game)
            .ok_or_else(|| Error::new(&codes::FORBIDDEN, "This token's player does not sit at this table."))?;
        let allowed = match seen.tournament() {
            _ if self.open_to != OpenTo::Reporters => true,
            Some(tournament) => host::players_may_report(tx, tournament).await?,
            None => false,
        };
        if allowed {
            Ok((seen, Some(seat)))
        } else {
            Err(Error::new(&codes::FORBIDDEN, "Only staff report results here."))
        }
    }

    /// The event that the command comes to, applied. A repeat needs no `If-Match`, so that a retry always passes.
    fn decide(&self, game: &mut Match, command: Command, now: Time) -> Result<Option<MatchEvent>> {
        let entry = if let Command::Enter { entry, .. } = &command { Some(entry.clone()) } else { None };
        let refused = |refusal| match &entry {
            Some(entry) => refusal::of_entry(refusal, entry),
            None => refusal.into(),
        };
        let event = match game.decide(command).map_err(refused)? {
            Decision::Unchanged => return Ok(None),
            Decision::Add(event) => self.if_match.check(game.version().into()).map(|()| event)?,
            Decision::Overrule(event) => {
                self.if_match.require(game.version().into())?;
                // Taking back a slip of the finger needs no excuse, but taking back placings does.
                let is_slip = matches!(event, MatchEvent::Undone { .. }) && game.placings().is_empty();
                if event.reason().is_none() && !is_slip {
                    let detail = "This changes a result that is already in. Say why in `reason`.";
                    return Err(Error::new(&codes::MISSING_FIELD, detail).at("/reason"));
                }
                event
            }
        };
        game.apply(&event, now).map_err(refused)?;
        Ok(Some(event))
    }
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// Most changes lock only their match. One that turns out to concern its tournament starts again with that locked first.
#[derive(Default)]
struct LockOrder {
    tournament: Option<Uuid>,
}

impl LockOrder {
    async fn begin(&self, tx: &mut Tx) -> Result<()> {
        if let Some(tournament) = self.tournament {
            streams::lock(tx, Kind::Tournament, tournament).await?;
        }
        Ok(())
    }

    fn require(&mut self, tournament: Uuid) -> Result<()> {
        if self.tournament.replace(tournament).is_some() { Ok(()) } else { Err(Error::start_again()) }
    }
}

/// Lets Herald make the moves that follow `cause`, which has been applied, and stores it all.
async fn conclude(
    app: &App,
    tx: &mut Tx,
    mut seen: Seen,
    before: &Summary,
    cause: Option<(Actor, MatchEvent)>,
    order: &mut LockOrder,
) -> Result<Seen> {
    let moves;
    (seen.game, moves) = advance(app, seen.game, tx.now).await?;
    let after = Summary::of(&seen.game);
    let concerns_tournament = (&after.placings, &after.players) != (&before.placings, &before.players);
    let tournament = seen.tournament().filter(|_| concerns_tournament);
    tournament.map(|tournament| order.require(tournament)).transpose()?;

    let mut batch = Batch::default();
    let heralds = moves.iter().map(|event| (Actor::Herald, event));
    for (actor, event) in cause.iter().map(|(actor, event)| (*actor, event)).chain(heralds) {
        batch.push(seen.id, actor, tx.now, event)?;
    }
    log::write(tx, batch).await?;
    let outcome = tournament.map(|tournament| (tournament, Outcome::new(seen.id, &after)));
    if after != *before {
        store::matches::update(tx, &[(seen.id, after)]).await?;
    }
    if let Some((tournament, outcome)) = outcome {
        let actor = cause.as_ref().map_or(Actor::Herald, |(actor, _)| *actor);
        let reason = cause.as_ref().and_then(|(_, event)| event.reason());
        host::table_changed(app, tx, actor, tournament, &outcome, reason).await?;
    }
    Ok(seen)
}

/// The match after every move that falls to Herald, and those moves.
pub(super) async fn advance(app: &App, mut game: Match, now: Time) -> Result<(Match, Vec<MatchEvent>)> {
    if game.next_due(now).is_none_or(|due| due > now) {
        return Ok((game, Vec::new()));
    }
    let (mut rng, is_heavy) = (app.rng(), game.may_think());
    let work = move || game.advance(now, &mut rng).map(|moves| (game, moves)).map_err(Error::internal);
    if is_heavy { app.lanes.play.run(work).await? } else { work() }
}

/// Makes the moves that have fallen due.
///
/// Deadlines only ever move later, so a player's move leaves the job alone: it wakes too early, finds nothing to do
/// and sets itself for the next deadline.
pub async fn deadline_due(app: &App, id: Uuid) -> Result<()> {
    let mut order = LockOrder::default();
    app.transact(async |tx| {
        order.begin(tx).await?;
        let resource = streams::lock(tx, Kind::Match, id).await?;
        let seen = app.matches.load(tx, id, resource).await?;
        let before = Summary::of(&seen.game);
        match conclude(app, tx, seen, &before, None, &mut order).await?.game.deadline() {
            Some(deadline) => jobs::schedule(tx, JobKind::MatchDeadline, &[id], deadline).await,
            None => Ok(()),
        }
    })
    .await
}
