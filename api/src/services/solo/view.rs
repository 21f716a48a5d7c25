//! A solo session as its player sees it.

use chrono::{DateTime, Utc};
use herald_domain::{
    dominion::Card,
    solo::{Command, Effect, Happening, Message, Move, Record, State},
};

use crate::services::prelude::*;

/// A game that is `over` waits to be logged as a playtest, which makes it `finished`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SoloStatus {
    InProgress,
    Over,
    Finished,
}

/// A solo session in a list.
#[derive(Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct SoloSessionSummary {
    pub id: Uuid,
    pub status: SoloStatus,
    /// The name of its rule version.
    pub rules: String,
    pub kingdom: Vec<Card>,
    /// The turn being played, or the last one once the game is over.
    pub turn: u32,
    pub started_at: DateTime<Utc>,
    /// The playtest that it was logged as, which may since have been deleted.
    pub playtest_id: Option<PlaytestId>,
}

/// A solo session.
#[derive(Debug, Serialize, ToSchema)]
pub struct SoloSession {
    #[serde(flatten)]
    pub summary: SoloSessionSummary,
    /// Goes up with each change. `If-Match` takes it in quotation marks.
    pub version: u64,
    pub seed: u64,
    pub state: State,
    /// The reported deck's points, with the bonus points.
    pub points: i32,
    /// The kingdom cards that have a solo ruling when you play them. Report each with a `play` move.
    pub cards_to_report: Vec<Card>,
    /// Those of `cards_to_report` whose `play` move needs a `pile`.
    pub cards_needing_pile: Vec<Card>,
    /// The game ends when this many piles are empty, or the Provinces are.
    pub empty_piles_to_end: u8,
    /// The kingdom cards that `end_turn` takes as a `defence`.
    pub defences: Vec<Card>,
    /// The last move that stands. Its messages say what to do at the table.
    pub last_move: Option<SoloMove>,
}

/// A report from the player, and what came of it.
#[derive(Debug, Serialize, ToSchema)]
pub struct SoloMove {
    /// From 1, among the moves that stand.
    pub number: usize,
    pub turn: u32,
    pub command: Command,
    pub happenings: Vec<Happening>,
    /// One for each of the happenings.
    pub messages: Vec<Message>,
}

impl SoloMove {
    pub(super) fn of((index, made): (usize, &Move)) -> Self {
        let Move { turn, command, happenings } = made.clone();
        Self {
            number: index + 1,
            turn,
            command,
            messages: happenings.iter().map(Happening::message).collect(),
            happenings,
        }
    }
}

/// The moves whose orders still hold: the last end of a turn, and the reports since.
pub fn since_last_turn(moves: &[SoloMove]) -> &[SoloMove] {
    &moves[moves.iter().rposition(|made| matches!(made.command, Command::EndTurn { .. })).unwrap_or(0)..]
}

/// The cards of each offer among these moves that no later gain has taken up.
pub fn open_offers(moves: &[SoloMove]) -> Vec<&[Card]> {
    let mut offers: Vec<&[Card]> = Vec::new();
    for made in moves {
        if let Command::Gain { cards } = &made.command {
            for card in cards {
                offers.iter().position(|offer| offer.contains(card)).map(|taken| offers.remove(taken));
            }
        }
        offers.extend(made.happenings.iter().filter_map(|happening| match happening {
            Happening::Offered { cards } => Some(&cards[..]),
            _ => None,
        }));
    }
    offers
}

impl SoloSession {
    pub(super) fn of(id: Uuid, version: u64, started_at: DateTime<Utc>, record: &Record) -> Result<Self> {
        let (setup, playtest_id) = (&record.setup, record.playtest_id);
        let game = record.game().map_err(Error::internal)?;
        let state = game.state().clone();
        let status = match (playtest_id, state.ending) {
            (Some(_), _) => SoloStatus::Finished,
            (None, Some(_)) => SoloStatus::Over,
            (None, None) => SoloStatus::InProgress,
        };
        let summary = SoloSessionSummary {
            id,
            status,
            rules: setup.rules_name.to_string(),
            kingdom: setup.kingdom.clone(),
            turn: state.turn,
            started_at,
            playtest_id: playtest_id.map(PlaytestId::from),
        };
        let kingdom = || setup.kingdom.iter().copied();
        Ok(Self {
            summary,
            version,
            seed: setup.seed,
            state,
            points: game.playtest(None).score,
            cards_to_report: kingdom().filter(|card| setup.rules.you_play.contains_key(card)).collect(),
            cards_needing_pile: kingdom()
                .filter(|card| setup.rules.you_play.get(card).is_some_and(Effect::needs_pile))
                .collect(),
            empty_piles_to_end: setup.rules.empty_piles_to_end,
            defences: kingdom().filter(|card| setup.rules.defences.contains(card)).collect(),
            last_move: record.moves.iter().enumerate().next_back().map(SoloMove::of),
        })
    }
}
