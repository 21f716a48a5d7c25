//! What one match adds to the statistics.

use serde::{Deserialize, Serialize};

use crate::{
    deck::Class,
    rebellion::{
        Duel, Record, Score,
        referee::{NOBLES_TO_STEAL, SCHOLARS_FOR_INSIGHT, Table},
    },
};

/// The counts of one finished match: small enough to keep beside it, so that statistics need not read any log.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub(super) players: u8,
    /// A bit for each seat in first place.
    pub(super) winners: u8,
    pub(super) eliminated: u16,
    pub(super) sets: u16,
    pub(super) rebellions: u16,
    pub(super) scored_rows: u16,
    /// By class.
    pub(super) played: [u16; 5],
    pub(super) won: [u16; 5],
    /// In the order of [`BonusRates`](super::BonusRates).
    pub(super) bonuses: [u16; 7],
}

impl Tally {
    pub(crate) fn of(record: &Record, dealt: Table) -> Option<Self> {
        let mut tally = Self { players: record.players, ..Self::default() };
        let table = record.walk(dealt, |table, _| tally.add_set(table)).ok()?;
        tally.winners = table.placings().iter().filter(|p| p.place == 1).map(|p| 1 << p.seat.0).sum();
        tally.eliminated =
            table.seats().map(|seat| u16::from(table[seat].out_after.is_some() && !table[seat].has_resigned())).sum();
        Some(tally)
    }

    fn add_set(&mut self, table: &Table) {
        if table.rounds == 0 {
            return;
        }
        self.sets += 1;
        self.rebellions += u16::from(table.has_rebellion());
        for seat in table.circle() {
            let (row, left) = (table.row(seat), table.row(table[seat].left));
            for (&card, &left) in row.iter().zip(left) {
                self.played[card as usize] += 1;
                self.won[card as usize] += u16::from(Duel::between(card, left) == Duel::Won);
            }
            if !table.has_rebellion() {
                let score = table.score(seat);
                let earned = [
                    Score::by_round(row, left).zip(row).any(|(points, card)| points > card.points().into()),
                    score.diligence != 0,
                    score.bookend != 0,
                    score.diversity != 0,
                    score.card_addict != 0,
                    table.played(seat, Class::Noble) >= NOBLES_TO_STEAL,
                    table.played(seat, Class::Scholar) >= SCHOLARS_FOR_INSIGHT,
                ];
                self.scored_rows += 1;
                self.bonuses.iter_mut().zip(earned).for_each(|(rows, earned)| *rows += u16::from(earned));
            }
        }
    }
}
