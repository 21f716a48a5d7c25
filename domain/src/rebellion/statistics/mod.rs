//! How the game behaves over many matches.

mod rate;
mod tally;

pub use rate::Rate;
use rate::Sums;
use serde::Serialize;
use tally::ByBonus;
pub use tally::Tally;

use super::{Bonus, BySeat, MAX_PLAYERS, MIN_PLAYERS};
use crate::deck::Class;

/// Rates over finished matches. Those about cards and sets cover only the sets whose rounds are on record.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = RebellionStatistics))]
#[non_exhaustive]
pub struct Statistics {
    pub matches: u64,
    pub classes: Vec<ClassRates>,
    /// Those of the first ruleset.
    pub bonuses: BonusRates,
    /// Every bonus and effect of any ruleset.
    pub by_bonus: Vec<BonusRate>,
    /// The share of sets that ended in a rebellion.
    pub rebellions: Rate,
    /// The share of players who went out for want of cards.
    pub eliminations: Rate,
    /// One entry for each table size that has matches.
    pub table_sizes: Vec<TableSizeRates>,
}

/// How one class fares.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ClassRates {
    pub class: Class,
    /// Its share of all cards played.
    pub played: Rate,
    /// The share of its duels that it won.
    pub won: Rate,
}

/// The share of scored rows, each one player's seven cards, that earned a bonus or an effect.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct BonusRates {
    /// Two or more King wins in a row.
    pub kings_streak: Rate,
    pub diligence: Rate,
    pub bookend: Rate,
    pub diversity: Rate,
    pub card_addict: Rate,
    /// Three or more Nobles.
    pub exploitation: Rate,
    /// Three or more Scholars.
    pub insight: Rate,
}

/// How often one bonus or effect is earned.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct BonusRate {
    /// Such as `bookend`.
    pub name: &'static str,
    /// The share of the rows that were scored under a ruleset that has it.
    pub earned: Rate,
}

/// The matches of one table size.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct TableSizeRates {
    pub players: u8,
    pub matches: u64,
    /// Each seat's share of the wins. Those who share first place share the win.
    pub wins_by_seat: Vec<Rate>,
    pub rebellions: Rate,
    pub eliminations: Rate,
}

/// Adds up tallies, in constant memory.
#[derive(Debug, Clone, Default)]
pub struct Totals {
    played: [Sums; 5],
    won: [Sums; 5],
    bonuses: ByBonus<Sums>,
    all: TableSums,
    by_size: BySeat<TableSums>,
}

#[derive(Debug, Clone, Copy, Default)]
struct TableSums {
    matches: u64,
    wins: BySeat<Sums>,
    rebellions: Sums,
    eliminations: Sums,
}

impl Totals {
    pub fn add(&mut self, tally: &Tally) {
        let cards: u16 = tally.played.iter().sum();
        for class in 0..Class::ALL.len() {
            self.played[class].add(tally.played[class], cards);
            self.won[class].add(tally.won[class], tally.played[class]);
        }
        for (index, _) in Bonus::ALL.iter().enumerate().filter(|(_, bonus)| bonus.since <= tally.ruleset) {
            self.bonuses[index].add(tally.bonuses[index], tally.scored_rows);
        }
        let own_size = self.by_size.get_mut(usize::from(tally.players).wrapping_sub(1));
        for sums in own_size.into_iter().chain([&mut self.all]) {
            sums.matches += 1;
            sums.rebellions.add(tally.rebellions, tally.sets);
            sums.eliminations.add(tally.eliminated, tally.players);
            for (seat, wins) in sums.wins.iter_mut().enumerate() {
                wins.add(f64::from(tally.winners >> seat & 1) / f64::from(tally.winners.count_ones().max(1)), 1);
            }
        }
    }

    pub fn statistics(&self) -> Statistics {
        let [kings_streak, diligence, bookend, diversity, card_addict, exploitation, insight, ..] =
            self.bonuses.map(Sums::rate);
        let bonus = |(bonus, sums): (&Bonus, Sums)| BonusRate { name: bonus.name, earned: sums.rate() };
        let class = |class| ClassRates {
            class,
            played: self.played[class as usize].rate(),
            won: self.won[class as usize].rate(),
        };
        let table_size = |players: u8| {
            let sums = &self.by_size[usize::from(players - 1)];
            TableSizeRates {
                players,
                matches: sums.matches,
                wins_by_seat: sums.wins[..players.into()].iter().map(|wins| wins.rate()).collect(),
                rebellions: sums.rebellions.rate(),
                eliminations: sums.eliminations.rate(),
            }
        };
        Statistics {
            matches: self.all.matches,
            classes: Class::ALL.map(class).into(),
            bonuses: BonusRates { kings_streak, diligence, bookend, diversity, card_addict, exploitation, insight },
            by_bonus: Bonus::ALL.iter().zip(self.bonuses).map(bonus).collect(),
            rebellions: self.all.rebellions.rate(),
            eliminations: self.all.eliminations.rate(),
            table_sizes: (MIN_PLAYERS..=MAX_PLAYERS).map(table_size).filter(|size| size.matches > 0).collect(),
        }
    }
}
