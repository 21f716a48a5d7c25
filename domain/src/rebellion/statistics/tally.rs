//! What one match adds to the statistics.

use serde::{Deserialize, Deserializer, Serialize};

use crate::rebellion::{Bonus, Duel, Record, Ruleset, referee::Table};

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
    #[serde(default, skip_serializing_if = "Ruleset::is_first")]
    pub(super) ruleset: Ruleset,
    /// In the order of [`Bonus::ALL`].
    #[serde(deserialize_with = "with_later_bonuses")]
    pub(super) bonuses: ByBonus<u16>,
}

pub(super) type ByBonus<T> = [T; Bonus::ALL.len()];

/// A tally that was stored before a bonus existed has no count for it.
fn with_later_bonuses<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ByBonus<u16>, D::Error> {
    let stored = Vec::deserialize(deserializer)?;
    Ok(std::array::from_fn(|index| stored.get(index).copied().unwrap_or(0)))
}

impl Tally {
    pub(crate) fn of(record: &Record, dealt: Table) -> Option<Self> {
        let mut tally = Self { players: record.players, ruleset: record.ruleset, ..Self::default() };
        let table = record.walk(dealt, |table, _| tally.add_set(table)).ok()?;
        // A no-show would count as a beaten seat at a table larger than the one that played.
        if table.present().count() < record.players.into() {
            return None;
        }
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
                let row = table.scored_row(seat);
                self.scored_rows += 1;
                self.bonuses
                    .iter_mut()
                    .zip(Bonus::ALL)
                    .for_each(|(rows, bonus)| *rows += u16::from(bonus.is_earned(&row)));
            }
        }
    }
}
