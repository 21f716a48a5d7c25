//! Refereeing a written record.

use serde::{Deserialize, Serialize};

use super::{
    Invalid,
    referee::{FlipOutcome, IllegalFlip, MAX_PLAYERS, MIN_PLAYERS, Referee, SeatCount, sum},
};
use crate::deck::{Class, Seat};

/// A game of Palace Bell, written down card by card.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellRecord))]
#[cfg_attr(feature = "openapi", schema(examples(json!({
    "players": 2, "flips": [{"card": "citizen"}, {"card": "noble", "rung_by": 1}]
}))))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Record {
    #[cfg_attr(feature = "openapi", schema(minimum = 2, maximum = 5))]
    pub players: u8,
    /// Whether the card that empties a pile can still be rung.
    #[serde(default)]
    pub last_card_rings: bool,
    /// The cards in the order that they were flipped. Seat 0 flips first.
    #[cfg_attr(feature = "openapi", schema(max_items = 97))]
    pub flips: Vec<FlipRecord>,
}

impl Record {
    pub fn new(players: u8, flips: Vec<FlipRecord>) -> Self {
        Self { players, last_card_rings: false, flips }
    }
}

/// One card, and the first ring on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellFlipRecord))]
#[serde(deny_unknown_fields)]
pub struct FlipRecord {
    pub card: Class,
    /// Who rang first, if anyone did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rung_by: Option<Seat>,
}

/// Whether a record reaches the end of its game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellReplayStatus))]
#[serde(rename_all = "snake_case")]
pub enum ReplayStatus {
    InProgress,
    Finished,
}

/// What one card came to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellFlipResult))]
#[non_exhaustive]
pub struct FlipResult {
    /// Who flipped it.
    pub seat: Seat,
    /// The table's sum with this card on it.
    pub sum: u16,
    pub outcome: FlipOutcome,
}

/// A refereed record.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellReplay))]
#[non_exhaustive]
pub struct Replay {
    pub status: ReplayStatus,
    pub flips: Vec<FlipResult>,
    /// The cards that lie face up, oldest first.
    pub table: Vec<Class>,
    pub seats: Vec<SeatCount>,
    /// Who has won the most cards. Empty until the game is finished.
    pub winners: Vec<Seat>,
}

/// Referees a record from its first card.
///
/// ```
/// use herald_domain::{bell::{FlipRecord, Record, replay}, deck::{Class, Seat}};
///
/// let flips = vec![
///     FlipRecord { card: Class::Citizen, rung_by: None },
///     FlipRecord { card: Class::Noble, rung_by: Some(Seat(1)) },
/// ];
/// let game = replay(&Record::new(2, flips)).unwrap();
/// assert_eq!(game.seats[1].won, 2);
/// ```
pub fn replay(record: &Record) -> Result<Replay, Invalid> {
    Invalid::unless_within("players", record.players, MIN_PLAYERS..=MAX_PLAYERS)?;
    let mut referee = Referee::new(record.players, record.last_card_rings);
    let mut flips = Vec::new();
    for (index, &flip) in record.flips.iter().enumerate() {
        let refuse = |field: &str, why: String| {
            Invalid::at(format!("/flips/{index}{field}"), format!("flip {}: {why}", index + 1))
        };
        if let Some(seat) = flip.rung_by.filter(|seat| seat.0 >= record.players) {
            return Err(refuse("/rung_by", format!("seat {seat} rang, but the seats are 0 to {}", record.players - 1)));
        }
        flips.push(play(&mut referee, flip).map_err(|illegal| match illegal {
            IllegalFlip::GameOver => refuse("", illegal.to_string()),
            IllegalFlip::NoneLeft(_) => refuse("/card", illegal.to_string()),
        })?);
    }
    Ok(Replay {
        status: if referee.is_over() { ReplayStatus::Finished } else { ReplayStatus::InProgress },
        flips,
        table: referee.table().to_vec(),
        seats: referee.counts(),
        winners: referee.winners(),
    })
}

pub(super) fn play(referee: &mut Referee, flip: FlipRecord) -> Result<FlipResult, IllegalFlip> {
    let seat = referee.flip(flip.card)?;
    let sum = sum(referee.table());
    Ok(FlipResult { seat, sum, outcome: flip.rung_by.map_or(FlipOutcome::None, |seat| referee.ring(seat)) })
}
