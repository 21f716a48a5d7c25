//! Whole online matches, worked out beforehand so that a client need not read its answers.

use chrono::DateTime;
use herald_domain::rebellion::{Bot, Insight, MatchEvent, MatchOptions, Move, Simulation};

pub const SEATS: usize = 4;

/// Under `next_card` a player may have to wait for a neighbour, and a script cannot.
pub fn options() -> MatchOptions {
    let mut options = MatchOptions::default();
    options.insight = Insight::Hand;
    options
}

/// Each seat and its move, in an order that is legal.
pub type Script = Vec<(usize, Move)>;

/// Matches of random cards. Those with a steal are left out, since Herald would draw another card.
pub fn scripts() -> impl Iterator<Item = Script> {
    let series = Simulation { bots: vec![Bot::Random; SEATS], options: options(), rotate: false, seed: 1 };
    let as_move = |event| match event {
        MatchEvent::Sealed { set, round, seat, card, .. } => {
            Some((seat.index(), Move { set, round: Some(round), card, discard: None }))
        }
        MatchEvent::Discarded { set, seat, card, .. } => {
            Some((seat.index(), Move { set, round: None, card: None, discard: card }))
        }
        _ => None,
    };
    (0..).filter_map(move |index| {
        let (mut game, mut rng) = series.deal(index).unwrap();
        game.advance(DateTime::UNIX_EPOCH, &mut rng).unwrap().into_iter().map(as_move).collect()
    })
}

pub fn request(match_id: &str, token: &str, choice: &Move) -> String {
    let body = serde_json::to_string(choice).unwrap();
    crate::wire::request("POST", &format!("/v1/matches/{match_id}/moves"), token, &body)
}
