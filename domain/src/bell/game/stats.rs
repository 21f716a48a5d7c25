//! How each player did.

use serde::Serialize;
use uuid::Uuid;

use super::{Game, Verdict, VerdictOutcome};
use crate::{
    bell::{
        Flag,
        timing::{median, rounded},
    },
    deck::Seat,
};

/// One player's rings over a game.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellSeatStats))]
#[non_exhaustive]
pub struct SeatStats {
    pub seat: Seat,
    pub player_id: Uuid,
    /// Every ring on record, late ones included.
    pub rings: usize,
    pub wins: usize,
    pub false_alarms: usize,
    pub false_starts: usize,
    /// The lowest of `reactions`.
    pub best_ms: Option<f64>,
    pub median_ms: Option<f64>,
    /// The rings that were timed from a card, without false starts and bad times. Empty at a physical table.
    pub reactions: Vec<Reaction>,
}

/// How long one ring took.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellReaction))]
#[non_exhaustive]
pub struct Reaction {
    pub contest: u32,
    pub time_ms: f64,
}

impl Game {
    /// Each seat's wins, false alarms and reaction times.
    pub fn stats(&self) -> Vec<SeatStats> {
        let verdicts: Vec<_> = self.verdicts().collect();
        self.seats().map(|(seat, player)| stats(seat, player.id, &verdicts)).collect()
    }
}

fn stats(seat: Seat, player_id: Uuid, verdicts: &[Verdict]) -> SeatStats {
    let firsts = |outcome| verdicts.iter().filter(|it| it.first == Some(seat) && it.outcome == outcome).count();
    let rings = verdicts
        .iter()
        .filter_map(|verdict| Some((verdict, verdict.evidence.rings.iter().find(|ring| ring.seat == seat)?)));
    let reactions: Vec<_> = rings
        .clone()
        .filter(|(verdict, _)| verdict.card.is_some())
        .filter(|(_, ring)| !ring.flags.iter().any(|flag| matches!(flag, Flag::FalseStart | Flag::BadTimes)))
        .filter_map(|(verdict, ring)| Some(Reaction { contest: verdict.contest, time_ms: ring.time_ms? }))
        .collect();
    let times = reactions.iter().map(|reaction| reaction.time_ms);
    SeatStats {
        seat,
        player_id,
        rings: rings.clone().count(),
        wins: firsts(VerdictOutcome::Won),
        false_alarms: firsts(VerdictOutcome::FalseAlarm),
        false_starts: rings.filter(|(_, ring)| ring.flags.contains(&Flag::FalseStart)).count(),
        best_ms: times.clone().min_by(f64::total_cmp),
        median_ms: median(times).map(rounded),
        reactions,
    }
}
