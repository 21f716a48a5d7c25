//! The one moment of a match that its table shows: the present, or a step of the replay.

use herald_domain::{
    deck::Seat,
    rebellion::{Hand, MatchStatus, MatchView, Mode, Phase, SetReport},
};
use serde::Serialize;

#[derive(Serialize)]
pub struct Scene<'a> {
    set: &'a SetReport,
    /// How many of the set's rounds lie revealed.
    rounds: usize,
    /// Whether the settlement is shown.
    settling: bool,
    /// In play: the next set is open, and the viewer is still looking at this one.
    interlude: bool,
    replay: Option<Replay>,
}

/// A step is named `2.5` for round 5 of set 2, and `2` for that set's settlement.
#[derive(Serialize)]
struct Replay {
    steps: Vec<String>,
    index: usize,
    /// In the order of the set's seats. Only an online match is sure of them.
    hands: Vec<Option<Hand>>,
}

impl<'a> Scene<'a> {
    /// `at` names a step of the replay, and `begun` the set that a player has gone on to.
    pub fn of(view: &'a MatchView, at: Option<&str>, begun: Option<u8>) -> Option<Self> {
        if view.status == MatchStatus::InProgress { Self::present(view, begun) } else { Self::past(view, at) }
    }

    fn present(view: &'a MatchView, begun: Option<u8>) -> Option<Self> {
        let has_sealed = view.you.as_ref().is_some_and(|you| you.sealed.is_some());
        let has_begun = |set: &&SetReport| !set.rounds.is_empty() || has_sealed || begun == Some(set.number);
        let (set, interlude) = match (view.current.as_ref().filter(has_begun), view.sets.last()) {
            (Some(set), _) => (set, false),
            (None, Some(last)) => (last, view.current.is_some()),
            (None, None) => (view.current.as_ref()?, false),
        };
        Some(Self { set, rounds: set.rounds.len(), settling: set.phase != Phase::Rounds, interlude, replay: None })
    }

    fn past(view: &'a MatchView, at: Option<&str>) -> Option<Self> {
        let mut steps = Vec::new();
        for set in view.sets.iter().chain(&view.current) {
            steps.extend((1..=set.rounds.len()).map(|round| (format!("{}.{round}", set.number), set, round, false)));
            if set.phase == Phase::Settled {
                steps.push((set.number.to_string(), set, set.rounds.len(), true));
            }
        }
        let index = steps.iter().position(|(name, ..)| Some(name.as_str()) == at).or(steps.len().checked_sub(1))?;
        let (_, set, rounds, settling) = steps[index];
        let hands = if settling { set.seats.iter().map(|seat| seat.hand).collect() } else { hands(view, set, rounds) };
        let replay = Replay { steps: steps.into_iter().map(|(name, ..)| name).collect(), index, hands };
        Some(Self { set, rounds, settling, interlude: false, replay: Some(replay) })
    }
}

/// What each seat of a set held after that many of its rounds.
fn hands(view: &MatchView, set: &SetReport, rounds: usize) -> Vec<Option<Hand>> {
    let before = view.sets.iter().find(|before| before.number + 1 == set.number);
    let held = |seat: Seat| {
        let mut hand = match before {
            Some(before) => before.seats.iter().find(|report| report.seat == seat)?.hand?,
            None => Hand::DEALT,
        };
        for round in &set.rounds[..rounds] {
            let card = (*round.get(seat.index())?)?;
            hand[card] = hand[card].checked_sub(1)?;
        }
        Some(hand).filter(|_| view.mode == Mode::Online)
    };
    set.seats.iter().map(|report| held(report.seat)).collect()
}
