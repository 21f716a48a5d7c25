//! Snake seeding, and who survives a knockout round.

use std::collections::HashMap;

use super::{EntrantStatus, Round, StageKind, Standing, Tournament};
use crate::seating::{self, Layout};

impl Tournament {
    /// The table sizes of each round that the deciding stage has yet to seat, if nobody else leaves. It is empty
    /// where the last stage is a mixer or Swiss.
    pub fn bracket_ahead(&self) -> Vec<Vec<usize>> {
        let mut ahead = Vec::new();
        let Some((stage, earlier)) = self.settings.stages.split_last() else { return ahead };
        if stage.kind.is_league() || self.closed || self.next_stage().is_none() {
            return ahead;
        }
        let going_on =
            |sizes: &[usize], byes: usize| byes + sizes.iter().map(|size| stage.places().min(size - 1)).sum::<usize>();
        let mut players = match self.rounds.last().filter(|round| usize::from(round.stage) > earlier.len()) {
            Some(round) => {
                let sizes: Vec<_> = round.tables.iter().map(|table| table.seating.entrants.len()).collect();
                going_on(&sizes, round.byes.len())
            }
            None => earlier.iter().fold(self.count(EntrantStatus::Active), |left, stage| left.min(stage.places())),
        };
        if stage.kind == StageKind::SingleTable {
            return vec![vec![players]];
        }
        let room = self.settings.usable_room().for_seating(stage.preferred_size(), 0);
        while let Ok(Layout { sizes, byes, .. }) = room.layout(players) {
            let is_final = sizes.len() <= 1 && byes == 0;
            players = going_on(&sizes, byes);
            ahead.push(sizes);
            if is_final {
                break;
            }
        }
        ahead
    }
}

/// Deals players, numbered best first, to the tables forwards and then backwards.
/// Byes go to the best of those who have had the fewest.
pub(super) fn snake(players: usize, layout: &Layout, history: &[seating::Round]) -> seating::Round {
    let mut had = vec![0_usize; players];
    history.iter().flat_map(|round| &round.byes).filter(|&&player| player < players).for_each(|&p| had[p] += 1);
    let mut order: Vec<usize> = (0..players).collect();
    order.sort_by_key(|&player| had[player]);
    let byes: Vec<_> = order.drain(..layout.byes).collect();
    order.sort_unstable();

    let count = layout.sizes.len();
    let mut tables = vec![Vec::new(); count];
    for (turn, player) in order.into_iter().enumerate() {
        let (pass, step) = (turn / count, turn % count);
        tables[if pass.is_multiple_of(2) { step } else { count - 1 - step }].push(player);
    }
    seating::Round { tables, byes }
}

/// Marks the best `places` of each table in ranked `lines`. Every table loses someone, so a knockout always ends.
/// The place of someone who has left passes to the next at their table, and a no-show never goes on.
pub(super) fn mark_advancing(lines: &mut [Standing], round: &Round, places: usize) {
    let mut table_of = HashMap::new();
    for (index, table) in round.tables.iter().enumerate() {
        table_of.extend(table.present().map(|id| (id, Some(index))));
    }
    table_of.extend(round.byes.iter().map(|&id| (id, None)));
    let mut left: Vec<_> = round.tables.iter().map(|table| 0..places.min(table.seating.entrants.len() - 1)).collect();
    for line in lines {
        line.advances = match table_of.get(&line.entrant_id).filter(|_| line.status == EntrantStatus::Active) {
            None => Some(false),
            Some(None) => Some(true),
            Some(&Some(table)) if round.tables[table].is_playing() => None,
            Some(&Some(table)) => Some(left[table].next().is_some()),
        };
    }
}
