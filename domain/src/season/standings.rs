//! A season's table.

use std::{cmp::Reverse, collections::HashMap};

use serde::Serialize;
use uuid::Uuid;

use super::Settings;
use crate::tournament::Points;

/// One line of a finished tournament's standings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placing {
    /// `None` for a bot, which takes its place but is not in the table.
    pub player_id: Option<Uuid>,
    /// From 1, and `None` for the disqualified.
    pub place: Option<u32>,
}

/// One line of a season's table.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SeasonLine))]
#[non_exhaustive]
pub struct Standing {
    /// From 1. Players who are level on points and on all their places share it.
    pub rank: u32,
    pub player_id: Uuid,
    /// The sum of the results that are `counted`.
    pub points: Points,
    /// The player's finished tournaments, in the order of their creation.
    pub events: Vec<EventResult>,
}

/// What one tournament gave one player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SeasonResult))]
#[non_exhaustive]
pub struct EventResult {
    pub tournament_id: Uuid,
    /// Null if the player was disqualified.
    pub place: Option<u32>,
    pub points: Points,
    /// Whether it is among the player's `best_of` results.
    pub counted: bool,
}

impl Placing {
    pub fn new(player_id: Option<Uuid>, place: Option<u32>) -> Self {
        Self { player_id, place }
    }
}

impl Settings {
    /// The table of these tournaments, each given by its id and its placings from the top.
    pub fn standings<'a>(&self, tournaments: impl IntoIterator<Item = (Uuid, &'a [Placing])>) -> Vec<Standing> {
        let mut results = HashMap::<Uuid, Vec<EventResult>>::new();
        for (tournament_id, placings) in tournaments {
            for level in placings.chunk_by(|a, b| a.place == b.place) {
                let place = level[0].place;
                let points = place.map_or(Points::ZERO, |place| self.share(place, level.len()));
                for player in level.iter().filter_map(|placing| placing.player_id) {
                    let own = results.entry(player).or_default();
                    // A player who was entered twice has the better of the two places.
                    if own.last().is_none_or(|last| last.tournament_id != tournament_id) {
                        own.push(EventResult { tournament_id, place, points, counted: true });
                    }
                }
            }
        }
        let mut lines: Vec<_> = results.into_iter().map(|(player, own)| self.line(player, own)).collect();
        lines.sort_unstable_by(|(a, a_line), (b, b_line)| (b, a_line.player_id).cmp(&(a, b_line.player_id)));
        for (index, rank) in (0..lines.len()).zip(1..) {
            let above = lines[..index].last().filter(|(merit, _)| *merit == lines[index].0);
            lines[index].1.rank = above.map_or(rank, |(_, line)| line.rank);
        }
        lines.into_iter().map(|(_, line)| line).collect()
    }

    /// What each of `players` gets who share `place`.
    fn share(&self, place: u32, players: usize) -> Points {
        let covered = self.points_by_place.iter().skip((place as usize).saturating_sub(1)).take(players);
        covered.copied().sum::<Points>().fraction(1, u32::try_from(players).unwrap_or(u32::MAX))
    }

    fn line(&self, player_id: Uuid, mut events: Vec<EventResult>) -> (Merit, Standing) {
        let mut best: Vec<_> = events.iter_mut().collect();
        best.sort_by_key(|result| (Reverse(result.points), result.place.unwrap_or(u32::MAX)));
        best.into_iter().skip(self.best_of.map_or(usize::MAX, usize::from)).for_each(|result| result.counted = false);
        let points = events.iter().filter(|result| result.counted).map(|result| result.points).sum();
        let mut places: Vec<_> = events.iter().filter_map(|result| result.place.map(Reverse)).collect();
        places.sort_unstable_by(|a, b| b.cmp(a));
        (Merit { points, places }, Standing { rank: 0, player_id, points, events })
    }
}

/// The greater ranks higher.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    points: Points,
    /// Best first, so that comparing two lists compares their first places, then their second places, and so on.
    places: Vec<Reverse<u32>>,
}
