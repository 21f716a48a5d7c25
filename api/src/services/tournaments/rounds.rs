//! Seating a round: previewing it and taking it back.

use herald_domain::{
    text::Reason,
    tournament::{ClockAction, ClockCommand, Refusal, Round, SeatingChoice, Tournament},
};

use super::{
    access::{manage, open, read, shared_json},
    games::{self, OpenTables},
    log::LockedTournament,
    overview::TournamentView,
    round_view::{RoundPreview, RoundView},
};
use crate::{services::prelude::*, shared_body::SharedBody, texts::message};

/// A round to seat or to preview.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"number": 1})))]
pub struct NewRound {
    /// The round's number; the next by default. Naming it makes a second press harmless.
    #[schema(minimum = 1, maximum = 300)]
    pub number: Option<u16>,
    /// Draws another seating. The tournament's seed by default.
    #[schema(maximum = 4_294_967_295_u32)]
    pub seed: Option<u32>,
    /// Pairs of entrants who change places once the tables are drawn, in order.
    #[serde(default)]
    #[schema(max_items = 2048)]
    pub swaps: Vec<[Uuid; 2]>,
    /// Your own seating, each table's entrants in seat order. With `byes`, it must hold everyone who is due to play.
    #[schema(max_items = 1024)]
    pub tables: Option<Vec<Vec<Uuid>>>,
    /// Who sits out, with `tables`.
    #[serde(default)]
    #[schema(max_items = 2048)]
    pub byes: Vec<Uuid>,
}

/// How to undo the last round.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RoundUndo {
    /// Undo it even though play has begun, and void all of its matches. This needs a `reason`.
    #[serde(default)]
    pub discard_results: bool,
    pub reason: Option<Reason>,
}

impl NewRound {
    fn choice(&self) -> SeatingChoice {
        let mut choice = SeatingChoice::default();
        (choice.seed, choice.tables) = (self.seed, self.tables.clone());
        (choice.byes, choice.swaps) = (self.byes.clone(), self.swaps.clone());
        choice
    }

    /// Whether this asks for something else than the round that is there, and so is no second press.
    fn contradicts(&self, round: &Round) -> bool {
        let has_table = |entrants: &Vec<Uuid>| round.tables.iter().any(|table| table.seating.entrants == *entrants);
        self.seed.is_some_and(|seed| seed != round.seed)
            || (self.swaps.is_empty() && !self.tables.iter().flatten().all(has_table))
    }
}

pub struct SeatedRound {
    pub round: Done<RoundView>,
    /// Whether it was there already.
    pub was_seated: bool,
}

pub async fn seat_round(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: TournamentId,
    new: NewRound,
) -> Result<SeatedRound> {
    let mut was_seated = false;
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        let number = new.number.unwrap_or(tournament.state.next_round_number());
        if let Ok(round) = tournament.state.round(number) {
            was_seated = true;
            let cause = format!("round {number} is already seated otherwise; swap seats, seat it again or undo it");
            return if new.contradicts(round) { Err(Refusal::WrongRound(cause).into()) } else { Ok(number) };
        }
        seat(app, tx, caller, tournament, number, new.choice()).await.map(|()| number)
    };
    let round =
        manage(app, caller, once, id, work, |tournament, number| RoundView::of(tournament, number, app.now())).await?;
    Ok(SeatedRound { round, was_seated })
}

/// Seats the next round, and starts its clock if it has one.
pub(super) async fn seat(
    app: &App,
    tx: &mut Tx,
    caller: &Caller,
    tournament: &mut LockedTournament,
    number: u16,
    choice: SeatingChoice,
) -> Result<()> {
    draw(app, tx, caller, tournament, move |state| state.seat_round(number, &choice, new_id)).await?;
    let state = &mut tournament.state;
    if let minutes @ Some(_) = state.settings().round_minutes_of(state.stage(state.current_stage())?) {
        state.run_clock(number, ClockCommand::new(ClockAction::Start, minutes), tx.now)?;
    }
    Ok(())
}

/// Runs a command that draws tables, without holding up other requests, and opens those tables.
pub(super) async fn draw(
    app: &App,
    tx: &mut Tx,
    caller: &Caller,
    tournament: &mut LockedTournament,
    command: impl FnOnce(&mut Tournament) -> Result<(), Refusal> + Send + 'static,
) -> Result<()> {
    let (before, mut state) = (OpenTables::of(&tournament.state), tournament.state.clone());
    tournament.state = app.lanes.play.run(move || command(&mut state).map(|()| state)).await??;
    before.void_dropped(tx, caller.actor(), &tournament.state, "The round was seated again.").await?;
    before.open_new(tx, caller.actor(), tournament.id, &tournament.state).await
}

pub async fn preview_round(app: &App, caller: &Caller, id: TournamentId, new: NewRound) -> Result<RoundPreview> {
    preview_of(app, &open(app, caller, Action::Manage, id).await?, new).await
}

/// As `preview_round`, for a caller who manages the tournament.
pub async fn preview_of(app: &App, tournament: &Reading<Tournament>, new: NewRound) -> Result<RoundPreview> {
    let tournament = std::sync::Arc::clone(&tournament.log);
    let next = tournament.state.next_round_number();
    if new.number.is_some_and(|number| number != next) {
        return Err(Refusal::WrongRound(format!("only the next round, {next}, has a preview")).into());
    }
    app.lanes
        .play
        .run(move || Ok(RoundPreview::of(&tournament, &tournament.state.preview_round(&new.choice())?)))
        .await?
}

pub async fn undo_round(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, number): (TournamentId, u16),
    undo: RoundUndo,
) -> Result<Done<TournamentView>> {
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        if undo.discard_results && undo.reason.is_none() {
            return Err(Error::invalid("/reason", message!("detail.tournament.discard_reason")));
        }
        let begun = games::begun(tx, &tournament.state, number).await?;
        let before = OpenTables::of(&tournament.state);
        tournament.state.undo_round(number, &begun, undo.discard_results, undo.reason.clone())?;
        before.void_dropped(tx, caller.actor(), &tournament.state, "The round was undone.").await
    };
    manage(app, caller, once, id, work, |tournament, ()| Ok(TournamentView::of(tournament))).await
}

/// A `RoundView` as JSON.
pub async fn round(app: &App, caller: &Caller, (id, number): (TournamentId, u16)) -> Result<Versioned<SharedBody>> {
    let (tournament, now) = (open(app, caller, Action::Read, id).await?, app.now());
    let seconds_left = tournament.state.round(number)?.clock.seconds_left(now);
    shared_json(app, &tournament, format!("round {number}"), seconds_left, move |it| RoundView::of(it, number, now))
        .await
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct RoundFilter {
    /// Only the rounds of this stage, counted from 1.
    #[param(maximum = 255)]
    pub stage: Option<u8>,
}

pub async fn rounds(
    app: &App,
    caller: &Caller,
    id: TournamentId,
    stage: Option<u8>,
    paging: Paging,
) -> Result<Page<RoundView>> {
    let now = app.now();
    read(app, caller, id, move |tournament| {
        let wanted = tournament.state.rounds().iter().filter(|round| stage.is_none_or(|stage| stage == round.stage));
        let Page { items, next_cursor } = paging.slice(wanted)?;
        let items = items.iter().map(|round| RoundView::of(tournament, round.number, now)).collect::<Result<_>>()?;
        Ok(Page { items, next_cursor })
    })
    .await
}
