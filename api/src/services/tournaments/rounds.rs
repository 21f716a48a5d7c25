//! Seating a round: previewing it, seating it again and taking it back.

use herald_domain::{
    text::Reason,
    tournament::{ClockAction, ClockCommand, Refusal, Round, SeatingChoice},
};
use rand::RngExt;
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{
    RoundPreview, RoundView, TournamentView,
    book::{Book, manage},
    tables,
};
use crate::{
    app::{App, new_id},
    auth::{self, Action, Caller},
    error::{Error, Result},
    services::{Done, Once, Page, Paging},
    store::{Tx, streams::Kind},
};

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

/// How to seat the last round again.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = RoundReseating)]
pub struct Reseating {
    /// Random by default.
    #[schema(maximum = 4_294_967_295_u32)]
    pub seed: Option<u32>,
    /// Make the round's cut again from today's results and entrants.
    #[serde(default)]
    pub recut: bool,
    pub reason: Option<Reason>,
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

/// The round, and whether it was there already.
pub async fn seat_round(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: Uuid,
    new: NewRound,
) -> Result<(Done<RoundView>, bool)> {
    let mut was_seated = false;
    let work = async |tx: &mut Tx, book: &mut Book| {
        let number = new.number.unwrap_or(book.state.next_round_number());
        if let Ok(round) = book.state.round(number) {
            was_seated = true;
            let cause = format!("round {number} is already seated otherwise; swap seats, seat it again or undo it");
            return if new.contradicts(round) { Err(Refusal::WrongRound(cause).into()) } else { Ok(number) };
        }
        let choice = new.choice();
        book.search(app, move |state| state.seat_round(number, &choice, new_id)).await?;
        if let minutes @ Some(_) = book.state.stage(book.state.current_stage())?.round_minutes {
            book.state.run_clock(number, ClockCommand::new(ClockAction::Start, minutes), tx.now)?;
        }
        Ok(number)
    };
    let round = manage(app, caller, once, id, work, |book, number| RoundView::of(book, number, app.now())).await?;
    Ok((round, was_seated))
}

pub async fn preview_round(app: &App, caller: &Caller, id: Uuid, new: NewRound) -> Result<RoundPreview> {
    let load = app.snapshot(async |connection| {
        let stream = auth::access(connection, caller, Action::Manage, Kind::Tournament, id).await?;
        Book::load(connection, &stream).await
    });
    let book = load.await?;
    let next = book.state.next_round_number();
    if new.number.is_some_and(|number| number != next) {
        return Err(Refusal::WrongRound(format!("only the next round, {next}, has a preview")).into());
    }
    app.compute(move || Ok(RoundPreview::of(&book, &book.state.preview_round(&new.choice())?))).await?
}

pub async fn reseat_round(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, number): (Uuid, u16),
    reseating: Reseating,
) -> Result<Done<RoundView>> {
    let work = async |tx: &mut Tx, book: &mut Book| {
        let begun = tables::begun(tx, book.state.round(number)?).await?;
        let how = (reseating.seed.unwrap_or_else(|| app.rng().random()), reseating.recut);
        let reason = reseating.reason.clone();
        book.search(app, move |state| state.reseat_round(number, &begun, how, reason, new_id)).await
    };
    manage(app, caller, once, id, work, |book, ()| RoundView::of(book, number, app.now())).await
}

pub async fn undo_round(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, number): (Uuid, u16),
    undo: RoundUndo,
) -> Result<Done<TournamentView>> {
    let work = async |tx: &mut Tx, book: &mut Book| {
        if undo.discard_results && undo.reason.is_none() {
            return Err(Error::invalid("/reason", "Say why results are discarded."));
        }
        let begun = tables::begun(tx, book.state.round(number)?).await?;
        Ok(book.state.undo_round(number, &begun, undo.discard_results, undo.reason.clone())?)
    };
    manage(app, caller, once, id, work, |book, ()| Ok(TournamentView::of(book))).await
}

/// The round, with the tournament's version.
pub async fn round(app: &App, caller: &Caller, (id, number): (Uuid, u16)) -> Result<(u64, RoundView)> {
    let now = app.now();
    Book::read(app, caller, id, move |book| Ok((book.version, RoundView::of(&book, number, now)?))).await
}

pub async fn rounds(app: &App, caller: &Caller, id: Uuid, paging: Paging) -> Result<Page<RoundView>> {
    let now = app.now();
    Book::read(app, caller, id, move |book| {
        let Page { items, next_cursor } = paging.slice(book.state.rounds())?;
        let items = items.iter().map(|round| RoundView::of(&book, round.number, now)).collect::<Result<_>>()?;
        Ok(Page { items, next_cursor })
    })
    .await
}
