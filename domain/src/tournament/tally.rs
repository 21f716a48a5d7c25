//! Adding up a stage's results.

use std::collections::{HashMap, HashSet};

use uuid::Uuid;

use super::{Points, Round, Table, Tournament};

/// One entrant's sums over some rounds of a stage.
#[derive(Debug, Default)]
pub(super) struct Tally {
    /// After penalties.
    pub points: Points,
    pub penalties: Points,
    pub tables_played: u32,
    pub table_wins: u32,
    pub byes: u32,
    pub rounds_missed: u32,
    /// The last round that the entrant had a place in.
    pub last_round: Option<u16>,
    pub last_place: Option<u8>,
    /// That round's points after penalties. A no-show has none, which is less than any penalty leaves.
    pub last_points: Option<Points>,
    opponents_points: Points,
    opponents: u32,
    card_shares: f64,
    tables_counted: u32,
}

impl Tally {
    /// A missed round counts as a table of opponents without points, so that staying away never helps.
    pub fn opponents_points(&self, table_size: usize) -> f64 {
        let unmet = u32::try_from(table_size - 1).unwrap_or_default();
        self.opponents_points.mean_over(self.opponents + self.rounds_missed * unmet)
    }

    /// A missed round counts as a share of nothing. Rounding keeps the order of adding from deciding a tie.
    pub fn card_share(&self) -> f64 {
        let rounds = (self.tables_counted + self.rounds_missed).max(1);
        (self.card_shares / f64::from(rounds) * 1e9).round() / 1e9
    }
}

impl Tournament {
    /// The sums over `rounds` for everyone in them, and for `newcomers`.
    pub(super) fn tally(&self, rounds: &[Round], newcomers: impl Iterator<Item = Uuid>) -> HashMap<Uuid, Tally> {
        let mut tallies: HashMap<Uuid, Tally> = newcomers.map(|id| (id, Tally::default())).collect();
        for round in rounds {
            for id in round.field() {
                let tally = tallies.entry(id).or_default();
                (tally.last_round, tally.last_place, tally.last_points) = (Some(round.number), None, None);
            }
            for &id in &round.byes {
                let tally = tallies.entry(id).or_default();
                tally.byes += 1;
                tally.points += self.settings.scoring.bye();
            }
            for table in round.tables.iter().filter(|table| !table.is_playing()) {
                self.add_table(table, &mut tallies);
            }
        }
        self.take_penalties(rounds, &mut tallies);
        for round in rounds {
            for table in round.tables.iter().filter(|table| table.finishes().is_some()) {
                add_opponents(table, &mut tallies);
            }
            // Being knocked out is not missing a round.
            if self.is_league(round.stage) {
                let present: HashSet<_> = round.participants().collect();
                tallies.iter_mut().for_each(|(id, tally)| tally.rounds_missed += u32::from(!present.contains(id)));
            }
        }
        tallies
    }

    fn add_table(&self, table: &Table, tallies: &mut HashMap<Uuid, Tally>) {
        let finishes = table.finishes().unwrap_or_default();
        let cards: u32 = finishes.iter().map(|finish| u32::from(finish.cards)).sum();
        for (seat, &id) in table.seating.entrants.iter().enumerate() {
            let tally = tallies.entry(id).or_default();
            tally.last_place = finishes.get(seat).map(|finish| finish.place);
            tally.rounds_missed += u32::from(table.is_forfeited(seat));
            if table.is_forfeited(seat) || finishes.is_empty() {
                continue;
            }
            let points = self.settings.scoring.seat_points(table, seat);
            tally.points += points;
            tally.last_points = Some(points);
            let Some(finish) = table.played(seat) else {
                tally.byes += 1;
                continue;
            };
            tally.tables_played += 1;
            tally.table_wins += u32::from(finish.place == 1);
            if cards > 0 {
                tally.tables_counted += 1;
                tally.card_shares += f64::from(finish.cards) / f64::from(cards);
            }
        }
    }

    fn take_penalties(&self, rounds: &[Round], tallies: &mut HashMap<Uuid, Tally>) {
        for penalty in self.penalties.iter().filter(|penalty| rounds.iter().any(|round| round.number == penalty.round))
        {
            let Some(tally) = tallies.get_mut(&penalty.entrant_id) else { continue };
            tally.penalties += penalty.points;
            tally.points = tally.points - penalty.points;
            if let Some(points) = tally.last_points.as_mut().filter(|_| tally.last_round == Some(penalty.round)) {
                *points = *points - penalty.points;
            }
        }
    }
}

/// Counts opponents' points before penalties: one player's fault must not cost those who met them.
fn add_opponents(table: &Table, tallies: &mut HashMap<Uuid, Tally>) {
    let earned = |tally: &Tally| tally.points + tally.penalties;
    let (total, seats) = table
        .present()
        .filter_map(|id| tallies.get(&id))
        .fold((Points::ZERO, 0), |(total, seats), tally| (total + earned(tally), seats + 1));
    for id in table.present() {
        let tally = tallies.entry(id).or_default();
        tally.opponents_points += total - earned(tally);
        tally.opponents += seats - 1;
    }
}
