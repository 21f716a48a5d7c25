//! Keeps everything that is derived from a tournament's log in step with it.

use std::collections::HashSet;

use herald_domain::tournament::{Round, Tournament, TournamentEvent, Visibility};

use super::{
    book::{Book, off_thread},
    overview::TournamentSummary,
    standings,
};
use crate::{
    clock::Time,
    error::Result,
    store::{
        Tx,
        jobs::{self, JobKind},
        streams,
        tournaments::{
            rows::{self, Listing},
            seats::{self, SeatRow},
        },
    },
};

/// The parts of a state that are written out piece by piece. The default has nothing written.
#[derive(Default)]
pub(super) struct Stored {
    pub rounds: Vec<Round>,
    deadline: Option<Time>,
    visibility: Option<Visibility>,
}

impl Stored {
    pub fn of(state: &Tournament) -> Self {
        let deadline = state.next_deadline().map(|(at, _)| at);
        Self { rounds: state.rounds().to_vec(), deadline, visibility: Some(state.settings().visibility) }
    }
}

pub(super) fn moves_standings(event: &TournamentEvent) -> bool {
    use TournamentEvent as E;
    !matches!(
        event,
        E::StaffChanged { .. }
            | E::SignUpChanged { .. }
            | E::SeatTokenIssued { .. }
            | E::EntrantRelinked { .. }
            | E::ClockChanged { .. }
    )
}

/// Writes what differs between the book's state and what was stored.
pub(super) async fn write(tx: &mut Tx, book: Book, with_standings: bool) -> Result<Book> {
    let derive = move || {
        let summary = TournamentSummary::of(&book);
        let (name, status, rated) = (summary.name.clone(), summary.status, book.state.settings().rated);
        let listing = Listing { name, status, rated, summary: serde_json::to_string(&summary)? };
        let ranking = with_standings.then(|| standings::ranking(&book)).transpose()?;
        let (was, is) = (&book.stored.rounds, book.state.rounds());
        let (old, new) = (changed_seats(&book, was, is), changed_seats(&book, is, was));
        let seats: [Vec<_>; 2] = [old.difference(&new).copied().collect(), new.difference(&old).copied().collect()];
        Ok((Stored::of(&book.state), book, listing, ranking, seats))
    };
    let (stored, book, listing, ranking, [gone, added]) = off_thread(derive).await?;
    rows::update(tx, book.id, listing, ranking).await?;
    seats::delete(tx, book.id, &gone).await?;
    seats::insert(tx, book.id, &added).await?;
    if stored.visibility != book.stored.visibility {
        streams::set_visibility(tx, book.id, book.state.settings().visibility).await?;
    }
    match stored.deadline {
        deadline if deadline == book.stored.deadline => {}
        Some(at) => jobs::schedule(tx, JobKind::RoundDeadline, &[book.id], at.max(tx.now)).await?,
        None => jobs::cancel(tx, JobKind::RoundDeadline, &[book.id]).await?,
    }
    Ok(Book { stored, ..book })
}

/// The rows of those of `rounds` that are not the same in `others`.
pub(super) fn changed_seats(book: &Book, rounds: &[Round], others: &[Round]) -> HashSet<SeatRow> {
    let mut rows = HashSet::new();
    for (_, round) in rounds.iter().enumerate().filter(|&(index, round)| others.get(index) != Some(round)) {
        let bye = |entrant_id| SeatRow {
            entrant_id,
            round: round.number.into(),
            by_bot: book.state.entrant(entrant_id).is_ok_and(|entrant| entrant.bot.is_some()),
            ..SeatRow::default()
        };
        rows.extend(round.byes.iter().copied().map(bye));
        for table in &round.tables {
            rows.extend(table.seating.entrants.iter().zip(0..=u8::MAX).map(|(&entrant, seat)| SeatRow {
                match_id: Some(table.seating.match_id),
                table: Some(table.seating.number.into()),
                seat: Some(seat.into()),
                place: table.finishes().map(|finishes| finishes[usize::from(seat)].place.into()),
                ..bye(entrant)
            }));
        }
    }
    rows
}
